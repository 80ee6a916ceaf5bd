module

public import Formal.Foundation.Measure.EuclideanSpace
public import Formal.Foundation.Probability.Mixture
public import Formal.VapnikChervonenkis.Bounds.Margin.Shattering
public import Formal.VapnikChervonenkis.Bounds.Margin.Tail

/-!
# Three laws of labelled points

Four points that a line separates, for which the margin bounds are small; one point with a random
label, for which (11) fails at `m = 1`; and the axes of a large space, which a sample cannot cover.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal EuclideanSpace Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {m n : Nat}

private theorem measurableSet_wrong (w : EuclideanSpace ℝ n) : MeasurableSet {p | margin w p ≤ 0} :=
  measurableSet_le (measurable_margin measurable_inner w) measurable_const

/-! ## Four points -/

/-- The uniform law on the points `(±3/5, ±4/5)`, each labelled by its first sign. -/
noncomputable abbrev fourPoints (ℝ : Type) [Reals ℝ] : Measure ℝ (EuclideanSpace ℝ 2 × Bool) :=
  uniformOn ℝ fun k : Fin 4 =>
    (of fun j => if j = 0 then labelSign (k < 2) * (3 / 5) else labelSign (k % 2 = 0) * (4 / 5),
      k < 2)

theorem fourPoints_norm_le : ∀ᵐ p ∂fourPoints ℝ, ‖p.1‖ ≤ 1 := by
  refine ae_uniformOn (measurableSet_norm_le measurable_inner 1) fun k => ?_
  rw [norm_of, sqrt_le_left zero_le_one, dot, sum_fin_two, if_pos rfl, if_neg (by decide)]
  simp only [← pow_two, mul_pow, labelSign_sq]
  exact le_of_eq (by ring)

theorem fourPoints_marginError (m : Nat) :
    ∀ᵐ z ∂(fourPoints ℝ).iid m, marginError (basis 0) (3 / 5) z = 0 := by
  have wide : ∀ᵐ p ∂fourPoints ℝ, 3 / 5 ≤ margin (basis 0) p := by
    refine ae_uniformOn (measurableSet_le measurable_const (measurable_margin measurable_inner _))
      fun k => ?_
    rw [margin, inner_comm, inner_of_basis, if_pos rfl, ← mul_assoc, ← pow_two, labelSign_sq,
      one_mul]
    exact le_refl _
  exact (wide.iid m).mono fun z wide => frequency_eq_zero fun i => not_lt.2 (wide i)

private theorem log_twenty_le : log (1 / (1 / 20)) ≤ (7 / 2 : ℝ) :=
  calc _ ≤ (5 : Nat) * (7 / 10 : ℝ) := log_le_of_le_two_pow (by positivity) 5 (by norm_num)
    _ = 7 / 2 := by norm_num

theorem fourPoints_width_le : sqrt (5 / 1000000 *
    ((1 * 1 / (3 / 5) : ℝ) ^ 2 * log (1000000 : ℝ) ^ 2 + log (1 / (1 / 20)))) ≤ (6 / 100 : ℝ) := by
  have size := log_le_of_le_two_pow (x := (1000000 : ℝ)) (by sign) 20 (by deduce)
  have square := pow_le_pow_left (log_nonneg (by deduce)) size 2
  rw [natCast_ofNat] at square
  rw [sqrt_le_left (by sign), pow_two (_ / _)]
  deduce [square, log_twenty_le (ℝ := ℝ)]

theorem fourPoints_fixed_width_le : sqrt (2 / 1000000 *
    (12 * log (4 * 1000000 + 1) + log (1 / (1 / 20)))) ≤ (2 / 100 : ℝ) := by
  have size := log_le_of_le_two_pow (x := (4 * 1000000 + 1 : ℝ)) (by sign) 22 (by deduce)
  rw [natCast_ofNat] at size
  rw [sqrt_le_left (by sign)]
  deduce [size, log_twenty_le (ℝ := ℝ)]

/-! ## One point -/

/-- The point `1` of the line, labelled by a fair coin. -/
noncomputable abbrev coinLabel (ℝ : Type) [Reals ℝ] : Measure ℝ (EuclideanSpace ℝ 1 × Bool) :=
  uniformOn ℝ fun k : Fin 2 => (basis 0, k = 0)

