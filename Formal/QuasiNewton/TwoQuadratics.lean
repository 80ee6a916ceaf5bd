module

public import Formal.QuasiNewton.Sampling
import Formal.Foundation.Measure.Tactic

/-!
# Two quadratic losses

The losses `c ‖w ∓ e₁‖² / 2`, on which all the examples are built. With `L = b = b_H = 1`, every
matrix of Algorithm 2 is `I / c`, and each step moves a known fraction of the way to `± e₁`
(`twoQuadratics_invariant`).
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {n M k t : Nat} {c β lam Λ : ℝ} {w₁ : Fin (n + 1) → ℝ}

/-- The point `e₁` for `i = 0`, and `-e₁` for `i = 1`. -/
def centre (i : Fin 2) : Fin (n + 1) → ℝ := (if i = 0 then 1 else -1 : ℝ) • basisVector 0

/-- The two losses `c ‖w ∓ e₁‖² / 2` on `ℝⁿ⁺¹`. -/
def twoQuadratics (n : Nat) (c : ℝ) (i : Fin 2) (w : Fin (n + 1) → ℝ) : ℝ :=
  c / 2 * normSq (w - centre i)

theorem gradient_twoQuadratics (i : Fin 2) (w : Fin (n + 1) → ℝ) :
    gradient (twoQuadratics n c i) w = c • (w - centre i) :=
  congrFun (contDiffTwo_normSq c (centre i)).2.1 w

theorem hessian_twoQuadratics (i : Fin 2) (w : Fin (n + 1) → ℝ) :
    hessian (twoQuadratics n c i) w = c • 1 :=
  congrFun (contDiffTwo_normSq c (centre i)).2.2 w

private theorem exists_singleton {S : List (Fin 2)} (h : S ∈ subsetsOfSize 2 1) : ∃ i, S = [i] :=
  List.length_eq_one_iff.1 (mem_subsetsOfSize.1 h).2

private theorem batchHessian_eq {S : List (Fin 2)} (h : S ∈ subsetsOfSize 2 1)
    (w : Fin (n + 1) → ℝ) : (matrixAverage S fun i => hessian (twoQuadratics n c i) w) = c • 1 := by
  obtain ⟨i, rfl⟩ := exists_singleton h
  simp only [hessian_twoQuadratics, matrixAverage_const (List.cons_ne_nil i [])]

theorem twoQuadratics_assumption1 (hM : 1 ≤ M) (hlam : 0 < lam) (lower : lam < c) (upper : c < Λ) :
    Assumption1 (twoQuadratics n c) ⟨M, 1, 1, 1⟩ lam Λ where
  sizes := by constructor <;> simp [hM]
  smooth i := (contDiffTwo_normSq c (centre i)).1
  lam_pos := hlam
  Λ_pos := by linarith
  lower _ hS w := by simpa only [batchHessian_eq hS w] using smul_one_prec_smul_one lower
  upper _ hS w := by simpa only [batchHessian_eq hS w] using smul_one_prec_smul_one upper

private theorem sum_normSq_sub_centre (w : Fin (n + 1) → ℝ) :
    ∑ i : Fin 2, normSq (w - centre i) = 2 * (normSq w + 1) := by
  simp only [sum_fin_two, centre, normSq_sub, normSq_smul, dot_smul, normSq_basisVector]
  ring

theorem objective_twoQuadratics (w : Fin (n + 1) → ℝ) :
    objective (twoQuadratics n c) w = c / 2 * (normSq w + 1) := by
  simp only [objective, twoQuadratics, ← mul_sum, sum_normSq_sub_centre]
  ring

theorem twoQuadratics_minimal (hc : 0 < c) (w : Fin (n + 1) → ℝ) :
    objective (twoQuadratics n c) 0 ≤ objective (twoQuadratics n c) w := by
  rw [objective_twoQuadratics, objective_twoQuadratics, normSq, zero_dot]
  gap c / 2 * normSq w

theorem gradient_objective_twoQuadratics (w : Fin (n + 1) → ℝ) :
    gradient (objective (twoQuadratics n c)) w = c • w := by
  rw [(objective_derivatives (f := twoQuadratics n c)
    fun i => (contDiffTwo_normSq c (centre i)).1).2.1]
  funext j
  simp only [vectorAverage, average_finRange, gradient_twoQuadratics, sum_fin_two, centre,
    smul_apply, sub_apply]
  ring

theorem twoQuadratics_moment (w : Fin (n + 1) → ℝ) :
    (∑ i, normSq (gradient (twoQuadratics n c i) w)) / (2 : Nat) = c ^ 2 * (normSq w + 1) := by
  simp only [gradient_twoQuadratics, normSq_smul, ← mul_sum, sum_normSq_sub_centre]
  ring

/-- The gradient of each loss is at the distance `|c|` from that of the objective. -/
theorem twoQuadratics_noise (i : Fin 2) (w : Fin (n + 1) → ℝ) :
    normSq (gradient (twoQuadratics n c i) w - gradient (objective (twoQuadratics n c)) w) =
      c ^ 2 := by
  rw [gradient_twoQuadratics, gradient_objective_twoQuadratics]
  simp only [normSq, centre, sub_dot, dot_sub, smul_dot, dot_smul, basisVector_dot, dot_basisVector,
    sub_apply, smul_apply, basisVector, if_true]
  split <;> ring

