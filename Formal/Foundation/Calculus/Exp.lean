module

public import Formal.Foundation.Calculus.Inverse
public import Formal.Foundation.Calculus.MeanValue
public import Formal.Foundation.Real.Series
import Formal.Foundation.Order.Tactic

/-!
# The exponential function

`exp x` is the sum of the series `∑ x ^ k / k!` (`hasSum_exp`). It is its own derivative
(`hasDerivAt_exp`) and the only such function with the value `1` at `0` (`eq_exp_of_hasDerivAt`).
Its algebra and its inequalities follow from that. The tactic `sign` knows that it is positive.
-/

@[expose] public section

namespace Formal

open Set Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {f : ℝ → ℝ} {f' x y : ℝ}

/-- The exponential function: the sum of the series `∑ x ^ k / k!`. -/
noncomputable def exp (x : ℝ) : ℝ := (exists_hasSum_pow_div_factorial x).choose

/-- The power series of `exp`. -/
theorem hasSum_exp (x : ℝ) : HasSum (fun k => x ^ k / factorial k) (exp x) :=
  (exists_hasSum_pow_div_factorial x).choose_spec

/-- For `x ≥ 0`, each partial sum of the series is at most `exp x`. -/
theorem sum_le_exp_of_nonneg (hx : 0 ≤ x) (n : Nat) : ∑ k < n, x ^ k / factorial k ≤ exp x :=
  sumRange_le_hasSum (fun _ => by sign) (hasSum_exp x) n

/-- e⁰ = 1. -/
@[simp] theorem exp_zero : exp (0 : ℝ) = 1 := by
  refine Tendsto.unique ((tendsto_add_iff 1).2 (hasSum_exp 0)) ((tendsto_const 1).congr fun n => ?_)
  simp [sumRange, sum_succ, pow_succ, factorial]

/-! ## The derivative -/

private theorem hasDerivAt_term (x : ℝ) (n : Nat) :
    HasDerivAt (fun y : ℝ => y ^ (n + 1) / factorial (n + 1)) (x ^ n / factorial n) x := by
  induction n with
  | zero => simpa [factorial] using hasDerivAt_id x
  | succ n ih =>
    simp only [pow_succ_div_factorial _ (n + 1)]
    refine (ih.mul ((hasDerivAt_id x).div_const _)).congr_deriv ?_
    have first := add_pos_of_nonneg_of_pos (natCast_nonneg (K := ℝ) n) zero_lt_one
    have second := add_pos_of_pos_of_nonneg first zero_le_one
    rw [pow_succ_div_factorial, natCast_add, natCast_one]
    generalize x ^ n / factorial n = term, (n : ℝ) + 1 = m at first second ⊢
    deduce [ne_of_gt first, ne_of_gt second]

private theorem hasDerivAt_partialSum (n : Nat) (x : ℝ) :
    HasDerivAt (fun y : ℝ => ∑ k < n + 1, y ^ k / factorial k)
      (∑ k < n, x ^ k / factorial k) x := by
  induction n with
  | zero => simpa [sumRange_succ, factorial] using hasDerivAt_const x 1
  | succ n ih => exact ih.add (hasDerivAt_term x n)

private theorem abs_partialSum_le (h : |x| ≤ y) (n : Nat) :
    |∑ k < n, x ^ k / factorial k| ≤ exp y :=
  calc |∑ k < n, x ^ k / factorial k| ≤ ∑ k < n, |x ^ k / factorial k| := abs_sum_le_sum_abs _
    _ ≤ ∑ k < n, y ^ k / factorial k := sum_le_sum fun k => by
      simp only [abs_pow_div_factorial]
      gcongr
    _ ≤ exp y := sum_le_exp_of_nonneg (le_trans (abs_nonneg x) h) n

/-- Taylor's bounds hold of the partial sums with one constant, and so pass to the limit. -/
theorem hasDerivAt_exp (x : ℝ) : HasDerivAt exp (exp x) x := by
  refine hasDerivAt_of_abs_le_sq (c := exp (|x| + 1) / 2) ⟨1, zero_lt_one, fun y near => ?_⟩
  have shift (k : Nat) (z : ℝ) := (tendsto_add_iff k).2 (hasSum_exp z)
  have limit := ((shift 2 y).sub (shift 2 x)).sub ((shift 1 x).mul (tendsto_const (y - x)))
  have start := abs_le.1 (le_refl |x|)
  have step := abs_lt.1 near
  have taylor (n : Nat) := exists_taylor_eq (x := x) (y := y) (s := Icc (-(|x| + 1)) (|x| + 1))
    ordConnected_Icc (fun t _ => hasDerivAt_partialSum (n + 1) t)
    (fun t _ => hasDerivAt_partialSum n t)
    (by constructor <;> linarith only [start]) (by constructor <;> linarith only [start, step])
  refine abs_le.2 ⟨ge_of_tendsto limit fun n => ?_, le_of_tendsto limit fun n => ?_⟩
  all_goals
    obtain ⟨t, ht, formula⟩ := taylor n
    obtain ⟨below, above⟩ := abs_le.1 (abs_partialSum_le (abs_le.2 ht) n)
    linarith only [formula, mul_le_mul_of_nonneg_right below (sq_nonneg (y - x)),
      mul_le_mul_of_nonneg_right above (sq_nonneg (y - x))]

/-- The chain rule for `exp`. -/
theorem HasDerivAt.exp (hf : HasDerivAt f f' x) :
    HasDerivAt (fun y => exp (f y)) (exp (f x) * f') x :=
  (hasDerivAt_exp (f x)).comp hf

/-- `exp` is continuous. -/
theorem continuousAt_exp (x : ℝ) : ContinuousAt exp x := (hasDerivAt_exp x).continuousAt

private theorem mul_exp_neg (hf : ∀ x, HasDerivAt f (f x) x) (x : ℝ) : f x * exp (-x) = f 0 := by
  simpa using eq_of_hasDerivAt_zero
    (fun x => ((hf x).mul (hasDerivAt_id x).neg.exp).congr_deriv (by ring)) x 0

/-- eˣ e⁻ˣ = 1. -/
theorem exp_mul_exp_neg (x : ℝ) : exp x * exp (-x) = 1 :=
  (mul_exp_neg hasDerivAt_exp x).trans exp_zero

/-- `exp` is the only function with `f' = f` and `f 0 = 1`. -/
theorem eq_exp_of_hasDerivAt (hf : ∀ x, HasDerivAt f (f x) x) (start : f 0 = 1) : f = exp :=
  funext fun x => by
    rw [← one_mul (exp x), ← start, ← mul_exp_neg hf x, mul_assoc, mul_comm (exp _),
      exp_mul_exp_neg, mul_one]

/-! ## Algebra -/

/-- `exp` turns sums into products. -/
theorem exp_add (x y : ℝ) : exp (x + y) = exp x * exp y := by
  have shifted := mul_exp_neg (f := fun y => exp (x + y))
    (fun y => ((hasDerivAt_id y).const_add x).exp.congr_deriv (mul_one _)) y
  rw [add_zero] at shifted
  rw [← shifted, mul_assoc, mul_comm (exp (-y)), exp_mul_exp_neg, mul_one]

/-- `exp` is never zero. -/
theorem exp_ne_zero (x : ℝ) : exp x ≠ 0 := fun zero =>
  ne_of_lt (zero_lt_one (K := ℝ)) (by rw [← exp_mul_exp_neg x, zero, zero_mul])

/-- `exp` turns negation into the reciprocal. -/
theorem exp_neg (x : ℝ) : exp (-x) = (exp x)⁻¹ :=
  eq_inv_of_mul_eq_one_left ((mul_comm _ _).trans (exp_mul_exp_neg x))

/-- `exp` turns differences into quotients. -/
theorem exp_sub (x y : ℝ) : exp (x - y) = exp x / exp y := by
  rw [sub_eq_add_neg, exp_add, exp_neg, div_eq_mul_inv]

/-- `exp` turns natural multiples into powers. -/
theorem exp_nat_mul (x : ℝ) (n : Nat) : exp (n * x) = exp x ^ n := by
  induction n with
  | zero => simp
  | succ n ih => simp [add_mul, exp_add, ih, pow_succ]

/-- `exp` turns finite sums into products. -/
theorem exp_sum {n : Nat} (f : Fin n → ℝ) : exp (∑ i, f i) = ∏ i, exp (f i) := by
  induction n with
  | zero => exact exp_zero
  | succ n ih => rw [sum_castSucc, exp_add, ih, prod_castSucc]

/-! ## Inequalities -/

/-- `exp` is positive. -/
theorem exp_pos (x : ℝ) : 0 < exp x := by
  rw [show x = x / 2 + x / 2 by ring, exp_add, ← pow_two]
  exact sq_pos_of_ne_zero (exp_ne_zero _)

/-- `exp` is nonnegative. -/
theorem exp_nonneg (x : ℝ) : 0 ≤ exp x := le_of_lt (exp_pos x)

instance : Sign.Pos (exp x) := ⟨exp_pos x⟩
instance : Sign.Nonneg (exp x) := ⟨exp_nonneg x⟩

/-- `exp` is strictly increasing. -/
theorem strictMonoOn_exp : StrictMonoOn exp (univ : Set ℝ) :=
  strictMonoOn_of_hasDerivAt_pos ordConnected_univ (fun x _ => hasDerivAt_exp x)
    fun x _ => exp_pos x

/-- `exp` keeps and reflects `≤`. -/
theorem exp_le_exp : exp x ≤ exp y ↔ x ≤ y := strictMonoOn_exp.le_iff_le trivial trivial

/-- `exp` keeps and reflects `<`. -/
theorem exp_lt_exp : exp x < exp y ↔ x < y := by rw [← not_le, exp_le_exp, not_le]

/-- `exp` is at most one exactly up to zero. -/
theorem exp_le_one_iff : exp x ≤ 1 ↔ x ≤ 0 := by rw [← exp_zero, exp_le_exp]

/-- `exp` is below one exactly below zero. -/
theorem exp_lt_one_iff : exp x < 1 ↔ x < 0 := by rw [← exp_zero, exp_lt_exp]

/-- `exp` is at least one from zero on. -/
theorem one_le_exp (hx : 0 ≤ x) : 1 ≤ exp x := by rwa [← exp_zero, exp_le_exp]

/-- `exp` lies above each of its tangents. -/
theorem exp_tangent_le (x y : ℝ) : exp x + exp x * (y - x) ≤ exp y := by
  simpa using le_taylor (x := x) (y := y) ordConnected_univ (fun t _ => hasDerivAt_exp t)
    (fun t _ => hasDerivAt_exp t) (fun t _ => exp_nonneg t) trivial trivial

/-- `exp` lies above its tangent at zero. -/
theorem add_one_le_exp (x : ℝ) : x + 1 ≤ exp x := by simpa [add_comm] using exp_tangent_le 0 x

/-- `exp` is convex. -/
theorem exp_convex {t : ℝ} (nonneg : 0 ≤ t) (ht : t ≤ 1) (x y : ℝ) :
    exp (t * x + (1 - t) * y) ≤ t * exp x + (1 - t) * exp y := by
  have := mul_le_mul_of_nonneg_left (exp_tangent_le (t * x + (1 - t) * y) x) nonneg
  have := mul_le_mul_of_nonneg_left (exp_tangent_le (t * x + (1 - t) * y) y) (sub_nonneg.2 ht)
  grind only

/-- For `x ≥ 0`, each term of the series is at most `exp x`. -/
theorem pow_div_factorial_le_exp (hx : 0 ≤ x) (n : Nat) : x ^ n / factorial n ≤ exp x :=
  le_trans (single_le_sum (f := fun k : Fin (n + 1) => x ^ k.1 / factorial k) (fun _ => by sign)
    (Fin.last n)) (sum_le_exp_of_nonneg hx (n + 1))

/-- Compound interest is at most continuous interest. -/
theorem one_add_pow_le_exp (hx : -1 ≤ x) (n : Nat) : (1 + x) ^ n ≤ exp (n * x) := by
  rw [exp_nat_mul, add_comm]
  exact pow_le_pow_left (by rwa [← neg_neg 1, ← sub_eq_add_neg, sub_nonneg])
    (add_one_le_exp x) n

/-- A decaying exponential beats every power. -/
theorem tendsto_pow_mul_exp_neg (k : Nat) {c : ℝ} (hc : 0 < c) :
    Tendsto (fun n : Nat => (n : ℝ) ^ k * exp (-(c * n))) 0 := by
  refine (tendsto_const 0).hasLimit.squeeze
    (tendsto_const_div_nat (factorial (k + 1) / c ^ (k + 1))) ⟨1, fun n hn => ⟨by sign, ?_⟩⟩
  have term := pow_div_factorial_le_exp (x := c * n) (by sign) (k + 1)
  rw [div_le_iff (natCast_factorial_pos _), mul_pow, pow_succ (n : ℝ)] at term
  rw [exp_neg, ← div_eq_mul_inv, div_le_div_iff (exp_pos _) (natCast_pos hn),
    div_mul_eq_mul_div, le_div_iff (pow_pos hc _)]
  rwa [mul_comm, mul_comm _ (exp _)]

end Formal