theorem coinLabel_norm_le : ∀ᵐ p ∂coinLabel ℝ, ‖p.1‖ ≤ 1 :=
  ae_uniformOn (measurableSet_norm_le measurable_inner 1) fun _ => le_of_eq (norm_basis 0)

private theorem half_le_coinLabel (y : Bool) :
    1 / 2 ≤ (coinLabel ℝ).real {p | margin ((labelSign y : ℝ) • basis 0) p ≤ 0} := by
  refine le_trans (le_of_eq ?_) (le_uniformOn_real (measurableSet_wrong _)
    (fun k => if decide (k = 0) = y then 0 else 1)
    (fun _ => by split <;> simp [zero_le_one, le_refl]) fun k => ?_)
  · cases y <;> simp [sum_fin_two]
  · simp only [Set.mem_setOf, margin, inner_smul_left, inner_basis]
    cases y <;> cases decide (k = 0) <;>
      simp [labelSign, le_refl, neg_le, zero_le_one]

/-- Weights that copy the label of one example fit it with the margin `1`, at the risk `1 / 2`. -/
theorem coinLabel_overfits : ∀ᵐ z ∂(coinLabel ℝ).iid 1, ∃ w : EuclideanSpace ℝ 1, ‖w‖ ≤ 1 ∧
    marginError w 1 z = 0 ∧ 1 / 2 ≤ (coinLabel ℝ).real {p | margin w p ≤ 0} := by
  have score : Measurable fun p : EuclideanSpace ℝ 1 × Bool => ⟪basis 0, p.1⟫ :=
    (measurable_inner.comp (measurable_const.prodMk measurable_id)).comp measurable_fst
  have unit : ∀ᵐ p ∂coinLabel ℝ, ⟪basis 0, p.1⟫ = 1 :=
    ae_uniformOn (measurableSet_eq score measurable_const) fun _ => inner_basis 0 0
  refine (unit.iid 1).mono fun z unit => ⟨_, ?_, frequency_eq_zero fun i => ?_,
    half_le_coinLabel (z 0).2⟩
  · rw [norm_smul, norm_basis, mul_one]
    cases (z 0).2 <;> simp [labelSign, le_refl]
  · rw [Subsingleton.elim i 0, Set.mem_setOf, margin, inner_smul_left, unit, mul_one, ← pow_two,
      labelSign_sq]
    exact not_lt.2 (le_refl 1)

/-- Whatever the constant, a confidence near `0` makes the width at `m = 1` small. -/
theorem exists_small_width (c : ℝ) : ∃ δ : ℝ, 0 < δ ∧ δ < 1 ∧ sqrt (c * log (1 / δ)) ≤ 1 / 4 := by
  have pos : 0 < 16 * (|c| + 1) := by positivity
  refine ⟨exp (-(1 / (16 * (|c| + 1)))), exp_pos _, ?_, ?_⟩
  · exact exp_lt_one_iff.2 (neg_lt_zero.2 (by positivity))
  · rw [sqrt_le_left (by sign), log_div zero_lt_one (exp_pos _), log_one, log_exp, zero_sub,
      neg_neg, div_eq_mul_inv, one_mul, ← div_eq_mul_inv, div_le_iff pos]
    deduce [le_abs_self c]

/-! ## The axes -/

/-- The uniform law on the `n` unit vectors of the axes, all labelled `true`. -/
noncomputable abbrev axes (ℝ : Type) [Reals ℝ] (n : Nat) : Measure ℝ (EuclideanSpace ℝ n × Bool) :=
  uniformOn ℝ fun k : Fin n => (basis k, true)

theorem axes_norm_le : ∀ᵐ p ∂axes ℝ n, ‖p.1‖ ≤ 1 :=
  ae_uniformOn (measurableSet_norm_le measurable_inner 1) fun k => le_of_eq (norm_basis k)

