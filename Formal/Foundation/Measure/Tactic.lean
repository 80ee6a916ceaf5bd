module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Measure.Probability

/-!
# `integrability`, and the rules of the tactics for measures and integrals
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

open ENNReal

namespace MeasureRules

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α} {μ : Measure ℝ α} {f g : α → ℝ}
  {s t : Set α} {a b c d : ENNReal ℝ} {x y : ℝ} {F G : α → ENNReal ℝ} {u v : Nat → ENNReal ℝ}
  {n : Nat}

theorem const [IsFiniteMeasure μ] : Integrable (fun _ => x) μ :=
  ⟨measurable_const, by simpa only [lintegral_const] using mul_ne_top ofReal_ne_top measure_ne_top⟩

theorem max (hf : Integrable f μ) (hg : Integrable g μ) :
    Integrable (fun x => Max.max (f x) (g x)) μ :=
  (hf.abs.add hg.abs).mono (hf.measurable.max hg.measurable) fun _ => by grind

theorem min (hf : Integrable f μ) (hg : Integrable g μ) :
    Integrable (fun x => Min.min (f x) (g x)) μ :=
  (hf.abs.add hg.abs).mono (hf.measurable.min hg.measurable) fun _ => by grind

theorem ite {p : α → Prop} [DecidablePred p] (hp : MeasurableSet {x | p x}) (hf : Integrable f μ)
    (hg : Integrable g μ) : Integrable (fun x => if p x then f x else g x) μ :=
  ((hf.indicator hp).add (hg.indicator hp.compl)).congr fun x => by by_cases h : p x <;> simp [h]

theorem sumRange {f : Nat → α → ℝ} (hf : ∀ i < n, Integrable (f i) μ) :
    Integrable (fun x => ∑ i < n, f i x) μ := .sum fun i => hf i i.isLt

instance : Positivity (0 ≤ integral μ f) (∀ x, 0 ≤ f x) := ⟨integral_nonneg⟩
instance : Positivity (0 ≤ a) True := ⟨fun _ => zero_le a⟩

instance : GCongr (a + c ≤ b + d) (a ≤ b ∧ c ≤ d) := ⟨And.elim ENNReal.add_le_add⟩
instance : GCongr (a * c ≤ b * d) (a ≤ b ∧ c ≤ d) := ⟨And.elim ENNReal.mul_le_mul⟩
instance : GCongr (ofReal x ≤ ofReal y) (x ≤ y) := ⟨ofReal_le_ofReal⟩
instance : GCongr (a.toReal ≤ b.toReal) (a ≤ b ∧ Side (b ≠ ∞)) := ⟨fun h => toReal_mono h.2 h.1⟩
instance : GCongr (tsum u ≤ tsum v) (∀ n, u n ≤ v n) := ⟨tsum_le_tsum⟩
instance : GCongr (iSup F ≤ iSup G) (∀ i, F i ≤ G i) := ⟨iSup_mono⟩
instance : GCongr (μ s ≤ μ t) (s ⊆ t) := ⟨measure_mono⟩
instance : GCongr (lintegral μ F ≤ lintegral μ G) (∀ x, F x ≤ G x) := ⟨lintegral_mono⟩

instance {f g : Fin n → ENNReal ℝ} : GCongr (sum f ≤ sum g) (∀ i, f i ≤ g i) :=
  ⟨ENNReal.sum_le_sum⟩

instance [IsFiniteMeasure μ] : GCongr (μ.real s ≤ μ.real t) (s ⊆ t) :=
  ⟨fun h => toReal_mono measure_ne_top (measure_mono h)⟩

instance : GCongr (integral μ f ≤ integral μ g)
    ((∀ x, f x ≤ g x) ∧ Side (Integrable f μ) ∧ Side (Integrable g μ)) :=
  ⟨fun ⟨h, hf, hg⟩ => integral_mono hf hg h⟩

end MeasureRules

/-- One structural step of `integrability`. Extend it with `scoped macro_rules`. -/
scoped syntax "integrability_rule" : tactic

/-- Applies the rules of `integrability`, and leaves the goals that it cannot prove. -/
scoped syntax "integrability_reduce" : tactic

scoped macro_rules
  | `(tactic| integrability_rule) => `(tactic| first
    | exact MeasureRules.const | exact Integrable.zero
    | apply_first [Integrable.add, Integrable.sub, Integrable.const_mul, Integrable.mul_const,
        Integrable.div_const, Integrable.neg, Integrable.abs, Integrable.sum, MeasureRules.sumRange,
        Integrable.indicator, MeasureRules.max, MeasureRules.min, MeasureRules.ite])
  | `(tactic| integrability_reduce) => `(tactic| (intros; first
    | with_reducible assumption
    | with_reducible apply_assumption -exfalso -symm <;> assumption
    | (with_reducible integrability_rule) <;> integrability_reduce
    | (with_reducible show MeasurableSet _); measurability
    | skip))
  | `(tactic| gcongr_side) =>
    `(tactic| ((with_reducible show Integrable _ _); integrability_reduce; done))

/-- Proves `Integrable (fun x => e) μ` by recursion on `e`, through sums, constant multiples, `abs`,
`min`, `max`, indicators and `if`. The leaves are hypotheses, or constants if `μ` is finite. -/
scoped macro "integrability" : tactic => `(tactic| focus
  (integrability_reduce; first | done | fail "integrability could not prove this goal:"))

end Formal.Tactic
