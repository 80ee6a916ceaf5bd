module

public import Formal.Foundation.Order.Field

/-!
# Decimals and integers in an ordered field

A literal such as `0.05` or `1e-20` means that decimal exactly, and `(z : K)` is the integer `z`.
-/

@[expose] public section

namespace Formal

open Lean.Grind

variable {K : Type} [OrderedField K]

-- Low priority: `Rat` keeps its own instances.
instance (priority := 100) OrderedField.toIntCast : IntCast K := Ring.intCast

instance (priority := 100) OrderedField.toOfScientific : OfScientific K :=
  ⟨fun m negative e => if negative then (m : K) / 10 ^ e else (m : K) * 10 ^ e⟩

instance (priority := 100) OrderedField.lawfulOfScientific : LawfulOfScientific K := ⟨rfl⟩

/-- The value of a decimal literal. -/
theorem ofScientific_def [OfScientific K] [LawfulOfScientific K] {m e : Nat} {negative : Bool} :
    (OfScientific.ofScientific m negative e : K) =
      if negative then (m : K) / 10 ^ e else (m : K) * 10 ^ e :=
  LawfulOfScientific.ofScientific_def

end Formal
