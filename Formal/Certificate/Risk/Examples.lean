module

public import Formal.Certificate.Risk.Results

/-!
# The risk certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Risk

/-- **Witness** (5 errors in 155). The checker accepts $[0.0105, 0.0737]$ at 95%, and refuses an
interval that is one last digit narrower at either end. -/
theorem five_errors (ℝ : Type) [Reals ℝ] : Claim ℝ 5 155 (95 / 100) (105 / 10000) (737 / 10000) ∧
    ¬Accepts 5 155 (95 / 100) (106 / 10000) (737 / 10000) 50 ∧
    ¬Accepts 5 155 (95 / 100) (105 / 10000) (736 / 10000) 50 :=
  ⟨sound (fuel := 50) (by decide +kernel), by decide +kernel⟩

end Formal.Certificate.Risk
