module

public import Formal.Foundation.Finite.Average

/-!
# Independent draws from a list

`sequences l k` lists the outcomes of `k` independent uniform choices from `l`, once each, and
`average_sequences_succ` takes the average over the last of them. All of it is computable.
-/

@[expose] public section

namespace Formal

variable {K α : Type} [OrderedField K]

/-- The sequence `u` with its term `k` replaced by `a`. -/
def update (u : Nat → α) (k : Nat) (a : α) : Nat → α := fun j => if j = k then a else u j

@[simp] theorem update_self (u : Nat → α) (k : Nat) (a : α) : update u k a k = a := if_pos rfl

theorem update_of_ne {u : Nat → α} {j k : Nat} {a : α} (h : j ≠ k) : update u k a j = u j :=
  if_neg h

variable [Inhabited α] {l : List α} {k : Nat}

/-- Every way to choose the terms `1, …, k` of a sequence from `l`, once each. The other terms are
the first entry of `l`. -/
def sequences (l : List α) : Nat → List (Nat → α)
  | 0 => [fun _ => l.headD default]
  | k + 1 => (sequences l k).flatMap fun u => l.map (update u (k + 1))

theorem sequences_ne_nil (hl : l ≠ []) (k : Nat) : sequences l k ≠ [] := by
  induction k with
  | zero => exact List.cons_ne_nil _ _
  | succ k ih => simpa [sequences, hl] using List.exists_mem_of_ne_nil _ ih

theorem mem_of_mem_sequences (hl : l ≠ []) {u : Nat → α} (hu : u ∈ sequences l k) (j : Nat) :
    u j ∈ l := by
  induction k generalizing u with
  | zero =>
    obtain ⟨a, l, rfl⟩ := List.exists_cons_of_ne_nil hl
    simp [List.mem_singleton.1 hu]
  | succ k ih =>
    simp only [sequences, List.mem_flatMap, List.mem_map] at hu
    obtain ⟨v, hv, a, ha, rfl⟩ := hu
    grind only [update]

theorem average_sequences_succ (l : List α) (k : Nat) (f : (Nat → α) → K) :
    average (sequences l (k + 1)) f =
      average (sequences l k) fun u => average l fun a => f (update u (k + 1) a) :=
  average_flatMap_map _ _ _ _

/-- Every choice of the terms `1, …, k` occurs. -/
theorem exists_mem_sequences {u : Nat → α} (hu : ∀ j, u j ∈ l) (k : Nat) :
    ∃ v ∈ sequences l k, ∀ j, 1 ≤ j → j ≤ k → u j = v j := by
  induction k with
  | zero => exact ⟨_, List.mem_cons_self, by omega⟩
  | succ k ih =>
    obtain ⟨v, hv, same⟩ := ih
    exact ⟨update v (k + 1) (u (k + 1)), List.mem_flatMap.2 ⟨v, hv, List.mem_map_of_mem (hu _)⟩,
      by grind only [update]⟩

/-- No choice of the terms `1, …, k` occurs twice. -/
theorem pairwise_sequences (hl : l.Nodup) (k : Nat) :
    (sequences l k).Pairwise fun u v => ¬∀ j, 1 ≤ j → j ≤ k → u j = v j := by
  induction k with
  | zero => exact List.pairwise_singleton _ _
  | succ k ih =>
    refine List.pairwise_flatMap.2 ⟨fun u _ => hl.map _ fun a b differ same => ?_, ih.imp ?_⟩
    · exact differ (by simpa using same (k + 1) k.succ_pos (Nat.le_refl _))
    · simp only [List.forall_mem_map]
      refine fun differ a _ b _ same => differ fun j first last => ?_
      simpa only [update_of_ne (show j ≠ k + 1 by omega)] using same j first (by omega)

end Formal
