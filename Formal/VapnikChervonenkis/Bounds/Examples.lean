module

public import Formal.VapnikChervonenkis.Bounds.Counterexamples
public import Formal.VapnikChervonenkis.Bounds.Results

/-!
# VC bounds: witnesses and counterexamples

The rays of the line under the uniform law on `[0, 1]` meet the hypotheses of the bounds, and show
that the bounds can be well below `1`. The counterexamples mark the slides' errors.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (the rays). The rays $\{y \le a\}$ are measurable and have the VC dimension $1$, so
their growth function is not $2^r$. Their indicators are a nonempty, pointwise separable class of
0/1 losses, and under the uniform law their risks take every value $a$ in $[0, 1]$. -/
theorem rays_hypotheses :
    let F : Set (ℝ → ℝ) := indicatorLoss '' rays ℝ
    (∀ A ∈ rays ℝ, MeasurableSet A) ∧ HasVCDim (rays ℝ) 1 ∧ growthFunction (rays ℝ) 2 ≠ 2 ^ 2 ∧
    F.Nonempty ∧ (∀ f ∈ F, IsZeroOneLoss f ∧ IsLoss f) ∧ IsPointwiseSeparable F ∧
    HasVCDim (errorSets F) 1 ∧
    ∀ a ∈ Set.Icc (0 : ℝ) 1, risk (uniform ℝ) (indicatorLoss {y | y ≤ a}) = a :=
  ⟨measurableSet_of_mem_rays, hasVCDim_rays, growthFunction_rays_two_ne ℝ, ⟨_, _, ⟨0, rfl⟩, rfl⟩,
    fun f hf => ⟨isZeroOneLoss_rays f hf, (isZeroOneLoss_rays f hf).isLoss⟩,
    isPointwiseSeparable_rays, hasVCDim_errorSets_rays, fun _ => risk_ray⟩

/-- **Witness** (a tail bound below one). For $10000$ uniform points, (7) shows that some ray has a
frequency more than $0.1$ below its probability with a chance of at most $2/3$. -/
theorem rays_deviation :
    ((uniform ℝ).iid 10000).real {z | 1 / 10 < deviation (uniform ℝ) (indicatorLoss '' rays ℝ) z} ≤
      2 / 3 := by
  have count := expectedShatteringCoeff_le (P := uniform ℝ) isZeroOneLoss_rays
    isPointwiseSeparable_rays (2 * 10000)
  rw [errorSets_indicatorLoss, growthFunction_rays, show 2 * 10000 + 1 = 20001 from rfl,
    natCast_ofNat] at count
  refine le_trans (uniform_deviation _ isZeroOneLoss_rays isPointwiseSeparable_rays (by sign) _) ?_
  rw [natCast_ofNat]
  exact le_trans (mul_le_mul_of_nonneg_right (mul_le_mul_of_nonneg_left count (by sign)) (by sign))
    rays_printed_tail_le

/-- **Witness** (a risk bound below one). With probability at least $0.95$, among $10000$ uniform
points the fraction in $[0, a]$ is at least $a - 0.06$, for all $a \in [0, 1]$ at once. -/
theorem rays_risk_bound :
    WithProbability ((uniform ℝ).iid 10000) (1 - 1 / 20) fun z =>
      ∀ a ∈ Set.Icc (0 : ℝ) 1, a ≤ frequency {y | y ≤ a} z + 6 / 100 := by
  refine (risk_bound_vcDim_sharp (uniform ℝ) isZeroOneLoss_rays isPointwiseSeparable_rays
    hasVCDim_errorSets_rays (by decide) (by decide) (by sign) (by grind only)).mono
    fun z bound a ha => ?_
  have bound := bound _ ⟨_, ⟨a, rfl⟩, rfl⟩
  rw [risk_ray ha, empiricalRisk_indicatorLoss, natCast_one, natCast_ofNat, one_mul,
    div_one] at bound
  exact le_trans bound (add_le_add (le_refl _) rays_width_le)

