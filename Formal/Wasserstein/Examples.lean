module

public import Formal.Wasserstein.Blur
public import Formal.Wasserstein.Instances
public import Formal.Wasserstein.Results

/-!
# Wasserstein risk bounds: witnesses and a counterexample

The concrete examples lie in the plane with the 1-norm, whose dual norm is the maximum norm.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε : ℝ}

/-- **Witness** (a worked data set). Take $\beta = (3, -1)$, of dual norm $3$, and the samples
$((-2,0),+1)$, $((1,1),-1)$, $((1,2),+1)$ and $((0,4),-1)$, half of which it misclassifies. For
$\kappa = 1$ and $\varepsilon = 1/4$, $\mathfrak R_{\min} = 1/6$ and $\mathfrak R_{\max} = 11/12$.
Each extreme moves one feature to the hyperplane and flips part of one label. -/
theorem worked_example : (weight ℝ).opNorm = 3 ∧
    bestRisk 1 (1 / 4) (samples ℝ) (weight ℝ) = ofReal (1 / 6) ∧
    worstRisk 1 (1 / 4) (samples ℝ) (weight ℝ) = ofReal (11 / 12) :=
  ⟨opNorm_weight, bestRisk_samples, worstRisk_samples⟩

/-- **Example** (solutions of the two programs). For the margins $-6, -2, 1, 4$ of the worked
example, these feasible points of (10a) and (10b) have the values $11/12$ and $5/6 = 1 - 1/6$. The
proof evaluates the constraints in rational arithmetic. -/
theorem worked_example_solutions :
    let m : Fin 4 → Rat := fun | 0 => -6 | 1 => -2 | 2 => 1 | 3 => 4
    let a : Variables Rat 4 :=
      { lam := 1, s := fun | 0 | 1 => 1 | 2 => 2 / 3 | 3 => 0
        r := fun | 0 | 1 => 0 | 2 | 3 => 1 / 3, t := fun _ => 0 }
    let b : Variables Rat 4 :=
      { lam := 1, s := fun | 0 => 0 | 1 => 1 / 3 | 2 | 3 => 1
        r := fun | 0 | 1 => 1 / 3 | 2 | 3 => 0, t := fun _ => 0 }
    FeasibleA 1 m 3 a ∧ objective (1 / 4) a = 11 / 12 ∧
      FeasibleB 1 m 3 b ∧ objective (1 / 4) b = 5 / 6 := by
  decide +kernel

/-- **Witness** (a measure in the ball that is not discrete). The ball of the worked example holds
a probability measure that gives every point mass zero: each sample is spread uniformly along a
segment of length $1/4$. -/
theorem atomless_mem_ball : ∃ Q ∈ ball 1 (1 / 4) (empirical (samples ℝ)), ∀ z, Q {z} = 0 :=
  have length : ‖point (1 / 4 : ℝ) 0‖ = 1 / 4 := by
    rw [norm_point, abs_zero, add_zero, abs_of_nonneg (by sign)]
  exists_atomless_mem_ball (by decide) (ne_of_gt (by rw [length]; sign)) (le_of_eq length) _

/-- **Witness** (the confidence hypothesis can be met). Let the feature be $(1, 0)$ and the label
$+1$ with probability $9/10$, and take $N = 2$, $\kappa = 1$ and $\varepsilon = 1/10$. The ball
holds $\mathbb P$ on a measurable event of probability $1 - \eta$, for $\eta = 19/100$. It does not
always: it misses $\mathbb P$ when both labels are $-1$. -/
theorem confidence_witness : FiniteDimensional (L1Space ℝ 2) ∧
    1 - 19 / 100 ≤ ((noisy ℝ).iid 2).real {ξ | noisy ℝ ∈ ball 1 (1 / 10) (empirical ξ)} ∧
    (∃ E, MeasurableSet E ∧ (∀ ξ ∈ E, noisy ℝ ∈ ball 1 (1 / 10) (empirical ξ)) ∧
      ((noisy ℝ).iid 2).real E = 1 - 19 / 100) ∧
    noisy ℝ ∉ ball 1 (1 / 10) (empirical fun _ : Fin 2 => (point 1 0, false)) :=
  have ⟨_, _, inside, likely⟩ := exists_noisy_event (ℝ := ℝ)
  ⟨L1Space.finiteDimensional, likely ▸ measureReal_mono inside, exists_noisy_event,
    noisy_notMem_ball⟩

/-- **Witness** (the weight zero). Every point lies on the hyperplane of $\beta = 0$, so for all
data and every radius, zero included, $\mathfrak R_{\min}(0) = 0$ and
$\mathfrak R_{\max}(0) = 1$. -/
theorem zero_weight (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool) :
    bestRisk κ ε ξ 0 = 0 ∧ worstRisk κ ε ξ 0 = 1 := by
  simp [bestRisk_eq_knapsack hκ hε hN, worstRisk_eq_knapsack hκ hε hN, margin, knapsack_zero hε hN]

/-- **Counterexample** (the risk is not the probability of a nonpositive margin). For any $\beta$,
put all mass on the feature $0$ with the label $-1$. The classifier answers $-1$ there, so the risk
is $0$, while $\mathbb P[y \langle \beta, x \rangle \le 0] = 1$.

As printed: The risk of a linear classifier is taken to be the probability of a margin $\le 0$.

Repair: `risk_between_margins` puts it between that and the probability of a margin $< 0$. -/
theorem risk_ne_nonpositive_margin (β : Dual ℝ V) :
    ∃ P : Measure ℝ (V × Bool), IsProbabilityMeasure P ∧
      risk P β = 0 ∧ P {z | margin β z ≤ 0} = 1 := by
  refine ⟨.dirac (0, false), inferInstance, ?_, Measure.dirac_apply_of_mem (by simp)⟩
  rw [risk, Measure.dirac_apply _ (measurableSet_misclassified β)]
  simp [classifier_eq, lt_irrefl]

end Wasserstein
