module

public import Formal.Foundation.Calculus.EuclideanNorm
public import Formal.Foundation.Probability.CondExp
public import Formal.Foundation.Probability.Expectation

/-!
# Random vectors

A continuous function on `ℝⁿ` is measurable (`measurable_of_euclideanContinuous`). The inner
product of square-integrable vectors is integrable, and a known factor can be pulled out of its
conditional expectation (`isCondExp_dot`).
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {Ω : Type} {n : Nat} {G m : MeasurableSpace Ω}

/-- A function that is measurable in one argument and continuous in the other is measurable. -/
private theorem measurable_of_continuous_of_measurable {φ : Ω → ℝ → ℝ} {T : Ω → ℝ}
    (continuous : ∀ ω t, ContinuousAt (φ ω) t) (measurable : ∀ t, Measurable (φ · t))
    (hT : Measurable T) : Measurable fun ω => φ ω (T ω) := by
  refine measurable_of_lt fun r => ?_
  have countable : MeasurableSet {ω | ∃ e : Nat, ∀ d : Nat, ∃ i j l,
      |ratio i j l - T ω| < 1 / (d + 1) ∧ r + 1 / (e + 1) < φ ω (ratio i j l)} :=
    .exists_nat fun _ => .forall_nat fun _ => .exists_nat fun _ => .exists_nat fun _ =>
      .exists_nat fun _ => .and (measurableSet_lt (measurable_const.sub hT).abs measurable_const)
        (measurableSet_lt measurable_const (measurable _))
  refine countable.congr fun ω => ⟨fun ⟨e, close⟩ => ?_, fun (above : r < φ ω (T ω)) => ?_⟩
  · obtain ⟨δ, hδ, near⟩ := continuous ω (T ω) (1 / (e + 1)) (by sign)
    obtain ⟨d, hd⟩ := exists_nat_one_div_lt hδ
    obtain ⟨i, j, l, distance, value⟩ := close d
    have := (abs_lt.1 (near _ (lt_trans distance hd))).2
    clear close near countable
    show r < φ ω (T ω)
    grind only
  · have margin := half_pos (sub_pos.2 above)
    obtain ⟨e, he⟩ := exists_nat_one_div_lt margin
    obtain ⟨δ, hδ, near⟩ := continuous ω (T ω) _ margin
    refine ⟨e, fun d => ?_⟩
    have radius : 0 < min δ (1 / (d + 1)) := lt_min hδ (by sign)
    obtain ⟨i, j, l, distance⟩ : ∃ i j l, |ratio i j l - T ω| < min δ (1 / (d + 1)) := by
      generalize min δ (1 / (d + 1)) = ρ at radius
      obtain ⟨i, j, l, between⟩ := exists_ratio_btwn (a := T ω) (b := T ω + ρ) (by gap ρ)
      exact ⟨i, j, l, abs_lt.2 (by grind only)⟩
    have := (abs_lt.1 (near _ (lt_of_lt_of_le distance (min_le_left _ _)))).1
    exact ⟨i, j, l, lt_of_lt_of_le distance (min_le_right _ _), by grind only⟩

private theorem continuousAt_coordinate {f : (Fin n → ℝ) → ℝ}
    (hf : ∀ x, EuclideanContinuousAt f x) (x : Fin n → ℝ) (k : Fin n) (t : ℝ) :
    ContinuousAt (fun t => f fun i => if i = k then t else x i) t := by
  intro ε hε
  obtain ⟨δ, hδ, small⟩ := hf (fun i => if i = k then t else x i) _ (half_pos hε)
  refine ⟨δ, hδ, fun u near => ?_⟩
  have close := small ((u - t) • basisVector k) (by
    rwa [euclideanNorm_smul, euclideanNorm, normSq, basisVector_dot, basisVector, if_pos rfl,
      sqrt_one, mul_one])
  have point : (fun i => if i = k then t else x i) + (u - t) • basisVector k =
      fun i => if i = k then u else x i := funext fun i => by
    simp only [add_apply, smul_apply, basisVector]
    grind only
  simp only [point, abs_one, mul_one] at close
  exact lt_of_le_of_lt close (by gap ε / 2)