/-- **Witness** (ERM with no best predictor). Under the uniform law, the rays that end in $(0, 1]$
converge uniformly and have approximate empirical minimizers, though none has the least risk. -/
theorem erm_witness :
    let F : Set (ℝ → ℝ) := (fun a => indicatorLoss {y | y ≤ a}) '' Set.Ioc 0 1
    (∀ f ∈ F, IsLoss f) ∧ ConvergesUniformly (uniform ℝ) F ∧
    (∀ f ∈ F, ∃ g ∈ F, risk (uniform ℝ) g < risk (uniform ℝ) f) ∧
    ∃ η, Tendsto η 0 ∧ ∃ erm : (m : Nat) → (Fin m → ℝ) → ℝ → ℝ,
      ∀ m z, IsEmpiricalMinimizer F z (η m) (erm m z) := by
  intro F
  have subset : F ⊆ indicatorLoss '' rays ℝ := fun _ ⟨a, _, same⟩ => ⟨_, ⟨a, rfl⟩, same⟩
  have losses f hf := (isZeroOneLoss_rays (ℝ := ℝ) f hf).isLoss
  have minimizers (m : Nat) := Classical.axiomOfChoice <| exists_isEmpiricalMinimizer (m := m)
    (ε := 1 / (m + 1 : ℝ)) (fun f hf => losses f (subset hf)) ⟨_, 1, by grind, rfl⟩ (by sign)
  refine ⟨fun f hf => losses f (subset hf), .mono ?_ losses subset, ?_, _,
    tendsto_const_div_add_one 1, Classical.axiomOfChoice minimizers⟩
  · exact hasVCDim_errorSets_rays.convergesUniformly isZeroOneLoss_rays isPointwiseSeparable_rays
  · rintro _ ⟨a, ha, rfl⟩
    exact (exists_risk_lt_ray ha).elim fun b ⟨hb, better⟩ => ⟨_, ⟨b, hb, rfl⟩, better⟩

/-- **Witness** (every VC dimension occurs). The sets of at most $h$ natural numbers have the VC
dimension $h$. -/
theorem smallSets_hasVCDim (h : Nat) : HasVCDim (smallSets Nat h) h :=
  hasVCDim_iff.2 (smallSets_isFirstFailure nat_infinite h)

/-- **Counterexample** ((3) without boundedness). One toss of a fair coin that pays $0$ or $2$ is
always $1$ away from its mean, where (3) would allow a probability of $2 e^{-2} < 1$. -/
theorem hoeffding_false_of_unbounded : ∃ f : ℝ → ℝ, Integrable f (uniform ℝ) ∧
    2 * exp (-2) < ((uniform ℝ).iid 1).real {z | 1 ≤ |empiricalRisk f z - risk (uniform ℝ) f|} := by
  refine exists_always_far.imp fun f ⟨integrable, far⟩ => ⟨integrable, ?_⟩
  refine lt_of_lt_of_le ?_ (measureReal_mono (s := Set.univ) fun z _ => far z)
  rw [measureReal_univ, exp_neg, ← div_eq_mul_inv, div_lt_iff (exp_pos _)]
  grind only [add_one_le_exp (2 : ℝ)]

/-- **Counterexample** (plain consistency). There is a class of losses on which ERM always picks the
zero loss, so that it is consistent, while the risks do not converge uniformly. Its other losses are
$1/2$ on a finite set and $1$ elsewhere. -/
theorem consistent_without_uniform_convergence : ∃ F : Set (ℝ → ℝ), (∀ f ∈ F, IsLoss f) ∧
    (∀ m ≥ 1, ∀ (z : Fin m → ℝ) f, IsEmpiricalMinimizer F z 0 f ↔ f = fun _ => 0) ∧
    ¬ConvergesUniformly (uniform ℝ) F :=
  ⟨_, isLoss_zeroOrMemorizers, fun _ => isEmpiricalMinimizer_iff_zero, not_convergesUniformly⟩

/-- **Counterexample** (the step from (8) to (10)). It uses $\ln N(2m) \le h (\ln \frac{m}{h} + 1)$.
For the sets of at most $h = 2$ points and $m = 4$, $N(8) = 37$ exceeds $4 e^2$. -/
theorem growth_step_false : HasVCDim (smallSets Nat 2) 2 ∧
    2 * (log (4 / 2) + 1) < log (growthFunction (smallSets Nat 2) (2 * 4) : ℝ) := by
  refine ⟨smallSets_hasVCDim 2, ?_⟩
  rw [growthFunction_smallSets nat_infinite, show Phi 2 (2 * 4) = 37 from rfl, natCast_ofNat,
    show (4 / 2 : ℝ) = 2 by grind only]
  have := log_le_log (x := (2 : ℝ) ^ 5) (y := 37) (by sign) (by grind only)
  rw [log_pow zero_lt_two, natCast_ofNat] at this
  grind only [log_two_gt (ℝ := ℝ)]

end VapnikChervonenkis.Bounds
