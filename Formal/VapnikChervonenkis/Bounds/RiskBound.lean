module

public import Formal.VapnikChervonenkis.Bounds.Capacity
public import Formal.VapnikChervonenkis.Bounds.UniformDeviation

/-!
# From the tail bound to risk bounds

Solving the sharp tail bound for `ε` gives a risk bound from any bound `exp L` on the expected
shattering coefficient. The printed bounds are wider than the sharp ones.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {F : Set (Z → ℝ)} {m h : Nat} {ε δ L : ℝ}

/-- The printed tail bound is weaker than the sharp one in its factor, its count and its rate. -/
theorem sharp_le_printed {a b : ℝ} (nonneg : 0 ≤ a) (hab : a ≤ b) (m : Nat) (ε : ℝ) :
    a * exp (-(m * ε ^ 2 / 2)) ≤ 4 * b * exp (-(m * ε ^ 2 / 8)) := by
  gcongr ?_ * exp ?_
  · linarith
  · linarith only [show 0 ≤ m * ε ^ 2 by positivity]

private theorem sq_width (hδ : 0 < δ) (small : δ < 1) (nonneg : 0 ≤ L) :
    sqrt (2 / m * (L + log (1 / δ))) ^ 2 = 2 / m * (L + log (1 / δ)) :=
  sq_sqrt (mul_nonneg (div_nonneg (ofNat_nonneg 2) (natCast_nonneg m))
    (add_nonneg nonneg (le_of_lt (log_one_div_pos hδ small))))

/-- The sharp width is less than half of the printed one. -/
theorem two_mul_width_lt (hm : 1 ≤ m) (hδ : 0 < δ) (small : δ < 1) (nonneg : 0 ≤ L) :
    2 * sqrt (2 / m * (L + log (1 / δ))) < sqrt (8 / m * (L + log (4 / δ))) := by
  have wider : log (1 / δ) < log (4 / δ) :=
    log_lt_log (div_pos zero_lt_one hδ) (by deduce [inv_pos hδ])
  refine not_le.1 fun narrow => ?_
  rw [sqrt_le_left (mul_nonneg (ofNat_nonneg 2) (sqrt_nonneg _)), mul_pow,
    sq_width hδ small nonneg] at narrow
  deduce [narrow, mul_lt_mul_of_pos_left wider (inv_pos (natCast_pos hm))]

/-- `L` bounds the logarithm of the expected shattering coefficient, unless the class is empty. -/
def BoundsLog (P : Measure ℝ Z) [IsProbabilityMeasure P] (F : Set (Z → ℝ)) (m : Nat) (L : ℝ) :
    Prop :=
  F.Nonempty → expectedShatteringCoeff P F m ≤ exp L

variable (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
  (hm : 1 ≤ m) (hδ : 0 < δ) (small : δ < 1)

include hF separable

private theorem BoundsLog.nonneg (bound : BoundsLog P F m L) (nonempty : F.Nonempty) : 0 ≤ L :=
  exp_le_exp.1 <| calc exp (0 : ℝ) = 1 := exp_zero
    _ ≤ expectedShatteringCoeff P F m := one_le_expectedShatteringCoeff hF separable nonempty m
    _ ≤ exp L := bound nonempty

include hm hδ small

theorem withProbability_of_le_exp (bound : BoundsLog P F m L) :
    WithProbability (P.iid m) (1 - δ) fun z =>
      ∀ f ∈ F, risk P f ≤ empiricalRisk f z + sqrt (2 / m * (L + log (1 / δ))) := by
  by_cases nonempty : F.Nonempty
  case neg =>
    exact ⟨Set.univ, .univ, by rw [measureReal_univ]; deduce [hδ],
      fun _ _ f hf => absurd ⟨f, hf⟩ nonempty⟩
  have nonneg := bound.nonneg hF separable nonempty
  have m_pos : (0 : ℝ) < m := natCast_pos hm
  let ε := sqrt (2 / m * (L + log (1 / δ)))
  refine withProbability_of_measureReal_le ?_
  calc _ ≤ (P.iid m).real {z | ∃ f ∈ F, ε ≤ risk P f - empiricalRisk f z} := by
        refine measureReal_mono fun z fails => ?_
        rw [Set.mem_setOf] at fails
        push_neg at fails
        exact fails.imp fun f ⟨hf, large⟩ => ⟨hf, by linarith only [large]⟩
    _ ≤ expectedShatteringCoeff P F m * exp (-(m * ε ^ 2 / 2)) :=
        measureReal_exists_le hF separable (sqrt_nonneg _) m
    _ ≤ exp L * exp (-(m * ε ^ 2 / 2)) := by
      gcongr
      exact bound nonempty
    _ = exp (log δ) := by
        rw [sq_width hδ small nonneg, ← exp_add, log_div zero_lt_one hδ, log_one]
        field_simp
    _ = δ := exp_log hδ

theorem withProbability_printed (bound : BoundsLog P F m L) :
    WithProbability (P.iid m) (1 - δ) fun z =>
      ∀ f ∈ F, risk P f ≤ empiricalRisk f z + sqrt (8 / m * (L + log (4 / δ))) := by
  refine (withProbability_of_le_exp hF separable hm hδ small bound).mono fun z sharp f hf => ?_
  deduce [sharp f hf, two_mul_width_lt hm hδ small (bound.nonneg hF separable ⟨f, hf⟩),
    sqrt_nonneg (2 / m * (L + log (1 / δ)))]

omit hm hδ small

/-- The logarithm itself qualifies, for any sample size from `m` on. -/
theorem boundsLog_log {n : Nat} (hn : m ≤ n) :
    BoundsLog P F m (log (expectedShatteringCoeff P F n)) := by
  intro nonempty
  have one_le := one_le_expectedShatteringCoeff (P := P) hF separable nonempty n
  rw [exp_log (by linarith only [one_le])]
  exact expectedShatteringCoeff_mono hF separable hn

/-- So does the bound from the VC dimension. -/
theorem HasVCDim.boundsLog (dim : HasVCDim (errorSets F) h) (pos : 1 ≤ h) (hm : h ≤ m) {n : Nat}
    (hn : m ≤ n) : BoundsLog P F m (h * (log ((n : ℝ) / h) + 1)) := fun _ =>
  calc expectedShatteringCoeff P F m
    _ ≤ expectedShatteringCoeff P F n := expectedShatteringCoeff_mono hF separable hn
    _ ≤ growthFunction (errorSets F) n := expectedShatteringCoeff_le hF separable n
    _ ≤ _ := dim.growthFunction_le_exp pos (Nat.le_trans hm hn)

theorem HasVCDim.convergesUniformly (dim : HasVCDim (errorSets F) h) : ConvergesUniformly P F := by
  refine fun ε hε => squeeze_zero (fun _ => measureReal_nonneg) (fun m => ?_)
    (tendsto_growthFunction_mul_exp ⟨_, dim.growthFunction_ne⟩ hε)
  calc _ ≤ (P.iid m).real {z | ε ≤ deviation P F z} := measureReal_mono fun _ => le_of_lt
    _ ≤ expectedShatteringCoeff P F m * exp (-(m * ε ^ 2 / 2)) :=
      measureReal_le_deviation hF separable hε m
    _ ≤ _ := mul_le_mul_of_nonneg_right (expectedShatteringCoeff_le hF separable m) (exp_nonneg _)

end VapnikChervonenkis.Bounds
