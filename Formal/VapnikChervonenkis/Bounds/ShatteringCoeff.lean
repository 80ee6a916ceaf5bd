module

public import Formal.VapnikChervonenkis.Bounds.Measurability
public import Formal.VapnikChervonenkis.GrowthFunction.Index

/-!
# The expected shattering coefficient

For a pointwise separable class the shattering coefficient is measurable. Its expectation increases
with the sample size, and lies between `1` and the growth function.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction ENNReal

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {F : Set (Z → ℝ)} {m : Nat}
  (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)

include hF separable

private theorem measurableSet_mem_induced (t : Set (Fin m)) :
    MeasurableSet {z : Fin m → Z | t ∈ induced (errorSets F) z} := by
  by_cases nonempty : F.Nonempty
  · obtain ⟨e, mem, agree⟩ := separable.exists_seq_agree hF nonempty
    have errs n i : MeasurableSet {z : Fin m → Z | e n (z i) = 1} :=
      measurableSet_eq ((hF _ (mem n)).1.comp (measurable_pi_apply i)) measurable_const
    refine (MeasurableSet.exists_nat fun n => .forall_fin fun i =>
      .and ((errs n i).imp (.const (i ∈ t))) (.imp (.const (i ∈ t)) (errs n i))).congr fun z => ?_
    simp only [Set.mem_setOf, mem_induced, ← iff_def]
    refine ⟨fun ⟨n, pattern⟩ => ⟨_, ⟨_, mem n, rfl⟩, pattern⟩, ?_⟩
    rintro ⟨_, ⟨f, hf, rfl⟩, pattern⟩
    obtain ⟨n, same⟩ := agree f hf (List.ofFn z)
    exact ⟨n, fun i => same (z i) (by simp) ▸ pattern i⟩
  · exact MeasurableSet.empty.congr fun _ => ⟨nofun, fun ⟨_, ⟨f, hf, _⟩, _⟩ => nonempty ⟨f, hf⟩⟩

theorem measurable_shatteringCoeff : Measurable fun z : Fin m → Z => (shatteringCoeff F z : ℝ) := by
  classical
  simp only [shatteringCoeff, index, Set.ncard_family]
  induction Set.subsets m with
  | nil => exact measurable_const (b := ((0 : Nat) : ℝ))
  | cons t l ih =>
    simp only [List.countP_cons, natCast_add, apply_ite (Nat.cast (R := ℝ)), decide_eq_true_eq]
    exact ih.add (.ite (measurableSet_mem_induced hF separable t) measurable_const measurable_const)

private theorem integrable_shatteringCoeff :
    Integrable (fun z => (shatteringCoeff F z : ℝ)) (P.iid m) :=
  .of_bound (measurable_shatteringCoeff hF separable) (growthFunction (errorSets F) m) fun z => by
    rw [abs_of_nonneg (natCast_nonneg _), natCast_le]
    exact index_le_growthFunction _ z

theorem ofReal_expectedShatteringCoeff (m : Nat) :
    ofReal (expectedShatteringCoeff P F m) = ∫⁻ z, ofReal (shatteringCoeff F z : ℝ) ∂P.iid m :=
  ofReal_integral (integrable_shatteringCoeff hF separable) fun _ => natCast_nonneg _

omit hF separable in
theorem expectedShatteringCoeff_nonneg (m : Nat) : 0 ≤ expectedShatteringCoeff P F m :=
  integral_nonneg fun _ => natCast_nonneg _

theorem one_le_expectedShatteringCoeff (nonempty : F.Nonempty) (m : Nat) :
    1 ≤ expectedShatteringCoeff P F m := by
  simpa [expectedShatteringCoeff] using integral_mono (integrable_const 1)
    (integrable_shatteringCoeff (P := P) (m := m) hF separable)
    fun _ => one_le_natCast (index_pos_iff.2 (nonempty.elim fun f hf => ⟨_, f, hf, rfl⟩))

theorem expectedShatteringCoeff_le (m : Nat) :
    expectedShatteringCoeff P F m ≤ growthFunction (errorSets F) m := by
  simpa [expectedShatteringCoeff] using integral_mono
    (integrable_shatteringCoeff (P := P) hF separable) (integrable_const _)
    fun z : Fin m → Z => natCast_le.2 (index_le_growthFunction _ z)

theorem expectedShatteringCoeff_mono {m n : Nat} (h : m ≤ n) :
    expectedShatteringCoeff P F m ≤ expectedShatteringCoeff P F n := by
  refine Monotone.of_le_succ (fun k => ?_) h
  rw [← ofReal_le_ofReal_iff (expectedShatteringCoeff_nonneg _),
    ofReal_expectedShatteringCoeff hF separable, ofReal_expectedShatteringCoeff hF separable,
    ← lintegral_iid_tail (measurable_shatteringCoeff hF separable).ofReal]
  exact lintegral_mono fun z => ofReal_le_ofReal (natCast_le.2 (index_comp_le _ z Fin.succ))

end VapnikChervonenkis.Bounds
