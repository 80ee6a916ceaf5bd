module

public import Formal.Certificate.Mean.Defs

/-!
# All the true means are plausible at once

There are three families of tests: on all rows, by group, and against the baseline. The tests by
group are made given each row's group, so their shares may depend on the groups that occur.
-/

@[expose] public section

namespace Formal.Certificate.Mean

open Betting Tactic

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {C : Columns ℝ Z} {Q : Question}

/-! ## Values of 0 and 1 -/

section Binary

variable {X Y : Z → ℝ} {n : Nat}

private theorem integral_eq_real (P : Measure ℝ Z) (hX : Measurable X)
    (binary : ∀ x, X x = 0 ∨ X x = 1) : ∫ x, X x ∂P = P.real {x | X x = 1} := by
  rw [← one_mul (P.real _), ← integral_indicator_const (measurableSet_eq hX measurable_const)]
  exact integral_congr fun x => by
    obtain value | value := binary x <;> simp [value, ne_of_lt zero_lt_one]

omit [MeasurableSpace Z] in
private theorem sum_eq_countIn (binary : ∀ x, X x = 0 ∨ X x = 1) (z : Fin n → Z) :
    ∑ i, X (z i) = countIn {x | X x = 1} z := by
  rw [natCast_countIn]
  exact sum_congr fun i => by obtain value | value := binary (z i) <;> simp [value]

omit [MeasurableSpace Z] in
/-- The differences of values of `0` and `1` count the wins and the losses. -/
private theorem moments_sub (first : ∀ x, X x = 0 ∨ X x = 1) (second : ∀ x, Y x = 0 ∨ Y x = 1)
    (z : Fin n → Z) :
    let w : ℝ := countIn ({x | X x = 1} ∩ {x | Y x = 1}ᶜ) z
    let l : ℝ := countIn ({x | Y x = 1} ∩ {x | X x = 1}ᶜ) z
    Moments.of (fun i => X (z i) - Y (z i)) = ⟨n, w - l, w + l⟩ := by
  simp only [Moments.of, natCast_countIn, ← sum_sub_distrib, ← sum_add_distrib]
  congr 1 <;> refine sum_congr fun i => ?_ <;>
    obtain x | x := first (z i) <;> obtain y | y := second (z i) <;>
    simp [x, y, pow_two, ne_of_lt zero_lt_one, neg_mul]

end Binary

variable (fit : C.Fit Q) (P : Measure ℝ Z) [IsProbabilityMeasure P] (pick : Set Nat → Nat) (n : Nat)

/-- The scope's true value passes its test, if it has a value and a share. -/
private def Covered {n : Nat} (C : Columns ℝ Z) (Q : Question) (z : Fin n → Z) (scope : Scope) :
    Prop := ∀ v, C.HasValue P v scope → Plausible Q (pick {g | g ∈ C.seen z}) C z scope v

include fit

private theorem withProbability_group_rates (binary : ∀ x, C.value x = 0 ∨ C.value x = 1) {δ : ℝ}
    (h0 : 0 < δ) (h1 : δ < 1) : WithProbability (P.iid n) (1 - δ) fun z =>
      let r := pick {g | g ∈ C.seen z}
      ∀ g ∈ rivals (C.seen z) r,
        FitsRates (δ / (rivals (C.seen z) r).length / 2) (C.sumsIn z g) (C.sumsIn z r)
          (∫ x, C.value x ∂P.cond {x | C.group x = g})
          (∫ x, C.value x ∂P.cond {x | C.group x = r}) := by
  have ones := measurableSet_eq fit.value.1 (measurable_const (b := 1))
  let claims (s : Fin n → Nat) :=
    (rivals (occurring s) (pick {g | g ∈ occurring s})).map (·, pick {g | g ∈ occurring s})
  refine (withProbability_subsample_pairs (P := P) fit.groups h0 h1 claims
    (fun k => {x | C.group x = k.1}) (fun k => {x | C.group x = k.2})
    (fun k a _ x _ y => FitsRates (a / 2) (C.sums x) (C.sums y)
      (∫ x, C.value x ∂P.cond {x | C.group x = k.1}) (∫ x, C.value x ∂P.cond {x | C.group x = k.2}))
    (fun s k mem => ⟨⟨_, rfl⟩, ⟨_, rfl⟩, fun x first second => ?_⟩) fun k a i j pos _ => ?_).mono
    fun z all g mem => ?_
  · obtain ⟨g, rival, rfl⟩ := List.mem_map.1 mem
    have same : g = pick {g | g ∈ occurring s} := Eq.trans (Eq.symm first) second
    exact (rivals_spec (nodup_occurring s) _).2.1 (same ▸ rival)
  · simp only [integral_eq_real _ fit.value.1 binary]
    exact ((withProbability_plausiblePair ones ones (a := a / 2) (by positivity) i j).of_le
      (by linarith)).mono fun w plausible =>
        ⟨_, _, sum_eq_countIn binary w.1, sum_eq_countIn binary w.2, plausible⟩
  · have plausible := all (g, _) (List.mem_map.2 ⟨g, mem, rfl⟩)
    rwa [List.length_map] at plausible

