module

public import Formal.Foundation.Order.Set

/-!
# Bounds, intervals and monotone maps

The vocabulary of order, for any type with `≤` and `<`.
-/

@[expose] public section

namespace Formal

variable {α β : Type _} [LE α] [LT α] [LE β] [LT β]

/-- `a` is the least member of `s`. -/
def IsLeast (s : Set α) (a : α) : Prop := a ∈ s ∧ ∀ x ∈ s, a ≤ x

/-- `a` is the greatest member of `s`. -/
def IsGreatest (s : Set α) (a : α) : Prop := a ∈ s ∧ ∀ x ∈ s, x ≤ a

/-- `a` is the least upper bound of `s`. -/
def IsLUB (s : Set α) (a : α) : Prop := (∀ x ∈ s, x ≤ a) ∧ ∀ b, (∀ x ∈ s, x ≤ b) → a ≤ b

/-- `a` is the greatest lower bound of `s`. -/
def IsGLB (s : Set α) (a : α) : Prop := (∀ x ∈ s, a ≤ x) ∧ ∀ b, (∀ x ∈ s, b ≤ x) → b ≤ a

/-- `s` has an upper bound. -/
def BddAbove (s : Set α) : Prop := ∃ b, ∀ x ∈ s, x ≤ b

/-- `s` has a lower bound. -/
def BddBelow (s : Set α) : Prop := ∃ b, ∀ x ∈ s, b ≤ x

/-- `f` never decreases. -/
def Monotone (f : α → β) : Prop := ∀ ⦃x y⦄, x ≤ y → f x ≤ f y

/-- `f` is strictly increasing. -/
def StrictMono (f : α → β) : Prop := ∀ ⦃x y⦄, x < y → f x < f y

/-- `f` is strictly increasing on `s`. -/
def StrictMonoOn (f : α → β) (s : Set α) : Prop := ∀ x ∈ s, ∀ y ∈ s, x < y → f x < f y

omit [LT α] in
/-- A sequence that increases at each step is monotone. -/
theorem Monotone.of_le_succ [Std.IsPreorder α] {u : Nat → α} (h : ∀ n, u n ≤ u (n + 1)) :
    Monotone u := by
  intro m n hmn
  induction hmn with
  | refl => exact Std.le_refl _
  | step _ ih => exact Std.le_trans ih (h _)

namespace Set

/-- The closed interval `[a, b]`. -/
def Icc (a b : α) : Set α := {x | a ≤ x ∧ x ≤ b}

/-- The interval `[a, b)`. -/
def Ico (a b : α) : Set α := {x | a ≤ x ∧ x < b}

/-- The interval `(a, b]`. -/
def Ioc (a b : α) : Set α := {x | a < x ∧ x ≤ b}

/-- The open interval `(a, b)`. -/
def Ioo (a b : α) : Set α := {x | a < x ∧ x < b}

/-- The closed ray `[a, ∞)`. -/
def Ici (a : α) : Set α := {x | a ≤ x}

/-- The open ray `(a, ∞)`. -/
def Ioi (a : α) : Set α := {x | a < x}

/-- The open ray `(-∞, a)`. -/
def Iio (a : α) : Set α := {x | x < a}

/-- `s` is an interval, bounded or not: it holds every point between two of its members. -/
def OrdConnected (s : Set α) : Prop := ∀ x ∈ s, ∀ y ∈ s, Icc x y ⊆ s

variable {a b x : α}

@[simp, grind =] theorem mem_Ioc : x ∈ Ioc a b ↔ a < x ∧ x ≤ b := Iff.rfl

omit [LT α] in
@[simp, grind =] theorem mem_Icc : x ∈ Icc a b ↔ a ≤ x ∧ x ≤ b := Iff.rfl

omit [LE α]

@[simp, grind =] theorem mem_Ioo : x ∈ Ioo a b ↔ a < x ∧ x < b := Iff.rfl
@[simp, grind =] theorem mem_Ioi : x ∈ Ioi a ↔ a < x := Iff.rfl
@[simp, grind =] theorem mem_Iio : x ∈ Iio a ↔ x < a := Iff.rfl

end Set

end Formal
