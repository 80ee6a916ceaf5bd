module

public import Formal.Certificate.Metrics.Defs

/-!
# The true metrics, as the tests see them

A metric of the predictions is a function of one conditional probability, `trueRate`. A metric of
the scores is a mean, `trueScore`. All lie in `[0, 1]`.
-/

@[expose] public section

namespace Formal.Certificate.Metrics

open Tactic

variable {ℝ : Type} [Reals ℝ] {P : Measure ℝ (Row ℝ)} {m : Metric} {c g : Nat} {v : ℝ}

/-- Every property of a row's cell is an event. -/
theorem measurableSet_cell (p : Cell → Prop) : MeasurableSet {x : Row ℝ | p x.1} :=
  measurable_fst (s := {x | p x}) trivial

/-- The rows whose cell has a property. -/
abbrev rows (p : Cell → Bool) : Set (Row ℝ) := {x | p x.1}

theorem measurableSet_rows (p : Cell → Bool) : MeasurableSet (rows p : Set (Row ℝ)) :=
  measurableSet_cell (p ·)

omit [Reals ℝ] in
theorem rows_inter (p q : Cell → Bool) :
    (rows p ∩ rows q : Set (Row ℝ)) = rows fun x => p x && q x :=
  Set.ext (by simp)

omit [Reals ℝ] in
theorem rows_compl (p : Cell → Bool) : (rows p : Set (Row ℝ))ᶜ = rows fun x => !p x :=
  Set.ext (by simp)

omit [Reals ℝ] in
theorem rows_within_some (g : Nat) : (rows (·.within g) : Set (Row ℝ)) = {x | x.1.group = g} :=
  Set.ext (by simp [Cell.within])

omit [Reals ℝ] in
theorem rows_within_none : (rows (·.within none) : Set (Row ℝ)) = Set.univ :=
  Set.ext (by simp [Cell.within])

/-! ## Metrics of the predictions -/

/-- The rate of `hit` among the rows of the group that the metric is about. -/
noncomputable def trueRate (P : Measure ℝ (Row ℝ)) (m : Metric) (c : Nat) (g : Option Nat)
    (hit : Cell → Bool) : ℝ :=
  (P.cond (rows fun x => x.within g && m.among c x)).real (rows hit)

theorem Metric.ofRate_le_ofRate (m : Metric) {p q : ℝ} (h0 : 0 ≤ p) (h : p ≤ q) :
    m.ofRate p ≤ m.ofRate q := by
  unfold Metric.ofRate
  split
  · exact (div_le_div_iff (by linarith) (by linarith)).2 (by linarith)
  · exact h

theorem Metric.ofRate_mem_Icc (m : Metric) {p : ℝ} (hp : p ∈ Set.Icc 0 1) :
    m.ofRate p ∈ Set.Icc 0 1 := by
  have ends : m.ofRate (0 : ℝ) = 0 ∧ m.ofRate (1 : ℝ) = 1 := by
    unfold Metric.ofRate
    split <;> constructor <;> norm_num
  exact ⟨ends.1 ▸ m.ofRate_le_ofRate (le_refl 0) hp.1, ends.2 ▸ m.ofRate_le_ofRate hp.1 hp.2⟩

@[norm_cast] theorem Metric.ratCast_ofRate (m : Metric) (p : Rat) :
    ((m.ofRate p : Rat) : ℝ) = m.ofRate (p : ℝ) := by
  unfold Metric.ofRate
  split <;> push_cast <;> rfl

variable [IsProbabilityMeasure P]

private theorem f1_eq (h : f1 P c = some v) : ∃ J,
    chance P (rows (Metric.f1.hit c)) (rows (Metric.f1.among c)) = some J ∧
      v = 2 * J / (1 + J) := by
  have label := measurableSet_cell (ℝ := ℝ) (·.label = c)
  have either := measureReal_inter_add_compl (P := P) (measurableSet_rows (Metric.f1.among c)) label
  have predicted :=
    measureReal_inter_add_compl (P := P) (measurableSet_cell (·.prediction = c)) label
  rw [measureReal_congr (t := {x | x.1.label = c}) (by simp +contextual [Metric.among]),
    measureReal_congr (s := _ ∩ _) (t := {x | x.1.prediction = c} ∩ {x | x.1.label = c}ᶜ)
      (by simp +contextual [Metric.among, and_congr_left_iff])] at either
  have both : P.real (rows (Metric.f1.among c) ∩ rows (Metric.f1.hit c)) =
      P.real {x | x.1.label = c ∧ x.1.prediction = c} :=
    measureReal_congr (by simp +contextual [Metric.among, Metric.hit])
  have swapped : P.real ({x | x.1.prediction = c} ∩ {x | x.1.label = c}) =
      P.real {x | x.1.label = c ∧ x.1.prediction = c} := measureReal_congr fun _ => and_comm
  have less : P.real (rows (Metric.f1.among c) ∩ rows (Metric.f1.hit c)) ≤
      P.real (rows (Metric.f1.among c)) := measureReal_mono fun _ inside => inside.1
  simp only [f1, Option.ite_none_right_eq_some, Option.some.injEq, ← both] at h
  have pos : 0 < P.real (rows (Metric.f1.among c)) := by linarith [h.1]
  have total : P.real {x | x.1.label = c} + P.real {x | x.1.prediction = c} =
      P.real (rows (Metric.f1.among c)) +
        P.real (rows (Metric.f1.among c) ∩ rows (Metric.f1.hit c)) := by linarith
  rw [total] at h
  exact ⟨_, if_pos pos, by deduce [h.1, h.2, pos]⟩

