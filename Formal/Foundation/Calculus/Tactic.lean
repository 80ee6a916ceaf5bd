module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Calculus.Sqrt
public import Formal.Foundation.Finite.Tactic
public import Formal.Foundation.Real.RatCast

/-!
# Rules of the tactics for `sqrt`, `exp`, `log` and the cast of rationals
-/

@[expose] public section

namespace Formal.Tactic.CalculusRules

section

variable {K : Type} [OrderedField K] {p q : Rat}

instance : Positivity (0 ≤ (q : K)) (0 ≤ q) := ⟨fun h => by exact_mod_cast h⟩
instance : Positivity (0 < (q : K)) (0 < q) := ⟨fun h => by exact_mod_cast h⟩
instance : GCongr ((p : K) ≤ q) (p ≤ q) := ⟨ratCast_le.2⟩
instance : GCongr ((p : K) < q) (p < q) := ⟨ratCast_lt.2⟩

end

variable {ℝ : Type} [Reals ℝ] {x y : ℝ}

instance : Positivity (0 < sqrt x) (0 < x) := ⟨sqrt_pos⟩
instance : Positivity (0 ≤ log x) (1 ≤ x) := ⟨log_nonneg⟩
instance : Positivity (0 < log x) (1 < x) := ⟨log_pos⟩
instance : Positivity (1 ≤ exp x) (0 ≤ x) := ⟨fun _ => by linarith [add_one_le_exp x]⟩
instance : Positivity (1 < exp x) (0 < x) := ⟨fun _ => by linarith [add_one_le_exp x]⟩

instance : GCongr (exp x ≤ exp y) (x ≤ y) := ⟨exp_le_exp.2⟩
instance : GCongr (exp x < exp y) (x < y) := ⟨exp_lt_exp.2⟩
instance : GCongr (log x ≤ log y) (x ≤ y ∧ Side (0 < x)) := ⟨fun h => log_le_log h.2 h.1⟩
instance : GCongr (log x < log y) (x < y ∧ Side (0 < x)) := ⟨fun h => log_lt_log h.2 h.1⟩
instance : GCongr (sqrt x ≤ sqrt y) (x ≤ y) := ⟨sqrt_le_sqrt⟩

instance : GCongr (sqrt x < sqrt y) (x < y ∧ Side (0 ≤ x)) :=
  ⟨fun ⟨h, hx⟩ => by rwa [← not_le, sqrt_le_left (sqrt_nonneg x), sq_sqrt hx, not_le]⟩

end Formal.Tactic.CalculusRules
