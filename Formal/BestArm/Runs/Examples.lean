module

public import Formal.BestArm.Runs.Results
public import Formal.BestArm.Strategy.Examples
public import Formal.BestArm.TrackAndStop.Examples

/-!
# Runs and seeds: examples

A run of Track-and-Stop, runs of two strategies that toss coins, and a rule whose seed decides both
which arm it draws and when it stops.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal ExpFamily Formal.Tactic

variable {ℝ : Type} [Reals ℝ]

/-- **Witness** (a run of Track-and-Stop). For Gaussian arms with $\sigma = 1$, means $(1, 0)$ and
$\delta = 0.1$, Track-and-Stop has a run on a probability space. Its stopping time has a finite mean
of at least $14$, and it names the second arm with probability at most $0.1$. -/
theorem run_witness :
    let F := gaussian (1 : ℝ) zero_lt_one
    let μ : Fin 2 → ℝ := fun a => if a = 0 then 1 else 0
    ∃ P : Measure ℝ (Nat → ℝ), IsProbabilityMeasure P ∧ ∃ A X,
      IsRun (trackAndStop F (threshold 2 (1 / 10))) F μ P A X ∧
      ofReal 14 ≤ ∫⁻ ω, stoppingTime A ω ∂P ∧ ∫⁻ ω, stoppingTime A ω ∂P ≠ ∞ ∧
      P {ω | ∃ t, ω ∈ lasts A t ∧ A t ω = .answer 1} ≤ ofReal (1 / 10) := by
  intro F μ
  obtain ⟨model, best, correct, slow, finite⟩ := lower_bound_witness (ℝ := ℝ)
  obtain ⟨P, total, A, X, run⟩ := runs_exist _
    (measurableSet_trackAndStopMove F fun t _ _ => threshold 2 (1 / 10) t) F μ
  refine ⟨P, total, A, X, run, ?_⟩
  rw [← run.meanTime_eq, ← run.answerProb_eq]
  refine ⟨slow, finite, ?_⟩
  calc _ ≤ _ := Strategy.answerProb_le_errorProb _ (by decide)
    _ ≤ ofReal (1 / 10) := correct μ 0 model best

/-- Draw one of two arms by the toss of a fair coin, for ever. -/
def coinDraws : Strategy ℝ 2 where
  draw _ _ _ := 1 / 2
  answer _ _ _ := 0
  draw_nonneg _ _ _ := by sign
  answer_nonneg _ _ _ := le_refl 0
  measurable_draw _ _ := measurable_const
  measurable_answer _ _ := measurable_const
  sum_eq_one _ _ := by simp only [sum_fin_two]; deduce

/-- **Witness** (runs that toss coins). In every model, `coinToss` has a run that names each arm at
once with probability $1/2$. And `coinDraws` has a run that almost surely never answers, and starts
with the arm $a$ and a reward in $B$ with probability $\nu_a(B) / 2$. -/
theorem randomized_run_witness (F : ExpFamily ℝ) (μ : Fin 2 → ℝ) :
    (∃ P : Measure ℝ (Nat → ℝ × (Fin 2 → ℝ)), IsProbabilityMeasure P ∧ ∃ A X,
      IsRun coinToss F μ P A X ∧ ∀ j, P {ω | A 0 ω = .answer j} = ofReal (1 / 2)) ∧
    ∃ P : Measure ℝ (Nat → ℝ × (Fin 2 → ℝ)), IsProbabilityMeasure P ∧ ∃ A X,
      IsRun coinDraws F μ P A X ∧ (∀ j, P {ω | ∃ t, ω ∈ lasts A t ∧ A t ω = .answer j} = 0) ∧
      ∀ a B, MeasurableSet B →
        P {ω | A 0 ω = .draw a ∧ X 0 ω ∈ B} = ofReal (1 / 2) * F.lawOfMean (μ a) B := by
  constructor
  · obtain ⟨P, total, A, X, run⟩ := runs_exist_randomized coinToss F μ
    refine ⟨P, total, A, X, run, fun j => ?_⟩
    simpa [lasts, coinToss, lintegral_const] using run.answer 0 j univ .univ
  · obtain ⟨P, total, A, X, run⟩ := runs_exist_randomized coinDraws F μ
    refine ⟨P, total, A, X, run, fun j => ?_, fun a B hB => ?_⟩
    · rw [← run.answerProb_eq]
      simp [Bandit.answerProb, coinDraws]
    · simpa [lasts, coinDraws, lintegral_const] using run.draw 0 a univ B .univ hB

/-- Draw the first arm if the seed `u` is at most `1 / 2`, and the second otherwise. Answer once the
rewards total more than `|u|`. -/
def seededRule (u : ℝ) (t : Nat) (h : History ℝ 2 t) : Move 2 :=
  if |u| < total h 0 + total h 1 then .answer 0 else if u ≤ 1 / 2 then .draw 0 else .draw 1

private theorem measurableSet_seededRule (t : Nat) (move : Move 2) :
    MeasurableSet {p : ℝ × History ℝ 2 t | seededRule p.1 t p.2 = move} := by
  let := MeasurableSpace.discrete (Move 2)
  have rule : Measurable fun p : ℝ × History ℝ 2 t => seededRule p.1 t p.2 :=
    .ite (measurableSet_lt measurable_fst.abs
      (((measurable_total 0).add (measurable_total 1)).comp measurable_snd)) measurable_const
      (.ite (measurableSet_le measurable_fst measurable_const) measurable_const measurable_const)
  exact rule (s := {m | m = move}) trivial

/-- **Witness** (a private seed). `seededRule` depends measurably on its seed. With a seed that is
uniform on $[0, 1]$, it starts with the first arm with probability $1/2$. -/
theorem seed_witness :
    (∃ measurable : ∀ (u : ℝ) t move, MeasurableSet {h | seededRule u t h = move},
      IsSeeded fun u => Strategy.ofRule (seededRule u) (measurable u)) ∧
    (uniform ℝ).real {u | seededRule u 0 Fin.elim0 = .draw 0} = 1 / 2 := by
  refine ⟨⟨fun u t move => (measurableSet_seededRule t move).section u,
    fun t _ => .ite (measurableSet_seededRule t _) measurable_const measurable_const,
    fun t _ => .ite (measurableSet_seededRule t _) measurable_const measurable_const⟩, ?_⟩
  refine Eq.trans (congrArg _ (Set.ext fun u => ?_)) (uniform_real_le (by constructor <;> deduce))
  simp [seededRule, not_lt.2 (abs_nonneg u)]

end BestArm
