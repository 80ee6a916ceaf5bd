module

public import Formal.BestArm.Stopping.Mixture
public import Formal.BestArm.Stopping.Union
public import Formal.Foundation.Calculus.MulLog

/-!
# The threshold for every family

Two mixture bets that share the information `threshold K δ (n + m)` multiply their stake by
`(K - 1) / δ` (`hasBets_pairThreshold`). Thresholds that read the time are at least those that read
the two counts.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {K n m t : Nat} {δ I J : ℝ}

private theorem mixtureCost_mul_le (hI : 0 ≤ I) (hJ : 0 ≤ J) {B : ℝ} (hB : I + J + 4 ≤ B) :
    mixtureCost n I * mixtureCost m J ≤ B / 2 * ((sqrt ((n + m : Nat) : ℝ) + B) ^ 2 / 2) := by
  have roots : sqrt (I + 2) * sqrt (J + 2) ≤ B / 2 := by
    linarith only [sq_nonneg (sqrt (I + 2) - sqrt (J + 2)), sq_sqrt (x := I + 2) (by positivity),
      sq_sqrt (x := J + 2) (by positivity), hB]
  have counts : sqrt (n : ℝ) ^ 2 + sqrt (m : ℝ) ^ 2 = sqrt ((n + m : Nat) : ℝ) ^ 2 := by
    simp only [sq_sqrt (natCast_nonneg _)]
    rw [natCast_add]
  have ha := sqrt_nonneg (n : ℝ)
  have hb := sqrt_nonneg (m : ℝ)
  have hτ := sqrt_nonneg ((n + m : Nat) : ℝ)
  unfold mixtureCost
  generalize sqrt (n : ℝ) = a, sqrt (m : ℝ) = b, sqrt ((n + m : Nat) : ℝ) = τ at counts ha hb hτ
  have square : (a + b) ^ 2 ≤ 2 * τ ^ 2 := by linarith only [counts, sq_nonneg (a - b)]
  have linear : 7 / 5 * (a + b) ≤ 2 * τ :=
    le_of_sq_le_sq (by linarith only [square, sq_nonneg τ]) (by positivity)
  have pos : 0 ≤ B := by linarith only [hI, hJ, hB]
  have factors : (a + 7 / 5 * (I + 2)) * (b + 7 / 5 * (J + 2)) ≤ (τ + B) ^ 2 / 2 :=
    calc _ ≤ (a + 7 / 5 * (I + 2) + (b + 7 / 5 * (J + 2))) ^ 2 / 4 := by
          linarith only [sq_nonneg (a + 7 / 5 * (I + 2) - (b + 7 / 5 * (J + 2)))]
      _ ≤ (a + b + 7 / 5 * B) ^ 2 / 4 := by
        gcongr ?_ ^ 2 / 4
        linarith only [hB]
      _ ≤ (τ + B) ^ 2 / 2 := by linear_combination square / 4 + B / 2 * linear + sq_nonneg B / 100
  calc _ = sqrt (I + 2) * sqrt (J + 2) * ((a + 7 / 5 * (I + 2)) * (b + 7 / 5 * (J + 2))) := by ring
    _ ≤ B / 2 * ((τ + B) ^ 2 / 2) := by gcongr ?_ * ?_

variable (hK : 2 ≤ K) (hδ : 0 < δ)
include hK hδ

/-- The argument of the logarithm in `threshold` is positive. -/
private theorem stake_pos {B : ℝ} (hB : 0 < B) (t : Nat) :
    0 < 9 * (K - 1) * B * (sqrt (t : ℝ) + B) ^ 2 / (4 * δ) := by
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  sign

