module

public import Formal.Foundation.Interval.Expr

/-!
# The tactic `interval`

`interval` proves `a < b`, `a ≤ b` or `a ≠ b` between closed terms. It reads each side as an `Expr`,
by one instance of `Reads` for each operation, and has the kernel compare their enclosures.
-/

@[expose] public section

namespace Formal.Interval

variable {ℝ : Type} [Reals ℝ] {a b : Expr} {x y : ℝ}

/-- The expression `e` stands for `x`. -/
structure Denotes (e : Expr) (x : ℝ) : Prop where
  /-- The equation. -/
  eq : e.value ℝ = x

namespace Denotes

theorem ofNat (n : Nat) : Denotes (.nat n) (OfNat.ofNat n : ℝ) := ⟨natCast_ofNat n⟩
theorem natCast (n : Nat) : Denotes (.nat n) (n : ℝ) := ⟨rfl⟩
theorem intCast (z : Int) : Denotes (.int z) (z : ℝ) := ⟨Expr.value_intCast z⟩
protected theorem ratCast (q : Rat) : Denotes (.rat q) (ratCast q : ℝ) := ⟨Expr.value_rat q⟩

theorem scientific (m : Nat) (negative : Bool) (e : Nat) :
    Denotes (.scientific m negative e) (OfScientific.ofScientific m negative e : ℝ) :=
  ⟨Expr.value_ofScientific m negative e⟩

variable (ha : Denotes a x) (hb : Denotes b y)

include ha

protected theorem neg : Denotes a.neg (-x) := ⟨congrArg (-·) ha.eq⟩
protected theorem inv : Denotes a.inv x⁻¹ := ⟨congrArg (·⁻¹) ha.eq⟩
protected theorem pow (n : Nat) : Denotes (a.pow n) (x ^ n) := ⟨congrArg (· ^ n) ha.eq⟩
protected theorem abs : Denotes a.abs |x| := ⟨congrArg abs ha.eq⟩
protected theorem sqrt : Denotes a.sqrt (sqrt x) := ⟨congrArg sqrt ha.eq⟩
protected theorem exp : Denotes a.exp (exp x) := ⟨congrArg exp ha.eq⟩
protected theorem log : Denotes a.log (log x) := ⟨congrArg log ha.eq⟩

protected theorem zpow (z : Int) :
    Denotes (if z < 0 then (a.pow z.natAbs).inv else a.pow z.natAbs) (x ^ z) := by
  split
  next h =>
    rw [show x ^ z = x ^ (-(z.natAbs : Int)) from congrArg _ (by omega), zpow_neg,
      zpow_natCast]
    exact (ha.pow _).inv
  next h =>
    rw [show x ^ z = x ^ (z.natAbs : Int) from congrArg _ (by omega), zpow_natCast]
    exact ha.pow _

include hb

protected theorem add : Denotes (a.add b) (x + y) := ⟨by rw [Expr.value, ha.eq, hb.eq]⟩
protected theorem sub : Denotes (a.sub b) (x - y) := ⟨by rw [Expr.value, ha.eq, hb.eq]⟩
protected theorem mul : Denotes (a.mul b) (x * y) := ⟨by rw [Expr.value, ha.eq, hb.eq]⟩
protected theorem div : Denotes (a.div b) (x / y) := ⟨by rw [Expr.value, ha.eq, hb.eq]⟩
protected theorem min : Denotes (a.min b) (min x y) := ⟨by rw [Expr.value, ha.eq, hb.eq]⟩
protected theorem max : Denotes (a.max b) (max x y) := ⟨by rw [Expr.value, ha.eq, hb.eq]⟩

-- The goal is among the alternatives of `check` so that a failure can show it.
theorem lt (bits : List Nat) (check : bits.any (a.lt · b) ∨ x < y) : x < y :=
  check.elim (fun h => by
    obtain ⟨p, -, accepted⟩ := List.any_eq_true.1 h
    simpa only [ha.eq, hb.eq] using Expr.lt_sound ℝ accepted) id

theorem le (bits : List Nat) (check : bits.any (a.le · b) ∨ x ≤ y) : x ≤ y :=
  check.elim (fun h => by
    obtain ⟨p, -, accepted⟩ := List.any_eq_true.1 h
    simpa only [ha.eq, hb.eq] using Expr.le_sound ℝ accepted) id

theorem ne (bits : List Nat) (check : bits.any (fun p => a.lt p b || b.lt p a) ∨ x ≠ y) : x ≠ y :=
  check.elim (fun h => by
    simp only [List.any_eq_true, Bool.or_eq_true] at h
    obtain ⟨p, -, below | above⟩ := h
    · simpa only [ha.eq, hb.eq] using ne_of_lt (Expr.lt_sound ℝ below)
    · simpa only [ha.eq, hb.eq] using ne_of_gt (Expr.lt_sound ℝ above)) id

