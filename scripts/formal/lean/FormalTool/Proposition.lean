import Lean.Elab.SyntheticMVars
import Lean.Util.CollectLevelParams
import FormalTool.Grounds

/-! # Whether a snippet proves a given proposition

The proposition is elaborated before the snippet, so no notation, instance or definition of the
snippet's can change what it says. -/

open Lean Elab Meta

namespace FormalTool

def throwLoggedError : TermElabM Unit := do
  if let some message := (← Core.getMessageLog).toList.find? (·.severity matches .error) then
    throwError message.data

/-- A term with no error, no hole and no `sorry`. -/
def readTerm (source : String) (type : Option Expr) : TermElabM Expr := Term.withoutErrToSorry do
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term source.crlfToLf "<term>")
  let term ← Term.elabTermEnsuringType stx type
  Term.synthesizeSyntheticMVarsNoPostponing
  let term ← instantiateMVars term
  discard <| Term.logUnassignedUsingErrorInfos (← getMVars term)
  throwLoggedError
  unless (← Term.getLetRecsToLift).isEmpty do
    throwError "`let rec` needs a definition around it: put the function in a module"
  if term.hasSorry then throwError "the term contains `sorry`"
  return term

/-- The auxiliary constants that reading it makes, for a `match` or a proof, are unfolded. A
universe that it leaves open stands for every universe. -/
def readProposition (source : String) : TermElabM Expr := do
  let base ← getEnv
  let term ← instantiateMVars (← Term.levelMVarToParam (← readTerm source (some (.sort .zero))))
  if term.hasMVar then throwError "the statement has a hole"
  Core.transform term (pre := fun subterm => do
    let .const name levels := subterm | return .continue
    if base.contains name then return .continue
    let info ← getConstInfo name
    let some value := info.value? (allowOpaque := true) | throwError "cannot unfold `{name}`"
    return .visit (value.instantiateLevelParams info.levelParams levels))

/-- The theorem that `candidate` proves `proposition`, if its type seems to be that. -/
def restate? (proposition : Expr) (candidate : ConstantInfo) : MetaM (Option ConstantInfo) := do
  let levels ← mkFreshLevelMVarsFor candidate
  let fits := isDefEq (candidate.instantiateTypeLevelParams levels) proposition
  unless ← tryCatchRuntimeEx (withCurrHeartbeats fits) fun _ => pure false do return none
  let levels ← levels.mapM instantiateLevelMVars
  return some <| .thmInfo {
    name := `_statement, levelParams := (collectLevelParams {} proposition).params.toList,
    type := proposition
    value := .const candidate.name (levels.map fun level => if level.hasMVar then 0 else level) }

/-- Whether the kernel takes a declaration or an example of the snippet as a proof. -/
def proves (base : Environment) (state : Command.State) (source : String) (proposition : Expr) :
    IO Bool := do
  let own := added state
  let (env, replayed) := if maySkipKernel state source then (base, own) else (state.env, #[])
  let named := own.map (·, state.env, #[])
  let unnamed := (← examples state).filterMap fun found =>
    found.constants[0]?.map (·, found.env, found.constants)
  (named ++ unnamed).reverse.anyM fun (candidate, brief, vanished) => do
    let context : Core.Context := { fileName := "<statement>", fileMap := default }
    let (found, _) ← (restate? proposition candidate).run'.toIO context { env := brief }
    let some restated := found | return false
    return (← rejection? env (replayed ++ vanished |>.push restated)).isNone

end FormalTool
