module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Linear.HessianBounds
public import Formal.Foundation.Real.Supremum

/-!
# A function with bounded Hessians has a minimizer

With `lam I ≺ ∇²F ≺ Λ I`, two points where `F` is near its infimum are near one another. So the
boxes around all points, of a radius that shrinks with `F`, have a point in common, and `F` is least
there (`exists_minimizer`). No compactness is needed.
-/

@[expose] public section

namespace Formal.ContDiffTwo

open Tactic

variable {ℝ : Type} [Reals ℝ] {n : Nat} {F : (Fin n → ℝ) → ℝ} {lam Λ b : ℝ} (hF : ContDiffTwo F)
  (hlam : 0 < lam) (hΛ : 0 < Λ) (lower : ∀ x, lam • 1 ≺ hessian F x)
  (upper : ∀ x, hessian F x ≺ Λ • 1)

private theorem add_sub_self (x y : Fin n → ℝ) : x + (y - x) = y :=
  funext fun i => show x i + (y i - x i) = y i by ring

include hF hlam lower

/-- Strong convexity at the midpoint. -/
private theorem normSq_sub_le (bound : ∀ x, b ≤ F x) (x y : Fin n → ℝ) :
    normSq (x - y) ≤ 4 * (F x - b) / lam + 4 * (F y - b) / lam := by
  obtain ⟨mid, up, down⟩ : ∃ mid, mid + (1 / 2 : ℝ) • (x - y) = x ∧
      mid + (-1 / 2 : ℝ) • (x - y) = y := by
    refine ⟨y + (1 / 2 : ℝ) • (x - y), funext fun i => ?_, funext fun i => ?_⟩ <;>
      simp only [add_apply, smul_apply, sub_apply] <;> ring
  have right := hF.le_of_prec_hessian lower mid ((1 / 2 : ℝ) • (x - y))
  have left := hF.le_of_prec_hessian lower mid ((-1 / 2 : ℝ) • (x - y))
  rw [up, smul_dot, normSq_smul] at right
  rw [down, smul_dot, normSq_smul] at left
  rw [← add_div, le_div_iff hlam]
  deduce [left, right, bound mid]

private theorem exists_centre (bound : ∀ x, b ≤ F x) :
    ∃ c : Fin n → ℝ, ∀ x, normSq (c - x) ≤ n * (4 * (F x - b) / lam) := by
  obtain ⟨r, hr, square⟩ : ∃ r : (Fin n → ℝ) → ℝ, (∀ x, 0 ≤ r x) ∧
      ∀ x, r x ^ 2 = 4 * (F x - b) / lam :=
    ⟨fun x => sqrt (4 * (F x - b) / lam), fun _ => sqrt_nonneg _, fun x => sq_sqrt (by
      have gap := sub_nonneg.2 (bound x)
      sign)⟩
  have meet (i : Fin n) (y x : Fin n → ℝ) : x i - r x ≤ y i + r y := by
    have close := le_trans (sq_le_normSq (x - y) i) (hF.normSq_sub_le hlam lower bound x y)
    rw [← square, ← square, sub_apply] at close
    have apart : x i - y i ≤ r x + r y :=
      le_of_sq_le_sq (by deduce [close, mul_nonneg (hr x) (hr y)]) (add_nonneg (hr x) (hr y))
    linarith only [apart]
  have : Nonempty (Fin n → ℝ) := ⟨0⟩
  refine ⟨fun i => supremum fun x : Fin n → ℝ => x i - r x, fun x => ?_⟩
  rw [← sum_const, ← square]
  refine sum_le_sum fun i => ?_
  have above := sub_nonneg.2 (le_supremum (meet i x) x)
  have below := sub_nonneg.2 (supremum_le (meet i x))
  rw [sub_apply]
  deduce [mul_nonneg above below]

include hΛ upper

/-- A function with `lam I ≺ ∇²F ≺ Λ I` attains its infimum. -/
theorem exists_minimizer : ∃ c, ∀ x, F c ≤ F x := by
  obtain ⟨a, ha⟩ := hF.exists_lower_bound hlam lower
  obtain ⟨b, greatest⟩ := Reals.exists_isGLB (Set.range F) ⟨F 0, 0, rfl⟩
    ⟨a, by rintro _ ⟨x, rfl⟩; exact ha x⟩
  have bound (x) : b ≤ F x := greatest.1 _ ⟨x, rfl⟩
  obtain ⟨c, near⟩ := hF.exists_centre hlam lower bound
  obtain ⟨C, hC, small⟩ : ∃ C : ℝ, 0 < C ∧ ∀ x, F c - b ≤ (F x - b) * C := by
    have pos : 0 < 1 + Λ := add_pos_of_nonneg_of_pos zero_le_one hΛ
    refine ⟨(1 + Λ) * (n * (2 / lam)) + (1 + Λ), by sign, fun x => ?_⟩
    have descent := hF.le_of_hessian_prec upper x (c - x)
    have square := normSq_nonneg (c - x - gradient F x)
    rw [add_sub_self] at descent
    rw [normSq_sub] at square
    deduce [descent, square, hF.normSq_gradient_le hΛ upper bound x,
      mul_le_mul_of_nonneg_left (near x) (le_of_lt pos)]
  have least : b + (F c - b) / C ≤ b := greatest.2 _ (by
    rintro _ ⟨x, rfl⟩
    linarith only [(div_le_iff hC).2 (small x)])
  have attained := (div_le_iff (a := F c - b) (b := 0) hC).1 (by linarith only [least])
  exact ⟨c, fun x => by linarith only [attained, bound x]⟩

/-- The function grows at least quadratically away from a minimizer. -/
theorem normSq_sub_minimizer_le {c : Fin n → ℝ} (minimal : ∀ x, F c ≤ F x) (x : Fin n → ℝ) :
    normSq (x - c) ≤ 2 * (F x - F c) / lam := by
  have flat : gradient F c = 0 := Classical.byContradiction fun steep =>
    not_le.2 (normSq_pos steep) (by simpa using hF.normSq_gradient_le hΛ upper minimal c)
  have growth := hF.le_of_prec_hessian lower c (x - c)
  rw [add_sub_self, flat, dot_zero] at growth
  rw [le_div_iff hlam]
  linarith only [growth]

end Formal.ContDiffTwo
