import Lean
import FormalTool.Records

/-! # The constants of compiled modules, and those outside that they lead to -/

open Lean

namespace FormalTool

/-- The constants outside the project that `roots` lead to. -/
def external (env : Environment) (isOwn : Name → Bool) (roots : Array Name) : IO (Array Json) := do
  let mut (found, seen, pending) := (#[], NameSet.empty, roots)
  repeat
    let some name := pending.back? | break
    pending := pending.pop
    if seen.contains name then continue
    seen := seen.insert name
    let some info := env.find? name | continue
    if isOwn name then continue
    pending := pending ++ mentioned info
    found := found.push (← constantJson .anonymous info none)
  return found

/-- Whether Lean uses a constant to read or print source, which leaves no trace in a proof.
`Lean.Grind` holds core's rings and fields, which are mathematics. -/
def isElaborative (info : ConstantInfo) : Bool :=
  let head := info.type.getForallBody.getAppFn.constName
  let isMeta (name : Name) := name.getRoot == `Lean && !(`Lean.Grind).isPrefixOf name
  (!(info matches .thmInfo _) && info.type.getUsedConstants.any isMeta) ||
    [``Coe, ``CoeOut, ``CoeHead, ``CoeTail, ``CoeTC, ``CoeFun, ``CoeSort, ``CoeDep].contains head

/-- How the code that runs for a constant can differ from what the kernel has checked. What Lean
makes for a `partial` or a recursive definition is not the author's, and does not count. -/
def code (env : Environment) (info : ConstantInfo) : List String :=
  let isAuthors (name : Name) := !(writtenName name).isInternal
  let kinds := [
    ("extern", isExtern env info.name),
    ("unsafe", info.isUnsafe && kind info != "generated"),
    ("implemented_by", (Compiler.getImplementedBy? env info.name).any isAuthors)]
  if isAuthors info.name then (kinds.filter (·.2)).map (·.1) else []

/-- A module's own copies of its constants. The environment keeps only one of two theorems that
share a name and a statement, and the other may be the one with the gap. -/
def declared (env : Environment) (index : ModuleIdx) : IO (Array Json) := do
  let module := env.header.moduleNames[index.toNat]!
  let ranges := declRangeExt.getModuleEntries env index (level := .server)
  let places : NameMap DeclarationRange :=
    ranges.foldl (fun all (name, range) => all.insert name range.selectionRange) {}
  env.header.moduleData[index.toNat]!.constants.mapM fun info => do
    let place := if (writtenName info.name).isInternal then none else places.find? info.name
    let mut constant ← constantJson module info place
    if env.isProjectionFn info.name || isAuxRecursor env info.name then
      constant := constant.setObjVal! "kind" "generated"
    else if let kinds@(_ :: _) := code env info then
      let isWritten (kind : String) := place.isSome || kind == "unsafe"
      constant := constant.setObjVal! "code" (toJson (kinds.filter isWritten))
    if isElaborative info then
      let quoted := (← collect info Expr.name?).filter env.contains
      constant := constant.setObjVal! "quotes" (toJson quoted)
    return constant

end FormalTool
