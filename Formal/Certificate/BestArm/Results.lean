module

public import Formal.Certificate.BestArm.Checker

/-!
# Certificates of the best arm

What `formal certify best-arm` proves.
-/

@[expose] public section

namespace Formal.Certificate.BestArm

/-- **Soundness** (the best arm). If the checker accepts, then on these counts and totals Chernoff's
rule declares the arm `best` and no other, or none, and the statistic and the threshold of the pair
are as stated. Under every strategy, that rule ever declares an arm below the greatest mean with
probability at most $\delta = 1 - \mathrm{confidence}$.

Witness: `declared_witness`, `undecided_witness`. -/
theorem sound (ℝ : Type) [Reals ℝ] {family : Family} {arms : List Tally}
    {confidence lower upper bar : Rat} {best : Option (Fin arms.length)}
    {leader rival : Fin arms.length} (bits : Nat)
    (accepted : Accepts family arms confidence best leader rival lower upper bar bits) :
    Claim ℝ family arms confidence best leader rival lower upper bar :=
  accepted.claim

end Formal.Certificate.BestArm
