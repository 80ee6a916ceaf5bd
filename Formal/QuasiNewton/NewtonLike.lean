module

public import Formal.Foundation.Measure.Continuous
public import Formal.Foundation.Probability.RandomVector
public import Formal.QuasiNewton.Descent
public import Formal.QuasiNewton.Recursion
import Formal.Foundation.Measure.Tactic

/-!
# The Newton-like iteration

The descent lemma bounds `F(w^(k+1))` by a function of the past, a term linear in the stochastic
gradient and its squared norm (`HessianBounds.step_le`). This gives integrability by induction,
then (3.18) by conditioning and (3.22) by integrating.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {n k : Nat} {F : (Fin n → ℝ) → ℝ} {lam Λ μ₁ μ₂ γ : ℝ}

namespace IsNewtonLike

variable {Ω : Type} {m : MeasurableSpace Ω} {P : Measure ℝ Ω} {ℱ : Filtration m} {α : Nat → ℝ}
  {w₁ : Fin n → ℝ} {w g : Nat → Ω → Fin n → ℝ} {H : Nat → Ω → Matrix n ℝ}
  (run : IsNewtonLike P ℱ F α μ₁ μ₂ γ w₁ w g H) (hF : HessianBounds F lam Λ)

include run hF

private theorem measurable_value (hk : 1 ≤ k) : Measurable[ℱ k] fun ω => F (w k ω) :=
  (measurable_of_euclideanContinuous fun x => (hF.smooth.hasGradientAt x).continuousAt).comp
    (run.w_measurable k hk)

private theorem measurable_slope (hk : 1 ≤ k) : Measurable[ℱ k] fun ω => gradient F (w k ω) :=
  (measurable_gradient hF.smooth).comp (run.w_measurable k hk)

private theorem ae_step_le (hk : 1 ≤ k) : ∀ᵐ ω ∂P, F (w (k + 1) ω) ≤
    F (w k ω) - α k * (H k ω *ᵥ gradient F (w k ω) ⬝ᵥ g k ω) +
      Λ / 2 * (α k * μ₂) ^ 2 * normSq (g k ω) :=
  ((run.step k hk).and (run.bounds k hk)).mono fun _ ⟨step, bounds⟩ => by
    rw [step]
    exact hF.step_le run.μ₁_pos run.μ₁_le bounds _ _ _

variable [IsProbabilityMeasure P]

private theorem integrable_slope (hk : 1 ≤ k) (value : Integrable (fun ω => F (w k ω)) P) :
    Integrable (fun ω => normSq (gradient F (w k ω))) P := by
  obtain ⟨b, bound⟩ := hF.smooth.exists_lower_bound hF.lam_pos hF.lower
  have slope := (run.measurable_slope hF hk).mono (ℱ.le k)
  exact ((value.sub (integrable_const b)).const_mul (2 * Λ)).of_le_of_le (slope.dot slope)
    (fun _ => normSq_nonneg _)
    (.of_forall fun _ => hF.smooth.normSq_gradient_le hF.Λ_pos hF.upper bound _)

/-- Given the past, the stochastic gradient in the linear term may be replaced by the true one. -/
private theorem isCondExp_linear (hk : 1 ≤ k) (value : Integrable (fun ω => F (w k ω)) P) :
    IsCondExp (ℱ k) P (fun ω => F (w k ω) - α k * (H k ω *ᵥ gradient F (w k ω) ⬝ᵥ g k ω))
      fun ω => F (w k ω) - α k * (H k ω *ᵥ gradient F (w k ω) ⬝ᵥ gradient F (w k ω)) := by
  have slope := run.integrable_slope hF hk value
  have known : Measurable[ℱ k] fun ω => H k ω *ᵥ gradient F (w k ω) := measurable_pi fun i =>
    (measurable_pi (run.H_measurable k hk i)).dot (run.measurable_slope hF hk)
  have square := (slope.const_mul (μ₂ ^ 2)).of_le_of_le ((known.dot known).mono (ℱ.le k))
    (fun _ => normSq_nonneg _) ((run.bounds k hk).mono fun _ bounds =>
      (bounds.1.posDef run.μ₁_pos.le).normSq_mulVec_le bounds.2
        (by linarith only [run.μ₁_pos, run.μ₁_le]) _)
  exact (IsCondExp.self (ℱ.le k) value (run.measurable_value hF hk)).sub
    ((isCondExp_dot (ℱ.le k) (run.unbiased k hk) known square (run.moment k hk).integrable_left
      slope).const_mul _)

theorem integrable (hk : 1 ≤ k) : Integrable (fun ω => F (w k ω)) P := by
  obtain ⟨b, bound⟩ := hF.smooth.exists_lower_bound hF.lam_pos hF.lower
  induction hk with
  | refl =>
    exact (integrable_const (F w₁)).of_le_of_le
      ((run.measurable_value hF (Nat.le_refl 1)).mono (ℱ.le _)) (fun _ => bound _)
      (run.start.mono fun _ start => le_of_eq (congrArg F start))
  | @step k hk ih =>
    exact ((run.isCondExp_linear hF hk ih).integrable_left.add
      ((run.moment k hk).integrable_left.const_mul _)).of_le_of_le
      ((run.measurable_value hF k.succ_pos).mono (ℱ.le _)) (fun _ => bound _) (run.ae_step_le hF hk)

