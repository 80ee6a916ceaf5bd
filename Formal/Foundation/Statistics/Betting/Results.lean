module

public import Formal.Foundation.Statistics.Bandit.Runs.Law
public import Formal.Foundation.Statistics.Betting.Arms
public import Formal.Foundation.Statistics.Betting.Mean
public import Formal.Foundation.Statistics.Betting.Ville
public import Formal.Foundation.Statistics.Comparisons

/-!
# Bounded means and experiments

To test a mean, bet against it. If the mean is true the bet is fair, and by Ville's inequality it
rarely grows large, however long one plays and whenever one looks. The means against which no bet
has won are thus a confidence region at all times. No family of distributions is assumed, only a
range.
-/

@[expose] public section

namespace Formal.Betting

open Set ENNReal Bandit

variable {ℝ : Type} [Reals ℝ] {α : Type} [MeasurableSpace α] {K : Nat} {δ lo hi : ℝ}

/-- **Ville's inequality** (independent draws). Let $g \ge 0$ have a mean of at most $1$. Then for
independent draws $x_0, x_1, \dots$,
$$P\Big(\exists t : \prod_{i < t} g(x_i) \ge 1 / \delta\Big) \le \delta.$$

Witness: `double_or_nothing`. -/
theorem ville (P : Measure ℝ α) [IsProbabilityMeasure P] {g : α → ℝ} (hg : Measurable g)
    (nonneg : ∀ x, 0 ≤ g x) (fair : ∫⁻ x, ofReal (g x) ∂P ≤ 1) (hδ : 0 < δ) :
    P.seq.real {x | ∃ t : Nat, 1 / δ ≤ ∏ i : Fin t, g (x i)} ≤ δ :=
  measureReal_exists_le_prod hg nonneg fair hδ

/-- **Ville's inequality** (adaptive strategies). Let the arms have any distributions, and let $f$
be a function of the history that starts at $1$ or less, and that no draw raises on average. In
every run of every strategy, on any probability space, $f$ ever reaches $1 / \delta$ with
probability at most $\delta$. That probability is `visitProb`.

Witness: `run_witness`. -/
theorem ville_adaptive {ν : Bandit ℝ K} {f : (t : Nat) → History ℝ K t → ENNReal ℝ}
    (fair : ν.IsFair f) (start : f 0 Fin.elim0 ≤ 1) (hδ : 0 < δ) {s : Strategy ℝ K}
    {P : Measure ℝ α} [IsProbabilityMeasure P] {A : Nat → α → Move K} {X : Nat → α → ℝ}
    (run : ν.IsRun s P A X) :
    ν.visitProb s (fun t h => ofReal (1 / δ) ≤ f t h) =
      P {ω | ∃ t, ω ∈ lasts A t ∧ ofReal (1 / δ) ≤ f t (historyOf A X t ω)} ∧
    ν.visitProb s (fun t h => ofReal (1 / δ) ≤ f t h) ≤ ofReal δ :=
  have events (t : Nat) :=
    measurableSet_le (measurable_const (b := ofReal (1 / δ))) (fair.measurable t)
  ⟨run.visitProb_eq events, (fair.isRare start hδ fun _ _ => id).visitProb_le s events⟩

/-- **A bounded mean**. Let $X$ lie in $[lo, hi]$, and draw it $n$ times. With probability at least
$1 - \delta$, the mean lies in every interval against whose two ends `varianceBet` has reached
$2 / \delta$. The bet reads only the count, the sum and the sum of squares.

Witness: `mean_witness`. -/
theorem bounded_mean (P : Measure ℝ α) [IsProbabilityMeasure P] {X : α → ℝ} (proper : lo < hi)
    (hX : Measurable X) (range : ∀ᵐ x ∂P, X x ∈ Icc lo hi) (hδ : 0 < δ) (n : Nat) :
    WithProbability (P.iid n) (1 - δ) fun z =>
      ∀ L U, MeanIntervalOK lo hi δ (.of fun i => X (z i)) L U → ∫ x, X x ∂P ∈ Icc L U :=
  withProbability_meanIntervalOK proper hX range hδ n

/-- **Rates at all times**. Let a control and $K$ other arms have any distributions on $[0, 1]$,
with means of $0$ and $1$ allowed, and fix $k > 0$. Under every strategy, the centred bets against
the true means of the control and of some other arm *ever* multiply to $K / \delta$ with probability
at most $\delta$.

Witness: `rates_witness`. -/
theorem rates_at_all_times {ν : Bandit ℝ (K + 1)} (within : ν.Within 0 1) {k : ℝ} (hk : 0 < k)
    (hδ : 0 < δ) (s : Strategy ℝ (K + 1)) :
    ν.visitProb s (fun _ h => ¬Plausible (centred k) δ (moments h) ν.mean) ≤ ofReal δ :=
  have bets (a) := isMomentBet_centred hk (within a)
  (isRare_not_plausible bets hδ).visitProb_le s (measurableSet_not_plausible bets)

/-- **Bounded means at all times**. The same holds for arms with any distributions on $[lo, hi]$,
and the bet that follows the variance, with any number $J \ge 1$ of stakes.

Witness: `means_witness`. -/
theorem means_at_all_times {ν : Bandit ℝ (K + 1)} (proper : lo < hi) (within : ν.Within lo hi)
    {J : Nat} (hJ : 0 < J) (hδ : 0 < δ) (s : Strategy ℝ (K + 1)) :
    ν.visitProb s (fun _ h => ¬Plausible (twoSided J lo hi) δ (moments h) ν.mean) ≤ ofReal δ :=
  have bets (a) := isMomentBet_twoSided hJ proper (within a)
  (isRare_not_plausible bets hδ).visitProb_le s (measurableSet_not_plausible bets)

/-- **Rates at one look**. Read a fixed number of independent draws of a control and of each of $K$
other arms. With probability at least $1 - \delta$, for no other arm does Fisher's combination of
the two exact binomial tests, at the level $\delta / 2K$ in either direction, reject its true rate
together with the control's.

Witness: `one_look_witness`. -/
theorem rates_at_one_look (P : Fin (K + 1) → Measure ℝ α) [∀ a, IsProbabilityMeasure (P a)]
    {A : Set α} (hA : MeasurableSet A) (hδ : 0 < δ) (n : Fin (K + 1) → Nat) :
    WithProbability (Measure.pi fun a => (P a).seq) (1 - δ) fun ω =>
      PlausibleRates δ n (fun a => countIn A (initial (n a) (ω a))) fun a => (P a).real A :=
  withProbability_plausibleRates P hA hδ n

end Formal.Betting
