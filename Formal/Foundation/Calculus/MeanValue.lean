module

public import Formal.Foundation.Calculus.Deriv
import Formal.Foundation.Order.Tactic

/-!
# The mean value theorem and Taylor's bounds

Rolle's theorem, the mean value theorem, and the second-order Taylor formula with its two bounds
`taylor_le` and `le_taylor`. They hold on any interval `s`, for points in either order.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open Set
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {f f' f'' : ℝ → ℝ} {s : Set ℝ} {a b c x y : ℝ}

/-- Rolle's theorem when the function rises above its value at the ends, or is constant. -/
private theorem rolle_of_le (hf : ∀ x ∈ Icc a b, HasDerivAt f (f' x) x) (ends : f a = f b)
    (hc : c ∈ Ioo a b) (high : f a ≤ f c) : ∃ x ∈ Ioo a b, f' x = 0 := by
  obtain ⟨x, hx, greatest⟩ : ∃ x ∈ Ioo a b, ∀ y ∈ Icc a b, f y ≤ f x := by
    obtain ⟨x, hx, greatest⟩ := exists_max_on_Icc (le_of_lt (lt_trans hc.1 hc.2))
      (continuousOn_of_continuousAt fun x hx => (hf x hx).continuousAt)
    by_cases inside : x ∈ Ioo a b
    · exact ⟨x, inside, greatest⟩
    · obtain rfl | rfl : a = x ∨ x = b := Classical.byContradiction fun h =>
        inside ⟨lt_of_le_of_ne hx.1 (h ∘ .inl), lt_of_le_of_ne hx.2 (h ∘ .inr)⟩
      · exact ⟨c, hc, fun y hy => le_trans (greatest y hy) high⟩
      · exact ⟨c, hc, fun y hy => le_trans (greatest y hy) (ends ▸ high)⟩
  refine ⟨x, hx, (hf x ⟨le_of_lt hx.1, le_of_lt hx.2⟩).eq_zero_of_isLocalMax ?_⟩
  exact ((isOpen_Ioi.eventually_mem hx.1).and (isOpen_Iio.eventually_mem hx.2)).mono
    fun y hy => greatest y ⟨le_of_lt hy.1, le_of_lt hy.2⟩

/-- Rolle's theorem. -/
theorem exists_hasDerivAt_eq_zero (hab : a < b) (hf : ∀ x ∈ Icc a b, HasDerivAt f (f' x) x)
    (ends : f a = f b) : ∃ x ∈ Ioo a b, f' x = 0 := by
  have middle : (a + b) / 2 ∈ Ioo a b := by constructor <;> deduce [hab]
  by_cases high : f a ≤ f ((a + b) / 2)
  · exact rolle_of_le hf ends middle high
  · obtain ⟨x, hx, zero⟩ := rolle_of_le (fun x hx => (hf x hx).neg) (congrArg (- ·) ends) middle
      (neg_le.2 (by rw [neg_neg]; exact le_of_lt (not_le.1 high)))
    exact ⟨x, hx, neg_eq_zero.1 zero⟩

/-- The mean value theorem. -/
theorem exists_hasDerivAt_eq_slope (hab : a < b) (hf : ∀ x ∈ Icc a b, HasDerivAt f (f' x) x) :
    ∃ x ∈ Ioo a b, f b - f a = f' x * (b - a) := by
  obtain ⟨x, hx, zero⟩ := exists_hasDerivAt_eq_zero hab
    (fun x hx => ((hf x hx).mul_const (b - a)).sub ((hasDerivAt_id x).mul_const (f b - f a)))
    (by ring)
  exact ⟨x, hx, by linear_combination -zero⟩

/-- A function with a positive derivative on an interval is strictly increasing there. -/
theorem strictMonoOn_of_hasDerivAt_pos (hs : OrdConnected s) (hf : ∀ x ∈ s, HasDerivAt f (f' x) x)
    (pos : ∀ x ∈ s, 0 < f' x) : StrictMonoOn f s := by
  intro a ha b hb hab
  obtain ⟨x, hx, slope⟩ := exists_hasDerivAt_eq_slope hab fun x hx => hf x (hs a ha b hb hx)
  exact lt_of_sub_eq
    (mul_pos (pos x (hs a ha b hb ⟨le_of_lt hx.1, le_of_lt hx.2⟩)) (sub_pos.2 hab)) slope

/-- A function whose derivative is zero everywhere is constant. -/
theorem eq_of_hasDerivAt_zero (hf : ∀ x, HasDerivAt f 0 x) (a b : ℝ) : f a = f b := by
  have step {a b : ℝ} (hab : a < b) : f a = f b := by
    obtain ⟨_, -, slope⟩ := exists_hasDerivAt_eq_slope hab fun x _ => hf x
    rwa [zero_mul, sub_eq_zero, eq_comm] at slope
  rcases lt_trichotomy a b with h | rfl | h
  · exact step h
  · rfl
  · exact (step h).symm

section Taylor

variable (hs : OrdConnected s) (hf : ∀ t ∈ s, HasDerivAt f (f' t) t)
include hs hf

private theorem rolle_of_ne (hx : x ∈ s) (hy : y ∈ s) (hxy : x ≠ y) (ends : f x = f y) :
    ∃ t ∈ s, t ≠ y ∧ f' t = 0 := by
  rcases lt_trichotomy x y with h | h | h
  · obtain ⟨t, ht, zero⟩ := exists_hasDerivAt_eq_zero h (fun t ht => hf t (hs x hx y hy ht)) ends
    exact ⟨t, hs x hx y hy ⟨le_of_lt ht.1, le_of_lt ht.2⟩, ne_of_lt ht.2, zero⟩
  · exact absurd h hxy
  · obtain ⟨t, ht, zero⟩ :=
      exists_hasDerivAt_eq_zero h (fun t ht => hf t (hs y hy x hx ht)) ends.symm
    exact ⟨t, hs y hy x hx ⟨le_of_lt ht.1, le_of_lt ht.2⟩, ne_of_gt ht.1, zero⟩

variable (hf' : ∀ t ∈ s, HasDerivAt f' (f'' t) t)
include hf'

/-- Taylor's formula of order two, with Lagrange's remainder. -/
theorem exists_taylor_eq (hx : x ∈ s) (hy : y ∈ s) :
    ∃ t ∈ s, f y = f x + f' x * (y - x) + f'' t / 2 * (y - x) ^ 2 := by
  by_cases same : x = y
  · exact ⟨x, hx, by simp only [same, sub_self, pow_two, mul_zero, add_zero]⟩
  obtain ⟨c, hc⟩ : ∃ c, f y = f x + f' x * (y - x) + c * (y - x) ^ 2 :=
    ⟨(f y - f x - f' x * (y - x)) / (y - x) ^ 2, by deduce [*]⟩
  have distance (t : ℝ) := (hasDerivAt_const t y).sub (hasDerivAt_id t)
  obtain ⟨t, ht, hty, zero⟩ := rolle_of_ne hs (fun t ht =>
    ((hf t ht).add ((hf' t ht).mul (distance t))).add ((distance t).sq.const_mul c)) hx hy same
    (by deduce [*])
  exact ⟨t, ht, by rwa [show f'' t / 2 = c by deduce [hty, zero]]⟩

/-- An upper bound on the second derivative puts the function below a parabola. -/
theorem taylor_le (bound : ∀ t ∈ s, f'' t ≤ c) (hx : x ∈ s) (hy : y ∈ s) :
    f y ≤ f x + f' x * (y - x) + c / 2 * (y - x) ^ 2 := by
  obtain ⟨t, ht, formula⟩ := exists_taylor_eq hs hf hf' hx hy
  rw [formula]
  exact add_le_add (le_refl _) (mul_le_mul_of_nonneg_right
    (div_le_div_of_nonneg_right (bound t ht) (ofNat_nonneg 2)) (sq_nonneg _))

/-- A lower bound on the second derivative puts the function above a parabola. -/
theorem le_taylor (bound : ∀ t ∈ s, c ≤ f'' t) (hx : x ∈ s) (hy : y ∈ s) :
    f x + f' x * (y - x) + c / 2 * (y - x) ^ 2 ≤ f y := by
  obtain ⟨t, ht, formula⟩ := exists_taylor_eq hs hf hf' hx hy
  rw [formula]
  exact add_le_add (le_refl _) (mul_le_mul_of_nonneg_right
    (div_le_div_of_nonneg_right (bound t ht) (ofNat_nonneg 2)) (sq_nonneg _))

end Taylor

/-- `taylor_le` from `0` to `1`, for a function on the whole line. -/
theorem taylor_le_unit (hf : ∀ t, HasDerivAt f (f' t) t) (hf' : ∀ t, HasDerivAt f' (f'' t) t)
    (bound : ∀ t, f'' t ≤ c) : f 1 ≤ f 0 + f' 0 + c / 2 := by
  simpa using taylor_le (x := 0) (y := 1) ordConnected_univ (fun t _ => hf t) (fun t _ => hf' t)
    (fun t _ => bound t) trivial trivial

/-- `le_taylor` from `0` to `1`, for a function on the whole line. -/
theorem le_taylor_unit (hf : ∀ t, HasDerivAt f (f' t) t) (hf' : ∀ t, HasDerivAt f' (f'' t) t)
    (bound : ∀ t, c ≤ f'' t) : f 0 + f' 0 + c / 2 ≤ f 1 := by
  simpa using le_taylor (x := 0) (y := 1) ordConnected_univ (fun t _ => hf t) (fun t _ => hf' t)
    (fun t _ => bound t) trivial trivial

end Formal
