module

public import Formal.QuasiNewton.MatrixBounds
import Formal.Foundation.Measure.Tactic

/-!
# The direct matrices

For pairs of positive curvature, the direct matrices are the inverses of those of Algorithm 2
(`areInverse_directMatrix`). Their traces and determinants follow from those of one update.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic

variable {K : Type} [OrderedField K] {n : Nat}

/-- `H` and `B` are positive definite, and inverse to each other. -/
structure AreInverse (H B : Matrix n K) : Prop where
  /-- The inverse Hessian is positive definite. -/
  posDef : H.PosDef
  /-- The Hessian is symmetric. -/
  isSymm : B.IsSymm
  /-- Their product is the identity. -/
  mul_eq_one : H * B = 1

namespace AreInverse

variable {H B : Matrix n K} {s y : Fin n → K} (h : AreInverse H B)

private theorem directUpdate_mulVec (B : Matrix n K) (s y x : Fin n → K) :
    directUpdate B s y *ᵥ x =
      B *ᵥ x - (B *ᵥ s ⬝ᵥ x / (s ⬝ᵥ B *ᵥ s)) • B *ᵥ s + (y ⬝ᵥ x / (y ⬝ᵥ s)) • y := by
  funext i
  simp only [directUpdate, add_mulVec, sub_mulVec, smul_mulVec, vecMulVec_mulVec, add_apply,
    sub_apply, smul_apply]
  ring

include h

theorem cancel (x : Fin n → K) : H *ᵥ B *ᵥ x = x := mulVec_mulVec_of_mul_eq_one x h.mul_eq_one

theorem posDef_right : B.PosDef := by
  refine ⟨h.isSymm, fun x hx => ?_⟩
  have positive := h.posDef.pos (B *ᵥ x) fun zero => hx (by rw [← h.cancel x, zero, mulVec_zero])
  rwa [h.cancel, dot_comm] at positive

private theorem form_pos (hd : 0 < y ⬝ᵥ s) : 0 < s ⬝ᵥ B *ᵥ s :=
  h.posDef_right.pos s fun zero => ne_of_gt hd (by rw [zero, dot_zero])

theorem update (hd : 0 < y ⬝ᵥ s) : AreInverse (bfgsUpdate H s y) (directUpdate B s y) := by
  refine ⟨posDef_bfgsUpdate h.posDef hd,
    (h.isSymm.sub ((isSymm_vecMulVec _).smul _)).add ((isSymm_vecMulVec _).smul _),
    ext_mulVec fun x => ?_⟩
  have hq := ne_of_gt (h.form_pos hd)
  have curved := ne_of_gt hd
  have secant : s ⬝ᵥ directUpdate B s y *ᵥ x = y ⬝ᵥ x := by
    simp only [directUpdate_mulVec, dot_add, dot_sub, dot_smul, h.isSymm.mulVec_dot, dot_comm s y]
    field_simp
  have projected : project s y (directUpdate B s y *ᵥ x) =
      B *ᵥ (x - (B *ᵥ s ⬝ᵥ x / (s ⬝ᵥ B *ᵥ s)) • s) := by
    rw [project, secant, directUpdate_mulVec, mulVec_sub, mulVec_smul]
    funext i
    simp only [sub_apply, add_apply]
    ring
  rw [mul_mulVec, one_mulVec, bfgsUpdate_mulVec, projected, secant, h.cancel, dot_sub, dot_smul]
  funext i
  simp only [sub_apply, add_apply, smul_apply]
  field_simp

theorem trace_directUpdate_le (hd : 0 < y ⬝ᵥ s) :
    (directUpdate B s y).trace ≤ B.trace + normSq y / (y ⬝ᵥ s) := by
  have hq := h.form_pos hd
  simp only [directUpdate, trace_add, trace_sub, trace_smul, trace_vecMulVec, ← normSq.eq_1]
  exact le_of_sub_eq (div_nonneg (normSq_nonneg (B *ᵥ s)) (le_of_lt hq)) (by ring)

/-- The update is two changes of rank one, of which the first keeps the determinant. -/
theorem det_directUpdate (hd : 0 < y ⬝ᵥ s) :
    (directUpdate B s y).det = B.det * (y ⬝ᵥ s / (s ⬝ᵥ B *ᵥ s)) := by
  have hq := h.form_pos hd
  obtain ⟨v, hv⟩ : ∃ v, v = (1 / (y ⬝ᵥ s)) • y - (1 / (s ⬝ᵥ B *ᵥ s)) • B *ᵥ s := ⟨_, rfl⟩
  have orthogonal : v ⬝ᵥ s = 0 := by
    rw [hv, sub_dot, smul_dot, smul_dot, h.isSymm.mulVec_dot, div_mul_cancel 1 (ne_of_gt hd),
      div_mul_cancel 1 (ne_of_gt hq), sub_self]
  have first := det_add_vecMulVec B (B *ᵥ s) (H *ᵥ v)
  rw [h.isSymm, mulVec_mulVec_of_mul_eq_one v (h.posDef.isSymm.mul_eq_one h.isSymm h.mul_eq_one),
    h.posDef.isSymm.mulVec_dot, h.cancel, orthogonal, add_zero, one_mul] at first
  have row : (B + vecMulVec (B *ᵥ s) v).transpose *ᵥ s = B *ᵥ s + (B *ᵥ s ⬝ᵥ s) • v := by
    rw [← vecMulVec_mulVec, ← congrArg (· *ᵥ s + vecMulVec v (B *ᵥ s) *ᵥ s) h.isSymm, ← add_mulVec]
    exact congrArg (· *ᵥ s) (ext fun i j => congrArg (B j i + ·) (mul_comm _ _))
  have second := det_add_vecMulVec (B + vecMulVec (B *ᵥ s) v) ((1 / (s ⬝ᵥ B *ᵥ s)) • (y - B *ᵥ s)) s
  rw [row, first, dot_smul, dot_sub, dot_comm s y, h.isSymm.mulVec_dot] at second
  refine (congrArg det (ext fun i j => ?_)).trans (second.trans (by deduce [hq]))
  simp only [directUpdate, hv, add_entry, sub_entry, smul_entry, vecMulVec_apply, add_apply,
    sub_apply, smul_apply]
  deduce [hq, hd]

