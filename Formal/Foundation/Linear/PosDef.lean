module

public import Formal.Foundation.Linear.Matrix

/-!
# Positive definite matrices

`A.PosDef` includes symmetry, and `A ≺ B` says that `B - A` is positive definite. The comparison
with a multiple of the identity is a bound on the quadratic form (`smul_one_prec_iff`,
`prec_smul_one_iff`), and it bounds `A *ᵥ x` (`PosDef.normSq_mulVec_le`).
-/

@[expose] public section

namespace Formal

variable {K : Type} [OrderedField K] {n : Nat}

/-- `A` is symmetric, and `xᵀ A x > 0` for every `x ≠ 0`. -/
structure Matrix.PosDef (A : Matrix n K) : Prop where
  /-- The matrix is symmetric. -/
  isSymm : A.IsSymm
  /-- Its quadratic form is positive. -/
  pos : ∀ x : Fin n → K, x ≠ 0 → 0 < x ⬝ᵥ A *ᵥ x

/-- The strict Loewner order, written `A ≺ B`: the matrix `B - A` is positive definite. -/
def Matrix.Prec (A B : Matrix n K) : Prop := (B - A).PosDef

@[inherit_doc] scoped infix:50 " ≺ " => Matrix.Prec

namespace Matrix

variable {A : Matrix n K} {c d : K} {x : Fin n → K}

/-- The form of a positive definite matrix is nonnegative. -/
theorem PosDef.nonneg (h : A.PosDef) (x : Fin n → K) : 0 ≤ x ⬝ᵥ A *ᵥ x := by
  by_cases zero : x = 0
  · simp [zero]
  · exact le_of_lt (h.pos x zero)

/-- A positive definite matrix has no kernel. -/
theorem PosDef.mulVec_ne_zero (h : A.PosDef) (hx : x ≠ 0) : A *ᵥ x ≠ 0 := fun zero =>
  ne_of_gt (h.pos x hx) (by rw [zero, dot_zero])

/-- The form of a scalar matrix. -/
theorem dot_smul_one_mulVec (c : K) (x : Fin n → K) :
    x ⬝ᵥ (c • (1 : Matrix n K)) *ᵥ x = c * normSq x := by
  rw [smul_mulVec, one_mulVec, dot_smul, normSq]

private theorem isSymm_sub_smul_one_iff : (A - c • 1).IsSymm ↔ A.IsSymm := by
  simp only [isSymm_iff, sub_entry, smul_entry, one_apply]
  refine forall_congr' fun i => forall_congr' fun j => ?_
  simp only [eq_comm (a := j), sub_eq_add_neg, add_left_inj]

private theorem isSymm_smul_one_sub_iff : (c • 1 - A).IsSymm ↔ A.IsSymm := by
  simp only [isSymm_iff, sub_entry, smul_entry, one_apply]
  refine forall_congr' fun i => forall_congr' fun j => ?_
  simp only [eq_comm (a := j), sub_eq_add_neg, add_right_inj,
    neg_eq_iff_eq_neg, neg_neg]

private theorem posDef_iff : A.PosDef ↔ A.IsSymm ∧ ∀ x : Fin n → K, x ≠ 0 → 0 < x ⬝ᵥ A *ᵥ x :=
  ⟨fun h => ⟨h.1, h.2⟩, fun h => ⟨h.1, h.2⟩⟩

/-- A strict lower bound on the eigenvalues, by the quadratic form. -/
theorem smul_one_prec_iff :
    c • 1 ≺ A ↔ A.IsSymm ∧ ∀ x : Fin n → K, x ≠ 0 → c * normSq x < x ⬝ᵥ A *ᵥ x := by
  simp only [Prec, posDef_iff, isSymm_sub_smul_one_iff, sub_mulVec, dot_sub, dot_smul_one_mulVec,
    sub_pos]

/-- A strict upper bound on the eigenvalues, by the quadratic form. -/
theorem prec_smul_one_iff :
    A ≺ c • 1 ↔ A.IsSymm ∧ ∀ x : Fin n → K, x ≠ 0 → x ⬝ᵥ A *ᵥ x < c * normSq x := by
  simp only [Prec, posDef_iff, isSymm_smul_one_sub_iff, sub_mulVec, dot_sub, dot_smul_one_mulVec,
    sub_pos]

