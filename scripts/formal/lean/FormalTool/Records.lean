import Lean.Meta.Sorry
import Lean.Util.FoldConsts
import Lean.Util.ForEachExpr
import FormalTool.Request

/-! # A constant as the audit sees it

What it is and what it mentions. The walk over these records is the Python side's. -/

open Lean

namespace FormalTool

/-- The name as its author wrote it. -/
def writtenName (name : Name) : Name :=
  privateToUserName name.eraseMacroScopes

/-- The constants in the type and in the value, and an inductive type's constructors. -/
def mentioned (info : ConstantInfo) : Array Name :=
  let others := match info with
    | .inductInfo type => type.ctors.toArray
    | _ => (info.value? (allowOpaque := true)).elim #[] Expr.getUsedConstants
  info.type.getUsedConstants ++ others

def kind : ConstantInfo → String
  | .axiomInfo info => if info.isUnsafe then "unsafe axiom" else "axiom"
  | .thmInfo _ => "theorem"
  | .defnInfo _ | .opaqueInfo _ => "definition"
  | .inductInfo _ => "type"
  | .ctorInfo _ | .recInfo _ | .quotInfo _ => "generated"

/-- What `select` finds among the subterms of a constant's type and value. -/
def collect (info : ConstantInfo) (select : Expr → Option α) : IO (Array α) := do
  let found ← IO.mkRef #[]
  for term in info.type :: (info.value? (allowOpaque := true)).toList do
    term.forEach fun subterm => (select subterm).forM fun one => found.modify (·.push one)
  found.get

/-- The line and column of each `sorry` that records its place in `module`. -/
def sorryPlaces (module : Name) (info : ConstantInfo) : IO (Array (Nat × Nat)) :=
  collect info fun term => do
    let place ← (← Meta.isLabeledSorry? term).module?
    guard (place.module == module)
    return (place.range.pos.line, place.range.pos.column)

/-- `place` is the line and the first and last column of the name, where the source has one. -/
def constantJson (module : Name) (info : ConstantInfo) (place : Option DeclarationRange)
    (rename : Name → Name := id) : IO Json := do
  let uses := mentioned info
  let sorries ← if uses.contains ``sorryAx then sorryPlaces module info else pure #[]
  return json% {
    name: $(rename info.name), written: $(writtenName info.name), kind: $(kind info),
    place: $(place.map fun range => #[range.pos.line, range.pos.column, range.endPos.column]),
    uses: $(uses.map rename), sorries: $sorries }

end FormalTool
