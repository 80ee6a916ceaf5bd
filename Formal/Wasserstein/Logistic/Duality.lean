module

public import Formal.Foundation.Finite.Threshold
public import Formal.Wasserstein.Affine.Geometry
public import Formal.Wasserstein.Logistic.Defs
public import Formal.Wasserstein.Transport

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
  refine logisticLoss_le_add (mul_nonneg (le_trans β.opNorm_nonneg hl) (norm_nonneg _)) ?_
  have linear := margin_sub_le (β := β) x' x y
  rw [norm_sub_comm] at linear
  simp only [margin, affineMargin] at linear ⊢
  linarith only [linear, mul_le_mul_of_nonneg_right hl (norm_nonneg (x - x'))]

/-- Weak duality: each value of the program bounds the worst-case log-loss. -/
theorem worstLogLoss_le (hκ : 0 ≤ κ) (hε : 0 ≤ ε)
    (feasible : v ∈ logisticProgram κ ε (fun i => affineMargin β b (ξ i)) β.opNorm) :
    0 ≤ v ∧ worstLogLoss κ ε ξ β b ≤ ofReal v := by
  obtain ⟨l, s, hl, slack, rfl⟩ := feasible
  have nonneg := le_trans β.opNorm_nonneg hl
  have hs (i : Fin N) := le_trans (logisticLoss_nonneg _) (slack i).1
  have share : (0 : ℝ) ≤ 1 / N := div_nonneg zero_le_one (natCast_nonneg N)
  refine ⟨add_nonneg (mul_nonneg nonneg hε) (mul_nonneg share (sum_nonneg hs)),
    iSup_le fun Q => iSup_le fun inside => ?_⟩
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
        (fun _ => le_trans (logisticLoss_nonneg _) (le_max_left _ _)) nonneg lipschitz
    _ ≤ _ := ofReal_le_ofReal (add_le_add (le_refl _)
        (mul_le_mul_of_nonneg_left (sum_le_sum fun i => max_le (slack i).1 (slack i).2) share))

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
    rw [AddGroup.add_comm,
      add_sub_cancel_right, norm_smul, size, ← mul_assoc,
      mul_div_cancel _ (ne_of_gt h0)]
    simpa using mul_le_mul_of_nonneg_left unit he
  have lowered (z : V × Bool) :
      q * -affineMargin β b (far z) = e * β u - q * affineMargin β b z := by
    simp only [far, affineMargin, β.map_add, β.map_smul]
    deduce [labelSign_sq (K := ℝ) z.2, ne_of_gt h0]
  have inside : mixture μ ∈ ball κ ε (empirical ξ) := by
    refine mixture_mem_ball hN μ mass (le_trans ?_ (ofReal_le_ofReal budget))
    rw [ofReal_mean fun i => add_nonneg he (mul_nonneg hκ (hp i).1)]
    refine ENNReal.mul_le_mul (le_refl _) (ENNReal.sum_le_sum fun i => ?_)
    rw [mean i (measurable_dist_left κ _) fun _ => dist_nonneg hκ]
    refine ofReal_le_ofReal (add_le_add (distance _) ?_)
    rw [dist_self, show dist κ ((ξ i).1, !(ξ i).2) (ξ i) = κ by simp [dist_eq]]
    linarith only [mul_nonneg (le_of_lt h0) (mul_nonneg hκ (hp i).1)]
  refine le_trans ?_ (le_iSup_of_le _ (le_iSup_of_le inside (le_refl _)))
  have loss := measurable_loss (measurable_affineMargin β b)
  rw [lintegral_mixture _ loss.ofReal]
  simp only [μ, mean _ loss fun _ => logisticLoss_nonneg _, affineMargin_flip]
  have convex {t x y : ℝ} (h0 : 0 ≤ t) (h1 : t ≤ 1) (hx : 0 ≤ x) (hy : 0 ≤ y) :=
    add_nonneg (mul_nonneg h0 hx) (mul_nonneg (sub_nonneg.2 h1) hy)
  rw [← ofReal_mean fun i => convex (le_of_lt h0) h1 (logisticLoss_nonneg _)
    (convex (hp i).1 (hp i).2 (logisticLoss_nonneg _) (logisticLoss_nonneg _))]
  refine ofReal_le_ofReal (mul_le_mul_of_nonneg_left (sum_le_sum fun i => ?_)
    (div_nonneg zero_le_one (natCast_nonneg N)))
  rw [← lowered, logisticLoss_neg]
  exact add_le_add (mul_le_mul_of_nonneg_left (neg_le_logisticLoss _) (le_of_lt h0))
    (le_of_eq (by ring))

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
    have pos : 0 < |C| + η := add_pos_of_nonneg_of_pos (abs_nonneg C) hη
    refine ⟨η / (|C| + η), div_pos hη pos, (div_le_iff pos).2 (by linarith only [abs_nonneg C]), ?_⟩
    rw [div_mul_eq_mul_div, div_le_iff pos]
    exact mul_le_mul_of_nonneg_left (by linarith only [le_abs_self C, hη]) (le_of_lt hη)
  obtain ⟨u, unit, steep⟩ := β.exists_lt_apply (c := β.opNorm - q) (by linarith only [h0])
  refine le_trans (le_trans (ofReal_le_ofReal ?_) ofReal_add_le)
    (ENNReal.add_le_add (near h0 h1 unit) (le_refl _))
  rw [sum_add_distrib, sum_sub_distrib, sum_const, ← mul_sum, ← mul_sum, hA]
  have cancel : 1 / N * (N * (e * β u)) = e * β u := by
    rw [← mul_assoc, div_mul_cancel 1 (ne_of_gt (natCast_pos hN)), one_mul]
  rw [← hC] at small
  linarith only [small, cancel, mul_le_mul_of_nonneg_left (le_of_lt steep) he]

/-- Strong duality: some value of the program is at most the worst-case log-loss. -/
theorem exists_le_worstLogLoss (hκ : 0 < κ) (hε : 0 ≤ ε) (hN : 1 ≤ N) (ξ : Fin N → V × Bool)
    (β : Dual ℝ V) (b : ℝ) :
    ∃ v ∈ logisticProgram κ ε (fun i => affineMargin β b (ξ i)) β.opNorm,
      ofReal v ≤ worstLogLoss κ ε ξ β b := by
  have hN' := natCast_pos (K := ℝ) hN
  obtain ⟨μ, p, hμ, best, budget, spent⟩ := exists_threshold
    (fun i => affineMargin β b (ξ i) - κ * β.opNorm) (B := N * ε / κ)
    (div_nonneg (mul_nonneg (le_of_lt hN') hε) (le_of_lt hκ))
  have he : 0 ≤ ε - κ * (∑ i, p i) / N := by
    rwa [sub_nonneg, div_le_iff hN', mul_comm κ, mul_comm ε, ← le_div_iff hκ]
  refine ⟨_, ⟨β.opNorm + μ / κ, fun i => logisticLoss (affineMargin β b (ξ i)) +
    p i * (affineMargin β b (ξ i) - κ * β.opNorm - μ), ?_, fun i => ?_, rfl⟩,
    le_trans (ofReal_le_ofReal (le_of_eq ?_)) (le_worstLogLoss_of_flips (le_of_lt hκ) hN he
      (fun i => ⟨(best i).1, (best i).2.1⟩) (le_of_eq ?_))⟩
  · linarith only [div_nonneg hμ (le_of_lt hκ)]
  · simp only [(best i).2.2, logisticLoss_neg, add_mul, div_mul_cancel μ (ne_of_gt hκ), max_def]
    deduce
  · simp only [mul_sub, sum_add_distrib, sum_sub_distrib, ← sum_mul]
    deduce [spent, ne_of_gt hκ, ne_of_gt hN']
  · rw [sum_add_distrib, sum_const, ← mul_sum]
    deduce [ne_of_gt hN']

end Wasserstein
