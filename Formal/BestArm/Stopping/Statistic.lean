module

public import Formal.BestArm.Stopping.Separation
public import Formal.Foundation.Calculus.MulLog
public import Formal.Foundation.Statistics.ExpFamily.Bernoulli
public import Formal.Foundation.Statistics.ExpFamily.Exponential
public import Formal.Foundation.Statistics.ExpFamily.Gaussian
public import Formal.Foundation.Statistics.ExpFamily.Poisson

/-!
# The statistic in closed form

The divergence is the Bregman divergence of a convex function `ψ`, and the pair cost is the gap in
Jensen's inequality for `ψ`. Wherever `ψ` is continuous, on the boundary of the mean space too,
`Separated` says that this gap exceeds the threshold (`separated_iff_statistic`).
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set ExpFamily Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {F : ExpFamily ℝ} {n m : Nat} {ψ ψ' : ℝ → ℝ} {u v p q z P Q x y β : ℝ}

section Bregman

variable (bregman : ∀ p ∈ F.meanSpace, ∀ q ∈ F.meanSpace, F.d p q = ψ p - ψ q - (p - q) * ψ' q)
include bregman

private theorem pairCost_eq_gap (hu : 0 ≤ u) (hv : 0 ≤ v) (hp : p ∈ F.meanSpace)
    (hq : q ∈ F.meanSpace) (hz : z ∈ F.meanSpace) (mean : u * (p - z) = v * (z - q)) :
    pairCost F.d u v p q = u * ψ p + v * ψ q - (u + v) * ψ z := by
  rw [pairCost_eq _ hu hv mean, bregman p hp z hz, bregman q hq z hz]
  linear_combination -ψ' z * mean

/-- Move `P` and `Q` towards their weighted mean `z`, and let the move tend to `0`. -/
private theorem exists_lt_pairCost_iff (hu : 0 < u) (hv : 0 < v) (less : Q < P)
    (inside : Ioo Q P ⊆ F.meanSpace) (atP : ContinuousAt ψ P) (atQ : ContinuousAt ψ Q)
    (mean : u * (P - z) = v * (z - Q)) :
    (∃ p q, Q < q ∧ q < p ∧ p < P ∧ β < pairCost F.d u v p q) ↔
      β < u * ψ P + v * ψ Q - (u + v) * ψ z := by
  have hz : z ∈ Ioo Q P := by
    have total := add_nonneg (le_of_lt hu) (le_of_lt hv)
    constructor <;> refine not_le.1 fun le => ?_
    · deduce [mean, mul_pos hu (sub_pos.2 less), mul_le_mul_of_nonneg_left le total]
    · deduce [mean, mul_pos hv (sub_pos.2 less), mul_le_mul_of_nonneg_left le total]
  have line (A c : ℝ) : (nhds (0 : ℝ)).HasLimit (fun e => A + e * c) A := by
    simpa using (Filter.hasLimit_const _ A).add
      ((continuousAt_id (0 : ℝ)).hasLimit.mul (Filter.hasLimit_const _ c))
  have limit := (((Filter.hasLimit_const _ u).mul ((line P (-v)).comp_continuousAt atP)).add
    ((Filter.hasLimit_const _ v).mul ((line Q u).comp_continuousAt atQ))).sub
    (Filter.hasLimit_const _ ((u + v) * ψ z))
  have moved {e : ℝ} (he : 0 < e) : Q < Q + e * u ∧ P + e * -v < P := by
    deduce [mul_pos he hu, mul_pos he hv]
  have between {e : ℝ} (he : 0 < e) (apart : Q + e * u < P + e * -v) :
      P + e * -v ∈ F.meanSpace ∧ Q + e * u ∈ F.meanSpace := by
    obtain ⟨raised, lowered⟩ := moved he
    exact ⟨inside ⟨by linarith only [raised, apart], lowered⟩,
      inside ⟨raised, by linarith only [apart, lowered]⟩⟩
  have gap {e : ℝ} (he : 0 < e) (apart : Q + e * u < P + e * -v) :=
    pairCost_eq_gap bregman hu.le hv.le (between he apart).1 (between he apart).2 (inside hz)
      (by deduce [mean])
  refine ⟨fun ⟨p, q, low, middle, high, large⟩ => ?_, fun large => ?_⟩
  · calc β < pairCost F.d u v p q := large
      _ ≤ _ := by
        by_contra! small
        obtain ⟨e, he, ⟨top, bottom⟩, smaller⟩ := ((((line P (-v)).eventually_gt high).and
          ((line Q u).eventually_lt low)).and (limit.eventually_lt small)).exists_gt
        have apart : Q + e * u < P + e * -v := by linarith only [bottom, middle, top]
        rw [← gap he apart] at smaller
        exact smaller.not_ge (pairCost_le_pairCost hu.le hv.le (between he apart).1
          (between he apart).2 bottom.le middle.le top.le)
  · obtain ⟨e, he, ⟨top, bottom⟩, larger⟩ := ((((line P (-v)).eventually_gt hz.2).and
      ((line Q u).eventually_lt hz.1)).and (limit.eventually_gt large)).exists_gt
    have apart : Q + e * u < P + e * -v := by linarith only [bottom, top]
    rw [← gap he apart] at larger
    exact ⟨_, _, (moved he).1, apart, (moved he).2, larger⟩

theorem separated_iff_statistic {H : ℝ → ℝ → ℝ} (fit : ∀ n > 0, ∀ x, H n x = n * ψ (x / n))
    (hn : 0 < n) (hm : 0 < m) (inside : Ioo (y / m) (x / n) ⊆ F.meanSpace)
    (first : ContinuousAt ψ (x / n)) (second : ContinuousAt ψ (y / m)) :
    Separated F β n m x y ↔ y / m < x / n ∧ β < statistic H n m x y := by
  have hu : (0 : ℝ) < n := natCast_pos hn
  have hv : (0 : ℝ) < m := natCast_pos hm
  have both : (0 : ℝ) < n + m := by sign
  have key (less : y / m < x / n) := exists_lt_pairCost_iff (β := β) (z := (x + y) / (n + m))
    bregman hu hv less inside first second (by field_simp)
  rw [statistic, fit _ hu, fit _ hv, fit _ both]
  refine ⟨fun separated => ?_, fun ⟨less, large⟩ => ?_⟩
  · have less := separated.average_lt hn hm
    obtain ⟨p, -, q, -, middle, high, low, large⟩ := separated
    exact ⟨less, (key less).1 ⟨p, q, (div_lt_iff hv).2 (by rwa [mul_comm]), middle,
      (lt_div_iff hu).2 (by rwa [mul_comm]), large⟩⟩
  · obtain ⟨p, q, low, middle, high, large⟩ := (key less).2 large
    refine ⟨p, inside ⟨lt_trans low middle, high⟩, q, inside ⟨low, lt_trans middle high⟩, middle,
      ?_, ?_, large⟩ <;> rw [mul_comm]
    · exact (lt_div_iff hu).1 high
    · exact (div_lt_iff hv).1 low

end Bregman

variable (hn : 0 < n) (hm : 0 < m)
include hn hm

theorem separated_iff_of_mem (hx : x / n ∈ F.meanSpace) (hy : y / m ∈ F.meanSpace) :
    Separated F β n m x y ↔ y / m < x / n ∧ β < pairCost F.d (n : ℝ) m (x / n) (y / m) := by
  let ψ (p : ℝ) := p * F.param p - F.b (F.param p)
  have bregman (p : ℝ) (_ : p ∈ F.meanSpace) (q : ℝ) (_ : q ∈ F.meanSpace) :
      F.d p q = ψ p - ψ q - (p - q) * F.param q := by
    simp only [ψ, d]
    deduce
  have continuous {p : ℝ} (hp : p ∈ F.meanSpace) : ContinuousAt ψ p :=
    ((continuousAt_id p).mul (continuousAt_param hp)).sub (continuousAt_b_param hp)
  have inside := F.ordConnected_meanSpace _ hy _ hx
  rw [separated_iff_statistic (H := fun n x => n * ψ (x / n)) bregman (fun _ _ _ => rfl) hn hm
    (fun _ hp => inside ⟨le_of_lt hp.1, le_of_lt hp.2⟩) (continuous hx) (continuous hy)]
  refine and_congr_right fun less => ?_
  obtain ⟨z, between, mean⟩ :=
    exists_weighted_mean (natCast_nonneg n) (natCast_nonneg m) (le_of_lt less)
  have point : (x + y) / (n + m) = z := by
    have both : (0 : ℝ) < n + m := by sign
    rw [mul_sub, mul_sub, mul_div_cancel _ (ne_of_gt (natCast_pos hn)),
      mul_div_cancel _ (ne_of_gt (natCast_pos hm))] at mean
    generalize (n : ℝ) = u, (m : ℝ) = v at mean both
    deduce [mean, ne_of_gt both]
  rw [pairCost_eq_gap bregman (natCast_nonneg n) (natCast_nonneg m) hx hy (inside between) mean,
    statistic, point]

theorem separated_iff_bernoulliFit (hx : x ∈ Icc 0 (n : ℝ)) (hy : y ∈ Icc 0 (m : ℝ)) :
    Separated bernoulli β n m x y ↔
      y / m < x / n ∧ β < statistic bernoulliFit (n : ℝ) m x y := by
  have average {n : Nat} {x : ℝ} (hn : 0 < n) (hx : x ∈ Icc 0 (n : ℝ)) : x / n ∈ Icc 0 1 :=
    ⟨div_nonneg hx.1 (natCast_nonneg n), (div_le_iff (natCast_pos hn)).2 (by simpa using hx.2)⟩
  have continuous {p : ℝ} (hp : p ∈ Icc 0 1) :
      ContinuousAt (fun p => p * log p + (1 - p) * log (1 - p)) p :=
    (continuousAt_mul_log hp.1).add ((continuousAt_mul_log (sub_nonneg.2 hp.2)).comp
      (f := fun p => 1 - p) ((continuousAt_const 1 p).sub (continuousAt_id p)))
  refine separated_iff_statistic (ψ' := fun q => log q - log (1 - q)) (fun p hp q hq => ?_)
    (fun k pos s => ?_) hn hm (fun p hp => ?_) (continuous (average hn hx))
    (continuous (average hm hy))
  · rw [bernoulli_meanSpace] at hp hq
    rw [bernoulli_d hp hq, log_div hp.1 hq.1, log_div (sub_pos.2 hp.2) (sub_pos.2 hq.2)]
    deduce
  · rw [bernoulliFit, show (k - s) / k = 1 - s / k by deduce [ne_of_gt pos]]
    deduce [ne_of_gt pos]
  · rw [bernoulli_meanSpace]
    exact ⟨lt_of_le_of_lt (average hm hy).1 hp.1, lt_of_lt_of_le hp.2 (average hn hx).2⟩

theorem separated_iff_poissonFit (hx : 0 ≤ x) (hy : 0 ≤ y) :
    Separated poisson β n m x y ↔ y / m < x / n ∧ β < statistic poissonFit (n : ℝ) m x y := by
  have low := div_nonneg hy (natCast_nonneg m)
  refine separated_iff_statistic (ψ' := fun q => log q + 1) (fun p hp q hq => ?_)
    (fun k pos s => ?_) hn hm (fun p hp => ?_)
    (continuousAt_mul_log (div_nonneg hx (natCast_nonneg n))) (continuousAt_mul_log low)
  · rw [poisson_meanSpace] at hp hq
    rw [poisson_d hp hq, log_div hp hq]
    ring
  · rw [poissonFit, ← mul_assoc, mul_div_cancel _ (ne_of_gt pos)]
  · rw [poisson_meanSpace]
    exact lt_of_le_of_lt low hp.1

theorem separated_iff_exponentialFit (hx : 0 < x) (hy : 0 < y) :
    Separated exponential β n m x y ↔
      y / m < x / n ∧ β < statistic exponentialFit (n : ℝ) m x y := by
  have low := div_pos hy (natCast_pos hm)
  refine separated_iff_statistic (ψ := fun p => -log p) (ψ' := fun q => -1 / q)
    (fun p hp q hq => ?_) (fun _ _ _ => (mul_neg _ _).symm) hn hm (fun p hp => ?_)
    (hasDerivAt_log (div_pos hx (natCast_pos hn))).neg.continuousAt
    (hasDerivAt_log low).neg.continuousAt
  · rw [exponential_meanSpace] at hp hq
    rw [exponential_d hp hq, log_div hp hq]
    deduce [ne_of_gt (show 0 < q from hq)]
  · rw [exponential_meanSpace]
    exact lt_trans low hp.1

theorem separated_iff_gaussianFit {σ : ℝ} (hσ : 0 < σ) :
    Separated (gaussian σ hσ) β n m x y ↔
      y / m < x / n ∧ β < statistic (gaussianFit σ) n m x y := by
  have continuous (p : ℝ) := ((hasDerivAt_id p).sq.div_const (2 * σ ^ 2)).continuousAt
  refine separated_iff_statistic (ψ' := fun q => q / σ ^ 2) (fun p _ q _ => ?_) (fun k pos s => ?_)
    hn hm (fun p _ => mem_gaussian_meanSpace hσ p) (continuous _) (continuous _)
  · rw [gaussian_d, gaussianDivergence]
    deduce [ne_of_gt hσ]
  · rw [gaussianFit]
    deduce [ne_of_gt hσ, ne_of_gt pos]

end BestArm
