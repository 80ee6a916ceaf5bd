module

public import Formal.Foundation.Measure.Dominated
public import Formal.Foundation.Probability.Exchange
public import Formal.VapnikChervonenkis.Bounds.Risk
public import Formal.VapnikChervonenkis.GrowthFunction.Index

/-!
# What pointwise separability gives

One sequence of losses stands in for the whole class. So the events of the bounds are measurable,
and so is the shattering coefficient, whose expectation lies between `1` and the growth function.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction ENNReal

variable {ℝ : Type} [Reals ℝ] {X Z : Type} {F : Set (Z → ℝ)} {m : Nat}

/-- Separability passes along any map of losses that respects pointwise limits. -/
theorem IsPointwiseSeparable.image (separable : IsPointwiseSeparable F) (φ : (Z → ℝ) → X → ℝ)
    (limits : ∀ (g : Nat → Z → ℝ) f, (∀ z, Tendsto (g · z) (f z)) →
      ∀ x, Tendsto (fun n => φ (g n) x) (φ f x)) : IsPointwiseSeparable (φ '' F) := by
  obtain ⟨D, subset, ⟨e, lists⟩, dense⟩ := separable
  refine ⟨φ '' D, fun _ ⟨f, hf, same⟩ => ⟨f, subset hf, same⟩, ⟨fun n => φ (e n), ?_⟩, ?_⟩
  · rintro _ ⟨f, hf, rfl⟩
    exact (lists hf).imp fun _ => congrArg φ
  · rintro _ ⟨f, hf, rfl⟩
    obtain ⟨g, mem, limit⟩ := dense f hf
    exact ⟨fun n => φ (g n), fun n => ⟨_, mem n, rfl⟩, limits g f limit⟩

theorem IsPointwiseSeparable.misclassification {S : Set (Set X)}
    (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S)) :
    IsPointwiseSeparable (misclassification (ℝ := ℝ) '' S) := by
  let φ (f : X → ℝ) (z : X × Bool) : ℝ := if z.2 then 1 - f z.1 else f z.1
  have same : Bounds.misclassification = fun A => φ (indicatorLoss A) := by
    funext A ⟨x, y⟩
    by_cases hx : x ∈ A <;> cases y <;> simp [Bounds.misclassification, indicatorLoss, φ, hx]
  rw [same, ← Set.image_image]
  refine separable.image φ fun g f limit ⟨x, y⟩ => ?_
  cases y
  · exact limit x
  · exact (tendsto_const 1).sub (limit x)

private theorem exists_dense_seq (separable : IsPointwiseSeparable F) (nonempty : F.Nonempty) :
    ∃ e : Nat → Z → ℝ, (∀ n, e n ∈ F) ∧
      ∀ f ∈ F, ∃ k : Nat → Nat, ∀ z, Tendsto (fun n => e (k n) z) (f z) := by
  classical
  obtain ⟨D, subset, ⟨e, lists⟩, dense⟩ := separable
  obtain ⟨f₀, hf₀⟩ := nonempty
  refine ⟨fun n => if e n ∈ F then e n else f₀, fun n => by grind only, fun f hf => ?_⟩
  obtain ⟨g, mem, limit⟩ := dense f hf
  choose k hk using fun n => lists (mem n)
  exact ⟨k, fun z => by simpa only [hk, if_pos (subset (mem _))] using limit z⟩

variable [MeasurableSpace Z] {P : Measure ℝ Z} [IsProbabilityMeasure P]

/-- On finitely many points, a 0/1 loss agrees exactly with a term of one fixed sequence. -/
theorem IsPointwiseSeparable.exists_seq_agree (separable : IsPointwiseSeparable F)
    (hF : ∀ f ∈ F, IsZeroOneLoss f) (nonempty : F.Nonempty) :
    ∃ e : Nat → Z → ℝ, (∀ n, e n ∈ F) ∧ ∀ f ∈ F, ∀ l : List Z, ∃ n, ∀ z ∈ l, e n z = f z := by
  obtain ⟨e, mem, dense⟩ := exists_dense_seq separable nonempty
  refine ⟨e, mem, fun f hf l => ?_⟩
  obtain ⟨k, limit⟩ := dense f hf
  suffices ∃ N, ∀ n ≥ N, ∀ z ∈ l, e (k n) z = f z from this.elim fun N h => ⟨k N, h N N.le_refl⟩
  induction l with
  | nil => simp
  | cons z l ih =>
    obtain ⟨M, rest⟩ := ih
    obtain ⟨N, near⟩ := limit z 1 zero_lt_one
    refine ⟨M + N, fun n hn => List.forall_mem_cons.2 ⟨?_, rest n (by omega)⟩⟩
    grind only [abs_lt.1 (near n (by omega)), (hF f hf).2 z, (hF _ (mem (k n))).2 z]

