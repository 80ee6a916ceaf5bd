module

public import Formal.BestArm.Families.Gaussian
public import Formal.BestArm.Stopping.Union
public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Measure.Scaling

/-!
# A bet on a Gaussian arm

Robbins's normal mixture, $e^{(x - n p)^2 / (2 \sigma^2 (n + 1))} / \sqrt{n + 1}$. It is fair by
completing a square, and `gaussianThreshold` is what two of them must reach.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.ENNReal Formal.Tactic ExpFamily
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {K : Nat} {σ δ : ℝ}

/-- The exponent of the bet. -/
private def gain (σ p : ℝ) (n : Nat) (x : ℝ) : ℝ := (x - n * p) ^ 2 / (2 * σ ^ 2 * (n + 1))

private noncomputable def bet (σ p : ℝ) (n : Nat) (x : ℝ) : ℝ :=
  exp (gain σ p n x) / sqrt ((n : ℝ) + 1)

private theorem div_mul_div (a b c d : ℝ) : a / b * (c / d) = a * c / (b * d) := by
  rw [Lean.Grind.Field.div_mul, Lean.Grind.Field.mul_div, Lean.Grind.Field.div_div_left,
    mul_comm d]

private theorem complete_square {k c D z : ℝ} (hk : 0 < k) (hc : c ^ 2 = (k + 1) / k) :
    -(z ^ 2 / (2 * σ ^ 2)) + (D + z) ^ 2 / (2 * σ ^ 2 * (k + 1)) =
      D ^ 2 / (2 * σ ^ 2 * k) + -((z - D / k) ^ 2 / (2 * (c * σ) ^ 2)) := by
  have next : 0 < k + 1 := by positivity
  rw [mul_pow, hc]
  simp only [div_eq_mul_inv, Lean.Grind.Field.inv_mul, Lean.Grind.Field.inv_inv]
  generalize (σ ^ 2)⁻¹ = scale
  deduce [ne_of_gt hk, ne_of_gt next]

variable (hσ : 0 < σ)

private theorem isBet_bet (p : ℝ) : IsBet (gaussian σ hσ) p fun n x => ofReal (bet σ p n x) := by
  have measurable (n : Nat) : Measurable fun x => ofReal (bet σ p n x) :=
    ((((measurable_id.sub measurable_const).pow 2).div measurable_const).exp.div
      measurable_const).ofReal
  refine ⟨measurable, by simp [bet, gain, pow_two, le_refl], fun n x => ?_⟩
  have area := bellArea_pos hσ
  have draws := add_pos_of_nonneg_of_pos (natCast_nonneg (K := ℝ) n) zero_lt_one
  have more := add_pos_of_pos_of_nonneg draws zero_le_one
  have now := sqrt_pos draws
  have next := sqrt_pos more
  have hc := div_pos next now
  have integrand (y : ℝ) : ofReal (bell σ p y / bellArea σ) * ofReal (bet σ p (n + 1) (x + y)) =
      ofReal (exp (gain σ p n x) / (bellArea σ * sqrt ((n : ℝ) + 1 + 1))) * ofReal (bell
        (sqrt ((n : ℝ) + 1 + 1) / sqrt ((n : ℝ) + 1) * σ) (p + (x - n * p) / (n + 1)) y) := by
    have square := congrArg exp (complete_square (σ := σ) (k := n + 1) (D := x - n * p) (z := y - p)
      (c := sqrt ((n : ℝ) + 1 + 1) / sqrt ((n : ℝ) + 1)) draws (by
        rw [pow_two, div_mul_div, mul_self_sqrt (le_of_lt more), mul_self_sqrt (le_of_lt draws)]))
    rw [exp_add, exp_add, show x - n * p + (y - p) = x + y - (n + 1) * p by ring,
      show y - p - (x - n * p) / (n + 1) = y - (p + (x - n * p) / (n + 1)) by ring] at square
    unfold bell bet gain
    rw [← ofReal_mul (by positivity), ← ofReal_mul (by positivity), natCast_add, natCast_one,
      div_mul_div, Lean.Grind.Field.div_mul, square]
  rw [lawOfMean_eq (mem_gaussian_meanSpace hσ p), gaussian_law,
    lintegral_withDensity ((measurable_bell σ p).div measurable_const).ofReal
      ((measurable _).comp (measurable_const.add measurable_id)),
    lintegral_congr integrand, lintegral_ofReal_mul, lintegral_bell (mul_pos hc hσ),
    bellArea_mul hc hσ, ← ofReal_mul (by positivity), bet]
  exact ofReal_le_ofReal (le_of_eq (by deduce [ne_of_gt area, ne_of_gt now, ne_of_gt next]))

