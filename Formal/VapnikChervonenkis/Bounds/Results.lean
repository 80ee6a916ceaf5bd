module

public import Formal.Foundation.Measure.EuclideanSpace
public import Formal.VapnikChervonenkis.Bounds.Consistency
public import Formal.VapnikChervonenkis.Bounds.Frequencies
public import Formal.VapnikChervonenkis.Bounds.Margin.Confidence
public import Formal.VapnikChervonenkis.Bounds.RiskBound

/-!
# VC generalization bounds

R. Cheng, *Theory of VC bounds*, slides after Schölkopf and Smola; and
Theorem 2 of V. N. Vapnik and A. Ya. Chervonenkis, *Theory of Probability and Its Applications*
16(2), 1971. Numbers in brackets are the slides' equations.

The sample is $m$ independent draws from any probability measure $P$. A loss is a measurable
function with values in $[0, 1]$, and from (7) on with the values $0$ and $1$.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {X Z : Type} [MeasurableSpace Z] (P : Measure ℝ Z)
  [IsProbabilityMeasure P] {F : Set (Z → ℝ)} {m h : Nat} {ε δ : ℝ}

/-! ## One loss, and finitely many -/

/-- **Equations (3) and (4)** (Hoeffding's inequality). For one loss $f$ and $ε \ge 0$,
$$P\{|R_{emp}[f] - R[f]| \ge ε\} \le 2 e^{-2 m ε^2},$$
and each of the two tails alone has at most half of that.

Departure: (3) does not say that the variables lie in $[0, 1]$, and is false without it
(`hoeffding_false_outside_unit_interval`).

Witness: `quartiles_deviation`. -/
theorem hoeffding {f : Z → ℝ} (hf : IsLoss f) (hε : 0 ≤ ε) (m : Nat) :
    (P.iid m).real {z | ε ≤ |empiricalRisk f z - risk P f|} ≤ 2 * exp (-(2 * m * ε ^ 2)) ∧
    (P.iid m).real {z | ε ≤ empiricalRisk f z - risk P f} ≤ exp (-(2 * m * ε ^ 2)) ∧
    (P.iid m).real {z | ε ≤ risk P f - empiricalRisk f z} ≤ exp (-(2 * m * ε ^ 2)) :=
  ⟨hf.two_sided_tail hε m, hf.upper_tail hε m, hf.lower_tail hε m⟩

/-- **The union bound**. For $n$ losses and $ε > 0$,
$$P\{\max_k (R[f_k] - R_{emp}[f_k]) \ge ε\} \le n e^{-2 m ε^2},$$
and twice that bounds the probability of an absolute deviation of $ε$.

Departure: the slides spend the factor $2$ on the one-sided event too.

Witness: `quartiles_deviation`. -/
theorem finite_class {n : Nat} {f : Fin n → Z → ℝ} (hf : ∀ k, IsLoss (f k)) (hε : 0 < ε) (m : Nat) :
    (P.iid m).real {z | ε ≤ deviation P (Set.range f) z} ≤ n * exp (-(2 * m * ε ^ 2)) ∧
    (P.iid m).real {z | ∃ k, ε ≤ |empiricalRisk (f k) z - risk P (f k)|} ≤
      2 * n * exp (-(2 * m * ε ^ 2)) :=
  ⟨finite_one_sided_tail hf hε m, finite_two_sided_tail hf (le_of_lt hε) m⟩

/-! ## Consistency -/

/-- **The suprema and infima are true ones**. For a nonempty class of losses, `deviation` is the
least upper bound of $R[f] - R_{emp}[f]$, and `sInf` gives the greatest lower bounds of $R[f]$ and
of $R_{emp}[f]$.

Witness: `rays_hypotheses`. -/
theorem extrema_exist (hF : ∀ f ∈ F, IsLoss f) (nonempty : F.Nonempty) (z : Fin m → Z) :
    IsLUB ((fun f => risk P f - empiricalRisk f z) '' F) (deviation P F z) ∧
    IsGLB (risk P '' F) (sInf (risk P '' F)) ∧
    IsGLB ((empiricalRisk · z) '' F) (sInf ((empiricalRisk · z) '' F)) :=
  ⟨isLUB_deviation hF nonempty z, isGLB_risk hF nonempty, isGLB_empiricalRisk hF nonempty z⟩

/-- **Consistency of ERM**. Suppose that $P\{\sup_f (R[f] - R_{emp}[f]) > ε\} \to 0$ for all
$ε > 0$, and that $f^m$ minimizes the empirical risk to within $η_m \to 0$. Then $R[f^m]$ and
$R_{emp}[f^m]$ both tend to $\inf_f R[f]$ in probability.

Departure: the slides assume that both risks have minimizers. Neither is needed, nor need $f^m$
depend measurably on the sample.

Witness: `erm_witness`. -/
theorem erm_consistent (hF : ∀ f ∈ F, IsLoss f) (uniform : ConvergesUniformly P F) {η : Nat → ℝ}
    (vanishes : Tendsto η 0) {erm : (m : Nat) → (Fin m → Z) → Z → ℝ}
    (minimizes : ∀ m z, IsEmpiricalMinimizer F z (η m) (erm m z)) :
    TendstoInProbability P (fun m z => risk P (erm m z)) (sInf (risk P '' F)) ∧
    TendstoInProbability P (fun m z => empiricalRisk (erm m z) z) (sInf (risk P '' F)) :=
  uniform.tendsto_minimizer hF vanishes minimizes

/-- **The theorem of Vapnik and Chervonenkis on consistency**. ERM is non-trivially consistent if
and only if $P\{\sup_f (R[f] - R_{emp}[f]) > ε\} \to 0$ for all $ε > 0$.

Departure: the slides do not define "non-trivially". It asks that the least empirical risk tend to
the least risk on every nonempty subclass $\{f \mid R[f] \ge c\}$. Plain consistency is not enough
(`consistent_without_uniform_convergence`).

Witness: `erm_witness`, `consistent_without_uniform_convergence`. -/
theorem erm_consistent_iff (hF : ∀ f ∈ F, IsLoss f) :
    IsNontriviallyConsistent P F ↔ ConvergesUniformly P F :=
  ⟨(·.convergesUniformly hF), (·.isNontriviallyConsistent hF)⟩

/-! ## Infinite classes -/

/-- **Symmetrization**. If $m ε^2 \ge 2$, and $R'_{emp}$ is taken on a second, independent sample,
$$P\{\sup_f (R[f] - R_{emp}[f]) > ε\} \le 2 P\{\sup_f (R'_{emp}[f] - R_{emp}[f]) > ε / 2\}.$$
This holds for any class, with outer measures on both sides. On the right that is a weaker claim if
the event is not measurable. For a pointwise separable class both are (`events_measurable`).

Witness: `quartiles_symmetrization`. -/
theorem symmetrization (hF : ∀ f ∈ F, IsLoss f) (hε : 0 < ε) (large : 2 ≤ m * ε ^ 2) :
    (P.iid m).real {z | ε < deviation P F z} ≤ 2 * ((P.iid m).prod (P.iid m)).real
      {w | ∃ f ∈ F, ε / 2 < empiricalRisk f w.2 - empiricalRisk f w.1} :=
  measureReal_lt_deviation_le_two_mul hF hε large

omit [MeasurableSpace Z] in
/-- **Countable classes**. The class of the terms of any sequence is pointwise separable, so the
bounds below hold for every finite or countable class. -/
theorem isPointwiseSeparable_range (e : Nat → Z → ℝ) : IsPointwiseSeparable (Set.range e) :=
  ⟨_, fun _ => id, ⟨e, fun _ => id⟩,
    fun f hf => ⟨fun _ => f, fun _ => hf, fun _ => tendsto_const _⟩⟩

/-- **Measurability**. For a nonempty, pointwise separable class of losses, the uniform deviation is
a random variable and the two-sample event of symmetrization is measurable.

Witness: `rays_hypotheses`. -/
theorem events_measurable (hF : ∀ f ∈ F, IsLoss f) (separable : IsPointwiseSeparable F)
    (nonempty : F.Nonempty) (m : Nat) (ε : ℝ) :
    (Measurable fun z : Fin m → Z => deviation P F z) ∧
    MeasurableSet {w : (Fin m → Z) × (Fin m → Z) |
      ∃ f ∈ F, ε < empiricalRisk f w.2 - empiricalRisk f w.1} :=
  ⟨measurable_deviation hF separable nonempty, measurableSet_two_sample hF separable ε⟩

/-- **The expected shattering coefficient**. For a nonempty, pointwise separable class of 0/1
losses, $N(F, Z_m)$ is a random variable and $1 \le E[N(F, Z_m)] \le N(F, m)$.

Witness: `rays_hypotheses`. -/
theorem expectedShatteringCoeff_bounds (hF : ∀ f ∈ F, IsZeroOneLoss f)
    (separable : IsPointwiseSeparable F) (nonempty : F.Nonempty) (m : Nat) :
    (Measurable fun z : Fin m → Z => (shatteringCoeff F z : ℝ)) ∧
    1 ≤ expectedShatteringCoeff P F m ∧
    expectedShatteringCoeff P F m ≤ growthFunction (errorSets F) m :=
  ⟨measurable_shatteringCoeff hF separable, one_le_expectedShatteringCoeff hF separable nonempty m,
    expectedShatteringCoeff_le hF separable m⟩

/-- **Beyond the paper** (the sharp tail bound). For a pointwise separable class of 0/1 losses,
$$P\{\sup_f (R[f] - R_{emp}[f]) \ge ε\} \le E[N(F, Z_m)] \, e^{-m ε^2 / 2}.$$
Against (7), the factor is $1$, the sample has size $m$, and the exponent is four times as large.

Witness: `rays_hypotheses`, `rays_deviation`. -/
theorem uniform_deviation_sharp (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
    (hε : 0 < ε) (m : Nat) :
    (P.iid m).real {z | ε ≤ deviation P F z} ≤
      expectedShatteringCoeff P F m * exp (-(m * ε ^ 2 / 2)) :=
  measureReal_le_deviation hF separable hε m

/-- **Equation (7)**. For a pointwise separable class of 0/1 losses,
$$P\{\sup_f (R[f] - R_{emp}[f]) > ε\} \le 4 E[N(F, Z_{2m})] \, e^{-m ε^2 / 8}.$$

Departure: the mean is of the coefficient of the drawn sample, where the slides write its maximum.
They omit the measurability hypothesis, and their condition $m ε^2 \ge 2$ is not needed. Their
step (6) has a gap, so this is derived from `uniform_deviation_sharp`.

Witness: `rays_hypotheses`, `rays_deviation`. -/
theorem uniform_deviation (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
    (hε : 0 < ε) (m : Nat) :
    (P.iid m).real {z | ε < deviation P F z} ≤
      4 * expectedShatteringCoeff P F (2 * m) * exp (-(m * ε ^ 2 / 8)) :=
  calc _ ≤ (P.iid m).real {z | ε ≤ deviation P F z} := measureReal_mono fun _ => le_of_lt
    _ ≤ _ := uniform_deviation_sharp P hF separable hε m
    _ ≤ _ := sharp_le_printed (expectedShatteringCoeff_nonneg m)
      (expectedShatteringCoeff_mono hF separable (by omega)) m ε

/-- **Beyond the paper** (the sharp risk bound). For a pointwise separable class of 0-1 losses, with
probability at least $1 - δ$, for all $f$,
$$R[f] \le R_{emp}[f] + \sqrt{\tfrac{2}{m} (\ln E[N(F, Z_m)] + \ln \tfrac{1}{δ})}.$$

Witness: `rays_hypotheses`. -/
theorem risk_bound_sharp (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
    (hm : 1 ≤ m) (hδ : 0 < δ) (small : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ f ∈ F, risk P f ≤
      empiricalRisk f z + sqrt (2 / m * (log (expectedShatteringCoeff P F m) + log (1 / δ))) :=
  withProbability_of_le_exp hF separable hm hδ small
    (boundsLog_log hF separable m.le_refl)

/-- **Equation (8)**. With probability at least $1 - δ$, for all $f$,
$$R[f] \le R_{emp}[f] + \sqrt{\tfrac{8}{m} (\ln E[N(F, Z_{2m})] + \ln \tfrac{4}{δ})}.$$

Departure: as for (7).

Witness: `rays_hypotheses`. -/
theorem risk_bound (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
    (hm : 1 ≤ m) (hδ : 0 < δ) (small : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ f ∈ F, risk P f ≤ empiricalRisk f z +
      sqrt (8 / m * (log (expectedShatteringCoeff P F (2 * m)) + log (4 / δ))) :=
  withProbability_printed hF separable hm hδ small
    (boundsLog_log hF separable (by omega))

/-! ## The VC dimension -/

/-- **The VC dimension and Theorem 1**. A class has the VC dimension $h$ just when the first $r$
with $m^S(r) \ne 2^r$ is $h + 1$. -/
theorem hasVCDim_iff {S : Set (Set X)} : HasVCDim S h ↔ IsFirstFailure S (h + 1) :=
  ⟨HasVCDim.isFirstFailure, hasVCDim_of_isFirstFailure⟩

/-- **The growth bound** (after equation (9)). For a class of VC dimension $h$ and
$m \ge h \ge 1$, the greatest shattering coefficient is positive and
$$\ln N(m) \le h (\ln \tfrac{m}{h} + 1).$$

Departure: (9) omits the maximum over samples. The slides ask for $m > h$, and do not exclude
$h = 0$, for which see `growthFunction_of_vcDim_zero`.

Witness: `rays_hypotheses`. -/
theorem log_growth_le {S : Set (Set X)} (dim : HasVCDim S h) (pos : 1 ≤ h) (hm : h ≤ m) :
    0 < growthFunction S m ∧ log (growthFunction S m : ℝ) ≤ h * (log ((m : ℝ) / h) + 1) :=
  have positive := dim.growthFunction_pos pos m
  ⟨positive, (log_le_iff_le_exp (natCast_pos positive)).2 (dim.growthFunction_le_exp pos hm)⟩

/-- **VC dimension zero**. On a nonempty space, such a class has $N(m) = 1$.

Witness: `smallSets_hasVCDim`. -/
theorem growthFunction_of_vcDim_zero [Nonempty X] {S : Set (Set X)} (dim : HasVCDim S 0) (m : Nat) :
    growthFunction S m = 1 :=
  le_antisymm (by simpa only [Phi_zero_left] using dim.growthFunction_le m)
    (growthFunction_pos dim.nonempty Classical.ofNonempty m)

/-- **Beyond the paper** (the sharp form of (10)). If the errors of a pointwise separable class of
0-1 losses have the VC dimension $h$ and $m \ge h \ge 1$, then with probability at least $1 - δ$,
for all $f$,
$$R[f] \le R_{emp}[f] + \sqrt{\tfrac{2}{m} (h (\ln \tfrac{m}{h} + 1) + \ln \tfrac{1}{δ})}.$$

Witness: `rays_hypotheses`, `rays_risk_bound`. -/
theorem risk_bound_vcDim_sharp (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
    (dim : HasVCDim (errorSets F) h) (pos : 1 ≤ h) (hm : h ≤ m) (hδ : 0 < δ) (small : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ f ∈ F, risk P f ≤
      empiricalRisk f z + sqrt (2 / m * (h * (log ((m : ℝ) / h) + 1) + log (1 / δ))) :=
  withProbability_of_le_exp hF separable (Nat.le_trans pos hm) hδ small
    (dim.boundsLog hF separable pos hm m.le_refl)

/-- **Equation (10)**. If the errors have the VC dimension $h$ and $m \ge h \ge 1$, then with
probability at least $1 - δ$, for all $f$,
$$R[f] \le R_{emp}[f] + \sqrt{\tfrac{8}{m} (h (\ln \tfrac{m}{h} + 1) + \ln \tfrac{4}{δ})}.$$

Departure: the class is pointwise separable, as for (7), and $h \ge 1$. The slides reach the bound
by treating $\ln N(2m)$ as if it were $\ln N(m)$, which is false (`growth_step_false`). It is
derived here from the sharp bound.

Witness: `rays_hypotheses`. -/
theorem risk_bound_vcDim (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
    (dim : HasVCDim (errorSets F) h) (pos : 1 ≤ h) (hm : h ≤ m) (hδ : 0 < δ) (small : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ f ∈ F, risk P f ≤
      empiricalRisk f z + sqrt (8 / m * (h * (log ((m : ℝ) / h) + 1) + log (4 / δ))) :=
  withProbability_printed hF separable (Nat.le_trans pos hm) hδ small
    (dim.boundsLog hF separable pos hm m.le_refl)

/-- **Equation (10), as (8) and (9) give it**. The same bound with $\ln \tfrac{2m}{h}$ in place of
$\ln \tfrac{m}{h}$, which is what the slides' argument yields once it is corrected.

Witness: `rays_hypotheses`. -/
theorem risk_bound_vcDim_two_mul (hF : ∀ f ∈ F, IsZeroOneLoss f)
    (separable : IsPointwiseSeparable F) (dim : HasVCDim (errorSets F) h) (pos : 1 ≤ h) (hm : h ≤ m)
    (hδ : 0 < δ) (small : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ f ∈ F, risk P f ≤
      empiricalRisk f z + sqrt (8 / m * (h * (log (2 * (m : ℝ) / h) + 1) + log (4 / δ))) := by
  simpa using withProbability_printed (P := P) hF separable (Nat.le_trans pos hm) hδ small
    (dim.boundsLog hF separable pos hm (n := 2 * m) (by omega))

/-- **Beyond the paper** (the gain). The width of `risk_bound_vcDim_sharp` is less than half of the
width of (10).

Witness: `rays_risk_bound`. -/
theorem sharp_width_lt_half (pos : 1 ≤ h) (hm : h ≤ m) (hδ : 0 < δ) (small : δ < 1) :
    2 * sqrt (2 / m * (h * (log ((m : ℝ) / h) + 1) + log (1 / δ))) <
      sqrt (8 / m * (h * (log ((m : ℝ) / h) + 1) + log (4 / δ))) :=
  two_mul_width_lt (Nat.le_trans pos hm) hδ small (growth_exponent_nonneg pos hm)

/-- **Classifiers**. Let $S$ be the sets on which a class of classifiers answers `true`. If they are
measurable and pointwise separable, with the VC dimension $h$, then the misclassification losses
meet the hypotheses of (10) with the same $h$.

Witness: `rays_hypotheses`. -/
theorem misclassification_hypotheses {S : Set (Set Z)} (hS : ∀ A ∈ S, MeasurableSet A)
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S)) (dim : HasVCDim S h) :
    let F : Set (Z × Bool → ℝ) := misclassification '' S
    (∀ f ∈ F, IsZeroOneLoss f) ∧ IsPointwiseSeparable F ∧ HasVCDim (errorSets F) h :=
  ⟨Set.forall_mem_image.2 fun A hA => isZeroOneLoss_misclassification (hS A hA),
    separable.misclassification, dim.misclassification⟩

/-- **A finite VC dimension gives uniform convergence**, under every distribution, and so ERM is
consistent.

Witness: `rays_hypotheses`. -/
theorem convergesUniformly_of_vcDim (hF : ∀ f ∈ F, IsZeroOneLoss f)
    (separable : IsPointwiseSeparable F) (dim : HasVCDim (errorSets F) h) :
    ConvergesUniformly P F :=
  dim.convergesUniformly hF separable

/-! ## Frequencies -/

variable {S : Set (Set Z)} {l : Nat}

/-- **Beyond the paper** (the sharp form of Theorem 2). For a pointwise separable class of events
and a sample of size $l \ge 1$, with $ν_A$ the relative frequency of $A$,
$$P\{\exists A \in S : |ν_A - P(A)| \ge ε\} \le 2 m^S(l) \, e^{-ε^2 l / 2}.$$

Witness: `rays_hypotheses`. -/
theorem frequency_deviation_sharp (hS : ∀ A ∈ S, MeasurableSet A)
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S)) (hl : 1 ≤ l) (hε : 0 < ε) :
    (P.iid l).real {z | ∃ A ∈ S, ε ≤ |frequency A z - P.real A|} ≤
      2 * growthFunction S l * exp (-(l * ε ^ 2 / 2)) :=
  measureReal_frequency_le hS separable hl (le_of_lt hε)

/-- **Theorem 2** (of the 1971 paper). For a pointwise separable class of events and $l \ge 1$,
$$P\{\sup_{A \in S} |ν_A - P(A)| > ε\} \le 4 m^S(2l) \, e^{-ε^2 l / 8}.$$

Departure: the paper's condition $l \ge 2 / ε^2$ is not needed. Pointwise separability is the
measurability hypothesis.

Paper: `Formal.VapnikChervonenkis.GrowthFunction`.

Witness: `rays_hypotheses`. -/
theorem frequency_deviation (hS : ∀ A ∈ S, MeasurableSet A)
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S)) (hl : 1 ≤ l) (hε : 0 < ε) :
    (P.iid l).real {z | ∃ A ∈ S, ε < |frequency A z - P.real A|} ≤
      4 * growthFunction S (2 * l) * exp (-(l * ε ^ 2 / 8)) :=
  calc (P.iid l).real {z | ∃ A ∈ S, ε < |frequency A z - P.real A|}
    _ ≤ (P.iid l).real {z | ∃ A ∈ S, ε ≤ |frequency A z - P.real A|} :=
        measureReal_mono fun _ ⟨A, hA, large⟩ => ⟨A, hA, large.le⟩
    _ ≤ 2 * growthFunction S l * exp (-(l * ε ^ 2 / 2)) :=
        frequency_deviation_sharp P hS separable hl hε
    _ ≤ _ := sharp_frequency_le_printed P S l ε

/-- **Corollary of Theorems 1 and 2**. If the growth function of a pointwise separable class of
events is not identically $2^r$, the frequencies converge to the probabilities uniformly over the
class: $P\{\sup_{A \in S} |ν_A - P(A)| > ε\} \to 0$ for every $ε > 0$.

Witness: `rays_hypotheses`. -/
theorem frequencies_converge (hS : ∀ A ∈ S, MeasurableSet A)
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S))
    (fails : ∃ r, growthFunction S r ≠ 2 ^ r) (hε : 0 < ε) :
    Tendsto (fun l => (P.iid l).real {z | ∃ A ∈ S, ε < |frequency A z - P.real A|}) 0 :=
  tendsto_measureReal_frequency hS separable fails hε

/-! ## Margins -/

variable {V : Type} [InnerProductSpace ℝ V] {r n : Nat} {R Λ ρ : ℝ}

/-- **Equation (12)**. Take $r$ points of norm at most $R$ in any inner product space. If every
labelling has weights with $\|w\| \le Λ$ and $y_i \langle w, x_i \rangle \ge ρ > 0$ for all $i$,
then
$$r \le R^2 Λ^2 / ρ^2.$$

Departure: the slides conclude that this bounds the VC dimension $h$ in (10). For the classifiers
$\operatorname{sgn} \langle w, x \rangle$ and (10) with the training error, it does not
(`margin_not_from_vcDim`).

Witness: `basis_isMarginShattered`. -/
theorem margin_shatter_le {x : Fin r → V} (bounded : ∀ i, ‖x i‖ ≤ R) (hρ : 0 < ρ)
    (shattered : IsMarginShattered Λ ρ x) : r ≤ (R * Λ / ρ) ^ 2 :=
  shattered.card_le bounded hρ

/-- **Beyond the paper** ((12) is sharp). Pairwise orthogonal points of norm $R > 0$ are shattered
with the margin $ρ$ exactly when their number is at most $R^2 Λ^2 / ρ^2$.

Witness: `basis_isMarginShattered`. -/
theorem margin_shatter_iff {x : Fin r → V} (orthogonal : ∀ i j, i ≠ j → ⟪x i, x j⟫ = 0)
    (length : ∀ i, ‖x i‖ = R) (hR : 0 < R) (hΛ : 0 ≤ Λ) (hρ : 0 < ρ) :
    IsMarginShattered Λ ρ x ↔ r ≤ (R * Λ / ρ) ^ 2 :=
  ⟨margin_shatter_le (fun i => le_of_eq (length i)) hρ,
    isMarginShattered_of_isOrthogonal orthogonal length hR hΛ hρ⟩

variable [MeasurableSpace V] (P : Measure ℝ (V × Bool)) [IsProbabilityMeasure P]

/-- **Beyond the paper** (the sharp form of (11)). No bound $Λ$ need be chosen before the sample is
seen: (11) holds for all $w$ at once, each with its own norm $\|w\|$ in place of $Λ$.

Witness: `fourPoints_margin_bound`. -/
theorem margin_bound_sharp (inner : Measurable fun p : V × V => ⟪p.1, p.2⟫)
    (bounded : ∀ᵐ p ∂P, ‖p.1‖ ≤ R) (hm : 2 ≤ m) (hδ : 0 < δ) (small : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ w : V, ∀ ρ > 0,
      P.real {p | margin w p ≤ 0} ≤ marginError w ρ z +
        sqrt (5 / m * ((R * ‖w‖ / ρ) ^ 2 * log (m : ℝ) ^ 2 + log (1 / δ))) :=
  withProbability_margin inner bounded hm hδ small

/-- **Equation (11)** (the margin bound). Take any inner product space, with a σ-algebra for which
$\langle x, x' \rangle$ is jointly measurable. Let $\|x\| \le R$ almost surely and $m \ge 2$. With
probability at least $1 - δ$, for all $\|w\| \le Λ$ and all $ρ > 0$ at once,
$$P\{y \langle w, x \rangle \le 0\} \le
  ν + \sqrt{\tfrac{5}{m} (\tfrac{R^2 Λ^2}{ρ^2} \ln^2 m + \ln \tfrac{1}{δ})},$$
where $ν$ is the fraction of the sample with $y \langle w, x \rangle < ρ$.

Departure: the slides leave the constant open, and allow $m = 1$, where no constant will do
(`margin_bound_false_at_one`). Their proof, by (12) and (10) with the training error, fails
(`margin_not_from_vcDim`). The left side is at least the chance of a misclassification
(`misclassification_le_margin`).

Witness: `fourPoints_margin_bound`. -/
theorem margin_bound (inner : Measurable fun p : V × V => ⟪p.1, p.2⟫)
    (bounded : ∀ᵐ p ∂P, ‖p.1‖ ≤ R) (hm : 2 ≤ m) (hδ : 0 < δ) (small : δ < 1) (Λ : ℝ) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ w : V, ‖w‖ ≤ Λ → ∀ ρ > 0,
      P.real {p | margin w p ≤ 0} ≤ marginError w ρ z +
        sqrt (5 / m * ((R * Λ / ρ) ^ 2 * log (m : ℝ) ^ 2 + log (1 / δ))) :=
  (margin_bound_sharp P inner bounded hm hδ small).mono fun _ bound w hw ρ hρ =>
    calc _ ≤ _ := bound w ρ hρ
      _ ≤ _ := by
        gcongr _ + ?_
        exact margin_width_le (radius_nonneg bounded) hρ hw

/-- **Equation (11), in a separable space**. Under the Borel σ-algebra of a separable inner product
space, of any dimension, the margin bound needs no hypothesis of measurability.

Witness: `fourPoints_margin_bound`. -/
theorem margin_bound_separable {W : Type} [InnerProductSpace ℝ W] (separable : Separable W)
    (P : Measure ℝ (W × Bool)) [IsProbabilityMeasure P] (bounded : ∀ᵐ p ∂P, ‖p.1‖ ≤ R) (hm : 2 ≤ m)
    (hδ : 0 < δ) (small : δ < 1) (Λ : ℝ) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ w : W, ‖w‖ ≤ Λ → ∀ ρ > 0,
      P.real {p | margin w p ≤ 0} ≤ marginError w ρ z +
        sqrt (5 / m * ((R * Λ / ρ) ^ 2 * log (m : ℝ) ^ 2 + log (1 / δ))) :=
  margin_bound P separable.measurable_inner bounded hm hδ small Λ

/-- **Equation (11), in Euclidean space**. In $\mathbb{R}^n$, with its Borel σ-algebra, the margin
bound needs no hypothesis of measurability, and does not depend on $n$.

Witness: `fourPoints_margin_bound`. -/
theorem margin_bound_euclidean (P : Measure ℝ (EuclideanSpace ℝ n × Bool)) [IsProbabilityMeasure P]
    (bounded : ∀ᵐ p ∂P, ‖p.1‖ ≤ R) (hm : 2 ≤ m) (hδ : 0 < δ) (small : δ < 1) (Λ : ℝ) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ w : EuclideanSpace ℝ n, ‖w‖ ≤ Λ → ∀ ρ > 0,
      P.real {p | margin w p ≤ 0} ≤ marginError w ρ z +
        sqrt (5 / m * ((R * Λ / ρ) ^ 2 * log (m : ℝ) ^ 2 + log (1 / δ))) :=
  margin_bound_separable EuclideanSpace.finiteDimensional.separable P bounded hm hδ small Λ

/-- **Beyond the paper** (a fixed margin). In the setting of (11), fix $ρ > 0$ and a whole number
$J \ge 4 R^2 Λ^2 / ρ^2$. For every $m \ge 1$, with probability at least $1 - δ$, for all
$\|w\| \le Λ$,
$$P\{y \langle w, x \rangle \le 0\} \le
  ν + \sqrt{\tfrac{2}{m} (J \ln (4m + 1) + \ln \tfrac{1}{δ})}.$$

Witness: `fourPoints_margin_bound_fixed`. -/
theorem margin_bound_fixed (inner : Measurable fun p : V × V => ⟪p.1, p.2⟫)
    (bounded : ∀ᵐ p ∂P, ‖p.1‖ ≤ R) (hm : 1 ≤ m) (hδ : 0 < δ) (small : δ < 1) (hρ : 0 < ρ) {J : Nat}
    (hJ : 4 * (R * Λ / ρ) ^ 2 ≤ J) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ w : V, ‖w‖ ≤ Λ →
      P.real {p | margin w p ≤ 0} ≤ marginError w ρ z +
        sqrt (2 / m * (J * log (4 * (m : ℝ) + 1) + log (1 / δ))) :=
  withProbability_margin_fixed inner bounded hm hδ small hρ hJ

/-- **Linear classifiers**. The margin bounds cover the risk of $\operatorname{sgn} \langle w, x
\rangle$, whether the sign of $0$ is $-1$ or $1$: it is at most $P\{y \langle w, x \rangle \le 0\}$.

Witness: `fourPoints_margin_bound`. -/
theorem misclassification_le_margin (inner : Measurable fun p : V × V => ⟪p.1, p.2⟫) (w : V) :
    risk P (misclassification {x | 0 < ⟪w, x⟫}) ≤ P.real {p | margin w p ≤ 0} ∧
    risk P (misclassification {x | 0 ≤ ⟪w, x⟫}) ≤ P.real {p | margin w p ≤ 0} :=
  risk_misclassification_le inner w

end VapnikChervonenkis.Bounds
