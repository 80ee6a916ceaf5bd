module

public import Formal.QuasiNewton.Histories
public import Formal.QuasiNewton.Iterates
import Formal.Foundation.Measure.Tactic

/-!
# What Assumption 1 gives Algorithm 1

The objective inherits the bounds of the subsampled Hessians, minibatch gradients are unbiased, and
the algorithm's pairs are curvature pairs, so that its matrices are bounded.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic

variable {K : Type} [OrderedField K] {n N k : Nat} {p : Sizes}

/-- A minibatch has no greater second moment than a single loss. -/
theorem SQN.MomentBound.batch {A : SQN K n N} {γ : K} (h : A.MomentBound γ) (hp : A.Valid N) :
    A.BatchMomentBound γ := by
  intro ω hω k hk
  calc _ ≤ average (subsetsOfSize N A.b) fun S =>
          average S fun i => normSq (A.grad i (A.iterate ω k)) :=
        average_le_average fun S _ => normSq_vectorAverage_le S _
    _ = (∑ i, normSq (A.grad i (A.iterate ω k))) / N := by
        rw [average_subsetsOfSize hp.b_pos hp.b_le, average_finRange]
    _ ≤ γ ^ 2 := h ω hω k hk

variable {ℝ : Type} [Reals ℝ] {f : Fin N → (Fin n → ℝ) → ℝ} {lam Λ β : ℝ} {w₁ : Fin n → ℝ}

theorem objective_derivatives (smooth : ∀ i, ContDiffTwo (f i)) :
    ContDiffTwo (objective f) ∧
      gradient (objective f) =
        (fun w => vectorAverage (List.finRange N) fun i => gradient (f i) w) ∧
      hessian (objective f) =
        fun w => matrixAverage (List.finRange N) fun i => hessian (f i) w := by
  rw [show objective f = fun w => average (List.finRange N) (f · w) from
    funext fun _ => (average_finRange _).symm]
  exact contDiffTwo_average smooth _

namespace Assumption1

variable (h : Assumption1 f p lam Λ)

include h

theorem hessianBounds : HessianBounds (objective f) lam Λ := by
  obtain ⟨smooth, -, second⟩ := objective_derivatives h.smooth
  have nonempty := subsetsOfSize_ne_nil h.sizes.bH_le
  have mean (w) : hessian (objective f) w =
      matrixAverage (subsetsOfSize N p.bH) fun S => matrixAverage S fun i => hessian (f i) w := by
    rw [second]
    exact ext fun _ _ => (average_subsetsOfSize h.sizes.bH_pos h.sizes.bH_le _).symm
  refine ⟨smooth, h.lam_pos, h.Λ_pos, fun w => ?_, fun w => ?_⟩ <;> rw [mean]
  · exact prec_matrixAverage nonempty (h.lower · · w)
  · exact matrixAverage_prec nonempty (h.upper · · w)

theorem unbiased (w : Fin n → ℝ) :
    vectorAverage (subsetsOfSize N p.b) ((sqn f p β w₁).batchGradient · w) =
      gradient (objective f) w := by
  rw [(objective_derivatives h.smooth).2.1]
  exact funext fun _ => average_subsetsOfSize h.sizes.b_pos h.sizes.b_le _

theorem isCurvaturePair {ω : History N} (hω : ω.Valid p) {w : Nat → Fin n → ℝ} {t : Nat}
    (nonzero : (sqn f p β w₁).s w t ≠ 0) :
    IsCurvaturePair lam Λ ((sqn f p β w₁).s w t) ((sqn f p β w₁).y ω w t) :=
  ⟨nonzero, _, h.lower _ (hω.2 t) _, h.upper _ (hω.2 t) _, rfl⟩

theorem matrixBounds {ω : History N} (hω : ω.Valid p) (nonzero : (sqn f p β w₁).PairsNonzero ω) :
    (sqn f p β w₁).MatrixBounds ω (mu1 Λ p.M) (mu2 lam Λ p.M) := by
  intro k _
  rw [SQN.matrix]
  split
  · exact one_bounds lam Λ p.M
  next late =>
    exact inverseHessian_bounds h.lam_pos h.sizes.M_pos
      (Sizes.one_le_newestPair h.sizes.L_pos (Nat.not_le.1 late))
      fun j hj _ => h.isCurvaturePair hω (nonzero j (by omega))

end Assumption1

end QuasiNewton
