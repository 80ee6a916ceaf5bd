module

public import Formal.BestArm.Stopping.Separation
public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Measure.FundamentalTheorem
public import Formal.Foundation.Probability.Uniform

/-!
# A bet on an arm of any family

Draw `u` uniformly from $[0, 1]$, and bet on the mean whose divergence from the true one is
$(u / (1 - u))^2$, on a given side of it. A third of the stake is kept back. If the rewards show the
information `I`, the bet has then made about $e^I / \sqrt{n I}$ (`exists_isBet`).
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic ExpFamily
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {F : ExpFamily ℝ} {p q σ x I : ℝ} {n : Nat}

/-! ## The mean at a given divergence -/

/-- How far a mean of the family may lie from `p`, in steps of `σ`. -/
private def offsets (F : ExpFamily ℝ) (p σ : ℝ) : Set ℝ := {e | 0 < e ∧ p + e * σ ∈ F.meanSpace}

/-- The mean on the side `σ` of `p` whose divergence to `p` is `v`, or `p` if there is none. -/
private noncomputable def meanAt (F : ExpFamily ℝ) (p σ v : ℝ) : ℝ :=
  p + invFunOn (fun e => F.d (p + e * σ) p) (offsets F p σ) v * σ

private theorem div_one_add_lt_one {r : ℝ} (hr : 0 < r) : r / (1 + r) < 1 := by
  rw [div_lt_iff (add_pos_of_pos_of_nonneg zero_lt_one (le_of_lt hr)), one_mul, ← sub_pos,
    add_sub_cancel_right]
  exact zero_lt_one

private theorem continuousAt_offset (p σ e : ℝ) : ContinuousAt (fun e => p + e * σ) e :=
  (continuousAt_const p e).add ((continuousAt_id e).mul (continuousAt_const σ e))

variable (hp : p ∈ F.meanSpace)
include hp

