module

public import Formal.Foundation.Measure.Supremum
public import Formal.Foundation.Finite.Sum

/-!
# Printing binders with their types

Lean leaves out the type of a bound variable, and with it the condition in `⨆ x ∈ s, f x`. Under
`set_option pp.funBinderTypes true` it keeps the type, and these rules then keep the notation.
-/

public section

namespace Formal

open Lean PrettyPrinter

/-- Prints `∑ i : ι, f i`. -/
@[app_unexpander sum] meta def sum.unexpandTyped : Unexpander
  | `($_ fun ($i:ident : $t) => $b) => `(∑ $i:ident : $t, $b)
  | _ => throw ()

/-- Prints `∏ i : ι, f i`. -/
@[app_unexpander prod] meta def prod.unexpandTyped : Unexpander
  | `($_ fun ($i:ident : $t) => $b) => `(∏ $i:ident : $t, $b)
  | _ => throw ()

/-- Prints `{x : α | p x}`. -/
@[app_unexpander setOf] meta def setOf.unexpandTyped : Unexpander
  | `($_ fun ($x:ident : $t) => $p) => `({$x:ident : $t | $p})
  | _ => throw ()

/-- Prints `⋃ i : ι, s i`. -/
@[app_unexpander Set.iUnion] meta def Set.iUnion.unexpandTyped : Unexpander
  | `($_ fun ($i:ident : $t) => $s) => `(⋃ $i:ident : $t, $s)
  | _ => throw ()

/-- Prints `⋂ i : ι, s i`. -/
@[app_unexpander Set.iInter] meta def Set.iInter.unexpandTyped : Unexpander
  | `($_ fun ($i:ident : $t) => $s) => `(⋂ $i:ident : $t, $s)
  | _ => throw ()

/-- The set `s`, if `h : condition` says `x ∈ s` and `body` ignores `h`. -/
meta def boundingSet (x h : Ident) (condition body : Term) : UnexpandM Term := do
  let `($y:ident ∈ $s) := condition | throw ()
  let mentions (term : Term) (name : Ident) := (term.raw.find? (·.getId == name.getId)).isSome
  if x.getId == y.getId && !mentions s x && !mentions body h then return s else throw ()

/-- Prints `⨆ i : ι, f i`. -/
@[app_unexpander iSup] meta def iSup.unexpandTyped : Unexpander
  | `($_ fun ($i:ident : $t) => $b) => `(⨆ $i:ident : $t, $b)
  | _ => throw ()

/-- Prints `⨅ i : ι, f i`. -/
@[app_unexpander iInf] meta def iInf.unexpandTyped : Unexpander
  | `($_ fun ($i:ident : $t) => $b) => `(⨅ $i:ident : $t, $b)
  | _ => throw ()

/-- Prints `⨆ x ∈ s, f x`. -/
@[app_unexpander iSup] meta def iSup.unexpandBounded : Unexpander
  | `($_ fun $x:ident => ⨆ $h:ident : $condition, $b)
  | `($_ fun ($x:ident : $_) => ⨆ $h:ident : $condition, $b) => do
    `(⨆ $x:ident ∈ $(← boundingSet x h condition b), $b)
  | _ => throw ()

/-- Prints `⨅ x ∈ s, f x`. -/
@[app_unexpander iInf] meta def iInf.unexpandBounded : Unexpander
  | `($_ fun $x:ident => ⨅ $h:ident : $condition, $b)
  | `($_ fun ($x:ident : $_) => ⨅ $h:ident : $condition, $b) => do
    `(⨅ $x:ident ∈ $(← boundingSet x h condition b), $b)
  | _ => throw ()

end Formal
