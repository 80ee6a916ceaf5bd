module

public import Formal.Certificate.Classifier.Results

/-!
# The classifier certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Classifier

/-- **Witness** (a hundred rows). Each has the feature $1$ and the label $+1$, and the model is the
sign of the feature. At 95%, the VC bound gives $0.51$ and not $0.5$. If features are known to have
a norm of at most $1$, a Wasserstein bound gives $0.5$. -/
theorem hundred_rows (ℝ : Type) [Reals ℝ] :
    let L : Layout := { features := 1, width := 8, places := 0, offset := 0 }
    let M : Model := { weights := [1], intercept := 0, places := 0 }
    Claim ℝ L (.replicate 100 0x0101) M none (95 / 100) 0 (51 / 100) ∧
      checkVC (5 / 100) 1 100 0 (1 / 2) = false ∧
      Claim ℝ L (.replicate 100 0x0101) M (some 1) (95 / 100) 0 (1 / 2) := by
  refine ⟨?_, by decide +kernel, ?_⟩ <;>
    exact sound (bits := 1) (m := 100) (k := 0) (sum := 0) ⟨0, 0, 1 / 2, 1, ⟨1, 1, 1⟩⟩
      (.start (by decide +kernel)) (by decide +kernel)

end Formal.Certificate.Classifier
