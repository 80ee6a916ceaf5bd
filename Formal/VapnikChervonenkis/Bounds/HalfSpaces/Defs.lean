module

public import Formal.Foundation.Linear.Vector
public import Formal.VapnikChervonenkis.Bounds.Defs

/-!
# Half-spaces: definitions

A linear classifier answers `true` on an open half-space. The weights may be `0`, so the empty set
and the whole space count as half-spaces.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal

variable {K : Type} [OrderedField K] {n : Nat}

/-- The open half-space $\{x \mid 0 < w^\top x + b\}$. -/
def halfSpace (w : Fin n → K) (b : K) : Set (Fin n → K) := {x | 0 < w ⬝ᵥ x + b}

/-- The half-spaces in the dimension `n`. -/
def halfSpaces (K : Type) [OrderedField K] (n : Nat) : Set (Set (Fin n → K)) :=
  {A | ∃ w b, halfSpace w b = A}

/-- The half-spaces with no intercept. -/
def linearHalfSpaces (K : Type) [OrderedField K] (n : Nat) : Set (Set (Fin n → K)) :=
  {A | ∃ w, halfSpace w 0 = A}

end VapnikChervonenkis.Bounds
