module

public import Formal.Foundation.Calculus.EuclideanNorm
public import Formal.Foundation.Linear.InnerProduct
public import Formal.Foundation.Linear.L1Space
public import Formal.Foundation.Measure.Borel

/-!
# Euclidean space

Coordinate vectors under the dot product, with the product σ-algebra of the coordinates. For it the
inner product is jointly measurable (`EuclideanSpace.measurable_inner`).
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- `ℝⁿ` with the inner product `∑ i, x i * y i`. -/
def EuclideanSpace (ℝ : Type) (n : Nat) : Type := Fin n → ℝ

private theorem euclideanNorm_add_le (x y : Fin n → ℝ) :
    euclideanNorm (x + y) ≤ euclideanNorm x + euclideanNorm y := by
  have square (u : Fin n → ℝ) : euclideanNorm u ^ 2 = normSq u := sq_sqrt (normSq_nonneg u)
  have schwarz := le_trans (le_abs_self _) (abs_dot_le x y)
  refine le_of_sq_le_sq ?_ (by sign)
  rw [square, normSq_add, ← square x, ← square y]
  grind only

namespace EuclideanSpace

/-- The point with the given coordinates. -/
def of (x : Fin n → ℝ) : EuclideanSpace ℝ n := x

noncomputable instance : InnerProductSpace ℝ (EuclideanSpace ℝ n) where
  toVectorSpace := VectorSpace.coordinates ℝ n
  norm := euclideanNorm
  eq_zero_of_norm_eq_zero {x} h := funext fun i => Classical.not_not.1 fun hx =>
    not_le.2 (abs_pos.2 hx) (h ▸ abs_apply_le_euclideanNorm x i)
  norm_smul := euclideanNorm_smul
  norm_add_le := by exact euclideanNorm_add_le
  inner := dot
  inner_comm := dot_comm
  inner_add_left := add_dot
  inner_smul_left := smul_dot
  inner_self x := (sq_sqrt (normSq_nonneg x)).symm

instance : MeasurableSpace (EuclideanSpace ℝ n) := MeasurableSpace.pi

@[simp] theorem inner_of (x y : Fin n → ℝ) : ⟪of x, of y⟫ = x ⬝ᵥ y := rfl

theorem norm_of (x : Fin n → ℝ) : ‖of x‖ = sqrt (x ⬝ᵥ x) := rfl

theorem measurable_of : Measurable (of : (Fin n → ℝ) → EuclideanSpace ℝ n) := fun _ h => h

theorem measurable_apply (i : Fin n) : Measurable fun x : EuclideanSpace ℝ n => x i :=
  measurable_pi_apply i

theorem measurable_inner :
    Measurable fun p : EuclideanSpace ℝ n × EuclideanSpace ℝ n => ⟪p.1, p.2⟫ :=
  .sum fun i =>
    ((measurable_apply i).comp measurable_fst).mul ((measurable_apply i).comp measurable_snd)

/-- The unit vector along the axis `j`. -/
def basis (j : Fin n) : EuclideanSpace ℝ n := of (basisVector j)

@[simp] theorem inner_of_basis (x : Fin n → ℝ) (j : Fin n) : ⟪of x, basis j⟫ = x j :=
  dot_basisVector x j

theorem inner_basis (i j : Fin n) :
    ⟪(basis i : EuclideanSpace ℝ n), basis j⟫ = if j = i then 1 else 0 :=
  inner_of_basis _ j

@[simp] theorem norm_basis (j : Fin n) : ‖(basis j : EuclideanSpace ℝ n)‖ = 1 := by
  rw [basis, norm_of, dot_basisVector, basisVector, if_pos rfl, sqrt_one]

end EuclideanSpace

end Formal