/-- A lower bound on the eigenvalues bounds the form at every vector. -/
theorem Prec.le_dot_mulVec (h : c • 1 ≺ A) (x : Fin n → K) : c * normSq x ≤ x ⬝ᵥ A *ᵥ x := by
  simpa only [sub_mulVec, dot_sub, dot_smul_one_mulVec, sub_nonneg] using PosDef.nonneg h x

/-- An upper bound on the eigenvalues bounds the form at every vector. -/
theorem Prec.dot_mulVec_le (h : A ≺ c • 1) (x : Fin n → K) : x ⬝ᵥ A *ᵥ x ≤ c * normSq x := by
  simpa only [sub_mulVec, dot_sub, dot_smul_one_mulVec, sub_nonneg] using PosDef.nonneg h x

/-- A lower bound on the eigenvalues may be lowered. -/
theorem Prec.mono_left (h : c • 1 ≺ A) (hdc : d ≤ c) : d • 1 ≺ A := by
  rw [smul_one_prec_iff] at h ⊢
  exact ⟨h.1, fun x hx => lt_of_le_of_lt (mul_le_mul_of_nonneg_right hdc (by sign)) (h.2 x hx)⟩

/-- An upper bound on the eigenvalues may be raised. -/
theorem Prec.mono_right (h : A ≺ c • 1) (hcd : c ≤ d) : A ≺ d • 1 := by
  rw [prec_smul_one_iff] at h ⊢
  exact ⟨h.1, fun x hx => lt_of_lt_of_le (h.2 x hx) (mul_le_mul_of_nonneg_right hcd (by sign))⟩

/-- A matrix above a nonnegative scalar is positive definite. -/
theorem Prec.posDef (h : c • 1 ≺ A) (hc : 0 ≤ c) : A.PosDef := by
  rw [smul_one_prec_iff] at h
  exact ⟨h.1, fun x hx => lt_of_le_of_lt (by sign) (h.2 x hx)⟩

/-- Scalar matrices are ordered as their scalars. -/
theorem smul_one_prec_smul_one (h : c < d) : c • (1 : Matrix n K) ≺ d • 1 :=
  smul_one_prec_iff.2 ⟨isSymm_one.smul d, fun x hx => by
    simpa only [dot_smul_one_mulVec] using mul_lt_mul_of_pos_right h (normSq_pos hx)⟩

/-- In a space with a nonzero vector, a lower bound of a matrix is less than an upper bound. -/
theorem Prec.lt (lower : c • 1 ≺ A) (upper : A ≺ d • 1) (hx : x ≠ 0) : c < d :=
  not_le.1 fun hdc => not_le.2 ((smul_one_prec_iff.1 lower).2 x hx)
    ((upper.mono_right hdc).dot_mulVec_le x)

/-- If `0 ≺ A ≺ c I`, then `A² ≺ c A`. -/
theorem PosDef.normSq_mulVec_lt (hA : A.PosDef) (upper : A ≺ c • 1) (hx : x ≠ 0) :
    normSq (A *ᵥ x) < c * (x ⬝ᵥ A *ᵥ x) := by
  have image := (prec_smul_one_iff.1 upper).2 _ (hA.mulVec_ne_zero hx)
  have rest := hA.nonneg (c • x - A *ᵥ x)
  simp only [mulVec_sub, mulVec_smul, sub_dot, dot_sub, smul_dot, dot_smul,
    ← hA.isSymm.mulVec_dot x (A *ᵥ x)] at rest
  have hc : 0 < c := not_le.1 fun hc => not_le.2 (hA.pos x hx)
    (by simpa using (upper.mono_right hc).dot_mulVec_le x)
  refine not_le.1 fun h => ?_
  have scaled := mul_le_mul_of_nonneg_left h (le_of_lt hc)
  simp only [normSq] at image scaled
  deduce [image, rest, scaled]

/-- If `0 ≺ A ≺ c I`, then `‖A x‖ ≤ c ‖x‖`. -/
theorem PosDef.normSq_mulVec_le (hA : A.PosDef) (upper : A ≺ c • 1) (hc : 0 ≤ c)
    (x : Fin n → K) : normSq (A *ᵥ x) ≤ c ^ 2 * normSq x := by
  by_cases zero : x = 0
  · simp [zero, normSq]
  · have := hA.normSq_mulVec_lt upper zero
    have := mul_le_mul_of_nonneg_left (upper.dot_mulVec_le x) hc
    grind only

end Matrix

end Formal
