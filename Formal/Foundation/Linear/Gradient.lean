module

public import Formal.Foundation.Calculus.Deriv
public import Formal.Foundation.Linear.Average
public import Formal.Foundation.Linear.EuclideanNorm
import Formal.Foundation.Order.Tactic

/-!
# Derivatives on `ℝⁿ`

The Fréchet derivative of a real function (`HasGradientAt`, `gradient`) and of a vector field
(`HasFDerivAt`, `fderiv`), the Hessian as the derivative of the gradient, and functions of class
`C²`. Derivatives are unique, obey the chain rule along a line, and commute with averages.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open Matrix

variable {ℝ α : Type} [Reals ℝ] {n : Nat}

/-- `f` has the gradient `g` at `x`: `f (x + h) = f x + gᵀ h + o(‖h‖)`. -/
def HasGradientAt (f : (Fin n → ℝ) → ℝ) (g x : Fin n → ℝ) : Prop :=
  IsLittleOAtZero (fun h => f (x + h) - f x - g ⬝ᵥ h) euclideanNorm

/-- The vector field `G` has the Fréchet derivative `A` at `x`: `G (x + h) = G x + A h + o(‖h‖)`. -/
def HasFDerivAt (G : (Fin n → ℝ) → Fin n → ℝ) (A : Matrix n ℝ) (x : Fin n → ℝ) : Prop :=
  IsLittleOAtZero (fun h => euclideanNorm (G (x + h) - G x - A *ᵥ h)) euclideanNorm

open Classical in
/-- The gradient of `f` at `x`. It is `0` where `f` has none. -/
noncomputable def gradient (f : (Fin n → ℝ) → ℝ) (x : Fin n → ℝ) : Fin n → ℝ :=
  if h : ∃ g, HasGradientAt f g x then h.choose else 0

open Classical in
/-- The Fréchet derivative of the vector field `G` at `x`. It is `0` where `G` has none. -/
noncomputable def fderiv (G : (Fin n → ℝ) → Fin n → ℝ) (x : Fin n → ℝ) : Matrix n ℝ :=
  if h : ∃ A, HasFDerivAt G A x then h.choose else .of fun _ _ => 0

/-- The Hessian: the derivative of the gradient. It is `0` where the gradient has none. -/
noncomputable def hessian (f : (Fin n → ℝ) → ℝ) : (Fin n → ℝ) → Matrix n ℝ := fderiv (gradient f)

/-- `f` is twice continuously differentiable on `ℝⁿ`. -/
structure ContDiffTwo (f : (Fin n → ℝ) → ℝ) : Prop where
  /-- The function is differentiable. -/
  hasGradientAt : ∀ x, HasGradientAt f (gradient f x) x
  /-- So is its gradient. -/
  hasFDerivAt : ∀ x, HasFDerivAt (gradient f) (hessian f x) x
  /-- The Hessian is continuous. -/
  continuousAt : ∀ x i j, EuclideanContinuousAt (hessian f · i j) x

