module

public import Formal.Foundation.Real.Model.Cauchy
import Formal.Foundation.Order.Tactic

/-!
# The ordered field `Real`

Classes of Cauchy sequences of rationals, with the operations taken term by term and the order
that the positive sequences define.
-/

@[expose] public section

namespace Formal

open Formal.Tactic

/-- Two Cauchy sequences name the same real number when they are close. -/
def Real.setoid : Setoid {f // Real.Close f f} where
  r f g := Real.Close f.1 g.1
  iseqv := ⟨fun f => f.2, Real.Close.symm, Real.Close.trans⟩

/-- The real numbers, constructed as classes of Cauchy sequences of rationals. -/
def Real : Type := Quotient Real.setoid

namespace Real

/-- The limit of a Cauchy sequence. -/
def mk (f : Nat → Rat) (h : Close f f) : Real := Quotient.mk setoid ⟨f, h⟩

@[elab_as_elim, cases_eliminator]
theorem ind {p : Real → Prop} (mk : ∀ f h, p (mk f h)) (x : Real) : p x :=
  Quotient.inductionOn x fun f => mk f.1 f.2

variable {f g : Nat → Rat} {hf : Close f f} {hg : Close g g}

theorem mk_eq_mk (h : Close f g) : mk f hf = mk g hg := Quotient.sound h

theorem mk_congr (h : ∀ n, f n = g n) : mk f hf = mk g hg := by
  obtain rfl := funext h
  rfl

/-- A rational as a real number. -/
def ofRat (q : Rat) : Real := mk _ (Close.const q)

instance : Add Real :=
  ⟨Quotient.lift₂ (fun f g => mk _ (f.2.add g.2)) fun _ _ _ _ h k => mk_eq_mk (Close.add h k)⟩

instance : Mul Real :=
  ⟨Quotient.lift₂ (fun f g => mk _ (f.2.mul g.2)) fun _ _ _ _ h k => mk_eq_mk (Close.mul h k)⟩

instance : Neg Real := ⟨Quotient.lift (fun f => mk _ f.2.neg) fun _ _ h => mk_eq_mk (Close.neg h)⟩

instance : CommRing Real where
  sub x y := x + -y
  natCast := ⟨fun n => ofRat n⟩
  ofNat n := ⟨ofRat n⟩
  intCast := ⟨fun z => ofRat z⟩
  nsmul := ⟨fun n x => ofRat n * x⟩
  zsmul := ⟨fun z x => ofRat z * x⟩
  npow := ⟨fun x n => n.repeat (· * x) (ofRat 1)⟩
  add_zero := ind fun _ _ => mk_congr fun _ => add_zero _
  add_comm := ind fun _ _ => ind fun _ _ => mk_congr fun _ => add_comm _ _
  add_assoc := ind fun _ _ => ind fun _ _ => ind fun _ _ => mk_congr fun _ => add_assoc _ _ _
  mul_comm := ind fun _ _ => ind fun _ _ => mk_congr fun _ => mul_comm _ _
  mul_assoc := ind fun _ _ => ind fun _ _ => ind fun _ _ => mk_congr fun _ => mul_assoc _ _ _
  mul_one := ind fun _ _ => mk_congr fun _ => mul_one _
  one_mul := ind fun _ _ => mk_congr fun _ => one_mul _
  left_distrib := ind fun _ _ => ind fun _ _ => ind fun _ _ => mk_congr fun _ => mul_add _ _ _
  right_distrib := ind fun _ _ => ind fun _ _ => ind fun _ _ => mk_congr fun _ => add_mul _ _ _
  zero_mul := ind fun _ _ => mk_congr fun _ => zero_mul _
  mul_zero := ind fun _ _ => mk_congr fun _ => mul_zero _
  pow_zero _ := rfl
  pow_succ _ _ := rfl
  ofNat_succ n := mk_congr fun _ => Rat.natCast_add n 1
  neg_add_cancel := ind fun _ _ => mk_congr fun _ => Rat.neg_add_cancel _
  sub_eq_add_neg _ _ := rfl
  neg_zsmul z := ind fun f _ => mk_congr fun n => Rat.neg_mul z (f n)

/-! ## Positive numbers -/

/-- `x` is the limit of a positive sequence. -/
def IsPos : Real → Prop :=
  Quotient.lift (fun f => Positive f.1) fun _ _ h =>
    propext ⟨Close.positive h, (Close.symm h).positive⟩

theorem IsPos.add : ∀ x y, IsPos x → IsPos y → IsPos (x + y) :=
  ind fun _ _ => ind fun _ _ => Positive.add

theorem IsPos.mul : ∀ x y, IsPos x → IsPos y → IsPos (x * y) :=
  ind fun _ _ => ind fun _ _ => Positive.mul

theorem isPos_one : IsPos 1 := positive_const.2 (by decide)

theorem not_isPos_zero : ¬IsPos 0 := fun h => lt_irrefl (positive_const.1 h)

theorem isPos_trichotomy : ∀ x, IsPos x ∨ IsPos (-x) ∨ x = 0 :=
  ind fun _ h => h.trichotomy.imp_right (Or.imp_right mk_eq_mk)

/-! ## Inverses -/

private theorem IsPos.exists_inv : ∀ x, IsPos x → ∃ y, x * y = 1 := by
  refine ind fun f h pos => ⟨mk _ (h.inv pos), mk_eq_mk fun ε hε => ?_⟩
  obtain ⟨δ, hδ, N, above⟩ := pos
  refine ⟨N, fun m hm _ _ => ?_⟩
  show |f m * (1 / f m) - 1| < ε
  rwa [mul_div_cancel _ (ne_of_gt (lt_of_lt_of_le hδ (above m hm))), sub_self, abs_zero]

theorem exists_inv {x : Real} (h : x ≠ 0) : ∃ y, x * y = 1 := by
  rcases isPos_trichotomy x with pos | neg | zero
  · exact pos.exists_inv
  · obtain ⟨y, hy⟩ := neg.exists_inv
    exact ⟨-y, by linear_combination hy⟩
  · exact absurd zero h

open Classical in
noncomputable instance : Inv Real := ⟨fun x => if h : x = 0 then 0 else (exists_inv h).choose⟩

private theorem zero_ne_one : (0 : Real) ≠ 1 := fun h => not_isPos_zero (h ▸ isPos_one)

private theorem mul_inv_cancel {x : Real} (h : x ≠ 0) : x * x⁻¹ = 1 :=
  (congrArg (x * ·) (dif_neg h)).trans (exists_inv h).choose_spec

private theorem inv_eq_of_mul_eq_one {x y : Real} (h : x * y = 1) : x⁻¹ = y := by
  have nonzero : x ≠ 0 := fun zero => zero_ne_one (by rw [← h, zero, zero_mul])
  rw [← mul_one x⁻¹, ← h, ← mul_assoc, mul_comm _ x, mul_inv_cancel nonzero, one_mul]

private theorem inv_inv (x : Real) : x⁻¹⁻¹ = x := by
  by_cases zero : x = 0
  · have inv_zero : (0 : Real)⁻¹ = 0 := dif_pos rfl
    rw [zero, inv_zero, inv_zero]
  · exact inv_eq_of_mul_eq_one (mul_comm x _ ▸ mul_inv_cancel zero)

noncomputable instance : Field Real where
  div x y := x * y⁻¹
  zpow := ⟨fun x z => match z with | .ofNat n => x ^ n | .negSucc n => (x ^ (n + 1))⁻¹⟩
  div_eq_mul_inv _ _ := rfl
  zero_ne_one := by exact zero_ne_one
  inv_zero := dif_pos rfl
  mul_inv_cancel := by exact mul_inv_cancel
  zpow_zero _ := rfl
  zpow_succ _ _ := rfl
  zpow_neg x z := by
    rcases z with (_ | n) | n
    · exact (inv_eq_of_mul_eq_one (mul_one 1)).symm
    · rfl
    · exact (inv_inv _).symm

/-! ## The order -/

instance : LT Real := ⟨fun x y => IsPos (y - x)⟩
instance : LE Real := ⟨fun x y => ¬y < x⟩

private theorem lt_def {x y : Real} : x < y ↔ IsPos (y - x) := Iff.rfl

private theorem le_def {x y : Real} : x ≤ y ↔ ¬IsPos (x - y) := Iff.rfl

private theorem asymm (x y : Real) (h : IsPos (x - y)) (k : IsPos (y - x)) : False :=
  not_isPos_zero ((by ring : x - y + (y - x) = 0) ▸ h.add _ _ k)

private theorem trichotomy (x y : Real) : IsPos (x - y) ∨ IsPos (y - x) ∨ x = y := by
  simpa only [neg_sub, sub_eq_zero] using isPos_trichotomy (x - y)

instance : Std.IsLinearOrder Real where
  le_refl x h := by exact asymm x x h h
  le_trans x y z hxy hyz hzx := by
    rcases trichotomy x y with above | below | rfl
    · exact hxy above
    · exact hyz (lt_def.2 ((by grind only : y - x + (x - z) = y - z) ▸ below.add _ _ hzx))
    · exact hyz hzx
  le_antisymm x y hxy hyx := by exact ((trichotomy x y).resolve_left hxy).resolve_left hyx
  le_total x y := by exact Classical.not_and_iff_not_or_not.1 fun h => asymm x y h.1 h.2

open Classical in
noncomputable instance : OrderedField Real where
  lt_iff x y := by exact ⟨fun h => ⟨asymm y x h, (· h)⟩, fun h => Classical.not_not.1 h.2⟩
  add_le_left_iff {x y} z := by rw [le_def, le_def, show x + z - (y + z) = x - y by grind only]
  zero_lt_one := by
    rw [lt_def, show (1 : Real) - 0 = 1 by grind only]
    exact isPos_one
  mul_lt_mul_of_pos_left {x y z} h hz := by
    rw [lt_def, show z * y - z * x = (y - x) * (z - 0) by grind only]
    exact IsPos.mul _ _ h hz
  mul_lt_mul_of_pos_right {x y z} h hz := by
    rw [lt_def, show y * z - x * z = (y - x) * (z - 0) by grind only]
    exact IsPos.mul _ _ h hz

end Real

end Formal
