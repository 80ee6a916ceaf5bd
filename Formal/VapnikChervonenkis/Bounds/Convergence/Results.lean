module

public import Formal.VapnikChervonenkis.Bounds.Convergence.AlmostSure
public import Formal.VapnikChervonenkis.Bounds.Convergence.Entropy
public import Formal.VapnikChervonenkis.Bounds.Rays

/-!
# Almost-sure convergence and entropy

V. N. Vapnik and A. Ya. Chervonenkis, *On the uniform convergence of relative frequencies of events
to their probabilities*, Theory of Probability and Its Applications 16(2), 1971: Theorems 3 and 4.

$S$ is a class of events, $ν_A$ is the frequency of $A$ among $l$ independent draws from $P$, and
$π^{(l)} = \sup_{A \in S} |ν_A - P(A)|$. The entropy $H^S(l)$ is the mean of
$\ln Δ^S(x_1, \dots, x_l)$.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction

variable {ℝ Z : Type} [Reals ℝ] [MeasurableSpace Z] (P : Measure ℝ Z) [IsProbabilityMeasure P]
  {S : Set (Set Z)} {l : Nat}

/-- **Theorem 3** (almost-sure convergence). If the growth function of a pointwise separable class
of events is not identically $2^r$, then $π^{(l)} \to 0$ with probability $1$.

Departure: pointwise separability is the measurability hypothesis. The paper asks for
$m^S(l) \le l^n + 1$, which by Theorem 1 comes to the same.

Paper: `Formal.VapnikChervonenkis.GrowthFunction`.

Witness: `rays_hypotheses`. -/
theorem frequency_tendsto_ae (hS : ∀ A ∈ S, MeasurableSet A)
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S))
    (fails : ∃ r, growthFunction S r ≠ 2 ^ r) :
    ∀ᵐ x ∂P.seq, ∀ ε > 0, ∃ L, ∀ l ≥ L, ∀ A ∈ S, |frequency A (initial l x) - P.real A| ≤ ε :=
  ae_frequency_tendsto hS separable fails

/-- **The theorem of Glivenko and Cantelli**. Under any distribution on the line, atoms allowed, the
empirical distribution function tends to the true one uniformly, with probability $1$. -/
theorem glivenko_cantelli (P : Measure ℝ ℝ) [IsProbabilityMeasure P] :
    ∀ᵐ x ∂P.seq, ∀ ε > 0, ∃ L, ∀ l ≥ L, ∀ a : ℝ,
      |frequency {y | y ≤ a} (initial l x) - P.real {y | y ≤ a}| ≤ ε :=
  (frequency_tendsto_ae P measurableSet_of_mem_rays isPointwiseSeparable_rays
    ⟨2, growthFunction_rays_two_ne ℝ⟩).mono fun _ converges ε hε =>
      (converges ε hε).imp fun _ late l hl a => late l hl _ ⟨a, rfl⟩

/-- **The supremum and the means are true ones**. For a nonempty, pointwise separable class of
events and $l \ge 1$, $π^{(l)}$ is the least bound on the deviations. It and $\ln Δ^S$ are bounded
random variables.

Witness: `rays_entropy`. -/
theorem deviation_entropy_defined (nonempty : S.Nonempty) (hS : ∀ A ∈ S, MeasurableSet A)
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S)) (hl : 1 ≤ l) :
    (∀ (z : Fin l → Z) c, frequencyDeviation P S z ≤ c ↔ ∀ A ∈ S, |frequency A z - P.real A| ≤ c) ∧
    BddMeasurable (frequencyDeviation (l := l) P S) ∧
    BddMeasurable fun z : Fin l → Z => log (index S z : ℝ) :=
  ⟨fun z _ => frequencyDeviation_le_iff nonempty z,
    bddMeasurable_frequencyDeviation nonempty hS separable hl,
    bddMeasurable_log_index nonempty hS separable⟩

/-- **Theorem 4** (the entropy criterion). For a nonempty, pointwise separable class of events,
$P\{π^{(l)} > ε\} \to 0$ for all $ε > 0$ if and only if
$$H^S(l) / l \to 0.$$

Departure: pointwise separability is the measurability hypothesis. The logarithm is natural, where
the paper's has the base $2$, which changes $H^S$ by a constant factor.

Paper: `Formal.VapnikChervonenkis.GrowthFunction`.

Witness: `rays_entropy`, `intervalUnions_entropy`. -/
theorem uniform_convergence_iff_entropy (nonempty : S.Nonempty) (hS : ∀ A ∈ S, MeasurableSet A)
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S)) :
    (∀ ε > 0, Tendsto (fun l => (P.iid l).real {z | ε < frequencyDeviation P S z}) 0) ↔
      Tendsto (fun l : Nat => entropy P S l / l) 0 :=
  tendsto_frequencyDeviation_iff nonempty hS separable

/-- **Beyond the paper** (Theorem 4 for a finite sample). For $l \ge 1$, $t > 0$ and $0 < s \le 1$,
$$E π^{(l)} \le \frac{2}{t} \frac{H^S(l) + \ln 2}{l} + t, \qquad
  \frac{H^S(l)}{l} \le s + \ln \tfrac{1}{s} \Big(4 E π^{(l)} + \frac{2}{\sqrt l}\Big).$$

Witness: `rays_entropy`. -/
theorem entropy_deviation_bounds (nonempty : S.Nonempty) (hS : ∀ A ∈ S, MeasurableSet A)
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S)) (hl : 1 ≤ l) :
    let mean := ∫ z, frequencyDeviation P S z ∂P.iid l
    (∀ t > 0, mean ≤ 2 / t * ((entropy P S l + log 2) / l) + t) ∧
    ∀ s > 0, s ≤ 1 → entropy P S l / l ≤ s + log (1 / s) * (4 * mean + 2 * (sqrt (l : ℝ) / l)) :=
  ⟨fun _ => integral_frequencyDeviation_le nonempty hS separable hl,
    fun _ => entropy_div_le nonempty hS separable hl⟩

end VapnikChervonenkis.Bounds
