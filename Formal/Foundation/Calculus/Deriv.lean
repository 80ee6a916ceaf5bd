module

public import Formal.Foundation.Calculus.Continuity
import Formal.Foundation.Order.Tactic

/-!
# Rules of differentiation

Derivatives are unique (`HasDerivAt.unique`) and obey the sum, product, quotient and chain rules.
Each rule comes from a law of continuity, through `hasDerivAt_iff_slope`. `HasDerivAt.congr_deriv`
puts a computed derivative into the form that is wanted.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {f g : ℝ → ℝ} {f' g' x : ℝ}

/-- Carathéodory's criterion: the slope of the chord from `x` extends continuously to `x`. -/
theorem hasDerivAt_iff_slope : HasDerivAt f f' x ↔
    ∃ φ : ℝ → ℝ, ContinuousAt φ x ∧ φ x = f' ∧ ∀ y, f y - f x = φ y * (y - x) := by
  constructor
  · intro hf
    obtain ⟨φ, rfl, chord⟩ : ∃ φ : ℝ → ℝ, φ x = f' ∧ ∀ y, f y - f x = φ y * (y - x) := by
      classical
      exact ⟨fun y => if y = x then f' else (f y - f x) / (y - x), if_pos rfl, by deduce⟩
    refine ⟨φ, fun ε hε => ?_, rfl, chord⟩
    refine Filter.Eventually.mono (l := nhds x) (hf _ (half_pos hε)) fun y bound => ?_
    by_cases same : y = x
    · simpa [same] using hε
    · rw [chord, ← sub_mul, abs_mul] at bound
      have apart : 0 < |y - x| := abs_pos.2 (mt sub_eq_zero.1 same)
      exact lt_of_le_of_lt (le_of_mul_le_mul_right bound apart) (by deduce [hε])
  · rintro ⟨φ, hφ, rfl, chord⟩ ε hε
    refine (hφ.hasLimit ε hε).mono fun y near => ?_
    rw [chord, ← sub_mul, abs_mul]
    exact mul_le_mul_of_nonneg_right (le_of_lt near) (abs_nonneg _)

/-- A constant has derivative `0`. -/
theorem hasDerivAt_const (x c : ℝ) : HasDerivAt (fun _ => c) 0 x :=
  hasDerivAt_iff_slope.2 ⟨_, continuousAt_const 0 x, rfl, by simp⟩

/-- The identity has derivative `1`. -/
theorem hasDerivAt_id (x : ℝ) : HasDerivAt (fun y => y) 1 x :=
  hasDerivAt_iff_slope.2 ⟨_, continuousAt_const 1 x, rfl, by simp⟩

