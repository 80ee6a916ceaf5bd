module

public import Formal.BestArm.Stopping.BernoulliBet
public import Formal.BestArm.Stopping.GaussianBet
public import Formal.BestArm.Stopping.Statistic
public import Formal.BestArm.Stopping.Thresholds

/-!
# Optimal Best Arm Identification: Chernoff's stopping rule

A. Garivier and E. Kaufmann, COLT 2016, arXiv:1602.04589v2.

An arm is declared best once its generalized likelihood ratio statistic against every other arm
exceeds a threshold. The guarantees hold under every strategy `s`, which may split the draws in any
way and quit at any time. They bound the probability that a wrong arm is *ever* declared, so the
rule may be checked after each draw. There are $K \ge 2$ arms.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal ExpFamily

variable {ℝ : Type} [Reals ℝ] {K n m t : Nat} {β δ x y : ℝ} {μ : Fin K → ℝ} {i : Fin K}

/-! ## What the rule computes -/

/-- **Counts and totals suffice**. The rule reads a history only through the number and the sum of
each arm's rewards. -/
theorem declaresBy_iff {F : ExpFamily ℝ} {β : Nat → Nat → ℝ} {h : History ℝ K t} {a : Fin K} :
    DeclaresBy F β h a ↔ CountsDeclare F β (count h) (total h) a := .rfl

/-- **The rule is the paper's**. If both averages are means of the family, the first arm beats the
second just when its average is the larger and the paper's statistic
$Z = (n + m) I_{n / (n + m)}(x / n, y / m)$ exceeds the threshold.

Witness: `interior_witness`. -/
theorem separated_interior (F : ExpFamily ℝ) (hn : 0 < n) (hm : 0 < m) (hx : x / n ∈ F.meanSpace)
    (hy : y / m ∈ F.meanSpace) :
    Separated F β n m x y ↔ y / m < x / n ∧ β < pairCost F.d (n : ℝ) m (x / n) (y / m) :=
  separated_iff_of_mem hn hm hx hy

/-- **The Bernoulli statistic**. For $x$ successes in $n$ trials and $y$ in $m$, none or all
included, $Z = H(n, x) + H(m, y) - H(n + m, x + y)$ with
$H(n, x) = x \log \frac xn + (n - x) \log \frac{n - x}n$.

Witness: `boundary_witness`. -/
theorem separated_bernoulli (hn : 0 < n) (hm : 0 < m) (hx : x ∈ Icc 0 (n : ℝ))
    (hy : y ∈ Icc 0 (m : ℝ)) :
    Separated bernoulli β n m x y ↔ y / m < x / n ∧ β < statistic bernoulliFit (n : ℝ) m x y :=
  separated_iff_bernoulliFit hn hm hx hy

/-- **The Poisson statistic**. It has $H(n, x) = x \log \frac xn$, also for a total of $0$.

Witness: `boundary_witness`. -/
theorem separated_poisson (hn : 0 < n) (hm : 0 < m) (hx : 0 ≤ x) (hy : 0 ≤ y) :
    Separated poisson β n m x y ↔ y / m < x / n ∧ β < statistic poissonFit (n : ℝ) m x y :=
  separated_iff_poissonFit hn hm hx hy

/-- **The exponential statistic**. It has $H(n, x) = -n \log \frac xn$.

Witness: `interior_witness`. -/
theorem separated_exponential (hn : 0 < n) (hm : 0 < m) (hx : 0 < x) (hy : 0 < y) :
    Separated exponential β n m x y ↔
      y / m < x / n ∧ β < statistic exponentialFit (n : ℝ) m x y :=
  separated_iff_exponentialFit hn hm hx hy

/-- **The Gaussian statistic**. It has $H(n, x) = x^2 / (2 \sigma^2 n)$.

Witness: `interior_witness`. -/
theorem separated_gaussian {σ : ℝ} (hσ : 0 < σ) (hn : 0 < n) (hm : 0 < m) :
    Separated (gaussian σ hσ) β n m x y ↔
      y / m < x / n ∧ β < statistic (gaussianFit σ) (n : ℝ) m x y :=
  separated_iff_gaussianFit hn hm hσ

/-- **A declared arm leads**. If an arm is declared, it and every other arm have been drawn, and its
average is the larger. So at most one arm is declared, and none while the best averages tie.

Witness: `declared_witness`. -/
theorem declared_leads (F : ExpFamily ℝ) {β : Nat → Nat → ℝ} {h : History ℝ K t} {a b : Fin K}
    (declared : DeclaresBy F β h a) (other : b ≠ a) :
    0 < count h a ∧ 0 < count h b ∧ total h b / count h b < total h a / count h a :=
  have beats := declared b other
  ⟨beats.count_pos.1, beats.count_pos.2, beats.average_lt⟩

/-! ## Guarantees -/

/-- **Beyond the paper** (a tighter Bernoulli threshold). With the threshold
$\log \frac{4 \sqrt{n m} (K - 1)}\delta$ for two arms drawn $n$ and $m$ times, the probability that
an arm is ever declared which is not the unique best is at most $\delta$. Under a tie for the best
arm, that bounds the probability of any declaration.

Witness: `declared_witness`, `tie_witness`. -/
theorem chernoff_correct_bernoulli_tight (s : Strategy ℝ K) (hK : 2 ≤ K) (hδ : 0 < δ)
    (hμ : IsModel bernoulli μ) :
    s.visitProb bernoulli μ (fun _ h =>
      ∃ a, ¬IsBestArm μ a ∧ DeclaresBy bernoulli (bernoulliThreshold K δ) h a) ≤ ofReal δ :=
  ((hasTwoSidedBets_bernoulli hK hδ).isRare_not_best hK hδ hμ).visitProb_le s fun _ =>
    measurableSet_exists_declaresBy _ _ _

