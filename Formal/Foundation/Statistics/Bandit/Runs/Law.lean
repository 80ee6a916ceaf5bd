module

public import Formal.Foundation.Measure.LawOn
public import Formal.Foundation.Statistics.Bandit.Running
public import Formal.Foundation.Statistics.Bandit.Runs.Defs

/-!
# The law of a run

On the event that a run has not stopped, its history has the law `running` (`IsRun.lawOn_eq`), by
induction on the time. So the probabilities that `Strategy` defines are those of the run.
-/

@[expose] public section

namespace Formal.Bandit

open Set ENNReal

variable {ℝ : Type} [Reals ℝ] {K t : Nat} {Ω : Type} {A : Nat → Ω → Move K} {X : Nat → Ω → ℝ}
  {ω : Ω}

private theorem mem_lasts_succ : ω ∈ lasts A (t + 1) ↔ ω ∈ lasts A t ∧ ∃ a, A t ω = .draw a :=
  Nat.forall_lt_succ_right

private theorem lasts_anti {r : Nat} (le : r ≤ t) (long : ω ∈ lasts A t) : ω ∈ lasts A r :=
  fun k hk => long k (by omega)

omit [Reals ℝ] in
private theorem neverBefore_historyOf {B : (t : Nat) → History ℝ K t → Prop} :
    NeverBefore B t (historyOf A X t ω) ↔ ∀ r < t, ¬B r (historyOf A X r ω) := by
  induction t with
  | zero => simp [NeverBefore]
  | succ t ih => rw [historyOf, neverBefore_cons, ih, Nat.forall_lt_succ_right]

variable [MeasurableSpace Ω]

theorem measurable_arm {M : Ω → Move K} (moves : ∀ move, MeasurableSet {ω | M ω = move}) :
    Measurable fun ω => (M ω).arm := fun s _ =>
  (MeasurableSet.exists_fin fun a => .and (.const (a ∈ s))
    ((moves (.draw a)).or (moves (.answer a)))).congr fun ω => by
    cases made : M ω <;> simp [made, Move.arm]

theorem measurableSet_lasts (moves : ∀ t move, MeasurableSet {ω | A t ω = move}) (t : Nat) :
    MeasurableSet (lasts A t) :=
  .forall_nat fun r => .imp (.const _) (.exists_fin fun _ => moves r _)

namespace IsRun

variable {s : Strategy ℝ K} {ν : Bandit ℝ K} {P : Measure ℝ Ω}
  (run : IsRun ν s P A X)
include run

private theorem measurable_history : ∀ t, Measurable (historyOf A X t)
  | 0 => measurable_const
  | t + 1 => ((measurable_arm (run.measurable_move t)).prodMk (run.measurable_reward t)).finCons
    (measurable_history t)

private theorem measurable_lasts (t : Nat) : MeasurableSet (lasts A t) :=
  measurableSet_lasts run.measurable_move t

/-- The history and the reward, on the event that the arm `a` is drawn next. -/
private theorem lawOn_draw (now : P.lawOn (lasts A t) (historyOf A X t) = ν.running s t)
    (a : Fin K) :
    P.lawOn (lasts A t ∩ {ω | A t ω = .draw a}) (fun ω => (historyOf A X t ω, X t ω)) =
      ((ν.running s t).withDensity fun h => ofReal (s.draw t h a)).prod (ν.law a) := by
  have weight := (s.measurable_draw t a).ofReal
  have : IsFiniteMeasure ((ν.running s t).withDensity fun h => ofReal (s.draw t h a)) := by
    refine ⟨ne_top_of_le (measure_ne_top (μ := ν.running s (t + 1)) (s := univ)) ?_⟩
    rw [Measure.withDensity_univ weight, s.running_succ_univ, sum_eq_add_sum_ite _ a]
    exact le_self_add
  refine Measure.eq_prod fun E B hE hB => ?_
  rw [Measure.lawOn_apply ((run.measurable_lasts t).inter (run.measurable_move t _))
      ((run.measurable_history t).prodMk (run.measurable_reward t)) (hE.prod hB),
    Measure.withDensity_apply weight hE, ← now,
    lintegral_lawOn (run.measurable_lasts t) (run.measurable_history t) (weight.indicator hE)]
  refine (measure_congr fun ω => ?_).trans ((run.draw t a E B hE hB).trans
    (congrArg (· * _) (lintegral_congr fun ω => ?_)))
  · exact ⟨fun ⟨⟨long, drawn⟩, seen, paid⟩ => ⟨⟨long, seen⟩, drawn, paid⟩,
      fun ⟨⟨long, seen⟩, drawn, paid⟩ => ⟨⟨long, drawn⟩, seen, paid⟩⟩
  · by_cases long : ω ∈ lasts A t <;> by_cases seen : historyOf A X t ω ∈ E <;> simp [long, seen]

variable [IsProbabilityMeasure P]

