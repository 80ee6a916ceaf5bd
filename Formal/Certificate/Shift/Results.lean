module

public import Formal.Certificate.Shift.Checker

/-!
# Certificate: the risk after a drift

`formal certify shift` bounds the risk of a fixed linear classifier under every distribution within
a given Wasserstein distance of the true one, from held-out rows.
-/

@[expose] public section

namespace Formal.Certificate.Shift

open Tactic Wasserstein

/-- **Soundness** (of the shift certificate). If the checker accepts the summaries of the blocks,
the bound is one that the procedure may print, and the procedure has the stated confidence.

Witness: `twenty_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {T : Table} {M : Linear} {p : PNorm}
    {κ ε confidence lower upper : Rat} {values : List Tally} (h : Hint)
    (summaries : Summaries (summary h) T.blocks values)
    (accepted : Accepts h T M p κ ε confidence lower upper values) :
    Claim ℝ T.rows M p κ ε confidence lower upper := by
  obtain rfl : T.blocks.map (summary h) = values := summaries
  refine ⟨accepted.empty, ?_, coverage accepted.flip accepted.radius accepted.level _ _ _⟩
  obtain empty | endpoint := accepted.endpoint
  · exact .inl (by rwa [← ratCast_one, ratCast_le])
  have admissible := isUpperEndpoint_sound (K := ℝ) endpoint
  simp only [ratCast_div, ratCast_sub, ratCast_ofNat, ← T.length_rows] at admissible
  exact .inr ⟨h.j, _, admissible.of_le accepted.fragileCount_le, by linarith only []⟩

end Formal.Certificate.Shift
