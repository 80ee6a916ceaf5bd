module

public import Formal.Foundation.Measure.LIntegral

/-!
# New measures from old

Point masses, multiples, finite and countable sums, images and densities, each with its value on a
measurable set and the integral against it. A finite mixture is written `∑ i, w i • μ i`.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α β : Type} {m : MeasurableSpace α} {mβ : MeasurableSpace β}
  {μ ν : Measure ℝ α} {s : Set α} {f g : α → ENNReal ℝ}

/-- The indicator of a disjoint union is the series of the indicators. -/
theorem Set.indicator_iUnion {s : Nat → Set α} (disjoint : PairwiseDisjoint s) (f : α → ENNReal ℝ)
    (x : α) : (⋃ n, s n).indicator f x = ∑' n, (s n).indicator f x := by
  by_cases hx : ∃ n, x ∈ s n
  · obtain ⟨k, hk⟩ := hx
    rw [tsum_eq_single k fun n hn => indicator_of_notMem fun h => hn (disjoint n k x h hk),
      indicator_of_mem hk, indicator_of_mem (mem_iUnion.2 ⟨k, hk⟩)]
  · simp [not_exists.1 hx]

namespace Measure

/-- The unit mass at `a`. -/
noncomputable def dirac [MeasurableSpace α] (a : α) : Measure ℝ α :=
  ofMeasurable (fun s => s.indicator (fun _ => 1) a) (by simp)
    fun _ _ disjoint => Set.indicator_iUnion disjoint _ a

noncomputable instance instZero : OfNat (Measure ℝ α) 0 :=
  ⟨ofMeasurable (fun _ => 0) rfl fun _ _ _ => tsum_zero.symm⟩

noncomputable instance instAdd : Add (Measure ℝ α) where
  add μ ν := ofMeasurable (fun s => μ s + ν s) (by simp) fun _ hs disjoint => by
    rw [tsum_add, μ.iUnion hs disjoint, ν.iUnion hs disjoint]

noncomputable instance instSMul : SMul (ENNReal ℝ) (Measure ℝ α) where
  smul c μ := ofMeasurable (fun s => c * μ s) (by simp) fun _ hs disjoint => by
    rw [μ.iUnion hs disjoint, mul_tsum]

