module

public import Formal.Foundation.Calculus.LogisticSlope
public import Formal.Foundation.Linear.ChainRule
public import Formal.QuasiNewton.Total.Defs
public import Formal.QuasiNewton.Total.Lipschitz
import Formal.Foundation.Measure.Tactic

/-!
# Ridge logistic regression meets Assumption 1

The Hessian of each loss is `c x xᵀ + r I` with `0 ≤ c ≤ 1/4`. The bounds of Assumption 1 are
strict, so they are taken as `r / 2` and `2 r + R² / 4`.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {n N : Nat} {x : Fin N → Fin n → ℝ} {y : Fin N → Bool} {r R : ℝ}
  {p : Sizes}

/-- Each loss is `C²`, with these derivatives. -/
theorem ridgeLogistic_derivatives (x : Fin N → Fin n → ℝ) (y : Fin N → Bool) (r : ℝ) (i : Fin N) :
    let a := (labelSign (y i) : ℝ) • x i
    ContDiffTwo (ridgeLogistic x y r i) ∧
      gradient (ridgeLogistic x y r i) = (fun w => (sigmoid (a ⬝ᵥ w) - 1) • a + r • w) ∧
      hessian (ridgeLogistic x y r i) =
        fun w => (exp (a ⬝ᵥ w) / (1 + exp (a ⬝ᵥ w)) ^ 2) • vecMulVec a a + r • 1 := by
  intro a
  have loss := contDiffTwo_comp_dot hasDerivAt_logisticLoss
    (fun t => ((hasDerivAt_sigmoid t).sub (hasDerivAt_const t 1)).congr_deriv (sub_zero _))
    continuousAt_deriv_sigmoid a
  have penalty := contDiffTwo_normSq r (0 : Fin n → ℝ)
  simp only [show ∀ w : Fin n → ℝ, w - 0 = w from fun _ => funext fun _ => sub_zero _] at penalty
  rw [show ridgeLogistic x y r i = fun w => logisticLoss (a ⬝ᵥ w) + r / 2 * normSq w from
    funext fun w => by rw [ridgeLogistic, smul_dot, dot_comm]]
  simpa only [loss.2.1, loss.2.2, penalty.2.1, penalty.2.2] using loss.1.add penalty.1

private theorem rankOne_bounds {a : Fin n → ℝ} {c : ℝ} (hr : 0 < r) (hc : 0 ≤ c) (small : c ≤ 1 / 4)
    (short : normSq a ≤ R ^ 2) :
    (r / 2) • 1 ≺ c • vecMulVec a a + r • 1 ∧
      c • vecMulVec a a + r • 1 ≺ (2 * r + R ^ 2 / 4) • 1 := by
  have symm := ((isSymm_vecMulVec a).smul c).add (isSymm_one.smul r)
  have form (u : Fin n → ℝ) :
      u ⬝ᵥ (c • vecMulVec a a + r • 1) *ᵥ u = c * (a ⬝ᵥ u) ^ 2 + r * normSq u := by
    rw [add_mulVec, dot_add, dot_smul_one_mulVec, smul_mulVec, vecMulVec_mulVec, dot_smul, dot_smul,
      dot_comm u a, pow_two]
  refine ⟨smul_one_prec_iff.2 ⟨symm, fun u hu => ?_⟩, prec_smul_one_iff.2 ⟨symm, fun u hu => ?_⟩⟩
  · linarith only [form u, mul_pos hr (normSq_pos hu), mul_nonneg hc (sq_nonneg (a ⬝ᵥ u))]
  · linear_combination form u + mul_pos hr (normSq_pos hu) + dot_sq_le a u / 4 +
      (a ⬝ᵥ u) ^ 2 * small + normSq u / 4 * short

private theorem upper_pos (hr : 0 < r) : 0 < 2 * r + R ^ 2 / 4 :=
  add_pos_of_pos_of_nonneg (mul_pos zero_lt_two hr) (div_nonneg (sq_nonneg R) (ofNat_nonneg 4))

variable (sizes : p.Valid N) (hr : 0 < r) (bounded : ∀ i, euclideanNorm (x i) ≤ R)

include hr bounded

private theorem hessian_ridgeLogistic_bounds (i : Fin N) (w : Fin n → ℝ) :
    (r / 2) • 1 ≺ hessian (ridgeLogistic x y r i) w ∧
      hessian (ridgeLogistic x y r i) w ≺ (2 * r + R ^ 2 / 4) • 1 := by
  rw [(ridgeLogistic_derivatives x y r i).2.2]
  refine rankOne_bounds hr (by sign) (deriv_sigmoid_le _) ?_
  rw [normSq_smul, labelSign_sq, one_mul, ← sq_sqrt (normSq_nonneg (x i))]
  exact pow_le_pow_left (sqrt_nonneg _) (bounded i) 2

include sizes

/-- Assumption 1 holds, for all admissible sizes. -/
theorem ridgeLogistic_assumption1 :
    Assumption1 (ridgeLogistic x y r) p (r / 2) (2 * r + R ^ 2 / 4) := by
  have nonempty {S : List (Fin N)} (hS : S ∈ subsetsOfSize N p.bH) : S ≠ [] :=
    List.ne_nil_of_length_pos (by rw [(mem_subsetsOfSize.1 hS).2]; exact sizes.bH_pos)
  refine ⟨sizes, fun i => (ridgeLogistic_derivatives x y r i).1, half_pos hr, upper_pos hr, ?_, ?_⟩
  · exact fun S hS w => prec_matrixAverage (nonempty hS) fun i _ =>
      (hessian_ridgeLogistic_bounds hr bounded i w).1
  · exact fun S hS w => matrixAverage_prec (nonempty hS) fun i _ =>
      (hessian_ridgeLogistic_bounds hr bounded i w).2

/-- Every minibatch gradient is Lipschitz, with the upper bound of the Hessians as its constant. -/
theorem ridgeLogistic_lipschitz {S : List (Fin N)} (hS : S ∈ subsetsOfSize N p.b)
    (w v : Fin n → ℝ) :
    normSq (vectorAverage S (fun i => gradient (ridgeLogistic x y r i) w) -
      vectorAverage S fun i => gradient (ridgeLogistic x y r i) v) ≤
        (2 * r + R ^ 2 / 4) ^ 2 * normSq (w - v) := by
  refine lipschitz_of_formBound (fun i => (ridgeLogistic_derivatives x y r i).1) (upper_pos hr)
    (fun u => formBound_matrixAverage (sizes.sample_ne_nil hS) fun i => ?_) w v
  have bounds := hessian_ridgeLogistic_bounds (y := y) hr bounded i u
  exact (bounds.1.posDef (le_of_lt (half_pos hr))).formBound bounds.2

end QuasiNewton
