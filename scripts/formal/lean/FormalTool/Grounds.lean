import FormalTool.Elaborated

/-! # What a snippet rests on

`collectAxioms` can miss an axiom behind an imported inductive type, so the walk is done here. -/

open Lean Elab

namespace FormalTool

/-- The axioms among `own` and beneath them. The core's unsafe axioms serve the compiler. -/
def axiomsBeneath (env : Environment) (own : Array ConstantInfo) : Array Name := Id.run do
  let mut found := (own.filter (· matches .axiomInfo _)).map (·.name)
  let mut pending := own.flatMap mentioned
  let mut seen : NameSet := {}
  repeat
    let some name := pending.back? | break
    pending := pending.pop
    if seen.contains name then continue
    seen := seen.insert name
    let some info := env.find? name | continue
    if info matches .axiomInfo { isUnsafe := false, .. } then found := found.push name
    pending := pending ++ (mentioned info).filter (!seen.contains ·)
  return found.map writtenName

/-- A replay doubles the kernel's work. There are two ways past the kernel, so it is spared where
both are shut: no metaprogram can name the environment, and nothing has set the option. -/
def maySkipKernel (state : Command.State) (source : String) : Bool :=
  let option := `debug.skipKernelTC
  state.env.contains ``Environment || (source.splitOn "skipKernelTC").length > 1 ||
    state.infoState.trees.any (·.foldInfo (init := false) fun context info found =>
      found || context.options.contains option ||
        match info with
        | .ofOptionInfo set => set.optionName == option
        | _ => false)

/-- The constants that some commands have added to their imports. -/
def added (state : Command.State) : Array ConstantInfo :=
  state.env.constants.foldStage2 (fun all _ info => all.push info) #[]

/-- The axioms of all that `state` has added to `base`, and any other reason to doubt it. -/
def grounds (base : Environment) (state : Command.State) (source : String) : IO Json := do
  let declared := added state
  let unnamed := (← examples state).map (·.constants)
  let own := declared ++ unnamed.flatten
  let mut objections := if own.isEmpty then #["it declares nothing"] else #[]
  for info in own do
    let name := writtenName info.name
    if info.isUnsafe && (!name.isInternal || name matches .str _ "_example") then
      objections := objections.push s!"{name} is unsafe"
  if maySkipKernel state source then
    for (env, constants) in #[(base, declared)] ++ unnamed.map (state.env, ·) do
      if let some error ← rejection? env constants then
        objections := objections.push s!"the kernel rejects it, {error}"
  return json% { axioms: $(axiomsBeneath state.env own), objections: $objections }

end FormalTool
