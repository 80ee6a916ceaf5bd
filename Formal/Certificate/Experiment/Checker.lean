module

public import Formal.Certificate.Conditions
public import Formal.Certificate.Experiment.Steps

/-!
# Experiments: the checker

Each end of each finding has its own staircase. The control's mean is bounded with the help of
whichever other arm the search names.
-/

@[expose] public section

namespace Formal.Certificate.Experiment

open Set ENNReal Betting Tactic

/-- The search's evidence for the findings on one arm. -/
structure ArmSteps where
  /-- For the lower end of its mean, and the upper. -/
  mean : Steps × Steps
  /-- For those of the difference. -/
  difference : Steps × Steps
  /-- For those of the ratio. What is not needed is not read. -/
  ratio : Steps × Steps

/-- The search's evidence for all the findings. -/
structure Evidence where
  /-- For the lower end of the control's mean: the position of another arm, and a staircase. -/
  lower : Nat × Steps
  /-- The same for the upper end. -/
  upper : Nat × Steps
  /-- For each other arm in turn. -/
  arms : List ArmSteps

section

variable (rule : Rule) (K : Nat) (δ : Rat) (control : Control)

/-- The staircases show the findings on one arm. -/
structure Arm.Shown (arm : Arm) (steps : ArmSteps) : Prop where
  /-- Rewards in the range can have its total. -/
  possible : rule.range.Admit arm.rewards
  /-- Its mean is not lower. -/
  meanLower : rule.shows K δ arm.rewards control.rewards steps.mean.1 fun x _ => arm.mean.lower ≤ x
  /-- Its mean is not higher. -/
  meanUpper : rule.shows K δ control.rewards arm.rewards steps.mean.2 fun _ x => x ≤ arm.mean.upper
  /-- The difference is not lower. -/
  differenceLower : rule.shows K δ arm.rewards control.rewards steps.difference.1 fun x y =>
    arm.difference.lower ≤ x - y
  /-- The difference is not higher. -/
  differenceUpper : rule.shows K δ control.rewards arm.rewards steps.difference.2 fun y x =>
    x - y ≤ arm.difference.upper
  /-- There is a ratio only if the control's mean is positive, or the ratio may be infinite. -/
  defined : ∀ r ∈ arm.ratio, 0 < control.mean.lower ∨
    (0 ≤ control.mean.lower ∧ 0 < arm.mean.lower ∧ r.upper = none)
  /-- The ratio is not lower. A negative one is least where the control's mean is. -/
  ratioLower : ∀ r ∈ arm.ratio, rule.shows K δ arm.rewards control.rewards steps.ratio.1 fun x y =>
    r.lower * (if 0 ≤ r.lower then y else control.mean.lower) ≤ x
  /-- The ratio is not higher. -/
  ratioUpper : ∀ r ∈ arm.ratio, ∀ upper ∈ r.upper,
    rule.shows K δ control.rewards arm.rewards steps.ratio.2 fun y x =>
      x ≤ upper * (if 0 ≤ upper then y else control.mean.upper)

instance (arm : Arm) (steps : ArmSteps) : Decidable (arm.Shown rule K δ control steps) :=
  decide_conditions [possible, meanLower, meanUpper, differenceLower, differenceUpper, defined,
    ratioLower, ratioUpper]

end

/-- The evidence shows the claim. -/
structure Accepts (rule : Rule) (confidence : Rat) (control : Control) (arms : List Arm)
    (evidence : Evidence) : Prop where
  /-- The confidence is below one. -/
  uncertain : confidence < 1
  /-- The range is an interval. -/
  proper : rule.range.lower < rule.range.upper
  /-- Rewards in the range can have the control's total. -/
  possible : rule.range.Admit control.rewards
  /-- The control's mean is not lower. -/
  lower : ∃ arm ∈ arms[evidence.lower.1]?,
    rule.shows arms.length (1 - confidence) control.rewards arm.rewards evidence.lower.2 fun y _ =>
      control.mean.lower ≤ y
  /-- The control's mean is not higher. -/
  upper : ∃ arm ∈ arms[evidence.upper.1]?,
    rule.shows arms.length (1 - confidence) arm.rewards control.rewards evidence.upper.2 fun _ y =>
      y ≤ control.mean.upper
  /-- Each other arm has its staircases. -/
  complete : evidence.arms.length = arms.length
  /-- They show its findings. -/
  shown : ∀ pair ∈ arms.zip evidence.arms,
    pair.1.Shown rule arms.length (1 - confidence) control pair.2

