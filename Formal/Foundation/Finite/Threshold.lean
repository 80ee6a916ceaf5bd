module

public import Formal.Foundation.Finite.Tactic

/-!
# Choosing the largest gains within a budget

Among items of unit cost, the best fractional choice takes those whose gain is above a threshold,
and shares out what is left of the budget among those at it.
-/

@[expose] public section

namespace Formal

open Tactic

variable {K : Type} [OrderedField K] {N : Nat}

private def above (a : Fin N → K) (μ : K) : K := ∑ i, if μ < a i then 1 else 0
private def atLeast (a : Fin N → K) (μ : K) : K := ∑ i, if μ ≤ a i then 1 else 0

/-- If the items above `μ` are too many, so are those from the next gain on. -/
private theorem exists_next {a : Fin N → K} {μ B : K} (hB : 0 ≤ B) (many : B < above a μ) :
    ∃ j, μ < a j ∧ B < atLeast a (a j) := by
  have some : ∃ i, μ < a i := by
    by_contra none
    rw [above, sum_eq_zero fun i => if_neg fun h => none ⟨i, h⟩] at many
    exact not_le.2 many hB
  obtain ⟨j, larger, least⟩ := exists_min_image a some
  refine ⟨j, larger, lt_of_lt_of_le many (sum_le_sum fun i => ?_)⟩
  by_cases h : μ < a i
  · rw [if_pos h, if_pos (least i h)]
    exact le_refl _
  · rw [if_neg h]
    split <;> sign

/-- A choice `p` within the budget `B`, and a threshold `μ` that shows it to be the best. -/
theorem exists_threshold (a : Fin N → K) {B : K} (hB : 0 ≤ B) : ∃ (μ : K) (p : Fin N → K), 0 ≤ μ ∧
    (∀ i, 0 ≤ p i ∧ p i ≤ 1 ∧ p i * (a i - μ) = max (a i - μ) 0) ∧
      ∑ i, p i ≤ B ∧ μ * ∑ i, p i = μ * B := by
  by_cases all : above a 0 ≤ B
  · refine ⟨0, fun i => if 0 < a i then 1 else 0, le_refl 0, fun i => ?_, all, by simp⟩
    by_cases pos : 0 < a i
    · simp [pos, zero_le_one, le_refl, max_eq_left (le_of_lt pos)]
    · simp [pos, zero_le_one, le_refl, max_eq_right (not_lt.1 pos)]
  obtain ⟨j, ⟨pos, many⟩, greatest⟩ := exists_max_image a (exists_next hB (not_le.1 all))
  have few : above a (a j) ≤ B := not_lt.1 fun many =>
    have ⟨k, larger, many⟩ := exists_next hB many
    not_le.2 larger (greatest k ⟨lt_trans pos larger, many⟩)
  obtain ⟨θ, h0, h1, spent⟩ : ∃ θ : K, 0 ≤ θ ∧ θ ≤ 1 ∧
      (1 - θ) * above a (a j) + θ * atLeast a (a j) = B := by
    have wide := sub_pos.2 (lt_of_le_of_lt few many)
    exact ⟨(B - above a (a j)) / (atLeast a (a j) - above a (a j)),
      div_nonneg (sub_nonneg.2 few) (le_of_lt wide), (div_le_iff wide).2 (by linarith only [many]),
      by deduce [ne_of_gt wide]⟩
  rw [above, atLeast, mul_sum, mul_sum, ← sum_add_distrib] at spent
  refine ⟨a j, _, le_of_lt pos, fun i => ?_, le_of_eq spent, by rw [spent]⟩
  rcases lt_trichotomy (a j) (a i) with h | h | h
  · rw [if_pos h, if_pos (le_of_lt h), max_eq_left (sub_nonneg.2 (le_of_lt h))]
    simp [sub_add_cancel, zero_le_one, le_refl]
  · simp [h, lt_irrefl, h0, h1, max_eq_left (le_refl (0 : K))]
  · rw [if_neg (not_lt.2 (le_of_lt h)), if_neg (not_le.2 h), max_eq_right (by linarith only [h])]
    simp [zero_le_one, le_refl]

end Formal
