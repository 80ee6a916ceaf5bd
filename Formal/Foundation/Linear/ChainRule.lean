module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Linear.Gradient

/-!
# Sums of smooth functions, and functions of one linear form

A sum of `C²` functions is `C²` (`ContDiffTwo.add`), and so is `x ↦ φ (aᵀx)` for a `C²` function `φ`
of one variable (`contDiffTwo_comp_dot`).
-/

@[expose] public section

namespace Formal

open Matrix Tactic

variable {ℝ : Type} [Reals ℝ] {n : Nat} {f g : (Fin n → ℝ) → ℝ} {u v x : Fin n → ℝ}

/-- The gradient of a sum. -/
theorem HasGradientAt.add (hf : HasGradientAt f u x) (hg : HasGradientAt g v x) :
    HasGradientAt (fun y => f y + g y) (u + v) x :=
  (IsLittleOAtZero.add hf hg).congr fun h => by rw [add_dot]; ring

/-- A sum of `C²` functions is `C²`, and its Hessian is the sum of theirs. -/
theorem ContDiffTwo.add (hf : ContDiffTwo f) (hg : ContDiffTwo g) :
    ContDiffTwo (fun x => f x + g x) ∧
      gradient (fun x => f x + g x) = (fun x => gradient f x + gradient g x) ∧
      hessian (fun x => f x + g x) = fun x => hessian f x + hessian g x :=
  contDiffTwo_of_hasFDerivAt (fun x => (hf.hasGradientAt x).add (hg.hasGradientAt x))
    (fun x => hasFDerivAt_iff.2 fun i =>
      (hasFDerivAt_iff.1 (hf.hasFDerivAt x) i).add (hasFDerivAt_iff.1 (hg.hasFDerivAt x) i))
    fun x i j => (IsLittleOAtZero.add (hf.continuousAt x i j) (hg.continuousAt x i j)).congr
      fun _ => by simp only [add_entry]; ring

/-- What is continuous at `aᵀx` is so as a function of `x`. -/
private theorem ContinuousAt.comp_dot {φ : ℝ → ℝ} {a : Fin n → ℝ} (hφ : ContinuousAt φ (a ⬝ᵥ x)) :
    EuclideanContinuousAt (fun y => φ (a ⬝ᵥ y)) x := fun ε hε => by
  obtain ⟨δ, hδ, small⟩ := hφ ε hε
  refine ⟨δ / (euclideanNorm a + 1), by sign, fun h near => ?_⟩
  rw [abs_one, mul_one]
  refine le_of_lt (small _ ?_)
  rw [show a ⬝ᵥ (x + h) - a ⬝ᵥ x = a ⬝ᵥ h by rw [dot_add]; ring]
  exact lt_of_le_of_lt (abs_dot_le a h) (mul_lt_of_lt_div (by sign) (by sign) near)

/-- The chain rule for a function of one linear form. -/
theorem HasDerivAt.comp_dot {φ : ℝ → ℝ} {d : ℝ} {a : Fin n → ℝ} (hφ : HasDerivAt φ d (a ⬝ᵥ x)) :
    HasGradientAt (fun y => φ (a ⬝ᵥ y)) (d • a) x := fun ε hε => by
  obtain ⟨slope, continuous, rfl, factor⟩ := hasDerivAt_iff_slope.1 hφ
  obtain ⟨δ, hδ, small⟩ := (IsLittleOAtZero.const_mul continuous.comp_dot (euclideanNorm a)) ε hε
  refine ⟨δ, hδ, fun h near => ?_⟩
  have close := mul_le_mul_of_nonneg_right (small h near) (euclideanNorm_nonneg h)
  have rest : φ (a ⬝ᵥ (x + h)) - φ (a ⬝ᵥ x) - slope (a ⬝ᵥ x) • a ⬝ᵥ h =
      (slope (a ⬝ᵥ (x + h)) - slope (a ⬝ᵥ x)) * (a ⬝ᵥ h) := by
    rw [factor, smul_dot, dot_add]
    ring
  simp only [abs_mul, abs_one, abs_euclideanNorm] at close
  simp only [rest, abs_mul, abs_euclideanNorm]
  refine le_trans (mul_le_mul_of_nonneg_left (abs_dot_le a h) (abs_nonneg _)) ?_
  linarith only [close]

/-- `x ↦ φ (aᵀx)` is `C²`, with the gradient `φ' a` and the Hessian `φ'' a aᵀ`. -/
theorem contDiffTwo_comp_dot {φ φ' φ'' : ℝ → ℝ} (first : ∀ t, HasDerivAt φ (φ' t) t)
    (second : ∀ t, HasDerivAt φ' (φ'' t) t) (continuous : ∀ t, ContinuousAt φ'' t)
    (a : Fin n → ℝ) :
    ContDiffTwo (fun x => φ (a ⬝ᵥ x)) ∧
      gradient (fun x => φ (a ⬝ᵥ x)) = (fun x => φ' (a ⬝ᵥ x) • a) ∧
      hessian (fun x => φ (a ⬝ᵥ x)) = fun x => φ'' (a ⬝ᵥ x) • vecMulVec a a := by
  refine contDiffTwo_of_hasFDerivAt (fun x => (first _).comp_dot)
    (fun x => hasFDerivAt_iff.2 fun i => ?_)
    fun x i j => ((continuous _).mul (continuousAt_const (a i * a j) _)).comp_dot
  rw [show (φ'' (a ⬝ᵥ x) • vecMulVec a a) i = (φ'' (a ⬝ᵥ x) * a i) • a from
    funext fun _ => (mul_assoc _ _ _).symm]
  exact ((second _).mul_const (a i)).comp_dot

end Formal
