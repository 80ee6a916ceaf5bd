module

public import Formal.Foundation.Statistics.Bandit.Density
public import Formal.Foundation.Statistics.Bandit.Runs.Defs

/-!
# Private seeds

A seed `u` of law `ρ` picks the strategy `S u`. An observer who sees only the history weighs each
seed by its probability of choosing those arms, and so sees one strategy (`IsSeeded.observed`). By
Tonelli's theorem, all that this strategy does is the average over the seeds.
-/

@[expose] public section

namespace Formal.Bandit

open Set ENNReal

variable {ℝ : Type} [Reals ℝ] {K t : Nat} {U : Type} [MeasurableSpace U] {S : U → Strategy ℝ K}
  {ρ : Measure ℝ U} [IsProbabilityMeasure ρ] {ν : Bandit ℝ K}

namespace Strategy

variable (s : Strategy ℝ K)

private theorem draw_le_one (h : History ℝ K t) (a : Fin K) : s.draw t h a ≤ 1 := by
  deduce [s.sum_eq_one t h, single_le_sum (s.draw_nonneg t h) a, sum_nonneg (s.answer_nonneg t h)]

private theorem answer_le_one (h : History ℝ K t) (j : Fin K) : s.answer t h j ≤ 1 := by
  deduce [s.sum_eq_one t h, single_le_sum (s.answer_nonneg t h) j, sum_nonneg (s.draw_nonneg t h)]

end Strategy

/-- A probability that depends measurably on the seed and the history. -/
private structure IsChance (g : U → History ℝ K t → ℝ) : Prop where
  measurable : Measurable fun p : U × History ℝ K t => g p.1 p.2
  mem : ∀ u h, g u h ∈ Icc 0 1

private theorem isChance_one : IsChance fun (_ : U) (_ : History ℝ K t) => (1 : ℝ) :=
  ⟨measurable_const, fun _ _ => ⟨zero_le_one, le_refl 1⟩⟩

private theorem IsChance.mul {f g : U → History ℝ K t → ℝ} (hf : IsChance f) (hg : IsChance g) :
    IsChance fun u h => f u h * g u h :=
  ⟨hf.measurable.mul hg.measurable, fun u h => ⟨mul_nonneg (hf.mem u h).1 (hg.mem u h).1, by
    simpa using mul_le_mul (hf.mem u h).2 (hg.mem u h).2 (hg.mem u h).1 zero_le_one⟩⟩

private theorem IsChance.integrable {g : U → History ℝ K t → ℝ} (hg : IsChance g)
    (h : History ℝ K t) : Integrable (g · h) ρ :=
  .of_bound (hg.measurable.comp (measurable_id.prodMk measurable_const)) 1 fun u => by
    rw [abs_of_nonneg (hg.mem u h).1]
    exact (hg.mem u h).2

/-- The probability of choosing the arms of `h`, and then something of the probability `g`. -/
private noncomputable def joint (S : U → Strategy ℝ K) (ρ : Measure ℝ U)
    (g : U → History ℝ K t → ℝ) (h : History ℝ K t) : ℝ := ∫ u, (S u).reach t h * g u h ∂ρ

/-- The probability `g` given the history. Where no seed chooses its arms, it is that of `u₀`. -/
private noncomputable def given (S : U → Strategy ℝ K) (ρ : Measure ℝ U) (u₀ : U)
    (g : U → History ℝ K t → ℝ) (h : History ℝ K t) : ℝ :=
  if joint S ρ (fun _ _ => 1) h ≤ 0 then g u₀ h else joint S ρ g h / joint S ρ (fun _ _ => 1) h

namespace IsSeeded

variable (seeded : IsSeeded S) {g : U → History ℝ K t → ℝ} {u₀ : U}
include seeded

private theorem isChance_draw (t : Nat) (a : Fin K) : IsChance fun u h => (S u).draw t h a :=
  ⟨seeded.draw t a, fun u h => ⟨(S u).draw_nonneg t h a, (S u).draw_le_one h a⟩⟩

private theorem isChance_answer (t : Nat) (j : Fin K) : IsChance fun u h => (S u).answer t h j :=
  ⟨seeded.answer t j, fun u h => ⟨(S u).answer_nonneg t h j, (S u).answer_le_one h j⟩⟩

private theorem isChance_reach : ∀ t, IsChance fun u => (S u).reach t
  | 0 => isChance_one
  | t + 1 => by
    have step (a : Fin K) := (isChance_reach t).mul (seeded.isChance_draw t a)
    have back : Measurable fun p : U × History ℝ K (t + 1) => (p.1, earlier p.2) :=
      measurable_fst.prodMk (measurable_earlier.comp measurable_snd)
    refine ⟨?_, fun u h => (step (h 0).1).mem u (earlier h)⟩
    exact (Measurable.sum fun a => .ite ((measurable_snd.eval 0).fst.measurableSet_fin (a = ·))
      ((step a).measurable.comp back) measurable_const).congr fun p => sum_ite_eq (p.2 0).1 fun a =>
      (S p.1).reach t (earlier p.2) * (S p.1).draw t (earlier p.2) a

