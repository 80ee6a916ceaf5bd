module

public import Formal.Foundation.Calculus.Exp
public import Formal.Foundation.Measure.Borel

/-!
# The exponential is measurable
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α} {f : α → ℝ}

theorem Measurable.exp (hf : Measurable f) : Measurable fun x => exp (f x) :=
  (measurable_of_continuous continuousAt_exp).comp hf

scoped macro_rules | `(tactic| measurability_rule) => `(tactic| apply Measurable.exp)

end Formal
