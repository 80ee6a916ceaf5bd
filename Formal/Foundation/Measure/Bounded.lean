module

public import Formal.Foundation.Finite.Average
public import Formal.Foundation.Measure.Pi
public import Formal.Foundation.Real.Supremum
import Formal.Foundation.Order.Tactic

/-!
# Bounded measurable functions

They are integrable under every probability measure, and closed under sums, averages, bounded
countable suprema and integration in one variable. Fubini's theorem holds for them.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open ENNReal

variable {ℝ α β : Type} [Reals ℝ] {mα : MeasurableSpace α} {mβ : MeasurableSpace β} {f g : α → ℝ}
  {P : Measure ℝ α} [IsProbabilityMeasure P] {Q : Measure ℝ β} [IsProbabilityMeasure Q] {c : ℝ}

/-- A real function that is measurable and bounded. -/
structure BddMeasurable [MeasurableSpace α] (f : α → ℝ) : Prop where
  /-- The function is measurable. -/
  measurable : Measurable f
  /-- The function is bounded. -/
  bounded : ∃ c, ∀ x, |f x| ≤ c

/-- The integral under the image of a measure. -/
theorem integral_map {μ : Measure ℝ β} {T : β → α} (hf : Measurable f) (hT : Measurable T) :
    ∫ x, f x ∂μ.map T = ∫ y, f (T y) ∂μ := by
  simp only [integral, lintegral_map hf.ofReal hT, lintegral_map hf.neg.ofReal hT]

/-- A bound on the size of a function bounds the size of its mean. -/
theorem abs_integral_le_const (hf : Measurable f) (small : ∀ x, |f x| ≤ c) :
    |∫ x, f x ∂P| ≤ c := by
  have integrable : Integrable f P := .of_bound hf c small
  have below := integral_mono (integrable_const (-c)) integrable fun x => (abs_le.1 (small x)).1
  have above := integral_mono integrable (integrable_const c) fun x => (abs_le.1 (small x)).2
  rw [integral_const] at below above
  exact abs_le.2 ⟨below, above⟩

namespace BddMeasurable

/-- A bounded measurable function has a mean. -/
theorem integrable (hf : BddMeasurable f) : Integrable f P :=
  hf.bounded.elim (.of_bound hf.measurable)

/-- A constant is bounded and measurable. -/
theorem const (c : ℝ) : BddMeasurable fun _ : α => c := ⟨measurable_const, |c|, fun _ => le_refl _⟩

/-- A measurable change of the variable. -/
theorem comp {T : β → α} (hf : BddMeasurable f) (hT : Measurable T) :
    BddMeasurable fun y => f (T y) :=
  ⟨hf.measurable.comp hT, hf.bounded.imp fun _ small _ => small _⟩

/-- The sum of two. -/
theorem add (hf : BddMeasurable f) (hg : BddMeasurable g) : BddMeasurable fun x => f x + g x := by
  obtain ⟨a, ha⟩ := hf.bounded
  obtain ⟨b, hb⟩ := hg.bounded
  exact ⟨hf.measurable.add hg.measurable, a + b,
    fun x => le_trans (abs_add_le _ _) (add_le_add (ha x) (hb x))⟩

/-- A multiple. -/
theorem const_mul (hf : BddMeasurable f) (c : ℝ) : BddMeasurable fun x => c * f x := by
  obtain ⟨a, ha⟩ := hf.bounded
  refine ⟨measurable_const.mul hf.measurable, |c| * a, fun x => ?_⟩
  rw [abs_mul]
  exact mul_le_mul_of_nonneg_left (ha x) (abs_nonneg c)

/-- The difference of two. -/
theorem sub (hf : BddMeasurable f) (hg : BddMeasurable g) : BddMeasurable fun x => f x - g x := by
  simpa only [neg_mul, one_mul, sub_eq_add_neg] using hf.add (hg.const_mul (-1))

/-- A finite sum. -/
protected theorem sum {n : Nat} {f : Fin n → α → ℝ} (hf : ∀ i, BddMeasurable (f i)) :
    BddMeasurable fun x => ∑ i, f i x := by
  induction n with
  | zero => exact const 0
  | succ n ih => exact (ih fun _ => hf _).add (hf _)

/-- The average over a list. -/
protected theorem average {ι : Type} {f : ι → α → ℝ} (hf : ∀ k, BddMeasurable (f k)) (l : List ι) :
    BddMeasurable fun x => average l (f · x) := by
  simp only [average_eq_sum]
  exact .sum fun _ => (hf _).const_mul _

/-- The supremum of a sequence of measurable functions with a common bound. -/
protected theorem supremum {f : Nat → α → ℝ} (hf : ∀ k, Measurable (f k))
    (small : ∀ k x, |f k x| ≤ c) : BddMeasurable fun x => supremum (f · x) :=
  ⟨Formal.measurable_of_lt fun a =>
    (MeasurableSet.exists_nat fun k => measurableSet_lt (measurable_const (b := a)) (hf k)).congr
      fun x => (lt_supremum_iff fun k => (abs_le.1 (small k x)).2).symm,
    c, fun x => abs_supremum_le (small · x)⟩