/-- The sum of a sequence of measures. -/
protected noncomputable def sum (μ : Nat → Measure ℝ α) : Measure ℝ α :=
  ofMeasurable (fun s => ∑' n, μ n s) (by simp) fun _ hs disjoint =>
    (tsum_congr fun n => (μ n).iUnion hs disjoint).trans (tsum_comm _)

open Classical in
/-- The image of `μ` under `T`. It is `0` if `T` is not measurable. -/
noncomputable def map [MeasurableSpace β] (T : α → β) (μ : Measure ℝ α) : Measure ℝ β :=
  if hT : Measurable T then
    ofMeasurable (fun s => μ (T ⁻¹' s)) μ.empty fun s hs disjoint =>
      μ.iUnion (s := fun n => T ⁻¹' s n) (fun n => hT (hs n)) fun i j _ => disjoint i j _
  else 0

open Classical in
/-- The measure with density `f` against `μ`. It is `0` if `f` is not measurable. -/
noncomputable def withDensity (μ : Measure ℝ α) (f : α → ENNReal ℝ) : Measure ℝ α :=
  if hf : Measurable f then
    ofMeasurable (fun s => ∫⁻ x, s.indicator f x ∂μ) (by simp) fun _ hs disjoint =>
      (lintegral_congr (Set.indicator_iUnion disjoint f)).trans
        (lintegral_tsum fun n => hf.indicator (hs n))
  else 0

/-- An atom gives a measurable set its indicator. -/
theorem dirac_apply (a : α) (hs : MeasurableSet s) :
    (dirac a : Measure ℝ α) s = s.indicator (fun _ => 1) a := ofMeasurable_apply hs

/-- An atom gives mass one to any set that holds its point. -/
theorem dirac_apply_of_mem {a : α} (h : a ∈ s) : (dirac a : Measure ℝ α) s = 1 := by
  obtain ⟨t, ht, subset, same⟩ := exists_measurable_superset (dirac a : Measure ℝ α) s
  rw [← same, dirac_apply a ht, Set.indicator_of_mem (subset h)]

@[simp] theorem zero_apply (s : Set α) : (0 : Measure ℝ α) s = 0 :=
  measure_mono_null (t := Set.univ) (fun _ _ => trivial) (ofMeasurable_apply .univ)

/-- A sum of two measures, on a measurable set. -/
theorem add_apply (hs : MeasurableSet s) : (μ + ν) s = μ s + ν s := ofMeasurable_apply hs

/-- A multiple of a measure, on a measurable set. -/
theorem smul_apply (c : ENNReal ℝ) (hs : MeasurableSet s) : (c • μ) s = c * μ s :=
  ofMeasurable_apply hs

/-- A series of measures, on a measurable set. -/
theorem sum_apply (μ : Nat → Measure ℝ α) (hs : MeasurableSet s) :
    Measure.sum μ s = ∑' n, μ n s := ofMeasurable_apply hs

/-- A finite sum of measures, on a measurable set. -/
theorem sum_fin_apply {n : Nat} (μ : Fin n → Measure ℝ α) (hs : MeasurableSet s) :
    (∑ i, μ i) s = ∑ i, μ i s := by
  induction n with
  | zero => exact zero_apply s
  | succ n ih => exact (add_apply hs).trans (congrArg (· + _) (ih _))

/-- The image measure of a set is the measure of its preimage. -/
theorem map_apply {T : α → β} (hT : Measurable T) {s : Set β} (hs : MeasurableSet s) :
    μ.map T s = μ (T ⁻¹' s) := by
  rw [map, dif_pos hT]
  exact ofMeasurable_apply hs

/-- A measure with a density integrates the density over the set. -/
theorem withDensity_apply (hf : Measurable f) (hs : MeasurableSet s) :
    μ.withDensity f s = ∫⁻ x, s.indicator f x ∂μ := by
  rw [withDensity, dif_pos hf, ofMeasurable_apply hs]

/-- The total mass is the integral of the density. -/
theorem withDensity_univ (hf : Measurable f) : μ.withDensity f Set.univ = ∫⁻ x, f x ∂μ := by
  simp only [withDensity_apply hf .univ, Set.mem_univ, Set.indicator_of_mem]

/-- Two images of a measure compose. -/
theorem map_map {γ : Type} {mγ : MeasurableSpace γ} {S : β → γ} {T : α → β} (hS : Measurable S)
    (hT : Measurable T) : (μ.map T).map S = μ.map fun x => S (T x) :=
  ext fun _ hs => by
    rw [map_apply hS hs, map_apply hT (hS hs), map_apply (hS.comp hT) hs]
    rfl

end Measure

open Measure

/-- The integral against an atom is the value at its point. -/
theorem lintegral_dirac (a : α) (hf : Measurable f) : ∫⁻ x, f x ∂dirac a = f a := by
  induction hf using Measurable.ennreal_induction with
  | indicator c s hs =>
    simp only [lintegral_indicator_const hs, dirac_apply a hs]
    by_cases h : a ∈ s <;> simp [h]
  | add f g hf hg ihf ihg => simp only [lintegral_add hf hg, ihf, ihg]
  | iSup f hf mono ih => exact (lintegral_iSup hf mono).trans (iSup_congr ih)

/-- The integral over a set against an atom. -/
theorem lintegral_indicator_dirac (hf : Measurable f) (hs : MeasurableSet s) (a : α) :
    ∫⁻ x, s.indicator f x ∂Measure.dirac a = f a * (Measure.dirac a : Measure ℝ α) s := by
  rw [lintegral_dirac a (hf.indicator hs), Measure.dirac_apply a hs]
  by_cases mem : a ∈ s <;> simp [mem]

@[simp] theorem lintegral_zero_measure (f : α → ENNReal ℝ) : ∫⁻ x, f x ∂(0 : Measure ℝ α) = 0 :=
  (lintegral_congr_ae (zero_apply _)).trans lintegral_zero

/-- The integral against a sum of two measures. -/
theorem lintegral_add_measure (hf : Measurable f) :
    ∫⁻ x, f x ∂(μ + ν) = ∫⁻ x, f x ∂μ + ∫⁻ x, f x ∂ν := by
  induction hf using Measurable.ennreal_induction with
  | indicator c s hs => simp only [lintegral_indicator_const hs, add_apply hs, mul_add]
  | add f g hf hg ihf ihg =>
    simp only [lintegral_add hf hg, ihf, ihg]
    rw [add_assoc, add_assoc, ← add_assoc (∫⁻ x, f x ∂ν), add_comm (∫⁻ x, f x ∂ν), add_assoc]
  | iSup f hf mono ih =>
    simp only [lintegral_iSup hf mono, ih]
    refine (iSup_add_iSup ?_ ?_).symm <;> exact fun _ _ h => lintegral_mono fun x => mono x h

/-- The integral against a multiple of a measure. -/
theorem lintegral_smul_measure (c : ENNReal ℝ) (hf : Measurable f) :
    ∫⁻ x, f x ∂(c • μ) = c * ∫⁻ x, f x ∂μ := by
  induction hf using Measurable.ennreal_induction with
  | indicator a s hs =>
    simp only [lintegral_indicator_const hs, smul_apply c hs, ← mul_assoc, mul_comm a c]
  | add f g hf hg ihf ihg => simp only [lintegral_add hf hg, ihf, ihg, mul_add]
  | iSup f hf mono ih => simp only [lintegral_iSup hf mono, ih, mul_iSup]

/-- The integral against a finite sum of measures. -/
theorem lintegral_sum_fin_measure {n : Nat} (μ : Fin n → Measure ℝ α) (hf : Measurable f) :
    ∫⁻ x, f x ∂(∑ i, μ i) = ∑ i, ∫⁻ x, f x ∂μ i := by
  induction n with
  | zero => exact lintegral_zero_measure f
  | succ n ih => exact (lintegral_add_measure hf).trans (congrArg (· + _) (ih _))

/-- The integral against a series of measures. -/
theorem lintegral_sum_measure (μ : Nat → Measure ℝ α) (hf : Measurable f) :
    ∫⁻ x, f x ∂Measure.sum μ = ∑' n, ∫⁻ x, f x ∂μ n := by
  induction hf using Measurable.ennreal_induction with
  | indicator c s hs => simp only [lintegral_indicator_const hs, sum_apply μ hs, mul_tsum]
  | add f g hf hg ihf ihg => simp only [lintegral_add hf hg, ihf, ihg, tsum_add]
  | iSup f hf mono ih =>
    simp only [lintegral_iSup hf mono, ih]
    refine (tsum_iSup (u := fun i n => ∫⁻ x, f n x ∂μ i) ?_).symm
    exact fun _ _ _ h => lintegral_mono fun x => mono x h

/-- Change of variables. -/
theorem lintegral_map {T : α → β} {f : β → ENNReal ℝ} (hf : Measurable f) (hT : Measurable T) :
    ∫⁻ y, f y ∂μ.map T = ∫⁻ x, f (T x) ∂μ := by
  induction hf using Measurable.ennreal_induction with
  | indicator c s hs =>
    simp only [lintegral_indicator_const hs, map_apply hT hs]
    exact (lintegral_indicator_const (hT hs) c).symm
  | add f g hf hg ihf ihg =>
    simp only [lintegral_add hf hg, ihf, ihg, lintegral_add (hf.comp hT) (hg.comp hT)]
  | iSup f hf mono ih =>
    simp only [lintegral_iSup hf mono, lintegral_iSup (fun n => (hf n).comp hT) fun _ => mono _, ih]

/-- A density moves into the integrand. -/
theorem lintegral_withDensity (hg : Measurable g) (hf : Measurable f) :
    ∫⁻ x, f x ∂μ.withDensity g = ∫⁻ x, g x * f x ∂μ := by
  induction hf using Measurable.ennreal_induction with
  | indicator c s hs =>
    dsimp only
    rw [lintegral_indicator_const hs, withDensity_apply hg hs,
      ← lintegral_const_mul c (hg.indicator hs)]
    exact lintegral_congr fun x => by by_cases h : x ∈ s <;> simp [h, mul_comm]
  | add f f' hf hf' ih ih' =>
    simp only [mul_add, lintegral_add hf hf', ih, ih', lintegral_add (hg.mul hf) (hg.mul hf')]
  | iSup f hf mono ih =>
    simp only [mul_iSup, lintegral_iSup hf mono, ih]
    exact (lintegral_iSup (fun n => hg.mul (hf n))
      fun x _ _ h => ENNReal.mul_le_mul (le_refl _) (mono x h)).symm

/-- Densities multiply. -/
theorem Measure.withDensity_withDensity (hf : Measurable f) (hg : Measurable g) :
    (μ.withDensity f).withDensity g = μ.withDensity fun x => f x * g x := by
  refine ext fun s hs => ?_
  rw [withDensity_apply hg hs, withDensity_apply (hf.mul hg) hs,
    lintegral_withDensity hf (hg.indicator hs)]
  exact lintegral_congr fun x => by by_cases h : x ∈ s <;> simp [h]

/-- To bound the integral of any function, bound those of the measurable functions below it. -/
theorem lintegral_le_of_measurable_le {a : ENNReal ℝ}
    (h : ∀ g : α → ENNReal ℝ, Measurable g → (∀ x, g x ≤ f x) → ∫⁻ x, g x ∂μ ≤ a) :
    ∫⁻ x, f x ∂μ ≤ a := by
  refine iSup_le fun ⟨φ, below⟩ => ?_
  rw [← φ.lintegral_eq]
  exact h _ φ.measurable below

end Formal
