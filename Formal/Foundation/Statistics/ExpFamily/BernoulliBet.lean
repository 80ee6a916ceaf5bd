module

public import Formal.Foundation.Calculus.MulLog
public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Statistics.ExpFamily.Bernoulli
public import Formal.Foundation.Statistics.ExpFamily.Likelihood

/-!
# The bet of Krichevsky and Trofimov

After `s` ones and `f` zeros, Krichevsky and Trofimov predict a one with probability
`(s + 1/2) / (s + f + 1)`. Their probability of the whole sequence is at least `1 / (2 √n)` times
that under any mean (`le_logPredicted`), so the bet on their predictions is nearly as good as the
best likelihood ratio.
-/

@[expose] public section

namespace Formal.ExpFamily

open Set ENNReal Tactic

variable {ℝ : Type} [Reals ℝ] {p q : ℝ}

/-! ## The Krichevsky-Trofimov bound -/

/-- The logarithm of `c (c + 1) ⋯ (c + k - 1)`. -/
noncomputable def logRising (c : ℝ) (k : Nat) : ℝ := ∑ j < k, log (j + c)

private theorem logRising_succ (c : ℝ) (k : Nat) :
    logRising c (k + 1) = logRising c k + log (k + c) := sumRange_succ _ k

@[simp] private theorem logRising_zero (c : ℝ) : logRising c 0 = 0 := rfl

/-- The logarithm of the predicted probability of a sequence of `s` ones and `f` zeros. -/
noncomputable def logPredicted (s f : Nat) : ℝ :=
  logRising (1 / 2) s + logRising (1 / 2) f - logRising 1 (s + f)

private theorem add_half_add_half (x : ℝ) : x + 1 / 2 + 1 / 2 = x + 1 := by ring

private theorem half_lt (k : Nat) : 1 / 2 < (k : ℝ) + 1 + 1 / 2 :=
  lt_of_sub_eq (by sign) (add_sub_cancel_right _ _)

private theorem le_logRising_half (k : Nat) :
    ((k : ℝ) + 1) * log ((k : ℝ) + 1) - (k + 1) + 1 - log 2 ≤ logRising (1 / 2) (k + 1) := by
  induction k with
  | zero =>
    simp only [logRising_succ, logRising_zero, natCast_zero, zero_add, log_one,
      log_div (zero_lt_one (K := ℝ)) zero_lt_two]
    linarith
  | succ k ih =>
    have step := mul_log_sub_mul_log_le (by positivity) (half_lt (ℝ := ℝ) k)
    rw [add_half_add_half, add_sub_cancel_right] at step
    rw [logRising_succ, natCast_add, natCast_one]
    linarith

private theorem logRising_one_le (k : Nat) :
    logRising 1 (k + 1) ≤ ((k : ℝ) + 1 + 1 / 2) * log ((k : ℝ) + 1) - k := by
  induction k with
  | zero => simp [logRising_succ, le_refl]
  | succ k ih =>
    have step := le_mul_log_sub_log (by positivity) (half_lt (ℝ := ℝ) k)
    rw [add_half_add_half, add_sub_cancel_right] at step
    rw [logRising_succ, natCast_add, natCast_one]
    deduce [ih, step]

/-- A Poisson likelihood is at most `logRising`, with room to spare if there is an event. -/
private theorem mul_log_le_logRising {z : ℝ} (hz : 0 < z) (k : Nat) :
    k * log z - z ≤ logRising (1 / 2) k + if k = 0 then 0 else log 2 - 1 := by
  cases k with
  | zero => simpa using (by deduce [hz] : -z ≤ 0)
  | succ k =>
    have pos : (0 : ℝ) < k + 1 := by positivity
    have tangent := mul_le_mul_of_nonneg_left (log_le_tangent hz pos) (le_of_lt pos)
    rw [mul_sub, mul_add, mul_div_cancel _ (ne_of_gt pos)] at tangent
    rw [if_neg (Nat.succ_ne_zero k), natCast_add, natCast_one]
    linarith [le_logRising_half (ℝ := ℝ) k]

/-- No mean makes a sequence more than `2 √n` times as likely as was predicted. -/
theorem le_logPredicted (hq : q ∈ Ioo 0 1) {s f : Nat} (pos : 0 < s + f) :
    s * log q + f * log (1 - q) ≤ logPredicted s f + log 2 + log ((s + f : Nat) : ℝ) / 2 := by
  have hn : (0 : ℝ) < (s + f : Nat) := natCast_pos pos
  have ones := mul_log_le_logRising (mul_pos hn hq.1) s
  have zeros := mul_log_le_logRising (mul_pos hn (sub_pos.2 hq.2)) f
  rw [log_mul hn hq.1] at ones
  rw [log_mul hn (sub_pos.2 hq.2)] at zeros
  have spare : (if s = 0 then 0 else log 2 - 1) + (if f = 0 then 0 else log 2 - 1) ≤
      log (2 : ℝ) - 1 := by
    have spent : log (2 : ℝ) - 1 ≤ 0 := by deduce [log_two_lt (ℝ := ℝ)]
    by_cases none : s = 0
    · rw [if_pos none, if_neg (Nat.ne_of_gt (by rwa [none, Nat.zero_add] at pos)), zero_add]
      exact le_refl _
    · rw [if_neg none]
      refine le_trans (add_le_add (le_refl _) ?_) (le_of_eq (add_zero _))
      split
      · exact le_refl 0
      · exact spent
  obtain ⟨k, total⟩ := Nat.exists_eq_add_one.2 pos
  have stirling := logRising_one_le (ℝ := ℝ) k
  have cast : (k : ℝ) + 1 = (s + f : Nat) := by rw [total, natCast_add, natCast_one]
  rw [← total, cast] at stirling
  rw [logPredicted]
  generalize log ((s + f : Nat) : ℝ) = l at *
  generalize (if s = 0 then 0 else log 2 - 1 : ℝ) = u, (if f = 0 then 0 else log 2 - 1 : ℝ) = v at *
  rw [natCast_add] at ones zeros stirling cast
  deduce [ones, zeros, spare, stirling, cast]

