module

public import Formal.Foundation.Statistics.Bandit.Running

/-!
# The density of a strategy

The law of the history has the density `reach`, the product of the probabilities of its arms, with
respect to a measure that does not depend on the strategy.
-/

@[expose] public section

namespace Formal.Bandit

open Set ENNReal

variable {ℝ : Type} [Reals ℝ] {K t : Nat} {ν : Bandit ℝ K}

/-- The measure on histories that counts every sequence of arms once. -/
noncomputable def allHistories (ν : Bandit ℝ K) (t : Nat) :
    Measure ℝ (History ℝ K t) := historyLaw ν (fun _ _ _ => 1) t

private theorem lintegral_allHistories_succ {f : History ℝ K (t + 1) → ENNReal ℝ}
    (hf : Measurable f) :
    ∫⁻ h, f h ∂allHistories ν (t + 1) = ∫⁻ h, ∑ a, afterDraw ν f h a ∂allHistories ν t := by
  simpa [allHistories] using lintegral_historyLaw_succ (ν := ν) (draw := fun _ _ _ => 1)
    (fun _ => measurable_const) hf

instance (t : Nat) : IsFiniteMeasure (allHistories ν t) := by
  induction t with
  | zero => exact inferInstanceAs (IsFiniteMeasure (Measure.dirac _))
  | succ t ih =>
    constructor
    rw [← one_mul (allHistories ν (t + 1) univ), ← lintegral_const,
      lintegral_allHistories_succ measurable_const,
      lintegral_congr fun _ => sum_congr fun _ => afterDraw_of_const fun _ => rfl, lintegral_const,
      ← ofReal_one, ← ofReal_sum fun _ => zero_le_one]
    exact mul_ne_top ofReal_ne_top measure_ne_top

namespace Strategy

variable (s : Strategy ℝ K)

/-- The probability of choosing the arms of `h` in turn, if the rewards are those of `h`. -/
def reach : (t : Nat) → History ℝ K t → ℝ
  | 0, _ => 1
  | t + 1, h => reach t (earlier h) * s.draw t (earlier h) (h 0).1

@[simp] theorem reach_cons (a : Fin K) (x : ℝ) (h : History ℝ K t) :
    s.reach (t + 1) (Fin.cons (a, x) h) = s.reach t h * s.draw t h a := by
  rw [reach, earlier_cons, Fin.cons_zero]

theorem reach_nonneg : ∀ t h, 0 ≤ s.reach t h
  | 0, _ => zero_le_one
  | t + 1, _ => mul_nonneg (reach_nonneg t _) (s.draw_nonneg ..)

private theorem measurable_reach : ∀ t, Measurable (s.reach t)
  | 0 => measurable_const
  | t + 1 => ((measurable_reach t).comp measurable_earlier).mul
    ((Measurable.sum fun a => .ite (measurableSet_arm 0 (a = ·))
      ((s.measurable_draw t a).comp measurable_earlier) measurable_const).congr
      fun h => sum_ite_eq (h 0).1 (s.draw t (earlier h)))

theorem lintegral_running {f : History ℝ K t → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ h, f h ∂ν.running s t = ∫⁻ h, ofReal (s.reach t h) * f h ∂allHistories ν t := by
  induction t with
  | zero => simp [reach, running, allHistories, historyLaw]
  | succ t ih =>
    rw [s.lintegral_running_succ hf,
      lintegral_allHistories_succ ((s.measurable_reach _).ofReal.mul hf),
      ih (.sum fun a => (s.measurable_draw t a).ofReal.mul (measurable_afterDraw hf a))]
    refine lintegral_congr fun h => (mul_sum _ _).trans (sum_congr fun a => ?_)
    simp only [afterDraw, reach_cons]
    rw [lintegral_ofReal_mul, ofReal_mul (s.reach_nonneg t h), mul_assoc]

/-- Almost surely every arm of the history was one that the strategy could draw. -/
theorem ae_reach_ne_zero (t : Nat) : ∀ᵐ h ∂ν.running s t, s.reach t h ≠ 0 := by
  have null := (measurableSet_eq (s.measurable_reach t) (measurable_const (b := 0))).not.not
  refine (lintegral_indicator_one null).symm.trans ?_
  rw [s.lintegral_running (measurable_const.indicator null)]
  refine (lintegral_congr fun h => ?_).trans lintegral_zero
  by_cases zero : s.reach t h = 0 <;> simp [zero]

end Strategy

end Formal.Bandit