theorem measurable_of_euclideanContinuous {f : (Fin n → ℝ) → ℝ}
    (hf : ∀ x, EuclideanContinuousAt f x) : Measurable f := by
  suffices ∀ k ≤ n, ∀ a : Fin n → ℝ,
      Measurable fun x : Fin n → ℝ => f fun i => if i.val < k then x i else a i by
    simpa using this n (Nat.le_refl n) 0
  intro k hk
  induction k with
  | zero => exact fun a => measurable_const (b := f a)
  | succ k ih =>
    intro a
    refine (measurable_of_continuous_of_measurable
      (fun (x : Fin n → ℝ) =>
        continuousAt_coordinate hf (fun i => if i.val < k then x i else a i) ⟨k, hk⟩)
      (fun t => (ih (by omega) fun i => if i = ⟨k, hk⟩ then t else a i).congr fun x => ?_)
      (measurable_pi_apply ⟨k, hk⟩)).congr fun x => ?_
    all_goals exact congrArg f (funext fun i => by grind)

variable {μ : Measure ℝ Ω} {U X Z : Ω → Fin n → ℝ}

theorem Measurable.dot (hU : Measurable U) (hX : Measurable X) : Measurable fun ω => U ω ⬝ᵥ X ω :=
  .sum fun i => (hU.eval i).mul (hX.eval i)

/-- What lies between a constant and an integrable function is integrable. -/
theorem Integrable.of_le_of_le [IsProbabilityMeasure μ] {f g : Ω → ℝ} {b : ℝ}
    (hg : Integrable g μ) (hf : Measurable f) (lower : ∀ ω, b ≤ f ω) (upper : ∀ᵐ ω ∂μ, f ω ≤ g ω) :
    Integrable f μ :=
  (hg.abs.add (integrable_const |b|)).mono_ae hf (upper.mono fun ω _ => by grind [lower ω])

private theorem integrable_mul_apply (hU : Measurable U) (hX : Measurable X)
    (squareU : Integrable (fun ω => normSq (U ω)) μ)
    (squareX : Integrable (fun ω => normSq (X ω)) μ)
    (i : Fin n) : Integrable (fun ω => U ω i * X ω i) μ := by
  refine (squareU.add squareX).mono ((hU.eval i).mul (hX.eval i)) fun ω => ?_
  refine le_trans ?_ (add_le_add (sq_le_normSq _ i) (sq_le_normSq _ i))
  exact abs_le.2 (by hint [(U ω i + X ω i) ^ 2, (U ω i - X ω i) ^ 2, U ω i ^ 2, X ω i ^ 2])

/-- `E[UᵀX | G] = Uᵀ E[X | G]` for square-integrable vectors, if `U` is `G`-measurable. -/
theorem isCondExp_dot (le : G ≤ m) (h : ∀ i, IsCondExp G μ (X · i) (Z · i)) (hU : Measurable[G] U)
    (squareU : Integrable (fun ω => normSq (U ω)) μ)
    (squareX : Integrable (fun ω => normSq (X ω)) μ)
    (squareZ : Integrable (fun ω => normSq (Z ω)) μ) :
    IsCondExp G μ (fun ω => U ω ⬝ᵥ X ω) fun ω => U ω ⬝ᵥ Z ω :=
  .sum le fun i => (h i).mul_left (hU.eval i)
    (integrable_mul_apply (hU.mono le) (measurable_pi fun i => (h i).integrable_left.measurable)
      squareU squareX i)
    (integrable_mul_apply (hU.mono le) (measurable_pi fun i => (h i).integrable_right.measurable)
      squareU squareZ i)

end Formal