/-! ## The bet -/

/-- The wealth after `s` ones and `f` zeros: their predicted probability over that under `p`. -/
noncomputable def ktWealth (p : ℝ) (s f : Nat) : ℝ :=
  exp (logPredicted s f - (s * log p + f * log (1 - p)))

private theorem ktWealth_step (hp : p ∈ Ioo 0 1) (s f : Nat) :
    (1 - p) * ktWealth p s (f + 1) + p * ktWealth p (s + 1) f = ktWealth p s f := by
  have total : (0 : ℝ) < s + f + 1 := by positivity
  have grow {r k w w' : ℝ} (hr : 0 < r) (hk : 0 < k)
      (eq : w' = w + log k - log ((s : ℝ) + f + 1) - log r) :
      r * exp w' = exp w * k / (s + f + 1) := by
    rw [eq, exp_sub, exp_sub, exp_add, exp_log hr, exp_log hk, exp_log total,
      mul_div_cancel _ (ne_of_gt hr)]
  unfold ktWealth
  rw [grow (k := f + 1 / 2) (w := logPredicted s f - (s * log p + f * log (1 - p)))
      (sub_pos.2 hp.2) (by positivity),
    grow (k := s + 1 / 2) (w := logPredicted s f - (s * log p + f * log (1 - p))) hp.1
      (by positivity)]
  · generalize (s : ℝ) = u, (f : ℝ) = v at total
    deduce [ne_of_gt total]
  · simp only [logPredicted, Nat.add_right_comm s 1 f, logRising_succ, natCast_add, natCast_one]
    ring
  · simp only [logPredicted, ← Nat.add_assoc, logRising_succ, natCast_add, natCast_one]
    ring

open Classical in
/-- The wealth after `n` rewards that total `x`. It is infinite if they are not ones and zeros,
which has probability `0`. -/
noncomputable def ktBet (p : ℝ) (n : Nat) (x : ℝ) : ENNReal ℝ :=
  ⨅ s : Nat, if s ≤ n ∧ x = s then ofReal (ktWealth p s (n - s)) else ∞

/-- On ones and zeros the bet is at most `ktWealth`. -/
theorem ktBet_le {n s f : Nat} {x : ℝ} (total : n = s + f) (ones : x = s) :
    ktBet p n x ≤ ofReal (ktWealth p s f) :=
  iInf_le_of_le s (by simp [total, ones, le_refl])

/-- A lower bound on `ktWealth` bounds the bet. -/
theorem le_ktBet {n : Nat} {x : ℝ} {c : ENNReal ℝ}
    (h : ∀ s f : Nat, n = s + f → x = s → c ≤ ofReal (ktWealth p s f)) : c ≤ ktBet p n x := by
  refine le_iInf fun s => ?_
  split
  next possible => exact h s (n - s) (Nat.add_sub_cancel' possible.1).symm possible.2
  next => exact le_top c

open Classical in
/-- The bet is fair to a Bernoulli arm with the mean `p`. -/
theorem isBet_ktBet (hp : p ∈ Ioo 0 1) : IsBet (bernoulli.lawOfMean p) (ktBet p) := by
  have measurable (n : Nat) : Measurable (ktBet p n) := .iInf fun s => .ite
    (.and (.const _) (measurableSet_eq measurable_id measurable_const)) measurable_const
    measurable_const
  refine ⟨measurable, le_trans (ktBet_le (s := 0) (f := 0) rfl natCast_zero.symm) ?_,
    fun n x => le_ktBet fun s f total ones => ?_⟩
  · simp [ktWealth, logPredicted, le_refl]
  have next := (measurable (n + 1)).comp ((measurable_const (b := x)).add measurable_id)
  have nonneg (s f : Nat) : 0 ≤ ktWealth p s f := exp_nonneg _
  have miss := le_of_lt (sub_pos.2 hp.2)
  rw [lawOfMean_eq (by rwa [bernoulli_meanSpace]), bernoulli_law hp, lintegral_add_measure next,
    lintegral_smul_measure _ next, lintegral_smul_measure _ next, lintegral_dirac _ next,
    lintegral_dirac _ next, ← ktWealth_step hp,
    ofReal_add (mul_nonneg miss (nonneg _ _)) (mul_nonneg (le_of_lt hp.1) (nonneg _ _)),
    ofReal_mul miss, ofReal_mul (le_of_lt hp.1)]
  exact ENNReal.add_le_add (ENNReal.mul_le_mul (le_refl _) (ktBet_le (by omega) (by simpa)))
    (ENNReal.mul_le_mul (le_refl _) (ktBet_le (by omega) (by simp [ones])))

end Formal.ExpFamily
