module

public import Formal.Foundation.Statistics.Betting.Centred

/-!
# Means of several arms, at all times

Bet on each arm against a candidate for its mean. The candidates are *plausible* as long as no arm's
bet, multiplied by the control's, has reached `K / δ`, where `K` arms are compared with the control.
Under every strategy, the true means ever cease to be plausible with probability at most `δ`
(`isRare_not_plausible`). Both the centred bet and the variance bet serve.
-/

@[expose] public section

namespace Formal

open Set ENNReal Tactic

variable {ℝ : Type} [Reals ℝ] {K t : Nat}

namespace Bandit

/-- The mean reward of an arm. -/
noncomputable def mean (ν : Bandit ℝ K) (a : Fin K) : ℝ := ∫ x, x ∂ν.law a

/-- Every reward almost surely lies in `[lo, hi]`. -/
def Within (ν : Bandit ℝ K) (lo hi : ℝ) : Prop := ∀ a, ∀ᵐ x ∂ν.law a, x ∈ Icc lo hi

/-- The count, the sum and the sum of squares of the rewards of the arm `a`. -/
def moments (h : History ℝ K t) (a : Fin K) : Moments ℝ :=
  ⟨count h a, total h a, ∑ i, if (h i).1 = a then (h i).2 ^ 2 else 0⟩

theorem moments_cons (a b : Fin K) (x : ℝ) (h : History ℝ K t) :
    moments (Fin.cons (b, x) h) a = if b = a then (moments h a).push x else moments h a := by
  simp only [moments, count_cons, total_cons, sum_succ, Fin.cons_zero, Fin.cons_succ, Moments.push]
  by_cases drawn : b = a <;> simp [drawn, add_comm] <;> rfl

end Bandit

namespace Betting

open Bandit

/-- A way to bet on an arm: the wealth against each mean `μ`, given a summary of its rewards. -/
abbrev Wealth (ℝ : Type) [Reals ℝ] := (μ : ℝ) → Moments ℝ → ENNReal ℝ

/-- The centred bet with `k` imagined rewards, for rewards in `[0, 1]`. -/
noncomputable def centred (k : ℝ) : Wealth ℝ := fun μ m => centredBet k μ m.count m.total

/-- The variance bet with `J` stakes, half on a higher mean and half on a lower one. -/
noncomputable def twoSided (J : Nat) (lo hi : ℝ) : Wealth ℝ := fun μ m =>
  ofReal ((varianceBet J lo hi m μ + varianceBet J (-hi) (-lo) m.neg (-μ)) / 2)

/-- The means `μ` are plausible at the level `δ`, given the summaries `m` of the control, which is
the arm `0`, and of `K` other arms. -/
def Plausible (W : Wealth ℝ) (δ : ℝ) (m : Fin (K + 1) → Moments ℝ) (μ : Fin (K + 1) → ℝ) : Prop :=
  ∀ b : Fin K, W (μ b.succ) (m b.succ) * W (μ 0) (m 0) < ofReal (K / δ)

/-- `W` is the wealth of a gambler who starts with at most `1`, reads only the summary of the
rewards, and gains nothing on average if they have the law `P`. -/
structure IsMomentBet (P : Measure ℝ ℝ) (W : Moments ℝ → ENNReal ℝ) : Prop where
  /-- The wealth is measurable. -/
  measurable : ∀ n, Measurable fun sums : ℝ × ℝ => W ⟨n, sums.1, sums.2⟩
  /-- It starts at `1` or less. -/
  start : W ⟨0, 0, 0⟩ ≤ 1
  /-- No reward raises it on average. -/
  step : ∀ m, ∫⁻ x, W (m.push x) ∂P ≤ W m

theorem IsMomentBet.betsOn {ν : Bandit ℝ K} {a : Fin K} {W : Moments ℝ → ENNReal ℝ}
    (bet : IsMomentBet (ν.law a) W) : BetsOn ν a fun _ h => W (moments h a) where
  measurable t := by
    have squares : Measurable fun h : History ℝ K t => (moments h a).squares := .sum fun i =>
      .ite (measurableSet_arm i (· = a)) ((measurable_pi_apply i).snd.pow 2) measurable_const
    exact measurable_of_count a (f := fun n h => W ⟨n, total h a, (moments h a).squares⟩) fun n =>
      (bet.measurable n).comp ((measurable_total a).prodMk squares)
  start := bet.start
  step t h := by simpa [afterDraw, moments_cons] using bet.step (moments h a)
  idle t h b x other := by rw [moments_cons, if_neg other]

/-! ## The two bets are fair -/

variable {P : Measure ℝ ℝ} [IsProbabilityMeasure P] {k lo hi μ δ : ℝ} {J : Nat}

