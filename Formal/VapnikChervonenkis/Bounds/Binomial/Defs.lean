module

public import Formal.Foundation.Finite.BinomialDistribution
public import Formal.VapnikChervonenkis.Bounds.Defs

/-!
# The exact binomial interval: definitions

An endpoint is admissible if it lies at or beyond that of Clopper and Pearson. The conditions are
inequalities, so any rounding outward meets them.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal

variable {K Z : Type} [OrderedField K]

/-- The number of observations of the sample on which the 0/1 loss `f` is `1`. -/
noncomputable def errorCount {n : Nat} (f : Z → K) (z : Fin n → Z) : Nat := {i | f (z i) = 1}.ncard

/-- `u` is an upper endpoint at the level `a`, for `k` errors in `n`: it is at least `1`, or under
the error rate `u` the chance of at most `k` errors is at most `a`. -/
def UpperOK (n k : Nat) (a u : K) : Prop := 1 ≤ u ∨ 0 ≤ u ∧ binomialCDF n k u ≤ a

/-- `l` is a lower endpoint at the level `a`, for `k` errors in `n`: `1 - l` is an upper endpoint
for the `n - k` right answers. -/
def LowerOK (n k : Nat) (a l : K) : Prop := UpperOK n (n - k) a (1 - l)

end VapnikChervonenkis.Bounds
