module

public import Formal.Foundation.Linear.InnerProduct
public import Formal.VapnikChervonenkis.Bounds.Defs

/-!
# Shattering with a margin

Signs chosen one at a time keep the signed sum of `r` points of the ball of radius `R` within
`R √r`. Weights that separate that labelling with a margin give (12) by Cauchy-Schwarz. Orthogonal
points attain it.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic
open scoped NatExponent

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V] {r : Nat} {x : Fin r → V} {R Λ ρ : ℝ}

private theorem exists_label_norm_add_le (s x : V) :
    ∃ y, ‖s + (labelSign y : ℝ) • x‖ ^ 2 ≤ ‖s‖ ^ 2 + ‖x‖ ^ 2 := by
  refine ⟨decide (⟪s, x⟫ ≤ 0), ?_⟩
  rw [norm_add_smul_sq, labelSign_sq, labelSign]
  split <;> deduce [*]

/-- Some labelling has a short signed sum `s`. -/
private theorem exists_short_sum (bounded : ∀ i, ‖x i‖ ≤ R) :
    ∃ (y : Fin r → Bool) (s : V), ‖s‖ ^ 2 ≤ r * R ^ 2 ∧ ∀ w, ⟪w, s⟫ = ∑ i, margin w (x i, y i) := by
  induction r with
  | zero => exact ⟨Fin.elim0, 0, by simp [pow_two, le_refl], fun w => by simp [inner_comm w]⟩
  | succ r ih =>
    obtain ⟨y, s, short, total⟩ := ih fun i => bounded i.succ
    obtain ⟨b, step⟩ := exists_label_norm_add_le s (x 0)
    refine ⟨Fin.cons b y, s + (labelSign b : ℝ) • x 0, ?_, fun w => ?_⟩
    · have := pow_le_pow_left (norm_nonneg _) (bounded 0) 2
      push_cast
      deduce [short, step, this]
    · rw [sum_succ, inner_add_right, inner_smul_right, total, add_comm]
      rfl

theorem IsMarginShattered.card_le (shattered : IsMarginShattered Λ ρ x) (bounded : ∀ i, ‖x i‖ ≤ R)
    (hρ : 0 < ρ) : r ≤ (R * Λ / ρ) ^ 2 := by
  obtain rfl | pos := r.eq_zero_or_pos
  · rw [natCast_zero]
    exact sq_nonneg _
  obtain ⟨y, s, short, total⟩ := exists_short_sum bounded
  obtain ⟨w, hw, wide⟩ := shattered y
  have schwarz := calc r * ρ
    _ ≤ ⟪w, s⟫ := by simpa only [total w, sum_const] using sum_le_sum wide
    _ ≤ ‖w‖ * ‖s‖ := inner_le_norm_mul_norm w s
    _ ≤ Λ * ‖s‖ := by gcongr
  have pos : (0 : ℝ) < r := natCast_pos pos
  have square := pow_le_pow_left (le_of_lt (mul_pos pos hρ)) schwarz 2
  refine le_of_mul_le_mul_left ?_ (mul_pos pos (pow_pos hρ 2))
  rw [mul_assoc _ _ (_ ^ 2), ← mul_pow, mul_div_cancel _ (ne_of_gt hρ)]
  deduce [square, mul_le_mul_of_nonneg_left short (sq_nonneg Λ)]

theorem isMarginShattered_of_isOrthogonal (orthogonal : IsOrthogonal x) (length : ∀ i, ‖x i‖ = R)
    (hR : 0 < R) (hΛ : 0 ≤ Λ) (hρ : 0 < ρ) (few : r ≤ (R * Λ / ρ) ^ 2) :
    IsMarginShattered Λ ρ x := by
  refine fun y => ⟨∑ i, (labelSign (y i) * (ρ / R ^ 2)) • x i, le_of_sq_le_sq ?_ hΛ, fun i => ?_⟩
  · simp only [orthogonal.norm_sum_sq, mul_pow, labelSign_sq, length, sum_const]
    calc _ ≤ (R * Λ / ρ) ^ 2 * (1 * (ρ / R ^ 2) ^ 2 * R ^ 2) := by gcongr ?_ * _
      _ = Λ ^ 2 := by field_simp
  · rw [margin, orthogonal.inner_sum, length, mul_assoc,
      div_mul_cancel _ (ne_of_gt (pow_pos hR 2))]
    exact le_of_eq (by rw [← mul_assoc, ← pow_two, labelSign_sq, one_mul])

end VapnikChervonenkis.Bounds
