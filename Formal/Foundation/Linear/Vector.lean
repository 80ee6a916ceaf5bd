module

public import Formal.Foundation.Finite.SumOrder
import Formal.Foundation.Order.Tactic

/-!
# Coordinate vectors

Vectors are functions `Fin n → K`, with the operations taken coordinate by coordinate and the
Euclidean inner product `u ⬝ᵥ v`. All of it is computable, in any ordered field.

The main result is the Cauchy-Schwarz inequality, `dot_sq_le`.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open scoped NatExponent

variable {K : Type} [OrderedField K] {n : Nat}

scoped instance instZeroVector : Zero (Fin n → K) := ⟨fun _ => 0⟩
scoped instance instAddVector : Add (Fin n → K) := ⟨fun u v i => u i + v i⟩
scoped instance instSubVector : Sub (Fin n → K) := ⟨fun u v i => u i - v i⟩
scoped instance instNegVector : Neg (Fin n → K) := ⟨fun u i => -u i⟩
scoped instance instSMulVector : SMul K (Fin n → K) := ⟨fun c u i => c * u i⟩

/-- The Euclidean inner product, written `u ⬝ᵥ v`. -/
def dot (u v : Fin n → K) : K := ∑ i, u i * v i

@[inherit_doc] scoped infixl:72 " ⬝ᵥ " => dot

/-- The square of the Euclidean norm. -/
def normSq (u : Fin n → K) : K := u ⬝ᵥ u

/-- The vector with `1` at the coordinate `j` and `0` elsewhere. -/
def basisVector (j : Fin n) : Fin n → K := fun i => if i = j then 1 else 0

variable (c : K) (u v w : Fin n → K) (i : Fin n)

@[simp] theorem zero_apply : (0 : Fin n → K) i = 0 := rfl
@[simp] theorem add_apply : (u + v) i = u i + v i := rfl
@[simp] theorem sub_apply : (u - v) i = u i - v i := rfl
@[simp] theorem smul_apply : (c • u) i = c * u i := rfl

@[simp] theorem add_zero_smul (x v : Fin n → K) : x + (0 : K) • v = x := funext fun _ => by simp

theorem add_one_smul (x v : Fin n → K) : x + (1 : K) • v = x + v := funext fun _ => by simp

/-- The dot product is symmetric. -/
theorem dot_comm : u ⬝ᵥ v = v ⬝ᵥ u := sum_congr fun _ => mul_comm _ _

/-- The dot product is additive on the left. -/
theorem add_dot : (u + v) ⬝ᵥ w = u ⬝ᵥ w + v ⬝ᵥ w := by simp [dot, add_mul, sum_add_distrib]

/-- The dot product keeps differences on the left. -/
theorem sub_dot : (u - v) ⬝ᵥ w = u ⬝ᵥ w - v ⬝ᵥ w := by simp [dot, sub_mul, sum_sub_distrib]

/-- A scalar moves out of the left of a dot product. -/
theorem smul_dot : (c • u) ⬝ᵥ v = c * (u ⬝ᵥ v) := by simp [dot, mul_sum, mul_assoc]

/-- The dot product is additive on the right. -/
theorem dot_add : u ⬝ᵥ (v + w) = u ⬝ᵥ v + u ⬝ᵥ w := by simp only [dot_comm u, add_dot]

/-- The dot product keeps differences on the right. -/
theorem dot_sub : u ⬝ᵥ (v - w) = u ⬝ᵥ v - u ⬝ᵥ w := by simp only [dot_comm u, sub_dot]

/-- A scalar moves out of the right of a dot product. -/
theorem dot_smul : u ⬝ᵥ (c • v) = c * (u ⬝ᵥ v) := by simp only [dot_comm u, smul_dot]

@[simp] theorem zero_dot : 0 ⬝ᵥ u = 0 := by simp [dot]
@[simp] theorem dot_zero : u ⬝ᵥ 0 = 0 := by simp [dot]

@[simp] theorem basisVector_dot : basisVector i ⬝ᵥ u = u i :=
  (sum_eq_single i fun j hj => by simp [basisVector, hj]).trans (by simp [basisVector])

@[simp] theorem dot_basisVector : u ⬝ᵥ basisVector i = u i := by rw [dot_comm, basisVector_dot]

