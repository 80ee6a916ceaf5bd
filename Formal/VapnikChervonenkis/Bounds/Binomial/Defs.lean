module

public import Formal.Foundation.Statistics.Binomial
public import Formal.VapnikChervonenkis.Bounds.Defs

/-!
# The exact binomial interval: definitions

An endpoint is admissible if it lies at or beyond that of Clopper and Pearson: see `UpperOK` and
`LowerOK`.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal

variable {K Z : Type} [OrderedField K]

/-- The number of observations of the sample on which the 0/1 loss `f` is `1`. -/
noncomputable def errorCount {n : Nat} (f : Z → K) (z : Fin n → Z) : Nat := {i | f (z i) = 1}.ncard

export Formal (UpperOK LowerOK)

end VapnikChervonenkis.Bounds
