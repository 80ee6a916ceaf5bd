module

public import Formal.Certificate.Table.Score
public import Formal.Foundation.Real.Rational

/-!
# A bound on the dual norm of a model

The 2-norm of the weights is irrational, so a certificate gives a rational above it.
-/

@[expose] public section

namespace Formal.Certificate

open scoped NatExponent

/-- Whether `num / den` is at least the norm `p` of the first `n` of the numbers `w`. -/
def normAtMost (p : PNorm) (w : Nat → Nat) (n num den : Nat) : Bool :=
  match p with
  | .one => natSum w n * den ≤ num
  | .two => natSum (fun j => w j * w j) n * den ^ 2 ≤ num ^ 2
  | .max => (List.range n).all (w · * den ≤ num)

/-- Whether `r` is at least the dual norm of the weights, for the norm `p` on `n` features. -/
def Model.dualNormAtMost (M : Model) (p : PNorm) (n : Nat) (r : Rat) : Bool :=
  0 ≤ r.num && normAtMost p.conjugate (fun j => (M.weights.getD j 0).natAbs) n
    (r.num.toNat * 10 ^ M.places) r.den

variable {ℝ : Type} [Reals ℝ] {p : PNorm} {n : Nat}

private theorem normAtMost_sound {w : Nat → Nat} {num den : Nat} {x : Fin n → ℝ} (pos : 0 < den)
    (sizes : ∀ j, |x j| = w j) (h : normAtMost p w n num den = true) : p.of x ≤ num / den := by
  have hd : (0 : ℝ) < den := natCast_pos pos
  cases p <;>
    simp only [normAtMost, List.all_eq_true, decide_eq_true_eq, ← natCast_le (K := ℝ), natCast_mul,
      natCast_pow, cast_natSum] at h
  · simpa only [PNorm.of, sizes, le_div_iff hd] using h
  · have square (j : Fin n) : x j * x j = w j * w j := by
      rw [← pow_two, ← sq_abs, sizes, pow_two]
    rw [PNorm.of, euclideanNorm, sqrt_le_left (by sign), normSq, dot]
    refine le_of_mul_le_mul_right ?_ (pow_pos hd 2)
    rw [← mul_pow, div_mul_cancel _ (ne_of_gt hd)]
    simpa only [square] using h
  · refine maxNorm_le_iff.2 ⟨by sign, fun j => ?_⟩
    rw [sizes, le_div_iff hd]
    exact h j (List.mem_range.2 j.2)

/-- The size of an integer. -/
theorem abs_intCast_eq (z : Int) : |(z : ℝ)| = (z.natAbs : Nat) := by
  obtain ⟨k, rfl | rfl⟩ := Int.eq_nat_or_neg z <;>
    simp [Lean.Grind.Ring.intCast_neg, Lean.Grind.Ring.intCast_natCast,
      abs_of_nonneg (natCast_nonneg (K := ℝ) k)]

/-- What `dualNormAtMost` accepts is at least the conjugate norm of the weights. -/
theorem Model.conjugate_le {M : Model} {r : Rat} (h : M.dualNormAtMost p n r = true) :
    p.conjugate.of (M.vector ℝ n) ≤ ratCast r := by
  simp only [dualNormAtMost, Bool.and_eq_true, decide_eq_true_eq] at h
  have bound := normAtMost_sound (x := fun j : Fin n => ((M.weights.getD j 0 : Int) : ℝ))
    r.den_pos (fun _ => abs_intCast_eq _) h.2
  have scale : (0 : ℝ) < 10 ^ M.places := by sign
  have scaled : M.vector ℝ n =
      (1 / 10 ^ M.places : ℝ) • fun j : Fin n => ((M.weights.getD j 0 : Int) : ℝ) := by
    funext j
    rw [vector, smul_apply, div_eq_mul_inv, div_eq_mul_inv, one_mul, mul_comm]
  rw [scaled, PNorm.of_smul, abs_of_nonneg (by sign)]
  refine le_trans (mul_le_mul_of_nonneg_left bound (by sign)) (le_of_eq ?_)
  rw [natCast_mul, natCast_pow, natCast_ofNat, ← Lean.Grind.Ring.intCast_natCast r.num.toNat,
    Int.toNat_of_nonneg h.1, ratCast]
  rw [mul_comm, ← Lean.Grind.Field.div_mul, mul_assoc, mul_div_cancel _ (ne_of_gt scale), mul_one]

/-- What `dualNormAtMost` accepts is at least the operator norm. -/
theorem Model.dualNormAtMost_sound {M : Model} {r : Rat} (h : M.dualNormAtMost p n r = true) :
    (PSpace.dual p (M.vector ℝ n)).opNorm ≤ ratCast r :=
  le_trans (PSpace.opNorm_dual_le p _) (conjugate_le h)

end Formal.Certificate
