module

public import Formal.Foundation.Measure.MeasurableSpace
public import Formal.Foundation.Measure.Series

/-!
# Measures

A measure is countably additive on measurable sets, and gives every other set its outer measure.
So it is monotone and countably subadditive on all sets, and is determined by its values on the
measurable ones. This file also has continuity from below and the notion "almost everywhere".
-/

@[expose] public section

namespace Formal

open ENNReal

/-- No point lies in two of the sets. -/
def PairwiseDisjoint {α : Type} (s : Nat → Set α) : Prop := ∀ i j x, x ∈ s i → x ∈ s j → i = j

/-- A measure on `α`, with values in `[0, ∞]`. -/
structure Measure (ℝ : Type) [Reals ℝ] (α : Type) [MeasurableSpace α] where
  /-- The measure of a set, written `μ s`. -/
  measureOf : Set α → ENNReal ℝ
  /-- The empty set has measure zero. -/
  empty : measureOf ∅ = 0
  /-- Countable additivity. -/
  iUnion {s : Nat → Set α} : (∀ n, MeasurableSet (s n)) → PairwiseDisjoint s →
    measureOf (⋃ n, s n) = ∑' n, measureOf (s n)
  /-- Any set, measurable or not, has the infimum of the measures of its measurable supersets. -/
  outer (s : Set α) : measureOf s = ⨅ t : {t // MeasurableSet t ∧ s ⊆ t}, measureOf t.1

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α} {μ ν : Measure ℝ α} {s t : Set α}

instance : CoeFun (Measure ℝ α) fun _ => Set α → ENNReal ℝ := ⟨Measure.measureOf⟩

attribute [coe] Measure.measureOf

