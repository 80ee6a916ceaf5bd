module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Linear.HessianBounds

/-!
# A bounded derivative makes a vector field Lipschitz

`A.FormBound l` says that the operator norm of `A` is at most `l`, in a form that is linear in `A`
and needs no symmetry. The main result is `normSq_sub_le_of_formBound`.
-/

@[expose] public section

namespace Formal

open Tactic Matrix

variable {K α : Type} [OrderedField K] {n : Nat} {A B : Matrix n K} {lam Λ l : K}

/-- `uᵀ A v ≤ l (‖u‖² + ‖v‖²) / 2` for all `u` and `v`. -/
def Matrix.FormBound (A : Matrix n K) (l : K) : Prop :=
  ∀ u v, u ⬝ᵥ A *ᵥ v ≤ l * ((normSq u + normSq v) / 2)

private theorem polarization (symm : A.IsSymm) (u v : Fin n → K) :
    (u + v) ⬝ᵥ A *ᵥ (u + v) = u ⬝ᵥ A *ᵥ u + 2 * (u ⬝ᵥ A *ᵥ v) + v ⬝ᵥ A *ᵥ v ∧
      (u - v) ⬝ᵥ A *ᵥ (u - v) = u ⬝ᵥ A *ᵥ u - 2 * (u ⬝ᵥ A *ᵥ v) + v ⬝ᵥ A *ᵥ v := by
  have swap : v ⬝ᵥ A *ᵥ u = u ⬝ᵥ A *ᵥ v := by rw [dot_comm, symm.mulVec_dot]
  simp only [mulVec_add, mulVec_sub, add_dot, dot_add, sub_dot, dot_sub, swap]
  constructor <;> ring

/-- A positive definite matrix below `Λ I` has a norm of at most `Λ`. -/
theorem Matrix.PosDef.formBound (hA : A.PosDef) (upper : A ≺ Λ • 1) : A.FormBound Λ := fun u v => by
  linarith only [(polarization hA.isSymm u v).2, hA.nonneg (u - v), upper.dot_mulVec_le u,
    upper.dot_mulVec_le v]

/-- Two matrices between `lam I` and `Λ I` are within `Λ - lam` of one another. -/
theorem Matrix.formBound_sub (hA : lam • 1 ≺ A ∧ A ≺ Λ • 1) (hB : lam • 1 ≺ B ∧ B ≺ Λ • 1) :
    (A - B).FormBound (Λ - lam) := fun u v => by
  have first := polarization (smul_one_prec_iff.1 hA.1).1 u v
  have second := polarization (smul_one_prec_iff.1 hB.1).1 u v
  have above := add_le_add (hA.2.dot_mulVec_le (u + v)) (hB.2.dot_mulVec_le (u - v))
  have below := add_le_add (hA.1.le_dot_mulVec (u - v)) (hB.1.le_dot_mulVec (u + v))
  rw [normSq_add, normSq_sub] at above below
  rw [sub_mulVec, dot_sub]
  linarith only [first.1, first.2, second.1, second.2, above, below]

/-- An average keeps the bound. -/
theorem formBound_matrixAverage {S : List α} {A : α → Matrix n K} (hS : S ≠ [])
    (bound : ∀ a, (A a).FormBound l) : (matrixAverage S A).FormBound l := fun u v => by
  rw [matrixAverage_mulVec, dot_vectorAverage]
  exact average_le hS fun a _ => bound a u v

/-- The mean value inequality. -/
theorem normSq_sub_le_of_formBound {ℝ : Type} [Reals ℝ] {G : (Fin n → ℝ) → Fin n → ℝ}
    {H : (Fin n → ℝ) → Matrix n ℝ} {l : ℝ} (hl : 0 < l) (derivative : ∀ x, HasFDerivAt G (H x) x)
    (bound : ∀ x, (H x).FormBound l) (x y : Fin n → ℝ) :
    normSq (G x - G y) ≤ l ^ 2 * normSq (x - y) := by
  obtain ⟨t, -, slope⟩ := exists_hasDerivAt_eq_slope zero_lt_one fun t _ =>
    (derivative (y + t • (x - y))).hasDerivAt_line (G x - G y)
  rw [add_zero_smul, add_one_smul,
    show y + (x - y) = x from funext fun i => show y i + (x i - y i) = x i by ring,
    ← dot_sub, ← normSq] at slope
  have form := bound (y + t • (x - y)) (G x - G y) (l • (x - y))
  rw [mulVec_smul, dot_smul, normSq_smul] at form
  have halved := le_of_mul_le_mul_left form hl
  linarith only [slope, halved]

end Formal
