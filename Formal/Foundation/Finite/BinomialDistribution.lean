module

public import Formal.Foundation.Finite.Binomial
public import Formal.Foundation.Finite.SumOrder
public import Formal.Foundation.Order.Inequalities
import Formal.Foundation.Order.Tactic

/-!
# The binomial distribution

Its masses and its distribution function, over any ordered field. All rests on Pascal's rule: the
distribution function is at most `1`, rises with the count, and falls with the chance of a success.
-/

@[expose] public section

namespace Formal

open Formal.Tactic

variable {K : Type} [OrderedField K] {n k : Nat} {p q : K}

/-- The chance of exactly `k` successes in `n` trials, each with the chance `p`. -/
def binomialMass (n k : Nat) (p : K) : K := (choose n k : K) * p ^ k * (1 - p) ^ (n - k)

/-- The chance of at most `k` successes in `n` trials, each with the chance `p`. -/
def binomialCDF (n k : Nat) (p : K) : K := ∑ j < k + 1, binomialMass n j p

/-! ## The masses -/

/-- There are no more successes than trials. -/
theorem binomialMass_of_lt (h : n < k) (p : K) : binomialMass n k p = 0 := by
  simp [binomialMass, choose_eq_zero_of_lt h]

/-- The masses are nonnegative. -/
theorem binomialMass_nonneg (h0 : 0 ≤ p) (h1 : p ≤ 1) : 0 ≤ binomialMass n k p := by
  unfold binomialMass
  sign

/-- If both outcomes are possible, so is every count up to `n`. -/
theorem binomialMass_pos (h0 : 0 < p) (h1 : p < 1) (hk : k ≤ n) : 0 < binomialMass n k p :=
  mul_pos (mul_pos (natCast_pos (choose_pos hk)) (pow_pos h0 _)) (pow_pos (sub_pos.2 h1) _)

/-- Pascal's rule: the first trial succeeds or fails. -/
theorem binomialMass_succ_succ (n k : Nat) (p : K) : binomialMass (n + 1) (k + 1) p =
    p * binomialMass n k p + (1 - p) * binomialMass n (k + 1) p := by
  simp only [binomialMass, choose_succ_succ, natCast_add, Nat.add_sub_add_right, pow_succ]
  by_cases h : k < n
  · rw [show n - k = n - (k + 1) + 1 from (Nat.succ_pred_eq_of_pos (Nat.sub_pos_of_lt h)).symm,
      pow_succ]
    ring
  · rw [choose_eq_zero_of_lt (k := k + 1) (Nat.lt_succ_of_le (Nat.not_lt.1 h)), natCast_zero]
    ring

/-- The ratio of neighbouring masses. -/
theorem binomialMass_succ_mul (n k : Nat) (p : K) :
    binomialMass n (k + 1) p * ((k + 1) * (1 - p)) = binomialMass n k p * ((n - k : Nat) * p) := by
  by_cases h : k < n
  · obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_lt h
    have ratio := congrArg (Nat.cast (R := K)) (succ_mul_choose_eq (k + d + 1) k)
    simp only [choose_succ_succ (k + d + 1), natCast_mul, natCast_add, natCast_one] at ratio
    have rest : k + d + 1 - k = d + 1 := Nat.add_sub_cancel_left k (d + 1)
    simp only [binomialMass, rest, Nat.add_sub_add_right, Nat.add_sub_cancel_left, pow_succ,
      natCast_add, natCast_one]
    generalize p ^ k = x, (1 - p) ^ d = y
    linear_combination -(x * y * p * (1 - p)) * ratio
  · rw [Nat.not_lt] at h
    simp [binomialMass_of_lt (Nat.lt_succ_of_le h), Nat.sub_eq_zero_of_le h]

/-! ## The distribution function -/

/-- No trial succeeds. -/
theorem binomialCDF_zero (n : Nat) (p : K) : binomialCDF n 0 p = (1 - p) ^ n := by
  simp [binomialCDF, sumRange_succ, binomialMass]

