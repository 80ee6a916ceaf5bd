module

public import Formal.Certificate.Robustness.Checker
public import Formal.Wasserstein.Affine.Results

/-!
# Certificate: the best and the worst risk around a sample

`formal certify robustness` encloses the two extreme risks of a linear classifier over a Wasserstein
ball. The ball is around the user's rows, so nothing here speaks of the distribution that they came
from.
-/

@[expose] public section

namespace Formal.Certificate.Robustness

open ENNReal Tactic Wasserstein

/-- **Soundness** (of the robustness certificate). If the checker accepts the summaries of the
blocks, then $\mathrm{lower} \le \mathfrak R_{\min}$ and $\mathfrak R_{\max} \le \mathrm{upper}$.

Witness: `four_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {T : Table} {M : Linear} {p : PNorm} {κ ε lower upper : Rat}
    {values : List (Tally × Tally)} (h : Hint) (summaries : Summaries (summary h) T.blocks values)
    (accepted : Accepts h T M p κ ε lower upper values) :
    Claim ℝ T.rows M p κ ε lower upper := by
  obtain rfl : T.blocks.map (summary h) = values := summaries
  obtain ⟨scorer, nonempty, radius, norm, best, worst⟩ := accepted
  have bounded := Linear.opNorm_le (ℝ := ℝ) scorer.lengths.2 norm
  rw [← T.length_rows] at nonempty best worst
  rw [List.map_map] at best worst
  refine ⟨nonempty, ?_, ?_⟩
  · obtain empty | ramp := best
    · rw [← ratCast_le (K := ℝ), ratCast_zero] at empty
      calc ofReal (lower : ℝ)
        _ ≤ ofReal 0 := ofReal_le_ofReal empty
        _ ≤ _ := by simp
    have ⟨nonneg, opposite⟩ := ramp.sound (ξ := M.sample ℝ p T.rows) (b := -M.intercept)
      (β := -PSpace.dual p (M.vector ℝ)) radius scorer.unit (by rwa [Dual.opNorm_neg])
      (by simp only [affineMargin_neg]; exact Scorer.tally_of scorer true _)
    rw [bestRiskAffine_eq_iInf_compl]
    calc ofReal (lower : ℝ)
      _ = ofReal (1 - (1 - lower : Rat) : ℝ) := congrArg _ (by rw [ratCast_sub, ratCast_one]; ring)
      _ ≤ _ := le_iInf_compl (measurableSet_affineMargin_nonpos _ _) nonneg opposite
  · obtain empty | ramp := worst
    · exact worstRiskAffine_le_of_one_le (by rwa [← ratCast_one, ratCast_le])
    · exact (ramp.sound (ξ := M.sample ℝ p T.rows) (b := (M.intercept : ℝ)) radius scorer.unit
        bounded (Scorer.tally_of scorer false _)).2

/-- **The claim in words**. Under every distribution in the ball, the probability that the
classifier errs is between the two bounds.

Witness: `four_rows`. -/
theorem risk_between {ℝ : Type} [Reals ℝ] {rows : List (List Rat)} {M : Linear} {p : PNorm}
    {κ ε lower upper : Rat} (claim : Claim ℝ rows M p κ ε lower upper) :
    ∀ Q ∈ ball (κ : ℝ) ε (empirical (M.sample ℝ p rows)),
      let risk := riskAffine Q (PSpace.dual p (M.vector ℝ)) M.intercept
      ofReal (lower : ℝ) ≤ risk ∧ risk ≤ ofReal (upper : ℝ) := by
  intro Q inside risk
  obtain ⟨-, best, worst⟩ := claim
  obtain ⟨below, above⟩ := riskAffine_between_margins Q (PSpace.dual p (M.vector ℝ)) M.intercept
  constructor
  · calc ofReal (lower : ℝ)
      _ ≤ _ := le_iInf_iff.1 (le_iInf_iff.1 best Q) inside
      _ ≤ risk := below
  · calc risk
      _ ≤ _ := above
      _ ≤ ofReal (upper : ℝ) := iSup_le_iff.1 (iSup_le_iff.1 worst Q) inside

end Formal.Certificate.Robustness
