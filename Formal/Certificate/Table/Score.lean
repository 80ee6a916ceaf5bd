module

public import Formal.Certificate.Table.Packing
public import Formal.Certificate.Table.Totals

/-!
# The scores of a linear model on packed rows

The score of a row, in units of its last place, is the difference of two natural numbers, `up` and
`down`, each of which takes one multiplication (`Scorer.score_eq`). What is run for each row is
written with the kernel's own operations on `Nat`, which spares it the instances. The rest is the
same closed term for every row, and the kernel remembers its value.
-/

@[expose] public section

namespace Formal.Certificate

/-- A model on the rows of a layout. -/
structure Scorer where
  /-- How the rows are written. -/
  layout : Layout
  /-- The model. -/
  model : Model
  /-- A hint: each digit of a row has at most this many bits, which leaves room for products. -/
  bits : Nat

namespace Scorer

variable (S : Scorer)

/-- The base of the digits. -/
def base : Nat := 2 ^ S.layout.width

/-- The place above the features. -/
def top : Nat := S.base ^ S.layout.features

/-- The number with the low `bits` bits of each digit set. -/
def mask : Nat := (2 ^ S.bits - 1) * ((S.top * S.base - 1) / (S.base - 1))

/-- A statistic that is `0` if the digits of the row are as small as promised. -/
def excess (row : Nat) : Nat := Nat.sub row (Nat.land row S.mask)

/-- The positive part of weight `j`. -/
def plus (j : Nat) : Nat := (S.model.weights.getD j 0).toNat

/-- The negative part of weight `j`. -/
def minus (j : Nat) : Nat := (-S.model.weights.getD j 0).toNat

/-- Whether the model has a weight for each feature, and no product can overflow a digit. -/
def fits : Bool :=
  S.model.weights.length == S.layout.features && 0 < S.layout.width &&
    (List.range S.layout.features).all (digit S.layout.width S.mask · ≤ 2 ^ S.bits) &&
    2 * 2 ^ S.bits * natSum S.plus S.layout.features < S.base &&
    2 * 2 ^ S.bits * natSum S.minus S.layout.features < S.base

/-- The dot product of a row with the weights `w`, plus what the offset and the intercept add. -/
def part (w other : Nat → Nat) (intercept row : Nat) : Nat :=
  Nat.add (Nat.mod (Nat.shiftRight (Nat.mul row (reversed S.base w S.layout.features))
    (S.layout.width * S.layout.features)) S.base)
    (S.layout.offset * natSum other S.layout.features + 10 ^ S.layout.places * intercept)

/-- The terms that raise the score. -/
def up (row : Nat) : Nat := S.part S.plus S.minus S.model.intercept.toNat row

/-- The terms that lower the score. -/
def down (row : Nat) : Nat := S.part S.minus S.plus (-S.model.intercept).toNat row

/-- The positive part of the margin, in units of its last place. -/
noncomputable def right (row : Nat) : Nat :=
  (Nat.ble S.top row).rec (Nat.sub (S.down row) (S.up row)) (Nat.sub (S.up row) (S.down row))

/-- The negative part of the margin, in units of its last place. -/
noncomputable def wrong (row : Nat) : Nat :=
  (Nat.ble S.top row).rec (Nat.sub (S.up row) (S.down row)) (Nat.sub (S.down row) (S.up row))

variable (ℝ : Type) [Reals ℝ]

/-- How many units of a score make `1`. -/
def unit : ℝ := 10 ^ S.layout.places * 10 ^ S.model.places

/-- The score `w ⬝ᵥ x + b` of a row. -/
def score (row : Nat) : ℝ :=
  S.model.vector ℝ S.layout.features ⬝ᵥ S.layout.point ℝ row + S.model.bias ℝ

/-- The margin `y (w ⬝ᵥ x + b)` of a row. -/
def margin (row : Nat) : ℝ := labelSign (S.layout.label row) * S.score ℝ row

variable {S ℝ} {row : Nat}

/-- The unit is positive. -/
theorem unit_pos : 0 < S.unit ℝ := by
  rw [unit]
  sign

private theorem intCast_parts (z : Int) : (z : ℝ) = (z.toNat : ℝ) - ((-z).toNat : Nat) := by
  rw [← Lean.Grind.Ring.intCast_natCast z.toNat, ← Lean.Grind.Ring.intCast_natCast (-z).toNat,
    ← Lean.Grind.Ring.intCast_sub, Int.toNat_sub_toNat_neg]

