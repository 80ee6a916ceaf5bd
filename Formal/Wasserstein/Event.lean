module

public import Formal.Wasserstein.Transport
import Formal.Foundation.Measure.Tactic

/-!
# The extreme probabilities of an event

Let `c` be the distance to an event. Over a ball around a sample, the greatest probability of the
event is the value of the knapsack problem with the costs `c`. It is at most that, because
`(1 - l c)₊` is Lipschitz and at least `1` on the event. It is at least that, because any purchase
can be carried out up to a factor below one.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Formal.Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε l : ℝ} {ξ : Fin N → V × Bool}
  {Q : Measure ℝ (V × Bool)} {S : Set (V × Bool)} {c : V × Bool → ℝ}

/-- `c` is the distance to the event `S`. -/
structure IsDistanceTo (κ : ℝ) (S : Set (V × Bool)) (c : V × Bool → ℝ) : Prop where
  /-- `S` is an event. -/
  measurableSet : MeasurableSet S
  /-- `c` is measurable. -/
  measurable : Measurable c
  /-- It vanishes on `S`. -/
  zero : ∀ z ∈ S, c z = 0
  /-- It is 1-Lipschitz. -/
  lipschitz : ∀ z z', c z ≤ c z' + dist κ z z'
  /-- Points of `S` come within any factor of it. -/
  near : ∀ θ, 0 < θ → θ < 1 → ∀ z, ∃ z' ∈ S, θ * dist κ z' z ≤ c z

namespace IsDistanceTo

