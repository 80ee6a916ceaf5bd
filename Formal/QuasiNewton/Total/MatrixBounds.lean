module

public import Formal.QuasiNewton.Sampling
public import Formal.QuasiNewton.Total.Defs
import Formal.Foundation.Measure.Tactic

/-!
# Uniform bounds on the matrices of the total form

Widen `lam` and `Λ` until `I` lies strictly between `I / Λ` and `I / lam`. Then either start meets
the bounds of Algorithm 2, and an update that is skipped keeps them.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Tactic

variable {K : Type} [OrderedField K] {n N M t : Nat} {s y : Nat → Fin n → K} {lam Λ : K}

/-- A pair whose displacement is zero changes nothing. -/
theorem bfgsUpdate_zero (H : Matrix n K) (y : Fin n → K) : bfgsUpdate H 0 y = H :=
  ext_mulVec fun x => by
    have unmoved : project 0 y x = x := funext fun _ => by simp [project]
    rw [bfgsUpdate_mulVec, unmoved]
    exact funext fun _ => by simp

/-- The lower bound is positive. -/
theorem mu1Total_pos (Λ : K) (M : Nat) : 0 < mu1Total Λ M :=
  mu1_pos (by positivity) M

/-- The bounds are in order. -/
theorem mu1Total_le_mu2Total (lam Λ : K) (M : Nat) : mu1Total Λ M ≤ mu2Total lam Λ M :=
  mu1_le_mu2 _ (by positivity) M

variable (hlam : 0 < lam) (small : lam < 1) (large : 1 < Λ)
  (pairs : ∀ j, s j ≠ 0 → IsCurvaturePair lam Λ (s j) (y j))

include hlam small large pairs in
private theorem start_bounds :
    (1 / Λ) • 1 ≺ inverseMatrixTotal M s y t 0 ∧ inverseMatrixTotal M s y t 0 ≺ (1 / lam) • 1 := by
  have hΛ : 0 < Λ := by linarith
  have scalar {c : K} (lower : 1 < c * Λ) (upper : c * lam < 1) :=
    And.intro (smul_one_prec_smul_one (n := n) ((div_lt_iff hΛ).2 lower))
      (smul_one_prec_smul_one (n := n) ((lt_div_iff hlam).2 upper))
  rw [inverseMatrixTotal]
  split
  next moved =>
    have pair := pairs t fun zero => abs_pos.1 moved (by rw [zero, dot_zero])
    have hd := pair.dot_pos hlam
    have hy := normSq_pos_of_dot_pos hd
    rw [inverseMatrix, dot_comm (s t), ← normSq]
    refine scalar ?_ ?_ <;> rw [div_mul_eq_mul_div, mul_comm]
    · rw [lt_div_iff hy, one_mul]
      exact (div_lt_iff hd).1 (pair.ratio_lt hlam)
    · rw [div_lt_iff hy, one_mul]
      exact (lt_div_iff hd).1 (pair.lt_ratio hlam)
  · simpa using scalar (c := 1) (by rwa [one_mul]) (by rwa [one_mul])

include hlam small large pairs in
private theorem inverseMatrixTotal_bounds (m : Nat) :
    (1 / ((m + 1) * Λ)) • 1 ≺ inverseMatrixTotal M s y t m ∧
      inverseMatrixTotal M s y t m ≺ ((∑ j < m + 1, (Λ / lam) ^ j) / lam) • 1 := by
  have hΛ : 0 < Λ := by linarith
  induction m with
  | zero => simpa [sumRange_succ] using start_bounds hlam small large pairs
  | succ m ih =>
    have pos : 0 < (m + 1) * Λ := by positivity
    rw [natCast_add, natCast_one, add_mul _ 1, one_mul, inverseMatrixTotal]
    by_cases zero : s (storedPair M t m) = 0
    · rw [zero, bfgsUpdate_zero]
      refine ⟨ih.1.mono_left ?_, ih.2.mono_right ?_⟩
      · gcongr _ / ?_
        linarith only [hΛ]
      · gcongr
        exact monotone_sumRange (u := fun j => (Λ / lam) ^ j) (fun _ => by positivity) (by omega)
    · refine ⟨prec_bfgsUpdate (pairs _ zero) hlam pos ih.1, ?_⟩
      refine (bfgsUpdate_prec (pairs _ zero) hlam (by positivity) ih.2).mono_right (le_of_eq ?_)
      rw [geom_sum_succ _ (m + 1)]
      ring

include hlam small large pairs in
private theorem inverseMatrixTotal_between {m : Nat} (hm : m ≤ M) :
    mu1 Λ M • 1 ≺ inverseMatrixTotal M s y t m ∧
      inverseMatrixTotal M s y t m ≺ mu2 lam Λ M • 1 := by
  obtain ⟨lower, upper⟩ := inverseMatrixTotal_bounds (M := M) (t := t) hlam small large pairs m
  have hΛ : 0 < Λ := by linarith
  exact ⟨lower.mono_left (mu1_le hΛ hm), upper.mono_right (le_mu2 hlam hΛ hm)⟩

/-- Under Assumption 1 the matrices of the total form are bounded, after any points `w`. -/
theorem Assumption1.matrixTotal_bounds {ℝ : Type} [Reals ℝ] {f : Fin N → (Fin n → ℝ) → ℝ}
    {p : Sizes} {lam Λ : ℝ} (h : Assumption1 f p lam Λ) (β : ℝ) (w₁ : Fin n → ℝ) {ω : History N}
    (hω : ω.Valid p) (w : Nat → Fin n → ℝ) (k : Nat) :
    mu1Total Λ p.M • 1 ≺ (sqn f p β w₁).matrixTotal ω w k ∧
      (sqn f p β w₁).matrixTotal ω w k ≺ mu2Total lam Λ p.M • 1 := by
  rw [SQN.matrixTotal]
  split
  · exact one_bounds _ _ p.M
  refine inverseMatrixTotal_between (lt_min h.lam_pos (by positivity))
    (by linarith [min_le_right lam (1 / 2)]) (by linarith [le_max_right Λ 2]) (fun j moved => ?_)
    (Nat.min_le_right _ _)
  exact ⟨moved, _, (h.lower _ (hω.2 j) _).mono_left (min_le_left _ _),
    (h.upper _ (hω.2 j) _).mono_right (le_max_left _ _), rfl⟩

end QuasiNewton
