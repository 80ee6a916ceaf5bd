import FormalTool.Statements

/-! # The public declarations of some modules, for a reader -/

open Lean Meta

namespace FormalTool.Reference

def docOf (name : Name) : CoreM String := return (← findDocString? (← getEnv) name).getD ""

/-- A structure's own fields, or the constructors of another type. -/
def members (info : ConstantInfo) : CoreM (Array Name) := do
  let .inductInfo type := info | return #[]
  let some fields := getStructureInfo? (← getEnv) info.name | return type.ctors.toArray
  return fields.fieldNames.map (info.name ++ ·)

/-- A piece of syntax has no text: its source says more than its term. -/
def entry (roots : Array Name) (info : ConstantInfo) : MetaM (Option Json) := do
  let (env, name) := (← getEnv, info.name)
  if isPrivateName name || !(← isWritten name) || (← owner name) != name then return none
  let isSyntax := [``ParserDescr, ``TrailingParserDescr].any info.type.isConstOf
  if isMarkedMeta env name && !isSyntax then return none
  let some { range, .. } ← findDeclarationRangesCore? name | return none
  let printed ← if isSyntax then pure { readsBack := true } else print roots info
  let members ← (← members info).mapM fun member => return (member, ← docOf member)
  return some <| json% {
    name: $name, kind: $(← if isSyntax then pure "syntax" else keyword info),
    text: $(printed.text), links: $(printed.links), reads_back: $(printed.readsBack),
    doc: $(← docOf name), members: $members, line: $(range.pos.line),
    last_line: $(range.endPos.line) }

def contents (roots : Array Name) (module : Name) : MetaM Json := do
  let env ← getEnv
  let constants := env.header.moduleData[(env.getModuleIdx? module).get!.toNat]!.constants
  let docs := (getModuleDoc? env module).getD #[]
  return json% {
    entries: $(← constants.filterMapM (entry roots)),
    sections: $(docs.map fun doc => (doc.declarationRange.pos.line, doc.doc)) }

unsafe def main (arguments : List String) : IO Unit := respond arguments fun request => do
  let modules (key : String) : IO (Array Name) :=
    return (← field request (Array (Array String)) key).map nameOfParts
  let (imports, wanted) := (← modules "imports", ← modules "modules")
  enableInitializersExecution
  let load := importModules (imports.map ({ module := · })) {} (loadExts := true)
  let env ← match ← load.toBaseIO with
    | .ok env => pure env
    | .error error => return json% { import_error: $(toString error) }
  let roots := (imports.toList.map (·.getRoot)).eraseDups.filter env.isNamespace
  return json% { contents: $(← runMeta env (wanted.mapM (contents roots.toArray))) }

end FormalTool.Reference