omit fit [MeasurableSpace Z] in
private theorem FitsRates.alone {a p q : ℝ} {first second : Moments ℝ}
    (h : FitsRates a first second p q) :
    FitsRates a first ⟨0, 0, 0⟩ p 0 ∧ FitsRates a second ⟨0, 0, 0⟩ q 0 :=
  have ⟨x, y, hx, hy, plausible⟩ := h
  ⟨⟨x, 0, hx, natCast_zero.symm, plausible.alone⟩,
    ⟨y, 0, hy, natCast_zero.symm, plausible.swap.alone⟩⟩

/-! ## The three families -/

variable (proper : ∀ r ∈ Q.range, r.1 < r.2) (pos : (0 : ℝ) < Q.part)
include proper pos

private theorem withProbability_all :
    WithProbability (P.iid n) (1 - Q.part) fun z => Covered P pick C Q z .all := by
  obtain ⟨measurable, allowed⟩ := fit.value
  simp only [Covered, Plausible, Columns.HasValue, Question.level, forall_eq]
  unfold Question.Allows at allowed
  rcases given : Q.range with _ | ⟨lo, hi⟩ <;> simp only [given] at allowed ⊢
  · rw [integral_eq_real P measurable allowed]
    exact ((withProbability_plausibleRate (measurableSet_eq measurable measurable_const)
      (a := (Q.part : ℝ) / 2) (by positivity) n).of_le (by linarith)).mono fun z plausible _ =>
        ⟨_, sum_eq_countIn allowed z, plausible⟩
  · exact (withProbability_meanIntervalOK (ratCast_lt.2 (proper _ given)) measurable
      (.of_forall allowed) pos n).mono fun _ fits _ => fits

private theorem withProbability_gain :
    WithProbability (P.iid n) (1 - 3 * Q.part) fun z => Covered P pick C Q z .gain := by
  obtain ⟨hX, first⟩ := fit.value
  obtain ⟨hY, second⟩ := fit.baseline
  simp only [Covered, Plausible, Columns.HasValue, Question.level, forall_eq]
  push_cast
  unfold Question.Allows at first second
  rcases given : Q.range with _ | ⟨lo, hi⟩ <;> simp only [given] at first second ⊢
  · rw [integral_eq_real P hX first, integral_eq_real P hY second]
    exact ((withProbability_plausibleGain (measurableSet_eq hX measurable_const)
      (measurableSet_eq hY measurable_const) (a := 3 * (Q.part : ℝ) / 2) (by positivity) n).of_le
      (by linarith)).mono fun z plausible _ => ⟨_, _, moments_sub first second z, plausible⟩
  · have wide : (lo : ℝ) < hi := ratCast_lt.2 (proper _ given)
    rw [← integral_sub (integrable_of_ae_mem hX (.of_forall first))
      (integrable_of_ae_mem hY (.of_forall second))]
    refine (withProbability_meanIntervalOK (lo := (lo : ℝ) - hi) (hi := hi - lo) (by linarith)
      (hX.sub hY) (.of_forall fun x => ?_) (by positivity) n).mono fun _ fits _ => fits
    exact ⟨by linarith [(first x).1, (second x).2], by linarith [(first x).2, (second x).1]⟩

