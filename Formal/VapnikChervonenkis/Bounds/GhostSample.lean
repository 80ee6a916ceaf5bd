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

open Formal ENNReal Formal.Tactic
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
  have large (z) (hz : z ∈ bad) : ofReal (exp (m * ε ^ 2)) ≤ ∫⁻ z', G (z, z') ∂P.iid m := by
    obtain ⟨f, ⟨measurable, unit⟩, below⟩ := cover z hz
    calc ofReal (exp (m * ε ^ 2)) = ofReal (exp (m * ε ^ 2)) * 1 := (mul_one _).symm
      _ ≤ ofReal (exp (m * ε ^ 2)) * _ :=
        ENNReal.mul_le_mul le_rfl (one_le_lintegral_iid_exp (P := P) measurable unit m ε)
      _ = ∫⁻ z', ofReal (exp (ε * (m * (empiricalRisk f z' - risk P f + ε)))) ∂P.iid m := by
        rw [← lintegral_ofReal_mul]
        refine lintegral_congr fun z' => ?_
        rw [← ofReal_mul (exp_nonneg _), ← exp_add, sum_eq_mul_empiricalRisk, ← risk]
        exact congrArg (ofReal ∘ exp) (by ring)
      _ ≤ ∫⁻ z', G (z, z') ∂P.iid m := lintegral_mono below
  calc (P.iid m).real bad ≤ C * exp (m * ε ^ 2 / 2) / exp (m * ε ^ 2) :=
        measureReal_le_of_lintegral_le hG.lintegral_prod_right (exp_pos _) (by positivity)
          large mean
    _ = C * exp (-(m * ε ^ 2 / 2)) := by
        rw [mul_div_assoc, ← exp_sub]
        exact congrArg (C * exp ·) (by ring)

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
  let step (k : Fin n) (w : DoubleSample Z m) (i : Fin m) :=
    ε * loss k w (w.2 i) - ε * loss k w (w.1 i)
  have short (w k i) : |step k w i| ≤ ε := by
    simp only [step, ← mul_sub, abs_mul, abs_of_nonneg hε]
    exact mul_le_of_le_one_right hε (abs_le.2 (by deduce [unit k w (w.1 i), unit k w (w.2 i)]))
  calc _ ≤ ∫⁻ w, ofReal (average (signs m) fun σ => ∑ k, exp (signedSum σ (step k w)))
          ∂(P.iid m).prod (P.iid m) := by
        refine lintegral_le_average_exchange hG (fun _ _ => by positivity)
          fun σ w => iSup_le fun k => ofReal_le_ofReal ?_
        obtain ⟨k', same⟩ := invariant σ w k
        rw [same, sum_sub_exchange (ε * loss k' w ·)]
        exact single_le_sum (f := fun k => exp (signedSum σ (step k w))) (fun _ => exp_nonneg _) k'
    _ ≤ ∫⁻ _w, ofReal ((n : ℝ) * exp (m * ε ^ 2 / 2)) ∂(P.iid m).prod (P.iid m) := by
        gcongr with w
        exact average_sum_exp_signedSum_le (short w)
    _ = ofReal ((n : ℝ) * exp (m * ε ^ 2 / 2)) := by simp [lintegral_const]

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
  gcongr ε * (m * ?_)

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
  have likely (z) (hz : ε < deviation P F z) : ofReal (1 / 2 : ℝ) ≤ P.iid m {z' | (z, z') ∈ E} := by
    obtain ⟨f, hf, gap⟩ := (lt_deviation_iff hF hε.le z).1 hz
    refine (ofReal_le_iff_le_toReal measure_ne_top).2 ?_
    calc 1 / 2 ≤ _ := half_le_measureReal (P := P) (hF f hf) hε large
      _ ≤ (P.iid m).real {z' | (z, z') ∈ E} :=
        measureReal_mono fun z' near => covers ⟨f, hf, by deduce [gap, Set.mem_setOf.1 near]⟩
  calc _ ≤ ((P.iid m).prod (P.iid m) E).toReal / (1 / 2) :=
        measureReal_le_of_lintegral_le (measurable_measure_section (ν := P.iid m) hE)
          (by positivity) (toReal_nonneg _) likely
          (by rw [ofReal_toReal measure_ne_top, Measure.prod_apply hE]; exact le_rfl)
    _ = _ := by rw [same, Measure.real]; ring

end VapnikChervonenkis.Bounds