end Denotes

/-- `Denotes` as a class, so that one search for an instance reads a whole term. -/
class Reads (x : ℝ) (e : outParam Expr) : Prop where
  /-- The expression stands for `x`. -/
  out : Denotes e x

namespace Reads

variable {m n : Nat} {z : Int} {q : Rat} {negative : Bool} [ha : Reads x a] [hb : Reads y b]

instance (priority := low) : Reads (no_index (OfNat.ofNat n) : ℝ) (.nat n) := ⟨.ofNat n⟩
instance : Reads (n : ℝ) (.nat n) := ⟨.natCast n⟩
instance : Reads (z : ℝ) (.int z) := ⟨.intCast z⟩
instance : Reads (ratCast q : ℝ) (.rat q) := ⟨.ratCast q⟩

instance : Reads (OfScientific.ofScientific m negative n : ℝ) (.scientific m negative n) :=
  ⟨.scientific m negative n⟩

instance : Reads (-x) a.neg := ⟨ha.out.neg⟩
instance : Reads x⁻¹ a.inv := ⟨ha.out.inv⟩
instance : Reads (x ^ n) (a.pow n) := ⟨ha.out.pow n⟩
instance : Reads (x ^ z) (if z < 0 then (a.pow z.natAbs).inv else a.pow z.natAbs) := ⟨ha.out.zpow z⟩
instance : Reads |x| a.abs := ⟨ha.out.abs⟩
instance : Reads (sqrt x) a.sqrt := ⟨ha.out.sqrt⟩
instance : Reads (exp x) a.exp := ⟨ha.out.exp⟩
instance : Reads (log x) a.log := ⟨ha.out.log⟩
instance : Reads (x + y) (a.add b) := ⟨ha.out.add hb.out⟩
instance : Reads (x - y) (a.sub b) := ⟨ha.out.sub hb.out⟩
instance : Reads (x * y) (a.mul b) := ⟨ha.out.mul hb.out⟩
instance : Reads (x / y) (a.div b) := ⟨ha.out.div hb.out⟩
instance : Reads (min x y) (a.min b) := ⟨ha.out.min hb.out⟩
instance : Reads (max x y) (a.max b) := ⟨ha.out.max hb.out⟩

end Reads

end Formal.Interval

namespace Formal.Tactic

open Interval

/-- One step of `interval`: it follows the head of `x` in `Denotes ?e x`, and so builds `?e`. -/
scoped macro "interval_read" : tactic =>
  `(tactic|
    (with_reducible first
      | exact Denotes.ofNat _ | exact Denotes.scientific _ _ _ | apply Denotes.div
      | apply Denotes.mul | apply Denotes.add | apply Denotes.sub | apply Denotes.neg
      | apply Denotes.log | apply Denotes.exp | apply Denotes.sqrt | apply Denotes.pow
      | exact Denotes.natCast _ | exact Denotes.intCast _ | exact Denotes.ratCast _
      | apply Denotes.inv | apply Denotes.abs | apply Denotes.min | apply Denotes.max
      | apply Denotes.zpow))

/-- Proves `a < b`, `a ≤ b` or `a ≠ b` between closed terms, by interval arithmetic in the kernel.
The terms may have numerals, decimals, casts, `+ - * / ⁻¹ ^`, `abs`, `min`, `max`, `sqrt`, `exp` and
`log`. It tries 64, 256, 1024 and 4096 bits; `interval 10000` works at 10000 bits alone. -/
scoped macro "interval" precision:(ppSpace colGt num)? : tactic => do
  let bits ← match precision with
    | some p => `([$p])
    | none => `([64, 256, 1024, 4096])
  `(tactic| focus
    (with_reducible first
      | apply Denotes.lt (bits := $bits) | apply Denotes.le (bits := $bits)
      | apply Denotes.ne (bits := $bits)
      | fail "interval proves only <, ≤ and ≠ between real numbers")
    -- Where the search fails, single steps lead to the subterm that the message shows.
    iterate 2 first
      | set_option synthInstance.maxSize 4096 in with_reducible apply Reads.out
      | repeat interval_read
    first
      | refine id (α := _ ∨ _) ?_
      | focus fail "interval cannot evaluate the term at the end of this goal"
    first
      | exact Or.inl (by decide +kernel)
      | apply Or.inr
        fail "interval could not prove this goal: it is false, needs more bits, has a variable, or \
          leaves the domain of / or log")

end Formal.Tactic