variable {f : (Fin n → ℝ) → ℝ} {G : (Fin n → ℝ) → Fin n → ℝ} {g g' x v : Fin n → ℝ}
  {A B : Matrix n ℝ}

/-- The rows of the derivative are the gradients of the coordinates. -/
theorem hasFDerivAt_iff : HasFDerivAt G A x ↔ ∀ i, HasGradientAt (G · i) (A i) x :=
  IsLittleOAtZero.euclideanNorm_iff

/-- The chain rule along a line. -/
theorem HasGradientAt.hasDerivAt_line {t : ℝ} (hf : HasGradientAt f g (x + t • v)) :
    HasDerivAt (fun t : ℝ => f (x + t • v)) (g ⬝ᵥ v) t := by
  intro ε hε
  obtain ⟨δ, hδ, small⟩ := hf.along_line v hε
  refine ⟨δ, hδ, fun u near => ?_⟩
  have point : x + t • v + (u - t) • v = x + u • v := funext fun i => by
    simp only [add_apply, smul_apply]
    deduce
  simpa only [point, dot_smul, mul_comm (u - t)] using small _ near

/-- The gradient is unique. -/
theorem HasGradientAt.unique (h : HasGradientAt f g x) (h' : HasGradientAt f g' x) : g = g' := by
  funext i
  rw [← add_zero_smul x (basisVector i)] at h h'
  simpa using h.hasDerivAt_line.unique h'.hasDerivAt_line

/-- The Jacobian is unique. -/
theorem HasFDerivAt.unique (hA : HasFDerivAt G A x) (hB : HasFDerivAt G B x) : A = B :=
  Matrix.ext fun i => congrFun ((hasFDerivAt_iff.1 hA i).unique (hasFDerivAt_iff.1 hB i))

/-- `gradient` is the gradient, where there is one. -/
theorem HasGradientAt.gradient_eq (h : HasGradientAt f g x) : gradient f x = g := by
  rw [gradient, dif_pos ⟨g, h⟩]
  exact (Exists.choose_spec (p := (HasGradientAt f · x)) _).unique h

/-- `fderiv` is the Jacobian, where there is one. -/
theorem HasFDerivAt.fderiv_eq (h : HasFDerivAt G A x) : fderiv G x = A := by
  rw [fderiv, dif_pos ⟨A, h⟩]
  exact (Exists.choose_spec (p := (HasFDerivAt G · x)) _).unique h

/-- A function with a gradient is continuous. -/
theorem HasGradientAt.continuousAt (hf : HasGradientAt f g x) : EuclideanContinuousAt f x := by
  have linear : IsLittleOAtZero (g ⬝ᵥ ·) fun _ => 1 :=
    isLittleOAtZero_of_le (euclideanNorm_nonneg g) (by simpa using abs_dot_le g)
  refine (linear.add (s := fun h => f (x + h) - f x - g ⬝ᵥ h) fun ε hε => ?_).congr
    fun _ => by ring
  obtain ⟨δ, hδ, small⟩ := hf ε hε
  refine ⟨min δ 1, lt_min hδ zero_lt_one, fun h near => ?_⟩
  calc _ ≤ ε * |euclideanNorm h| := small h (lt_of_lt_of_le near (min_le_left _ _))
    _ ≤ ε * |1| := by
      rw [abs_euclideanNorm, abs_one]
      exact mul_le_mul_of_nonneg_left (le_trans (le_of_lt near) (min_le_right _ _)) (le_of_lt hε)

/-- The chain rule along a line, for a vector field paired with a fixed vector. -/
theorem HasFDerivAt.hasDerivAt_line {t : ℝ} (hG : HasFDerivAt G A (x + t • v)) (u : Fin n → ℝ) :
    HasDerivAt (fun t : ℝ => u ⬝ᵥ G (x + t • v)) (u ⬝ᵥ A *ᵥ v) t := by
  rw [← transpose_mulVec_dot]
  refine HasGradientAt.hasDerivAt_line (f := fun y => u ⬝ᵥ G y) ?_
  refine (IsLittleOAtZero.sum fun i => (hasFDerivAt_iff.1 hG i).const_mul (u i)).congr fun h => ?_
  simp only [transpose_mulVec_dot, ← dot_sub]
  rfl

/-- To show that `f` is `C²`, exhibit its two derivatives. -/
theorem contDiffTwo_of_hasFDerivAt {H : (Fin n → ℝ) → Matrix n ℝ}
    (first : ∀ x, HasGradientAt f (G x) x) (second : ∀ x, HasFDerivAt G (H x) x)
    (continuous : ∀ x i j, EuclideanContinuousAt (H · i j) x) :
    ContDiffTwo f ∧ gradient f = G ∧ hessian f = H := by
  obtain rfl : gradient f = G := funext fun x => (first x).gradient_eq
  obtain rfl : hessian f = H := funext fun x => (second x).fderiv_eq
  exact ⟨⟨first, second, continuous⟩, rfl, rfl⟩

/-- The gradient of an average is the average of the gradients. -/
theorem HasGradientAt.average {f : α → (Fin n → ℝ) → ℝ} {g : α → Fin n → ℝ}
    (hf : ∀ a, HasGradientAt (f a) (g a) x) (l : List α) :
    HasGradientAt (fun y => average l (f · y)) (vectorAverage l g) x :=
  (IsLittleOAtZero.average hf l).congr fun h => by
    simp only [average_sub, dot_comm _ h, dot_vectorAverage]

/-- An average of `C²` functions is `C²`, and its derivatives are the averages of theirs. -/
theorem contDiffTwo_average {f : α → (Fin n → ℝ) → ℝ} (hf : ∀ a, ContDiffTwo (f a)) (l : List α) :
    ContDiffTwo (fun x => average l (f · x)) ∧
      gradient (fun x => average l (f · x)) = (fun x => vectorAverage l fun a => gradient (f a) x) ∧
      hessian (fun x => average l (f · x)) = fun x => matrixAverage l fun a => hessian (f a) x :=
  contDiffTwo_of_hasFDerivAt (fun x => .average (fun a => (hf a).hasGradientAt x) l)
    (fun x => hasFDerivAt_iff.2 fun i =>
      .average (fun a => hasFDerivAt_iff.1 ((hf a).hasFDerivAt x) i) l)
    fun x i j => (IsLittleOAtZero.average (fun a => (hf a).continuousAt x i j) l).congr
      fun _ => average_sub _ _ _

/-- The function `c ‖x - a‖² / 2` is `C²`, with the gradient `c (x - a)` and the Hessian `c I`. -/
theorem contDiffTwo_normSq (c : ℝ) (a : Fin n → ℝ) :
    ContDiffTwo (fun x => c / 2 * normSq (x - a)) ∧
      gradient (fun x => c / 2 * normSq (x - a)) = (fun x => c • (x - a)) ∧
      hessian (fun x => c / 2 * normSq (x - a)) = fun _ => c • 1 := by
  refine contDiffTwo_of_hasFDerivAt (fun x => ?_) (fun x => hasFDerivAt_iff.2 fun i => ?_)
    fun _ _ _ => .of_eq_zero fun _ => sub_self _
  · have square : IsLittleOAtZero (normSq : (Fin n → ℝ) → ℝ) euclideanNorm :=
      isLittleOAtZero_of_le zero_le_one fun h => le_of_eq (by
        rw [abs_euclideanNorm, one_mul, euclideanNorm, mul_self_sqrt (by sign),
          abs_of_nonneg (by sign)])
    refine (square.const_mul (c / 2)).congr fun h => ?_
    simp only [normSq_sub, normSq_add, add_dot, smul_dot, sub_dot, dot_comm h a]
    ring
  · refine .of_eq_zero fun h => ?_
    rw [← mulVec, smul_mulVec, one_mulVec]
    simp only [smul_apply, sub_apply, add_apply]
    ring

end Formal
