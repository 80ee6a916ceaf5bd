module

public import Formal.Certificate.Allocation.Results

/-!
# Allocations: witnesses

The checker accepts true bounds that are close together, and refuses false ones.
-/

@[expose] public section

namespace Formal.Certificate.Allocation

/-- **Witness** (Bernoulli arms). For the means 0.5, 0.45, 0.43 and 0.4, the checker accepts
$989.6 \le T^* \le 989.9$, and refuses $T^* \le 989.7$. -/
theorem bernoulli_witness :
    let accepts lower upper := Accepts .bernoulli
      [⟨0.5, 0.41652⟩, ⟨0.45, 0.39026⟩, ⟨0.43, 0.13622⟩, ⟨0.4, 0.057⟩] lower upper 0 64
    accepts 989.6 989.9 ∧ ¬accepts 989 989.7 := by
  decide +kernel

/-- **Witness** (Gaussian arms). For the means $-1$ and $1$ and $\sigma = 3$, it accepts $T^* = 18$
exactly, as `BestArm.gaussian_two_arms` has it. -/
theorem gaussian_witness : Accepts (.gaussian 3) [⟨-1, 0.5⟩, ⟨1, 0.5⟩] 18 18 1 64 := by
  decide +kernel

end Formal.Certificate.Allocation
