module

public import Formal.Certificate.Conditions
public import Formal.Certificate.SampleSize.Bound
public import Formal.Foundation.Interval.Expr

/-!
# Sample sizes: the checker

It evaluates the logarithm of the bound by interval arithmetic, at `upper` and just below `lower`.
-/

@[expose] public section

namespace Formal.Certificate.SampleSize

open Interval

instance (Q : Question) : Decidable Q.Valid := decide_conditions [size, epsilon, nonneg, below_one]

/-- `Capacity.logTail`, as an expression. -/
def Question.logTail (Q : Question) (m : Nat) : Expr :=
  match Q.capacity with
  | .hypotheses n => (Expr.nat n).log - 2 * .nat m * .rat Q.epsilon ^ 2
  | .vcDim h => .nat h * ((Expr.nat m / .nat h).log + 1) - .nat m * .rat Q.epsilon ^ 2 / 2

/-- The logarithm of the probability that each side may spend. -/
def Question.logBudget (Q : Question) : Expr :=
  ((1 - .rat Q.confidence) / (if Q.twoSided then 2 else 1) : Expr).log

/-- The checker's conditions, by interval arithmetic at `bits` bits. -/
structure Accepts (Q : Question) (lower upper bits : Nat) : Prop where
  /-- The inputs are in range. -/
  valid : Q.Valid
  /-- The bound applies to `upper` draws. -/
  applies : Q.capacity.least ≤ upper
  /-- There it gives the confidence. -/
  holds : (Q.logTail upper).le bits Q.logBudget
  /-- Just below `lower` it does not apply, or does not give the confidence. -/
  fails : lower ≤ Q.capacity.least ∨ Q.logBudget.lt bits (Q.logTail (lower - 1))

instance (Q : Question) (lower upper bits : Nat) : Decidable (Accepts Q lower upper bits) :=
  decide_conditions [valid, applies, holds, fails]

variable {ℝ : Type} [Reals ℝ] {Q : Question}

private theorem boundHolds_iff_value (valid : Q.Valid) (m : Nat) :
    Q.BoundHolds ℝ m ↔ Q.capacity.least ≤ m ∧ (Q.logTail m).value ℝ ≤ Q.logBudget.value ℝ := by
  rw [Q.boundHolds_iff valid]
  obtain ⟨_ | _, _, _, _ | _⟩ := Q <;>
    simp [Question.logTail, Question.logBudget, Capacity.logTail]

variable {lower upper bits m : Nat}

/-- The bound holds from `upper` on. -/
theorem Accepts.boundHolds (accepted : Accepts Q lower upper bits) (hm : upper ≤ m) :
    Q.BoundHolds ℝ m :=
  Question.BoundHolds.mono accepted.valid ((boundHolds_iff_value accepted.valid upper).2
    ⟨accepted.applies, Expr.le_sound ℝ accepted.holds⟩) hm

/-- It holds nowhere below `lower`, or it would hold at `lower - 1`. -/
theorem Accepts.not_boundHolds (accepted : Accepts Q lower upper bits) (hm : m < lower) :
    ¬Q.BoundHolds ℝ m := fun early => by
  obtain ⟨applies, holds⟩ :=
    (boundHolds_iff_value accepted.valid _).1 (early.mono accepted.valid (Nat.le_sub_one_of_lt hm))
  obtain first | fails := accepted.fails
  · omega
  · exact not_le.2 (Expr.lt_sound ℝ fails) holds

end Formal.Certificate.SampleSize
