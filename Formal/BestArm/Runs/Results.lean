module

public import Formal.BestArm.Runs.Defs
public import Formal.Foundation.Statistics.Bandit.Runs.Randomized
public import Formal.Foundation.Statistics.Bandit.Runs.Seeds
public import Formal.Foundation.Statistics.Bandit.Runs.Table

/-!
# Optimal Best Arm Identification: every strategy is covered

The results on strategies use a convenient model, with no filtration and no infinite product. These
theorems show that it is the textbook's: its probabilities are those of any run on any probability
space, and private randomness gives a strategy nothing that the model lacks.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal

variable {ℝ : Type} [Reals ℝ] {K : Nat}

/-- **Runs on any probability space**. Let the moves $A_t$ and the rewards $X_t$ be a run of a
strategy. Then `running` is the distribution of the history on $\{\tau \ge t\}$, `meanTime` is
$\mathbb E[\tau]$, `answerProb` and `errorProb` are the probabilities of stopping with that answer
or with another, and `visitProb` is the probability that a measurable condition ever holds.

Witness: `run_witness`. -/
theorem runs_covered {Ω : Type} [MeasurableSpace Ω] {P : Measure ℝ Ω} [IsProbabilityMeasure P]
    {s : Strategy ℝ K} {F : ExpFamily ℝ} {μ : Fin K → ℝ} {A : Nat → Ω → Move K} {X : Nat → Ω → ℝ}
    (run : IsRun s F μ P A X) :
    (∀ t E, MeasurableSet E →
      s.running F μ t E = P {ω | ω ∈ lasts A t ∧ historyOf A X t ω ∈ E}) ∧
    s.meanTime F μ = ∫⁻ ω, stoppingTime A ω ∂P ∧
    (∀ j, s.answerProb F μ j = P {ω | ∃ t, ω ∈ lasts A t ∧ A t ω = .answer j}) ∧
    (∀ i, s.errorProb F μ i = P {ω | ∃ j ≠ i, ∃ t, ω ∈ lasts A t ∧ A t ω = .answer j}) ∧
    ∀ B : (t : Nat) → History ℝ K t → Prop, (∀ t, MeasurableSet {h | B t h}) →
      s.visitProb F μ B = P {ω | ∃ t, ω ∈ lasts A t ∧ B t (historyOf A X t ω)} :=
  ⟨fun _ _ => run.running_eq, run.meanTime_eq, run.answerProb_eq, run.errorProb_eq,
    fun _ => run.visitProb_eq⟩

/-- **Runs exist**. Every strategy that tosses no coins has a run in every model, on the space of
sequences of independent rewards, whether or not it stops.

Witness: `run_witness`. -/
theorem runs_exist [NeZero K] (rule : (t : Nat) → History ℝ K t → Move K)
    (measurable : ∀ t move, MeasurableSet {h | rule t h = move}) (F : ExpFamily ℝ)
    (μ : Fin K → ℝ) : ∃ P : Measure ℝ (Nat → ℝ), IsProbabilityMeasure P ∧
      ∃ A X, IsRun (.ofRule rule measurable) F μ P A X :=
  ⟨_, inferInstance, Bandit.exists_isRun_ofRule rule measurable (F.bandit μ)⟩

/-- **Every strategy has a run**. Every strategy, whatever coins it tosses and whether or not it
stops, has a run in every model. An outcome gives, for each time, a number that picks the move and a
reward of each arm.

Witness: `randomized_run_witness`. -/
theorem runs_exist_randomized (s : Strategy ℝ K) (F : ExpFamily ℝ) (μ : Fin K → ℝ) :
    ∃ P : Measure ℝ (Nat → ℝ × (Fin K → ℝ)), IsProbabilityMeasure P ∧ ∃ A X, IsRun s F μ P A X :=
  ⟨_, inferInstance, s.exists_isRun (F.bandit μ)⟩

/-- **Private seeds**. Let a seed $u$ of any distribution $\rho$ pick the strategy $S_u$, which may
be a deterministic rule. Then one `Strategy` has, in every model, the $\rho$-average of their
distributions of the history, of their expected times, of their errors and of their probabilities of
meeting a condition.

Witness: `seed_witness`. -/
theorem seeds_covered {U : Type} [MeasurableSpace U] (ρ : Measure ℝ U) [IsProbabilityMeasure ρ]
    {S : U → Strategy ℝ K} (seeded : IsSeeded S) : ∃ s : Strategy ℝ K, ∀ F μ,
    (∀ t E, MeasurableSet E → s.running F μ t E = ∫⁻ u, (S u).running F μ t E ∂ρ) ∧
    s.meanTime F μ = ∫⁻ u, (S u).meanTime F μ ∂ρ ∧
    (∀ i, s.errorProb F μ i = ∫⁻ u, (S u).errorProb F μ i ∂ρ) ∧
    ∀ B : (t : Nat) → History ℝ K t → Prop, (∀ t, MeasurableSet {h | B t h}) →
      s.visitProb F μ B = ∫⁻ u, (S u).visitProb F μ B ∂ρ :=
  (seeded.exists_average ρ).imp fun _ average F μ => average (F.bandit μ)

end BestArm
