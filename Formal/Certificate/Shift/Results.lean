module

public import Formal.Certificate.Shift.Check

/-!
# Certificate: the risk after a drift

`formal certify shift` bounds the risk of a fixed linear classifier under every law within a given
Wasserstein distance of the true one, from held-out rows.
-/

@[expose] public section

namespace Formal.Certificate.Shift

open Tactic Wasserstein

/-- **Soundness** (of the shift certificate). If the checker accepts the totals of the rows, the
bound is one that the procedure may print, and the procedure has the stated confidence.

Witness: `twenty_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {L : Layout} {M : Model} {bits n k : Nat} {rows : List Nat}
    {p : PNorm} {κ ε confidence lower upper : Rat} (h : Hint)
    (totals : Totals (statistics ⟨L, M, bits⟩ h.reach) rows [n, 0, k])
    (accepted : check ⟨L, M, bits⟩ p κ ε confidence lower upper h n k = true) :
    Claim ℝ L rows M p κ ε confidence lower upper := by
  simp only [Totals, statistics, List.map, List.cons.injEq, total_one, and_true] at totals
  obtain ⟨rfl, excess, rfl⟩ := totals
  simp only [check, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨⟨⟨⟨⟨⟨fits, bounded⟩, hκ⟩, hε⟩, small⟩, low⟩, high⟩ := accepted
  refine ⟨low, ?_, coverage hκ hε small _ _ _⟩
  obtain trivial | ⟨far, endpoint⟩ := high
  · exact .inl (by rwa [← ratCast_one, ratCast_le])
  have admissible := isUpperEndpoint_sound (K := ℝ) endpoint
  have range := threshold_mem (ℝ := ℝ) (ε := ε) hκ h.j
  rw [← ratCast_le (K := ℝ)] at far
  simp only [ratCast_div, ratCast_sub, ratCast_mul, ratCast_ofNat,
    ratCast_natCast] at admissible far
  refine .inr ⟨h.j, _, admissible.of_le (ncard_le_total fun i fragile uncounted => ?_), by deduce⟩
  have ⟨pos, large⟩ := Scorer.le_margin (ℝ := ℝ) fits
    (total_eq_zero excess _ (List.getElem_mem _)) uncounted
  rw [natCast_pow, natCast_ofNat, pow_add] at far
  refine not_le.2 fragile (le_affineCost range.2 pos (le_trans
    (mul_le_mul_of_nonneg_left (Model.dualNormAtMost_sound bounded) (le_of_lt range.1)) ?_))
  exact le_of_mul_le_mul_right (le_trans far (le_trans large (le_of_eq (mul_comm _ _))))
    (Scorer.unit_pos (S := ⟨L, M, bits⟩))

end Formal.Certificate.Shift
