module

public import Formal.Foundation.Finite.Tuple
public import Formal.Foundation.Order.Bounds

/-!
# Counting

Finite sets and the number of their members, and the greatest member of a set of natural numbers.
-/

@[expose] public section

namespace Formal

variable {α β : Type _}

theorem nodup_eraseDups [BEq α] [LawfulBEq α] : ∀ l : List α, l.eraseDups.Nodup
  | [] => List.nodup_nil
  | a :: l => by
    rw [List.eraseDups_cons, List.nodup_cons]
    exact ⟨by simp, nodup_eraseDups _⟩
termination_by l => l.length
decreasing_by exact Nat.lt_succ_of_le (List.length_filter_le _ _)

namespace Set

/-- Some list holds all the members of `s`. -/
protected def Finite (s : Set α) : Prop := ∃ l : List α, ∀ x ∈ s, x ∈ l

open Classical in
/-- The number of members of `s`: the length of a list that holds each of them once, and nothing
else. It is `0` for an infinite set. -/
noncomputable def ncard (s : Set α) : Nat :=
  if h : ∃ l : List α, l.Nodup ∧ ∀ x, x ∈ l ↔ x ∈ s then h.choose.length else 0

variable {s t : Set α} {l : List α}

/-- Any list of the members, once each, gives the size of a set. -/
theorem ncard_eq_length (hl : l.Nodup) (h : ∀ x, x ∈ l ↔ x ∈ s) : s.ncard = l.length := by
  have listed : ∃ l : List α, l.Nodup ∧ ∀ x, x ∈ l ↔ x ∈ s := ⟨l, hl, h⟩
  obtain ⟨nodup, mem⟩ := listed.choose_spec
  rw [ncard, dif_pos listed]
  exact ((List.perm_ext_iff_of_nodup nodup hl).2 fun x => (mem x).trans (h x).symm).length_eq

/-- A finite set has a list of its members, once each. -/
theorem Finite.exists_list (hs : s.Finite) :
    ∃ l : List α, l.Nodup ∧ (∀ x, x ∈ l ↔ x ∈ s) ∧ s.ncard = l.length := by
  classical
  obtain ⟨l, hl⟩ := hs
  have mem x : x ∈ (l.filter (· ∈ s)).eraseDups ↔ x ∈ s := by simpa using hl x
  exact ⟨_, nodup_eraseDups _, mem, ncard_eq_length (nodup_eraseDups _) mem⟩

/-- The members of a finite set can be numbered. -/
theorem Finite.exists_enumeration (hs : s.Finite) :
    ∃ e : Fin s.ncard → α, ∀ x ∈ s, ∃ k, e k = x := by
  obtain ⟨l, -, mem, count⟩ := hs.exists_list
  rw [count]
  exact ⟨l.get, fun x hx => List.get_of_mem ((mem x).2 hx)⟩

/-- The image of a finite set is finite. -/
theorem Finite.image (hs : s.Finite) (f : α → β) : (f '' s).Finite :=
  hs.elim fun l hl => ⟨l.map f, fun _ ⟨x, hx, same⟩ => List.mem_map.2 ⟨x, hl x hx, same⟩⟩

/-- Every subset of `Fin n` is finite. -/
theorem finite_fin {n : Nat} (s : Set (Fin n)) : s.Finite := ⟨_, fun i _ => List.mem_finRange i⟩

open Classical in
/-- The size of a set, counted along a list that covers it. -/
theorem ncard_eq_countP (hl : l.Nodup) (h : ∀ x ∈ s, x ∈ l) : s.ncard = l.countP (· ∈ s) := by
  rw [List.countP_eq_length_filter]
  exact ncard_eq_length (hl.filter _) fun x => by simpa using h x

/-- A set is no larger than a list that covers it. -/
theorem ncard_le_length (h : ∀ x ∈ s, x ∈ l) : s.ncard ≤ l.length := by
  obtain ⟨k, nodup, mem, count⟩ := Finite.exists_list ⟨l, h⟩
  rw [count]
  exact nodup.length_le_of_subset fun x hx => h x ((mem x).1 hx)

/-- A subset of a finite set is no larger. -/
theorem ncard_le_ncard (h : s ⊆ t) (ht : t.Finite) : s.ncard ≤ t.ncard := by
  obtain ⟨l, -, mem, count⟩ := ht.exists_list
  rw [count]
  exact ncard_le_length fun x hx => (mem x).2 (h hx)

@[simp] theorem ncard_empty : (∅ : Set α).ncard = 0 := ncard_eq_length List.nodup_nil (by simp)

/-- A finite set has a positive size exactly when it has a member. -/
theorem ncard_pos (hs : s.Finite) : 0 < s.ncard ↔ s.Nonempty := by
  obtain ⟨l, -, mem, count⟩ := hs.exists_list
  simp only [count, List.length_pos_iff_exists_mem, mem, Set.Nonempty]

