module

public import Formal.Certificate.Experiment.Checker

/-!
# Certificates of an experiment

What `formal certify experiment` proves.
-/

@[expose] public section

namespace Formal.Certificate.Experiment

/-- **Soundness** (experiments). If the checker accepts, then the rule excludes the true means with
probability at most $1 - \mathrm{confidence}$: at all times and under every strategy, for arms with
any distributions on the range, or at one look for `Rule.once`. And on these rewards, all means that
the rule does not exclude have the stated bounds on each mean, and on each arm's difference from the
control and ratio to it.

Witness: `rates_witness`, `revenue_witness`, `one_look_witness`. -/
theorem sound (ℝ : Type) [Reals ℝ] {rule : Rule} {confidence : Rat} {control : Control}
    {arms : List Arm} (evidence : Evidence)
    (accepted : Accepts rule confidence control arms evidence) :
    Claim ℝ rule confidence control arms :=
  accepted.claim

end Formal.Certificate.Experiment
