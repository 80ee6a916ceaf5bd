module

public import Formal.Foundation.Finite.Binomial
public import Formal.Foundation.Real.Limit
import Formal.Foundation.Order.Tactic

/-!
# Series

The comparison test `exists_hasSum_of_abs_le`, the geometric series, and the convergence of
`∑ x ^ k / k!`.
-/

@[expose] public section

namespace Formal

open Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {u v : Nat → ℝ} {a b r : ℝ}

/-- A factor moves into a series. -/
theorem HasSum.mul_left (c : ℝ) (hu : HasSum u a) : HasSum (fun n => c * u n) (c * a) :=
  (Tendsto.const_mul c hu).congr fun _ => mul_sum c _

/-- Convergent series subtract. -/
theorem HasSum.sub (hu : HasSum u a) (hv : HasSum v b) : HasSum (fun n => u n - v n) (a - b) :=
  (Tendsto.sub hu hv).congr fun _ => (sum_sub_distrib _ _).symm

/-- A series of nonnegative terms is at least each partial sum. -/
theorem sumRange_le_hasSum (h : ∀ n, 0 ≤ u n) (hu : HasSum u a) (n : Nat) : ∑ i < n, u i ≤ a :=
  (monotone_sumRange h).le_of_tendsto hu n

/-- The comparison test. -/
theorem exists_hasSum_of_abs_le (h : ∀ n, |u n| ≤ v n) (hv : HasSum v b) : ∃ a, HasSum u a := by
  have between n := abs_le.1 (h n)
  have shifted i : 0 ≤ u i + v i ∧ u i + v i ≤ 2 * v i := by deduce [between i]
  have bound n : ∑ i < n, (u i + v i) ≤ 2 * b :=
    le_trans (sum_le_sum fun i => (shifted i).2)
      (sumRange_le_hasSum (fun i => (shifted i).elim le_trans) (hv.mul_left 2) n)
  obtain ⟨c, hc⟩ := tendsto_of_monotone_of_bdd (monotone_sumRange fun i => (shifted i).1) bound
  have difference := HasSum.sub (u := fun n => u n + v n) hc hv
  exact ⟨c - b, by simpa only [add_sub_cancel_right] using difference⟩

/-- The geometric series. -/
theorem hasSum_geometric (nonneg : 0 ≤ r) (hr : r < 1) : HasSum (fun n => r ^ n) (1 - r)⁻¹ := by
  have limit := ((tendsto_const 1).sub (tendsto_pow_zero nonneg hr)).const_mul (1 - r)⁻¹
  rw [sub_zero, mul_one] at limit
  refine limit.congr fun n => ?_
  have := ne_of_lt hr
  induction n with
  | zero => simp
  | succ n ih =>
    rw [sumRange_succ, ← ih, pow_succ]
    grind only

/-! ## The exponential series -/

/-- A factorial has a positive cast. -/
theorem natCast_factorial_pos (n : Nat) : (0 : ℝ) < factorial n := natCast_pos (factorial_pos n)

theorem pow_succ_div_factorial (x : ℝ) (n : Nat) :
    x ^ (n + 1) / factorial (n + 1) = x ^ n / factorial n * (x / (n + 1)) := by
  simp only [factorial, natCast_mul, natCast_add, natCast_one, pow_succ, div_eq_mul_inv,
    mul_inv]
  ring

theorem abs_pow_div_factorial (x : ℝ) (n : Nat) :
    |x ^ n / factorial n| = |x| ^ n / factorial n := by
  rw [abs_div, abs_of_nonneg (natCast_nonneg _)]
  congr 1
  induction n with
  | zero => simp
  | succ n ih => rw [pow_succ, pow_succ, abs_mul, ih]

/-- The terms of the exponential series decrease from some point on, so they are bounded. -/
private theorem exists_pow_div_factorial_le (hr : 0 ≤ r) : ∃ c, ∀ n, r ^ n / factorial n ≤ c := by
  obtain ⟨N, hN⟩ := exists_nat_gt r
  have nonneg (n : Nat) := div_nonneg (pow_nonneg hr n) (natCast_nonneg (factorial n))
  refine ⟨∑ i < N + 1, r ^ i / factorial i, fun n => ?_⟩
  induction n using Nat.strongRecOn with
  | ind n ih =>
    by_cases early : n < N + 1
    · exact single_le_sum (f := fun i : Fin (N + 1) => r ^ i.1 / factorial i)
        (fun _ => nonneg _) ⟨n, early⟩
    · obtain _ | m := n
      · exact absurd N.succ_pos early
      have late : (N : ℝ) ≤ (m + 1 : Nat) := natCast_le.2 (Nat.le_of_lt (Nat.not_lt.1 early))
      rw [natCast_add, natCast_one] at late
      have large := lt_of_lt_of_le hN late
      have ratio : r / (m + 1) ≤ 1 := by
        rw [div_le_iff (lt_of_le_of_lt hr large), one_mul]
        exact le_of_lt large
      rw [pow_succ_div_factorial]
      exact le_trans (mul_le_mul_of_nonneg_left ratio (nonneg m))
        (by simpa using ih m m.lt_succ_self)

/-- The exponential series converges. -/
theorem exists_hasSum_pow_div_factorial (x : ℝ) : ∃ a, HasSum (fun n => x ^ n / factorial n) a := by
  obtain ⟨c, hc⟩ := exists_pow_div_factorial_le (mul_nonneg (ofNat_nonneg 2) (abs_nonneg x))
  have half := le_of_lt (half_pos (zero_lt_one (K := ℝ)))
  refine exists_hasSum_of_abs_le (fun n => ?_) ((hasSum_geometric half (by deduce)).mul_left c)
  have halve : |x| ^ n = (2 * |x|) ^ n * (1 / 2) ^ n := by
    rw [← mul_pow, mul_comm 2, mul_assoc, mul_div_cancel 1 (ne_of_gt zero_lt_two), mul_one]
  rw [abs_pow_div_factorial, halve, ← div_mul_eq_mul_div]
  exact mul_le_mul_of_nonneg_right (hc n) (pow_nonneg half n)

end Formal
