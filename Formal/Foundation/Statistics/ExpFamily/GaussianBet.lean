module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Measure.Scaling
public import Formal.Foundation.Statistics.ExpFamily.Gaussian
public import Formal.Foundation.Statistics.ExpFamily.Likelihood

/-!
# Robbins's normal mixture

The bet $e^{(x - n p)^2 / (2 \sigma^2 (n + 1))} / \sqrt{n + 1}$ on a Gaussian arm. It is fair by
completing a square.
-/

@[expose] public section

namespace Formal.ExpFamily

open Set ENNReal Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {σ : ℝ}

/-- The exponent of the bet. -/
def normalGain (σ p : ℝ) (n : Nat) (x : ℝ) : ℝ := (x - n * p) ^ 2 / (2 * σ ^ 2 * (n + 1))

/-- The wealth after `n` rewards that total `x`. -/
noncomputable def normalBet (σ p : ℝ) (n : Nat) (x : ℝ) : ℝ :=
  exp (normalGain σ p n x) / sqrt ((n : ℝ) + 1)

private theorem div_mul_div (a b c d : ℝ) : a / b * (c / d) = a * c / (b * d) := by
  rw [div_mul_eq_mul_div, mul_div_assoc', div_div,
    mul_comm d]

private theorem complete_square {k c D z : ℝ} (hk : 0 < k) (hc : c ^ 2 = (k + 1) / k) :
    -(z ^ 2 / (2 * σ ^ 2)) + (D + z) ^ 2 / (2 * σ ^ 2 * (k + 1)) =
      D ^ 2 / (2 * σ ^ 2 * k) + -((z - D / k) ^ 2 / (2 * (c * σ) ^ 2)) := by
  have next : 0 < k + 1 := by positivity
  rw [mul_pow, hc]
  simp only [div_eq_mul_inv, mul_inv, inv_inv]
  generalize (σ ^ 2)⁻¹ = scale
  deduce [ne_of_gt hk, ne_of_gt next]

variable (hσ : 0 < σ)

/-- The bet is fair to a Gaussian arm with the mean `p`. -/
theorem isBet_normalBet (p : ℝ) :
    IsBet ((gaussian σ hσ).lawOfMean p) fun n x => ofReal (normalBet σ p n x) := by
  have measurable (n : Nat) : Measurable fun x => ofReal (normalBet σ p n x) :=
    ((((measurable_id.sub measurable_const).pow 2).div measurable_const).exp.div
      measurable_const).ofReal
  refine ⟨measurable, by simp [normalBet, normalGain, pow_two, le_refl], fun n x => ?_⟩
  have area := bellArea_pos hσ
  have draws := add_pos_of_nonneg_of_pos (natCast_nonneg (K := ℝ) n) zero_lt_one
  have more := add_pos_of_pos_of_nonneg draws zero_le_one
  have now := sqrt_pos draws
  have next := sqrt_pos more
  have hc := div_pos next now
  have integrand (y : ℝ) :
      ofReal (bell σ p y / bellArea σ) * ofReal (normalBet σ p (n + 1) (x + y)) =
      ofReal (exp (normalGain σ p n x) / (bellArea σ * sqrt ((n : ℝ) + 1 + 1))) * ofReal (bell
        (sqrt ((n : ℝ) + 1 + 1) / sqrt ((n : ℝ) + 1) * σ) (p + (x - n * p) / (n + 1)) y) := by
    have square := congrArg exp (complete_square (σ := σ) (k := n + 1) (D := x - n * p) (z := y - p)
      (c := sqrt ((n : ℝ) + 1 + 1) / sqrt ((n : ℝ) + 1)) draws (by
        rw [pow_two, div_mul_div, mul_self_sqrt (le_of_lt more), mul_self_sqrt (le_of_lt draws)]))
    rw [exp_add, exp_add, show x - n * p + (y - p) = x + y - (n + 1) * p by ring,
      show y - p - (x - n * p) / (n + 1) = y - (p + (x - n * p) / (n + 1)) by ring] at square
    unfold bell normalBet normalGain
    rw [← ofReal_mul (by positivity), ← ofReal_mul (by positivity), natCast_add, natCast_one,
      div_mul_div, div_mul_eq_mul_div, square]
  rw [lawOfMean_eq (mem_gaussian_meanSpace hσ p), gaussian_law,
    lintegral_withDensity ((measurable_bell σ p).div measurable_const).ofReal
      ((measurable _).comp (measurable_const.add measurable_id)),
    lintegral_congr integrand, lintegral_ofReal_mul, lintegral_bell (mul_pos hc hσ),
    bellArea_mul hc hσ, ← ofReal_mul (by positivity), normalBet]
  exact ofReal_le_ofReal (le_of_eq (by deduce [ne_of_gt area, ne_of_gt now, ne_of_gt next]))

/-- No likelihood ratio is much above the bet. -/
theorem logRatio_le_normalGain {k n : Nat} (hk : 0 < k) (le : k ≤ n) (p q x : ℝ) :
    (gaussian σ hσ).logRatio p q n x ≤ (1 + 1 / (k : ℝ)) * normalGain σ p n x := by
  have hn : (0 : ℝ) < n := natCast_pos (Nat.lt_of_lt_of_le hk le)
  have param (p : ℝ) : (gaussian σ hσ).param p = p / σ ^ 2 := param_eq _ trivial
    ((hasDerivAt_half_sq σ _).deriv.trans (mul_div_cancel p (ne_of_gt (pow_pos hσ 2))))
  have nonneg : 0 ≤ normalGain σ p n x := by unfold normalGain; sign
  calc (gaussian σ hσ).logRatio p q n x
    _ ≤ (1 + 1 / (n : ℝ)) * normalGain σ p n x := by
      rw [logRatio_eq, gaussian_d, param, param, gaussianDivergence, normalGain]
      generalize (n : ℝ) = u at hn
      refine le_of_sub_eq (c := (x - u * q) ^ 2 / (2 * σ ^ 2 * u)) (by positivity) ?_
      simp only [div_eq_mul_inv, mul_inv]
      generalize (σ ^ 2)⁻¹ = scale
      deduce [ne_of_gt hn, ne_of_gt (show 0 < u + 1 by positivity)]
    _ ≤ (1 + 1 / (k : ℝ)) * normalGain σ p n x := by gcongr

end Formal.ExpFamily
