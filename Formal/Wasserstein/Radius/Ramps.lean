module

public import Formal.Foundation.Measure.Tactic
public import Formal.Foundation.Probability.Contraction
public import Formal.Wasserstein.Affine.Geometry
public import Formal.Wasserstein.Radius.Defs

/-!
# The clipped margins, and their Rademacher average

The family is that of the margins `m` of normalized classifiers, clipped to `[0, t]`. Two
contractions reduce it to the margins themselves and to the constants `t`.
-/

@[expose] public section

namespace Wasserstein

open Formal Tactic

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V] {N : Nat} {R B T : ℝ}

/-- A classifier with a weight in the unit ball, and a level at which to clip its margin. -/
structure Clipped (V : Type) [InnerProductSpace ℝ V] (B T : ℝ) where
  /-- The weight. -/
  w : V
  /-- The intercept. -/
  b : ℝ
  /-- The level. -/
  t : ℝ
  /-- The weight is in the unit ball. -/
  unit : ‖w‖ ≤ 1
  /-- The intercept is bounded. -/
  small : |b| ≤ B
  /-- The level is in `[0, T]`. -/
  level : 0 ≤ t ∧ t ≤ T

namespace Clipped

/-- The margin. -/
def margin (θ : Clipped V B T) (z : V × Bool) : ℝ := affineMargin (innerDual θ.w) θ.b z

/-- The margin, clipped to `[0, t]`. -/
def value (θ : Clipped V B T) (z : V × Bool) : ℝ := min (max (θ.margin z) 0) θ.t

variable (θ : Clipped V B T) {z : V × Bool}

/-- The clipped margin is in `[0, t]`. -/
theorem value_mem (z : V × Bool) : 0 ≤ θ.value z ∧ θ.value z ≤ θ.t :=
  ⟨le_min (le_max_right _ _) θ.level.1, min_le_right _ _⟩

/-- The clipped margin is at most `T` in size. -/
theorem abs_value_le (z : V × Bool) : |θ.value z| ≤ T := by
  rw [abs_of_nonneg (θ.value_mem z).1]
  linarith only [(θ.value_mem z).2, θ.level.2]

/-- The clipped margin is bounded and measurable. -/
theorem measurable_value : Measurable θ.value :=
  ((measurable_affineMargin _ _).max measurable_const).min measurable_const

private theorem abs_labelSign (y : Bool) : |(labelSign y : ℝ)| = 1 := by
  cases y <;> simp [labelSign]

/-- A margin is small if the feature, the weight and the intercept are. -/
theorem abs_affineMargin_le {w : V} {b W B : ℝ} (hw : ‖w‖ ≤ W) (hb : |b| ≤ B) (hz : ‖z.1‖ ≤ R) :
    |affineMargin (innerDual w) b z| ≤ W * R + B := by
  rw [affineMargin, abs_mul, abs_labelSign, one_mul]
  calc |innerDual w z.1 + b| ≤ |⟪w, z.1⟫| + |b| := abs_add_le _ _
    _ ≤ ‖w‖ * ‖z.1‖ + |b| := by
      gcongr
      exact abs_inner_le w z.1
    _ ≤ W * R + B := by
      gcongr
      linarith [norm_nonneg w]

/-- On bounded features the margin is bounded. -/
theorem abs_margin_le (hz : ‖z.1‖ ≤ R) : |θ.margin z| ≤ R + B := by
  simpa only [one_mul, margin] using abs_affineMargin_le θ.unit θ.small hz

variable (θ : Nat → Clipped V B T) {ξ : Fin N → V × Bool}

private theorem rademacher_margin_le (hR : 0 ≤ R) (bounded : ∀ i, ‖(ξ i).1‖ ≤ R) :
    rademacher (fun k i => (θ k).margin (ξ i)) ≤ (R + B) * sqrt (N : ℝ) := by
  let x (i : Fin N) : V := (labelSign (ξ i).2 : ℝ) • (ξ i).1
  have vectors := average_norm_signed_le (x := x) hR fun i => by
    simpa only [x, norm_smul, abs_labelSign, one_mul] using bounded i
  have labels := average_abs_signedSum_le_mul (u := fun i => (labelSign (ξ i).2 : ℝ)) zero_le_one
    fun i => le_of_eq (abs_labelSign _)
  have hB : 0 ≤ B := by linarith only [abs_nonneg (θ 0).b, (θ 0).small]
  have parts (k : Nat) (i : Fin N) :
      (θ k).margin (ξ i) = ⟪x i, (θ k).w⟫ + (θ k).b * labelSign (ξ i).2 := by
    simp only [margin, affineMargin, x, inner_smul_left, innerDual_apply, inner_comm (θ k).w]
    ring
  calc _ ≤ average (signs N) fun σ =>
          ‖signedVector σ x‖ + B * |signedSum σ fun i => labelSign (ξ i).2| := by
        refine rademacher_le_average fun σ k => ?_
        simp only [parts, signedSum_add, signedSum_const_mul, ← inner_signedVector]
        generalize signedVector σ x = v, signedSum σ (fun i => (labelSign (ξ i).2 : ℝ)) = s
        gcongr ?_ + ?_
        · calc ⟪v, (θ k).w⟫ ≤ ‖v‖ * ‖(θ k).w‖ := inner_le_norm_mul_norm ..
            _ ≤ ‖v‖ := mul_le_of_le_one_right (norm_nonneg v) (θ k).unit
        · calc (θ k).b * s ≤ |(θ k).b| * |s| := abs_mul (θ k).b s ▸ le_abs_self _
            _ ≤ B * |s| := by
              gcongr ?_ * _
              exact (θ k).small
    _ ≤ (R + B) * sqrt (N : ℝ) := by
        rw [average_add, average_const_mul]
        linear_combination vectors + B * labels