/-! ## Algorithm 1 on these losses -/

/-- The update leaves `I / c` as it is, if `y = c s`. -/
private theorem bfgsUpdate_scalar (hc : c ≠ 0) (s : Fin n → ℝ) :
    bfgsUpdate ((1 / c) • 1) s (c • s) = (1 / c) • 1 := by
  refine ext_mulVec fun x => funext fun i => ?_
  simp only [bfgsUpdate_mulVec, smul_mulVec, one_mulVec, project, dot_smul, smul_dot, dot_sub,
    add_apply, sub_apply, smul_apply]
  by_cases zero : s ⬝ᵥ s = 0
  · simp [zero]
  · grind only

private theorem inverseMatrix_scalar (hc : c ≠ 0) {s : Nat → Fin n → ℝ} (newest : s t ≠ 0)
    (i : Nat) :
    inverseMatrix M s (fun j => c • s j) t i = (1 / c) • 1 := by
  induction i with
  | zero =>
    have positive : 0 < s t ⬝ᵥ s t := normSq_pos newest
    simp only [inverseMatrix, dot_smul, smul_dot]
    exact congrArg (· • 1) (by deduce [*])
  | succ i ih => rw [inverseMatrix, ih, bfgsUpdate_scalar hc]

variable {ω : History 2} {w : Nat → Fin (n + 1) → ℝ}

theorem twoQuadratics_matrix (hc : c ≠ 0) (hω : ω.Valid ⟨M, 1, 1, 1⟩)
    (nonzero : 2 < k → (sqn (twoQuadratics n c) ⟨M, 1, 1, 1⟩ β w₁).s w (k - 2) ≠ 0) :
    (sqn (twoQuadratics n c) ⟨M, 1, 1, 1⟩ β w₁).matrix ω w k =
      (if k ≤ 2 then 1 else 1 / c : ℝ) • 1 := by
  by_cases early : k ≤ 2
  · rw [if_pos early, one_smul]
    exact if_pos early
  have product : (sqn (twoQuadratics n c) ⟨M, 1, 1, 1⟩ β w₁).y ω w =
      fun t => c • (sqn (twoQuadratics n c) ⟨M, 1, 1, 1⟩ β w₁).s w t := funext fun t =>
    (congrArg (· *ᵥ _) (batchHessian_eq (hω.2 t) _)).trans (by rw [smul_mulVec, one_mulVec])
  rw [if_neg early]
  refine (if_neg early).trans ?_
  rw [product]
  refine inverseMatrix_scalar hc ?_ _
  simpa [Sizes.newestPair, sqn, Nat.sub_sub] using nonzero (by omega)

private theorem s_eq (ht : 1 ≤ t) :
    (sqn (twoQuadratics n c) ⟨M, 1, 1, 1⟩ β w₁).s w t = w (t + 1) - w t := by
  simp [SQN.s, SQN.blockAverage, sqn, Nat.sub_add_cancel ht]

/-- The step `k` moves the fraction `θ k` of the way to a centre. A property that such moves keep,
and that rules out standing still, holds of every iterate, and then no `s_t` vanishes. -/
theorem twoQuadratics_invariant (hc : c ≠ 0) (hω : ω.Valid ⟨M, 1, 1, 1⟩) (θ : Nat → ℝ)
    (fraction : ∀ k : Nat, θ k = β / k * if k ≤ 2 then c else 1)
    (good : Nat → (Fin (n + 1) → ℝ) → Prop) (start : good 1 w₁)
    (step : ∀ k ≥ 1, ∀ x i, good k x →
      good (k + 1) (x - θ k • (x - centre i)) ∧ ∃ j, θ k * (x j - centre i j) ≠ 0) (hk : 1 ≤ k) :
    let A := sqn (twoQuadratics n c) ⟨M, 1, 1, 1⟩ β w₁
    good k (A.iterate ω k) ∧ ∀ t, 1 ≤ t → t < k → A.s (A.iterate ω) t ≠ 0 := by
  intro A
  induction hk with
  | refl => exact ⟨start, by omega⟩
  | @step k hk ih =>
    obtain ⟨i, sample⟩ := exists_singleton (hω.1 k)
    have next : A.iterate ω (k + 1) = A.iterate ω k - θ k • (A.iterate ω k - centre i) := by
      rw [SQN.iterate_succ (Nat.le_refl 1) hk, SQN.step, sample, SQN.batchGradient,
        twoQuadratics_matrix hc hω fun _ => ih.2 _ (by omega) (by omega), vectorAverage_singleton,
        show A.grad i _ = _ from gradient_twoQuadratics i _, smul_mulVec, one_mulVec, fraction]
      funext j
      simp only [sub_apply, smul_apply, show A.β = β from rfl]
      deduce [hc]
    obtain ⟨kept, j, moved⟩ := step k hk _ i ih.1
    refine ⟨by rwa [next], fun t ht before still => ?_⟩
    obtain rfl : t = k := Decidable.byContradiction fun _ => ih.2 t ht (by omega) still
    have := congrFun ((s_eq ht).symm.trans still) j
    simp only [next, sub_apply, smul_apply, zero_apply] at this
    deduce [this, moved]

end QuasiNewton
