module

public import Formal.Foundation.Finite.Threshold
public import Formal.Wasserstein.Affine.Geometry
public import Formal.Wasserstein.Logistic.Defs
public import Formal.Wasserstein.Transport
import Formal.Foundation.Measure.Tactic

/-!
# The worst-case log-loss is the value of the program

A feasible point gives a Lipschitz function above the loss, and so an upper bound. For the lower
bound, flip the labels of the largest margins, and spend what is left of the budget on sending a
little mass very far across the hyperplane.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal Tactic

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat} {κ ε b v : ℝ} {β : Dual ℝ V}
  {ξ : Fin N → V × Bool}

private theorem measurable_loss {f : V × Bool → ℝ} (hf : Measurable f) :
    Measurable fun z => logisticLoss (f z) :=
  (measurable_of_continuous continuousAt_logisticLoss).comp hf

private theorem affineMargin_flip (x : V) (y : Bool) :
    affineMargin β b (x, !y) = -affineMargin β b (x, y) := by
  cases y <;> simp [affineMargin, labelSign, neg_mul]

private theorem loss_le_add {l : ℝ} (hl : β.opNorm ≤ l) (x x' : V) (y : Bool) :
    logisticLoss (affineMargin β b (x, y)) ≤
      logisticLoss (affineMargin β b (x', y)) + l * ‖x - x'‖ := by
  refine logisticLoss_le_add (by positivity [β.opNorm_nonneg]) ?_
  have linear := margin_sub_le (β := β) x' x y
  rw [norm_sub_comm] at linear
  simp only [margin, affineMargin] at linear ⊢
  linear_combination linear + ‖x - x'‖ * hl

/-- Weak duality: each value of the program bounds the worst-case log-loss. -/
theorem worstLogLoss_le (hκ : 0 ≤ κ) (hε : 0 ≤ ε)
    (feasible : v ∈ logisticProgram κ ε (fun i => affineMargin β b (ξ i)) β.opNorm) :
    0 ≤ v ∧ worstLogLoss κ ε ξ β b ≤ ofReal v := by
  obtain ⟨l, s, hl, slack, rfl⟩ := feasible
  have nonneg : 0 ≤ l := by linarith [β.opNorm_nonneg]
  have hs (i : Fin N) : 0 ≤ s i := by
    linarith only [logisticLoss_nonneg (affineMargin β b (ξ i)), (slack i).1]
  refine ⟨by positivity, iSup_le fun Q => iSup_le fun inside => ?_⟩
  have margins := measurable_affineMargin β b
  let ψ (z : V × Bool) : ℝ :=
    max (logisticLoss (affineMargin β b z)) (logisticLoss (-affineMargin β b z) - l * κ)
  have lipschitz : ∀ z z', ψ z - ψ z' ≤ l * dist κ z z' := fun ⟨x, y⟩ ⟨x', y'⟩ => by
    have same := loss_le_add (b := b) hl x x' y
    have flipped := loss_le_add (b := b) hl x x' !y
    obtain rfl | rfl : y' = y ∨ y' = !y := by cases y <;> cases y' <;> simp
    all_goals
      simp only [ψ, dist_eq, affineMargin_flip, neg_neg, max_def, if_true, Bool.eq_not_self,
        if_false] at flipped ⊢
      deduce [same, flipped, mul_nonneg nonneg hκ]
  calc ∫⁻ z, ofReal (logisticLoss (affineMargin β b z)) ∂Q ≤ ∫⁻ z, ofReal (ψ z) ∂Q :=
        lintegral_mono fun _ => ofReal_le_ofReal (le_max_left _ _)
    _ ≤ ofReal (l * ε + 1 / N * ∑ i, ψ (ξ i)) := nearInMean_of_mem_ball hε inside ψ l
        ((measurable_loss margins).max ((measurable_loss margins.neg).sub measurable_const))
        (fun _ => le_max_iff.2 (.inl (logisticLoss_nonneg _))) nonneg lipschitz
    _ ≤ ofReal (l * ε + 1 / N * ∑ i, s i) := by
        gcongr with i
        exact max_le (slack i).1 (slack i).2

/-- Move the share `q` to `far`. Of the rest, move the share `p` to `flipped`. -/
private noncomputable def spread (q p : ℝ) (far flipped z : V × Bool) : Measure ℝ (V × Bool) :=
  ofReal q • Measure.dirac far + ofReal (1 - q) • Measure.twoPoint p flipped z

private theorem lintegral_spread {q p : ℝ} {far flipped z : V × Bool} {f : V × Bool → ℝ}
    (hq : 0 ≤ q ∧ q ≤ 1) (hp : 0 ≤ p ∧ p ≤ 1) (hf : Measurable f) (nonneg : ∀ z, 0 ≤ f z) :
    ∫⁻ x, ofReal (f x) ∂spread q p far flipped z =
      ofReal (q * f far + (1 - q) * (p * f flipped + (1 - p) * f z)) := by
  have hq' := sub_nonneg.2 hq.2
  have hp' := sub_nonneg.2 hp.2
  have first := mul_nonneg hp.1 (nonneg flipped)
  have second := mul_nonneg hp' (nonneg z)
  rw [spread, lintegral_add_measure hf.ofReal, lintegral_smul_measure _ hf.ofReal,
    lintegral_smul_measure _ hf.ofReal, lintegral_dirac _ hf.ofReal, lintegral_twoPoint hf.ofReal,
    ofReal_add (mul_nonneg hq.1 (nonneg far)) (mul_nonneg hq' (add_nonneg first second)),
    ofReal_mul hq.1, ofReal_mul hq', ofReal_add first second, ofReal_mul hp.1, ofReal_mul hp']

/-- Flip the shares `p`, and move the share `q` of every sample by `e / q` along `u`. -/
private theorem le_worstLogLoss {q e : ℝ} {p : Fin N → ℝ} {u : V} (hκ : 0 ≤ κ) (hN : 1 ≤ N)
    (h0 : 0 < q) (h1 : q ≤ 1) (he : 0 ≤ e) (hp : ∀ i, 0 ≤ p i ∧ p i ≤ 1) (unit : ‖u‖ ≤ 1)
    (budget : 1 / N * ∑ i, (e + κ * p i) ≤ ε) :
    ofReal (1 / N * ∑ i, (e * β u - q * affineMargin β b (ξ i) +
      (1 - q) * (logisticLoss (affineMargin β b (ξ i)) + p i * affineMargin β b (ξ i)))) ≤
      worstLogLoss κ ε ξ β b := by
  let far (z : V × Bool) : V × Bool := (z.1 + (-labelSign z.2 * (e / q)) • u, z.2)
  let μ (i : Fin N) := spread q (p i) (far (ξ i)) ((ξ i).1, !(ξ i).2) (ξ i)
  have mean {f : V × Bool → ℝ} (i : Fin N) := lintegral_spread (f := f) (far := far (ξ i))
    (flipped := ((ξ i).1, !(ξ i).2)) (z := ξ i) ⟨le_of_lt h0, h1⟩ (hp i)
  have mass (i : Fin N) : IsProbabilityMeasure (μ i) := ⟨by
    have total := mean (f := fun _ => 1) i measurable_const fun _ => zero_le_one
    rwa [show q * 1 + (1 - q) * (p i * 1 + (1 - p i) * 1) = 1 by ring, lintegral_const, ofReal_one,
      one_mul] at total⟩
  have distance (z : V × Bool) : q * dist κ (far z) z ≤ e := by
    have size : |-labelSign z.2 * (e / q)| = e / q := by
      cases z.2 <;> simp [labelSign, neg_mul, abs_of_nonneg (div_nonneg he (le_of_lt h0))]
    simp only [far, dist_eq, if_true, add_zero]
    rw [add_sub_cancel_left, norm_smul, size, ← mul_assoc, mul_div_cancel _ h0.ne']
    exact mul_le_of_le_one_right he unit
  have lowered (z : V × Bool) :
      q * -affineMargin β b (far z) = e * β u - q * affineMargin β b z := by
    simp only [far, affineMargin, β.map_add, β.map_smul]
    deduce [labelSign_sq (K := ℝ) z.2, ne_of_gt h0]
  have inside : mixture μ ∈ ball κ ε (empirical ξ) := by
    refine mixture_mem_ball hN μ mass ?_
    calc _ ≤ ofReal (1 / N : ℝ) * ∑ i, ofReal (e + κ * p i) := by
          gcongr with i
          rw [mean i (measurable_dist_left κ _) fun _ => dist_nonneg hκ, dist_self,
            show dist κ ((ξ i).1, !(ξ i).2) (ξ i) = κ by simp [dist_eq]]
          gcongr ofReal ?_
          linear_combination distance (ξ i) + q * κ * (hp i).1
      _ = ofReal (1 / N * ∑ i, (e + κ * p i)) := by
          rw [ofReal_mean fun i => add_nonneg he (mul_nonneg hκ (hp i).1)]
      _ ≤ ofReal ε := by gcongr
  refine le_iSup_of_le _ (le_iSup_of_le inside ?_)
  have loss := measurable_loss (measurable_affineMargin β b)
  rw [lintegral_mixture _ loss.ofReal]
  simp only [μ, mean _ loss fun _ => logisticLoss_nonneg _, affineMargin_flip]
  have convex {t x y : ℝ} (h0 : 0 ≤ t) (h1 : t ≤ 1) (hx : 0 ≤ x) (hy : 0 ≤ y) :
      0 ≤ t * x + (1 - t) * y := by positivity
  rw [← ofReal_mean fun i => convex h0.le h1 (logisticLoss_nonneg _)
    (convex (hp i).1 (hp i).2 (logisticLoss_nonneg _) (logisticLoss_nonneg _))]
  gcongr ofReal (_ * ∑ i, ?_) with i
  rw [← lowered, logisticLoss_neg]
  gcongr q * ?_ + (1 - q) * ?_
  · exact neg_le_logisticLoss _
  · exact le_of_eq (by ring)

/-- In the limit, what the flips leave of the budget earns the dual norm. -/
private theorem le_worstLogLoss_of_flips {e : ℝ} {p : Fin N → ℝ} (hκ : 0 ≤ κ) (hN : 1 ≤ N)
    (he : 0 ≤ e) (hp : ∀ i, 0 ≤ p i ∧ p i ≤ 1) (budget : 1 / N * ∑ i, (e + κ * p i) ≤ ε) :
    ofReal (e * β.opNorm + 1 / N * ∑ i,
      (logisticLoss (affineMargin β b (ξ i)) + p i * affineMargin β b (ξ i))) ≤
      worstLogLoss κ ε ξ β b := by
  refine ENNReal.le_of_forall_pos_le_add fun η hη => ?_
  have near {q : ℝ} {u : V} (h0 : 0 < q) (h1 : q ≤ 1) (unit : ‖u‖ ≤ 1) :=
    le_worstLogLoss (β := β) (b := b) (ξ := ξ) hκ hN h0 h1 he hp unit budget
  generalize hA : ∑ i, (logisticLoss (affineMargin β b (ξ i)) + p i * affineMargin β b (ξ i)) = A
  generalize hC : e + 1 / N * (A + ∑ i, affineMargin β b (ξ i)) = C
  obtain ⟨q, h0, h1, small⟩ : ∃ q, 0 < q ∧ q ≤ 1 ∧ q * C ≤ η := by
    have pos : 0 < |C| + η := by positivity
    refine ⟨η / (|C| + η), by positivity, (div_le_one pos).2 (by linarith only [abs_nonneg C]), ?_⟩
    rw [div_mul_eq_mul_div, div_le_iff pos]
    gcongr _ * ?_
    linarith only [le_abs_self C, hη]
  obtain ⟨u, unit, steep⟩ := β.exists_lt_apply (c := β.opNorm - q) (by linarith only [h0])
  have reached := near h0 h1 unit
  rw [sum_add_distrib, sum_sub_distrib, sum_const, ← mul_sum, ← mul_sum, hA] at reached
  have cancel : 1 / N * (N * (e * β u)) = e * β u := by field_simp
  rw [← hC] at small
  calc ofReal (e * β.opNorm + 1 / N * A)
    _ ≤ ofReal (1 / N * (N * (e * β u) - q * ∑ i, affineMargin β b (ξ i) + (1 - q) * A) + η) := by
      gcongr ofReal ?_
      linear_combination small - cancel + e * steep
    _ ≤ _ + ofReal η := ofReal_add_le
    _ ≤ worstLogLoss κ ε ξ β b + ofReal η := by gcongr

/-- Strong duality: some value of the program is at most the worst-case log-loss. -/
theorem exists_le_worstLogLoss (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) (b : ℝ) :
    ∃ v ∈ logisticProgram κ ε (fun i => affineMargin β b (ξ i)) β.opNorm,
      ofReal v ≤ worstLogLoss κ ε ξ β b := by
  have hN' := natCast_pos (K := ℝ) hN
  obtain ⟨μ, p, hμ, best, budget, spent⟩ := exists_threshold
    (fun i => affineMargin β b (ξ i) - κ * β.opNorm) (B := N * ε / κ) (by positivity)
  have he : 0 ≤ ε - κ * (∑ i, p i) / N := by
    rwa [sub_nonneg, div_le_iff hN', mul_comm κ, mul_comm ε, ← le_div_iff hκ]
  have reached := le_worstLogLoss_of_flips (β := β) (b := b) (ξ := ξ) (ε := ε) hκ.le hN he
    (fun i => ⟨(best i).1, (best i).2.1⟩) <| le_of_eq <| by
      rw [sum_add_distrib, sum_const, ← mul_sum]
      field_simp
  refine ⟨_, ⟨β.opNorm + μ / κ, fun i => logisticLoss (affineMargin β b (ξ i)) +
    p i * (affineMargin β b (ξ i) - κ * β.opNorm - μ), ?_, fun i => ?_, rfl⟩, ?_⟩
  · exact le_add_of_nonneg_right (by positivity)
  · simp only [(best i).2.2, logisticLoss_neg, add_mul, div_mul_cancel μ (ne_of_gt hκ), max_def]
    deduce
  · calc _ = ofReal ((ε - κ * (∑ i, p i) / N) * β.opNorm + 1 / N * ∑ i,
          (logisticLoss (affineMargin β b (ξ i)) + p i * affineMargin β b (ξ i))) := by
            refine congrArg ofReal ?_
            simp only [mul_sub, sum_add_distrib, sum_sub_distrib, ← sum_mul]
            deduce [spent, hκ.ne', hN'.ne']
      _ ≤ worstLogLoss κ ε ξ β b := reached

end Wasserstein
