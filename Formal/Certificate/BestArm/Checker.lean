module

public import Formal.Certificate.BestArm.Defs
public import Formal.Certificate.Conditions
public import Formal.Certificate.Family.Formulas

/-!
# The best arm: the checker

The declared arm must beat every other. For each other arm, one that it fails to beat is enough: the
rival for the leader, and the leader for the rest.
-/

@[expose] public section

namespace Formal.Certificate.BestArm

open _root_.BestArm Interval Tactic
open scoped FinIndex

/-- The total is in the range where the statistic has its closed form. -/
def Tally.Possible (a : Tally) (family : Family) : Prop :=
  if a.count = 0 then a.total = 0 else family.formulas.hasTotal a.count a.total
deriving Decidable

/-- `evidence`, as an expression. -/
def evidenceExpr (family : Family) (a b : Tally) : Expr :=
  if a.Above b then family.formulas.statistic a.count b.count a.total b.total else 0

/-- The threshold for two of `K` arms, as an expression. -/
def levelExpr (family : Family) (K : Nat) (confidence : Rat) (a b : Tally) : Expr :=
  family.formulas.level K (1 - .rat confidence) a.count b.count

/-- Interval arithmetic at `bits` bits shows the claim. -/
structure Accepts (family : Family) (arms : List Tally) (confidence : Rat)
    (best : Option (Fin arms.length)) (leader rival : Fin arms.length) (lower upper bar : Rat)
    (bits : Nat) : Prop where
  /-- The two arms that are compared differ. -/
  distinct : leader ≠ rival
  /-- The confidence is a probability below one. -/
  proper : 0 ≤ confidence ∧ confidence < 1
  /-- The family can give each total. -/
  possible : ∀ a ∈ arms, a.Possible family
  /-- The declared arm beats every other. -/
  beats : ∀ a, best = some a → ∀ b, b ≠ a → arms[a].Above arms[b] ∧
    (levelExpr family arms.length confidence arms[a] arms[b]).lt bits
      (evidenceExpr family arms[a] arms[b])
  /-- Each other arm fails to beat the leader, or the rival if it is the leader. -/
  fails : ∀ a, best ≠ some a → ∀ b, b = (if a = leader then rival else leader) →
    arms[a].Above arms[b] → (evidenceExpr family arms[a] arms[b]).le bits
      (levelExpr family arms.length confidence arms[a] arms[b])
  /-- The statistic of the leader against the rival is at least `lower`. -/
  above : (Expr.rat lower).le bits (evidenceExpr family arms[leader] arms[rival])
  /-- It is at most `upper`. -/
  below : (evidenceExpr family arms[leader] arms[rival]).le bits (.rat upper)
  /-- If both were drawn, their threshold is near `bar`. -/
  near : 0 < arms[leader].count → 0 < arms[rival].count →
    (levelExpr family arms.length confidence arms[leader] arms[rival] - .rat bar).abs.le bits
      (1 / 1000000)

variable {family : Family} {arms : List Tally} {confidence lower upper bar : Rat} {bits : Nat}
  {best : Option (Fin arms.length)} {leader rival : Fin arms.length}

instance : Decidable (Accepts family arms confidence best leader rival lower upper bar bits) :=
  decide_conditions [distinct, proper, possible, beats, fails, above, below, near]

variable {ℝ : Type} [Reals ℝ] {K : Nat} {δ β : ℝ} {a b : Tally}

private theorem value_evidence : (evidenceExpr family a b).value ℝ = evidence ℝ family a b := by
  unfold evidenceExpr evidence
  split <;> simp [(family.computes ℝ).value_statistic]

private theorem value_level : (levelExpr family K confidence a b).value ℝ =
    (family.theory ℝ).level K (1 - ratCast confidence) a.count b.count := by
  simp [levelExpr, (family.computes ℝ).value_level]

private theorem count_pos (ha : a.Possible family) (hb : b.Possible family)
    (apart : Separated (family.theory ℝ).laws β a.count b.count a.total b.total) :
    0 < a.count ∧ 0 < b.count := by
  obtain ⟨p, -, q, -, -, high, low, -⟩ := apart
  refine ⟨Nat.pos_of_ne_zero fun none => ?_, Nat.pos_of_ne_zero fun none => ?_⟩
  · rw [Tally.Possible, if_pos none] at ha
    simp [none, ha, ratCast_zero, lt_irrefl] at high
  · rw [Tally.Possible, if_pos none] at hb
    simp [none, hb, ratCast_zero, lt_irrefl] at low

