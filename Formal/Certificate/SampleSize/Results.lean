module

public import Formal.Certificate.SampleSize.Checker

/-!
# Certificates of a sample size

What `formal certify sample-size` proves.
-/

@[expose] public section

namespace Formal.Certificate.SampleSize

/-- **Soundness** (sample sizes). If the checker accepts, then every sample size $m \ge$ `upper` is
enough: for every distribution and every class of the given size, with the given confidence, no risk
exceeds its empirical risk by $ε$, nor falls short of it by $ε$ if two sides are asked for. And no
size below `lower` makes the bound, $n e^{-2 m ε^2}$ for $n$ losses or $(e m / h)^h e^{-m ε^2 / 2}$
for the VC dimension $h \le m$, doubled for two sides, as small as one less the confidence.

Witness: `vcDim_witness`, `hypotheses_witness`, `admits_witness`. -/
theorem sound (ℝ : Type) [Reals ℝ] {Q : Question} {lower upper : Nat} (bits : Nat)
    (accepted : Accepts Q lower upper bits) : Claim ℝ Q lower upper :=
  ⟨fun _ hm => ⟨accepted.boundHolds hm, (accepted.boundHolds hm).enough accepted.valid⟩,
    fun _ => accepted.not_boundHolds⟩

end Formal.Certificate.SampleSize
