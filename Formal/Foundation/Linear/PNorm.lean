module

public import Formal.Foundation.Linear.EuclideanNorm
public import Formal.Foundation.Linear.L1Space

/-!
# Coordinate vectors under the 1-norm, the 2-norm or the maximum norm

`PSpace ℝ p n` is `ℝⁿ` under the norm `p`. By Hölder's inequality, the functional `x ↦ w ⬝ᵥ x` has
an operator norm of at most the conjugate norm of `w` (`PSpace.opNorm_dual_le`).
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- The greatest absolute coordinate, and `0` if there is none. -/
def maxNorm : {n : Nat} → (Fin n → ℝ) → ℝ
  | 0, _ => 0
  | n + 1, x => max |x 0| (maxNorm fun i : Fin n => x i.succ)

/-- The maximum norm is the least nonnegative bound on the coordinates. -/
theorem maxNorm_le_iff {x : Fin n → ℝ} {c : ℝ} : maxNorm x ≤ c ↔ 0 ≤ c ∧ ∀ i, |x i| ≤ c := by
  induction n with
  | zero => simp [maxNorm]
  | succ n ih =>
    rw [maxNorm, Fin.forall_fin_succ, and_left_comm, ← ih]
    exact ⟨fun h => ⟨le_trans (le_max_left _ _) h, le_trans (le_max_right _ _) h⟩,
      fun h => max_le h.1 h.2⟩

/-- The maximum norm is nonnegative. -/
theorem maxNorm_nonneg (x : Fin n → ℝ) : 0 ≤ maxNorm x := (maxNorm_le_iff.1 (le_refl _)).1

/-- No coordinate exceeds the maximum norm. -/
theorem abs_apply_le_maxNorm (x : Fin n → ℝ) (i : Fin n) : |x i| ≤ maxNorm x :=
  (maxNorm_le_iff.1 (le_refl _)).2 i

private theorem maxNorm_smul (a : ℝ) (x : Fin n → ℝ) : maxNorm (a • x) = |a| * maxNorm x := by
  induction n with
  | zero => simp [maxNorm]
  | succ n ih =>
    have rest : (maxNorm fun i : Fin n => (a • x) i.succ) = _ := ih fun i => x i.succ
    rw [maxNorm, maxNorm, rest, smul_apply, abs_mul]
    rcases le_total (a := |x 0|) (b := maxNorm fun i : Fin n => x i.succ) with h | h
    · rw [max_eq_right h, max_eq_right (mul_le_mul_of_nonneg_left h (abs_nonneg a))]
    · rw [max_eq_left h, max_eq_left (mul_le_mul_of_nonneg_left h (abs_nonneg a))]

/-- The three usual norms on coordinates. -/
inductive PNorm
  /-- The sum of the absolute values. -/
  | one
  /-- The root of the sum of the squares. -/
  | two
  /-- The greatest absolute value. -/
  | max

namespace PNorm

/-- The norm `p` of `x`. -/
noncomputable def of : PNorm → (Fin n → ℝ) → ℝ
  | one, x => ∑ i, |x i|
  | two, x => euclideanNorm x
  | max, x => maxNorm x

/-- The norm of the conjugate exponent. -/
def conjugate : PNorm → PNorm
  | one => max
  | two => two
  | max => one

/-- No coordinate exceeds the norm. -/
theorem abs_apply_le (p : PNorm) (x : Fin n → ℝ) (i : Fin n) : |x i| ≤ p.of x :=
  match p with
  | one => single_le_sum (fun j => abs_nonneg (x j)) i
  | two => abs_apply_le_euclideanNorm x i
  | max => abs_apply_le_maxNorm x i

/-- Hölder's inequality. -/
theorem dot_le (p : PNorm) (w x : Fin n → ℝ) : w ⬝ᵥ x ≤ p.conjugate.of w * p.of x := by
  cases p
  · exact L1Space.dot_le_mul_norm (abs_apply_le_maxNorm w) x
  · exact le_trans (le_abs_self _) (abs_dot_le w x)
  · rw [dot_comm, mul_comm]
    exact L1Space.dot_le_mul_norm (abs_apply_le_maxNorm x) w

/-- Each norm is absolutely homogeneous. -/
theorem of_smul (p : PNorm) (a : ℝ) (x : Fin n → ℝ) : p.of (a • x) = |a| * p.of x :=
  match p with
  | one => norm_smul a (L1Space.of x)
  | two => euclideanNorm_smul a x
  | max => maxNorm_smul a x

private theorem of_add_le (p : PNorm) (x y : Fin n → ℝ) : p.of (x + y) ≤ p.of x + p.of y :=
  match p with
  | one => norm_add_le (L1Space.of x) (L1Space.of y)
  | two => euclideanNorm_add_le x y
  | max => maxNorm_le_iff.2 ⟨add_nonneg (maxNorm_nonneg x) (maxNorm_nonneg y), fun i =>
      le_trans (abs_add_le _ _) (add_le_add (abs_apply_le_maxNorm x i) (abs_apply_le_maxNorm y i))⟩

end PNorm

/-- `ℝⁿ` under the norm `p`. -/
def PSpace (ℝ : Type) (_p : PNorm) (n : Nat) : Type := Fin n → ℝ

namespace PSpace

/-- The point with the given coordinates. -/
def of (p : PNorm) (x : Fin n → ℝ) : PSpace ℝ p n := x

noncomputable instance (p : PNorm) : NormedSpace ℝ (PSpace ℝ p n) where
  toVectorSpace := VectorSpace.coordinates ℝ n
  norm := p.of
  eq_zero_of_norm_eq_zero {x} h := funext fun i => Classical.not_not.1 fun hx =>
    not_le.2 (abs_pos.2 hx) (le_trans (p.abs_apply_le x i) (le_of_eq h))
  norm_smul := p.of_smul
  norm_add_le := by exact p.of_add_le

/-- The functional `x ↦ w ⬝ᵥ x`. -/
def dual (p : PNorm) (w : Fin n → ℝ) : Dual ℝ (PSpace ℝ p n) where
  toFun x := w ⬝ᵥ x
  map_add := dot_add w
  map_smul a := dot_smul a w
  bounded := ⟨_, p.dot_le w⟩

/-- The functional, on coordinates. -/
@[simp] theorem dual_of (p : PNorm) (w x : Fin n → ℝ) : dual p w (of p x) = w ⬝ᵥ x := (rfl)

/-- The operator norm is at most the conjugate norm. -/
theorem opNorm_dual_le (p : PNorm) (w : Fin n → ℝ) : (dual p w).opNorm ≤ p.conjugate.of w :=
  Dual.opNorm_le _ (norm_nonneg (of p.conjugate w)) (p.dot_le w)

end PSpace

end Formal
