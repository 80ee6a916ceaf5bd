module

public import Formal.Certificate.Classifier.Defs
public import Formal.Foundation.Probability.SampleMap
public import Formal.VapnikChervonenkis.Bounds.Binomial.Defs
public import Formal.VapnikChervonenkis.Bounds.HalfSpaces.Results
public import Formal.Wasserstein.Radius.Results

/-!
# The classifier certificate: the confidence of its procedure

A union bound over the VC bound for half-spaces and the forty confidence radii.
-/

@[expose] public section

namespace Formal.Certificate.Classifier

open ENNReal Tactic Wasserstein
open VapnikChervonenkis.Bounds hiding risk margin

variable {ℝ : Type} [Reals ℝ] {n m : Nat} {δ R : ℝ}
  (P : Measure ℝ (EuclideanSpace ℝ n × Bool)) [IsProbabilityMeasure P]

private def coordinates (z : EuclideanSpace ℝ n × Bool) : (Fin n → ℝ) × Bool :=
  (fun i => z.1 i, z.2)

private theorem measurable_coordinates : Measurable (coordinates (ℝ := ℝ) (n := n)) :=
  (measurable_pi fun i => (EuclideanSpace.measurable_apply i).comp measurable_fst).prodMk
    measurable_snd

private theorem measurableSet_errors (w : Fin n → ℝ) (b : ℝ) :
    MeasurableSet {z : (Fin n → ℝ) × Bool | ¬(z.1 ∈ halfSpace w b ↔ z.2 = true)} := by
  have label := measurableSet_snd_eq (Fin n → ℝ) true
  have side := measurable_fst (mβ := (inferInstance : MeasurableSpace Bool))
    (measurableSet_of_mem_halfSpaces _ ⟨w, b, rfl⟩)
  refine ((label.diff side).union (side.diff label)).congr fun z => ?_
  obtain ⟨x, _ | _⟩ := z <;> simp

private theorem withProbability_vc (h0 : 0 < δ) (h1 : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun ξ =>
      ∀ w b v, AboveVC δ ξ w b v → riskAffine P (innerDual w) b ≤ ofReal v := by
  by_cases many : n + 1 ≤ m
  case neg =>
    exact ⟨.univ, .univ, by rw [measureReal_univ]; linarith only [h0],
      fun _ _ _ _ _ above => absurd above.1 many⟩
  have := isProbabilityMeasure_map (μ := P) measurable_coordinates
  obtain ⟨E, event, likely, holds⟩ := risk_bound_halfSpaces (P.map coordinates) many h0 h1
  rw [← Measure.map_iid P measurable_coordinates, Measure.real,
    Measure.map_apply (measurable_coordinates.onSample m) event] at likely
  refine ⟨_, measurable_coordinates.onSample m event, likely, fun ξ inside w b v above => ?_⟩
  -- Stated apart: unifying it with the goal is slow while the sets are still being elaborated.
  have fewer := empiricalRisk_indicatorLoss_le (ℝ := ℝ) (z := ξ)
    (A := {z | ¬(0 < innerDual w z.1 + b ↔ z.2 = true)})
    (B := {z | affineMargin (innerDual w) b z ≤ 0}) fun i => by
      obtain ⟨x, _ | _⟩ := ξ i <;> simp [affineMargin, labelSign, neg_mul] <;> deduce
  have bound := holds _ inside (fun i => w i) b
  rw [misclassification, risk_indicatorLoss (measurableSet_errors _ b), Measure.real,
    Measure.map_apply measurable_coordinates (measurableSet_errors _ b)] at bound
  rw [riskAffine, ← ofReal_measureReal]
  refine ofReal_le_ofReal ?_
  calc _
    _ ≤ _ := bound
    _ ≤ frequency {z | affineMargin (innerDual w) b z ≤ 0} ξ + _ := by
      rw [← empiricalRisk_indicatorLoss]
      exact add_le_add fewer (le_refl _)
    _ ≤ v := above.2

private theorem withProbability_radius (h0 : 0 < δ) (h1 : δ < 1) (hR : 0 < R) (hm : 1 ≤ m)
    (bounded : ∀ᵐ z ∂P, ‖z.1‖ ≤ R) : WithProbability (P.iid m) (1 - δ) fun ξ =>
      ∀ w b v, AboveRadius R δ ξ w b v → riskAffine P (innerDual w) b ≤ ofReal v := by
  have all := WithProbability.forall_fin fun j : Fin 8 => .forall_fin fun i : Fin 5 =>
    confidence_radius P (κ := R / 2 ^ j.val) (B := R * i.val / 4) (η := δ / 40)
      EuclideanSpace.finiteDimensional.separable (by positivity) hm (by positivity)
      (by linarith only [h1]) (by positivity) bounded (le_refl _)
  rw [natCast_ofNat, natCast_ofNat, show 8 * (5 * (δ / 40)) = δ by ring] at all
  exact all.mono fun ξ covers w b v ⟨j, i, small, above⟩ => le_trans (covers j i w b small).2 above

/-- The procedure has the confidence that it states. -/
theorem coverage {bound : Option Rat} (h0 : 0 < δ) (h1 : δ < 1) (hm : 1 ≤ m)
    (pos : ∀ R ∈ bound, 0 < R) (bounded : ∀ R ∈ bound, ∀ᵐ z ∂P, ‖z.1‖ ≤ ratCast R) :
    WithProbability (P.iid m) (1 - δ) fun ξ =>
      ∀ w b v, Passes bound δ ξ w b v → riskAffine P (innerDual w) b ≤ ofReal v := by
  have trivial {w : EuclideanSpace ℝ n} {b v : ℝ} (h : 1 ≤ v) :
      riskAffine P (innerDual w) b ≤ ofReal v :=
    calc riskAffine P (innerDual w) b
      _ ≤ 1 := prob_le_one
      _ ≤ ofReal v := by simpa using ofReal_le_ofReal h
  cases bound with
  | none => exact (withProbability_vc P h0 h1).mono fun _ vc w b v => (·.elim trivial (vc w b v))
  | some R =>
    have half : δ / 2 < 1 := by linarith only [h1]
    have both := (withProbability_vc P (half_pos h0) half).and (withProbability_radius P
      (half_pos h0) half (by rw [← ratCast_zero, ratCast_lt]; exact pos R rfl) hm (bounded R rfl))
    rw [show δ / 2 + δ / 2 = δ by ring] at both
    exact both.mono fun _ ⟨vc, radius⟩ w b v => (·.elim trivial (·.elim (vc w b v) (radius w b v)))

end Formal.Certificate.Classifier
