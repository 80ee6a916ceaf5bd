module

public import Formal.Certificate.Risk.Defs
public import Formal.Foundation.Statistics.Endpoint
public import Formal.VapnikChervonenkis.Bounds.Binomial.Results

/-!
# Certificate: the error rate on held-out data

`formal certify risk` gives the exact binomial interval for the true error rate of a fixed
classifier. The kernel bounds both binomial tails in integer arithmetic.
-/

@[expose] public section

namespace Formal.Certificate.Risk

open VapnikChervonenkis.Bounds

/-- The checker. It sums `fuel` terms on each side of the observed count, and bounds the rest. -/
def check (errors total : Nat) (confidence lower upper : Rat) (fuel : Nat) : Bool :=
  errors ≤ total && confidence ≤ 1 &&
    isUpperEndpoint total (total - errors) ((1 - confidence) / 2) (1 - lower) fuel &&
    isUpperEndpoint total errors ((1 - confidence) / 2) upper fuel

/-- **Soundness** (of the risk certificate). If the checker accepts, the two ends pass the exact
binomial test, and the procedure that prints such ends covers the true risk with the stated
confidence.

Witness: `five_errors`. -/
theorem sound {ℝ : Type} [Reals ℝ] {errors total fuel : Nat} {confidence lower upper : Rat}
    (accepted : check errors total confidence lower upper fuel = true) :
    Claim ℝ errors total confidence lower upper := by
  simp only [check, Bool.and_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨⟨⟨-, small⟩, below⟩, above⟩ := accepted
  have two : (ratCast 2 : ℝ) = 2 := (ratCast_natCast 2).trans (natCast_ofNat 2)
  have below := isUpperEndpoint_sound (K := ℝ) below
  have above := isUpperEndpoint_sound (K := ℝ) above
  have small := (ratCast_le (K := ℝ)).2 small
  simp only [ratCast_div, ratCast_sub, ratCast_one, two] at below above small
  refine ⟨⟨below, above⟩, fun Z _ P _ f hf => ?_⟩
  have covers := binomial_interval P hf (a := (1 - ratCast confidence) / 2) (by sign) total
  rw [show 1 - 2 * ((1 - ratCast confidence) / 2) = (ratCast confidence : ℝ) by deduce] at covers
  exact covers.mono fun _ encloses l u passes => encloses l u passes.1 passes.2

end Formal.Certificate.Risk