/-- The distribution function adds up the masses. -/
theorem binomialCDF_succ (n k : Nat) (p : K) :
    binomialCDF n (k + 1) p = binomialCDF n k p + binomialMass n (k + 1) p := sumRange_succ _ _

/-- Pascal's rule for the distribution function. -/
theorem binomialCDF_succ_succ (n k : Nat) (p : K) : binomialCDF (n + 1) (k + 1) p =
    p * binomialCDF n k p + (1 - p) * binomialCDF n (k + 1) p := by
  induction k with
  | zero =>
    simp only [binomialCDF_succ, binomialCDF_zero, binomialMass_succ_succ, pow_succ]
    rw [show binomialMass n 0 p = (1 - p) ^ n by simp [binomialMass]]
    ring
  | succ k ih =>
    rw [binomialCDF_succ, ih, binomialMass_succ_succ, binomialCDF_succ n (k + 1),
      binomialCDF_succ n k]
    ring

/-- The masses add up to `1`. -/
theorem binomialCDF_of_le (h : n ≤ k) (p : K) : binomialCDF n k p = 1 := by
  induction k generalizing n with
  | zero => simp [binomialCDF_zero, Nat.le_zero.1 h]
  | succ k ih =>
    cases n with
    | zero => rw [binomialCDF_succ, ih k.zero_le, binomialMass_of_lt k.succ_pos, add_zero]
    | succ n =>
      have below : binomialCDF n k p = 1 := ih (by omega)
      rw [binomialCDF_succ_succ, binomialCDF_succ, below, binomialMass_of_lt (by omega)]
      ring

/-- The distribution function is nonnegative. -/
theorem binomialCDF_nonneg (h0 : 0 ≤ p) (h1 : p ≤ 1) : 0 ≤ binomialCDF n k p :=
  sum_nonneg fun _ => binomialMass_nonneg h0 h1

/-- The distribution function rises with the count. -/
theorem binomialCDF_mono (h0 : 0 ≤ p) (h1 : p ≤ 1) {j : Nat} (h : j ≤ k) :
    binomialCDF n j p ≤ binomialCDF n k p :=
  monotone_sumRange (fun _ => binomialMass_nonneg h0 h1) (Nat.succ_le_succ h)

/-- The distribution function is at most `1`. -/
theorem binomialCDF_le_one (h0 : 0 ≤ p) (h1 : p ≤ 1) : binomialCDF n k p ≤ 1 :=
  calc binomialCDF n k p ≤ binomialCDF n (n + k) p := binomialCDF_mono h0 h1 (by omega)
    _ = 1 := binomialCDF_of_le (by omega) p

/-- The distribution function falls as a success grows likelier. -/
theorem binomialCDF_anti (h0 : 0 ≤ p) (h : p ≤ q) (h1 : q ≤ 1) :
    binomialCDF n k q ≤ binomialCDF n k p := by
  induction n generalizing k with
  | zero => rw [binomialCDF_of_le k.zero_le, binomialCDF_of_le k.zero_le]; exact le_refl _
  | succ n ih =>
    cases k with
    | zero =>
      rw [binomialCDF_zero, binomialCDF_zero]
      exact pow_le_pow_left (sub_nonneg.2 h1) (by deduce [h]) _
    | succ k =>
      have step : binomialCDF n k p ≤ binomialCDF n (k + 1) p :=
        binomialCDF_mono h0 (le_trans h h1) k.le_succ
      rw [binomialCDF_succ_succ, binomialCDF_succ_succ]
      calc _ ≤ q * binomialCDF n k p + (1 - q) * binomialCDF n (k + 1) p :=
            add_le_add (mul_le_mul_of_nonneg_left ih (le_trans h0 h))
              (mul_le_mul_of_nonneg_left ih (sub_nonneg.2 h1))
        _ ≤ _ := by deduce [mul_nonneg (sub_nonneg.2 h) (sub_nonneg.2 step)]

end Formal
