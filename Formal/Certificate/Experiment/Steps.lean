module

public import Formal.Certificate.Experiment.Defs
public import Formal.Foundation.Statistics.Staircase

/-!
# Experiments: one end of one finding

Every finding is a function that rises in the mean of one arm and falls in that of another. If a
rule excludes the means `(p, q)`, it excludes each lower `p` with each higher `q`. So a few excluded
points leave a staircase, and a bound that holds at its corners holds of all plausible means
(`Rule.exists_corner`).
-/

@[expose] public section

namespace Formal.Certificate.Experiment

open Set ENNReal Betting Interval Tactic

/-- The search's evidence for one end of one finding. -/
inductive Steps
  /-- Pairs of means against which the bets have won, as shares of the range. -/
  | bets (points : List (Rat × Rat))
  /-- Pairs of rates that the test of one look rejects. -/
  | tails (staircase : Staircase)

/-- The point that lies the share `u` of the way through the interval. -/
def Bounds.at (b : Bounds) (u : Rat) : Rat := b.lower + (b.upper - b.lower) * u

/-- A lower bound on the bet against each mean up to `L`. -/
def Bet.below (K : Nat) (m : Moments Rat) (L : Rat) : Bet → Expr
  | rates planned => centredFloor (prior K planned) m.count m.total L
  | bounded lo hi planned => twoSidedFloor (stakes K planned) lo hi m L

/-- A lower bound on the bet against each mean from `U` on. -/
def Bet.above (K : Nat) (m : Moments Rat) (U : Rat) : Bet → Expr
  | rates planned => centredFloor (prior K planned) m.count (m.count - m.total) (1 - U)
  | bounded lo hi planned => twoSidedFloor (stakes K planned) (-hi) (-lo) m.neg (-U)

/-- The range of the rewards. -/
def Rule.range : Rule → Bounds
  | always bet => bet.range
  | once => ⟨0, 1⟩

/-- Rewards in the range can have this total. -/
def Bounds.Admit (range : Bounds) (m : Moments Rat) : Prop :=
  m.count * range.lower ≤ m.total ∧ m.total ≤ m.count * range.upper
deriving Decidable

/-- Whether the rule excludes the points of `steps`, for arms with the rewards `first` and `second`,
and `bound` holds at each corner that they leave. -/
def Rule.shows (rule : Rule) (K : Nat) (δ : Rat) (first second : Moments Rat) (steps : Steps)
    (bound : Rat → Rat → Bool) : Bool :=
  match rule, steps with
  | always bet, .bets points =>
    (Staircase.cornersFrom 0 points).all (fun c => bound (bet.range.at c.1) (bet.range.at c.2)) &&
    points.all fun r => (Expr.rat (K / δ)).le 64
      (.max 0 (bet.below K first (bet.range.at r.1)) * bet.above K second (bet.range.at r.2))
  | once, .tails S =>
    S.Shows (δ / (2 * K)) first.count first.total.floor.toNat second.count second.total.floor.toNat
      fun u v => bound u v
  | _, _ => false

variable {ℝ : Type} [Reals ℝ] {K : Nat} {bet : Bet} {m : Moments Rat} {x y : ℝ}

theorem prior_pos (K : Nat) (planned : Option Nat) : 0 < prior K planned := by
  cases planned <;> simp only [prior] <;> omega

private theorem cast_admit {range : Bounds} (admits : range.Admit m) :
    m.count * (range.lower : ℝ) ≤ m.total ∧ (m.total : ℝ) ≤ m.count * range.upper := by
  unfold Bounds.Admit at admits
  exact_mod_cast admits

private theorem Bet.below_le {L : Rat} (proper : (bet.range.lower : ℝ) < bet.range.upper)
    (admits : bet.range.Admit m) (inside : bet.range.Hold x) (le : x ≤ L) :
    ofReal ((bet.below K m L).value ℝ) ≤ bet.wealth K x (m.cast ℝ) := by
  have total := cast_admit (ℝ := ℝ) admits
  cases bet with
  | rates planned =>
    exact value_centredFloor_le (prior_pos K planned)
      (by simpa [Bet.range, ratCast_zero, ratCast_one] using total) le
  | bounded lo hi planned => exact value_twoSidedFloor_le proper total inside le

private theorem Bet.above_le {U : Rat} (proper : (bet.range.lower : ℝ) < bet.range.upper)
    (admits : bet.range.Admit m) (inside : bet.range.Hold y) (le : U ≤ y) :
    ofReal ((bet.above K m U).value ℝ) ≤ bet.wealth K y (m.cast ℝ) := by
  obtain ⟨least, most⟩ := cast_admit (ℝ := ℝ) admits
  obtain ⟨low, high⟩ := inside
  cases bet with
  | rates planned =>
    simp only [Bet.range, ratCast_zero, ratCast_one] at least most
    have flipped := value_centredFloor_le (p := 1 - y) (n := m.count) (x := m.count - m.total)
      (L := 1 - U) (prior_pos K planned) (by push_cast; constructor <;> linarith)
      (by push_cast; linarith)
    rwa [ratCast_sub, ratCast_natCast, centredBet_flip] at flipped
  | bounded lo hi planned =>
    simp only [Bet.range] at proper least most low high
    have flipped := value_twoSidedFloor_le (J := stakes K planned) (μ := -y) (lo := -hi) (hi := -lo)
      (m := m.neg) (L := -U) (by push_cast; linarith)
      (by simp only [Moments.neg]; push_cast; constructor <;> linarith)
      (by push_cast; constructor <;> linarith) (by push_cast; linarith)
    rwa [ratCast_neg, ratCast_neg, Moments.cast_neg, twoSided_neg] at flipped

