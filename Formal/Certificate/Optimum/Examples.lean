module

public import Formal.Certificate.Optimum.Results

/-!
# The optimum certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Optimum

/-- **Witness** (three rows on the line). The rows are $(-1, -1)$, $(0, +1)$ and $(2, +1)$. For
$w = b = 0.6$ and $\lambda = 1/2$, the rival $(0.548461, 0.593982)$ shows that the gap is between
$0.001$ and $0.00101$. The checker refuses $0.001$ as the upper end, and it refuses slopes that are
not balanced. -/
theorem three_rows (ℝ : Type) [Reals ℝ] :
    let b : Block := ⟨3, [0x010100, 0x030100]⟩
    let T : Table := ⟨[⟨8, 0, 0⟩, ⟨8, 0, -1⟩], [b]⟩
    let M : Linear := { scalings := [{}], weights := [0.6], intercept := 0.6 }
    let rival : Scorer := ⟨8, [(⟨8, 0, -1⟩, 548461)], 45521, 10 ^ 6, 0, 2 ^ 28, 180, 3⟩
    let hint (B : Balance) : Hint :=
      ⟨[0.548461], 0.593982, ⟨8, [(⟨8, 0, -1⟩, 3)], 0, 5, 0, 768, 16, 3⟩, rival, B⟩
    let h := hint ⟨1, 0, (lines rival ⟨1, 0, 0⟩ b).balance.toNat⟩
    let accepts h upper := Accepts h T M .anyIntercept (1 / 2) 0.001 upper [summary h b]
    T.rows = [[0, -1], [1, 0], [1, 2]] ∧ Claim ℝ T.rows M .anyIntercept (1 / 2) 0.001 0.00101 ∧
      ¬accepts h 0.001 ∧ ¬accepts (hint ⟨1, 0, 0⟩) 1 := by
  intro b T M rival hint h accepts
  exact ⟨by decide +kernel +revert, sound h rfl (by decide +kernel +revert),
    by decide +kernel +revert, by decide +kernel +revert⟩

end Formal.Certificate.Optimum
