module

/-!
# Tactics for logic

All are macros, so that no file of the library has to import `Lean`.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal

/-- Proof by contradiction: assume the negation of the goal, and derive `False`. -/
scoped macro "by_contra " h:ident : tactic =>
  `(tactic| refine Classical.byContradiction fun $h => ?_)

/-- Clears every hypothesis that nothing depends on. -/
scoped macro "clear_hypotheses" : tactic => `(tactic| repeat (rename (_ : Prop) => h; clear h))

/-- `deduce [*]` uses every hypothesis. It is `grind only`, except that it declares no auxiliary
lemma: that empties Lean's caches, and the rest of the proof has to find every instance again. -/
scoped macro "deduce" " [" "*" "]" : tactic => `(tactic| first
  | grind -abstractProof -verbose -order -ac only -- Arithmetic needs neither solver.
  | grind -abstractProof only)

/-- `deduce [h₁, h₂]` is `grind only` from these facts alone, and `deduce` from none. `grind` reads
every hypothesis, so in a long proof this is faster, and it shows what the step rests on. -/
scoped syntax "deduce" (" [" term,+ "]")? : tactic

scoped macro_rules
  | `(tactic| deduce) => `(tactic| (clear_hypotheses; deduce [*]))
  | `(tactic| deduce [$facts,*]) => `(tactic| ($[(have fact := $facts; revert fact)];*; deduce))

/-- `choose f h using t` turns `t : ∀ x, ∃ y, p x y` into `f` and `h : ∀ x, p x (f x)`. -/
scoped macro "choose " f:ident h:ident " using " t:term : tactic =>
  `(tactic| obtain ⟨$f:ident, $h:ident⟩ := Classical.axiomOfChoice $t)

/-- Moves negations inwards, through quantifiers, connectives and linear orders. -/
scoped macro "push_neg" loc:(Lean.Parser.Tactic.location)? : tactic =>
  `(tactic| simp only [Classical.not_forall, not_exists, not_and, not_or, Classical.not_not,
    exists_prop, Std.not_le, Std.not_lt, ge_iff_le, gt_iff_lt] $(loc)?)

namespace FinIndex

/-- After `open scoped FinIndex`, `xs[i]` with `i : Fin xs.length` is seen to be in bounds at once.
Core's own rules find this too, but only after trying to rewrite every hypothesis nine times. -/
scoped macro_rules
  | `(tactic| get_elem_tactic_extensible) => `(tactic| with_reducible exact Fin.isLt _)

end FinIndex

/-- A predicate that holds of some natural number holds of a least one. -/
theorem exists_least {p : Nat → Prop} (h : ∃ n, p n) : ∃ n, p n ∧ ∀ m < n, ¬p m := by
  obtain ⟨n, hn⟩ := h
  induction n using Nat.strongRecOn with
  | ind n ih =>
    by_cases earlier : ∃ m < n, p m
    · obtain ⟨m, hmn, hm⟩ := earlier
      exact ih m hmn hm
    · exact ⟨n, hn, fun m hmn hm => earlier ⟨m, hmn, hm⟩⟩

end Formal
