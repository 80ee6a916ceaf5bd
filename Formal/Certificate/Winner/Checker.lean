module

public import Formal.BestArm.Stopping.Results
public import Formal.Certificate.Winner.Defs
public import Formal.Foundation.Interval.Expr
public import Formal.Foundation.Real.RatCast

/-!
# The winner of an A/B test: the checker

The declared arm must beat every other. For each other arm, one that it fails to beat is enough: the
rival for the leader, and the leader for the rest.
-/

@[expose] public section

namespace Formal.Certificate.Winner

open BestArm Interval
open Allocation (Family)
open scoped FinIndex

/-- The total is in the range where the statistic has its closed form. -/
def Tally.Possible (a : Tally) (family : Family) : Prop :=
  if a.count = 0 then a.total = 0
  else match family with
    | .bernoulli => 0 ≤ a.total ∧ a.total ≤ a.count
    | .gaussian .. => True
    | .poisson => 0 ≤ a.total
    | .exponential => 0 < a.total

instance (a : Tally) (family : Family) : Decidable (a.Possible family) := by
  cases family <;> exact inferInstanceAs (Decidable (ite ..))

/-- `x * log (x / n)`, also at `x = 0`. -/
def mulLog (n x : Rat) : Expr := if x = 0 then 0 else .rat x * (.rat x / .rat n : Expr).log

/-- `evidence`, as an expression. -/
def evidenceExpr (family : Family) (a b : Tally) : Expr :=
  let gain (H : Rat → Rat → Expr) :=
    H a.count a.total + H b.count b.total - H (a.count + b.count) (a.total + b.total)
  if a.Above b then
    match family with
    | .bernoulli => gain fun n x => mulLog n x + mulLog n (n - x)
    | .gaussian σ _ => .rat (statistic (gaussianFit σ) a.count b.count a.total b.total)
    | .poisson => gain mulLog
    | .exponential => gain fun n x => -(.rat n * (.rat x / .rat n : Expr).log)
  else 0

/-- `level`, as an expression. -/
def levelExpr (K : Nat) (δ : Expr) (n m : Nat) : Family → Expr
  | .bernoulli => .log (4 * .sqrt (n * m) * (K - 1) / δ)
  | .gaussian .. => (1 + 1 / (min n m : Nat)) * .log (.sqrt ((n + 1) * (m + 1)) * (K - 1) / δ)
  | .poisson | .exponential =>
    let t : Expr := (n + m : Nat)
    let B : Expr := 14 + 3 / 2 * .log ((K - 1) * t / δ)
    .log (9 * (K - 1) * B * (t.sqrt + B) ^ 2 / (4 * δ))

/-- Whether interval arithmetic at `bits` bits shows the claim. -/
def check (family : Family) (arms : List Tally) (confidence : Rat) (best : Option (Fin arms.length))
    (leader rival : Fin arms.length) (lower upper bar : Rat) (bits : Nat) : Bool :=
  let Z (a b : Fin arms.length) := evidenceExpr family arms[a] arms[b]
  let β (a b : Fin arms.length) :=
    levelExpr arms.length (1 - .rat confidence) arms[a].count arms[b].count family
  let beats (a b : Fin arms.length) := decide (arms[a].Above arms[b]) && (β a b).lt bits (Z a b)
  let fails (a b : Fin arms.length) := !decide (arms[a].Above arms[b]) || (Z a b).le bits (β a b)
  decide (leader ≠ rival ∧ 0 ≤ confidence ∧ confidence < 1) &&
  arms.all (fun a => a.Possible family) &&
  (List.finRange arms.length).all (fun a =>
    if best = some a then (List.finRange arms.length).all fun b => b == a || beats a b
    else fails a (if a = leader then rival else leader)) &&
  (Expr.rat lower).le bits (Z leader rival) && (Z leader rival).le bits (.rat upper) &&
  (arms[leader].count == 0 || arms[rival].count == 0 ||
    (β leader rival - .rat bar).abs.le bits (1 / 1000000))

variable {ℝ : Type} [Reals ℝ] {family : Family} {K : Nat} {δ β : ℝ} {a b : Tally}