/-- The argument of the logarithm in `threshold` grows with its two factors. -/
private theorem log_stake_le {B B' S : ℝ} (hB : 0 < B) (le : B ≤ B') (sum : sqrt (t : ℝ) + B ≤ S) :
    log (9 * (K - 1) * B * (sqrt (t : ℝ) + B) ^ 2 / (4 * δ)) ≤
      log (9 * (K - 1) * B' * S ^ 2 / (4 * δ)) := by
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  gcongr log (_ * ?_ * ?_ ^ 2 / _)

/-- Theorem 10's threshold is at least `bernoulliThreshold`. -/
theorem bernoulliThreshold_le (hn : 0 < n) (hm : 0 < m) (le : n + m ≤ t) :
    bernoulliThreshold K δ n m ≤ log (2 * t * (K - 1) / δ) := by
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  have mean : sqrt ((n : ℝ) * m) ≤ (n + m) / 2 :=
    (sqrt_le_left (by positivity)).2 (by linarith only [sq_nonneg ((n : ℝ) - m)])
  have time : (n : ℝ) + m ≤ t := by exact_mod_cast le
  rw [bernoulliThreshold]
  gcongr log (?_ * _ / _)
  linarith only [mean, time]

variable (small : δ ≤ 1)
include small

theorem one_le_odds (ht : 0 < t) : 1 ≤ (K - 1) * t / δ := by
  have arms := one_le_natCast_sub_one (ℝ := ℝ) hK
  have time : (1 : ℝ) ≤ t := one_le_natCast ht
  calc (1 : ℝ) = 1 * 1 / 1 := by norm_num
    _ ≤ (K - 1) * t / δ := by gcongr ?_ * ?_ / ?_

private theorem budget_pos (ht : 0 < t) : 0 < 14 + 3 / 2 * log ((K - 1) * t / δ) := by
  have nonneg := log_nonneg (one_le_odds hK hδ small ht)
  sign

theorem threshold_mono (hn : 0 < n) (le : n ≤ t) : threshold K δ n ≤ threshold K δ t := by
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  exact log_stake_le hK hδ (budget_pos hK hδ small hn) (by gcongr) (by gcongr)

/-- The threshold is $\log((K - 1) t / \delta)$, and terms of the order of its logarithm. -/
theorem threshold_le (ht : 0 < t) : threshold K δ t ≤
    log ((K - 1) * t / δ) + 5 / 4 + 3 * log (15 + 3 / 2 * log ((K - 1) * t / δ)) := by
  have odds := one_le_odds hK hδ small ht
  have nonneg := log_nonneg odds
  have root : 1 ≤ sqrt (t : ℝ) := le_sqrt_of_sq_le (by simpa using one_le_natCast ht)
  simp only [threshold]
  generalize hA : log ((K - 1) * t / δ) = A at nonneg
  have budget : 0 < 14 + 3 / 2 * A := by positivity
  have hB : 0 < 15 + 3 / 2 * A := by positivity
  calc _ ≤ log (9 * (K - 1) * (15 + 3 / 2 * A) * (sqrt (t : ℝ) * (15 + 3 / 2 * A)) ^ 2 / (4 * δ)) :=
        log_stake_le hK hδ budget (by linarith only [])
          (by linear_combination (14 + 3 / 2 * A) * root)
    _ = log ((K - 1) * t / δ * (9 / 4) * (15 + 3 / 2 * A) ^ 3) := by
        rw [mul_pow, sq_sqrt (natCast_nonneg t)]
        exact congrArg log (by ring)
    _ ≤ _ := by
        have pos : 0 < (K - 1) * t / δ := by linarith only [odds]
        have ratio : (0 : ℝ) < 9 / 4 := by positivity
        rw [log_mul (mul_pos pos ratio) (pow_pos hB 3), log_mul pos ratio, log_pow hB, hA,
          natCast_ofNat]
        deduce [log_le_tangent ratio zero_lt_one, log_one (ℝ := ℝ)]

/-- The threshold is nonnegative, and at most `B - 4`. -/
private theorem threshold_mem (ht : 0 < t) :
    threshold K δ t ∈ Icc 0 (10 + 3 / 2 * log ((K - 1) * t / δ)) := by
  have nonneg := log_nonneg (one_le_odds hK hδ small ht)
  have upper := threshold_le hK hδ small ht
  simp only [threshold] at upper ⊢
  generalize log ((K - 1) * t / δ) = A at nonneg upper
  constructor
  · have arms := one_le_natCast_sub_one (ℝ := ℝ) hK
    refine log_nonneg ?_
    calc (1 : ℝ) ≤ 9 * 1 * 14 * 14 ^ 2 / (4 * 1) := by norm_num
      _ ≤ 9 * (K - 1) * (14 + 3 / 2 * A) * (sqrt (t : ℝ) + (14 + 3 / 2 * A)) ^ 2 / (4 * δ) := by
        gcongr 9 * ?_ * ?_ * ?_ ^ 2 / (4 * ?_) <;> linarith only [nonneg, sqrt_nonneg (t : ℝ)]
  · have tangent := log_le_tangent (x := 15 + 3 / 2 * A) (c := 16) (by sign) (by sign)
    have sixteen := log_le_of_le_two_pow (x := (16 : ℝ)) (by positivity) 4 (by deduce)
    rw [natCast_ofNat] at sixteen
    linarith only [upper, tangent, sixteen, nonneg]

theorem hasBets_pairThreshold (F : ExpFamily ℝ) : HasBets F (pairThreshold K δ) ((K - 1) / δ) := by
  intro p hp q hq le
  obtain ⟨V, up, first⟩ := exists_isBet (σ := 1) hp (ne_of_gt zero_lt_one)
  obtain ⟨W, down, second⟩ := exists_isBet (σ := -1) hq (by deduce)
  refine ⟨V, W, up, down, fun n m x y hn hm separated => ?_⟩
  obtain ⟨p', q', high, low, large⟩ := separated.exists_deviates hp hq le
  have range := threshold_mem hK hδ small (Nat.add_pos_left hn m)
  obtain ⟨I, J, hI, hJ, shared⟩ : ∃ I J, I ∈ Icc 0 (n * F.d p' p) ∧ J ∈ Icc 0 (m * F.d q' q) ∧
      I + J = threshold K δ (n + m) := by
    rcases le_total (a := threshold K δ (n + m)) (b := n * F.d p' p) with enough | short
    · exact ⟨_, 0, ⟨range.1, enough⟩,
        ⟨le_refl 0, mul_nonneg (natCast_nonneg m) (F.d_nonneg low.mem hq)⟩, add_zero _⟩
    · rw [pairThreshold] at large
      exact ⟨_, _, ⟨mul_nonneg (natCast_nonneg n) (F.d_nonneg high.mem hp), le_refl _⟩,
        ⟨sub_nonneg.2 short, by deduce [large]⟩, by ring⟩
  have left : 0 < mixtureCost n I := by linarith only [one_le_mixtureCost (n := n) hI.1]
  have right : 0 < mixtureCost m J := by linarith only [one_le_mixtureCost (n := m) hJ.1]
  have arms := natCast_sub_one_pos (ℝ := ℝ) hK
  have budget := budget_pos hK hδ small (Nat.add_pos_left hn m)
  have stake := exp_log (stake_pos hK hδ budget (n + m))
  have cost := mixtureCost_mul_le (n := n) (m := m) hI.1 hJ.1
    (B := 14 + 3 / 2 * log ((K - 1) * (n + m : Nat) / δ)) (by linarith only [shared, range.2])
  rw [← threshold, ← shared, exp_add] at stake
  have root := sqrt_nonneg ((n + m : Nat) : ℝ)
  generalize 14 + 3 / 2 * log ((K - 1) * (n + m : Nat) / δ) = B, sqrt ((n + m : Nat) : ℝ) = τ
    at cost budget stake root
  calc ofReal ((K - 1) / δ) = ofReal (exp I * exp J / (9 * (B / 2 * ((τ + B) ^ 2 / 2)))) := by
        rw [stake]
        field_simp
    _ ≤ ofReal (exp I * exp J / (9 * (mixtureCost n I * mixtureCost m J))) := by
        gcongr ofReal (_ / (9 * ?_))
    _ = ofReal (exp I / (3 * mixtureCost n I)) * ofReal (exp J / (3 * mixtureCost m J)) := by
        rw [← ofReal_mul (by positivity)]
        field_simp
    _ ≤ V n x * W m y := ENNReal.mul_le_mul (first n x p' I hn high hI) (second m y q' J hm low hJ)

end BestArm
