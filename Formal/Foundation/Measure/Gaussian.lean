module

public import Formal.Foundation.Calculus.Sigmoid
public import Formal.Foundation.Measure.FundamentalTheorem

/-!
# The Gaussian integral

The area under the bell is finite and positive, and does not depend on where the bell is centred.
Its value is not needed.
-/

@[expose] public section

namespace Formal

open Set ENNReal Measure
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {σ : ℝ}

/-- The Gaussian density with mean `p` and standard deviation `σ`, before normalization. -/
noncomputable def bell (σ p x : ℝ) : ℝ := exp (-((x - p) ^ 2 / (2 * σ ^ 2)))

/-- The area under the bell. -/
noncomputable def bellArea (σ : ℝ) : ℝ := (∫⁻ x, ofReal (bell σ 0 x) ∂volume).toReal

/-- The bell curve is measurable. -/
theorem measurable_bell (σ p : ℝ) : Measurable (bell σ p) :=
  Measurable.exp (((measurable_id.sub measurable_const).pow 2).div measurable_const).neg

private theorem lintegral_bell_shift (σ p : ℝ) :
    ∫⁻ x, ofReal (bell σ p x) ∂volume = ∫⁻ x, ofReal (bell σ 0 x) ∂volume := by
  rw [← lintegral_add_right (measurable_bell σ p).ofReal p]
  simp only [bell, add_sub_cancel_right, sub_zero]

/-- Completing the square. -/
theorem bell_mul_exp (hσ : 0 < σ) (θ x : ℝ) :
    bell σ 0 x * exp (θ * x - σ ^ 2 * θ ^ 2 / 2) = bell σ (σ ^ 2 * θ) x := by
  have := ne_of_gt hσ
  rw [bell, ← exp_add]
  exact congrArg exp (by grind only)

/-! ## The area is finite and positive -/

private theorem bell_le_one (σ p x : ℝ) : bell σ p x ≤ 1 := by
  rw [bell, ← exp_zero, exp_le_exp, neg_le, neg_zero]
  exact div_nonneg (sq_nonneg _) (mul_nonneg (ofNat_nonneg 2) (sq_nonneg σ))

private theorem bell_mul_exp_le (hσ : 0 < σ) {θ : ℝ} (unit : θ ^ 2 ≤ 1) (x : ℝ) :
    bell σ 0 x * exp (θ * x) ≤ exp (σ ^ 2 / 2) := by
  have tilted := bell_le_one σ (σ ^ 2 * θ) x
  rw [← bell_mul_exp hσ, exp_sub, mul_div_assoc', div_le_iff (exp_pos _), one_mul]
    at tilted
  refine le_trans tilted (exp_le_exp.2 (div_le_div_of_nonneg_right ?_ (ofNat_nonneg 2)))
  simpa only [mul_one] using mul_le_mul_of_nonneg_left unit (sq_nonneg σ)

/-- The bell lies below a multiple of the logistic density. -/
private theorem bell_le (hσ : 0 < σ) (x : ℝ) :
    bell σ 0 x ≤ 4 * exp (σ ^ 2 / 2) * (exp x / (1 + exp x) ^ 2) := by
  have left := bell_mul_exp_le hσ (θ := -1) (by deduce) x
  have middle := bell_mul_exp_le hσ (θ := 0) (by deduce) x
  have right := bell_mul_exp_le hσ (θ := 1) (by simp) x
  rw [neg_mul, one_mul, exp_neg, ← div_eq_mul_inv, div_le_iff (exp_pos x)] at left
  rw [zero_mul, exp_zero] at middle
  rw [one_mul] at right
  rw [mul_div_assoc', le_div_iff (pow_pos (one_add_exp_pos x) 2)]
  generalize exp (σ ^ 2 / 2) = M at left middle right
  deduce [left, mul_le_mul_of_nonneg_right middle (exp_nonneg x),
    mul_le_mul_of_nonneg_right right (exp_nonneg x)]

private theorem lintegral_logistic_le :
    ∫⁻ x, ofReal (exp x / (1 + exp x) ^ 2) ∂(volume : Measure ℝ ℝ) ≤ ofReal 1 := by
  have cover : (univ : Set ℝ) = ⋃ n : Nat, Ioc (-(n : ℝ)) n := Set.ext fun x =>
    ⟨fun _ => (exists_nat_gt |x|).imp fun _ h => ⟨(abs_lt.1 h).1, le_of_lt (abs_lt.1 h).2⟩,
      fun _ => trivial⟩
  have mass := withDensity_iUnion_Ioc (u := fun n : Nat => -(n : ℝ)) (v := fun n : Nat => (n : ℝ))
    hasDerivAt_sigmoid continuousAt_deriv_sigmoid (fun _ => by sign)
    (fun n => by deduce [natCast_nonneg (K := ℝ) n])
    fun _ _ h => by deduce [(natCast_le (K := ℝ)).2 h]
  rw [← cover,
    withDensity_univ (measurable_of_continuous continuousAt_deriv_sigmoid).ofReal] at mass
  rw [mass]
  exact iSup_le fun n => ofReal_le_ofReal
    (by deduce [(sigmoid_mem_Ioo (n : ℝ)).2, (sigmoid_mem_Ioo (-(n : ℝ))).1])

/-- The area under the bell curve does not depend on its centre. -/
theorem lintegral_bell (hσ : 0 < σ) (p : ℝ) :
    ∫⁻ x, ofReal (bell σ p x) ∂volume = ofReal (bellArea σ) := by
  rw [lintegral_bell_shift, bellArea, ofReal_toReal]
  refine ne_top_of_le ?_ (lintegral_mono fun x => ofReal_le_ofReal (bell_le hσ x))
  rw [lintegral_congr fun _ => ofReal_mul (by sign), lintegral_ofReal_mul]
  exact mul_ne_top ofReal_ne_top (ne_top_of_le ofReal_ne_top lintegral_logistic_le)

/-- The area under the bell curve is positive. -/
theorem bellArea_pos (hσ : 0 < σ) : 0 < bellArea σ := by
  refine not_le.1 fun zero => ?_
  have vanishes := (lintegral_eq_zero_iff (μ := volume) (measurable_bell σ 0).ofReal).1
    ((lintegral_bell hσ 0).trans (ofReal_of_nonpos zero))
  have null : volume (Ioc (0 : ℝ) 1) = 0 := measure_mono_null (t := {x | ¬ofReal (bell σ 0 x) = 0})
    (fun x _ => mt ofReal_eq_zero.1 (not_le.2 (exp_pos _))) vanishes
  rw [volume_Ioc, sub_zero, ofReal_one] at null
  exact ENNReal.one_ne_zero null

end Formal
