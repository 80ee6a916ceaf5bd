module

public import Formal.Certificate.Linear.Defs
public import Formal.Certificate.Table.Sums

/-!
# A bound on the dual norm of a model

The 2-norm of the weights is irrational, so a certificate gives a rational above it.
-/

@[expose] public section

namespace Formal.Certificate.Linear

open scoped NatExponent

variable (M : Linear)

/-- The sum of the squares of the weights. -/
def squares : Rat := (M.weights.map fun w => w * w).sum

/-- Whether `r` is at least the dual norm of the weights, for the norm `p` on the features. -/
def dualNormAtMost (p : PNorm) (r : Rat) : Bool :=
  0 ≤ r && match p with
    | .one => M.weights.all (|·| ≤ r)
    | .two => M.squares ≤ r ^ 2
    | .max => (M.weights.map (|·|)).sum ≤ r

variable {ℝ : Type} [Reals ℝ] {M} {p : PNorm} {r : Rat} (complete : M.weights.length = M.features)

include complete

/-- `squares` is the squared norm. -/
theorem cast_squares : (M.squares : ℝ) = normSq (M.vector ℝ) :=
  cast_list_sum ratCast ratCast_zero ratCast_add (by simp [complete]) fun j => by
    simp [vector, complete, ratCast_mul]

/-- What `dualNormAtMost` accepts is at least the conjugate norm of the weights. -/
theorem conjugate_le (accepted : M.dualNormAtMost p r = true) :
    p.conjugate.of (M.vector ℝ) ≤ r := by
  cases p <;>
    simp only [dualNormAtMost, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq,
      ← ratCast_le (K := ℝ), ratCast_zero, ratCast_abs, ratCast_pow] at accepted
  · exact maxNorm_le_iff.2 ⟨accepted.1, fun j => accepted.2 _ (by simp [complete])⟩
  · exact (sqrt_le_left accepted.1).2 (cast_squares (ℝ := ℝ) complete ▸ accepted.2)
  · rw [cast_list_sum (g := fun j => |M.vector ℝ j|) ratCast ratCast_zero ratCast_add
      (by simp [complete]) fun j => by simp [vector, complete, ratCast_abs]] at accepted
    exact accepted.2

/-- What `dualNormAtMost` accepts is at least the operator norm. -/
theorem opNorm_le (accepted : M.dualNormAtMost p r = true) :
    (PSpace.dual p (M.vector ℝ)).opNorm ≤ r :=
  calc (PSpace.dual p (M.vector ℝ)).opNorm
    _ ≤ p.conjugate.of (M.vector ℝ) := PSpace.opNorm_dual_le p _
    _ ≤ r := conjugate_le complete accepted

end Formal.Certificate.Linear
