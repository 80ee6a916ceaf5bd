module

public import Formal.Foundation.Statistics.PairMean
public import Formal.Foundation.Statistics.Staircase

/-!
# Exact intervals for rates, gaps, gains and areas

A model's recall has a random denominator, a gap between groups joins two rates, a gain over another
model compares two events on the same rows, and the area under the ROC curve is a mean over pairs.
Each has a confidence region here whose coverage holds for every distribution and every sample size.

Write $B(n, k, p)$ for the chance of at most $k$ successes in $n$ trials at the rate $p$. For $x$
successes in $n$ and $y$ in $m$, let $w = B(n, n - x, 1 - p) \, B(m, y, q)$. Fisher's p-value for
the rates $(p, q)$ is $w (1 - \log w)$. It is small if $p$ is too low or $q$ too high.
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {α β : Type} [MeasurableSpace α] [MeasurableSpace β]
  (P : Measure ℝ α) [IsProbabilityMeasure P] (Q : Measure ℝ β) [IsProbabilityMeasure Q] {a : ℝ}

/-- **Conditioning on strata**. Split the space into countably many strata. Suppose that a claim
about each holds with probability $1 - a$, for samples of every fixed size from its distribution, at
every level $a$. Then in one sample from the whole space, with probability $1 - δ$, the claims hold
at once for the draws of all the $G$ strata that occur, each at the level $δ / G$. Both $G$ and the
sizes of the subsamples are random.

Witness: `strata_witness`. -/
theorem strata_coverage {ι : Type} [Countable ι] [DecidableEq ι] {σ : α → ι}
    (hσ : ∀ g, MeasurableSet {x | σ x = g}) (p : ι → ℝ → (m : Nat) → (Fin m → α) → Prop)
    (valid : ∀ g a m, 0 < a → a < 1 →
      WithProbability ((P.cond {x | σ x = g}).iid m) (1 - a) (p g a m))
    {δ : ℝ} (h0 : 0 < δ) (h1 : δ < 1) (n : Nat) :
    WithProbability (P.iid n) (1 - δ) fun z => ∀ g ∈ occurring fun i => σ (z i),
      p g (δ / (occurring fun i => σ (z i)).length) _ (subsample {x | σ x = g} z) :=
  withProbability_subsamples hσ h0 h1 occurring (fun g => {x | σ x = g}) p
    (fun _ g _ => ⟨g, rfl⟩) valid

/-- **Two rates** (Fisher's method). For two independent samples, with probability $1 - 2a$,
Fisher's p-value for the true rates exceeds $a$, and so does the one with the two samples exchanged.
So bounds on their difference, their ratio and each alone all come from one event.

Witness: `two_rates_witness`. -/
theorem two_rates_coverage {A : Set α} {B : Set β} (hA : MeasurableSet A) (hB : MeasurableSet B)
    (ha : 0 ≤ a) (n m : Nat) : WithProbability ((P.iid n).prod (Q.iid m)) (1 - 2 * a) fun w =>
      PlausiblePair a n (countIn A w.1) m (countIn B w.2) (P.real A) (Q.real B) :=
  withProbability_plausiblePair hA hB ha n m

/-- **The paired gain**. Of $n$ draws, let $w$ fall in $A$ alone and $l$ in $B$ alone. Then $P(A) -
P(B) = p - (1 - p) q$, where $p$ is the rate of $w$ in $n$ and $q$ that of $l$ in $n - w$. With
probability $1 - 2a$, Fisher's p-value for these two rates exceeds $a$, and so does the one with $A$
and $B$ exchanged.

Witness: `paired_gain_witness`. -/
theorem paired_gain_coverage {A B : Set α} (hA : MeasurableSet A) (hB : MeasurableSet B)
    (ha : 0 ≤ a) (n : Nat) : WithProbability (P.iid n) (1 - 2 * a) fun z =>
      PlausibleGain a n (countIn (A ∩ Bᶜ) z) (countIn (B ∩ Aᶜ) z) (P.real A - P.real B) :=
  withProbability_plausibleGain hA hB ha n

/-- **The mean over pairs** (Hoeffding). Let $h$ take values in $[0, 1]$, with the mean $θ$ under
two independent draws, and the mean $u$ over all pairs from samples of $m$ and $n$. With probability
$1 - 2a$, for $k = \min(m, n)$ and every $t$,
$$k \, (t u - \log(1 - θ + θ e^t)) < \log(1 / a).$$
The supremum of the left side is $k \, \mathrm{kl}(u, θ)$.

Witness: `pair_mean_witness`. -/
theorem pair_mean_coverage {h : α → β → ℝ} (hh : Measurable fun p : α × β => h p.1 p.2)
    (unit : ∀ x y, h x y ∈ Set.Icc 0 1) (h0 : 0 < a) (h1 : a < 1) (m n : Nat) :
    WithProbability ((P.iid m).prod (Q.iid n)) (1 - 2 * a) fun w =>
      PlausibleByChernoff a (min m n) (pairMean h w.1 w.2) (∫ p, h p.1 p.2 ∂P.prod Q) :=
  withProbability_pairMean hh unit rfl h0 h1 m n

/-- **Binomial tails by blocks**. Whatever the blocks, `cdfBound` at the rate $p$ is at least $B(n,
k, q)$ for every rate $q \ge p$. The kernel computes it in a number of steps that need not grow with
$n$.

Witness: `blocks_witness`. -/
theorem blocks_bound (B : BinomialBlocks) (n k : Nat) {p : Rat} {q : ℝ} (hq : q ∈ Set.Icc 0 1)
    (le : p ≤ q) : binomialCDF n k q ≤ B.cdfBound n k p :=
  B.binomialCDF_le_cdfBound n k hq.1 hq.2 le

end Formal
