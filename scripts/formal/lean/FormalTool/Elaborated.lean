import Lean.Elab.Frontend
import Lean.Replay
import Lean.Server.InfoUtils
import FormalTool.Records

/-! # What elaborated commands leave behind

An `example` leaves no constant, so each is taken from the environment that briefly held it. -/

open Lean Elab

namespace FormalTool

/-- An example and the auxiliary constants that vanish with it. -/
structure Example where
  position : Position
  /-- The example itself comes first. -/
  constants : Array ConstantInfo
  env : Environment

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

def examples (state : Command.State) : IO (Array Example) := do
  let binders := state.infoState.trees.foldl (init := #[]) fun all tree =>
    tree.foldInfo (init := all) fun context info all =>
      match info with
      | .ofTermInfo { expr := .const name _, isBinder := true, stx, .. } =>
        if name.eraseMacroScopes matches .str _ "_example" then all.push (context, name, stx)
        else all
      | _ => all
  binders.mapM fun (context, name, stx) => return {
    position := context.fileMap.toPosition (stx.getPos?.getD 0)
    env := context.env.setExporting false
    constants := ← vanished (state.env.setExporting false) (context.env.setExporting false) name }

/-- What the kernel says against some constants, if it does not accept them all. -/
def rejection? (env : Environment) (constants : Array ConstantInfo) : IO (Option String) := do
  let byName := .ofList (constants.toList.map fun info => (info.name, info))
  let .error error ← (env.replay byName).toBaseIO | return none
  return toString error

end FormalTool
