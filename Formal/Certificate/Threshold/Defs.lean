module

public import Formal.Foundation.Statistics.Binomial

/-!
# A threshold on a model's scores: the claim

A row is whether its class is the positive one, and its score. The model answers yes at the
threshold or above. The procedure is "print any threshold at which the sample has few enough
mistakes", so the threshold may be chosen by looking at the rows.
-/

@[expose] public section

namespace Formal.Certificate.Threshold

/-- The metric that has a target. Precision does not move one way with the threshold, so it comes
with the thresholds that may be chosen, which are fixed before the sample is drawn. -/
inductive Goal
  /-- The share of the positive rows that get a yes. -/
  | recall
  /-- The share of the other rows that get a no. -/
  | specificity
  /-- The share of the rows with a yes that are positive. -/
  | precision (grid : List Rat)

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- The rows among which the metric is a share. -/
def Goal.among (t : ℝ) : Goal → Set (Bool × ℝ)
  | .recall => {x | x.1 = true}
  | .specificity => {x | x.1 = false}
  | .precision _ => {x | t ≤ x.2}

/-- Of those, the rows on which the answer is wrong. -/
def Goal.wrong (t : ℝ) : Goal → Set (Bool × ℝ)
  | .recall => {x | x.2 < t}
  | .specificity => {x | t ≤ x.2}
  | .precision _ => {x | x.1 = false}

/-- The metric at the threshold `t` is at least `target`. Where the rows that it is a share of never
occur, it has no value, and nothing is claimed. -/
def Goal.IsMet (G : Goal) (P : Measure ℝ (Bool × ℝ)) (target t : ℝ) : Prop :=
  0 < P.real (G.among t) → target ≤ 1 - P.real (G.among t ∩ G.wrong t) / P.real (G.among t)

/-- Whether the threshold may be chosen. -/
def Goal.Allows (t : ℝ) : Goal → Prop
  | .precision grid => ∃ g ∈ grid, t = g
  | _ => True

/-- The level of each threshold's test. The thresholds of a grid share it. -/
def Goal.level (confidence : Rat) : Goal → Rat
  | .precision grid => (1 - confidence) / grid.length
  | _ => 1 - confidence

/-- The procedure may print `t` for the sample `z`: by the exact binomial test, the rate of the
mistakes is at most `1 - target`. -/
def Goal.Passes (G : Goal) (target confidence : Rat) (z : Fin n → Bool × ℝ) (t : ℝ) : Prop :=
  G.Allows t ∧ UpperOK (countIn (G.among t) z) (countIn (G.among t ∩ G.wrong t) z)
    (G.level confidence : ℝ) (1 - target)

/-- The threshold meets the target, with the confidence. -/
structure Claim (ℝ : Type) [Reals ℝ] (G : Goal) (target confidence threshold : Rat)
    (size mistakes : Nat) : Prop where
  /-- The procedure may print the threshold for any sample that has these two counts at it. -/
  passes : ∀ n (z : Fin n → Bool × ℝ), let t : ℝ := threshold
    countIn (G.among t) z = size → countIn (G.among t ∩ G.wrong t) z = mistakes →
      G.Passes target confidence z t
  /-- For every distribution, with the stated confidence, all that it may print meets the target. -/
  covers : ∀ (P : Measure ℝ (Bool × ℝ)) [IsProbabilityMeasure P] (n : Nat),
    WithProbability (P.iid n) confidence fun z =>
      ∀ t, G.Passes target confidence z t → G.IsMet P target t

end Formal.Certificate.Threshold
