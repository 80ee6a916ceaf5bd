module

public import Formal.Foundation.Linear.Vector

/-!
# Square matrices

Matrices over an ordered field, their products with vectors and with one another, the transpose and
the trace. All of it is computable. To prove that two matrices are equal, compare their entries
(`Matrix.ext`) or their products with a vector (`Matrix.ext_mulVec`).
-/

@[expose] public section

namespace Formal

/-- An `n × n` matrix. `A i` is the row `i`, and `A i j` is its entry in the column `j`. -/
structure Matrix (n : Nat) (K : Type) where
  /-- The matrix with the given rows. -/
  of ::
  /-- The rows. -/
  row : Fin n → Fin n → K

namespace Matrix

variable {K : Type} {n : Nat}

instance : CoeFun (Matrix n K) fun _ => Fin n → Fin n → K := ⟨row⟩

@[ext] theorem ext {A B : Matrix n K} (h : ∀ i j, A i j = B i j) : A = B :=
  congrArg of (funext fun i => funext (h i))

/-- The transpose. -/
def transpose (A : Matrix n K) : Matrix n K := of fun i j => A j i

/-- `A` is its own transpose. -/
def IsSymm (A : Matrix n K) : Prop := A.transpose = A

/-- Symmetry, entry by entry. -/
theorem isSymm_iff {A : Matrix n K} : A.IsSymm ↔ ∀ i j, A j i = A i j := Matrix.ext_iff

variable [OrderedField K]

instance : One (Matrix n K) := ⟨of basisVector⟩
instance : Add (Matrix n K) := ⟨fun A B => of fun i j => A i j + B i j⟩
instance : Sub (Matrix n K) := ⟨fun A B => of fun i j => A i j - B i j⟩
instance : SMul K (Matrix n K) := ⟨fun c A => of fun i j => c * A i j⟩
instance : Mul (Matrix n K) := ⟨fun A B => of fun i j => ∑ k, A i k * B k j⟩

/-- The product of a matrix and a column vector, written `A *ᵥ v`. -/
def mulVec (A : Matrix n K) (v : Fin n → K) : Fin n → K := fun i => A i ⬝ᵥ v

/-- The outer product `u vᵀ`. -/
def vecMulVec (u v : Fin n → K) : Matrix n K := of fun i j => u i * v j

/-- The sum of the diagonal entries. -/
def trace (A : Matrix n K) : K := ∑ i, A i i

end Matrix

@[inherit_doc] scoped infixr:73 " *ᵥ " => Matrix.mulVec

export Matrix (vecMulVec)

namespace Matrix

variable {K : Type} [OrderedField K] {n : Nat} (c : K) (A B : Matrix n K) (u v x : Fin n → K)
  (i j : Fin n)

/-- The entries of the identity. -/
theorem one_apply : (1 : Matrix n K) i j = if j = i then 1 else 0 := rfl

@[simp] theorem add_entry : (A + B) i j = A i j + B i j := rfl
@[simp] theorem sub_entry : (A - B) i j = A i j - B i j := rfl
@[simp] theorem smul_entry : (c • A) i j = c * A i j := rfl
@[simp] theorem vecMulVec_apply : vecMulVec u v i j = u i * v j := rfl

@[simp] theorem one_smul : (1 : K) • A = A := ext fun _ _ => one_mul _

/-! ## Products with a vector -/

@[simp] theorem one_mulVec : (1 : Matrix n K) *ᵥ x = x := funext (basisVector_dot x)
@[simp] theorem mulVec_zero : A *ᵥ 0 = 0 := funext fun _ => dot_zero _

/-- The action of a sum of matrices. -/
theorem add_mulVec : (A + B) *ᵥ x = A *ᵥ x + B *ᵥ x := funext fun i => add_dot (A i) (B i) x

/-- The action of a difference of matrices. -/
theorem sub_mulVec : (A - B) *ᵥ x = A *ᵥ x - B *ᵥ x := funext fun i => sub_dot (A i) (B i) x

/-- The action of a multiple of a matrix. -/
theorem smul_mulVec : (c • A) *ᵥ x = c • A *ᵥ x := funext fun i => smul_dot c (A i) x

/-- A matrix keeps sums. -/
theorem mulVec_add : A *ᵥ (u + v) = A *ᵥ u + A *ᵥ v := funext fun _ => dot_add _ u v

/-- A matrix keeps differences. -/
theorem mulVec_sub : A *ᵥ (u - v) = A *ᵥ u - A *ᵥ v := funext fun _ => dot_sub _ u v

/-- A matrix keeps multiples. -/
theorem mulVec_smul : A *ᵥ (c • x) = c • A *ᵥ x := funext fun _ => dot_smul c _ x

