import FormalTool.Canonical
import FormalTool.Elaborated

/-! # The `example`s of one file, and what follows its `#exit`

An `example` leaves nothing in the compiled module, and its warning can be silenced. So the file is
elaborated again, and each example is taken from the environment that briefly held it. -/

open Lean Elab

namespace FormalTool.Examples

unsafe def elaborate (input : Parser.InputContext) (setup : ModuleSetup)
    (given : Array (Name × String)) : IO Frontend.State := do
  let (header, parserState, messages) ← Parser.parseHeader input
  setup.dynlibs.forM loadDynlib
  enableInitializersExecution
  let options := given.foldl (fun all (name, value) => all.set name value) Options.empty
    |>.mergeBy (fun _ _ fromSetup => fromSetup) setup.options.toOptions
  let (env, messages) ← processHeaderCore 0 (HeaderSyntax.imports header)
    (HeaderSyntax.isModule header) options messages input (plugins := setup.plugins)
    (mainModule := setup.name) (package? := setup.package?)
  let state := Command.mkState env messages (← Language.Lean.reparseOptions options)
  let state ← IO.processCommands input parserState state
  if let some error := state.commandState.messages.toList.find? (·.severity matches .error) then
    throw (.userError (← error.toString))
  return state

/-- `leanchecker` never sees an example, so it is replayed here. Its number tells it from others. -/
def constants (final : Environment) (number : Nat) (found : Example) : IO (Array Json) := do
  let place : DeclarationRange := ⟨found.position, 0, found.position, 0⟩
  let rename (name : Name) := if final.contains name then name else .num `_example number ++ name
  let rejection ← rejection? final found.constants
  let types := (found.constants.toList.take 1).map (·.type)
  let claim ← runMeta found.env <|
    (Claim.of .anonymous types).run fun name => (found.env.getModuleIdxFor? name).isNone
  found.constants.mapM fun info => do
    let mut constant ← constantJson final.mainModule info place rename
    unless info matches .axiomInfo _ do constant := constant.setObjVal! "written" "example"
    return constant.setObjVal! "rejection" (toJson rejection) |>.setObjVal! "claim" (toJson claim)

/-- The line of the file's `#exit` and the text after it, unless that is only comments. -/
def exit? (input : Parser.InputContext) (commands : Array Syntax) : Option Json := do
  let exit ← commands.find? (·.isOfKind ``Parser.Command.exit)
  let rest := input.extract (← exit.getTrailingTailPos?) input.endPos
  guard !rest.isEmpty
  return json% { line: $((input.fileMap.toPosition (← exit.getPos?)).line), rest: $rest }

unsafe def main (arguments : List String) : IO Unit := respond arguments fun request => do
  let setup ← field request ModuleSetup "setup"
  let options ← field request (Array (Name × String)) "options"
  let file ← field request String "file"
  let input := Parser.mkInputContext (← IO.FS.readFile file) file
  let { commandState := state, commands, .. } ← elaborate input setup options
  let found ← (← examples state).mapIdxM (constants (state.env.setExporting false))
  return json% { constants: $(found.flatten), exit: $(exit? input commands) }

end FormalTool.Examples
