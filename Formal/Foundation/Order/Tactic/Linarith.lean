module

public import Formal.Foundation.Order.Cast

/-!
# `linarith`, `ring` and `use`

The first two are `grind` with only the solvers that their kind of goal needs.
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

/-- A sum or a product that a general lemma left may reach its `0` or `1` through other instances
than one that was typed. `grind` would take the two for different atoms, so this makes them one. -/
scoped macro "unify_units" : tactic => `(tactic|
  dsimp +instances only [Zero.toOfNat0, Zero.ofOfNat0, One.toOfNat1, One.ofOfNat1] at *)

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
    | unify_units <;> linarith_core
    | fail "linarith could not prove this goal:")
  | `(tactic| linarith [$facts,*]) => `(tactic| (have_all [$facts,*]; linarith))
  | `(tactic| linarith only [$facts,*]) => `(tactic| (keep_only [$facts,*]; linarith))

/-- Proves an identity of commutative rings, semirings or fields. It uses no hypothesis, so it
cancels only numerals in denominators. It does nothing if no goal is left, so it may always follow
`field_simp`. -/
scoped macro "ring" : tactic => `(tactic| first
  | done
  | focus (
     intros
     with_reducible show _ = _
     clear_hypotheses
     first
     | grobner -abstractProof
     | grind -verbose only
     | (simp only [mul_pow, div_pow, inv_pow] <;> grind -verbose only)
     | (unify_units <;> grind -verbose only))
  | focus fail "ring could not prove this goal:")

/-- `use x, y` gives the witnesses of an existential goal, and closes what is left if that is a
hypothesis, holds by reflexivity, or is a conjunction of such. -/
scoped macro "use " witnesses:term,+ : tactic => `(tactic| focus
  ((first | refine ⟨$witnesses,*, ?_⟩ | exact ⟨$witnesses,*⟩)
   try with_reducible (and_intros <;> first | rfl | assumption | exact True.intro)))

end Formal.Tactic
