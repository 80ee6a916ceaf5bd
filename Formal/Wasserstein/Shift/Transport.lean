module

public import Formal.VapnikChervonenkis.Bounds.Binomial.Defs
public import Formal.Wasserstein.Affine.Results
public import Formal.Wasserstein.Shift.Defs

/-!
# How much mass a shift can misclassify

Mass that ends at a margin `≤ 0` was fragile, or has travelled at least `t`. A budget of `ρ` moves
at most `ρ / t` that far. The binomial bound covers the fragile mass.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {κ t ρ a : ℝ} {P Q : Measure ℝ (V × Bool)}
  {A B : Set (V × Bool)}

private theorem measure_le_of_coupling {π : Measure ℝ ((V × Bool) × V × Bool)}
    (hπ : π ∈ couplings Q P) (hA : MeasurableSet A) (hB : MeasurableSet B) (ht : 0 < t)
    (far : ∀ z ∈ A, ∀ z', z' ∉ B → t ≤ dist κ z z') :
    Q A ≤ P B + ofReal (1 / t) * ∫⁻ p, ofReal (dist κ p.1 p.2) ∂π := by
  have moved : π (A ×ˢ Bᶜ) ≤ ofReal (1 / t) * ∫⁻ p, ofReal (dist κ p.1 p.2) ∂π := by
    rw [← lintegral_indicator_one (hA.prod hB.compl), ← lintegral_ofReal_mul]
    refine lintegral_mono fun p => ?_
    by_cases inside : p ∈ A ×ˢ Bᶜ
    · rw [Set.indicator_of_mem inside, mul_comm, ← ofReal_mul_ofReal_one_div ht]
      gcongr
      exact far _ inside.1 _ inside.2
    · rw [Set.indicator_of_notMem inside]
      exact zero_le _
  rw [← hπ.1, ← hπ.2, Measure.map_apply measurable_fst hA, Measure.map_apply measurable_snd hB]
  calc π (Prod.fst ⁻¹' A) ≤ π (Prod.snd ⁻¹' B ∪ A ×ˢ Bᶜ) :=
        measure_mono fun p hp => (Classical.em (p.2 ∈ B)).imp_right fun outside => ⟨hp, outside⟩
    _ ≤ π (Prod.snd ⁻¹' B) + π (A ×ˢ Bᶜ) := measure_union_le _ _
    _ ≤ _ := by gcongr

/-- If `B` holds all points nearer than `t` to `A`, a shift by `ρ` gives `A` at most the mass of `B`
and `ρ / t` more. -/
theorem measure_le_of_wassersteinDist_le (hρ : 0 ≤ ρ) (near : wassersteinDist κ Q P ≤ ofReal ρ)
    (hA : MeasurableSet A) (hB : MeasurableSet B) (ht : 0 < t)
    (far : ∀ z ∈ A, ∀ z', z' ∉ B → t ≤ dist κ z z') : Q A ≤ P B + ofReal (ρ / t) := by
  refine ENNReal.le_of_forall_pos_le_add fun δ hδ => ?_
  have inside : wassersteinDist κ Q P < ofReal (ρ + δ * t) :=
    calc wassersteinDist κ Q P ≤ ofReal ρ := near
      _ < ofReal (ρ + δ * t) := (ofReal_lt_ofReal_iff hρ).2 (lt_add_of_pos_right ρ (by positivity))
  obtain ⟨π, cheap⟩ := iInf_lt_iff.1 inside
  obtain ⟨hπ, cheap⟩ := iInf_lt_iff.1 cheap
  calc Q A ≤ P B + ofReal (1 / t) * ∫⁻ p, ofReal (dist κ p.1 p.2) ∂π :=
        measure_le_of_coupling hπ hA hB ht far
    _ ≤ P B + ofReal (1 / t) * ofReal (ρ + δ * t) := by gcongr
    _ = P B + ofReal (ρ / t) + ofReal δ := by
        rw [add_assoc, ← ofReal_mul (by positivity), ← ofReal_add (by positivity) hδ.le]
        exact congrArg (P B + ofReal ·) (by field_simp)

private theorem measurableSet_fragile (κ : ℝ) (β : Dual ℝ V) (b t : ℝ) :
    MeasurableSet {z | affineCost κ β b z < t} :=
  measurableSet_lt (measurable_affineCost κ β b) measurable_const

/-- The bound of `risk_under_shift`, from a bound `u` on the fragile mass. -/
private theorem shifted_le [IsProbabilityMeasure P] {β : Dual ℝ V} {b u : ℝ} (hκ : 0 ≤ κ)
    (ht : 0 < t) (fragile : P.real {z | affineCost κ β b z < t} ≤ u) (hρ : 0 ≤ ρ)
    (hQ : Q ∈ ball κ ρ P) : Q {z | affineMargin β b z ≤ 0} ≤ ofReal (u + ρ / t) := by
  have far (z) (wrong : affineMargin β b z ≤ 0) (z') (safe : ¬affineCost κ β b z' < t) :
      t ≤ dist κ z z' := by
    have lipschitz := affineCost_le_add_dist hκ β b z' z
    rw [affineCost_of_nonpos wrong, dist_comm] at lipschitz
    linarith only [safe, lipschitz]
  calc _ ≤ P {z | affineCost κ β b z < t} + ofReal (ρ / t) :=
        measure_le_of_wassersteinDist_le hρ hQ.2 (measurableSet_affineMargin_nonpos β b)
          (measurableSet_fragile κ β b t) ht far
    _ = ofReal (P.real {z | affineCost κ β b z < t} + ρ / t) := by
        rw [ofReal_add measureReal_nonneg (by positivity), ofReal_measureReal]
    _ ≤ ofReal (u + ρ / t) := by gcongr

/-- With probability `1 - a`, each upper endpoint for the fragile rows bounds every shifted risk. -/
theorem withProbability_shift [IsProbabilityMeasure P] (hκ : 0 ≤ κ) (ht : 0 < t) (ha : 0 ≤ a)
    (β : Dual ℝ V) (b : ℝ) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun ξ => ∀ u, UpperOK n (fragileCount κ β b t ξ) a u →
      ∀ ρ ≥ 0, ∀ Q ∈ ball κ ρ P, riskAffine Q β b ≤ Q {z | affineMargin β b z ≤ 0} ∧
        Q {z | affineMargin β b z ≤ 0} ≤ ofReal (u + ρ / t) :=
  (withProbability_upperOK (P := P) (measurableSet_fragile κ β b t) ha n).mono
    fun _ covers u ok _ hρ Q hQ =>
      ⟨(riskAffine_between_margins Q β b).2, shifted_le hκ ht (covers u ok) hρ hQ⟩

end Wasserstein
