module

public import Formal.Foundation.Measure.Cover
public import Formal.Foundation.Measure.Cylinder

/-!
# Extending the finite products to sequences

The finite products give each cylinder a mass, and the cheapest cover by cylinders gives a measure.
It remains to see that a cover of everything has a total mass of at least `1`. If it had less, so
would its sections at some first term, then at some second, and so on. But the sequence of these
terms lies in one of the cylinders, whose section is at last everything. No topology is needed.
-/

public section

namespace Formal

open ENNReal

variable {ℝ α : Type} [Reals ℝ] [MeasurableSpace α] {n m : Nat} {s : Set (Nat → α)}

private def prepend (a : α) (x : Nat → α) : Nat → α
  | 0 => a
  | i + 1 => x i

private theorem measurable_prepend : Measurable fun p : α × (Nat → α) => prepend p.1 p.2 :=
  measurable_seq fun
    | 0 => measurable_fst
    | i + 1 => (measurable_seq_apply i).comp measurable_snd

private theorem IsCylinder.section (hs : IsCylinder n s) (a : α) :
    IsCylinder (n - 1) (prepend a ⁻¹' s) :=
  ⟨(measurable_prepend hs.measurable).section a, fun same => hs.decided fun
    | 0, _ => rfl
    | i + 1, _ => same i (by omega)⟩

variable [Nonempty α] {μ : Nat → Measure ℝ α} [∀ i, IsProbabilityMeasure (μ i)]

/-- The law of a sequence whose first `n` terms are drawn, and whose others are fixed. -/
private noncomputable def truncated (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)]
    (n : Nat) : Measure ℝ (Nat → α) :=
  (Measure.pi fun i : Fin n => μ i).map (padded fun _ => Classical.ofNonempty)

private instance : IsProbabilityMeasure (truncated μ n) :=
  isProbabilityMeasure_map (measurable_padded _)

private theorem truncated_succ (hs : MeasurableSet s) :
    truncated μ (n + 1) s = ∫⁻ a, truncated (fun i => μ (i + 1)) n (prepend a ⁻¹' s) ∂μ 0 := by
  have base := measurable_padded (n := n + 1) (fun _ => Classical.ofNonempty) hs
  rw [truncated, Measure.map_apply (measurable_padded _) hs, ← lintegral_indicator_one base,
    lintegral_pi_succ (measurable_const.indicator base)]
  refine lintegral_congr fun a => ?_
  have cut : MeasurableSet (prepend a ⁻¹' s) := (measurable_prepend hs).section a
  rw [truncated, Measure.map_apply (measurable_padded _) cut,
    ← lintegral_indicator_one (measurable_padded _ cut)]
  refine lintegral_congr fun z => ?_
  have same : padded (fun _ => Classical.ofNonempty) (Fin.cons a z) =
      prepend a (padded (fun _ => Classical.ofNonempty) z) := funext fun
    | 0 => rfl
    | i + 1 => by by_cases h : i < n <;> simp [padded, prepend, h, Fin.cons]
  by_cases inside : prepend a (padded (fun _ => Classical.ofNonempty) z) ∈ s <;> simp [same, inside]

private theorem truncated_of_mem (hs : IsCylinder 0 s) {x : Nat → α} (hx : x ∈ s) :
    truncated μ n s = 1 :=
  (measure_congr fun _ => iff_of_true (hs.decided nofun hx) trivial).trans measure_univ

/-- Drawing further terms does not change the mass of a cylinder. -/
private theorem truncated_of_le (hs : IsCylinder n s) (h : n ≤ m) :
    truncated μ m s = truncated μ n s := by
  induction n generalizing μ s m with
  | zero =>
    by_cases nonempty : s.Nonempty
    · obtain ⟨x, hx⟩ := nonempty
      rw [truncated_of_mem hs hx, truncated_of_mem hs hx]
    · rw [show s = ∅ from Set.ext fun x => iff_of_false (fun hx => nonempty ⟨x, hx⟩) id,
        measure_empty, measure_empty]
  | succ n ih =>
    obtain ⟨m, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
    rw [truncated_succ hs.measurable, truncated_succ hs.measurable]
    exact lintegral_congr fun a => ih (hs.section a) (by omega)

/-- The sets `C j` are cylinders of the depths `d j`, and their total mass is below `1`. -/
private def IsLight (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)] (d : Nat → Nat)
    (C : Nat → Set (Nat → α)) : Prop :=
  (∀ j, IsCylinder (d j) (C j)) ∧ ∑' j, truncated μ (d j) (C j) < 1

private theorem IsLight.exists_section {d : Nat → Nat} {C : Nat → Set (Nat → α)}
    (light : IsLight μ d C) :
    ∃ a, IsLight (fun i => μ (i + 1)) (fun j => d j - 1) fun j => prepend a ⁻¹' C j := by
  by_contra heavy
  refine light.2 ?_
  calc (1 : ENNReal ℝ) = ∫⁻ _a, 1 ∂μ 0 := by simp [lintegral_const]
    _ ≤ ∫⁻ a, ∑' j, truncated (fun i => μ (i + 1)) (d j - 1) (prepend a ⁻¹' C j) ∂μ 0 :=
        lintegral_mono fun a => not_lt.1 fun small =>
          heavy ⟨a, fun j => (light.1 j).section a, small⟩
    _ = ∑' j, ∫⁻ a, truncated (fun i => μ (i + 1)) (d j - 1) (prepend a ⁻¹' C j) ∂μ 0 :=
        lintegral_tsum fun j =>
          measurable_measure_section (measurable_prepend (light.1 j).measurable)
    _ = ∑' j, truncated μ (d j) (C j) := tsum_congr fun j => by
        rw [← truncated_succ (light.1 j).measurable, truncated_of_le (light.1 j) (by omega)]

