module

public import Formal.Foundation.Order.Cast

/-!
# `linarith`, `ring`, `norm_num` and `use`

The first three are `grind` with only the solvers that their kind of goal needs.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

/-- Adds each term to the context as a hypothesis. -/
scoped macro "have_all " "[" facts:term,* "]" : tactic =>
  `(tactic| (skip; $[have _fact := $facts];*))

/-- Clears every hypothesis but these facts. -/
scoped macro "keep_only " "[" facts:term,* "]" : tactic => `(tactic|
  (skip; ($[(have fact := $facts; revert fact)];*); clear_hypotheses; intros))

/-- One call of `grind`'s linear arithmetic. It instantiates nothing and splits no case. -/
scoped macro "linarith_step" : tactic => `(tactic|
  grind -abstractProof -verbose -ac -order -ring -mbtc -inj -ext (ematch := 0) (splits := 0) only)

/-- `linarith` without its message. -/
scoped macro "linarith_core" : tactic => `(tactic| first
  | (with_reducible apply le_antisymm) <;> linarith_step
  | linarith_step
  | grind -abstractProof -verbose -ac (ematch := 0) only)

/-- Proves an inequality, an equation or `False` that follows from the hypotheses by linear
arithmetic, after products are multiplied out. `linarith [h₁, h₂]` also uses these facts, and
`linarith only [h₁, h₂]` uses nothing else. -/
scoped syntax "linarith" (&" only")? (" [" term,* "]")? : tactic

scoped macro_rules
  | `(tactic| linarith) => `(tactic| focus first
    | linarith_core
    | fail "linarith could not prove this goal:")
  | `(tactic| linarith [$facts,*]) => `(tactic| (have_all [$facts,*]; linarith))
  | `(tactic| linarith only [$facts,*]) => `(tactic| (keep_only [$facts,*]; linarith))

/-- Proves an identity of commutative rings, semirings or fields. It uses no hypothesis, so it
cancels only numerals in denominators. -/
scoped macro "ring" : tactic => `(tactic| focus first
  | (intros
     with_reducible show _ = _
     clear_hypotheses
     first
     | grobner -abstractProof
     | grind -verbose only
     | (simp only [mul_pow] <;> grind -verbose only))
  | fail "ring could not prove this goal:")

/-- Decides a goal about numerals, from no hypothesis. -/
scoped macro "norm_num_close" : tactic => `(tactic|
  (clear_hypotheses; grind -verbose only [abs_def, max_def, min_def]))

open Lean.Parser.Tactic in
/-- Proves a goal about numerals: equations, inequalities and their logical combinations. On any
other goal it is `simp`, followed by another attempt. It takes lemmas and `at`, as `simp` does. -/
scoped syntax "norm_num" (" [" (simpStar <|> simpErase <|> simpLemma),* "]")? (location)? : tactic

scoped macro_rules
  | `(tactic| norm_num) => `(tactic| focus first
    | norm_num_close
    | (simp; first | done | norm_num_close | fail_if_success (with_reducible show False))
    | fail "norm_num could not prove this goal:")
  | `(tactic| norm_num [$lemmas,*]) => `(tactic| focus first
    | (simp -failIfUnchanged [$lemmas,*]; first | done | norm_num_close)
    | simp [$lemmas,*])
  | `(tactic| norm_num $[[$lemmas,*]]? at $h:ident) => `(tactic| focus first
    | (simp -failIfUnchanged $[[$lemmas,*]]? at $h:ident
       first | done | (exfalso; revert $h:ident; norm_num_close))
    | simp $[[$lemmas,*]]? at $h:ident)
  | `(tactic| norm_num $[[$lemmas,*]]? $place:location) =>
    `(tactic| focus (simp $[[$lemmas,*]]? $place:location; try norm_num_close))

/-- `use x, y` gives the witnesses of an existential goal, and closes what is left if that is a
hypothesis, holds by reflexivity, or is a conjunction of such. -/
scoped macro "use " witnesses:term,+ : tactic => `(tactic| focus
  ((first | refine ⟨$witnesses,*, ?_⟩ | exact ⟨$witnesses,*⟩)
   try with_reducible (and_intros <;> first | rfl | assumption | exact True.intro)))

end Formal.Tactic
