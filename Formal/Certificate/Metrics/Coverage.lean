module

public import Formal.Certificate.Metrics.Values

/-!
# All the true metrics are plausible at once

Each metric has up to three families of tests: on all rows, by group, and against the baseline. A
family's level is fixed by the question. Each family conditions on strata that are fine enough to
tell which of its groups and classes occur, and so which tests share that level.
-/

@[expose] public section

namespace Formal.Certificate.Metrics

open Tactic

variable {ℝ : Type} [Reals ℝ] (P : Measure ℝ (Row ℝ)) [IsProbabilityMeasure P] (Q : Question)
  (m : Metric) (n : Nat) {δ : ℝ}

omit [Reals ℝ] in
/-- Some strata hold the denominator of each class's rate, and tell which classes are given. -/
private theorem exists_strata : ∃ (σ : Cell → Nat) (classes : (Fin n → Nat) → List Nat),
    (∀ z : Fin n → Row ℝ, Q.classes (seen z) m = classes fun i => σ (z i).1) ∧
      ∀ s, ∀ c ∈ classes s, ∃ k, ∀ x, m.among c x ↔ σ x = k := by
  unfold Question.classes
  split
  next m _ _ c _ => exact ⟨fun x => (m.among c x).toNat, fun _ => [c], fun _ => rfl, fun _ _ mem =>
    ⟨1, by simp [List.mem_singleton.1 mem]⟩⟩
  · exact ⟨fun _ => 0, fun _ => [0], fun _ => rfl, fun _ _ _ => ⟨0, by simp [Metric.among]⟩⟩
  · exact ⟨(·.label), occurring, fun _ => rfl, fun _ c _ => ⟨c, by simp [Metric.among]⟩⟩
  · exact ⟨(·.prediction), occurring, fun _ => rfl, fun _ c _ => ⟨c, by simp [Metric.among]⟩⟩
  · exact ⟨fun _ => 0, fun _ => [], fun _ => rfl, fun _ _ mem => nomatch mem⟩

private theorem halves {Ω : Type} [MeasurableSpace Ω] {μ : Measure ℝ Ω} {a : ℝ} {p : Ω → Prop}
    (h : WithProbability μ (1 - 2 * (a / 2)) p) : WithProbability μ (1 - a) p :=
  h.of_le (by linarith)

variable (h0 : 0 < δ) (h1 : δ < 1)
include h0 h1

/-! ## Metrics of the predictions -/

/-- A test of the rows in a rate's denominator holds for all the classes, at equal shares. -/
private theorem withProbability_classes (p : Nat → ℝ → (k : Nat) → (Fin k → Row ℝ) → Prop)
    (valid : ∀ c a k, 0 < a → WithProbability
      ((P.cond (rows (m.among c))).iid k) (1 - a) (p c a k)) :
    WithProbability (P.iid n) (1 - δ) fun z => ∀ c ∈ Q.classes (seen z) m,
      p c (δ / (Q.classes (seen z) m).length) _ (subsample (rows (m.among c)) z) := by
  obtain ⟨σ, classes, same, strata⟩ := exists_strata (ℝ := ℝ) Q m n
  simp only [same]
  exact withProbability_subsamples (σ := fun x : Row ℝ => σ x.1)
    (fun k => measurableSet_cell (σ · = k)) h0 h1 classes (fun c => rows (m.among c)) p
    (fun s c mem => (strata s c mem).imp fun _ iff => Set.ext fun x => iff x.1)
    fun c a k pos _ => valid c a k pos

private theorem withProbability_rates : WithProbability (P.iid n) (1 - δ) fun z =>
    ∀ c ∈ Q.classes (seen z) m, PlausibleRate (δ / (Q.classes (seen z) m).length / 2)
      (m.size (count z) c none) (m.hits (count z) c none) (trueRate P m c none (m.hit c)) := by
  refine (withProbability_classes P Q m n h0 h1 _ fun c a k pos => halves
    (withProbability_plausibleRate (measurableSet_rows (m.hit c)) (by positivity) k)).mono
    fun z all c mem => ?_
  have plausible := all c mem
  rwa [countIn_subsample, rows_inter] at plausible

