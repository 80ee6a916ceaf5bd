module

public import Formal.Certificate.Shift.Results

/-!
# The shift certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Shift

/-- **Witness** (twenty rows). Each has the feature $7$, which the model scales to $3$, and the
label $+1$. The model is the sign of the scaled feature. For $\kappa = 1$ and $\varepsilon = 0.01$
no row is fragile at the threshold $1$. At 95% the checker accepts the bound $0.25$, and refuses
$0.24$. -/
theorem twenty_rows (ℝ : Type) [Reals ℝ] :
    let T : Table := ⟨[⟨1, 0, 0⟩, ⟨0, 0, 7⟩], [⟨20, [2 ^ 20 - 1, 0]⟩]⟩
    let M : Linear := { scalings := [⟨1, 1 / 2⟩], weights := [1], intercept := 0 }
    let h : Hint := ⟨⟨1, T.formats.tail.zip [1], 6, 2, 0, 7, 9, 20⟩, 6, 1, 2, 20⟩
    T.rows = .replicate 20 [1, 7] ∧ Claim ℝ T.rows M .two 1 (1 / 100) (95 / 100) 0 (25 / 100) ∧
      ¬Accepts h T M .two 1 (1 / 100) (95 / 100) 0 (24 / 100) (T.blocks.map (summary h)) := by
  intro T M h
  exact ⟨by decide +kernel +revert, sound h rfl (by decide +kernel +revert),
    by decide +kernel +revert⟩

end Formal.Certificate.Shift