private theorem cast_pos {q : Rat} (h : 0 < q) : (0 : ℝ) < ratCast q := by
  rwa [← ratCast_zero, ratCast_lt]

private theorem cast_nonneg {q : Rat} (h : 0 ≤ q) : (0 : ℝ) ≤ ratCast q := by
  rwa [← ratCast_zero, ratCast_le]

private theorem value_mulLog (n x : Rat) :
    (mulLog n x).value ℝ = ratCast x * log (ratCast x / ratCast n) := by
  unfold mulLog
  split <;> simp [*, ratCast_zero]

private theorem value_evidence : (evidenceExpr family a b).value ℝ = evidence ℝ family a b := by
  unfold evidenceExpr evidence
  by_cases above : a.Above b
  · cases family <;>
      simp [above, statistic, fit, bernoulliFit, gaussianFit, poissonFit, exponentialFit,
        value_mulLog, ratCast_add, ratCast_sub, ratCast_mul, ratCast_div, ratCast_pow,
        ratCast_natCast, ratCast_ofNat]
  · simp [above]

private theorem value_level (δ : Expr) (n m : Nat) :
    (levelExpr K δ n m family).value ℝ = level ℝ K (δ.value ℝ) family n m := by
  cases family <;>
    simp [levelExpr, level, bernoulliThreshold, gaussianThreshold, pairThreshold, threshold]

private theorem count_pos (ha : a.Possible family) (hb : b.Possible family)
    (apart : Separated (family.laws ℝ) β a.count b.count (ratCast a.total) (ratCast b.total)) :
    0 < a.count ∧ 0 < b.count := by
  obtain ⟨p, -, q, -, -, high, low, -⟩ := apart
  refine ⟨Nat.pos_of_ne_zero fun none => ?_, Nat.pos_of_ne_zero fun none => ?_⟩
  · rw [Tally.Possible.eq_def, if_pos none] at ha
    rw [none, ha, natCast_zero, zero_mul, ratCast_zero] at high
    exact lt_irrefl high
  · rw [Tally.Possible.eq_def, if_pos none] at hb
    rw [none, hb, natCast_zero, zero_mul, ratCast_zero] at low
    exact lt_irrefl low

private theorem separated_of_pos (ha : a.Possible family) (hb : b.Possible family)
    (hn : 0 < a.count) (hm : 0 < b.count) :
    Separated (family.laws ℝ) β a.count b.count (ratCast a.total) (ratCast b.total) ↔
      (ratCast b.total / b.count : ℝ) < ratCast a.total / a.count ∧
      β < statistic (fit ℝ family) a.count b.count (ratCast a.total) (ratCast b.total) := by
  rw [Tally.Possible.eq_def, if_neg (Nat.ne_of_gt ‹_›)] at ha hb
  cases family with
  | bernoulli =>
    exact separated_bernoulli hn hm
      ⟨cast_nonneg ha.1, by rw [← ratCast_natCast, ratCast_le]; exact ha.2⟩
      ⟨cast_nonneg hb.1, by rw [← ratCast_natCast, ratCast_le]; exact hb.2⟩
  | gaussian σ pos => exact separated_gaussian (cast_pos pos) hn hm
  | poisson => exact separated_poisson hn hm (cast_nonneg ha) (cast_nonneg hb)
  | exponential => exact separated_exponential hn hm (cast_pos ha) (cast_pos hb)

private theorem separated_iff (ha : a.Possible family) (hb : b.Possible family) :
    Separated (family.laws ℝ) β a.count b.count (ratCast a.total) (ratCast b.total) ↔
      a.Above b ∧ β < evidence ℝ family a b := by
  have averages : (ratCast b.total / b.count : ℝ) < ratCast a.total / a.count ↔
      b.total / b.count < a.total / a.count := by
    rw [← ratCast_lt (K := ℝ), ratCast_div, ratCast_div, ratCast_natCast, ratCast_natCast]
  refine ⟨fun apart => ?_, fun ⟨above, large⟩ => ?_⟩
  · obtain ⟨hn, hm⟩ := count_pos ha hb apart
    obtain ⟨ahead, large⟩ := (separated_of_pos ha hb hn hm).1 apart
    have above : a.Above b := ⟨hn, hm, averages.1 ahead⟩
    exact ⟨above, by rwa [evidence, if_pos above]⟩
  · rw [evidence, if_pos above] at large
    exact (separated_of_pos ha hb above.1 above.2.1).2 ⟨averages.2 above.2.2, large⟩

