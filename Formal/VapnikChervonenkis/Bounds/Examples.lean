module

public import Formal.VapnikChervonenkis.Bounds.Counterexamples
public import Formal.VapnikChervonenkis.Bounds.Margin.Laws
public import Formal.VapnikChervonenkis.Bounds.Results
import Formal.Foundation.Order.Tactic

/-!
# VC bounds: witnesses and counterexamples

The rays of the line under the uniform distribution on `[0, 1]` meet the hypotheses of the bounds,
and show that the bounds can be well below `1`. Four points of the plane do so for the margin
bounds. The counterexamples mark the slides' errors.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction Formal.Tactic
open scoped NatExponent

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (the rays). The rays $\{y \le a\}$ are measurable and have the VC dimension $1$, so
their growth function is not $2^r$. Their indicators are a nonempty, pointwise separable class of
0/1 losses, and under the uniform distribution their risks take every value $a$ in $[0, 1]$. -/
theorem rays_hypotheses :
    let F : Set (ℝ → ℝ) := indicatorLoss '' rays ℝ
    (∀ A ∈ rays ℝ, MeasurableSet A) ∧ HasVCDim (rays ℝ) 1 ∧ growthFunction (rays ℝ) 2 ≠ 2 ^ 2 ∧
    F.Nonempty ∧ (∀ f ∈ F, IsZeroOneLoss f ∧ IsLoss f) ∧ IsPointwiseSeparable F ∧
    HasVCDim (errorSets F) 1 ∧
    ∀ a ∈ Set.Icc (0 : ℝ) 1, risk (uniform ℝ) (indicatorLoss {y | y ≤ a}) = a :=
  ⟨measurableSet_of_mem_rays, hasVCDim_rays, growthFunction_rays_two_ne ℝ, ⟨_, _, ⟨0, rfl⟩, rfl⟩,
    fun f hf => ⟨isZeroOneLoss_rays f hf, (isZeroOneLoss_rays f hf).isLoss⟩,
    isPointwiseSeparable_rays, hasVCDim_errorSets_rays, fun _ => risk_ray⟩

