module

public import Formal.Foundation.Probability.CoinTosses
public import Formal.QuasiNewton.BoundedRuns
public import Formal.QuasiNewton.NewtonLike

/-!
# A run that overshoots

Stochastic gradient descent on `(w ∓ 1)² / 2` from the minimizer `0`, with the steps `2 / k` and a
fair coin to pick each loss. The first step lands on `± 2`, and no later iterate is farther out. It
is a Newton-like iteration with `H = I` and `γ² = 5` (`overshoot_isNewtonLike`).
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix

variable {ℝ : Type} [Reals ℝ] {Ω : Type} {m : MeasurableSpace Ω} {P : Measure ℝ Ω}
  {ℱ : Filtration m} {ξ : Nat → Ω → ℝ}

/-- The iterates `w^(k+1) = w^k - (2 / k) (w^k - ξ^k)` from `w¹ = 0`. -/
def overshoot (ξ : Nat → Ω → ℝ) : Nat → Ω → ℝ
  | 0, _ | 1, _ => 0
  | k + 2, ω => overshoot ξ (k + 1) ω - 2 / (k + 1 : Nat) * (overshoot ξ (k + 1) ω - ξ (k + 1) ω)

private theorem measurable_overshoot (adapted : ∀ k, Measurable[ℱ (k + 1)] (ξ k)) :
    ∀ k, Measurable[ℱ k] (overshoot ξ k)
  | 0 | 1 => measurable_const (b := (0 : ℝ))
  | k + 2 =>
    have earlier := (measurable_overshoot adapted (k + 1)).mono (ℱ.mono (Nat.le_succ _))
    earlier.sub (measurable_const.mul (earlier.sub (adapted _)))

/-- The printed bound on the suboptimality after one step. -/
theorem overshoot_printed_lt :
    Q (99 / 100 : ℝ) (101 / 100) (99 / 100) (101 / 100) 2 (sqrt 5) 0 / 2 < 177 / 100 := by
  rw [Q, noiseConstant, sq_sqrt (by sign), div_lt_iff zero_lt_two]
  exact max_lt ((div_lt_iff (by deduce [*])).2 (by deduce [*])) (by deduce)

/-- The loss `(x - z)² / 2` of the sample `z`. -/
def squaredLoss (x : Fin 1 → ℝ) (z : ℝ) : ℝ := 1 / 2 * normSq (x - fun _ => z)

theorem contDiffTwo_squaredLoss (z : ℝ) : ContDiffTwo (squaredLoss · z) :=
  (contDiffTwo_normSq 1 _).1

theorem gradient_squaredLoss (x : Fin 1 → ℝ) (z : ℝ) :
    gradient (squaredLoss · z) x = fun i => x i - z :=
  (congrFun (contDiffTwo_normSq 1 fun _ => z).2.1 x).trans (funext fun _ => one_mul _)

theorem measurable_gradient_squaredLoss :
    Measurable fun p : (Fin 1 → ℝ) × ℝ => gradient (squaredLoss · p.2) p.1 := by
  simp only [gradient_squaredLoss]
  exact measurable_pi fun i => (measurable_fst.eval i).sub measurable_snd

variable (signs : ∀ k ω, ξ k ω = 1 ∨ ξ k ω = -1)

include signs

private theorem abs_overshoot_le_two (ω : Ω) (k : Nat) : |overshoot ξ k ω| ≤ 2 := by
  induction k with
  | zero => simpa [overshoot] using le_of_lt zero_lt_two
  | succ k ih =>
    match k with
    | 0 => exact ih
    | 1 =>
      simp only [overshoot, abs_le, Nat.zero_add, natCast_one]
      deduce [signs 1 ω]
    | k + 2 =>
      refine abs_move_le ih (abs_le.2 (by deduce [signs (k + 2) ω]))
        (div_nonneg (ofNat_nonneg 2) (natCast_nonneg _))
        ((div_le_iff (natCast_pos (Nat.succ_pos _))).2 ?_)
      rw [one_mul, ← natCast_ofNat 2]
      exact natCast_le.2 (Nat.le_add_left 2 k)

/-- The loss of a fair sign has the objective as its mean. -/
theorem integral_squaredLoss [IsProbabilityMeasure P] {k : Nat}
    (fair : IsCondExp (ℱ k) P (ξ k) fun _ => 0) (x : Fin 1 → ℝ) :
    ∫ ω, squaredLoss x (ξ k ω) ∂P = objective (twoQuadratics 0 1) x := by
  have expand (ω : Ω) : squaredLoss x (ξ k ω) = objective (twoQuadratics 0 1) x - x 0 * ξ k ω := by
    simp only [squaredLoss, objective_twoQuadratics, normSq, dot, sum_fin_one, sub_apply]
    deduce [signs k ω]
  rw [integral_congr expand, integral_sub (integrable_const _) (fair.integrable_left.const_mul _),
    integral_const_mul, fair.integral_eq]
  simp

