module

public import Formal.Foundation.Probability.Symmetrization
public import Formal.VapnikChervonenkis.Bounds.Convergence.Defs
public import Formal.VapnikChervonenkis.Bounds.ErrorSets
public import Formal.VapnikChervonenkis.Bounds.ShatteringCoeff

/-!
# The largest deviation and the entropy as random variables

One sequence of indicators and their negatives attains the largest deviation in the limit, so it is
measurable. It lies in `[0, 1]`, and so tends to `0` in probability just when its mean does.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic GrowthFunction

variable {ℝ Z : Type} [Reals ℝ] {S : Set (Set Z)} {l : Nat} {A : Set Z}

/-- An indicator has a size of at most `1`. -/
theorem abs_indicatorLoss_le (A : Set Z) (x : Z) : |(indicatorLoss A x : ℝ)| ≤ 1 := by
  by_cases inside : x ∈ A <;> simp [indicatorLoss, inside, le_refl, zero_le_one]

/-- The indicators of the sets `A k` at the even places, and their negatives at the odd ones. -/
noncomputable def signedIndicators (A : Nat → Set Z) (k : Nat) (x : Z) : ℝ :=
  (if k % 2 = 0 then 1 else -1) * indicatorLoss (A (k / 2)) x

/-- They too have a size of at most `1`. -/
theorem abs_signedIndicators_le (A : Nat → Set Z) (k : Nat) (x : Z) :
    |(signedIndicators A k x : ℝ)| ≤ 1 := by
  unfold signedIndicators
  split <;> simpa [neg_mul] using abs_indicatorLoss_le (ℝ := ℝ) _ x

variable [MeasurableSpace Z] {P : Measure ℝ Z} [IsProbabilityMeasure P]

/-- They are measurable if the sets are. -/
theorem measurable_signedIndicators {A : Nat → Set Z} (hA : ∀ k, MeasurableSet (A k)) (k : Nat) :
    Measurable (signedIndicators (ℝ := ℝ) A k) :=
  measurable_const.mul (isZeroOneLoss_indicatorLoss (hA _)).1

omit [IsProbabilityMeasure P] in
/-- The centred sum of an indicator over the sample. -/
theorem sum_indicatorLoss_sub (hA : MeasurableSet A) (z : Fin l → Z) :
    ∑ i, (indicatorLoss A (z i) - ∫ x, indicatorLoss A x ∂P) = l * (frequency A z - P.real A) := by
  rw [sum_sub_distrib, sum_const, sum_eq_mul_empiricalRisk, empiricalRisk_indicatorLoss, mul_sub,
    ← risk_indicatorLoss hA, risk]

private theorem abs_frequency_sub_le (A : Set Z) (z : Fin l → Z) :
    |frequency A z - P.real A| ≤ 1 := by
  have total : ∑ i, (indicatorLoss A (z i) : ℝ) ≤ l * 1 :=
    (abs_le.1 (abs_sum_le_mul fun i => abs_indicatorLoss_le A (z i))).2
  have above : frequency A z ≤ (1 : ℝ) := by
    rw [← empiricalRisk_indicatorLoss, empiricalRisk]
    cases l with
    | zero => simp [zero_le_one]
    | succ l => exact (div_le_iff (natCast_pos l.succ_pos)).2 (by rwa [mul_comm])
  have below : (0 : ℝ) ≤ frequency A z := div_nonneg (natCast_nonneg _) (natCast_nonneg _)
  rw [abs_le]
  deduce [above, below, measureReal_nonneg (μ := P) (s := A), measureReal_le_one (μ := P) (s := A)]

variable (nonempty : S.Nonempty)

include nonempty

/-- For a nonempty class the largest deviation is a true supremum. -/
theorem frequencyDeviation_le_iff (z : Fin l → Z) {c : ℝ} :
    frequencyDeviation P S z ≤ c ↔ ∀ A ∈ S, |frequency A z - P.real A| ≤ c := by
  have sup := isLUB_sSup (s := (fun A => |frequency A z - P.real A|) '' S)
    (nonempty.elim fun A hA => ⟨_, A, hA, rfl⟩)
    ⟨1, fun _ ⟨A, _, same⟩ => same ▸ abs_frequency_sub_le A z⟩
  exact ⟨fun small A hA => le_trans (sup.1 _ ⟨A, hA, rfl⟩) small,
    fun small => sup.2 c fun _ ⟨A, hA, same⟩ => same ▸ small A hA⟩

