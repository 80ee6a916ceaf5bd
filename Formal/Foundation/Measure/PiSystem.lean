module

public import Formal.Foundation.Measure.Measure

/-!
# The π-λ theorem

A λ-system that contains a π-system contains the σ-algebra that the π-system generates
(`IsLambdaSystem.generateFrom`). So finite measures that agree on a generating π-system are equal
(`Measure.ext_of_generateFrom`).
-/

@[expose] public section

namespace Formal

open MeasurableSpace

variable {α : Type} {C : Set (Set α)} {p : Set α → Prop} {s t : Set α}

/-- A π-system: a class of sets that is closed under intersection. -/
def IsPiSystem (C : Set (Set α)) : Prop := ∀ s ∈ C, ∀ t ∈ C, s ∩ t ∈ C

/-- A λ-system, or Dynkin system, given as a property of sets. -/
structure IsLambdaSystem (p : Set α → Prop) : Prop where
  /-- It holds of the empty set. -/
  empty : p ∅
  /-- It passes to complements. -/
  compl {s : Set α} : p s → p sᶜ
  /-- It passes to countable unions of disjoint sets. -/
  iUnion {s : Nat → Set α} : PairwiseDisjoint s → (∀ n, p (s n)) → p (⋃ n, s n)

private theorem of_same_members (hs : p s) (h : ∀ x, x ∈ s ↔ x ∈ t) : p t := Set.ext h ▸ hs

namespace IsLambdaSystem

private theorem union (h : IsLambdaSystem p) (hs : p s) (ht : p t) (disjoint : ∀ x ∈ s, x ∉ t) :
    p (s ∪ t) := by
  refine of_same_members (h.iUnion (s := fun | 0 => s | 1 => t | _ => ∅) ?_ ?_) fun x => ?_
  · exact fun
      | 0, 0, _, _, _ | 1, 1, _, _, _ => rfl
      | 0, 1, x, h, k | 1, 0, x, k, h => absurd k (disjoint x h)
  · rintro (_ | _ | n)
    · exact hs
    · exact ht
    · exact h.empty
  · exact ⟨fun | ⟨0, h⟩ => .inl h | ⟨1, h⟩ => .inr h, fun hx => hx.elim (⟨0, ·⟩) (⟨1, ·⟩)⟩

/-- The sets whose intersection with a member `t` is a member form a λ-system. -/
private theorem inter_right (h : IsLambdaSystem p) (ht : p t) :
    IsLambdaSystem fun s => p (s ∩ t) where
  empty := of_same_members h.empty (by simp)
  compl hs := of_same_members (h.compl (h.union hs (h.compl ht) (by grind))) (by grind)
  iUnion disjoint hs :=
    of_same_members (h.iUnion (fun i j x hi hj => disjoint i j x hi.1 hj.1) hs) (by simp)

/-- A λ-system that is closed under intersection is closed under all countable unions. -/
private theorem iUnion_of_inter (h : IsLambdaSystem p) (inter : ∀ {s t}, p s → p t → p (s ∩ t))
    {s : Nat → Set α} (hs : ∀ n, p (s n)) : p (⋃ n, s n) := by
  have not_yet n : p {x | ∀ k < n, x ∉ s k} := by
    induction n with
    | zero => exact of_same_members (h.compl h.empty) (by simp)
    | succ n ih =>
      exact of_same_members (inter ih (h.compl (hs n))) fun _ => Nat.forall_lt_succ_right.symm
  refine of_same_members (h.iUnion ?_ fun n => inter (hs n) (not_yet n)) fun x => ?_
  · intro i j x hi hj
    exact Nat.le_antisymm (Nat.le_of_not_lt (hi.2 j · hj.1)) (Nat.le_of_not_lt (hj.2 i · hi.1))
  · exact ⟨fun ⟨n, hn⟩ => ⟨n, hn.1⟩, fun hx => exists_least hx⟩

/-- The π-λ theorem. -/
theorem generateFrom (h : IsLambdaSystem p) (hC : IsPiSystem C) (basic : ∀ s ∈ C, p s)
    (hs : MeasurableSet[generateFrom C] s) : p s := by
  let least (s : Set α) : Prop := ∀ q, IsLambdaSystem q → (∀ t ∈ C, q t) → q s
  have system : IsLambdaSystem least :=
    ⟨fun _ hq _ => hq.empty, fun hs q hq base => hq.compl (hs q hq base),
      fun disjoint hs q hq base => hq.iUnion disjoint fun n => hs n q hq base⟩
  have contains t (ht : t ∈ C) : least t := fun _ _ base => base t ht
  have inter_basic {s t} (hs : least s) (ht : t ∈ C) : least (s ∩ t) :=
    hs _ (system.inter_right (contains t ht)) fun u hu => contains _ (hC u hu t ht)
  have inter {s t} (hs : least s) (ht : least t) : least (s ∩ t) :=
    hs _ (system.inter_right ht) fun u hu => of_same_members (inter_basic ht hu) fun _ => And.comm
  exact hs ⟨least, system.empty, system.compl, system.iUnion_of_inter inter⟩ contains p h basic

end IsLambdaSystem

/-- The π-λ theorem, as an induction over the measurable sets. -/
theorem MeasurableSpace.induction_on_inter {m : MeasurableSpace α} (generates : m ≤ generateFrom C)
    (measurable : ∀ s ∈ C, MeasurableSet s) (hC : IsPiSystem C) (empty : p ∅) (basic : ∀ s ∈ C, p s)
    (compl : ∀ s, MeasurableSet s → p s → p sᶜ)
    (iUnion : ∀ s : Nat → Set α, (∀ n, MeasurableSet (s n)) → PairwiseDisjoint s →
      (∀ n, p (s n)) → p (⋃ n, s n))
    (hs : MeasurableSet s) : p s := by
  have system : IsLambdaSystem fun s => MeasurableSet s ∧ p s :=
    ⟨⟨.empty, empty⟩, fun h => ⟨h.1.compl, compl _ h.1 h.2⟩, fun disjoint h =>
      ⟨.iUnion fun n => (h n).1, iUnion _ (fun n => (h n).1) disjoint fun n => (h n).2⟩⟩
  exact (system.generateFrom hC (fun s h => ⟨measurable s h, basic s h⟩) (generates s hs)).2

/-- Finite measures of the same mass that agree on a generating π-system are equal. -/
theorem Measure.ext_of_generateFrom {ℝ : Type} [Reals ℝ] {m : MeasurableSpace α}
    {μ ν : Measure ℝ α} (generates : m ≤ generateFrom C) (measurable : ∀ s ∈ C, MeasurableSet s)
    (hC : IsPiSystem C) (finite : μ Set.univ ≠ ∞) (total : μ Set.univ = ν Set.univ)
    (agree : ∀ s ∈ C, μ s = ν s) : μ = ν := by
  refine Measure.ext fun s => induction_on_inter (p := fun s => μ s = ν s) generates measurable hC
    (by simp) agree (fun s hs same => ?_) fun s hs disjoint same => ?_
  · refine ENNReal.add_right_cancel (c := μ s)
      (ENNReal.ne_top_of_le finite (measure_mono fun _ _ => trivial)) ?_
    rw [add_comm, measure_add_measure_compl hs, total, same, add_comm, measure_add_measure_compl hs]
  · rw [μ.iUnion hs disjoint, ν.iUnion hs disjoint, tsum_congr same]

end Formal