theorem isMomentBet_centred (hk : 0 < k) (range : ∀ᵐ x ∂P, x ∈ Icc 0 1) :
    IsMomentBet P (centred k (∫ x, x ∂P)) :=
  have bet := isBet_centredBet hk range rfl
  ⟨fun n => (bet.measurable n).comp measurable_fst, bet.start, fun m => bet.step m.count m.total⟩

private theorem measurable_varianceBet {α : Type} [MeasurableSpace α] {f g : α → ℝ}
    (hf : Measurable f) (hg : Measurable g) (n : Nat) :
    Measurable fun x => varianceBet J lo hi ⟨n, f x, g x⟩ μ := by
  simp only [varianceBet, Moments.excess, Moments.spread]
  exact .div (.sum fun _ => (measurable_gain (hf.sub measurable_const)
    ((hg.sub (measurable_const.mul hf)).add measurable_const)).exp) measurable_const

private theorem measurable_push {X : ℝ → ℝ} (hX : Measurable X) (m : Moments ℝ) :
    Measurable fun x => varianceBet J lo hi (m.push (X x)) μ :=
  measurable_varianceBet (measurable_const.add hX) (measurable_const.add (hX.pow 2)) _

private theorem lintegral_varianceBet_push {X : ℝ → ℝ} (proper : lo < hi) (hX : Measurable X)
    (range : ∀ᵐ x ∂P, X x ∈ Icc lo hi) (mean : ∫ x, X x ∂P = μ) (m : Moments ℝ) :
    ∫⁻ x, ofReal (varianceBet J lo hi (m.push (X x)) μ) ∂P ≤ ofReal (varianceBet J lo hi m μ) := by
  have shares (m : Moments ℝ) : ofReal (varianceBet J lo hi m μ) = ∑ j : Fin J,
      ofReal (1 / (J : ℝ)) *
        ofReal (exp (gain (stake j) (hi - lo) (m.excess μ) (m.spread μ))) := by
    rw [← mul_sum, ← ofReal_sum fun _ => exp_nonneg _, ← ofReal_mul (by positivity), varianceBet]
    exact congrArg ofReal (by ring)
  simp only [shares, Moments.excess_push, Moments.spread_push, gain_add, exp_add,
    ofReal_mul (exp_nonneg _), ← mul_assoc]
  rw [lintegral_sum fun _ =>
    measurable_const.mul (measurable_gain (by measurability) (by measurability)).exp.ofReal]
  refine ENNReal.sum_le_sum fun j => ?_
  rw [lintegral_const_mul _ (measurable_gain (by measurability) (by measurability)).exp.ofReal]
  exact le_trans (ENNReal.mul_le_mul (le_refl _) (lintegral_exp_gain_le j proper hX range mean))
    (le_of_eq (mul_one _))

theorem isMomentBet_twoSided (hJ : 0 < J) (proper : lo < hi) (range : ∀ᵐ x ∂P, x ∈ Icc lo hi) :
    IsMomentBet P (twoSided J lo hi (∫ x, x ∂P)) where
  measurable n := (((measurable_varianceBet measurable_fst measurable_snd n).add
    (measurable_varianceBet measurable_fst.neg measurable_snd n)).div measurable_const).ofReal
  start := by
    have stakes : (J : ℝ) / J = 1 := div_self (ne_of_gt (natCast_pos hJ))
    rw [← ofReal_one]
    refine ofReal_le_ofReal ?_
    simp [varianceBet, Moments.neg, Moments.excess, Moments.spread, sum_const, stakes]
    linarith
  step m := by
    have halves (μ : ℝ) (m : Moments ℝ) : twoSided J lo hi μ m = ofReal (1 / 2) *
        (ofReal (varianceBet J lo hi m μ) + ofReal (varianceBet J (-hi) (-lo) m.neg (-μ))) := by
      rw [← ofReal_add varianceBet_nonneg varianceBet_nonneg, ← ofReal_mul (by positivity)]
      exact congrArg ofReal (by ring)
    simp only [halves, Moments.neg_push]
    rw [lintegral_ofReal_mul, lintegral_add (measurable_push measurable_id m).ofReal
      (measurable_push measurable_id.neg m.neg).ofReal]
    exact ENNReal.mul_le_mul (le_refl _) (ENNReal.add_le_add
      (lintegral_varianceBet_push proper measurable_id range rfl m)
      (lintegral_varianceBet_push (by linarith) measurable_id.neg (ae_neg_mem range)
        (integral_neg _) m.neg))

/-! ## The true means stay plausible -/

section

variable {ν : Bandit ℝ (K + 1)} {W : Wealth ℝ} (bets : ∀ a, IsMomentBet (ν.law a) (W (ν.mean a)))
include bets

omit bets in
private theorem not_plausible_iff (h : History ℝ (K + 1) t) :
    ¬Plausible W δ (moments h) ν.mean ↔ ∃ b : Fin K,
      ofReal (K / δ) ≤ W (ν.mean b.succ) (moments h b.succ) * W (ν.mean 0) (moments h 0) := by
  simp only [Plausible, Classical.not_forall, not_lt]

