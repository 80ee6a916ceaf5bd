module

public import Formal.Foundation.Calculus.Sqrt
public import Formal.Foundation.Finite.Average
public import Formal.Foundation.Linear.Vector
import Formal.Foundation.Order.Tactic

/-!
# The Euclidean norm, and functions that are small near the origin

`IsLittleOAtZero r g` is `r(h) = o(g(h))` as `h → 0` in `ℝⁿ`. Continuity and derivatives on `ℝⁿ` are
instances of it, and inherit its closure under sums and multiples.
-/

@[expose] public section

namespace Formal

open Formal.Tactic

variable {ℝ α : Type} [Reals ℝ] {n : Nat}

/-- The Euclidean norm. -/
noncomputable def euclideanNorm (v : Fin n → ℝ) : ℝ := sqrt (normSq v)

/-- The Euclidean norm is nonnegative. -/
theorem euclideanNorm_nonneg (v : Fin n → ℝ) : 0 ≤ euclideanNorm v := sqrt_nonneg _

instance (v : Fin n → ℝ) : Sign.Nonneg (euclideanNorm v) := ⟨euclideanNorm_nonneg v⟩

@[simp] theorem abs_euclideanNorm (v : Fin n → ℝ) : |euclideanNorm v| = euclideanNorm v :=
  abs_of_nonneg (euclideanNorm_nonneg v)

/-- The Euclidean norm of a multiple. -/
theorem euclideanNorm_smul (c : ℝ) (v : Fin n → ℝ) :
    euclideanNorm (c • v) = |c| * euclideanNorm v := by
  rw [euclideanNorm, normSq_smul, sqrt_mul (by sign) (by sign), sqrt_sq_eq_abs, euclideanNorm]

/-- No coordinate exceeds the Euclidean norm. -/
theorem abs_apply_le_euclideanNorm (v : Fin n → ℝ) (i : Fin n) : |v i| ≤ euclideanNorm v :=
  calc |v i| = sqrt (v i ^ 2) := (sqrt_sq_eq_abs _).symm
    _ ≤ sqrt (normSq v) := sqrt_le_sqrt (sq_le_normSq v i)

/-- The Euclidean norm is at most the ℓ¹ norm. -/
theorem euclideanNorm_le_sum_abs (v : Fin n → ℝ) : euclideanNorm v ≤ ∑ i, |v i| := by
  rw [euclideanNorm, sqrt_le_left (by sign), pow_two, sum_mul]
  refine sum_le_sum fun i => ?_
  rw [← pow_two, ← sq_abs, pow_two]
  exact mul_le_mul_of_nonneg_left (single_le_sum (fun j => abs_nonneg (v j)) i) (abs_nonneg _)

/-- The Cauchy-Schwarz inequality. -/
theorem abs_dot_le (u v : Fin n → ℝ) : |u ⬝ᵥ v| ≤ euclideanNorm u * euclideanNorm v := by
  rw [euclideanNorm, euclideanNorm, ← sqrt_mul (by sign) (by sign), ← sqrt_sq_eq_abs]
  exact sqrt_le_sqrt (dot_sq_le u v)

/-- The triangle inequality. -/
theorem euclideanNorm_add_le (x y : Fin n → ℝ) :
    euclideanNorm (x + y) ≤ euclideanNorm x + euclideanNorm y := by
  have square (u : Fin n → ℝ) : euclideanNorm u ^ 2 = normSq u := sq_sqrt (normSq_nonneg u)
  have schwarz := le_trans (le_abs_self _) (abs_dot_le x y)
  refine le_of_sq_le_sq ?_ (by sign)
  rw [square, normSq_add, ← square x, ← square y]
  grind only

/-- `r(h) = o(g(h))` as `h` tends to `0` in the Euclidean norm. -/
def IsLittleOAtZero (r g : (Fin n → ℝ) → ℝ) : Prop :=
  ∀ ε > 0, ∃ δ > 0, ∀ h, euclideanNorm h < δ → |r h| ≤ ε * |g h|

/-- `f` is continuous at the point `x` of `ℝⁿ`. -/
def EuclideanContinuousAt (f : (Fin n → ℝ) → ℝ) (x : Fin n → ℝ) : Prop :=
  IsLittleOAtZero (fun h => f (x + h) - f x) fun _ => 1

namespace IsLittleOAtZero

variable {r s g : (Fin n → ℝ) → ℝ}

/-- Zero is little-o of anything. -/
theorem of_eq_zero (zero : ∀ h, r h = 0) : IsLittleOAtZero r g := fun _ hε =>
  ⟨1, zero_lt_one, fun h _ => by simpa [zero] using mul_nonneg (le_of_lt hε) (abs_nonneg (g h))⟩

/-- What is smaller than a little-o is little-o. -/
theorem mono (hr : IsLittleOAtZero r g) (le : ∀ h, |s h| ≤ |r h|) : IsLittleOAtZero s g :=
  fun ε hε => (hr ε hε).imp fun _ ⟨hδ, small⟩ => ⟨hδ, fun h near => le_trans (le h) (small h near)⟩

theorem congr (hr : IsLittleOAtZero r g) (same : ∀ h, r h = s h) : IsLittleOAtZero s g :=
  funext same ▸ hr

