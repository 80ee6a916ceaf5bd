module

public import Formal.Foundation.Finite.Average
public import Formal.Foundation.Linear.PosDef

/-!
# Averages of vectors and of matrices

Both are taken entry by entry. Averaging does not increase the squared norm, and it preserves
strict bounds in the Loewner order.
-/

@[expose] public section

namespace Formal

open Matrix

variable {K α : Type} [OrderedField K] {n : Nat} {l : List α}

/-- The mean of the vectors `v a` over the entries `a` of `l`. It is `0` for the empty list. -/
def vectorAverage (l : List α) (v : α → Fin n → K) : Fin n → K := fun i => average l (v · i)

/-- The mean of the matrices `A a` over the entries `a` of `l`. It is `0` for the empty list. -/
def matrixAverage (l : List α) (A : α → Matrix n K) : Matrix n K :=
  .of fun i => vectorAverage l (A · i)

@[simp] theorem vectorAverage_singleton (a : α) (v : α → Fin n → K) : vectorAverage [a] v = v a :=
  funext fun _ => average_singleton _ _

/-- The average of a constant matrix. -/
theorem matrixAverage_const (hl : l ≠ []) (A : Matrix n K) : matrixAverage l (fun _ => A) = A :=
  Matrix.ext fun _ _ => average_const hl _

/-- A dot product moves into an average. -/
theorem dot_vectorAverage (u : Fin n → K) (l : List α) (v : α → Fin n → K) :
    u ⬝ᵥ vectorAverage l v = average l fun a => u ⬝ᵥ v a := by
  simp only [dot, vectorAverage, average_sum, average_const_mul]

/-- Jensen's inequality for the squared norm. -/
theorem normSq_vectorAverage_le (l : List α) (v : α → Fin n → K) :
    normSq (vectorAverage l v) ≤ average l fun a => normSq (v a) := by
  simp only [normSq, dot, average_sum, ← pow_two]
  exact sum_le_sum fun i => sq_average_le l _

/-- An average of matrices acts as the average of their actions. -/
theorem matrixAverage_mulVec (l : List α) (A : α → Matrix n K) (x : Fin n → K) :
    matrixAverage l A *ᵥ x = vectorAverage l fun a => A a *ᵥ x :=
  funext fun _ => by
    simp only [mulVec, matrixAverage, dot_comm _ x, dot_vectorAverage, vectorAverage]

variable {A : α → Matrix n K} {c : K}

/-- An average of symmetric matrices is symmetric. -/
theorem isSymm_matrixAverage (h : ∀ a ∈ l, (A a).IsSymm) : (matrixAverage l A).IsSymm :=
  isSymm_iff.2 fun i j => average_congr fun a ha => isSymm_iff.1 (h a ha) i j

/-- A lower bound on the eigenvalues passes to an average. -/
theorem prec_matrixAverage (hl : l ≠ []) (h : ∀ a ∈ l, c • 1 ≺ A a) :
    c • 1 ≺ matrixAverage l A := by
  simp only [smul_one_prec_iff] at h ⊢
  refine ⟨isSymm_matrixAverage fun a ha => (h a ha).1, fun x hx => ?_⟩
  rw [matrixAverage_mulVec, dot_vectorAverage, ← average_const hl (c * normSq x)]
  exact average_lt_average hl fun a ha => (h a ha).2 x hx

/-- An upper bound on the eigenvalues passes to an average. -/
theorem matrixAverage_prec (hl : l ≠ []) (h : ∀ a ∈ l, A a ≺ c • 1) :
    matrixAverage l A ≺ c • 1 := by
  simp only [prec_smul_one_iff] at h ⊢
  refine ⟨isSymm_matrixAverage fun a ha => (h a ha).1, fun x hx => ?_⟩
  rw [matrixAverage_mulVec, dot_vectorAverage, ← average_const hl (c * normSq x)]
  exact average_lt_average hl fun a ha => (h a ha).2 x hx

end Formal
