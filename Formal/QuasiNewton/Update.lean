module

public import Formal.QuasiNewton.Defs
import Formal.Foundation.Measure.Tactic

/-!
# One BFGS update

The update of `H` has the quadratic form `zᵀHz + ρ (sᵀx)²`, where `z` is the projection of `x` along
`y` onto the complement of `s`. This keeps `H` positive definite and changes its bounds in a way
that does not depend on the dimension (`prec_bfgsUpdate`, `bfgsUpdate_prec`).
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic

variable {K : Type} [OrderedField K] {n : Nat} {H : Matrix n K} {s y x : Fin n → K} {lam Λ c : K}

/-! ## Curvature pairs -/

namespace IsCurvaturePair

theorem lt_dot (h : IsCurvaturePair lam Λ s y) : lam * normSq s < y ⬝ᵥ s := by
  obtain ⟨hs, A, lower, -, rfl⟩ := h
  rw [dot_comm _ s]
  exact (smul_one_prec_iff.1 lower).2 s hs

theorem dot_lt (h : IsCurvaturePair lam Λ s y) : y ⬝ᵥ s < Λ * normSq s := by
  obtain ⟨hs, A, -, upper, rfl⟩ := h
  rw [dot_comm _ s]
  exact (prec_smul_one_iff.1 upper).2 s hs

theorem lt (h : IsCurvaturePair lam Λ s y) : lam < Λ :=
  have ⟨hs, _, lower, upper, _⟩ := h
  lower.lt upper hs

theorem dot_pos (h : IsCurvaturePair lam Λ s y) (hlam : 0 < lam) : 0 < y ⬝ᵥ s :=
  calc 0 < lam * normSq s := mul_pos hlam (normSq_pos h.1)
    _ < y ⬝ᵥ s := h.lt_dot

theorem ratio_lt (h : IsCurvaturePair lam Λ s y) (hlam : 0 < lam) : normSq y / (y ⬝ᵥ s) < Λ := by
  rw [div_lt_iff (h.dot_pos hlam)]
  obtain ⟨hs, A, lower, upper, rfl⟩ := h
  rw [dot_comm _ s]
  exact (lower.posDef (le_of_lt hlam)).normSq_mulVec_lt upper hs

theorem lt_ratio (h : IsCurvaturePair lam Λ s y) (hlam : 0 < lam) : lam < normSq y / (y ⬝ᵥ s) := by
  have hs := normSq_pos h.1
  have hd := h.dot_pos hlam
  calc lam < y ⬝ᵥ s / normSq s := (lt_div_iff hs).2 h.lt_dot
    _ ≤ normSq y / (y ⬝ᵥ s) := by simpa only [div_le_div_iff hs hd, pow_two] using dot_sq_le y s

end IsCurvaturePair

/-! ## The projection -/

/-- The projection `(I - ρ y sᵀ) x` of `x` along `y` onto the orthogonal complement of `s`. -/
def project (s y x : Fin n → K) : Fin n → K := x - (s ⬝ᵥ x / (y ⬝ᵥ s)) • y

private theorem factor_mulVec (s y x : Fin n → K) :
    (1 - (1 / (y ⬝ᵥ s)) • vecMulVec y s) *ᵥ x = project s y x := by
  funext i
  simp only [project, sub_mulVec, one_mulVec, smul_mulVec, vecMulVec_mulVec, sub_apply, smul_apply]
  ring

