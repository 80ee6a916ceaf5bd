module

public import Formal.Foundation.Order.Tactic.Linarith

/-!
# `positivity`

The tactic, and the rules for ordered fields and `Nat` that `Order/Sign` does not have yet. That
file holds the class `Positivity` and the search, which `sign` shares.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

open Lean.Grind

/-- Applies the rules of `positivity`, and leaves the goals that it cannot prove. -/
scoped syntax "positivity_reduce" : tactic

/-- `positivity` without its message. Linear arithmetic is slow, so the first search has none. -/
scoped macro "positivity_core" : tactic => `(tactic| first
  | sign_search (omega)
  | sign_search (first | omega | linarith_step))

scoped macro_rules
  | `(tactic| positivity_reduce) => `(tactic| first
    | positivity_core
    | (with_reducible first
        | refine And.intro ?_ ?_ | refine Or.inl ?_ | refine Positivity.out ?_
        | (show ∀ _, _); intro _) <;> positivity_reduce
    | skip)

/-- Proves `0 ≤ e`, `0 < e` or `e ≠ 0` from the shape of `e`. Where the shape does not tell, it uses
the hypotheses and linear arithmetic. `positivity [h₁, h₂]` also uses these facts. To teach it a
function, declare an instance of `Positivity`. -/
scoped syntax "positivity" (" [" term,* "]")? : tactic

scoped macro_rules
  | `(tactic| positivity) => `(tactic| focus first
    | positivity_core
    | (positivity_reduce; first | done | fail "positivity could not prove this goal:"))
  | `(tactic| positivity [$facts,*]) => `(tactic| (have_all [$facts,*]; positivity))

namespace Positivity

variable {K : Type} [OrderedField K] {a b : K} {m n : Nat} {z : Int} {p : Prop}

/-- The exponent is plainly even. -/
class Even (n : Nat) : Prop where
  /-- It is twice a number. -/
  out : ∃ k, n = k + k

instance : Even 0 := ⟨0, rfl⟩
instance [h : Even n] : Even (n + 2) := h.out.elim fun k _ => ⟨k + 1, by omega⟩
instance : Even (2 * n) := ⟨n, by omega⟩

/-! ## Rules of last resort -/

instance (priority := low) [h : Positivity (0 < a) p] : Positivity (0 ≤ a) p :=
  ⟨fun k => le_of_lt (h.out k)⟩

instance (priority := low) : Positivity (a ≠ 0) (0 < a) := ⟨ne_of_gt⟩
instance (priority := low) : Positivity (0 ≠ a) (a ≠ 0) := ⟨Ne.symm⟩

/-! ## Numerals and casts -/

instance [OfScientific K] [LawfulOfScientific K] [NeZero m] {negative : Bool} :
    Positivity (0 < (OfScientific.ofScientific m negative n : K)) True := by
  have mantissa : (0 : K) < m := natCast_pos (Nat.pos_of_neZero m)
  refine ⟨fun _ => ?_⟩
  rw [LawfulOfScientific.ofScientific_def]
  split <;> sign

instance : Positivity (0 ≤ (z : K)) (0 ≤ z) := ⟨intCast_nonneg⟩
instance : Positivity (0 < (z : K)) (0 < z) := ⟨intCast_pos⟩

/-! ## Arithmetic -/

instance : Positivity (-a ≠ 0) (a ≠ 0) := ⟨by grind only⟩

instance : Positivity (a * b ≠ 0) (a ≠ 0 ∧ b ≠ 0) :=
  ⟨fun h zero => (Field.of_mul_eq_zero zero).elim h.1 h.2⟩

instance : Positivity (0 ≤ a * a) True := ⟨fun _ => mul_self_nonneg a⟩
instance : Positivity (0 < a * a) (a ≠ 0) := ⟨by simpa only [pow_two] using sq_pos_of_ne_zero⟩
instance : Positivity (a⁻¹ ≠ 0) (a ≠ 0) := ⟨mt Field.inv_eq_zero_iff.1⟩
instance : Positivity (a / b ≠ 0) (a ≠ 0 ∧ b ≠ 0) := ⟨by grind only⟩
instance : Positivity (a ^ n ≠ 0) (a ≠ 0) := ⟨mt (Field.of_pow_eq_zero a n)⟩

instance [h : Even n] : Positivity (0 ≤ a ^ n) True := by
  obtain ⟨k, rfl⟩ := h
  exact ⟨fun _ => by simpa only [pow_add] using mul_self_nonneg (a ^ k)⟩

instance [Even n] : Positivity (0 < a ^ n) (a ≠ 0) :=
  ⟨fun h => lt_of_le_of_ne (out trivial) (Ne.symm (out h))⟩

instance : Positivity (0 < |a|) (a ≠ 0) := ⟨abs_pos.2⟩
instance : Positivity (0 ≤ min a b) (0 ≤ a ∧ 0 ≤ b) := ⟨And.elim le_min⟩
instance : Positivity (0 < min a b) (0 < a ∧ 0 < b) := ⟨And.elim lt_min⟩

instance : Positivity (0 ≤ max a b) (0 ≤ b ∨ 0 ≤ a) :=
  ⟨Or.rec (le_trans · (le_max_right a b)) (le_trans · (le_max_left a b))⟩

instance : Positivity (0 < max a b) (0 < b ∨ 0 < a) :=
  ⟨Or.rec (lt_of_lt_of_le · (le_max_right a b)) (lt_of_lt_of_le · (le_max_left a b))⟩

instance [Decidable p] : Positivity (0 ≤ if p then a else b) ((p → 0 ≤ a) ∧ (¬p → 0 ≤ b)) :=
  ⟨fun h => iteInduction h.1 h.2⟩

instance [Decidable p] : Positivity (0 < if p then a else b) ((p → 0 < a) ∧ (¬p → 0 < b)) :=
  ⟨fun h => iteInduction h.1 h.2⟩

/-! ## Comparisons with one, for logarithms -/

instance : Positivity (1 ≤ 1 + a) (0 ≤ a) :=
  ⟨by simpa only [add_zero] using OrderedAdd.add_le_right (a := 0) (b := a) 1⟩

instance : Positivity (1 < 1 + a) (0 < a) :=
  ⟨by simpa only [add_zero] using OrderedAdd.add_lt_right (a := 0) (b := a) 1⟩

instance : Positivity (1 ≤ a + 1) (0 ≤ a) := add_comm 1 a ▸ inferInstance
instance : Positivity (1 < a + 1) (0 < a) := add_comm 1 a ▸ inferInstance
instance : Positivity (1 ≤ a ^ n) (1 ≤ a) := ⟨(one_le_pow · n)⟩
instance : Positivity (1 ≤ (n : K)) (1 ≤ n) := ⟨one_le_natCast⟩

instance : Positivity (1 ≤ a / b) (0 < b ∧ b ≤ a) :=
  ⟨fun h => by simpa only [le_div_iff h.1, one_mul] using h.2⟩

instance : Positivity (1 < a / b) (0 < b ∧ b < a) :=
  ⟨fun h => by simpa only [lt_div_iff h.1, one_mul] using h.2⟩

/-! ## Natural numbers -/

instance : Positivity (0 ≤ n) True := ⟨fun _ => Nat.zero_le n⟩
instance : Positivity (n ≠ 0) (0 < n) := ⟨Nat.ne_of_gt⟩
instance : Positivity (0 < m + n) (0 < n ∨ 0 < m) := ⟨by omega⟩
instance : Positivity (0 < m * n) (0 < m ∧ 0 < n) := ⟨And.elim Nat.mul_pos⟩
instance : Positivity (0 < m ^ n) (0 < m) := ⟨Nat.pow_pos⟩

end Positivity

end Formal.Tactic
