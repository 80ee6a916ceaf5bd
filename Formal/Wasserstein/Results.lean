module

public import Formal.Wasserstein.Confidence
public import Formal.Wasserstein.Rational
import Formal.Foundation.Measure.Tactic

/-!
# Distributionally robust logistic regression: Theorem 3

S. Shafieezadeh-Abadeh, P. Mohajerin Esfahani and D. Kuhn, *Advances in Neural Information
Processing Systems* 28, 2015.

The largest and the smallest probability of misclassification over a Wasserstein ball around the
data are the values of two linear programs, and they bracket the true risk. The paper takes features
in $\mathbb R^n$ with any norm; here they lie in any real normed space $V$. For an event that is
not measurable, $\mathbb P^N$ is the outer probability. `confidence_measurable` and
`confidence_inner` show that the confidence bounds do not lean on that.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε η : ℝ}

/-! ## The two risks -/

/-- **Definition 2** (the transport cost is a metric). For $\kappa > 0$,
$d((x,y),(x',y')) = \|x - x'\| + \kappa |y - y'|/2$ vanishes only on the diagonal, is symmetric and
obeys the triangle inequality.

Witness: `worked_example`. -/
theorem dist_is_metric (hκ : 0 < κ) (x y z : V × Bool) :
    (dist κ x y = 0 ↔ x = y) ∧ dist κ x y = dist κ y x ∧ dist κ x y ≤ dist κ x z + dist κ z y :=
  ⟨dist_eq_zero hκ, dist_comm, dist_triangle (le_of_lt hκ) x y z⟩

/-- **Definition 1** (the transport cost is measurable). A finite-dimensional space is separable,
and on a separable space $d$ is measurable for the product σ-algebra. So in the paper's setting
$\int d \, \mathrm d\Pi$ is an ordinary integral.

Witness: `confidence_witness`. -/
theorem dist_measurable (hκ : 0 < κ) (hV : FiniteDimensional V ∨ Separable V) :
    Measurable fun p : (V × Bool) × V × Bool => dist κ p.1 p.2 :=
  measurable_dist_of_separable (hV.elim (·.separable) id) (le_of_lt hκ)

/-- **Beyond the paper** (a closed form). Give sample $i$, with margin
$m_i = \hat y_i \langle \beta, \hat x_i \rangle$, the cost $c_i = \min(\kappa, m_i / \|\beta\|_*)$
if $m_i > 0$, and $0$ otherwise. Then $\mathfrak R_{\max}(\beta)$ is the fraction of the samples
that the budget $N \varepsilon$ buys, cheapest first and the last one in part.

Witness: `worked_example`. -/
theorem worstRisk_eq_knapsack (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) :
    worstRisk κ ε ξ β = ofReal (knapsack κ ε (fun i => margin β (ξ i)) β.opNorm) :=
  worstRisk_eq_ofReal (le_of_lt hκ) hε hN β

/-- **Beyond the paper** (a closed form for the best case). $\mathfrak R_{\min}(\beta)$ is one minus
the knapsack value of the negated margins.

Witness: `worked_example`. -/
theorem bestRisk_eq_knapsack (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) :
    bestRisk κ ε ξ β = ofReal (1 - knapsack κ ε (fun i => -margin β (ξ i)) β.opNorm) :=
  bestRisk_eq_ofReal (le_of_lt hκ) hε hN β

/-- **Beyond the paper** (the closed form solves a fractional knapsack). For $N \ge 1$, the greedy
value is the maximum of $\frac1N \sum_i p_i$ over $0 \le p_i \le 1$ with
$\sum_i p_i c_i \le N \varepsilon$.

Witness: `worked_example`. -/
theorem knapsack_isGreatest (κ : ℝ) (hε : 0 ≤ ε) (_hN : 1 ≤ N) (m : Fin N → ℝ) (b : ℝ) :
    IsGreatest {v | ∃ p : Fin N → ℝ,
      ((∀ i, 0 ≤ p i ∧ p i ≤ 1) ∧ ∑ i, p i * cost κ b (m i) ≤ N * ε) ∧ v = (∑ i, p i) / N}
      (knapsack κ ε m b) :=
  ⟨(exists_eq_knapsack κ hε m b).1, fun _ ⟨_, hp, value⟩ => value ▸ le_knapsack hε hp⟩