private theorem rarelyErrs (hK : 2 ≤ K) (hδ : 0 < δ) (small : δ ≤ 1) :
    RarelyErrs ℝ family K δ := by
  intro s μ model
  cases family with
  | bernoulli =>
    refine ⟨fun i top => ?_, chernoff_correct_bernoulli_tight s hK hδ model⟩
    exact ((hasTwoSidedBets_bernoulli hK hδ).hasBets.isRare_other hK hδ model top).visitProb_le s
      fun _ => measurableSet_exists_declaresBy _ _ _
  | gaussian σ pos =>
    refine ⟨fun i top => ?_, chernoff_correct_gaussian (cast_pos pos) s hK hδ μ⟩
    exact ((hasTwoSidedBets_gaussian (cast_pos pos) hK hδ).hasBets.isRare_other hK hδ model
      top).visitProb_le s fun _ => measurableSet_exists_declaresBy _ _ _
  | poisson | exponential =>
    exact ⟨fun _ => chernoff_correct_tight _ s hK hδ small model,
      chernoff_tie _ s hK hδ small model⟩

theorem claim_of_check {arms : List Tally} {confidence lower upper bar : Rat} {bits : Nat}
    {best : Option (Fin arms.length)} {leader rival : Fin arms.length}
    (h : check family arms confidence best leader rival lower upper bar bits) :
    Claim ℝ family arms confidence best leader rival lower upper bar := by
  simp only [check, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Bool.or_eq_true,
    beq_iff_eq, List.mem_finRange, true_imp_iff] at h
  obtain ⟨⟨⟨⟨⟨⟨two, nonneg, proper⟩, possible⟩, verdicts⟩, low⟩, high⟩, near⟩ := h
  have hK : 2 ≤ arms.length := by omega
  have below : (ratCast confidence : ℝ) < 1 := by rwa [← ratCast_one, ratCast_lt]
  have above := cast_nonneg (ℝ := ℝ) nonneg
  have risk : (1 - Expr.rat confidence).value ℝ = 1 - ratCast confidence := by simp
  have closed (β : ℝ) (a b : Fin arms.length) := separated_iff (β := β) (a := arms[a])
    (b := arms[b]) (possible _ (List.getElem_mem _)) (possible _ (List.getElem_mem _))
  refine ⟨rarelyErrs hK (sub_pos.2 below) (by deduce [above]), fun a => ?_, ?_, ?_,
    fun hn hm => ?_⟩
  · have verdict := verdicts a
    simp only [CountsDeclare, closed]
    by_cases named : best = some a
    · simp only [if_pos named, List.all_eq_true, Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq,
        decide_eq_true_eq] at verdict
      refine iff_of_true (fun b other => ?_) named
      obtain ⟨ahead, large⟩ := (verdict b (List.mem_finRange b)).resolve_left other
      exact ⟨ahead, by simpa only [value_level, value_evidence, risk] using Expr.lt_sound ℝ large⟩
    · refine iff_of_false (fun declared => ?_) named
      obtain ⟨ahead, large⟩ := declared (if a = leader then rival else leader) (by
        split
        next same => exact same ▸ Ne.symm two
        next other => exact Ne.symm other)
      rw [if_neg named, decide_eq_true ahead, Bool.not_true, Bool.false_or] at verdict
      refine not_lt.2 ?_ large
      simpa only [value_level, value_evidence, risk] using Expr.le_sound ℝ verdict
  · simpa only [value_evidence, Expr.value_rat] using Expr.le_sound ℝ low
  · simpa only [value_evidence, Expr.value_rat] using Expr.le_sound ℝ high
  · simpa [value_level] using Expr.le_sound ℝ
      (near.resolve_left (not_or.2 ⟨Nat.ne_of_gt hn, Nat.ne_of_gt hm⟩))

end Formal.Certificate.Winner