omit [MeasurableSpace Z] in
/-- The event that a statistic exceeds `ε` for some loss is measurable, if the statistic respects
pointwise limits of losses. -/
private theorem measurableSet_exists_lt [MeasurableSpace X] (separable : IsPointwiseSeparable F)
    {T : (Z → ℝ) → X → ℝ} (measurable : ∀ f ∈ F, Measurable (T f))
    (limits : ∀ g : Nat → Z → ℝ, (∀ n, g n ∈ F) → ∀ f, (∀ z, Tendsto (g · z) (f z)) →
      ∀ x, Tendsto (fun n => T (g n) x) (T f x)) (ε : ℝ) :
    MeasurableSet {x | ∃ f ∈ F, ε < T f x} := by
  by_cases nonempty : F.Nonempty
  · obtain ⟨e, mem, dense⟩ := exists_dense_seq separable nonempty
    refine (MeasurableSet.exists_nat fun n =>
      measurableSet_lt (measurable_const (b := ε)) (measurable _ (mem n))).congr fun x => ?_
    refine ⟨fun ⟨n, large⟩ => ⟨_, mem n, large⟩, fun ⟨f, hf, large⟩ => ?_⟩
    obtain ⟨k, limit⟩ := dense f hf
    obtain ⟨N, late⟩ := (limits _ (fun n => mem (k n)) f limit x).eventually_gt large
    exact ⟨k N, late N N.le_refl⟩
  · exact MeasurableSet.empty.congr fun _ => ⟨nofun, fun ⟨f, hf, _⟩ => nonempty ⟨f, hf⟩⟩

omit [MeasurableSpace Z] in
private theorem tendsto_empiricalRisk {g : Nat → Z → ℝ} {f : Z → ℝ}
    (limit : ∀ z, Tendsto (g · z) (f z)) (z : Fin m → Z) :
    Tendsto (fun n => empiricalRisk (g n) z) (empiricalRisk f z) := by
  simp only [empiricalRisk, div_eq_mul_inv]
  exact (tendsto_sum fun i => limit (z i)).mul (tendsto_const _)

theorem measurableSet_two_sample (hF : ∀ f ∈ F, IsLoss f) (separable : IsPointwiseSeparable F)
    (ε : ℝ) : MeasurableSet
      {w : DoubleSample Z m | ∃ f ∈ F, ε < empiricalRisk f w.2 - empiricalRisk f w.1} :=
  measurableSet_exists_lt separable
    (fun f hf => ((hF f hf).measurable_empiricalRisk.comp measurable_snd).sub
      ((hF f hf).measurable_empiricalRisk.comp measurable_fst))
    (fun _ _ _ limit _ => (tendsto_empiricalRisk limit _).sub (tendsto_empiricalRisk limit _)) ε

theorem measurable_deviation (hF : ∀ f ∈ F, IsLoss f) (separable : IsPointwiseSeparable F)
    (nonempty : F.Nonempty) : Measurable fun z : Fin m → Z => deviation P F z := by
  refine Formal.measurable_of_lt fun ε => (measurableSet_exists_lt separable
    (T := fun f z => risk P f - empiricalRisk f z)
    (fun f hf => measurable_const.sub (hF f hf).measurable_empiricalRisk)
    (fun g mem f limit z => .sub ?_ (tendsto_empiricalRisk limit z)) ε).congr fun z => ?_
  · refine (tendsto_integral_of_dominated_convergence (fun n => (hF _ (mem n)).1)
      (integrable_const 1) (fun n z => abs_le.2 ?_) limit).2
    grind only [(hF _ (mem n)).2 z]
  · have sup := isLUB_deviation (P := P) hF nonempty z
    refine ⟨fun ⟨f, hf, large⟩ => lt_of_lt_of_le large (sup.1 _ ⟨f, hf, rfl⟩), fun large => ?_⟩
    obtain ⟨_, ⟨f, hf, rfl⟩, large⟩ := sup.exists_gt large
    exact ⟨f, hf, large⟩

/-! ## The expected shattering coefficient -/

variable (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)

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
  .of_bound (measurable_shatteringCoeff hF separable) (growthFunction (errorSets F) m) fun z =>
    (abs_of_nonneg (natCast_nonneg (K := ℝ) _)).symm ▸ natCast_le.2 (index_le_growthFunction _ z)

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
