module

public import Formal.BestArm.TrackAndStop.Algorithm
public import Formal.BestArm.TrackAndStop.Tracking
public import Formal.Foundation.Statistics.Bandit.Density

/-!
# While the averages stay near the means

A history *strays* if an arm with at least `k` draws has an average `ξ` or more from its mean. That
is exponentially rare in `k` (`exists_isRare_strays`). On a history that never strays, the counts
follow the optimal weights, so the statistics of the best arm grow like `t / T*`
(`Margin.declaresBy`).
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic ExpFamily
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {K t k : Nat} {F : ExpFamily ℝ} {μ : Fin K → ℝ} {i : Fin K}
  {ξ η e : ℝ}

/-! ## Straying is rare -/

/-- Some arm with `k` draws or more has an average that is not within `ξ` of its mean. -/
def Strays (μ : Fin K → ℝ) (ξ : ℝ) (k t : Nat) (h : History ℝ K t) : Prop :=
  ∃ a, k ≤ count h a ∧ ξ ≤ |empiricalMeans h a - μ a|

theorem measurableSet_strays (t : Nat) : MeasurableSet {h | Strays μ ξ k t h} :=
  .exists_fin fun a => .and (measurableSet_count a (k ≤ ·))
    (measurableSet_le measurable_const
      ((measurable_empiricalMeans.eval a).sub measurable_const).abs)

private theorem isRare_deviates {a : Fin K} {σ q κ : ℝ} (hp : μ a ∈ F.meanSpace)
    (hq : q ∈ F.meanSpace) (hκ : κ ∈ Icc 0 (F.d q (μ a))) :
    IsRare (F.bandit μ) (fun _ h => k ≤ count h a ∧ Deviates F σ (μ a) (count h a) (total h a) q)
      (exp (-(κ * k))) := by
  refine ((isBet_logRatio hp hq).betsOn (ν := F.bandit μ) (a := a)).isFair
    |>.isRare (by simp [le_refl]) (exp_pos _)
    fun t h ⟨many, deviates⟩ => ofReal_le_ofReal ?_
  rw [div_le_iff (exp_pos _), ← exp_add, ← exp_zero, exp_le_exp]
  obtain ⟨nonneg, small⟩ := hκ
  have evidence := calc k * κ
    _ ≤ count h a * F.d q (μ a) := by gcongr
    _ ≤ _ := deviates.le_logRatio hp
  linarith only [evidence]

theorem exists_isRare_strays (hμ : IsModel F μ) (hξ : 0 < ξ)
    (inside : ∀ a, μ a + ξ ∈ F.meanSpace ∧ μ a - ξ ∈ F.meanSpace) :
    ∃ κ > (0 : ℝ), ∀ k : Nat, 0 < k →
      IsRare (F.bandit μ) (Strays μ ξ k) (K * (2 * exp (-(κ * k)))) := by
  obtain ⟨κ, hκ, least⟩ := (Filter.eventually_forall_fin fun a =>
    (isOpen_Iio.eventually_mem (F.d_pos (inside a).1 (hμ a) (by deduce [hξ]))).and
    (isOpen_Iio.eventually_mem (F.d_pos (inside a).2 (hμ a) (by deduce [hξ])))).exists_gt
  refine ⟨κ, hκ, fun k hk => ?_⟩
  rw [← sum_const]
  refine isRare_exists (fun _ => by positivity) fun a => ?_
  have up := isRare_deviates (σ := 1) (k := k) (hμ a) (inside a).1
    ⟨le_of_lt hκ, le_of_lt (least a).1⟩
  have down := isRare_deviates (σ := -1) (k := k) (hμ a) (inside a).2
    ⟨le_of_lt hκ, le_of_lt (least a).2⟩
  refine (up.or down (exp_nonneg _) (exp_nonneg _)).mono (fun t h ⟨many, far⟩ => ?_)
    (le_of_eq (by ring))
  have pos : (0 : ℝ) < count h a := natCast_pos (by omega)
  by_cases high : μ a + ξ ≤ total h a / count h a
  · exact .inl ⟨many, (inside a).1, .inr (by deduce [hξ, (le_div_iff pos).1 high])⟩
  · have low : total h a / count h a ≤ μ a - ξ :=
      not_lt.1 fun above => not_lt.2 far (abs_lt.2 (by unfold empiricalMeans; deduce [high, above]))
    exact .inr ⟨many, (inside a).2, .inr (by deduce [hξ, (div_le_iff pos).1 low])⟩

/-! ## A margin around the model -/

