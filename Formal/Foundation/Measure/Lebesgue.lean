module

public import Formal.Foundation.Finite.Interleave
public import Formal.Foundation.Measure.Caratheodory
public import Formal.Foundation.Measure.Constructions
public import Formal.Foundation.Real.Series
import Formal.Foundation.Order.Tactic

/-!
# Lebesgue measure on the line

`volume s` is the infimum of the total lengths of the countable covers of `s` by intervals.

## Main results

* `volume_of_Ioo_subset`: an interval has its length.
* `volume_preimage_add`: the measure is translation invariant.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open ENNReal MeasurableSpace

variable {ℝ : Type} [Reals ℝ] {s : Set ℝ} {I : Nat → ℝ × ℝ} {a b : ℝ}

namespace Lebesgue

/-- The intervals `(I n).1 < x ≤ (I n).2` cover `s`. -/
def Covers (I : Nat → ℝ × ℝ) (s : Set ℝ) : Prop := ∀ x ∈ s, ∃ n, (I n).1 < x ∧ x ≤ (I n).2

/-- The total length of a sequence of intervals. -/
noncomputable def length (I : Nat → ℝ × ℝ) : ENNReal ℝ := ∑' n, ofReal ((I n).2 - (I n).1)

/-- Lebesgue outer measure. -/
noncomputable def outer (s : Set ℝ) : ENNReal ℝ := ⨅ I : {I // Covers I s}, length I.1

private theorem outer_le (h : Covers I s) : outer s ≤ length I :=
  iInf_le (fun I : {I // Covers I s} => length I.1) ⟨I, h⟩

private theorem outer_le_of_subset (h : s ⊆ Set.Ioc a b) : outer s ≤ ofReal (b - a) := by
  have cover := outer_le (I := fun n => if n = 0 then (a, b) else (0, 0)) fun _ hx => ⟨0, h hx⟩
  rwa [length, tsum_eq_single 0 fun n hn => by simp [hn]] at cover

private theorem exists_cover (finite : outer s ≠ ∞) {ε : ℝ} (hε : 0 < ε) :
    ∃ I, Covers I s ∧ length I ≤ outer s + ofReal ε := by
  have room : outer s < outer s + ofReal ε := by
    rw [← ofReal_toReal finite, ← ofReal_add (by sign) (by sign), ofReal_lt_ofReal_iff (by sign)]
    deduce [*]
  obtain ⟨I, short⟩ := iInf_lt_iff.1 room
  exact ⟨I.1, I.2, le_of_lt short⟩

/-- Lebesgue's outer measure is countably subadditive. -/
theorem outer_le_tsum {u : Nat → Set ℝ} (h : s ⊆ ⋃ n, u n) : outer s ≤ ∑' n, outer (u n) := by
  by_cases infinite : ∑' n, outer (u n) = ∞
  · simp only [infinite, le_top]
  refine ENNReal.le_of_forall_pos_le_add fun ε hε => ?_
  have half := half_pos (zero_lt_one (K := ℝ))
  have pos (n : Nat) := mul_pos (half_pos hε) (pow_pos half n)
  choose I hI using fun n =>
    exists_cover (ne_top_of_le infinite (le_tsum (fun n => outer (u n)) n)) (pos n)
  have covers : Covers (interleave I) s := fun x hx => by
    obtain ⟨m, hm⟩ := h hx
    obtain ⟨n, hn⟩ := (hI m).1 x hm
    obtain ⟨k, same⟩ := exists_interleave_eq I m n
    exact ⟨k, by rwa [same]⟩
  have errors := ((hasSum_geometric (le_of_lt half) (by deduce)).mul_left (ε / 2)).tsum_ofReal
    fun n => le_of_lt (pos n)
  calc outer s ≤ length (interleave I) := outer_le covers
    _ ≤ ∑' n, length (I n) := tsum_interleave_le (fun p : ℝ × ℝ => ofReal (p.2 - p.1)) I
    _ ≤ _ := tsum_le_tsum fun n => (hI n).2
    _ = _ := by rw [tsum_add, errors, show ε / 2 * (1 - 1 / 2 : ℝ)⁻¹ = ε by deduce]

/-- Lebesgue outer measure, bundled. -/
noncomputable def outerMeasure : OuterMeasure ℝ ℝ where
  measureOf := outer
  empty := by simpa using outer_le_of_subset (s := ∅) (a := (0 : ℝ)) (b := 0) nofun
  le_tsum := outer_le_tsum

/-- The parts of the intervals that lie above `c`. -/
private def above (I : Nat → ℝ × ℝ) (c : ℝ) (n : Nat) : ℝ × ℝ := (max (I n).1 c, (I n).2)

private theorem ofReal_sub_le {x y z : ℝ} (h : x ≤ y) : ofReal (z - y) ≤ ofReal (z - x) :=
  ofReal_le_ofReal (le_of_sub_eq (sub_nonneg.2 h) (by ring))

private theorem ofReal_split (a b c : ℝ) :
    ofReal (b - max a c) + ofReal (min b c - a) ≤ ofReal (b - a) := by
  have empty {x y : ℝ} (h : x ≤ y) : ofReal (x - y) = 0 := ofReal_of_nonpos (by deduce [h])
  rcases le_total (a := c) (b := a) with low | high
  · rw [max_eq_left low, empty (le_trans (min_le_right b c) low), add_zero]
    exact le_refl _
  rcases le_total (a := b) (b := c) with beyond | inside
  · rw [min_eq_left beyond, empty (le_trans beyond (le_max_right a c)), zero_add]
    exact le_refl _
  · rw [max_eq_right high, min_eq_right inside, ← ofReal_add (by sign) (by sign)]
    exact ofReal_le_ofReal (by deduce)

private theorem splits_Ioi (c : ℝ) : outerMeasure.Splits (Set.Ioi c) := by
  refine fun t => le_iInf fun ⟨I, covers⟩ => ?_
  have upper : Covers (above I c) (t ∩ Set.Ioi c) := fun x hx =>
    (covers x hx.1).imp fun _ h => ⟨max_lt h.1 hx.2, h.2⟩
  have lower : Covers (fun n => ((I n).1, min (I n).2 c)) (t \ Set.Ioi c) := fun x hx =>
    (covers x hx.1).imp fun _ h => ⟨h.1, le_min h.2 (not_lt.1 hx.2)⟩
  refine le_trans (ENNReal.add_le_add (outer_le upper) (outer_le lower)) ?_
  rw [length, length, ← tsum_add]
  exact tsum_le_tsum fun n => ofReal_split _ _ _

/-- Every Borel set meets Carathéodory's criterion. -/
theorem splits (s : Set ℝ) (hs : MeasurableSet s) : outerMeasure.Splits s := by
  let rays := Set.range (Set.Ioi (α := ℝ))
  have generate : Measurable[generateFrom rays] fun x : ℝ => x :=
    @measurable_of_lt ℝ _ ℝ (generateFrom rays) _ fun r => measurableSet_generateFrom ⟨r, rfl⟩
  refine outerMeasure.isLambdaSystem_splits.generateFrom (C := rays) ?_ ?_ (generate hs)
  · rintro _ ⟨a, rfl⟩ _ ⟨b, rfl⟩
    exact ⟨max a b, Set.ext fun _ => ⟨fun h =>
      ⟨lt_of_le_of_lt (le_max_left a b) h, lt_of_le_of_lt (le_max_right a b) h⟩, And.elim max_lt⟩⟩
  · exact Set.forall_mem_range.2 splits_Ioi

private theorem length_above_anti (h : a ≤ b) : length (above I b) ≤ length (above I a) :=
  tsum_le_tsum fun _ => ofReal_sub_le (max_le (le_max_left _ _) (le_trans h (le_max_right _ _)))

/-- Lowering the cut within one of the intervals adds at least the distance moved. -/
private theorem length_above_add {k : Nat} (low : (I k).1 ≤ a) (h : a ≤ b) (high : b ≤ (I k).2) :
    length (above I b) + ofReal (b - a) ≤ length (above I a) := by
  have single : ∑' n, (if n = k then ofReal (b - a) else 0) = ofReal (b - a) :=
    (tsum_eq_single k fun _ hn => if_neg hn).trans (if_pos rfl)
  rw [← single, length, ← tsum_add]
  refine tsum_le_tsum fun n => ?_
  by_cases same : n = k
  · simp only [same, above, if_true, max_eq_right low, max_eq_right (le_trans low h)]
    rw [← ofReal_add (by sign) (by sign)]
    exact ofReal_le_ofReal (by deduce)
  · rw [if_neg same, add_zero]
    exact ofReal_sub_le (max_le (le_max_left _ _) (le_trans h (le_max_right _ _)))

private theorem le_length_above_glb {good : Set ℝ} {c : ℝ} (hc : IsGLB good c)
    (h : ∀ x ∈ good, ofReal (b - x) ≤ length (above I x)) :
    ofReal (b - c) ≤ length (above I c) := by
  refine ENNReal.le_of_forall_pos_le_add fun ε hε => ?_
  obtain ⟨x, hx, near⟩ := hc.exists_lt (b := c + ε) (by deduce [*])
  calc ofReal (b - c) ≤ ofReal (b - x + ε) := ofReal_le_ofReal (by deduce [*])
    _ ≤ ofReal (b - x) + ofReal ε := ofReal_add_le
    _ ≤ _ := ENNReal.add_le_add (le_trans (h x hx) (length_above_anti (hc.1 x hx))) (le_refl _)

/-- A cover of an interval is at least as long as it. The points `x` down to which this holds of
`(x, b]` have a least one, and it can only be `a`. -/
private theorem le_length (covers : Covers I (Set.Ioc a b)) (hab : a ≤ b) :
    ofReal (b - a) ≤ length I := by
  let good : Set ℝ := {x | a ≤ x ∧ ofReal (b - x) ≤ length (above I x)}
  have top : b ∈ good := ⟨hab, by simp⟩
  obtain ⟨c, hc⟩ := Reals.exists_isGLB good ⟨b, top⟩ ⟨a, fun _ hx => hx.1⟩
  have reached := le_length_above_glb hc fun _ hx => hx.2
  have bottom : c ≤ a := not_lt.1 fun hac => by
    obtain ⟨k, low, high⟩ := covers c ⟨hac, hc.1 b top⟩
    have lower : max a (I k).1 < c := max_lt hac low
    refine not_le.2 lower (hc.1 _ ⟨le_max_left _ _, ?_⟩)
    calc ofReal (b - max a (I k).1)
      _ = ofReal (b - c + (c - max a (I k).1)) := congrArg ofReal (by ring)
      _ ≤ ofReal (b - c) + ofReal (c - max a (I k).1) := ofReal_add_le
      _ ≤ length (above I c) + ofReal (c - max a (I k).1) := ENNReal.add_le_add reached (le_refl _)
      _ ≤ _ := length_above_add (le_max_right _ _) (le_of_lt lower) high
  calc ofReal (b - a) ≤ ofReal (b - c) := ofReal_sub_le bottom
    _ ≤ length (above I c) := reached
    _ ≤ length I := tsum_le_tsum fun n => ofReal_sub_le (le_max_left _ _)

/-- The outer measure of an interval is its length. -/
theorem outer_Ioc (a b : ℝ) : outer (Set.Ioc a b) = ofReal (b - a) := by
  refine le_antisymm (outer_le_of_subset fun _ hx => hx) ?_
  rcases le_total (a := a) (b := b) with hab | hba
  · exact le_iInf fun I => le_length I.2 hab
  · rw [ofReal_of_nonpos (by deduce [hba])]
    exact zero_le _

theorem outer_preimage_add_le (c : ℝ) (s : Set ℝ) : outer ((· + c) ⁻¹' s) ≤ outer s := by
  refine le_iInf fun ⟨I, covers⟩ => ?_
  refine le_trans (outer_le (I := fun n => ((I n).1 - c, (I n).2 - c)) fun x hx => ?_)
    (tsum_le_tsum fun n => ofReal_le_ofReal (by deduce [*]))
  exact (covers (x + c) hx).imp fun _ _ => by grind only

end Lebesgue

/-- Lebesgue measure. -/
noncomputable def volume : Measure ℝ ℝ := Lebesgue.outerMeasure.toMeasure Lebesgue.splits

private theorem volume_eq_outer (hs : MeasurableSet s) : volume s = Lebesgue.outer s :=
  Lebesgue.outerMeasure.toMeasure_apply _ hs

/-- The measure of `(a, b]` is its length. -/
theorem volume_Ioc (a b : ℝ) : volume (Set.Ioc a b) = ofReal (b - a) :=
  (volume_eq_outer (measurableSet_Ioc a b)).trans (Lebesgue.outer_Ioc a b)

/-- An interval has its length, whichever of its ends it holds. -/
theorem volume_of_Ioo_subset (inner : Set.Ioo a b ⊆ s) (outer : s ⊆ Set.Icc a b) :
    volume s = ofReal (b - a) := by
  refine le_antisymm ?_ ?_ <;> refine ENNReal.le_of_forall_pos_le_add fun ε hε => ?_
  all_goals have less (x : ℝ) : x - ε < x := by deduce [hε]
  · calc volume s ≤ volume (Set.Ioc (a - ε) b) :=
        measure_mono fun _ hx => ⟨lt_of_lt_of_le (less a) (outer hx).1, (outer hx).2⟩
      _ = ofReal (b - a + ε) := by rw [volume_Ioc, show b - (a - ε) = b - a + ε by deduce]
      _ ≤ _ := ofReal_add_le
  · calc ofReal (b - a) = ofReal (b - ε - a + ε) := congrArg ofReal (by deduce)
      _ ≤ volume (Set.Ioc a (b - ε)) + ofReal ε := by simpa only [volume_Ioc] using ofReal_add_le
      _ ≤ _ := ENNReal.add_le_add
        (measure_mono fun _ hx => inner ⟨hx.1, lt_of_le_of_lt hx.2 (less b)⟩) (le_refl _)

/-- The measure of `[a, b]` is its length. -/
theorem volume_Icc (a b : ℝ) : volume (Set.Icc a b) = ofReal (b - a) :=
  volume_of_Ioo_subset (fun _ hx => ⟨le_of_lt hx.1, le_of_lt hx.2⟩) fun _ hx => hx

private theorem volume_preimage_add_le (c : ℝ) (s : Set ℝ) :
    volume ((· + c) ⁻¹' s) ≤ (volume s : ENNReal ℝ) := by
  refine le_measure fun t ht subset => ?_
  refine le_trans (measure_mono (t := (· + c) ⁻¹' t) fun _ hx => subset hx) ?_
  rw [volume_eq_outer ht, volume_eq_outer ((measurable_id.add measurable_const) ht)]
  exact Lebesgue.outer_preimage_add_le c t

/-- Translation keeps Lebesgue measure. -/
theorem volume_preimage_add (c : ℝ) (s : Set ℝ) : volume ((· + c) ⁻¹' s) = volume s := by
  refine le_antisymm (volume_preimage_add_le c s) ?_
  refine le_trans (measure_mono fun x hx => ?_) (volume_preimage_add_le (-c) _)
  exact show x + -c + c ∈ s by rwa [show x + -c + c = x by ring]

/-- Translation keeps the Lebesgue integral. -/
theorem lintegral_add_right {f : ℝ → ENNReal ℝ} (hf : Measurable f) (c : ℝ) :
    ∫⁻ x, f (x + c) ∂volume = ∫⁻ x, f x ∂volume := by
  have shift : Measurable fun x : ℝ => x + c := measurable_id.add measurable_const
  have invariant : volume.map (· + c) = volume :=
    Measure.ext fun s hs => (Measure.map_apply shift hs).trans (volume_preimage_add c s)
  rw [← lintegral_map hf shift, invariant]

end Formal
