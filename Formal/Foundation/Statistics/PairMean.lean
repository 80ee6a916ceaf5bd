module

public import Formal.Foundation.Interval.Expr
public import Formal.Foundation.Measure.Bounded
public import Formal.Foundation.Probability.Hoeffding
public import Formal.Foundation.Probability.Selection
public import Formal.Foundation.Statistics.Confidence
public import Formal.Foundation.Statistics.Tails

/-!
# The mean over all pairs from two samples

The area under the ROC curve is such a mean. For samples of `m` and `n` draws, it is an average over
cyclic shifts of means of `k = min m n` independent pairs. By Jensen's inequality, it has their
Chernoff bound. The argument is Hoeffding's.
-/

@[expose] public section

namespace Formal

open ENNReal Tactic

variable {ℝ : Type} [Reals ℝ] {α β : Type} {m n k : Nat}

/-- The mean of `h` over all pairs of a draw of `x` and a draw of `y`; `0` if there are none. -/
def pairMean (h : α → β → ℝ) (x : Fin m → α) (y : Fin n → β) : ℝ :=
  (∑ i, ∑ j, h (x i) (y j)) / (m * n)

/-- The mean `θ` is plausible at the level `a`, by Chernoff's bound, if `k` independent values in
`[0, 1]` have the mean `u`. The supremum over `t` of the left side is `k kl(u, θ)`. -/
def PlausibleByChernoff (a : ℝ) (k : Nat) (u θ : ℝ) : Prop :=
  θ ∈ Set.Icc 0 1 ∧ ∀ t, k * (t * u - log (1 - θ + θ * exp t)) < log (1 / a)

/-- The moment generating function of a coin is positive. -/
theorem coin_moment_pos {θ : ℝ} (hθ : θ ∈ Set.Icc 0 1) (t : ℝ) : 0 < 1 - θ + θ * exp t := by
  have pos := exp_pos t
  by_cases small : θ < 1
  · nlinarith only [small, hθ.1, pos]
  · nlinarith only [not_lt.1 small, hθ.2, pos]

/-- The test treats the values and their complements alike. -/
theorem PlausibleByChernoff.flip {a u θ : ℝ} (h : PlausibleByChernoff a k u θ) :
    PlausibleByChernoff a k (1 - u) (1 - θ) := by
  refine ⟨⟨by linarith [h.1.2], by linarith [h.1.1]⟩, fun t => ?_⟩
  have factor : 1 - (1 - θ) + (1 - θ) * exp t = exp t * (1 - θ + θ * exp (-t)) := by
    deduce [exp_mul_exp_neg t]
  rw [factor, log_mul (exp_pos t) (coin_moment_pos h.1 _), log_exp]
  linarith [h.2 (-t)]

/-- Whether the exponent `t` shows that no mean below `lower` is plausible. -/
def isChernoffLower (a : Rat) (k : Nat) (u lower t : Rat) : Bool :=
  lower ≤ 0 || 0 ≤ t && Interval.Expr.le 64 (.log (1 / .rat a))
    (.nat k * (.rat t * .rat u - .log (1 - .rat lower + .rat lower * .exp (.rat t))))

