module

public import Formal.Certificate.BestArm.Results

/-!
# The best arm: witnesses

The checker accepts the rule's verdict, and refuses any other.
-/

@[expose] public section

namespace Formal.Certificate.BestArm

/-- **Witness** (a winner). Ten successes in ten trials beat none in ten at 95%, with
$Z = 20 \log 2$ against $\log 800$. The checker refuses the other arm, and no arm. -/
theorem declared_witness :
    let accepts best :=
      Accepts .bernoulli [⟨10, 10⟩, ⟨10, 0⟩] 0.95 best 0 1 13.8 13.9 6.684612 64
    accepts (some 0) ∧ ¬accepts (some 1) ∧ ¬accepts none := by
  decide +kernel

/-- **Witness** (no winner yet). $180$ successes against $120$, in $1000$ trials each, give $Z$ near
$7.1$ against $\log 80000$. The checker accepts that no arm is declared, and refuses the leader. -/
theorem undecided_witness :
    let accepts best :=
      Accepts .bernoulli [⟨1000, 120⟩, ⟨1000, 180⟩] 0.95 best 1 0 7 7.2 11.289782 64
    accepts none ∧ ¬accepts (some 1) := by
  decide +kernel

/-- **Witness** (the other families). After $100$ trials each, the averages $1$ and $0$ separate two
Gaussian arms and two Poisson arms, and the averages $4$ and $1$ two exponential arms. -/
theorem families_witness :
    Accepts (.gaussian 1) [⟨100, 100⟩, ⟨100, 0⟩] 0.95 (some 0) 0 1 24 26 7.686961 64 ∧
    Accepts .poisson [⟨100, 100⟩, ⟨100, 0⟩] 0.95 (some 0) 0 1 69 70 14.488290 64 ∧
    Accepts .exponential [⟨100, 400⟩, ⟨100, 100⟩] 0.95 (some 0) 0 1 44 45 14.488290 64 := by
  decide +kernel

end Formal.Certificate.BestArm
