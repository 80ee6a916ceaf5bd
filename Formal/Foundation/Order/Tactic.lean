module

public import Formal.Foundation.Order.Tactic.Field
public import Formal.Foundation.Order.Tactic.GCongr
public import Formal.Foundation.Order.Tactic.Nlinarith
public import Formal.Foundation.Order.Tactic.RingNF
public import Formal.Foundation.Order.Tactic.Structure

/-!
# The tactics for ordered fields

`positivity`, `gcongr`, `linarith`, `ring`, `field_simp` and their kin, all scoped to
`Formal.Tactic`. The `Tactic.lean` of each higher folder adds the rules for its own functions.
-/
