import Lake.Build.Trace
import FormalTool.Request

/-! # The hashes by which Lake knows some files -/

open Lean

namespace FormalTool.Hashes

def main (arguments : List String) : IO Unit := respond arguments fun request => do
  let files ← field request (Array System.FilePath) "files"
  return toJson (← files.mapM fun file => toString <$> Lake.computeBinFileHash file)

end FormalTool.Hashes
