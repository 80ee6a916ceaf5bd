module

public import Formal.QuasiNewton.Defs
import Formal.Foundation.Measure.Tactic

/-!
# From the recursion to the rate

A nonnegative sequence that obeys (3.22) with the steps `β / k` is at most `Q_c / k`
(`Recursion.le_Qc`). The usual induction applies once `k ≥ 2 μ₁ lam β`. Before that the factor of
`φ k` is negative, and either the noise term or a uniform bound on `φ` takes over.
The last section compares the constants `Q`, `Qc` and `Qsharp`.
-/

@[expose] public section

namespace QuasiNewton

open Formal Formal.Tactic
open scoped NatExponent

variable {K : Type} [OrderedField K] {lam Λ μ₁ μ₂ β γ : K} {φ : Nat → K} {k m : Nat}

theorem one_lt_of_threshold (hlam : 0 < lam) (hμ : 0 < μ₁) (hβ : 1 / (2 * μ₁ * lam) < β) :
    1 < 2 * μ₁ * lam * β := by
  rwa [div_lt_iff (mul_pos (mul_pos zero_lt_two hμ) hlam), mul_comm β] at hβ

/-- `φ` is nonnegative and obeys (3.22) with the steps `β / k`, where `β` is large enough. -/
structure Recursion (lam Λ μ₁ μ₂ β γ : K) (φ : Nat → K) : Prop where
  /-- The bound on the Hessian is positive. -/
  Λ_pos : 0 < Λ
  /-- `β` is above its threshold. -/
  large : 1 < 2 * μ₁ * lam * β
  /-- The sequence is nonnegative. -/
  nonneg : ∀ k, 0 ≤ φ k
  /-- The inequality (3.22). -/
  step : ∀ k ≥ 1, φ (k + 1) ≤ (1 - 2 * (β / k) * μ₁ * lam) * φ k + Λ / 2 * (β / k * μ₂) ^ 2 * γ ^ 2

private theorem numerator_nonneg (hΛ : 0 < Λ) : 0 ≤ Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2 :=
  mul_nonneg (mul_nonneg (mul_nonneg (le_of_lt hΛ) (sq_nonneg μ₂)) (sq_nonneg β)) (sq_nonneg γ)

private theorem denominator_pos {a : K} (large : 1 < a) : 0 < 2 * (a - 1) :=
  mul_pos zero_lt_two (sub_pos.2 large)

theorem noiseConstant_nonneg (hΛ : 0 < Λ) (large : 1 < 2 * μ₁ * lam * β) :
    0 ≤ noiseConstant lam Λ μ₁ μ₂ β γ :=
  div_nonneg (numerator_nonneg hΛ) (le_of_lt (denominator_pos large))

/-- The right side of (3.22), over one denominator. -/
private theorem one_step_eq {k a C x : K} (hk : 0 < k) :
    (1 - a / k) * x + C / k ^ 2 = ((k - a) * (x * k) + C) / k ^ 2 := by
  deduce [ne_of_gt hk]

private theorem late_step {k a C q x : K} (hk : 1 ≤ k) (late : a ≤ k) (hq : 0 ≤ q)
    (hC : C ≤ q * (a - 1)) (hx : x ≤ q / k) : (1 - a / k) * x + C / k ^ 2 ≤ q / (k + 1) := by
  have pos : 0 < k := by linarith
  have scaled : x * k ≤ q := (le_div_iff pos).1 hx
  calc (1 - a / k) * x + C / k ^ 2 = ((k - a) * (x * k) + C) / k ^ 2 := one_step_eq pos
    _ ≤ ((k - a) * q + q * (a - 1)) / k ^ 2 := by gcongr
    _ ≤ q / (k + 1) := by
      rw [div_le_div_iff (by positivity) (by positivity)]
      linarith only [hq]

