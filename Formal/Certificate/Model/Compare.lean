module

public import Formal.Certificate.Table.Defs

/-!
# Comparing fractions in the arithmetic of natural numbers

The kernel takes several times as long over `≤` or `=` on `Rat` as over these.
-/

@[expose] public section

namespace Formal.Certificate.Model

/-- The numerator of `-x` if that is positive, and otherwise `0`. -/
def deficit (x : Rat) : Nat := Nat.sub x.num.natAbs x.num.toNat

/-- The side of `a` in a comparison with `b`, once both are cleared of denominators and signs. -/
def side (a b : Rat) : Nat := Nat.add (Nat.mul a.num.toNat b.den) (Nat.mul (deficit b) a.den)

/-- A numerator is its positive part, less its deficit. -/
theorem toNat_num (x : Rat) : (x.num.toNat : Int) = x.num + deficit x := by
  rw [deficit, Nat.sub_eq]
  omega

private theorem side_le_side {a b : Rat} : side a b ≤ side b a ↔ a ≤ b := by
  simp only [Rat.le_iff, side, Nat.add_eq, Nat.mul_eq, ← Int.ofNat_le, Int.natCast_add,
    Int.natCast_mul, toNat_num, Int.add_mul]
  omega

/-- Whether `a ≤ b`. -/
def atMost (a b : Rat) : Bool := Nat.ble (side a b) (side b a)

/-- It is that. -/
theorem atMost_eq (a b : Rat) : atMost a b = decide (a ≤ b) :=
  Bool.eq_iff_iff.2 (by simp [atMost, side_le_side])

/-- Whether two values are equal. -/
noncomputable def same (a b : Option Rat) : Bool :=
  a.rec b.isNone fun x => b.rec false fun y => Nat.beq (side x y) (side y x)

/-- It is that. -/
theorem same_eq (a b : Option Rat) : same a b = decide (a = b) := by
  refine Bool.eq_iff_iff.2 ?_
  cases a <;> cases b <;> simp [same]
  rw [Nat.le_antisymm_iff, side_le_side, side_le_side, Rat.le_antisymm_iff]

/-- `Format.value`, with one division. -/
def decimal (f : Format) (d : Nat) : Rat := mkRat (Int.add f.least (.ofNat d)) (Nat.pow 10 f.places)

/-- It is that. -/
theorem decimal_eq (f : Format) (d : Nat) : decimal f d = f.value d := by
  change mkRat (f.least + d) (10 ^ f.places) = _
  rw [Rat.mkRat_eq_div, Rat.intCast_add, Rat.intCast_natCast, Rat.natCast_pow]
  rfl

end Formal.Certificate.Model
