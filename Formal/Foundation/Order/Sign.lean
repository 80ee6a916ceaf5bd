module

public import Formal.Foundation.Order.Field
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

/-- Tells `sign` that `a` is nonnegative. Instances are found by the head of `a`, where trying each
lemma in turn would be slow. -/
class Sign.Nonneg (a : K) : Prop where
  /-- The inequality. -/
  out : 0 ≤ a

/-- Tells `sign` that `a` is positive. -/
class Sign.Pos (a : K) : Prop where
  /-- The inequality. -/
  out : 0 < a

instance : Sign.Pos (1 : K) := ⟨zero_lt_one⟩
instance : Sign.Pos (2 : K) := ⟨zero_lt_two⟩
instance : Sign.Nonneg (a ^ 2) := ⟨sq_nonneg a⟩
instance : Sign.Nonneg |a| := ⟨abs_nonneg a⟩
instance (n : Nat) : Sign.Nonneg (n : K) := ⟨natCast_nonneg n⟩

/-- A rule of `sign` for an operation of the field: to prove `goal`, prove `premise`. -/
class Sign.Rule (goal : Prop) (premise : outParam Prop) : Prop where
  /-- The implication. -/
  out : premise → goal

namespace Sign.Rule

variable {n : Nat}

instance : Rule (0 ≤ (no_index (OfNat.ofNat n) : K)) True := ⟨fun _ => ofNat_nonneg n⟩

instance [NeZero n] : Rule (0 < (no_index (OfNat.ofNat n) : K)) True :=
  ⟨fun _ => ofNat_pos (Nat.pos_of_neZero n)⟩

instance : Rule (0 ≤ a + b) (0 ≤ a ∧ 0 ≤ b) := ⟨And.elim add_nonneg⟩
instance : Rule (0 < a + b) (0 ≤ a ∧ 0 < b) := ⟨And.elim add_pos_of_nonneg_of_pos⟩
instance : Rule (0 ≤ a - b) (b ≤ a) := ⟨sub_nonneg.2⟩
instance : Rule (0 < a - b) (b < a) := ⟨sub_pos.2⟩
instance : Rule (0 ≤ a * b) (0 ≤ a ∧ 0 ≤ b) := ⟨And.elim mul_nonneg⟩
instance : Rule (0 < a * b) (0 < a ∧ 0 < b) := ⟨And.elim mul_pos⟩
instance : Rule (0 ≤ a / b) (0 ≤ a ∧ 0 ≤ b) := ⟨And.elim div_nonneg⟩
instance : Rule (0 < a / b) (0 < a ∧ 0 < b) := ⟨And.elim div_pos⟩
instance : Rule (0 ≤ a⁻¹) (0 ≤ a) := ⟨inv_nonneg⟩
instance : Rule (0 < a⁻¹) (0 < a) := ⟨inv_pos⟩
instance : Rule (0 ≤ a ^ n) (0 ≤ a) := ⟨(pow_nonneg · n)⟩
instance : Rule (0 < a ^ n) (0 < a) := ⟨(pow_pos · n)⟩
instance (priority := high) [h : Nonneg a] : Rule (0 ≤ a) True := ⟨fun _ => h.out⟩
instance (priority := high) [h : Pos a] : Rule (0 < a) True := ⟨fun _ => h.out⟩

end Sign.Rule

/-- `a` is nonnegative if the leaves of its arithmetic satisfy `premise`. One search for an instance
takes a whole term apart, several times faster than a search for a `Rule` at each operation. -/
class Sign.NonnegIf (a : K) (premise : outParam Prop) : Prop where
  /-- The implication. -/
  out : premise → 0 ≤ a

/-- `a` is positive if the leaves of its arithmetic satisfy `premise`. -/
class Sign.PosIf (a : K) (premise : outParam Prop) : Prop where
  /-- The implication. -/
  out : premise → 0 < a

namespace Sign

variable {n : Nat} {p q r s : Prop}

instance (priority := low) : NonnegIf a (0 ≤ a) := ⟨id⟩
instance (priority := low) : PosIf a (0 < a) := ⟨id⟩
instance (priority := mid) [h : Nonneg a] : NonnegIf a True := ⟨fun _ => h.out⟩
instance (priority := mid) [h : Pos a] : PosIf a True := ⟨fun _ => h.out⟩

instance (priority := mid) : NonnegIf (no_index (OfNat.ofNat n) : K) True :=
  ⟨fun _ => ofNat_nonneg n⟩

