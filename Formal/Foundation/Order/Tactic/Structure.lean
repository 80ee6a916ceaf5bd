module

public import Formal.Foundation.Order.Linear
public import Formal.Foundation.Tactic.Logic

/-!
# `set`, `split_ifs`, `by_contra!`, `contrapose!`, and dot notation on inequalities

These shape a proof and do no arithmetic. Lean looks for `h.le` in the namespaces that are open, so
`LT.lt.le` and its kin can live in `Formal.Tactic` and declare nothing at the root.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

open Lean Lean.Parser.Tactic

/-- `set x := e with h` names `e`, puts the name for it in the goal and the hypotheses, and adds
`h : x = e`. With `with ← h` the equation is `e = x`. -/
scoped syntax "set " ident (" : " term)? " := " term (" with " "← "? ident)? : tactic

scoped macro_rules
  | `(tactic| set $x $[: $type]? := $e) =>
    `(tactic| (let $x:ident $[: $type]? := $e; try rewrite [show $e = $x from rfl] at *))
  | `(tactic| set $x $[: $type]? := $e with $h:ident) =>
    `(tactic| (set $x $[: $type]? := $e; have $h:ident : $x = $e := rfl))
  | `(tactic| set $x $[: $type]? := $e with ← $h:ident) =>
    `(tactic| (set $x $[: $type]? := $e; have $h:ident : $e = $x := rfl))

/-- Splits the goal into a case for each branch of each `if`. `split_ifs at h` splits those of a
hypothesis, and `split_ifs with h₁ h₂` names the conditions in the order in which they are met. -/
scoped syntax "split_ifs" (location)? (" with" (ppSpace colGt ident)+)? : tactic

scoped macro_rules | `(tactic| split_ifs $[$place]? $[with $names*]?) => do
  let splits ← match place with
    | none => pure #[← `(tactic| split)]
    | some place =>
      if place.raw[1].isOfKind ``locationWildcard then
        pure #[← `(tactic| split), ← `(tactic| split at ‹_›)]
      else place.raw[1][0].getArgs.mapM fun one =>
        if one.isOfKind ``locationType then `(tactic| split) else `(tactic| split at $(⟨one⟩):term)
  let known ← `(tactic|
    simp (disch := assumption) only [if_pos, if_neg, dif_pos, dif_neg] $(place)?)
  let once ← `(tactic| first $[| $splits:tactic]*)
  -- After `i` splits there are at most `i + 1` goals. The next name goes to the first with `if`.
  let named ← (names.getD #[]).mapIdxM fun i name => do
    let attempts ← (Array.range (i + 1)).mapM fun skipped => do
      let n := Syntax.mkNatLit skipped
      `(tactic|
        (rotate_left $n
         $once:tactic <;> (rename_i $name:ident; try $known:tactic)
         rotate_right $n))
    `(tactic| first $[| $attempts:tactic]* | skip)
  `(tactic| focus
    (first
      | $known:tactic
      | fail_if_success fail_if_success $once:tactic
      | fail "split_ifs found no `if` to split:")
    (skip; $[$named];*)
    repeat' ($once:tactic <;> try $known:tactic))

/-- Proof by contradiction, with the negation of the goal moved inwards by `push_neg`. -/
scoped macro "by_contra!" name:(ppSpace colGt ident)? : tactic =>
  let h := name.getD (mkIdent `this)
  `(tactic| (by_contra $h; try push_neg at $h:ident))

/-- Turns the goal `p → q` into `¬q → ¬p`, and moves the negations inwards. `contrapose! h` does so
with the hypothesis `h` as `p`. -/
scoped syntax "contrapose!" (ppSpace colGt ident)? : tactic

theorem of_contrapositive {p q : Prop} (h : ¬q → ¬p) : p → q :=
  fun hp => Classical.byContradiction (h · hp)

scoped macro_rules
  | `(tactic| contrapose!) => `(tactic| (refine of_contrapositive ?_; try push_neg))
  | `(tactic| contrapose! $h) => `(tactic| (revert $h:ident; contrapose! <;> intro $h:ident))

/-! ## Dot notation -/

section

open Std Formal.Tactic

variable {α : Type _} [LE α] {a b c : α}

theorem LE.le.trans [IsPreorder α] (h : a ≤ b) (k : b ≤ c) : a ≤ c := Std.le_trans h k
theorem LE.le.trans' [IsPreorder α] (h : b ≤ c) (k : a ≤ b) : a ≤ c := Std.le_trans k h
theorem LE.le.trans_eq (h : a ≤ b) (k : b = c) : a ≤ c := k ▸ h
theorem LE.le.antisymm [IsPartialOrder α] (h : a ≤ b) (k : b ≤ a) : a = b := Std.le_antisymm h k
theorem Eq.trans_le (h : a = b) (k : b ≤ c) : a ≤ c := h ▸ k
theorem Eq.le [IsPreorder α] (h : a = b) : a ≤ b := h ▸ Std.le_refl a
theorem Eq.ge [IsPreorder α] (h : a = b) : b ≤ a := h ▸ Std.le_refl a

variable [LT α] [LawfulOrderLT α]

theorem LT.lt.le (h : a < b) : a ≤ b := Std.le_of_lt h
theorem LT.lt.not_ge (h : a < b) : ¬b ≤ a := ((LawfulOrderLT.lt_iff a b).1 h).2
theorem LE.le.not_gt (h : a ≤ b) : ¬b < a := fun k => k.not_ge h
theorem LT.lt.not_gt (h : a < b) : ¬b < a := h.le.not_gt
theorem LT.lt.ne (h : a < b) : a ≠ b := fun same => h.not_gt (same ▸ h)
theorem LT.lt.ne' (h : a < b) : b ≠ a := h.ne.symm
theorem LE.le.trans_lt [IsPreorder α] (h : a ≤ b) (k : b < c) : a < c := Std.lt_of_le_of_lt h k
theorem LT.lt.trans_le [IsPreorder α] (h : a < b) (k : b ≤ c) : a < c := Std.lt_of_lt_of_le h k
theorem LT.lt.trans [IsPreorder α] (h : a < b) (k : b < c) : a < c := h.trans_le k.le

theorem LE.le.lt_of_ne [IsPartialOrder α] (h : a ≤ b) (k : a ≠ b) : a < b :=
  Std.lt_of_le_of_ne h k

theorem LE.le.eq_or_lt [IsPartialOrder α] (h : a ≤ b) : a = b ∨ a < b :=
  (Classical.em _).imp_right h.lt_of_ne

theorem LE.le.lt_or_eq [IsPartialOrder α] (h : a ≤ b) : a < b ∨ a = b := h.eq_or_lt.symm

omit [LE α] [LawfulOrderLT α]

theorem LT.lt.trans_eq (h : a < b) (k : b = c) : a < c := k ▸ h
theorem Eq.trans_lt (h : a = b) (k : b < c) : a < c := h ▸ k

end

end Formal.Tactic
