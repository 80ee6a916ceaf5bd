module

/-!
# Named conditions

A checker is a structure of propositions, `Accepts`, so that a proof of soundness can name the
condition that it uses. The kernel decides the structure by deciding its fields in order.
-/

public section

namespace Formal.Certificate

/-- `decide_conditions [a, b, c]` is the `Decidable` instance of a structure whose fields are the
decidable propositions `a`, `b` and `c`. The kernel stops at the first that fails. -/
scoped macro "decide_conditions " "[" fields:ident,+ "]" : term => do
  let names := fields.getElems
  let all ← names.foldrM (fun name rest => `(And.intro (conditions.$name) $rest)) (← `(True.intro))
  `(decidable_of_iff' _ (Iff.intro (fun conditions => $all) fun ⟨$names,*, _⟩ => ⟨$names,*⟩))

end Formal.Certificate