variable {rule : Rule} {confidence δ : Rat} {control : Control} {arms : List Arm} {arm : Arm}
  {evidence : Evidence} {steps : ArmSteps} {K : Nat}

instance : Decidable (Accepts rule confidence control arms evidence) :=
  decide_conditions [uncertain, proper, possible, lower, upper, complete, shown]

variable {ℝ : Type} [Reals ℝ] {x y : ℝ}

/-! ## The rules rarely err -/

private theorem Bet.isMomentBet {bet : Bet} {ν : Bandit ℝ (K + 1)}
    (proper : bet.range.lower < bet.range.upper) (within : ν.Within bet.range.lower bet.range.upper)
    (a : Fin (K + 1)) : IsMomentBet (ν.law a) (bet.wealth K (ν.mean a)) := by
  cases bet with
  | rates planned =>
    rw [Bet.range, ratCast_zero, ratCast_one] at within
    exact isMomentBet_centred (natCast_pos (prior_pos K planned)) (within a)
  | bounded lo hi planned =>
    exact isMomentBet_twoSided (by cases planned <;> exact stakesFor_pos _) (ratCast_lt.2 proper)
      (within a)

private theorem rarelyErrs {δ : ℝ} (proper : rule.range.lower < rule.range.upper) (hδ : 0 < δ) :
    rule.RarelyErrs K δ := by
  cases rule with
  | once => exact fun P _ n => withProbability_plausibleRates P trivial hδ n
  | always bet =>
    intro ν s within
    have inside (a) : bet.range.Hold (ν.mean a) := integral_mem_Icc measurable_id (within a)
    have bets := Bet.isMomentBet proper within
    simp only [Bet.Allows, inside, implies_true, true_and]
    exact (isRare_not_plausible bets hδ).visitProb_le s (measurableSet_not_plausible bets)

/-! ## The findings hold -/

private theorem Ratio.holds_of_mul {r : Ratio} (defined : 0 < y ∨ (0 ≤ y ∧ 0 < x ∧ r.upper = none))
    (lower : r.lower * y ≤ x) (upper : ∀ upper ∈ r.upper, x ≤ (upper : Rat) * y) : r.Holds x y := by
  by_cases pos : 0 < y
  · exact .inl ⟨pos, (le_div_iff pos).2 lower, fun u mem => (div_le_iff pos).2 (upper u mem)⟩
  · obtain ⟨nonneg, infinite⟩ := defined.resolve_left pos
    exact .inr ⟨by linarith, infinite⟩

section

variable (proper : rule.range.lower < rule.range.upper) (admits : rule.range.Admit control.rewards)
  (shown : arm.Shown rule K δ control steps)
  (allowed : rule.AllowsPair K (δ : ℝ) arm.rewards control.rewards x y)
include proper admits shown allowed

private theorem Arm.Shown.mean : arm.mean.Hold x := by
  obtain ⟨u, _, low, left, -⟩ :=
    Rule.exists_corner proper shown.possible admits allowed shown.meanLower
  obtain ⟨_, v, high, -, right⟩ :=
    Rule.exists_corner proper admits shown.possible allowed.swap shown.meanUpper
  exact ⟨le_trans (ratCast_le.2 (of_decide_eq_true low)) left,
    le_trans right (ratCast_le.2 (of_decide_eq_true high))⟩

