import Lean.Meta.Eval
import FormalTool.Encode
import FormalTool.Proposition

/-! # The Lean side of a session

Reads one JSON request a line and writes one reply a line. The first request names the imports and
the open namespaces, and every later one starts from the state that these give. -/

open Lean Elab

namespace FormalTool.Server

def elaborate (source : String) (state : Command.State) : IO Frontend.State := do
  let input := Parser.mkInputContext source "<snippet>"
  -- In a file the header takes the leading comments. Without that, comments alone are an error.
  let blank := Parser.whitespace.run input { env := state.env, options := {} } {}
    (Parser.mkParserState source)
  let pos := if blank.hasError then 0 else blank.pos
  IO.processCommands input { pos } state

def messageJson (message : Message) : IO Json := do
  let severity := match message.severity with
    | .error => "error"
    | .warning => "warning"
    | .information => "info"
  return json% {
    severity: $severity, line: $(message.pos.line), column: $(message.pos.column),
    text: $(← message.data.toString) }

/-- The place and the goal of each `sorry`, whether a tactic, a term or a macro's expansion. -/
def sorries (trees : PersistentArray InfoTree) : IO (Array Json) := do
  let mut found : Array (Position × String) := #[]
  for tree in trees do
    for (context, info) in tree.foldInfo (fun context info all => all.push (context, info)) #[] do
      let some start := info.stx.getPos? | continue
      let place := context.fileMap.toPosition start
      match info with
      | .ofTacticInfo tactic =>
        if info.stx.isOfKind ``Parser.Tactic.tacticSorry then
          let goal ← { context with mctx := tactic.mctxBefore }.ppGoals (tactic.goalsBefore.take 1)
          let entry := (place, (toString goal).trimAscii.copy)
          unless found.contains entry do found := found.push entry
      | .ofTermInfo term =>
        if info.stx.isOfKind ``Parser.Term.sorry && !found.any (·.1 == place) then
          let goal ← context.runMetaM term.lctx do
            Meta.ppGoal (← Meta.mkFreshExprMVar (← Meta.inferType term.expr)).mvarId!
          found := found.push (place, toString goal)
      | _ => continue
  return found.map fun (place, goal) =>
    json% { line: $(place.line), column: $(place.column), goal: $goal }

/-- Run an elaborator with the session's imports and open namespaces. -/
def inScope (base : Command.State) (source : String) (action : TermElabM α) : IO α := do
  let scope := base.scopes.head!
  let context : Core.Context := {
    fileName := "<term>", fileMap := source.toFileMap, options := scope.opts,
    openDecls := scope.openDecls }
  return (← (Term.withDeclName `_term action).run'.run'.toIO context { env := base.env }).1

def check (base : Command.State) (snippet : String) (statement : Option String) : IO Json := do
  let read := statement.mapM fun source => inScope base source (readProposition source)
  let proposition ← match ← read.toBaseIO with
    | .ok proposition => pure proposition
    | .error error => return json% { statement_error: $(toString error) }
  let { commandState := state, commands, .. } ← elaborate snippet base
  let messages ← (state.messages.toArray.filter (!·.isSilent)).mapM messageJson
  return json% {
    messages: $messages, sorries: $(← sorries state.infoState.trees),
    grounds: $(← grounds base.env state snippet),
    exits: $(commands.any (·.isOfKind ``Parser.Command.exit)),
    proves: $(← proposition.mapM (proves base.env state snippet)) }

unsafe def encodeTerm (source : String) : TermElabM String := do
  let mut term ← readTerm source none
  if ← Meta.isProp term then term ← Meta.mkDecide term
  let encoded ← try Meta.mkAppM ``Encode.encode #[term] catch _ =>
    throwError "values of type `{← Meta.inferType term}` have no counterpart in Python"
  Meta.evalExpr String (mkConst ``String) encoded (safety := .unsafe)

unsafe def evaluate (base : Command.State) (source : String) : IO Json :=
  return json% { value: $(← inScope base source (encodeTerm source)) }

unsafe def start (request : Json) : IO Command.State := do
  let names (key : String) := IO.ofExcept (request.getObjValAs? (Array Name) key)
  let modules := #[`Init, `FormalTool.Encode] ++ (← names "imports")
  enableInitializersExecution
  (← field request (Array System.FilePath) "dynlibs").forM loadDynlib
  let plugins ← field request (Array Plugin) "plugins"
  let env ← importModules (modules.map ({ module := · })) {} (plugins := plugins) (loadExts := true)
  let options := Options.empty.setBool `autoImplicit false
  let opens := String.join ((← names "opens").toList.map (s!"open {·}\n"))
  let empty := Command.mkState (env.setMainModule `_session) {} options
  let state := (← elaborate opens empty).commandState
  if let some message := state.messages.toList.head? then
    throw (.userError (← message.data.toString))
  return { state with infoState := { enabled := true } }

unsafe def answer (base : IO.Ref (Option Command.State)) (line : String) : IO Json := do
  let request ← IO.ofExcept (Json.parse line)
  let some state ← base.get
    | base.set (some (← start request))
      return json% {}
  if let .ok term := request.getObjValAs? String "evaluate" then evaluate state term
  else check state (← field request String "check") (← field request (Option String) "statement")

/-- Requests run on a thread of their own, so that the process ends with its input even while it
is stuck in one. -/
unsafe def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  let base ← IO.mkRef none
  repeat
    let line ← input.getLine
    if line.isEmpty then IO.Process.forceExit 0
    discard <| IO.asTask (prio := .dedicated) do
      let reply ← try answer base line catch error => pure (json% { error: $(toString error) })
      output.putStr s!"\nformal-reply {reply.compress}\n"
      output.flush

end FormalTool.Server
