import Lean.Data.Json

/-! # Requests and replies

Importing all of `Lean` takes a program a second, so this file imports little. -/

open Lean

namespace FormalTool

def nameOfParts (parts : Array String) : Name :=
  parts.foldl .str .anonymous

/-- The programs take a request file and write a reply file, since Lean code is free to print. -/
def respond (arguments : List String) (answer : Json → IO Json) : IO Unit := do
  let [request, reply] := arguments | throw (.userError "expected a request file and a reply file")
  let request ← IO.ofExcept (Json.parse (← IO.FS.readFile request))
  IO.FS.writeFile reply (← answer request).compress

def field (request : Json) (α : Type) [FromJson α] (key : String) : IO α :=
  IO.ofExcept (request.getObjValAs? α key)

end FormalTool