/-- **Theorem 10** (Chernoff's rule for Bernoulli arms). With the threshold
$\log \frac{2 t (K - 1)}\delta$ and any sampling rule, the probability that an arm is ever declared
which is not the unique best is at most $\delta$.

Departure: the model need not have a unique best arm, and the bound is on a wrong declaration at any
time, not only on the first.

Witness: `declared_witness`, `tie_witness`. -/
theorem chernoff_correct_bernoulli (s : Strategy ℝ K) (hK : 2 ≤ K) (hδ : 0 < δ)
    (hμ : IsModel bernoulli μ) :
    s.visitProb bernoulli μ (fun t h =>
      ∃ a, ¬IsBestArm μ a ∧ Declares bernoulli (log (2 * t * (K - 1) / δ)) h a) ≤ ofReal δ :=
  visitProb_declares_le ((hasTwoSidedBets_bernoulli hK hδ).isRare_not_best hK hδ hμ) s
    fun _ _ _ => bernoulliThreshold_le hK hδ

/-- **Beyond the paper** (a Gaussian threshold). For Gaussian arms of known variance, with the
threshold $(1 + \frac 1{\min(n, m)}) \log \frac{\sqrt{(n + 1)(m + 1)} (K - 1)}\delta$, the
probability that an arm is ever declared which is not the unique best is at most $\delta$.

Witness: `declared_witness`, `tie_witness`. -/
theorem chernoff_correct_gaussian {σ : ℝ} (hσ : 0 < σ) (s : Strategy ℝ K) (hK : 2 ≤ K)
    (hδ : 0 < δ) (μ : Fin K → ℝ) :
    s.visitProb (gaussian σ hσ) μ (fun _ h =>
      ∃ a, ¬IsBestArm μ a ∧ DeclaresBy (gaussian σ hσ) (gaussianThreshold K δ) h a) ≤ ofReal δ :=
  ((hasTwoSidedBets_gaussian hσ hK hδ).isRare_not_best hK hδ fun _ =>
    mem_gaussian_meanSpace hσ _).visitProb_le s fun _ => measurableSet_exists_declaresBy _ _ _

/-- **Beyond the paper** (every family, by the draws of the pair). Let $i$ be any arm with the
largest mean. With `threshold` taken at $n + m$ for two arms drawn $n$ and $m$ times, the
probability that an arm other than $i$ is ever declared is at most $\delta$.

Witness: `declared_witness`, `tie_witness`. -/
theorem chernoff_correct_tight (F : ExpFamily ℝ) (s : Strategy ℝ K) (hK : 2 ≤ K) (hδ : 0 < δ)
    (small : δ ≤ 1) (hμ : IsModel F μ) (top : ∀ a, μ a ≤ μ i) :
    s.visitProb F μ (fun _ h => ∃ a ≠ i, DeclaresBy F (pairThreshold K δ) h a) ≤ ofReal δ :=
  ((hasBets_pairThreshold hK hδ small F).isRare_other hK hδ hμ top).visitProb_le s fun _ =>
    measurableSet_exists_declaresBy _ _ _

/-- **Theorem 10 for every family**. Let $i$ be any arm with the largest mean.
With any sampling rule and the threshold
$$\log \frac{9 (K - 1) B (\sqrt t + B)^2}{4 \delta}, \qquad
B = 14 + \frac 32 \log \frac{(K - 1) t}\delta,$$
the probability that an arm other than $i$ is ever declared is at most $\delta$.

Departure: Theorem 10 is about Bernoulli arms. This threshold is not the paper's, and comes from a
mixture of likelihood ratios.

Witness: `declared_witness`, `tie_witness`. -/
theorem chernoff_correct (F : ExpFamily ℝ) (s : Strategy ℝ K) (hK : 2 ≤ K) (hδ : 0 < δ)
    (small : δ ≤ 1) (hμ : IsModel F μ) (top : ∀ a, μ a ≤ μ i) :
    s.visitProb F μ (fun t h => ∃ a ≠ i, Declares F (threshold K δ t) h a) ≤ ofReal δ :=
  visitProb_declares_le ((hasBets_pairThreshold hK hδ small F).isRare_other hK hδ hμ top) s
    fun _ _ _ hn _ => threshold_mono hK hδ small (Nat.add_pos_left hn _)

/-- **Beyond the paper** (a tie, in every family). In any model, with `threshold` taken at $n + m$,
the probability that an arm is ever declared which is not the unique best is at most
$\delta K / (K - 1)$. So two equal arms yield a winner with probability at most $2 \delta$.

Witness: `tie_witness`. -/
theorem chernoff_tie (F : ExpFamily ℝ) (s : Strategy ℝ K) (hK : 2 ≤ K) (hδ : 0 < δ) (small : δ ≤ 1)
    (hμ : IsModel F μ) :
    s.visitProb F μ (fun _ h => ∃ a, ¬IsBestArm μ a ∧ DeclaresBy F (pairThreshold K δ) h a) ≤
      ofReal (K * (δ / (K - 1))) :=
  ((hasBets_pairThreshold hK hδ small F).isRare_not_best hK hδ hμ).visitProb_le s fun _ =>
    measurableSet_exists_declaresBy _ _ _

end BestArm
