module

public import Formal.Foundation.Statistics.Betting.Arms
public import Formal.Foundation.Statistics.Comparisons

/-!
# Experiments: the claim

A control and some other arms gave rewards. A rule says which means are plausible after them. The
claim is that the rule rarely excludes the true means, and that every finding holds of all the means
that it leaves plausible. So the findings hold at once.

The rule is tuned by the number of arms and by the planned size alone. Neither may depend on the
rewards, and an arm that has no row yet counts as an arm.
-/

@[expose] public section

namespace Formal.Certificate.Experiment

open Set ENNReal Betting

/-! ## Findings -/

/-- The two ends of an interval. -/
structure Bounds where
  /-- The lower end. -/
  lower : Rat
  /-- The upper end. -/
  upper : Rat

/-- The ends of an interval for a ratio. -/
structure Ratio where
  /-- The lower end. -/
  lower : Rat
  /-- The upper end, if there is one. -/
  upper : Option Rat

/-- The control. -/
structure Control where
  /-- The count, the sum and the sum of squares of its rewards. -/
  rewards : Moments Rat
  /-- What is found of its mean. -/
  mean : Bounds

/-- Another arm. -/
structure Arm where
  /-- The count, the sum and the sum of squares of its rewards. -/
  rewards : Moments Rat
  /-- What is found of its mean. -/
  mean : Bounds
  /-- What is found of its mean less the control's. -/
  difference : Bounds
  /-- What is found of its mean over the control's, if anything is. -/
  ratio : Option Ratio

variable {ℝ : Type} [Reals ℝ] {K : Nat}

/-- The interval holds `x`. -/
def Bounds.Hold (b : Bounds) (x : ℝ) : Prop := x ∈ Icc (b.lower : ℝ) b.upper

/-- The interval holds `x / y`, and `y` is positive. Or else the ratio is infinite, and the interval
has no upper end. No interval holds `0 / 0`, or a ratio to a negative number. -/
def Ratio.Holds (r : Ratio) (x y : ℝ) : Prop :=
  (0 < y ∧ r.lower ≤ x / y ∧ ∀ upper ∈ r.upper, x / y ≤ (upper : Rat)) ∨
    (y = 0 ∧ 0 < x ∧ r.upper = none)

/-- The findings on an arm hold, where its mean is `x` and the control's is `y`. -/
def Arm.Holds (arm : Arm) (x y : ℝ) : Prop :=
  arm.mean.Hold x ∧ arm.difference.Hold (x - y) ∧ ∀ r ∈ arm.ratio, r.Holds x y

/-! ## Rules -/

/-- A rule that holds at all times. `planned` is the total number of rows intended. -/
inductive Bet
  /-- The centred bet, for rewards in `[0, 1]`. -/
  | rates (planned : Option Nat)
  /-- The bet that follows the variance, for rewards in `[lo, hi]`. -/
  | bounded (lo hi : Rat) (planned : Option Nat)

/-- How an experiment is read. -/
inductive Rule
  /-- At any time, as often as one likes. -/
  | always (bet : Bet)
  /-- One time, when each arm has a number of rewards, `0` or `1`, that was fixed beforehand. -/
  | once

/-- The imagined rewards of the centred bet, with `K` arms beside the control. -/
def prior (K : Nat) : Option Nat → Nat
  | some planned => max 1 (planned / (K + 1) / 6)
  | none => 1000

/-- The number of stakes of the bet that follows the variance. -/
def stakes (K : Nat) : Option Nat → Nat
  | some planned => stakesFor (planned / (K + 1))
  | none => stakesFor (10 ^ 7)

/-- The range of the rewards. -/
def Bet.range : Bet → Bounds
  | rates _ => ⟨0, 1⟩
  | bounded lo hi _ => ⟨lo, hi⟩

/-- The bet on each arm. -/
noncomputable def Bet.wealth (K : Nat) : Bet → Wealth ℝ
  | rates planned => centred (prior K planned : ℝ)
  | bounded lo hi planned => twoSided (stakes K planned) (lo : ℝ) hi

/-- The means `μ` lie in the range, and the bets against them have not won. -/
def Bet.Allows (bet : Bet) (δ : ℝ) (m : Fin (K + 1) → Moments ℝ) (μ : Fin (K + 1) → ℝ) : Prop :=
  (∀ a, bet.range.Hold (μ a)) ∧ Plausible (bet.wealth K) δ m μ

/-- After the rewards `m`, the rule leaves the means `μ` plausible. The arm `0` is the control. -/
def Rule.Allows (δ : ℝ) (m : Fin (K + 1) → Moments Rat) (μ : Fin (K + 1) → ℝ) : Rule → Prop
  | always bet => bet.Allows δ (fun a => (m a).cast ℝ) μ
  | once => PlausibleRates δ (fun a => (m a).count) (fun a => (m a).total.floor.toNat) μ

/-- The rule excludes the true means with probability at most `δ`.

A rule that holds always does so for arms with any distributions on the range, under every strategy,
and at all times together. The other does so for any rates, and any sizes `n` of the arms. -/
def Rule.RarelyErrs (K : Nat) (δ : ℝ) : Rule → Prop
  | always bet => ∀ (ν : Bandit ℝ (K + 1)) (s : Bandit.Strategy ℝ (K + 1)),
    ν.Within bet.range.lower bet.range.upper →
      ν.visitProb s (fun _ h => ¬bet.Allows δ (Bandit.moments h) ν.mean) ≤ ofReal δ
  | once => ∀ (P : Fin (K + 1) → Measure ℝ Bool) [∀ a, IsProbabilityMeasure (P a)] n,
    WithProbability (Measure.pi fun a => (P a).seq) (1 - δ) fun ω =>
      PlausibleRates δ n (fun a => countIn {true} (initial (n a) (ω a))) fun a => (P a).real {true}

/-- The rule rarely errs, and all the findings hold of any means that it leaves plausible. -/
def Claim (ℝ : Type) [Reals ℝ] (rule : Rule) (confidence : Rat) (control : Control)
    (arms : List Arm) : Prop :=
  let δ : ℝ := 1 - confidence
  rule.RarelyErrs arms.length δ ∧ ∀ μ : Fin (arms.length + 1) → ℝ,
    rule.Allows δ (Fin.cons control.rewards fun b => (arms.get b).rewards) μ →
      control.mean.Hold (μ 0) ∧ ∀ b, (arms.get b).Holds (μ b.succ) (μ 0)

end Formal.Certificate.Experiment
