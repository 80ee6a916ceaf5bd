module

public import Formal.Foundation.Interval.Tactic
public import Formal.Foundation.Measure.Borel
public import Formal.Foundation.Measure.Tactic

/-!
# The tactics

`positivity`, `gcongr`, `linarith`, `nlinarith`, `ring`, `norm_num`, `use` and `integrability`, with
all their rules. They are scoped: write `open Formal Formal.Tactic`. See `docs/tactics.md`.
-/
