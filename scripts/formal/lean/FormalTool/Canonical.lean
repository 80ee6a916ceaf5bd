import FormalTool.Constants

/-! # What a declaration means, apart from its proofs and from where it stands in its file -/

open Lean Meta

namespace FormalTool

def eraseProofs (term : Expr) : MetaM Expr :=
  transform term (skipConstInApp := true) (pre := fun subterm => do
    if ← isProof subterm then return .done (mkApp (mkConst ``lcProof) (← inferType subterm))
    return .continue)

/-- The reader knows which constants are the project's own. -/
abbrev DescribeM := ReaderT (Name → Bool) MetaM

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

/-- Some canonical terms as text, and the constants in them. -/
structure Claim where
  name : Name
  terms : List String
  uses : List Name
  deriving ToJson

/-- A `sorry` records its line, which is left out too. -/
def Claim.of (name : Name) (terms : List Expr) : DescribeM Claim := do
  let unlabelled (term : Expr) := if term.isAppOf ``sorryAx then some (mkConst ``sorryAx) else none
  let terms ← terms.mapM fun term => return (← canonical term).replace unlabelled
  let uses ← (terms.flatMap (·.getUsedConstants.toList)).mapM (owner ·)
  return { name, terms := terms.map Expr.dbgToString, uses := uses.eraseDups }

def runMeta (env : Environment) (action : MetaM α) : IO α := do
  let context : Core.Context := {
    fileName := "<audit>", fileMap := default, maxHeartbeats := 0,
    options := maxRecDepth.set {} 100000, maxRecDepth := 100000 }
  return (← action.run'.toIO context { env }).1

end FormalTool