private theorem Arm.Shown.difference : arm.difference.Hold (x - y) := by
  constructor
  · obtain ⟨u, v, low, _, _⟩ :=
      Rule.exists_corner proper shown.possible admits allowed shown.differenceLower
    have low : (arm.difference.lower : ℝ) ≤ u - v := by exact_mod_cast of_decide_eq_true low
    linarith
  · obtain ⟨u, v, high, _, _⟩ :=
      Rule.exists_corner proper admits shown.possible allowed.swap shown.differenceUpper
    have high : (v : ℝ) - u ≤ arm.difference.upper := by exact_mod_cast of_decide_eq_true high
    linarith

private theorem Arm.Shown.ratio (known : control.mean.Hold y) {r : Ratio} (mem : r ∈ arm.ratio) :
    r.Holds x y := by
  refine Ratio.holds_of_mul ?_ ?_ fun upper bounded => ?_
  · obtain pos | ⟨nonneg, pos, unbounded⟩ := shown.defined r mem
    · exact .inl (lt_of_lt_of_le (by exact_mod_cast pos) known.1)
    · exact .inr ⟨le_trans (by exact_mod_cast nonneg) known.1,
        lt_of_lt_of_le (by exact_mod_cast pos) (shown.mean proper admits allowed).1, unbounded⟩
  · obtain ⟨u, v, low, left, right⟩ :=
      Rule.exists_corner proper shown.possible admits allowed (shown.ratioLower r mem)
    have low := (ratCast_le (K := ℝ)).2 (of_decide_eq_true low)
    split at low <;> rename_i sign <;> rw [← ratCast_le (K := ℝ), ratCast_zero] at sign <;>
      rw [ratCast_mul] at low <;> nlinarith only [low, sign, left, right, known.1]
  · obtain ⟨u, v, high, left, right⟩ := Rule.exists_corner proper admits shown.possible allowed.swap
      (shown.ratioUpper r mem upper bounded)
    have high := (ratCast_le (K := ℝ)).2 (of_decide_eq_true high)
    split at high <;> rename_i sign <;> rw [← ratCast_le (K := ℝ), ratCast_zero] at sign <;>
      rw [ratCast_mul] at high <;> nlinarith only [high, sign, left, right, known.2]

end

theorem Accepts.claim (accepted : Accepts rule confidence control arms evidence) :
    Claim ℝ rule confidence control arms := by
  have ⟨uncertain, proper, admits, lower, upper, complete, shown⟩ := accepted
  refine ⟨rarelyErrs proper (sub_pos.2 (by exact_mod_cast uncertain)), fun μ allowed => ?_⟩
  have pair (b : Fin arms.length) : rule.AllowsPair arms.length ((1 - confidence : Rat) : ℝ)
      (arms.get b).rewards control.rewards (μ b.succ) (μ 0) := by
    simpa [ratCast_sub, ratCast_one] using allowed.pair b
  have each (b : Fin arms.length) := shown (arms.get b, evidence.arms[b.val])
    (List.mem_iff_getElem.2 ⟨b, by simp [complete], by simp⟩)
  have known : control.mean.Hold (μ 0) := by
    constructor
    · obtain ⟨_, mem, shows⟩ := lower
      obtain ⟨b, rfl⟩ := List.get_of_mem (List.mem_of_getElem? mem)
      obtain ⟨u, _, low, left, -⟩ :=
        Rule.exists_corner proper admits (each b).possible (pair b).swap shows
      exact le_trans (ratCast_le.2 (of_decide_eq_true low)) left
    · obtain ⟨_, mem, shows⟩ := upper
      obtain ⟨b, rfl⟩ := List.get_of_mem (List.mem_of_getElem? mem)
      obtain ⟨_, v, high, -, right⟩ :=
        Rule.exists_corner proper (each b).possible admits (pair b) shows
      exact le_trans right (ratCast_le.2 (of_decide_eq_true high))
  exact ⟨known, fun b => ⟨(each b).mean proper admits (pair b),
    (each b).difference proper admits (pair b),
    fun _ => (each b).ratio proper admits (pair b) known⟩⟩

end Formal.Certificate.Experiment
