module

public import Formal.Certificate.Table.Rowwise
public import Formal.Certificate.Table.Totals

/-!
# A weighted sum of rows, by one multiplication for each

If no digit overflows, the digits of a weighted sum of packed rows are the weighted sums of their
digits (`digit_total`).
-/

@[expose] public section

namespace Formal.Certificate

variable {c f g : Nat → Nat} {rows : List Nat} {width cap : Nat}

private theorem total_linear (P : Nat) {x : Nat → Nat} (split : ∀ row, x row = f row + P * g row) :
    total (fun row => c row * x row) rows =
      total (fun row => c row * f row) rows + P * total (fun row => c row * g row) rows := by
  induction rows with
  | nil => rfl
  | cons row rows ih =>
    change c row * x row + total _ rows = c row * f row + total _ rows +
      P * (c row * g row + total _ rows)
    deduce [ih, split row]

private theorem total_mul_le (small : ∀ row ∈ rows, f row ≤ cap) :
    total (fun row => c row * f row) rows ≤ total c rows * cap := by
  induction rows with
  | nil => exact Nat.zero_le _
  | cons row rows ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 small
    change c row * f row + total _ rows ≤ (c row + total c rows) * cap
    rw [Nat.add_mul]
    exact Nat.add_le_add (Nat.mul_le_mul_left _ first) (ih rest)

/-- The low digits carry nothing. -/
private theorem total_low_lt {B j : Nat}
    (fits : ∀ i < j, total (fun row => c row * (row / B ^ i % B)) rows < B) :
    total (fun row => c row * (row % B ^ j)) rows < B ^ j := by
  induction j with
  | zero => exact Nat.lt_succ_of_le (total_mul_le (cap := 0) fun _ _ => by simp [Nat.mod_one])
  | succ j ih =>
    have low := ih fun i h => fits i (Nat.lt_succ_of_lt h)
    have top := Nat.mul_le_mul_left (B ^ j) (Nat.succ_le_of_lt (fits j j.lt_succ_self))
    rw [total_linear (B ^ j) fun _ => Nat.mod_pow_succ, Nat.pow_succ]
    rw [Nat.mul_succ] at top
    omega

/-- A digit of a weighted sum of rows is the weighted sum of that digit. -/
theorem digit_total {j : Nat} (small : ∀ i ≤ j, ∀ row ∈ rows, digit width row i ≤ cap)
    (room : total c rows * cap < 2 ^ width) :
    digit width (total (fun row => c row * row) rows) j =
      total (fun row => c row * digit width row j) rows := by
  have fits (i) (h : i ≤ j) := Nat.lt_of_le_of_lt (total_mul_le (c := c) (small i h)) room
  have low := total_low_lt (j := j) fun i h => fits i (Nat.le_of_lt h)
  rw [digit, total_linear ((2 ^ width) ^ j) fun row => (Nat.mod_add_div row _).symm,
    Nat.add_mul_div_left _ _ (Nat.zero_lt_of_lt low), Nat.div_eq_of_lt low, Nat.zero_add,
    total_linear (2 ^ width) fun row => (Nat.mod_add_div (row / (2 ^ width) ^ j) _).symm,
    Nat.add_mul_mod_self_left]
  exact Nat.mod_eq_of_lt (fits j (Nat.le_refl j))

end Formal.Certificate
