module

public import Formal.BestArm.Defs
public import Formal.Foundation.Statistics.ExpFamily.Divergence
import Formal.Foundation.Order.Tactic

/-!
# The cost of bringing two arms together

For weights `u, v ≥ 0`, the sum `u * d p z + v * d q z` is least when `z` is the weighted mean of
`p` and `q`, and its least value is `pairCost d u v p q` (`weighted_d_eq`). Swapping the order of
the two arms costs at least as much (`pairCost_le_of_swap`).

That `m` is the weighted mean is written `u * (p - m) = v * (m - q)`, which divides by nothing.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.Tactic

section Algebra

variable {R : Type} [OrderedField R] {u v p q m : R}

theorem exists_weighted_mean (hu : 0 ≤ u) (hv : 0 ≤ v) (h : q ≤ p) :
    ∃ m ∈ Icc q p, u * (p - m) = v * (m - q) := exists_balance_point hu hv h

theorem pairCost_eq (d : R → R → R) (hu : 0 ≤ u) (hv : 0 ≤ v) (mean : u * (p - m) = v * (m - q)) :
    pairCost d u v p q = u * d p m + v * d q m := by
  by_cases zero : u + v = 0
  · obtain rfl : u = 0 :=
      le_antisymm (by simpa only [add_zero, zero] using add_le_add (le_refl u) hv) hu
    obtain rfl : v = 0 := by simpa using zero
    simp [pairCost]
  · have point : u / (u + v) * p + (1 - u / (u + v)) * q = m := by
      field_simp
      linear_combination mean
    rw [pairCost, jensenShannon, point]
    field_simp

/-- The Gaussian pair cost in closed form. -/
theorem pairCost_gaussianDivergence (hu : 0 ≤ u) (hv : 0 ≤ v) (pos : 0 < u + v) (σ p q : R) :
    pairCost (gaussianDivergence σ) u v p q = u * v / (u + v) * gaussianDivergence σ p q := by
  rw [pairCost_eq (m := (u * p + v * q) / (u + v)) _ hu hv (by field_simp)]
  simp only [gaussianDivergence, div_eq_mul_inv _ (2 * σ ^ 2)]
  generalize (2 * σ ^ 2)⁻¹ = scale
  field_simp

end Algebra

variable {ℝ : Type} [Reals ℝ] {F : ExpFamily ℝ} {u v p q m z z' : ℝ}

/-- Moving both arms to `z` in place of their weighted mean `m` adds `(u + v) * d m z`. -/
theorem weighted_d_eq (hu : 0 ≤ u) (hv : 0 ≤ v) (mean : u * (p - m) = v * (m - q)) (z : ℝ) :
    u * F.d p z + v * F.d q z = pairCost F.d u v p q + (u + v) * F.d m z := by
  rw [pairCost_eq _ hu hv mean, F.d_eq_d_add_d p m z, F.d_eq_d_add_d q m z]
  linear_combination (F.param m - F.param z) * mean

variable (hu : 0 ≤ u) (hv : 0 ≤ v) (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace) (hqp : q ≤ p)
  (hz : z ∈ F.meanSpace)
include hu hv hp hq hqp hz

/-- Moving the higher arm to `z` and the lower arm to `z' ≥ z` costs at least `pairCost`. -/
theorem pairCost_le_of_swap (hz' : z' ∈ F.meanSpace) (swap : z ≤ z') :
    pairCost F.d u v p q ≤ u * F.d p z + v * F.d q z' := by
  obtain ⟨m, between, mean⟩ := exists_weighted_mean hu hv hqp
  have hm := F.ordConnected_meanSpace q hq p hp between
  have := F.d_nonneg hm hz
  have := F.d_nonneg hm hz'
  have := F.param_le_param hz hz' swap
  have := between.2
  rw [pairCost_eq _ hu hv mean, F.d_eq_d_add_d p m z, F.d_eq_d_add_d q m z']
  gap u * F.d m z + v * F.d m z' + u * (p - m) * (F.param z' - F.param z)

theorem pairCost_le : pairCost F.d u v p q ≤ u * F.d p z + v * F.d q z :=
  pairCost_le_of_swap hu hv hp hq hqp hz hz (le_refl z)

/-- Only the weighted mean attains `pairCost`. -/
theorem weighted_mean_of_le_pairCost (h : u * F.d p z + v * F.d q z ≤ pairCost F.d u v p q) :
    u * (p - z) = v * (z - q) := by
  obtain ⟨m, between, mean⟩ := exists_weighted_mean hu hv hqp
  by_cases same : m = z
  · rwa [← same]
  have apart := F.d_pos (F.ordConnected_meanSpace q hq p hp between) hz same
  rw [weighted_d_eq hu hv mean] at h
  have weightless : u + v ≤ 0 := le_of_mul_le_mul_right (by deduce [h]) apart
  obtain rfl : u = 0 := le_antisymm (by deduce [weightless, hv]) hu
  obtain rfl : v = 0 := le_antisymm (by rwa [zero_add] at weightless) hv
  simp

end BestArm
