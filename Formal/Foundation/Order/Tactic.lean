module

public import Formal.Foundation.Order.Tactic.GCongr
public import Formal.Foundation.Order.Tactic.Nlinarith

/-!
# The tactics for ordered fields

`positivity`, `gcongr`, `linarith`, `nlinarith`, `ring`, `norm_num` and `use`, all scoped to
`Formal.Tactic`. The `Tactic.lean` of each higher folder adds the rules for its own functions.
-/
