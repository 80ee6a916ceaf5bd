module

public import Formal.Foundation.Finite.Card
public import Formal.Foundation.Finite.Tuple

/-!
# Counting sets of positions

`Fin n` has `2 ^ n` subsets. A family of subsets of `Fin (n + 1)` splits into two slices, by whether
a member holds the first position.
-/

@[expose] public section

namespace Formal.Set

variable {n : Nat}

/-- The list of all subsets of `Fin n`. -/
def subsets (n : Nat) : List (Set (Fin n)) := tuples [False, True] n

theorem mem_subsets (s : Set (Fin n)) : s ∈ subsets n :=
  mem_tuples (α := Prop) fun i => by by_cases s i <;> simp [*]

theorem nodup_subsets (n : Nat) : (subsets n).Nodup := nodup_tuples (by simp) n
theorem length_subsets (n : Nat) : (subsets n).length = 2 ^ n := length_tuples _ n
theorem finite_family (T : Set (Set (Fin n))) : T.Finite := ⟨_, fun s _ => mem_subsets s⟩

open Classical in
theorem ncard_family (T : Set (Set (Fin n))) : T.ncard = (subsets n).countP (· ∈ T) :=
  ncard_eq_countP (nodup_subsets n) fun s _ => mem_subsets s

/-- `Fin n` has at most 2ⁿ subsets. -/
theorem ncard_family_le (T : Set (Set (Fin n))) : T.ncard ≤ 2 ^ n :=
  calc T.ncard ≤ (subsets n).length := ncard_le_length fun s _ => mem_subsets s
    _ = 2 ^ n := length_subsets n

theorem ncard_family_eq_two_pow_iff {T : Set (Set (Fin n))} : T.ncard = 2 ^ n ↔ ∀ s, s ∈ T := by
  rw [ncard_family, ← length_subsets, List.countP_eq_length]
  simp [mem_subsets]

/-- The set that holds position `0` if `p` is true, and position `i + 1` if `i ∈ s`. -/
def cons (p : Prop) (s : Set (Fin n)) : Set (Fin (n + 1)) := Fin.cons p s

@[simp] theorem zero_mem_cons {p : Prop} {s : Set (Fin n)} : 0 ∈ cons p s ↔ p := Iff.rfl

theorem ncard_family_succ (T : Set (Set (Fin (n + 1)))) :
    T.ncard = (cons False ⁻¹' T).ncard + (cons True ⁻¹' T).ncard := by
  have split : subsets (n + 1) = (subsets n).map (cons False) ++ (subsets n).map (cons True) :=
    congrArg _ (List.append_nil _)
  simp only [ncard_family, split, List.countP_append, List.countP_map]
  rfl

end Formal.Set