/-- It bounds the deviation of each set. -/
theorem le_frequencyDeviation (hA : A ∈ S) (z : Fin l → Z) :
    |frequency A z - P.real A| ≤ frequencyDeviation P S z :=
  (frequencyDeviation_le_iff nonempty z).1 (le_refl _) A hA

/-- It lies in `[0, 1]`. -/
theorem frequencyDeviation_mem (z : Fin l → Z) :
    0 ≤ frequencyDeviation P S z ∧ frequencyDeviation P S z ≤ 1 :=
  ⟨nonempty.elim fun _ hA => le_trans (abs_nonneg _) (le_frequencyDeviation nonempty hA z),
    (frequencyDeviation_le_iff nonempty z).2 fun A _ => abs_frequency_sub_le A z⟩

variable (hS : ∀ A ∈ S, MeasurableSet A)
  (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S))

include hS separable

/-- One sequence of sets comes as near as one likes to the deviation of every set. -/
private theorem exists_dense_sets : ∃ A : Nat → Set Z, (∀ k, A k ∈ S) ∧ ∀ B ∈ S, ∃ k : Nat → Nat,
    ∀ l (z : Fin l → Z), Tendsto (fun n => frequency (A (k n)) z - P.real (A (k n)))
      (frequency B z - P.real B) := by
  obtain ⟨D, subset, ⟨e, lists⟩, dense⟩ := separable
  have sets (k : Nat) : ∃ A ∈ S, e k ∈ D → indicatorLoss A = e k := by
    by_cases mem : e k ∈ D
    · exact (subset mem).imp fun _ h => ⟨h.1, fun _ => h.2⟩
    · exact nonempty.imp fun _ hA => ⟨hA, fun h => absurd h mem⟩
  choose A hA using sets
  refine ⟨A, fun k => (hA k).1, fun B hB => ?_⟩
  obtain ⟨g, mem, limit⟩ := dense _ ⟨B, hB, rfl⟩
  choose k hk using fun n => lists (mem n)
  have same (n : Nat) : g n = indicatorLoss (A (k n)) := by
    rw [(hA (k n)).2 (by rw [hk]; exact mem n), hk]
  simp only [same] at limit
  refine ⟨k, fun l z => .sub ?_ ?_⟩
  · simp only [← empiricalRisk_indicatorLoss, empiricalRisk, div_eq_mul_inv]
    exact (tendsto_sum fun i => limit (z i)).mul (tendsto_const _)
  · simp only [← risk_indicatorLoss (hS _ (hA _).1), ← risk_indicatorLoss (hS B hB)]
    exact (tendsto_integral_of_dominated_convergence
      (fun n => (isZeroOneLoss_indicatorLoss (hS _ (hA _).1)).1) (integrable_const 1)
      (fun _ => abs_indicatorLoss_le _) limit).2

/-- The largest deviation is the largest excess of one sequence of signed indicators. -/
theorem exists_frequencyDeviation_eq (hl : 1 ≤ l) : ∃ A : Nat → Set Z, (∀ k, A k ∈ S) ∧
    frequencyDeviation P S =
      fun z : Fin l → Z => 1 / l * largestExcess P (signedIndicators A) z := by
  obtain ⟨A, mem, dense⟩ := exists_dense_sets (P := P) nonempty hS separable
  have pos : (0 : ℝ) < l := natCast_pos hl
  refine ⟨A, mem, funext fun z => ?_⟩
  have excess (k : Nat) : ∑ i, (signedIndicators A k (z i) - ∫ x, signedIndicators A k x ∂P) =
      (if k % 2 = 0 then 1 else -1) * (frequency (A (k / 2)) z - P.real (A (k / 2))) * l := by
    simp only [signedIndicators, integral_const_mul, ← mul_sub, ← mul_sum]
    rw [sum_indicatorLoss_sub (hS _ (mem _)), mul_comm (l : ℝ), mul_assoc]
  have each (k : Nat) := le_largestExcess (P := P)
    (measurable_signedIndicators fun k => hS _ (mem k)) (abs_signedIndicators_le A) z k
  simp only [excess, ← le_div_iff pos] at each
  rw [div_eq_mul_inv, one_mul, mul_comm, ← div_eq_mul_inv]
  refine le_antisymm ((frequencyDeviation_le_iff nonempty z).2 fun B hB => ?_)
    ((div_le_iff pos).2 (supremum_le fun k => ?_))
  · obtain ⟨k, limit⟩ := dense B hB
    refine abs_le.2 ⟨ge_of_tendsto (limit l z) fun n => ?_, le_of_tendsto (limit l z) fun n => ?_⟩
    · have odd := each (2 * k n + 1)
      rw [if_neg (by omega), show (2 * k n + 1) / 2 = k n by omega, neg_mul, one_mul] at odd
      exact neg_le.1 odd
    · simpa using each (2 * k n)
  · have bound := abs_le.1 (le_frequencyDeviation (P := P) nonempty (mem (k / 2)) z)
    rw [excess]
    gcongr ?_ * _
    split <;> linarith only [bound]

