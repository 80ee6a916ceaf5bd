module

public import Formal.QuasiNewton.Descent
public import Formal.QuasiNewton.Recursion
public import Formal.QuasiNewton.Sampling
import Formal.Foundation.Measure.Tactic

/-!
# The rate of Algorithm 1

Fix all the Hessian samples. Averaging over the last gradient sample gives (3.22) for the mean
suboptimality over the gradient samples, so that mean is at most `Qsharp / k`. The bound then
survives the average over the Hessian samples (`Assumption1.expectation_le_Qsharp`).
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {n N k m : Nat} {f : Fin N → (Fin n → ℝ) → ℝ} {p : Sizes}
  {lam Λ μ₁ μ₂ β γ : ℝ} {w₁ v : Fin n → ℝ}

namespace Assumption1

variable (h : Assumption1 f p lam Λ)

include h

/-- A bound on the second moment at `w` bounds the suboptimality there. -/
private theorem suboptimality_le {w : Fin n → ℝ} (moment :
    average (subsetsOfSize N p.b) (fun S => normSq ((sqn f p β w₁).batchGradient S w)) ≤ γ ^ 2) :
    objective f w - objective f v ≤ γ ^ 2 / (2 * lam) := by
  have hlam := h.lam_pos
  rw [le_div_iff (by positivity), mul_comm]
  calc _ ≤ normSq (gradient (objective f) w) :=
        h.hessianBounds.smooth.sub_le_normSq_gradient hlam h.hessianBounds.lower w v
    _ ≤ average (subsetsOfSize N p.b) fun S => normSq ((sqn f p β w₁).batchGradient S w) := by
        rw [← h.unbiased (β := β) (w₁ := w₁)]
        exact normSq_vectorAverage_le _ _
    _ ≤ γ ^ 2 := moment

/-- One step from `w` with the matrix `H`, averaged over the gradient sample. -/
theorem average_step_le {H : Matrix n ℝ} {w : Fin n → ℝ} {α M : ℝ} (hα : 0 ≤ α) (hμ : 0 < μ₁)
    (order : μ₁ ≤ μ₂) (bounds : μ₁ • 1 ≺ H ∧ H ≺ μ₂ • 1) (moment :
      average (subsetsOfSize N p.b) (fun S => normSq ((sqn f p β w₁).batchGradient S w)) ≤ M) :
    average (subsetsOfSize N p.b)
        (fun S => objective f (w - α • H *ᵥ (sqn f p β w₁).batchGradient S w) - objective f v) ≤
      (1 - 2 * α * μ₁ * lam) * (objective f w - objective f v) + Λ / 2 * (α * μ₂) ^ 2 * M := by
  have nonempty := subsetsOfSize_ne_nil h.sizes.b_le
  have descent := average_le_average (l := subsetsOfSize N p.b) fun S _ =>
    h.hessianBounds.step_le hμ order bounds α w ((sqn f p β w₁).batchGradient S w)
  rw [average_add, average_sub, average_const nonempty, average_const_mul, average_const_mul,
    ← dot_vectorAverage, h.unbiased, dot_comm] at descent
  have linear := bounds.1.le_dot_mulVec (gradient (objective f) w)
  have contraction := h.hessianBounds.contraction hα hμ w v
  have hΛ := h.Λ_pos
  rw [average_sub, average_const nonempty]
  linear_combination descent + α * linear + Λ / 2 * (α * μ₂) ^ 2 * moment + contraction

variable (minimal : ∀ w, objective f v ≤ objective f w) (hμ : 0 < μ₁) (order : μ₁ ≤ μ₂)
  (hβ : 1 / (2 * μ₁ * lam) < β)
  (bounds : ∀ ω : History N, ω.Valid p → (sqn f p β w₁).MatrixBounds ω μ₁ μ₂)
  (moment : (sqn f p β w₁).BatchMomentBound γ)

include minimal hμ order hβ bounds moment

private theorem recursion {SH : Nat → List (Fin N)} {t : Nat}
    (hSH : SH ∈ sequences (subsetsOfSize N p.bH) t) :
    Recursion lam Λ μ₁ μ₂ β γ fun k => average (sequences (subsetsOfSize N p.b) (k - 1))
      fun S => objective f ((sqn f p β w₁).iterate ⟨S, SH⟩ k) - objective f v := by
  have hlam := h.lam_pos
  have positive : 0 < β := by linarith [show 0 < 1 / (2 * μ₁ * lam) by positivity]
  refine ⟨h.Λ_pos, one_lt_of_threshold hlam hμ hβ,
    fun _ => average_nonneg fun _ _ => sub_nonneg.2 (minimal _), fun k hk => ?_⟩
  rw [Nat.sub_add_comm hk, average_sequences_succ, Nat.sub_add_cancel hk, ← average_const_mul,
    ← average_const (sequences_ne_nil (subsetsOfSize_ne_nil h.sizes.b_le) (k - 1))
      (Λ / 2 * (β / k * μ₂) ^ 2 * γ ^ 2), ← average_add]
  refine average_le_average fun S hS => ?_
  have valid := h.sizes.valid_of_mem hS hSH
  simp only [SQN.iterate_update (A := sqn f p β w₁) h.sizes.L_pos hk ⟨S, SH⟩]
  exact h.average_step_le (α := β / k) (by positivity) hμ order (bounds _ valid k hk)
    (moment _ valid k hk)

