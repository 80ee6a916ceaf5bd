module

public import Formal.Foundation.Measure.Borel
public import Formal.Foundation.Measure.Measure
import Formal.Foundation.Order.Tactic

/-!
# Simple functions

A simple function is a finite sum `∑ cᵢ 1_{sᵢ}` of multiples of indicators of measurable sets, and
its integral is `∑ cᵢ μ(sᵢ)`. The integral is monotone, so it does not depend on how the function
is written. Every measurable function into `[0, ∞]` is an increasing limit of simple functions.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open ENNReal

/-- A nonnegative simple function, as the list of its terms. -/
inductive SimpleFunc (ℝ : Type) (α : Type) [MeasurableSpace α] where
  /-- The empty sum. -/
  | zero
  /-- The function `c 1_s + φ`. A negative `c` counts as `0`. -/
  | cons (c : ℝ) (s : Set α) (hs : MeasurableSet s) (φ : SimpleFunc ℝ α)

namespace SimpleFunc

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α} {μ : Measure ℝ α} {A s : Set α}

/-- The value at a point. -/
noncomputable def eval : SimpleFunc ℝ α → α → ENNReal ℝ
  | zero, _ => 0
  | cons c s _ φ, x => s.indicator (fun _ => ofReal c) x + φ.eval x

/-- The integral over the set `A`. -/
def integralOn (μ : Measure ℝ α) (A : Set α) : SimpleFunc ℝ α → ENNReal ℝ
  | zero => 0
  | cons c s _ φ => ofReal c * μ (A ∩ s) + φ.integralOn μ A

theorem measurable (φ : SimpleFunc ℝ α) : Measurable φ.eval := by
  induction φ with
  | zero => exact measurable_const
  | cons c s hs φ ih => exact (measurable_const.indicator hs).add ih

theorem eval_ne_top (φ : SimpleFunc ℝ α) (x : α) : φ.eval x ≠ ∞ := by
  induction φ with
  | zero => exact zero_ne_top
  | cons c s hs φ ih => by_cases h : x ∈ s <;> simp [eval, h, ih]

theorem exists_add (φ ψ : SimpleFunc ℝ α) : ∃ χ : SimpleFunc ℝ α,
    (∀ x, χ.eval x = φ.eval x + ψ.eval x) ∧
      ∀ μ A, χ.integralOn μ A = φ.integralOn μ A + ψ.integralOn μ A := by
  induction φ with
  | zero => exact ⟨ψ, by simp [eval, integralOn]⟩
  | cons c s hs φ ih =>
    obtain ⟨χ, value, integral⟩ := ih
    exact ⟨cons c s hs χ, by simp [eval, integralOn, value, integral, add_assoc]⟩

theorem integralOn_null (φ : SimpleFunc ℝ α) (null : μ A = 0) : φ.integralOn μ A = 0 := by
  induction φ with
  | zero => rfl
  | cons c s hs φ ih =>
    simp [integralOn, ih, measure_mono_null (s := A ∩ s) (fun _ h => h.1) null]

theorem integralOn_split (φ : SimpleFunc ℝ α) (hA : MeasurableSet A) (hs : MeasurableSet s) :
    φ.integralOn μ A = φ.integralOn μ (A ∩ s) + φ.integralOn μ (A \ s) := by
  induction φ with
  | zero => exact (add_zero 0).symm
  | cons c t ht φ ih =>
    have inside : μ (A ∩ t ∩ s) = μ (A ∩ s ∩ t) := measure_congr fun _ => and_right_comm
    have outside : μ ((A ∩ t) \ s) = μ (A \ s ∩ t) := measure_congr fun _ => and_right_comm
    simp only [integralOn, ← measure_inter_add_diff (hA.inter ht) hs, ih, inside, outside]
    ring

theorem integralOn_iUnion (φ : SimpleFunc ℝ α) {A : Nat → Set α} (hA : ∀ n, MeasurableSet (A n))
    (mono : ∀ i j, i ≤ j → A i ⊆ A j) :
    φ.integralOn μ (⋃ n, A n) = ⨆ n, φ.integralOn μ (A n) := by
  suffices Monotone (fun n => φ.integralOn μ (A n)) ∧ _ from this.2
  induction φ with
  | zero => exact ⟨fun _ _ _ => le_refl _, iSup_const.symm⟩
  | cons c s hs φ ih =>
    have grows (i j : Nat) (h : i ≤ j) : A i ∩ s ⊆ A j ∩ s := fun _ k => ⟨mono i j h k.1, k.2⟩
    have term : Monotone fun n => ofReal c * μ (A n ∩ s) :=
      fun i j h => ENNReal.mul_le_mul (le_refl _) (measure_mono (grows i j h))
    refine ⟨fun _ _ h => ENNReal.add_le_add (term h) (ih.1 h), ?_⟩
    rw [integralOn, measure_congr (t := ⋃ n, A n ∩ s) (by simp), ih.2,
      measure_iUnion_eq_iSup (fun n => (hA n).inter hs) grows, mul_iSup]
    exact iSup_add_iSup term ih.1