/-- Weak duality: each multiplier `l` bounds the probability of the event. -/
theorem measure_le (hc : IsDistanceTo κ S c) (h : NearInMean κ ε Q ξ) (hκ : 0 ≤ κ) (hl : 0 ≤ l) :
    Q S ≤ ofReal (l * ε + 1 / N * ∑ i, max (1 - l * c (ξ i)) 0) := by
  have measurable : Measurable fun z => max (1 - l * c z) 0 :=
    (measurable_const.sub (measurable_const.mul hc.measurable)).max measurable_const
  have lipschitz (z z') : max (1 - l * c z) 0 - max (1 - l * c z') 0 ≤ l * dist κ z z' := by
    have step := mul_le_mul_of_nonneg_left (hc.lipschitz z' z) hl
    rw [dist_comm] at step
    simp only [max_def]
    deduce [step, mul_nonneg hl (dist_nonneg (z := z) (z' := z') hκ)]
  calc Q S ≤ ∫⁻ z, ofReal (max (1 - l * c z) 0) ∂Q :=
        measure_le_lintegral measurable.ofReal fun z hz => by
          simp [hc.zero z hz, max_eq_left (zero_le_one (K := ℝ))]
    _ ≤ _ := h _ l measurable (fun _ => le_max_right _ _) hl lipschitz

/-- Some member of the ball comes within any factor `θ < 1` of an affordable purchase. -/
private theorem exists_mem_ball (hc : IsDistanceTo κ S c) {θ : ℝ} {p : Fin N → ℝ} (hκ : 0 ≤ κ)
    (hN : 1 ≤ N) (hθ : 0 < θ) (hθ1 : θ < 1) (hp : Affordable (fun i => c (ξ i)) (N * ε) p) :
    ∃ Q ∈ ball κ ε (empirical ξ), ofReal (1 / N * ∑ i, p i * θ) ≤ Q S := by
  choose ξ' target using fun i => hc.near θ hθ hθ1 (ξ i)
  have nonneg (i : Fin N) : 0 ≤ p i * θ := mul_nonneg (hp.1 i).1 (le_of_lt hθ)
  have affordable : Affordable (fun i => dist κ (ξ' i) (ξ i)) (N * ε) (p · * θ) := by
    refine ⟨fun i => ⟨nonneg i, ?_⟩, ?_⟩
    · calc p i * θ ≤ p i := mul_le_of_le_one_right (hp.1 i).1 hθ1.le
        _ ≤ 1 := (hp.1 i).2
    · calc ∑ i, p i * θ * dist κ (ξ' i) (ξ i) ≤ ∑ i, p i * c (ξ i) := by
            simp only [mul_assoc]
            gcongr ∑ i, _ * ?_ with i
            · exact (target i).2
            · exact (hp.1 i).1
        _ ≤ N * ε := hp.2
  refine ⟨_, moved_mem_ball hκ hN affordable, ?_⟩
  rw [ofReal_mean nonneg, mixture_apply _ hc.measurableSet]
  gcongr with i
  simp [Measure.twoPoint_apply hc.measurableSet, (target i).1, le_self_add]

/-- The greatest probability of the event is the knapsack value of its distances. -/
theorem iSup_eq (hc : IsDistanceTo κ S c) (hκ : 0 ≤ κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) {m : Fin N → ℝ}
    {b : ℝ} (costs : ∀ i, cost κ b (m i) = c (ξ i)) :
    (⨆ Q ∈ ball κ ε (empirical ξ), Q S) = ofReal (knapsack κ ε m b) := by
  obtain ⟨⟨p, hp, primal⟩, l, hl, dual⟩ := exists_eq_knapsack κ hε m b
  simp only [costs] at hp dual
  refine le_antisymm (iSup_le fun Q => iSup_le fun h => ?_)
    (le_of_forall_lt_one_mul_le fun θ hθ hθ1 => ?_)
  · rw [dual, dualBound_div hN]
    exact hc.measure_le (nearInMean_of_mem_ball hε h) hκ hl
  obtain ⟨Q, inside, large⟩ := hc.exists_mem_ball hκ hN hθ hθ1 hp
  calc _ = ofReal (1 / N * ∑ i, p i * θ) := by
        rw [primal, ← ofReal_mul hθ.le, ← sum_mul]
        exact congrArg ofReal (by ring)
    _ ≤ ⨆ Q ∈ ball κ ε (empirical ξ), Q S := le_iSup_of_le Q (le_iSup_of_le inside large)

end IsDistanceTo

/-- If an event has probability at most `v` throughout the ball, its complement has at least
`1 - v`. -/
theorem le_iInf_compl {P : Measure ℝ (V × Bool)} (hS : MeasurableSet S) {v : ℝ} (hv : 0 ≤ v)
    (h : (⨆ Q ∈ ball κ ε P, Q S) ≤ ofReal v) : ofReal (1 - v) ≤ ⨅ Q ∈ ball κ ε P, Q Sᶜ := by
  refine le_iInf fun Q => le_iInf fun inside => ?_
  have := inside.1
  have small : Q.real S ≤ v := toReal_le_of_le_ofReal hv (iSup_le_iff.1 (iSup_le_iff.1 h Q) inside)
  rw [← ofReal_measureReal (μ := Q), measureReal_compl hS]
  exact ofReal_le_ofReal (by deduce [small])

/-- The least probability of a complement is one minus the greatest probability of the event. -/
theorem iInf_compl_eq (hN : 1 ≤ N) (hS : MeasurableSet S) {v : ℝ} (hv : 0 ≤ v)
    (h : (⨆ Q ∈ ball κ ε (empirical ξ), Q S) = ofReal v) :
    (⨅ Q ∈ ball κ ε (empirical ξ), Q Sᶜ) = ofReal (1 - v) := by
  refine le_antisymm ?_ (le_iInf_compl hS hv (le_of_eq h))
  generalize best : (⨅ Q ∈ ball κ ε (empirical ξ), Q Sᶜ) = a
  have below {Q} (inside : Q ∈ ball κ ε (empirical ξ)) : a ≤ Q Sᶜ := by
    rw [← best]
    exact iInf_le_of_le Q (iInf_le_of_le inside (le_refl _))
  have centre := empirical_mem_ball (κ := κ) (ε := ε) (ξ := ξ) hN
  have := centre.1
  have le_one := le_trans (below centre) prob_le_one
  obtain ⟨r, -, rfl⟩ := a.eq_top_or_ofReal.resolve_left (ne_top_of_le one_ne_top le_one)
  have worst : ofReal v ≤ ofReal (1 - r) := by
    rw [← h]
    refine iSup_le fun Q => iSup_le fun inside => ?_
    have := inside.1
    have large := below inside
    rw [← ofReal_measureReal (μ := Q), ofReal_le_ofReal_iff measureReal_nonneg,
      measureReal_compl hS] at large
    rw [← ofReal_measureReal (μ := Q)]
    exact ofReal_le_ofReal (by deduce [large])
  rw [← ofReal_one, ofReal_le_ofReal_iff zero_le_one] at le_one
  rw [ofReal_le_ofReal_iff (sub_nonneg.2 le_one)] at worst
  exact ofReal_le_ofReal (by deduce [worst])

end Wasserstein
