import FormalTool.Constants

/-! # Statements, and the definitions that they rest on

Each is given twice with its proofs erased: as text for a reader, and as the kernel's term, which
also holds what text leaves out, such as implicit arguments and the choice of instances. -/

open Lean Meta

namespace FormalTool

/-- The reader knows which constants are the project's own. -/
abbrev DescribeM := ReaderT (Name → Bool) MetaM

def eraseProofs (term : Expr) : MetaM Expr :=
  transform term (skipConstInApp := true) (pre := fun subterm => do
    if ← isProof subterm then return .done (mkApp (mkConst ``lcProof) (← inferType subterm))
    return .continue)

/-- Whether a constant stands in the source, unlike the auxiliary ones that Lean derives. -/
def isWritten (name : Name) : CoreM Bool := do
  let generated := (writtenName name).isInternal || isAuxRecursor (← getEnv) name
  return !generated && (← findDeclarationRangesCore? name).isSome

/-- Drop proofs and the names of bound variables, and unfold auxiliary definitions: their names
depend on what else is in the file. -/
partial def canonical (term : Expr) : DescribeM Expr := do
  Core.transform (← eraseProofs term)
    (pre := fun subterm => do
      if subterm.isAppOf ``lcProof then return .done (mkConst ``lcProof)
      let .const name levels := subterm | return .continue
      unless (← read) name && !(← isWritten name) do return .continue
      let info@(.defnInfo { safety := .safe, .. }) ← getConstInfo name | return .continue
      return .done ((← canonical info.value!).instantiateLevelParams info.levelParams levels))
    (post := fun subterm => return .done <| match subterm with
      | .lam _ type body binder => .lam `x type body binder
      | .forallE _ type body binder => .forallE `x type body binder
      | .letE _ type value body _ => .letE `x type value body false
      | .mdata _ inner => inner
      | other => other)

/-- The terms that make a declaration mean what it does. -/
def meaning (info : ConstantInfo) : MetaM (List Expr) := do
  match info with
  | .defnInfo definition => return [info.type, definition.value]
  | .inductInfo type =>
    return info.type :: (← type.ctors.mapM fun name => return (← getConstInfo name).type)
  | _ => return [info.type]

/-- The type that a constructor, recursor or field belongs to; otherwise the constant itself. -/
def owner (name : Name) : CoreM Name := do
  let name := ((← getProjectionFnInfo? name).map (·.ctorName)).getD name
  match ← getConstInfo name with
  | .ctorInfo constructor => return constructor.induct
  | .recInfo _ => return name.getPrefix
  | _ => return name

/-- Show what a reader needs and Lean would leave out: the type that an `∃` ranges over, and the
property that a value is chosen for. -/
def annotate (term : Expr) : Expr :=
  if term.isAppOfArity ``Exists 2 then .app term.appFn! (term.appArg!.setPPFunBinderTypes true)
  else if [``Classical.choose, ``Exists.choose].any (term.isAppOfArity · 3) then
    term.setAppPPExplicit
  else term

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

def display (term : Expr) : MetaM Format := do
  let term ← Core.transform (← eraseProofs term) (post := fun term => return .done (annotate term))
  PrettyPrinter.ppTerm ⟨← (← PrettyPrinter.delab term).raw.rewriteBottomUpM boundQuantifier⟩

def displayBinders (variables : Array Expr) : MetaM (List Format) := do
  let declarations ← variables.toList.mapM (·.fvarId!.getDecl)
  let groups := declarations.splitBy fun a b =>
    a.type == b.type && a.binderInfo == b.binderInfo && !a.binderInfo.isInstImplicit
  groups.mapM fun group => do
    let first := group.head!
    let type ← display first.type
    let names := " ".intercalate (group.map (toString ·.userName))
    return .group <| .nest 2 <| match first.binderInfo with
      | .default => f!"({names} :{Format.line}{type})"
      | .instImplicit => f!"[{type}]"
      | _ => f!"\{{names} :{Format.line}{type}}"

/-- How many leading binders of a type belong before the colon. -/
def namedBinders : Expr → Nat
  | .forallE name _ body binder =>
    if binder.isInstImplicit || !name.hasMacroScopes then namedBinders body + 1 else 0
  | _ => 0

/-- A recursive definition as it was before Lean compiled the recursion away. -/
def writtenValue (env : Environment) (definition : DefinitionVal) : Expr :=
  let structural := (Elab.Structural.eqnInfoExt.find? env definition.name).map (·.value)
  let wellFounded := (Elab.WF.eqnInfoExt.find? env definition.name).map (·.value)
  (structural <|> wellFounded).getD definition.value

def displayConstructors (type : InductiveVal) (parameters : Array Expr) : MetaM Format := do
  let line (start : String) (term : Expr) : MetaM Format :=
    return .text "\n" ++ .group (.nest 2 f!"{start} :{Format.line}{← display term}")
  let lines ← type.ctors.mapM fun name => do
    let constructor ← instantiateForall (← getConstInfo name).type parameters
    unless isStructure (← getEnv) type.name do return ← line s!"| {name.getString!}" constructor
    forallTelescope constructor fun fields _ => do
      let lines ← fields.toList.mapM fun field => do
        line (toString (← field.fvarId!.getUserName)) (← inferType field)
      return .join lines
  return .join lines

def keyword (info : ConstantInfo) : CoreM String := do
  let env ← getEnv
  match info with
  | .thmInfo _ => return "theorem"
  | .defnInfo _ => return if ← isInstance info.name then "instance" else "def"
  | .inductInfo _ =>
    if isClass env info.name then return "class"
    return if isStructure env info.name then "structure" else "inductive"
  | .opaqueInfo _ => return "opaque"
  | _ => return "axiom"

def displayDeclaration (info : ConstantInfo) : MetaM Format := do
  let count := if let .inductInfo type := info then type.numParams else namedBinders info.type
  forallBoundedTelescope info.type count fun variables type => do
    let name := (writtenName info.name).replacePrefix (← getCurrNamespace) .anonymous
    let words := f!"{← keyword info} {name}" :: (← displayBinders variables)
    let binders := Format.fill (.nest 4 (.joinSep words .line))
    let header := Format.group (binders ++ .nest 4 f!" :{Format.line}{← display type}")
    match info with
    | .defnInfo definition =>
      let body ← display ((writtenValue (← getEnv) definition).beta variables)
      return header ++ " :=" ++ .nest 2 (.text "\n" ++ body)
    | .inductInfo type =>
      return header ++ " where" ++ .nest 2 (← displayConstructors type variables)
    | _ => return header

/-- Print from inside the declaration's own namespace, with the namespaces `roots` open. -/
def text (roots : Array Name) (info : ConstantInfo) : MetaM String := withoutModifyingEnv do
  let space := (writtenName info.name).getPrefix
  for root in roots do activateScoped root
  discard <| space.components.foldlM (init := Name.anonymous) fun outer part => do
    activateScoped (outer ++ part)
    return outer ++ part
  let configure (options : Options) := options
    |>.set `pp.deepTerms true
    |>.set `pp.maxSteps 1000000
  let openDecls := roots.toList.map (.simple · [])
  withTheReader Core.Context ({ · with currNamespace := space, openDecls }) do
    return (← withOptions configure (displayDeclaration info)).pretty 88

/-- Describe some theorems and every definition of the project beneath their statements. -/
def describe (roots theorems : Array Name) : DescribeM (Array Json) := do
  let isOwn ← read
  let mut (found, seen, pending) := (#[], NameSet.empty, theorems.toList)
  repeat
    let name :: rest := pending | break
    pending := rest
    if seen.contains name then continue
    seen := seen.insert name
    let info ← getConstInfo name
    let terms ← (← meaning info).mapM canonical
    let uses ← ((terms.flatMap (·.getUsedConstants.toList)).filter isOwn).mapM (owner ·)
    let uses := uses.eraseDups.erase name
    pending := uses ++ pending
    found := found.push <| json% {
      name: $name, is_result: $(theorems.contains name), text: $(← text roots info),
      terms: $(terms.map Expr.dbgToString), uses: $uses,
      doc: $((← findDocString? (← getEnv) name).getD "") }
  return found

end FormalTool