/-- The norm of the projection is `‖y‖ ‖s‖ / yᵀs` at most. -/
private theorem normSq_project_le (hd : 0 < y ⬝ᵥ s) (x : Fin n → K) :
    (y ⬝ᵥ s) ^ 2 * normSq (project s y x) ≤ normSq y * normSq s * normSq x := by
  have orthogonal : project s y x ⬝ᵥ s = 0 := by
    rw [project, sub_dot, smul_dot, div_mul_cancel _ (ne_of_gt hd), dot_comm, sub_self]
  have square : normSq (project s y x) = project s y x ⬝ᵥ (x - (s ⬝ᵥ x / (y ⬝ᵥ s)) • y) := rfl
  generalize project s y x = z at *
  have paired : ((y ⬝ᵥ s) • z - (z ⬝ᵥ y) • s) ⬝ᵥ x = (y ⬝ᵥ s) * normSq z := by
    simp only [square, dot_sub, dot_smul, sub_dot, smul_dot]
    deduce [*]
  have cauchy := dot_sq_le ((y ⬝ᵥ s) • z - (z ⬝ᵥ y) • s) x
  simp only [paired, normSq_sub, normSq_smul, smul_dot, dot_smul, orthogonal] at cauchy
  have bound := mul_le_mul_of_nonneg_right
    (bessel_inequality (y := y) (normSq_pos_of_dot_pos (by rwa [dot_comm])) orthogonal)
    (normSq_nonneg x)
  by_cases zero : normSq z = 0
  · rw [zero, mul_zero]
    sign
  · exact le_of_mul_le_mul_right (c := normSq z) (by linarith only [cauchy, bound])
      (lt_of_le_of_ne (normSq_nonneg z) (Ne.symm zero))

private theorem normSq_le_of_project (hd : 0 < y ⬝ᵥ s) (hc : 0 < c) (x : Fin n → K) :
    normSq x ≤ (c + normSq y / (y ⬝ᵥ s)) *
      (1 / c * normSq (project s y x) + (s ⬝ᵥ x) ^ 2 / (y ⬝ᵥ s)) := by
  have split : normSq x = normSq (project s y x + (s ⬝ᵥ x / (y ⬝ᵥ s)) • y) :=
    congrArg normSq (funext fun i => by simp only [project, add_apply, sub_apply]; ring)
  rw [split, normSq_add, normSq_smul, dot_smul]
  generalize project s y x = z
  have cauchy := dot_sq_le z y
  -- The two sides differ by this sum, over `c yᵀs`.
  have spare := add_nonneg (sq_nonneg (z ⬝ᵥ y - c * (s ⬝ᵥ x))) (sub_nonneg.2 cauchy)
  exact le_of_sub_eq (div_nonneg spare (le_of_lt (mul_pos hc hd))) (by deduce [hc, hd])

/-! ## The update -/

theorem bfgsUpdate_mulVec (H : Matrix n K) (s y x : Fin n → K) :
    bfgsUpdate H s y *ᵥ x =
      H *ᵥ project s y x + ((s ⬝ᵥ x - y ⬝ᵥ H *ᵥ project s y x) / (y ⬝ᵥ s)) • s := by
  rw [bfgsUpdate, add_mulVec, mul_mulVec, mul_mulVec, factor_mulVec]
  funext i
  simp only [sub_mulVec, one_mulVec, smul_mulVec, vecMulVec_mulVec, add_apply, sub_apply,
    smul_apply]
  ring

theorem dot_bfgsUpdate_mulVec (H : Matrix n K) (s y u v : Fin n → K) :
    u ⬝ᵥ bfgsUpdate H s y *ᵥ v =
      project s y u ⬝ᵥ H *ᵥ project s y v + (s ⬝ᵥ u) * (s ⬝ᵥ v) / (y ⬝ᵥ s) := by
  rw [bfgsUpdate_mulVec, project.eq_1 s y u, dot_add, dot_smul, sub_dot, smul_dot, dot_comm u s]
  ring

theorem isSymm_bfgsUpdate (hH : H.IsSymm) (s y : Fin n → K) : (bfgsUpdate H s y).IsSymm :=
  isSymm_of_dot_mulVec fun u v => by
    rw [dot_bfgsUpdate_mulVec, dot_bfgsUpdate_mulVec, ← hH.mulVec_dot, dot_comm, mul_comm]

