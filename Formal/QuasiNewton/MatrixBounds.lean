module

public import Formal.QuasiNewton.Update
import Formal.Foundation.Measure.Tactic

/-!
# Uniform bounds on the matrices of Algorithm 2

At most `M` updates are applied to a scalar between `1 / Λ` and `1 / lam`, so the bounds for one
update give `mu1 I ≺ H_t ≺ mu2 I` (`inverseHessian_bounds`), with no trace or determinant.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic

variable {K : Type} [OrderedField K] {n M t : Nat} {s y : Nat → Fin n → K} {lam Λ : K}

theorem mu1_pos (hΛ : 0 < Λ) (M : Nat) : 0 < mu1 Λ M := lt_min (by sign) (by sign)

theorem two_mul_mu1_le_mu2 (lam Λ : K) (M : Nat) : 2 * mu1 Λ M ≤ mu2 lam Λ M := by
  have : mu1 Λ M ≤ 1 / 2 := min_le_left _ _
  have : 2 ≤ mu2 lam Λ M := le_max_left _ _
  grind only

theorem mu1_le_mu2 (lam : K) (hΛ : 0 < Λ) (M : Nat) : mu1 Λ M ≤ mu2 lam Λ M := by
  grind only [two_mul_mu1_le_mu2 lam Λ M, mu1_pos hΛ M]

theorem one_bounds (lam Λ : K) (M : Nat) :
    mu1 Λ M • 1 ≺ (1 : Matrix n K) ∧ (1 : Matrix n K) ≺ mu2 lam Λ M • 1 := by
  have lower : mu1 Λ M < 1 := by linarith [show mu1 Λ M ≤ 1 / 2 from min_le_left _ _]
  have upper : 1 < mu2 lam Λ M := by linarith [show 2 ≤ mu2 lam Λ M from le_max_left _ _]
  simpa using
    And.intro (smul_one_prec_smul_one (n := n) lower) (smul_one_prec_smul_one (n := n) upper)

/-- What holds of the pairs `t - min t M < j ≤ t` holds of the newest and of each stored one. -/
theorem stored_cases {p : Nat → Prop} (hM : 1 ≤ M) (ht : 1 ≤ t)
    (h : ∀ j, t - min t M < j → j ≤ t → p j) : p t ∧ ∀ i < min t M, p (storedPair M t i) :=
  ⟨h t (by omega) (by omega), fun i hi =>
    h _ (by rw [storedPair]; omega) (by rw [storedPair]; omega)⟩

private theorem initial_bounds (hlam : 0 < lam) (pair : IsCurvaturePair lam Λ (s t) (y t)) :
    (1 / Λ) • 1 ≺ inverseMatrix M s y t 0 ∧ inverseMatrix M s y t 0 ≺ (1 / lam) • 1 := by
  have hd := pair.dot_pos hlam
  have hy := normSq_pos_of_dot_pos hd
  rw [inverseMatrix, dot_comm (s t), ← normSq]
  refine ⟨smul_one_prec_smul_one ?_, smul_one_prec_smul_one ?_⟩
  · rw [div_lt_div_iff₀ (by linarith [pair.lt]) hy, one_mul, mul_comm]
    exact (div_lt_iff hd).1 (pair.ratio_lt hlam)
  · rw [div_lt_div_iff₀ hy hlam, one_mul, mul_comm]
    exact (lt_div_iff hd).1 (pair.lt_ratio hlam)

private theorem upper_pos (hΛ : 0 < Λ) (m : Nat) : 0 < (m + 1) * Λ :=
  mul_pos (add_pos_of_nonneg_of_pos (natCast_nonneg m) zero_lt_one) hΛ

private theorem inverseMatrix_bounds (hlam : 0 < lam) (newest : IsCurvaturePair lam Λ (s t) (y t))
    (m : Nat)
    (stored : ∀ i < m, IsCurvaturePair lam Λ (s (storedPair M t i)) (y (storedPair M t i))) :
    (1 / ((m + 1) * Λ)) • 1 ≺ inverseMatrix M s y t m ∧
      inverseMatrix M s y t m ≺ ((∑ j < m + 1, (Λ / lam) ^ j) / lam) • 1 := by
  have hΛ : 0 < Λ := by linarith [newest.lt]
  induction m with
  | zero => simpa [sumRange_succ] using initial_bounds hlam newest
  | succ m ih =>
    obtain ⟨lower, upper⟩ := ih fun i hi => stored i (Nat.lt_succ_of_lt hi)
    have pair := stored m m.lt_succ_self
    constructor
    · rw [natCast_add, natCast_one, add_mul _ 1, one_mul]
      exact prec_bfgsUpdate pair hlam (upper_pos hΛ m) lower
    · refine (bfgsUpdate_prec pair hlam (by positivity) upper).mono_right (le_of_eq ?_)
      rw [geom_sum_succ _ (m + 1)]
      ring

/-- The lower bound after at most `M` updates is at least `μ₁`. -/
theorem mu1_le {m : Nat} (hΛ : 0 < Λ) (hm : m ≤ M) : mu1 Λ M ≤ 1 / ((m + 1) * Λ) :=
  calc mu1 Λ M ≤ 1 / ((M + 1) * Λ) := min_le_right _ _
    _ ≤ 1 / ((m + 1) * Λ) := by gcongr

/-- The upper bound after at most `M` updates is at most `μ₂`. -/
theorem le_mu2 {m : Nat} (hlam : 0 < lam) (hΛ : 0 < Λ) (hm : m ≤ M) :
    (∑ j < m + 1, (Λ / lam) ^ j) / lam ≤ mu2 lam Λ M :=
  calc _ ≤ (∑ j < M + 1, (Λ / lam) ^ j) / lam := by
        gcongr
        exact monotone_sumRange (u := fun j => (Λ / lam) ^ j) (fun _ => by positivity) (by omega)
    _ ≤ mu2 lam Λ M := le_max_right _ _

theorem inverseHessian_bounds (hlam : 0 < lam) (hM : 1 ≤ M) (ht : 1 ≤ t)
    (pairs : ∀ j, t - min t M < j → j ≤ t → IsCurvaturePair lam Λ (s j) (y j)) :
    mu1 Λ M • 1 ≺ inverseHessian M s y t ∧ inverseHessian M s y t ≺ mu2 lam Λ M • 1 := by
  obtain ⟨newest, stored⟩ := stored_cases hM ht pairs
  obtain ⟨lower, upper⟩ := inverseMatrix_bounds hlam newest _ stored
  have hΛ : 0 < Λ := by linarith [newest.lt]
  exact ⟨lower.mono_left (mu1_le hΛ (Nat.min_le_right t M)),
    upper.mono_right (le_mu2 hlam hΛ (Nat.min_le_right t M))⟩

end QuasiNewton
