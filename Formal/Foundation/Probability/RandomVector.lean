module

public import Formal.Foundation.Linear.Vector
public import Formal.Foundation.Measure.Probability
public import Formal.Foundation.Probability.CondExp

/-!
# Random vectors

The inner product of square-integrable vectors is integrable, and a known factor can be pulled out
of its conditional expectation (`isCondExp_dot`).
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {Ω : Type} {n : Nat} {G m : MeasurableSpace Ω}

variable {μ : Measure ℝ Ω} {U X Z : Ω → Fin n → ℝ}

/-- The dot product of random vectors is measurable. -/
theorem Measurable.dot (hU : Measurable U) (hX : Measurable X) : Measurable fun ω => U ω ⬝ᵥ X ω :=
  .sum fun i => (hU.eval i).mul (hX.eval i)

private theorem integrable_mul_apply (hU : Measurable U) (hX : Measurable X)
    (squareU : Integrable (fun ω => normSq (U ω)) μ)
    (squareX : Integrable (fun ω => normSq (X ω)) μ)
    (i : Fin n) : Integrable (fun ω => U ω i * X ω i) μ := by
  refine (squareU.add squareX).mono ((hU.eval i).mul (hX.eval i)) fun ω => ?_
  refine le_trans ?_ (add_le_add (sq_le_normSq _ i) (sq_le_normSq _ i))
  rw [abs_mul, ← sq_abs (U ω i), ← sq_abs (X ω i)]
  generalize |U ω i| = a, |X ω i| = b
  deduce [sq_nonneg (a - b), sq_nonneg a, sq_nonneg b]

/-- `E[UᵀX | G] = Uᵀ E[X | G]` for square-integrable vectors, if `U` is `G`-measurable. -/
theorem isCondExp_dot (le : G ≤ m) (h : ∀ i, IsCondExp G μ (X · i) (Z · i)) (hU : Measurable[G] U)
    (squareU : Integrable (fun ω => normSq (U ω)) μ)
    (squareX : Integrable (fun ω => normSq (X ω)) μ)
    (squareZ : Integrable (fun ω => normSq (Z ω)) μ) :
    IsCondExp G μ (fun ω => U ω ⬝ᵥ X ω) fun ω => U ω ⬝ᵥ Z ω :=
  .sum le fun i => (h i).mul_left (hU.eval i)
    (integrable_mul_apply (hU.mono le) (measurable_pi fun i => (h i).integrable_left.measurable)
      squareU squareX i)
    (integrable_mul_apply (hU.mono le) (measurable_pi fun i => (h i).integrable_right.measurable)
      squareU squareZ i)

/-- Jensen's inequality for the squared norm of a random vector with the mean `v`. -/
theorem normSq_le_integral_normSq [IsProbabilityMeasure μ] {v : Fin n → ℝ}
    (integrable : ∀ i, Integrable (X · i) μ) (mean : ∀ i, ∫ ω, X ω i ∂μ = v i)
    (square : Integrable (fun ω => normSq (X ω)) μ) : normSq v ≤ ∫ ω, normSq (X ω) ∂μ := by
  have terms (i) := (integrable i).mul_const (v i)
  have linear : Integrable (fun ω => X ω ⬝ᵥ v) μ := .sum terms
  have value : ∫ ω, X ω ⬝ᵥ v ∂μ = normSq v :=
    (integral_sum terms).trans (sum_congr fun i => by rw [integral_mul_const, mean])
  have tangent := integral_mono (linear.const_mul 2) (square.add (integrable_const (normSq v)))
    fun ω => by deduce [normSq_sub (X ω) v, normSq_nonneg (X ω - v)]
  rw [integral_const_mul, value, integral_add square (integrable_const _), integral_const]
    at tangent
  grind only

end Formal