private theorem offset_mem {e e' : ℝ} (far : p + e' * σ ∈ F.meanSpace) (he : e ∈ Icc 0 e') :
    p + e * σ ∈ F.meanSpace := by
  rcases le_total (a := 0) (b := σ) with side | side
  · exact F.ordConnected_meanSpace _ hp _ far
      ⟨by linear_combination σ * he.1, by linear_combination σ * he.2⟩
  · have flipped : 0 ≤ -σ := neg_nonneg.2 side
    exact F.ordConnected_meanSpace _ far _ hp
      ⟨by linear_combination -σ * he.2, by linear_combination -σ * he.1⟩

private theorem continuousAt_d_offset {e : ℝ} (he : p + e * σ ∈ F.meanSpace) :
    ContinuousAt (fun e => F.d (p + e * σ) p) e :=
  hasLimit_d (continuousAt_offset p σ e).hasLimit (Filter.hasLimit_const _ p) he hp

private theorem meanAt_mem (v : ℝ) : meanAt F p σ v ∈ F.meanSpace := by
  by_cases attained : v ∈ (fun e => F.d (p + e * σ) p) '' offsets F p σ
  · exact (invFunOn_spec attained).1.2
  · simpa [meanAt, invFunOn_of_notMem attained] using hp

variable (hσ : σ ≠ 0)
include hσ

private theorem strictMonoOn_d_offset :
    StrictMonoOn (fun e => F.d (p + e * σ) p) (offsets F p σ) := by
  intro e he e' he' less
  have apart := F.d_pos he'.2 he.2 (by deduce [ne_of_lt less, hσ])
  have parts := F.d_add_d_le (p := p + e' * σ) he.2 hp
    (by deduce [mul_nonneg (le_of_lt (mul_pos he.1 (sub_pos.2 less))) (sq_nonneg σ)])
  change F.d _ _ < F.d _ _
  deduce [apart, parts]

private theorem measurable_comp_meanAt {φ : ℝ → ℝ} (hφ : ∀ q ∈ F.meanSpace, ContinuousAt φ q) :
    Measurable fun v => φ (meanAt F p σ v) := by
  have mono := strictMonoOn_d_offset hp hσ
  have interval : OrdConnected (offsets F p σ) := fun e he e' he' _ between =>
    have pos := lt_of_lt_of_le he.1 between.1
    ⟨pos, offset_mem hp he'.2 ⟨le_of_lt pos, between.2⟩⟩
  have isOpen := mono.isOpen_image interval
    (continuousOn_of_continuousAt fun _ he => continuousAt_d_offset hp he.2) fun e he => by
      obtain ⟨r, hr, ball⟩ := F.isOpen_meanSpace _ he.2
      exact (isOpen_Ioi.eventually_mem he.1).and
        (((continuousAt_offset p σ e).hasLimit r hr).mono fun _ => ball _)
  refine isOpen.measurable (c := φ p) (fun v hv => ?_) fun v hv => ?_
  · exact (hφ _ (meanAt_mem hp v)).comp ((continuousAt_offset p σ _).comp
      ((mono.continuousOn_invFunOn interval).continuousAt isOpen hv))
  · simp [meanAt, invFunOn_of_notMem hv]

/-- Rewards that deviate as far as `q` also deviate as far as each mean on the way. -/
private theorem Deviates.le_logRatio_meanAt (deviates : Deviates F σ p n x q) {v : ℝ}
    (hv : v ∈ Ioc 0 (F.d q p)) : n * v ≤ F.logRatio p (meanAt F p σ v) n x := by
  have square := sq_pos_of_ne_zero hσ
  obtain same | ⟨side, beyond⟩ := deviates.beyond
  · exact absurd hv.2 (by simpa [same] using not_le.2 hv.1)
  obtain ⟨e', pos, rfl⟩ : ∃ e', 0 < e' ∧ q = p + e' * σ :=
    ⟨σ * (q - p) / σ ^ 2, div_pos side square, by deduce [hσ]⟩
  obtain ⟨e, he, value⟩ := intermediate_value (le_of_lt pos) (c := v)
    (continuousOn_of_continuousAt fun e he =>
      continuousAt_d_offset hp (offset_mem hp deviates.mem he))
    (by simpa using le_of_lt hv.1) hv.2
  have mem : e ∈ offsets F p σ := ⟨lt_of_le_of_ne he.1 fun zero =>
    ne_of_lt hv.1 (by simpa [← zero] using value), offset_mem hp deviates.mem he⟩
  rw [← value, meanAt, (strictMonoOn_d_offset hp hσ).invFunOn_apply mem]
  refine Deviates.le_logRatio (σ := σ) ⟨mem.2, .inr ⟨by deduce [mul_pos mem.1 square], ?_⟩⟩ hp
  deduce [beyond, mul_nonneg (natCast_nonneg n) (mul_nonneg (sub_nonneg.2 he.2) (sq_nonneg σ))]

/-! ## The bet -/

omit hp hσ in
private noncomputable def mixture (F : ExpFamily ℝ) (p σ : ℝ) (n : Nat) (x : ℝ) : ENNReal ℝ :=
  ∫⁻ u, ofReal (exp (F.logRatio p (meanAt F p σ ((u / (1 - u)) ^ 2)) n x)) ∂uniform ℝ

private theorem isBet_mixture : IsBet (F.lawOfMean p) (mixture F p σ) := by
  have joint (n : Nat) : Measurable fun z : ℝ × ℝ =>
      ofReal (exp (F.logRatio p (meanAt F p σ ((z.2 / (1 - z.2)) ^ 2)) n z.1)) := by
    have level : Measurable fun z : ℝ × ℝ => (z.2 / (1 - z.2)) ^ 2 :=
      (measurable_snd.div (measurable_const.sub measurable_snd)).pow 2
    have θ := (measurable_comp_meanAt hp hσ fun _ => continuousAt_param).comp level
    have b := (measurable_comp_meanAt hp hσ fun _ => continuousAt_b_param).comp level
    exact (((θ.sub measurable_const).mul measurable_fst).sub
      (measurable_const.mul (b.sub measurable_const))).exp.ofReal
  refine ⟨fun n => ?_, by simp [mixture, lintegral_const, le_refl], fun n x => ?_⟩
  · have integral := (joint n).lintegral_prod_right (ν := uniform ℝ)
    exact integral
  have shifted := (joint (n + 1)).comp
    (((measurable_const (b := x)).add measurable_fst).prodMk (measurable_snd (α := ℝ)))
  have swap := (lintegral_prod (μ := F.lawOfMean p) (ν := uniform ℝ) shifted).symm.trans
    (lintegral_prod_symm shifted)
  dsimp only at swap
  unfold mixture
  rw [swap]
  exact lintegral_mono fun u => (isBet_logRatio hp (meanAt_mem hp _)).step n x

omit hp hσ in
/-- The tangent at `u = r / (1 + r)` lies below $(u / (1 - u))^2$. -/
private theorem tangent_le {r u : ℝ} (hr : 0 < r) (hu : u ∈ Ioc 0 (r / (1 + r))) :
    u / (1 - u) ∈ Ioc 0 r ∧
      r ^ 2 + 2 * r * (1 + r) ^ 2 * (u - r / (1 + r)) ≤ (u / (1 - u)) ^ 2 := by
  have more : 0 < 1 + r := by positivity
  have near := (le_div_iff more).1 hu.2
  have rest : 0 < 1 - u := by linarith only [hu.2, div_one_add_lt_one hr]
  refine ⟨⟨div_pos hu.1 rest, (div_le_iff rest).2 (by deduce [near])⟩, le_of_sub_eq
    (c := (u / (1 - u) - r) ^ 2 + 2 * r * (r - u * (1 + r)) ^ 2 / (1 - u)) (by positivity) ?_⟩
  deduce [ne_of_gt more, ne_of_gt rest]

omit hp hσ in
private theorem slope_pos (hn : 0 < n) {r : ℝ} (hr : 0 < r) : 0 < n * (2 * r * (1 + r) ^ 2) := by
  positivity

private theorem Deviates.le_mixture (deviates : Deviates F σ p n x q) (hn : 0 < n) {r : ℝ}
    (hr : 0 < r) (le : r ^ 2 ≤ F.d q p) :
    ofReal ((exp (n * r ^ 2) - 1) / (n * (2 * r * (1 + r) ^ 2))) ≤ mixture F p σ n x := by
  have draws : (0 : ℝ) < n := natCast_pos hn
  have more : 0 < 1 + r := by positivity
  have slope := slope_pos hn hr
  let f (u : ℝ) := exp (n * (r ^ 2 + 2 * r * (1 + r) ^ 2 * (u - r / (1 + r))))
  have derivative (u : ℝ) : HasDerivAt f (f u * (n * (2 * r * (1 + r) ^ 2))) u :=
    (((((hasDerivAt_id u).sub (hasDerivAt_const u _)).const_mul _).const_add _).const_mul
      _).exp.congr_deriv (by rw [sub_zero, mul_one])
  have area := withDensity_Ioc (f := f) (a := 0) (b := r / (1 + r))
    (fun u => ((derivative u).div_const _).congr_deriv (by
      rw [div_eq_mul_inv, mul_assoc, ← div_eq_mul_inv, div_self (ne_of_gt slope), mul_one]))
    (fun u => (derivative u).continuousAt) (fun _ => exp_nonneg _) (by positivity)
  have measurable : Measurable f := measurable_of_continuous fun u => (derivative u).continuousAt
  have start : f 0 ≤ 1 := by
    rw [← exp_zero]
    exact exp_le_exp.2 (le_of_sub_eq (c := n * (r ^ 2 * (1 + 2 * r))) (by positivity)
      (by deduce [ne_of_gt more]))
  calc _ ≤ ofReal (f (r / (1 + r)) / (n * (2 * r * (1 + r) ^ 2)) - f 0 / _) := by
        rw [← sub_div]
        gcongr ofReal (?_ / _)
        rw [show f (r / (1 + r)) = exp (n * r ^ 2) by simp [f]]
        linarith only [start]
    _ = ∫⁻ u, (Ioc 0 (r / (1 + r))).indicator (fun u => ofReal (f u)) u ∂uniform ℝ := by
        have inside := measurable.ofReal.indicator (measurableSet_Ioc 0 (r / (1 + r)))
        rw [← area, Measure.withDensity_apply measurable.ofReal (measurableSet_Ioc _ _), uniform,
          lintegral_withDensity (measurable_const.indicator (measurableSet_Icc 0 1)) inside]
        refine lintegral_congr fun u => ?_
        by_cases hu : u ∈ Ioc 0 (r / (1 + r))
        · rw [indicator_of_mem (s := Icc 0 1)
            ⟨hu.1.le, by linarith only [hu.2, div_one_add_lt_one hr]⟩, one_mul]
        · rw [indicator_of_notMem hu, mul_zero]
    _ ≤ _ := lintegral_mono fun u => by
        by_cases hu : u ∈ Ioc 0 (r / (1 + r))
        · obtain ⟨⟨pos, small⟩, tangent⟩ := tangent_le hr hu
          have reached : (u / (1 - u)) ^ 2 ≤ F.d q p :=
            calc (u / (1 - u)) ^ 2 ≤ r ^ 2 := by gcongr ?_ ^ 2
              _ ≤ F.d q p := le
          rw [indicator_of_mem hu]
          refine ofReal_le_ofReal (exp_le_exp.2 ?_)
          calc _ ≤ n * (u / (1 - u)) ^ 2 := by gcongr _ * ?_
            _ ≤ _ := deviates.le_logRatio_meanAt hp hσ ⟨pow_pos pos 2, reached⟩
        · rw [indicator_of_notMem hu]
          exact zero_le _

omit hp hσ in
/-- What the bet pays for not knowing the size of the deviation. -/
noncomputable def mixtureCost (n : Nat) (I : ℝ) : ℝ :=
  sqrt (I + 2) * (sqrt (n : ℝ) + 7 / 5 * (I + 2))

omit hp hσ in
theorem one_le_mixtureCost (hI : 0 ≤ I) : 1 ≤ mixtureCost n I := by
  have root : 1 ≤ sqrt (I + 2) := le_sqrt_of_sq_le (by rw [one_pow]; deduce [hI])
  rw [← mul_one (1 : ℝ), mixtureCost]
  exact mul_le_mul root (by deduce [hI, sqrt_nonneg (n : ℝ)]) zero_le_one (sqrt_nonneg _)

omit hp hσ in
private theorem le_mixtureCost (hn : 0 < n) {r : ℝ} (hr : 0 < r) :
    n * (r * (1 + r) ^ 2) ≤ mixtureCost n (n * r ^ 2) := by
  have root : 1 ≤ sqrt (n : ℝ) := le_sqrt_of_sq_le (by simpa using one_le_natCast hn)
  have square := sq_sqrt (natCast_nonneg (K := ℝ) n)
  rw [mixtureCost]
  generalize sqrt (n : ℝ) = ρ at root square
  rw [← square]
  have pos : 0 < ρ := by linarith
  calc ρ ^ 2 * (r * (1 + r) ^ 2) = ρ * r * (ρ + 2 * (ρ * r) + ρ * r ^ 2) := by ring
    _ ≤ sqrt (ρ ^ 2 * r ^ 2 + 2) * (ρ + 7 / 5 * (ρ ^ 2 * r ^ 2 + 2)) := by
      gcongr ?_ * ?_
      · exact le_sqrt_of_sq_le (by linarith only [])
      · linear_combination 2 / 5 * sq_nonneg (ρ * r - 5 / 2) + ρ * r ^ 2 * root

/-- One bet profits from every deviation to the side `σ`. -/
theorem exists_isBet : ∃ W, IsBet (F.lawOfMean p) W ∧ ∀ n x q I, 0 < n → Deviates F σ p n x q →
    I ∈ Icc 0 (n * F.d q p) → ofReal (exp I / (3 * mixtureCost n I)) ≤ W n x := by
  have bet := isBet_mixture hp hσ
  refine ⟨fun n x => ofReal (1 / 3) + ofReal (2 / 3) * mixture F p σ n x,
    bet.hedge (by positivity) (by positivity) (by ring), fun n x q I hn deviates hI => ?_⟩
  have cost := one_le_mixtureCost (n := n) hI.1
  have pos : 0 < mixtureCost n I := by linarith only [cost]
  have draws : (0 : ℝ) < n := natCast_pos hn
  have grows : ofReal ((exp I - 1) / (2 * mixtureCost n I)) ≤ mixture F p σ n x := by
    by_cases zero : 0 = I
    · simp [← zero]
    have ratio := div_pos (hI.1.lt_of_ne zero) draws
    have above := one_le_exp hI.1
    obtain ⟨r, hr, rfl⟩ : ∃ r, 0 < r ∧ I = n * r ^ 2 := ⟨_, sqrt_pos ratio, by
      rw [sq_sqrt ratio.le, mul_div_cancel _ draws.ne']⟩
    calc _ ≤ ofReal ((exp (n * r ^ 2) - 1) / (n * (2 * r * (1 + r) ^ 2))) := by
          gcongr ofReal (_ / ?_)
          linarith only [le_mixtureCost hn hr]
      _ ≤ mixture F p σ n x := deviates.le_mixture hp hσ hn hr (le_of_mul_le_mul_left hI.2 draws)
  generalize mixtureCost n I = M at cost pos grows
  calc ofReal (exp I / (3 * M)) ≤ ofReal (1 / 3 + 2 / 3 * ((exp I - 1) / (2 * M))) := by
        gcongr ofReal ?_
        gap (M - 1) / (3 * M)
    _ ≤ ofReal (1 / 3) + ofReal (2 / 3 * ((exp I - 1) / (2 * M))) := ofReal_add_le
    _ ≤ ofReal (1 / 3) + ofReal (2 / 3) * mixture F p σ n x := by
        rw [ofReal_mul (x := 2 / 3) (by positivity)]
        gcongr

end BestArm
