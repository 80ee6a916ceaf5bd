module

public import Formal.Foundation.Probability.BinomialCount
public import Formal.VapnikChervonenkis.Bounds.Binomial.Defs
public import Formal.VapnikChervonenkis.Bounds.Risk
public import Formal.VapnikChervonenkis.Bounds.WithProbability

/-!
# Coverage of the binomial endpoints

An admissible upper endpoint below the true rate makes the p-value at most `a`, which has a
probability of at most `a`. A lower endpoint is an upper one for the complement.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {A : Set Z} {a : ℝ}

/-- An upper endpoint for some count is one for every smaller count. -/
theorem UpperOK.of_le {K : Type} [OrderedField K] {n j k : Nat} {a u : K} (ok : UpperOK n k a u)
    (h : j ≤ k) : UpperOK n j a u := by
  by_cases large : 1 ≤ u
  · exact .inl large
  · obtain ⟨nonneg, rare⟩ := ok.resolve_left large
    exact .inr ⟨nonneg, le_trans (binomialCDF_mono nonneg (le_of_lt (not_le.1 large)) h) rare⟩

/-- Two claims fail together no more often than the sum of their levels. -/
theorem WithProbability.and {p q : Z → Prop} {b : ℝ} (hp : WithProbability P (1 - a) p)
    (hq : WithProbability P (1 - b) q) : WithProbability P (1 - (a + b)) fun z => p z ∧ q z := by
  have fails {r : Z → Prop} {c : ℝ} (hr : WithProbability P (1 - c) r) : P.real {z | ¬r z} ≤ c := by
    obtain ⟨E, measurable, likely, holds⟩ := hr
    calc P.real {z | ¬r z} ≤ P.real Eᶜ := measureReal_mono fun z no inside => no (holds z inside)
      _ ≤ c := by
        rw [measureReal_compl measurable]
        exact le_of_sub_eq (sub_nonneg.2 likely) (by grobner)
  exact withProbability_of_measureReal_le
    (measureReal_le_add (fun _ => Classical.not_and_iff_not_or_not.1) (fails hp) (fails hq))

/-- The same, for finitely many claims of one level. -/
theorem WithProbability.forall_fin {J : Nat} {p : Fin J → Z → Prop}
    (h : ∀ j, WithProbability P (1 - a) (p j)) :
    WithProbability P (1 - J * a) fun z => ∀ j, p j z := by
  induction J with
  | zero => exact ⟨Set.univ, .univ, by simp [le_refl], fun _ _ j => j.elim0⟩
  | succ J ih =>
    rw [natCast_add, natCast_one, add_mul, one_mul]
    exact ((ih fun j => h j.succ).and (h 0)).mono fun _ all => Fin.cases all.2 all.1

/-- With probability `1 - a`, every admissible upper endpoint bounds the probability of `A`. -/
theorem withProbability_upperOK (hA : MeasurableSet A) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ u, UpperOK n {i | z i ∈ A}.ncard a u → P.real A ≤ u := by
  refine withProbability_of_measureReal_le
    (le_trans (measureReal_mono fun z fails => ?_) (measureReal_binomialCDF_le (P := P) hA ha n))
  simp only [Set.mem_setOf, Classical.not_forall, not_le] at fails
  obtain ⟨u, large | ⟨nonneg, rare⟩, below⟩ := fails
  · exact absurd (le_trans measureReal_le_one large) (not_le.2 below)
  · exact le_trans (binomialCDF_anti nonneg (le_of_lt below) measureReal_le_one) rare

/-- With probability `1 - a`, the probability of `A` is at least every admissible lower endpoint. -/
theorem withProbability_lowerOK (hA : MeasurableSet A) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ l, LowerOK n {i | z i ∈ A}.ncard a l → l ≤ P.real A := by
  refine (withProbability_upperOK (P := P) hA.compl ha n).mono fun z covers l ok => ?_
  have total := ncard_add_ncard_compl A z
  deduce [covers (1 - l) (UpperOK.of_le ok (by omega)), measureReal_compl (μ := P) hA]

/-- The errors of a 0/1 loss are an event. -/
theorem IsZeroOneLoss.measurableSet_errors {f : Z → ℝ} (hf : IsZeroOneLoss f) :
    MeasurableSet {z | f z = 1} :=
  (measurableSet_le (measurable_const (b := 1)) hf.1).congr fun z =>
    ⟨le_antisymm (hf.isLoss.2 z).2, fun one => le_of_eq (Eq.symm one)⟩

omit [IsProbabilityMeasure P] in
/-- The risk of a 0/1 loss is the probability of an error. -/
theorem IsZeroOneLoss.risk_eq_measureReal {f : Z → ℝ} (hf : IsZeroOneLoss f) :
    risk P f = P.real {z | f z = 1} := by
  rw [← risk_indicatorLoss hf.measurableSet_errors]
  refine integral_congr fun z => ?_
  rcases hf.2 z with value | value <;> simp [indicatorLoss, value, ne_of_lt zero_lt_one]

end VapnikChervonenkis.Bounds
