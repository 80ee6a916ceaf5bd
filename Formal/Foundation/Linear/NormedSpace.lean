module

public import Formal.Foundation.Linear.Vector
public import Formal.Foundation.Real.Basic

/-!
# Real normed spaces

Vector spaces and norms, of any dimension.
-/

@[expose] public section

namespace Formal

/-- A real vector space. -/
class VectorSpace (ℝ : outParam Type) [Reals ℝ] (V : Type) extends AddCommGroup V, SMul ℝ V where
  /-- Scaling by one changes nothing. -/
  one_smul (x : V) : (1 : ℝ) • x = x
  /-- Scaling is associative. -/
  mul_smul (a b : ℝ) (x : V) : (a * b) • x = a • b • x
  /-- Scaling is additive in the scalar. -/
  add_smul (a b : ℝ) (x : V) : (a + b) • x = a • x + b • x
  /-- Scaling is additive in the vector. -/
  smul_add (a : ℝ) (x y : V) : a • (x + y) = a • x + a • y

attribute [instance 50] VectorSpace.toAddCommGroup VectorSpace.toSMul

/-- A real normed space. It need not be complete or separable. -/
class NormedSpace (ℝ : outParam Type) [Reals ℝ] (V : Type) extends VectorSpace ℝ V where
  /-- The norm, written `‖x‖`. -/
  norm : V → ℝ
  /-- Only zero has norm zero. -/
  eq_zero_of_norm_eq_zero {x : V} : norm x = 0 → x = 0
  /-- The norm is absolutely homogeneous. -/
  norm_smul (a : ℝ) (x : V) : norm (a • x) = |a| * norm x
  /-- The triangle inequality. -/
  norm_add_le (x y : V) : norm (x + y) ≤ norm x + norm y

export VectorSpace (one_smul mul_smul add_smul smul_add)
export NormedSpace (norm norm_smul norm_add_le eq_zero_of_norm_eq_zero)

@[inherit_doc NormedSpace.norm] scoped notation:max "‖" x "‖" => NormedSpace.norm x

variable {ℝ V : Type} [Reals ℝ]

namespace VectorSpace

variable [VectorSpace ℝ V] (x y z : V)

theorem zero_smul : (0 : ℝ) • x = 0 := by
  apply (add_left_inj ((0 : ℝ) • x)).1
  rw [← add_smul, Formal.add_zero, AddGroup.zero_add]

theorem neg_one_smul : (-1 : ℝ) • x = -x := by
  apply (add_left_inj ((1 : ℝ) • x)).1
  rw [← add_smul, neg_add_cancel, zero_smul, one_smul, neg_add_cancel]

theorem sub_add_sub_cancel : x - y + (y - z) = x - z := by
  rw [AddGroup.sub_eq_add_neg y, ← AddGroup.add_assoc, sub_add_cancel,
    ← AddGroup.sub_eq_add_neg]

theorem sub_sub_self : x - (x - y) = y := by
  rw [sub_eq_iff_eq_add, AddGroup.add_comm, sub_add_cancel]
end VectorSpace

/-- The vector space structure of `Fin n → ℝ`, on which each norm builds its own type. -/
@[instance_reducible] def VectorSpace.coordinates (ℝ : Type) [Reals ℝ] (n : Nat) :
    VectorSpace ℝ (Fin n → ℝ) where
  add_zero _ := funext fun _ => Formal.add_zero _
  add_comm _ _ := funext fun _ => Formal.add_comm _ _
  add_assoc _ _ _ := funext fun _ => Formal.add_assoc _ _ _
  neg_add_cancel _ := funext fun _ => neg_add_cancel _
  sub_eq_add_neg _ _ := funext fun _ => Formal.sub_eq_add_neg _ _
  one_smul _ := funext fun _ => one_mul _
  mul_smul _ _ _ := funext fun _ => mul_assoc _ _ _
  add_smul _ _ _ := funext fun _ => add_mul _ _ _
  smul_add _ _ _ := funext fun _ => mul_add _ _ _
variable [NormedSpace ℝ V] (x y z : V)

@[simp] theorem norm_zero : ‖(0 : V)‖ = 0 := by
  rw [← VectorSpace.zero_smul (0 : V), norm_smul, abs_zero, zero_mul]

@[simp] theorem norm_sub_self : ‖x - x‖ = 0 := by rw [AddGroup.sub_self, norm_zero]

@[simp] theorem norm_neg : ‖-x‖ = ‖x‖ := by
  rw [← VectorSpace.neg_one_smul, norm_smul, abs_neg, abs_one, one_mul]

/-- A norm is nonnegative. -/
theorem norm_nonneg : 0 ≤ ‖x‖ := by
  have triangle := norm_add_le (-x) x
  rw [neg_add_cancel, norm_zero, norm_neg] at triangle
  grind only

instance : Sign.Nonneg ‖x‖ := ⟨norm_nonneg x⟩

/-- Distance is symmetric. -/
theorem norm_sub_comm : ‖x - y‖ = ‖y - x‖ := by rw [← norm_neg, neg_sub]

/-- The triangle inequality for distances. -/
theorem norm_sub_le_add : ‖x - z‖ ≤ ‖x - y‖ + ‖y - z‖ :=
  calc ‖x - z‖ = ‖x - y + (y - z)‖ := by rw [VectorSpace.sub_add_sub_cancel]
    _ ≤ ‖x - y‖ + ‖y - z‖ := norm_add_le _ _

/-- The distance between two multiples of a vector. -/
theorem norm_smul_sub_smul (a b : ℝ) (v : V) : ‖a • v - b • v‖ = |a - b| * ‖v‖ := by
  rw [← norm_smul]
  exact congrArg norm (by rw [sub_eq_iff_eq_add, ← add_smul, sub_add_cancel])

/-- Translation keeps distances. -/
theorem norm_add_sub_add_left (x y z : V) : ‖x + y - (x + z)‖ = ‖y - z‖ := by
  refine congrArg norm ?_
  rw [sub_eq_iff_eq_add, AddGroup.add_comm x z, ← AddGroup.add_assoc,
    sub_add_cancel, AddGroup.add_comm]

end Formal
