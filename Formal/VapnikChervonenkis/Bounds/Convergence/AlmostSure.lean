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
  have small := late (N + 1 + n) (by omega)
  have longer : (n : ℝ) ≤ (N + 1 + n : Nat) := natCast_le.2 (by omega)
  have tail := measureReal_frequency_le (P := P) (m := N + 1 + n) hS separable (by omega) hε.le
  generalize (growthFunction S (N + 1 + n) : ℝ) = G, ((N + 1 + n : Nat) : ℝ) = l
    at small longer tail
  -- A quarter of the exponent pays for the growth function, and the rest decays.
  calc _ ≤ 2 * G * exp (-(l * ε ^ 2 / 2)) := tail
    _ = 2 * (G * exp (-(l * (ε / 2) ^ 2 / 2))) * exp (-(l * (3 * ε ^ 2 / 8))) := by
      rw [show -(l * ε ^ 2 / 2) = -(l * (ε / 2) ^ 2 / 2) + -(l * (3 * ε ^ 2 / 8)) by ring, exp_add]
      ring
    _ ≤ 2 * (1 / 2) * exp (-(n * (3 * ε ^ 2 / 8))) := by gcongr
    _ = exp (-(3 * ε ^ 2 / 8)) ^ n := by rw [← exp_nat_mul]; ring

private theorem ae_eventually_lt (hε : 0 < ε) :
    ∀ᵐ x ∂P.seq, ∃ L, ∀ l ≥ L, ∀ A ∈ S, |frequency A (initial l x) - P.real A| < ε := by
  obtain ⟨N, tail⟩ := exists_geometric_tail (P := P) hS separable fails hε
  have ratio : exp (-(3 * ε ^ 2 / 8)) < 1 := by
    rw [← exp_zero, exp_lt_exp]
    linarith only [pow_pos hε 2]
  let bad (l : Nat) : Set (Nat → Z) := initial l ⁻¹' {z | ∃ A ∈ S, ε ≤ |frequency A z - P.real A|}
  have summable : ∑' n, P.seq (bad (N + n)) ≤ ofReal (1 - exp (-(3 * ε ^ 2 / 8)))⁻¹ := by
    rw [← (hasSum_geometric (exp_nonneg _) ratio).tsum_ofReal (pow_nonneg (exp_nonneg _))]
    refine tsum_le_tsum fun n => ?_
    calc P.seq (bad (N + n)) ≤ P.iid (N + n) _ := Measure.infinitePi_initial_le _
      _ = ofReal ((P.iid (N + n)).real _) := ofReal_measureReal.symm
      _ ≤ _ := ofReal_le_ofReal (tail n)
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
  exact (converges j).imp fun L late l hl A hA => by linarith only [late l hl A hA, small]

end VapnikChervonenkis.Bounds