/-- Within `ξ` of `μ` the weights move by at most `η`, and the pair costs lose at most the part `e`.
An error of `2 η` in each weight but one is at most the part `e` of any weight. -/
structure Margin (F : ExpFamily ℝ) (μ : Fin K → ℝ) (i : Fin K) (e η ξ : ℝ) : Prop where
  /-- The weights may move a little. -/
  tolerance : η ∈ Ioc 0 1
  /-- But little, beside each weight. -/
  share : ∀ a, (K - 1) * (2 * η) ≤ e * optimalWeights F μ a
  /-- The means may move a little. -/
  radius : 0 < ξ
  /-- They stay means of the family. -/
  inside : ∀ a, μ a + ξ ∈ F.meanSpace ∧ μ a - ξ ∈ F.meanSpace
  /-- The weights stay within `η`. -/
  weights : ∀ ν, (∀ a, |ν a - μ a| < ξ) → ∀ a, |optimalWeights F ν a - optimalWeights F μ a| < η
  /-- The best arm stays well apart from the others. -/
  apart : ∀ a, a ≠ i → μ a + ξ < μ i - ξ ∧ (1 - e) * (characteristicTime F μ)⁻¹ <
    pairCost F.d (optimalWeights F μ i) (optimalWeights F μ a) (μ i - ξ) (μ a + ξ)

private theorem hasLimit_pairCost {α : Type} {l : Filter α} {f g : α → ℝ} {u v p q : ℝ}
    (hf : l.HasLimit f p) (hg : l.HasLimit g q) (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace)
    (le : q ≤ p) (hu : 0 < u) (hv : 0 < v) :
    l.HasLimit (fun z => pairCost F.d u v (f z) (g z)) (pairCost F.d u v p q) := by
  have const := Filter.hasLimit_const (ℝ := ℝ) l
  have part : 0 ≤ u / (u + v) := by positivity
  have rest : 0 ≤ 1 - u / (u + v) := sub_nonneg.2 ((div_le_iff (by positivity)).2
    (by simpa only [one_mul, add_zero] using add_le_add (le_refl u) (le_of_lt hv)))
  have mem : u / (u + v) * p + (1 - u / (u + v)) * q ∈ F.meanSpace := by
    generalize u / (u + v) = c at part rest
    exact F.ordConnected_meanSpace q hq p hp ⟨by deduce [mul_nonneg part (sub_nonneg.2 le)],
      by deduce [mul_nonneg rest (sub_nonneg.2 le)]⟩
  have mean := ((const (u / (u + v))).mul hf).add ((const (1 - u / (u + v))).mul hg)
  exact (const _).mul (((const _).mul (hasLimit_d hf mean hp mem)).add
    ((const _).mul (hasLimit_d hg mean hq mem)))

theorem exists_margin (hK : 2 ≤ K) (hμ : IsModel F μ) (best : IsBestArm μ i) (he : 0 < e) :
    ∃ η ξ, Margin F μ i e η ξ := by
  have pos := optimalWeights_pos hμ best hK
  have const := Filter.hasLimit_const (ℝ := ℝ) (nhds (0 : ℝ))
  have id := (continuousAt_id (0 : ℝ)).hasLimit
  obtain ⟨η, hη, small, share⟩ := ((id.eventually_lt zero_lt_one).and
    (Filter.eventually_forall_fin fun a => ((const (K - 1)).mul ((const 2).mul id)).eventually_lt
      (b := e * optimalWeights F μ a) (by simpa using mul_pos he (pos a)))).exists_gt
  obtain ⟨r, hr, weights⟩ :=
    Filter.eventually_forall_fin fun a => hasLimit_optimalWeights hμ best hK a η hη
  have up (a : Fin K) : (nhds 0).HasLimit (μ a + ·) (μ a) := by simpa using (const (μ a)).add id
  have down (a : Fin K) : (nhds 0).HasLimit (μ a - ·) (μ a) := by simpa using (const (μ a)).sub id
  have inside (a : Fin K) :
      (nhds 0).Eventually fun ξ => μ a + ξ ∈ F.meanSpace ∧ μ a - ξ ∈ F.meanSpace :=
    have ⟨r, hr, ball⟩ := F.isOpen_meanSpace _ (hμ a)
    ((up a r hr).mono fun _ => ball _).and ((down a r hr).mono fun _ => ball _)
  have apart (a : Fin K) : (nhds 0).Eventually fun ξ => a ≠ i → μ a + ξ < μ i - ξ ∧
      (1 - e) * (characteristicTime F μ)⁻¹ <
        pairCost F.d (optimalWeights F μ i) (optimalWeights F μ a) (μ i - ξ) (μ a + ξ) := by
    by_cases same : a = i
    · exact Filter.of_forall _ fun _ other => absurd same other
    refine ((((down i).sub (up a)).eventually_gt (sub_pos.2 (best a same))).and
      ((hasLimit_pairCost (down i) (up a) (hμ i) (hμ a) (le_of_lt (best a same)) (pos i)
        (pos a)).eventually_gt ?_)).mono fun _ h _ => ⟨sub_pos.1 h.1, h.2⟩
    rw [pairCost_optimalWeights hμ best hK same]
    exact lt_of_sub_eq (mul_pos he (inv_pos (characteristicTime_spec hK hμ best).1)) (by ring)
  obtain ⟨ξ, hξ, near, inside, apart⟩ := ((id.eventually_lt hr).and
    ((Filter.eventually_forall_fin inside).and (Filter.eventually_forall_fin apart))).exists_gt
  exact ⟨η, ξ, ⟨hη, le_of_lt small⟩, fun a => le_of_lt (share a), hξ, inside,
    fun ν close => weights ν fun a => lt_trans (close a) near, apart⟩

