module

public import Formal.Foundation.Order.Linear
public import Formal.Foundation.Tactic.Logic

/-!
# Tactics for nonlinear inequalities

`grind` does linear arithmetic and field identities, but knows nothing of the sign of a product.

* `sign` proves `0 ≤ e` or `0 < e` from the shape of `e`.
* `gap e` proves `a ≤ b` or `a < b`, where `e` is `b - a` written so that `sign` handles it.
* `hint [p, q]` adds `0 ≤ p` and `0 ≤ q`, and finishes by linear arithmetic.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal

open Lean.Grind

variable {K : Type} [OrderedField K] {a b c : K}

/-- One is positive. -/
theorem zero_lt_one : (0 : K) < 1 := OrderedRing.zero_lt_one

/-- One is nonnegative. -/
theorem zero_le_one : (0 : K) ≤ 1 := OrderedRing.zero_le_one

/-- Two is positive. -/
theorem zero_lt_two : (0 : K) < 2 := by grind only

/-- A numeral is nonnegative. -/
theorem ofNat_nonneg (n : Nat) : (0 : K) ≤ OfNat.ofNat n := OrderedRing.ofNat_nonneg n

/-- A numeral other than zero is positive. -/
theorem ofNat_pos {n : Nat} (h : 0 < n) : (0 : K) < OfNat.ofNat n := by
  rw [← natCast_ofNat n]
  exact natCast_pos h

/-- A square is nonnegative. -/
theorem sq_nonneg (a : K) : 0 ≤ a ^ 2 := OrderedRing.sq_nonneg

/-- A number times itself is nonnegative. -/
theorem mul_self_nonneg (a : K) : 0 ≤ a * a := by simpa only [pow_two] using sq_nonneg a

/-- An absolute value is nonnegative. -/
theorem abs_nonneg (a : K) : 0 ≤ |a| := by grind

/-- `≤` as the sign of a difference. -/
theorem sub_nonneg : 0 ≤ a - b ↔ b ≤ a := OrderedAdd.sub_nonneg_iff

/-- `<` as the sign of a difference. -/
theorem sub_pos : 0 < a - b ↔ b < a := OrderedAdd.sub_pos_iff

/-- A product of positive numbers is positive. -/
theorem mul_pos (ha : 0 < a) (hb : 0 < b) : 0 < a * b := OrderedRing.mul_pos ha hb

/-- A product of nonnegative numbers is nonnegative. -/
theorem mul_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a * b := OrderedRing.mul_nonneg ha hb

/-- A sum of nonnegative numbers is nonnegative. -/
theorem add_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a + b := by
  simpa only [add_zero] using OrderedAdd.add_le_add ha hb

/-- A nonnegative number plus a positive one is positive. -/
theorem add_pos_of_nonneg_of_pos (ha : 0 ≤ a) (hb : 0 < b) : 0 < a + b :=
  lt_of_lt_of_le hb (by simpa only [zero_add] using OrderedAdd.add_le_add ha (le_refl b))

/-- A positive number plus a nonnegative one is positive. -/
theorem add_pos_of_pos_of_nonneg (ha : 0 < a) (hb : 0 ≤ b) : 0 < a + b :=
  add_comm b a ▸ add_pos_of_nonneg_of_pos hb ha

/-- The reciprocal of a positive number is positive. -/
theorem inv_pos (ha : 0 < a) : 0 < a⁻¹ := Field.IsOrdered.inv_pos_iff.2 ha

/-- The reciprocal of a nonnegative number is nonnegative. -/
theorem inv_nonneg (ha : 0 ≤ a) : 0 ≤ a⁻¹ := Field.IsOrdered.inv_nonneg_iff.2 ha

/-- A quotient of positive numbers is positive. -/
theorem div_pos (ha : 0 < a) (hb : 0 < b) : 0 < a / b := by
  rw [div_eq_mul_inv]
  exact mul_pos ha (inv_pos hb)

/-- A quotient of nonnegative numbers is nonnegative. -/
theorem div_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a / b := by
  rw [div_eq_mul_inv]
  exact mul_nonneg ha (inv_nonneg hb)