/-- A row without excess has small digits. -/
theorem digit_le (fits : S.fits = true) (small : S.excess row = 0) {j : Nat}
    (hj : j < S.layout.features) : digit S.layout.width row j ≤ 2 ^ S.bits := by
  simp only [Scorer.fits, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at fits
  have masked : row &&& S.mask = row :=
    Nat.le_antisymm Nat.and_le_left (Nat.le_of_sub_eq_zero small)
  exact Nat.le_trans (digit_le_of_and_eq masked j) (fits.1.1.2 j (List.mem_range.2 hj))

private theorem cast_part (fits : S.fits = true) (small : S.excess row = 0) {w other : Nat → Nat}
    (room : 2 * 2 ^ S.bits * natSum w S.layout.features < S.base) (b : Nat) :
    (S.part w other b row : ℝ) = ∑ j : Fin S.layout.features,
      ((w j : ℝ) * digit S.layout.width row j + S.layout.offset * other j) +
        10 ^ S.layout.places * b := by
  have wide := fits
  simp only [Scorer.fits, Bool.and_eq_true, decide_eq_true_eq] at wide
  have product := digit_mul_reversed w wide.1.1.1.2 (fun _ => digit_le fits small) room
  have value : S.part w other b row =
      digit S.layout.width (row * reversed (2 ^ S.layout.width) w S.layout.features)
        S.layout.features +
      (S.layout.offset * natSum other S.layout.features + 10 ^ S.layout.places * b) := by
    rw [digit, ← Nat.pow_mul, ← Nat.shiftRight_eq_div_pow]
    rfl
  simp only [value, product, natCast_add, natCast_mul, natCast_pow, natCast_ofNat, cast_natSum,
    sum_add_distrib, mul_sum, add_assoc]

/-- The score of a row is `up - down`, in units of its last place. -/
theorem score_eq (fits : S.fits = true) (small : S.excess row = 0) :
    S.unit ℝ * S.score ℝ row = (S.up row : ℝ) - S.down row := by
  have room := fits
  simp only [Scorer.fits, Bool.and_eq_true, decide_eq_true_eq] at room
  have hx : (10 : ℝ) ^ S.layout.places ≠ 0 := ne_of_gt (by sign)
  have hw : (10 : ℝ) ^ S.model.places ≠ 0 := ne_of_gt (by sign)
  have regroup (a b c d : ℝ) : a + b - (c + d) = a - c + (b - d) := by deduce
  rw [up, down, cast_part fits small room.1.2, cast_part fits small room.2, regroup,
    ← sum_sub_distrib, score, mul_add, dot, mul_sum]
  simp only [unit, Model.vector, Model.bias, Layout.point, intCast_parts, plus, minus]
  generalize (10 : ℝ) ^ S.layout.places = X, (10 : ℝ) ^ S.model.places = W at hx hw
  have term (a b d o : ℝ) : X * W * ((a - b) / W * ((d - o) / X)) =
    a * d + o * b - (b * d + o * a) := by deduce [hx, hw]
  have last (a b : ℝ) : X * W * ((a - b) / W) = X * a - X * b := by
    rw [mul_assoc, mul_div_cancel _ hw, mul_sub]
  simp only [term, last]

/-- The label is one comparison. -/
theorem label_eq (S : Scorer) (row : Nat) : S.layout.label row = Nat.ble S.top row := by
  rw [Bool.eq_iff_iff]
  simp [Layout.label, top, base]

private theorem cast_sub (a b : Nat) : ((Nat.sub a b : Nat) : ℝ) = max ((a : ℝ) - b) 0 := by
  rcases Nat.le_total a b with h | h
  · rw [Nat.sub_eq, Nat.sub_eq_zero_of_le h, natCast_zero,
      max_eq_right (not_lt.1 (mt sub_pos.1 (not_lt.2 (natCast_le.2 h))))]
  · obtain ⟨c, rfl⟩ := Nat.exists_eq_add_of_le h
    rw [Nat.sub_eq, Nat.add_sub_cancel_left, natCast_add, add_comm,
      Lean.Grind.AddCommGroup.add_sub_cancel, max_eq_left (natCast_nonneg c)]

/-- `right` is the positive part of the margin. -/
theorem right_eq (fits : S.fits = true) (small : S.excess row = 0) :
    (S.right row : ℝ) = max (S.unit ℝ * S.margin ℝ row) 0 := by
  rw [right, margin, label_eq]
  cases Nat.ble S.top row <;> refine (cast_sub _ _).trans (congrArg (max · 0) ?_) <;>
    simp only [labelSign, if_true, Bool.false_eq_true, if_false, neg_mul, mul_neg, one_mul,
      score_eq fits small, Lean.Grind.AddCommGroup.neg_sub]

/-- `wrong` is the negative part of the margin. -/
theorem wrong_eq (fits : S.fits = true) (small : S.excess row = 0) :
    (S.wrong row : ℝ) = max (S.unit ℝ * -S.margin ℝ row) 0 := by
  rw [wrong, margin, label_eq]
  cases Nat.ble S.top row <;> refine (cast_sub _ _).trans (congrArg (max · 0) ?_) <;>
    simp only [labelSign, if_true, Bool.false_eq_true, if_false, neg_mul, mul_neg, one_mul,
      score_eq fits small, Lean.Grind.AddCommGroup.neg_sub]

end Scorer

end Formal.Certificate
