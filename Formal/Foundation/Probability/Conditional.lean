module

public import Formal.Foundation.Finite.Countable
public import Formal.Foundation.Measure.LawOn
public import Formal.Foundation.Measure.Tactic

/-!
# The law given an event

`P.cond A` is the law `P(· | A)`. The law of total probability, over the values of a variable that
has countably many, is `measureReal_le_of_fibers`.
-/

@[expose] public section

namespace Formal

open ENNReal Tactic

variable {ℝ : Type} [Reals ℝ] {α ι : Type} [MeasurableSpace α] {P : Measure ℝ α} {A B s t : Set α}

open Classical in
/-- The law `P` given the event `A`. An event of probability `0` determines none: the value is then
`P` itself, so a statement about `P.cond A` should ask that `0 < P.real A`. -/
noncomputable def Measure.cond (P : Measure ℝ α) (A : Set α) : Measure ℝ α :=
  if MeasurableSet A ∧ 0 < P.real A then ofReal (1 / P.real A) • P.lawOn A id else P

/-- Equal events are equally likely. -/
theorem measureReal_congr (h : ∀ x, x ∈ s ↔ x ∈ t) : P.real s = P.real t :=
  congrArg toReal (measure_congr h)

private theorem cond_apply (hA : MeasurableSet A) (pos : 0 < P.real A) (hs : MeasurableSet s) :
    P.cond A s = ofReal (1 / P.real A) * P (A ∩ s) := by
  rw [Measure.cond, if_pos ⟨hA, pos⟩, Measure.smul_apply _ hs,
    Measure.lawOn_apply (Z := id) hA measurable_id hs]
  rfl

/-- The conditional probability is the quotient. -/
theorem Measure.cond_real (hA : MeasurableSet A) (pos : 0 < P.real A) (hs : MeasurableSet s) :
    (P.cond A).real s = P.real (A ∩ s) / P.real A := by
  rw [Measure.real, cond_apply hA pos hs, toReal_mul, toReal_ofReal (by positivity),
    ← Measure.real]
  ring

variable [IsProbabilityMeasure P]

instance isProbabilityMeasure_cond : IsProbabilityMeasure (P.cond A) := by
  by_cases proper : MeasurableSet A ∧ 0 < P.real A
  · constructor
    rw [cond_apply proper.1 proper.2 .univ, measure_congr (t := A) (by simp),
      ← ofReal_measureReal, mul_comm, ofReal_mul_ofReal_one_div proper.2]
  · rwa [Measure.cond, if_neg proper]

/-- The product rule. It holds for an event of probability `0` too. -/
theorem Measure.real_inter (hA : MeasurableSet A) (hs : MeasurableSet s) :
    P.real (A ∩ s) = P.real A * (P.cond A).real s := by
  by_cases pos : 0 < P.real A
  · rw [cond_real hA pos hs, mul_div_cancel _ (ne_of_gt pos)]
  · have null : P.real A = 0 := le_antisymm (not_lt.1 pos) measureReal_nonneg
    have less : P.real (A ∩ s) ≤ P.real A := measureReal_mono fun _ inside => inside.1
    rw [null] at less ⊢
    linarith [measureReal_nonneg (μ := P) (s := A ∩ s)]

/-- The product rule, in `[0, ∞]`. -/
theorem Measure.apply_inter (hA : MeasurableSet A) (hs : MeasurableSet s) :
    P (A ∩ s) = P A * P.cond A s := by
  rw [← ofReal_measureReal, real_inter hA hs, ofReal_mul measureReal_nonneg, ofReal_measureReal,
    ofReal_measureReal]

/-- Probability measures are equal if their real values are. -/
theorem Measure.ext_real {Q : Measure ℝ α} [IsProbabilityMeasure Q]
    (h : ∀ s, MeasurableSet s → P.real s = Q.real s) : P = Q :=
  Measure.ext fun s hs => by rw [← ofReal_measureReal, h s hs, ofReal_measureReal]

@[simp] theorem Measure.cond_univ : P.cond Set.univ = P :=
  ext_real fun s hs => by
    rw [cond_real .univ (by simpa using zero_lt_one) hs, measureReal_univ, div_one]
    exact measureReal_congr (by simp)

/-- To condition on two events in turn is to condition on both. -/
theorem Measure.cond_cond (hA : MeasurableSet A) (hB : MeasurableSet B) (first : 0 < P.real A)
    (second : 0 < (P.cond A).real B) : (P.cond A).cond B = P.cond (A ∩ B) :=
  ext_real fun s hs => by
    have both : 0 < P.real (A ∩ B) := by rw [real_inter hA hB]; positivity
    rw [cond_real hB second hs, cond_real (hA.inter hB) both hs, real_inter hA hB,
      measureReal_congr (s := A ∩ B ∩ s) (t := A ∩ (B ∩ s)) fun _ => and_assoc,
      real_inter hA (hB.inter hs)]
    deduce [first, second]

