module

public import Formal.Foundation.Measure.Probability
public import Formal.Foundation.Probability.CondExp
public import Formal.Foundation.Probability.Uniform
import Formal.Foundation.Order.Tactic

/-!
# An endless sequence of fair coin tosses

The binary digits of a uniform point of `[0, 1]` are signs `±1`, each with mean zero given the
earlier ones (`exists_coinTosses`).
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open Set

variable {ℝ : Type} [Reals ℝ]

/-- The point `x` of `[a, b]` lies in the lower half after `k` bisections. -/
private def Digit (a b : ℝ) : Nat → ℝ → Prop
  | 0, x => x ≤ (a + b) / 2
  | k + 1, x =>
    x ≤ (a + b) / 2 ∧ Digit a ((a + b) / 2) k x ∨ ¬x ≤ (a + b) / 2 ∧ Digit ((a + b) / 2) b k x

private theorem measurableSet_digit (a b : ℝ) (k : Nat) : MeasurableSet {x | Digit a b k x} := by
  have lower (c : ℝ) : MeasurableSet {x | x ≤ c} := measurableSet_le measurable_id measurable_const
  induction k generalizing a b with
  | zero => exact lower _
  | succ k ih => exact ((lower _).and (ih _ _)).or ((lower _).not.and (ih _ _))

private theorem midpoint_mem {a b : ℝ} (hab : a < b) : (a + b) / 2 ∈ Ioo a b := by
  constructor <;> deduce [hab]

private theorem digit_succ_of_le {a b x : ℝ} (side : x ≤ (a + b) / 2) (k : Nat) :
    Digit a b (k + 1) x ↔ Digit a ((a + b) / 2) k x :=
  ⟨fun h => h.elim And.right fun h => absurd side h.1, fun h => .inl ⟨side, h⟩⟩

private theorem digit_succ_of_not_le {a b x : ℝ} (side : ¬x ≤ (a + b) / 2) (k : Nat) :
    Digit a b (k + 1) x ↔ Digit ((a + b) / 2) b k x :=
  ⟨fun h => h.elim (fun h => absurd h.1 side) And.right, fun h => .inr ⟨side, h⟩⟩

private theorem same_digits {a b x y : ℝ} {k : Nat} (first : Digit a b 0 x ↔ Digit a b 0 y)
    (later : ∀ j < k, Digit a b (j + 1) x ↔ Digit a b (j + 1) y) :
    ∀ j < k + 1, Digit a b j x ↔ Digit a b j y :=
  Nat.forall_lt_succ_left.2 ⟨first, later⟩

/-- If `e` halves `s ∩ t`, so does a set `d` that agrees with `e` on `t`. -/
private theorem halves_congr {s t d e : Set ℝ} (same : ∀ x ∈ t, x ∈ d ↔ x ∈ e)
    (halves : volume (s ∩ t ∩ e) = (volume ((s ∩ t) \ e) : ENNReal ℝ)) :
    volume (s ∩ d ∩ t) = (volume (s \ d ∩ t) : ENNReal ℝ) := by
  refine .trans (measure_congr fun x => ?_) (halves.trans (measure_congr fun x => .symm ?_))
  · exact and_right_comm.trans (and_congr_right fun h => same x h.2)
  · exact and_right_comm.trans (and_congr_right fun h => not_congr (same x h.2))

/-- A subset of `[a, b]` that is empty or holds `(a, b)` is halved by the first digit. -/
private theorem volume_inter_digit_zero {a b : ℝ} (hab : a < b) {s : Set ℝ}
    (inside : ∀ x ∈ s, a ≤ x ∧ x ≤ b) (known : ∀ x ∈ s, ∀ y, a < y → y < b → y ∈ s) :
    volume (s ∩ {x | Digit a b 0 x}) = (volume (s \ {x | Digit a b 0 x}) : ENNReal ℝ) := by
  by_cases nonempty : ∃ x, x ∈ s
  · obtain ⟨x, hx⟩ := nonempty
    have full := known x hx
    obtain ⟨left, right⟩ := midpoint_mem hab
    rw [volume_of_Ioo_subset (s := s ∩ {x | Digit a b 0 x}) (a := a) (b := (a + b) / 2)
        (fun y hy => ⟨full y hy.1 (lt_trans hy.2 right), le_of_lt hy.2⟩)
        fun y hy => ⟨(inside y hy.1).1, hy.2⟩,
      volume_of_Ioo_subset (s := s \ {x | Digit a b 0 x}) (a := (a + b) / 2) (b := b)
        (fun y hy => ⟨full y (lt_trans left hy.1) hy.2, not_le.2 hy.1⟩)
        fun y hy => ⟨le_of_lt (not_le.1 hy.2), (inside y hy.1).2⟩]
    exact congrArg _ (by ring)
  · exact measure_congr fun x =>
      ⟨fun h => (nonempty ⟨x, h.1⟩).elim, fun h => (nonempty ⟨x, h.1⟩).elim⟩