/-! ## Histories that never stray -/

/-- The pair cost grows at least in proportion to the weights. -/
private theorem mul_pairCost_le {c u v n m p q : ℝ} (hc : 0 ≤ c) (hu : 0 ≤ u) (hv : 0 ≤ v)
    (first : c * u ≤ n) (second : c * v ≤ m) (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace)
    (le : q ≤ p) : c * pairCost F.d u v p q ≤ pairCost F.d n m p q := by
  have hn : 0 ≤ n := by linarith only [mul_nonneg hc hu, first]
  have hm : 0 ≤ m := by linarith only [mul_nonneg hc hv, second]
  obtain ⟨z, between, mean⟩ := exists_weighted_mean hn hm le
  have hz := F.ordConnected_meanSpace q hq p hp between
  have left := F.d_nonneg hp hz
  have right := F.d_nonneg hq hz
  calc c * pairCost F.d u v p q ≤ c * (u * F.d p z + v * F.d q z) := by
        gcongr
        exact pairCost_le hu hv hp hq le hz
    _ = c * u * F.d p z + c * v * F.d q z := by ring
    _ ≤ n * F.d p z + m * F.d q z := by gcongr ?_ * _ + ?_ * _
    _ = pairCost F.d n m p q := (pairCost_eq _ hn hm mean).symm

variable [NeZero K] {β : Nat → Nat → Nat → ℝ} {h : History ℝ K t}

/-- The counts `N` and the averages `M` along a history that Track-and-Stop can produce. -/
private theorem exists_isTracking (possible : (trackAndStopBy F β).reach t h ≠ 0)
    (steady : NeverBefore (Strays μ ξ k) t h) :
    ∃ (N : Nat → Fin K → Nat) (M : Nat → Fin K → ℝ), N t = count h ∧
      IsTracking (fun r => optimalWeights F (M r)) N t ∧
      ∀ r < t, ∀ a, k ≤ N r a → |M r a - μ a| < ξ := by
  induction t, h using History.induction with
  | empty h => exact ⟨fun _ _ => 0, fun _ => μ, rfl, ⟨fun _ => rfl, nofun⟩, nofun⟩
  | cons t h a x ih =>
    rw [Strategy.reach_cons] at possible
    rw [neverBefore_cons] at steady
    obtain ⟨N, M, last, run, near⟩ := ih (fun zero => possible (by simp [zero])) steady.1
    have next := (trackAndStopBy_draw (F := F) (β := β) (h := h) (a := a)
      fun zero => possible (by simp [zero])).2
    refine ⟨fun r => if r ≤ t then N r else count (Fin.cons (a, x) h),
      fun r => if r < t then M r else empiricalMeans h, if_neg (Nat.not_succ_le_self t),
      ⟨by simpa using run.1, fun r hr => ?_⟩, fun r hr => ?_⟩
    all_goals rcases Nat.lt_succ_iff_lt_or_eq.1 hr with before | rfl
    · simpa only [if_pos before, if_pos (Nat.le_of_lt before), if_pos (Nat.succ_le_of_lt before)]
        using run.2 r before
    · simp only [Nat.le_refl, Nat.lt_irrefl, Nat.not_succ_le_self, if_true, if_false, last]
      exact ⟨a, by rw [← next]; exact urgency_le_nextArm _ _ _, fun b => count_cons a b x h⟩
    · simpa only [if_pos before, if_pos (Nat.le_of_lt before)] using near r before
    · simp only [Nat.le_refl, Nat.lt_irrefl, if_true, if_false, last]
      exact fun b many => not_le.1 fun far => steady.2 ⟨b, many, far⟩

