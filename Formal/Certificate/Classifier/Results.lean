module

public import Formal.Certificate.Classifier.Check
public import Formal.Certificate.Classifier.Coverage

/-!
# Certificate: the risk of a classifier that was trained on the same rows

`formal certify classifier` bounds the true risk of a linear classifier with no held-out data. The
bounds hold for all linear classifiers at once, which makes them wide.
-/

@[expose] public section

namespace Formal.Certificate.Classifier

/-- **Soundness** (of the classifier certificate). If the checker accepts the totals of the rows,
the bound is one that the procedure may print, and the procedure has the stated confidence.

Witness: `hundred_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {L : Layout} {M : Model} {bits m k sum : Nat} {rows : List Nat}
    {bound : Option Rat} {confidence lower upper : Rat} (h : Hint)
    (totals : Totals (statistics ⟨L, M, bits⟩ h.ramp) rows [m, 0, k, sum])
    (accepted : check ⟨L, M, bits⟩ bound confidence lower upper h m k sum = true) :
    Claim ℝ L rows M bound confidence lower upper := by
  simp only [Totals, statistics, List.map, List.cons.injEq, total_one, and_true] at totals
  obtain ⟨rfl, excess, rfl, rfl⟩ := totals
  simp only [check, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq,
    Option.all_eq_true] at accepted
  obtain ⟨⟨⟨⟨⟨⟨fits, hm⟩, h0⟩, h1⟩, low⟩, pos⟩, high⟩ := accepted
  rw [← ratCast_lt (K := ℝ), ratCast_sub, ratCast_one] at h0 h1
  rw [ratCast_zero] at h0
  refine ⟨low, high.imp (fun trivial => by rwa [← ratCast_one, ratCast_le]) fun shown => ?_,
    fun P _ bounded => ?_⟩
  · rw [← ratCast_one, ← ratCast_sub]
    cases bound with
    | none => exact checkVC_sound fits excess shown
    | some R =>
      simpa only [ratCast_div, ratCast_ofNat] using (Bool.or_eq_true_iff.1 shown).imp
        (checkVC_sound (ℝ := ℝ) fits excess) (checkRadius_sound (ℝ := ℝ) fits excess (pos R rfl))
  · have covers := coverage P h0 h1 hm pos bounded
    rwa [show 1 - (1 - ratCast confidence) = (ratCast confidence : ℝ) by deduce] at covers

end Formal.Certificate.Classifier