/-- What the rule allows of two arms, one of which is the control. -/
def Rule.AllowsPair (K : Nat) (δ : ℝ) (first second : Moments Rat) (x y : ℝ) : Rule → Prop
  | always bet => bet.range.Hold x ∧ bet.range.Hold y ∧
    bet.wealth K x (first.cast ℝ) * bet.wealth K y (second.cast ℝ) < ofReal (K / δ)
  | once => PlausiblePair (δ / (2 * K)) first.count first.total.floor.toNat second.count
    second.total.floor.toNat x y

variable {rule : Rule} {first second : Moments Rat}

theorem Rule.Allows.pair {δ : ℝ} {m : Fin (K + 1) → Moments Rat} {μ : Fin (K + 1) → ℝ}
    (allowed : rule.Allows δ m μ) (b : Fin K) :
    rule.AllowsPair K δ (m b.succ) (m 0) (μ b.succ) (μ 0) := by
  cases rule with
  | always bet => exact ⟨allowed.1 _, allowed.1 _, allowed.2 b⟩
  | once => exact allowed b

theorem Rule.AllowsPair.swap {δ : ℝ} (allowed : rule.AllowsPair K δ first second x y) :
    rule.AllowsPair K δ second first y x := by
  cases rule with
  | always bet => exact ⟨allowed.2.1, allowed.1, by rw [mul_comm]; exact allowed.2.2⟩
  | once => exact PlausiblePair.swap allowed

/-- Each point of an interval lies some share of the way through it. -/
private theorem Bounds.exists_share {range : Bounds} (proper : (range.lower : ℝ) < range.upper)
    (inside : range.Hold x) : ∃ p ∈ Icc (0 : ℝ) 1,
      ∀ u : Rat, (range.at u ≤ x ↔ u ≤ p) ∧ (x ≤ range.at u ↔ p ≤ u) := by
  obtain ⟨low, high⟩ := inside
  have wide : (0 : ℝ) < range.upper - range.lower := by linarith
  refine ⟨(x - range.lower) / (range.upper - range.lower),
    ⟨by positivity, (div_le_iff wide).2 (by linarith)⟩, fun u => ?_⟩
  rw [le_div_iff wide, div_le_iff wide, Bounds.at]
  push_cast
  exact ⟨⟨fun _ => by linarith, fun _ => by linarith⟩, fun _ => by linarith, fun _ => by linarith⟩

private theorem ofReal_max_zero (x : ℝ) : ofReal (max 0 x) = ofReal x := by
  obtain nonneg | nonpos := le_total (a := 0) (b := x)
  · rw [max_eq_right nonneg]
  · rw [max_eq_left nonpos, ofReal_zero, ofReal_eq_zero.2 nonpos]

/-- Means that the rule allows lie beyond a corner, at which the bound holds. -/
theorem Rule.exists_corner {δ : Rat} {steps : Steps} {bound : Rat → Rat → Bool}
    (proper : rule.range.lower < rule.range.upper) (admits : rule.range.Admit first)
    (admits' : rule.range.Admit second) (allowed : rule.AllowsPair K (δ : ℝ) first second x y)
    (shown : rule.shows K δ first second steps bound) :
    ∃ u v : Rat, bound u v ∧ u ≤ x ∧ y ≤ v := by
  replace proper := (ratCast_lt (K := ℝ)).2 proper
  match rule, steps with
  | always bet, .bets points =>
    simp only [Rule.shows, Bool.and_eq_true, List.all_eq_true] at shown
    obtain ⟨hx, hy, lost⟩ := allowed
    obtain ⟨p, hp, placeFirst⟩ := Bounds.exists_share proper hx
    obtain ⟨q, hq, placeSecond⟩ := Bounds.exists_share proper hy
    have outside (r) (mem : r ∈ points) : r.1 < p ∨ q < r.2 := by
      by_contra beyond
      push_neg at beyond
      refine not_le.2 lost ?_
      calc ofReal (K / (δ : ℝ))
          ≤ ofReal (max 0 ((bet.below K first (bet.range.at r.1)).value ℝ) *
              (bet.above K second (bet.range.at r.2)).value ℝ) :=
            ofReal_le_ofReal (by simpa [ratCast_div] using Expr.le_sound ℝ (shown.2 r mem))
        _ ≤ _ := by
            rw [ofReal_mul (le_max_left _ _), ofReal_max_zero]
            exact ENNReal.mul_le_mul (Bet.below_le proper admits hx ((placeFirst _).2.2 beyond.1))
              (Bet.above_le proper admits' hy ((placeSecond _).1.2 beyond.2))
    obtain ⟨c, mem, left, right⟩ := Staircase.exists_mem_cornersFrom hp hq (low := 0)
      (ratCast_zero (K := ℝ) ▸ hp.1) outside
    exact ⟨_, _, shown.1 c mem, (placeFirst _).1.2 left, (placeSecond _).2.2 right⟩
  | once, .tails S =>
    have allowed : PlausiblePair _ _ _ _ _ x y := allowed
    obtain ⟨u, v, holds, -, beyond⟩ := (of_decide_eq_true shown).exists_corner allowed.first
      allowed.second (by push_cast; exact allowed.above)
    exact ⟨u, v, holds, beyond⟩
  | always _, .tails _ | once, .bets _ => simp [Rule.shows] at shown

end Formal.Certificate.Experiment
