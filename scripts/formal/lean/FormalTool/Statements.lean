import FormalTool.Declarations

/-! # Statements, and the definitions that they rest on

Each is given twice with its proofs erased: as text for a reader, and as the kernel's term, which
also holds what text leaves out, such as implicit arguments and the choice of instances. -/

open Lean Meta

namespace FormalTool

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
    let printed ← print roots info
    found := found.push <| json% {
      name: $name, is_result: $(theorems.contains name), text: $(printed.text),
      links: $(printed.links), reads_back: $(printed.readsBack),
      bare_text: $((← print roots info (bare := true)).text),
      terms: $(terms.map Expr.dbgToString), uses: $uses,
      doc: $((← findDocString? (← getEnv) name).getD "") }
  return found

end FormalTool
