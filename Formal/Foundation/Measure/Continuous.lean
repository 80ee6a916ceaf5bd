module

public import Formal.Foundation.Linear.Gradient
public import Formal.Foundation.Measure.Borel

/-!
# Continuous functions on `ℝⁿ` are measurable

The σ-algebra of `ℝⁿ` is the product one, so the proof takes one coordinate at a time.
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {Ω : Type} {n : Nat} {m : MeasurableSpace Ω}

/-- A continuous function exceeds `r` at `t` just when it does so, by a fixed amount, at rationals
arbitrarily near `t`. -/
private theorem lt_iff_nthRat {φ : ℝ → ℝ} {t : ℝ} (continuous : ContinuousAt φ t) (r : ℝ) :
    r < φ t ↔ ∃ e : Nat, ∀ d : Nat, ∃ k,
      |nthRat k - t| < 1 / (d + 1) ∧ r + 1 / (e + 1) < φ (nthRat k) := by
  have pos (d : Nat) : (0 : ℝ) < 1 / (d + 1) :=
    div_pos zero_lt_one (add_pos_of_nonneg_of_pos (natCast_nonneg d) zero_lt_one)
  refine ⟨fun above => ?_, fun ⟨e, close⟩ => ?_⟩
  · obtain ⟨e, he⟩ := exists_nat_one_div_lt (sub_pos.2 above)
    obtain ⟨δ, hδ, near⟩ :=
      continuous.hasLimit.eventually_gt (b := r + 1 / (e + 1)) (by deduce [he])
    refine ⟨e, fun d => (exists_nthRat_near t (lt_min hδ (pos d))).imp ?_⟩
    exact fun _ distance => ⟨lt_of_lt_of_le distance (min_le_right _ _),
      near _ (lt_of_lt_of_le distance (min_le_left _ _))⟩
  · obtain ⟨δ, hδ, near⟩ := continuous _ (pos e)
    obtain ⟨d, hd⟩ := exists_nat_one_div_lt hδ
    obtain ⟨k, distance, value⟩ := close d
    have := (abs_lt.1 (near _ (lt_trans distance hd))).2
    deduce [value, this]

/-- A function that is measurable in one argument and continuous in the other is measurable. -/
private theorem measurable_of_continuous_of_measurable {φ : Ω → ℝ → ℝ} {T : Ω → ℝ}
    (continuous : ∀ ω t, ContinuousAt (φ ω) t) (measurable : ∀ t, Measurable (φ · t))
    (hT : Measurable T) : Measurable fun ω => φ ω (T ω) := by
  refine measurable_of_lt fun r => ?_
  simp only [lt_iff_nthRat (continuous _ _) r]
  exact .exists_nat fun _ => .forall_nat fun _ => .exists_nat fun _ =>
    .and (measurableSet_lt (measurable_const.sub hT).abs measurable_const)
      (measurableSet_lt measurable_const (measurable _))

private theorem continuousAt_coordinate {f : (Fin n → ℝ) → ℝ}
    (hf : ∀ x, EuclideanContinuousAt f x) (x : Fin n → ℝ) (k : Fin n) (t : ℝ) :
    ContinuousAt (fun t => f fun i => if i = k then t else x i) t := by
  intro ε hε
  obtain ⟨δ, hδ, small⟩ := hf (fun i => if i = k then t else x i) _ (half_pos hε)
  refine ⟨δ, hδ, fun u near => ?_⟩
  have close := small ((u - t) • basisVector k) (by
    rwa [euclideanNorm_smul, euclideanNorm, normSq_basisVector, sqrt_one, mul_one])
  have point : (fun i => if i = k then t else x i) + (u - t) • basisVector k =
      fun i => if i = k then u else x i := funext fun i => by
    simp only [add_apply, smul_apply, basisVector]
    deduce
  simp only [point, abs_one, mul_one] at close
  exact lt_of_le_of_lt close (by deduce [hε])

/-- A continuous function of a vector is measurable. -/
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
    all_goals exact congrArg f (funext fun i => by deduce)

/-- The gradient of a smooth function is measurable. -/
theorem measurable_gradient {F : (Fin n → ℝ) → ℝ} (hF : ContDiffTwo F) :
    Measurable (gradient F) :=
  measurable_pi fun i => measurable_of_euclideanContinuous fun x =>
    (hasFDerivAt_iff.1 (hF.hasFDerivAt x) i).continuousAt

end Formal
