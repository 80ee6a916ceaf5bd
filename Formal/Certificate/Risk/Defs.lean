module

public import Formal.Foundation.Real.Rational
public import Formal.VapnikChervonenkis.Bounds.Binomial.Defs

/-!
# The risk certificate: its claim

A confidence level belongs to a procedure, and not to one sample. The procedure here is "print any
two ends that pass the exact binomial test".
-/

@[expose] public section

namespace Formal.Certificate.Risk

open VapnikChervonenkis.Bounds

/-- `l` and `u` pass the test for `k` errors in `n`, with half of `1 - confidence` on each side. -/
def Passes {ℝ : Type} [Reals ℝ] (k n : Nat) (confidence l u : ℝ) : Prop :=
  LowerOK n k ((1 - confidence) / 2) l ∧ UpperOK n k ((1 - confidence) / 2) u

/-- These ends pass the test for these counts. And for every distribution and every fixed
classifier, with probability at least `confidence`, all ends that pass it for the sample enclose the
true risk. -/
def Claim (ℝ : Type) [Reals ℝ] (errors total : Nat) (confidence lower upper : Rat) : Prop :=
  Passes errors total (ratCast confidence : ℝ) (ratCast lower) (ratCast upper) ∧
  ∀ (Z : Type) [MeasurableSpace Z] (P : Measure ℝ Z) [IsProbabilityMeasure P] (f : Z → ℝ),
    IsZeroOneLoss f → WithProbability (P.iid total) (ratCast confidence) fun z =>
      ∀ l u, Passes (errorCount f z) total (ratCast confidence) l u → l ≤ risk P f ∧ risk P f ≤ u

end Formal.Certificate.Risk
