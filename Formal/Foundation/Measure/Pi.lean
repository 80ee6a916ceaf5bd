module

public import Formal.Foundation.Finite.Tuple
public import Formal.Foundation.Measure.Product

/-!
# Finite products of measures, and i.i.d. samples

`Measure.pi μ` is the one measure on tuples that is right on boxes (`Measure.pi_box`,
`Measure.eq_pi`). `P.iid m` is the law of `m` independent draws from `P`.
-/

@[expose] public section

namespace Formal

open ENNReal MeasurableSpace

variable {ℝ : Type} [Reals ℝ] {α β : Type} {mα : MeasurableSpace α} {mβ : MeasurableSpace β}
  {m : Nat} {s : Fin m → Set α}

/-! ## Boxes -/

/-- The tuples whose entry `i` lies in `s i`, for every `i`. -/
def Set.box (s : Fin m → Set α) : Set (Fin m → α) := {x | ∀ i, x i ∈ s i}

@[simp, grind =] theorem Set.mem_box {x : Fin m → α} : x ∈ Set.box s ↔ ∀ i, x i ∈ s i := Iff.rfl

theorem Set.box_univ : Set.box (fun _ : Fin m => (Set.univ : Set α)) = Set.univ := Set.ext (by simp)

/-- A box with measurable sides is measurable. -/
theorem MeasurableSet.box (hs : ∀ i, MeasurableSet (s i)) : MeasurableSet (Set.box s) :=
  .forall_fin fun i => measurable_pi_apply i (hs i)