/-- **Beyond the paper** (exact evaluation). On rational data, the real knapsack value is the one
that the same definition computes in rational arithmetic. -/
theorem knapsack_rational (κ ε : Rat) (m : Fin N → Rat) (b : Rat) :
    knapsack (ratCast κ : ℝ) (ratCast ε) (fun i => ratCast (m i)) (ratCast b) =
      ratCast (knapsack κ ε m b) :=
  (ratCast_knapsack κ ε m b).symm

/-- **Theorem 3 (i)** (the worst-case risk). For $\kappa > 0$, $\varepsilon \ge 0$, $N \ge 1$ and
every $\beta$, zero included, program (10a) attains its minimum $v \in [0, 1]$, and
$$\sup_{\mathbb Q \in \mathbb B_\varepsilon(\hat{\mathbb P}_N)}
\mathbb Q[y \langle \beta, x \rangle \le 0] = v.$$

Witness: `worked_example`, `atomless_mem_ball`, `zero_weight`. -/
theorem worstRisk_eq (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool) (β : Dual ℝ V) :
    ∃ v ∈ Set.Icc 0 1, IsLeast (programA κ ε (fun i => margin β (ξ i)) β.opNorm) v ∧
      worstRisk κ ε ξ β = ofReal v :=
  ⟨_, knapsack_mem_Icc hε hN,
    isLeast_programA (le_of_lt hκ) hε hN β.opNorm_nonneg fun _ => opNorm_pos_of_margin_pos,
    worstRisk_eq_knapsack hκ hε hN ξ β⟩

/-- **Theorem 3 (i)–(ii)** (both risks are values of linear programs). For $\kappa > 0$,
$\varepsilon \ge 0$, $N \ge 1$ and every $\beta$, zero included, programs (10a) and (10b) attain
their minima $v, w \in [0, 1]$, and
$$\mathfrak R_{\max}(\beta) = v, \qquad \mathfrak R_{\min}(\beta) = 1 - w.$$

Witness: `worked_example`, `atomless_mem_ball`, `zero_weight`. -/
theorem risk_programs (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool) (β : Dual ℝ V) :
    ∃ v ∈ Set.Icc 0 1, ∃ w ∈ Set.Icc 0 1,
      IsLeast (programA κ ε (fun i => margin β (ξ i)) β.opNorm) v ∧
      IsLeast (programB κ ε (fun i => margin β (ξ i)) β.opNorm) w ∧
      worstRisk κ ε ξ β = ofReal v ∧ bestRisk κ ε ξ β = ofReal (1 - w) :=
  have ⟨v, range, least, worst⟩ := worstRisk_eq hκ hε hN ξ β
  ⟨v, range, _, knapsack_mem_Icc hε hN, least, isLeast_programB_margin (le_of_lt hκ) hε hN ξ β,
    worst, bestRisk_eq_knapsack hκ hε hN ξ β⟩

/-- **The risk and the margins**. The risk $\mathfrak R(\beta) = \mathbb P[y \ne f_\beta(x)]$ of the
logistic classifier is the probability of a measurable event, and
$$\mathbb P[y \langle \beta, x \rangle < 0] \le \mathfrak R(\beta) \le
\mathbb P[y \langle \beta, x \rangle \le 0].$$

Departure: the paper says that the risk equals the right side. That fails when the label $-1$ has
mass on the hyperplane (`risk_ne_nonpositive_margin`). -/
theorem risk_between_margins (P : Measure ℝ (V × Bool)) (β : Dual ℝ V) :
    MeasurableSet {z : V × Bool | z.2 ≠ classifier β z.1} ∧
      P {z | margin β z < 0} ≤ risk P β ∧ risk P β ≤ P {z | margin β z ≤ 0} :=
  ⟨measurableSet_misclassified β, measure_mono fun _ => misclassified_of_margin_neg,
    measure_mono fun _ => margin_nonpos_of_misclassified⟩

/-! ## Confidence bounds -/

variable {P : Measure ℝ (V × Bool)}