/-- The function with its first variable fixed. -/
protected theorem «section» {F : α × β → ℝ} (hF : BddMeasurable F) (x : α) :
    BddMeasurable fun y => F (x, y) :=
  hF.comp (measurable_const.prodMk measurable_id)

/-- The mean over the second variable. -/
theorem integral_right {F : α × β → ℝ} (hF : BddMeasurable F) :
    BddMeasurable fun x => ∫ y, F (x, y) ∂Q :=
  ⟨hF.measurable.ofReal.lintegral_prod_right.toReal.sub
      hF.measurable.neg.ofReal.lintegral_prod_right.toReal,
    hF.bounded.imp fun _ small x =>
      abs_integral_le_const (hF.section x).measurable fun _ => small _⟩

/-- Fubini's theorem. -/
theorem integral_prod {F : α × β → ℝ} (hF : BddMeasurable F) :
    ∫ p, F p ∂P.prod Q = ∫ x, (∫ y, F (x, y) ∂Q) ∂P := by
  obtain ⟨c, small⟩ := hF.bounded
  have nonneg (p : α × β) : 0 ≤ F p + c := by deduce [abs_le.1 (small p)]
  have raised := hF.add (const c)
  have tonelli : ∫ p, F p + c ∂P.prod Q = ∫ x, (∫ y, F (x, y) + c ∂Q) ∂P := by
    rw [integral_eq_lintegral nonneg,
      integral_eq_lintegral fun _ => integral_nonneg fun _ => nonneg _,
      lintegral_prod raised.measurable.ofReal]
    exact congrArg toReal (lintegral_congr fun x =>
      (ofReal_integral (raised.section x).integrable fun _ => nonneg _).symm)
  simp only [integral_add (hF.section _).integrable (integrable_const c), integral_const] at tonelli
  rw [integral_add hF.integrable (integrable_const c),
    integral_add hF.integral_right.integrable (integrable_const c)] at tonelli
  simp only [integral_const] at tonelli
  linarith

/-- The mean of a sum of functions of one variable each. -/
theorem integral_prod_add {g : β → ℝ} (hf : BddMeasurable f) (hg : BddMeasurable g) :
    ∫ p, f p.1 + g p.2 ∂P.prod Q = ∫ x, f x ∂P + ∫ y, g y ∂Q := by
  rw [((hf.comp measurable_fst).add (hg.comp measurable_snd)).integral_prod]
  simp only [integral_add (integrable_const _) hg.integrable, integral_const]
  rw [integral_add hf.integrable (integrable_const _), integral_const]

end BddMeasurable

/-- The mean of an average is the average of the means. -/
theorem integral_average {ι : Type} {f : ι → α → ℝ} (hf : ∀ k, BddMeasurable (f k)) (l : List ι) :
    ∫ x, average l (f · x) ∂P = average l fun k => ∫ x, f k x ∂P := by
  simp only [average_eq_sum]
  rw [integral_sum fun _ => ((hf _).const_mul _).integrable]
  simp only [integral_const_mul]

/-- Each draw of a sample has the law `P`. -/
theorem Measure.map_eval_iid {m : Nat} (i : Fin m) : (P.iid m).map (fun z => z i) = P := by
  refine Measure.ext fun s hs => ?_
  rw [Measure.map_apply (measurable_pi_apply i) hs, ← lintegral_indicator_one hs,
    ← lintegral_indicator_one (measurable_pi_apply i hs)]
  have indicator : Measurable fun a => s.indicator (fun _ => (1 : ENNReal ℝ)) a :=
    measurable_const.indicator hs
  change ∫⁻ z, s.indicator (fun _ => 1) (z i) ∂P.iid m = _
  induction m with
  | zero => exact i.elim0
  | succ m ih =>
    cases i using Fin.cases with
    | zero =>
      rw [Measure.iid, lintegral_pi_succ (indicator.comp (measurable_pi_apply 0))]
      simp [lintegral_const]
    | succ i => exact (lintegral_iid_tail (indicator.comp (measurable_pi_apply i))).trans (ih i)

/-- The mean of a sum over a sample. -/
theorem integral_iid_sum {m : Nat} {f : Fin m → α → ℝ} (hf : ∀ i, BddMeasurable (f i)) :
    ∫ z, ∑ i, f i (z i) ∂P.iid m = ∑ i, ∫ x, f i x ∂P := by
  rw [integral_sum fun i => ((hf i).comp (measurable_pi_apply i)).integrable]
  refine sum_congr fun i => ?_
  rw [← integral_map (hf i).measurable (measurable_pi_apply i), Measure.map_eval_iid]

end Formal