/-- A countably additive function is additive. -/
private theorem additive {f : Set α → ENNReal ℝ} (empty : f ∅ = 0)
    (iUnion : ∀ s : Nat → Set α, (∀ n, MeasurableSet (s n)) → PairwiseDisjoint s →
      f (⋃ n, s n) = ∑' n, f (s n))
    (hs : MeasurableSet s) (ht : MeasurableSet t) : f (s ∩ t) + f (s \ t) = f s := by
  let pieces (n : Nat) : Set α := if n = 0 then s ∩ t else if n = 1 then s \ t else ∅
  have union : ⋃ n, pieces n = s := by
    ext x
    refine ⟨fun | ⟨0, h⟩ | ⟨1, h⟩ => h.1, fun h => ?_⟩
    exact (Classical.em (x ∈ t)).elim (fun k => ⟨0, h, k⟩) fun k => ⟨1, h, k⟩
  have total := iUnion pieces (fun | 0 => hs.inter ht | 1 => hs.diff ht | _ + 2 => .empty)
    fun
      | 0, 0, _, _, _ | 1, 1, _, _, _ => rfl
      | 0, 1, _, h, k | 1, 0, _, k, h => absurd h.2 k.2
  rw [union, tsum_eq_sumRange 2 fun | _ + 2, _ => empty] at total
  exact (total.trans (sum_fin_two _)).symm

namespace Measure

theorem iInf_superset_eq {f : Set α → ENNReal ℝ} (empty : f ∅ = 0)
    (iUnion : ∀ s : Nat → Set α, (∀ n, MeasurableSet (s n)) → PairwiseDisjoint s →
      f (⋃ n, s n) = ∑' n, f (s n))
    (hs : MeasurableSet s) : ⨅ t : {t // MeasurableSet t ∧ s ⊆ t}, f t.1 = f s := by
  refine le_antisymm (iInf_le_of_le ⟨s, hs, fun _ h => h⟩ (le_refl _)) (le_iInf ?_)
  intro ⟨t, ht, hst⟩
  rw [← additive empty iUnion ht hs, show t ∩ s = s from Set.ext (by grind)]
  exact le_self_add

/-- The measure that agrees with `f` on the measurable sets, where `f` is countably additive. -/
noncomputable def ofMeasurable (f : Set α → ENNReal ℝ) (empty : f ∅ = 0)
    (iUnion : ∀ s : Nat → Set α, (∀ n, MeasurableSet (s n)) → PairwiseDisjoint s →
      f (⋃ n, s n) = ∑' n, f (s n)) : Measure ℝ α where
  measureOf s := ⨅ t : {t // MeasurableSet t ∧ s ⊆ t}, f t.1
  empty := (iInf_superset_eq empty iUnion .empty).trans empty
  iUnion hs disjoint := by
    rw [iInf_superset_eq empty iUnion (.iUnion hs), iUnion _ hs disjoint]
    exact tsum_congr fun n => (iInf_superset_eq empty iUnion (hs n)).symm
  outer _ := congrArg iInf (funext fun t => (iInf_superset_eq empty iUnion t.2.1).symm)

/-- The measure agrees with the given set function on measurable sets. -/
theorem ofMeasurable_apply {f : Set α → ENNReal ℝ} {empty iUnion} (hs : MeasurableSet s) :
    ofMeasurable (m := m) f empty iUnion s = f s := iInf_superset_eq empty iUnion hs

/-- Measures that agree on measurable sets are equal. -/
@[ext] theorem ext (h : ∀ s, MeasurableSet s → μ s = ν s) : μ = ν := by
  have same : μ.measureOf = ν.measureOf := by
    funext s
    rw [μ.outer, ν.outer]
    exact congrArg iInf (funext fun t => h t.1 t.2.1)
  cases μ
  congr

/-- The measure of a set as a real number. It is `0` for a set of infinite measure. -/
protected def real (μ : Measure ℝ α) (s : Set α) : ℝ := (μ s).toReal

end Measure

@[simp] theorem measure_empty : μ ∅ = 0 := μ.empty

/-- Sets with the same members have the same measure. -/
theorem measure_congr (h : ∀ x, x ∈ s ↔ x ∈ t) : μ s = μ t := congrArg μ (Set.ext h)

/-- A lower bound on all measurable supersets is one on the set. -/
theorem le_measure {a : ENNReal ℝ} (h : ∀ t, MeasurableSet t → s ⊆ t → a ≤ μ t) : a ≤ μ s := by
  rw [μ.outer s]
  exact le_iInf fun t => h t.1 t.2.1 t.2.2

/-- A larger set has a larger measure. -/
theorem measure_mono (h : s ⊆ t) : μ s ≤ μ t := by
  refine le_measure fun u hu htu => ?_
  rw [μ.outer s]
  exact iInf_le_of_le ⟨u, hu, fun _ k => htu (h k)⟩ (le_refl _)

/-- A subset of a null set is null. -/
theorem measure_mono_null (h : s ⊆ t) (null : μ t = 0) : μ s = 0 :=
  le_zero.1 (le_trans (measure_mono h) (le_of_eq null))

/-- Every set lies in a measurable set of the same measure. -/
theorem exists_measurable_superset (μ : Measure ℝ α) (s : Set α) :
    ∃ t, MeasurableSet t ∧ s ⊆ t ∧ μ t = μ s := by
  have close (n : Nat) : ∃ t, MeasurableSet t ∧ s ⊆ t ∧ μ t ≤ μ s + ofReal (1 / (n + 1 : ℝ)) := by
    by_cases infinite : μ s = ∞
    · exact ⟨Set.univ, .univ, fun _ _ => trivial, by simp [infinite]⟩
    by_contra none
    have far : ofReal (1 / (n + 1 : ℝ)) + μ s ≤ 0 + μ s := by
      rw [zero_add, add_comm]
      exact le_measure fun t ht hst => le_total.resolve_right fun h => none ⟨t, ht, hst, h⟩
    exact not_le.2 (by sign) (ofReal_eq_zero.1 (le_zero.1 (le_of_add_le_add_right infinite far)))
  choose t ht using close
  have subset : s ⊆ ⋂ n, t n := fun _ h n => (ht n).2.1 h
  refine ⟨_, .iInter fun n => (ht n).1, subset, le_antisymm ?_ (measure_mono subset)⟩
  refine ENNReal.le_of_forall_pos_le_add fun ε hε => ?_
  obtain ⟨n, hn⟩ := exists_nat_one_div_lt hε
  calc μ (⋂ n, t n) ≤ μ (t n) := measure_mono fun _ h => h n
    _ ≤ _ := (ht n).2.2
    _ ≤ _ := ENNReal.add_le_add (le_refl _) (ofReal_le_ofReal (le_of_lt hn))

/-- A measurable set splits the measure of another. -/
theorem measure_inter_add_diff (hs : MeasurableSet s) (ht : MeasurableSet t) :
    μ (s ∩ t) + μ (s \ t) = μ s := additive μ.empty (fun _ => μ.iUnion) hs ht

/-- A measurable set and its complement share the total mass. -/
theorem measure_add_measure_compl (hs : MeasurableSet s) : μ s + μ sᶜ = μ Set.univ := by
  rw [← measure_inter_add_diff .univ hs]
  congr 1 <;> exact measure_congr (by simp)

/-- The measures of two disjoint measurable sets add. -/
theorem measure_union (hs : MeasurableSet s) (ht : MeasurableSet t) (disjoint : ∀ x ∈ s, x ∉ t) :
    μ (s ∪ t) = μ s + μ t := by
  rw [← measure_inter_add_diff (hs.union ht) hs]
  congr 1 <;> refine measure_congr fun x => ?_
  · exact ⟨And.right, fun h => ⟨.inl h, h⟩⟩
  · exact ⟨fun h => h.1.resolve_left h.2, fun h => ⟨.inr h, (disjoint x · h)⟩⟩

/-- The union bound for two sets. -/
theorem measure_union_le (s t : Set α) : μ (s ∪ t) ≤ μ s + μ t := by
  obtain ⟨s', hs', hs, es⟩ := exists_measurable_superset μ s
  obtain ⟨t', ht', ht, et⟩ := exists_measurable_superset μ t
  calc μ (s ∪ t) ≤ μ (s' ∪ t' \ s') := measure_mono (by grind)
    _ = μ s' + μ (t' \ s') := measure_union hs' (ht'.diff hs') (by grind)
    _ ≤ μ s' + μ t' := ENNReal.add_le_add (le_refl _) (measure_mono fun _ h => h.1)
    _ = μ s + μ t := by rw [es, et]

/-- The union bound for finitely many sets. -/
theorem measure_iUnion_fin_le {k : Nat} (s : Fin k → Set α) : μ (⋃ i, s i) ≤ ∑ i, μ (s i) := by
  induction k with
  | zero => simpa using measure_mono_null (by simp [Set.subset_def]) μ.empty
  | succ k ih =>
    rw [sum_succ, measure_congr (t := s 0 ∪ ⋃ i : Fin k, s i.succ) (by simp [Fin.exists_fin_succ])]
    exact le_trans (measure_union_le _ _) (ENNReal.add_le_add (le_refl _) (ih _))

/-- A countable union has the limit of the measures of the finite unions. -/
theorem measure_iUnion_eq_iSup_accumulate {s : Nat → Set α} (hs : ∀ n, MeasurableSet (s n)) :
    μ (⋃ n, s n) = ⨆ n : Nat, μ (⋃ i : Fin n, s i) := by
  let fresh (n : Nat) := s n \ ⋃ i : Fin n, s i
  have measurable (n : Nat) : MeasurableSet (fresh n) := (hs n).diff (.iUnion_fin fun _ => hs _)
  have union : ⋃ n, s n = ⋃ n, fresh n := by
    refine Set.ext fun x => ⟨fun h => ?_, fun ⟨n, h⟩ => ⟨n, h.1⟩⟩
    obtain ⟨n, hn, least⟩ := exists_least h
    exact ⟨n, hn, fun ⟨i, hi⟩ => least i i.2 hi⟩
  have disjoint : PairwiseDisjoint fresh := fun i j x hi hj =>
    Nat.le_antisymm (Nat.not_lt.1 fun h => hi.2 ⟨⟨j, h⟩, hj.1⟩)
      (Nat.not_lt.1 fun h => hj.2 ⟨⟨i, h⟩, hi.1⟩)
  refine le_antisymm ?_ (iSup_le fun n => measure_mono fun _ ⟨i, h⟩ => ⟨i, h⟩)
  rw [union, μ.iUnion measurable disjoint]
  refine iSup_mono fun n => ?_
  induction n with
  | zero => exact zero_le _
  | succ n ih =>
    refine le_trans (ENNReal.add_le_add ih (le_refl (μ (fresh n)))) ?_
    rw [← measure_union (.iUnion_fin fun _ => hs _) (measurable n) fun _ h k => k.2 h]
    exact measure_mono fun _ => fun | .inl ⟨i, h⟩ => ⟨i.castSucc, h⟩ | .inr h => ⟨.last n, h.1⟩

/-- Continuity from below. -/
theorem measure_iUnion_eq_iSup {s : Nat → Set α} (hs : ∀ n, MeasurableSet (s n))
    (mono : ∀ i j, i ≤ j → s i ⊆ s j) : μ (⋃ n, s n) = ⨆ n, μ (s n) := by
  refine le_antisymm ?_ (iSup_le fun n => measure_mono fun _ h => ⟨n, h⟩)
  rw [measure_iUnion_eq_iSup_accumulate hs]
  exact iSup_mono fun n => measure_mono fun _ ⟨i, h⟩ => mono i n (Nat.le_of_lt i.2) h

/-- The union bound for a sequence of sets. -/
theorem measure_iUnion_le (s : Nat → Set α) : μ (⋃ n, s n) ≤ ∑' n, μ (s n) := by
  choose t ht using fun n => exists_measurable_superset μ (s n)
  calc μ (⋃ n, s n) ≤ μ (⋃ n, t n) := measure_mono fun _ ⟨n, h⟩ => ⟨n, (ht n).2.1 h⟩
    _ = _ := measure_iUnion_eq_iSup_accumulate fun n => (ht n).1
    _ ≤ ∑' n, μ (t n) := iSup_mono fun _ => measure_iUnion_fin_le _
    _ = _ := tsum_congr fun n => (ht n).2.2

/-! ## Almost everywhere -/

/-- `p` holds almost everywhere, written `∀ᵐ x ∂μ, p x`: it fails only on a set of measure zero. -/
def AE (μ : Measure ℝ α) (p : α → Prop) : Prop := μ {x | ¬p x} = 0

@[inherit_doc AE] scoped macro "∀ᵐ " x:ident " ∂" μ:term ", " p:term : term =>
  `(AE $μ fun $x => $p)

/-- Prints `AE` in its notation. -/
@[app_unexpander AE] meta def AE.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ $μ fun $x:ident => $p) => `(∀ᵐ $x ∂$μ, $p)
  | _ => throw ()

variable {p q : α → Prop}

/-- What holds everywhere holds almost everywhere. -/
theorem AE.of_forall (h : ∀ x, p x) : ∀ᵐ x ∂μ, p x :=
  measure_mono_null (fun x hx => hx (h x)) μ.empty

/-- A consequence of what holds almost everywhere does too. -/
theorem AE.mono (hp : ∀ᵐ x ∂μ, p x) (h : ∀ x, p x → q x) : ∀ᵐ x ∂μ, q x :=
  measure_mono_null (fun x => mt (h x)) hp

/-- Two claims that hold almost everywhere do so together. -/
theorem AE.and (hp : ∀ᵐ x ∂μ, p x) (hq : ∀ᵐ x ∂μ, q x) : ∀ᵐ x ∂μ, p x ∧ q x := by
  refine measure_mono_null (t := {x | ¬p x} ∪ {x | ¬q x}) (by grind) (le_zero.1 ?_)
  exact le_trans (measure_union_le _ _) (le_of_eq (add_eq_zero.2 ⟨hp, hq⟩))

/-- Inclusion almost everywhere suffices to compare measures. -/
theorem measure_mono_ae (h : ∀ᵐ x ∂μ, x ∈ s → x ∈ t) : μ s ≤ μ t :=
  calc μ s ≤ μ (t ∪ {x | ¬(x ∈ s → x ∈ t)}) := measure_mono (by grind)
    _ ≤ _ := measure_union_le _ _
    _ = μ t := by rw [show μ {x | ¬(x ∈ s → x ∈ t)} = 0 from h, add_zero]

end Formal
