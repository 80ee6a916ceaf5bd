module

public import Formal.Foundation.Measure.Supremum

/-!
# A double sequence as one sequence

`interleave u` runs through all the `u m n`, and sums to no more than the double series.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ α : Type} [Reals ℝ]

/-- The sequence `u 0` at the even places, and the rest of `u`, interleaved, at the odd ones. -/
def interleave (u : Nat → Nat → α) (k : Nat) : α :=
  if k % 2 = 0 then u 0 (k / 2) else interleave (fun m => u (m + 1)) (k / 2)

private theorem interleave_even (u : Nat → Nat → α) (k : Nat) : interleave u (2 * k) = u 0 k := by
  rw [interleave]
  simp

private theorem interleave_odd (u : Nat → Nat → α) (k : Nat) :
    interleave u (2 * k + 1) = interleave (fun m => u (m + 1)) k := by
  rw [interleave, if_neg (by omega), show (2 * k + 1) / 2 = k by omega]

theorem exists_interleave_eq (u : Nat → Nat → α) (m n : Nat) : ∃ k, interleave u k = u m n := by
  induction m generalizing u with
  | zero => exact ⟨2 * n, interleave_even u n⟩
  | succ m ih =>
    obtain ⟨k, hk⟩ := ih fun m => u (m + 1)
    exact ⟨2 * k + 1, (interleave_odd u k).trans hk⟩

private theorem sumRange_even_add_odd (f : Nat → ENNReal ℝ) (n : Nat) :
    sumRange n f = ∑ k < (n + 1) / 2, f (2 * k) + ∑ k < n / 2, f (2 * k + 1) := by
  induction n with
  | zero => simp
  | succ n ih =>
    rw [sumRange_succ, ih, show (n + 1 + 1) / 2 = n / 2 + 1 by omega]
    rcases Nat.mod_two_eq_zero_or_one n with even | odd
    · rw [sumRange_succ, show (n + 1) / 2 = n / 2 by omega, show 2 * (n / 2) = n by omega]
      rw [add_assoc, add_assoc, add_comm (f n)]
    · rw [show (n + 1) / 2 = n / 2 + 1 by omega, sumRange_succ fun k => f (2 * k + 1)]
      rw [show 2 * (n / 2) + 1 = n by omega, add_assoc]

private theorem add_tsum_succ_le (f : Nat → ENNReal ℝ) : f 0 + ∑' n, f (n + 1) ≤ tsum f := by
  rw [tsum, add_iSup]
  exact iSup_le fun n =>
    le_trans (le_of_eq (sum_succ fun i : Fin (n + 1) => f i).symm) (sumRange_le_tsum f (n + 1))

theorem tsum_interleave_le (f : α → ENNReal ℝ) (u : Nat → Nat → α) :
    ∑' k, f (interleave u k) ≤ ∑' m, ∑' n, f (u m n) := by
  refine iSup_le fun N => ?_
  induction N using Nat.strongRecOn generalizing u with
  | ind N ih =>
    by_cases empty : N = 0
    · simp [empty]
    rw [sumRange_even_add_odd]
    simp only [interleave_even, interleave_odd]
    exact le_trans (ENNReal.add_le_add (sumRange_le_tsum _ _) (ih _ (by omega) _))
      (add_tsum_succ_le fun m => ∑' n, f (u m n))

end Formal