/-- The integral of `a + φ` over `A`. The constant absorbs the terms of `φ` one at a time. -/
private def shifted (μ : Measure ℝ α) (a : ENNReal ℝ) (φ : SimpleFunc ℝ α) (A : Set α) :=
  a * μ A + φ.integralOn μ A

private theorem shifted_split (a : ENNReal ℝ) (φ : SimpleFunc ℝ α) (hA : MeasurableSet A)
    (hs : MeasurableSet s) : shifted μ a φ A = shifted μ a φ (A ∩ s) + shifted μ a φ (A \ s) := by
  simp only [shifted, φ.integralOn_split hA hs, ← measure_inter_add_diff hA hs]
  ring

private theorem shifted_cons (a : ENNReal ℝ) (c : ℝ) (φ : SimpleFunc ℝ α) (hA : MeasurableSet A)
    (hs : MeasurableSet s) : shifted μ a (cons c s hs φ) A =
      shifted μ (a + ofReal c) φ (A ∩ s) + shifted μ a φ (A \ s) := by
  simp only [shifted, integralOn, φ.integralOn_split hA hs, ← measure_inter_add_diff hA hs]
  ring

private theorem const_le_shifted {a b : ENNReal ℝ} {ψ : SimpleFunc ℝ α} (hA : MeasurableSet A)
    (h : ∀ x ∈ A, a ≤ b + ψ.eval x) : shifted μ a zero A ≤ shifted μ b ψ A := by
  induction ψ generalizing b A with
  | zero =>
    simp only [shifted, integralOn, eval, add_zero] at h ⊢
    by_cases nonempty : ∃ x, x ∈ A
    · exact nonempty.elim fun x hx => ENNReal.mul_le_mul (h x hx) (le_refl _)
    · simp [measure_mono_null (fun x hx => nonempty ⟨x, hx⟩) μ.empty]
  | cons c s hs ψ ih =>
    rw [shifted_split a zero hA hs, shifted_cons b c ψ hA hs]
    refine ENNReal.add_le_add (ih (hA.inter hs) fun x hx => ?_) (ih (hA.diff hs) fun x hx => ?_) <;>
      simpa [eval, hx.2, add_assoc] using h x hx.1

private theorem shifted_mono {a : ENNReal ℝ} {φ ψ : SimpleFunc ℝ α} (hA : MeasurableSet A)
    (h : ∀ x ∈ A, a + φ.eval x ≤ ψ.eval x) : shifted μ a φ A ≤ shifted μ 0 ψ A := by
  induction φ generalizing a A with
  | zero => exact const_le_shifted hA (by simpa [eval] using h)
  | cons c s hs φ ih =>
    rw [shifted_split 0 ψ hA hs, shifted_cons a c φ hA hs]
    refine ENNReal.add_le_add (ih (hA.inter hs) fun x hx => ?_) (ih (hA.diff hs) fun x hx => ?_) <;>
      simpa [eval, hx.2, add_assoc] using h x hx.1

theorem integralOn_mono {φ ψ : SimpleFunc ℝ α} (hA : MeasurableSet A)
    (h : ∀ x, φ.eval x ≤ ψ.eval x) : φ.integralOn μ A ≤ ψ.integralOn μ A := by
  simpa [shifted] using shifted_mono (μ := μ) (a := 0) (φ := φ) (ψ := ψ) hA (by simp [h])

/-! ## Approximation from below -/

variable {f : α → ENNReal ℝ}

/-- Raising `φ` by `δ` wherever there is room, `k` times, ends close to `f` or above `k δ`. -/
private theorem exists_raise (hf : Measurable f) (φ : SimpleFunc ℝ α) (below : ∀ x, φ.eval x ≤ f x)
    (δ : ℝ) (k : Nat) : ∃ ψ : SimpleFunc ℝ α, ∀ x, φ.eval x ≤ ψ.eval x ∧ ψ.eval x ≤ f x ∧
      (f x ≤ ψ.eval x + ofReal δ ∨ ofReal (k * δ) ≤ ψ.eval x) := by
  induction k with
  | zero => exact ⟨φ, by simp [below]⟩
  | succ k ih =>
    obtain ⟨ψ, h⟩ := ih
    refine ⟨cons δ _ (measurableSet_le (ψ.measurable.add (measurable_const (b := ofReal δ))) hf) ψ,
      fun x => ?_⟩
    obtain ⟨lower, upper, close⟩ := h x
    rw [eval, add_comm]
    by_cases room : ψ.eval x + ofReal δ ≤ f x
    · rw [Set.indicator_of_mem (by exact room), natCast_add, natCast_one, add_mul, one_mul]
      exact ⟨le_trans lower le_self_add, room, close.imp (le_trans · le_self_add)
        fun high => le_trans ofReal_add_le (ENNReal.add_le_add high (le_refl _))⟩
    · rw [Set.indicator_of_notMem (by exact room), add_zero]
      exact ⟨lower, upper, .inl (le_total.resolve_left room)⟩

