module

public import Formal.VapnikChervonenkis.Bounds.Rays

/-!
# Two constructions under the uniform law

A variable that is too large for Hoeffding's inequality, and a class on which ERM is consistent for
a trivial reason.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {m : Nat}

/-- A fair coin that pays `0` or `2` is always `1` away from its mean. -/
theorem exists_always_far : ∃ f : ℝ → ℝ, Integrable f (uniform ℝ) ∧
    ∀ z : Fin 1 → ℝ, 1 ≤ |empiricalRisk f z - risk (uniform ℝ) f| := by
  have coin := isZeroOneLoss_rays _ ⟨_, ⟨(1 / 2 : ℝ), rfl⟩, rfl⟩
  have mean := risk_ray (a := (1 / 2 : ℝ)) ⟨by sign, by deduce⟩
  refine ⟨_, coin.isLoss.integrable.const_mul 2, fun z => ?_⟩
  rw [risk, integral_const_mul, ← risk, mean, empiricalRisk, sum_fin_one, natCast_one]
  rcases coin.2 (z 0) with toss | toss <;> rw [toss] <;> norm_num

/-- The loss that is `1 / 2` on the points of `x` and `1` elsewhere. -/
noncomputable def memorizer (x : Fin m → ℝ) (y : ℝ) : ℝ :=
  1 - 1 / 2 * indicatorLoss {y | ∃ i, x i = y} y

/-- The zero loss, and the memorizers of all samples. -/
def zeroOrMemorizers (ℝ : Type) [Reals ℝ] : Set (ℝ → ℝ) :=
  {f | f = (fun _ => 0) ∨ ∃ m, ∃ x : Fin m → ℝ, f = memorizer x}

private theorem measurableSet_points (x : Fin m → ℝ) : MeasurableSet {y | ∃ i, x i = y} :=
  .exists_fin fun _ => measurableSet_eq measurable_const measurable_id

private theorem memorizer_mem (x : Fin m → ℝ) (y : ℝ) :
    1 / 2 ≤ memorizer x y ∧ memorizer x y ≤ 1 := by
  rw [memorizer]
  deduce [(isZeroOneLoss_indicatorLoss (ℝ := ℝ) (measurableSet_points x)).isLoss.2 y]

theorem isLoss_zeroOrMemorizers : ∀ f ∈ zeroOrMemorizers ℝ, IsLoss f := by
  rintro _ (rfl | ⟨m, x, rfl⟩)
  · exact ⟨measurable_const, fun _ => ⟨le_refl 0, zero_le_one⟩⟩
  · exact ⟨measurable_const.sub
      (measurable_const.mul (isZeroOneLoss_indicatorLoss (measurableSet_points x)).1),
      fun y => (memorizer_mem x y).imp_left (le_trans (by sign))⟩

private theorem uniform_real_point (a : ℝ) : (uniform ℝ).real {y | a = y} ≤ 0 :=
  le_of_eq (congrArg ENNReal.toReal (uniform_point a))

private theorem risk_memorizer (x : Fin m → ℝ) : risk (uniform ℝ) (memorizer x) = 1 := by
  have null : (uniform ℝ).real {y | ∃ i, x i = y} = 0 := by
    refine le_antisymm ?_ measureReal_nonneg
    calc _ ≤ ∑ _i : Fin m, (0 : ℝ) :=
          measureReal_le_sum (fun _ => id) fun i => uniform_real_point (x i)
      _ = 0 := sum_const_zero
  have integrable := (isZeroOneLoss_indicatorLoss (measurableSet_points x)).isLoss.integrable
    (P := uniform ℝ)
  unfold risk memorizer
  rw [integral_sub (integrable_const 1) (integrable.const_mul _), integral_const_mul,
    ← risk.eq_1 _ (indicatorLoss _), risk_indicatorLoss (measurableSet_points x), null]
  simp

theorem isEmpiricalMinimizer_iff_zero (hm : 1 ≤ m) (z : Fin m → ℝ) (f : ℝ → ℝ) :
    IsEmpiricalMinimizer (zeroOrMemorizers ℝ) z 0 f ↔ f = fun _ => 0 := by
  have zero : empiricalRisk (fun _ => (0 : ℝ)) z = 0 := empiricalRisk_const hm fun _ => rfl
  constructor
  · rintro ⟨rfl | ⟨n, x, rfl⟩, least⟩
    · rfl
    · have pos : 0 < empiricalRisk (memorizer x) z := by
        refine div_pos ?_ (by positivity)
        calc 0 < ∑ _i : Fin m, (1 / 2 : ℝ) := by positivity
          _ ≤ ∑ i, memorizer x (z i) := sum_le_sum fun i => (memorizer_mem x (z i)).1
      have best := least _ (.inl rfl)
      rw [zero, add_zero] at best
      exact absurd best (not_le.2 pos)
  · rintro rfl
    refine ⟨.inl rfl, fun g hg => ?_⟩
    simpa [zero] using (isLoss_zeroOrMemorizers g hg).empiricalRisk_nonneg z

/-- On every sample, its own memorizer deviates by `1 / 2`. -/
theorem not_convergesUniformly : ¬ConvergesUniformly (uniform ℝ) (zeroOrMemorizers ℝ) := by
  intro converges
  obtain ⟨N, late⟩ := (converges (1 / 4) (by sign)).eventually_lt zero_lt_one
  refine not_le.2 (late (N + 1) N.le_succ) ?_
  conv => lhs; rw [← measureReal_univ (μ := (uniform ℝ).iid (N + 1))]
  refine measureReal_mono fun z _ => (lt_deviation_iff isLoss_zeroOrMemorizers (by sign) z).2
    ⟨memorizer z, .inr ⟨_, z, rfl⟩, ?_⟩
  have seen i : memorizer z (z i) = 1 - 1 / 2 * 1 :=
    congrArg (1 - 1 / 2 * ·) ((indicatorLoss_eq_one (A := {y | ∃ i, z i = y})).2 ⟨i, rfl⟩)
  rw [risk_memorizer, empiricalRisk_const N.succ_pos seen]
  deduce

end VapnikChervonenkis.Bounds
