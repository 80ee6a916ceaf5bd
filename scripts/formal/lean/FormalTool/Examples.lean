import FormalTool.Constants

/-! # The `example`s of one file

An `example` leaves nothing in the compiled module, and its warning can be silenced. So the file is
elaborated again, and each example is taken from the environment that briefly held it. -/

open Lean Elab

namespace FormalTool.Examples

unsafe def elaborate (file : String) (setup : ModuleSetup) (given : Array (Name × String)) :
    IO Command.State := do
  let input := Parser.mkInputContext (← IO.FS.readFile file) file
  let (header, parserState, messages) ← Parser.parseHeader input
  setup.dynlibs.forM loadDynlib
  enableInitializersExecution
  let options := given.foldl (fun all (name, value) => all.set name value) Options.empty
    |>.mergeBy (fun _ _ fromSetup => fromSetup) setup.options.toOptions
  let (env, messages) ← processHeaderCore 0 (HeaderSyntax.imports header)
    (HeaderSyntax.isModule header) options messages input (plugins := setup.plugins)
    (mainModule := setup.name) (package? := setup.package?)
  let state := Command.mkState env messages (← Language.Lean.reparseOptions options)
  let state := (← IO.processCommands input parserState state).commandState
  if let some error := state.messages.toList.find? (·.severity matches .error) then
    throw (.userError (← error.toString))
  return state

/-- An example and the auxiliary constants that vanish with it. -/
def vanished (final brief : Environment) (root : Name) : IO (Array ConstantInfo) := do
  let mut (found, pending) := (#[], [root])
  repeat
    let name :: rest := pending | break
    pending := rest
    if final.contains name || found.any (ConstantInfo.name · == name) then continue
    let some info := brief.find? name | throw (.userError s!"cannot read `{name}`")
    pending := (mentioned info).toList ++ pending
    found := found.push info
  return found

/-- `leanchecker` never sees an example, so it is replayed here. Its number tells it from others. -/
def constants (final : Environment) (number : Nat) (context : ContextInfo) (root : Name)
    (start : String.Pos.Raw) : IO (Array Json) := do
  let position := context.fileMap.toPosition start
  let place : DeclarationRange := ⟨position, 0, position, 0⟩
  let rename (name : Name) := if final.contains name then name else .num `_example number ++ name
  let infos ← vanished final (context.env.setExporting false) root
  let replayed ← (final.replay (.ofList (infos.toList.map fun info => (info.name, info)))).toBaseIO
  infos.mapM fun info => do
    let constant := (← constantJson final.mainModule info place rename)
      |>.setObjVal! "written" "example"
    let .error error := replayed | return constant
    return constant.setObjVal! "rejection" (toString error)

unsafe def main (arguments : List String) : IO Unit := respond arguments fun request => do
  let setup ← field request ModuleSetup "setup"
  let options ← field request (Array (Name × String)) "options"
  let state ← elaborate (← field request String "file") setup options
  let mut found := #[]
  for tree in state.infoState.trees do
    for (context, info) in tree.foldInfo (fun context info all => all.push (context, info)) #[] do
      let .ofTermInfo { expr := .const name _, isBinder := true, .. } := info | continue
      if let .str _ "_example" := name.eraseMacroScopes then
        let start := info.stx.getPos?.getD 0
        found := found ++ (← constants (state.env.setExporting false) found.size context name start)
  return toJson found

end FormalTool.Examples