/-- A power of a positive number is positive. -/
theorem pow_pos (ha : 0 < a) : ∀ n : Nat, 0 < a ^ n
  | 0 => by simpa only [pow_zero] using zero_lt_one
  | n + 1 => by simpa only [pow_succ] using mul_pos (pow_pos ha n) ha

/-- A power of a nonnegative number is nonnegative. -/
theorem pow_nonneg (ha : 0 ≤ a) : ∀ n : Nat, 0 ≤ a ^ n
  | 0 => by simpa only [pow_zero] using zero_le_one
  | n + 1 => by simpa only [pow_succ] using mul_nonneg (pow_nonneg ha n) ha

/-- Proves `≤` from a nonnegative form of the difference. -/
theorem le_of_sub_eq (hc : 0 ≤ c) (h : b - a = c) : a ≤ b := by rwa [← sub_nonneg, h]

/-- Proves `<` from a positive form of the difference. -/
theorem lt_of_sub_eq (hc : 0 < c) (h : b - a = c) : a < b := by rwa [← sub_pos, h]

/-! ## The table of sign rules -/

/-- A rule of `sign` and `positivity`: to prove `goal`, prove `premise`, which may use `True`, `∧`,
`∨` and `∀`. Of the rules that fit a goal, only one of the highest priority is used. Lean finds an
instance by the head symbol, however many there are. -/
class Tactic.Positivity (goal : Prop) (premise : outParam Prop) : Prop where
  /-- The implication. -/
  out : premise → goal

/-- The short form of a rule without a premise, which says that `a` is nonnegative. -/
class Sign.Nonneg (a : K) : Prop where
  /-- The inequality. -/
  out : 0 ≤ a

/-- The short form of a rule without a premise, which says that `a` is positive. -/
class Sign.Pos (a : K) : Prop where
  /-- The inequality. -/
  out : 0 < a

instance : Sign.Nonneg (a ^ 2) := ⟨sq_nonneg a⟩
instance : Sign.Nonneg |a| := ⟨abs_nonneg a⟩
instance (n : Nat) : Sign.Nonneg (n : K) := ⟨natCast_nonneg n⟩

namespace Tactic.Positivity

variable {n : Nat}

instance (priority := high) [h : Sign.Nonneg a] : Positivity (0 ≤ a) True := ⟨fun _ => h.out⟩
instance (priority := high) [h : Sign.Pos a] : Positivity (0 < a) True := ⟨fun _ => h.out⟩
instance : Positivity (0 ≤ (no_index (OfNat.ofNat n) : K)) True := ⟨fun _ => ofNat_nonneg n⟩

instance [NeZero n] : Positivity (0 < (no_index (OfNat.ofNat n) : K)) True :=
  ⟨fun _ => ofNat_pos (Nat.pos_of_neZero n)⟩

instance : Positivity (0 < (n : K)) (0 < n) := ⟨natCast_pos⟩
instance : Positivity (0 ≤ a + b) (0 ≤ a ∧ 0 ≤ b) := ⟨And.elim add_nonneg⟩

instance : Positivity (0 < a + b) (0 < b ∧ 0 ≤ a ∨ 0 < a ∧ 0 ≤ b) :=
  ⟨fun h => h.elim (fun h => add_pos_of_nonneg_of_pos h.2 h.1) (And.elim add_pos_of_pos_of_nonneg)⟩

instance : Positivity (0 ≤ a - b) (b ≤ a) := ⟨sub_nonneg.2⟩
instance : Positivity (0 < a - b) (b < a) := ⟨sub_pos.2⟩
instance (priority := mid) : Positivity (0 ≤ a * b) (0 ≤ a ∧ 0 ≤ b) := ⟨And.elim mul_nonneg⟩
instance (priority := mid) : Positivity (0 < a * b) (0 < a ∧ 0 < b) := ⟨And.elim mul_pos⟩
instance : Positivity (0 ≤ a⁻¹) (0 ≤ a) := ⟨inv_nonneg⟩
instance : Positivity (0 < a⁻¹) (0 < a) := ⟨inv_pos⟩
instance : Positivity (0 ≤ a / b) (0 ≤ a ∧ 0 ≤ b) := ⟨And.elim div_nonneg⟩
instance : Positivity (0 < a / b) (0 < a ∧ 0 < b) := ⟨And.elim div_pos⟩
instance (priority := mid) : Positivity (0 ≤ a ^ n) (0 ≤ a) := ⟨(pow_nonneg · n)⟩
instance (priority := mid) : Positivity (0 < a ^ n) (0 < a) := ⟨(pow_pos · n)⟩

