import FormalTool.Statements

/-! # Everything that some compiled modules declare

This file is not a `module`, and it imports at the private level: otherwise imported theorems would
look like axioms. -/

open Lean

namespace FormalTool.Inspect

def publicTheorems (index : ModuleIdx) : CoreM (Array Name) := do
  let env ← getEnv
  let theorems := env.header.moduleData[index.toNat]!.constants.filter (· matches .thmInfo _)
  (theorems.map (·.name)).filterM fun name =>
    return !isPrivateName name && !env.isProjectionFn name && (← isWritten name)

def statements (env : Environment) (isOwn : Name → Bool) (roots : Array Name)
    (targets : Array ModuleIdx) : IO (Array Json) := do
  runMeta env do (describe roots (← targets.flatMapM (publicTheorems ·))).run isOwn

unsafe def main (arguments : List String) : IO Unit := respond arguments fun request => do
  let modules (key : String) : IO (Array Name) :=
    return (← field request (Array (Array String)) key).map nameOfParts
  let (wanted, targets, project) := (← modules "modules", ← modules "targets", ← modules "project")
  enableInitializersExecution
  let imports := (← modules "imports").map ({ module := · })
  let env ← match ← (importModules imports {} (loadExts := !targets.isEmpty)).toBaseIO with
    | .ok env => pure env
    | .error error => return json% { import_error: $(toString error) }
  let index (module : Name) := (env.getModuleIdx? module).get!
  let ownModules := env.header.moduleNames.map project.contains
  let isOwn (name : Name) := (env.getModuleIdxFor? name).any (ownModules[·.toNat]!)
  let constants := (wanted.map index).flatMap (env.header.moduleData[·.toNat]!.constants)
  let roots := constants.flatMap mentioned ++ (← field request (Array Name) "roots")
  let spaces := (project.toList.map (·.getRoot)).eraseDups.filter env.isNamespace
  let docs := wanted.map fun module => ((getModuleDoc? env module).bind (·[0]?)).elim "" (·.doc)
  return json% {
    declared: $(← wanted.mapM (declared env ∘ index)), docs: $docs,
    external: $(← external env isOwn roots),
    statements: $(← statements env isOwn spaces.toArray (targets.map index)) }

end FormalTool.Inspect
