module

public import Formal.Foundation.Probability.Mixture
public import Formal.Wasserstein.Geometry
import Formal.Foundation.Measure.Tactic

/-!
# Measures in a Wasserstein ball

Two facts bound a ball around an empirical distribution from both sides. No member raises the mean
of a Lipschitz function by much (`nearInMean_of_mem_ball`). And any way of spreading the samples
whose mean distance is within the radius gives a member (`mixture_mem_ball`).
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε : ℝ} {ξ : Fin N → V × Bool}
  {P Q : Measure ℝ (V × Bool)}

theorem empirical_eq (ξ : Fin N → V × Bool) : empirical ξ = mixture fun i => .dirac (ξ i) := rfl

/-! ## Weak duality -/

/-- Under `Q`, no nonnegative `l`-Lipschitz function has a mean above its sample mean plus `l ε`. -/
def NearInMean (κ ε : ℝ) (Q : Measure ℝ (V × Bool)) (ξ : Fin N → V × Bool) : Prop :=
  ∀ (f : V × Bool → ℝ) (l : ℝ), Measurable f → (∀ z, 0 ≤ f z) → 0 ≤ l →
    (∀ z z', f z - f z' ≤ l * dist κ z z') →
    ∫⁻ z, ofReal (f z) ∂Q ≤ ofReal (l * ε + 1 / N * ∑ i, f (ξ i))

/-- Only a measurable minorant of the distance is integrated, so `V` need not be separable. -/
private theorem lintegral_le_of_coupling {π : Measure ℝ ((V × Bool) × V × Bool)}
    (hπ : π ∈ couplings Q P) {f : V × Bool → ℝ} {l : ℝ} (hf : Measurable f) (hl : 0 ≤ l)
    (lipschitz : ∀ z z', f z - f z' ≤ l * dist κ z z') : ∫⁻ z, ofReal (f z) ∂Q ≤
      ofReal l * ∫⁻ p, ofReal (dist κ p.1 p.2) ∂π + ∫⁻ z, ofReal (f z) ∂P := by
  rw [← hπ.1, ← hπ.2, lintegral_map hf.ofReal measurable_fst,
    lintegral_map hf.ofReal measurable_snd, ← lintegral_ofReal_mul]
  calc ∫⁻ p, ofReal (f p.1) ∂π = ∫⁻ p, ofReal (f p.1 - f p.2 + f p.2) ∂π := by
        simp only [sub_add_cancel]
    _ ≤ ∫⁻ p, ofReal (f p.1 - f p.2) + ofReal (f p.2) ∂π := lintegral_mono fun _ => ofReal_add_le
    _ = ∫⁻ p, ofReal (f p.1 - f p.2) ∂π + ∫⁻ p, ofReal (f p.2) ∂π :=
        lintegral_add ((hf.comp measurable_fst).sub (hf.comp measurable_snd)).ofReal
          (hf.comp measurable_snd).ofReal
    _ ≤ _ := by
        simp only [← ofReal_mul hl]
        gcongr ∫⁻ p, ofReal ?_ ∂π + _ with p
        exact lipschitz p.1 p.2

/-- A bound that holds at every radius above `ε` holds at `ε`. -/
theorem le_ofReal_of_forall_radius {a : ENNReal ℝ} {l c : ℝ} (hl : 0 ≤ l)
    (h : ∀ δ, 0 < δ → a ≤ ofReal (l * (ε + δ) + c)) : a ≤ ofReal (l * ε + c) := by
  refine ENNReal.le_of_forall_pos_le_add fun δ hδ => ?_
  calc a ≤ ofReal (l * (ε + δ / (l + 1)) + c) := h _ (by positivity)
    _ ≤ ofReal ((l * ε + c) + δ) := by
      gcongr ofReal ?_
      field_simp
      linarith
    _ ≤ ofReal (l * ε + c) + ofReal δ := ofReal_add_le

theorem nearInMean_of_mem_ball (hε : 0 ≤ ε) (h : Q ∈ ball κ ε (empirical ξ)) :
    NearInMean κ ε Q ξ := by
  refine fun f l hf nonneg hl lipschitz => le_ofReal_of_forall_radius hl fun δ hδ => ?_
  have inside : wassersteinDist κ Q (empirical ξ) < ofReal (ε + δ) :=
    calc wassersteinDist κ Q (empirical ξ) ≤ ofReal ε := h.2
      _ < ofReal (ε + δ) := (ofReal_lt_ofReal_iff hε).2 (by linarith)
  obtain ⟨π, cheap⟩ := iInf_lt_iff.1 inside
  obtain ⟨hπ, cheap⟩ := iInf_lt_iff.1 cheap
  calc _ ≤ ofReal l * ∫⁻ p, ofReal (dist κ p.1 p.2) ∂π + ∫⁻ z, ofReal (f z) ∂empirical ξ :=
        lintegral_le_of_coupling hπ hf hl lipschitz
    _ ≤ ofReal l * ofReal (ε + δ) + ∫⁻ z, ofReal (f z) ∂empirical ξ := by gcongr
    _ = ofReal (l * (ε + δ) + 1 / N * ∑ i, f (ξ i)) := by
        rw [ofReal_add (x := l * (ε + δ)) (by positivity) (by positivity), ofReal_mul hl,
          ofReal_mean fun _ => nonneg _, empirical_eq, lintegral_mixture _ hf.ofReal]
        simp only [lintegral_dirac _ hf.ofReal]

/-! ## Spreading the samples -/

/-- Replace each sample `ξ i` by a distribution `μ i`. The result is in the ball if the mean
distance travelled is at most `ε`. -/
theorem mixture_mem_ball (hN : 1 ≤ N) (μ : Fin N → Measure ℝ (V × Bool))
    (hμ : ∀ i, IsProbabilityMeasure (μ i))
    (budget : ofReal (1 / N : ℝ) * ∑ i, ∫⁻ z, ofReal (dist κ z (ξ i)) ∂μ i ≤ ofReal ε) :
    mixture μ ∈ ball κ ε (empirical ξ) := by
  have pair (i : Fin N) : Measurable fun z : V × Bool => (z, ξ i) :=
    measurable_id.prodMk measurable_const
  let π := mixture fun i => (μ i).map fun z => (z, ξ i)
  have coupling : π ∈ couplings (mixture μ) (empirical ξ) := by
    constructor <;> refine Measure.ext fun s hs => ?_
    · rw [Measure.map_apply measurable_fst hs, mixture_apply _ (measurable_fst hs),
        mixture_apply _ hs]
      exact congrArg _ (sum_congr fun i => Measure.map_apply (pair i) (measurable_fst hs))
    · rw [Measure.map_apply measurable_snd hs, mixture_apply _ (measurable_snd hs), empirical_eq,
        mixture_apply _ hs]
      refine congrArg _ (sum_congr fun i => ?_)
      rw [← Measure.map_apply measurable_snd hs, Measure.map_map measurable_snd (pair i),
        Measure.map_const]
  refine ⟨isProbabilityMeasure_mixture μ hN hμ, iInf_le_of_le π (iInf_le_of_le coupling ?_)⟩
  refine lintegral_le_of_measurable_le fun g hg below => ?_
  calc ∫⁻ p, g p ∂π = ofReal (1 / N : ℝ) * ∑ i, ∫⁻ z, g (z, ξ i) ∂μ i := by
        simp only [π, lintegral_mixture _ hg, lintegral_map hg (pair _)]
    _ ≤ ofReal (1 / N : ℝ) * ∑ i, ∫⁻ z, ofReal (dist κ z (ξ i)) ∂μ i := by
        gcongr with i z
        exact below (z, ξ i)
    _ ≤ ofReal ε := budget

/-- Move the fraction `q i` of each sample to `ξ' i`, and leave the rest where it is. -/
theorem moved_mem_ball (hκ : 0 ≤ κ) (hN : 1 ≤ N) {q : Fin N → ℝ} {ξ' : Fin N → V × Bool}
    (h : Affordable (fun i => dist κ (ξ' i) (ξ i)) (N * ε) q) :
    (mixture fun i => Measure.twoPoint (q i) (ξ' i) (ξ i)) ∈ ball κ ε (empirical ξ) := by
  refine mixture_mem_ball hN _ (fun i => isProbabilityMeasure_twoPoint (h.1 i).1 (h.1 i).2) ?_
  simp only [lintegral_twoPoint (measurable_dist_left κ _).ofReal, dist_self, ofReal_zero, mul_zero,
    add_zero, ← ofReal_mul (h.1 _).1]
  rw [← ofReal_mean fun i => mul_nonneg (h.1 i).1 (dist_nonneg hκ)]
  gcongr
  calc 1 / N * ∑ i, q i * dist κ (ξ' i) (ξ i) ≤ 1 / N * (N * ε) := by
        gcongr _ * ?_
        exact h.2
    _ = ε := by field_simp

theorem empirical_mem_ball (hN : 1 ≤ N) : empirical ξ ∈ ball κ ε (empirical ξ) :=
  mixture_mem_ball hN _ (fun _ => inferInstance)
    (by simp [lintegral_dirac _ (measurable_dist_left κ _).ofReal])

end Wasserstein
