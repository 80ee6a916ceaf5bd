import FormalTool.Canonical

/-! # Printing a term so that it reads back as itself

Lean's printer leaves out the types of bound variables and numerals, implicit arguments and
instances, even where nothing else determines them: `⨆ _ : x ∈ s, f x` loses its condition. So each
text is elaborated again, and gets hints until it gives the term that it came from. -/

open Lean Meta PrettyPrinter

namespace FormalTool

/-- Show what a reader needs and Lean would leave out: the type that an `∃` ranges over, and the
property that a value is chosen for. -/
def annotate (term : Expr) : MetaM Expr := do
  let mark (term : Expr) : Expr :=
    if term.isAppOfArity ``Exists 2 then .app term.appFn! (term.appArg!.setPPFunBinderTypes true)
    else if [``Classical.choose, ``Exists.choose].any (term.isAppOfArity · 3) then
      term.setAppPPExplicit
    else term
  Core.transform (← eraseProofs term) (post := fun term => return .done (mark term))

/-- Write `∀ x ∈ s, p` and `∃ x ∈ s, p`, which Lean reads but does not print. -/
def boundQuantifier (stx : Syntax) : MetaM Syntax := do
  let ranges (x y : Ident) (s : Term) :=
    x.getId == y.getId && (s.raw.find? (·.getId == x.getId)).isNone
  match stx with
  | `(∀ ($x:ident : $_), $y:ident ∈ $s → $p) =>
    if ranges x y s then `(∀ $x:ident ∈ $s, $p) else pure stx
  | `(∃ ($x:ident : $_), $y:ident ∈ $s ∧ $p) =>
    if ranges x y s then `(∃ $x:ident ∈ $s, $p) else pure stx
  | _ => pure stx

/-- A printer's option, switched on at one place in a term. -/
structure Hint where
  place : SubExpr.Pos
  option : Name
  /-- Of two hints that would each do, the one of lower cost is kept. -/
  cost : Nat

/-- The hints for an application itself, apart from those inside its arguments. -/
def applicationHints (term : Expr) (place : SubExpr.Pos) : MetaM (Array Hint) := do
  let arguments := term.getAppArgs
  let some name := term.getAppFn.constName? | return #[]
  if [``OfNat.ofNat, ``OfScientific.ofScientific, ``HDiv.hDiv, ``Neg.neg].contains name then
    return #[⟨place, `pp.analysis.needsType, 2⟩]
  if let some coercion ← getCoeFnInfo? name then
    return if arguments.size = coercion.numArgs then #[⟨place, `pp.analysis.needsType, 1⟩] else #[]
  let parameters := (← getFunInfoNArgs term.getAppFn arguments.size).paramInfo
  let mut hints := #[]
  for parameter in parameters, argument in arguments, index in 0...arguments.size do
    if parameter.isExplicit || parameter.isProp then continue
    if parameter.isInstImplicit then
      let found ← trySynthInstance (← inferType argument)
      unless ← found.toOption.toList.anyM (withReducibleAndInstances <| isDefEq argument ·) do
        hints := hints.push ⟨place, `pp.explicit, 5⟩
    else unless parameters.any fun later => later.isExplicit && later.backDeps.contains index do
      if name.getPrefix.isAnonymous || !(← isProjectionFn name) then
        hints := hints.push ⟨place.pushNaryArg arguments.size index, `pp.analysis.namedArg, 4⟩
  if (← isConstructorApp term) || !((← isType term) || parameters.any (·.isExplicit)) then
    hints := hints.push ⟨place, `pp.analysis.needsType, 3⟩
  return hints

/-- Every hint that could help. -/
partial def hints (term : Expr) (place : SubExpr.Pos := .root) : MetaM (Array Hint) := do
  let under (name : Name) (binder : BinderInfo) (type body : Expr) := do
    let inner ← withLocalDecl name binder type fun x =>
      hints (body.instantiate1 x) place.pushBindingBody
    return (← hints type place.pushBindingDomain) ++ inner
  match term with
  | .mdata _ inner => hints inner place
  | .proj _ _ inner => hints inner place.pushProj
  | .forallE name type body binder => under name binder type body
  | .lam name type body binder =>
    return #[⟨place, `pp.funBinderTypes, 0⟩] ++ (← under name binder type body)
  | .letE name type value body _ =>
    let inner ← withLetDecl name type value fun x => hints (body.instantiate1 x) place.pushLetBody
    return #[⟨place, `pp.letVarTypes, 0⟩] ++ (← hints value place.pushLetValue) ++ inner
  | .app .. =>
    if term.isAppOf ``lcProof then return #[]
    let arguments := term.getAppArgs
    let parameters := (← getFunInfoNArgs term.getAppFn arguments.size).paramInfo
    let mut found ← applicationHints term place
    found := found ++ (← hints term.getAppFn (place.pushNaryFn arguments.size))
    for argument in arguments, index in 0...arguments.size do
      unless parameters[index]?.any (·.isInstImplicit) do
        found := found ++ (← hints argument (place.pushNaryArg arguments.size index))
    return found
  | _ => return #[]

