module

public import Formal.Foundation.Finite.Subsets
public import Formal.Foundation.Order.Tactic

/-!
# What the averages over subsets say of single terms

If the averages over the subsets of one size `b < N` are within `d` of one another, then the terms
are within `b d` (`sub_le_of_averages`): exchange one member of a subset.
-/

@[expose] public section

namespace Formal

open Tactic

variable {K α : Type} [OrderedField K] {N b : Nat}

/-- An average does not depend on the order. -/
theorem average_perm {l m : List α} (h : l.Perm m) (f : α → K) : average l f = average m f := by
  have sums : (l.map f).sum = (m.map f).sum := by
    induction h with
    | nil => rfl
    | cons a _ ih => simp only [List.map_cons, List.sum_cons, ih]
    | swap a b l => simp only [List.map_cons, List.sum_cons]; ring
    | trans _ _ first second => exact first.trans second
  rw [average, average, sums, h.length_eq]

private theorem exists_subset_perm {T : List (Fin N)} (distinct : T.Nodup) :
    ∃ S ∈ subsetsOfSize N T.length, S.Perm T := by
  have same : ((List.finRange N).filter (· ∈ T)).Perm T :=
    (List.perm_ext_iff_of_nodup ((List.nodup_finRange N).filter _) distinct).2 (by simp)
  exact ⟨_, mem_sublistsLen.2 ⟨List.filter_sublist, same.length_eq⟩, same⟩

private theorem exists_avoiding {i j : Fin N} (different : j ≠ i) (room : b + 2 ≤ N) :
    ∃ T : List (Fin N), T.length = b ∧ (i :: T).Nodup ∧ (j :: T).Nodup := by
  have all := List.nodup_finRange N
  have distinct := ((all.erase i).erase j).sublist (List.take_sublist b _)
  refine ⟨_, ?_, List.nodup_cons.2 ⟨fun inside => ?_, distinct⟩,
    List.nodup_cons.2 ⟨fun inside => ?_, distinct⟩⟩
  · rw [List.length_take, List.length_erase_of_mem (by simp [different]),
      List.length_erase_of_mem (by simp), List.length_finRange]
    omega
  · exact all.not_mem_erase (List.mem_of_mem_erase (List.mem_of_mem_take inside))
  · exact (all.erase i).not_mem_erase (List.mem_of_mem_take inside)

/-- If the averages over the subsets of the size `b < N` differ by at most `d`, then the terms
differ by at most `b d`. -/
theorem sub_le_of_averages {a : Fin N → K} {d : K} (hb : 1 ≤ b) (proper : b < N)
    (close : ∀ S ∈ subsetsOfSize N b, ∀ T ∈ subsetsOfSize N b, average S a - average T a ≤ d)
    (i j : Fin N) : a i - a j ≤ b * d := by
  by_cases same : j = i
  · obtain ⟨S, hS⟩ := List.exists_mem_of_ne_nil _ (subsetsOfSize_ne_nil (Nat.le_of_lt proper))
    rw [same, sub_self]
    exact mul_nonneg (natCast_nonneg b) (by simpa using close S hS S hS)
  obtain ⟨b, rfl⟩ := Nat.exists_eq_add_of_le' hb
  obtain ⟨T, rfl, left, right⟩ := exists_avoiding same proper
  obtain ⟨S, hS, first⟩ := exists_subset_perm left
  obtain ⟨S', hS', second⟩ := exists_subset_perm right
  have exchanged := close S hS S' hS'
  simp only [average_perm first, average_perm second] at exchanged
  simp only [average, List.map_cons, List.sum_cons, List.length_cons] at exchanged
  rw [mul_comm, ← div_le_iff (natCast_pos hb)]
  exact le_trans (le_of_eq (by ring)) exchanged

end Formal