end Tactic.Positivity

/-! ## The search -/

/-- `leaves` is what remains of `goal` when the rules are applied for as long as one fits. One
search for this instance takes a whole term apart, which is faster than a search at each step. -/
class Sign.Leaves (goal : Prop) (leaves : outParam Prop) : Prop where
  /-- The implication. -/
  out : leaves → goal

namespace Sign.Leaves

variable {p q r s : Prop}

instance (priority := low) : Leaves p p := ⟨id⟩

instance (priority := mid) [rule : Tactic.Positivity p q] [rest : Leaves q r] : Leaves p r :=
  ⟨fun h => rule.out (rest.out h)⟩

instance [hp : Leaves p r] [hq : Leaves q s] : Leaves (p ∧ q) (r ∧ s) := ⟨And.imp hp.out hq.out⟩
instance [hp : Leaves p r] [hq : Leaves q s] : Leaves (p ∨ q) (r ∨ s) := ⟨Or.imp hp.out hq.out⟩

end Sign.Leaves

/-- Proves a combination of hypotheses by `True`, `∧` and `∨`. -/
scoped syntax "sign_leaves" : tactic

/-- A step of `sign` and `positivity` that no instance can express. Extend it with
`scoped macro_rules`. -/
scoped syntax "sign_rule" : tactic

/-- The search of `sign` and `positivity`, with a tactic for the goals that no rule or hypothesis
closes. -/
scoped syntax "sign_search " "(" tactic ")" : tactic

-- Lean tries the last `macro_rules` first, and builds the text of the others only if that fails.
scoped macro_rules
  | `(tactic| sign_rule) => `(tactic| fail)
  | `(tactic| sign_search ($leaf)) => `(tactic| first
    | with_reducible apply le_of_lt <;> assumption
    | (with_reducible refine Or.inl ?_); sign_search ($leaf)
    | (with_reducible refine Or.inr ?_); sign_search ($leaf)
    | (with_reducible show ∀ _, _); intro _; sign_search ($leaf)
    | with_reducible
        rename ((∀ _, _) : Prop) => general -- Without one, the slow search below finds nothing.
        first
        | apply_assumption -exfalso -symm <;> assumption
        | (refine le_of_lt ?_; apply_assumption -exfalso -symm) <;> assumption
    | sign_rule; done
    | (fail_if_success with_reducible refine And.intro ?_ ?_); $leaf:tactic
    | fail)

scoped macro_rules
  | `(tactic| sign_leaves) => `(tactic| first
    | constructor <;> sign_leaves
    | right; sign_leaves
    | assumption
    | apply le_of_lt <;> assumption)
  | `(tactic| sign_search ($leaf)) => `(tactic| first
    | with_reducible first
      | exact True.intro
      | assumption
      -- Near the default size, Lean would try every way of leaving part of the term whole.
      | (set_option synthInstance.maxSize 100000 in apply Sign.Leaves.out) <;> sign_leaves
    | (with_reducible refine And.intro ?_ ?_) <;> sign_search ($leaf)
    | (with_reducible refine Tactic.Positivity.out ?_); sign_search ($leaf))

/-- Proves `0 ≤ e` or `0 < e` by recursion on `e`, with `deduce [*]` at the leaves. -/
scoped macro "sign" : tactic => `(tactic| focus first
  | sign_search (first | omega | deduce [*])
  | fail "sign could not prove this goal:")

/-- `gap e` proves `a ≤ b` or `a < b`: `b - a = e` is a field identity, and `sign` handles `e`. -/
scoped macro "gap " e:term : tactic => `(tactic|
  ((first | refine le_of_sub_eq (c := $e) ?_ ?_ | refine lt_of_sub_eq (c := $e) ?_ ?_)
   · sign
   · deduce [*]))

/-- `hint [p, q]` adds `0 ≤ p` and `0 ≤ q`, proved by `sign`, and then calls `grind only`. -/
scoped macro "hint " "[" ps:term,+ "]" : tactic =>
  `(tactic| ($[have : 0 ≤ $ps := by sign];*
             deduce [*]))

end Formal
