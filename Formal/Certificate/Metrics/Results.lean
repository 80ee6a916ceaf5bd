module

public import Formal.Certificate.Metrics.Coverage
public import Formal.Certificate.Metrics.Enclosure

/-!
# Certificate: a model's metrics, by group and against a baseline

`formal certify metrics` gives an interval for each metric on all rows and in each group, for the
gaps between groups, and for the gains over another model. One confidence covers them all.
-/

@[expose] public section

namespace Formal.Certificate.Metrics

/-- **Soundness** (of the metrics certificate). If the checker accepts, then on every sample with
this summary, each interval holds all the values that pass the test. And for every law of the rows,
with the stated confidence, the true values of all the metrics, gaps and gains pass it at once,
whichever groups and classes the sample happens to have.

Witness: `two_groups`, `two_groups_described`, `values_witness`. -/
theorem sound {ℝ : Type} [Reals ℝ] {Q : Question} {reference : Nat} {S : Summary}
    {listed : Seen} {findings : List Finding} {evidence : List Evidence}
    (accepted : Accepts Q reference S listed findings evidence) :
    Claim ℝ Q reference S findings where
  encloses _ _ described _ mem _ := accepted.encloses described mem
  covers P _ pick n :=
    withProbability_plausible P Q n pick accepted.confidence.1 accepted.confidence.2
      accepted.metrics

end Formal.Certificate.Metrics
