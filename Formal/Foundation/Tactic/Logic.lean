module

/-!
# Tactics for logic

All are macros, so that no file of the library has to import `Lean`.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal

/-- Proof by contradiction: assume the negation of the goal, and derive `False`. -/
scoped macro "by_contra" name:(ppSpace colGt ident)? : tactic =>
  `(tactic| refine Classical.byContradiction fun $(name.getD (Lean.mkIdent `this)) => ?_)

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

/-- `choose_step x h` takes the first witness or conjunct `x` out of `h`, from under any `∀`. -/
scoped macro "choose_step " x:ident h:ident : tactic => do
  let mut attempts := #[]
  for depth in List.range 9 do
    let vars := (Array.range depth).map fun i => Lean.mkIdent (.appendIndexAfter `_bound i)
    let applied ← `(@$h $vars*)
    let close (body : Lean.Term) := vars.foldrM (fun v rest => `(fun $v => $rest)) body
    let choice ← vars.foldrM (fun v rest => `(Classical.axiomOfChoice fun $v => $rest)) applied
    attempts := attempts.push (← `(tactic| first
      | (have chosen : Exists _ := $choice; clear $h:ident; obtain ⟨$x:ident, $h:ident⟩ := chosen)
      | (have $x:ident := $(← close (← `(And.left $applied)))
         replace $h:ident := $(← close (← `(And.right $applied))))
      | fail))
  `(tactic| first
    $[| $attempts:tactic]*
    | fail "choose has more names than the statement has parts")

/-- `choose f h using t` turns `t : ∀ x, ∃ y, p x y` into `f` and `h : ∀ x, p x (f x)`. There may be
several `∀`, and each further name takes a further witness or conjunct. -/
scoped macro "choose" names:(ppSpace colGt ident)+ " using " t:term : tactic => do
  let some last := names.back? | Lean.Macro.throwUnsupported
  let steps ← names.pop.mapM fun name => `(tactic| choose_step $name $last)
  let general ← `(tactic| (have $last:ident := $t; $[$steps];*))
  let #[f, h] := names | return general
  `(tactic| first
    | (have chosen := Classical.axiomOfChoice $t; obtain ⟨$f:ident, $h:ident⟩ := chosen)
    | $general:tactic)

/-- What is not different is equal. -/
theorem not_ne_iff {α : Sort _} {a b : α} : ¬a ≠ b ↔ a = b := Classical.not_not

/-- Moves negations inwards, through quantifiers, connectives and linear orders. -/
scoped macro "push_neg" loc:(Lean.Parser.Tactic.location)? : tactic =>
  `(tactic| simp only [Classical.not_forall, not_exists, not_and, not_or, Classical.not_not,
    not_ne_iff, exists_prop, Std.not_le, Std.not_lt, ge_iff_le, gt_iff_lt] $(loc)?)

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