private theorem early_step {k a C x : K} (hk : 1 ≤ k) (early : k < a) (hC : 0 ≤ C) (hx : 0 ≤ x) :
    (1 - a / k) * x + C / k ^ 2 ≤ 2 * C / (k + 1) := by
  have pos : 0 < k := by linarith
  have drop : (k - a) * (x * k) ≤ 0 := mul_nonpos_of_nonpos_of_nonneg (by linarith) (by positivity)
  calc (1 - a / k) * x + C / k ^ 2 = ((k - a) * (x * k) + C) / k ^ 2 := one_step_eq pos
    _ ≤ (0 + C) / k ^ 2 := by gcongr
    _ ≤ 2 * C / (k + 1) := by
      rw [div_le_div_iff (by positivity) (by positivity)]
      linear_combination C * (2 * k + 1) * hk

namespace Recursion

variable (h : Recursion lam Λ μ₁ μ₂ β γ φ)

include h

private theorem step_expanded (hk : 1 ≤ k) :
    φ (k + 1) ≤
      (1 - 2 * μ₁ * lam * β / k) * φ k + Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2 / 2 / (k : K) ^ 2 := by
  have pos : (0 : K) < k := natCast_pos hk
  calc φ (k + 1) ≤ _ := h.step k hk
    _ = _ := by field_simp

/-- A constant above the noise constant that serves the early steps serves them all. -/
private theorem le_of_early {q : K} (noise : noiseConstant lam Λ μ₁ μ₂ β γ ≤ q) (first : φ 1 ≤ q)
    (early : ∀ k : Nat, 1 ≤ k → k < 2 * μ₁ * lam * β → φ (k + 1) ≤ q / (k + 1)) (hk : 1 ≤ k) :
    φ k ≤ q / k := by
  induction hk with
  | refl => simpa using first
  | @step k hk ih =>
    rw [Nat.succ_eq_add_one, natCast_add, natCast_one]
    by_cases late : 2 * μ₁ * lam * β ≤ k
    · rw [noiseConstant, div_le_iff (denominator_pos h.large)] at noise
      calc φ (k + 1) ≤ _ := h.step_expanded hk
        _ ≤ q / (k + 1) :=
          late_step (one_le_natCast hk) late (by linarith [h.nonneg 1]) (by linarith) ih
    · exact early k hk (not_le.1 late)

private theorem le_of_noise_le {q : K} (noise : noiseConstant lam Λ μ₁ μ₂ β γ ≤ q)
    (middle : Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2 ≤ q) (first : φ 1 ≤ q) (hk : 1 ≤ k) : φ k ≤ q / k := by
  refine h.le_of_early noise first (fun k hk early => ?_) hk
  have hΛ := h.Λ_pos
  calc φ (k + 1) ≤ _ := h.step_expanded hk
    _ ≤ 2 * (Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2 / 2) / (k + 1) :=
      early_step (one_le_natCast hk) early (by positivity) (h.nonneg k)
    _ ≤ q / (k + 1) := by
      gcongr ?_ / _
      linarith only [middle]

theorem le_Qc (hk : 1 ≤ k) : φ k ≤ Qc lam Λ μ₁ μ₂ β γ (φ 1) / k :=
  h.le_of_noise_le (le_max_left _ _) (by simp only [Qc, le_max_iff, le_refl, true_or, or_true])
    (by simp only [Qc, le_max_iff, le_refl, or_true]) hk

end Recursion

/-! ## The constants compared -/

private theorem max_max_of_le {a b c : K} (h : b ≤ a) : max a (max b c) = max a c := by
  grind

theorem Qc_eq_Q_of_le (hΛ : 0 < Λ) (large : 1 < 2 * μ₁ * lam * β) (small : 2 * μ₁ * lam * β ≤ 3 / 2)
    (φ₁ : K) : Qc lam Λ μ₁ μ₂ β γ φ₁ = Q lam Λ μ₁ μ₂ β γ φ₁ := by
  refine max_max_of_le ((le_div_iff (denominator_pos large)).2 ?_)
  exact mul_le_of_le_one_right (numerator_nonneg hΛ) (by linarith only [small])

theorem Qsharp_le_Qc (φ₁ : K) : Qsharp lam Λ μ₁ μ₂ β γ m ≤ Qc lam Λ μ₁ μ₂ β γ φ₁ := by
  rw [Qsharp, Qc]
  gcongr
  calc _ ≤ Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2 := min_le_left _ _
    _ ≤ _ := le_max_left _ _

