module

public import Formal.Foundation.Calculus.Exp

/-!
# The natural logarithm

`log` is the inverse of `exp` (`log_exp`, `exp_log`). Its laws, inequalities and derivative follow.
-/

@[expose] public section

namespace Formal

open Set

variable {ℝ : Type} [Reals ℝ] {f : ℝ → ℝ} {f' x y : ℝ}

/-- The natural logarithm. It is `0` for `x ≤ 0`. -/
noncomputable def log (x : ℝ) : ℝ := invFunOn exp univ x

/-- The values of `exp` are the positive numbers. -/
theorem image_exp : exp '' univ = Ioi (0 : ℝ) := by
  refine Set.ext fun x => ⟨forall_mem_image.2 (fun y _ => exp_pos y) x, fun (hx : 0 < x) => ?_⟩
  have above (x : ℝ) : x ≤ exp x := by grind only [add_one_le_exp x]
  refine strictMonoOn_exp.ordConnected_image ordConnected_univ
    (continuousOn_of_continuousAt fun x _ => continuousAt_exp x) _ ⟨-(1 / x), trivial, rfl⟩ _
    ⟨x, trivial, rfl⟩ ⟨?_, above x⟩
  rw [exp_neg, ← one_mul (exp _)⁻¹, ← div_eq_mul_inv, div_le_iff (exp_pos _), mul_comm,
    ← div_le_iff hx]
  exact above _

/-- `log` undoes `exp`. -/
@[simp] theorem log_exp (x : ℝ) : log (exp x) = x := strictMonoOn_exp.invFunOn_apply trivial

/-- `exp` undoes `log` on the positive numbers. -/
theorem exp_log (hx : 0 < x) : exp (log x) = x := (invFunOn_spec (by rwa [image_exp])).2

/-! ## Algebra -/

/-- log 1 = 0. -/
@[simp] theorem log_one : log (1 : ℝ) = 0 := by simpa only [exp_zero] using log_exp (0 : ℝ)

/-- `log` turns products into sums. -/
theorem log_mul (hx : 0 < x) (hy : 0 < y) : log (x * y) = log x + log y := by
  rw [← log_exp (log x + log y), exp_add, exp_log hx, exp_log hy]

/-- `log` turns quotients into differences. -/
theorem log_div (hx : 0 < x) (hy : 0 < y) : log (x / y) = log x - log y := by
  rw [← log_exp (log x - log y), exp_sub, exp_log hx, exp_log hy]

/-- `log` turns the reciprocal into negation. -/
theorem log_inv (hx : 0 < x) : log x⁻¹ = -log x := by
  rw [← log_exp (-log x), exp_neg, exp_log hx]

/-- The logarithm of a number that is not positive is `0`. -/
theorem log_of_nonpos (hx : x ≤ 0) : log x = 0 :=
  invFunOn_of_notMem (by rw [image_exp]; exact not_lt.2 hx)

/-- `log` turns the reciprocal into negation, whatever the sign of its argument. -/
theorem log_inv_eq_neg (x : ℝ) : log x⁻¹ = -log x := by
  obtain nonpos | pos := le_or_gt x 0
  · have inverse : x⁻¹ ≤ 0 := neg_nonneg.1 (inv_neg x ▸ inv_nonneg (neg_nonneg.2 nonpos))
    rw [log_of_nonpos nonpos, log_of_nonpos inverse, neg_zero]
  · exact log_inv pos

/-- `log` turns powers into multiples. -/
theorem log_pow (hx : 0 < x) (n : Nat) : log (x ^ n) = n * log x := by
  rw [← log_exp (n * log x), exp_nat_mul, exp_log hx]

/-! ## Inequalities -/

/-- An upper bound on a logarithm is an upper bound on its argument. -/
theorem log_le_iff_le_exp (hx : 0 < x) : log x ≤ y ↔ x ≤ exp y := by rw [← exp_le_exp, exp_log hx]

/-- A lower bound on a logarithm is a lower bound on its argument. -/
theorem le_log_iff_exp_le (hy : 0 < y) : x ≤ log y ↔ exp x ≤ y := by rw [← exp_le_exp, exp_log hy]

/-- `log` is increasing on the positive numbers. -/
theorem log_le_log (hx : 0 < x) (h : x ≤ y) : log x ≤ log y := by
  rwa [log_le_iff_le_exp hx, exp_log (lt_of_lt_of_le hx h)]

/-- `log` is strictly increasing on the positive numbers. -/
theorem log_lt_log (hx : 0 < x) (h : x < y) : log x < log y := by
  rwa [← exp_lt_exp, exp_log hx, exp_log (lt_trans hx h)]

/-- `log` is nonnegative from one on. -/
theorem log_nonneg (hx : 1 ≤ x) : 0 ≤ log x := by
  simpa only [log_one] using log_le_log zero_lt_one hx

/-- `log` is positive above one. -/
theorem log_pos (hx : 1 < x) : 0 < log x := by
  simpa only [log_one] using log_lt_log zero_lt_one hx

/-- `log` is nonpositive on [0, 1]. -/
theorem log_nonpos (_nonneg : 0 ≤ x) (small : x ≤ 1) : log x ≤ 0 := by
  obtain nonpos | pos := le_or_gt x 0
  · exact le_of_eq (log_of_nonpos nonpos)
  · simpa only [log_one] using log_le_log pos small

/-- `log` is negative on (0, 1). -/
theorem log_neg (hx : 0 < x) (small : x < 1) : log x < 0 := by
  simpa only [log_one] using log_lt_log hx small

/-- `log` keeps and reflects `≤` between positive numbers. -/
theorem log_le_log_iff (hx : 0 < x) (hy : 0 < y) : log x ≤ log y ↔ x ≤ y := by
  rw [log_le_iff_le_exp hx, exp_log hy]

/-- `log` lies below its tangent at one. -/
theorem log_le_sub_one_of_pos (hx : 0 < x) : log x ≤ x - 1 := by
  simpa only [le_sub_iff_add_le, exp_log hx] using add_one_le_exp (log x)

/-- log(1/x) is nonnegative on (0, 1]. -/
theorem log_one_div_nonneg (hx : 0 < x) (small : x ≤ 1) : 0 ≤ log (1 / x) :=
  log_nonneg ((le_div_iff hx).2 (by rwa [one_mul]))

/-- log(1/x) is positive on (0, 1). -/
theorem log_one_div_pos (hx : 0 < x) (small : x < 1) : 0 < log (1 / x) :=
  log_pos ((lt_div_iff hx).2 (by rwa [one_mul]))

/-- log 2 is below 0.7. -/
theorem log_two_lt : log 2 < (7 / 10 : ℝ) := by
  rw [← exp_lt_exp, exp_log zero_lt_two]
  refine lt_of_lt_of_le ?_ (sum_le_exp_of_nonneg (by sign) 5)
  simp [sumRange_succ, factorial]
  grind only

/-- log 2 is above 0.69. -/
theorem log_two_gt : (69 / 100 : ℝ) < log 2 := by
  -- The powers are compared in `Nat`, where the kernel computes them at once.
  have powers := log_lt_log (natCast_pos (K := ℝ) (by decide))
    (natCast_lt.2 (by decide : 12800 ^ 128 < 2 * 12731 ^ 128))
  rw [natCast_mul, natCast_pow, natCast_pow, log_mul (by sign) (by sign), log_pow (by sign),
    log_pow (by sign)] at powers
  have tangent := add_one_le_exp (log 12731 - log (12800 : ℝ))
  rw [exp_sub, exp_log (by sign), exp_log (by sign)] at tangent
  simp only [natCast_ofNat] at powers
  grind only

/-- A numeric bound on a logarithm, from a power of two above its argument. -/
theorem log_le_of_le_two_pow (pos : 0 < x) (n : Nat) (h : x ≤ 2 ^ n) :
    log x ≤ n * (7 / 10) :=
  calc log x ≤ log (2 ^ n) := log_le_log pos h
    _ = n * log 2 := log_pow zero_lt_two n
    _ ≤ n * (7 / 10) := mul_le_mul_of_nonneg_left (le_of_lt log_two_lt) (natCast_nonneg n)

/-! ## The derivative -/

/-- `log` is continuous on the positive numbers. -/
theorem continuousAt_log (hx : 0 < x) : ContinuousAt log x := by
  have inverse := (strictMonoOn_exp (ℝ := ℝ)).continuousOn_invFunOn ordConnected_univ
  rw [image_exp] at inverse
  exact inverse.continuousAt isOpen_Ioi hx

/-- The derivative of `log` is the reciprocal. -/
theorem hasDerivAt_log (hx : 0 < x) : HasDerivAt log x⁻¹ x :=
  (HasDerivAt.of_local_left_inverse (continuousAt_log hx) (hasDerivAt_exp _) (exp_ne_zero _)
    ((isOpen_Ioi.eventually_mem hx).mono fun _ => exp_log)).congr_deriv (by rw [exp_log hx])

/-- The chain rule for `log`. -/
theorem HasDerivAt.log (hf : HasDerivAt f f' x) (pos : 0 < f x) :
    HasDerivAt (fun y => log (f y)) (f' / f x) x :=
  ((hasDerivAt_log pos).comp hf).congr_deriv (by rw [div_eq_mul_inv, mul_comm])

end Formal
