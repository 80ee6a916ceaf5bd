module

public import Formal.Certificate.Allocation.Checker

/-!
# Certificates of an allocation

What `formal certify allocation` proves.
-/

@[expose] public section

namespace Formal.Certificate.Allocation

/-- **Soundness** (allocations). If the checker accepts, then the means $\mu$ are a model of the
family with one best arm, the weights $w$ lie in the simplex and have a positive cost, and
$$\mathrm{lower} \le T^*(\mu) \le 1 / c_\mu(w) \le \mathrm{upper}.$$

Witness: `bernoulli_witness`, `gaussian_witness`. -/
theorem sound (ℝ : Type) [Reals ℝ] {family : Family} {arms : List Arm} {lower upper : Rat}
    (best : Fin arms.length) (bits : Nat)
    (accepted : Accepts family arms lower upper best bits) :
    Claim ℝ family arms lower upper :=
  accepted.claim

end Formal.Certificate.Allocation
