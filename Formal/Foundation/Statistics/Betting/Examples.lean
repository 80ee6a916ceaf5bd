module

public import Formal.Foundation.Probability.Sequence.Coins
public import Formal.Foundation.Statistics.Bandit.Runs.Randomized
public import Formal.Foundation.Statistics.Betting.Results

/-!
# Bounded means and experiments: witnesses

Distributions that meet the hypotheses, and rewards on which the rules do exclude some means.
-/

@[expose] public section

namespace Formal.Betting

open Set ENNReal Bandit Tactic

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (double or nothing). A gambler who stakes everything on each toss of a fair coin
ever multiplies their money by $1/\delta$ with probability at most $\delta$. -/
theorem double_or_nothing {δ : ℝ} (hδ : 0 < δ) :
    (halvedCoin ℝ 1).seq.real {x | ∃ t : Nat, 1 / δ ≤ ∏ i : Fin t, if x i then 2 else 0} ≤ δ := by
  have stake (x : Bool) : (if x then 2 else 0) =
      ({true} : Set Bool).indicator (fun _ => (2 : ℝ)) x := by cases x <;> simp
  simp only [stake]
  refine ville _ (measurable_const.indicator trivial)
    (fun x => by cases x <;> simp [le_refl, le_of_lt zero_lt_two]) ?_ hδ
  have pays (x : Bool) : ofReal (({true} : Set Bool).indicator (fun _ => (2 : ℝ)) x) =
      ({true} : Set Bool).indicator (fun _ => ofReal 2) x := by cases x <;> simp
  rw [lintegral_congr pays, lintegral_indicator_const (s := {true}) trivial, halvedCoin_true,
    ← ofReal_mul (by positivity), ← ofReal_one]
  exact ofReal_le_ofReal (by norm_num)

private theorem uniform_within : ∀ᵐ x ∂uniform ℝ, x ∈ Icc 0 1 :=
  (uniform_apply (measurableSet_Icc 0 1).compl).trans
    (measure_mono_null (t := ∅) (fun _ both => both.1 both.2) measure_empty)

/-- **Witness** (a mean). The uniform distribution lies in $[0, 1]$. And $1000$ values with the
average $1/2$ and its variance give the interval $[0.468, 0.532]$ at the level $0.05$. -/
theorem mean_witness : (∀ᵐ x ∂uniform ℝ, x ∈ Icc 0 1) ∧
    MeanIntervalOK ((0 : Rat) : ℝ) (1 : Rat) (0.05 : Rat) (.cast ℝ ⟨1000, 500, 1000 / 3⟩)
      (0.468 : Rat) (0.532 : Rat) :=
  ⟨uniform_within ℝ, isMeanInterval_sound (by decide +kernel)⟩

/-- A control that never pays, and an arm whose rewards are uniform on `[0, 1]`. -/
noncomputable def deadControl : Bandit ℝ 2 where
  law a := if a = 0 then .dirac 0 else uniform ℝ
  isProbabilityMeasure a := by split <;> infer_instance

private theorem deadControl_within : (deadControl ℝ).Within 0 1 := by
  intro a
  dsimp only [deadControl]
  split
  · exact (Measure.dirac_apply _ (measurableSet_Icc 0 1).compl).trans
      (indicator_of_notMem (fun outside => outside ⟨le_refl 0, zero_le_one⟩))
  · exact uniform_within ℝ

/-- **Witness** (a run). On `deadControl`, the centred bet on the second arm is a fair process that
starts at $1$ or less, and every strategy has a run. -/
theorem run_witness (s : Strategy ℝ 2) :
    let ν := deadControl ℝ
    let f (t : Nat) (h : History ℝ 2 t) := centred 10 (ν.mean 1) (moments h 1)
    ν.IsFair f ∧ f 0 Fin.elim0 ≤ 1 ∧
      ∃ P : Measure ℝ (Nat → ℝ × (Fin 2 → ℝ)), IsProbabilityMeasure P ∧ ∃ A X, ν.IsRun s P A X :=
  have bet := (isMomentBet_centred (k := 10) (by positivity) (deadControl_within ℝ 1)).betsOn
  ⟨bet.isFair, bet.start, _, inferInstance, s.exists_isRun _⟩

/-- **Witness** (rates). The arms of `deadControl` lie in $[0, 1]$, and one has the mean $0$. A
single success of an arm excludes that mean for it. -/
theorem rates_witness : (deadControl ℝ).Within 0 1 ∧ (deadControl ℝ).mean 0 = 0 ∧
    centred (1000 : ℝ) 0 ⟨1, 1, 1⟩ = ∞ := by
  refine ⟨deadControl_within ℝ, ?_, ?_⟩
  · simp only [mean, deadControl, if_true, integral]
    rw [lintegral_dirac _ measurable_id.ofReal, lintegral_dirac _ measurable_id.neg.ofReal]
    simp
  · simp [centred, centredBet, lt_irrefl, ne_of_gt (zero_lt_one (K := ℝ))]

/-- **Witness** (bounded means). The arms of `deadControl` lie in $[0, 1]$. After $1000$ rewards
with the average $1/2$ and the uniform distribution's variance, the bet against the mean $0.45$ has
multiplied its stake by more than $1000$. -/
theorem means_witness : (deadControl ℝ).Within 0 1 ∧ ofReal 1000 ≤
    twoSided 3 ((0 : Rat) : ℝ) (1 : Rat) (0.45 : Rat) (.cast ℝ ⟨1000, 500, 1000 / 3⟩) := by
  refine ⟨deadControl_within ℝ, le_trans (ofReal_le_ofReal ?_) (value_twoSidedFloor_le (L := 0.45)
    (ratCast_lt.2 (by decide +kernel)) ?_ ?_ (le_refl _))⟩
  · simpa using Interval.Expr.le_sound ℝ (p := 32) (a := 1000)
      (b := twoSidedFloor 3 0 1 ⟨1000, 500, 1000 / 3⟩ 0.45) (by decide +kernel)
  · rw [← ratCast_natCast, ← ratCast_mul, ← ratCast_mul]
    exact ⟨ratCast_le.2 (by decide +kernel), ratCast_le.2 (by decide +kernel)⟩
  · exact ⟨ratCast_le.2 (by decide +kernel), ratCast_le.2 (by decide +kernel)⟩

/-- **Witness** (one look). Three coins with the rates $1$, $1/2$ and $1/4$ are tossed $100$ times
each. With probability $0.95$, those rates are plausible. -/
theorem one_look_witness :
    WithProbability (Measure.pi fun a : Fin 3 => (halvedCoin ℝ a).seq) (1 - 1 / 20) fun ω =>
      PlausibleRates (1 / 20) (fun _ => 100) (fun a => countIn {true} (initial 100 (ω a)))
        fun a : Fin 3 => (halvedCoin ℝ a).real {true} :=
  rates_at_one_look (fun a : Fin 3 => halvedCoin ℝ a) trivial (by positivity) _

end Formal.Betting