theorem overshoot_suboptimality (ω : Ω) :
    objective (twoQuadratics 0 (1 : ℝ)) (fun _ => overshoot ξ 2 ω) -
      objective (twoQuadratics 0 (1 : ℝ)) 0 = 2 := by
  simp only [objective_twoQuadratics, normSq, dot, sum_fin_one, overshoot, zero_apply]
  deduce [signs 1 ω]

/-- `(w - ξ)² = w² + 1 - 2 w ξ`, and the last term has mean zero given the past. -/
private theorem overshoot_moment [IsProbabilityMeasure P] {k : Nat}
    (known : Measurable[ℱ k] (overshoot ξ k)) (fair : IsCondExp (ℱ k) P (ξ k) fun _ => 0) :
    CondExpLE (ℱ k) P (fun ω => normSq fun _ : Fin 1 => overshoot ξ k ω - ξ k ω)
      fun _ => sqrt 5 ^ 2 := by
  have bounded := abs_overshoot_le_two signs (k := k)
  have measurable := known.mono (ℱ.le k)
  have cross := fair.mul_left known (.of_bound (measurable.mul fair.integrable_left.measurable) 2
    fun ω => by rcases signs k ω with h | h <;> simpa [h, mul_neg] using bounded ω)
    (by simpa using Integrable.zero)
  have mean :=
    (IsCondExp.self (ℱ.le k) (integrable_const 5) measurable_const).sub (cross.const_mul 2)
  have below (ω) : (normSq fun _ : Fin 1 => overshoot ξ k ω - ξ k ω) ≤
      5 - 2 * (overshoot ξ k ω * ξ k ω) := by
    have square := pow_le_pow_left (abs_nonneg _) (bounded ω) 2
    rw [sq_abs] at square
    rcases signs k ω with h | h <;> simp only [normSq, dot, sum_fin_one, h] <;> deduce [*]
  have noisy := measurable_pi fun _ : Fin 1 => measurable.sub fair.integrable_left.measurable
  refine (CondExpLE.of_ae_le (ℱ.le k) (mean.integrable_left.of_le_of_le (noisy.dot noisy)
    (fun _ => normSq_nonneg _) (.of_forall below)) mean.integrable_left (.of_forall below)).trans ?_
  simpa [sq_sqrt (ofNat_nonneg (K := ℝ) 5)] using mean.condExpLE

theorem overshoot_isNewtonLike [IsProbabilityMeasure P] (adapted : ∀ k, Measurable[ℱ (k + 1)] (ξ k))
    (fair : ∀ k, IsCondExp (ℱ k) P (ξ k) fun _ => 0) :
    IsNewtonLike P ℱ (objective (twoQuadratics 0 1)) (fun k => 2 / k) (99 / 100) (101 / 100)
      (sqrt 5) 0 (fun k ω _ => overshoot ξ k ω) (fun k ω _ => overshoot ξ k ω - ξ k ω)
      fun _ _ => 1 := by
  have known := measurable_overshoot adapted
  have bounded := abs_overshoot_le_two signs
  have integrable (k) : Integrable (overshoot ξ k) P :=
    .of_bound ((known k).mono (ℱ.le k)) 2 (bounded · k)
  have unbiased (k) := (IsCondExp.self (ℱ.le k) (integrable k) (known k)).sub (fair k)
  refine ⟨by sign, by deduce, .of_forall fun _ => rfl, fun (k + 1) _ => .of_forall fun _ => ?_,
    fun k _ => measurable_pi fun _ => known k, fun _ _ _ _ => measurable_const,
    fun _ _ => .of_forall fun _ => ?_, fun k _ _ => (unbiased k).congr (fun _ => rfl) ?_,
    fun k _ => ?_⟩
  · rw [one_mulVec]
    rfl
  · simpa using And.intro
      (smul_one_prec_smul_one (n := 1) (show (99 / 100 : ℝ) < 1 by deduce))
      (smul_one_prec_smul_one (n := 1) (show (1 : ℝ) < 101 / 100 by deduce))
  · simp [gradient_objective_twoQuadratics]
  · exact overshoot_moment signs (known k) (fair k)

end QuasiNewton
