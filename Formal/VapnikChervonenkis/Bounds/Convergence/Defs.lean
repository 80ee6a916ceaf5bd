module

public import Formal.Foundation.Probability.InfinitePi
public import Formal.VapnikChervonenkis.Bounds.Defs

/-!
# Almost-sure convergence and entropy: definitions

An infinite sample is `x : Nat → Z`, with the distribution `P.seq`, and `initial l x` is its start.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction

variable {ℝ Z : Type} [Reals ℝ] [MeasurableSpace Z] {l : Nat}

/-- The largest deviation $π^{(l)} = \sup_{A \in S} |ν_A - P(A)|$; `0` for the empty class. -/
noncomputable def frequencyDeviation (P : Measure ℝ Z) (S : Set (Set Z)) (z : Fin l → Z) : ℝ :=
  sSup ((fun A => |frequency A z - P.real A|) '' S)

/-- The entropy $H^S(l)$: the mean of the natural logarithm of the index of a sample of size `l`. -/
noncomputable def entropy (P : Measure ℝ Z) [IsProbabilityMeasure P] (S : Set (Set Z)) (l : Nat) :
    ℝ :=
  ∫ z, log (index S z : ℝ) ∂P.iid l

end VapnikChervonenkis.Bounds
