module

public import Formal.Certificate.Mean.Coverage
public import Formal.Certificate.Mean.Enclosure

/-!
# Certificate: the mean of a bounded value, by group and against a baseline

`formal certify mean` gives an interval for the mean on all rows and in each group, for the gaps
between groups, and for the gain over another model. One confidence covers them all.
-/

@[expose] public section

namespace Formal.Certificate.Mean

/-- **Soundness** (of the mean certificate). If the checker accepts, then on every sample with this
summary, each interval holds all the values that pass the test. And for every law of values in the
range, with the stated confidence, the true means, gaps and gain pass it at once, whichever groups
the sample happens to have.

Witness: `grades`, `columns_witness`. -/
theorem sound {ℝ : Type} [Reals ℝ] {Q : Question} {reference : Nat} {S : Summary}
    {findings : List (Finding × Evidence)} (accepted : Accepts Q reference S findings) :
    Claim ℝ Q reference S (findings.map (·.1)) where
  encloses _ _ _ _ described _ mem _ plausible := by
    obtain ⟨both, listed, rfl⟩ := List.mem_map.1 mem
    exact mem_of_shows described (List.all_eq_true.1 accepted.shown both listed) plausible
  covers _ _ _ fit P _ pick n :=
    withProbability_plausible fit P pick n accepted.range accepted.confidence.1
      accepted.confidence.2

end Formal.Certificate.Mean
