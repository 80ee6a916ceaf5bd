module

public import Formal.Certificate.Metrics.Checker

/-!
# What the checker shows

On a sample that the summary describes, the checker's counts and levels are the test's. So an
interval that it accepts holds every plausible value.
-/

@[expose] public section

namespace Formal.Certificate.Metrics

open Tactic

variable {ℝ : Type} [Reals ℝ] {n : Nat} {z : Fin n → Row ℝ} {S : Summary} {m : Metric} {c : Nat}
  {a L U : Rat} {v : ℝ} {scope : Scope} {e : Evidence}

private theorem values_perm (described : S.Describes z) (f : Cell → Nat) :
    (S.values f).Perm (occurring fun i => f (z i).1) := by
  have erased : S.values f = ((S.table.filter (0 < ·.2)).map (f ·.1)).eraseDups :=
    congrArg (List.eraseDupsBy · _) (funext fun a => funext fun b =>
      Bool.eq_iff_iff.2 (by simp))
  refine (List.perm_ext_iff_of_nodup (erased ▸ nodup_eraseDups _) (nodup_occurring _)).2 fun g => ?_
  have table : g ∈ S.values f ↔ 0 < S.count (f · = g) := by
    simp only [erased, Summary.count, List.mem_eraseDups, List.sum_pos_iff_exists_pos_nat,
      List.mem_map, List.mem_filter]
    grind
  refine table.trans ?_
  simp [described.table, count, countIn_pos]

/-- A subject that has a share by the checker's lists has the same share by the sample's. -/
private theorem share_eq {Q : Question} {r : Nat} {listed : Seen} {findings : List Finding}
    {evidence : List Evidence} (accepted : Accepts Q r S listed findings evidence)
    (described : S.Describes z) {s : Subject} (asked : Q.asks listed r s) :
    Q.asks (seen z) r s ∧ Q.level listed r s = Q.level (seen z) r s := by
  have mem : s.metric ∈ Q.metrics := by
    simp only [Question.asks, Bool.and_eq_true, decide_eq_true_eq] at asked
    exact asked.1.1
  have groups : listed.groups.Perm (seen z).groups := accepted.groups ▸ values_perm described _
  have classes : (Q.classes listed s.metric).Perm (Q.classes (seen z) s.metric) := by
    rw [accepted.classes _ mem]
    unfold Question.classes
    split <;> first | exact values_perm described _ | exact .refl _
  simpa only [Question.asks, Question.level, classes.mem_iff, classes.length_eq, groups.mem_iff,
    groups.length_eq, (groups.erase _).mem_iff, (groups.erase _).length_eq, and_true] using asked

