module

public import Formal.Certificate.Optimum.Results

/-!
# The optimum certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Optimum

/-- **Witness** (three rows on the line). The rows $(-1, -1)$, $(0, +1)$ and $(2, +1)$ are written
with the offset $1$. For $w = b = 0.6$ and $\lambda = 1/2$, the checker accepts the bound $0.0016$
from a second intercept of $0.593$. It refuses $0.0015$, and it refuses to do without the second. -/
theorem three_rows (ℝ : Type) [Reals ℝ] :
    let L : Layout := { features := 1, width := 72, places := 0, offset := 1 }
    let M : Model := { weights := [600], intercept := 600, places := 3 }
    let rows := [0, 2 ^ 72 + 1, 2 ^ 72 + 3]
    let S : Scorer := ⟨L, M, 2⟩
    let y := Sums.of (observed S) rows
    let p := Sums.of (predicted S 0 0) rows
    let q := Sums.of (predicted S 0 7) rows
    let θ := slope Rat 3 y p / (slope Rat 3 y p - slope Rat 3 y q)
    Claim ℝ L rows M (1 / 2) 0 (16 / 10000) ∧ check S (1 / 2) 0 (15 / 10000) θ 0 7 3 y p q = false ∧
      check S (1 / 2) 0 1 0 0 7 3 y p q = false := by
  intro L M rows S y p q θ
  exact ⟨sound (bits := 2) (θ := θ) (raise := 0) (drop := 7) (n := 3) (y := y.1) (ys := y.2)
    (p := p.1) (ps := p.2) (q := q.1) (qs := q.2) (.start (by decide +kernel +revert))
    (by decide +kernel +revert), by decide +kernel +revert, by decide +kernel +revert⟩

end Formal.Certificate.Optimum
