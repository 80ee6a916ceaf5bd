-- The manifests of projects that require this one name this file, so it cannot become TOML.
import Lake
open Lake DSL

package formal where
  description := "Machine-checked machine-learning theory, on Lean's core library alone"
  leanOptions := #[
    ⟨`autoImplicit, false⟩,
    ⟨`linter.missingDocs, true⟩,
    ⟨`linter.extra, true⟩]
  -- Lake keeps the cores busy with whole files, so threads within a file only add work to a build.
  -- The editor does not read this.
  weakLeanArgs := #["-DElab.async=false"]

/-- The papers and the mathematics that they rest on. -/
@[default_target]
lean_lib Formal
