module

public import Formal.Foundation.Calculus.Deriv
public import Formal.Foundation.Measure.Constructions
public import Formal.Foundation.Measure.Lebesgue
import Formal.Foundation.Order.Tactic

/-!
# The fundamental theorem of calculus

The Lebesgue integral of a continuous nonnegative function over an interval is the increase of an
antiderivative. It is stated as the mass that the density gives to the interval: `(a, b]` in
`withDensity_Ioc`, and an increasing union of such intervals in `withDensity_iUnion_Ioc`.
-/

@[expose] public section

namespace Formal

open Set ENNReal Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {f G : ℝ → ℝ} {a b : ℝ}

private theorem measure_Ioc_add (μ : Measure ℝ ℝ) {u v w : ℝ} (huv : u ≤ v) (hvw : v ≤ w) :
    μ (Ioc u w) = μ (Ioc u v) + μ (Ioc v w) := by
  rw [← measure_union (measurableSet_Ioc u v) (measurableSet_Ioc v w)
    fun _ left right => not_lt.2 left.2 right.1]
  refine measure_congr fun x => ⟨fun h => ?_, ?_⟩
  · exact (Decidable.em (x ≤ v)).imp (⟨h.1, ·⟩) (⟨not_le.1 ·, h.2⟩)
  · rintro (h | h)
    · exact ⟨h.1, le_trans h.2 hvw⟩
    · exact ⟨lt_of_le_of_lt huv h.1, h.2⟩

/-- Bounds on a density bound the mass of an interval. -/
private theorem exists_mass_between (hf : Measurable f) (hab : a ≤ b) {low high : ℝ}
    (nonneg : 0 ≤ high) (between : ∀ x ∈ Ioc a b, low ≤ f x ∧ f x ≤ high) :
    ∃ r, 0 ≤ r ∧ volume.withDensity (fun x => ofReal (f x)) (Ioc a b) = ofReal r ∧
      (b - a) * low ≤ r ∧ r ≤ (b - a) * high := by
  have flat (c : ℝ) :
      ∫⁻ x, (Ioc a b).indicator (fun _ => ofReal c) x ∂volume = ofReal ((b - a) * c) := by
    rw [lintegral_indicator_const (measurableSet_Ioc a b), volume_Ioc,
      ofReal_mul (sub_nonneg.2 hab), mul_comm]
  have mono {g h : ℝ → ℝ} (below : ∀ x ∈ Ioc a b, g x ≤ h x) :
      ∫⁻ x, (Ioc a b).indicator (fun x => ofReal (g x)) x ∂volume ≤
        ∫⁻ x, (Ioc a b).indicator (fun x => ofReal (h x)) x ∂volume := by
    refine lintegral_mono fun x => ?_
    by_cases hx : x ∈ Ioc a b
    · rw [indicator_of_mem hx, indicator_of_mem hx]
      exact ofReal_le_ofReal (below x hx)
    · rw [indicator_of_notMem hx]
      exact zero_le _
  have lower := mono fun x hx => (between x hx).1
  have upper := mono fun x hx => (between x hx).2
  rw [flat] at lower upper
  have finite := ne_top_of_le ofReal_ne_top upper
  rw [Measure.withDensity_apply hf.ofReal (measurableSet_Ioc a b)]
  exact ⟨_, toReal_nonneg _, (ofReal_toReal finite).symm, (ofReal_le_iff_le_toReal finite).1 lower,
    toReal_le_of_le_ofReal (by sign) upper⟩

variable (hG : ∀ x, HasDerivAt G (f x) x) (hf : ∀ x, ContinuousAt f x) (nonneg : ∀ x, 0 ≤ f x)
include hG hf nonneg

