module

public import Formal.Certificate.SampleSize.Bound
public import Formal.Foundation.Interval.Expr

/-!
# Sample sizes: the checker

It evaluates the logarithm of the bound by interval arithmetic, at `upper` and just below `lower`.
-/

@[expose] public section

namespace Formal.Certificate.SampleSize

open Interval

instance (Q : Question) : Decidable Q.Valid := inferInstanceAs (Decidable (_ ∧ _))

/-- `Capacity.logTail`, as an expression. -/
def Question.logTail (Q : Question) (m : Nat) : Expr :=
  match Q.capacity with
  | .hypotheses n => (Expr.nat n).log - 2 * .nat m * .rat Q.epsilon ^ 2
  | .vcDim h => .nat h * ((Expr.nat m / .nat h).log + 1) - .nat m * .rat Q.epsilon ^ 2 / 2

/-- The logarithm of the probability that each side may spend. -/
def Question.logBudget (Q : Question) : Expr :=
  ((1 - .rat Q.confidence) / (if Q.twoSided then 2 else 1) : Expr).log

/-- Whether interval arithmetic at `bits` bits shows the claim. -/
def check (Q : Question) (lower upper bits : Nat) : Bool :=
  Q.Valid ∧ Q.capacity.least ≤ upper ∧ (Q.logTail upper).le bits Q.logBudget ∧
    (lower ≤ Q.capacity.least ∨ Q.logBudget.lt bits (Q.logTail (lower - 1)))

variable {ℝ : Type} [Reals ℝ] {Q : Question}

private theorem boundHolds_iff_value (valid : Q.Valid) (m : Nat) :
    Q.BoundHolds ℝ m ↔ Q.capacity.least ≤ m ∧ (Q.logTail m).value ℝ ≤ Q.logBudget.value ℝ := by
  rw [Q.boundHolds_iff valid]
  obtain ⟨_ | _, _, _, _ | _⟩ := Q <;>
    simp [Question.logTail, Question.logBudget, Capacity.logTail]

theorem claim_of_check {lower upper bits : Nat} (h : check Q lower upper bits) :
    Claim ℝ Q lower upper := by
  obtain ⟨valid, applies, holds, fails⟩ := of_decide_eq_true h
  have start := (boundHolds_iff_value valid upper).2 ⟨applies, Expr.le_sound ℝ holds⟩
  refine ⟨fun m hm => ⟨start.mono valid hm, (start.mono valid hm).enough valid⟩,
    fun m hm early => ?_⟩
  rcases fails with first | fails
  · exact Nat.not_le.2 hm (Nat.le_trans first early.1)
  · have last := (boundHolds_iff_value valid _).1 (early.mono valid (Nat.le_sub_one_of_lt hm))
    exact not_le.2 (Expr.lt_sound ℝ fails) last.2

end Formal.Certificate.SampleSize
