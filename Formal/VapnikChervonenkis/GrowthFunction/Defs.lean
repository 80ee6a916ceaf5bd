module

public import Formal.Foundation.Finite.Card
public import Formal.Foundation.Real.Defs

/-!
# The growth function: definitions

`S` is any class of subsets of any type `X`. A sample of size `r` is a sequence `x : Fin r → X`, in
which points may repeat, and a subsample is `x ∘ e` for a strictly increasing `e`.
-/

@[expose] public section

namespace VapnikChervonenkis.GrowthFunction

open Formal

variable {X : Type _} {r : Nat}

/-- The subsamples that `S` induces in `x`, each given by its set of positions. -/
def induced (S : Set (Set X)) (x : Fin r → X) : Set (Set (Fin r)) :=
  (fun A => {i | x i ∈ A}) '' S

/-- The index $\Delta^S(x_1, \dots, x_r)$: the number of different subsamples that `S` induces. -/
noncomputable def index (S : Set (Set X)) (x : Fin r → X) : Nat := (induced S x).ncard

/-- The growth function $m^S(r)$: the greatest index of a sample of size `r`. It is `0` if there is
no such sample, that is if `X` is empty and `r ≥ 1`. -/
noncomputable def growthFunction (S : Set (Set X)) (r : Nat) : Nat :=
  greatest (Set.range fun x : Fin r → X => index S x)

/-- The function $\Phi(n, r)$, by the paper's recurrence (1). -/
def Phi : Nat → Nat → Nat
  | 0, _ => 1
  | _, 0 => 1
  | n + 1, r + 1 => Phi (n + 1) r + Phi n r

/-- `n` is the first value of `r` at which $m^S(r) = 2^r$ fails. -/
def IsFirstFailure (S : Set (Set X)) (n : Nat) : Prop :=
  growthFunction S n ≠ 2 ^ n ∧ ∀ r < n, growthFunction S r = 2 ^ r

/-! ## The classes of the examples -/

/-- The rays $\{y \mid y \le a\}$ of an ordered field. -/
def rays (K : Type) [OrderedField K] : Set (Set K) := Set.range fun a : K => {y | y ≤ a}

/-- The open subsets of the space $[0, 1]$: the traces on it of the open sets of the line. -/
def openSubsets (ℝ : Type) [Reals ℝ] : Set (Set {y : ℝ // 0 ≤ y ∧ y ≤ 1}) :=
  (fun U => {y | y.val ∈ U}) '' {U | IsOpen U}

/-- The sets of at most `n` points. -/
def smallSets (X : Type _) (n : Nat) : Set (Set X) := {A | A.Finite ∧ A.ncard ≤ n}

end VapnikChervonenkis.GrowthFunction