theorem measurableSet_not_plausible (t : Nat) :
    MeasurableSet {h : History ℝ (K + 1) t | ¬Plausible W δ (moments h) ν.mean} := by
  simp only [not_plausible_iff]
  exact .exists_fin fun b => measurableSet_le measurable_const
    (((bets b.succ).betsOn.measurable t).mul ((bets 0).betsOn.measurable t))

theorem isRare_not_plausible (hδ : 0 < δ) :
    IsRare ν (fun _ h => ¬Plausible W δ (moments h) ν.mean) δ := by
  by_cases none : K = 0
  · subst none
    exact (isRare_of_never (B := fun _ _ => False) fun _ _ => id).mono
      (fun _ _ wrong => wrong (·.elim0)) (le_of_lt hδ)
  have arms : (0 : ℝ) < K := natCast_pos (Nat.pos_of_ne_zero none)
  have share : 0 < δ / K := by positivity
  have each (b : Fin K) :=
    (bets b.succ).betsOn.isRare_mul (bets 0).betsOn (Fin.succ_ne_zero b) share
  rw [show 1 / (δ / K) = K / δ by ring] at each
  exact (isRare_exists (fun _ => le_of_lt share) each).mono (fun _ h => (not_plausible_iff h).1)
    (le_of_eq (by rw [sum_const, mul_div_cancel _ (ne_of_gt arms)]))

end

/-! ## The variance bet on a half-line -/

/-- A lower bound on `twoSided` against each mean up to `L`, for the kernel. -/
def twoSidedFloor (J : Nat) (lo hi : Rat) (m : Moments Rat) (L : Rat) : Interval.Expr :=
  varianceBetExpr J lo hi m (min L (m.total / m.count)) / 2

theorem twoSided_neg (m : Moments ℝ) :
    twoSided J (-hi) (-lo) (-μ) m.neg = twoSided J lo hi μ m := by
  simp only [twoSided, neg_neg, Moments.neg_neg, add_comm]

/-- Against the average itself, the bets on the two sides are equal. -/
private theorem varianceBet_average {m : Moments ℝ} {c : ℝ} (average : m.excess c = 0) :
    varianceBet J (-hi) (-lo) m.neg (-c) = varianceBet J lo hi m c := by
  simp only [varianceBet, Moments.excess_neg, Moments.spread_neg, average,
    show -lo - -hi = hi - lo by ring, show -(0 : ℝ) = 0 by ring]

theorem value_twoSidedFloor_le {lo hi L : Rat} {m : Moments Rat} (proper : (lo : ℝ) < hi)
    (bounded : (m.total : ℝ) ∈ Icc (m.count * (lo : ℝ)) (m.count * hi))
    (inside : μ ∈ Icc (lo : ℝ) hi) (le : μ ≤ L) :
    ofReal ((twoSidedFloor J lo hi m L).value ℝ) ≤ twoSided J (lo : ℝ) hi μ (m.cast ℝ) := by
  have average : (m.cast ℝ).excess (m.total / m.count : Rat) = 0 := by
    simp only [Moments.excess, Moments.cast, ratCast_div, ratCast_natCast]
    by_cases none : (m.count : ℝ) = 0
    · rw [none] at bounded ⊢
      linarith [bounded.1, bounded.2]
    · deduce [none]
  have floor := value_varianceBetExpr_le (ℝ := ℝ) J lo hi m (min L (m.total / m.count))
  rw [twoSidedFloor, Interval.Expr.value_div, Interval.Expr.value_ofNat]
  generalize m.total / m.count = c at average floor
  have above := varianceBet_nonneg (J := J) (lo := (lo : ℝ)) (hi := hi) (m := m.cast ℝ) (μ := μ)
  have below := varianceBet_nonneg (J := J) (lo := -(hi : ℝ)) (hi := -lo) (m := (m.cast ℝ).neg)
    (μ := -μ)
  refine ofReal_le_ofReal ?_
  by_cases low : μ ≤ (min L c : Rat)
  · linarith [varianceBet_anti (J := J) (m := m.cast ℝ) proper bounded.2 inside.1 low]
  · have centre : min L c = c := by
      rw [Rat.min_def] at low ⊢
      split at low <;> simp_all
    rw [centre] at low floor ⊢
    have high := varianceBet_anti (J := J) (m := (m.cast ℝ).neg) (lo := -(hi : ℝ)) (hi := -lo)
      (μ := -μ) (L := -c)
      (by linarith) (by change -(m.total : ℝ) ≤ m.count * _; linarith [bounded.1])
      (by linarith [inside.2]) (by linarith)
    rw [varianceBet_average average] at high
    linarith

end Betting

end Formal