/-- No likelihood ratio is much above the bet. -/
private theorem logRatio_le {k n : Nat} (hk : 0 < k) (le : k ≤ n) (p q x : ℝ) :
    (gaussian σ hσ).logRatio p q n x ≤ (1 + 1 / (k : ℝ)) * gain σ p n x := by
  have hn : (0 : ℝ) < n := natCast_pos (Nat.lt_of_lt_of_le hk le)
  have param (p : ℝ) : (gaussian σ hσ).param p = p / σ ^ 2 := param_eq _ trivial
    ((hasDerivAt_half_sq σ _).deriv.trans (mul_div_cancel p (ne_of_gt (pow_pos hσ 2))))
  have nonneg : 0 ≤ gain σ p n x := by unfold gain; sign
  calc (gaussian σ hσ).logRatio p q n x
    _ ≤ (1 + 1 / (n : ℝ)) * gain σ p n x := by
      rw [logRatio_eq, gaussian_d, param, param, gaussianDivergence, gain]
      generalize (n : ℝ) = u at hn
      refine le_of_sub_eq (c := (x - u * q) ^ 2 / (2 * σ ^ 2 * u)) (by positivity) ?_
      simp only [div_eq_mul_inv, Lean.Grind.Field.inv_mul]
      generalize (σ ^ 2)⁻¹ = scale
      deduce [ne_of_gt hn, ne_of_gt (show 0 < u + 1 by positivity)]
    _ ≤ _ := mul_le_mul_of_nonneg_right (add_le_add (le_refl 1)
      (div_le_div_of_nonneg_left zero_le_one (natCast_pos hk) (natCast_le.2 le))) nonneg

theorem hasTwoSidedBets_gaussian (hK : 2 ≤ K) (hδ : 0 < δ) :
    HasTwoSidedBets (gaussian σ hσ) (gaussianThreshold K δ) ((K - 1) / δ) := by
  refine ⟨fun p n x => ofReal (bet σ p n x), fun p hp =>
    ⟨isBet_bet hσ p, fun q hq le n m x y hn hm separated => ?_⟩⟩
  obtain ⟨p', q', first, second, large⟩ := separated.exists_deviates hp hq le
  have least : 0 < min n m := Nat.lt_min.2 ⟨hn, hm⟩
  have left := le_trans (first.le_logRatio hp) (logRatio_le hσ least (Nat.min_le_left n m) ..)
  have right := le_trans (second.le_logRatio hq) (logRatio_le hσ least (Nat.min_le_right n m) ..)
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  have next (n : Nat) := add_pos_of_nonneg_of_pos (natCast_nonneg (K := ℝ) n) zero_lt_one
  have hu := sqrt_pos (next n)
  have hv := sqrt_pos (next m)
  have gained := le_trans (le_of_lt large) (add_le_add left right)
  rw [← mul_add, gaussianThreshold, sqrt_mul (le_of_lt (next n)) (le_of_lt (next m))] at gained
  have reached := (log_le_iff_le_exp (by positivity)).1
    (le_of_mul_le_mul_left gained (by positivity))
  change _ ≤ ofReal (_ / _) * ofReal (_ / _)
  rw [← ofReal_mul (by positivity)]
  refine ofReal_le_ofReal (le_of_mul_le_mul_left ?_ (mul_pos hu hv))
  rw [exp_add] at reached
  rw [div_mul_div, mul_div_cancel _ (ne_of_gt (mul_pos hu hv))]
  exact le_trans (le_of_eq (by ring)) reached

end BestArm
