module

public import Formal.Foundation.Finite.Binomial
public import Formal.VapnikChervonenkis.GrowthFunction.Defs

/-!
# The function Φ

Its closed form and its polynomial bound, each by induction on the recurrence.
-/

@[expose] public section

namespace VapnikChervonenkis.GrowthFunction

open Formal

variable {n r : Nat}

@[simp] theorem Phi_zero_left (r : Nat) : Phi 0 r = 1 := by cases r <;> rfl
@[simp] theorem Phi_zero_right (n : Nat) : Phi n 0 = 1 := by cases n <;> rfl
theorem Phi_succ_succ (n r : Nat) : Phi (n + 1) (r + 1) = Phi (n + 1) r + Phi n r := rfl

theorem Phi_succ_left (n r : Nat) : Phi (n + 1) r = Phi n r + choose r (n + 1) := by
  induction r generalizing n with
  | zero => simp
  | succ r ih =>
    cases n with
    | zero => simp +arith [Phi_succ_succ, choose_succ_succ, ih]
    | succ n => simp +arith only [Phi_succ_succ, choose_succ_succ, ih]

theorem Phi_eq_sumRange (n r : Nat) : Phi n r = ∑ k < n + 1, choose r k := by
  induction n with
  | zero => simp [sumRange_succ]
  | succ n ih => rw [Phi_succ_left, sumRange_succ, ih]

theorem Phi_of_le (h : r ≤ n) : Phi n r = 2 ^ r := by
  induction r generalizing n with
  | zero => simp
  | succ r ih =>
    obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.2 (Nat.zero_lt_of_lt h)
    rw [Phi_succ_succ, ih (by omega), ih (by omega), Nat.two_pow_succ]

theorem Phi_lt_Phi_succ (h : n < r) : Phi n r < Phi (n + 1) r := by
  rw [Phi_succ_left]
  exact Nat.lt_add_of_pos_right (choose_pos h)

theorem Phi_le_Phi_succ (n r : Nat) : Phi n r ≤ Phi (n + 1) r := by
  rw [Phi_succ_left]
  exact Nat.le_add_right _ _

theorem Phi_le_two_pow (n r : Nat) : Phi n r ≤ 2 ^ r := by
  induction r generalizing n with
  | zero => simp
  | succ r ih =>
    cases n with
    | zero => exact Nat.one_le_two_pow
    | succ n =>
      rw [Nat.two_pow_succ]
      exact Nat.add_le_add (ih _) (ih _)

theorem Phi_one_left (r : Nat) : Phi 1 r = r + 1 := by
  induction r with
  | zero => rfl
  | succ r ih => rw [Phi_succ_succ, ih, Phi_zero_left]

/-- The polynomial bound, which holds for `n = 0` too. -/
theorem Phi_le (n r : Nat) : Phi n r ≤ r ^ n + 1 := by
  induction r generalizing n with
  | zero => simp
  | succ r ih =>
    match n with
    | 0 => simp
    | 1 => simp [Phi_one_left]
    | n + 2 =>
      have step : r ^ (n + 1) + 1 ≤ (r + 1) ^ (n + 1) :=
        Nat.pow_lt_pow_left r.lt_succ_self n.succ_ne_zero
      calc Phi (n + 2) (r + 1)
        _ ≤ (r ^ (n + 2) + 1) + (r ^ (n + 1) + 1) := Nat.add_le_add (ih _) (ih _)
        _ ≤ (r ^ (n + 1) + 1) * (r + 1) + 1 := by
          rw [Nat.mul_succ, Nat.succ_mul, ← Nat.pow_add_one]
          simp +arith
        _ ≤ (r + 1) ^ (n + 2) + 1 := Nat.succ_le_succ (Nat.mul_le_mul_right _ step)

end VapnikChervonenkis.GrowthFunction