private theorem lawOn_eq (t : Nat) : P.lawOn (lasts A t) (historyOf A X t) = ν.running s t := by
  induction t with
  | zero =>
    refine Measure.ext fun E hE => ?_
    rw [Measure.lawOn_apply (run.measurable_lasts 0) (run.measurable_history 0) hE,
      running, historyLaw, Measure.dirac_apply _ hE]
    by_cases empty : Fin.elim0 ∈ E
    · rw [measure_congr (t := univ) fun _ => by simp [lasts, historyOf, empty], measure_univ,
        indicator_of_mem empty]
    · rw [measure_congr (t := ∅) fun _ => by simp [historyOf, empty], measure_empty,
        indicator_of_notMem empty]
  | succ t ih =>
    refine Measure.ext fun E hE => ?_
    have drawn (a : Fin K) := (run.measurable_lasts t).inter (run.measurable_move t (.draw a))
    have pair := (run.measurable_history t).prodMk (run.measurable_reward t)
    rw [Measure.lawOn_apply (run.measurable_lasts _) (run.measurable_history _) hE,
      running, historyLaw, Measure.sum_fin_apply _ hE]
    refine (measure_congr fun ω => ?_).trans ((measure_exists_fin
      (p := fun a ω => (ω ∈ lasts A t ∧ A t ω = .draw a) ∧
        Fin.cons (a, X t ω) (historyOf A X t ω) ∈ E)
      (fun a => (drawn a).inter (pair (measurable_cons a hE)))
      fun a b ω ha hb => Move.draw.inj (ha.1.2.symm.trans hb.1.2)).trans (sum_congr fun a => ?_))
    · cases made : A t ω <;> simp [mem_lasts_succ, historyOf, made, Move.arm, and_assoc]
    · rw [Measure.map_apply (measurable_cons a) hE, ← running, ← run.lawOn_draw ih a,
        Measure.lawOn_apply (drawn a) pair (measurable_cons a hE)]
      rfl

theorem running_eq {E : Set (History ℝ K t)} (hE : MeasurableSet E) :
    ν.running s t E = P {ω | ω ∈ lasts A t ∧ historyOf A X t ω ∈ E} := by
  rw [← run.lawOn_eq, Measure.lawOn_apply (run.measurable_lasts t) (run.measurable_history t) hE]

theorem meanTime_eq : ν.meanTime s = ∫⁻ ω, stoppingTime A ω ∂P := by
  unfold stoppingTime
  rw [s.meanTime_eq_tsum,
    lintegral_tsum fun _ => measurable_const.indicator (run.measurable_lasts _)]
  refine tsum_congr fun t => ?_
  rw [run.running_eq .univ, lintegral_indicator_one (run.measurable_lasts _)]
  exact measure_congr fun _ => by simp

omit run [IsProbabilityMeasure P] [MeasurableSpace Ω] in
private theorem answer_unique {r : Nat} {i j : Fin K} (first : ω ∈ lasts A t ∧ A t ω = .answer i)
    (second : ω ∈ lasts A r ∧ A r ω = .answer j) : t = r := by
  rcases Nat.lt_trichotomy t r with less | same | less
  · simpa [first.2] using second.1 t less
  · exact same
  · simpa [second.2] using first.1 r less

theorem answerProb_eq (j : Fin K) :
    ν.answerProb s j = P {ω | ∃ t, ω ∈ lasts A t ∧ A t ω = .answer j} := by
  refine Eq.trans (tsum_congr fun t => ?_) (P.iUnion
    (fun t => (run.measurable_lasts t).inter (run.measurable_move t (.answer j)))
    fun _ _ _ => answer_unique).symm
  rw [← run.lawOn_eq, lintegral_lawOn (run.measurable_lasts t) (run.measurable_history t)
    (s.measurable_answer t j).ofReal]
  have whole : lasts A t ∩ historyOf A X t ⁻¹' univ = lasts A t := Set.ext fun _ => by simp
  have answered := run.answer t j univ .univ
  rw [whole] at answered
  exact answered.symm

theorem errorProb_eq (i : Fin K) :
    ν.errorProb s i = P {ω | ∃ j, j ≠ i ∧ ∃ t, ω ∈ lasts A t ∧ A t ω = .answer j} := by
  rw [measure_exists_fin (p := fun j ω => j ≠ i ∧ ∃ t, ω ∈ lasts A t ∧ A t ω = .answer j)
    fun j => .and (.const _) (.exists_nat fun t =>
      (run.measurable_lasts t).inter (run.measurable_move t (.answer j)))]
  · refine sum_congr fun j => ?_
    split
    · exact (P.empty.symm.trans (measure_congr fun _ => by simp [‹j = i›]))
    · exact (run.answerProb_eq j).trans (measure_congr fun _ => by simp [‹¬j = i›])
  · rintro j k ω ⟨-, t, first⟩ ⟨-, r, second⟩
    cases answer_unique first second
    exact Move.answer.inj (first.2.symm.trans second.2)

theorem visitProb_eq {B : (t : Nat) → History ℝ K t → Prop} (hB : ∀ t, MeasurableSet {h | B t h}) :
    ν.visitProb s B = P {ω | ∃ t, ω ∈ lasts A t ∧ B t (historyOf A X t ω)} := by
  have first (t : Nat) := (measurableSet_neverBefore hB t).and (hB t)
  refine (tsum_congr fun t => run.running_eq (first t)).trans ((P.iUnion
    (fun t => (run.measurable_lasts t).inter (run.measurable_history t (first t)))
    fun t r ω ht hr => ?_).symm.trans (measure_congr fun ω => ?_))
  · exact Nat.le_antisymm
      (Nat.le_of_not_lt fun less => neverBefore_historyOf.1 ht.2.1 r less hr.2.2)
      (Nat.le_of_not_lt fun less => neverBefore_historyOf.1 hr.2.1 t less ht.2.2)
  · refine ⟨fun ⟨t, long, _, holds⟩ => ⟨t, long, holds⟩, fun visits => ?_⟩
    obtain ⟨t, ⟨long, holds⟩, least⟩ := exists_least visits
    exact ⟨t, long, neverBefore_historyOf.2 fun r less also =>
      least r less ⟨lasts_anti (Nat.le_of_lt less) long, also⟩, holds⟩

end IsRun

end Formal.Bandit
