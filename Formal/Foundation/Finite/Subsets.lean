module

public import Formal.Foundation.Finite.Average
import Formal.Foundation.Order.Tactic

/-!
# Subsets of a given size

A subset of `Fin N` is written as the increasing list of its members (`existsUnique_increasing`).
`subsetsOfSize N b` holds each subset of size `b` once and nothing else (`mem_subsetsOfSize`,
`nodup_subsetsOfSize`). The mean over a uniformly chosen subset is unbiased
(`average_subsetsOfSize`).
-/

@[expose] public section

namespace Formal

open Formal.Tactic

variable {K α : Type} [OrderedField K] {N b : Nat}

/-- The sublists of a given length. -/
def sublistsLen : Nat → List α → List (List α)
  | 0, _ => [[]]
  | _ + 1, [] => []
  | b + 1, a :: l => (sublistsLen b l).map (a :: ·) ++ sublistsLen (b + 1) l

/-- The subsets of `Fin N` of size `b`, each as the increasing list of its members. -/
def subsetsOfSize (N b : Nat) : List (List (Fin N)) := sublistsLen b (List.finRange N)

theorem mem_sublistsLen {S l : List α} : S ∈ sublistsLen b l ↔ S.Sublist l ∧ S.length = b := by
  fun_induction sublistsLen b l generalizing S with
  | case1 l => simp +contextual
  | case2 b => simp +contextual
  | case3 b a l with_a without_a =>
    simp only [List.mem_append, List.mem_map, with_a, without_a, List.sublist_cons_iff]
    rw [or_and_right, or_comm]
    refine or_congr_right ⟨?_, ?_⟩
    · rintro ⟨T, ⟨sub, rfl⟩, rfl⟩
      exact ⟨⟨T, rfl, sub⟩, rfl⟩
    · rintro ⟨⟨T, rfl, sub⟩, length⟩
      exact ⟨T, ⟨sub, Nat.succ.inj length⟩, rfl⟩

theorem nodup_sublistsLen {l : List α} (hl : l.Nodup) : (sublistsLen b l).Nodup := by
  fun_induction sublistsLen b l with
  | case1 l => simp
  | case2 b => simp
  | case3 b a l with_a without_a =>
    obtain ⟨fresh, hl⟩ := List.nodup_cons.1 hl
    refine List.nodup_append.2 ⟨(with_a hl).map _ (by simp), without_a hl, ?_⟩
    rintro _ hS T hT rfl
    obtain ⟨S, -, rfl⟩ := List.mem_map.1 hS
    exact fresh ((mem_sublistsLen.1 hT).1.subset List.mem_cons_self)

private theorem increasing_ext {S T : List (Fin N)} (hS : S.Pairwise (· < ·))
    (hT : T.Pairwise (· < ·)) (h : ∀ i, i ∈ S ↔ i ∈ T) : S = T :=
  ((List.perm_ext_iff_of_nodup (hS.imp Fin.ne_of_lt) (hT.imp Fin.ne_of_lt)).2 h).eq_of_pairwise
    (fun _ _ _ _ _ _ => by omega) hS hT

/-- Every subset of `Fin N` is the set of the members of exactly one increasing list. -/
theorem existsUnique_increasing (p : Fin N → Prop) :
    ∃ S : List (Fin N), (S.Pairwise (· < ·) ∧ ∀ i, i ∈ S ↔ p i) ∧
      ∀ T : List (Fin N), T.Pairwise (· < ·) → (∀ i, i ∈ T ↔ p i) → T = S := by
  classical
  have sorted := (List.pairwise_lt_finRange N).filter fun i => decide (p i)
  exact ⟨_, ⟨sorted, by simp⟩, fun T hT members => increasing_ext hT sorted (by simpa)⟩

