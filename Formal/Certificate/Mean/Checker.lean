module

public import Formal.Certificate.Conditions
public import Formal.Certificate.Mean.Defs
public import Formal.Foundation.Statistics.Staircase

/-!
# The mean of a bounded value: the checker

It works out each finding's sums and level from the summary and the question. The search's evidence
then shows that the test rejects every value outside the interval.
-/

@[expose] public section

namespace Formal.Certificate.Mean

/-- Why an interval holds all the plausible values. -/
inductive Evidence
  /-- One rate lies between `lower` and `upper`. -/
  | rate (blocks : BinomialBlocks) (lower upper : Rat)
  /-- A staircase for each end. -/
  | stairs (below above : Staircase)
  /-- The bets against both ends have won. -/
  | bets
  /-- They have for these intervals, of two groups. -/
  | twoBets (first second : Rat × Rat)

/-- A rational that is a natural number, as one. -/
def asNat (q : Rat) : Nat := q.floor.toNat

/-- Whether the group is listed, with sums that have the property `p`. -/
def Summary.has (S : Summary) (g : Nat) (p : Moments Rat → Bool) : Bool :=
  S.groups.any fun e => e.1 = g && p e.2

/-- Whether the evidence shows that `[L, U]` holds all that passes `RateTest`. -/
def showsRates (S : Summary) (a L U : Rat) : Scope → Evidence → Bool
  | .all, .rate B l u =>
    let n := S.all.count
    let x := asNat S.all.total
    L ≤ l ∧ u ≤ U ∧ (l ≤ 0 ∨ B.cdfBound n (n - x) (1 - l) ≤ a) ∧ (1 ≤ u ∨ B.cdfBound n x u ≤ a)
  | .group g, .stairs below above => S.has g fun m =>
    below.Shows a m.count (asNat m.total) 0 0 (fun p _ => L ≤ p) ∧
      above.Shows a 0 0 m.count (asNat m.total) fun _ p => p ≤ U
  | .gap g h, .stairs below above => S.has g fun m => S.has h fun k =>
    below.Shows a m.count (asNat m.total) k.count (asNat k.total) (fun p q => L ≤ p - q) ∧
      above.Shows a k.count (asNat k.total) m.count (asNat m.total) fun q p => -U ≤ q - p
  | .gain, .stairs below above =>
    let n := S.differences.count
    let w := asNat ((S.differences.squares + S.differences.total) / 2)
    let l := asNat ((S.differences.squares - S.differences.total) / 2)
    below.Shows a n w (n - w) l (fun p q => L ≤ p - (1 - p) * q) ∧
      above.Shows a n l (n - l) w fun p q => -U ≤ p - (1 - p) * q
  | _, _ => false

/-- Whether the evidence shows that `[L, U]` holds all that passes `BetTest`. -/
def showsBets (S : Summary) (lo hi a L U : Rat) : Scope → Evidence → Bool
  | .all, .bets => isMeanInterval lo hi a S.all L U
  | .group g, .bets => S.has g (isMeanInterval lo hi a · L U)
  | .gap g h, .twoBets (l, u) (l', u') => S.has g (isMeanInterval lo hi a · l u) &&
      S.has h (isMeanInterval lo hi a · l' u') && L ≤ l - u' && u - l' ≤ U
  | .gain, .bets => isMeanInterval (lo - hi) (hi - lo) a S.differences L U
  | _, _ => false

variable (Q : Question) (reference : Nat) (S : Summary)

/-- Whether the evidence shows that the finding's interval holds all the plausible values. -/
def shows (f : Finding) (e : Evidence) : Bool :=
  let a := Q.level (S.groups.map (·.1)) reference f.scope
  Q.asks (S.groups.map (·.1)) reference f.scope && match Q.range with
    | none => showsRates S (a / 2) f.lower f.upper f.scope e
    | some (lo, hi) => showsBets S lo hi a f.lower f.upper f.scope e

/-- The checker's conditions. -/
structure Accepts (findings : List (Finding × Evidence)) : Prop where
  /-- The confidence is strictly between `0` and `1`. -/
  confidence : 0 < Q.confidence ∧ Q.confidence < 1
  /-- The range is more than a point. -/
  range : ∀ r ∈ Q.range, r.1 < r.2
  /-- The evidence shows the findings. -/
  shown : findings.all fun (f, e) => shows Q reference S f e

instance (findings : List (Finding × Evidence)) : Decidable (Accepts Q reference S findings) :=
  decide_conditions [confidence, range, shown]

end Formal.Certificate.Mean
