module

public import Formal.VapnikChervonenkis.Bounds.Margin.Constant
public import Formal.VapnikChervonenkis.Bounds.Margin.Shattering
public import Formal.VapnikChervonenkis.Bounds.Margin.Tail
import Formal.Foundation.Calculus.Tactic

/-!
# The margin bounds

Solving the tail bound for its width gives the bound for one size of cover. Spending `δ / m` on each
of `m` sizes gives it for all margins at once: the sizes beyond those have a bound above `1`.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic
open scoped NatExponent

variable {ℝ V : Type} [Reals ℝ] [InnerProductSpace ℝ V] {m J : Nat} {R Λ ρ δ : ℝ} {w : V}
  {z : Fin m → V × Bool}

private theorem ratio_sq_le (hR : 0 ≤ R) (hρ : 0 < ρ) (hw : ‖w‖ ≤ Λ) :
    (R * ‖w‖ / ρ) ^ 2 ≤ (R * Λ / ρ) ^ 2 := by gcongr

theorem margin_width_le (hR : 0 ≤ R) (hρ : 0 < ρ) (hw : ‖w‖ ≤ Λ) :
    sqrt (5 / m * ((R * ‖w‖ / ρ) ^ 2 * log (m : ℝ) ^ 2 + log (1 / δ))) ≤
      sqrt (5 / m * ((R * Λ / ρ) ^ 2 * log (m : ℝ) ^ 2 + log (1 / δ))) := by
  gcongr

/-- No point of the ball reaches a margin above `R ‖w‖`. -/
private theorem marginError_eq_one (hm : 1 ≤ m) (inside : ∀ i, ‖(z i).1‖ ≤ R) (hρ : 0 < ρ)
    (wide : (R * ‖w‖ / ρ) ^ 2 < 1) : marginError w ρ z = 1 := by
  have narrow i : margin w (z i) < ρ := not_le.1 fun reaches => by
    have square := pow_le_pow_left (le_of_lt hρ) reaches 2
    have scaled := mul_lt_mul_of_pos_right wide (pow_pos hρ 2)
    rw [margin, mul_pow, labelSign_sq, one_mul] at square
    rw [← mul_pow, div_mul_cancel _ (ne_of_gt hρ), one_mul] at scaled
    linarith only [scaled, square, inner_sq_le w (inside i)]
  rw [marginError, ← empiricalRisk_indicatorLoss]
  exact empiricalRisk_const hm fun i => indicatorLoss_eq_one.2 (narrow i)

/-- The width that the cover of size `J` gives at the confidence `1 - δ`. -/
private noncomputable def coverWidth (m J : Nat) (δ : ℝ) : ℝ :=
  sqrt (2 / m * (J * log (4 * (m : ℝ) + 1) + log (1 / δ)))

/-- A number in `[0, 1]` that obeys the bound of each of the `m` covers obeys (11). -/
private theorem le_of_forall_cover {q : ℝ} (hm : 2 ≤ m) (hδ : 0 < δ) (small : δ < 1) (hρ : 0 < ρ)
    (inside : ∀ i, ‖(z i).1‖ ≤ R) (le_one : q ≤ 1)
    (covers : ∀ J < m, 4 * (R * ‖w‖ / ρ) ^ 2 ≤ (J : Nat) →
      q ≤ marginError w ρ z + coverWidth m J (δ / m)) :
    q ≤ marginError w ρ z + sqrt (5 / m * ((R * ‖w‖ / ρ) ^ 2 * log (m : ℝ) ^ 2 + log (1 / δ))) := by
  have pos : (0 : ℝ) < m := natCast_pos (Nat.le_of_succ_le hm)
  have confidence := log_one_div_nonneg hδ (le_of_lt small)
  have full := marginError_eq_one (w := w) (Nat.le_of_succ_le hm) inside hρ
  generalize (R * ‖w‖ / ρ) ^ 2 = U at covers full
  by_cases wide : U < 1
  · rw [full wide]
    calc q ≤ 1 := le_one
      _ ≤ _ := le_add_of_nonneg_right (sqrt_nonneg _)
  by_cases useful : 5 * (U * log (m : ℝ) ^ 2) < m
  · obtain ⟨J, few, enough, cheap⟩ := exists_cover_size hm (not_lt.1 wide) useful
    calc q ≤ marginError w ρ z + coverWidth m J (δ / m) := covers J few enough
      _ ≤ _ := by
        rw [coverWidth, show 1 / (δ / m) = m * (1 / δ) by ring, log_mul pos (by positivity)]
        gcongr _ + sqrt ?_
        linear_combination cheap / m + 3 / m * confidence
  · have nonneg : 0 ≤ marginError w ρ z := div_nonneg (natCast_nonneg _) (natCast_nonneg m)
    calc q ≤ 0 + sqrt 1 := by simpa using le_one
      _ ≤ _ := by
        gcongr ?_ + sqrt ?_
        rw [div_mul_eq_mul_div, one_le_div pos]
        linarith only [confidence, useful]

