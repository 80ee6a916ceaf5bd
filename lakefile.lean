import Lake
open Lake DSL

package formal where
  description := "Machine-checked machine-learning theory, on Lean's core library alone"
  leanOptions := #[
    ⟨`autoImplicit, false⟩,
    ⟨`linter.missingDocs, true⟩,
    ⟨`linter.extra, true⟩]

/-- The papers and the mathematics that they rest on. -/
@[default_target]
lean_lib Formal
