module

public import Formal.Foundation.Measure.Countable
public import Formal.Foundation.Measure.Probability
public import Formal.Foundation.Measure.Product

/-!
# Bandits and strategies: definitions

A bandit has `K` arms, and each gives independent rewards of its own distribution, which may be any
distribution on the reals. A strategy looks at the arms drawn so far and their rewards. It then
draws another arm, or stops and names one, and it may toss coins to decide. So it stands for any way
of splitting the traffic of an experiment, and of ending it.

All probabilities are built from `running`, the distribution of the history at time `t` on the event
that the strategy has not stopped before. $\tau$ is the time at which it stops.
-/

@[expose] public section

namespace Formal

/-- `K` arms, each with the distribution of its rewards. -/
structure Bandit (ℝ : Type) [Reals ℝ] (K : Nat) where
  /-- The distribution of the rewards of an arm. -/
  law : Fin K → Measure ℝ ℝ
  /-- It is a probability measure. -/
  isProbabilityMeasure : ∀ a, IsProbabilityMeasure (law a) := by infer_instance

namespace Bandit

open Set ENNReal

attribute [instance] isProbabilityMeasure

/-! ## Histories -/

/-- The first `t` draws, each an arm and its reward. The newest comes first. -/
abbrev History (ℝ : Type) (K t : Nat) := Fin t → Fin K × ℝ

section

variable {R : Type} {K t : Nat}

/-- The history before the newest draw. -/
def earlier (h : History R K (t + 1)) : History R K t := fun i => h i.succ

/-- How often the arm `a` was drawn. -/
def count (h : History R K t) (a : Fin K) : Nat := ∑ i, if (h i).1 = a then 1 else 0

/-- The sum of the rewards of the arm `a`. -/
def total [OrderedField R] (h : History R K t) (a : Fin K) : R :=
  ∑ i, if (h i).1 = a then (h i).2 else 0

/-- `B` held at no time before the end of the history. -/
def NeverBefore (B : (t : Nat) → History R K t → Prop) : (t : Nat) → History R K t → Prop
  | 0, _ => True
  | t + 1, h => NeverBefore B t (earlier h) ∧ ¬B t (earlier h)

end

/-! ## Strategies -/

/-- An adaptive, randomized strategy. After each history it has a probability for each of its `2 K`
moves. It need not ever stop. -/
structure Strategy (ℝ : Type) [Reals ℝ] (K : Nat) where
  /-- The probability of drawing an arm next. -/
  draw : (t : Nat) → History ℝ K t → Fin K → ℝ
  /-- The probability of stopping now and naming an arm. -/
  answer : (t : Nat) → History ℝ K t → Fin K → ℝ
  /-- Probabilities are nonnegative. -/
  draw_nonneg : ∀ t h a, 0 ≤ draw t h a
  /-- Probabilities are nonnegative. -/
  answer_nonneg : ∀ t h j, 0 ≤ answer t h j
  /-- The probabilities depend measurably on the history. -/
  measurable_draw : ∀ t a, Measurable fun h => draw t h a
  /-- The probabilities depend measurably on the history. -/
  measurable_answer : ∀ t j, Measurable fun h => answer t h j
  /-- Exactly one move is made. -/
  sum_eq_one : ∀ t h, ∑ a, draw t h a + ∑ j, answer t h j = 1

/-- What a strategy does at one step. -/
inductive Move (K : Nat) where
  /-- Draw the arm `a`. -/
  | draw (a : Fin K)
  /-- Stop, and name the arm `j`. -/
  | answer (j : Fin K)
  deriving DecidableEq

variable {ℝ : Type} [Reals ℝ] {K : Nat}

/-- The strategy that tosses no coins, and makes the move `rule t h` after the history `h`. -/
def Strategy.ofRule (rule : (t : Nat) → History ℝ K t → Move K)
    (measurable : ∀ t move, MeasurableSet {h | rule t h = move}) : Strategy ℝ K where
  draw t h a := if rule t h = .draw a then 1 else 0
  answer t h j := if rule t h = .answer j then 1 else 0
  draw_nonneg _ _ _ := by split <;> simp [zero_le_one]
  answer_nonneg _ _ _ := by split <;> simp [zero_le_one]
  measurable_draw t _ := .ite (measurable t _) measurable_const measurable_const
  measurable_answer t _ := .ite (measurable t _) measurable_const measurable_const
  sum_eq_one t h := by cases rule t h with | _ b => simp [eq_comm (a := b)]

/-! ## What a strategy does on a bandit -/

/-- The measure on histories that comes from drawing each arm `a` with the weight `draw t h a`, and
then an independent reward of that arm. -/
noncomputable def historyLaw (ν : Bandit ℝ K) (draw : (t : Nat) → History ℝ K t → Fin K → ℝ) :
    (t : Nat) → Measure ℝ (History ℝ K t)
  | 0 => .dirac Fin.elim0
  | t + 1 => ∑ a, (((historyLaw ν draw t).withDensity fun h => ofReal (draw t h a)).prod
      (ν.law a)).map fun p => Fin.cons (a, p.2) p.1

variable (ν : Bandit ℝ K) (s : Strategy ℝ K)

/-- The distribution of the history at time `t`, on the event $\tau \ge t$. -/
noncomputable def running (t : Nat) : Measure ℝ (History ℝ K t) := historyLaw ν s.draw t

/-- The expected number of draws of the arm `a`. -/
noncomputable def meanDraws (a : Fin K) : ENNReal ℝ :=
  ∑' t, ∫⁻ h, ofReal (s.draw t h a) ∂ν.running s t

/-- The expected number of draws, $\mathbb E[\tau]$. It is infinite if the strategy may run for
ever. -/
noncomputable def meanTime : ENNReal ℝ := ∑ a, ν.meanDraws s a

/-- The probability of stopping with the answer `j`. -/
noncomputable def answerProb (j : Fin K) : ENNReal ℝ :=
  ∑' t, ∫⁻ h, ofReal (s.answer t h j) ∂ν.running s t

/-- The probability of stopping with an answer other than `i`. -/
noncomputable def errorProb (i : Fin K) : ENNReal ℝ :=
  ∑ j, if j = i then 0 else ν.answerProb s j

/-- The probability that `B` holds at some time up to $\tau$: the sum over the first such time. -/
noncomputable def visitProb (B : (t : Nat) → History ℝ K t → Prop) : ENNReal ℝ :=
  ∑' t, ν.running s t {h | NeverBefore B t h ∧ B t h}

end Bandit

end Formal
