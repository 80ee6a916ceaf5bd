module

public import Formal.Foundation.Measure.LIntegral
import Formal.Foundation.Order.Tactic

/-!
# The integral of a real function

`∫ x, f x ∂μ` is the integral of the positive part of `f` less that of its negative part. On
integrable functions it is linear and monotone.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α} {μ : Measure ℝ α} {f g : α → ℝ}
  {s : Set α}

/-- `f` is measurable, and `|f|` has a finite integral. -/
structure Integrable (f : α → ℝ) (μ : Measure ℝ α) : Prop where
  /-- The function is measurable. -/
  measurable : Measurable f
  /-- Its absolute value has a finite integral. -/
  finite : ∫⁻ x, ofReal |f x| ∂μ ≠ ∞

/-- The integral, written `∫ x, f x ∂μ`. It has a meaning only for integrable `f`: a positive or
negative part with infinite integral counts as `0`. -/
noncomputable def integral (μ : Measure ℝ α) (f : α → ℝ) : ℝ :=
  (∫⁻ x, ofReal (f x) ∂μ).toReal - (∫⁻ x, ofReal (-f x) ∂μ).toReal

@[inherit_doc integral] scoped macro "∫ " x:ident ", " b:term:60 " ∂" μ:term:70 : term =>
  `(integral $μ fun $x => $b)

/-- The integral over a set, which is that of the function cut off outside the set. -/
scoped macro "∫ " x:ident " in " s:term ", " b:term:60 " ∂" μ:term:70 : term =>
  `(integral $μ fun y => Set.indicator $s (fun $x => $b) y)