private theorem withProbability_groups (small : 3 * (Q.part : ℝ) < 1) :
    WithProbability (P.iid n) (1 - 3 * Q.part) fun z =>
      ∀ g, Covered P pick C Q z (.group g) ∧ ∀ h, Covered P pick C Q z (.gap g h) := by
  obtain ⟨measurable, allowed⟩ := fit.value
  simp only [Covered, Plausible, Columns.HasValue, Question.level, Question.asks, Bool.and_eq_true,
    decide_eq_true_eq, ratCast_div, ratCast_mul, ratCast_ofNat, ratCast_natCast]
  unfold Question.Allows at allowed
  rcases given : Q.range with _ | ⟨lo, hi⟩ <;> simp only [given] at allowed ⊢
  · refine (withProbability_group_rates fit P pick n allowed (by positivity) small).mono
      fun z all g => ?_
    generalize pick {g | g ∈ C.seen z} = r at all
    obtain ⟨number, -, rival⟩ := rivals_spec (groups := C.seen z) (nodup_occurring _) r
    simp only [number] at all
    constructor
    · rintro _ ⟨-, rfl⟩ ⟨-, mem⟩
      by_cases same : g = r
      · obtain ⟨other, mem⟩ := List.exists_mem_of_length_pos (l := rivals (C.seen z) r) (by omega)
        exact same ▸ (all other mem).alone.2
      · exact (all g (rival g ((List.mem_erase_of_ne same).2 mem))).alone.1
    · rintro _ _ ⟨_, _, ⟨-, rfl⟩, ⟨-, rfl⟩, rfl⟩ ⟨⟨⟨-, rfl⟩, -⟩, mem⟩
      exact ⟨_, _, rfl, all g (rival g mem)⟩
  · refine (withProbability_subsamples (P := P) fit.groups (by positivity) small occurring
      (fun g => {x | C.group x = g})
      (fun g a _ x =>
        FitsMean (lo : ℝ) hi a (C.sums x) (∫ x, C.value x ∂P.cond {x | C.group x = g}))
      (fun _ g _ => ⟨g, rfl⟩) fun _ _ k h0 _ => withProbability_meanIntervalOK
        (ratCast_lt.2 (proper _ given)) measurable (.of_forall allowed) h0 k).mono
      fun z all g => ⟨?_, ?_⟩
    · rintro _ ⟨-, rfl⟩ ⟨-, mem⟩
      exact all g mem
    · rintro h _ ⟨_, _, ⟨-, rfl⟩, ⟨-, rfl⟩, rfl⟩ ⟨⟨-, second⟩, first⟩
      exact ⟨_, _, rfl, all g (List.mem_of_mem_erase first), all h second⟩

omit pos in
/-- With the question's confidence, all the true values are plausible. -/
theorem withProbability_plausible (h0 : 0 < Q.confidence) (h1 : Q.confidence < 1) :
    WithProbability (P.iid n) Q.confidence fun z => ∀ scope v, C.HasValue P v scope →
      Plausible Q (pick {g | g ∈ C.seen z}) C z scope v := by
  have h0 : (0 : ℝ) < Q.confidence := by exact_mod_cast h0
  have h1 : (Q.confidence : ℝ) < 1 := by exact_mod_cast h1
  have spent : (Q.part : ℝ) + (if Q.grouped then 3 * (Q.part : ℝ) else 0) +
      (if Q.paired then 3 * (Q.part : ℝ) else 0) = 1 - Q.confidence := by
    unfold Question.part
    split <;> split <;> push_cast <;> ring
  have pos : (0 : ℝ) < Q.part := by split at spent <;> split at spent <;> linarith
  have groups := WithProbability.of_wanted Q.grouped fun wanted =>
    withProbability_groups fit P pick n proper pos (by
      rw [if_pos wanted] at spent
      split at spent <;> linarith)
  have gain := WithProbability.of_wanted Q.paired fun _ =>
    withProbability_gain fit P pick n proper pos
  refine ((((withProbability_all fit P pick n proper pos).and groups).and gain).of_le
    (by linarith)).mono fun z ⟨⟨all, groups⟩, gain⟩ scope v value asked => ?_
  cases scope with
  | all => exact all v value asked
  | group g => exact (groups (by grind [Question.asks]) g).1 v value asked
  | gap g h => exact (groups (by grind [Question.asks]) g).2 h v value asked
  | gain => exact gain asked v value asked

end Formal.Certificate.Mean
