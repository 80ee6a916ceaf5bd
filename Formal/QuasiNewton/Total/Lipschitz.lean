module

public import Formal.Foundation.Finite.SubsetAverages
public import Formal.Foundation.Linear.FormBound
public import Formal.QuasiNewton.Sampling

/-!
# Minibatch gradients are Lipschitz

Assumption 1 bounds only the Hessians of samples of the size `b_H`. If `b_H < N`, exchanging one
member of a sample bounds the Hessian of each single loss. If `b = b_H`, there is nothing to do.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Tactic

variable {ℝ : Type} [Reals ℝ] {n N : Nat} {f : Fin N → (Fin n → ℝ) → ℝ} {p : Sizes}
  {lam Λ l : ℝ} {S : List (Fin N)}

/-- A gradient sample is not empty. -/
theorem Sizes.Valid.sample_ne_nil (hp : p.Valid N) (hS : S ∈ subsetsOfSize N p.b) : S ≠ [] :=
  List.ne_nil_of_length_pos (by rw [(mem_subsetsOfSize.1 hS).2]; exact hp.b_pos)

/-- A bound on the Hessian of a minibatch makes its gradient Lipschitz. -/
theorem lipschitz_of_formBound (smooth : ∀ i, ContDiffTwo (f i)) (hl : 0 < l)
    (bound : ∀ w, (matrixAverage S fun i => hessian (f i) w).FormBound l) (w v : Fin n → ℝ) :
    normSq (vectorAverage S (fun i => gradient (f i) w) -
      vectorAverage S fun i => gradient (f i) v) ≤ l ^ 2 * normSq (w - v) := by
  obtain ⟨mean, first, second⟩ := contDiffTwo_average smooth S
  have derivative := mean.hasFDerivAt
  rw [first, second] at derivative
  exact normSq_sub_le_of_formBound hl derivative bound w v

namespace Assumption1

variable (h : Assumption1 f p lam Λ)

include h

private theorem formBound_single (proper : p.bH < N) (w : Fin n → ℝ) (i : Fin N) :
    (hessian (f i) w).FormBound (Λ + p.bH * (Λ - lam)) := fun u v => by
  have hF := h.hessianBounds
  have close := sub_le_of_averages (a := fun i => u ⬝ᵥ hessian (f i) w *ᵥ v) h.sizes.bH_pos proper
    (fun S hS T hT => by
      simpa only [sub_mulVec, dot_sub, matrixAverage_mulVec, dot_vectorAverage] using
        formBound_sub ⟨h.lower S hS w, h.upper S hS w⟩ ⟨h.lower T hT w, h.upper T hT w⟩ u v) i
  have nonempty := List.ne_nil_of_mem (List.mem_finRange i)
  have mean := average_le nonempty fun j _ => close j
  have whole := ((hF.lower w).posDef (le_of_lt h.lam_pos)).formBound (hF.upper w) u v
  rw [(objective_derivatives h.smooth).2.2, matrixAverage_mulVec, dot_vectorAverage] at whole
  rw [average_sub, average_const nonempty] at mean
  linarith only [mean, whole]

/-- Every minibatch gradient is Lipschitz, with the constant `Λ + b_H (Λ - lam)`. -/
theorem lipschitz (batches : p.bH ≤ p.b ∨ p.bH < N) (hS : S ∈ subsetsOfSize N p.b)
    (w v : Fin n → ℝ) :
    normSq (vectorAverage S (fun i => gradient (f i) w) -
      vectorAverage S fun i => gradient (f i) v) ≤ (Λ + p.bH * (Λ - lam)) ^ 2 * normSq (w - v) := by
  obtain rfl | dimension := Nat.eq_zero_or_pos n
  · simp [normSq, dot]
  have spread := sub_pos.2
    ((h.hessianBounds.lower 0).lt (h.hessianBounds.upper 0) (basisVector_ne_zero ⟨0, dimension⟩))
  have extra := mul_nonneg (natCast_nonneg p.bH) (le_of_lt spread)
  refine lipschitz_of_formBound h.smooth (add_pos_of_pos_of_nonneg h.Λ_pos extra) (fun x => ?_) w v
  by_cases proper : p.bH < N
  · exact formBound_matrixAverage (h.sizes.sample_ne_nil hS) (h.formBound_single proper x)
  have b_le := h.sizes.b_le
  rw [show p.b = p.bH by omega] at hS
  exact ((h.lower S hS x).posDef (le_of_lt h.lam_pos)).formBound
    ((h.upper S hS x).mono_right (le_of_sub_eq extra (by ring)))

end Assumption1

end QuasiNewton
