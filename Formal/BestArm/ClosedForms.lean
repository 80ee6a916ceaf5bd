module

public import Formal.BestArm.Certificate
public import Formal.Foundation.Statistics.ExpFamily.Exponential
public import Formal.Foundation.Statistics.ExpFamily.Gaussian
import Formal.Foundation.Calculus.Tactic

/-!
# Optimal allocations in closed form

Certificates of optimality for Gaussian arms of which all but the best have one mean, and for two
exponential arms with means `2` and `1`.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set ExpFamily Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {K : Nat} {σ p q x : ℝ}

/-! ## Gaussian arms -/

private theorem ratio_gaussian (hσ : 0 < σ) (h : q < p) (hx : 0 ≤ x) :
    ratio (gaussian σ hσ) p q x = x ^ 2 := by
  have pos := d_blend_pos (mem_gaussian_meanSpace hσ p) (mem_gaussian_meanSpace hσ q) h hx
  have scaled : (gaussian σ hσ).d p (blend p q x) = x ^ 2 * (gaussian σ hσ).d q (blend p q x) := by
    rw [gaussian_d, gaussianDivergence, gaussianDivergence, blend_mean hx]
    ring
  rw [ratio, scaled, ← mul_div_assoc', div_self (ne_of_gt pos), mul_one]

/-- If the `K - 1` weaker arms are tied, each has the relative weight `1 / sqrt (K - 1)`. -/
theorem certificate_gaussian (hσ : 0 < σ) {μ : Fin K → ℝ} {i : Fin K} (h : q < μ i)
    (tied : ∀ a, a ≠ i → μ a = q) (hx : 0 ≤ x) (root : (K - 1) * x ^ 2 = 1) :
    Certificate (gaussian σ hσ) μ i (fun a => if a = i then 1 else x)
      (x / (1 + x) * gaussianDivergence σ (μ i) q) where
  isModel _ := mem_gaussian_meanSpace hσ _
  best a ha := by rwa [tied a ha]
  nonneg a := by split <;> sign
  self := if_pos rfl
  level a ha := by
    rw [if_neg ha, tied a ha, gaussian_d]
    exact (pairCost_gaussianDivergence zero_le_one hx (add_pos_of_pos_of_nonneg zero_lt_one hx)
      σ _ q).trans (by rw [one_mul])
  root := by
    rw [sum_congr (g := fun a => if a = i then 0 else x ^ 2), sum_ite_const, zero_add, root]
    intro a
    split
    · rfl
    · rw [tied a ‹_›, ratio_gaussian hσ h hx]

theorem gaussian_two_arms_of_lt (hσ : 0 < σ) {μ : Fin 2 → ℝ} {i j : Fin 2} (h : μ j < μ i) :
    (∀ w, IsOptimal (gaussian σ hσ) μ w ↔ ∀ a, w a = 1 / 2) ∧
      characteristicTime (gaussian σ hσ) μ = 8 * σ ^ 2 / (μ i - μ j) ^ 2 := by
  have distinct : j ≠ i := fun same => ne_of_lt h (congrArg μ same)
  have other : ∀ i j a : Fin 2, j ≠ i → a ≠ i → a = j := by decide
  have C := certificate_gaussian hσ h (fun a ha => congrArg μ (other i j a distinct ha)) zero_le_one
    (by deduce)
  have two : (1 + 1 : ℝ) = 2 := by deduce
  simp only [C.isOptimal_iff, C.characteristicTime_eq, ite_self, sum_fin_two, two, implies_true,
    true_and, gaussianDivergence, div_eq_mul_inv, mul_inv,
    inv_inv]
  deduce

/-! ## Two exponential arms -/

/-- The means `2` and `1` meet at `1 / log 2`. -/
private theorem exists_certificate_exponential {μ : Fin 2 → ℝ} (first : μ 0 = 2)
    (second : μ 1 = 1) :
    ∃ x y, Certificate exponential μ 0 (fun a => if a = 0 then 1 else x) y ∧
      1 / (1 + x) = 1 / log 2 - 1 := by
  have above := log_two_gt (ℝ := ℝ)
  have below := log_two_lt (ℝ := ℝ)
  have log_pos : (0 : ℝ) < log 2 := by positivity
  obtain ⟨x, hx, weight⟩ : ∃ x : ℝ, 0 ≤ x ∧ (1 + x) * (1 - log 2) = log 2 :=
    ⟨(2 * log 2 - 1) / (1 - log 2), div_nonneg (by deduce [above]) (by deduce [below]),
      by deduce [below]⟩
  have total : 1 + x ≠ 0 := ne_of_gt (add_pos_of_pos_of_nonneg zero_lt_one hx)
  have share : 1 / (1 + x) = 1 / log 2 - 1 := by deduce [weight, total, ne_of_gt log_pos]
  have meet : blend 2 1 x = 1 / log 2 := by unfold blend; deduce [share, total]
  have other (a : Fin 2) (ha : a ≠ 0) : μ a = 1 := by
    rwa [(by decide : ∀ a : Fin 2, a ≠ 0 → a = 1) a ha]
  have model : IsModel exponential μ := by
    rw [IsModel, Fin.forall_fin_two, first, second, exponential_meanSpace]
    exact ⟨zero_lt_two, zero_lt_one⟩
  have best : IsBestArm μ 0 := fun a ha => by rw [other a ha, first]; deduce
  refine ⟨x, g exponential.d 2 1 x, ⟨model, best, fun a => by split <;> sign, rfl,
    fun a ha => by rw [if_neg ha, first, other a ha], ?_⟩, share⟩
  have pos := d_blend_pos (model 0) (model 1) (best 1 (by decide)) hx
  have positive := div_pos zero_lt_one log_pos
  have equal : exponential.d 2 (1 / log 2 : ℝ) = exponential.d 1 (1 / log 2) := by
    rw [exponential_d zero_lt_two positive, exponential_d zero_lt_one positive,
      log_div zero_lt_two positive, log_div zero_lt_one positive, log_one]
    deduce
  rw [first, second, meet] at pos
  simp [sum_fin_two, ratio, first, second, meet, equal, div_self (ne_of_gt pos)]

theorem exponential_first_weight {μ : Fin 2 → ℝ} (first : μ 0 = 2) (second : μ 1 = 1) :
    ∃ w, IsOptimal exponential μ w ∧ w 0 = 1 / log 2 - 1 := by
  obtain ⟨x, y, C, weight⟩ := exists_certificate_exponential first second
  exact ⟨_, (C.isOptimal_iff _).2 fun _ => rfl, by simpa [sum_fin_two] using weight⟩

end BestArm
