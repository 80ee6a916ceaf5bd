module

public import Formal.QuasiNewton.Defs
import Formal.Foundation.Order.Tactic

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
  have pos := lt_of_lt_of_le zero_lt_one hk
  have next := add_pos_of_pos_of_nonneg pos zero_le_one
  rw [le_div_iff pos] at hx
  rw [one_step_eq pos, div_le_div_iff (pow_pos pos 2) next]
  have numerator := add_le_add (mul_le_mul_of_nonneg_left hx (sub_nonneg.2 late)) hC
  linarith only [hq, mul_le_mul_of_nonneg_right numerator (le_of_lt next)]

private theorem early_step {k a C x : K} (hk : 1 ≤ k) (early : k < a) (hC : 0 ≤ C) (hx : 0 ≤ x) :
    (1 - a / k) * x + C / k ^ 2 ≤ 2 * C / (k + 1) := by
  have pos := lt_of_lt_of_le zero_lt_one hk
  have next := add_pos_of_pos_of_nonneg pos zero_le_one
  have drop := mul_nonneg (sub_nonneg.2 (le_of_lt early)) (mul_nonneg hx (le_of_lt pos))
  have slack := mul_nonneg hC (sub_nonneg.2 hk)
  rw [one_step_eq pos, div_le_div_iff (pow_pos pos 2) next]
  linarith only [mul_nonneg drop (le_of_lt next), slack, mul_nonneg slack (le_of_lt pos)]

namespace Recursion

variable (h : Recursion lam Λ μ₁ μ₂ β γ φ)

include h

private theorem step_expanded (hk : 1 ≤ k) :
    φ (k + 1) ≤
      (1 - 2 * μ₁ * lam * β / k) * φ k + Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2 / 2 / (k : K) ^ 2 := by
  have : (0 : K) < k := natCast_pos hk
  exact le_trans (h.step k hk) (le_of_eq (by grind only))

/-- A constant above the noise constant that serves the early steps serves them all. -/
private theorem le_of_early {q : K} (noise : noiseConstant lam Λ μ₁ μ₂ β γ ≤ q) (first : φ 1 ≤ q)
    (early : ∀ k : Nat, 1 ≤ k → k < 2 * μ₁ * lam * β → φ (k + 1) ≤ q / (k + 1)) (hk : 1 ≤ k) :
    φ k ≤ q / k := by
  induction hk with
  | refl => simpa using first
  | @step k hk ih =>
    rw [Nat.succ_eq_add_one, natCast_add, natCast_one]
    by_cases late : 2 * μ₁ * lam * β ≤ k
    · refine le_trans (h.step_expanded hk) (late_step (one_le_natCast hk) late
        (le_trans (h.nonneg 1) first) ?_ ih)
      rw [noiseConstant, div_le_iff (denominator_pos h.large)] at noise
      deduce [noise]
    · exact early k hk (not_le.1 late)

private theorem le_of_noise_le {q : K} (noise : noiseConstant lam Λ μ₁ μ₂ β γ ≤ q)
    (middle : Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2 ≤ q) (first : φ 1 ≤ q) (hk : 1 ≤ k) : φ k ≤ q / k := by
  refine h.le_of_early noise first (fun k hk early => le_trans (h.step_expanded hk) ?_) hk
  refine le_trans (early_step (one_le_natCast hk) early
    (div_nonneg (numerator_nonneg h.Λ_pos) (ofNat_nonneg 2)) (h.nonneg k)) ?_
  rw [mul_div_cancel _ (ne_of_gt zero_lt_two)]
  exact div_le_div_of_nonneg_right middle (add_nonneg (natCast_nonneg k) zero_le_one)

theorem le_Qc (hk : 1 ≤ k) : φ k ≤ Qc lam Λ μ₁ μ₂ β γ (φ 1) / k :=
  h.le_of_noise_le (le_max_left _ _) (le_trans (le_max_left _ _) (le_max_right _ _))
    (le_trans (le_max_right _ _) (le_max_right _ _)) hk

end Recursion

/-! ## The constants compared -/

private theorem max_max_of_le {a b c : K} (h : b ≤ a) : max a (max b c) = max a c := by
  rcases le_total (a := b) (b := c) with less | less
  · rw [max_eq_right less]
  · rw [max_eq_left less, max_eq_left h, max_eq_left (le_trans less h)]

theorem Qc_eq_Q_of_le (hΛ : 0 < Λ) (large : 1 < 2 * μ₁ * lam * β) (small : 2 * μ₁ * lam * β ≤ 3 / 2)
    (φ₁ : K) : Qc lam Λ μ₁ μ₂ β γ φ₁ = Q lam Λ μ₁ μ₂ β γ φ₁ := by
  refine max_max_of_le ((le_div_iff (denominator_pos large)).2 ?_)
  exact le_trans (mul_le_mul_of_nonneg_left (by linarith only [small]) (numerator_nonneg hΛ))
    (le_of_eq (mul_one _))

