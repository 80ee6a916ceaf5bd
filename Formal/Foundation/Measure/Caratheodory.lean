module

public import Formal.Foundation.Measure.PiSystem

/-!
# Outer measures

Carathéodory's theorem, `OuterMeasure.toMeasure`: an outer measure is a measure when the measurable
sets split every set additively. Such sets form a λ-system, so it is enough to check a π-system.
-/

@[expose] public section

namespace Formal

open ENNReal MeasurableSpace

/-- A monotone, countably subadditive function on all sets. -/
structure OuterMeasure (ℝ : Type) [Reals ℝ] (α : Type) where
  /-- The outer measure of a set. -/
  measureOf : Set α → ENNReal ℝ
  /-- The empty set has outer measure zero. -/
  empty : measureOf ∅ = 0
  /-- A set has at most the total outer measure of a countable cover. -/
  le_tsum {t : Set α} {s : Nat → Set α} : t ⊆ ⋃ n, s n → measureOf t ≤ ∑' n, measureOf (s n)

namespace OuterMeasure

variable {ℝ α : Type} [Reals ℝ] (m : OuterMeasure ℝ α) {s t : Set α} {u : Nat → Set α}

instance : CoeFun (OuterMeasure ℝ α) fun _ => Set α → ENNReal ℝ := ⟨measureOf⟩

private theorem mono (h : s ⊆ t) : m s ≤ m t := by
  have cover := m.le_tsum (t := s) (s := fun n => if n = 0 then t else ∅) fun _ hx => ⟨0, h hx⟩
  rwa [tsum_eq_single 0 fun n hn => by rw [if_neg hn, m.empty]] at cover

/-- Carathéodory's criterion: `s` splits every set additively. -/
def Splits (s : Set α) : Prop := ∀ t, m (t ∩ s) + m (t \ s) ≤ m t

private theorem sumRange_add_le (split : ∀ n, m.Splits (u n)) (disjoint : PairwiseDisjoint u)
    (t : Set α) (n : Nat) : ∑ i < n, m (t ∩ u i) + m {x | x ∈ t ∧ ∀ i < n, x ∉ u i} ≤ m t := by
  induction n with
  | zero =>
    rw [sumRange_zero, zero_add]
    exact m.mono fun _ hx => hx.1
  | succ n ih =>
    rw [sumRange_succ, add_assoc]
    refine le_trans (ENNReal.add_le_add (le_refl _) (le_trans ?_ (split n _))) ih
    refine ENNReal.add_le_add (m.mono fun x ⟨ht, hn⟩ => ?_) (m.mono fun x ⟨ht, unseen⟩ => ?_)
    · exact ⟨⟨ht, fun i hi hx => Nat.ne_of_lt hi (disjoint i n x hx hn)⟩, hn⟩
    · exact ⟨⟨ht, fun i hi => unseen i (by omega)⟩, unseen n n.lt_succ_self⟩

private theorem tsum_add_le (split : ∀ n, m.Splits (u n)) (disjoint : PairwiseDisjoint u)
    (t : Set α) : ∑' n, m (t ∩ u n) + m (t \ ⋃ n, u n) ≤ m t := by
  rw [tsum, iSup_add]
  refine iSup_le fun n => le_trans ?_ (m.sumRange_add_le split disjoint t n)
  exact ENNReal.add_le_add (le_refl _) (m.mono fun _ hx => ⟨hx.1, fun i _ hi => hx.2 ⟨i, hi⟩⟩)

theorem isLambdaSystem_splits : IsLambdaSystem m.Splits where
  empty t := by
    rw [show t ∩ ∅ = ∅ from Set.ext (by simp), m.empty, zero_add]
    exact m.mono fun _ hx => hx.1
  compl split t := by
    rw [add_comm]
    exact le_trans (ENNReal.add_le_add (m.mono (by grind)) (le_refl _)) (split t)
  iUnion disjoint split t := by
    refine le_trans (ENNReal.add_le_add (m.le_tsum ?_) (le_refl _)) (m.tsum_add_le split disjoint t)
    exact fun _ ⟨ht, n, hn⟩ => ⟨n, ht, hn⟩

theorem iUnion_eq_tsum (split : ∀ n, m.Splits (u n)) (disjoint : PairwiseDisjoint u) :
    m (⋃ n, u n) = ∑' n, m (u n) := by
  refine le_antisymm (m.le_tsum fun _ hx => hx) (le_trans ?_ (m.tsum_add_le split disjoint _))
  refine le_trans ?_ le_self_add
  exact tsum_le_tsum fun n => m.mono fun _ hx => ⟨⟨n, hx⟩, hx⟩

/-- The measure that agrees with `m` on the measurable sets, when they all meet the criterion. -/
noncomputable def toMeasure [MeasurableSpace α] (split : ∀ s, MeasurableSet s → m.Splits s) :
    Measure ℝ α :=
  .ofMeasurable m m.empty fun _ hs => m.iUnion_eq_tsum fun n => split _ (hs n)

theorem toMeasure_apply [MeasurableSpace α] (split : ∀ s, MeasurableSet s → m.Splits s)
    (hs : MeasurableSet s) : m.toMeasure split s = m s := by
  rw [toMeasure, Measure.ofMeasurable_apply hs]

end OuterMeasure

end Formal