end AreInverse

variable {M t m : Nat} {s y : Nat → Fin n → K} (newest : 0 < y t ⬝ᵥ s t)
  (stored : ∀ i < m, 0 < y (storedPair M t i) ⬝ᵥ s (storedPair M t i))

include newest stored

theorem areInverse_directMatrix :
    AreInverse (inverseMatrix M s y t m) (directMatrix M s y t m) := by
  induction m with
  | zero =>
    have hy := normSq_pos_of_dot_pos newest
    rw [inverseMatrix, directMatrix, dot_comm (s t), ← normSq]
    refine ⟨(smul_one_prec_smul_one (div_pos newest hy)).posDef (le_refl 0), isSymm_one.smul _,
      ext_mulVec fun x => funext fun i => ?_⟩
    simp only [mul_mulVec, smul_mulVec, one_mulVec, smul_apply]
    field_simp
  | succ m ih => exact (ih fun i hi => stored i (by omega)).update (stored m m.lt_succ_self)

theorem trace_directMatrix_le :
    (directMatrix M s y t m).trace ≤ (directMatrix M s y t 0).trace +
      ∑ i < m, normSq (y (storedPair M t i)) / (y (storedPair M t i) ⬝ᵥ s (storedPair M t i)) := by
  induction m with
  | zero => exact le_of_eq (add_zero _).symm
  | succ m ih =>
    have earlier (i) (hi : i < m) := stored i (Nat.lt_succ_of_lt hi)
    rw [sumRange_succ, ← add_assoc]
    linarith only [ih earlier, show (directMatrix M s y t (m + 1)).trace ≤ _ from
      (areInverse_directMatrix newest earlier).trace_directUpdate_le (stored m m.lt_succ_self)]

theorem det_directMatrix :
    (directMatrix M s y t m).det = (directMatrix M s y t 0).det *
      ∏ i : Fin m, y (storedPair M t i) ⬝ᵥ s (storedPair M t i) /
        (s (storedPair M t i) ⬝ᵥ directMatrix M s y t i *ᵥ s (storedPair M t i)) := by
  induction m with
  | zero => exact (mul_one _).symm
  | succ m ih =>
    have earlier (i) (hi : i < m) := stored i (Nat.lt_succ_of_lt hi)
    rw [directMatrix.eq_2, (areInverse_directMatrix newest earlier).det_directUpdate
      (stored m m.lt_succ_self), ih earlier, mul_assoc]
    rfl

omit newest stored

variable {lam Λ : K}

/-- The chain of inequalities (3.11). -/
theorem trace_directMatrix_chain (hlam : 0 < lam) (hM : 1 ≤ M) (ht : 1 ≤ t)
    (pairs : ∀ j, t - min t M < j → j ≤ t → IsCurvaturePair lam Λ (s j) (y j)) :
    let B := directMatrix M s y t
    let total := ∑ i < min t M,
      normSq (y (storedPair M t i)) / (y (storedPair M t i) ⬝ᵥ s (storedPair M t i))
    (B (min t M)).trace ≤ (B 0).trace + total ∧
      (B 0).trace + total ≤ (B 0).trace + (min t M : Nat) * Λ ∧
      (B 0).trace + (min t M : Nat) * Λ ≤ (n + M) * Λ := by
  obtain ⟨newest, stored⟩ := stored_cases hM ht pairs
  refine ⟨trace_directMatrix_le (newest.dot_pos hlam) fun i hi => (stored i hi).dot_pos hlam,
    ?_, ?_⟩
  · rw [← sum_const]
    gcongr
    exact sum_le_sum fun i => ((stored i i.isLt).ratio_lt hlam).le
  · rw [directMatrix, trace_smul, trace_one, dot_comm (s t), mul_comm, add_mul]
    have steep : y t ⬝ᵥ y t / (y t ⬝ᵥ s t) < Λ := newest.ratio_lt hlam
    have hΛ : 0 < Λ := by linarith [newest.lt]
    gcongr
    exact Nat.min_le_right t M

end QuasiNewton
