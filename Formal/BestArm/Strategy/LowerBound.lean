module

public import Formal.BestArm.OptimalWeights
public import Formal.BestArm.Strategy.Defs
public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Statistics.ExpFamily.Likelihood

/-!
# The lower bound

Let `L` be the likelihood ratio of an alternative, and `l = log ((1 - δ) / δ)`. The process
`u - 1 - log u` at `u = exp (-l) * L` is nonnegative, and a draw of the arm `a` raises its mean by
`d (μ a) (ν a)`. The drift lemma then bounds the information gathered (`information_ge`),
with no need of Wald's identity or of the data-processing inequality.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal ExpFamily Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat} {F : ExpFamily ℝ} {μ ν : Fin K → ℝ} {i : Fin K} {δ l : ℝ}

/-- For two or more arms and a unique best one, $T^*$ is positive and inverts the greatest cost. -/
theorem characteristicTime_spec (hK : 2 ≤ K) (hμ : IsModel F μ) (best : IsBestArm μ i) :
    0 < characteristicTime F μ ∧
      IsGreatest (transportCost F μ '' simplex K) (characteristicTime F μ)⁻¹ := by
  obtain ⟨D, hD⟩ := exists_isLeast_ne hK i fun a => F.d (μ i) (μ a)
  obtain ⟨y, hy, root⟩ := exists_ratioSum_eq_one hμ best hD
  have C := certificate_of_root hμ best hD hy root
  exact ⟨C.characteristicTime_pos, C.isGreatest_inv⟩

