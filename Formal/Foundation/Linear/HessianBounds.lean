module

public import Formal.Foundation.Calculus.MeanValue
public import Formal.Foundation.Linear.Gradient
import Formal.Foundation.Order.Tactic

/-!
# What bounds on the Hessian say of a function

With `lam I ≺ ∇²F ≺ Λ I` everywhere, `F` lies between two quadratics around each point
(`le_of_hessian_prec`, `le_of_prec_hessian`). So the squared norm of the gradient is comparable to
the distance of `F` from its infimum, and it is unbounded.
-/

@[expose] public section

namespace Formal.ContDiffTwo

open Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {n : Nat} {F : (Fin n → ℝ) → ℝ} {lam Λ : ℝ} (hF : ContDiffTwo F)

include hF

/-- The descent lemma: an upper bound on the Hessian gives a quadratic above the function. -/
theorem le_of_hessian_prec (upper : ∀ x, hessian F x ≺ Λ • 1) (x h : Fin n → ℝ) :
    F (x + h) ≤ F x + h ⬝ᵥ gradient F x + Λ * normSq h / 2 := by
  have taylor := taylor_le_unit
    (fun t => dot_comm _ h ▸ (hF.hasGradientAt (x + t • h)).hasDerivAt_line)
    (fun t => (hF.hasFDerivAt (x + t • h)).hasDerivAt_line h) fun _ => (upper _).dot_mulVec_le h
  rwa [add_zero_smul, add_one_smul] at taylor

/-- Strong convexity: a lower bound on the Hessian gives a quadratic below the function. -/
theorem le_of_prec_hessian (lower : ∀ x, lam • 1 ≺ hessian F x) (x h : Fin n → ℝ) :
    F x + h ⬝ᵥ gradient F x + lam * normSq h / 2 ≤ F (x + h) := by
  have taylor := le_taylor_unit
    (fun t => dot_comm _ h ▸ (hF.hasGradientAt (x + t • h)).hasDerivAt_line)
    (fun t => (hF.hasFDerivAt (x + t • h)).hasDerivAt_line h) fun _ => (lower _).le_dot_mulVec h
  rwa [add_zero_smul, add_one_smul] at taylor

/-- The Polyak-Łojasiewicz inequality, against any point `y`. -/
theorem sub_le_normSq_gradient (hlam : 0 < lam) (lower : ∀ x, lam • 1 ≺ hessian F x)
    (x y : Fin n → ℝ) : 2 * lam * (F x - F y) ≤ normSq (gradient F x) := by
  have below := mul_le_mul_of_nonneg_left (hF.le_of_prec_hessian lower x (y - x)) (le_of_lt hlam)
  have square := normSq_nonneg (lam • (y - x) + gradient F x)
  rw [show x + (y - x) = y from funext fun i => show x i + (y i - x i) = y i by deduce] at below
  rw [normSq_add, normSq_smul, smul_dot] at square
  deduce [below, square]

/-- The gradient is small where the function is near a lower bound `b`. -/
theorem normSq_gradient_le (hΛ : 0 < Λ) (upper : ∀ x, hessian F x ≺ Λ • 1) {b : ℝ}
    (bound : ∀ x, b ≤ F x) (x : Fin n → ℝ) : normSq (gradient F x) ≤ 2 * Λ * (F x - b) := by
  have descent := sub_nonneg.2
    (le_trans (bound _) (hF.le_of_hessian_prec upper x ((-1 / Λ) • gradient F x)))
  rw [smul_dot, normSq_smul, ← normSq] at descent
  exact le_of_sub_eq (mul_nonneg (a := 2 * Λ) (by sign) descent) (by field_simp)

/-- A strongly convex function is bounded below. -/
theorem exists_lower_bound (hlam : 0 < lam) (lower : ∀ x, lam • 1 ≺ hessian F x) :
    ∃ b, ∀ x, b ≤ F x := by
  refine ⟨F 0 - normSq (gradient F 0) / (2 * lam), fun x => ?_⟩
  have dominated := sub_nonneg.2 (hF.sub_le_normSq_gradient hlam lower 0 x)
  exact le_of_sub_eq (div_nonneg (b := 2 * lam) dominated (by sign)) (by grind only)

omit hF in
private theorem exists_lt_quadratic (hlam : 0 < lam) (g c : ℝ) :
    ∃ t, c < t * (g + lam * t / 2) := by
  obtain ⟨t, ht, steep⟩ : ∃ t : ℝ, 1 ≤ t ∧ 2 * (|c| + 1 - g) / lam ≤ t :=
    ⟨_, le_max_left _ _, le_max_right _ _⟩
  have slope : |c| < g + lam * t / 2 := by
    generalize |c| = m at steep
    deduce [(div_le_iff hlam).1 steep]
  have grows := mul_le_mul_of_nonneg_right ht (le_trans (abs_nonneg c) (le_of_lt slope))
  rw [one_mul] at grows
  exact ⟨t, lt_of_le_of_lt (le_abs_self c) (lt_of_lt_of_le slope grows)⟩

/-- The gradient of a strongly convex function is unbounded, except on `ℝ⁰`. -/
theorem exists_lt_normSq_gradient (hn : 1 ≤ n) (hlam : 0 < lam)
    (lower : ∀ x, lam • 1 ≺ hessian F x) (c : ℝ) : ∃ x, c < normSq (gradient F x) := by
  let i : Fin n := ⟨0, hn⟩
  obtain ⟨t, far⟩ := exists_lt_quadratic hlam (gradient F 0 i) (c / (2 * lam))
  have growth := hF.le_of_prec_hessian lower 0 (t • basisVector i)
  rw [smul_dot, normSq_smul, normSq_basisVector, basisVector_dot] at growth
  refine ⟨0 + t • basisVector i, lt_of_lt_of_le ?_ (hF.sub_le_normSq_gradient hlam lower _ 0)⟩
  rw [mul_comm, ← div_lt_iff (mul_pos zero_lt_two hlam)]
  refine lt_of_lt_of_le far ?_
  deduce [growth]

end Formal.ContDiffTwo
