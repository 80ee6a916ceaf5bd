module

public import Formal.Certificate.Family.Defs

/-!
# The best arm: the claim

Which arm, if any, Chernoff's stopping rule declares on given counts and totals, and how rarely that
rule errs. The rule is that of `formal certify best-arm`.
-/

@[expose] public section

namespace Formal.Certificate.BestArm

open _root_.BestArm ENNReal

/-- What was seen of one arm. -/
structure Tally where
  /-- How many rewards it gave. -/
  count : Nat
  /-- Their sum. -/
  total : Rat

/-- Both arms were drawn, and the first has the larger average. -/
def Tally.Above (a b : Tally) : Prop :=
  0 < a.count ∧ 0 < b.count ∧ b.total / b.count < a.total / a.count
deriving Decidable

variable (ℝ : Type) [Reals ℝ]

/-- The statistic $Z$ of `a` against `b`. It is `0` unless `a` is above `b`. -/
noncomputable def evidence (family : Family) (a b : Tally) : ℝ :=
  if a.Above b then
    statistic (family.theory ℝ).fit a.count b.count (ratCast a.total) (ratCast b.total)
  else 0

/-- Under every strategy and in every model, the chance that the rule *ever* declares an arm other
than a given one of the greatest mean is at most `δ`. The chance that it ever declares an arm which
is not strictly the best is at most `tieRisk`. -/
def RarelyErrs (family : Family) (K : Nat) (δ : ℝ) : Prop :=
  let F := (family.theory ℝ).laws
  let β := (family.theory ℝ).level K δ
  ∀ (s : Strategy ℝ K) (μ : Fin K → ℝ), IsModel F μ →
    (∀ i, (∀ a, μ a ≤ μ i) →
      s.visitProb F μ (fun _ h => ∃ a ≠ i, CountsDeclare F β (count h) (total h) a) ≤ ofReal δ) ∧
    s.visitProb F μ (fun _ h => ∃ a, ¬IsBestArm μ a ∧ CountsDeclare F β (count h) (total h) a) ≤
      ofReal ((family.theory ℝ).tieRisk K δ)

/-- The rule rarely errs, and on these tallies it declares the arm `best` and no other, or none.
The statistic of the arm `leader` against the arm `rival` lies between `lower` and `upper`. If both
were drawn, their threshold is within `0.000001` of `bar`. -/
def Claim (family : Family) (arms : List Tally) (confidence : Rat) (best : Option (Fin arms.length))
    (leader rival : Fin arms.length) (lower upper bar : Rat) : Prop :=
  let δ : ℝ := 1 - ratCast confidence
  let β := (family.theory ℝ).level arms.length δ
  let N (a : Fin arms.length) : Nat := arms[a].count
  let S (a : Fin arms.length) : ℝ := ratCast arms[a].total
  let Z := evidence ℝ family arms[leader] arms[rival]
  RarelyErrs ℝ family arms.length δ ∧
  (∀ a, CountsDeclare (family.theory ℝ).laws β N S a ↔ best = some a) ∧
  ratCast lower ≤ Z ∧ Z ≤ ratCast upper ∧
  (0 < N leader → 0 < N rival → |β (N leader) (N rival) - ratCast bar| ≤ 1 / 1000000)

end Formal.Certificate.BestArm
