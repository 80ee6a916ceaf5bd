module

public import Formal.Foundation.Measure.PiSystem
public import Formal.Foundation.Measure.Probability

/-!
# The product of two finite measures

`μ.prod ν` is right on rectangles (`Measure.prod_prod`) and is the only such measure
(`Measure.eq_prod`). Tonelli's theorem holds in both orders (`lintegral_prod`,
`lintegral_prod_symm`).
-/

@[expose] public section

namespace Formal

open ENNReal MeasurableSpace

variable {ℝ : Type} [Reals ℝ] {α β : Type} {mα : MeasurableSpace α} {mβ : MeasurableSpace β}
  {μ : Measure ℝ α} {ν : Measure ℝ β} {s : Set α} {t : Set β} {r : Set (α × β)}

private theorem isPiSystem_rectangles :
    IsPiSystem {r : Set (α × β) | ∃ s t, MeasurableSet s ∧ MeasurableSet t ∧ r = s ×ˢ t} := by
  rintro _ ⟨s, t, hs, ht, rfl⟩ _ ⟨s', t', hs', ht', rfl⟩
  exact ⟨s ∩ s', t ∩ t', hs.inter hs', ht.inter ht', Set.ext (by grind)⟩

/-- The sections of a measurable set are measurable. -/
theorem MeasurableSet.section (hr : MeasurableSet r) (x : α) : MeasurableSet {y | (x, y) ∈ r} :=
  measurable_const.prodMk measurable_id hr

private theorem measure_section_prod (x : α) :
    ν {y | (x, y) ∈ s ×ˢ t} = s.indicator (fun _ => ν t) x := by
  by_cases hx : x ∈ s
  · exact (measure_congr (by simp [hx])).trans (Set.indicator_of_mem (f := fun _ => ν t) hx).symm
  · rw [Set.indicator_of_notMem hx]
    exact (measure_congr (by simp [hx])).trans measure_empty

private theorem measure_section_iUnion {r : Nat → Set (α × β)} (hr : ∀ n, MeasurableSet (r n))
    (disjoint : PairwiseDisjoint r) (x : α) :
    ν {y | (x, y) ∈ ⋃ n, r n} = ∑' n, ν {y | (x, y) ∈ r n} :=
  ν.iUnion (fun n => (hr n).section x) fun i j _ => disjoint i j _

variable [IsFiniteMeasure ν]

/-- The measure of a section of a measurable set depends measurably on where it is taken. -/
theorem measurable_measure_section (hr : MeasurableSet r) :
    Measurable fun x => ν {y | (x, y) ∈ r} := by
  refine induction_on_inter (p := fun r => Measurable fun x => ν {y | (x, y) ∈ r}) (fun _ => id)
    (fun _ => measurableSet_generateFrom) isPiSystem_rectangles (measurable_const (b := ν ∅))
    ?_ (fun r hr ih => ?_) (fun r hr disjoint ih => ?_) hr
  · rintro _ ⟨s, t, hs, -, rfl⟩
    exact (measurable_const.indicator hs).congr fun x => (measure_section_prod x).symm
  · refine ((measurable_const (b := (ν Set.univ).toReal)).sub ih.toReal).ofReal.congr fun x => ?_
    rw [← measure_add_measure_compl (hr.section x),
      toReal_add measure_ne_top measure_ne_top]
    rw [show ∀ a b : ℝ, a + b - a = b by deduce [*]]
    exact ofReal_toReal measure_ne_top
  · exact (Measurable.tsum ih).congr fun x => (measure_section_iUnion hr disjoint x).symm

/-- The product measure: a set gets the integral of the measures of its sections. -/
protected noncomputable def Measure.prod (μ : Measure ℝ α) (ν : Measure ℝ β) [IsFiniteMeasure ν] :
    Measure ℝ (α × β) :=
  .ofMeasurable (fun r => ∫⁻ x, ν {y | (x, y) ∈ r} ∂μ)
    (show ∫⁻ _x, ν ∅ ∂μ = 0 by simp)
    fun r hr disjoint => by
      simp only [measure_section_iUnion hr disjoint]
      exact lintegral_tsum fun n => measurable_measure_section (hr n)

/-- The product measure is the integral of the measures of the sections. -/
theorem Measure.prod_apply (hr : MeasurableSet r) : μ.prod ν r = ∫⁻ x, ν {y | (x, y) ∈ r} ∂μ :=
  Measure.ofMeasurable_apply hr

/-- The product measure is right on rectangles. -/
theorem Measure.prod_prod (hs : MeasurableSet s) (ht : MeasurableSet t) :
    μ.prod ν (s ×ˢ t) = μ s * ν t := by
  simp only [Measure.prod_apply (hs.prod ht), measure_section_prod]
  rw [lintegral_indicator_const hs, mul_comm]

private theorem univ_eq_prod : (Set.univ : Set (α × β)) = Set.univ ×ˢ Set.univ := Set.ext (by simp)

/-- The total masses multiply. -/
theorem Measure.prod_univ : μ.prod ν Set.univ = μ Set.univ * ν Set.univ := by
  rw [univ_eq_prod, Measure.prod_prod .univ .univ]

instance isFiniteMeasure_prod [IsFiniteMeasure μ] : IsFiniteMeasure (μ.prod ν) :=
  ⟨by simpa only [Measure.prod_univ] using mul_ne_top measure_ne_top measure_ne_top⟩

