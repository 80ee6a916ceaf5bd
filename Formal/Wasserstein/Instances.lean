module

public import Formal.Foundation.Linear.L1Space
public import Formal.Foundation.Measure.Pi
public import Formal.Wasserstein.ExtremeRisks
import Formal.Foundation.Order.Tactic

/-!
# Data for the examples

A weight and four samples in the plane with the 1-norm, and a distribution with a noisy label.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable (ℝ : Type) [Reals ℝ]

/-- The point `(a, b)` of the plane with the 1-norm. -/
def point {ℝ : Type} [Reals ℝ] (a b : ℝ) : L1Space ℝ 2 := .of fun i => if i = 0 then a else b

/-- The weight `(3, -1)`. Its dual norm is its largest absolute coordinate. -/
def weight : Dual ℝ (L1Space ℝ 2) := L1Space.dual fun i => if i = 0 then 3 else -1

/-- Four samples, on which `weight` has the margins `-6`, `-2`, `1` and `4`. -/
def samples : Fin 4 → L1Space ℝ 2 × Bool
  | 0 => (point (-2) 0, true)
  | 1 => (point 1 1, false)
  | 2 => (point 1 2, true)
  | 3 => (point 0 4, false)

/-- The feature is `(1, 0)`, and the label is `+1` with probability `9 / 10`. -/
noncomputable def noisy : Measure ℝ (L1Space ℝ 2 × Bool) :=
  .twoPoint (9 / 10) (point 1 0, true) (point 1 0, false)

instance : IsProbabilityMeasure (noisy ℝ) := isProbabilityMeasure_twoPoint (by sign) (by grind only)

variable {ℝ}

theorem weight_point (a b : ℝ) : weight ℝ (point a b) = 3 * a - b := by
  simp [weight, point, dot, sum_fin_two, neg_mul, sub_eq_add_neg]

theorem opNorm_weight : (weight ℝ).opNorm = 3 := by
  have three : |(3 : ℝ)| = 3 := abs_of_nonneg (ofNat_nonneg 3)
  rw [weight, L1Space.opNorm_dual 0 fun i => ?_]
  · exact three
  · rw [if_pos rfl, three]
    split
    · exact le_of_eq three
    · rw [abs_neg, abs_one, ← natCast_ofNat 3]
      exact one_le_natCast (by decide)

theorem norm_point (a b : ℝ) : ‖point a b‖ = |a| + |b| := by
  simp [point, L1Space.norm_of, sum_fin_two]

private theorem margins : (fun i => margin (weight ℝ) (samples ℝ i)) =
    fun | 0 => -6 | 1 => -2 | 2 => 1 | 3 => 4 := by
  funext i
  match i with
  | 0 | 1 | 2 | 3 =>
    simp only [samples, margin_true, margin_false, weight_point]
    ring

/-- A purchase and a multiplier with the same value give the knapsack value. -/
private theorem knapsack_eq {m : Fin 4 → ℝ} (c p : Fin 4 → ℝ) (l v : ℝ) (hl : 0 ≤ l)
    (costs : ∀ i, cost 1 3 (m i) = c i) (affordable : Affordable c 1 p)
    (primal : (∑ i, p i) / 4 = v) (dual : dualBound c 1 l / 4 = v) :
    knapsack 1 (1 / 4) m 3 = v := by
  have budget : (4 : ℝ) * (1 / 4) = 1 := mul_div_cancel 1 (ne_of_gt (by sign))
  have upper := knapsack_le (κ := 1) (ε := 1 / 4) (m := m) (b := 3) (by sign) hl
  have lower := le_knapsack (κ := 1) (ε := 1 / 4) (m := m) (b := 3) (p := p) (by sign)
  simp only [costs, natCast_ofNat, budget, primal, dual] at upper lower
  exact le_antisymm upper (lower affordable)

private theorem forall_four {p : Fin 4 → Prop} : (∀ i, p i) ↔ p 0 ∧ p 1 ∧ p 2 ∧ p 3 := by
  simp [Fin.forall_fin_succ]

