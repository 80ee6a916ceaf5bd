module

public import Formal.Foundation.Calculus.ExpMoment
public import Formal.Foundation.Measure.Borel
public import Formal.Foundation.Measure.Pi
public import Formal.Foundation.Measure.Probability
import Formal.Foundation.Order.Tactic

/-!
# Exponential moments of a bounded sample

For a measurable `f` with values in `[0, 1]`, the exponential moment of the centred sum over an
independent sample lies between `1` (Jensen) and `exp (m * t ^ 2 / 8)` (Hoeffding's lemma).
Markov's inequality turns the upper bound into a tail bound.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open ENNReal
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {α : Type} {mα : MeasurableSpace α} {P : Measure ℝ α} {f : α → ℝ}

/-- The exponential of a centred sum is measurable. -/
theorem measurable_exp_sum (hf : Measurable f) (m : Nat) (t c : ℝ) :
    Measurable fun x : Fin m → α => ofReal (exp (t * (∑ i, f (x i) - c))) :=
  (measurable_const.mul
    (.sub (.sum fun i => hf.comp (measurable_pi_apply i)) measurable_const)).exp.ofReal

variable [IsProbabilityMeasure P] (hf : Measurable f) (unit : ∀ x, 0 ≤ f x ∧ f x ≤ 1)

include hf unit

/-- A random variable in [0, 1] is integrable. -/
theorem integrable_of_mem_unit : Integrable f P :=
  .of_bound hf 1 fun x => (abs_of_nonneg (unit x).1).symm ▸ (unit x).2

private theorem integrable_affine (a b : ℝ) : Integrable (fun x => a + b * f x) P :=
  (integrable_const a).add ((integrable_of_mem_unit hf unit).const_mul b)

private theorem integral_affine (a b : ℝ) : ∫ x, a + b * f x ∂P = a + b * ∫ x, f x ∂P := by
  rw [integral_add (integrable_const a) ((integrable_of_mem_unit hf unit).const_mul b),
    integral_const_mul]
  simp

/-- A random variable in [0, 1] has its mean there. -/
theorem integral_mem_unit : 0 ≤ ∫ x, f x ∂P ∧ ∫ x, f x ∂P ≤ 1 := by
  have integrable := integrable_of_mem_unit (P := P) hf unit
  constructor
  · simpa using integral_mono (integrable_const 0) integrable fun x => (unit x).1
  · simpa using integral_mono integrable (integrable_const 1) fun x => (unit x).2

private theorem integrable_exp_centred (t c : ℝ) : Integrable (fun x => exp (t * (f x - c))) P := by
  refine .of_bound (measurable_const.mul (hf.sub measurable_const)).exp
    (exp (|t| * (1 + |c|))) fun x => ?_
  rw [abs_of_nonneg (exp_nonneg _), exp_le_exp]
  calc t * (f x - c) ≤ |t * (f x - c)| := le_abs_self _
    _ = |t| * |f x - c| := abs_mul _ _
    _ ≤ |t| * (1 + |c|) := mul_le_mul_of_nonneg_left
      (abs_le.2 (by deduce [unit x, le_abs_self c, neg_le_abs c])) (abs_nonneg t)

/-- Jensen's inequality for the exponential. -/
theorem one_le_integral_exp (t : ℝ) : 1 ≤ ∫ x, exp (t * (f x - ∫ y, f y ∂P)) ∂P := by
  have tangent := integral_mono (integrable_affine (P := P) hf unit (1 - t * ∫ y, f y ∂P) t)
    (integrable_exp_centred hf unit t (∫ y, f y ∂P))
    fun x => le_trans (le_of_eq (by ring)) (add_one_le_exp _)
  rw [integral_affine hf unit] at tangent
  exact le_trans (le_of_eq (by ring)) tangent

/-- Hoeffding's lemma. -/
theorem integral_exp_le (t : ℝ) : ∫ x, exp (t * (f x - ∫ y, f y ∂P)) ∂P ≤ exp (t ^ 2 / 8) := by
  obtain ⟨nonneg, le_one⟩ := integral_mem_unit (P := P) hf unit
  generalize mean : ∫ y, f y ∂P = p at nonneg le_one
  have chord x : exp (t * (f x - p)) ≤ exp (-(p * t)) + exp (-(p * t)) * (exp t - 1) * f x := by
    have convex := exp_convex (unit x).1 (unit x).2 (-(p * t) + t) (-(p * t))
    rw [exp_add (-(p * t)) t] at convex
    exact le_trans (exp_le_exp.2 (by deduce)) (le_trans convex (by deduce [*]))
  calc ∫ x, exp (t * (f x - p)) ∂P
    _ ≤ _ :=
      integral_mono (integrable_exp_centred hf unit t p) (integrable_affine hf unit _ _) chord
    _ = exp (-(p * t)) * (1 - p + p * exp t) := by
      rw [integral_affine hf unit, mean]
      deduce [*]
    _ ≤ exp (-(p * t)) * exp (p * t + t ^ 2 / 8) :=
      mul_le_mul_of_nonneg_left (coin_moment_le nonneg le_one t) (exp_nonneg _)
    _ = exp (t ^ 2 / 8) := (exp_add _ _).symm.trans (congrArg exp (by deduce))

/-- By independence, the exponential moment of a sum is a power. -/
theorem lintegral_iid_exp (m : Nat) (t c : ℝ) :
    ∫⁻ x, ofReal (exp (t * (∑ i, f (x i) - m * c))) ∂P.iid m =
      ofReal ((∫ x, exp (t * (f x - c)) ∂P) ^ m) := by
  have factor (x : Fin m → α) :
      exp (t * (∑ i, f (x i) - m * c)) = ∏ i, exp (t * (f (x i) - c)) := by
    rw [← exp_sum, ← mul_sum, sum_sub_distrib, sum_const]
  simp only [factor, ofReal_prod fun _ => exp_nonneg _]
  rw [lintegral_iid_prod (f := fun x => ofReal (exp (t * (f x - c))))
      (integrable_exp_centred (P := P) hf unit t c).measurable.ofReal,
    ← ofReal_integral (integrable_exp_centred hf unit t c) fun _ => exp_nonneg _, ← prod_const,
    ← prod_const, ofReal_prod fun _ => integral_nonneg fun _ => exp_nonneg _]

/-- The moment generating function of a centred sum is at least one. -/
theorem one_le_lintegral_iid_exp (m : Nat) (t : ℝ) :
    1 ≤ ∫⁻ x, ofReal (exp (t * (∑ i, f (x i) - m * ∫ y, f y ∂P))) ∂P.iid m := by
  rw [lintegral_iid_exp hf unit, ← ofReal_one]
  exact ofReal_le_ofReal (one_le_pow (one_le_integral_exp hf unit t) m)

/-- Chernoff's bound. The sign of `t` chooses the tail. -/
theorem measureReal_iid_le (m : Nat) (t a : ℝ) :
    (P.iid m).real {x | a ≤ t * (∑ i, f (x i) - m * ∫ y, f y ∂P)} ≤ exp (m * (t ^ 2 / 8) - a) := by
  rw [exp_sub]
  refine measureReal_le_of_lintegral_le
    (measurable_exp_sum hf m t (m * ∫ y, f y ∂P))
    (exp_pos a) (exp_nonneg _) (fun _ => ofReal_le_ofReal ∘ exp_le_exp.2) ?_
  rw [lintegral_iid_exp hf unit, exp_nat_mul]
  exact ofReal_le_ofReal
    (pow_le_pow_left (integral_nonneg fun _ => exp_nonneg _) (integral_exp_le hf unit t) m)

end Formal
