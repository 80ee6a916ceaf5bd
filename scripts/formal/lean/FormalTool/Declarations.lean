import FormalTool.Faithful

/-! # A declaration as text, with the constant that each name in it stands for -/

open Lean Meta

namespace FormalTool

structure Style where
  levels : List Name
  /-- Without hints, which is how a lock of version 1 has its texts. -/
  bare : Bool

structure Found where
  /-- What the tags in the text stand for. -/
  names : Array Name := #[]
  readsBack := true

abbrev PrintM := ReaderT Style (StateRefT Found MetaM)

structure Printed where
  text := ""
  /-- The start and the end of each name, in characters, and its constant. -/
  links : Array Json := #[]
  readsBack : Bool

partial def Printed.append (names : Array Name) (before : Printed) :
    Widget.TaggedText (Nat × Nat) → Printed
  | .text text => { before with text := before.text ++ text }
  | .append parts => parts.foldl (append names) before
  | .tag (index, _) inner =>
    let after := before.append names inner
    let link := json% [$(before.text.length), $(after.text.length), $(names[index]!)]
    if after.links.size > before.links.size then after
    else { after with links := after.links.push link }

/-- Keep the tags of constants alone, and number them through the whole declaration. -/
def tagConstants (infos : PrettyPrinter.InfoPerPos) : Format → PrintM Format
  | .nest indent inner => .nest indent <$> tagConstants infos inner
  | .group inner behavior => (.group · behavior) <$> tagConstants infos inner
  | .append left right => return .append (← tagConstants infos left) (← tagConstants infos right)
  | .tag place inner => do
    let inner ← tagConstants infos inner
    let constant := match infos.get? place with
      | some (.ofTermInfo info) => info.expr.constName?
      | some (.ofDelabTermInfo info) => info.expr.constName?
      | some (.ofFieldInfo info) => info.projName
      | _ => none
    let some name := constant | return inner
    modifyGet fun found =>
      (.tag found.names.size inner, { found with names := found.names.push name })
  | other => pure other

def display (term : Expr) (expected : Option Expr := none) : PrintM Format := do
  if (← read).bare then
    let stx ← PrettyPrinter.delab (← annotate term)
    let text ← PrettyPrinter.ppTerm ⟨← (stx.raw.rewriteBottomUpM boundQuantifier : MetaM _)⟩
    return ← tagConstants {} text
  let (text, readsBack) ← printFaithfully (← read).levels term expected
  modify fun found => { found with readsBack := found.readsBack && readsBack }
  tagConstants text.infos text.fmt

def displayBinders (variables : Array Expr) : PrintM (List Format) := do
  let declarations ← variables.toList.mapM (·.fvarId!.getDecl)
  let groups := declarations.splitBy fun a b =>
    a.type == b.type && a.binderInfo == b.binderInfo && !a.binderInfo.isInstImplicit
  groups.mapM fun group => do
    let first := group.head!
    let type ← display first.type
    let names := " ".intercalate (group.map (toString ·.userName))
    if first.binderInfo.isStrictImplicit && !(← read).bare then
      return .group (.nest 2 f!"⦃{names} :{Format.line}{type}⦄")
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

def displayConstructors (type : InductiveVal) (parameters : Array Expr) : PrintM Format := do
  let line (start : String) (term : Expr) : PrintM Format :=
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

def displayDeclaration (info : ConstantInfo) : PrintM Format := do
  let count := if let .inductInfo type := info then type.numParams else namedBinders info.type
  forallBoundedTelescope info.type count fun variables type => do
    let name := (writtenName info.name).replacePrefix (← getCurrNamespace) .anonymous
    let words := f!"{← keyword info} {name}" :: (← displayBinders variables)
    let binders := Format.fill (.nest 4 (.joinSep words .line))
    let header := Format.group (binders ++ .nest 4 f!" :{Format.line}{← display type}")
    match info with
    | .defnInfo definition =>
      let body ← display ((writtenValue (← getEnv) definition).beta variables) type
      return header ++ " :=" ++ .nest 2 (.text "\n" ++ body)
    | .inductInfo type =>
      return header ++ " where" ++ .nest 2 (← displayConstructors type variables)
    | _ => return header

/-- Print from inside the declaration's own namespace, with the namespaces `roots` open. -/
def print (roots : Array Name) (info : ConstantInfo) (bare := false) :
    MetaM Printed := withoutModifyingEnv do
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
    let (format, found) ← withOptions configure <|
      (displayDeclaration info).run { levels := info.levelParams, bare } |>.run {}
    let empty : Printed := { readsBack := found.readsBack }
    return empty.append found.names (.prettyTagged format (w := 88))

end FormalTool
