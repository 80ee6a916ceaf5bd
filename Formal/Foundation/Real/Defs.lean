module

public import Formal.Foundation.Finite.SumOrder
public import Formal.Foundation.Real.Basic

/-!
# Limits, continuity and derivatives on the line

The definitions, each in its ε-δ form.
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ]

/-- The sequence `u` converges to `l`. -/
def Tendsto (u : Nat → ℝ) (l : ℝ) : Prop := ∀ ε > 0, ∃ N, ∀ n ≥ N, |u n - l| < ε

/-- The partial sums of `u` converge to `l`. -/
def HasSum (u : Nat → ℝ) (l : ℝ) : Prop := Tendsto (fun n => ∑ i < n, u i) l

/-- `s` holds an interval around each of its points. -/
def IsOpen (s : Set ℝ) : Prop := ∀ x ∈ s, ∃ δ > 0, ∀ y, |y - x| < δ → y ∈ s

/-- `f` is continuous at `x`. -/
def ContinuousAt (f : ℝ → ℝ) (x : ℝ) : Prop :=
  ∀ ε > 0, ∃ δ > 0, ∀ y, |y - x| < δ → |f y - f x| < ε

/-- The restriction of `f` to `s` is continuous at `x`. -/
def ContinuousWithinAt (f : ℝ → ℝ) (s : Set ℝ) (x : ℝ) : Prop :=
  ∀ ε > 0, ∃ δ > 0, ∀ y ∈ s, |y - x| < δ → |f y - f x| < ε

/-- The restriction of `f` to `s` is continuous. -/
def ContinuousOn (f : ℝ → ℝ) (s : Set ℝ) : Prop := ∀ x ∈ s, ContinuousWithinAt f s x

/-- `f` has the derivative `f'` at `x`: `f y = f x + f' (y - x) + o(y - x)`. -/
def HasDerivAt (f : ℝ → ℝ) (f' x : ℝ) : Prop :=
  ∀ ε > 0, ∃ δ > 0, ∀ y, |y - x| < δ → |f y - f x - f' * (y - x)| ≤ ε * |y - x|

open Classical in
/-- The derivative of `f` at `x`. It is `0` where `f` has none. -/
noncomputable def deriv (f : ℝ → ℝ) (x : ℝ) : ℝ :=
  if h : ∃ f', HasDerivAt f f' x then h.choose else 0

end Formal
