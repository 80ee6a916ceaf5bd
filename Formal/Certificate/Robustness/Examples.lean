module

public import Formal.Certificate.Robustness.Results

/-!
# The robustness certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Robustness

/-- **Witness** (the worked example of Theorem 3). The rows $((-2,0),+1)$, $((1,1),-1)$,
$((1,2),+1)$ and $((0,4),-1)$ are written with the offset $2$, a byte for each digit. For the
weights $(3, -1)$, the 1-norm, $\kappa = 1$ and $\varepsilon = 1/4$, the checker accepts the exact
values $1/6$ and $11/12$, and refuses $0.91$ for the second. -/
theorem four_rows (ℝ : Type) [Reals ℝ] :
    let L : Layout := { features := 2, width := 8, places := 0, offset := 2 }
    let M : Model := { weights := [3, -1], intercept := 0, places := 0 }
    Claim ℝ L [0x010200, 0x000303, 0x010403, 0x000602] M .one 1 (1 / 4) (1 / 6) (11 / 12) ∧
      check ⟨L, M, 3⟩ .one 1 (1 / 4) (1 / 6) (91 / 100) 3 ⟨1, 3, 1⟩ ⟨1, 3, 1⟩ 4 7 8 = false :=
  ⟨sound (bits := 3) (norm := 3) (best := ⟨1, 3, 1⟩) (worst := ⟨1, 3, 1⟩) (n := 4) (low := 7)
    (high := 8) (.start (by decide +kernel)) (by decide +kernel), by decide +kernel⟩

end Formal.Certificate.Robustness