theorem worstRisk_samples : worstRisk 1 (1 / 4) (samples ℝ) (weight ℝ) = ofReal (11 / 12) := by
  rw [worstRisk_eq_ofReal zero_le_one (by sign) (by decide), margins, opNorm_weight]
  refine congrArg ofReal (knapsack_eq (fun | 0 | 1 => 0 | 2 => 1 / 3 | 3 => 1)
    (fun | 0 | 1 | 2 => 1 | 3 => 2 / 3) 1 _ zero_le_one ?_ ?_ ?_ ?_) <;>
  simp only [↓forall_four, ↓sum_fin_four, Affordable, dualBound, cost, min_def, max_def] <;> deduce

theorem bestRisk_samples : bestRisk 1 (1 / 4) (samples ℝ) (weight ℝ) = ofReal (1 / 6) := by
  rw [bestRisk_eq_ofReal zero_le_one (by sign) (by decide), opNorm_weight,
    show (1 / 6 : ℝ) = 1 - 5 / 6 by deduce [*]]
  refine congrArg (fun v => ofReal (1 - v)) (knapsack_eq (fun | 0 => 1 | 1 => 2 / 3 | 2 | 3 => 0)
    (fun | 0 => 1 / 3 | 1 | 2 | 3 => 1) 1 _ zero_le_one ?_ ?_ ?_ ?_) <;>
  simp only [congrFun margins, ↓forall_four, ↓sum_fin_four, Affordable, dualBound, cost, min_def,
    max_def] <;> deduce

/-! ## The noisy label -/

private theorem lintegral_dist_noisy (y : Bool) :
    ∫⁻ z, ofReal (dist 1 z (point 1 0, y)) ∂noisy ℝ = ofReal (if y then 1 / 10 else 9 / 10) := by
  rw [noisy, lintegral_twoPoint (measurable_dist_left 1 _).ofReal,
    show (1 - 9 / 10 : ℝ) = 1 / 10 by ring]
  cases y <;> simp [dist_eq]

private theorem noisy_mem_ball :
    noisy ℝ ∈ ball 1 (1 / 10) (empirical fun _ : Fin 2 => (point 1 0, true)) := by
  have same : mixture (fun _ : Fin 2 => noisy ℝ) = noisy ℝ :=
    Measure.ext fun s hs => (mixture_apply _ hs).trans (mean_const (by decide) _)
  rw [← same]
  refine mixture_mem_ball (by decide) _ (fun _ => inferInstance) ?_
  rw [mean_const (by decide), lintegral_dist_noisy]
  exact le_refl _

theorem noisy_notMem_ball :
    noisy ℝ ∉ ball 1 (1 / 10) (empirical fun _ : Fin 2 => (point 1 0, false)) := by
  intro inside
  let a : L1Space ℝ 2 × Bool := (point 1 0, false)
  have near := nearInMean_of_mem_ball (by sign) inside (dist 1 · a) 1 (measurable_dist_left 1 a)
    (fun _ => dist_nonneg zero_le_one) zero_le_one fun z z' => by
      deduce [dist_triangle zero_le_one z a z']
  simp only [a, lintegral_dist_noisy, dist_self, sum_const_zero, mul_zero, add_zero,
    one_mul] at near
  rw [ofReal_le_ofReal_iff (by sign)] at near
  deduce [near]

/-- The event that both labels are `+1`. -/
theorem exists_noisy_event : ∃ E, MeasurableSet E ∧
    (∀ ξ ∈ E, noisy ℝ ∈ ball 1 (1 / 10) (empirical ξ)) ∧
    ((noisy ℝ).iid 2).real E = 1 - 19 / 100 := by
  let a : L1Space ℝ 2 × Bool := (point 1 0, true)
  have mass : noisy ℝ {a} = ofReal (9 / 10) := by
    simp [noisy, Measure.twoPoint_apply (measurableSet_singleton a), a]
  refine ⟨Set.box fun _ => {a}, .box fun _ => measurableSet_singleton a, fun ξ hξ => ?_, ?_⟩
  · rw [show ξ = fun _ => a from funext hξ]
    exact noisy_mem_ball
  · rw [Measure.real, Measure.iid_box fun _ => measurableSet_singleton a, prod_const, mass, pow_two,
      toReal_mul, toReal_ofReal (by sign)]
    ring

end Wasserstein