private theorem separated_iff (ha : a.Possible family) (hb : b.Possible family) :
    Separated (family.theory ℝ).laws β a.count b.count a.total b.total ↔
      a.Above b ∧ β < evidence ℝ family a b := by
  have averages : (b.total / b.count : ℝ) < a.total / a.count ↔
      b.total / b.count < a.total / a.count := by norm_cast
  have closed (hn : 0 < a.count) (hm : 0 < b.count) :=
    (family.computes ℝ).separated_iff (β := β) (x := a.total) (y := b.total) hn hm
      (by simpa [Tally.Possible, Nat.ne_of_gt hn] using ha)
      (by simpa [Tally.Possible, Nat.ne_of_gt hm] using hb)
  refine ⟨fun apart => ?_, fun ⟨above, large⟩ => ?_⟩
  · obtain ⟨hn, hm⟩ := count_pos ha hb apart
    obtain ⟨ahead, large⟩ := (closed hn hm).1 apart
    have above : a.Above b := ⟨hn, hm, averages.1 ahead⟩
    exact ⟨above, by rwa [evidence, if_pos above]⟩
  · rw [evidence, if_pos above] at large
    obtain ⟨hn, hm, ahead⟩ := above
    exact (closed hn hm).2 ⟨averages.2 ahead, large⟩

private theorem rarelyErrs (hK : 2 ≤ K) (hδ : 0 < δ) (small : δ ≤ 1) :
    RarelyErrs ℝ family K δ := by
  intro s μ model
  cases family with
  | bernoulli =>
    refine ⟨fun i top => ?_, chernoff_correct_bernoulli_tight s hK hδ model⟩
    have rare := (hasTwoSidedBets_bernoulli hK hδ).hasBets.isRare_other hK hδ model top
    exact rare.visitProb_le s fun _ => measurableSet_exists_declaresBy _ _ _
  | gaussian σ pos =>
    have hσ : (0 : ℝ) < σ := by exact_mod_cast pos
    refine ⟨fun i top => ?_, chernoff_correct_gaussian hσ s hK hδ μ⟩
    have rare := (hasTwoSidedBets_gaussian hσ hK hδ).hasBets.isRare_other hK hδ model top
    exact rare.visitProb_le s fun _ => measurableSet_exists_declaresBy _ _ _
  | poisson | exponential =>
    exact ⟨fun _ => chernoff_correct_tight _ s hK hδ small model,
      chernoff_tie _ s hK hδ small model⟩

variable (accepted : Accepts family arms confidence best leader rival lower upper bar bits)
include accepted

/-- The rule declares the arm `best`, and no other. -/
private theorem Accepts.declares_iff (a : Fin arms.length) :
    CountsDeclare (family.theory ℝ).laws
      ((family.theory ℝ).level arms.length (1 - ratCast confidence))
      (fun a : Fin arms.length => arms[a].count) (fun a => ratCast arms[a].total) a ↔
        best = some a := by
  have closed (β : ℝ) (a b : Fin arms.length) := separated_iff (β := β) (a := arms[a])
    (b := arms[b]) (accepted.possible _ (List.getElem_mem _))
    (accepted.possible _ (List.getElem_mem _))
  simp only [CountsDeclare, closed, ← value_level, ← value_evidence]
  refine ⟨fun declared => ?_, fun named b other => ?_⟩
  · by_contra unnamed
    have other : (if a = leader then rival else leader) ≠ a := by grind [accepted.distinct]
    obtain ⟨ahead, large⟩ := declared _ other
    exact not_le.2 large (Expr.le_sound ℝ (accepted.fails a unnamed _ rfl ahead))
  · obtain ⟨ahead, large⟩ := accepted.beats a named b other
    exact ⟨ahead, Expr.lt_sound ℝ large⟩

theorem Accepts.claim : Claim ℝ family arms confidence best leader rival lower upper bar := by
  have two : 2 ≤ arms.length := by have := accepted.distinct; omega
  obtain ⟨nonneg, below⟩ : (0 : ℝ) ≤ confidence ∧ (confidence : ℝ) < 1 := by
    exact_mod_cast accepted.proper
  refine ⟨rarelyErrs two (by linarith) (by linarith), accepted.declares_iff, ?_, ?_,
    fun hn hm => ?_⟩
  · simpa only [value_evidence, Expr.value_rat] using Expr.le_sound ℝ accepted.above
  · simpa only [value_evidence, Expr.value_rat] using Expr.le_sound ℝ accepted.below
  · simpa [value_level] using Expr.le_sound ℝ (accepted.near hn hm)

end Formal.Certificate.BestArm