variable [MeasurableSpace V] (inner : Measurable fun p : V × V => ⟪p.1, p.2⟫)
  {P : Measure ℝ (V × Bool)} [IsProbabilityMeasure P] (bounded : ∀ᵐ p ∂P, ‖p.1‖ ≤ R)

include bounded

theorem radius_nonneg : 0 ≤ R := bounded.exists.elim fun _ => le_trans (norm_nonneg _)

include inner

private theorem measureReal_coverWidth_le (hm : 1 ≤ m) (hδ : 0 < δ) (small : δ ≤ 1) (J : Nat) :
    (P.iid m).real {z | ∃ (w : V) (ρ : ℝ), 0 < ρ ∧ 4 * (R * ‖w‖ / ρ) ^ 2 ≤ J ∧
      marginError w ρ z + coverWidth m J δ ≤ P.real {p | margin w p ≤ 0}} ≤ δ := by
  have pos : (0 : ℝ) < m := natCast_pos hm
  have confidence := log_one_div_nonneg hδ small
  have size : (0 : ℝ) < 4 * m + 1 := by positivity
  calc _ ≤ _ := measureReal_margin_le inner bounded (sqrt_nonneg _) m J
    _ = exp (log δ) := by
      rw [sq_sqrt (by positivity), ← exp_log (pow_pos size J), ← exp_add, log_pow size,
        log_div zero_lt_one hδ, log_one]
      field_simp
    _ = δ := exp_log hδ

theorem withProbability_margin_fixed (hm : 1 ≤ m) (hδ : 0 < δ) (small : δ < 1) (hρ : 0 < ρ)
    (hJ : 4 * (R * Λ / ρ) ^ 2 ≤ J) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ w : V, ‖w‖ ≤ Λ → P.real {p | margin w p ≤ 0} ≤
      marginError w ρ z + sqrt (2 / m * (J * log (4 * (m : ℝ) + 1) + log (1 / δ))) := by
  refine withProbability_of_measureReal_le (le_trans (measureReal_mono fun z fails => ?_)
    (measureReal_coverWidth_le inner bounded hm hδ (le_of_lt small) J))
  rw [Set.mem_setOf] at fails
  push_neg at fails
  obtain ⟨w, hw, large⟩ := fails
  exact ⟨w, ρ, hρ, by linarith only [ratio_sq_le (radius_nonneg bounded) hρ hw, hJ], large.le⟩

theorem withProbability_margin (hm : 2 ≤ m) (hδ : 0 < δ) (small : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ w : V, ∀ ρ > 0, P.real {p | margin w p ≤ 0} ≤
      marginError w ρ z +
        sqrt (5 / m * ((R * ‖w‖ / ρ) ^ 2 * log (m : ℝ) ^ 2 + log (1 / δ))) := by
  have some : 1 ≤ m := Nat.le_of_succ_le hm
  have pos : (0 : ℝ) < m := natCast_pos some
  have share : δ / m ≤ 1 :=
    calc δ / m ≤ δ := div_le_self hδ.le (one_le_natCast some)
      _ ≤ 1 := small.le
  have each (J : Fin m) := measureReal_coverWidth_le inner bounded some (div_pos hδ pos) share J
  have all := measureReal_le_sum (s := ⋃ _, _) (fun _ => id) each
  rw [sum_const, mul_div_cancel _ (ne_of_gt pos)] at all
  refine withProbability_of_measureReal_le (le_trans ?_ all)
  refine (bounded.iid m).measureReal_mono fun z inside fails => ?_
  refine Classical.byContradiction fun good => fails fun w ρ hρ => ?_
  refine le_of_forall_cover hm hδ small hρ inside measureReal_le_one fun J few enough => ?_
  exact le_of_lt (not_le.1 fun large => good ⟨⟨J, few⟩, w, ρ, hρ, enough, large⟩)

end VapnikChervonenkis.Bounds
