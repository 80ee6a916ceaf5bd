module

public import Formal.VapnikChervonenkis.Bounds.Capacity
public import Formal.VapnikChervonenkis.Bounds.ErrorSets
public import Formal.VapnikChervonenkis.Bounds.UniformDeviation
import Formal.Foundation.Order.Tactic

/-!
# Relative frequencies

A frequency is the empirical risk of an indicator. The sharp one-sided bound, for the indicators of
the events and for those of their complements, gives the two-sided bound.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {Z : Type} {S : Set (Set Z)} {m : Nat} {ε : ℝ}

private theorem indicatorLoss_compl (A : Set Z) :
    indicatorLoss Aᶜ = fun z => (1 : ℝ) - indicatorLoss A z :=
  funext fun z => by by_cases hz : z ∈ A <;> simp [indicatorLoss, hz]

private theorem separable_compl (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S)) :
    IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' (Set.compl '' S)) := by
  simpa only [Set.image_image, indicatorLoss_compl] using
    separable.image (fun f z => 1 - f z) fun _ _ limit z => (tendsto_const 1).sub (limit z)

private theorem frequency_compl (hm : 1 ≤ m) (A : Set Z) (z : Fin m → Z) :
    frequency Aᶜ z = 1 - frequency (ℝ := ℝ) A z := by
  simp only [← empiricalRisk_indicatorLoss, empiricalRisk, indicatorLoss_compl, sum_sub_distrib,
    sum_const]
  field_simp

variable [MeasurableSpace Z] {P : Measure ℝ Z} [IsProbabilityMeasure P]

/-- The sharp bound is below the printed one. The measure serves to show that `Z` is not empty. -/
theorem sharp_frequency_le_printed (P : Measure ℝ Z) [IsProbabilityMeasure P] (S : Set (Set Z))
    (m : Nat) (ε : ℝ) : (2 : ℝ) * growthFunction S m * exp (-(m * ε ^ 2 / 2)) ≤
      4 * growthFunction S (2 * m) * exp (-(m * ε ^ 2 / 8)) := by
  have : Nonempty Z := (AE.of_forall (μ := P) fun _ => trivial).exists.elim fun z _ => ⟨z⟩
  have count : 2 * growthFunction S m ≤ 4 * growthFunction S (2 * m) :=
    Nat.mul_le_mul (by decide) (by simpa only [Nat.two_mul] using growthFunction_le_add S m m)
  gcongr ?_ * exp ?_
  · exact_mod_cast count
  · linarith only [show 0 ≤ m * ε ^ 2 by positivity]

variable (hS : ∀ A ∈ S, MeasurableSet A)
  (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S))

include hS separable

private theorem one_sided (hε : 0 ≤ ε) (m : Nat) :
    (P.iid m).real {z | ∃ A ∈ S, ε ≤ P.real A - frequency A z} ≤
      growthFunction S m * exp (-(m * ε ^ 2 / 2)) := by
  have bound := measureReal_exists_le_growthFunction (P := P) (F := indicatorLoss '' S)
    (Set.forall_mem_image.2 fun A hA => isZeroOneLoss_indicatorLoss (hS A hA)) separable hε m
  rw [errorSets_indicatorLoss] at bound
  calc _ ≤ (P.iid m).real {z | ∃ f ∈ indicatorLoss '' S, ε ≤ risk P f - empiricalRisk f z} := by
        refine measureReal_mono fun z ⟨A, hA, large⟩ => ⟨_, ⟨A, hA, rfl⟩, ?_⟩
        rwa [risk_indicatorLoss (hS A hA), empiricalRisk_indicatorLoss]
    _ ≤ _ := bound

theorem measureReal_frequency_le (hm : 1 ≤ m) (hε : 0 ≤ ε) :
    (P.iid m).real {z | ∃ A ∈ S, ε ≤ |frequency A z - P.real A|} ≤
      2 * growthFunction S m * exp (-(m * ε ^ 2 / 2)) := by
  have above := calc
    _ ≤ growthFunction (Set.compl '' S) m * exp (-(m * ε ^ 2 / 2)) :=
      one_sided (P := P) (Set.forall_mem_image.2 fun A hA => (hS A hA).compl)
        (separable_compl separable) hε m
    _ ≤ growthFunction S m * exp (-(m * ε ^ 2 / 2)) := by
      gcongr
      exact growthFunction_compl_le S m
  rw [mul_assoc, two_mul (_ * exp _)]
  refine measureReal_le_add ?_ (one_sided (P := P) hS separable hε m) above
  rintro z ⟨A, hA, large⟩
  by_cases below : ε ≤ P.real A - frequency A z
  · exact .inl ⟨A, hA, below⟩
  · refine .inr ⟨Aᶜ, ⟨A, hA, rfl⟩, ?_⟩
    rw [measureReal_compl (hS A hA), frequency_compl hm]
    rw [abs_def] at large
    deduce [large, below]

theorem tendsto_measureReal_frequency (fails : ∃ r, growthFunction S r ≠ 2 ^ r) (hε : 0 < ε) :
    Tendsto (fun m => (P.iid m).real {z | ∃ A ∈ S, ε < |frequency A z - P.real A|}) 0 := by
  have limit := (tendsto_growthFunction_mul_exp fails hε).const_mul 2
  rw [mul_zero] at limit
  refine (tendsto_add_iff 1).1
    (squeeze_zero (fun _ => measureReal_nonneg) (fun m => ?_) ((tendsto_add_iff 1).2 limit))
  rw [← mul_assoc]
  calc (P.iid (m + 1)).real {z | ∃ A ∈ S, ε < |frequency A z - P.real A|}
    _ ≤ (P.iid (m + 1)).real {z | ∃ A ∈ S, ε ≤ |frequency A z - P.real A|} :=
        measureReal_mono fun z ⟨A, hA, large⟩ => ⟨A, hA, large.le⟩
    _ ≤ _ := measureReal_frequency_le hS separable m.succ_pos hε.le

end VapnikChervonenkis.Bounds
