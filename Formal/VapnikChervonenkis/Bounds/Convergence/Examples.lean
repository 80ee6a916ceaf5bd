module

public import Formal.VapnikChervonenkis.Bounds.Convergence.IntervalUnions
public import Formal.VapnikChervonenkis.Bounds.Convergence.Results
public import Formal.VapnikChervonenkis.Bounds.Results

/-!
# Almost-sure convergence and entropy: witnesses

Both sides of the entropy criterion hold for the rays. Both fail for a countable class of unions of
short intervals, some member of which covers any sample.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic GrowthFunction

variable {ℝ : Type} [Reals ℝ]

/-- **Witness** (both sides hold). Under any distribution on the line, the rays converge uniformly,
and their entropy is $o(l)$. -/
theorem rays_entropy (P : Measure ℝ ℝ) [IsProbabilityMeasure P] :
    (∀ ε > 0, Tendsto (fun l => (P.iid l).real {z | ε < frequencyDeviation P (rays ℝ) z}) 0) ∧
    Tendsto (fun l : Nat => entropy P (rays ℝ) l / l) 0 := by
  have nonempty : (rays ℝ).Nonempty := ⟨_, 0, rfl⟩
  rw [← uniform_convergence_iff_entropy P nonempty measurableSet_of_mem_rays
    isPointwiseSeparable_rays, and_self]
  refine fun ε hε => (frequencies_converge P measurableSet_of_mem_rays isPointwiseSeparable_rays
    ⟨2, growthFunction_rays_two_ne ℝ⟩ hε).congr fun l => congrArg _ (Set.ext fun z => ?_)
  simp only [Set.mem_setOf, ← not_le, frequencyDeviation_le_iff nonempty, Classical.not_forall,
    exists_prop]

/-- **Witness** (both sides fail). The unions of $n$ intervals of length $1 / (2(n + 1))$ with
rational centres are a countable class of events. Under the uniform distribution each has a
probability of at most $1/2$, and one covers any sample. So $π^{(l)} \ge 1/2$, and the entropy is
not $o(l)$. -/
theorem intervalUnions_entropy (ℝ : Type) [Reals ℝ] :
    let S := intervalUnions ℝ
    S.Nonempty ∧ (∀ A ∈ S, MeasurableSet A) ∧ IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S) ∧
    (∀ l ≥ 1, ∀ z : Fin l → ℝ, 1 / 2 ≤ frequencyDeviation (uniform ℝ) S z) ∧
    ¬Tendsto (fun l : Nat => entropy (uniform ℝ) S l / l) 0 := by
  intro S
  have nonempty : S.Nonempty := ⟨_, 0, Fin.elim0, rfl⟩
  have hS : ∀ A ∈ S, MeasurableSet A :=
    fun _ ⟨_, _, same⟩ => same ▸ .iUnion_fin fun _ => measurableSet_Icc _ _
  refine ⟨nonempty, hS, separable_intervalUnions, fun _ => half_le_frequencyDeviation, ?_⟩
  intro small
  obtain ⟨N, late⟩ := ((uniform_convergence_iff_entropy _ nonempty hS separable_intervalUnions).2
    small (1 / 4) (by positivity)).eventually_lt zero_lt_one
  refine not_le.2 (late (N + 1) N.le_succ) ?_
  calc 1 = ((uniform ℝ).iid (N + 1)).real Set.univ := measureReal_univ.symm
    _ ≤ _ := measureReal_mono fun z _ =>
      calc (1 / 4 : ℝ) < 1 / 2 := by norm_num
        _ ≤ frequencyDeviation (uniform ℝ) S z := half_le_frequencyDeviation N.succ_pos z

end VapnikChervonenkis.Bounds
