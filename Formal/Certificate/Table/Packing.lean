module

public import Formal.Certificate.Table.Rowwise

/-!
# A dot product by one multiplication

Multiply a row by the number whose digits are the weights, in reverse. If no digit overflows, one
digit of the product is the dot product (`digit_mul_reversed`).
-/

@[expose] public section

namespace Formal.Certificate

/-- `∑ j < n, w j * B ^ (n - j)`, by Horner's rule. -/
def reversed (B : Nat) (w : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => (reversed B w n + w n) * B

/-- `∑ j < n, f j`, in the natural numbers. -/
def natSum (f : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => natSum f n + f n

/-- `natSum` is the sum. -/
theorem cast_natSum {K : Type} [OrderedField K] (f : Nat → Nat) (n : Nat) :
    (natSum f n : K) = ∑ j : Fin n, (f j : K) := by
  induction n with
  | zero => exact natCast_zero
  | succ n ih => rw [natSum, natCast_add, ih, sum_castSucc]; rfl

variable {B row cap n : Nat}

/-- Small digits make a small number. -/
private theorem low_le (base : 2 ≤ B) (small : ∀ j < n, row / B ^ j % B ≤ cap) :
    row % B ^ n * B ≤ 2 * cap * B ^ n := by
  induction n with
  | zero => simp [Nat.mod_one]
  | succ n ih =>
    have below := ih fun j h => small j (Nat.lt_succ_of_lt h)
    have top := Nat.mul_le_mul_left (B ^ n * B) (small n n.lt_succ_self)
    have grows := Nat.mul_le_mul_left (cap * B ^ n) base
    rw [Nat.mod_pow_succ, Nat.pow_succ]
    deduce [below, top, grows]

/-- The product is a small part, the dot product at the place `n`, and a multiple of the next. -/
private theorem mul_reversed (w : Nat → Nat) (base : 2 ≤ B)
    (small : ∀ j < n, row / B ^ j % B ≤ cap) : ∃ low high,
      row * reversed B w n = low + B ^ n * (natSum (fun j => w j * (row / B ^ j % B)) n + B * high)
        ∧ low * B ≤ 2 * cap * natSum w n * B ^ n := by
  induction n with
  | zero => exact ⟨0, 0, by simp [reversed, natSum]⟩
  | succ n ih =>
    have earlier (j : Nat) (h : j < n) := small j (Nat.lt_succ_of_lt h)
    obtain ⟨low, high, product, bound⟩ := ih earlier
    refine ⟨(low + w n * (row % B ^ n)) * B, high + w n * (row / B ^ n / B), ?_, ?_⟩
    · have split := Nat.div_add_mod row (B ^ n)
      rw [← Nat.div_add_mod (row / B ^ n) B] at split
      simp only [reversed, natSum, Nat.pow_succ]
      generalize row / B ^ n / B = a, row / B ^ n % B = b, row % B ^ n = c, B ^ n = P at *
      deduce [product, split]
    · have new := Nat.mul_le_mul_left (w n) (low_le base earlier)
      have both := Nat.mul_le_mul_right B (Nat.add_le_add bound new)
      simp only [natSum, Nat.pow_succ]
      generalize row % B ^ n = c, B ^ n = P at *
      deduce [both]

private theorem natSum_mul_le (w x : Nat → Nat) (small : ∀ j < n, x j ≤ cap) :
    natSum (fun j => w j * x j) n ≤ cap * natSum w n := by
  induction n with
  | zero => simp [natSum]
  | succ n ih =>
    rw [natSum, natSum, Nat.mul_add, Nat.mul_comm cap (w n)]
    exact Nat.add_le_add (ih fun j h => small j (Nat.lt_succ_of_lt h))
      (Nat.mul_le_mul_left _ (small n n.lt_succ_self))

/-- The dot product of the weights with the digits of a row is one digit of a product. -/
theorem digit_mul_reversed {width : Nat} (w : Nat → Nat) (wide : 0 < width)
    (small : ∀ j < n, digit width row j ≤ cap) (room : 2 * cap * natSum w n < 2 ^ width) :
    digit width (row * reversed (2 ^ width) w n) n =
      natSum (fun j => w j * digit width row j) n := by
  have base : 2 ≤ 2 ^ width := Nat.pow_le_pow_right (n := 2) (i := 1) (by decide) wide
  have pos : 0 < (2 ^ width) ^ n := Nat.pow_pos (Nat.two_pow_pos width)
  obtain ⟨low, high, product, bound⟩ := mul_reversed w base small
  have negligible : low < (2 ^ width) ^ n := by
    refine Nat.lt_of_mul_lt_mul_right (a := 2 ^ width) (Nat.lt_of_le_of_lt bound ?_)
    rw [Nat.mul_comm _ (2 ^ width)]
    exact Nat.mul_lt_mul_of_pos_right room pos
  have fits := natSum_mul_le w (digit width row) small
  rw [Nat.mul_assoc] at room
  rw [digit, product, Nat.add_mul_div_left _ _ pos, Nat.div_eq_of_lt negligible, Nat.zero_add,
    Nat.add_mul_mod_self_left]
  exact Nat.mod_eq_of_lt (Nat.lt_of_le_of_lt fits (by omega))

/-- One bitwise operation bounds all the digits of a row. -/
theorem digit_le_of_and_eq {width mask : Nat} (h : row &&& mask = row) (j : Nat) :
    digit width row j ≤ digit width mask j := by
  rw [← h]
  simp only [digit, ← Nat.pow_mul, Nat.and_div_two_pow, Nat.and_mod_two_pow]
  exact Nat.and_le_right

end Formal.Certificate
