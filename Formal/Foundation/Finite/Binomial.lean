module

public import Formal.Foundation.Finite.Sum

/-!
# Factorials and binomial coefficients

`choose` is defined by Pascal's rule, and `choose_mul_prod` shows that it has the usual formula.
-/

@[expose] public section

namespace Formal

/-- The factorial `n! = 1 ⋅ 2 ⋯ n`. -/
def factorial : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * factorial n

/-- A factorial is positive. -/
theorem factorial_pos : ∀ n, 0 < factorial n
  | 0 => Nat.one_pos
  | n + 1 => Nat.mul_pos n.succ_pos (factorial_pos n)

/-- The binomial coefficient `n` over `k`. It is `0` for `k > n`. -/
def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => choose n k + choose n (k + 1)

@[simp] theorem choose_zero_right (n : Nat) : choose n 0 = 1 := by cases n <;> rfl
@[simp] theorem choose_zero_succ (k : Nat) : choose 0 (k + 1) = 0 := rfl

/-- Pascal's rule. -/
theorem choose_succ_succ (n k : Nat) : choose (n + 1) (k + 1) = choose n k + choose n (k + 1) := rfl

/-- There is a way to choose `k ≤ n` things from `n`. -/
theorem choose_pos : ∀ {n k : Nat}, k ≤ n → 0 < choose n k
  | _, 0, _ => by simp
  | _ + 1, _ + 1, h => Nat.add_pos_left (choose_pos (Nat.le_of_succ_le_succ h)) _

/-- There is no way to choose more things than there are. -/
theorem choose_eq_zero_of_lt : ∀ {n k : Nat}, n < k → choose n k = 0
  | 0, _ + 1, _ => choose_zero_succ _
  | n + 1, k + 1, h => by
    rw [choose_succ_succ, choose_eq_zero_of_lt (by omega), choose_eq_zero_of_lt (by omega)]

/-- The absorption identity of binomial coefficients. -/
theorem succ_mul_choose_eq (n k : Nat) :
    (n + 1) * choose n k = choose (n + 1) (k + 1) * (k + 1) := by
  induction n generalizing k with
  | zero => cases k <;> simp [choose_succ_succ]
  | succ n ih =>
    cases k with
    | zero =>
      rw [choose_succ_succ (n + 1), Nat.add_mul _ _ (0 + 1), ← ih, choose_zero_right,
        choose_zero_right, Nat.add_mul, Nat.add_comm]
    | succ k =>
      rw [choose_succ_succ (n + 1) (k + 1), Nat.add_mul _ _ (k + 1 + 1), ← ih, Nat.mul_add_one,
        ← ih, Nat.add_one_mul (n + 1), Nat.add_right_comm, ← Nat.mul_add, ← choose_succ_succ]

/-- The usual formula: `choose (n + k) k * k! = (n + 1) ⋯ (n + k)`. -/
theorem choose_mul_prod (n k : Nat) :
    choose (n + k) k * ∏ i : Fin k, (i.val + 1) = ∏ i : Fin k, (n + i.val + 1) := by
  induction k with
  | zero => simp
  | succ k ih =>
    simp only [prod_castSucc, Fin.val_castSucc, Fin.val_last, ← ih, ← Nat.add_assoc]
    rw [Nat.mul_left_comm, ← succ_mul_choose_eq]
    ac_rfl

end Formal