/-- Write `f x` for `↑f x`, which Lean prints but does not read. -/
def appliedCoercion (stx : Syntax) : Syntax :=
  match stx with
  | `($head $_*) => if let `(↑$f) := head then stx.setArg 0 f else stx
  | _ => stx

/-- Write `n + 1` and `.add a b` for the patterns `n.succ` and `a.add b`, which Lean does not read
either. -/
def readablePatterns (stx : Syntax) : MetaM Syntax := do
  unless stx.isOfKind ``Parser.Term.matchAlt do return stx
  stx.setArg 1 <$> stx[1].rewriteBottomUpM fun
    | `($(first).$name:ident) =>
      if name.getId == `succ then `($first + 1) else `(.$name:ident $first)
    | whole@`($head $rest*) =>
      if let `(.$name:ident $first) := head then `(.$name:ident $first $rest*) else pure whole
    | other => pure other

def printWith (term : Expr) (chosen : List Hint) : MetaM FormatWithInfos := do
  let options : Delaborator.OptionsPerPos :=
    chosen.foldl (fun all hint => all.insertAt hint.place hint.option true) {}
  let (stx, infos) ← withOptions (·.set `pp.tagAppFns true) <|
    delabCore term options Delaborator.delab
  -- An instance that has no name is left for Lean to find.
  let unnamed ← (← getLocalInstances).mapM (·.fvar.fvarId!.getUserName)
  let stx ← stx.raw.rewriteBottomUpM fun stx => do
    if stx.getId.hasMacroScopes && unnamed.contains stx.getId then `(_)
    else boundQuantifier (← readablePatterns (appliedCoercion stx))
  return ⟨← ppTerm ⟨stx⟩, infos⟩

/-- Reading a `match` makes a new auxiliary definition, so both sides are compared without. -/
def unfoldMatchers (term : Expr) : MetaM Expr :=
  Core.transform term (pre := fun subterm => do
    let .const name levels := subterm | return .continue
    unless ← isMatcher name do return .continue
    return .done (← instantiateValueLevelParams (← getConstInfo name) levels))

/-- Whether a text, with no help from the term, elaborates to it, up to proofs and to the unfolding
of instances and abbreviations. A condition may be decided classically. -/
def readsBack (levels : List Name) (term : Expr) (expected : Option Expr) (text : Format) :
    MetaM Bool := do
  let .ok stx := Parser.runParserCategory (← getEnv) `term (text.pretty 88) | return false
  let read : Elab.TermElabM Bool := Elab.Term.withoutErrToSorry do
    activateScoped `Classical
    let found ← Elab.Term.elabTermEnsuringType stx expected
    Elab.Term.synthesizeSyntheticMVarsNoPostponing
    let found ← instantiateMVars found
    for hole in ← getMVars found do
      unless ← hole.withContext (isProof (.mvar hole)) do return false
    let found ← unfoldMatchers (← eraseProofs found)
    withReducibleAndInstances (isDefEq found (← unfoldMatchers term))
  let saved ← saveState
  let limited := withTheReader Core.Context ({ · with maxHeartbeats := 50000 * 1000 }) <|
    withCurrHeartbeats (read.run' { declName? := `_printed } { levelNames := levels })
  try tryCatchRuntimeEx limited fun _ => pure false finally saved.restore

/-- The part of `candidates` that is needed beside `kept`, given that all of them are `enough`. -/
partial def needed (enough : List Hint → MetaM Bool) (kept candidates : List Hint) :
    MetaM (List Hint) := do
  if candidates.length ≤ 1 then return candidates
  let (cheap, dear) := candidates.splitAt (candidates.length / 2)
  if ← enough (kept ++ cheap) then return ← needed enough kept cheap
  let dear ← needed enough (kept ++ cheap) dear
  if ← enough (kept ++ dear) then return dear
  return (← needed enough (kept ++ dear) cheap) ++ dear

/-- A term's text with few hints, and whether it reads back. If no hints make it do so, it shows
the type of every bound variable. `expected` is the type that the reader has been told. -/
def printFaithfully (levels : List Name) (term : Expr) (expected : Option Expr) :
    MetaM (FormatWithInfos × Bool) := do
  let term ← annotate term
  let bare ← printWith term []
  if term.isFVar || term.isSort then return (bare, true)
  if ← readsBack levels term expected bare.fmt then return (bare, true)
  let enough (chosen : List Hint) := do readsBack levels term expected (← printWith term chosen).fmt
  let all := (← hints term).toList.mergeSort (·.cost ≤ ·.cost)
  let tiers := [0, 3, 5].map fun limit => all.filter (·.cost ≤ limit)
  for tier in tiers.eraseRepsBy (·.length == ·.length) do
    if ← enough tier then return (← printWith term (← needed enough [] tier), true)
  return (← printWith term tiers.head!, false)

end FormalTool