instance isProbabilityMeasure_prod {ν : Measure ℝ β} [IsProbabilityMeasure μ]
    [IsProbabilityMeasure ν] : IsProbabilityMeasure (μ.prod ν) :=
  ⟨by rw [Measure.prod_univ, measure_univ, measure_univ, mul_one]⟩

/-- The outer probability of any rectangle is at most the product of those of its sides. -/
theorem measureReal_prod_le {ν : Measure ℝ β} [IsProbabilityMeasure μ] [IsProbabilityMeasure ν]
    (s : Set α) (t : Set β) : (μ.prod ν).real (s ×ˢ t) ≤ μ.real s * ν.real t := by
  obtain ⟨s', hs', left, sameLeft⟩ := exists_measurable_superset μ s
  obtain ⟨t', ht', right, sameRight⟩ := exists_measurable_superset ν t
  refine le_trans (measureReal_mono (t := s' ×ˢ t') fun _ h => ⟨left h.1, right h.2⟩) (le_of_eq ?_)
  simp only [Measure.real, Measure.prod_prod hs' ht', sameLeft, sameRight, toReal_mul]

/-- The product is the only measure that is right on rectangles. -/
theorem Measure.eq_prod [IsFiniteMeasure μ] {π : Measure ℝ (α × β)}
    (h : ∀ s t, MeasurableSet s → MeasurableSet t → π (s ×ˢ t) = μ s * ν t) : π = μ.prod ν := by
  refine (Measure.ext_of_generateFrom (fun _ => id) (fun _ => measurableSet_generateFrom)
    isPiSystem_rectangles measure_ne_top ?_ ?_).symm
  · rw [Measure.prod_univ, univ_eq_prod, h _ _ .univ .univ]
  · rintro _ ⟨s, t, hs, ht, rfl⟩
    rw [h s t hs ht, Measure.prod_prod hs ht]

/-- Swapping the coordinates swaps the factors. -/
theorem Measure.prod_swap [IsFiniteMeasure μ] :
    (ν.prod μ).map (fun p => (p.2, p.1)) = μ.prod ν := by
  refine Measure.eq_prod fun s t hs ht => ?_
  rw [Measure.map_apply (measurable_snd.prodMk measurable_fst) (hs.prod ht), mul_comm,
    ← Measure.prod_prod ht hs]
  exact measure_congr fun _ => And.comm

/-! ## Tonelli's theorem -/

variable {f : α × β → ENNReal ℝ}

private theorem measurable_and_lintegral_prod (μ : Measure ℝ α) (hf : Measurable f) :
    (Measurable fun x => ∫⁻ y, f (x, y) ∂ν) ∧
      ∫⁻ p, f p ∂μ.prod ν = ∫⁻ x, ∫⁻ y, f (x, y) ∂ν ∂μ := by
  have sections {f : α × β → ENNReal ℝ} (hf : Measurable f) x : Measurable fun y => f (x, y) :=
    hf.comp (measurable_const.prodMk measurable_id)
  induction hf using Measurable.ennreal_induction with
  | indicator c r hr =>
    have inner x : ∫⁻ y, r.indicator (fun _ => c) (x, y) ∂ν = c * ν {y | (x, y) ∈ r} :=
      lintegral_indicator_const (hr.section x) c
    simp only [inner, lintegral_indicator_const hr, Measure.prod_apply hr]
    exact ⟨measurable_const.mul (measurable_measure_section hr),
      (lintegral_const_mul c (measurable_measure_section hr)).symm⟩
  | add f g hf hg ihf ihg =>
    simp only [lintegral_add (sections hf _) (sections hg _)]
    exact ⟨ihf.1.add ihg.1, by rw [lintegral_add hf hg, lintegral_add ihf.1 ihg.1, ihf.2, ihg.2]⟩
  | iSup f hf mono ih =>
    simp only [lintegral_iSup (fun n => sections (hf n) _) fun _ => mono _]
    refine ⟨.iSup fun n => (ih n).1, ?_⟩
    rw [lintegral_iSup hf mono,
      lintegral_iSup (fun n => (ih n).1) fun _ _ _ h => lintegral_mono fun _ => mono _ h]
    exact iSup_congr fun n => (ih n).2

/-- Integrating out one variable leaves a measurable function. -/
theorem Measurable.lintegral_prod_right (hf : Measurable f) :
    Measurable fun x => ∫⁻ y, f (x, y) ∂ν :=
  (measurable_and_lintegral_prod 0 hf).1

/-- Tonelli's theorem. -/
theorem lintegral_prod (hf : Measurable f) : ∫⁻ p, f p ∂μ.prod ν = ∫⁻ x, ∫⁻ y, f (x, y) ∂ν ∂μ :=
  (measurable_and_lintegral_prod μ hf).2

/-- Tonelli's theorem, in the other order. -/
theorem lintegral_prod_symm [IsFiniteMeasure μ] (hf : Measurable f) :
    ∫⁻ p, f p ∂μ.prod ν = ∫⁻ y, ∫⁻ x, f (x, y) ∂μ ∂ν := by
  have swap : Measurable fun p : β × α => (p.2, p.1) := measurable_snd.prodMk measurable_fst
  rw [← Measure.prod_swap, lintegral_map hf swap, lintegral_prod (hf.comp swap)]

end Formal