/-- The theorem up to an error of `2 ε` for each unit of length. -/
private theorem exists_mass_near (hab : a ≤ b) {ε : ℝ} (hε : 0 < ε) :
    a ≤ b ∧ ∃ r, 0 ≤ r ∧ volume.withDensity (fun x => ofReal (f x)) (Ioc a b) = ofReal r ∧
      r ≤ G b - G a + 2 * ε * (b - a) ∧ G b - G a ≤ r + 2 * ε * (b - a) := by
  apply Icc_induction (a := a) (b := b) hab
  · rintro u v w ⟨huv, r, hr, left, first⟩ ⟨hvw, s, hs, right, second⟩
    refine ⟨le_trans huv hvw, r + s, add_nonneg hr hs, ?_,
      by constructor <;> linarith only [first, second]⟩
    rw [measure_Ioc_add _ huv hvw, left, right, ofReal_add hr hs]
  · intro x _
    obtain ⟨δ, hδ, near⟩ := ((hf x).hasLimit ε hε).and (hG x ε hε)
    refine ⟨δ, hδ, fun u ⟨_, hux⟩ v ⟨hxv, _⟩ short => ⟨le_trans hux hxv, ?_⟩⟩
    have close y (hu : u ≤ y) (hv : y ≤ v) := near y (abs_lt.2 (by
      constructor <;> linarith only [hu, hv, hux, hxv, short]))
    obtain ⟨r, hr, mass, bounds⟩ := exists_mass_between (low := f x - ε) (high := f x + ε)
      (measurable_of_continuous hf) (le_trans hux hxv) (add_nonneg (nonneg x) (le_of_lt hε))
      fun y hy => by
        constructor <;> linarith only [abs_lt.1 (close y (le_of_lt hy.1) hy.2).1]
    have left := abs_le.1 (close u (le_refl u) (le_trans hux hxv)).2
    have right := abs_le.1 (close v (le_trans hux hxv) (le_refl v)).2
    rw [abs_sub_comm, abs_of_nonneg (sub_nonneg.2 hux)] at left
    rw [abs_of_nonneg (sub_nonneg.2 hxv)] at right
    exact ⟨r, hr, mass, by constructor <;> linarith only [bounds, left, right]⟩

/-- The fundamental theorem of calculus, for a nonnegative density. -/
theorem withDensity_Ioc (hab : a ≤ b) :
    volume.withDensity (fun x => ofReal (f x)) (Ioc a b) = ofReal (G b - G a) := by
  obtain ⟨-, r, hr, mass, -⟩ := exists_mass_near hG hf nonneg hab zero_lt_one
  have near (ε : ℝ) (hε : 0 < ε) : r ≤ G b - G a + ε ∧ G b - G a ≤ r + ε := by
    have size := mul_pos zero_lt_two (add_pos_of_nonneg_of_pos (sub_nonneg.2 hab) zero_lt_one)
    obtain ⟨η, hη, rfl⟩ : ∃ η > 0, η * (2 * (b - a + 1)) = ε :=
      ⟨_, div_pos hε size, div_mul_cancel _ (ne_of_gt size)⟩
    obtain ⟨-, s, hs, same, bounds⟩ := exists_mass_near hG hf nonneg hab hη
    obtain rfl : r = s := by rw [← toReal_ofReal hr, ← mass, same, toReal_ofReal hs]
    constructor <;> linarith only [bounds, hη]
  rw [mass, le_antisymm (Formal.le_of_forall_pos_le_add fun ε hε => (near ε hε).1)
    (Formal.le_of_forall_pos_le_add fun ε hε => (near ε hε).2)]

/-- The mass of a growing union of intervals, as an improper integral. -/
theorem withDensity_iUnion_Ioc {u v : Nat → ℝ} (proper : ∀ n, u n ≤ v n)
    (nested : ∀ m n, m ≤ n → u n ≤ u m ∧ v m ≤ v n) :
    volume.withDensity (fun x => ofReal (f x)) (⋃ n, Ioc (u n) (v n)) =
      ⨆ n, ofReal (G (v n) - G (u n)) := by
  rw [measure_iUnion_eq_iSup (fun _ => measurableSet_Ioc _ _) fun m n h _ hx =>
    ⟨lt_of_le_of_lt (nested m n h).1 hx.1, le_trans hx.2 (nested m n h).2⟩]
  exact iSup_congr fun n => withDensity_Ioc hG hf nonneg (proper n)

end Formal