/-- A tangent with a quadratic error gives the derivative. -/
theorem hasDerivAt_of_abs_le_sq {c : ℝ}
    (h : (nhds x).Eventually fun y => |f y - f x - f' * (y - x)| ≤ c * (y - x) ^ 2) :
    HasDerivAt f f' x := by
  intro ε hε
  have size := add_pos_of_nonneg_of_pos (abs_nonneg c) zero_lt_one
  refine (h.and ((continuousAt_id x).hasLimit _ (div_pos hε size))).mono fun y ⟨bound, near⟩ => ?_
  rw [lt_div_iff size] at near
  rw [← sq_abs] at bound
  rw [pow_two, ← mul_assoc, mul_comm c] at bound
  refine le_trans bound (mul_le_mul_of_nonneg_right (le_trans ?_ (le_of_lt near)) (abs_nonneg _))
  refine mul_le_mul_of_nonneg_left ?_ (abs_nonneg _)
  simpa only [add_zero] using add_le_add (le_abs_self c) zero_le_one

namespace HasDerivAt

/-- Rewrites the value of a derivative. -/
theorem congr_deriv (hf : HasDerivAt f f' x) (h : f' = g') : HasDerivAt f g' x := h ▸ hf

/-- The derivative depends only on the values near the point. -/
theorem congr_of_eventuallyEq (hf : HasDerivAt f f' x)
    (h : (nhds x).Eventually fun y => g y = f y) : HasDerivAt g f' x := by
  have here : g x = f x := h.elim fun δ ⟨hδ, near⟩ => near x (by simpa using hδ)
  exact fun ε hε => (h.and (hf ε hε)).mono fun y ⟨same, bound⟩ => by rwa [same, here]

/-- A differentiable function is continuous. -/
theorem continuousAt (hf : HasDerivAt f f' x) : ContinuousAt f x := by
  obtain ⟨φ, hφ, -, chord⟩ := hasDerivAt_iff_slope.1 hf
  rw [show f = fun y => f x + φ y * (y - x) from funext fun y => by
    rw [← chord, add_comm, sub_add_cancel]]
  exact (continuousAt_const _ x).add (hφ.mul ((continuousAt_id x).sub (continuousAt_const x x)))

/-- The derivative of a sum. -/
theorem add (hf : HasDerivAt f f' x) (hg : HasDerivAt g g' x) :
    HasDerivAt (fun y => f y + g y) (f' + g') x := by
  obtain ⟨φ, hφ, rfl, fChord⟩ := hasDerivAt_iff_slope.1 hf
  obtain ⟨ψ, hψ, rfl, gChord⟩ := hasDerivAt_iff_slope.1 hg
  exact hasDerivAt_iff_slope.2 ⟨_, hφ.add hψ, rfl, fun y => by
    rw [add_mul, ← fChord, ← gChord]
    ring⟩

/-- The product rule. -/
theorem mul (hf : HasDerivAt f f' x) (hg : HasDerivAt g g' x) :
    HasDerivAt (fun y => f y * g y) (f' * g x + f x * g') x := by
  obtain ⟨φ, hφ, rfl, fChord⟩ := hasDerivAt_iff_slope.1 hf
  obtain ⟨ψ, hψ, rfl, gChord⟩ := hasDerivAt_iff_slope.1 hg
  exact hasDerivAt_iff_slope.2 ⟨_, (hφ.mul hg.continuousAt).add
    ((continuousAt_const (f x) x).mul hψ), rfl, fun y => by
      linear_combination g y * fChord y + f x * gChord y⟩

/-- The chain rule. -/
theorem comp (hg : HasDerivAt g g' (f x)) (hf : HasDerivAt f f' x) :
    HasDerivAt (fun y => g (f y)) (g' * f') x := by
  obtain ⟨φ, hφ, rfl, fChord⟩ := hasDerivAt_iff_slope.1 hf
  obtain ⟨ψ, hψ, rfl, gChord⟩ := hasDerivAt_iff_slope.1 hg
  exact hasDerivAt_iff_slope.2
    ⟨_, (hψ.comp hf.continuousAt).mul hφ, rfl, fun y => by rw [gChord, fChord, mul_assoc]⟩

/-- Adding a constant keeps the derivative. -/
theorem const_add (c : ℝ) (hf : HasDerivAt f f' x) : HasDerivAt (fun y => c + f y) f' x :=
  ((hasDerivAt_const x c).add hf).congr_deriv (zero_add f')

/-- The derivative of a constant multiple. -/
theorem const_mul (c : ℝ) (hf : HasDerivAt f f' x) : HasDerivAt (fun y => c * f y) (c * f') x :=
  ((hasDerivAt_const x c).mul hf).congr_deriv (by simp)

/-- The derivative of a multiple by a constant on the right. -/
theorem mul_const (hf : HasDerivAt f f' x) (c : ℝ) : HasDerivAt (fun y => f y * c) (f' * c) x := by
  simpa only [mul_comm c] using hf.const_mul c

/-- The derivative of a quotient by a constant. -/
theorem div_const (hf : HasDerivAt f f' x) (c : ℝ) : HasDerivAt (fun y => f y / c) (f' / c) x := by
  simpa only [div_eq_mul_inv] using hf.mul_const c⁻¹

/-- The derivative of a negation. -/
theorem neg (hf : HasDerivAt f f' x) : HasDerivAt (fun y => -f y) (-f') x := by
  simpa only [neg_mul, one_mul] using hf.const_mul (-1)

/-- The derivative of a difference. -/
theorem sub (hf : HasDerivAt f f' x) (hg : HasDerivAt g g' x) :
    HasDerivAt (fun y => f y - g y) (f' - g') x := by
  simpa only [sub_eq_add_neg] using hf.add hg.neg

/-- The derivative of a square. -/
theorem sq (hf : HasDerivAt f f' x) : HasDerivAt (fun y => f y ^ 2) (2 * f x * f') x := by
  simpa only [pow_two] using (hf.mul hf).congr_deriv (by ring)

/-- The derivative of `g`, where `g` is continuous and undone by `f` near `x`. -/
theorem of_local_left_inverse (hg : ContinuousAt g x) (hf : HasDerivAt f f' (g x)) (h : f' ≠ 0)
    (inverse : (nhds x).Eventually fun y => f (g y) = y) : HasDerivAt g f'⁻¹ x := by
  obtain ⟨φ, hφ, rfl, chord⟩ := hasDerivAt_iff_slope.1 hf
  have here : f (g x) = x := inverse.elim fun δ ⟨hδ, near⟩ => near x (by simpa using hδ)
  have model : HasDerivAt (fun y => g x + (φ (g y))⁻¹ * (y - x)) (φ (g x))⁻¹ x :=
    hasDerivAt_iff_slope.2 ⟨fun y => (φ (g y))⁻¹, (hφ.comp hg).hasLimit.inv h, rfl, by deduce [*]⟩
  refine model.congr_of_eventuallyEq (inverse.mono fun y same => ?_)
  grind only [chord (g y)]

/-- The derivative of a reciprocal. -/
theorem inv (hf : HasDerivAt f f' x) (h : f x ≠ 0) :
    HasDerivAt (fun y => (f y)⁻¹) (-f' / f x ^ 2) x := by
  obtain ⟨φ, hφ, rfl, chord⟩ := hasDerivAt_iff_slope.1 hf
  have square := hf.continuousAt.mul (continuousAt_const (f x) x)
  have pos : 0 < f x * f x := by simpa only [pow_two] using sq_pos_of_ne_zero h
  have model : HasDerivAt (fun y => (f x)⁻¹ + -φ y / (f y * f x) * (y - x)) (-φ x / f x ^ 2) x :=
    hasDerivAt_iff_slope.2 ⟨fun y => -φ y / (f y * f x),
      hφ.hasLimit.neg.div square (ne_of_gt pos), by rw [pow_two], fun y => by
        rw [sub_self, mul_zero, add_zero, add_comm, add_sub_cancel_right]⟩
  refine model.congr_of_eventuallyEq ((square.hasLimit.eventually_gt pos).mono fun y hy => ?_)
  have : f y ≠ 0 := fun zero => by simp [zero, lt_irrefl] at hy
  deduce [chord y, this, h]

/-- The quotient rule. -/
theorem div (hf : HasDerivAt f f' x) (hg : HasDerivAt g g' x) (h : g x ≠ 0) :
    HasDerivAt (fun y => f y / g y) ((f' * g x - f x * g') / g x ^ 2) x := by
  simp only [div_eq_mul_inv (f _)]
  exact (hf.mul (hg.inv h)).congr_deriv (by grind only)

/-- Fermat's theorem: the derivative vanishes at a local maximum. -/
theorem eq_zero_of_isLocalMax (hf : HasDerivAt f f' x)
    (h : (nhds x).Eventually fun y => f y ≤ f x) : f' = 0 := by
  obtain ⟨φ, hφ, rfl, chord⟩ := hasDerivAt_iff_slope.1 hf
  refine le_antisymm (not_lt.1 fun pos => ?_) (not_lt.1 fun neg => ?_)
  · obtain ⟨y, hy, below, slope⟩ := (h.and (hφ.hasLimit.eventually_gt pos)).exists_gt
    grind only [chord y, mul_pos slope (sub_pos.2 hy)]
  · obtain ⟨y, hy, below, slope⟩ := (h.and (hφ.hasLimit.eventually_lt neg)).exists_lt
    grind only [chord y, mul_pos (sub_pos.2 slope) (sub_pos.2 hy)]

/-- A function has at most one derivative at a point. -/
theorem unique (hf : HasDerivAt f f' x) (hg : HasDerivAt f g' x) : f' = g' := by
  have := (hf.sub hg).eq_zero_of_isLocalMax ((nhds x).of_forall (by simp))
  exact sub_eq_zero.1 this

/-- `deriv` is the derivative, where there is one. -/
theorem deriv (hf : HasDerivAt f f' x) : deriv f x = f' := by
  rw [Formal.deriv, dif_pos ⟨f', hf⟩]
  exact (Exists.choose_spec (p := (HasDerivAt f · x)) _).unique hf

end HasDerivAt

end Formal