/-- Draws that gather the information `c` against every alternative number at least $T^* c$. -/
private theorem characteristicTime_mul_le (hK : 2 ≤ K) (hμ : IsModel F μ) (best : IsBestArm μ i)
    {n : Fin K → ℝ} (hn : ∀ a, 0 ≤ n a) {c : ℝ}
    (informed : ∀ ν ∈ Alt F μ, c ≤ ∑ a, n a * F.d (μ a) (ν a)) :
    characteristicTime F μ * c ≤ ∑ a, n a := by
  obtain ⟨pos, greatest⟩ := characteristicTime_spec hK hμ best
  refine le_of_forall_pos_le_add fun ε hε => ?_
  -- A few more draws of the arm `i` make the total positive.
  have total : 0 < ∑ a, n a + ε := by positivity
  let w (a : Fin K) := (n a + if a = i then ε else 0) / (∑ a, n a + ε)
  have hw : w ∈ simplex K := ⟨fun a => div_nonneg (by positivity) total.le, by
    rw [← sum_div, sum_add_distrib, sum_ite_eq, div_self total.ne']⟩
  have cost : c / (∑ a, n a + ε) ≤ transportCost F μ w := by
    refine (isGLB_of_isLeast_pairCost hμ best hw.1 (isLeast_transportCost hμ best hw.1 hK)).2 _ ?_
    rintro _ ⟨ν, hν, rfl⟩
    have nonneg (a : Fin K) := F.d_nonneg (hμ a) (hν.1 a)
    calc c / (∑ a, n a + ε) ≤ (∑ a, n a * F.d (μ a) (ν a)) / (∑ a, n a + ε) := by
          gcongr ?_ / _
          exact informed ν hν
      _ = ∑ a, n a / (∑ a, n a + ε) * F.d (μ a) (ν a) := by simp only [sum_div, div_mul_eq_mul_div]
      _ ≤ ∑ a, (n a + if a = i then ε else 0) / (∑ a, n a + ε) * F.d (μ a) (ν a) := by
          gcongr ∑ a, ?_ / _ * _ with a
          exact le_add_of_nonneg_right (by positivity)
  calc characteristicTime F μ * c
    _ = characteristicTime F μ * (c / (∑ a, n a + ε)) * (∑ a, n a + ε) := by field_simp
    _ ≤ characteristicTime F μ * (characteristicTime F μ)⁻¹ * (∑ a, n a + ε) := by
      gcongr _ * ?_ * _
      linarith only [cost, greatest.2 _ ⟨w, hw, rfl⟩]
    _ = ∑ a, n a + ε := by rw [mul_inv_cancel₀ pos.ne', one_mul]

section

variable (s : Strategy ℝ K)

/-- `u - 1 - log u` at `u = exp v`. -/
private noncomputable def excess (v : ℝ) : ℝ := exp v - 1 - v

private theorem excess_nonneg (v : ℝ) : 0 ≤ excess v := by
  unfold excess
  deduce [add_one_le_exp v]

private theorem measurable_excess (t : Nat) :
    Measurable fun h : History ℝ K t => ofReal (excess (-l + logLikelihood F μ ν h)) :=
  have shifted := (measurable_const (b := -l)).add (measurable_logLikelihood (F := F))
  ((shifted.exp.sub measurable_const).sub shifted).ofReal

private theorem meanAtAnswer_excess_le (hμ : IsModel F μ) (hν : IsModel F ν) :
    s.meanAtAnswer (F.bandit μ) (fun _ h => ofReal (excess (-l + logLikelihood F μ ν h))) i ≤
      ofReal (excess (-l)) + ∑ a, (F.bandit μ).meanDraws s a * ofReal (F.d (μ a) (ν a)) := by
  have bound := s.drift (ν := F.bandit μ) (c := fun a => ofReal (F.d (μ a) (ν a)))
    (measurable_excess (F := F) (μ := μ) (ν := ν) (l := l)) fun t h a => ?_
  · rw [sum_eq_add_sum_ite _ i, logLikelihood_empty, add_zero] at bound
    exact le_trans le_self_add bound
  · simp only [afterDraw, bandit_law, logLikelihood_cons, ← add_assoc, excess]
    rw [F.lintegral_exp_sub (hμ a) (hν a)]
    exact ofReal_add_le

private theorem answerProb_le_excess (hμ : IsModel F μ) (hν : IsModel F ν) :
    ofReal (2 * l) * (F.bandit μ).answerProb s i ≤
      s.meanAtAnswer (F.bandit μ) (fun _ h => ofReal (excess (-l + logLikelihood F μ ν h))) i +
        ofReal (exp l - exp (-l)) * (F.bandit ν).answerProb s i := by
  simp only [answerProb, Strategy.meanAtAnswer, mul_tsum, ← tsum_add]
  refine tsum_le_tsum fun t => ?_
  have answer := (s.measurable_answer t i).ofReal
  rw [lintegral_running_model s hμ hν answer, ← lintegral_ofReal_mul, ← lintegral_ofReal_mul,
    ← lintegral_add (answer.mul (measurable_excess t))
      (measurable_const.mul (measurable_logLikelihood.exp.ofReal.mul answer))]
  refine lintegral_mono fun h => ?_
  generalize logLikelihood F μ ν h = v
  rw [mul_comm (ofReal (s.answer t h i)), ← mul_assoc, ← add_mul, mul_comm _ (ofReal (exp v)),
    ← ofReal_mul (exp_nonneg v)]
  gcongr ?_ * _
  calc ofReal (2 * l) ≤ ofReal (excess (-l + v) + exp v * (exp l - exp (-l))) := by
        have tangent := add_one_le_exp (l + v)
        rw [exp_add] at tangent
        rw [excess, exp_add]
        exact ofReal_le_ofReal (by linarith only [tangent])
    _ ≤ _ := ofReal_add_le

/-- A strategy that answers `i` with probability at least `1 - δ` in one model, and at most `δ` in
another, gathers the information $\mathrm{kl}(\delta, 1 - \delta)$ between them. -/
theorem information_ge (hμ : IsModel F μ) (hν : IsModel F ν) (hδ : 0 < δ) (half : δ ≤ 1 / 2)
    (likely : ofReal (1 - δ) ≤ (F.bandit μ).answerProb s i)
    (unlikely : (F.bandit ν).answerProb s i ≤ ofReal δ)
    {n : Fin K → ℝ} (hn : ∀ a, 0 ≤ n a) (draws : ∀ a, (F.bandit μ).meanDraws s a = ofReal (n a)) :
    (1 - 2 * δ) * log ((1 - δ) / δ) ≤ ∑ a, n a * F.d (μ a) (ν a) := by
  have odds : 1 ≤ (1 - δ) / δ := (le_div_iff hδ).2 (by deduce [half])
  have value := exp_log (x := (1 - δ) / δ) (by linarith only [odds])
  have nonneg := log_nonneg odds
  generalize log ((1 - δ) / δ) = l at value nonneg
  have spread : 0 ≤ exp l - exp (-l) := sub_nonneg.2 (exp_le_exp.2 (by deduce [nonneg]))
  have terms (a : Fin K) := mul_nonneg (hn a) (F.d_nonneg (hμ a) (hν a))
  have bound := calc ofReal (2 * l) * ofReal (1 - δ)
    _ ≤ ofReal (2 * l) * (F.bandit μ).answerProb s i := by gcongr
    _ ≤ _ := answerProb_le_excess s hμ hν
    _ ≤ ofReal (excess (-l)) + ∑ a, (F.bandit μ).meanDraws s a * ofReal (F.d (μ a) (ν a)) +
        ofReal (exp l - exp (-l)) * ofReal δ := by
      gcongr ?_ + _ * ?_
      exact meanAtAnswer_excess_le s hμ hν
  have left := add_nonneg (excess_nonneg (-l)) (sum_nonneg terms)
  have right := mul_nonneg spread (le_of_lt hδ)
  simp only [draws, ← ofReal_mul (hn _)] at bound
  rw [← ofReal_sum terms, ← ofReal_mul spread, ← ofReal_mul (by sign),
    ← ofReal_add (excess_nonneg _) (sum_nonneg terms), ← ofReal_add left right,
    ofReal_le_ofReal_iff (add_nonneg left right), excess] at bound
  have up : exp l * δ = 1 - δ := by rw [value, div_mul_cancel _ (ne_of_gt hδ)]
  have down : exp (-l) * (1 - δ) = δ := by
    rw [← up, ← mul_assoc, mul_comm (exp (-l)), exp_mul_exp_neg, one_mul]
  have cancel : (exp l - exp (-l)) * δ = 1 - exp (-l) := by deduce [up, down]
  rw [cancel] at bound
  deduce [bound]

end

theorem IsCorrect.le_meanTime {s : Strategy ℝ K} (correct : IsCorrect F s δ) (hK : 2 ≤ K)
    (hδ : 0 < δ) (half : δ ≤ 1 / 2) (hμ : IsModel F μ) (best : IsBestArm μ i) :
    ofReal (characteristicTime F μ * ((1 - 2 * δ) * log ((1 - δ) / δ))) ≤ s.meanTime F μ := by
  by_cases finite : s.meanTime F μ = ∞
  · simp [finite]
  have draws (a : Fin K) :
      (F.bandit μ).meanDraws s a = ofReal ((F.bandit μ).meanDraws s a).toReal := by
    refine (ofReal_toReal (ne_top_of_le finite ?_)).symm
    rw [Strategy.meanTime, meanTime, sum_eq_add_sum_ite _ a]
    exact le_self_add
  have likely := s.le_answerProb finite (le_of_lt hδ) (by deduce [half]) (correct μ i hμ best)
  rw [Strategy.meanTime, meanTime, sum_congr draws, ← ofReal_sum fun _ => toReal_nonneg _]
  refine ofReal_le_ofReal (characteristicTime_mul_le hK hμ best (fun _ => toReal_nonneg _) ?_)
  rintro ν ⟨hν, j, top, other⟩
  have distinct : i ≠ j := fun same => other (by rwa [← same])
  refine information_ge s hμ hν hδ half likely ?_ (fun _ => toReal_nonneg _) draws
  calc (F.bandit ν).answerProb s i ≤ (F.bandit ν).errorProb s j :=
        s.answerProb_le_errorProb distinct
    _ ≤ ofReal δ := correct ν j hν top

end BestArm