/-- The action of an outer product. -/
theorem vecMulVec_mulVec : vecMulVec u v *ᵥ x = (v ⬝ᵥ x) • u :=
  funext fun i => (smul_dot (u i) v x).trans (mul_comm _ _)

/-- The transpose is the adjoint. -/
theorem transpose_mulVec_dot : A.transpose *ᵥ u ⬝ᵥ v = u ⬝ᵥ A *ᵥ v := by
  simp only [dot, mulVec, transpose, sum_mul, mul_sum]
  rw [sum_comm]
  exact sum_congr fun _ => sum_congr fun _ => by rw [← mul_assoc, mul_comm (u _)]

/-- A product of matrices acts as their composition. -/
theorem mul_mulVec : (A * B) *ᵥ x = A *ᵥ B *ᵥ x := by
  funext i
  refine Eq.trans ?_ (transpose_mulVec_dot B (A i) x)
  exact congrArg (· ⬝ᵥ x) (funext fun _ => sum_congr fun _ => mul_comm _ _)

variable {A B}

/-- Matrices with the same action are equal. -/
theorem ext_mulVec (h : ∀ x, A *ᵥ x = B *ᵥ x) : A = B :=
  ext fun i j => by simpa [mulVec] using congrFun (h (basisVector j)) i

/-- A left inverse undoes the action of a matrix. -/
theorem mulVec_mulVec_of_mul_eq_one (h : A * B = 1) : A *ᵥ B *ᵥ x = x := by
  rw [← mul_mulVec, h, one_mulVec]

/-! ## Symmetry -/

/-- The identity is symmetric. -/
theorem isSymm_one : (1 : Matrix n K).IsSymm := isSymm_iff.2 fun _ _ => by simp [one_apply, eq_comm]

/-- The outer product of a vector with itself is symmetric. -/
theorem isSymm_vecMulVec : (vecMulVec u u).IsSymm := isSymm_iff.2 fun _ _ => mul_comm _ _

/-- A multiple of a symmetric matrix is symmetric. -/
theorem IsSymm.smul (hA : A.IsSymm) (c : K) : (c • A).IsSymm := congrArg (c • ·) hA

/-- A sum of symmetric matrices is symmetric. -/
theorem IsSymm.add (hA : A.IsSymm) (hB : B.IsSymm) : (A + B).IsSymm :=
  show A.transpose + B.transpose = A + B by rw [hA, hB]

/-- A difference of symmetric matrices is symmetric. -/
theorem IsSymm.sub (hA : A.IsSymm) (hB : B.IsSymm) : (A - B).IsSymm :=
  show A.transpose - B.transpose = A - B by rw [hA, hB]

/-- A symmetric matrix is self-adjoint. -/
theorem IsSymm.mulVec_dot (hA : A.IsSymm) (u v : Fin n → K) : A *ᵥ u ⬝ᵥ v = u ⬝ᵥ A *ᵥ v := by
  rw [← transpose_mulVec_dot, hA]

/-- A matrix with a symmetric bilinear form is symmetric. -/
theorem isSymm_of_dot_mulVec (h : ∀ u v, u ⬝ᵥ A *ᵥ v = v ⬝ᵥ A *ᵥ u) : A.IsSymm :=
  isSymm_iff.2 fun i j => by simpa [mulVec] using h (basisVector j) (basisVector i)

/-- For symmetric matrices, a left inverse is a right inverse. -/
theorem IsSymm.mul_eq_one (hA : A.IsSymm) (hB : B.IsSymm) (h : A * B = 1) : B * A = 1 := by
  refine ext_mulVec fun x => funext fun i => ?_
  rw [mul_mulVec, one_mulVec, ← dot_basisVector (B *ᵥ A *ᵥ x), hB.mulVec_dot, hA.mulVec_dot,
    mulVec_mulVec_of_mul_eq_one _ h, dot_basisVector]

/-! ## The trace -/

variable (A B)

/-- The trace of a sum. -/
theorem trace_add : (A + B).trace = A.trace + B.trace := sum_add_distrib _ _

/-- The trace of a difference. -/
theorem trace_sub : (A - B).trace = A.trace - B.trace := sum_sub_distrib _ _

/-- The trace of a multiple. -/
theorem trace_smul : (c • A).trace = c * A.trace := (mul_sum _ _).symm

/-- The trace of an outer product is the dot product. -/
theorem trace_vecMulVec : (vecMulVec u v).trace = u ⬝ᵥ v := rfl

/-- The trace of the identity is the dimension. -/
theorem trace_one : (1 : Matrix n K).trace = n := by simp [trace, one_apply, sum_const]

end Matrix

end Formal