/-- A subset of `[a, b]` that the first `k` digits determine is halved by the next digit. -/
private theorem volume_inter_digit (k : Nat) {a b : ℝ} (hab : a < b) {s : Set ℝ}
    (hs : MeasurableSet s) (inside : ∀ x ∈ s, a ≤ x ∧ x ≤ b)
    (known : ∀ x ∈ s, ∀ y, a < y → y < b → (∀ j < k, Digit a b j x ↔ Digit a b j y) → y ∈ s) :
    volume (s ∩ {x | Digit a b k x}) = (volume (s \ {x | Digit a b k x}) : ENNReal ℝ) := by
  induction k generalizing a b s with
  | zero => exact volume_inter_digit_zero hab inside fun x hx y ha hb => known x hx y ha hb nofun
  | succ k ih =>
    have half := measurableSet_digit a b 0
    have next := measurableSet_digit a b (k + 1)
    obtain ⟨left, right⟩ := midpoint_mem hab
    have lower := ih left (hs.inter half) (fun x hx => ⟨(inside x hx.1).1, hx.2⟩)
      fun x ⟨hx, side⟩ y ha hb same => by
        refine ⟨known x hx y ha (lt_trans hb right) ?_, le_of_lt hb⟩
        refine same_digits (iff_of_true side (le_of_lt hb)) fun j hj => ?_
        rw [digit_succ_of_le side, digit_succ_of_le (le_of_lt hb), same j hj]
    have upper := ih right (hs.diff half)
      (fun x hx => ⟨le_of_lt (not_le.1 hx.2), (inside x hx.1).2⟩)
      fun x ⟨hx, side⟩ y ha hb same => by
        refine ⟨known x hx y (lt_trans left ha) hb ?_, not_le.2 ha⟩
        refine same_digits (iff_of_false side (not_le.2 ha)) fun j hj => ?_
        rw [digit_succ_of_not_le side, digit_succ_of_not_le (not_le.2 ha), same j hj]
    rw [← measure_inter_add_diff (hs.inter next) half, ← measure_inter_add_diff (hs.diff next) half]
    congr 1
    · exact halves_congr (fun _ side => digit_succ_of_le side k) lower
    · exact halves_congr (t := {x | Digit a b 0 x}ᶜ) (fun _ side => digit_succ_of_not_le side k)
        upper

/-- The Borel sets that the first `k` digits determine. -/
@[instance_reducible] private def firstDigits (k : Nat) : MeasurableSpace ℝ where
  IsMeasurable s :=
    MeasurableSet s ∧ ∀ x y, (∀ j < k, Digit 0 1 j x ↔ Digit 0 1 j y) → (x ∈ s ↔ y ∈ s)
  empty := ⟨.empty, fun _ _ _ => Iff.rfl⟩
  compl h := ⟨h.1.compl, fun x y same => not_congr (h.2 x y same)⟩
  iUnion h := ⟨.iUnion fun n => (h n).1, fun x y same => exists_congr fun n => (h n).2 x y same⟩

open Classical in
private noncomputable def toss (k : Nat) (x : ℝ) : ℝ := if Digit 0 1 k x then 1 else -1

open Classical in
private theorem measurable_toss (k : Nat) : Measurable[firstDigits (k + 1)] (toss k : ℝ → ℝ) :=
  Measurable.ite (mα := firstDigits (k + 1))
    ⟨measurableSet_digit 0 1 k, fun _ _ same => same k k.lt_succ_self⟩
    measurable_const measurable_const

private theorem setIntegral_toss {k : Nat} {s : Set ℝ} (hs : MeasurableSet[firstDigits k] s) :
    ∫ x in s, toss k x ∂uniform ℝ = 0 := by
  have heads := hs.1.inter (measurableSet_digit 0 1 k)
  have tails := hs.1.diff (measurableSet_digit 0 1 k)
  have halves := volume_inter_digit k zero_lt_one (hs.1.inter (measurableSet_Icc 0 1))
    (fun _ h => h.2) fun x hx y h0 h1 same => ⟨(hs.2 x y same).1 hx.1, le_of_lt h0, le_of_lt h1⟩
  have fair : uniform ℝ (s ∩ {x | Digit 0 1 k x}) = uniform ℝ (s \ {x | Digit 0 1 k x}) := by
    rw [uniform_apply heads, uniform_apply tails]
    exact halves_congr (fun _ _ => Iff.rfl) halves
  have difference := integral_sub (μ := uniform ℝ) ((integrable_const 1).indicator heads)
    ((integrable_const 1).indicator tails)
  rw [integral_indicator_const heads, integral_indicator_const tails, Measure.real, Measure.real,
    fair, sub_self] at difference
  refine (integral_congr fun x => ?_).trans difference
  by_cases hx : x ∈ s <;> by_cases digit : Digit 0 1 k x <;> simp [toss, hx, digit]

/-- The unit interval carries signs `ξ 0, ξ 1, …`, each of which is fair given the earlier ones. -/
theorem exists_coinTosses (ℝ : Type) [Reals ℝ] :
    ∃ (ℱ : Filtration (Reals.borel : MeasurableSpace ℝ)) (ξ : Nat → ℝ → ℝ),
      (∀ k x, ξ k x = 1 ∨ ξ k x = -1) ∧ (∀ k, Measurable[ℱ (k + 1)] (ξ k)) ∧
        ∀ k, IsCondExp (ℱ k) (uniform ℝ) (ξ k) fun _ => 0 := by
  have values (k) (x : ℝ) : toss k x = 1 ∨ toss k x = -1 := by
    unfold toss
    split <;> simp only [true_or, or_true]
  refine ⟨⟨firstDigits,
    fun _ _ le _ hs => ⟨hs.1, fun x y same => hs.2 x y fun j h => same j (Nat.lt_of_lt_of_le h le)⟩,
    fun _ _ => And.left⟩, toss, values, measurable_toss, fun k => ?_⟩
  refine ⟨fun _ => And.left, .of_bound (fun _ hs => (measurable_toss k hs).1) 1 fun x => ?_, .zero,
    measurable_const, fun s hs => ?_⟩
  · rcases values k x with h | h <;> simp only [h, abs_neg, abs_one, le_refl]
  · rw [setIntegral_toss hs, integral_indicator_const hs.1, zero_mul]

end Formal
