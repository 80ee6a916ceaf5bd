module

public import Formal.Certificate.Conformal.Checker
public import Formal.Certificate.Conformal.Defs
public import Formal.Foundation.Statistics.Tolerance

/-!
# Certificate: a band round any regression

`formal certify conformal` gives a half-width such that the band round the predictions holds a given
share of new rows. This holds with the stated confidence for the band that you got, where the usual
promise of split conformal prediction holds only on average over samples.
-/

@[expose] public section

namespace Formal.Certificate.Conformal

open Tactic

/-- **Soundness** (of the conformal certificate). If the checker accepts, the half-width passes the
test. And for every distribution, with the stated confidence, every half-width that passes gives a
band of at least the stated coverage. Ties among the residuals are allowed.

Witness: `three_hundred_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {coverage confidence halfWidth : Rat} {rows outside fuel : Nat}
    (accepted : Accepts coverage confidence rows outside fuel) :
    Claim ℝ coverage confidence halfWidth rows outside where
  passes z counted := by
    have few := isUpperEndpoint_sound (K := ℝ) accepted.few
    push_cast at few
    rwa [Passes, counted]
  covers P _ := by
    have level : (confidence : ℝ) ≤ 1 := by exact_mod_cast accepted.level
    have measurable (h : ℝ) : MeasurableSet (band h) := by unfold band; measurability
    have nested (s t : ℝ) (le : s ≤ t) : (band t)ᶜ ⊆ (band s)ᶜ :=
      fun _ beyond within => beyond (le_trans within le)
    have covers := withProbability_upperOK_nested (P := P) (a := 1 - (confidence : ℝ))
      (fun h => (measurable h).compl) nested (by linarith) (1 - coverage) rows
    refine (covers.of_le (by linarith)).mono fun z bounded h passes => ?_
    have rare := bounded h passes
    rw [measureReal_compl (measurable h)] at rare
    linarith

end Formal.Certificate.Conformal