/-- The largest deviation is a bounded random variable. -/
theorem bddMeasurable_frequencyDeviation (hl : 1 ≤ l) :
    BddMeasurable (frequencyDeviation (l := l) P S) := by
  obtain ⟨A, mem, same⟩ := exists_frequencyDeviation_eq (P := P) nonempty hS separable hl
  rw [same]
  exact (bddMeasurable_largestExcess (measurable_signedIndicators fun k => hS _ (mem k))
    (abs_signedIndicators_le A)).const_mul _

/-- The logarithm of the index is a bounded random variable. -/
theorem bddMeasurable_log_index : BddMeasurable fun z : Fin l → Z => log (index S z : ℝ) := by
  have counts := measurable_shatteringCoeff (m := l) (F := indicatorLoss '' S)
    (fun _ ⟨A, hA, same⟩ => same ▸ isZeroOneLoss_indicatorLoss (hS A hA)) separable
  simp only [shatteringCoeff, errorSets_indicatorLoss] at counts
  refine ⟨Formal.measurable_of_lt fun r => ?_, log ((2 ^ l : Nat) : ℝ), fun z => ?_⟩
  · exact (MeasurableSet.exists_nat fun n : Nat =>
      (measurableSet_eq counts (measurable_const (b := (n : ℝ)))).and
        (.const (r < log (n : ℝ)))).congr fun z => by simp
  · have pos : 0 < index S z := index_pos_iff.2 nonempty
    rw [abs_of_nonneg (log_nonneg (one_le_natCast pos))]
    gcongr
    calc index S z ≤ growthFunction S l := index_le_growthFunction S z
      _ ≤ 2 ^ l := growthFunction_le_two_pow S l

/-- The mean of the largest deviation and its tail bound each other. -/
theorem integral_frequencyDeviation_bounds (hl : 1 ≤ l) {ε : ℝ} (hε : 0 ≤ ε) :
    let tail := (P.iid l).real {z | ε < frequencyDeviation P S z}
    ε * tail ≤ ∫ z, frequencyDeviation P S z ∂P.iid l ∧
      ∫ z, frequencyDeviation P S z ∂P.iid l ≤ ε + tail := by
  have bounded := bddMeasurable_frequencyDeviation (P := P) nonempty hS separable hl
  have event := measurableSet_lt (measurable_const (b := ε)) bounded.measurable
  have step (c : ℝ) := (integrable_const (μ := P.iid l) c).indicator event
  intro tail
  constructor
  · rw [← integral_indicator_const event]
    refine integral_mono (step ε) bounded.integrable fun z => ?_
    by_cases large : ε < frequencyDeviation P S z
    · simpa [large] using le_of_lt large
    · simpa [large] using (frequencyDeviation_mem nonempty z).1
  · have mean := integral_add (integrable_const ε) (step 1)
    rw [integral_const, integral_indicator_const event, one_mul] at mean
    rw [← mean]
    refine integral_mono bounded.integrable ((integrable_const ε).add (step 1)) fun z => ?_
    by_cases large : ε < frequencyDeviation P S z
    · rw [Set.indicator_of_mem (s := {z | ε < frequencyDeviation P S z}) large]
      linarith only [hε, (frequencyDeviation_mem (P := P) nonempty z).2]
    · simpa [large] using not_lt.1 large

end VapnikChervonenkis.Bounds
