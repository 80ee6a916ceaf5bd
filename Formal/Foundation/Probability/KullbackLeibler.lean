module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Measure.Integral
public import Formal.Foundation.Measure.Probability

/-!
# The Kullback-Leibler divergence

`HasKLDiv P Q k` says that `P` has a density `f` with respect to `Q`, and that `∫ log f dP` exists
and is `k`. Two densities agree almost everywhere (`HasDensity.ae_eq`), so `k` does not depend on
the choice (`HasKLDiv.unique`).
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α}

/-- `f` is a density of `P` with respect to `Q`. -/
structure HasDensity (P Q : Measure ℝ α) (f : α → ℝ) : Prop where
  /-- The density is measurable. -/
  measurable : Measurable f
  /-- It is nonnegative. -/
  nonneg : ∀ x, 0 ≤ f x
  /-- `P s` is its integral over `s` against `Q`. -/
  eq : P = Q.withDensity fun x => ofReal (f x)

/-- The Kullback-Leibler divergence of `P` from `Q` is the real number `k`. If the divergence is
infinite, no `k` has this property. The junk value `log 0` plays no part, since a density of `P`
vanishes only on a set that `P` neglects. -/
def HasKLDiv (P Q : Measure ℝ α) (k : ℝ) : Prop :=
  ∃ f, HasDensity P Q f ∧ Integrable (fun x => log (f x)) P ∧ ∫ x, log (f x) ∂P = k

variable {P Q : Measure ℝ α} {f g : α → ℝ} {k l : ℝ} [IsProbabilityMeasure P]

/-- On the set where `f < g` both have the same finite integral, so their difference has none. -/
private theorem HasDensity.ae_le (hf : HasDensity P Q f) (hg : HasDensity P Q g) :
    ∀ᵐ x ∂P, g x ≤ f x := by
  have hs := measurableSet_lt hf.measurable hg.measurable
  have excess := (hg.measurable.sub hf.measurable).ofReal
  have mass {h : α → ℝ} (hh : HasDensity P Q h) :
      ∫⁻ x, {x | f x < g x}.indicator (fun x => ofReal (h x)) x ∂Q = P {x | f x < g x} := by
    rw [← Measure.withDensity_apply hh.measurable.ofReal hs, ← hh.eq]
  have zero : ∫⁻ x, ofReal (g x - f x) ∂Q = 0 := by
    refine add_right_cancel (measure_ne_top (μ := P) (s := {x | f x < g x})) ?_
    conv => lhs; rw [← mass hf, ← lintegral_add excess (hf.measurable.ofReal.indicator hs)]
    rw [zero_add, ← mass hg]
    refine lintegral_congr fun x => ?_
    by_cases less : f x < g x
    · simp [less, ← ofReal_add (le_of_lt (sub_pos.2 less)) (hf.nonneg x),
        sub_add_cancel]
    · simp [less, ofReal_of_nonpos (x := g x - f x) (by deduce [*])]
  refine (measure_congr fun _ => not_le).trans ?_
  rw [← lintegral_zero (μ := Q)]
  refine (mass hf).symm.trans ?_
  refine lintegral_congr_ae (((lintegral_eq_zero_iff excess).1 zero).mono fun x none => ?_)
  exact Set.indicator_of_notMem fun less => not_lt.2 (ofReal_eq_zero.1 none) (sub_pos.2 less)

/-- Two densities of a probability measure agree almost everywhere. -/
theorem HasDensity.ae_eq (hf : HasDensity P Q f) (hg : HasDensity P Q g) : ∀ᵐ x ∂P, f x = g x :=
  ((hg.ae_le hf).and (hf.ae_le hg)).mono fun _ h => le_antisymm h.1 h.2

/-- The divergence does not depend on the choice of the density. -/
theorem HasKLDiv.unique (hk : HasKLDiv P Q k) (hl : HasKLDiv P Q l) : k = l := by
  obtain ⟨f, hf, -, rfl⟩ := hk
  obtain ⟨g, hg, -, rfl⟩ := hl
  exact integral_congr_ae ((hf.ae_eq hg).mono fun _ => congrArg log)

end Formal