/-- A basis vector is not zero. -/
theorem basisVector_ne_zero (i : Fin n) : (basisVector i : Fin n → K) ≠ 0 := fun h =>
  ne_of_gt (zero_lt_one (K := K)) (by simpa [basisVector] using congrFun h i)

/-- A basis vector has length one. -/
theorem normSq_basisVector : normSq (basisVector i : Fin n → K) = 1 :=
  (basisVector_dot _ _).trans (if_pos rfl)

/-- Vectors are summed coordinate by coordinate. -/
theorem sum_vector_apply {m : Nat} (x : Fin m → Fin n → K) (i : Fin n) :
    (∑ j, x j) i = ∑ j, x j i := by
  induction m with
  | zero => rfl
  | succ m ih => exact congrArg (· + _) (ih _)

/-- A vector, expanded in the standard basis. -/
theorem eq_sum_basisVector : u = ∑ j, u j • (basisVector j : Fin n → K) := by
  funext i
  rw [sum_vector_apply, sum_eq_single i fun j hj => by simp [basisVector, hj.symm]]
  simp [basisVector]

/-- A squared length is nonnegative. -/
theorem normSq_nonneg : 0 ≤ normSq u := sum_nonneg fun _ => mul_self_nonneg _

instance : Sign.Nonneg (normSq u) := ⟨normSq_nonneg u⟩

/-- No squared coordinate exceeds the squared length. -/
theorem sq_le_normSq : u i ^ 2 ≤ normSq u :=
  calc u i ^ 2 = u i * u i := pow_two _
    _ ≤ ∑ j, u j * u j := single_le_sum (fun j => mul_self_nonneg (u j)) i

/-- A nonzero vector has a positive squared length. -/
theorem normSq_pos {u : Fin n → K} (h : u ≠ 0) : 0 < normSq u := by
  obtain ⟨i, hi⟩ := Classical.not_forall.1 (mt funext h)
  exact lt_of_lt_of_le (sq_pos_of_ne_zero hi) (sq_le_normSq u i)

/-- A vector with a positive dot product has a positive squared length. -/
theorem normSq_pos_of_dot_pos {y s : Fin n → K} (h : 0 < y ⬝ᵥ s) : 0 < normSq y :=
  normSq_pos fun zero => ne_of_gt h (by rw [zero, zero_dot])

/-- The squared length of a multiple. -/
theorem normSq_smul : normSq (c • u) = c ^ 2 * normSq u := by
  simp only [normSq, smul_dot, dot_smul, pow_two, mul_assoc]

/-- The squared length of a sum. -/
theorem normSq_add : normSq (u + v) = normSq u + 2 * (u ⬝ᵥ v) + normSq v := by
  simp only [normSq, add_dot, dot_add, dot_comm v u]
  ring

/-- The squared length of a difference. -/
theorem normSq_sub : normSq (u - v) = normSq u - 2 * (u ⬝ᵥ v) + normSq v := by
  simp only [normSq, sub_dot, dot_sub, dot_comm v u]
  ring

/-- The Cauchy-Schwarz inequality. -/
theorem dot_sq_le : (u ⬝ᵥ v) ^ 2 ≤ normSq u * normSq v := by
  refine sq_le_mul_of_quadratic_nonneg (normSq_nonneg u) fun t => ?_
  have nonneg := normSq_nonneg (t • u + v)
  rwa [normSq_add, normSq_smul, smul_dot] at nonneg

/-- Bessel's inequality, for `s` and a vector `z` that is orthogonal to it. -/
theorem bessel_inequality {y s z : Fin n → K} (hs : 0 < normSq s) (orthogonal : z ⬝ᵥ s = 0) :
    (y ⬝ᵥ s) ^ 2 * normSq z + (z ⬝ᵥ y) ^ 2 * normSq s ≤ normSq y * normSq s * normSq z := by
  have cauchy := sub_nonneg.2 (dot_sq_le z (normSq s • y - (y ⬝ᵥ s) • s))
  simp only [normSq_sub, normSq_smul, dot_sub, dot_smul, smul_dot, orthogonal] at cauchy
  exact le_of_sub_eq (div_nonneg cauchy (le_of_lt hs)) (by deduce [hs])

end Formal