/-- **Witness** (Hoeffding's inequality and the union bound). Take the rays that end at $1/4$, $1/2$
and $3/4$, and $16000$ uniform points. A given ray has a frequency $0.025$ or more away from its
probability with a chance of at most $1/3000$, and some ray does with at most $1/1000$. -/
theorem quartiles_deviation :
    let f := quartiles ℝ
    let P := uniform ℝ
    (∀ k, IsLoss (f k)) ∧
    (∀ k, (P.iid 16000).real {z | 1 / 40 ≤ |empiricalRisk (f k) z - risk P (f k)|} ≤ 1 / 3000) ∧
    (P.iid 16000).real {z | ∃ k, 1 / 40 ≤ |empiricalRisk (f k) z - risk P (f k)|} ≤ 1 / 1000 := by
  have small := quartiles_tail_le (ℝ := ℝ)
  have pos : (0 : ℝ) < 1 / 40 := by sign
  refine ⟨isLoss_quartiles,
    fun k => le_trans (hoeffding _ (isLoss_quartiles k) (le_of_lt pos) _).1 ?_,
    le_trans (finite_class _ isLoss_quartiles pos _).2 ?_⟩
  all_goals
    simp only [natCast_ofNat]
    deduce [small]

/-- **Witness** (symmetrization). The same rays and sample size meet $m ε^2 \ge 2$ for $ε = 0.1$,
and the right side of the inequality is at most $0.004$. -/
theorem quartiles_symmetrization :
    let F := Set.range (quartiles ℝ)
    let S := (uniform ℝ).iid 16000
    (∀ f ∈ F, IsLoss f) ∧ 2 ≤ 16000 * (1 / 10 : ℝ) ^ 2 ∧
    2 * (S.prod S).real {w | ∃ f ∈ F, 1 / 10 / 2 < empiricalRisk f w.2 - empiricalRisk f w.1} ≤
      4 / 1000 := by
  have each := (quartiles_deviation ℝ).2.2
  have both := measureReal_two_sample_le (P := uniform ℝ) (quartiles ℝ) 16000
    (ε := 1 / 10 / 2) (η := 1 / 40) (by deduce)
  exact ⟨Set.forall_mem_range.2 isLoss_quartiles, by deduce, by grind only⟩

/-- **Witness** (a tail bound below one). For $10000$ uniform points, (7) shows that some ray has a
frequency more than $0.1$ below its probability with a chance of at most $2/3$. -/
theorem rays_deviation :
    ((uniform ℝ).iid 10000).real {z | 1 / 10 < deviation (uniform ℝ) (indicatorLoss '' rays ℝ) z} ≤
      2 / 3 := by
  have count := expectedShatteringCoeff_le (P := uniform ℝ) isZeroOneLoss_rays
    isPointwiseSeparable_rays (2 * 10000)
  rw [errorSets_indicatorLoss, growthFunction_rays, show 2 * 10000 + 1 = 20001 from rfl,
    natCast_ofNat] at count
  calc _ ≤ _ := uniform_deviation (uniform ℝ) isZeroOneLoss_rays isPointwiseSeparable_rays
        (ε := 1 / 10) (by positivity) 10000
    _ ≤ 4 * 20001 * exp (-(10000 * (1 / 10 : ℝ) ^ 2 / 8)) := by
      rw [natCast_ofNat]
      gcongr
    _ ≤ 2 / 3 := rays_printed_tail_le

/-- **Witness** (a risk bound below one). With probability at least $0.95$, among $10000$ uniform
points the fraction in $[0, a]$ is at least $a - 0.06$, for all $a \in [0, 1]$ at once. -/
theorem rays_risk_bound :
    WithProbability ((uniform ℝ).iid 10000) (1 - 1 / 20) fun z =>
      ∀ a ∈ Set.Icc (0 : ℝ) 1, a ≤ frequency {y | y ≤ a} z + 6 / 100 := by
  refine (risk_bound_vcDim_sharp (uniform ℝ) isZeroOneLoss_rays isPointwiseSeparable_rays
    hasVCDim_errorSets_rays (by decide) (by decide) (by sign) (by deduce [*])).mono
    fun z bound a ha => ?_
  have bound := bound _ ⟨_, ⟨a, rfl⟩, rfl⟩
  rw [risk_ray ha, empiricalRisk_indicatorLoss, natCast_one, natCast_ofNat, one_mul,
    div_one] at bound
  linarith only [bound, rays_width_le (ℝ := ℝ)]

/-- **Witness** (ERM with no best predictor). Under the uniform distribution, the rays that end in
$(0, 1]$ converge uniformly and have approximate empirical minimizers, though none has the least
risk. -/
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
    (ε := 1 / (m + 1 : ℝ)) (fun f hf => losses f (subset hf)) ⟨_, 1, ⟨zero_lt_one, le_refl 1⟩, rfl⟩
    (by sign)
  refine ⟨fun f hf => losses f (subset hf), .mono ?_ losses subset, ?_, _,
    tendsto_const_div_add_one 1, Classical.axiomOfChoice minimizers⟩
  · exact hasVCDim_errorSets_rays.convergesUniformly isZeroOneLoss_rays isPointwiseSeparable_rays
  · rintro _ ⟨a, ha, rfl⟩
    exact (exists_risk_lt_ray ha).elim fun b ⟨hb, better⟩ => ⟨_, ⟨b, hb, rfl⟩, better⟩

/-- **Witness** (every VC dimension occurs). The sets of at most $h$ natural numbers have the VC
dimension $h$. -/
theorem smallSets_hasVCDim (h : Nat) : HasVCDim (smallSets Nat h) h :=
  hasVCDim_iff.2 (smallSets_isFirstFailure nat_infinite h)

/-- **Counterexample** ((3) for values outside $[0, 1]$). One toss of a fair coin that pays $0$ or
$2$ is always $1$ away from its mean, where (3) would allow a probability of $2 e^{-2} < 1$.

As printed: Hoeffding's inequality (3) is stated for variables of any range.

Repair: `hoeffding` asks that they lie in $[0, 1]$. -/
theorem hoeffding_false_outside_unit_interval : ∃ f : ℝ → ℝ, Integrable f (uniform ℝ) ∧
    2 * exp (-2) < ((uniform ℝ).iid 1).real {z | 1 ≤ |empiricalRisk f z - risk (uniform ℝ) f|} := by
  refine exists_always_far.imp fun f ⟨integrable, far⟩ => ⟨integrable, ?_⟩
  calc 2 * exp (-2) < ((uniform ℝ).iid 1).real Set.univ := by
        rw [measureReal_univ, exp_neg, ← div_eq_mul_inv, div_lt_one (exp_pos _)]
        linarith only [add_one_le_exp (2 : ℝ)]
    _ ≤ _ := measureReal_mono fun z _ => far z

/-- **Counterexample** (plain consistency). There is a class of losses on which ERM always picks the
zero loss, so that it is consistent, while the risks do not converge uniformly. Its other losses are
$1/2$ on a finite set and $1$ elsewhere.

As printed: Consistency is said to imply uniform convergence. The slides ask for "non-trivial"
consistency, but do not define it, and without it the claim is false.

Repair: `erm_consistent_iff` asks for consistency in each subclass $\{f : R[f] \ge c\}$. -/
theorem consistent_without_uniform_convergence : ∃ F : Set (ℝ → ℝ), (∀ f ∈ F, IsLoss f) ∧
    (∀ m ≥ 1, ∀ (z : Fin m → ℝ) f, IsEmpiricalMinimizer F z 0 f ↔ f = fun _ => 0) ∧
    ¬ConvergesUniformly (uniform ℝ) F :=
  ⟨_, isLoss_zeroOrMemorizers, fun _ => isEmpiricalMinimizer_iff_zero, not_convergesUniformly⟩

/-- **Counterexample** (the step from (8) to (10)). It uses $\ln N(2m) \le h (\ln \frac{m}{h} + 1)$.
For the sets of at most $h = 2$ points and $m = 4$, $N(8) = 37$ exceeds $4 e^2$.

As printed: The step from (8) to (10) bounds $\ln N(2m)$ as if it were $\ln N(m)$.

Repair: `risk_bound_vcDim_two_mul` has the $\ln \frac{2m}{h}$ that the step gives. The printed
(10) is true all the same, by a sharper argument (`risk_bound_vcDim`). -/
theorem growth_step_false : HasVCDim (smallSets Nat 2) 2 ∧
    2 * (log (4 / 2) + 1) < log (growthFunction (smallSets Nat 2) (2 * 4) : ℝ) := by
  refine ⟨smallSets_hasVCDim 2, ?_⟩
  rw [growthFunction_smallSets nat_infinite, show Phi 2 (2 * 4) = 37 from rfl, natCast_ofNat,
    show (4 / 2 : ℝ) = 2 by deduce [*]]
  have := log_le_log (x := (2 : ℝ) ^ 5) (y := 37) (by sign) (by deduce [*])
  rw [log_pow zero_lt_two, natCast_ofNat] at this
  grind only [log_two_gt (ℝ := ℝ)]

/-! ## Margins -/

open EuclideanSpace

/-- **Witness** ((12) is attained). The $n$ unit vectors of the axes of $\mathbb{R}^n$ are
orthogonal, and weights of norm $\sqrt{n}$ shatter them with the margin $1$. -/
theorem basis_isMarginShattered (n : Nat) :
    let x : Fin n → EuclideanSpace ℝ n := basis
    (∀ i j, i ≠ j → ⟪x i, x j⟫ = 0) ∧ (∀ i, ‖x i‖ = 1) ∧ IsMarginShattered (sqrt (n : ℝ)) 1 x := by
  have orthogonal (i j : Fin n) (h : i ≠ j) := (inner_basis (ℝ := ℝ) i j).trans (if_neg h.symm)
  refine ⟨orthogonal, norm_basis, ?_⟩
  rw [margin_shatter_iff orthogonal norm_basis zero_lt_one (sqrt_nonneg _) zero_lt_one]
  simp [sq_sqrt (natCast_nonneg (K := ℝ) n), le_refl]

/-- **Witness** (a margin bound below one). Draw $10^6$ examples from the four points
$(\pm 0.6, \pm 0.8)$, labelled by their first sign, and take $R = Λ = 1$ and $ρ = 0.6$. With
probability at least $0.95$, no risk exceeds its margin error by more than $0.06$, by (11), and the
weights $(1, 0)$ have no margin error. -/
theorem fourPoints_margin_bound :
    Separable (EuclideanSpace ℝ 2) ∧
    (Measurable fun p : EuclideanSpace ℝ 2 × EuclideanSpace ℝ 2 => ⟪p.1, p.2⟫) ∧
    (∀ᵐ p ∂fourPoints ℝ, ‖p.1‖ ≤ 1) ∧
    WithProbability ((fourPoints ℝ).iid 1000000) (1 - 1 / 20) fun z =>
      (∀ w, ‖w‖ ≤ 1 →
        (fourPoints ℝ).real {p | margin w p ≤ 0} ≤ marginError w (3 / 5) z + 6 / 100) ∧
      marginError (basis 0) (3 / 5) z = 0 := by
  refine ⟨finiteDimensional.separable, measurable_inner, fourPoints_norm_le,
    .and_ae ?_ (fourPoints_marginError _)⟩
  refine (margin_bound_euclidean _ fourPoints_norm_le (by decide) (by sign) (by deduce) 1).mono
    fun z bound w hw => ?_
  calc _ ≤ _ := bound w hw (3 / 5) (by positivity)
    _ ≤ marginError w (3 / 5) z + 6 / 100 := by
      gcongr _ + ?_
      simpa only [natCast_ofNat] using fourPoints_width_le

/-- **Witness** (a fixed margin). For the same sample, with $ρ = 0.6$ fixed beforehand and $J = 12$,
the width is at most $0.02$. -/
theorem fourPoints_margin_bound_fixed :
    WithProbability ((fourPoints ℝ).iid 1000000) (1 - 1 / 20) fun z => ∀ w, ‖w‖ ≤ 1 →
      (fourPoints ℝ).real {p | margin w p ≤ 0} ≤ marginError w (3 / 5) z + 2 / 100 := by
  refine (margin_bound_fixed _ (Λ := 1) (ρ := 3 / 5) (J := 12) measurable_inner fourPoints_norm_le
    (by decide) (by sign) (by deduce) (by sign) (by push_cast; deduce)).mono
    fun z bound w hw => ?_
  calc _ ≤ _ := bound w hw
    _ ≤ marginError w (3 / 5) z + 2 / 100 := by
      gcongr _ + ?_
      simpa only [natCast_ofNat] using fourPoints_fixed_width_le

/-- **Counterexample** ((11) at $m = 1$). Let $x = 1$ on the line, let a fair coin give the label,
and take $R = Λ = ρ = 1$. Whatever the constant $c$, (11) fails for some $δ$: the weight $w = y_1$
has no margin error and the risk $1/2$, while $\ln m = 0$.

As printed: The margin bound (11) is stated for every $m$, with some constant.

Repair: `margin_bound` has the constant $5$, for $m \ge 2$. -/
theorem margin_bound_false_at_one (c : ℝ) : (∀ᵐ p ∂coinLabel ℝ, ‖p.1‖ ≤ 1) ∧ ∃ δ, 0 < δ ∧ δ < 1 ∧
    ¬WithProbability ((coinLabel ℝ).iid 1) (1 - δ) fun z => ∀ w, ‖w‖ ≤ 1 →
      (coinLabel ℝ).real {p | margin w p ≤ 0} ≤
        marginError w 1 z + sqrt (c * (log (1 : ℝ) ^ 2 + log (1 / δ))) := by
  obtain ⟨δ, pos, small, narrow⟩ := exists_small_width c
  refine ⟨coinLabel_norm_le, δ, pos, small, not_withProbability small ?_⟩
  refine coinLabel_overfits.mono fun z ⟨w, hw, fits, half⟩ bound => ?_
  have bound := bound w hw
  rw [log_one, pow_two, zero_mul, zero_add] at bound
  deduce [narrow, fits, half, bound]

/-- **Counterexample** (from (10) and (12) to (11)). Let $x$ be uniform on the $2000$ unit vectors
of the axes, with $y = 1$. For $R = Λ = ρ = 1$, (12) suggests $h = 1$. But (10) with the training
error and $h = 1$ fails for $\|w\| \le 1$ at $m = 1000$ and $δ = 0.05$: weights along the axes of
the sample have no training error, and a risk of at least $1/2$.

As printed: The margin bound (11) is derived by putting the $h$ of (12) in (10). But the number
of points that are shattered with a margin does not bound the VC dimension.

Repair: `margin_bound` proves (11) from a cover by perceptrons. -/
theorem margin_not_from_vcDim : (∀ᵐ p ∂axes ℝ 2000, ‖p.1‖ ≤ 1) ∧
    ¬WithProbability ((axes ℝ 2000).iid 1000) (1 - 1 / 20) fun z => ∀ w, ‖w‖ ≤ 1 →
      (axes ℝ 2000).real {p | margin w p ≤ 0} ≤ frequency {p | margin w p ≤ 0} z +
        sqrt (8 / 1000 * (log 1000 + 1 + log (4 / (1 / 20)))) := by
  refine ⟨axes_norm_le, not_withProbability (by deduce [*]) ?_⟩
  refine (axes_overfits 1000).mono fun z ⟨w, hw, fits, half⟩ bound => ?_
  have bound := le_trans half (bound w hw)
  rw [frequency_eq_zero (A := {p | margin w p ≤ 0}) fun i => not_le.2 (fits i), natCast_ofNat,
    natCast_ofNat] at bound
  deduce [bound, axes_width_le (ℝ := ℝ)]

end VapnikChervonenkis.Bounds