private theorem withProbability_gains : WithProbability (P.iid n) (1 - δ) fun z =>
    ∀ c ∈ Q.classes (seen z) m, PlausibleGain (δ / (Q.classes (seen z) m).length / 2)
      (m.size (count z) c none) (m.wins (count z) c) (m.losses (count z) c)
      (trueRate P m c none (m.hit c) - trueRate P m c none (m.hit c ·.swap)) := by
  refine (withProbability_classes P Q m n h0 h1 _ fun c a k pos => halves
    (withProbability_plausibleGain (measurableSet_rows (m.hit c))
      (measurableSet_rows (m.hit c ·.swap)) (by positivity) k)).mono fun z all c mem => ?_
  have plausible := all c mem
  simp only [countIn_subsample, rows_compl, rows_inter] at plausible
  exact plausible

private theorem withProbability_gaps (pick : Set Nat → Nat) :
    WithProbability (P.iid n) (1 - δ) fun z =>
      let r := pick {g | g ∈ (seen z).groups}
      ∀ c ∈ Q.classes (seen z) m, ∀ g ∈ rivals (seen z).groups r, PlausiblePair
        (δ / ((Q.classes (seen z) m).length * (rivals (seen z).groups r).length : Nat) / 2)
        (m.size (count z) c g) (m.hits (count z) c g) (m.size (count z) c r) (m.hits (count z) c r)
        (trueRate P m c g (m.hit c)) (trueRate P m c r (m.hit c)) := by
  obtain ⟨σ, classes, same, strata⟩ := exists_strata (ℝ := ℝ) Q m n
  let groups (s : Fin n → Nat × Nat) := occurring fun i => (s i).1
  let claims (s : Fin n → Nat × Nat) := (classes fun i => (s i).2).flatMap fun c =>
    (rivals (groups s) (pick {g | g ∈ groups s})).map fun g => (c, g, pick {g | g ∈ groups s})
  let part (c g : Nat) : Set (Row ℝ) := rows fun x => x.within g && m.among c x
  have all := withProbability_subsample_pairs (P := P) (σ := fun x : Row ℝ => (x.1.group, σ x.1))
    (fun k => measurableSet_cell fun x => (x.group, σ x) = k) h0 h1 claims
    (fun k => part k.1 k.2.1) (fun k => part k.1 k.2.2)
    (fun k a i x j y => PlausiblePair (a / 2) i (countIn (rows (m.hit k.1)) x)
      j (countIn (rows (m.hit k.1)) y) (trueRate P m k.1 k.2.1 (m.hit k.1))
      (trueRate P m k.1 k.2.2 (m.hit k.1))) (fun s k mem => ?_)
    fun k a i j pos _ => halves (withProbability_plausiblePair (measurableSet_rows (m.hit k.1))
      (measurableSet_rows (m.hit k.1)) (a := a / 2) (by positivity) i j)
  · refine all.mono fun z all c hc g hg => ?_
    have number (s) : (claims s).length = (classes fun i => (s i).2).length *
        (rivals (groups s) (pick {g | g ∈ groups s})).length := by
      simp [claims, List.length_flatMap, List.map_const']
    have plausible :=
      all (c, g, _) (List.mem_flatMap.2 ⟨c, same z ▸ hc, List.mem_map.2 ⟨g, hg, rfl⟩⟩)
    simp only [number, part, countIn_subsample, rows_inter, ← same] at plausible
    exact plausible
  · simp only [claims, List.mem_flatMap, List.mem_map] at mem
    obtain ⟨c, hc, g, hg, rfl⟩ := mem
    obtain ⟨k, iff⟩ := strata _ c hc
    have stratum (g : Nat) : IsStratum (fun x : Row ℝ => (x.1.group, σ x.1)) (part c g) :=
      ⟨(g, k), Set.ext (by simp [part, Cell.within, iff])⟩
    refine ⟨stratum _, stratum _, fun x first second => ?_⟩
    simp only [part, Set.mem_setOf, Cell.within, Bool.and_eq_true, decide_eq_true_eq]
      at first second
    exact (rivals_spec (nodup_occurring _) _).2.1 (first.1.symm.trans second.1 ▸ hg)

/-! ## Metrics of the scores -/

private theorem withProbability_fitsScores (c : Nat) :
    WithProbability (P.iid n) (1 - δ) fun z => m.FitsScores c z δ (trueScore P m c) := by
  unfold Metric.FitsScores trueScore
  split
  · refine withProbability_of_strata (σ := fun x : Row ℝ => decide (x.1.label = c))
      (fun b => measurableSet_cell fun x => decide (x.label = c) = b) (le_of_lt h0) fun s => ?_
    exact WithProbability.givenStrata_pair (A := {x : Row ℝ | x.1.label = c})
      (B := {x | x.1.label ≠ c})
      (p := fun i x j y => PlausibleByChernoff (δ / 2) (min i j) (pairMean outranks x y) _)
      ⟨true, Set.ext (by simp)⟩ ⟨false, Set.ext (by simp)⟩ (fun _ => not_not_intro)
      fun i j => halves (withProbability_pairMean measurable_outranks outranks_mem_Icc rfl
        (by positivity) (by linarith) i j)
  · exact withProbability_meanIntervalOK zero_lt_one (measurable_squaredError c)
      (.of_forall (squaredError_mem_Icc c)) h0 n

private theorem withProbability_scores (c : Nat) :
    WithProbability (P.iid n) (1 - δ) fun z => m.FitsScores c (rowsOf none z) δ (trueScore P m c) :=
  WithProbability.subsample (p := fun _ x => m.FitsScores c x δ (trueScore P m c))
    (measurableSet_rows (·.within none)) (le_of_lt h0) (fun k => by
      simpa only [rows_within_none, Measure.cond_univ] using
        withProbability_fitsScores P m k h0 h1 c) n

private theorem withProbability_group_scores (c : Nat) :
    WithProbability (P.iid n) (1 - δ) fun z => ∀ g ∈ (seen z).groups,
      m.FitsScores c (rowsOf g z) (δ / (seen z).groups.length)
        (trueScore (P.cond (rows (·.within g))) m c) :=
  withProbability_subsamples (σ := fun x : Row ℝ => x.1.group)
    (fun g => measurableSet_cell (·.group = g)) h0 h1 occurring (fun g : Nat => rows (·.within g))
    (fun g a _ x => m.FitsScores c x a (trueScore (P.cond (rows (·.within g))) m c))
    (fun _ g _ => ⟨g, rows_within_some g⟩)
    fun _ _ k pos small => withProbability_fitsScores _ m k pos small c

/-! ## The three families of a metric -/

omit h0 h1

/-- The subject's true value passes its test, if it has a value and a share. -/
private def Covered {n : Nat} (pick : Set Nat → Nat) (z : Fin n → Row ℝ) (s : Subject) : Prop :=
  let r := pick {g | g ∈ (seen z).groups}
  Q.asks (seen z) r s → ∀ v, s.HasValue P v → s.Test z (Q.level (seen z) r s) v

private theorem classes_of_scores {Q : Question} {m : Metric} {seen : Seen}
    {c : Nat} (scores : m.ofScores) (mem : c ∈ Q.classes seen m) :
    Q.classes seen m = [c] ∧ Q.positive.getD 0 = c := by
  obtain rfl | rfl : m = .auc ∨ m = .brier := by simpa [Metric.ofScores] using scores
  all_goals cases given : Q.positive <;> simp_all [Question.classes]

variable (pick : Set Nat → Nat) (pos : (0 : ℝ) < Q.part)
include pos

private theorem withProbability_all (small : (Q.part : ℝ) < 1) :
    WithProbability (P.iid n) (1 - Q.part) fun z => ∀ c, Covered P Q pick z ⟨m, c, .all⟩ := by
  simp only [Covered, Question.asks, Question.level, Subject.Test, Subject.HasValue, Bool.and_true,
    Bool.and_eq_true, decide_eq_true_eq]
  push_cast
  cases scores : m.ofScores
  · exact (withProbability_rates P Q m n pos small).mono fun z all c asked v value =>
      ⟨_, value_eq_trueRate scores value, all c asked.2⟩
  · refine (withProbability_scores P m n pos small (Q.positive.getD 0)).mono
      fun z fits c asked v value => ?_
    obtain ⟨one, rfl⟩ := classes_of_scores scores asked.2
    simpa [one, Metric.ScoreTest, value_eq_trueScore scores value] using fits

private theorem withProbability_gain (pairs : m.pairs) (small : 3 * (Q.part : ℝ) < 1) :
    WithProbability (P.iid n) (1 - 3 * Q.part) fun z => ∀ c, Covered P Q pick z ⟨m, c, .gain⟩ := by
  obtain ⟨rate, plain, -⟩ := m.of_pairs (ℝ := ℝ) pairs
  simp only [Covered, Question.asks, Question.level, Subject.Test, Subject.HasValue, rate,
    Bool.and_eq_true, decide_eq_true_eq]
  push_cast
  refine (withProbability_gains P Q m n (by positivity) small).mono ?_
  rintro z all c asked _ ⟨s, t, new, old, rfl⟩
  rw [value_eq_trueRate rate new, plain, value_swap_eq_trueRate pairs old]
  exact all c asked.1.2

private theorem withProbability_groups (small : 3 * (Q.part : ℝ) < 1) :
    WithProbability (P.iid n) (1 - 3 * Q.part) fun z => ∀ c g,
      Covered P Q pick z ⟨m, c, .group g⟩ ∧ ∀ h, Covered P Q pick z ⟨m, c, .gap g h⟩ := by
  simp only [Covered, Question.asks, Question.level, Subject.Test, Subject.HasValue,
    Bool.and_eq_true, decide_eq_true_eq, ratCast_div, ratCast_mul, ratCast_ofNat, ratCast_natCast]
  cases scores : m.ofScores
  · refine (withProbability_gaps P Q m n (by positivity) small pick).mono fun z all c g => ?_
    generalize pick {g | g ∈ (seen z).groups} = r at all
    obtain ⟨number, -, rival⟩ := rivals_spec (groups := (seen z).groups) (nodup_occurring _) r
    simp only [number] at all
    refine ⟨fun ⟨⟨_, hc⟩, _, hg⟩ v value => ⟨_, valueIn_eq_trueRate scores value, ?_⟩, ?_⟩
    · by_cases same : g = r
      · obtain ⟨other, mem⟩ :=
          List.exists_mem_of_length_pos (l := rivals (seen z).groups r) (by omega)
        exact same ▸ (all c hc other mem).swap.alone
      · exact (all c hc g (rival g ((List.mem_erase_of_ne same).2 hg))).alone
    · rintro _ ⟨⟨-, hc⟩, ⟨⟨-, rfl⟩, -⟩, hg⟩ _ ⟨s, t, first, second, rfl⟩
      rw [valueIn_eq_trueRate scores first, valueIn_eq_trueRate scores second]
      exact ⟨_, _, rfl, all c hc g (rival g hg)⟩
  · refine (withProbability_group_scores P m n (by positivity) small (Q.positive.getD 0)).mono
      fun z all c g => ⟨fun ⟨⟨_, hc⟩, _, hg⟩ v value => ?_, ?_⟩
    · obtain ⟨-, rfl⟩ := classes_of_scores scores hc
      exact valueIn_eq_trueScore scores value ▸ all g hg
    · rintro h ⟨⟨-, hc⟩, ⟨-, hh⟩, hg⟩ _ ⟨s, t, first, second, rfl⟩
      obtain ⟨-, rfl⟩ := classes_of_scores scores hc
      rw [valueIn_eq_trueScore scores first, valueIn_eq_trueScore scores second]
      exact ⟨_, _, rfl, all g (List.mem_of_mem_erase hg), all h hh⟩

private theorem withProbability_metric (small : Q.parts m * (Q.part : ℝ) < 1) :
    WithProbability (P.iid n) (1 - Q.parts m * Q.part) fun z =>
      ∀ c scope, Covered P Q pick z ⟨m, c, scope⟩ := by
  have within (k : Nat) (le : k ≤ Q.parts m) : k * (Q.part : ℝ) < 1 :=
    lt_of_le_of_lt (by gcongr) small
  have all := withProbability_all P Q m n pick pos
    (by simpa using within 1 (by simp only [Question.parts]; omega))
  have groups := WithProbability.of_wanted Q.grouped fun wanted =>
    withProbability_groups P Q m n pick pos
      (by simpa using within 3 (by simp only [Question.parts, if_pos wanted]; omega))
  have gain := WithProbability.of_wanted (Q.paired && m.pairs) fun wanted =>
    withProbability_gain P Q m n pick pos (Bool.and_eq_true_iff.1 wanted).2
      (by simpa using within 3 (by simp only [Question.parts, if_pos wanted]; omega))
  refine (((all.and groups).and gain).of_le (le_of_eq ?_)).mono
    fun z ⟨⟨all, groups⟩, gain⟩ c scope asked => ?_
  · simp only [Question.parts, natCast_add, natCast_one]
    split <;> split <;> push_cast <;> ring
  have wanted := (Bool.and_eq_true_iff.1 asked).2
  cases scope with
  | all => exact all c asked
  | group g => exact (groups (by grind) c g).1 asked
  | gap g h => exact (groups (by grind) c g).2 h asked
  | gain => exact gain wanted c asked

omit pos in
/-- With the question's confidence, the true values of all subjects are plausible. -/
theorem withProbability_plausible (h0 : 0 < Q.confidence) (h1 : Q.confidence < 1)
    (some : Q.metrics ≠ []) :
    WithProbability (P.iid n) Q.confidence fun z => ∀ s v, s.HasValue P v →
      Plausible Q (pick {g | g ∈ (seen z).groups}) z s v := by
  have h0 : (0 : ℝ) < Q.confidence := by exact_mod_cast h0
  have h1 : (Q.confidence : ℝ) < 1 := by exact_mod_cast h1
  have total : (0 : ℝ) < (Q.metrics.map Q.parts).sum := natCast_pos (by
    obtain ⟨m, rest, same⟩ := List.exists_cons_of_ne_nil some
    simp only [same, List.map_cons, List.sum_cons, Question.parts]
    omega)
  have part : (Q.part : ℝ) = (1 - Q.confidence) / (Q.metrics.map Q.parts).sum := by
    simp only [Question.part, ratCast_div, ratCast_sub, ratCast_one, ratCast_natCast]
  have pos : (0 : ℝ) < Q.part := by rw [part]; positivity
  have spent : (Q.metrics.map Q.parts).sum * (Q.part : ℝ) = 1 - Q.confidence :=
    part ▸ mul_div_cancel _ (ne_of_gt total)
  have each (l : List Metric) (small : (l.map Q.parts).sum * (Q.part : ℝ) < 1) :
      WithProbability (P.iid n) (1 - (l.map Q.parts).sum * Q.part) fun z =>
        ∀ m ∈ l, ∀ c scope, Covered P Q pick z ⟨m, c, scope⟩ := by
    induction l with
    | nil => exact withProbability_of_forall (by positivity) fun _ _ => nofun
    | cons m l ih =>
      rw [List.map_cons, List.sum_cons, natCast_add, add_mul] at small ⊢
      have first : 0 ≤ Q.parts m * (Q.part : ℝ) := by positivity
      have rest : 0 ≤ (l.map Q.parts).sum * (Q.part : ℝ) := by positivity
      exact ((withProbability_metric P Q m n pick pos (by linarith)).and (ih (by linarith))).mono
        fun _ both => by rwa [List.forall_mem_cons]
  refine ((each Q.metrics (by linarith)).of_le (by linarith)).mono
    fun z covered s v value => ⟨value.mem_Icc, fun asked => ?_⟩
  have mem : s.metric ∈ Q.metrics := by
    simp only [Question.asks, Bool.and_eq_true, decide_eq_true_eq] at asked
    exact asked.1.1
  exact covered _ mem _ _ asked v value

end Formal.Certificate.Metrics
