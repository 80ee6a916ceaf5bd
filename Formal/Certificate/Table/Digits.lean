module

public import Formal.Certificate.Table.Defs
public import Formal.Foundation.Order.Tactic

/-!
# A number with given digits

`ofDigits width f n` has the digits `f 0, …, f (n - 1)`. It is linear in `f`, and as long as no
digit overflows, the bitwise operations act on each digit alone.

Main results: `spread_eq`, which widens all the digits of a number in logarithmically many steps,
and `digit_mul_reverseDigits`, a dot product by one multiplication.
-/

@[expose] public section

namespace Formal.Certificate

open Tactic

/-- `∑ i < n, f i`, in the natural numbers. -/
def sumBelow (f : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => sumBelow f n + f n

/-- `∑ i < n, f i * (2 ^ width) ^ i`. -/
def ofDigits (width : Nat) (f : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => ofDigits width f n + (2 ^ width) ^ n * f n

variable {width n k x : Nat} {f g : Nat → Nat}

/-- A digit is below the base. -/
theorem digit_lt (width x i : Nat) : digit width x i < 2 ^ width :=
  Nat.mod_lt _ (Nat.two_pow_pos width)

/-- `sumBelow` is the sum of a list. -/
theorem sumBelow_eq_sum (f : Nat → Nat) (n : Nat) : sumBelow f n = ((List.range n).map f).sum := by
  induction n with
  | zero => rfl
  | succ n ih => simp [sumBelow, List.range_succ, ih]

/-- Only the first `n` terms matter. -/
theorem sumBelow_congr (same : ∀ i < n, f i = g i) : sumBelow f n = sumBelow g n := by
  rw [sumBelow_eq_sum, sumBelow_eq_sum,
    List.map_congr_left fun i hi => same i (List.mem_range.1 hi)]

/-- A sum is at most the number of its terms times a bound on them. -/
theorem sumBelow_le (bounded : ∀ i < n, f i ≤ k) : sumBelow f n ≤ n * k := by
  induction n with
  | zero => exact Nat.zero_le _
  | succ n ih =>
    obtain ⟨earlier, last⟩ := Nat.forall_lt_succ_right.1 bounded
    rw [sumBelow, Nat.succ_mul]
    exact Nat.add_le_add (ih earlier) last

/-- Only the first `n` digits matter. -/
theorem ofDigits_congr (same : ∀ i < n, f i = g i) : ofDigits width f n = ofDigits width g n := by
  induction n with
  | zero => rfl
  | succ n ih =>
    obtain ⟨earlier, last⟩ := Nat.forall_lt_succ_right.1 same
    rw [ofDigits, ofDigits, ih earlier, last]

/-- The lowest digit, and the others. -/
theorem ofDigits_succ (f : Nat → Nat) :
    ofDigits width f (n + 1) = f 0 + 2 ^ width * ofDigits width (fun i => f (i + 1)) n := by
  induction n with
  | zero => simp [ofDigits]
  | succ n ih =>
    rw [ofDigits, ih, ofDigits, Nat.pow_succ]
    ring

/-- Numbers add digit by digit. -/
theorem ofDigits_add (f g : Nat → Nat) :
    ofDigits width f n + ofDigits width g n = ofDigits width (fun i => f i + g i) n := by
  induction n with
  | zero => rfl
  | succ n ih =>
    simp only [ofDigits, ← ih, Nat.mul_add]
    omega

/-- A factor multiplies each digit. -/
theorem mul_ofDigits (c : Nat) (f : Nat → Nat) :
    c * ofDigits width f n = ofDigits width (fun i => c * f i) n := by
  induction n with
  | zero => rfl
  | succ n ih => simp only [ofDigits, ← ih, Nat.mul_add, Nat.mul_left_comm]

/-- Numbers subtract digit by digit, if nothing is borrowed. -/
theorem ofDigits_sub (smaller : ∀ i < n, g i ≤ f i) :
    ofDigits width f n - ofDigits width g n = ofDigits width (fun i => f i - g i) n := by
  refine Nat.sub_eq_of_eq_add ?_
  rw [ofDigits_add]
  exact ofDigits_congr fun i hi => (Nat.sub_add_cancel (smaller i hi)).symm

/-- `n` digits stay below place `n`. -/
theorem ofDigits_lt (fits : ∀ i < n, f i < 2 ^ width) : ofDigits width f n < (2 ^ width) ^ n := by
  induction n with
  | zero => exact Nat.one_pos
  | succ n ih =>
    obtain ⟨earlier, last⟩ := Nat.forall_lt_succ_right.1 fits
    calc ofDigits width f n + (2 ^ width) ^ n * f n
      _ < (2 ^ width) ^ n * (f n + 1) := by linarith only [ih earlier]
      _ ≤ (2 ^ width) ^ n * 2 ^ width := Nat.mul_le_mul_left _ last

/-- The low digits of a number make its remainder. -/
theorem ofDigits_digit (width x n : Nat) :
    ofDigits width (digit width x) n = x % (2 ^ width) ^ n := by
  induction n with
  | zero => exact (Nat.mod_one x).symm
  | succ n ih => rw [ofDigits, ih, Nat.mod_pow_succ, digit]

/-- The digits can be read back. -/
theorem digit_ofDigits (fits : ∀ i < n, f i < 2 ^ width) {i : Nat} (hi : i < n) :
    digit width (ofDigits width f n) i = f i := by
  have place := Nat.pow_pos (n := i) (Nat.two_pow_pos width)
  induction n with
  | zero => omega
  | succ n ih =>
    obtain ⟨earlier, last⟩ := Nat.forall_lt_succ_right.1 fits
    obtain lower | rfl := Nat.lt_succ_iff_lt_or_eq.1 hi
    · obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_lt lower
      rw [← ih earlier lower, digit, digit, ofDigits, Nat.pow_succ', Nat.pow_add,
        Nat.mul_left_comm, Nat.mul_assoc, Nat.add_mul_div_left _ _ place, Nat.mul_assoc,
        Nat.add_mul_mod_self_left]
    · rw [digit, ofDigits, Nat.add_mul_div_left _ _ place, Nat.div_eq_of_lt (ofDigits_lt earlier),
        Nat.zero_add, Nat.mod_eq_of_lt last]

/-- An operation that acts on each bit alone, as `&&&` does, acts on each digit alone. -/
theorem bitwise_ofDigits {op : Nat → Nat → Nat}
    (div : ∀ {a b k}, op a b / 2 ^ k = op (a / 2 ^ k) (b / 2 ^ k))
    (mod : ∀ {a b k}, op a b % 2 ^ k = op (a % 2 ^ k) (b % 2 ^ k))
    (hf : ∀ i < n, f i < 2 ^ width) (hg : ∀ i < n, g i < 2 ^ width) :
    op (ofDigits width f n) (ofDigits width g n) = ofDigits width (fun i => op (f i) (g i)) n := by
  rw [← Nat.mod_eq_of_lt (ofDigits_lt hf), ← Nat.mod_eq_of_lt (ofDigits_lt hg), ← Nat.pow_mul,
    ← mod, Nat.pow_mul, ← ofDigits_digit]
  refine ofDigits_congr fun i hi => ?_
  rw [← digit_ofDigits hf hi, ← digit_ofDigits hg hi]
  simp only [digit, ← Nat.pow_mul, div, mod]

/-- `&&&` acts on each digit alone. -/
theorem and_ofDigits (hf : ∀ i < n, f i < 2 ^ width) (hg : ∀ i < n, g i < 2 ^ width) :
    ofDigits width f n &&& ofDigits width g n = ofDigits width (fun i => f i &&& g i) n :=
  bitwise_ofDigits Nat.and_div_two_pow Nat.and_mod_two_pow hf hg

/-- Casting out nines: the base less one divides a number less the sum of its digits. -/
theorem ofDigits_mod (f : Nat → Nat) :
    ofDigits width f n % (2 ^ width - 1) = sumBelow f n % (2 ^ width - 1) := by
  obtain ⟨m, base⟩ := Nat.exists_eq_add_one.2 (Nat.two_pow_pos width)
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [base, Nat.add_sub_cancel] at ih
    rw [ofDigits, sumBelow, base, Nat.add_sub_cancel, Nat.add_mod, ih, Nat.mul_mod, Nat.pow_mod,
      Nat.add_mod_left, ← Nat.pow_mod, Nat.one_pow, ← Nat.mul_mod, Nat.one_mul, ← Nat.add_mod]

/-! ### Widening the digits -/

/-- The number with `n` digits `1`. -/
def repunit (width n : Nat) : Nat :=
  Nat.div (Nat.sub (Nat.shiftLeft 1 (Nat.mul width n)) 1) (Nat.sub (Nat.shiftLeft 1 width) 1)

/-- Each digit of `repunit` is `1`. -/
theorem repunit_eq (wide : 0 < width) : repunit width n = ofDigits width (fun _ => 1) n := by
  obtain ⟨m, base⟩ := Nat.exists_eq_add_one.2 (Nat.two_pow_pos width)
  have geometric : (m + 1) ^ n = ofDigits width (fun _ => 1) n * m + 1 := by
    induction n with
    | zero => simp [ofDigits]
    | succ n ih =>
      rw [ofDigits, base, Nat.pow_succ, ih]
      ring
  have := Nat.one_lt_two_pow (Nat.ne_of_gt wide)
  change (1 <<< (width * n) - 1) / (1 <<< width - 1) = _
  rw [Nat.one_shiftLeft, Nat.one_shiftLeft, Nat.pow_mul, base, geometric]
  exact Nat.mul_div_cancel _ (by omega)

/-- The low `k` bits of each of `n` digits. -/
def lowBits (width n k x : Nat) : Nat :=
  Nat.land x (Nat.sub (Nat.shiftLeft (repunit width n) k) (repunit width n))

/-- `lowBits` takes the remainder of each digit. -/
theorem lowBits_ofDigits (within : k < width) (fits : ∀ i < n, f i < 2 ^ width) :
    lowBits width n k (ofDigits width f n) = ofDigits width (fun i => f i % 2 ^ k) n := by
  have := Nat.pow_lt_pow_right Nat.one_lt_two within
  have := Nat.two_pow_pos k
  change _ &&& (_ <<< k - _) = _
  rw [Nat.shiftLeft_eq, Nat.mul_comm, ← Nat.sub_one_mul, repunit_eq (by omega), mul_ofDigits,
    and_ofDigits fits fun _ _ => by omega]
  simp only [Nat.mul_one, Nat.and_two_pow_sub_one_eq_mod]

/-- The first `2 ^ depth` digits of `x`, moved from the width `w` to the width `W`. It spreads the
pairs of digits, and then moves the upper digit of every pair at once. -/
noncomputable def spread (x depth : Nat) : (w W : Nat) → Nat :=
  depth.rec (fun w _ => Nat.mod x (Nat.shiftLeft 1 w)) fun depth pairs w W =>
    let both := pairs (Nat.mul 2 w) (Nat.mul 2 W)
    let lower := lowBits (Nat.mul 2 W) (Nat.pow 2 depth) w both
    Nat.add lower (Nat.shiftLeft (Nat.sub both lower) (Nat.sub W w))

private theorem ofDigits_pairs (f : Nat → Nat) : ofDigits width f (n * 2) =
    ofDigits (2 * width) (fun i => f (2 * i) + 2 ^ width * f (2 * i + 1)) n := by
  induction n with
  | zero => rfl
  | succ n ih =>
    have place : (2 ^ (2 * width)) ^ n = (2 ^ width) ^ (2 * n) := by
      rw [Nat.pow_mul', ← Nat.pow_mul]
    rw [Nat.succ_mul, ofDigits, ofDigits, ofDigits, ih, place, Nat.mul_comm n 2, Nat.pow_succ,
      Nat.mul_add, Nat.mul_assoc, Nat.add_assoc]

private theorem digit_pair (w x i : Nat) :
    digit (2 * w) x i = digit w x (2 * i) + 2 ^ w * digit w x (2 * i + 1) := by
  simp only [digit]
  rw [Nat.pow_mul', ← Nat.pow_mul _ 2, Nat.pow_two, Nat.mod_mul, Nat.div_div_eq_div_mul,
    Nat.pow_succ]

/-- `spread` keeps the digits. -/
theorem spread_eq {w W : Nat} (wide : 0 < W) (wider : w ≤ W) (depth : Nat) :
    spread x depth w W = ofDigits W (digit w x) (2 ^ depth) := by
  induction depth generalizing w W with
  | zero =>
    change x % 1 <<< w = _
    simp [ofDigits, digit, Nat.one_shiftLeft]
  | succ depth ih =>
    have fits (i) (_ : i < 2 ^ depth) : digit (2 * w) x i < 2 ^ (2 * W) :=
      Nat.lt_of_lt_of_le (digit_lt ..) (Nat.pow_le_pow_right Nat.two_pos (by omega))
    change lowBits (2 * W) (2 ^ depth) w (spread x depth (2 * w) (2 * W)) +
      (spread x depth (2 * w) (2 * W) -
        lowBits (2 * W) (2 ^ depth) w (spread x depth (2 * w) (2 * W))) <<< (W - w) = _
    rw [ih (by omega) (by omega), lowBits_ofDigits (by omega) fits,
      ofDigits_sub fun _ _ => Nat.mod_le .., Nat.shiftLeft_eq, Nat.mul_comm _ (2 ^ (W - w)),
      mul_ofDigits, ofDigits_add, Nat.pow_succ, ofDigits_pairs]
    refine ofDigits_congr fun i _ => ?_
    rw [digit_pair, Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt (digit_lt ..),
      Nat.add_sub_cancel_left, ← Nat.mul_assoc, Nat.pow_sub_mul_pow 2 wider]

/-- The first `n` digits of a number with more. -/
theorem ofDigits_mod_pow {m : Nat} (fewer : n ≤ m) (fits : ∀ i < m, f i < 2 ^ width) :
    ofDigits width f m % (2 ^ width) ^ n = ofDigits width f n := by
  rw [← ofDigits_digit]
  exact ofDigits_congr fun i hi => digit_ofDigits fits (by omega)

/-! ### Dot products -/

/-- `∑ i < n, f i * (2 ^ width) ^ (n - i)`, by Horner's rule. -/
noncomputable def reverseDigits (width : Nat) (f : Nat → Nat) (n : Nat) : Nat :=
  n.rec 0 fun i earlier => Nat.shiftLeft (Nat.add earlier (f i)) width

/-- The product is a small part, the dot product at the place `n`, and a multiple of the next. -/
private theorem mul_reverseDigits {cap : Nat} (c : Nat → Nat) (wide : 0 < width)
    (small : ∀ i < n, digit width x i ≤ cap) : ∃ low high,
      x * reverseDigits width c n = low +
          (2 ^ width) ^ n * (sumBelow (fun i => c i * digit width x i) n + 2 ^ width * high) ∧
        low * 2 ^ width ≤ 2 * cap * sumBelow c n * (2 ^ width) ^ n ∧
        x % (2 ^ width) ^ n * 2 ^ width ≤ 2 * cap * (2 ^ width) ^ n := by
  have base : 2 ≤ 2 ^ width := Nat.one_lt_two_pow (Nat.ne_of_gt wide)
  induction n with
  | zero => exact ⟨0, 0, rfl, by simp [Nat.mod_one]⟩
  | succ n ih =>
    obtain ⟨earlier, last⟩ := Nat.forall_lt_succ_right.1 small
    obtain ⟨low, high, product, bound, rest⟩ := ih earlier
    have horner : reverseDigits width c (n + 1) = (reverseDigits width c n + c n) * 2 ^ width :=
      Nat.shiftLeft_eq ..
    have split := Nat.div_add_mod x ((2 ^ width) ^ n)
    rw [← Nat.div_add_mod (x / (2 ^ width) ^ n) (2 ^ width), ← digit] at split
    rw [horner, Nat.mod_pow_succ, ← digit, sumBelow, sumBelow, Nat.pow_succ]
    generalize 2 ^ width = B at *
    generalize B ^ n = P at *
    generalize x / P / B = above, x % P = below at *
    refine ⟨(low + c n * below) * B, high + c n * above, by deduce [product, split], ?_, ?_⟩
    · linarith only [Nat.mul_le_mul_right B bound, Nat.mul_le_mul_left (c n * B) rest]
    · linarith only [rest, Nat.mul_le_mul_left (P * B) last, Nat.mul_le_mul_left (cap * P) base]

/-- The dot product of `c` with the digits of `x` is one digit of a product. -/
theorem digit_mul_reverseDigits {cap : Nat} (c : Nat → Nat) (wide : 0 < width)
    (small : ∀ i < n, digit width x i ≤ cap) (room : 2 * cap * sumBelow c n < 2 ^ width) :
    digit width (x * reverseDigits width c n) n = sumBelow (fun i => c i * digit width x i) n := by
  have place : 0 < (2 ^ width) ^ n := Nat.pow_pos (Nat.two_pow_pos width)
  obtain ⟨low, high, product, bound, -⟩ := mul_reverseDigits c wide small
  have negligible : low < (2 ^ width) ^ n := Nat.lt_of_mul_lt_mul_right <|
    calc low * 2 ^ width
      _ ≤ 2 * cap * sumBelow c n * (2 ^ width) ^ n := bound
      _ < 2 ^ width * (2 ^ width) ^ n := Nat.mul_lt_mul_of_pos_right room place
      _ = (2 ^ width) ^ n * 2 ^ width := Nat.mul_comm ..
  have fits : sumBelow (fun i => c i * digit width x i) n ≤ cap * sumBelow c n := by
    clear product bound negligible room place
    induction n with
    | zero => exact Nat.zero_le _
    | succ n ih =>
      obtain ⟨earlier, last⟩ := Nat.forall_lt_succ_right.1 small
      rw [sumBelow, sumBelow]
      linarith only [ih earlier, Nat.mul_le_mul_left (c n) last]
  rw [digit, product, Nat.add_mul_div_left _ _ place, Nat.div_eq_of_lt negligible, Nat.zero_add,
    Nat.add_mul_mod_self_left]
  exact Nat.mod_eq_of_lt (by linarith only [fits, room])

end Formal.Certificate
