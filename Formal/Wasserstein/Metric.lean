module

public import Formal.Wasserstein.Defs
import Formal.Foundation.Order.Tactic

/-!
# The metric on labelled points

`dist κ` is a metric for `κ > 0`. It is measurable in each point, and in both at once if the feature
space is separable.
-/

@[expose] public section

namespace Wasserstein

open Formal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ : ℝ} {z z' : V × Bool}

theorem dist_eq (κ : ℝ) (z z' : V × Bool) :
    dist κ z z' = ‖z.1 - z'.1‖ + if z.2 = z'.2 then 0 else κ := by
  refine congrArg (_ + ·) ?_
  split
  next same => rw [same, sub_self, abs_zero, mul_zero, zero_div]
  next differ =>
    have two : |(labelSign z.2 - labelSign z'.2 : ℝ)| = 2 := by
      have sum : (1 : ℝ) - -1 = 2 := by ring
      rw [Bool.eq_not_of_ne differ]
      cases z'.2
      · exact (congrArg _ sum).trans (abs_of_nonneg (ofNat_nonneg 2))
      · exact (abs_sub_comm ..).trans ((congrArg _ sum).trans (abs_of_nonneg (ofNat_nonneg 2)))
    rw [two]
    ring

@[simp] theorem dist_self : dist κ z z = 0 := by simp [dist_eq]

theorem dist_comm : dist κ z z' = dist κ z' z := by
  rw [dist, dist, norm_sub_comm, abs_sub_comm]

theorem dist_nonneg (hκ : 0 ≤ κ) : 0 ≤ dist κ z z' := by
  rw [dist]
  sign

theorem dist_triangle (hκ : 0 ≤ κ) (x y z : V × Bool) : dist κ x y ≤ dist κ x z + dist κ z y := by
  have := norm_sub_le_add x.1 z.1 y.1
  simp only [dist_eq]
  grind only

theorem measurable_dist_left (κ : ℝ) (a : V × Bool) : Measurable fun z => dist κ z a :=
  ((measurable_norm_sub a.1).comp measurable_fst).add <|
    (measurable_of_discrete fun y => κ * |labelSign y - labelSign a.2| / 2).comp measurable_snd

theorem dist_eq_zero (hκ : 0 < κ) : dist κ z z' = 0 ↔ z = z' := by
  refine ⟨fun h => ?_, fun h => h ▸ dist_self⟩
  rw [dist_eq] at h
  by_cases same : z.2 = z'.2
  · rw [if_pos same, add_zero] at h
    exact Prod.ext (sub_eq_zero.1 (eq_zero_of_norm_eq_zero h)) same
  · rw [if_neg same] at h
    exact absurd h (ne_of_gt (add_pos_of_nonneg_of_pos (norm_nonneg _) hκ))

theorem measurableSet_singleton (a : V × Bool) : MeasurableSet ({a} : Set (V × Bool)) :=
  (measurableSet_eq (measurable_dist_left (1 : ℝ) a) measurable_const).congr
    fun _ => dist_eq_zero zero_lt_one

/-! ## Separable features -/

private theorem exists_dense_points (separable : Separable V) (κ : ℝ) :
    ∃ u : Nat → V × Bool, ∀ z, ∀ δ : ℝ, 0 < δ → ∃ k, dist κ z (u k) < δ := by
  obtain ⟨u, dense⟩ := separable
  refine ⟨fun k => (u (k / 2), k % 2 = 1), fun z δ hδ => ?_⟩
  obtain ⟨k, near⟩ := dense z.1 δ hδ
  obtain ⟨x, _ | _⟩ := z
  · exact ⟨2 * k, by simpa [dist_eq] using near⟩
  · exact ⟨2 * k + 1, by simpa [dist_eq, show (2 * k + 1) / 2 = k by omega] using near⟩

theorem exists_dense_samples (separable : Separable V) (κ : ℝ) (hN : 1 ≤ N) :
    ∃ u : Nat → Fin N → V × Bool, ∀ ξ : Fin N → V × Bool, ∀ δ : ℝ, 0 < δ →
      ∃ k, ∑ i, dist κ (ξ i) (u k i) < δ := by
  obtain ⟨u, dense⟩ := exists_dense_points separable κ
  obtain ⟨e, onto⟩ := exists_seq_tuples N
  refine ⟨fun k i => u (e k i), fun ξ δ hδ => ?_⟩
  have pos : (0 : ℝ) < N := natCast_pos hN
  choose t near using fun i => dense (ξ i) (δ / N) (div_pos hδ pos)
  obtain ⟨k, rfl⟩ := onto t
  have total := sum_lt_sum (fun i => le_of_lt (near i)) ⟨0, hN⟩ (near _)
  rw [sum_const, mul_div_cancel δ (ne_of_gt pos)] at total
  exact ⟨k, total⟩

theorem measurable_dist_of_separable (separable : Separable V) (hκ : 0 ≤ κ) :
    Measurable fun p : (V × Bool) × V × Bool => dist κ p.1 p.2 :=
  measurable_dist_of_dense (dist κ) (fun _ _ => dist_comm) (dist_triangle hκ)
    (measurable_dist_left κ) (exists_dense_points separable κ)

end Wasserstein