/-- Prints `integral` in its notation. -/
@[app_unexpander integral] meta def integral.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ $μ fun $x:ident => $b) => `(∫ $x, $b ∂$μ)
  | _ => throw ()

namespace Integrable

/-- Integrability passes to an equal function. -/
theorem congr (hf : Integrable f μ) (h : ∀ x, f x = g x) : Integrable g μ := funext h ▸ hf

/-- The positive part of an integrable function has a finite integral. -/
theorem lintegral_ofReal_ne_top (hf : Integrable f μ) : ∫⁻ x, ofReal (f x) ∂μ ≠ ∞ :=
  ne_top_of_le hf.finite (lintegral_mono fun _ => ofReal_le_ofReal (le_abs_self _))

/-- A nonnegative measurable function with a finite integral is integrable. -/
theorem of_nonneg (hf : Measurable f) (nonneg : ∀ x, 0 ≤ f x) (h : ∫⁻ x, ofReal (f x) ∂μ ≠ ∞) :
    Integrable f μ := ⟨hf, by simpa only [abs_of_nonneg (nonneg _)] using h⟩

/-- Domination almost everywhere suffices for a measurable function to be integrable. -/
theorem mono_ae (hg : Integrable g μ) (hf : Measurable f) (h : ∀ᵐ x ∂μ, |f x| ≤ g x) :
    Integrable f μ :=
  ⟨hf, ne_top_of_le hg.lintegral_ofReal_ne_top
    (lintegral_mono_ae (h.mono fun _ => ofReal_le_ofReal))⟩

/-- A measurable function that an integrable one dominates is integrable. -/
theorem mono (hg : Integrable g μ) (hf : Measurable f) (h : ∀ x, |f x| ≤ g x) : Integrable f μ :=
  hg.mono_ae hf (.of_forall h)

/-- Zero is integrable. -/
theorem zero : Integrable (fun _ => 0) μ := ⟨measurable_const, by simp⟩

/-- The absolute value of an integrable function is integrable. -/
theorem abs (hf : Integrable f μ) : Integrable (fun x => |f x|) μ :=
  of_nonneg hf.measurable.abs (fun _ => abs_nonneg _) hf.finite

/-- The negation of an integrable function is integrable. -/
theorem neg (hf : Integrable f μ) : Integrable (fun x => -f x) μ :=
  hf.abs.mono hf.measurable.neg fun _ => le_of_eq (abs_neg _)

/-- A sum of integrable functions is integrable. -/
theorem add (hf : Integrable f μ) (hg : Integrable g μ) : Integrable (fun x => f x + g x) μ := by
  refine ⟨hf.measurable.add hg.measurable, ne_top_of_le (add_ne_top hf.finite hg.finite) ?_⟩
  rw [← lintegral_add hf.measurable.abs.ofReal hg.measurable.abs.ofReal]
  exact lintegral_mono fun _ => le_trans (ofReal_le_ofReal (abs_add_le _ _)) ofReal_add_le

/-- A difference of integrable functions is integrable. -/
theorem sub (hf : Integrable f μ) (hg : Integrable g μ) : Integrable (fun x => f x - g x) μ :=
  (hf.add hg.neg).congr fun _ => (sub_eq_add_neg _ _).symm

/-- A multiple of an integrable function is integrable. -/
theorem const_mul (hf : Integrable f μ) (c : ℝ) : Integrable (fun x => c * f x) μ := by
  refine ⟨measurable_const.mul hf.measurable, ?_⟩
  simp only [abs_mul, ofReal_mul (abs_nonneg c), lintegral_ofReal_mul]
  exact mul_ne_top ofReal_ne_top hf.finite

/-- An integrable function times a constant is integrable. -/
theorem mul_const (hf : Integrable f μ) (c : ℝ) : Integrable (fun x => f x * c) μ :=
  (hf.const_mul c).congr fun _ => mul_comm _ _

/-- An integrable function over a constant is integrable. -/
theorem div_const (hf : Integrable f μ) (c : ℝ) : Integrable (fun x => f x / c) μ :=
  (hf.mul_const c⁻¹).congr fun _ => (div_eq_mul_inv _ _).symm

/-- An integrable function, cut off outside a measurable set, is integrable. -/
theorem indicator (hf : Integrable f μ) (hs : MeasurableSet s) :
    Integrable (fun x => s.indicator f x) μ :=
  hf.abs.mono (hf.measurable.indicator hs) fun x => by
    by_cases h : x ∈ s <;> simp [h, abs_nonneg]

/-- A finite sum of integrable functions is integrable. -/
theorem sum {n : Nat} {f : Fin n → α → ℝ} (hf : ∀ i, Integrable (f i) μ) :
    Integrable (fun x => ∑ i, f i x) μ := by
  induction n with
  | zero => exact zero
  | succ n ih => exact (ih fun _ => hf _).add (hf _)

end Integrable

/-- Equal functions have equal integrals. -/
theorem integral_congr (h : ∀ x, f x = g x) : ∫ x, f x ∂μ = ∫ x, g x ∂μ := congrArg _ (funext h)

/-- Functions that agree almost everywhere have equal integrals. -/
theorem integral_congr_ae (h : ∀ᵐ x ∂μ, f x = g x) : ∫ x, f x ∂μ = ∫ x, g x ∂μ := by
  rw [integral, integral, lintegral_congr_ae (h.mono fun _ => congrArg ofReal),
    lintegral_congr_ae (h.mono fun _ => congrArg fun y => ofReal (-y))]

@[simp] theorem integral_zero : ∫ _x, 0 ∂μ = 0 := by simp [integral]

/-- A minus sign moves out of an integral. -/
theorem integral_neg (f : α → ℝ) : ∫ x, -f x ∂μ = -∫ x, f x ∂μ := by
  simp only [integral, neg_neg]
  exact (neg_sub _ _).symm

/-- The two integrals agree on a function that is almost everywhere nonnegative. -/
theorem integral_eq_lintegral_of_nonneg_ae (h : ∀ᵐ x ∂μ, 0 ≤ f x) :
    ∫ x, f x ∂μ = (∫⁻ x, ofReal (f x) ∂μ).toReal := by
  have none : ∀ᵐ x ∂μ, ofReal (-f x) = 0 := h.mono fun _ _ => ofReal_of_nonpos (by deduce [*])
  simp [integral, lintegral_congr_ae none]

/-- The two integrals agree on a nonnegative function. -/
theorem integral_eq_lintegral (h : ∀ x, 0 ≤ f x) : ∫ x, f x ∂μ = (∫⁻ x, ofReal (f x) ∂μ).toReal :=
  integral_eq_lintegral_of_nonneg_ae (.of_forall h)

/-- The two integrals agree in [0, ∞] on a nonnegative integrable function. -/
theorem ofReal_integral (hf : Integrable f μ) (h : ∀ x, 0 ≤ f x) :
    ofReal (∫ x, f x ∂μ) = ∫⁻ x, ofReal (f x) ∂μ := by
  rw [integral_eq_lintegral h, ofReal_toReal hf.lintegral_ofReal_ne_top]

/-- A function that is almost everywhere nonnegative has a nonnegative integral. -/
theorem integral_nonneg_ae (h : ∀ᵐ x ∂μ, 0 ≤ f x) : 0 ≤ ∫ x, f x ∂μ := by
  rw [integral_eq_lintegral_of_nonneg_ae h]
  exact toReal_nonneg _

/-- A nonnegative function has a nonnegative integral. -/
theorem integral_nonneg (h : ∀ x, 0 ≤ f x) : 0 ≤ ∫ x, f x ∂μ := integral_nonneg_ae (.of_forall h)

/-- A factor on the left moves out of an integral. -/
theorem integral_const_mul (c : ℝ) (f : α → ℝ) : ∫ x, c * f x ∂μ = c * ∫ x, f x ∂μ := by
  have nonneg {c : ℝ} (hc : 0 ≤ c) : ∫ x, c * f x ∂μ = c * ∫ x, f x ∂μ := by
    simp only [integral, ← mul_neg, ofReal_mul hc, lintegral_ofReal_mul, toReal_mul,
      toReal_ofReal hc, mul_sub]
  rcases le_total (a := 0) (b := c) with hc | hc
  · exact nonneg hc
  · have := congrArg (- ·) (nonneg (c := -c) (by simpa using sub_nonneg.2 hc))
    simpa only [neg_mul, integral_neg, neg_neg] using this

/-- A factor on the right moves out of an integral. -/
theorem integral_mul_const (c : ℝ) (f : α → ℝ) : ∫ x, f x * c ∂μ = (∫ x, f x ∂μ) * c := by
  simp only [mul_comm _ c, integral_const_mul]

private theorem parts_add (a b : ℝ) : ofReal (a + b) + (ofReal (-a) + ofReal (-b)) =
    ofReal (-(a + b)) + (ofReal a + ofReal b) := by
  have negative (a : ℝ) : max (-a) 0 = max a 0 - a := by
    rcases le_total (a := 0) (b := a) with h | h
    · rw [max_eq_left h, sub_self, max_eq_right (neg_le.1 (by simpa))]
    · rw [max_eq_right h, zero_sub, max_eq_left (neg_nonneg.2 h)]
  simp only [ofReal, finite_add, finite.injEq, negative]
  ring

private theorem sub_eq_of_add_eq {p n p₁ n₁ p₂ n₂ : ℝ} (h : p + (n₁ + n₂) = n + (p₁ + p₂)) :
    p - n = p₁ - n₁ + (p₂ - n₂) := by linear_combination h

/-- The integral of a sum. -/
theorem integral_add (hf : Integrable f μ) (hg : Integrable g μ) :
    ∫ x, f x + g x ∂μ = ∫ x, f x ∂μ + ∫ x, g x ∂μ := by
  have three {u v w : α → ℝ} (hu : Integrable u μ) (hv : Integrable v μ) (hw : Integrable w μ) :
      (∫⁻ x, ofReal (u x) + (ofReal (v x) + ofReal (w x)) ∂μ).toReal =
        (∫⁻ x, ofReal (u x) ∂μ).toReal +
          ((∫⁻ x, ofReal (v x) ∂μ).toReal + (∫⁻ x, ofReal (w x) ∂μ).toReal) := by
    have fv := hv.lintegral_ofReal_ne_top
    have fw := hw.lintegral_ofReal_ne_top
    rw [lintegral_add hu.measurable.ofReal (hv.measurable.ofReal.add hw.measurable.ofReal),
      lintegral_add hv.measurable.ofReal hw.measurable.ofReal,
      toReal_add hu.lintegral_ofReal_ne_top (add_ne_top fv fw), toReal_add fv fw]
  refine sub_eq_of_add_eq ?_
  rw [← three (hf.add hg) hf.neg hg.neg, ← three (hf.add hg).neg hf hg]
  exact congrArg toReal (lintegral_congr fun _ => parts_add _ _)

/-- The integral of a difference. -/
theorem integral_sub (hf : Integrable f μ) (hg : Integrable g μ) :
    ∫ x, f x - g x ∂μ = ∫ x, f x ∂μ - ∫ x, g x ∂μ := by
  simp only [sub_eq_add_neg, integral_add hf hg.neg, integral_neg]

/-- An integral and a finite sum commute. -/
theorem integral_sum {n : Nat} {f : Fin n → α → ℝ} (hf : ∀ i, Integrable (f i) μ) :
    ∫ x, ∑ i, f i x ∂μ = ∑ i, ∫ x, f i x ∂μ := by
  induction n with
  | zero => exact integral_zero
  | succ n ih =>
    simp only [sum_castSucc]
    rw [integral_add (.sum fun _ => hf _) (hf _), ih fun _ => hf _]

/-- The integral respects `≤` almost everywhere. -/
theorem integral_mono_ae (hf : Integrable f μ) (hg : Integrable g μ) (h : ∀ᵐ x ∂μ, f x ≤ g x) :
    ∫ x, f x ∂μ ≤ ∫ x, g x ∂μ := by
  rw [← sub_nonneg, ← integral_sub hg hf]
  exact integral_nonneg_ae (h.mono fun _ => sub_nonneg.2)

/-- The integral respects `≤`. -/
theorem integral_mono (hf : Integrable f μ) (hg : Integrable g μ) (h : ∀ x, f x ≤ g x) :
    ∫ x, f x ∂μ ≤ ∫ x, g x ∂μ := integral_mono_ae hf hg (.of_forall h)

/-- The integral of a constant over a set. -/
theorem integral_indicator_const (hs : MeasurableSet s) (c : ℝ) :
    ∫ _x in s, c ∂μ = c * μ.real s := by
  have cut (x : α) : s.indicator (fun _ => c) x = c * s.indicator (fun _ => 1) x := by
    by_cases h : x ∈ s <;> simp [h]
  rw [integral_congr cut, integral_const_mul, Measure.real, ← lintegral_indicator_one hs,
    integral_eq_lintegral fun x => by by_cases h : x ∈ s <;> simp [h, zero_le_one]]
  exact congrArg (c * toReal ·) (lintegral_congr fun x => by by_cases h : x ∈ s <;> simp [h])

/-- The integral of a sum over a set. -/
theorem setIntegral_add (hf : Integrable f μ) (hg : Integrable g μ) (hs : MeasurableSet s) :
    ∫ x in s, f x + g x ∂μ = ∫ x in s, f x ∂μ + ∫ x in s, g x ∂μ := by
  rw [← integral_add (hf.indicator hs) (hg.indicator hs)]
  exact integral_congr fun x => by by_cases h : x ∈ s <;> simp [h]

/-- The integral of a difference over a set. -/
theorem setIntegral_sub (hf : Integrable f μ) (hg : Integrable g μ) (hs : MeasurableSet s) :
    ∫ x in s, f x - g x ∂μ = ∫ x in s, f x ∂μ - ∫ x in s, g x ∂μ := by
  rw [← integral_sub (hf.indicator hs) (hg.indicator hs)]
  exact integral_congr fun x => by by_cases h : x ∈ s <;> simp [h]

/-- If `f` has no more integral than `g` where it is the larger, it is almost nowhere the larger. -/
theorem ae_le_of_setIntegral_le (hf : Integrable f μ) (hg : Integrable g μ)
    (h : ∫ x in {x | g x < f x}, f x ∂μ ≤ ∫ x in {x | g x < f x}, g x ∂μ) : ∀ᵐ x ∂μ, f x ≤ g x := by
  have hs := measurableSet_lt hg.measurable hf.measurable
  have excess := (hf.sub hg).indicator hs
  have nonneg (x : α) : 0 ≤ {x | g x < f x}.indicator (fun x => f x - g x) x := by
    by_cases k : g x < f x <;> simp [k, sub_nonneg, le_of_lt]
  have zero := ofReal_integral excess nonneg
  rw [setIntegral_sub hf hg hs, ofReal_of_nonpos (not_lt.1 (mt sub_pos.1 (not_lt.2 h)))] at zero
  refine ((lintegral_eq_zero_iff excess.measurable.ofReal).1 zero.symm).mono fun x hx => ?_
  refine not_lt.1 fun k => not_le.2 (sub_pos.2 k) ?_
  simpa [k] using hx

end Formal