/-- A metric of the predictions is a function of a conditional probability. -/
private theorem value_eq_chance (rate : m.ofScores = false) (h : m.value P c = some v) :
    ∃ p, chance P (rows (m.hit c)) (rows (m.among c)) = some p ∧ v = m.ofRate p := by
  cases m
  case auc | brier => exact absurd rate (by decide)
  case f1 => exact f1_eq h
  case accuracy =>
    refine ⟨v, ?_, rfl⟩
    rw [← h, chance, show rows (Metric.accuracy.among c) = Set.univ from rows_within_none,
      measureReal_univ, if_pos zero_lt_one, div_one]
    exact congrArg some (measureReal_congr (by simp [Metric.hit]))
  all_goals exact ⟨v, by
    simpa [rows, Metric.hit, Metric.among, Metric.value, recall, precision, specificity, fpr, npv]
      using h, rfl⟩

private theorem value_eq_quotient (rate : m.ofScores = false) (h : m.value P c = some v) :
    0 < P.real (rows (m.among c)) ∧
      v = m.ofRate (P.real (rows (m.among c) ∩ rows (m.hit c)) / P.real (rows (m.among c))) := by
  obtain ⟨p, defined, rfl⟩ := value_eq_chance rate h
  simp only [chance, Option.ite_none_right_eq_some, Option.some.injEq] at defined
  exact ⟨defined.1, by rw [defined.2]⟩

theorem value_eq_trueRate (rate : m.ofScores = false) (h : m.value P c = some v) :
    v = m.ofRate (trueRate P m c none (m.hit c)) := by
  obtain ⟨pos, rfl⟩ := value_eq_quotient rate h
  exact congrArg m.ofRate (Measure.cond_real (measurableSet_rows _) pos (measurableSet_rows _)).symm

theorem valueIn_eq_trueRate (rate : m.ofScores = false) (h : m.valueIn P c g = some v) :
    v = m.ofRate (trueRate P m c g (m.hit c)) := by
  rw [Metric.valueIn, Option.ite_none_right_eq_some, ← rows_within_some] at h
  obtain ⟨pos, rfl⟩ := value_eq_quotient rate h.2
  rw [← Measure.cond_real (measurableSet_rows _) pos (measurableSet_rows _),
    Measure.cond_cond (measurableSet_rows _) (measurableSet_rows _) h.1 pos, rows_inter, trueRate]

theorem measurable_swap : Measurable fun x : Row ℝ => (x.1.swap, x.2) :=
  ((measurable_of_discrete Cell.swap).comp measurable_fst).prodMk measurable_snd

/-- A metric that pairs is the rate itself, among rows that do not depend on the model. -/
theorem Metric.of_pairs (pairs : m.pairs) :
    m.ofScores = false ∧ (∀ p : ℝ, m.ofRate p = p) ∧ ∀ c x, m.among c x.swap = m.among c x := by
  cases m <;> first | exact absurd pairs (by decide) | exact ⟨rfl, fun _ => rfl, fun _ _ => rfl⟩

theorem value_swap_eq_trueRate (pairs : m.pairs)
    (h : m.value (P.map fun x => (x.1.swap, x.2)) c = some v) :
    v = trueRate P m c none (m.hit c ·.swap) := by
  obtain ⟨rate, plain, same⟩ := m.of_pairs (ℝ := ℝ) pairs
  have := isProbabilityMeasure_map (μ := P) measurable_swap
  have moved (p : Cell → Bool) :
      (P.map fun x => (x.1.swap, x.2)).real (rows p) = P.real (rows (p ·.swap)) :=
    congrArg ENNReal.toReal (Measure.map_apply measurable_swap (measurableSet_rows p))
  obtain ⟨pos, rfl⟩ := value_eq_quotient rate h
  simp only [plain, rows_inter, moved, same] at pos ⊢
  rw [← rows_inter]
  exact (Measure.cond_real (measurableSet_rows _) pos (measurableSet_rows _)).symm