/-- A map into tuples is measurable if the preimages of boxes are. -/
theorem measurable_of_box {f : β → Fin m → α}
    (h : ∀ s : Fin m → Set α, (∀ i, MeasurableSet (s i)) → MeasurableSet (f ⁻¹' Set.box s)) :
    Measurable f :=
  measurable_pi fun i t ht =>
    (h (fun j => {x | j = i → x ∈ t}) fun _ => (MeasurableSet.const _).imp ht).congr (by simp)

/-- Prepending a measurable coordinate keeps a tuple measurable. -/
theorem Measurable.finCons {f : β → α} {g : β → Fin m → α} (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => Fin.cons (f x) (g x) :=
  measurable_pi (Fin.cases hf hg.eval)

/-- Measures that agree on boxes are equal, if one is finite. -/
theorem Measure.ext_of_box {π ρ : Measure ℝ (Fin m → α)} [IsFiniteMeasure π]
    (h : ∀ s : Fin m → Set α, (∀ i, MeasurableSet (s i)) → π (Set.box s) = ρ (Set.box s)) :
    π = ρ := by
  refine Measure.ext_of_generateFrom (C := Set.box '' {s | ∀ i, MeasurableSet (s i)})
    (fun _ ht => ?_) (Set.forall_mem_image.2 fun _ hs => .box hs) ?_ measure_ne_top
    (by simpa only [Set.box_univ] using h _ fun _ => .univ) (Set.forall_mem_image.2 h)
  · refine measurable_of_box (mβ := generateFrom _) (f := id) (fun s hs => ?_) ht
    exact measurableSet_generateFrom ⟨s, hs, rfl⟩
  · rintro _ ⟨s, hs, rfl⟩ _ ⟨t, ht, rfl⟩
    exact ⟨fun i => s i ∩ t i, fun i => (hs i).inter (ht i), Set.ext fun _ => forall_and⟩

/-! ## The product of finitely many measures -/

/-- `π` gives each measurable box the product of the measures of its sides. -/
def Measure.IsProductOf (π : Measure ℝ (Fin m → α)) (μ : Fin m → Measure ℝ α) : Prop :=
  ∀ s : Fin m → Set α, (∀ i, MeasurableSet (s i)) → π (Set.box s) = ∏ i, μ i (s i)

private theorem isProductOf_cons {μ : Fin (m + 1) → Measure ℝ α} {π : Measure ℝ (Fin m → α)}
    [IsFiniteMeasure π] (h : π.IsProductOf fun i => μ i.succ) :
    (((μ 0).prod π).map fun p => Fin.cons p.1 p.2).IsProductOf μ := by
  intro s hs
  rw [Measure.map_apply (measurable_fst.finCons measurable_snd) (.box hs), prod_succ,
    ← h _ fun _ => hs _, ← Measure.prod_prod (hs 0) (.box fun _ => hs _)]
  exact measure_congr fun _ => Fin.forall_fin_succ

/-- Finitely many finite measures have a product. -/
theorem Measure.exists_isProductOf (μ : Fin m → Measure ℝ α) [∀ i, IsFiniteMeasure (μ i)] :
    ∃ π : Measure ℝ (Fin m → α), IsFiniteMeasure π ∧ π.IsProductOf μ := by
  induction m with
  | zero =>
    refine ⟨.dirac Fin.elim0, inferInstance, fun s _ => ?_⟩
    exact (measure_congr (t := Set.univ) (by simp)).trans measure_univ
  | succ m ih =>
    obtain ⟨π, finite, product⟩ := ih fun i => μ i.succ
    refine ⟨_, ⟨?_⟩, isProductOf_cons product⟩
    rw [Measure.map_apply (measurable_fst.finCons measurable_snd) .univ]
    exact measure_ne_top

/-- The product of finitely many finite measures: the one measure that is right on boxes. -/
noncomputable def Measure.pi (μ : Fin m → Measure ℝ α) [∀ i, IsFiniteMeasure (μ i)] :
    Measure ℝ (Fin m → α) :=
  (Measure.exists_isProductOf μ).choose

section Pi

variable {μ : Fin m → Measure ℝ α} [∀ i, IsFiniteMeasure (μ i)]

instance isFiniteMeasure_pi : IsFiniteMeasure (Measure.pi μ) :=
  (Measure.exists_isProductOf μ).choose_spec.1

/-- The product measure is right on boxes. -/
theorem Measure.pi_box (hs : ∀ i, MeasurableSet (s i)) :
    Measure.pi μ (Set.box s) = ∏ i, μ i (s i) :=
  (Measure.exists_isProductOf μ).choose_spec.2 s hs

/-- The product is the only measure that is right on boxes. -/
theorem Measure.eq_pi {π : Measure ℝ (Fin m → α)} (h : π.IsProductOf μ) : π = Measure.pi μ :=
  (Measure.ext_of_box fun s hs => (Measure.pi_box hs).trans (h s hs).symm).symm

end Pi

instance isProbabilityMeasure_pi {μ : Fin m → Measure ℝ α} [∀ i, IsProbabilityMeasure (μ i)] :
    IsProbabilityMeasure (Measure.pi μ) :=
  ⟨by simp [← Set.box_univ, Measure.pi_box fun _ => MeasurableSet.univ, prod_const]⟩

/-- Tonelli's theorem for the first entry of a tuple. -/
theorem lintegral_pi_succ {μ : Fin (m + 1) → Measure ℝ α} [∀ i, IsFiniteMeasure (μ i)]
    {f : (Fin (m + 1) → α) → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ x, f x ∂Measure.pi μ =
      ∫⁻ a, ∫⁻ x, f (Fin.cons a x) ∂Measure.pi (fun i => μ i.succ) ∂μ 0 := by
  have cons : Measurable fun p : α × (Fin m → α) => Fin.cons p.1 p.2 :=
    measurable_fst.finCons measurable_snd
  rw [← Measure.eq_pi
      (isProductOf_cons (π := Measure.pi fun i => μ i.succ) fun _ => Measure.pi_box),
    lintegral_map hf cons, lintegral_prod (hf.comp cons)]

/-- The integral of a product of functions of one entry each. -/
theorem lintegral_pi_prod {μ : Fin m → Measure ℝ α} [∀ i, IsProbabilityMeasure (μ i)]
    {f : Fin m → α → ENNReal ℝ} (hf : ∀ i, Measurable (f i)) :
    ∫⁻ x, ∏ i, f i (x i) ∂Measure.pi μ = ∏ i, ∫⁻ a, f i a ∂μ i := by
  induction m with
  | zero => simp [lintegral_const]
  | succ m ih =>
    rw [lintegral_pi_succ (.prod fun i => (hf i).comp (measurable_pi_apply i))]
    simp only [prod_succ, Fin.cons_zero, Fin.cons_succ]
    rw [← ih fun _ => hf _, ← lintegral_mul_const _ (hf 0)]
    exact lintegral_congr fun _ =>
      lintegral_const_mul _ (.prod fun i => (hf _).comp (measurable_pi_apply i))

/-! ## Independent samples -/

/-- The law of `m` independent draws from `P`. -/
noncomputable def Measure.iid (P : Measure ℝ α) [IsProbabilityMeasure P] (m : Nat) :
    Measure ℝ (Fin m → α) :=
  Measure.pi fun _ => P

variable {P : Measure ℝ α} [IsProbabilityMeasure P]

instance isProbabilityMeasure_iid : IsProbabilityMeasure (P.iid m) :=
  inferInstanceAs (IsProbabilityMeasure (Measure.pi fun _ : Fin m => P))

/-- For an independent sample, the probability of a box is the product over its sides. -/
theorem Measure.iid_box (hs : ∀ i, MeasurableSet (s i)) : P.iid m (Set.box s) = ∏ i, P (s i) :=
  Measure.pi_box hs

/-- What holds almost surely holds almost surely at every point of a sample. -/
theorem AE.iid {p : α → Prop} (hp : ∀ᵐ x ∂P, p x) (m : Nat) :
    ∀ᵐ z ∂P.iid m, ∀ i, p (z i) := by
  obtain ⟨t, ht, covers, same⟩ := exists_measurable_superset P {x | ¬p x}
  have sure : P tᶜ = 1 := by
    simpa [same.trans hp] using measure_add_measure_compl (μ := P) ht
  refine measure_mono_null (t := (Set.box fun _ => tᶜ)ᶜ) (fun z fails inside => fails fun i =>
    Classical.byContradiction fun h => inside i (covers h)) ?_
  rw [← ofReal_measureReal, measureReal_compl (.box fun _ => ht.compl), Measure.real,
    Measure.iid_box fun _ => ht.compl]
  simp [sure, prod_const]

/-- For an independent sample, the mean of a product is the product of the means. -/
theorem lintegral_iid_prod {f : α → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ x, ∏ i, f (x i) ∂P.iid m = (∫⁻ a, f a ∂P) ^ m :=
  (lintegral_pi_prod fun _ => hf).trans (prod_const _)

/-- Dropping the first draw leaves an independent sample. -/
theorem lintegral_iid_tail {f : (Fin m → α) → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ x, f (fun i => x i.succ) ∂P.iid (m + 1) = ∫⁻ x, f x ∂P.iid m := by
  rw [Measure.iid, lintegral_pi_succ (hf.comp (measurable_pi fun _ => measurable_pi_apply _))]
  simp [Measure.iid, lintegral_const]

end Formal
