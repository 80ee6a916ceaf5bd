module

public import Formal.Foundation.Linear.EuclideanNorm
public import Formal.Foundation.Measure.BorelNormed

/-!
# Euclidean space

Coordinate vectors under the dot product. The space is finite-dimensional, so its inner product is
jointly measurable for the Borel σ-algebra (`EuclideanSpace.measurable_inner`).
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- `ℝⁿ` with the inner product `∑ i, x i * y i`. -/
def EuclideanSpace (ℝ : Type) (n : Nat) : Type := Fin n → ℝ

namespace EuclideanSpace

/-- The point with the given coordinates. -/
def of (x : Fin n → ℝ) : EuclideanSpace ℝ n := x

noncomputable instance : InnerProductSpace ℝ (EuclideanSpace ℝ n) where
  toVectorSpace := VectorSpace.coordinates ℝ n
  norm := euclideanNorm
  eq_zero_of_norm_eq_zero {x} h := funext fun i => Classical.not_not.1 fun hx =>
    not_le.2 (abs_pos.2 hx) (h ▸ abs_apply_le_euclideanNorm x i)
  norm_smul := euclideanNorm_smul
  norm_add_le := euclideanNorm_add_le
  inner := dot
  inner_comm := dot_comm
  inner_add_left := add_dot
  inner_smul_left := smul_dot
  inner_self x := (sq_sqrt (normSq_nonneg x)).symm

theorem norm_of (x : Fin n → ℝ) : ‖of x‖ = sqrt (x ⬝ᵥ x) := rfl

/-- The unit vector along the axis `j`. -/
def basis (j : Fin n) : EuclideanSpace ℝ n := of (basisVector j)

@[simp] theorem inner_of_basis (x : Fin n → ℝ) (j : Fin n) : ⟪of x, basis j⟫ = x j :=
  dot_basisVector x j

theorem inner_basis (i j : Fin n) :
    ⟪(basis i : EuclideanSpace ℝ n), basis j⟫ = if j = i then 1 else 0 :=
  inner_of_basis _ j

@[simp] theorem norm_basis (j : Fin n) : ‖(basis j : EuclideanSpace ℝ n)‖ = 1 := by
  rw [basis, norm_of, ← normSq, normSq_basisVector, sqrt_one]

theorem finiteDimensional : FiniteDimensional (EuclideanSpace ℝ n) :=
  ⟨n, basis, fun x => ⟨x, eq_sum_basisVector x⟩⟩

theorem measurable_inner :
    Measurable fun p : EuclideanSpace ℝ n × EuclideanSpace ℝ n => ⟪p.1, p.2⟫ :=
  finiteDimensional.separable.measurable_inner

theorem measurable_apply (i : Fin n) : Measurable fun x : EuclideanSpace ℝ n => x i :=
  (measurable_inner.comp (measurable_id.prodMk (measurable_const (b := basis i)))).congr
    fun x => inner_of_basis x i

end EuclideanSpace

end Formal
