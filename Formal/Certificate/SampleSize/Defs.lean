module

public import Formal.Foundation.Real.Rational
public import Formal.VapnikChervonenkis.Bounds.Defs

/-!
# Sample sizes: the claim

How many independent draws make the empirical risk a guide to the risk, for all the losses of a
class at once. The bounds are `finite_class` for a finite class, and `uniform_deviation_sharp` and
`frequency_deviation_sharp` with `log_growth_le` for a class of finite VC dimension.
-/

@[expose] public section

namespace Formal.Certificate.SampleSize

open VapnikChervonenkis.Bounds

/-- What is known of the size of a class. -/
inductive Capacity
  /-- It has at most `n` members. -/
  | hypotheses (n : Nat)
  /-- Its VC dimension is at most `h`. -/
  | vcDim (h : Nat)

/-- The inputs of a certificate. -/
structure Question where
  /-- The size of the class. -/
  capacity : Capacity
  /-- The accuracy that is asked for. -/
  epsilon : Rat
  /-- The probability with which it is asked for. -/
  confidence : Rat
  /-- Whether the empirical risk must not exceed the risk by `epsilon` either. -/
  twoSided : Bool

variable (ℝ : Type) [Reals ℝ]

/-- `F` is a class of that size: at most `n` losses with values in `[0, 1]`, or a pointwise
separable class of 0/1 losses whose errors have a VC dimension of at most `h`. -/
def Capacity.Admits {Z : Type} [MeasurableSpace Z] (F : Set (Z → ℝ)) : Capacity → Prop
  | hypotheses n => (∀ f ∈ F, IsLoss f) ∧ ∃ e : Fin n → Z → ℝ, F = Set.range e
  | vcDim h =>
    (∀ f ∈ F, IsZeroOneLoss f) ∧ IsPointwiseSeparable F ∧ ∃ k ≤ h, HasVCDim (errorSets F) k

/-- The least sample size at which the bound applies. -/
def Capacity.least : Capacity → Nat
  | hypotheses _ => 1
  | vcDim h => h

/-- The logarithm of the one-sided bound on the probability of a deviation of `ε` in `m` draws. -/
noncomputable def Capacity.logTail (ε : ℝ) (m : Nat) : Capacity → ℝ
  | hypotheses n => log (n : ℝ) - 2 * m * ε ^ 2
  | vcDim h => h * (log ((m : ℝ) / h) + 1) - m * ε ^ 2 / 2

namespace Question

variable (Q : Question)

/-- How far the empirical risk `seen` is from the risk `actual`, on the sides that count. -/
def error (actual seen : ℝ) : ℝ := if Q.twoSided then |seen - actual| else actual - seen

/-- `m` draws are enough: for every distribution and every class of the given size, with the given
confidence, all the errors are below `epsilon` at once. -/
def Enough (m : Nat) : Prop :=
  ∀ (Z : Type) [MeasurableSpace Z] (P : Measure ℝ Z) [IsProbabilityMeasure P] (F : Set (Z → ℝ)),
    Q.capacity.Admits ℝ F → WithProbability (P.iid m) (ratCast Q.confidence) fun z =>
      ∀ f ∈ F, Q.error ℝ (risk P f) (empiricalRisk f z) < ratCast Q.epsilon

/-- The bound applies to `m` draws, and gives the confidence. Two sides double the bound. -/
def BoundHolds (m : Nat) : Prop :=
  Q.capacity.least ≤ m ∧ (if Q.twoSided then 2 else 1) *
    exp (Q.capacity.logTail ℝ (ratCast Q.epsilon) m) ≤ 1 - ratCast Q.confidence

end Question

/-- Every sample size from `upper` on is enough, and none below `lower` is proved so by the bound.
That says nothing of what another bound, or more knowledge of the class or the distribution, could
prove. -/
def Claim (Q : Question) (lower upper : Nat) : Prop :=
  (∀ m ≥ upper, Q.BoundHolds ℝ m ∧ Q.Enough ℝ m) ∧ ∀ m < lower, ¬Q.BoundHolds ℝ m

end Formal.Certificate.SampleSize
