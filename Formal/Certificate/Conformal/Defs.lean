module

public import Formal.Foundation.Statistics.Binomial

/-!
# A band round a regression: the claim

A row is a true value and its prediction. The procedure is "print any half-width that few enough
rows of the sample exceed", so the half-width may be chosen by looking at them.
-/

@[expose] public section

namespace Formal.Certificate.Conformal

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- The rows whose true value is within `h` of their prediction. -/
def band (h : ℝ) : Set (ℝ × ℝ) := {x | |x.1 - x.2| ≤ h}

/-- The procedure may print `h` for the sample `z`: by the exact binomial test, the rate of the rows
outside the band is at most `1 - coverage`. -/
def Passes (coverage confidence : ℝ) (z : Fin n → ℝ × ℝ) (h : ℝ) : Prop :=
  UpperOK n (countIn (band h)ᶜ z) (1 - confidence) (1 - coverage)

/-- The band of this half-width holds a share `coverage` of new rows, with the confidence. -/
structure Claim (ℝ : Type) [Reals ℝ] (coverage confidence halfWidth : Rat) (rows outside : Nat) :
    Prop where
  /-- The procedure may print the half-width for any sample with so many rows outside its band. -/
  passes : ∀ z : Fin rows → ℝ × ℝ, countIn (band (halfWidth : ℝ))ᶜ z = outside →
    Passes (coverage : ℝ) confidence z halfWidth
  /-- For every distribution, with the stated confidence, every band that it may print has the
  coverage. -/
  covers : ∀ (P : Measure ℝ (ℝ × ℝ)) [IsProbabilityMeasure P],
    WithProbability (P.iid rows) confidence fun z =>
      ∀ h, Passes (coverage : ℝ) confidence z h → coverage ≤ P.real (band h)

end Formal.Certificate.Conformal