theorem expectation_le_Qsharp (hm : 2 * μ₁ * lam * β ≤ m) (hk : 1 ≤ k) :
    (sqn f p β w₁).expectation (fun w => objective f w - objective f v) k ≤
      Qsharp lam Λ μ₁ μ₂ β γ m / k := by
  rw [SQN.expectation, Sizes.histories, average_flatMap_map]
  refine average_le (sequences_ne_nil (subsetsOfSize_ne_nil h.sizes.bH_le) _) fun SH hSH => ?_
  have nonempty := sequences_ne_nil (subsetsOfSize_ne_nil h.sizes.b_le)
  have recursion := h.recursion minimal hμ order hβ bounds moment hSH
  by_cases dimension : 0 < n
  · have hF := h.hessianBounds
    refine recursion.le_Qsharp h.lam_pos
      (le_of_lt ((hF.lower 0).lt (hF.upper 0) (basisVector_ne_zero ⟨0, dimension⟩))) hμ order
      (fun k hk => average_le (nonempty _) fun S hS => ?_) hm hk
    exact h.suboptimality_le (moment _ (h.sizes.valid_of_mem hS hSH) k hk)
  · refine average_le (nonempty _) fun S _ => ?_
    rw [show (sqn f p β w₁).iterate ⟨S, SH⟩ k = v from funext fun i => absurd i.pos dimension,
      sub_self]
    have noise := noiseConstant_nonneg (μ₂ := μ₂) (γ := γ) h.Λ_pos recursion.large
    rw [Qsharp]
    positivity

theorem expectation_le_Qc (hk : 1 ≤ k) :
    (sqn f p β w₁).expectation (fun w => objective f w - objective f v) k ≤
      Qc lam Λ μ₁ μ₂ β γ (objective f w₁ - objective f v) / k := by
  obtain ⟨m, hm⟩ := exists_nat_gt (2 * μ₁ * lam * β)
  calc _ ≤ Qsharp lam Λ μ₁ μ₂ β γ m / k :=
        h.expectation_le_Qsharp minimal hμ order hβ bounds moment hm.le hk
    _ ≤ Qc lam Λ μ₁ μ₂ β γ (objective f w₁ - objective f v) / k := by
        gcongr
        exact Qsharp_le_Qc _

omit hμ order hβ bounds in
/-- For the explicit `μ₁` and `μ₂`, the first entry of the printed constant is enough. -/
theorem expectation_le_noiseConstant (hβ : 1 / (2 * mu1 Λ p.M * lam) < β)
    (nonzero : ∀ ω : History N, ω.Valid p → (sqn f p β w₁).PairsNonzero ω) (hk : 1 ≤ k) :
    (sqn f p β w₁).expectation (fun w => objective f w - objective f v) k ≤
      noiseConstant lam Λ (mu1 Λ p.M) (mu2 lam Λ p.M) β γ / k := by
  have hμ := mu1_pos h.Λ_pos p.M
  have large := one_lt_of_threshold h.lam_pos hμ hβ
  obtain ⟨m, above, below⟩ := exists_nat_ceil (x := 2 * mu1 Λ p.M * lam * β) (by linarith)
  obtain ⟨ω, valid⟩ := h.sizes.exists_history
  have order := (h.isCurvaturePair valid (nonzero _ valid 1 (Nat.le_refl 1))).lt
  rw [← Qsharp_eq_noiseConstant h.lam_pos (le_of_lt order) hμ (two_mul_mu1_le_mu2 lam Λ p.M) large
    (le_of_lt below)]
  exact h.expectation_le_Qsharp minimal hμ (mu1_le_mu2 lam h.Λ_pos p.M) hβ
    (fun ω hω => h.matrixBounds hω (nonzero ω hω)) moment above hk

omit minimal hμ order hβ bounds moment in
/-- The second moment of the gradients of the losses is unbounded. -/
theorem exists_lt_moment (hn : 1 ≤ n) (c : ℝ) : ∃ w, c < (∑ i, normSq (gradient (f i) w)) / N := by
  obtain ⟨w, steep⟩ :=
    h.hessianBounds.smooth.exists_lt_normSq_gradient hn h.lam_pos h.hessianBounds.lower c
  rw [(objective_derivatives h.smooth).2.1] at steep
  refine ⟨w, ?_⟩
  calc c < _ := steep
    _ ≤ average (List.finRange N) fun i => normSq (gradient (f i) w) := normSq_vectorAverage_le _ _
    _ = (∑ i, normSq (gradient (f i) w)) / N := average_finRange _

end Assumption1

end QuasiNewton