theorem Qsharp_le_Qc (φ₁ : K) : Qsharp lam Λ μ₁ μ₂ β γ m ≤ Qc lam Λ μ₁ μ₂ β γ φ₁ :=
  max_le (le_max_left _ _)
    (le_trans (min_le_left _ _) (le_trans (le_max_left _ _) (le_max_right _ _)))

/-- With `a = 2 μ₁ lam β` and `μ₂ ≥ r μ₁`, the noise constant is at least `r² a² / (4 (a - 1))`
times `γ² / (2 lam)`. -/
private theorem le_noiseConstant {c r : K} (hlam : 0 < lam) (order : lam ≤ Λ) (hr : 0 ≤ r * μ₁)
    (ratio : r * μ₁ ≤ μ₂) (large : 1 < 2 * μ₁ * lam * β)
    (hc : 4 * c * (2 * μ₁ * lam * β - 1) ≤ r ^ 2 * (2 * μ₁ * lam * β) ^ 2) :
    c * (γ ^ 2 / (2 * lam)) ≤ noiseConstant lam Λ μ₁ μ₂ β γ := by
  have nonneg := le_of_lt hlam
  have scaled := mul_le_mul order (pow_le_pow_left hr ratio 2) (sq_nonneg _) (le_trans nonneg order)
  rw [noiseConstant, mul_div_assoc',
    div_le_div_iff (mul_pos zero_lt_two hlam) (denominator_pos large)]
  linarith only [mul_le_mul_of_nonneg_right hc (sq_nonneg γ),
    mul_le_mul_of_nonneg_right scaled (mul_nonneg nonneg (sq_nonneg (β * γ)))]

theorem Qsharp_eq_noiseConstant (hlam : 0 < lam) (order : lam ≤ Λ) (hμ : 0 < μ₁)
    (ratio : 2 * μ₁ ≤ μ₂) (large : 1 < 2 * μ₁ * lam * β) (hm : m ≤ 2 * μ₁ * lam * β + 1) :
    Qsharp lam Λ μ₁ μ₂ β γ m = noiseConstant lam Λ μ₁ μ₂ β γ := by
  refine max_eq_left (le_trans (min_le_right _ _) ?_)
  refine le_noiseConstant hlam order (by sign) ratio large ?_
  generalize 2 * μ₁ * lam * β = a at large hm
  have := mul_nonneg (sub_nonneg.2 hm) (sub_nonneg.2 (le_of_lt large))
  grind only

/-- If moreover `φ ≤ γ² / (2 lam)` throughout, the constant is smaller. -/
theorem Recursion.le_Qsharp (h : Recursion lam Λ μ₁ μ₂ β γ φ) (hlam : 0 < lam) (order : lam ≤ Λ)
    (hμ : 0 < μ₁) (ratio : μ₁ ≤ μ₂) (bounded : ∀ k ≥ 1, φ k ≤ γ ^ 2 / (2 * lam))
    (hm : 2 * μ₁ * lam * β ≤ m) (hk : 1 ≤ k) : φ k ≤ Qsharp lam Λ μ₁ μ₂ β γ m / k := by
  have first : φ 1 ≤ Qsharp lam Λ μ₁ μ₂ β γ m :=
    calc φ 1 ≤ γ ^ 2 / (2 * lam) := bounded 1 (Nat.le_refl 1)
      _ ≤ noiseConstant lam Λ μ₁ μ₂ β γ := by
        simpa using le_noiseConstant (c := 1) (r := 1) (γ := γ) hlam order (by sign) (by simpa)
          h.large (le_of_sub_eq (sq_nonneg (2 * μ₁ * lam * β - 2)) (by ring))
      _ ≤ _ := le_max_left _ _
  rcases le_total (a := Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2) (b := m * (γ ^ 2 / (2 * lam))) with less | less
  · exact h.le_of_noise_le (le_max_left _ _) (le_trans (le_min (le_refl _) less) (le_max_right _ _))
      first hk
  · refine h.le_of_early (le_max_left _ _) first (fun k _ early => ?_) hk
    have before : ((k + 1 : Nat) : K) ≤ m := natCast_le.2 (natCast_lt.1 (lt_of_lt_of_le early hm))
    rw [← natCast_one, ← natCast_add, le_div_iff (natCast_pos k.succ_pos), mul_comm]
    refine le_trans (le_trans ?_ (le_min less (le_refl _))) (le_max_right _ _)
    exact mul_le_mul before (bounded _ k.succ_pos) (h.nonneg _) (natCast_nonneg m)

end QuasiNewton
