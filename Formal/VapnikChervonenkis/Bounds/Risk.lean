module

public import Formal.Foundation.Probability.Hoeffding
public import Formal.VapnikChervonenkis.Bounds.Defs
import Formal.Foundation.Order.Tactic

/-!
# Risk, empirical risk and their deviation

Both risks of a loss lie in `[0, 1]`, so the deviation of a nonempty class is a true supremum. Tail
bounds on it come from tail bounds on the event that some loss deviates.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {Z : Type} {m : Nat} {f : Z → ℝ} {F : Set (Z → ℝ)} {ε : ℝ}

theorem sum_eq_mul_empiricalRisk (f : Z → ℝ) (z : Fin m → Z) :
    ∑ i, f (z i) = m * empiricalRisk f z := by
  cases m with
  | zero => simp
  | succ m => exact (mul_div_cancel _ (ne_of_gt (natCast_pos m.succ_pos))).symm

theorem mul_empiricalRisk_sub (f : Z → ℝ) (z z' : Fin m → Z) :
    m * (empiricalRisk f z' - empiricalRisk f z) = ∑ i, (f (z' i) - f (z i)) := by
  rw [sum_sub_distrib, sum_eq_mul_empiricalRisk, sum_eq_mul_empiricalRisk, mul_sub]

theorem empiricalRisk_const (hm : 1 ≤ m) {z : Fin m → Z} {c : ℝ}
    (h : ∀ i, f (z i) = c) : empiricalRisk f z = c := by
  rw [empiricalRisk, sum_congr h, sum_const]
  rw [mul_comm, ← mul_div_assoc', div_self (ne_of_gt (natCast_pos hm)), mul_one]

theorem empiricalRisk_indicatorLoss (A : Set Z) (z : Fin m → Z) :
    empiricalRisk (indicatorLoss A) z = frequency (ℝ := ℝ) A z := by
  refine congrArg (· / (m : ℝ)) ?_
  induction m with
  | zero => simp [show {i | z i ∈ A} = ∅ from Set.ext fun i => i.elim0]
  | succ m ih =>
    rw [sum_succ, ih fun i => z i.succ, Set.ncard_fin_succ, natCast_add, add_comm]
    exact congrArg _ (by by_cases first : z 0 ∈ A <;> simp [indicatorLoss, first])

theorem empiricalRisk_indicatorLoss_le {A B : Set Z} {z : Fin m → Z}
    (h : ∀ i, z i ∈ A → z i ∈ B) :
    empiricalRisk (indicatorLoss (ℝ := ℝ) A) z ≤ empiricalRisk (indicatorLoss B) z := by
  refine div_le_div_of_nonneg_right (sum_le_sum fun i => ?_) (natCast_nonneg m)
  by_cases inside : z i ∈ A
  · simp [indicatorLoss, inside, h i inside, le_refl]
  · by_cases other : z i ∈ B <;> simp [indicatorLoss, inside, other, le_refl, zero_le_one]

theorem frequency_eq_zero {A : Set Z} {z : Fin m → Z} (h : ∀ i, z i ∉ A) :
    frequency A z = (0 : ℝ) := by
  simp [← empiricalRisk_indicatorLoss, empiricalRisk, indicatorLoss, h]

variable [MeasurableSpace Z] {P : Measure ℝ Z} [IsProbabilityMeasure P]

theorem IsZeroOneLoss.isLoss (hf : IsZeroOneLoss f) : IsLoss f :=
  ⟨hf.1, fun z => by rcases hf.2 z with h | h <;> simp only [h, le_refl, zero_le_one, and_self]⟩

theorem isZeroOneLoss_indicatorLoss {A : Set Z} (hA : MeasurableSet A) :
    IsZeroOneLoss (indicatorLoss (ℝ := ℝ) A) :=
  ⟨measurable_const.indicator hA, fun z => by by_cases hz : z ∈ A <;> simp [indicatorLoss, hz]⟩

theorem isZeroOneLoss_misclassification {A : Set Z} (hA : MeasurableSet A) :
    IsZeroOneLoss (misclassification (ℝ := ℝ) A) := by
  have answer : MeasurableSet {z : Z × Bool | z.1 ∈ A} := measurable_fst hA
  have label := measurableSet_snd_eq Z true
  exact isZeroOneLoss_indicatorLoss
    (((answer.imp label).and (label.imp answer)).not.congr (by simp))

omit [IsProbabilityMeasure P] in
theorem risk_indicatorLoss {A : Set Z} (hA : MeasurableSet A) :
    risk P (indicatorLoss A) = P.real A :=
  (integral_indicator_const hA 1).trans (one_mul _)

namespace IsLoss

theorem integrable (hf : IsLoss f) : Integrable f P := integrable_of_mem_unit hf.1 hf.2

theorem risk_mem (hf : IsLoss f) : 0 ≤ risk P f ∧ risk P f ≤ 1 := integral_mem_unit hf.1 hf.2

theorem empiricalRisk_nonneg (hf : IsLoss f) (z : Fin m → Z) : 0 ≤ empiricalRisk f z :=
  div_nonneg (sum_nonneg fun _ => (hf.2 _).1) (natCast_nonneg m)

theorem measurable_empiricalRisk (hf : IsLoss f) :
    Measurable fun z : Fin m → Z => empiricalRisk f z :=
  .div (.sum fun i => hf.1.comp (measurable_pi_apply i)) measurable_const

end IsLoss

theorem isLUB_deviation (hF : ∀ f ∈ F, IsLoss f) (nonempty : F.Nonempty) (z : Fin m → Z) :
    IsLUB ((fun f => risk P f - empiricalRisk f z) '' F) (deviation P F z) := by
  refine isLUB_sSup (nonempty.elim fun f hf => ⟨_, f, hf, rfl⟩) ⟨1, ?_⟩
  rintro _ ⟨f, hf, rfl⟩
  linarith only [(hF f hf).empiricalRisk_nonneg z, ((hF f hf).risk_mem (P := P)).2]

omit [IsProbabilityMeasure P] in
private theorem deviation_of_empty (empty : ¬F.Nonempty) (z : Fin m → Z) : deviation P F z = 0 := by
  refine dif_neg fun ⟨a, ha⟩ => ?_
  refine not_le.2 (lt_of_sub_eq zero_lt_one (by ring)) (ha.2 (a - 1) ?_)
  exact fun _ ⟨f, hf, _⟩ => absurd ⟨f, hf⟩ empty

theorem lt_deviation_iff_of_nonempty (hF : ∀ f ∈ F, IsLoss f) (nonempty : F.Nonempty)
    (z : Fin m → Z) : ε < deviation P F z ↔ ∃ f ∈ F, ε < risk P f - empiricalRisk f z := by
  have sup := isLUB_deviation (P := P) hF nonempty z
  refine ⟨fun large => ?_, fun ⟨f, hf, large⟩ => lt_of_lt_of_le large (sup.1 _ ⟨f, hf, rfl⟩)⟩
  obtain ⟨_, ⟨f, hf, rfl⟩, large⟩ := sup.exists_gt large
  exact ⟨f, hf, large⟩

theorem lt_deviation_iff (hF : ∀ f ∈ F, IsLoss f) (hε : 0 ≤ ε) (z : Fin m → Z) :
    ε < deviation P F z ↔ ∃ f ∈ F, ε < risk P f - empiricalRisk f z := by
  by_cases nonempty : F.Nonempty
  · exact lt_deviation_iff_of_nonempty hF nonempty z
  · rw [deviation_of_empty nonempty]
    exact iff_of_false (not_lt.2 hε) fun ⟨f, hf, _⟩ => nonempty ⟨f, hf⟩

/-- The supremum may reach `ε` though no loss does. A Gaussian tail bound passes to the limit. -/
theorem deviation_tail_of_exists_tail (hF : ∀ f ∈ F, IsLoss f) (hε : 0 < ε) {C c : ℝ}
    (tail : ∀ η > 0, (P.iid m).real {z | ∃ f ∈ F, η ≤ risk P f - empiricalRisk f z} ≤
      C * exp (-(c * η ^ 2))) :
    (P.iid m).real {z | ε ≤ deviation P F z} ≤ C * exp (-(c * ε ^ 2)) := by
  refine le_of_forall_pos_le_add fun slack pos => ?_
  obtain ⟨δ, hδ, near⟩ := ((((hasDerivAt_id ε).sq.const_mul c).neg.exp).const_mul C).continuousAt
    slack pos
  obtain ⟨η, hη, below, close⟩ : ∃ η, 0 < η ∧ η < ε ∧ |η - ε| < δ :=
    ⟨ε - min ε δ / 2, by simp only [abs_lt, min_def]; deduce [hε, hδ]⟩
  calc _ ≤ (P.iid m).real {z | ∃ f ∈ F, η ≤ risk P f - empiricalRisk f z} := by
        refine measureReal_mono fun z (large : ε ≤ _) => ?_
        obtain ⟨f, hf, large⟩ := (lt_deviation_iff (P := P) hF hη.le z).1 (by linarith)
        exact ⟨f, hf, large.le⟩
    _ ≤ C * exp (-(c * η ^ 2)) := tail η hη
    _ ≤ C * exp (-(c * ε ^ 2)) + slack := by linarith only [(abs_lt.1 (near η close)).2]

end VapnikChervonenkis.Bounds