theorem posDef_bfgsUpdate (hH : H.PosDef) (hd : 0 < y ⬝ᵥ s) : (bfgsUpdate H s y).PosDef := by
  refine ⟨isSymm_bfgsUpdate hH.isSymm s y, fun x hx => ?_⟩
  rw [dot_bfgsUpdate_mulVec, ← pow_two]
  by_cases orthogonal : s ⬝ᵥ x = 0
  · rw [show project s y x = x from funext fun _ => by simp [project, orthogonal]]
    exact add_pos_of_pos_of_nonneg (hH.pos x hx) (by sign)
  · exact add_pos_of_nonneg_of_pos (hH.nonneg _) (div_pos (sq_pos_of_ne_zero orthogonal) hd)

/-- An update adds at most `Λ` to the upper bound `c` of the inverse of `H`. -/
theorem prec_bfgsUpdate (pair : IsCurvaturePair lam Λ s y) (hlam : 0 < lam) (hc : 0 < c)
    (lower : (1 / c) • 1 ≺ H) : (1 / (c + Λ)) • 1 ≺ bfgsUpdate H s y := by
  have hd := pair.dot_pos hlam
  have hΛ : 0 < Λ := by linarith [pair.lt]
  have definite := posDef_bfgsUpdate (lower.posDef (by sign)) hd
  refine smul_one_prec_iff.2 ⟨definite.isSymm, fun x hx => ?_⟩
  rw [div_eq_mul_inv, one_mul, mul_comm, ← div_eq_mul_inv, div_lt_iff (by sign), mul_comm]
  have pos := definite.pos x hx
  calc normSq x ≤ _ := normSq_le_of_project hd hc x
    _ ≤ (c + normSq y / (y ⬝ᵥ s)) * (x ⬝ᵥ bfgsUpdate H s y *ᵥ x) := by
      rw [dot_bfgsUpdate_mulVec, ← pow_two]
      gcongr
      exact lower.le_dot_mulVec _
    _ < (c + Λ) * (x ⬝ᵥ bfgsUpdate H s y *ᵥ x) := by
      gcongr
      exact pair.ratio_lt hlam

/-- An update takes the upper bound `c` of `H` to `(Λ / lam) c + 1 / lam`. -/
theorem bfgsUpdate_prec (pair : IsCurvaturePair lam Λ s y) (hlam : 0 < lam) (hc : 0 ≤ c)
    (upper : H ≺ c • 1) : bfgsUpdate H s y ≺ (Λ / lam * c + 1 / lam) • 1 := by
  refine prec_smul_one_iff.2 ⟨isSymm_bfgsUpdate (prec_smul_one_iff.1 upper).1 s y, fun x hx => ?_⟩
  have hd := pair.dot_pos hlam
  have short : normSq s / (y ⬝ᵥ s) < 1 / lam := by
    rw [lt_div_iff hlam, div_mul_eq_mul_div, div_lt_iff hd, one_mul, mul_comm]
    exact pair.lt_dot
  have projected : normSq (project s y x) ≤ Λ * (1 / lam) * normSq x :=
    calc normSq (project s y x)
      _ ≤ normSq y / (y ⬝ᵥ s) * (normSq s / (y ⬝ᵥ s)) * normSq x := by
        simp only [div_mul_eq_mul_div, mul_div_assoc', le_div_iff hd]
        linarith only [normSq_project_le hd x]
      _ ≤ Λ * (1 / lam) * normSq x := by
        have steep := pair.ratio_lt hlam
        have hΛ : 0 < Λ := by linarith [pair.lt]
        gcongr ?_ * ?_ * _
  have pos := normSq_pos hx
  rw [dot_bfgsUpdate_mulVec]
  linear_combination upper.dot_mulVec_le (project s y x) + c * projected + normSq x * short +
    dot_sq_le s x / (y ⬝ᵥ s)

end QuasiNewton