/-- The subsets of a given size are the increasing lists of that length. -/
theorem mem_subsetsOfSize {S : List (Fin N)} :
    S ∈ subsetsOfSize N b ↔ S.Pairwise (· < ·) ∧ S.length = b := by
  refine mem_sublistsLen.trans (and_congr_left fun _ => ⟨fun sub => ?_, fun sorted => ?_⟩)
  · exact List.Pairwise.sublist sub (List.pairwise_lt_finRange N)
  · rw [increasing_ext sorted ((List.pairwise_lt_finRange N).filter (· ∈ S)) (by simp)]
    exact List.filter_sublist

/-- Each subset of a given size is listed once. -/
theorem nodup_subsetsOfSize (N b : Nat) : (subsetsOfSize N b).Nodup :=
  nodup_sublistsLen ((List.pairwise_lt_finRange N).imp Fin.ne_of_lt)

/-- There is a subset of each size up to `N`. -/
theorem subsetsOfSize_ne_nil (h : b ≤ N) : subsetsOfSize N b ≠ [] :=
  List.ne_nil_of_mem (mem_sublistsLen.2 ⟨List.take_sublist b _, by simpa using Nat.min_eq_left h⟩)

/-! ## Unbiasedness -/

/-- The sum of `f` over the members of all the sublists of length `b`. -/
private def total (f : α → K) (b : Nat) (l : List α) : K :=
  ((sublistsLen b l).map fun S => (S.map f).sum).sum

private theorem total_cons (f : α → K) (b : Nat) (a : α) (l : List α) :
    total f (b + 1) (a :: l) =
      (sublistsLen b l).length * f a + (total f b l + total f (b + 1) l) := by
  simp only [total, sublistsLen, List.sum_map_append, List.map_map, Function.comp_def,
    List.map_cons, List.sum_cons, List.sum_map_add, List.sum_map_const, add_assoc]

private theorem total_add_total (f : α → K) (b : Nat) (l : List α) :
    total f b l + total f (b + 1) l = (sublistsLen b l).length * (l.map f).sum := by
  induction l generalizing b with
  | nil => cases b <;> simp [total, sublistsLen]
  | cons a l ih =>
    cases b with
    | zero =>
      rw [total_cons, ih]
      simp [total, sublistsLen]
    | succ b =>
      simp only [total_cons, ih, sublistsLen, List.length_append, List.length_map, natCast_add,
        List.map_cons, List.sum_cons]
      ring

/-- Every entry of `l` lies in the same number of sublists of a given length. -/
private theorem exists_multiplicity (b : Nat) (l : List α) :
    ∃ c : K, ∀ f, total f b l = c * (l.map f).sum :=
  match b, l with
  | 0, _ => ⟨0, by simp [total, sublistsLen]⟩
  | _ + 1, [] => ⟨0, by simp [total, sublistsLen]⟩
  | b + 1, a :: l => ⟨(sublistsLen b l).length, by simp [total_cons, total_add_total, mul_add]⟩

/-- The mean over a subset of size `b`, averaged over all of them, is the mean over `Fin N`. -/
theorem average_subsetsOfSize (hb : 1 ≤ b) (hN : b ≤ N) (f : Fin N → K) :
    average (subsetsOfSize N b) (fun S => average S f) = average (List.finRange N) f := by
  obtain ⟨c, hc⟩ := exists_multiplicity (K := K) b (List.finRange N)
  have proportional (f : Fin N → K) : average (subsetsOfSize N b) (fun S => average S f) =
      (b : K)⁻¹ * (c * ((List.finRange N).map f).sum / (subsetsOfSize N b).length) := by
    rw [← hc]
    refine Eq.trans (average_congr fun S hS => ?_) (average_const_mul _ _ _)
    rw [average, (mem_subsetsOfSize.1 hS).2, div_eq_mul_inv, mul_comm]
  have nonempty {S} (hS : S ∈ subsetsOfSize N b) : S ≠ [] :=
    List.ne_nil_of_length_pos ((mem_subsetsOfSize.1 hS).2 ▸ hb)
  have constant := proportional fun _ => 1
  rw [average_congr fun S hS => average_const (nonempty hS) 1,
    average_const (subsetsOfSize_ne_nil hN), List.sum_map_const, List.length_finRange] at constant
  rw [proportional, average, List.length_finRange]
  deduce [constant]

end Formal
