import FormalTool.Declarations

/-! # Statements, and the definitions that they rest on

Each is given twice with its proofs erased: as text for a reader, and as the kernel's term, which
also holds what text leaves out, such as implicit arguments and the choice of instances. -/

open Lean Meta

namespace FormalTool

/-- Describe some theorems and every definition of the project beneath their statements. -/
def describe (roots theorems : Array Name) : DescribeM (Array Json) := do
  let isOwn ← read
  let mut (found, seen, pending) := (#[], NameSet.empty, theorems.toList)
  repeat
    let name :: rest := pending | break
    pending := rest
    if seen.contains name then continue
    seen := seen.insert name
    let info ← getConstInfo name
    let terms ← (← meaning info).mapM canonical
    let uses ← ((terms.flatMap (·.getUsedConstants.toList)).filter isOwn).mapM (owner ·)
    let uses := uses.eraseDups.erase name
    pending := uses ++ pending
    let printed ← print roots info
    found := found.push <| json% {
      name: $name, is_result: $(theorems.contains name), text: $(printed.text),
      links: $(printed.links), reads_back: $(printed.readsBack),
      bare_text: $((← print roots info (bare := true)).text),
      terms: $(terms.map Expr.dbgToString), uses: $uses,
      doc: $((← findDocString? (← getEnv) name).getD "") }
  return found

end FormalTool