private theorem rademacher_level_le :
    rademacher (fun k (_ : Fin N) => (θ k).t) ≤ T / 2 * sqrt (N : ℝ) := by
  have hT : 0 ≤ T := by linarith only [(θ 0).level.1, (θ 0).level.2]
  calc _ ≤ average (signs N) fun σ =>
          T / 2 * (|signedSum σ fun _ => 1| + signedSum σ fun _ => 1) := by
        refine rademacher_le_average fun σ k => ?_
        have scaled := signedSum_const_mul σ (θ k).t fun _ => 1
        rw [mul_one] at scaled
        rw [scaled]
        generalize signedSum σ (fun _ => (1 : ℝ)) = s
        nlinarith only [le_abs_self s, neg_le_abs s, (θ k).level.1, (θ k).level.2]
    _ ≤ T / 2 * sqrt (N : ℝ) := by
        rw [average_const_mul, average_add, average_signedSum, add_zero]
        gcongr _ * ?_
        simpa using
          average_abs_signedSum_le_mul (m := N) (u := fun _ => (1 : ℝ)) zero_le_one (by simp)

/-- The Rademacher average of the clipped margins does not depend on the dimension. -/
theorem rademacher_value_le (hR : 0 ≤ R) (hT : T ≤ R + B) (bounded : ∀ i, ‖(ξ i).1‖ ≤ R) :
    rademacher (fun k i => (θ k).value (ξ i)) ≤ (R + B + T / 2) * sqrt (N : ℝ) := by
  let u (k : Nat) (i : Fin N) : ℝ := max ((θ k).margin (ξ i)) 0
  have hm (k : Nat) (i : Fin N) := (θ k).abs_margin_le (bounded i)
  have shrinks (x : ℝ) : |max x 0| ≤ |x| := by
    rw [abs_of_nonneg (le_max_right x 0)]
    exact max_le (le_abs_self x) (abs_nonneg x)
  have hu (k : Nat) (i : Fin N) : |u k i| ≤ R + B :=
    calc |u k i| ≤ |(θ k).margin (ξ i)| := shrinks _
      _ ≤ R + B := hm k i
  have ht (k : Nat) (_ : Fin N) : |(θ k).t| ≤ R + B := by
    rw [abs_of_nonneg (θ k).level.1]
    linarith only [(θ k).level.2, hT]
  have gap (k : Nat) (i : Fin N) : |u k i - (θ k).t| ≤ 2 * (R + B) :=
    abs_le.2 (by deduce [abs_le.1 (hu k i), abs_le.1 (ht k i)])
  have positive : rademacher u ≤ _ := rademacher_comp_le (φ := (max · 0))
    (fun x y => by deduce [max_def x 0, max_def y 0, abs_def (x - y)]) shrinks hm
  have folded := rademacher_comp_le (φ := fun x => -|x|)
    (fun x y => by deduce [abs_def x, abs_def y, abs_def (x - y)])
    (fun x => by rw [abs_neg, abs_of_nonneg (abs_nonneg x)]; exact le_refl _) gap
  have halves : rademacher (fun k i => (θ k).value (ξ i)) ≤ 1 / 2 * (rademacher u +
      rademacher (fun k (_ : Fin N) => (θ k).t) + rademacher fun k i => -|u k i - (θ k).t|) := by
    conv => rhs; simp only [rademacher, ← average_add, ← average_const_mul]
    refine rademacher_le_average fun σ k => ?_
    have split (a t : ℝ) : min a t = 1 / 2 * (a + t + -|a - t|) := by
      rcases le_total (a := a) (b := t) with less | less
      · rw [min_eq_left less, abs_sub_comm, abs_of_nonneg (sub_nonneg.2 less)]
        ring
      · rw [min_eq_right less, abs_of_nonneg (sub_nonneg.2 less)]
        ring
    simp only [value, split, signedSum_const_mul, signedSum_add]
    gcongr _ * (?_ + ?_ + ?_)
    · exact signedSum_le_supremum hu σ k
    · exact signedSum_le_supremum ht σ k
    · refine signedSum_le_supremum (c := 2 * (R + B)) (d := fun k i => -|u k i - (θ k).t|)
        (fun k i => ?_) σ k
      rw [abs_neg, abs_abs]
      exact gap k i
  linarith only [halves, folded, rademacher_sub_le hu ht, positive,
    rademacher_margin_le θ hR bounded, rademacher_level_le (N := N) θ]

end Clipped

end Wasserstein
