module

public import Formal.Foundation.Statistics.Counts

/-!
# Exact binomial endpoints, and their coverage

An endpoint is admissible if it lies at or beyond that of Clopper and Pearson. The conditions are
inequalities, so any rounding outward meets them.

An admissible upper endpoint below the true rate makes the p-value at most `a`, which has a
probability of at most `a`. A lower endpoint is an upper one for the complement.
-/

@[expose] public section

namespace Formal

open Tactic

section Endpoints

variable {K : Type} [OrderedField K]

/-- `u` is an upper endpoint at the level `a`, for `k` errors in `n`: it is at least `1`, or under
the error rate `u` the chance of at most `k` errors is at most `a`. -/
def UpperOK (n k : Nat) (a u : K) : Prop := 1 ≤ u ∨ 0 ≤ u ∧ binomialCDF n k u ≤ a

/-- `l` is a lower endpoint at the level `a`, for `k` errors in `n`: `1 - l` is an upper endpoint
for the `n - k` right answers. -/
def LowerOK (n k : Nat) (a l : K) : Prop := UpperOK n (n - k) a (1 - l)

variable {n j k : Nat} {a u p : K}

/-- An upper endpoint for some count is one for every smaller count. -/
theorem UpperOK.of_le (ok : UpperOK n k a u) (h : j ≤ k) : UpperOK n j a u := by
  by_cases large : 1 ≤ u
  · exact .inl large
  · obtain ⟨nonneg, rare⟩ := ok.resolve_left large
    exact .inr ⟨nonneg, le_trans (binomialCDF_mono nonneg (by linarith) h) rare⟩

/-- A rate whose p-value exceeds the level is at most every upper endpoint. -/
theorem UpperOK.le (ok : UpperOK n k a u) (h1 : p ≤ 1) (likely : a < binomialCDF n k p) :
    p ≤ u := by
  obtain large | ⟨nonneg, rare⟩ := ok
  · linarith
  · by_contra above
    linarith [binomialCDF_anti (n := n) (k := k) nonneg (by linarith : u ≤ p) h1]

end Endpoints

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {A : Set Z} {a : ℝ}

/-- With probability `1 - a`, every admissible upper endpoint bounds the probability of `A`. -/
theorem withProbability_upperOK (hA : MeasurableSet A) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z => ∀ u, UpperOK n (countIn A z) a u → P.real A ≤ u :=
  ((isPValue_binomialCDF hA n).withProbability ha).mono fun _ likely _ ok =>
    ok.le measureReal_le_one likely

/-- With probability `1 - a`, the probability of `A` is at least every admissible lower endpoint. -/
theorem withProbability_lowerOK (hA : MeasurableSet A) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ l, LowerOK n (countIn A z) a l → l ≤ P.real A := by
  refine (withProbability_upperOK (P := P) hA.compl ha n).mono fun z covers l ok => ?_
  have total := countIn_add_compl A z
  linarith [covers (1 - l) (UpperOK.of_le ok (by omega)), measureReal_compl (μ := P) hA]

/-- With probability `1 - 2a`, all admissible endpoints enclose the probability of `A`. -/
theorem withProbability_lowerOK_upperOK (hA : MeasurableSet A) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - 2 * a) fun z => ∀ l u,
      LowerOK n (countIn A z) a l → UpperOK n (countIn A z) a u → l ≤ P.real A ∧ P.real A ≤ u :=
  (((withProbability_lowerOK hA ha n).and (withProbability_upperOK hA ha n)).of_le
    (by linarith)).mono fun _ covers l u hl hu => ⟨covers.1 l hl, covers.2 u hu⟩

end Formal
