module

public import Formal.Foundation.Calculus.Log
import Formal.Foundation.Order.Tactic

/-!
# The exponential moment of a coin

The inequality behind Hoeffding's lemma, and its case of a fair coin, `cosh t ≤ exp (t ^ 2 / 2)`.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {p : ℝ}

private theorem moment_pos (nonneg : 0 ≤ p) (hp : p ≤ 1) (t : ℝ) : 0 < 1 - p + p * exp t := by
  by_cases sure : p = 1
  · simpa [sure] using exp_pos t
  · exact add_pos_of_pos_of_nonneg (sub_pos.2 (lt_of_le_of_ne hp sure)) (by sign)

/-- The chance `q` of the tilted coin has the derivative `q (1 - q)`. -/
private theorem hasDerivAt_tilted {t : ℝ} (pos : 0 < 1 - p + p * exp t) :
    HasDerivAt (fun t => p * exp t / (1 - p + p * exp t))
      (p * exp t / (1 - p + p * exp t) * (1 - p * exp t / (1 - p + p * exp t))) t := by
  have numerator := (hasDerivAt_exp t).const_mul p
  refine (numerator.div (numerator.const_add (1 - p)) (ne_of_gt pos)).congr_deriv ?_
  generalize 1 - p + p * exp t = d at pos
  grind only

/-- The exponential moment of a coin that shows `1` with probability `p`. -/
theorem coin_moment_le (nonneg : 0 ≤ p) (hp : p ≤ 1) (t : ℝ) :
    1 - p + p * exp t ≤ exp (p * t + t ^ 2 / 8) := by
  have pos := moment_pos nonneg hp
  have variance (q : ℝ) : q * (1 - q) ≤ 1 / 4 := by deduce [sq_nonneg (2 * q - 1)]
  have taylor := taylor_le (s := Set.univ) (x := 0) (y := t) ordConnected_univ
    (fun t _ => (((hasDerivAt_exp t).const_mul p).const_add (1 - p)).log (pos t))
    (fun t _ => hasDerivAt_tilted (pos t)) (fun _ _ => variance _) trivial trivial
  simp only [exp_zero, mul_one, sub_add_cancel, log_one, div_one]
    at taylor
  exact (log_le_iff_le_exp (pos t)).1 (by deduce [taylor])

/-- The hyperbolic cosine is at most exp(t²/2). -/
theorem cosh_le (t : ℝ) : (exp t + exp (-t)) / 2 ≤ exp (t ^ 2 / 2) :=
  calc (exp t + exp (-t)) / 2
    _ = exp (-t) * (1 - 1 / 2 + 1 / 2 * exp (t + t)) := by
      deduce [exp_add t t, exp_mul_exp_neg t]
    _ ≤ exp (-t) * exp (1 / 2 * (t + t) + (t + t) ^ 2 / 8) :=
      mul_le_mul_of_nonneg_left (coin_moment_le (by sign) (by deduce) _) (exp_nonneg _)
    _ = exp (t ^ 2 / 2) := (exp_add _ _).symm.trans (congrArg exp (by ring))

end Formal
