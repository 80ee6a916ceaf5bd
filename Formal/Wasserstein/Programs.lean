module

public import Formal.Wasserstein.Knapsack
import Formal.Foundation.Measure.Tactic

/-!
# The linear programs have the knapsack value

For a fixed multiplier `λ`, the least feasible `sᵢ` in (10a) is `(1 - λ cᵢ)₊`, where `cᵢ` is the
cost of sample `i`. So (10a) is the dual of the knapsack problem. Program (10b) is (10a) with the
margins negated.
-/

@[expose] public section

namespace Wasserstein

open Formal Formal.Tactic

variable {K : Type} [OrderedField K] {N : Nat} {κ ε b l x : K} {m : Fin N → K} {v : Variables K N}

theorem cost_of_nonpos (h : x ≤ 0) : cost κ b x = 0 := if_pos h
theorem cost_of_pos (h : 0 < x) : cost κ b x = min κ (x / b) := if_neg (not_le.2 h)
theorem cost_le (hκ : 0 ≤ κ) : cost κ b x ≤ κ := by
  rw [cost]
  split
  · exact hκ
  · exact min_le_left _ _

theorem cost_nonneg (hκ : 0 ≤ κ) (hb : 0 ≤ b) : 0 ≤ cost κ b x := by
  by_cases h : 0 < x
  · rw [cost_of_pos h]
    exact le_min hκ (by sign)
  · exact le_of_eq (cost_of_nonpos (not_lt.1 h)).symm

private theorem FeasibleA.slack_le (h : FeasibleA κ m b v) (i : Fin N) (hb : 0 < m i → 0 < b) :
    max (1 - v.lam * cost κ b (m i)) 0 ≤ v.s i := by
  obtain ⟨move, flip, bound, -, hr, ht, hs⟩ := h i
  refine max_le ?_ hs
  by_cases pos : 0 < m i
  · have hb := hb pos
    have := mul_le_mul_of_nonneg_right bound (le_of_lt (div_pos pos hb))
    rw [mul_assoc, mul_div_cancel _ (ne_of_gt hb)] at this
    rw [cost_of_pos pos, min_def]
    split
    · deduce [flip, mul_nonneg ht (le_of_lt pos)]
    · deduce [move, this]
  · rw [cost_of_nonpos (not_lt.1 pos)]
    deduce [move, mul_le_mul_of_nonneg_left (not_lt.1 pos) hr]

private theorem feasibleA_of_multiplier (hκ : 0 ≤ κ) (hb : ∀ i, 0 < m i → 0 < b) (hl : 0 ≤ l) :
    FeasibleA κ m b ⟨l, fun i => max (1 - l * cost κ b (m i)) 0,
      fun i => if 0 < m i then l / b else 0, fun _ => 0⟩ := by
  intro i
  have slack {y : K} (h : cost κ b (m i) ≤ y) : 1 - l * y ≤ max (1 - l * cost κ b (m i)) 0 :=
    calc 1 - l * y ≤ 1 - l * cost κ b (m i) := by gcongr
      _ ≤ max (1 - l * cost κ b (m i)) 0 := le_max_left _ _
  by_cases pos : 0 < m i
  · have hb := hb i pos
    have move := slack (y := m i / b) (by simpa only [cost_of_pos pos] using min_le_right _ _)
    rw [show l * (m i / b) = l / b * m i by deduce] at move
    simp [pos, move, slack (cost_le hκ), div_mul_cancel l (ne_of_gt hb), hl, le_max_right,
      div_nonneg hl (le_of_lt hb)]
  · have stay := slack (le_of_eq (cost_of_nonpos (not_lt.1 pos)))
    rw [mul_zero, sub_zero] at stay
    simp [pos, stay, slack (cost_le hκ), hl, le_max_right]

theorem isLeast_programA (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (hb : 0 ≤ b)
    (nondegenerate : ∀ i, 0 < m i → 0 < b) : IsLeast (programA κ ε m b) (knapsack κ ε m b) := by
  constructor
  · obtain ⟨l, hl, value⟩ := (exists_eq_knapsack κ hε m b).2
    rw [value, dualBound_div hN]
    exact ⟨_, feasibleA_of_multiplier hκ nondegenerate hl, rfl⟩
  · rintro _ ⟨v, feasible, rfl⟩
    obtain ⟨-, -, bound, -, hr, -⟩ := feasible ⟨0, hN⟩
    have hl : 0 ≤ v.lam := by linarith only [mul_nonneg hr hb, bound]
    calc knapsack κ ε m b ≤ _ := knapsack_le hε hl
      _ = v.lam * ε + 1 / N * ∑ i, max (1 - v.lam * cost κ b (m i)) 0 := dualBound_div hN ..
      _ ≤ v.lam * ε + 1 / N * ∑ i, v.s i := by
        gcongr with i
        exact FeasibleA.slack_le feasible i (nondegenerate i)

theorem programB_eq : programB κ ε m b = programA κ ε (fun i => -m i) b := by
  simp only [programA, programB, FeasibleA, FeasibleB, mul_neg, sub_eq_add_neg, neg_neg]

end Wasserstein