/-! ## Metrics of the scores -/

theorem measurable_outranks : Measurable fun p : Row ℝ × Row ℝ => outranks p.1 p.2 := by
  unfold outranks
  measurability

theorem outranks_mem_Icc (x y : Row ℝ) : outranks x y ∈ Set.Icc 0 1 := by
  unfold outranks
  repeat' split
  all_goals constructor <;> norm_num

theorem measurable_squaredError (c : Nat) : Measurable (squaredError (ℝ := ℝ) c) :=
  ((measurable_const.max (measurable_snd.min measurable_const)).sub
    (.ite (measurableSet_cell (·.label = c)) measurable_const measurable_const)).pow 2

theorem squaredError_mem_Icc (c : Nat) (x : Row ℝ) : squaredError c x ∈ Set.Icc 0 1 := by
  have h0 : 0 ≤ max 0 (min x.2 1) := le_max_left _ _
  have h1 : max 0 (min x.2 1) ≤ 1 := max_le zero_le_one (min_le_right _ _)
  refine ⟨sq_nonneg _, ?_⟩
  unfold squaredError
  generalize max 0 (min x.2 1) = s at h0 h1
  split <;> nlinarith only [h0, h1]

/-- The mean that a metric of the scores is. -/
noncomputable def trueScore (P : Measure ℝ (Row ℝ)) [IsProbabilityMeasure P] (m : Metric)
    (c : Nat) : ℝ :=
  if m = .auc then
    ∫ p, outranks p.1 p.2 ∂(P.cond {x | x.1.label = c}).prod (P.cond {x | x.1.label ≠ c})
  else brier P c

theorem value_eq_trueScore (scores : m.ofScores) (h : m.value P c = some v) :
    v = trueScore P m c := by
  obtain rfl | rfl : m = .auc ∨ m = .brier := by simpa [Metric.ofScores] using scores
  · have bounded : BddMeasurable fun p : Row ℝ × Row ℝ => outranks p.1 p.2 :=
      ⟨measurable_outranks, 1, fun p => abs_le.2
        ⟨by linarith [(outranks_mem_Icc p.1 p.2).1], (outranks_mem_Icc p.1 p.2).2⟩⟩
    simp only [Metric.value, auc, Option.ite_none_right_eq_some, Option.some.injEq] at h
    rw [trueScore, if_pos rfl, bounded.integral_prod, h.2]
  · exact (Option.some.inj h).symm

theorem valueIn_eq_trueScore (scores : m.ofScores) (h : m.valueIn P c g = some v) :
    v = trueScore (P.cond (rows (·.within g))) m c := by
  rw [Metric.valueIn, Option.ite_none_right_eq_some, ← rows_within_some] at h
  exact value_eq_trueScore scores h.2

/-! ## The range -/

private theorem value_mem_Icc (h : m.value P c = some v) : v ∈ Set.Icc 0 1 := by
  cases scores : m.ofScores
  · exact value_eq_trueRate scores h ▸ m.ofRate_mem_Icc measureReal_mem_Icc
  · rw [value_eq_trueScore scores h, trueScore]
    split
    · exact integral_mem_unit measurable_outranks fun p => outranks_mem_Icc p.1 p.2
    · exact integral_mem_unit (measurable_squaredError c) (squaredError_mem_Icc c)

theorem Subject.HasValue.mem_Icc {s : Subject} (h : s.HasValue P v) :
    v ∈ Set.Icc (leastValue s.scope : ℝ) 1 := by
  have within {m : Metric} {c g : Nat} {v : ℝ} (h : m.valueIn P c g = some v) : v ∈ Set.Icc 0 1 :=
    value_mem_Icc (Option.ite_none_right_eq_some.1 h).2
  have difference {s t : ℝ} (hs : s ∈ Set.Icc 0 1) (ht : t ∈ Set.Icc 0 1) :
      s - t ∈ Set.Icc (-1) 1 :=
    ⟨by linarith [hs.1, ht.2], by linarith [hs.2, ht.1]⟩
  have := isProbabilityMeasure_map (μ := P) measurable_swap
  obtain ⟨m, c, _ | g | ⟨g, r⟩ | _⟩ := s <;> simp only [leastValue] <;> push_cast
  · exact value_mem_Icc h
  · exact within h
  · obtain ⟨s, t, hs, ht, rfl⟩ := h
    exact difference (within hs) (within ht)
  · obtain ⟨s, t, hs, ht, rfl⟩ := h
    exact difference (value_mem_Icc hs) (value_mem_Icc ht)

end Formal.Certificate.Metrics
