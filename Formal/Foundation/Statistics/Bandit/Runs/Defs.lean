module

public import Formal.Foundation.Statistics.Bandit.Defs

/-!
# Runs and seeds: definitions

The textbook describes a strategy by random variables on a probability space: the move `A t` made
after `t` draws, and the reward `X t` that it earns. What they do after the first answer plays no
part. A randomized strategy may also be described as a family of strategies and a private seed that
picks one.
-/

@[expose] public section

namespace Formal.Bandit

open Set ENNReal

variable {ℝ : Type} {K : Nat} {Ω : Type}

/-- The arm that a move draws or names. -/
def Move.arm : Move K → Fin K
  | .draw a | .answer a => a

/-- The history of a run after `t` draws. -/
def historyOf (A : Nat → Ω → Move K) (X : Nat → Ω → ℝ) : (t : Nat) → Ω → History ℝ K t
  | 0, _ => Fin.elim0
  | t + 1, ω => Fin.cons ((A t ω).arm, X t ω) (historyOf A X t ω)

/-- The event $\tau \ge t$: the first `t` moves are draws. -/
def lasts (A : Nat → Ω → Move K) (t : Nat) : Set Ω := {ω | ∀ r < t, ∃ a, A r ω = .draw a}

variable [Reals ℝ]

/-- The number $\tau$ of draws before the first answer. It is infinite if there is none. -/
noncomputable def stoppingTime (A : Nat → Ω → Move K) (ω : Ω) : ENNReal ℝ :=
  ∑' t, (lasts A (t + 1)).indicator (fun _ => 1) ω

/-- `A` and `X` are a run of `s` on the bandit `ν`. Given the history, the next move has the
probabilities of `s`; and given also that it draws `a`, the reward has the distribution of that
arm. -/
structure IsRun [MeasurableSpace Ω] (ν : Bandit ℝ K) (s : Strategy ℝ K)
    (P : Measure ℝ Ω) (A : Nat → Ω → Move K) (X : Nat → Ω → ℝ) : Prop where
  /-- The moves are random variables. -/
  measurable_move : ∀ t move, MeasurableSet {ω | A t ω = move}
  /-- The rewards are random variables. -/
  measurable_reward : ∀ t, Measurable (X t)
  /-- The conditional distribution of a draw and its reward. -/
  draw : ∀ t a E B, MeasurableSet E → MeasurableSet B →
    P {ω | ω ∈ lasts A t ∩ historyOf A X t ⁻¹' E ∧ A t ω = .draw a ∧ X t ω ∈ B} =
      (∫⁻ ω, (lasts A t ∩ historyOf A X t ⁻¹' E).indicator
        (fun ω => ofReal (s.draw t (historyOf A X t ω) a)) ω ∂P) * ν.law a B
  /-- The conditional probability of an answer. -/
  answer : ∀ t j E, MeasurableSet E →
    P {ω | ω ∈ lasts A t ∩ historyOf A X t ⁻¹' E ∧ A t ω = .answer j} =
      ∫⁻ ω, (lasts A t ∩ historyOf A X t ⁻¹' E).indicator
        (fun ω => ofReal (s.answer t (historyOf A X t ω) j)) ω ∂P

/-- The strategy `S u` depends measurably on the seed `u` and the history together. -/
structure IsSeeded {U : Type} [MeasurableSpace U] (S : U → Strategy ℝ K) : Prop where
  /-- The draws do. -/
  draw : ∀ t a, Measurable fun p : U × History ℝ K t => (S p.1).draw t p.2 a
  /-- The answers do. -/
  answer : ∀ t j, Measurable fun p : U × History ℝ K t => (S p.1).answer t p.2 j

end Formal.Bandit
