module

public import Formal.Foundation.Order.Tactic.Positivity

/-!
# `gcongr`

The tactic, and its rules for the operations of an ordered field and of `Nat`. A rule is an instance
of `GCongr`.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

open Lean

/-- A rule of `gcongr`: to prove `goal`, prove `premise`, which may use `∧`, `∨`, `∀` and `Side`.
Of the rules that fit a goal, only one of the highest priority is used. -/
class GCongr (goal : Prop) (premise : outParam Prop) : Prop where
  /-- The implication. -/
  out : premise → goal

/-- Marks a side condition in a rule of `gcongr`. It goes to `positivity`. -/
def Side (p : Prop) : Prop := p

theorem Side.intro {p : Prop} (h : p) : Side p := h

/-- Marks the place of a `?_` in a pattern of `gcongr`. No rule looks inside it. -/
@[instance_reducible] def Hole {α : Type _} (a : α) : α := a

/-- Puts `hole` for each `?_` of a pattern, down to the given depth. -/
meta def markHoles (hole : Syntax) : Nat → Syntax → Syntax
  | depth + 1, .node info kind args =>
    if kind == `Lean.Parser.Term.syntheticHole then hole
    else .node info kind (args.map (markHoles hole depth))
  | _, other => other

/-- Proves a side condition of `gcongr`. Extend it with `scoped macro_rules`. -/
scoped syntax "gcongr_side" : tactic

/-- The recursion of `gcongr`, with the depth and the names that are left. -/
scoped syntax "gcongr_descend " num (ppSpace colGt ident)* : tactic

/-- Closes a comparison that is trivial or a hypothesis. -/
scoped macro "gcongr_close" : tactic => `(tactic| with_reducible first
  | assumption
  | with_reducible_and_instances apply le_refl
  | apply le_of_lt <;> assumption
  | apply le_of_eq <;> assumption
  | fail)

scoped macro_rules
  | `(tactic| gcongr_side) => `(tactic| positivity_core)
  | `(tactic| gcongr_descend $depth $names*) => do
    let again ← `(tactic| gcongr_descend $depth $names*)
    let less := Syntax.mkNatLit (depth.getNat - 1)
    let rule ← if depth.getNat = 0 then `(tactic| fail) else
      `(tactic| ((with_reducible refine GCongr.out ?_); gcongr_descend $less $names*))
    let name ← names[0]?.getDM `(ident| x)
    `(tactic| first
      | (with_reducible refine And.intro ?_ ?_) <;> $again:tactic
      | (with_reducible refine Side.intro ?_); (try unfold Hole); try gcongr_side
      | gcongr_close
      | $rule:tactic
      | (with_reducible refine Or.inl ?_); $again:tactic; done
      | (with_reducible refine Or.inr ?_); $again:tactic; done
      | (with_reducible refine Or.inl ?_); $again:tactic
      | (with_reducible show ∀ _, _); intro $name:ident; gcongr_descend $depth $(names.drop 1)*
      | skip)

/-- Reduces `f a ≤ f b` or `f a < f b` to comparisons of the places where the two sides differ. It
closes those that are hypotheses, gives side conditions to `positivity`, and leaves the rest.
`gcongr 2` goes at most two operations deep, `gcongr c * exp ?_` stops at each `?_`, and
`gcongr with i` names a bound variable. To teach it a function, declare an instance of `GCongr`. -/
scoped syntax "gcongr" (ppSpace colGt term)? (" with" (ppSpace colGt ident)+)? : tactic

