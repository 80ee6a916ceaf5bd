module

public import Formal.Certificate.Classifier.Results

/-!
# The classifier certificate: a witness
-/

@[expose] public section

namespace Formal.Certificate.Classifier

/-- **Witness** (a hundred rows). Each has the feature $1$ and the label $+1$, and the model is the
sign of half the feature. At 95%, the VC bound gives $0.51$ and not $0.5$. If features are known to
have a norm of at most $1$, a Wasserstein bound gives $0.5$. -/
theorem hundred_rows (ℝ : Type) [Reals ℝ] :
    let T : Table := ⟨[⟨1, 0, 0⟩, ⟨0, 0, 1⟩], [⟨100, [2 ^ 100 - 1, 0]⟩]⟩
    let M : Linear := { scalings := [{ factor := 1 / 2 }], weights := [1], intercept := 0 }
    T.rows = .replicate 100 [1, 1] ∧ Claim ℝ T.rows M none (95 / 100) 0 (51 / 100) ∧
      ¬AcceptsVC (5 / 100) 1 100 0 (1 / 2) ∧ Claim ℝ T.rows M (some 1) (95 / 100) 0 (1 / 2) := by
  intro T M
  refine ⟨by decide +kernel +revert, ?_, by decide +kernel, ?_⟩ <;>
    exact sound ⟨⟨1, [(⟨0, 0, 1⟩, 1)], 1, 2, 0, 2, 9, 100⟩, 0, 0, 1 / 2, 1 / 2, ⟨1, 1, 1⟩⟩ rfl
      (by decide +kernel +revert)

end Formal.Certificate.Classifier