/-- With `a = 2 μ₁ lam β` and `μ₂ ≥ r μ₁`, the noise constant is at least `r² a² / (4 (a - 1))`
times `γ² / (2 lam)`. -/
private theorem le_noiseConstant {c r : K} (hlam : 0 < lam) (order : lam ≤ Λ) (hr : 0 ≤ r * μ₁)
    (ratio : r * μ₁ ≤ μ₂) (large : 1 < 2 * μ₁ * lam * β)
    (hc : 4 * c * (2 * μ₁ * lam * β - 1) ≤ r ^ 2 * (2 * μ₁ * lam * β) ^ 2) :
    c * (γ ^ 2 / (2 * lam)) ≤ noiseConstant lam Λ μ₁ μ₂ β γ := by
  have scaled : lam * (r * μ₁) ^ 2 ≤ Λ * μ₂ ^ 2 := by gcongr
  rw [noiseConstant, mul_div_assoc', div_le_div_iff (by positivity) (denominator_pos large)]
  linear_combination γ ^ 2 / 2 * hc + 2 * lam * (β * γ) ^ 2 * scaled

theorem Qsharp_eq_noiseConstant (hlam : 0 < lam) (order : lam ≤ Λ) (hμ : 0 < μ₁)
    (ratio : 2 * μ₁ ≤ μ₂) (large : 1 < 2 * μ₁ * lam * β) (hm : m ≤ 2 * μ₁ * lam * β + 1) :
    Qsharp lam Λ μ₁ μ₂ β γ m = noiseConstant lam Λ μ₁ μ₂ β γ := by
  refine max_eq_left ?_
  calc _ ≤ m * (γ ^ 2 / (2 * lam)) := min_le_right _ _
    _ ≤ noiseConstant lam Λ μ₁ μ₂ β γ := by
      refine le_noiseConstant hlam order (by positivity) ratio large ?_
      generalize 2 * μ₁ * lam * β = a at large hm
      nlinarith only [large, hm]

/-- If moreover `φ ≤ γ² / (2 lam)` throughout, the constant is smaller. -/
theorem Recursion.le_Qsharp (h : Recursion lam Λ μ₁ μ₂ β γ φ) (hlam : 0 < lam) (order : lam ≤ Λ)
    (hμ : 0 < μ₁) (ratio : μ₁ ≤ μ₂) (bounded : ∀ k ≥ 1, φ k ≤ γ ^ 2 / (2 * lam))
    (hm : 2 * μ₁ * lam * β ≤ m) (hk : 1 ≤ k) : φ k ≤ Qsharp lam Λ μ₁ μ₂ β γ m / k := by
  have first : φ 1 ≤ Qsharp lam Λ μ₁ μ₂ β γ m :=
    calc φ 1 ≤ γ ^ 2 / (2 * lam) := bounded 1 (Nat.le_refl 1)
      _ ≤ noiseConstant lam Λ μ₁ μ₂ β γ := by
        simpa using le_noiseConstant (c := 1) (r := 1) (γ := γ) hlam order (by sign) (by simpa)
          h.large (by linarith only [sq_nonneg (2 * μ₁ * lam * β - 2)])
      _ ≤ _ := le_max_left _ _
  rcases le_total (a := Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2) (b := m * (γ ^ 2 / (2 * lam))) with less | less
  · refine h.le_of_noise_le (le_max_left _ _) ?_ first hk
    rw [Qsharp, min_eq_left less]
    exact le_max_right _ _
  · refine h.le_of_early (le_max_left _ _) first (fun k _ early => ?_) hk
    have before : k + 1 ≤ m := natCast_lt.1 (show (k : K) < m by linarith only [early, hm])
    have small := bounded (k + 1) k.succ_pos
    have nonneg := h.nonneg (k + 1)
    rw [le_div_iff (by positivity), Qsharp, min_eq_right less]
    calc φ (k + 1) * (k + 1) = (k + 1 : Nat) * φ (k + 1) := by push_cast; ring
      _ ≤ m * (γ ^ 2 / (2 * lam)) := by gcongr
      _ ≤ _ := le_max_right _ _

end QuasiNewton