/-- What `isChernoffLower` accepts is a lower bound. For an upper bound, use `flip`. -/
theorem PlausibleByChernoff.le {a u lower t : Rat} {θ : ℝ} (h : PlausibleByChernoff (a : ℝ) k u θ)
    (accepted : isChernoffLower a k u lower t) : lower ≤ θ := by
  simp only [isChernoffLower, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at accepted
  obtain small | ⟨sign, large⟩ := accepted
  · exact le_trans (by exact_mod_cast small) h.1.1
  by_contra below
  have sign : (0 : ℝ) ≤ t := by exact_mod_cast sign
  have large : log (1 / (a : ℝ)) ≤ k * (t * u - log (1 - lower + lower * exp (t : ℝ))) := by
    simpa using Interval.Expr.le_sound ℝ large
  have moment : log (1 - θ + θ * exp (t : ℝ)) ≤ log (1 - lower + lower * exp (t : ℝ)) :=
    log_le_log (coin_moment_pos h.1 _) (by nlinarith only [below, sign, add_one_le_exp (t : ℝ)])
  linarith [h.2 t, mul_le_mul_of_nonneg_left moment (natCast_nonneg k)]

private theorem sum_shift [NeZero m] (f : Fin m → ℝ) (c : Fin m) : ∑ s, f (s + c) = ∑ s, f s :=
  calc ∑ s, f (s + c) = ∑ s, ∑ j, if j = s + c then f j else 0 := by simp only [sum_ite_eq]
    _ = ∑ j, ∑ s, if s = j - c then f j else 0 :=
        (sum_comm _).trans (sum_congr fun j => sum_congr fun s => by
          simp only [show j = s + c ↔ s = j - c by grind])
    _ = ∑ j, f j := sum_congr fun j => sum_ite_eq (j - c) fun _ => f j

/-- The `k` places from `s` on, round the circle. -/
private def shift (hk : k ≤ m) (s : Fin m) (i : Fin k) : Fin m := s + i.castLE hk

private theorem injective_shift [NeZero m] (hk : k ≤ m) (s : Fin m) : (shift hk s).Injective :=
  fun i j same => by
    have cancelled : i.castLE hk = j.castLE hk := by
      unfold shift at same
      generalize i.castLE hk = a, j.castLE hk = b at same
      grind
    exact Fin.ext (congrArg Fin.val cancelled :)

/-- Jensen's inequality, over the shifts of the two samples. -/
private theorem exp_pairMean_le [NeZero m] [NeZero n] (hm : k ≤ m) (hn : k ≤ n) (h : α → β → ℝ)
    (x : Fin m → α) (y : Fin n → β) (t : ℝ) :
    m * n * exp (t * (k * pairMean h x y)) ≤
      ∑ s, ∑ r, exp (t * ∑ i, h (x (shift hm s i)) (y (shift hn r i))) := by
  have size : (0 : ℝ) < m * n :=
    mul_pos (natCast_pos (Nat.pos_of_neZero m)) (natCast_pos (Nat.pos_of_neZero n))
  have total : ∑ s, ∑ r, ∑ i, h (x (shift hm s i)) (y (shift hn r i)) =
      m * n * (k * pairMean h x y) :=
    calc _ = ∑ i : Fin k, ∑ s, ∑ r, h (x (shift hm s i)) (y (shift hn r i)) :=
          (sum_congr fun _ => sum_comm _).trans (sum_comm _)
      _ = ∑ _i : Fin k, ∑ s, ∑ r, h (x s) (y r) := sum_congr fun i =>
          (sum_congr fun s => sum_shift (fun r => h (x (shift hm s i)) (y r)) _).trans
            (sum_shift (fun s => ∑ r, h (x s) (y r)) _)
      _ = _ := by
          rw [sum_const, pairMean]
          deduce [size]
  generalize k * pairMean h x y = c at total
  calc m * n * exp (t * c) = ∑ s, ∑ r, (exp (t * c) + exp (t * c) *
          (t * ∑ i, h (x (shift hm s i)) (y (shift hn r i)) - t * c)) := by
        simp only [sum_add_distrib, ← mul_sum, sum_sub_distrib, total, sum_const]
        ring
    _ ≤ _ := sum_le_sum fun _ => sum_le_sum fun _ => exp_tangent_le _ _

variable [MeasurableSpace α] [MeasurableSpace β] {P : Measure ℝ α} [IsProbabilityMeasure P]
  {Q : Measure ℝ β} [IsProbabilityMeasure Q]

/-- Two independent samples of one size make independent pairs. -/
private theorem lintegral_prod_pairs {g : α × β → ENNReal ℝ} (hg : Measurable g) :
    ∫⁻ x, ∫⁻ y, ∏ i, g (x i, y i) ∂Q.iid k ∂P.iid k = (∫⁻ p, g p ∂P.prod Q) ^ k := by
  rw [lintegral_prod hg, ← lintegral_iid_prod hg.lintegral_prod_right]
  exact lintegral_congr fun x => lintegral_pi_prod (f := fun i b => g (x i, b)) fun _ =>
    hg.comp (measurable_const.prodMk measurable_id)

/-- So do `k` distinct draws from each of two larger samples. -/
private theorem lintegral_prod_selected {g : α × β → ENNReal ℝ} (hg : Measurable g)
    {e : Fin k → Fin m} {f : Fin k → Fin n} (he : e.Injective) (hf : f.Injective) :
    ∫⁻ w, ∏ i, g (w.1 (e i), w.2 (f i)) ∂(P.iid m).prod (Q.iid n) = (∫⁻ p, g p ∂P.prod Q) ^ k := by
  have paired : Measurable fun w : (Fin k → α) × (Fin k → β) => ∏ i, g (w.1 i, w.2 i) :=
    .prod fun i => hg.comp ((measurable_fst.eval i).prodMk (measurable_snd.eval i))
  rw [← lintegral_prod_pairs hg, lintegral_prod
      (.prod fun _ => hg.comp ((measurable_fst.eval _).prodMk (measurable_snd.eval _))),
    ← Measure.map_select_pi (μ := fun _ => P) he fun _ => rfl,
    lintegral_map paired.lintegral_prod_right (measurable_select e)]
  refine lintegral_congr fun x => ?_
  rw [← Measure.map_select_pi (μ := fun _ => Q) hf fun _ => rfl,
    lintegral_map (paired.comp (measurable_const.prodMk measurable_id)) (measurable_select f)]
  rfl

variable {h : α → β → ℝ} (hh : Measurable fun p : α × β => h p.1 p.2)
include hh

private theorem measurable_pair (i : Fin m) (j : Fin n) :
    Measurable fun w : (Fin m → α) × (Fin n → β) => h (w.1 i) (w.2 j) :=
  hh.comp ((measurable_fst.eval i).prodMk (measurable_snd.eval j))

private theorem measurable_pairMean :
    Measurable fun w : (Fin m → α) × (Fin n → β) => pairMean h w.1 w.2 :=
  (Measurable.sum fun i => .sum fun j => measurable_pair hh i j).div measurable_const

variable (unit : ∀ a b, h a b ∈ Set.Icc 0 1) {θ : ℝ} (mean : ∫ p, h p.1 p.2 ∂P.prod Q = θ)
include unit mean

/-- Of all values in `[0, 1]` with the mean `θ`, a coin has the largest moments. -/
private theorem lintegral_exp_le (t : ℝ) :
    ∫⁻ p, ofReal (exp (t * h p.1 p.2)) ∂P.prod Q ≤ ofReal (1 - θ + θ * exp t) := by
  have integrable : Integrable (fun p : α × β => h p.1 p.2) (P.prod Q) :=
    integrable_of_mem_unit hh fun p => unit p.1 p.2
  have chord (p : α × β) : exp (t * h p.1 p.2) ≤ 1 + h p.1 p.2 * (exp t - 1) := by
    have convex := exp_convex (unit p.1 p.2).1 (unit p.1 p.2).2 t 0
    rw [mul_zero, add_zero, exp_zero, mul_comm] at convex
    linarith
  calc _ ≤ ∫⁻ p, ofReal (1 + h p.1 p.2 * (exp t - 1)) ∂P.prod Q :=
        lintegral_mono fun p => ofReal_le_ofReal (chord p)
    _ = ofReal (∫ p, 1 + h p.1 p.2 * (exp t - 1) ∂P.prod Q) :=
        (ofReal_integral (by integrability) fun p => le_trans (exp_nonneg _) (chord p)).symm
    _ = _ := by
        rw [integral_add (integrable_const 1) (integrable.mul_const _), integral_const,
          integral_mul_const, mean]
        exact congrArg ofReal (by ring)

private theorem mean_mem_Icc : θ ∈ Set.Icc 0 1 :=
  mean ▸ integral_mem_unit hh fun p => unit p.1 p.2

/-- The mean over all pairs has the moments of `k` tosses of a coin, or smaller ones. -/
private theorem lintegral_exp_pairMean_le [NeZero m] [NeZero n] (hm : k ≤ m) (hn : k ≤ n) (t : ℝ) :
    ∫⁻ w, ofReal (m * n * exp (t * (k * pairMean h w.1 w.2))) ∂(P.iid m).prod (Q.iid n) ≤
      ofReal (m * n * (1 - θ + θ * exp t) ^ k) := by
  have pos := coin_moment_pos (mean_mem_Icc hh unit mean) t
  have hg : Measurable fun p : α × β => ofReal (exp (t * h p.1 p.2)) :=
    (measurable_const.mul hh).exp.ofReal
  have term (s : Fin m) (r : Fin n) : Measurable fun w : (Fin m → α) × (Fin n → β) =>
      ∏ i, ofReal (exp (t * h (w.1 (shift hm s i)) (w.2 (shift hn r i)))) :=
    .prod fun _ => (measurable_const.mul (measurable_pair hh _ _)).exp.ofReal
  have power (l : Nat) : (∫⁻ p, ofReal (exp (t * h p.1 p.2)) ∂P.prod Q) ^ l ≤
      ofReal ((1 - θ + θ * exp t) ^ l) := by
    induction l with
    | zero => simp [le_refl]
    | succ l ih =>
      rw [pow_succ, pow_succ, ofReal_mul (by positivity)]
      exact ENNReal.mul_le_mul ih (lintegral_exp_le hh unit mean t)
  calc _ ≤ ∫⁻ w, ∑ s, ∑ r, ∏ i, ofReal (exp (t * h (w.1 (shift hm s i)) (w.2 (shift hn r i))))
          ∂(P.iid m).prod (Q.iid n) := lintegral_mono fun w => by
        refine le_trans (ofReal_le_ofReal (exp_pairMean_le hm hn h w.1 w.2 t)) (le_of_eq ?_)
        rw [ofReal_sum fun _ => by positivity]
        refine sum_congr fun s => (ofReal_sum fun _ => exp_nonneg _).trans (sum_congr fun r => ?_)
        rw [mul_sum, exp_sum, ofReal_prod fun _ => exp_nonneg _]
    _ = ∑ _s : Fin m, ∑ _r : Fin n, (∫⁻ p, ofReal (exp (t * h p.1 p.2)) ∂P.prod Q) ^ k :=
        (lintegral_sum fun s => .sum (term s)).trans (sum_congr fun s =>
          (lintegral_sum (term s)).trans (sum_congr fun r =>
            lintegral_prod_selected hg (injective_shift hm s) (injective_shift hn r)))
    _ ≤ ∑ _s : Fin m, ∑ _r : Fin n, ofReal ((1 - θ + θ * exp t) ^ k) :=
        ENNReal.sum_le_sum fun _ => ENNReal.sum_le_sum fun _ => power k
    _ = _ := by
        rw [← ofReal_sum fun _ => by positivity, ← ofReal_sum fun _ => by positivity, sum_const,
          sum_const, mul_assoc]

/-- Chernoff's bound, on the side that the sign of `σ` picks. -/
private theorem measureReal_chernoff_le [NeZero m] [NeZero n] (hm : k ≤ m) (hn : k ≤ n) {a : ℝ}
    (ha : 0 < a) (σ : ℝ) :
    ((P.iid m).prod (Q.iid n)).real {w | -(σ * pairMean h w.1 w.2) ∈
      {v | ∃ t, 0 ≤ t ∧ log (1 / a) ≤ k * (-(t * v) - log (1 - θ + θ * exp (σ * t)))}} ≤ a := by
  have statistic := measurable_pairMean (m := m) (n := n) hh
  refine measureReal_mem_le_of_tails (measurable_const.mul statistic).neg (le_of_lt ha)
    fun v ⟨t, ht, large⟩ => ?_
  have size : (0 : ℝ) < m * n :=
    mul_pos (natCast_pos (Nat.pos_of_neZero m)) (natCast_pos (Nat.pos_of_neZero n))
  have moment := lintegral_exp_pairMean_le hh unit mean hm hn (σ * t)
  have pos := coin_moment_pos (mean_mem_Icc hh unit mean) (σ * t)
  generalize 1 - θ + θ * exp (σ * t) = M at moment pos large
  have scale : 0 < m * n * M ^ k := by positivity
  refine le_trans (measureReal_le_of_lintegral_le (c := m * n * (M ^ k * (1 / a)))
    (measurable_const.mul (measurable_const.mul (measurable_const.mul statistic)).exp).ofReal
    (by positivity) (le_of_lt scale) (fun w beyond => ofReal_le_ofReal ?_) moment) ?_
  · have beyond : -(σ * pairMean h w.1 w.2) ≤ v := beyond
    have further := mul_le_mul_of_nonneg_left beyond (mul_nonneg (natCast_nonneg k) ht)
    refine mul_le_mul_of_nonneg_left ?_ (le_of_lt size)
    rw [← log_le_iff_le_exp (by positivity), log_mul (by positivity) (by positivity), log_pow pos]
    linarith
  · rw [div_le_iff (by positivity)]
    exact le_of_eq (by deduce [ha])

/-- With probability `1 - 2a`, the mean of `h` under two independent draws is plausible for its mean
over all the pairs of two samples. -/
theorem withProbability_pairMean {a : ℝ} (h0 : 0 < a) (h1 : a < 1) (m n : Nat) :
    WithProbability ((P.iid m).prod (Q.iid n)) (1 - 2 * a) fun w =>
      PlausibleByChernoff a (min m n) (pairMean h w.1 w.2) θ := by
  have range := mean_mem_Icc hh unit mean
  by_cases empty : min m n = 0
  · exact withProbability_of_forall (by positivity) fun _ =>
      ⟨range, fun _ => by simpa [empty] using log_one_div_pos h0 h1⟩
  have : NeZero m := ⟨by omega⟩
  have : NeZero n := ⟨by omega⟩
  have side := measureReal_chernoff_le hh unit mean (Nat.min_le_left m n) (Nat.min_le_right m n) h0
  refine (withProbability_of_measureReal_le (measureReal_le_add (fun w fails => ?_) (side 1)
    (side (-1)))).of_le (by linarith)
  obtain ⟨t, large⟩ := Classical.not_forall.1 (not_and.1 fails range)
  by_cases sign : 0 ≤ t
  · exact .inl ⟨t, sign, by rw [one_mul t]; linarith⟩
  · exact .inr ⟨-t, by linarith, by rw [show -1 * -t = t by ring]; linarith⟩

end Formal