namespace Margin

variable (margin : Margin F μ i e η ξ) (hK : 2 ≤ K) (possible : (trackAndStopBy F β).reach t h ≠ 0)
  (steady : NeverBefore (Strays μ ξ k) t h) (late : ((k + K) ^ 2 : Nat) ≤ η * t)
  (later : 1 ≤ η ^ 2 * t)
include margin hK possible steady late later

private theorem le_count (a : Fin K) :
    k ≤ count h a ∧ (1 - e) * t * optimalWeights F μ a ≤ count h a := by
  obtain ⟨N, M, last, run, near⟩ := exists_isTracking possible steady
  obtain ⟨hη, small⟩ := margin.tolerance
  have time := natCast_nonneg (K := ℝ) t
  have many {r : Nat} (after : (k + K) ^ 2 ≤ r) (hr : r ≤ t) (b : Fin K) : k ≤ N r b := by
    refine run.le_count ?_ hr b
    calc (2 * k + K) ^ 2 < (2 * (k + K)) ^ 2 := Nat.pow_lt_pow_left (by omega) (by decide)
      _ ≤ 4 * r := by rw [Nat.mul_pow]; omega
  have one : 1 ≤ η * t :=
    calc 1 ≤ η ^ 2 * t := later
      _ ≤ η * t := by linear_combination η * t * small
  have double {x : ℝ} (le : x ≤ η * t) : x + 1 ≤ 2 * (η * t) := by deduce [le, one]
  have root : sqrt (t : ℝ) ≤ η * t :=
    (sqrt_le_left (by positivity)).2 (by deduce [mul_le_mul_of_nonneg_right later time])
  have tracked := run.abs_sub_le (M := 2 * (η * t)) (t₀ := (k + K) ^ 2)
    (fun _ _ => optimalWeights_mem_simplex a.pos _) (optimalWeights_mem_simplex (F := F) a.pos μ)
    (le_of_lt hη) (fun r after hr b => le_of_lt (margin.weights _
      (fun c => near r hr c (many after (Nat.le_of_lt hr) c)) b))
    (by linarith only [late, one]) (double root) (double (le_refl _)) hK a
  rw [← last]
  refine ⟨many ((natCast_le (K := ℝ)).1 ?_) (Nat.le_refl t) a, ?_⟩
  · linear_combination late + t * small
  · linear_combination (abs_le.1 tracked).1 + t * margin.share a

/-- The best arm is declared once the threshold is below $(1 - e)^2 t / T^*$. -/
theorem declaresBy (now : ¬Strays μ ξ k t h) (hk : 0 < k) (he : e < 1) (ht : 0 < t)
    (low : ∀ n m, k ≤ n → k ≤ m → n + m ≤ t →
      β t n m ≤ (1 - e) * t * ((1 - e) * (characteristicTime F μ)⁻¹)) :
    DeclaresBy F (β t) h i := by
  intro a other
  have counts := margin.le_count hK possible steady late later
  have pos (b : Fin K) : (0 : ℝ) < count h b := natCast_pos (by linarith only [hk, (counts b).1])
  have close (b : Fin K) := abs_lt.1 (not_le.1 fun far => now ⟨b, (counts b).1, far⟩)
  have weights := (optimalWeights_mem_simplex (F := F) a.pos μ).1
  have scale : 0 < (1 - e) * t := mul_pos (sub_pos.2 he) (natCast_pos ht)
  obtain ⟨less, large⟩ := margin.apart a other
  unfold empiricalMeans at close
  refine ⟨_, (margin.inside i).2, _, (margin.inside a).1, less, ?_, ?_, ?_⟩
  · rw [mul_comm, ← lt_div_iff (pos i)]
    linarith only [(close i).1]
  · rw [mul_comm, ← div_lt_iff (pos a)]
    linarith only [(close a).2]
  · calc β t (count h i) (count h a) ≤ (1 - e) * t * ((1 - e) * (characteristicTime F μ)⁻¹) :=
          low _ _ (counts i).1 (counts a).1 (count_add_count_le other.symm h)
      _ < (1 - e) * t *
          pairCost F.d (optimalWeights F μ i) (optimalWeights F μ a) (μ i - ξ) (μ a + ξ) := by
        gcongr _ * ?_
      _ ≤ _ := mul_pairCost_le scale.le (weights i) (weights a) (counts i).2 (counts a).2
        (margin.inside i).2 (margin.inside a).1 less.le

end Margin

end BestArm
