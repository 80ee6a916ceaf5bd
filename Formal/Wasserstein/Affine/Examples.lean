module

public import Formal.Wasserstein.Affine.Results
public import Formal.Wasserstein.Instances

/-!
# Wasserstein risk bounds with an intercept: witnesses
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V]

private theorem knapsack_single {κ ε b m : ℝ} (dear : ε < cost κ b m) :
    knapsack κ ε (fun _ : Fin 1 => m) b = ε / cost κ b m := by
  simp [knapsack, List.ofFn_succ, greedy, not_le.2 dear]

/-- **Witness** (the intercept changes the worst risk). Take $\beta = (3, -1)$, of dual norm $3$,
the one sample $((1, 0), +1)$, $\kappa = 5$ and $\varepsilon = 1$. The intercept $b = 3$ puts the
hyperplane at the distance $2$, and $\mathfrak R_{\max} = 1/2$. For $b = 9$ it is $1/4$. -/
theorem intercept_matters :
    worstRiskAffine 5 1 (fun _ : Fin 1 => (point 1 0, true)) (weight ℝ) 3 = ofReal (1 / 2) ∧
    worstRiskAffine 5 1 (fun _ : Fin 1 => (point 1 0, true)) (weight ℝ) 9 = ofReal (1 / 4) := by
  have nonzero : 0 < (weight ℝ).opNorm := by
    rw [opNorm_weight]
    sign
  obtain ⟨near, far⟩ : cost (5 : ℝ) 3 (3 + 3) = 2 ∧ cost (5 : ℝ) 3 (3 + 9) = 4 := by
    simp only [cost, min_def]
    deduce
  simp only [worstRiskAffine_eq_knapsack (κ := (5 : ℝ)) (by sign) zero_le_one (Nat.le_refl 1) _
    nonzero, affineMargin, weight_point, opNorm_weight, labelSign, if_true, one_mul, mul_one,
    sub_zero]
  rw [knapsack_single (by deduce [near]), knapsack_single (by deduce [far]), near, far]
  exact ⟨rfl, rfl⟩

/-- **Witness** (a constant classifier). With $\beta = 0$ and $b = 1$ every answer is $+1$, and no
move of a feature changes it. On one sample with that label, for $\kappa = 2$ and $\varepsilon = 1$,
$\mathfrak R_{\max} = 1/2$: half of the label is flipped. -/
theorem constant_classifier (x : V) :
    worstRiskAffine 2 1 (fun _ : Fin 1 => (x, true)) (0 : Dual ℝ V) 1 = ofReal (1 / 2) := by
  have zero : (0 : Dual ℝ V).opNorm ≤ 0 := Dual.opNorm_le _ (le_refl 0) (by simp)
  have flip : cost (2 : ℝ) 1 2 = 2 := by
    rw [cost_of_pos zero_lt_two, div_one, min_eq_left (le_refl _)]
  rw [worstRiskAffine, (isDistanceTo_affineCost (by sign) 0 1).iSup_eq (by sign) zero_le_one
    (Nat.le_refl 1) (m := fun _ => 2) (b := 1), knapsack_single (by deduce [flip]), flip]
  simp [flip, affineCost, zero, affineMargin, labelSign, not_le.2 (zero_lt_one (K := ℝ))]

end Wasserstein