omit [IsProbabilityMeasure P] in
/-- What holds almost surely still does, given an event. -/
theorem AE.cond {p : α → Prop} (hp : ∀ᵐ x ∂P, p x) (A : Set α) : ∀ᵐ x ∂P.cond A, p x := by
  by_cases proper : MeasurableSet A ∧ 0 < P.real A
  · obtain ⟨t, ht, covers, same⟩ := exists_measurable_superset P {x | ¬p x}
    refine measure_mono_null covers ?_
    rw [cond_apply proper.1 proper.2 ht,
      measure_mono_null (s := A ∩ t) (fun _ inside => inside.2) (same.trans hp), mul_zero]
  · rwa [Measure.cond, if_neg proper]

/-- An event splits into its parts inside and outside another. -/
theorem measureReal_inter_add_compl (hs : MeasurableSet s) (ht : MeasurableSet t) :
    P.real (s ∩ t) + P.real (s ∩ tᶜ) = P.real s := by
  rw [Measure.real_inter hs ht, Measure.real_inter hs ht.compl, measureReal_compl ht]
  ring

/-! ## Total probability -/

variable [Countable ι] {X : α → ι}

omit [IsProbabilityMeasure P] in
/-- Every property of a variable with countably many values is an event, if each value is. -/
theorem measurableSet_of_fibers (hX : ∀ i, MeasurableSet {x | X x = i}) (p : ι → Prop) :
    MeasurableSet {x | p (X x)} := by
  obtain ⟨code, distinct⟩ := Countable.exists_injective (ι := ι)
  have piece (k : Nat) : MeasurableSet {x | code (X x) = k ∧ p (X x)} := by
    by_cases taken : ∃ i, code i = k ∧ p i
    · obtain ⟨i, rfl, holds⟩ := taken
      exact (hX i).congr fun x => by simp +contextual [distinct.eq_iff, holds]
    · exact MeasurableSet.empty.congr fun x => ⟨False.elim, fun h => taken ⟨X x, h⟩⟩
  exact (MeasurableSet.exists_nat piece).congr (by simp)

/-- The law of total probability: an inequality that holds given each value of `X` holds. -/
theorem measureReal_le_of_fibers (hX : ∀ i, MeasurableSet {x | X x = i}) {T : ι → Prop} {δ : ℝ}
    (hδ : 0 ≤ δ) (h : ∀ i, T i → P.real {x | X x = i ∧ x ∈ s} ≤ δ * P.real {x | X x = i}) :
    P.real {x | T (X x) ∧ x ∈ s} ≤ δ * P.real {x | T (X x)} := by
  obtain ⟨code, distinct⟩ := Countable.exists_injective (ι := ι)
  let fiber (k : Nat) : Set α := {x | code (X x) = k ∧ T (X x)}
  have each (k : Nat) : P (fiber k ∩ s) ≤ ofReal δ * P (fiber k) := by
    by_cases taken : ∃ i, code i = k ∧ T i
    · obtain ⟨i, rfl, holds⟩ := taken
      have same : fiber (code i) = {x | X x = i} :=
        Set.ext fun x => by simp +contextual [fiber, distinct.eq_iff, holds]
      rw [same, ← ofReal_measureReal, ← ofReal_measureReal, ← ofReal_mul hδ]
      exact ofReal_le_ofReal (h i holds)
    · rw [measure_mono_null (t := ∅) (fun x inside => taken ⟨X x, inside.1⟩) measure_empty]
      exact zero_le _
  refine toReal_le_of_le_ofReal (by positivity) ?_
  calc P {x | T (X x) ∧ x ∈ s}
      ≤ P (⋃ k, fiber k ∩ s) := measure_mono fun x inside => ⟨_, ⟨rfl, inside.1⟩, inside.2⟩
    _ ≤ ∑' k, P (fiber k ∩ s) := measure_iUnion_le _
    _ ≤ ∑' k, ofReal δ * P (fiber k) := tsum_le_tsum each
    _ = ofReal δ * P (⋃ k, fiber k) := by
        rw [← mul_tsum, P.iUnion (s := fiber)
          (fun k => measurableSet_of_fibers hX fun i => code i = k ∧ T i)
          fun _ _ _ first second => first.1.symm.trans second.1]
    _ = ofReal (δ * P.real {x | T (X x)}) := by
        rw [ofReal_mul hδ, ofReal_measureReal, measure_congr (t := {x | T (X x)}) (by simp [fiber])]

end Formal