/-- A sum of two little-o terms is little-o. -/
theorem add (hr : IsLittleOAtZero r g) (hs : IsLittleOAtZero s g) :
    IsLittleOAtZero (fun h => r h + s h) g := by
  intro ε hε
  obtain ⟨δ₁, hδ₁, small₁⟩ := hr _ (half_pos hε)
  obtain ⟨δ₂, hδ₂, small₂⟩ := hs _ (half_pos hε)
  refine ⟨min δ₁ δ₂, lt_min hδ₁ hδ₂, fun h near => ?_⟩
  calc |r h + s h| ≤ |r h| + |s h| := abs_add_le _ _
    _ ≤ ε / 2 * |g h| + ε / 2 * |g h| := add_le_add
      (small₁ h (lt_of_lt_of_le near (min_le_left _ _)))
      (small₂ h (lt_of_lt_of_le near (min_le_right _ _)))
    _ = ε * |g h| := by ring

/-- A multiple of a little-o term is little-o. -/
theorem const_mul (hr : IsLittleOAtZero r g) (c : ℝ) : IsLittleOAtZero (fun h => c * r h) g := by
  by_cases zero : c = 0
  · exact of_eq_zero (by simp [zero])
  intro ε hε
  obtain ⟨δ, hδ, small⟩ := hr (ε / |c|) (div_pos hε (abs_pos.2 zero))
  refine ⟨δ, hδ, fun h near => ?_⟩
  rw [abs_mul, ← mul_div_cancel ε (ne_of_gt (abs_pos.2 zero)), mul_assoc]
  exact mul_le_mul_of_nonneg_left (small h near) (abs_nonneg c)

/-- A finite sum of little-o terms is little-o. -/
protected theorem sum {m : Nat} {r : Fin m → (Fin n → ℝ) → ℝ}
    (hr : ∀ i, IsLittleOAtZero (r i) g) : IsLittleOAtZero (fun h => ∑ i, r i h) g := by
  induction m with
  | zero => exact of_eq_zero fun _ => rfl
  | succ m ih => exact (ih fun _ => hr _).add (hr _)

/-- An average of little-o terms is little-o. -/
protected theorem average {r : α → (Fin n → ℝ) → ℝ} (hr : ∀ a, IsLittleOAtZero (r a) g)
    (l : List α) : IsLittleOAtZero (fun h => average l (r · h)) g := by
  have total : IsLittleOAtZero (fun h => (l.map (r · h)).sum) g := by
    induction l with
    | nil => exact of_eq_zero fun _ => rfl
    | cons a l ih => exact (hr a).add ih
  exact (total.const_mul (l.length : ℝ)⁻¹).congr fun _ => by rw [average, div_eq_mul_inv, mul_comm]

/-- A vector is small exactly when each of its coordinates is. -/
theorem euclideanNorm_iff {m : Nat} {r : (Fin n → ℝ) → Fin m → ℝ} :
    IsLittleOAtZero (fun h => euclideanNorm (r h)) g ↔ ∀ i, IsLittleOAtZero (r · i) g := by
  refine ⟨fun hr i => hr.mono fun h => ?_, fun hr => ?_⟩
  · exact le_trans (abs_apply_le_euclideanNorm _ i) (le_abs_self _)
  · refine (IsLittleOAtZero.sum (r := fun i h => |r h i|) fun i => (hr i).mono fun h => ?_).mono
      fun h => ?_
    · exact le_of_eq (abs_of_nonneg (abs_nonneg _))
    · rw [abs_euclideanNorm]
      exact le_trans (euclideanNorm_le_sum_abs _) (le_abs_self _)

/-- What is `o(‖h‖)` in `ℝⁿ` is `o(t)` along the line `h = t v`. -/
theorem along_line (hr : IsLittleOAtZero r euclideanNorm) (v : Fin n → ℝ) {ε : ℝ} (hε : 0 < ε) :
    ∃ δ > 0, ∀ t : ℝ, |t| < δ → |r (t • v)| ≤ ε * |t| := by
  have hc : 0 < euclideanNorm v + 1 := by sign
  obtain ⟨δ, hδ, small⟩ := hr _ (div_pos hε hc)
  refine ⟨_, div_pos hδ hc, fun t near => ?_⟩
  have short : euclideanNorm (t • v) ≤ (euclideanNorm v + 1) * |t| := by
    rw [euclideanNorm_smul]
    gap |t|
  calc |r (t • v)| ≤ ε / (euclideanNorm v + 1) * |euclideanNorm (t • v)| :=
      small _ (lt_of_le_of_lt short (by rwa [mul_comm, ← lt_div_iff hc]))
    _ ≤ ε / (euclideanNorm v + 1) * ((euclideanNorm v + 1) * |t|) := by
      rw [abs_euclideanNorm]
      gcongr
    _ = ε * |t| := by rw [← mul_assoc, div_mul_cancel ε (ne_of_gt hc)]

end IsLittleOAtZero

/-- What is at most a multiple of `‖h‖ |g h|` is `o(g h)`. -/
theorem isLittleOAtZero_of_le {r g : (Fin n → ℝ) → ℝ} {c : ℝ} (hc : 0 ≤ c)
    (le : ∀ h, |r h| ≤ c * euclideanNorm h * |g h|) : IsLittleOAtZero r g := by
  refine fun ε hε => ⟨ε / (c + 1), by sign, fun h near => le_trans (le h) ?_⟩
  have := (lt_div_iff (by sign)).1 near
  exact mul_le_mul_of_nonneg_right (by hint [euclideanNorm h]) (abs_nonneg _)

end Formal
