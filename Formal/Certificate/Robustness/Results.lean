module

public import Formal.Certificate.Robustness.Check
public import Formal.Wasserstein.Affine.Results

/-!
# Certificate: the best and the worst risk around a sample

`formal certify robustness` encloses the two extreme risks of a linear classifier over a Wasserstein
ball. The ball is around the user's rows, so nothing here speaks of the law that they came from.
-/

@[expose] public section

namespace Formal.Certificate.Robustness

open ENNReal Wasserstein
open scoped FinIndex

/-- **Soundness** (of the robustness certificate). If the checker accepts the totals of the rows,
then $\mathrm{lower} \le \mathfrak R_{\min}$ and $\mathfrak R_{\max} \le \mathrm{upper}$.

Witness: `four_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {L : Layout} {M : Model} {bits n low high : Nat}
    {rows : List Nat} {p : PNorm} {κ ε lower upper norm : Rat} {best worst : Ramp}
    (totals : Totals (statistics ⟨L, M, bits⟩ best worst) rows [n, 0, low, high])
    (accepted : check ⟨L, M, bits⟩ p κ ε lower upper norm best worst n low high = true) :
    Claim ℝ L rows M p κ ε lower upper := by
  simp only [Totals, statistics, List.map, List.cons.injEq, total_one, and_true] at totals
  obtain ⟨rfl, excess, rfl, rfl⟩ := totals
  simp only [check, Bool.and_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨⟨⟨⟨⟨⟨fits, bounded⟩, hN⟩, hκ⟩, hε⟩, below⟩, above⟩ := accepted
  have small (i : Fin rows.length) := total_eq_zero excess rows[i] (List.getElem_mem _)
  have bounded := Model.dualNormAtMost_sound (ℝ := ℝ) bounded
  refine ⟨hN, ?_, (Ramp.shows_sound hκ hε bounded (fun i => ?_) above).2⟩
  · have ⟨nonneg, opposite⟩ := Ramp.shows_sound (ξ := L.sample ℝ p rows) (b := -M.bias ℝ)
      (β := -PSpace.dual p (M.vector ℝ L.features)) hκ hε (by rwa [Dual.opNorm_neg])
      (fun i => by rw [pow_add, affineMargin_neg]; exact Scorer.wrong_eq fits (small i)) below
    rw [bestRiskAffine_eq_iInf_compl]
    refine le_trans (ofReal_le_ofReal ?_)
      (le_iInf_compl (measurableSet_affineMargin_nonpos _ _) nonneg opposite)
    rw [ratCast_sub, ratCast_one]
    deduce
  · rw [pow_add]
    exact Scorer.right_eq fits (small i)

/-- **The claim in words**. Under every law in the ball, the probability that the classifier errs is
between the two bounds.

Witness: `four_rows`. -/
theorem risk_between {ℝ : Type} [Reals ℝ] {L : Layout} {M : Model} {rows : List Nat} {p : PNorm}
    {κ ε lower upper : Rat} (claim : Claim ℝ L rows M p κ ε lower upper) :
    ∀ Q ∈ ball (ratCast κ) (ratCast ε) (empirical (L.sample ℝ p rows)),
      let risk := riskAffine Q (PSpace.dual p (M.vector ℝ L.features)) (M.bias ℝ)
      ofReal (ratCast lower) ≤ risk ∧ risk ≤ ofReal (ratCast upper) := fun Q inside =>
  have between := riskAffine_between_margins Q _ _
  ⟨le_trans (le_iInf_iff.1 (le_iInf_iff.1 claim.2.1 Q) inside) between.1,
    le_trans between.2 (iSup_le_iff.1 (iSup_le_iff.1 claim.2.2 Q) inside)⟩

end Formal.Certificate.Robustness
