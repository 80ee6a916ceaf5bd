module

public import Formal.Foundation.Linear.NormedSpace
import Formal.Foundation.Order.Tactic

/-!
# Bounded linear functionals

`Dual ℝ V` is the space of bounded linear maps `V → ℝ`, and `opNorm` is its norm, the dual norm.

## Main results

* `Dual.abs_apply_le`: `|f x| ≤ f.opNorm * ‖x‖`.
* `Dual.exists_lt_apply`: the operator norm is approached on the unit ball.
-/

@[expose] public section

namespace Formal

open Formal.Tactic

/-- A bounded, that is continuous, linear functional on a normed space. -/
structure Dual (ℝ : Type) [Reals ℝ] (V : Type) [NormedSpace ℝ V] where
  /-- The underlying function. -/
  toFun : V → ℝ
  /-- It is additive. -/
  map_add (x y : V) : toFun (x + y) = toFun x + toFun y
  /-- It is homogeneous. -/
  map_smul (a : ℝ) (x : V) : toFun (a • x) = a * toFun x
  /-- It is bounded. -/
  bounded : ∃ C, ∀ x, toFun x ≤ C * ‖x‖

namespace Dual

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V]

attribute [coe] toFun

instance : CoeFun (Dual ℝ V) fun _ => V → ℝ := ⟨toFun⟩

variable (f : Dual ℝ V) (x y : V)

@[simp] theorem map_zero : f 0 = 0 := by rw [← VectorSpace.zero_smul (0 : V), map_smul, zero_mul]

/-- A linear functional keeps negation. -/
theorem map_neg : f (-x) = -f x := by
  rw [← VectorSpace.neg_one_smul, map_smul, neg_mul, one_mul]

/-- A linear functional keeps differences. -/
theorem map_sub : f (x - y) = f x - f y := by
  rw [AddGroup.sub_eq_add_neg, map_add, map_neg, sub_eq_add_neg]

instance : Zero (Dual ℝ V) where
  zero := ⟨fun _ => 0, by simp, by simp, 0, by simp [le_refl]⟩

instance : Neg (Dual ℝ V) where
  neg f :=
    { toFun x := -f x
      map_add x y := by rw [map_add, neg_add]
      map_smul a x := by rw [map_smul, mul_neg]
      bounded := f.bounded.imp fun _ h x => by simpa only [map_neg, norm_neg] using h (-x) }

@[simp] theorem zero_apply : (0 : Dual ℝ V) x = 0 := rfl
@[simp] theorem neg_apply : (-f) x = -f x := rfl

/-- The operator norm: the supremum of `f` on the unit ball, which always exists. -/
noncomputable def opNorm : ℝ := sSup (f '' {x | ‖x‖ ≤ 1})

/-- The operator norm is the supremum on the unit ball. -/
theorem isLUB_opNorm : IsLUB (f '' {x | ‖x‖ ≤ 1}) f.opNorm := by
  obtain ⟨C, bound⟩ := f.bounded
  refine isLUB_sSup ⟨_, 0, by simpa using zero_le_one, rfl⟩ ⟨|C|, ?_⟩
  rintro _ ⟨x, hx, rfl⟩
  calc f x ≤ C * ‖x‖ := bound x
    _ ≤ |C| * 1 := mul_le_mul (le_abs_self C) hx (norm_nonneg x) (abs_nonneg C)
    _ = |C| := mul_one _

/-- On the unit ball a functional is at most its norm. -/
theorem apply_le_opNorm {x : V} (hx : ‖x‖ ≤ 1) : f x ≤ f.opNorm := f.isLUB_opNorm.1 _ ⟨x, hx, rfl⟩

/-- The operator norm is nonnegative. -/
theorem opNorm_nonneg : 0 ≤ f.opNorm := by
  simpa using f.apply_le_opNorm (x := 0) (by simpa using zero_le_one)

/-- On the unit ball a functional comes arbitrarily near its norm. -/
theorem exists_lt_apply {c : ℝ} (hc : c < f.opNorm) : ∃ u : V, ‖u‖ ≤ 1 ∧ c < f u := by
  obtain ⟨_, ⟨u, hu, rfl⟩, above⟩ := f.isLUB_opNorm.exists_gt hc
  exact ⟨u, hu, above⟩

/-- A functional is at most its norm times that of its argument. -/
theorem apply_le : f x ≤ f.opNorm * ‖x‖ := by
  by_cases null : ‖x‖ = 0
  · simp [eq_zero_of_norm_eq_zero null, le_refl]
  have pos : 0 < ‖x‖ := lt_of_le_of_ne (norm_nonneg x) (Ne.symm null)
  have unit : ‖(1 / ‖x‖) • x‖ = 1 := by
    rw [norm_smul, abs_of_nonneg (by sign), div_mul_cancel _ null]
  have scaled := f.apply_le_opNorm (le_of_eq unit)
  rwa [map_smul, div_mul_eq_mul_div, one_mul, div_le_iff pos] at scaled

/-- The operator norm bounds a functional in absolute value. -/
theorem abs_apply_le : |f x| ≤ f.opNorm * ‖x‖ := by
  have upper := f.apply_le x
  have lower := f.apply_le (-x)
  rw [map_neg, norm_neg] at lower
  exact abs_le.2 ⟨neg_le.1 lower, upper⟩

/-- Any nonnegative constant that bounds a functional bounds its norm. -/
theorem opNorm_le {C : ℝ} (hC : 0 ≤ C) (h : ∀ x, f x ≤ C * ‖x‖) : f.opNorm ≤ C := by
  refine f.isLUB_opNorm.2 C ?_
  rintro _ ⟨x, hx, rfl⟩
  exact le_trans (h x) (by simpa using mul_le_mul_of_nonneg_left hx hC)

@[simp] theorem opNorm_neg : (-f).opNorm = f.opNorm := by
  refine le_antisymm (opNorm_le _ f.opNorm_nonneg fun x => ?_)
    (opNorm_le _ (-f).opNorm_nonneg fun x => ?_)
  · simpa [map_neg] using f.apply_le (-x)
  · simpa [map_neg] using (-f).apply_le (-x)

/-- The kernel of `f` is almost as near as the dual norm says, which need not be attained. -/
theorem exists_near_hyperplane {θ : ℝ} (hθ : 0 < θ) (hθ1 : θ < 1) (hb : 0 < f.opNorm)
    (x : V) : ∃ x', f x' = 0 ∧ θ * ‖x' - x‖ ≤ |f x| / f.opNorm := by
  obtain ⟨u, unit, steep⟩ := f.exists_lt_apply (c := θ * f.opNorm)
    (by simpa only [one_mul] using mul_lt_mul_of_pos_right hθ1 hb)
  have pos : 0 < f u := lt_trans (mul_pos hθ hb) steep
  refine ⟨x - (f x / f u) • u, ?_, ?_⟩
  · rw [f.map_sub, f.map_smul, div_mul_cancel _ (ne_of_gt pos), sub_self]
  rw [norm_sub_comm, VectorSpace.sub_sub_self, norm_smul, abs_div, abs_of_nonneg (le_of_lt pos),
    le_div_iff hb]
  have nonneg := div_nonneg (abs_nonneg (f x)) (le_of_lt pos)
  calc θ * (|f x| / f u * ‖u‖) * f.opNorm = |f x| / f u * (θ * f.opNorm * ‖u‖) := by ring
    _ ≤ |f x| / f u * (f u * 1) := by gcongr
    _ = |f x| := by rw [mul_one, div_mul_cancel _ (ne_of_gt pos)]

end Dual

end Formal