scoped macro_rules
  | `(tactic| gcongr $[with $names*]?) => `(tactic| gcongr 1000 $[with $names*]?)
  | `(tactic| gcongr $depth:num $[with $names*]?) => `(tactic| focus first
    | gcongr_close
    | (with_reducible refine GCongr.out ?_)
      gcongr_descend $(Syntax.mkNatLit (depth.getNat - 1)) $(names.getD #[])*
    | fail "gcongr has no rule for this goal:")
  | `(tactic| gcongr $pattern:term $[with $names*]?) => do
    let shape : Term := ⟨markHoles (← `(_)) 1000 pattern⟩
    let side : Term := ⟨markHoles (← `(Hole _)) 1000 pattern⟩
    -- At full transparency, Lean would unfold what fills a hole before it unfolds `Hole`.
    `(tactic| focus
      (first
        | change $shape ≤ $shape; with_reducible_and_instances change $side ≤ $side
        | change $shape < $shape; with_reducible_and_instances change $side < $side
        | fail "the pattern of gcongr does not fit both sides of this goal:")
      gcongr $[with $names*]?
      all_goals ((try unfold Hole); try gcongr_close))

namespace GCongr

variable {K : Type} [OrderedField K] {a b c d : K} {k l m n : Nat} {y z : Int}

/-! ## Sums and differences -/

instance : GCongr (a + c ≤ b + d) (a ≤ b ∧ c ≤ d) := ⟨And.elim add_le_add⟩
instance (priority := mid) : GCongr (a + c < b + d) (a < b ∧ c ≤ d ∨ a ≤ b ∧ c < d) :=
  ⟨by grind only⟩
instance : GCongr (c + a < c + b) (a < b) := ⟨Grind.OrderedAdd.add_lt_right c⟩
instance : GCongr (a - d ≤ b - c) (a ≤ b ∧ c ≤ d) := ⟨by grind only⟩
instance (priority := mid) : GCongr (a - d < b - c) (a < b ∧ c ≤ d ∨ a ≤ b ∧ c < d) :=
  ⟨by grind only⟩
instance : GCongr (c - b < c - a) (a < b) := ⟨by grind only⟩
instance : GCongr (-b ≤ -a) (a ≤ b) := ⟨fun h => by rwa [Grind.OrderedAdd.neg_le_iff, neg_neg]⟩
instance : GCongr (-b < -a) (a < b) := ⟨fun h => by rwa [Grind.OrderedAdd.neg_lt_iff, neg_neg]⟩

/-! ## Products and quotients -/

instance (priority := mid) : GCongr (a * c ≤ b * d)
    (a ≤ b ∧ c ≤ d ∧ (Side (0 ≤ c) ∧ Side (0 ≤ b) ∨ Side (0 ≤ a) ∧ Side (0 ≤ d))) where
  out
    | ⟨h, k, .inl ⟨hc, hb⟩⟩ => mul_le_mul h k hc hb
    | ⟨h, k, .inr ⟨ha, hd⟩⟩ => by simpa only [mul_comm] using mul_le_mul k h ha hd

instance : GCongr (a * c ≤ b * c) (a ≤ b ∧ Side (0 ≤ c)) := ⟨And.elim mul_le_mul_of_nonneg_right⟩
instance : GCongr (c * a ≤ c * b) (a ≤ b ∧ Side (0 ≤ c)) := ⟨And.elim mul_le_mul_of_nonneg_left⟩

instance (priority := mid) : GCongr (a * c < b * d) (a < b ∧ c < d ∧ Side (0 ≤ a) ∧ Side (0 ≤ c) ∨
    a < b ∧ c ≤ d ∧ Side (0 ≤ a) ∧ Side (0 < c) ∨ a ≤ b ∧ c < d ∧ Side (0 < a) ∧ Side (0 ≤ c)) := by
  constructor
  rintro (⟨h, k, ha, hc⟩ | ⟨h, k, ha, hc⟩ | ⟨h, k, ha, hc⟩)
  · exact lt_of_le_of_lt (mul_le_mul_of_nonneg_right (le_of_lt h) hc)
      (mul_lt_mul_of_pos_left k (lt_of_le_of_lt ha h))
  · exact lt_of_lt_of_le (mul_lt_mul_of_pos_right h hc)
      (mul_le_mul_of_nonneg_left k (le_trans ha (le_of_lt h)))
  · exact lt_of_le_of_lt (mul_le_mul_of_nonneg_right h hc)
      (mul_lt_mul_of_pos_left k (lt_of_lt_of_le ha h))

instance : GCongr (a * c < b * c) (a < b ∧ Side (0 < c)) := ⟨And.elim mul_lt_mul_of_pos_right⟩
instance : GCongr (c * a < c * b) (a < b ∧ Side (0 < c)) := ⟨And.elim mul_lt_mul_of_pos_left⟩

instance (priority := mid) : GCongr (a / d ≤ b / c) (a ≤ b ∧ c ≤ d ∧ Side (0 ≤ b) ∧ Side (0 < c)) :=
  ⟨fun ⟨h, k, hb, hc⟩ => le_trans (div_le_div_of_nonneg_right h (le_trans (le_of_lt hc) k))
    (div_le_div_of_nonneg_left hb hc k)⟩

instance : GCongr (c / b ≤ c / a) (a ≤ b ∧ Side (0 ≤ c) ∧ Side (0 < a)) :=
  ⟨fun ⟨h, hc, ha⟩ => div_le_div_of_nonneg_left hc ha h⟩

instance : GCongr (a / c ≤ b / c) (a ≤ b ∧ Side (0 ≤ c)) := ⟨And.elim div_le_div_of_nonneg_right⟩

private theorem div_lt_div_right (h : a < b) (hc : 0 < c) : a / c < b / c := by
  rwa [lt_div_iff hc, div_mul_cancel a (ne_of_gt hc)]

private theorem div_lt_div_left (h : a < b) (hc : 0 < c) (ha : 0 < a) : c / b < c / a := by
  rw [← not_le, div_le_div_iff ha (lt_trans ha h), not_le]
  exact mul_lt_mul_of_pos_left h hc

instance (priority := mid) : GCongr (a / d < b / c) (a < b ∧ c ≤ d ∧ Side (0 ≤ b) ∧ Side (0 < c) ∨
    a ≤ b ∧ c < d ∧ Side (0 < b) ∧ Side (0 < c)) := by
  constructor
  rintro (⟨h, k, hb, hc⟩ | ⟨h, k, hb, hc⟩)
  · exact lt_of_lt_of_le (div_lt_div_right h (lt_of_lt_of_le hc k))
      (div_le_div_of_nonneg_left hb hc k)
  · exact lt_of_le_of_lt (div_le_div_of_nonneg_right h (le_of_lt (lt_trans hc k)))
      (div_lt_div_left k hb hc)

instance : GCongr (c / b < c / a) (a < b ∧ Side (0 < c) ∧ Side (0 < a)) :=
  ⟨fun h => div_lt_div_left h.1 h.2.1 h.2.2⟩

instance : GCongr (a / c < b / c) (a < b ∧ Side (0 < c)) := ⟨And.elim div_lt_div_right⟩

instance : GCongr (b⁻¹ ≤ a⁻¹) (a ≤ b ∧ Side (0 < a)) := ⟨fun h => by
  simpa only [div_eq_mul_inv, one_mul] using div_le_div_of_nonneg_left zero_le_one h.2 h.1⟩

instance : GCongr (b⁻¹ < a⁻¹) (a < b ∧ Side (0 < a)) := ⟨fun h => by
  simpa only [div_eq_mul_inv, one_mul] using div_lt_div_left h.1 zero_lt_one h.2⟩

/-! ## Powers -/

instance (priority := mid) : GCongr (a ^ m ≤ b ^ n) (a ≤ b ∧ m ≤ n ∧ Side (0 ≤ a) ∧ Side (1 ≤ b)) :=
  ⟨fun ⟨h, k, ha, hb⟩ => le_trans (pow_le_pow_left ha h m) (pow_le_pow_right hb k)⟩

instance : GCongr (a ^ m ≤ a ^ n) (m ≤ n ∧ Side (1 ≤ a) ∨ n ≤ m ∧ Side (0 ≤ a) ∧ Side (a ≤ 1)) where
  out
    | .inl ⟨h, ha⟩ => pow_le_pow_right ha h
    | .inr ⟨h, nonneg, small⟩ => by
      obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le h
      simpa only [pow_add, one_pow, mul_one] using
        mul_le_mul_of_nonneg_left (pow_le_pow_left nonneg small k) (pow_nonneg nonneg n)

instance : GCongr (a ^ n ≤ b ^ n) (a ≤ b ∧ Side (0 ≤ a)) := ⟨fun h => pow_le_pow_left h.2 h.1 n⟩

instance : GCongr (a ^ m < a ^ n) (m < n ∧ Side (1 < a)) := by
  refine ⟨fun ⟨h, (ha : 1 < a)⟩ => lt_of_lt_of_le ?_ (pow_le_pow_right (le_of_lt ha) h)⟩
  simpa only [mul_one, pow_succ] using
    mul_lt_mul_of_pos_left ha (pow_pos (lt_trans zero_lt_one ha) m)

instance : GCongr (a ^ n < b ^ n) (a < b ∧ Side (0 ≤ a) ∧ Side (0 < n)) := by
  refine ⟨fun ⟨h, (ha : 0 ≤ a), hn⟩ => ?_⟩
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.2 hn
  rw [pow_succ, pow_succ]
  calc a ^ k * a ≤ b ^ k * a := mul_le_mul_of_nonneg_right (pow_le_pow_left ha (le_of_lt h) k) ha
    _ < b ^ k * b := mul_lt_mul_of_pos_left h (pow_pos (lt_of_le_of_lt ha h) k)

/-! ## Absolute values, minima, maxima and casts -/

instance : GCongr (|a| ≤ |b|) (a ≤ b ∧ Side (0 ≤ a)) :=
  ⟨fun h => (abs_of_nonneg h.2).symm ▸ le_trans h.1 (le_abs_self b)⟩

instance : GCongr (max a c ≤ max b d) (a ≤ b ∧ c ≤ d) :=
  ⟨fun h => max_le (le_trans h.1 (le_max_left b d)) (le_trans h.2 (le_max_right b d))⟩

instance : GCongr (min a c ≤ min b d) (a ≤ b ∧ c ≤ d) :=
  ⟨fun h => le_min (le_trans (min_le_left a c) h.1) (le_trans (min_le_right a c) h.2)⟩

instance : GCongr (max a c < max b d) (a < b ∧ c < d) :=
  ⟨fun h => max_lt (lt_of_lt_of_le h.1 (le_max_left b d)) (lt_of_lt_of_le h.2 (le_max_right b d))⟩

instance : GCongr (min a c < min b d) (a < b ∧ c < d) :=
  ⟨fun h => lt_min (lt_of_le_of_lt (min_le_left a c) h.1) (lt_of_le_of_lt (min_le_right a c) h.2)⟩

instance : GCongr ((m : K) ≤ n) (m ≤ n) := ⟨natCast_le.2⟩
instance : GCongr ((m : K) < n) (m < n) := ⟨natCast_lt.2⟩
instance : GCongr ((y : K) ≤ z) (y ≤ z) := ⟨intCast_le.2⟩
instance : GCongr ((y : K) < z) (y < z) := ⟨intCast_lt.2⟩

/-! ## Natural numbers -/

instance : GCongr (k + m ≤ l + n) (k ≤ l ∧ m ≤ n) := ⟨And.elim Nat.add_le_add⟩
instance : GCongr (k + m < l + n) (k < l ∧ m ≤ n ∨ k ≤ l ∧ m < n) := ⟨by omega⟩
instance : GCongr (k - n ≤ l - m) (k ≤ l ∧ m ≤ n) := ⟨by omega⟩
instance : GCongr (k * m ≤ l * n) (k ≤ l ∧ m ≤ n) := ⟨And.elim Nat.mul_le_mul⟩
instance : GCongr (m / k ≤ n / k) (m ≤ n) := ⟨Nat.div_le_div_right⟩
instance : GCongr (k ^ m ≤ k ^ n) (m ≤ n ∧ Side (0 < k)) := ⟨fun h => Nat.pow_le_pow_right h.2 h.1⟩
instance : GCongr (k ^ n ≤ l ^ n) (k ≤ l) := ⟨(Nat.pow_le_pow_left · n)⟩

end GCongr

end Formal.Tactic