/-- Cylinders with a total mass below `1` miss some sequence. -/
private theorem IsLight.exists_notMem {d : Nat → Nat} {C : Nat → Set (Nat → α)}
    (light : IsLight μ d C) : ∃ x, ∀ j, x ∉ C j := by
  let Light (k : Nat) := IsLight (fun i => μ (k + i)) fun j => d j - k
  have step (k : Nat) (D : Nat → Set (Nat → α)) :
      ∃ a, Light k D → Light (k + 1) fun j => prepend a ⁻¹' D j := by
    by_cases h : Light k D
    · exact h.exists_section.imp fun a next _ => by
        simpa only [Light, Nat.add_assoc, Nat.add_comm 1, Nat.sub_sub] using next
    · exact ⟨Classical.ofNonempty, fun h' => absurd h' h⟩
  choose pick keeps using fun k => Classical.axiomOfChoice (step k)
  let cut (k : Nat) : Nat → Set (Nat → α) := k.rec C fun k D j => prepend (pick k D) ⁻¹' D j
  let x (k : Nat) : α := pick k (cut k)
  refine ⟨x, fun j hx => ?_⟩
  have stays (k : Nat) : Light k (cut k) ∧ (fun i => x (k + i)) ∈ cut k j := by
    induction k with
    | zero => simp only [Light, Nat.zero_add]; exact ⟨light, hx⟩
    | succ k ih =>
      have same : prepend (x k) (fun i => x (k + 1 + i)) = fun i => x (k + i) := funext fun
        | 0 => rfl
        | i + 1 => congrArg x (by omega)
      exact ⟨keeps k _ ih.1, show prepend (x k) _ ∈ cut k j by rw [same]; exact ih.2⟩
  obtain ⟨⟨cylinders, small⟩, inside⟩ := stays (d j)
  refine small (le_trans (le_of_eq ?_) (le_tsum _ j))
  exact (truncated_of_mem ((cylinders j).mono (by simp)) inside).symm

