module

public import Formal.Certificate.Table.Score
public import Formal.Foundation.Finite.Card

/-!
# Counting the rows with a small margin
-/

@[expose] public section

namespace Formal.Certificate

open scoped FinIndex

/-- A statistic that counts the rows whose margin is below `reach ≥ 1` units of its last place. -/
noncomputable def Scorer.below (S : Scorer) (reach row : Nat) : Nat :=
  Nat.sub 1 (Nat.div (S.right row) reach)

/-- A statistic that is positive on some rows totals at least their number. -/
theorem ncard_le_total {f : Nat → Nat} {rows : List Nat} {s : Set (Fin rows.length)}
    (h : ∀ i ∈ s, f rows[i] ≠ 0) : s.ncard ≤ total f rows := by
  induction rows with
  | nil => simp [show s = ∅ from Set.ext fun i => i.elim0]
  | cons row rows ih =>
    have rest := ih (s := Fin.succ ⁻¹' s) fun i => h i.succ
    have first : (0 : Fin (rows.length + 1)) ∈ s → f row ≠ 0 := h 0
    refine Nat.le_trans (Nat.le_of_eq (Set.ncard_fin_succ s)) ?_
    change _ ≤ f row + total f rows
    split
    · have := first ‹_›
      omega
    · omega

/-- A row that is not counted has a positive margin of at least `reach` units. -/
theorem Scorer.le_margin {ℝ : Type} [Reals ℝ] {S : Scorer} {reach row : Nat} (fits : S.fits = true)
    (small : S.excess row = 0) (uncounted : S.below reach row = 0) :
    0 < S.margin ℝ row ∧ reach ≤ S.unit ℝ * S.margin ℝ row := by
  have quotient : 0 < S.right row / reach := Nat.le_of_sub_eq_zero uncounted
  obtain ⟨pos, large⟩ := Nat.div_pos_iff.1 quotient
  have pos := natCast_pos (K := ℝ) pos
  rw [← natCast_le (K := ℝ), right_eq fits small, max_def] at large
  have large : reach ≤ S.unit ℝ * S.margin ℝ row := by deduce [pos, large]
  refine ⟨not_le.1 fun wrong => ?_, large⟩
  deduce [pos, large, mul_le_mul_of_nonneg_left wrong (le_of_lt (S.unit_pos (ℝ := ℝ)))]

end Formal.Certificate
