module

public import Formal.Foundation.Probability.Exchange
public import Formal.VapnikChervonenkis.Bounds.FiniteClass

/-!
# The ghost sample

A second, independent sample stands in for the risk, in two ways: inside an exponential moment
(`measureReal_le_of_ghost`), and inside a probability (`measureReal_lt_deviation_le_two_mul`).
Averaging over the exchanges of the two samples then bounds any finite family of losses that the
exchanges preserve (`measureReal_le_of_invariant_family`).
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal ENNReal
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {m : Nat} {bad : Set (Fin m → Z)} {ε : ℝ}

/-- Jensen's inequality in the ghost sample `z'`, then Markov's in the true sample `z`. The loss `f`
may depend on `z` in any way, measurable or not. -/
theorem measureReal_le_of_ghost {G : DoubleSample Z m → ENNReal ℝ} (hG : Measurable G) {C : ℝ}
    (hC : 0 ≤ C) (mean : ∫⁻ w, G w ∂(P.iid m).prod (P.iid m) ≤ ofReal (C * exp (m * ε ^ 2 / 2)))
    (cover : ∀ z ∈ bad, ∃ f, IsLoss f ∧ ∀ z',
      ofReal (exp (ε * (m * (empiricalRisk f z' - risk P f + ε)))) ≤ G (z, z')) :
    (P.iid m).real bad ≤ C * exp (-(m * ε ^ 2 / 2)) := by
  rw [lintegral_prod hG] at mean
  refine le_trans (measureReal_le_of_lintegral_le hG.lintegral_prod_right (exp_pos (m * ε ^ 2))
    (mul_nonneg hC (exp_nonneg _)) (fun z hz => ?_) mean) (le_of_eq ?_)
  · obtain ⟨f, ⟨measurable, unit⟩, below⟩ := cover z hz
    have jensen := ENNReal.mul_le_mul (le_refl (ofReal (exp (m * ε ^ 2))))
      (one_le_lintegral_iid_exp (P := P) measurable unit m ε)
    rw [mul_one, ← lintegral_ofReal_mul] at jensen
    refine le_trans jensen (lintegral_mono fun z' => le_trans (le_of_eq ?_) (below z'))
    rw [← ofReal_mul (exp_nonneg _), ← exp_add, sum_eq_mul_empiricalRisk, ← risk]
    exact congrArg (ofReal ∘ exp) (by deduce)
  · rw [div_eq_mul_inv, mul_assoc, ← exp_neg, ← exp_add]
    exact congrArg (C * exp ·) (by deduce)

/-- The largest exponential gap between the two samples, over `n` losses that may depend on them. -/
private noncomputable def largestGap {n : Nat} (loss : Fin n → DoubleSample Z m → Z → ℝ) (ε : ℝ)
    (w : DoubleSample Z m) : ENNReal ℝ :=
  ⨆ k, ofReal (exp (∑ i, (ε * loss k w (w.2 i) - ε * loss k w (w.1 i))))

private theorem measurable_largestGap {n : Nat} {loss : Fin n → DoubleSample Z m → Z → ℝ}
    (measurable : ∀ k, Measurable fun p : DoubleSample Z m × Z => loss k p.1 p.2) :
    Measurable (largestGap loss ε) :=
  .iSup_fin fun k => .ofReal <| .exp <| .sum fun i =>
    (measurable_const.mul ((measurable k).comp (measurable_id.prodMk (measurable_snd.eval i)))).sub
      (measurable_const.mul ((measurable k).comp (measurable_id.prodMk (measurable_fst.eval i))))

/-- Averaged over the exchanges, each gap is a sum with random signs. -/
private theorem lintegral_largestGap_le {n : Nat} {loss : Fin n → DoubleSample Z m → Z → ℝ}
    (hG : Measurable (largestGap loss ε)) (unit : ∀ k w z, 0 ≤ loss k w z ∧ loss k w z ≤ 1)
    (invariant : ∀ σ w k, ∃ k', loss k (exchange σ w) = loss k' w) (hε : 0 ≤ ε) :
    ∫⁻ w, largestGap loss ε w ∂(P.iid m).prod (P.iid m) ≤
      ofReal ((n : ℝ) * exp (m * ε ^ 2 / 2)) := by
  refine le_trans (lintegral_le_average_exchange hG
    (g := fun σ w => ∑ k, exp (signedSum σ fun i => ε * loss k w (w.2 i) - ε * loss k w (w.1 i)))
    (fun _ _ => by sign) fun σ w => iSup_le fun k => ofReal_le_ofReal ?_) ?_
  · obtain ⟨k', same⟩ := invariant σ w k
    rw [same, sum_sub_exchange (ε * loss k' w ·)]
    refine le_trans ?_ (single_le_sum (fun _ => exp_nonneg _) k')
    exact le_refl _
  · refine le_trans (lintegral_mono fun w => ofReal_le_ofReal
      (average_sum_exp_signedSum_le (c := ε) fun k i => ?_)) (by simp [lintegral_const, le_refl])
    calc |ε * loss k w (w.2 i) - ε * loss k w (w.1 i)|
      _ = ε * |loss k w (w.2 i) - loss k w (w.1 i)| := by rw [← mul_sub, abs_mul, abs_of_nonneg hε]
      _ ≤ ε * 1 := mul_le_mul_of_nonneg_left
        (abs_le.2 (by deduce [unit k w (w.1 i), unit k w (w.2 i)])) hε
      _ = ε := mul_one ε

/-- The exchange argument for `n` losses that depend on the double sample, as a family that every
exchange maps into itself. A sample is bad if, whatever the ghost sample, one of them shows a gap
that exceeds by `ε` the fluctuation of some fixed loss `f`. -/
theorem measureReal_le_of_invariant_family {n : Nat} (loss : Fin n → DoubleSample Z m → Z → ℝ)
    (measurable : ∀ k, Measurable fun p : DoubleSample Z m × Z => loss k p.1 p.2)
    (unit : ∀ k w z, 0 ≤ loss k w z ∧ loss k w z ≤ 1)
    (invariant : ∀ σ w k, ∃ k', loss k (exchange σ w) = loss k' w) (hε : 0 ≤ ε)
    (cover : ∀ z ∈ bad, ∃ f, IsLoss f ∧ ∀ z', ∃ k, empiricalRisk f z' - risk P f + ε ≤
      empiricalRisk (loss k (z, z')) z' - empiricalRisk (loss k (z, z')) z) :
    (P.iid m).real bad ≤ n * exp (-(m * ε ^ 2 / 2)) := by
  have hG := measurable_largestGap (ε := ε) measurable
  refine measureReal_le_of_ghost hG (natCast_nonneg n)
    (lintegral_largestGap_le hG unit invariant hε) fun z hz => ?_
  obtain ⟨f, hf, gap⟩ := cover z hz
  refine ⟨f, hf, fun z' => (gap z').elim fun k hk => le_iSup_of_le k (ofReal_le_ofReal ?_)⟩
  simp only [exp_le_exp, ← mul_sub, ← mul_sum, ← mul_empiricalRisk_sub]
  exact mul_le_mul_of_nonneg_left (mul_le_mul_of_nonneg_left hk (natCast_nonneg m)) hε

/-- By Hoeffding's inequality, the ghost sample is within `ε / 2` of the risk half of the time. -/
private theorem half_le_measureReal {f : Z → ℝ} (hf : IsLoss f) (hε : 0 < ε)
    (large : 2 ≤ m * ε ^ 2) :
    1 / 2 ≤ (P.iid m).real {z | risk P f - empiricalRisk f z < ε / 2} := by
  have total := measureReal_le_add (μ := P.iid m) (s := Set.univ)
    (t := {z | risk P f - empiricalRisk f z < ε / 2})
    (fun _ _ => Classical.or_iff_not_imp_left.2 not_lt.1) (le_refl _)
    (hf.lower_tail (P := P) (le_of_lt (half_pos hε)) m)
  have small : exp (-(2 * m * (ε / 2) ^ 2)) ≤ 1 / 2 := by
    rw [← le_log_iff_exp_le (half_pos zero_lt_one), log_div zero_lt_one zero_lt_two, log_one]
    deduce [large, log_two_lt (ℝ := ℝ)]
  rw [measureReal_univ] at total
  deduce [total, small]

theorem measureReal_lt_deviation_le_two_mul {F : Set (Z → ℝ)} (hF : ∀ f ∈ F, IsLoss f) (hε : 0 < ε)
    (large : 2 ≤ m * ε ^ 2) :
    (P.iid m).real {z | ε < deviation P F z} ≤ 2 * ((P.iid m).prod (P.iid m)).real
      {w | ∃ f ∈ F, ε / 2 < empiricalRisk f w.2 - empiricalRisk f w.1} := by
  obtain ⟨E, hE, covers, same⟩ := exists_measurable_superset ((P.iid m).prod (P.iid m))
    {w | ∃ f ∈ F, ε / 2 < empiricalRisk f w.2 - empiricalRisk f w.1}
  refine le_trans (measureReal_le_of_lintegral_le (measurable_measure_section (ν := P.iid m) hE)
    (half_pos zero_lt_one) (toReal_nonneg ((P.iid m).prod (P.iid m) E)) (fun z hz => ?_) ?_) ?_
  · obtain ⟨f, hf, gap⟩ := (lt_deviation_iff hF (le_of_lt hε) z).1 hz
    refine (ofReal_le_iff_le_toReal measure_ne_top).2 ?_
    exact le_trans (half_le_measureReal (P := P) (hF f hf) hε large)
      (measureReal_mono fun z' near => covers ⟨f, hf, by deduce [gap, Set.mem_setOf.1 near]⟩)
  · rw [ofReal_toReal measure_ne_top, Measure.prod_apply hE]
    exact le_refl _
  · rw [same, Measure.real, div_div_eq_mul_div, div_one, mul_comm]
    exact le_refl _

end VapnikChervonenkis.Bounds
