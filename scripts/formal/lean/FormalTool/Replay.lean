import Lean.Replay
import FormalTool.Request

/-! # Many modules through the kernel, on one import

`leanchecker` imports anew for each module, which is most of its time. This calls the same
`Environment.replay`, but adds one module after another to a single environment. It only ever
accepts: a module that fails here, perhaps because of a neighbour, is left to `leanchecker`. -/

open Lean

namespace FormalTool.Replay

/-- `Environment.replay` passes over a theorem that is there already, whatever its proof. -/
def hasRival (env : Environment) (info : ConstantInfo) : Bool :=
  (env.toKernelEnv.find? info.name).any fun other =>
    match info, other with
    | .thmInfo mine, .thmInfo theirs => mine != theirs
    | _, _ => true

unsafe def main (arguments : List String) : IO Unit := respond arguments fun request => do
  let names := (← field request (Array (Array String)) "modules").map nameOfParts
  let modules ← (← field request (Array (Array System.FilePath)) "files").mapM fun files => do
    let some (data, _) := (← readModuleDataParts files).back? | throw (.userError "no file")
    return data
  let imports := (modules.flatMap (·.imports)).filter (!names.contains ·.module)
  let .ok imported ← (importModules imports {}).toBaseIO | return toJson (names.map fun _ => false)
  let mut env := imported
  let mut left : NameSet := {}
  for name in names, data in modules do
    left := left.insert name
    if (imported.getModuleIdx? name).isSome || data.imports.any (left.contains ·.module) then
      continue
    if data.constants.any (hasRival env) then continue
    let constants := .ofList (data.constNames.zip data.constants).toList
    if let .ok next ← (env.replay constants).toBaseIO then
      env := next
      left := left.erase name
  return toJson (names.map (!left.contains ·))

end FormalTool.Replay
