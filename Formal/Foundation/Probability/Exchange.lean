module

public import Formal.Foundation.Measure.Pi
public import Formal.Foundation.Probability.Signs

/-!
# Exchanging points between two samples

Exchanging the draws at some positions between two independent samples keeps their joint law
(`map_exchange`). So an integral over the two samples is bounded by averaging over all the exchanges
first (`lintegral_le_average_exchange`).
-/

@[expose] public section

namespace Formal

open ENNReal MeasurableSpace

variable {ℝ : Type} [Reals ℝ] {α β : Type} {mα : MeasurableSpace α} {m : Nat}

/-- Two samples of size `m`. -/
abbrev DoubleSample (α : Type) (m : Nat) : Type := (Fin m → α) × (Fin m → α)

/-- Exchanges the entries of two samples at the positions where `σ` is true. -/
def exchange (σ : Fin m → Bool) (w : (Fin m → β) × (Fin m → β)) : (Fin m → β) × (Fin m → β) :=
  (fun i => if σ i then w.2 i else w.1 i, fun i => if σ i then w.1 i else w.2 i)

/-- Exchanging points between two samples is measurable. -/
theorem measurable_exchange (σ : Fin m → Bool) : Measurable (exchange (β := α) σ) :=
  .prodMk (measurable_pi fun i => .ite (.const _) (measurable_snd.eval i) (measurable_fst.eval i))
    (measurable_pi fun i => .ite (.const _) (measurable_fst.eval i) (measurable_snd.eval i))

/-- An exchange changes the signs of the differences between the two samples. -/
theorem sum_sub_exchange (f : α → ℝ) (σ : Fin m → Bool) (w : DoubleSample α m) :
    ∑ i, (f ((exchange σ w).2 i) - f ((exchange σ w).1 i)) =
      signedSum σ fun i => f (w.2 i) - f (w.1 i) :=
  sum_congr fun i => by
    cases h : σ i <;> simp only [exchange, h, if_true, if_false, Bool.false_eq_true,
      neg_sub]

private theorem ext_of_box_prod {π ρ : Measure ℝ (DoubleSample α m)} [IsFiniteMeasure π]
    (h : ∀ s t : Fin m → Set α, (∀ i, MeasurableSet (s i)) → (∀ i, MeasurableSet (t i)) →
      π (Set.box s ×ˢ Set.box t) = ρ (Set.box s ×ˢ Set.box t)) : π = ρ := by
  let C : Set (Set (DoubleSample α m)) := {r | ∃ s t : Fin m → Set α,
    (∀ i, MeasurableSet (s i)) ∧ (∀ i, MeasurableSet (t i)) ∧ r = Set.box s ×ˢ Set.box t}
  have whole (_ : Fin m) : MeasurableSet (Set.univ : Set α) := .univ
  have first : Measurable[generateFrom C] fun w : DoubleSample α m => w.1 :=
    measurable_of_box fun s hs => measurableSet_generateFrom ⟨s, _, hs, whole, Set.ext (by simp)⟩
  have second : Measurable[generateFrom C] fun w : DoubleSample α m => w.2 :=
    measurable_of_box fun t ht => measurableSet_generateFrom ⟨_, t, whole, ht, Set.ext (by simp)⟩
  refine Measure.ext_of_generateFrom (C := C) (fun _ hr => first.prodMk second hr)
    (fun _ ⟨_, _, hs, ht, same⟩ => same ▸ .prod (.box hs) (.box ht)) ?_ measure_ne_top ?_
    fun _ ⟨s, t, hs, ht, same⟩ => same ▸ h s t hs ht
  · rintro _ ⟨s, t, hs, ht, rfl⟩ _ ⟨s', t', hs', ht', rfl⟩
    refine ⟨_, _, fun i => (hs i).inter (hs' i), fun i => (ht i).inter (ht' i), Set.ext fun _ => ?_⟩
    exact and_and_and_comm.trans (and_congr forall_and.symm forall_and.symm)
  · exact (measure_congr (by simp)).trans ((h _ _ whole whole).trans (measure_congr (by simp)))