private theorem ae_axes : ∀ᵐ p ∂axes ℝ n, ∃ k, p = (basis k, true) := by
  have label := measurableSet_snd_eq (EuclideanSpace ℝ n) true
  refine AE.mono (p := fun p => ∃ k, (∀ j, p.1 j = basisVector k j) ∧ p.2 = true) ?_
    fun p ⟨k, point, label⟩ => ⟨k, Prod.ext (funext point) label⟩
  exact ae_uniformOn (.exists_fin fun _ => .and (.forall_fin fun j =>
    measurableSet_eq ((measurable_apply j).comp measurable_fst) measurable_const) label)
    fun k => ⟨k, fun _ => rfl, rfl⟩

/-- Weights that are positive on the axes `k i` and zero on the others. -/
private noncomputable def memorize (k : Fin m → Fin n) : EuclideanSpace ℝ n :=
  of fun j => if ∃ i, j = k i then sqrt (1 / n) else 0

variable [NeZero n]

private theorem norm_memorize_le (k : Fin m → Fin n) : ‖memorize (ℝ := ℝ) k‖ ≤ 1 := by
  have pos := natCast_pos (K := ℝ) (Nat.pos_of_neZero n)
  rw [memorize, norm_of, sqrt_le_left zero_le_one, one_pow]
  calc _ ≤ ∑ _j : Fin n, (1 / n : ℝ) := by
        refine sum_le_sum fun j => ?_
        dsimp only
        split
        · exact (mul_self_sqrt (by positivity)).le
        · rw [zero_mul]
          positivity
    _ = 1 := by rw [sum_const]; field_simp

private theorem margin_memorize_pos (k : Fin m → Fin n) (j : Fin n) :
    0 < margin (memorize (ℝ := ℝ) k) (basis j, true) ↔ ∃ i, j = k i := by
  have pos := sqrt_pos (div_pos zero_lt_one (natCast_pos (K := ℝ) (Nat.pos_of_neZero n)))
  rw [margin, memorize, inner_of_basis, labelSign, if_pos rfl, one_mul]
  split
  next seen => exact iff_of_true pos seen
  next unseen => exact iff_of_false lt_irrefl unseen

private theorem le_axes_memorize (k : Fin m → Fin n) :
    1 - m / n ≤ (axes ℝ n).real {p | margin (memorize k) p ≤ 0} := by
  have nonneg j i : (0 : ℝ) ≤ if j = k i then 1 else 0 := by split <;> sign
  refine le_trans (le_of_eq ?_) (le_uniformOn_real (measurableSet_wrong _)
    (fun j => 1 - ∑ i, (if j = k i then 1 else 0)) (fun j => ?_) fun j right => ?_)
  · rw [sum_sub_distrib, sum_comm]
    simp only [sum_ite_eq, sum_const]
    deduce [natCast_pos (K := ℝ) (Nat.pos_of_neZero n)]
  · deduce [sum_nonneg (nonneg j)]
  · obtain ⟨i, seen⟩ := (margin_memorize_pos k j).1 (not_le.1 right)
    have := single_le_sum (nonneg j) i
    rw [if_pos seen] at this
    deduce [this]

/-- Weights that point along the axes of the sample fit it, and miss all the other axes. -/
theorem axes_overfits (m : Nat) : ∀ᵐ z ∂(axes ℝ n).iid m, ∃ w : EuclideanSpace ℝ n, ‖w‖ ≤ 1 ∧
    (∀ i, 0 < margin w (z i)) ∧ 1 - m / n ≤ (axes ℝ n).real {p | margin w p ≤ 0} := by
  refine (ae_axes.iid m).mono fun z on_axes => ?_
  choose k same using on_axes
  refine ⟨memorize k, norm_memorize_le k, fun i => ?_, le_axes_memorize k⟩
  simpa only [same i] using (margin_memorize_pos k _).2 ⟨i, rfl⟩

theorem axes_width_le : sqrt (8 / 1000 * (log 1000 + 1 + log (4 / (1 / 20)))) ≤ (1 / 3 : ℝ) := by
  have size := log_le_of_le_two_pow (x := (1000 : ℝ)) (by sign) 10 (by deduce)
  have confidence := log_le_of_le_two_pow (x := (4 / (1 / 20) : ℝ)) (by sign) 7 (by deduce)
  rw [natCast_ofNat] at size confidence
  rw [sqrt_le_left (by sign)]
  deduce [size, confidence]

end VapnikChervonenkis.Bounds
