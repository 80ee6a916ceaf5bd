module

public import Formal.VapnikChervonenkis.Bounds.Defs
public import Formal.VapnikChervonenkis.GrowthFunction.Index

/-!
# A class of sets and its losses

The indicators of a class of sets, and its misclassification losses, have as many patterns of errors
as the class has patterns. So they have its VC dimension.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction

variable {ℝ : Type} [Reals ℝ] {X Z : Type} {S : Set (Set X)} {h m : Nat}

@[simp] theorem indicatorLoss_eq_one {A : Set Z} {z : Z} : (indicatorLoss A z : ℝ) = 1 ↔ z ∈ A := by
  by_cases hz : z ∈ A <;> simp [indicatorLoss, hz, ne_of_lt zero_lt_one]

theorem errorSets_indicatorLoss (S : Set (Set X)) :
    errorSets (indicatorLoss (ℝ := ℝ) '' S) = S := by
  have errors (A : Set X) : {z | (indicatorLoss A z : ℝ) = 1} = A := Set.ext (by simp)
  ext A
  exact ⟨fun ⟨_, ⟨B, hB, same⟩, hA⟩ => by simpa only [← hA, ← same, errors] using hB,
    fun hA => ⟨_, ⟨A, hA, rfl⟩, errors A⟩⟩

/-- Classifiers have as many patterns of errors as patterns of answers. -/
theorem shatteringCoeff_misclassification (S : Set (Set X)) (z : Fin m → X × Bool) :
    shatteringCoeff (misclassification (ℝ := ℝ) '' S) z = index S fun i => (z i).1 := by
  refine le_antisymm (index_le_of_flip (fun i => (z i).2 = false) ?_)
    (index_le_of_flip (fun i => (z i).2 = false) fun A hA => ⟨_, ⟨_, ⟨A, hA, rfl⟩, rfl⟩, ?_⟩)
  · rintro _ ⟨_, ⟨A, hA, rfl⟩, rfl⟩
    exact ⟨A, hA, fun i => by cases h : (z i).2 <;> simp [misclassification, h]⟩
  · exact fun i => by cases h : (z i).2 <;> simp [misclassification, h]

theorem HasVCDim.misclassification (dim : HasVCDim S h) :
    HasVCDim (errorSets (misclassification (ℝ := ℝ) '' S)) h :=
  ⟨dim.1.elim fun x hx => ⟨fun i => (x i, true), (shatteringCoeff_misclassification S _).trans hx⟩,
    fun r ⟨z, hz⟩ => dim.2 r ⟨_, (shatteringCoeff_misclassification S z).symm.trans hz⟩⟩

end VapnikChervonenkis.Bounds
