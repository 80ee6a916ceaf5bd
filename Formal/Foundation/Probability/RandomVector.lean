module

public import Formal.Foundation.Linear.Vector
public import Formal.Foundation.Probability.Basic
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

theorem Measurable.dot (hU : Measurable U) (hX : Measurable X) : Measurable fun ω => U ω ⬝ᵥ X ω :=
  .sum fun i => (hU.eval i).mul (hX.eval i)

private theorem integrable_mul_apply (hU : Measurable U) (hX : Measurable X)
    (squareU : Integrable (fun ω => normSq (U ω)) μ)
    (squareX : Integrable (fun ω => normSq (X ω)) μ)
    (i : Fin n) : Integrable (fun ω => U ω i * X ω i) μ := by
  refine (squareU.add squareX).mono ((hU.eval i).mul (hX.eval i)) fun ω => ?_
  refine le_trans ?_ (add_le_add (sq_le_normSq _ i) (sq_le_normSq _ i))
  exact abs_le.2 (by hint [(U ω i + X ω i) ^ 2, (U ω i - X ω i) ^ 2, U ω i ^ 2, X ω i ^ 2])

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

end Formal