theorem descent (hk : 1 ≤ k) (hα : 0 ≤ α k) :
    CondExpLE (ℱ k) P (fun ω => F (w (k + 1) ω)) fun ω =>
      F (w k ω) - α k * μ₁ * normSq (gradient F (w k ω)) + Λ / 2 * (α k * μ₂) ^ 2 * γ ^ 2 := by
  have value := run.integrable hF hk
  have linear := run.isCondExp_linear hF hk value
  have hΛ := hF.Λ_pos
  have conditioned := (linear.condExpLE.trans (.of_ae_le (ℱ.le k) linear.integrable_right
    (value.sub ((run.integrable_slope hF hk value).const_mul (α k * μ₁)))
    ((run.bounds k hk).mono fun ω bounds => by
      have := mul_le_mul_of_nonneg_left (bounds.1.le_dot_mulVec (gradient F (w k ω))) hα
      rw [dot_comm]
      deduce [this]))).add_const_mul (run.moment k hk) (c := Λ / 2 * (α k * μ₂) ^ 2) (by sign)
  exact (CondExpLE.of_ae_le (ℱ.le k) (run.integrable hF k.succ_pos) conditioned.integrable_left
    (run.ae_step_le hF hk)).trans conditioned

theorem descent_ae (hk : 1 ≤ k) (hα : 0 ≤ α k) {Z : Ω → ℝ}
    (version : IsCondExp (ℱ k) P (fun ω => F (w (k + 1) ω)) Z) : ∀ᵐ ω ∂P, Z ω ≤
      F (w k ω) - α k * μ₁ * normSq (gradient F (w k ω)) + Λ / 2 * (α k * μ₂) ^ 2 * γ ^ 2 :=
  have slope := run.measurable_slope hF hk
  (version.condExpLE_iff (run.descent hF hk hα).integrable_right
    (((run.measurable_value hF hk).sub (measurable_const.mul (slope.dot slope))).add
      measurable_const)).1 (run.descent hF hk hα)

theorem recursion (hk : 1 ≤ k) (hα : 0 ≤ α k) (v : Fin n → ℝ) :
    ∫ ω, F (w (k + 1) ω) - F v ∂P ≤
      (1 - 2 * α k * μ₁ * lam) * ∫ ω, F (w k ω) - F v ∂P + Λ / 2 * (α k * μ₂) ^ 2 * γ ^ 2 := by
  have descent := run.descent hF hk hα
  have scaled := ((run.integrable hF hk).sub (integrable_const (F v))).const_mul
    (1 - 2 * α k * μ₁ * lam)
  have bound := integral_mono descent.integrable_right
    (scaled.add (integrable_const (Λ / 2 * (α k * μ₂) ^ 2 * γ ^ 2 + F v)))
    fun ω => by linarith only [hF.contraction hα run.μ₁_pos (w k ω) v]
  rw [integral_add scaled (integrable_const _), integral_const_mul, integral_const] at bound
  rw [integral_sub descent.integrable_left (integrable_const _), integral_const]
  linarith only [descent.integral_le, bound]

omit run in
theorem rate {β : ℝ} (run : IsNewtonLike P ℱ F (fun k => β / k) μ₁ μ₂ γ w₁ w g H) {v : Fin n → ℝ}
    (minimal : ∀ x, F v ≤ F x) (hβ : 1 / (2 * μ₁ * lam) < β) (hk : 1 ≤ k) :
    ∫ ω, F (w k ω) - F v ∂P ≤ Qc lam Λ μ₁ μ₂ β γ (F w₁ - F v) / k := by
  have hlam := hF.lam_pos
  have hμ := run.μ₁_pos
  have positive : 0 < β := by linarith [show 0 < 1 / (2 * μ₁ * lam) by positivity]
  have first : ∫ ω, F (w 1 ω) - F v ∂P = F w₁ - F v :=
    (integral_congr_ae (run.start.mono fun _ start => by rw [start])).trans (integral_const _)
  rw [← first]
  exact Recursion.le_Qc (φ := fun k => ∫ ω, F (w k ω) - F v ∂P)
    ⟨hF.Λ_pos, one_lt_of_threshold hlam hμ hβ,
      fun _ => integral_nonneg fun _ => sub_nonneg.2 (minimal _),
      fun _ hk => run.recursion hF hk (by sign) v⟩ hk

end IsNewtonLike

/-- An unbiased estimate of the gradient of a strongly convex function has an unbounded second
moment. -/
theorem HessianBounds.exists_lt_moment (hF : HessianBounds F lam Λ) (hn : 1 ≤ n) {Ξ : Type}
    {m : MeasurableSpace Ξ} {P : Measure ℝ Ξ} [IsProbabilityMeasure P]
    {G : (Fin n → ℝ) → Ξ → Fin n → ℝ} (integrable : ∀ w i, Integrable (G w · i) P)
    (unbiased : ∀ w i, ∫ ξ, G w ξ i ∂P = gradient F w i) (c : ℝ) :
    ∃ w, Integrable (fun ξ => normSq (G w ξ)) P → c < ∫ ξ, normSq (G w ξ) ∂P := by
  obtain ⟨w, steep⟩ := hF.smooth.exists_lt_normSq_gradient hn hF.lam_pos hF.lower c
  refine ⟨w, fun square => ?_⟩
  calc c < normSq (gradient F w) := steep
    _ ≤ ∫ ξ, normSq (G w ξ) ∂P := normSq_le_integral_normSq (integrable w) (unbiased w) square

end QuasiNewton
