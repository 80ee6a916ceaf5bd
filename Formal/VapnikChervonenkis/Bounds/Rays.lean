module

public import Formal.Foundation.Probability.Uniform
public import Formal.VapnikChervonenkis.Bounds.ErrorSets
public import Formal.VapnikChervonenkis.Bounds.RiskBound
public import Formal.VapnikChervonenkis.GrowthFunction.Examples

/-!
# The rays of the line

They are measurable, of VC dimension `1`, and pointwise separable: a ray is the limit of the rays
that end at rationals just above it.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ]

theorem measurableSet_of_mem_rays : ∀ A ∈ rays ℝ, MeasurableSet A :=
  fun _ ⟨_, same⟩ => same ▸ measurableSet_le measurable_id measurable_const

theorem isZeroOneLoss_rays : ∀ f ∈ indicatorLoss (ℝ := ℝ) '' rays ℝ, IsZeroOneLoss f :=
  Set.forall_mem_image.2 fun A hA => isZeroOneLoss_indicatorLoss (measurableSet_of_mem_rays A hA)

theorem hasVCDim_rays : HasVCDim (rays ℝ) 1 := hasVCDim_of_isFirstFailure (rays_witness ℝ).2.2

theorem hasVCDim_errorSets_rays : HasVCDim (errorSets (indicatorLoss (ℝ := ℝ) '' rays ℝ)) 1 := by
  rw [errorSets_indicatorLoss]
  exact hasVCDim_rays

/-- The indicators of the rays that end at `1 / 4`, `1 / 2` and `3 / 4`. -/
noncomputable def quartiles (ℝ : Type) [Reals ℝ] (k : Fin 3) : ℝ → ℝ :=
  indicatorLoss {y | y ≤ (k.val + 1) / 4}

theorem isLoss_quartiles (k : Fin 3) : IsLoss (quartiles ℝ k) :=
  (isZeroOneLoss_rays _ ⟨_, ⟨_, rfl⟩, rfl⟩).isLoss

theorem isPointwiseSeparable_rays : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' rays ℝ) := by
  refine ⟨Set.range fun k => indicatorLoss {y | y ≤ nthRat k},
    fun _ ⟨k, same⟩ => ⟨_, ⟨nthRat k, rfl⟩, same⟩, ⟨_, fun _ => id⟩, ?_⟩
  rintro _ ⟨_, ⟨a, rfl⟩, rfl⟩
  have small (n : Nat) : (0 : ℝ) < 1 / (n + 1) := by positivity
  choose k near using fun n : Nat =>
    exists_nthRat_btwn (x := a) (y := a + 1 / (n + 1)) (by deduce [small n])
  refine ⟨_, fun n => ⟨k n, rfl⟩, fun z ε hε => ?_⟩
  by_cases inside : z ≤ a
  · refine ⟨0, fun n _ => ?_⟩
    simpa [indicatorLoss, inside, le_trans inside (le_of_lt (near n).1)] using hε
  · obtain ⟨N, late⟩ := (tendsto_const_div_add_one 1).eventually_lt (sub_pos.2 (not_le.1 inside))
    refine ⟨N, fun n hn => ?_⟩
    have outside : ¬z ≤ nthRat (k n) := by deduce [late n hn, (near n).2]
    simpa [indicatorLoss, inside, outside] using hε

theorem risk_ray {a : ℝ} (ha : a ∈ Set.Icc 0 1) :
    risk (uniform ℝ) (indicatorLoss {y | y ≤ a}) = a :=
  (risk_indicatorLoss (measurableSet_of_mem_rays _ ⟨a, rfl⟩)).trans (uniform_real_le ha)

/-- Among the rays that end in `(0, 1]`, none has the least risk. -/
theorem exists_risk_lt_ray {a : ℝ} (ha : a ∈ Set.Ioc 0 1) :
    ∃ b ∈ Set.Ioc (0 : ℝ) 1, risk (uniform ℝ) (indicatorLoss {y | y ≤ b}) <
      risk (uniform ℝ) (indicatorLoss {y | y ≤ a}) := by
  have less : a / 2 < a := by deduce [ha.1]
  have half : a / 2 ∈ Set.Ioc 0 1 := ⟨half_pos ha.1, by linarith only [less, ha.2]⟩
  refine ⟨a / 2, half, ?_⟩
  rwa [risk_ray ⟨le_of_lt half.1, half.2⟩, risk_ray ⟨le_of_lt ha.1, ha.2⟩]

/-! ## Numbers -/

theorem rays_width_le :
    sqrt (2 / 10000 * (log 10000 + 1 + log (1 / (1 / 20)))) ≤ (6 / 100 : ℝ) := by
  have count := log_le_of_le_two_pow (x := (10000 : ℝ)) (by sign) 14 (by deduce [*])
  have level := log_le_of_le_two_pow (x := (1 / (1 / 20) : ℝ)) (by sign) 5 (by deduce [*])
  rw [natCast_ofNat] at count level
  rw [sqrt_le_left (by sign)]
  deduce [count, level]

theorem rays_printed_tail_le : 4 * 20001 * exp (-(10000 * (1 / 10 : ℝ) ^ 2 / 8)) ≤ (2 / 3 : ℝ) := by
  have count := log_le_of_le_two_pow (x := (120006 : ℝ)) (by sign) 17 (by deduce [*])
  rw [natCast_ofNat] at count
  have : exp (-(10000 * (1 / 10 : ℝ) ^ 2 / 8)) ≤ (120006⁻¹ : ℝ) := by
    rw [← le_log_iff_exp_le (by sign), log_inv (by sign)]
    deduce [count]
  deduce [this]

theorem quartiles_tail_le : exp (-(2 * 16000 * (1 / 40 : ℝ) ^ 2)) ≤ (1 / 6000 : ℝ) := by
  have count := log_le_of_le_two_pow (x := (6000 : ℝ)) (by sign) 13 (by deduce [*])
  rw [natCast_ofNat] at count
  rw [← le_log_iff_exp_le (by sign), log_div zero_lt_one (by sign), log_one]
  deduce [count]

end VapnikChervonenkis.Bounds