variable {P : Measure ℝ α} [IsProbabilityMeasure P]

/-- An exchange keeps the law of two independent samples. -/
theorem map_exchange (σ : Fin m → Bool) :
    ((P.iid m).prod (P.iid m)).map (exchange σ) = (P.iid m).prod (P.iid m) := by
  refine (ext_of_box_prod fun s t hs ht => ?_).symm
  have hs' i : MeasurableSet ((exchange σ (s, t)).1 i) := by
    dsimp only [exchange]
    split <;> simp only [hs, ht]
  have ht' i : MeasurableSet ((exchange σ (s, t)).2 i) := by
    dsimp only [exchange]
    split <;> simp only [hs, ht]
  have preimage : exchange σ ⁻¹' Set.box s ×ˢ Set.box t =
      Set.box (exchange σ (s, t)).1 ×ˢ Set.box (exchange σ (s, t)).2 := by
    ext w
    simp only [Set.mem_preimage, Set.mem_prod, Set.mem_box, ← forall_and, exchange]
    exact forall_congr' fun i => by cases σ i <;> simp [and_comm]
  rw [Measure.map_apply (measurable_exchange σ) (.prod (.box hs) (.box ht)), preimage,
    Measure.prod_prod (.box hs) (.box ht), Measure.prod_prod (.box hs') (.box ht')]
  simp only [Measure.iid_box, hs, ht, hs', ht', implies_true, prod_mul_prod]
  exact prod_congr fun i => by cases h : σ i <;> simp [exchange, h, mul_comm]

/-- If `g σ w` bounds `G` at the exchanged samples, the average of `g` bounds `G` in the mean. -/
theorem lintegral_le_average_exchange {G : DoubleSample α m → ENNReal ℝ} (hG : Measurable G)
    {g : (Fin m → Bool) → DoubleSample α m → ℝ} (nonneg : ∀ σ w, 0 ≤ g σ w)
    (bound : ∀ σ w, G (exchange σ w) ≤ ofReal (g σ w)) :
    ∫⁻ w, G w ∂(P.iid m).prod (P.iid m) ≤
      ∫⁻ w, ofReal (average (signs m) fun σ => g σ w) ∂(P.iid m).prod (P.iid m) := by
  have pos : (0 : ℝ) < (signs m).length := natCast_pos (List.length_pos_iff.2 (signs_ne_nil m))
  have weight := div_nonneg zero_le_one (le_of_lt pos)
  have exchanged σ := hG.comp (measurable_exchange (α := α) (m := m) σ)
  have same σ : ∫⁻ w, G (exchange σ w) ∂(P.iid m).prod (P.iid m) =
      ∫⁻ w, G w ∂(P.iid m).prod (P.iid m) := by
    rw [← lintegral_map hG (measurable_exchange σ), map_exchange]
  calc ∫⁻ w, G w ∂(P.iid m).prod (P.iid m)
    _ = ∫⁻ w, ∑ k, ofReal (1 / (signs m).length : ℝ) * G (exchange ((signs m).get k) w)
          ∂(P.iid m).prod (P.iid m) := by
      rw [lintegral_sum fun _ => measurable_const.mul (exchanged _)]
      simp only [lintegral_const_mul _ (exchanged _), same]
      rw [← sum_mul, ← ofReal_sum fun _ => weight, sum_const, mul_div_cancel _ (ne_of_gt pos),
        ofReal_one, one_mul]
    _ ≤ _ := lintegral_mono fun w => by
      rw [average_eq_sum, ofReal_sum fun _ => mul_nonneg weight (nonneg _ _)]
      refine ENNReal.sum_le_sum fun k => ?_
      rw [ofReal_mul weight]
      exact ENNReal.mul_le_mul (le_refl _) (bound _ w)

end Formal
