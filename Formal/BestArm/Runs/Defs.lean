module

public import Formal.BestArm.Strategy.Defs
public import Formal.Foundation.Statistics.Bandit.Runs.Defs

/-!
# Runs and seeds: definitions

The textbook describes a strategy by random variables on a probability space: the move `A t` made
after `t` draws, and the reward `X t` that it earns. What they do after the first answer plays no
part. A randomized strategy may also be described as a family of strategies and a private seed that
picks one. `Formal.Foundation.Statistics.Bandit.Runs.Defs` defines both for arms with any
distributions.
-/

@[expose] public section

namespace BestArm

open Formal

export Formal.Bandit (IsSeeded historyOf lasts stoppingTime)

/-- `A` and `X` are a run of `s` on the arms of the family `F` with the means `μ`. -/
abbrev IsRun {ℝ Ω : Type} [Reals ℝ] {K : Nat} [MeasurableSpace Ω] (s : Strategy ℝ K)
    (F : ExpFamily ℝ) (μ : Fin K → ℝ) (P : Measure ℝ Ω) (A : Nat → Ω → Move K) (X : Nat → Ω → ℝ) :
    Prop :=
  (F.bandit μ).IsRun s P A X

end BestArm
