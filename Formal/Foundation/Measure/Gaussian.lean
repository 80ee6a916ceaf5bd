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

variable {ℝ : Type} [Reals ℝ] {σ : ℝ}

/-- The Gaussian density with mean `p` and standard deviation `σ`, before normalization. -/
noncomputable def bell (σ p x : ℝ) : ℝ := exp (-((x - p) ^ 2 / (2 * σ ^ 2)))

/-- The area under the bell. -/
noncomputable def bellArea (σ : ℝ) : ℝ := (∫⁻ x, ofReal (bell σ 0 x) ∂volume).toReal

/-- The bell curve is measurable. -/
theorem measurable_bell (σ p : ℝ) : Measurable (bell σ p) :=
  Measurable.exp (by measurability)

private theorem lintegral_bell_shift (σ p : ℝ) :
    ∫⁻ x, ofReal (bell σ p x) ∂volume = ∫⁻ x, ofReal (bell σ 0 x) ∂volume := by
  rw [← lintegral_add_right (measurable_bell σ p).ofReal p]
  simp only [bell, Lean.Grind.AddCommGroup.add_sub_cancel, sub_zero]

/-- Completing the square. -/
theorem bell_mul_exp (hσ : 0 < σ) (θ x : ℝ) :
    bell σ 0 x * exp (θ * x - σ ^ 2 * θ ^ 2 / 2) = bell σ (σ ^ 2 * θ) x := by
  have := ne_of_gt hσ
  rw [bell, ← exp_add]
  exact congrArg exp (by grind only)

/-! ## The area is finite and positive -/

/-- The bell lies below a multiple of the logistic density. -/
private theorem bell_le (hσ : 0 < σ) (x : ℝ) :
    bell σ 0 x ≤ 4 * exp (σ ^ 2 / 2) * (exp x / (1 + exp x) ^ 2) := by
  have tilt (θ : ℝ) (unit : θ ^ 2 ≤ 1) : bell σ 0 x * exp (θ * x) ≤ exp (σ ^ 2 / 2) := by
    have := ne_of_gt hσ
    rw [bell, ← exp_add, exp_le_exp]
    gap (x - σ ^ 2 * θ) ^ 2 / (2 * σ ^ 2) + σ ^ 2 * (1 - θ ^ 2) / 2
  have left := tilt (-1) (by deduce)
  have middle := tilt 0 (by deduce)
  have right := tilt 1 (by simp)
  simp only [neg_mul, one_mul, zero_mul, exp_zero, exp_neg] at left middle right
  have := exp_ne_zero x
  have := ne_of_gt (one_add_exp_pos x)
  gap (exp (σ ^ 2 / 2) - bell σ 0 x * (exp x)⁻¹ + 2 * (exp (σ ^ 2 / 2) - bell σ 0 x * 1) +
    (exp (σ ^ 2 / 2) - bell σ 0 x * exp x)) * exp x / (1 + exp x) / (1 + exp x)

private theorem lintegral_logistic_le :
    ∫⁻ x, ofReal (exp x / (1 + exp x) ^ 2) ∂(volume : Measure ℝ ℝ) ≤ ofReal 1 := by
  have cover : (univ : Set ℝ) = ⋃ n : Nat, Ioc (-(n : ℝ)) n := Set.ext fun x =>
    ⟨fun _ => (exists_nat_gt |x|).imp fun _ h => ⟨(abs_lt.1 h).1, le_of_lt (abs_lt.1 h).2⟩,
      fun _ => trivial⟩
  have mass := withDensity_iUnion_Ioc (u := fun n : Nat => -(n : ℝ)) (v := fun n : Nat => (n : ℝ))
    hasDerivAt_sigmoid continuousAt_deriv_sigmoid (fun _ => by sign)
    (fun n => by grind only [natCast_nonneg (K := ℝ) n])
    fun _ _ h => by grind only [(natCast_le (K := ℝ)).2 h]
  rw [← cover,
    withDensity_univ (measurable_of_continuous continuousAt_deriv_sigmoid).ofReal] at mass
  rw [mass]
  exact iSup_le fun n => ofReal_le_ofReal
    (by grind only [(sigmoid_mem_Ioo (n : ℝ)).2, (sigmoid_mem_Ioo (-(n : ℝ))).1])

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
  exact one_ne_zero null

end Formal
