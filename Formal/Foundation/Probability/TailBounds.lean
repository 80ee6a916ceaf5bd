module

public import Formal.Foundation.Probability.Basic

/-!
# The union bound and Markov's inequality

Each in the form in which it bounds the outer probability of an arbitrary event.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} {mα : MeasurableSpace α} {μ : Measure ℝ α} {s : Set α}

/-- Markov's inequality, for any set on which `G` is at least `c`. -/
theorem measureReal_le_of_lintegral_le {G : α → ENNReal ℝ} {c C : ℝ} (hG : Measurable G)
    (hc : 0 < c) (hC : 0 ≤ C) (large : ∀ x ∈ s, ofReal c ≤ G x) (mean : ∫⁻ x, G x ∂μ ≤ ofReal C) :
    μ.real s ≤ C / c := by
  have markov : ofReal c * μ s ≤ ofReal C :=
    le_trans (ENNReal.mul_le_mul (le_refl _) (measure_mono (t := {x | ofReal c ≤ G x}) large))
      (le_trans (mul_meas_ge_le_lintegral hG _) mean)
  have := toReal_le_of_le_ofReal hC markov
  rwa [toReal_mul, toReal_ofReal (le_of_lt hc), mul_comm, ← le_div_iff hc] at this

variable [IsProbabilityMeasure μ]

/-- The union bound for two events. -/
theorem measureReal_le_add {t u : Set α} {a b : ℝ} (cover : ∀ x ∈ s, x ∈ t ∨ x ∈ u)
    (ht : μ.real t ≤ a) (hu : μ.real u ≤ b) : μ.real s ≤ a + b :=
  le_trans (measureReal_mono (t := t ∪ u) cover)
    (le_trans (measureReal_union_le t u) (add_le_add ht hu))

/-- The union bound. -/
theorem measureReal_le_sum {n : Nat} {t : Fin n → Set α} {a : Fin n → ℝ}
    (cover : ∀ x ∈ s, ∃ k, x ∈ t k) (ht : ∀ k, μ.real (t k) ≤ a k) : μ.real s ≤ ∑ k, a k :=
  le_trans (measureReal_mono (t := ⋃ k, t k) cover)
    (le_trans (measureReal_iUnion_fin_le t) (sum_le_sum ht))

end Formal
