module

public import Formal.Foundation.Measure.Borel
public import Formal.Foundation.Measure.Cylinder
public import Formal.Foundation.Measure.Tactic

/-!
# `fun_prop`

One name for `measurability`, `integrability`, and the same recursion for continuity.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

namespace ContinuityRules

variable {ℝ : Type} [Reals ℝ] {f g : ℝ → ℝ} {x : ℝ} {n : Nat}

theorem neg (hf : ContinuousAt f x) : ContinuousAt (fun y => -f y) x := hf.hasLimit.neg

theorem pow (hf : ContinuousAt f x) : ContinuousAt (fun y => f y ^ n) x := hf.hasLimit.pow n

theorem inv (hf : ContinuousAt f x) (h : f x ≠ 0) : ContinuousAt (fun y => (f y)⁻¹) x :=
  hf.hasLimit.inv h

theorem sum {f : Fin n → ℝ → ℝ} (hf : ∀ i, ContinuousAt (f i) x) :
    ContinuousAt (fun y => ∑ i, f i y) x := Filter.hasLimit_sum fun i => (hf i).hasLimit

theorem exp (hf : ContinuousAt f x) : ContinuousAt (fun y => Formal.exp (f y)) x :=
  (continuousAt_exp _).comp hf

theorem log (hf : ContinuousAt f x) (h : 0 < f x) : ContinuousAt (fun y => Formal.log (f y)) x :=
  (continuousAt_log h).comp hf

theorem abs (hf : ContinuousAt f x) : ContinuousAt (fun y => |f y|) x := fun ε hε =>
  Filter.Eventually.mono (l := nhds x) (hf ε hε) fun _ _ => by grind

theorem sqrt (hf : ContinuousAt f x) : ContinuousAt (fun y => Formal.sqrt (f y)) x := by
  have step {a b ε : ℝ} (hε : 0 < ε) (h : a - b < ε ^ 2 / 4) :
      Formal.sqrt a - Formal.sqrt b < ε := by
    have above : b ≤ Formal.sqrt b ^ 2 := (sqrt_le_left (sqrt_nonneg b)).1 le_rfl
    have close : Formal.sqrt a ≤ Formal.sqrt b + ε / 2 :=
      (sqrt_le_left (by positivity)).2 (by linarith [mul_nonneg (sqrt_nonneg b) (le_of_lt hε)])
    linarith
  intro ε hε
  refine Filter.Eventually.mono (l := nhds x) (hf (ε ^ 2 / 4) (by positivity)) fun y near => ?_
  exact abs_sub_lt_iff.2 ((abs_sub_lt_iff.1 near).imp (step hε) (step hε))

end ContinuityRules

/-- Applies the rules of continuity, and leaves the goals that it cannot prove. -/
scoped syntax "continuity_reduce" : tactic

open ContinuityRules in
scoped macro_rules
  | `(tactic| continuity_reduce) => `(tactic| (intros; first
    | with_reducible first | assumption | exact continuousAt_const _ _ | exact continuousAt_id _
    | with_reducible apply_assumption -exfalso -symm <;> assumption
    | (with_reducible apply_first [ContinuousAt.add, ContinuousAt.sub, ContinuousAt.mul,
        ContinuousAt.div, neg, pow, inv, ContinuityRules.sum, ContinuityRules.exp,
        ContinuityRules.log, ContinuityRules.abs, ContinuityRules.sqrt,
        continuousOn_of_continuousAt]) <;> continuity_reduce
    | ((try simp only [Set.mem_Icc, Set.mem_Ioo, Set.mem_Ioc, Set.mem_Ioi, Set.mem_Iio] at *)
       positivity_core)
    | skip))

/-- Proves `Measurable f`, `Integrable f μ`, `ContinuousAt f x` or `ContinuousOn f s` by recursion
on `f`. Side conditions, such as a nonzero denominator, go to `positivity`. -/
scoped macro "fun_prop" : tactic => `(tactic| focus
  intros
  try dsimp only [Function.comp_def]
  first
  | (with_reducible show Integrable _ _); integrability_reduce
  | (with_reducible first | show ContinuousAt _ _ | show ContinuousOn _ _); continuity_reduce
  | measurability
  | skip
  first | done | fail "fun_prop could not prove this goal:")

end Formal.Tactic