omit [IsProbabilityMeasure ρ] in
private theorem joint_nonneg (hg : IsChance g) (h : History ℝ K t) : 0 ≤ joint S ρ g h :=
  integral_nonneg fun u => (((seeded.isChance_reach t).mul hg).mem u h).1

private theorem measurable_joint (hg : IsChance g) : Measurable (joint S ρ g) := by
  have both := (seeded.isChance_reach t).mul hg
  have swapped := (both.measurable.comp (measurable_snd.prodMk measurable_fst)).ofReal
  exact (swapped.lintegral_prod_right (ν := ρ)).toReal.congr fun h =>
    (integral_eq_lintegral fun u => (both.mem u h).1).symm

private theorem measurable_given (hg : IsChance g) : Measurable (given S ρ u₀ g) :=
  .ite (measurableSet_le (seeded.measurable_joint isChance_one) measurable_const)
    (hg.measurable.comp (measurable_const.prodMk measurable_id))
    ((seeded.measurable_joint hg).div (seeded.measurable_joint isChance_one))

omit [IsProbabilityMeasure ρ] in
private theorem given_nonneg (hg : IsChance g) (h : History ℝ K t) : 0 ≤ given S ρ u₀ g h := by
  unfold given
  split
  · exact (hg.mem u₀ h).1
  · exact div_nonneg (seeded.joint_nonneg hg h) (seeded.joint_nonneg isChance_one h)

private theorem joint_mul_given (hg : IsChance g) (h : History ℝ K t) :
    joint S ρ (fun _ _ => 1) h * given S ρ u₀ g h = joint S ρ g h := by
  have reach := seeded.isChance_reach t
  have le : joint S ρ g h ≤ joint S ρ (fun _ _ => 1) h :=
    integral_mono ((reach.mul hg).integrable h) ((reach.mul isChance_one).integrable h)
      fun u => mul_le_mul_of_nonneg_left (hg.mem u h).2 (reach.mem u h).1
  unfold given
  split
  next never =>
    rw [le_antisymm never (seeded.joint_nonneg isChance_one h), zero_mul]
    exact le_antisymm (seeded.joint_nonneg hg h) (le_trans le never)
  next possible => exact mul_div_cancel _ (ne_of_gt (not_le.1 possible))

private theorem sum_joint (h : History ℝ K t) :
    ∑ a, joint S ρ (fun u h => (S u).draw t h a) h +
      ∑ j, joint S ρ (fun u h => (S u).answer t h j) h = joint S ρ (fun _ _ => 1) h := by
  have draws (a : Fin K) :=
    ((seeded.isChance_reach t).mul (seeded.isChance_draw t a)).integrable (ρ := ρ) h
  have answers (j : Fin K) :=
    ((seeded.isChance_reach t).mul (seeded.isChance_answer t j)).integrable (ρ := ρ) h
  unfold joint
  rw [← integral_sum draws, ← integral_sum answers, ← integral_add (.sum draws) (.sum answers)]
  exact integral_congr fun u => by rw [← mul_sum, ← mul_sum, ← mul_add, (S u).sum_eq_one]

/-- The strategy that an observer sees. -/
private noncomputable def observed (ρ : Measure ℝ U) [IsProbabilityMeasure ρ] (u₀ : U) :
    Strategy ℝ K where
  draw t h a := given S ρ u₀ (fun u h => (S u).draw t h a) h
  answer t h j := given S ρ u₀ (fun u h => (S u).answer t h j) h
  draw_nonneg t h a := seeded.given_nonneg (seeded.isChance_draw t a) h
  answer_nonneg t h j := seeded.given_nonneg (seeded.isChance_answer t j) h
  measurable_draw t a := seeded.measurable_given (seeded.isChance_draw t a)
  measurable_answer t j := seeded.measurable_given (seeded.isChance_answer t j)
  sum_eq_one t h := by
    by_cases never : joint S ρ (fun _ _ => 1) h ≤ 0
    · simpa only [given, if_pos never] using (S u₀).sum_eq_one t h
    · simp only [given, if_neg never]
      rw [← sum_div, ← sum_div, ← add_div, seeded.sum_joint, div_self (ne_of_gt (not_le.1 never))]

private theorem reach_observed (h : History ℝ K t) :
    (seeded.observed ρ u₀).reach t h = joint S ρ (fun _ _ => 1) h := by
  induction t, h using History.induction with
  | empty h => simp [joint, Strategy.reach]
  | cons t h a x ih =>
    rw [Strategy.reach_cons, ih]
    exact (seeded.joint_mul_given (seeded.isChance_draw t a) h).trans (by simp [joint])

