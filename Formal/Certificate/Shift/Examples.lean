module

public import Formal.Certificate.Shift.Results

/-!
# The shift certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Shift

/-- **Witness** (twenty rows). Each has the feature $3$ and the label $+1$, and the model is the
sign of the feature. For $\kappa = 1$ and $\varepsilon = 0.01$ no row is fragile at the threshold
$1$. At 95% the checker accepts the bound $0.25$, and refuses $0.24$. -/
theorem twenty_rows (ℝ : Type) [Reals ℝ] :
    let L : Layout := { features := 1, width := 8, places := 0, offset := 0 }
    let M : Model := { weights := [1], intercept := 0, places := 0 }
    Claim ℝ L (.replicate 20 0x0103) M .two 1 (1 / 100) (95 / 100) 0 (25 / 100) ∧
      check ⟨L, M, 2⟩ .two 1 (1 / 100) (95 / 100) 0 (24 / 100) ⟨6, 1, 1, 20⟩ 20 0 = false :=
  ⟨sound (bits := 2) (n := 20) (k := 0) ⟨6, 1, 1, 20⟩ (.start (by decide +kernel))
    (by decide +kernel), by decide +kernel⟩

end Formal.Certificate.Shift
