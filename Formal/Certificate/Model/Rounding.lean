module

public import Formal.Certificate.Model.Defs

/-!
# Rounding to floating point keeps the order

So a test of a rounded feature has one answer on a whole range of cells, if it has that answer at
both ends (`round_mono`). The kernel finds `Nat.log2` a bit at a time, and `quickRound` spares it
that.
-/

@[expose] public section

namespace Formal.Certificate.Model

variable {n d n' d' : Nat}

/-- A multiple of `d` needs no rounding. -/
theorem nearest_mul (k : Nat) (pos : 0 < d) : nearest (k * d) d = k := by
  have split : 2 * (k * d) + d = 2 * d * k + d := by grind
  rw [nearest, split, Nat.mul_add_mod, Nat.mod_eq_of_lt (by omega), if_neg (by omega),
    Nat.mul_add_div (by omega), Nat.div_eq_of_lt (by omega), Nat.add_zero]

/-- The larger fraction has the larger nearest number. -/
theorem nearest_mono (pos : 0 < d) (pos' : 0 < d') (le : n * d' ≤ n' * d) :
    nearest n d ≤ nearest n' d' := by
  have cross : (2 * n + d) * (2 * d') ≤ (2 * n' + d') * (2 * d) := by grind
  have whole := Nat.div_add_mod (2 * n + d) (2 * d)
  have whole' := Nat.div_add_mod (2 * n' + d') (2 * d')
  have small := Nat.mod_lt (2 * n' + d') (by omega : 0 < 2 * d')
  simp only [nearest]
  generalize (2 * n + d) / (2 * d) = q, (2 * n + d) % (2 * d) = r at *
  generalize (2 * n' + d') / (2 * d') = q', (2 * n' + d') % (2 * d') = r' at *
  rw [← whole, ← whole'] at cross
  have order : q ≤ q' := Nat.le_of_not_lt fun later => by
    have := Nat.mul_le_mul_left (2 * d * (2 * d')) (Nat.succ_le_of_lt later)
    have := Nat.mul_lt_mul_of_pos_right small (by omega : 0 < 2 * d)
    grind
  have tie (same : q = q') (exact : r' = 0) : r = 0 := Nat.eq_zero_of_not_pos fun more => by
    have := Nat.mul_pos more pos'
    subst same exact
    grind
  split <;> split <;> omega

/-- The larger fraction rounds to the larger number. -/
theorem significant_mono (bits : Nat) (pos : 0 < d) (pos' : 0 < d') (le : n * d' ≤ n' * d) :
    significant bits n d ≤ significant bits n' d' := by
  have floors : n / d ≤ n' / d' := by
    refine (Nat.le_div_iff_mul_le pos').2 (Nat.le_of_mul_le_mul_right ?_ pos)
    have := Nat.mul_le_mul_right d' (Nat.div_mul_le_self n d)
    grind
  have logs : (n / d).log2 ≤ (n' / d').log2 := by
    by_cases zero : n / d = 0
    · simp [zero]
    · have nonzero := Nat.ne_of_gt (Nat.lt_of_lt_of_le (Nat.pos_of_ne_zero zero) floors)
      exact (Nat.le_log2 nonzero).2 (Nat.le_trans (Nat.log2_self_le zero) floors)
  have room (e) {d} (pos : 0 < d) : 0 < d * 2 ^ e := Nat.mul_pos pos (Nat.two_pow_pos e)
  simp only [significant]
  generalize low : (n / d).log2 - bits = e, high : (n' / d').log2 - bits = e'
  obtain rfl | wider := Nat.eq_or_lt_of_le (by omega : e ≤ e')
  · refine Nat.mul_le_mul_right _ (nearest_mono (room e pos) (room e pos') ?_)
    simpa only [Nat.mul_assoc] using Nat.mul_le_mul_right (2 ^ e) le
  -- A power of two lies between the fractions, and both spacings divide it.
  have between {k} (below : k ≤ bits + e') (pos : 0 < d) :
      2 ^ (bits + e' - k) * 2 ^ k = 2 ^ (bits + e') := Nat.pow_sub_mul_pow 2 below
  have under : n ≤ 2 ^ (bits + e' - e) * (d * 2 ^ e) := by
    rw [Nat.mul_left_comm, between (by omega) pos, Nat.mul_comm]
    refine Nat.le_of_lt ((Nat.div_lt_iff_lt_mul pos).1 (Nat.lt_of_lt_of_le Nat.lt_log2_self ?_))
    exact Nat.pow_le_pow_right Nat.two_pos (by omega)
  have over : 2 ^ bits * (d' * 2 ^ e') ≤ n' := by
    rw [Nat.mul_left_comm, ← Nat.pow_add, Nat.mul_comm, ← Nat.le_div_iff_mul_le pos']
    exact (Nat.le_log2 fun zero => by simp [zero] at high; omega).1 (by omega)
  have first := nearest_mono (room e pos) (room e pos) (Nat.mul_le_mul_right _ under)
  have second := nearest_mono (room e' pos') (room e' pos') (Nat.mul_le_mul_right _ over)
  rw [nearest_mul _ (room _ ‹_›)] at first second
  calc nearest n (d * 2 ^ e) * 2 ^ e
      ≤ 2 ^ (bits + e' - e) * 2 ^ e := Nat.mul_le_mul_right _ first
    _ = 2 ^ bits * 2 ^ e' := by rw [between (by omega) pos, Nat.pow_add]
    _ ≤ nearest n' (d' * 2 ^ e') * 2 ^ e' := Nat.mul_le_mul_right _ second

/-- Rounding keeps the order. -/
theorem round_mono (bits tiny : Nat) {x y : Rat} (le : x ≤ y) :
    round bits tiny x ≤ round bits tiny y := by
  have sizes {x y : Rat} (le : x.num.natAbs * y.den ≤ y.num.natAbs * x.den) :=
    significant_mono (n := x.num.natAbs * 2 ^ tiny) (n' := y.num.natAbs * 2 ^ tiny) bits
      x.den_pos y.den_pos
      (by simpa only [Nat.mul_right_comm _ (2 ^ tiny)] using Nat.mul_le_mul_right (2 ^ tiny) le)
  simp only [round, Rat.mkRat_eq_div, Rat.div_def]
  refine Rat.mul_le_mul_of_nonneg_right (Rat.intCast_le_intCast.2 ?_)
    (Rat.le_of_lt (Rat.inv_pos.2 (Rat.natCast_pos.2 (Nat.two_pow_pos tiny))))
  have up := @sizes x y
  have down := @sizes y x
  generalize significant bits (x.num.natAbs * _) _ = s at *
  generalize significant bits (y.num.natAbs * _) _ = t at *
  rw [Rat.le_iff] at le
  have left := Int.natAbs_mul x.num y.den
  have right := Int.natAbs_mul y.num x.den
  have signs (x y : Rat) : (x.num * y.den).sign = x.num.sign := by
    rw [Int.sign_mul, Int.sign_eq_one_of_pos (Int.natCast_pos.2 y.den_pos), Int.mul_one]
  rw [Int.natAbs_natCast] at left right
  rw [← signs x y, ← signs y x]
  rw [← left, ← right] at up down
  generalize x.num * y.den = a, y.num * x.den = b at le up down
  rcases a with (_ | a) | a <;> rcases b with (_ | b) | b <;> simp [Int.sign] at * <;> omega

/-- `Nat.log2`, which first tries to skip each of these numbers of bits. -/
noncomputable def log2By (skips : List Nat) : Nat → Nat :=
  skips.rec Nat.log2 fun k _ rest n =>
    (Nat.beq (Nat.shiftRight n k) (nat_lit 0)).rec (Nat.add (rest (Nat.shiftRight n k)) k) (rest n)

/-- The skips change nothing. -/
theorem log2By_eq (skips : List Nat) (n : Nat) : log2By skips n = n.log2 := by
  induction skips generalizing n with
  | nil => rfl
  | cons k skips ih =>
    change ((Nat.beq (n >>> k) 0).rec (log2By skips (n >>> k) + k) (log2By skips n) : Nat) = _
    cases small : Nat.beq (n >>> k) 0
    case true => exact ih n
    have large := Nat.ne_of_beq_eq_false small
    have pos : n ≠ 0 := fun zero => large (by simp [zero])
    simp only [ih, Nat.shiftRight_eq_div_pow] at large ⊢
    refine ((Nat.log2_eq_iff pos).2 ⟨?_, ?_⟩).symm
    · rw [Nat.pow_add, ← Nat.le_div_iff_mul_le (Nat.two_pow_pos k)]
      exact Nat.log2_self_le large
    · rw [Nat.add_right_comm, Nat.pow_add, ← Nat.div_lt_iff_lt_mul (Nat.two_pow_pos k)]
      exact Nat.lt_log2_self

/-- `round`, as the kernel computes it. -/
noncomputable def quickRound (bits tiny : Nat) (x : Rat) : Rat :=
  let n := Nat.mul x.num.natAbs (Nat.pow 2 tiny)
  let log := log2By [1024, 512, 256, 128, 64, 32, 16, 8, 4, 2] (Nat.div n x.den)
  let spacing := Nat.pow 2 (Nat.sub log bits)
  mkRat (Int.mul x.num.sign (.ofNat (Nat.mul (nearest n (Nat.mul x.den spacing)) spacing)))
    (Nat.pow 2 tiny)

/-- It is the same function. -/
theorem quickRound_eq : quickRound = round := by
  funext bits tiny x
  simp only [quickRound, log2By_eq]
  rfl

end Formal.Certificate.Model