/-- The mean of a probability given the history is the average of its means over the seeds. -/
private theorem lintegral_observed (hg : IsChance g) {f : History ℝ K t → ℝ} (hf : Measurable f)
    (same : ∀ h, joint S ρ (fun _ _ => 1) h * f h = joint S ρ g h) :
    (Measurable fun u => ∫⁻ h, ofReal (g u h) ∂ν.running (S u) t) ∧
    ∫⁻ h, ofReal (f h) ∂ν.running (seeded.observed ρ u₀) t =
      ∫⁻ u, ∫⁻ h, ofReal (g u h) ∂ν.running (S u) t ∂ρ := by
  have both := (seeded.isChance_reach t).mul hg
  have each (u : U) : ∫⁻ h, ofReal (g u h) ∂ν.running (S u) t =
      ∫⁻ h, ofReal ((S u).reach t h * g u h) ∂allHistories ν t := by
    simp only [ofReal_mul ((S u).reach_nonneg t _)]
    exact (S u).lintegral_running
      (hg.measurable.comp (measurable_const.prodMk measurable_id)).ofReal
  have outer := both.measurable.ofReal.lintegral_prod_right (ν := allHistories ν t)
  have swap := (lintegral_prod (μ := ρ) (ν := allHistories ν t) both.measurable.ofReal).symm.trans
    (lintegral_prod_symm both.measurable.ofReal)
  dsimp only at swap outer
  simp only [each]
  rw [swap, Strategy.lintegral_running _ hf.ofReal]
  refine ⟨outer, lintegral_congr fun h => ?_⟩
  rw [← ofReal_mul (Strategy.reach_nonneg ..), seeded.reach_observed, same]
  exact ofReal_integral (both.integrable h) fun u => (both.mem u h).1

private theorem running_observed {E : Set (History ℝ K t)} (hE : MeasurableSet E) :
    (Measurable fun u => ν.running (S u) t E) ∧
      ν.running (seeded.observed ρ u₀) t E = ∫⁻ u, ν.running (S u) t E ∂ρ := by
  have event : Measurable (E.indicator fun _ => (1 : ℝ)) := measurable_const.indicator hE
  have cast (h : History ℝ K t) :
      ofReal (E.indicator (fun _ => (1 : ℝ)) h) = E.indicator (fun _ => 1) h := by
    by_cases inside : h ∈ E <;> simp [inside]
  simpa only [cast, lintegral_indicator_one hE] using
    seeded.lintegral_observed (ρ := ρ) (u₀ := u₀) (ν := ν)
      (g := fun _ => E.indicator fun _ => 1) ⟨event.comp measurable_snd, fun _ h => by
        by_cases inside : h ∈ E <;> simp [inside, le_refl, zero_le_one]⟩ event
      fun h => by by_cases inside : h ∈ E <;> simp [joint, inside]

private theorem errorProb_observed (i : Fin K) :
    ν.errorProb (seeded.observed ρ u₀) i = ∫⁻ u, ν.errorProb (S u) i ∂ρ := by
  have step (j : Fin K) (t : Nat) := seeded.lintegral_observed (ρ := ρ) (u₀ := u₀) (ν := ν)
    (seeded.isChance_answer t j) (seeded.measurable_given (u₀ := u₀) (seeded.isChance_answer t j))
    (seeded.joint_mul_given (seeded.isChance_answer t j))
  unfold errorProb answerProb
  rw [lintegral_sum fun j => .ite (p := fun _ => j = i) (.const _) (measurable_const (b := 0))
    (.tsum fun t => (step j t).1)]
  refine sum_congr fun j => ?_
  split
  · exact lintegral_zero.symm
  · rw [lintegral_tsum fun t => (step j t).1]
    exact tsum_congr fun t => (step j t).2

theorem exists_average (ρ : Measure ℝ U) [IsProbabilityMeasure ρ] :
    ∃ s : Strategy ℝ K, ∀ ν : Bandit ℝ K,
    (∀ t E, MeasurableSet E → ν.running s t E = ∫⁻ u, ν.running (S u) t E ∂ρ) ∧
    ν.meanTime s = ∫⁻ u, ν.meanTime (S u) ∂ρ ∧
    (∀ i, ν.errorProb s i = ∫⁻ u, ν.errorProb (S u) i ∂ρ) ∧
    ∀ B : (t : Nat) → History ℝ K t → Prop, (∀ t, MeasurableSet {h | B t h}) →
      ν.visitProb s B = ∫⁻ u, ν.visitProb (S u) B ∂ρ := by
  obtain ⟨u₀, -⟩ := (AE.of_forall (μ := ρ) fun _ => trivial).exists
  refine ⟨seeded.observed ρ u₀, fun ν => ?_⟩
  have law {t : Nat} {E : Set (History ℝ K t)} (hE : MeasurableSet E) :=
    seeded.running_observed (ρ := ρ) (u₀ := u₀) (ν := ν) hE
  refine ⟨fun _ _ hE => (law hE).2, ?_, seeded.errorProb_observed, fun B hB => ?_⟩
  · simp only [Strategy.meanTime_eq_tsum]
    rw [lintegral_tsum fun _ => (law .univ).1]
    exact tsum_congr fun _ => (law .univ).2
  · have first (t : Nat) := law ((measurableSet_neverBefore hB t).and (hB t))
    unfold visitProb
    rw [lintegral_tsum fun t => (first t).1]
    exact tsum_congr fun t => (first t).2

end IsSeeded

end Formal.Bandit
