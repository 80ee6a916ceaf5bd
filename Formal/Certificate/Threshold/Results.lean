module

public import Formal.Certificate.Threshold.Checker
public import Formal.Certificate.Threshold.Coverage

/-!
# Certificate: a threshold that meets a target

`formal certify threshold` gives a score at which to answer yes, such that the true recall,
specificity or precision is at least a target, though the threshold was chosen on the same rows.
-/

@[expose] public section

namespace Formal.Certificate.Threshold

open Tactic

/-- **Soundness** (of the threshold certificate). If the checker accepts, the threshold passes the
test. And for every distribution, with the stated confidence, every threshold that passes meets the
target. Ties among the scores are allowed, and the number of positive rows is random.

Witness: `five_hundred_positives`, `precision_on_a_grid`. -/
theorem sound {ℝ : Type} [Reals ℝ] {G : Goal} {target confidence threshold : Rat}
    {size mistakes fuel : Nat}
    (accepted : Accepts G target confidence threshold size mistakes fuel) :
    Claim ℝ G target confidence threshold size mistakes where
  passes n z sized counted := by
    have few := isUpperEndpoint_sound (K := ℝ) accepted.few
    rw [ratCast_sub, ratCast_one, ← sized, ← counted] at few
    refine ⟨?_, few⟩
    cases G with
    | recall | specificity => trivial
    | precision grid => exact ⟨threshold, of_decide_eq_true accepted.allowed, rfl⟩
  covers P _ n := by
    refine withProbability_isMet P (by exact_mod_cast accepted.level) n ?_
    rintro rfl
    simpa [Goal.allows] using accepted.allowed

end Formal.Certificate.Threshold