private theorem le_of_close {a b : ENNReal ℝ}
    (h : ∀ n : Nat, a ≤ b + ofReal (1 / (n + 1 : ℝ)) ∨ ofReal (n : ℝ) ≤ b) : a ≤ b := by
  obtain rfl | ⟨y, hy, rfl⟩ := b.eq_top_or_ofReal
  · exact le_top a
  refine ENNReal.le_of_forall_pos_le_add fun ε hε => ?_
  obtain ⟨n, hn⟩ := exists_nat_gt (y + 1 / ε)
  have pos : 0 < 1 / ε := by sign
  have small : 1 / (n + 1 : ℝ) ≤ ε := by
    rw [div_le_iff (by sign), mul_comm, ← div_le_iff hε]
    deduce [hy, hn]
  have close := (h n).resolve_right (mt (ofReal_le_ofReal_iff hy).1 (by deduce [hn, pos]))
  exact le_trans close (ENNReal.add_le_add (le_refl _) (ofReal_le_ofReal small))

/-- A measurable function is the supremum of an increasing sequence of simple functions. -/
theorem exists_iSup_eq (hf : Measurable f) : ∃ φ : Nat → SimpleFunc ℝ α,
    (∀ x, Monotone fun n => (φ n).eval x) ∧ f = fun x => ⨆ n, (φ n).eval x := by
  let Below := {φ : SimpleFunc ℝ α // ∀ x, φ.eval x ≤ f x}
  choose next spec using fun p : Nat × Below =>
    exists_raise hf p.2.1 p.2.2 (1 / (p.1 + 1)) (p.1 * (p.1 + 1))
  let φ (n : Nat) : Below :=
    n.rec ⟨zero, fun _ => zero_le _⟩ fun n ψ => ⟨next (n, ψ), fun x => (spec (n, ψ) x).2.1⟩
  refine ⟨fun n => (φ n).1, fun x => Monotone.of_le_succ fun n => (spec (n, φ n) x).1, ?_⟩
  refine funext fun x => le_antisymm (le_of_close fun n => ?_) (iSup_le fun n => (φ n).2 x)
  have bound := le_iSup (fun n => (φ n).1.eval x) (n + 1)
  have height : ((n * (n + 1) : Nat) : ℝ) * (1 / (n + 1)) = n := by
    rw [natCast_mul, natCast_add, natCast_one, mul_assoc, mul_div_cancel 1 (ne_of_gt (by sign)),
      mul_one]
  exact (spec (n, φ n) x).2.2.imp (le_trans · (ENNReal.add_le_add bound (le_refl _)))
    fun high => height ▸ le_trans high bound

end SimpleFunc

/-- To prove a property of all measurable functions into `[0, ∞]`, prove it of multiples of
indicators, and show that it passes to sums and to increasing limits. -/
@[elab_as_elim] theorem Measurable.ennreal_induction {ℝ : Type} [Reals ℝ] {α : Type}
    {m : MeasurableSpace α} {motive : (f : α → ENNReal ℝ) → Measurable f → Prop}
    (indicator : ∀ (c : ENNReal ℝ) (s : Set α) (hs : MeasurableSet s),
      motive (fun x => s.indicator (fun _ => c) x) (measurable_const.indicator hs))
    (add : ∀ f g hf hg, motive f hf → motive g hg → motive (fun x => f x + g x) (hf.add hg))
    (iSup : ∀ (f : Nat → α → ENNReal ℝ) (hf : ∀ n, Measurable (f n)), (∀ x, Monotone (f · x)) →
      (∀ n, motive (f n) (hf n)) → motive (fun x => ⨆ n, f n x) (.iSup hf))
    {f : α → ENNReal ℝ} (hf : Measurable f) : motive f hf := by
  have simple (φ : SimpleFunc ℝ α) : motive φ.eval φ.measurable := by
    induction φ with
    | zero => simpa [SimpleFunc.eval] using indicator 0 ∅ .empty
    | cons c s hs φ ih => exact add _ _ _ _ (indicator _ s hs) ih
  obtain ⟨φ, mono, rfl⟩ := SimpleFunc.exists_iSup_eq hf
  exact iSup _ _ mono fun n => simple (φ n)

end Formal
