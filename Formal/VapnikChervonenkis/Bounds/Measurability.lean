module

public import Formal.Foundation.Measure.Dominated
public import Formal.Foundation.Probability.Exchange
public import Formal.VapnikChervonenkis.Bounds.Risk

/-!
# What pointwise separability gives

One sequence of losses stands in for the whole class. So the events of the bounds are measurable.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic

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
  refine ⟨fun n => if e n ∈ F then e n else f₀, fun n => by deduce [*], fun f hf => ?_⟩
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
    have close := near n (by omega)
    rcases (hF f hf).2 z with value | value <;> rcases (hF _ (mem (k n))).2 z with term | term <;>
      simp [value, term, lt_irrefl] at close ⊢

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
    exact ((hF _ (mem n)).2 z).imp_left fun nonneg => by linarith only [nonneg]
  · exact (lt_deviation_iff_of_nonempty hF nonempty z).symm

end VapnikChervonenkis.Bounds
