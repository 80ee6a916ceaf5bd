module

public import Formal.Certificate.Robustness.Results

/-!
# The robustness certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Robustness

/-- **Witness** (the worked example of Theorem 3). The rows are $((-2,0),+1)$, $((1,1),-1)$,
$((1,2),+1)$ and $((0,4),-1)$, with a byte for each digit. For the weights $(3, -1)$, the 1-norm,
$\kappa = 1$ and $\varepsilon = 1/4$, the checker accepts the exact values $1/6$ and $11/12$, and
refuses $0.91$ for the second. -/
theorem four_rows (ℝ : Type) [Reals ℝ] :
    let T : Table :=
      ⟨[⟨8, 0, 0⟩, ⟨8, 0, -2⟩, ⟨8, 0, 0⟩], [⟨4, [0x00010001, 0x02030300, 0x04020100]⟩]⟩
    let M : Linear := { scalings := [{}, {}], weights := [3, -1], intercept := 0 }
    let h : Hint :=
      ⟨⟨8, T.formats.tail.zip [3, -1], -6, 1, 0, 1030, 16, 4⟩, 3, ⟨1, 3, 3⟩, ⟨1, 3, 3⟩⟩
    T.rows = [[1, -2, 0], [0, 1, 1], [1, 1, 2], [0, 0, 4]] ∧
      Claim ℝ T.rows M .one 1 (1 / 4) (1 / 6) (11 / 12) ∧
      ¬Accepts h T M .one 1 (1 / 4) (1 / 6) (91 / 100) (T.blocks.map (summary h)) := by
  intro T M h
  exact ⟨by decide +kernel +revert, sound h rfl (by decide +kernel +revert),
    by decide +kernel +revert⟩

end Formal.Certificate.Robustness