/-- An image is no larger than the finite set that it comes from. -/
theorem ncard_image_le (hs : s.Finite) (f : α → β) : (f '' s).ncard ≤ s.ncard := by
  obtain ⟨l, -, mem, count⟩ := hs.exists_list
  rw [count, ← List.length_map f]
  exact ncard_le_length fun _ ⟨x, hx, same⟩ => List.mem_map.2 ⟨x, (mem x).2 hx, same⟩

/-- An injective map keeps the size of a finite set. -/
theorem ncard_image_of_injective (hs : s.Finite) {f : α → β} (hf : f.Injective) :
    (f '' s).ncard = s.ncard := by
  obtain ⟨l, nodup, mem, count⟩ := hs.exists_list
  rw [count, ← List.length_map f]
  exact ncard_eq_length (nodup.map f fun _ _ => mt (hf ·)) (by simp [mem])

/-- A finite set with `n` distinct members has size at least `n`. -/
theorem le_ncard_of_injective {n : Nat} {f : Fin n → α} (hs : s.Finite) (hf : f.Injective)
    (mem : ∀ i, f i ∈ s) : n ≤ s.ncard := by
  have := ncard_le_ncard (s := f '' univ) (forall_mem_image.2 fun i _ => mem i) hs
  rwa [ncard_image_of_injective (finite_fin _) hf,
    ncard_eq_length (List.nodup_finRange n) (by simp), List.length_finRange] at this

/-- Inclusion and exclusion for two sets. -/
theorem ncard_union_add_ncard_inter (h : (s ∪ t).Finite) :
    (s ∪ t).ncard + (s ∩ t).ncard = s.ncard + t.ncard := by
  obtain ⟨l, nodup, mem, -⟩ := h.exists_list
  repeat rw [ncard_eq_countP nodup (by grind)]
  clear nodup mem
  induction l with
  | nil => rfl
  | cons a l ih =>
    simp only [List.countP_cons, decide_eq_true_eq]
    rw [Nat.add_add_add_comm, ih, Nat.add_add_add_comm _ (ite ..), Nat.add_right_inj]
    by_cases hs : a ∈ s <;> by_cases ht : a ∈ t <;> simp [hs, ht]

open Classical in
theorem ncard_fin_succ {n : Nat} (s : Set (Fin (n + 1))) :
    s.ncard = (Fin.succ ⁻¹' s).ncard + if 0 ∈ s then 1 else 0 := by
  simp only [ncard_eq_countP (List.nodup_finRange _) fun i _ => List.mem_finRange i,
    List.finRange_succ, List.countP_cons, List.countP_map, decide_eq_true_eq]
  rfl
/-- There are infinitely many natural numbers. -/
theorem not_finite_univ_nat : ¬(univ : Set Nat).Finite := fun ⟨_, all⟩ =>
  Nat.not_succ_le_self _ (List.le_max?_getD_of_mem (k := 0) (all _ trivial))

end Set

/-- An infinite type has tuples of distinct points of every size. -/
theorem exists_injective_tuple (infinite : ¬(Set.univ : Set α).Finite) (r : Nat) :
    ∃ x : Fin r → α, x.Injective := by
  induction r with
  | zero => exact ⟨Fin.elim0, fun i => i.elim0⟩
  | succ r ih =>
    obtain ⟨x, distinct⟩ := ih
    obtain ⟨a, fresh⟩ : ∃ a, a ∉ List.ofFn x :=
      Classical.not_forall.1 fun all => infinite ⟨_, fun a _ => all a⟩
    rw [List.mem_ofFn] at fresh
    refine ⟨Fin.cons a x, fun i j same => ?_⟩
    cases i using Fin.cases <;> cases j using Fin.cases
    · rfl
    · exact absurd ⟨_, same.symm⟩ fresh
    · exact absurd ⟨_, same⟩ fresh
    · exact congrArg Fin.succ (distinct same)
open Classical in
/-- The greatest member of a set of natural numbers. It is `0` if the set is empty or unbounded. -/
noncomputable def greatest (s : Set Nat) : Nat := if h : ∃ n, IsGreatest s n then h.choose else 0

variable {s : Set Nat}

/-- A nonempty bounded set of natural numbers has a greatest member. -/
theorem exists_isGreatest (hs : s.Nonempty) (hb : BddAbove s) : ∃ n, IsGreatest s n := by
  obtain ⟨b, hb⟩ := hb
  induction b with
  | zero => exact hs.imp fun n hn => ⟨hn, fun k hk => Nat.le_trans (hb k hk) n.zero_le⟩
  | succ b ih =>
    by_cases top : b + 1 ∈ s
    · exact ⟨_, top, hb⟩
    · exact ih (by grind)

/-- `greatest` is the greatest member of a nonempty bounded set. -/
theorem isGreatest_greatest (hs : s.Nonempty) (hb : BddAbove s) : IsGreatest s (greatest s) := by
  rw [greatest, dif_pos (exists_isGreatest hs hb)]
  exact Exists.choose_spec _

/-- `greatest` of the empty set is `0`. -/
theorem greatest_eq_zero (hs : ¬s.Nonempty) : greatest s = 0 :=
  dif_neg fun ⟨n, hn⟩ => hs ⟨n, hn.1⟩

end Formal