private theorem Bracket.mem_of_holds {b : Bracket} {g : Option Nat} (described : S.Describes z)
    (holds : b.holds S m c g a) (fits : m.FitsScores c (rowsOf g z) a v) :
    b.lower ≤ v ∧ v ≤ b.upper := by
  unfold Bracket.holds at holds
  unfold Metric.FitsScores at fits
  split at holds
  next area =>
    simp only [List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at holds
    obtain ⟨⟨_, total⟩, mem, ⟨rfl, below⟩, above⟩ := holds
    have size (p : Cell → Prop) [DecidablePred p] :
        countIn {x | p x.1} (rowsOf g z) = S.count fun x => x.within g && p x := by
      rw [countIn_subsample, described.table]
      exact congrArg (countIn · z) (Set.ext (by simp))
    rw [if_pos area, pairMean, described.pairs c g total mem, size (·.label = c),
      size (·.label ≠ c)] at fits
    have upper := PlausibleByChernoff.le (θ := 1 - v) (by push_cast; exact fits.flip) above
    push_cast at upper
    exact ⟨PlausibleByChernoff.le (by push_cast; exact fits) below, by linarith⟩
  next other =>
    simp only [List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at holds
    obtain ⟨⟨_, sums⟩, mem, rfl, interval⟩ := holds
    rw [if_neg other, described.errors c g sums mem] at fits
    exact fits _ _ (by simpa only [ratCast_zero, ratCast_one] using
      isMeanInterval_sound (ℝ := ℝ) interval)

private theorem mem_of_showsScores (described : S.Describes z)
    (shown : showsScores S m c a L U scope e) (passes : m.ScoreTest c z a v scope) :
    L ≤ v ∧ v ≤ U := by
  unfold showsScores at shown
  split at shown
  case h_4 => cases shown
  all_goals
    simp only [Bool.and_eq_true, decide_eq_true_eq, ← ratCast_le (K := ℝ), ratCast_sub] at shown
  case h_3 =>
    obtain ⟨⟨⟨holds, holds'⟩, lower⟩, upper⟩ := shown
    obtain ⟨s, t, rfl, fits, fits'⟩ := passes
    obtain ⟨_, _⟩ := Bracket.mem_of_holds described holds fits
    obtain ⟨_, _⟩ := Bracket.mem_of_holds described holds' fits'
    constructor <;> linarith
  all_goals
    obtain ⟨⟨holds, lower⟩, upper⟩ := shown
    obtain ⟨_, _⟩ := Bracket.mem_of_holds described holds passes
    constructor <;> linarith

/-- A staircase bounds the metric in both samples. -/
private theorem exists_corner {T : Staircase} {i x j y : Nat} {p q : ℝ} {bound : Rat → Rat → Prop}
    (plausible : PlausiblePair (a : ℝ) i x j y p q) (shown : T.Shows a i x j y bound) (m : Metric) :
    ∃ u w, bound u w ∧ (m.ofRate u : Rat) ≤ m.ofRate p ∧ m.ofRate q ≤ (m.ofRate w : Rat) := by
  obtain ⟨u, w, holds, nonneg, first, second⟩ :=
    shown.exists_corner plausible.first plausible.second plausible.above
  simp only [Metric.ratCast_ofRate]
  exact ⟨u, w, holds, m.ofRate_le_ofRate nonneg first, m.ofRate_le_ofRate plausible.second.1 second⟩

private theorem mem_of_showsRates {count : (Cell → Bool) → Nat}
    (shown : showsRates count m c a L U scope e) (passes : m.RateTest count c (a : ℝ) v scope) :
    L ≤ v ∧ v ≤ U := by
  unfold showsRates at shown
  split at shown
  next l u =>
    obtain ⟨nonneg, lower, upper, below, above⟩ := of_decide_eq_true shown
    obtain ⟨p, rfl, plausible⟩ := passes
    constructor
    · calc (L : ℝ) ≤ m.ofRate (l : ℝ) := by exact_mod_cast lower
        _ ≤ m.ofRate p :=
            m.ofRate_le_ofRate (by exact_mod_cast nonneg) (plausible.ge_of_cdfBound below)
    · calc m.ofRate p ≤ m.ofRate (u : ℝ) :=
            m.ofRate_le_ofRate plausible.1.1 (plausible.le_of_cdfBound above)
        _ ≤ U := by exact_mod_cast upper
  · obtain ⟨below, above⟩ := of_decide_eq_true shown
    obtain ⟨p, rfl, plausible⟩ := passes
    obtain ⟨_, _, lower, least, -⟩ := exists_corner plausible below m
    obtain ⟨_, _, upper, -, most⟩ := exists_corner plausible.swap above m
    exact ⟨le_trans (ratCast_le.2 lower) least, le_trans most (ratCast_le.2 upper)⟩
  · obtain ⟨below, above⟩ := of_decide_eq_true shown
    obtain ⟨p, q, rfl, plausible⟩ := passes
    obtain ⟨_, _, lower, _, _⟩ := exists_corner plausible below m
    obtain ⟨_, _, upper, _, _⟩ := exists_corner plausible.swap above m
    rw [← ratCast_le (K := ℝ), ratCast_sub] at lower upper
    constructor <;> linarith
  · obtain ⟨below, above⟩ := of_decide_eq_true shown
    have upper := passes.2.le above
    rw [ratCast_neg] at upper
    exact ⟨passes.1.le below, by linarith⟩
  · cases shown

/-- An interval that the checker accepts holds every plausible value. -/
theorem Accepts.encloses {Q : Question} {r : Nat} {listed : Seen} {findings : List Finding}
    {evidence : List Evidence} {f : Finding} (accepted : Accepts Q r S listed findings evidence)
    (described : S.Describes z) (mem : f ∈ findings) (plausible : Plausible Q r z f.toSubject v) :
    f.lower ≤ v ∧ v ≤ f.upper := by
  obtain ⟨range, passes⟩ := plausible
  obtain ⟨matched, all⟩ := Bool.and_eq_true_iff.1 accepted.shown
  rw [← List.map_fst_zip (Nat.le_of_eq (of_decide_eq_true matched))] at mem
  obtain ⟨⟨f, e⟩, zipped, rfl⟩ := List.mem_map.1 mem
  have shown := List.all_eq_true.1 all _ zipped
  simp only [shows, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at shown
  obtain ⟨lower, upper⟩ | ⟨asked, shown⟩ := shown
  · exact ⟨le_trans (ratCast_le.2 lower) range.1, le_trans range.2 (by exact_mod_cast upper)⟩
  obtain ⟨shared, level⟩ := share_eq accepted described asked
  have passes := passes shared
  rw [Subject.Test, ← level] at passes
  split at shown
  next scores => exact mem_of_showsScores described shown (by rwa [if_pos scores] at passes)
  next rates =>
    rw [if_neg rates, ← described.table] at passes
    exact mem_of_showsRates shown (by push_cast; exact passes)

end Formal.Certificate.Metrics
