module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Probability.BorelCantelli
public import Formal.VapnikChervonenkis.Bounds.Frequencies

/-!
# Almost-sure uniform convergence

A growth function that is not `2 ^ r` loses to every exponential, so the tail bounds end up below a
geometric series. The first lemma of Borel and Cantelli does the rest.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic GrowthFunction ENNReal
open scoped NatExponent

variable {ℝ Z : Type} [Reals ℝ] [MeasurableSpace Z] {P : Measure ℝ Z} [IsProbabilityMeasure P]
  {S : Set (Set Z)} {ε : ℝ} (hS : ∀ A ∈ S, MeasurableSet A)
  (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S))
  (fails : ∃ r, growthFunction S r ≠ 2 ^ r)

include hS separable fails

private theorem exists_geometric_tail (hε : 0 < ε) : ∃ N, ∀ n,
    (P.iid (N + n)).real {z | ∃ A ∈ S, ε ≤ |frequency A z - P.real A|} ≤
      exp (-(3 * ε ^ 2 / 8)) ^ n := by
  obtain ⟨N, late⟩ :=
    (tendsto_growthFunction_mul_exp fails (half_pos hε)).eventually_lt (half_pos zero_lt_one)
  refine ⟨N + 1, fun n => ?_⟩
  refine le_trans (measureReal_frequency_le hS separable (Nat.add_pos_left N.succ_pos n)
    (le_of_lt hε)) ?_
  have small := late (N + 1 + n) (Nat.le_add_right_of_le N.le_succ)
  have longer : (n : ℝ) ≤ (N + 1 + n : Nat) := natCast_le.2 (Nat.le_add_left n _)
  have nonneg := natCast_nonneg (K := ℝ) (growthFunction S (N + 1 + n))
  generalize (growthFunction S (N + 1 + n) : ℝ) = G, ((N + 1 + n : Nat) : ℝ) = l at *
  -- A quarter of the exponent pays for the growth function, and the rest decays.
  rw [lt_div_iff zero_lt_two, mul_comm, ← mul_assoc] at small
  have paid := mul_le_mul_of_nonneg_right (le_of_lt small) (exp_nonneg (n * -(3 * ε ^ 2 / 8)))
  rw [one_mul, mul_assoc, ← exp_add, exp_nat_mul] at paid
  refine le_trans (mul_le_mul_of_nonneg_left (exp_le_exp.2 ?_)
    (mul_nonneg (ofNat_nonneg 2) nonneg)) paid
  linarith only [mul_le_mul_of_nonneg_right longer (sq_nonneg ε)]

private theorem ae_eventually_lt (hε : 0 < ε) :
    ∀ᵐ x ∂P.seq, ∃ L, ∀ l ≥ L, ∀ A ∈ S, |frequency A (initial l x) - P.real A| < ε := by
  obtain ⟨N, tail⟩ := exists_geometric_tail (P := P) hS separable fails hε
  have ratio : exp (-(3 * ε ^ 2 / 8)) < 1 := by
    rw [← exp_zero, exp_lt_exp]
    linarith only [pow_pos hε 2]
  let bad (l : Nat) : Set (Nat → Z) := initial l ⁻¹' {z | ∃ A ∈ S, ε ≤ |frequency A z - P.real A|}
  have summable : ∑' n, P.seq (bad (N + n)) ≤ ofReal (1 - exp (-(3 * ε ^ 2 / 8)))⁻¹ := by
    rw [← (hasSum_geometric (exp_nonneg _) ratio).tsum_ofReal (pow_nonneg (exp_nonneg _))]
    refine tsum_le_tsum fun n => le_trans (Measure.infinitePi_initial_le _) ?_
    rw [← ofReal_measureReal]
    exact ofReal_le_ofReal (tail n)
  refine (ae_eventually_notMem (ne_top_of_le ofReal_ne_top summable)).mono fun x ⟨M, good⟩ => ?_
  refine ⟨N + M, fun l hl A hA => ?_⟩
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_add_right_le hl)
  exact not_le.1 fun large => good n (Nat.le_of_add_le_add_left hl) ⟨A, hA, large⟩

/-- Almost surely, the frequencies tend to the probabilities uniformly over the class. -/
theorem ae_frequency_tendsto : ∀ᵐ x ∂P.seq, ∀ ε > 0, ∃ L, ∀ l ≥ L, ∀ A ∈ S,
    |frequency A (initial l x) - P.real A| ≤ ε := by
  refine (AE.forall_nat fun j : Nat =>
    ae_eventually_lt (P := P) hS separable fails (ε := 1 / (j + 1)) (by positivity)).mono ?_
  intro x converges ε hε
  obtain ⟨j, small⟩ := exists_nat_one_div_lt hε
  exact (converges j).imp fun L late l hl A hA => le_of_lt (lt_trans (late l hl A hA) small)

end VapnikChervonenkis.Bounds