/-- **Theorem 3** (the inclusion of events behind the confidence clauses). On any sample whose ball
holds $\mathbb P$, every $\beta$ has
$\mathfrak R_{\min}(\beta) \le \mathfrak R(\beta) \le \mathfrak R_{\max}(\beta)$.

Witness: `confidence_witness`. -/
theorem risk_bounds_of_mem_ball {ξ : Fin N → V × Bool} (h : P ∈ ball κ ε (empirical ξ))
    (β : Dual ℝ V) : bestRisk κ ε ξ β ≤ risk P β ∧ risk P β ≤ worstRisk κ ε ξ β :=
  have between := (risk_between_margins P β).2
  ⟨le_trans (bestRisk_le h β) between.1, le_trans between.2 (le_worstRisk h β)⟩

variable [IsProbabilityMeasure P]

/-- **Beyond the paper** (both bounds for all weights at once). If
$\mathbb P^N\{\mathbb P \in \mathbb B_\varepsilon(\hat{\mathbb P}_N)\} \ge 1 - \eta$, then with
probability at least $1 - \eta$, not just $1 - 2\eta$, every $\beta$ has
$\mathfrak R_{\min}(\beta) \le \mathfrak R(\beta) \le \mathfrak R_{\max}(\beta)$.
Where an event is not measurable, its probability is the outer one. `confidence_measurable` gives a
measurable event.

Witness: `confidence_witness`. -/
theorem confidence_uniform (h : 1 - η ≤ (P.iid N).real {ξ | P ∈ ball κ ε (empirical ξ)}) :
    1 - η ≤ (P.iid N).real
      {ξ | ∀ β, bestRisk κ ε ξ β ≤ risk P β ∧ risk P β ≤ worstRisk κ ε ξ β} :=
  le_trans h (measureReal_mono fun _ => risk_bounds_of_mem_ball)

/-- **Theorem 3 (i)** (the upper confidence bound). Let the samples be i.i.d. from $\mathbb P$, with
$\mathbb P^N\{\mathbb P \in \mathbb B_\varepsilon(\hat{\mathbb P}_N)\} \ge 1 - \eta$. For any
$\hat\beta$ that depends on the samples,
$\mathbb P^N\{\mathfrak R(\hat\beta) \le \mathfrak R_{\max}(\hat\beta)\} \ge 1 - \eta$.

Departure: the paper gets the hypothesis from its radius (8) and the concentration bound of its
Theorem 2, which are not formalized. "With probability" is read as "with probability at least", and
as outer probability where the event is not measurable. `confidence_measurable` gives the inner one.

Witness: `confidence_witness`. -/
theorem confidence_upper (h : 1 - η ≤ (P.iid N).real {ξ | P ∈ ball κ ε (empirical ξ)})
    (β : (Fin N → V × Bool) → Dual ℝ V) :
    1 - η ≤ (P.iid N).real {ξ | risk P (β ξ) ≤ worstRisk κ ε ξ (β ξ)} :=
  calc 1 - η ≤ _ := confidence_uniform h
    _ ≤ _ := measureReal_mono fun ξ bounds => (bounds (β ξ)).2

/-- **Theorem 3 (ii)** (the lower confidence bound). Under the same hypothesis, for any $\hat\beta$
that depends on the samples,
$\mathbb P^N\{\mathfrak R_{\min}(\hat\beta) \le \mathfrak R(\hat\beta)\} \ge 1 - \eta$.

Departure: as for `confidence_upper`.

Witness: `confidence_witness`. -/
theorem confidence_lower (h : 1 - η ≤ (P.iid N).real {ξ | P ∈ ball κ ε (empirical ξ)})
    (β : (Fin N → V × Bool) → Dual ℝ V) :
    1 - η ≤ (P.iid N).real {ξ | bestRisk κ ε ξ (β ξ) ≤ risk P (β ξ)} :=
  calc 1 - η ≤ _ := confidence_uniform h
    _ ≤ _ := measureReal_mono fun ξ bounds => (bounds (β ξ)).1

/-- **Theorem 3** (the two-sided confidence bound). Under the same hypothesis, for any $\hat\beta$
that depends on the samples,
$$\mathbb P^N\{\mathfrak R_{\min}(\hat\beta) \le \mathfrak R(\hat\beta) \le
\mathfrak R_{\max}(\hat\beta)\} \ge 1 - 2\eta.$$

