import FormalTool.Canonical

/-! # What some declarations state, for a baseline

Nothing is printed, so this is much quicker than what a lock needs. -/

open Lean Meta

namespace FormalTool.Meanings

/-- What the definitions of the project among `roots` mean, and all that they lead to. -/
def beneath (roots : List Name) : DescribeM (Array Json) := do
  let mut (found, seen, pending) := (#[], NameSet.empty, roots)
  repeat
    let name :: rest := pending | break
    pending := rest
    if seen.contains name || !(← read) name then continue
    seen := seen.insert name
    let claim ← Claim.of name (← meaning (← getConstInfo name))
    pending := claim.uses ++ pending
    found := found.push (toJson claim)
  return found

/-- A definition may be filled in without changing what it states, so only its type counts. -/
def stated (index : ModuleIdx) (names : Array String) : DescribeM (Array Claim) := do
  let constants := (← getEnv).header.moduleData[index.toNat]!.constants
  (constants.filter (names.contains <| toString ·.name)).mapM fun info => do
    Claim.of info.name (← if info matches .inductInfo _ then meaning info else pure [info.type])

def main (arguments : List String) : IO Unit := respond arguments fun request => do
  let modules (key : String) : IO (Array Name) :=
    return (← field request (Array (Array String)) key).map nameOfParts
  let (wanted, project) := (← modules "modules", ← modules "project")
  let names ← field request (Array (Array String)) "names"
  let roots ← field request (List Name) "roots"
  let env ← match ← (importModules ((← modules "imports").map ({ module := · })) {}).toBaseIO with
    | .ok env => pure env
    | .error error => return json% { import_error: $(toString error) }
  let ownModules := env.header.moduleNames.map project.contains
  let describe : DescribeM Json := do
    let claims ← (wanted.zip names).mapM fun (module, names) =>
      stated (env.getModuleIdx? module).get! names
    let beneath ← beneath (roots ++ claims.flatten.toList.flatMap (·.uses))
    return json% { stated: $claims, beneath: $beneath }
  runMeta env (describe.run fun name => (env.getModuleIdxFor? name).any (ownModules[·.toNat]!))

end FormalTool.Meanings