instance (priority := mid) [NeZero n] : PosIf (no_index (OfNat.ofNat n) : K) True :=
  ⟨fun _ => ofNat_pos (Nat.pos_of_neZero n)⟩

instance : PosIf (n : K) (0 < n ∨ 0 < (n : K)) := ⟨(·.elim natCast_pos id)⟩

instance [ha : NonnegIf a p] [hb : NonnegIf b q] : NonnegIf (a + b) (p ∧ q) :=
  ⟨fun h => add_nonneg (ha.out h.1) (hb.out h.2)⟩

instance [ha : PosIf a p] [hb : NonnegIf b q] [ka : NonnegIf a r] [kb : PosIf b s] :
    PosIf (a + b) (p ∧ q ∨ s ∧ r) :=
  ⟨(·.elim (fun h => add_pos_of_pos_of_nonneg (ha.out h.1) (hb.out h.2))
    fun h => add_pos_of_nonneg_of_pos (ka.out h.2) (kb.out h.1))⟩

instance : NonnegIf (a - b) (b ≤ a ∨ 0 ≤ a - b) := ⟨(·.elim sub_nonneg.2 id)⟩
instance : PosIf (a - b) (b < a ∨ 0 < a - b) := ⟨(·.elim sub_pos.2 id)⟩

instance [ha : NonnegIf a p] [hb : NonnegIf b q] : NonnegIf (a * b) (p ∧ q) :=
  ⟨fun h => mul_nonneg (ha.out h.1) (hb.out h.2)⟩

instance [ha : PosIf a p] [hb : PosIf b q] : PosIf (a * b) (p ∧ q) :=
  ⟨fun h => mul_pos (ha.out h.1) (hb.out h.2)⟩

instance [ha : NonnegIf a p] [hb : NonnegIf b q] : NonnegIf (a / b) (p ∧ q) :=
  ⟨fun h => div_nonneg (ha.out h.1) (hb.out h.2)⟩

instance [ha : PosIf a p] [hb : PosIf b q] : PosIf (a / b) (p ∧ q) :=
  ⟨fun h => div_pos (ha.out h.1) (hb.out h.2)⟩

instance [ha : NonnegIf a p] : NonnegIf a⁻¹ p := ⟨fun h => inv_nonneg (ha.out h)⟩
instance [ha : PosIf a p] : PosIf a⁻¹ p := ⟨fun h => inv_pos (ha.out h)⟩
instance [ha : NonnegIf a p] : NonnegIf (a ^ n) p := ⟨fun h => pow_nonneg (ha.out h) n⟩
instance [ha : PosIf a p] : PosIf (a ^ n) p := ⟨fun h => pow_pos (ha.out h) n⟩
instance (priority := high) : NonnegIf (a ^ 2) True := ⟨fun _ => sq_nonneg a⟩

end Sign

/-- Closes a goal that is a hypothesis, or is `≤` where a hypothesis has `<`. -/
scoped macro "sign_assumption" : tactic =>
  `(tactic| with_reducible first | assumption | apply le_of_lt <;> assumption)

/-- Proves a combination of hypotheses by `True`, `∧` and `∨`. -/
scoped syntax "sign_leaves" : tactic

scoped macro_rules
  | `(tactic| sign_leaves) => `(tactic| first
    | constructor <;> sign_leaves
    | right; sign_leaves
    | sign_assumption)

/-- The common case of `sign` and `positivity`: the sign of each leaf is known or a hypothesis. -/
scoped macro "sign_plain" : tactic => `(tactic| with_reducible
  (first | apply Sign.PosIf.out | apply Sign.NonnegIf.out) <;> sign_leaves)

/-- One structural step of `sign`. Extend it with `scoped macro_rules`. -/
scoped syntax "sign_rule" : tactic

/-- Proves `0 ≤ e` or `0 < e` by recursion on `e`, with linear arithmetic at the leaves. -/
scoped macro "sign" : tactic =>
  `(tactic| first | sign_plain | sign_assumption | sign_rule | deduce [*])

scoped macro_rules
  | `(tactic| sign_rule) => `(tactic| first
    | (with_reducible
        refine Sign.Rule.out ?_
        first | apply True.intro | apply And.intro | skip) <;> sign
    | (with_reducible apply natCast_pos); first | assumption | omega
    | (with_reducible apply add_pos_of_pos_of_nonneg) <;> sign)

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