/-- The outer measure of the cheapest cover by cylinders. -/
private noncomputable def cylinderOuter (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)] :
    OuterMeasure ℝ (Nat → α) :=
  .ofCover (fun c : {c : Nat × Set (Nat → α) // IsCylinder c.1 c.2} => c.1.2)
    (fun c => truncated μ c.1.1 c.1.2) ⟨⟨(0, ∅), .empty, fun _ => id⟩, measure_empty⟩

private theorem splits_cylinderOuter (s : Set (Nat → α)) (hs : MeasurableSet s) :
    (cylinderOuter μ).Splits s := by
  refine (cylinderOuter μ).isLambdaSystem_splits.generateFrom isPiSystem_cylinders
    (fun s ⟨n, hs⟩ => OuterMeasure.splits_ofCover _ fun ⟨(m, t), ht⟩ => ?_)
    (seq_le_generateFrom_cylinders s hs)
  refine ⟨⟨(_, _), ht.inter hs⟩, ⟨(_, _), ht.inter hs.compl⟩, fun _ => id, fun _ => id, le_of_eq ?_⟩
  exact (measure_inter_add_diff ht.measurable hs.measurable).trans
    (truncated_of_le ht (Nat.le_add_right m n))

private theorem exists_eq_truncated (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)] :
    ∃ π : Measure ℝ (Nat → α), ∀ n s, IsCylinder n s → π s = truncated μ n s := by
  let π := (cylinderOuter μ).toMeasure splits_cylinderOuter
  have below {n : Nat} {s : Set (Nat → α)} (hs : IsCylinder n s) : π s ≤ truncated μ n s := by
    rw [OuterMeasure.toMeasure_apply _ _ hs.measurable]
    exact coverCost_le_cost (ι := {c : Nat × Set (Nat → α) // IsCylinder c.1 c.2})
      (piece := fun c => c.1.2) (cost := fun c => truncated μ c.1.1 c.1.2)
      ⟨⟨(0, ∅), .empty, fun _ => id⟩, measure_empty⟩ ⟨(n, s), hs⟩ fun _ => id
  have total : 1 ≤ π Set.univ := by
    rw [OuterMeasure.toMeasure_apply _ _ .univ]
    refine le_iInf fun ⟨c, covers⟩ => not_lt.1 fun small => ?_
    obtain ⟨x, missed⟩ := IsLight.exists_notMem (μ := μ) ⟨fun j => (c j).2, small⟩
    exact (covers (x := x) trivial).elim missed
  refine ⟨π, fun n s hs => le_antisymm (below hs) ?_⟩
  refine le_of_add_le_add_right (c := truncated μ n sᶜ) measure_ne_top ?_
  calc truncated μ n s + truncated μ n sᶜ = 1 :=
        (measure_add_measure_compl hs.measurable).trans measure_univ
    _ ≤ π s + π sᶜ := by rwa [measure_add_measure_compl hs.measurable]
    _ ≤ π s + truncated μ n sᶜ := ENNReal.add_le_add (le_refl _) (below hs.compl)

omit [Nonempty α] in
/-- Some measure on sequences gives each initial segment the product law. -/
theorem Measure.exists_map_initial_eq_pi (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)] :
    ∃ π : Measure ℝ (Nat → α), ∀ n, π.map (initial n) = Measure.pi fun i : Fin n => μ i := by
  have : Nonempty α := (AE.of_forall (μ := μ 0) fun _ => trivial).exists.elim fun a _ => ⟨a⟩
  refine (exists_eq_truncated μ).imp fun π agree n => Measure.ext fun u hu => ?_
  rw [Measure.map_apply (measurable_initial n) hu, agree n _ (isCylinder_initial hu), truncated,
    Measure.map_apply (measurable_padded _) (measurable_initial n hu)]
  exact measure_congr (by simp)

end Formal