Departure: as for `confidence_upper`.

Witness: `confidence_witness`. -/
theorem confidence_two_sided (h : 1 - η ≤ (P.iid N).real {ξ | P ∈ ball κ ε (empirical ξ)})
    (β : (Fin N → V × Bool) → Dual ℝ V) : 1 - 2 * η ≤ (P.iid N).real
      {ξ | bestRisk κ ε ξ (β ξ) ≤ risk P (β ξ) ∧ risk P (β ξ) ≤ worstRisk κ ε ξ (β ξ)} :=
  have level : 1 - η ≤ 1 → 1 - 2 * η ≤ 1 - η := by deduce
  calc 1 - 2 * η ≤ 1 - η := by linarith only [le_trans h measureReal_le_one]
    _ ≤ _ := confidence_uniform h
    _ ≤ _ := measureReal_mono fun ξ bounds => bounds (β ξ)

/-- **Beyond the paper** (the bounds hold on a measurable event). Let $V$ be finite-dimensional, as
in the paper, or just separable. Under the same hypothesis, even read as an outer probability, there
is one measurable event of probability at least $1 - \eta$ on which both bounds hold for every
$\beta$. So the confidence clauses hold for inner probability, whatever $\hat\beta$ is.

Witness: `confidence_witness`. -/
theorem confidence_measurable (hV : FiniteDimensional V ∨ Separable V) (hκ : 0 < κ) (hε : 0 ≤ ε)
    (hN : 1 ≤ N) (h : 1 - η ≤ (P.iid N).real {ξ | P ∈ ball κ ε (empirical ξ)}) :
    ∃ E, MeasurableSet E ∧ 1 - η ≤ (P.iid N).real E ∧
      ∀ ξ ∈ E, ∀ β, bestRisk κ ε ξ β ≤ risk P β ∧ risk P β ≤ worstRisk κ ε ξ β :=
  ⟨{ξ | NearInMean κ ε P ξ}, measurableSet_nearInMean (hV.elim (·.separable) id) (le_of_lt hκ) hN,
    le_trans h (measureReal_mono fun _ => nearInMean_of_mem_ball hε),
    fun _ near => NearInMean.risk_bounds near (le_of_lt hκ) hε hN⟩

/-- **Beyond the paper** (the probability of failure, in any normed space). The outer probability
that some $\beta$ breaks one of the bounds is at most the outer probability that the ball misses
$\mathbb P$.

Witness: `confidence_witness`. -/
theorem confidence_failure (κ ε : ℝ) (N : Nat) :
    (P.iid N).real {ξ | ∃ β, risk P β < bestRisk κ ε ξ β ∨ worstRisk κ ε ξ β < risk P β} ≤
      (P.iid N).real {ξ | P ∉ ball κ ε (empirical ξ)} :=
  measureReal_mono fun _ ⟨β, broken⟩ inside =>
    have bounds := risk_bounds_of_mem_ball inside β
    broken.elim (not_lt.2 bounds.1) (not_lt.2 bounds.2)

/-- **Beyond the paper** (inner probability, in any normed space). If the ball holds $\mathbb P$ on
a measurable event of probability at least $1 - \eta$, then the outer probability that some $\beta$
breaks one of the bounds is at most $\eta$.

Witness: `confidence_witness`. -/
theorem confidence_inner {E : Set (Fin N → V × Bool)} (hE : MeasurableSet E)
    (inside : ∀ ξ ∈ E, P ∈ ball κ ε (empirical ξ)) (h : 1 - η ≤ (P.iid N).real E) :
    (P.iid N).real {ξ | ∃ β, risk P β < bestRisk κ ε ξ β ∨ worstRisk κ ε ξ β < risk P β} ≤ η :=
  calc _ ≤ _ := confidence_failure κ ε N
    _ ≤ (P.iid N).real Eᶜ := measureReal_mono fun ξ => mt (inside ξ)
    _ = 1 - (P.iid N).real E := measureReal_compl hE
    _ ≤ η := by linarith only [h]

end Wasserstein
