module

public import Formal.Certificate.Risk.Checker
public import Formal.Certificate.Risk.Defs
public import Formal.VapnikChervonenkis.Bounds.Binomial.Results

/-!
# Certificate: the error rate on held-out data

`formal certify risk` gives the exact binomial interval for the true error rate of a fixed
classifier. The kernel bounds both binomial tails in integer arithmetic.
-/

@[expose] public section

namespace Formal.Certificate.Risk

open Tactic VapnikChervonenkis.Bounds

/-- **Soundness** (of the risk certificate). If the checker accepts, the two ends pass the exact
binomial test, and the procedure that prints such ends covers the true risk with the stated
confidence.

Witness: `five_errors`. -/
theorem sound {ℝ : Type} [Reals ℝ] {errors total fuel : Nat} {confidence lower upper : Rat}
    (accepted : Accepts errors total confidence lower upper fuel) :
    Claim ℝ errors total confidence lower upper := by
  have below := isUpperEndpoint_sound (K := ℝ) accepted.below
  have above := isUpperEndpoint_sound (K := ℝ) accepted.above
  have level : (confidence : ℝ) ≤ 1 := by exact_mod_cast accepted.level
  push_cast at below above
  refine ⟨⟨below, above⟩, fun Z _ P _ f hf => ?_⟩
  have covers := binomial_interval P hf (a := (1 - (confidence : ℝ)) / 2) (by linarith) total
  exact (covers.of_le (by linarith)).mono fun _ encloses l u passes =>
    encloses l u passes.1 passes.2

end Formal.Certificate.Risk
