module

public import Formal.Foundation.Measure.Pi
public import Formal.Foundation.Statistics.Betting.Variance
public import Formal.Foundation.Statistics.Confidence

/-!
# Confidence bounds on a bounded mean

For `n` independent values in a range that was fixed beforehand, `L` is a lower bound on the mean at
the level `a` if the bet against `L` has multiplied its stake by `1 / a` (`MeanLowerOK`). Markov's
inequality makes all such bounds true with probability `1 - a` (`withProbability_meanLowerOK`).
`isMeanLower`, `isMeanUpper` and `isMeanInterval` decide this in the kernel, from the count, the sum
and the sum of squares.
-/

@[expose] public section

namespace Formal

open Set ENNReal Tactic Betting

variable {ℝ : Type} [Reals ℝ]

/-- `L` is a lower confidence bound at the level `a`, on the mean of values in `[lo, hi]` with the
summary `m`. -/
def MeanLowerOK (lo hi a : ℝ) (m : Moments ℝ) (L : ℝ) : Prop :=
  L ≤ lo ∨ 1 / a ≤ varianceBet (stakesFor m.count) lo hi m L

/-- `U` is an upper confidence bound at the level `a`: `-U` is a lower one for `m.neg`. -/
def MeanUpperOK (lo hi a : ℝ) (m : Moments ℝ) (U : ℝ) : Prop :=
  MeanLowerOK (-hi) (-lo) a m.neg (-U)

/-- `[L, U]` is a confidence interval at the level `a`, half of which goes to each end. -/
def MeanIntervalOK (lo hi a : ℝ) (m : Moments ℝ) (L U : ℝ) : Prop :=
  MeanLowerOK lo hi (a / 2) m L ∧ MeanUpperOK lo hi (a / 2) m U

section

variable {α : Type} [MeasurableSpace α] {P : Measure ℝ α} [IsProbabilityMeasure P] {X : α → ℝ}
  {lo hi a : ℝ} (proper : lo < hi) (hX : Measurable X) (range : ∀ᵐ x ∂P, X x ∈ Icc lo hi)
include proper hX range

/-- At the true mean the bet rarely wins. -/
private theorem measureReal_le_varianceBet (ha : 0 < a) (n : Nat) {J : Nat} (hJ : 0 < J) :
    (P.iid n).real {z | 1 / a ≤ varianceBet J lo hi (.of fun i => X (z i)) (∫ x, X x ∂P)} ≤ a := by
  generalize mean : ∫ x, X x ∂P = μ
  let step (j : Fin J) (x : α) := ofReal (exp (gain (stake j) (hi - lo) (X x - μ) ((X x - μ) ^ 2)))
  have measurable (j : Fin J) : Measurable (step j) :=
    (measurable_gain (by measurability) (by measurability)).exp.ofReal
  have products (j : Fin J) : Measurable fun z : Fin n → α => ∏ i, step j (z i) :=
    .prod fun i => (measurable j).comp (measurable_pi_apply i)
  have fair (j : Fin J) : ∫⁻ z, ∏ i, step j (z i) ∂P.iid n ≤ ofReal 1 := by
    rw [lintegral_iid_prod (measurable j), ofReal_one]
    induction n with
    | zero => exact le_of_eq (pow_zero _)
    | succ n ih =>
      rw [pow_succ, ← mul_one (1 : ENNReal ℝ)]
      exact ENNReal.mul_le_mul
        (ih fun j => .prod fun i => (measurable j).comp (measurable_pi_apply i))
        (lintegral_exp_gain_le j proper hX range mean)
  have stakes : (0 : ℝ) < J := natCast_pos hJ
  calc _ ≤ J / (1 / a * J) := by
        refine measureReal_le_of_lintegral_le (.sum products) (by positivity) (by positivity)
          (fun z wins => ?_) ?_
        · simp only [step, ← ofReal_prod fun _ => exp_nonneg _, ← exp_sum, ← gain_sum]
          rw [← ofReal_sum fun _ => exp_nonneg _, ← Moments.excess_of, ← Moments.spread_of]
          exact ofReal_le_ofReal ((le_div_iff stakes).1 wins)
        · rw [lintegral_sum products, ← mul_one (J : ℝ), ← sum_const,
            ofReal_sum fun _ => zero_le_one]
          exact ENNReal.sum_le_sum fair
    _ = a := by deduce [ne_of_gt ha, ne_of_gt stakes]

/-- With probability `1 - a`, every lower confidence bound lies below the mean. -/
theorem withProbability_meanLowerOK (ha : 0 < a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ L, MeanLowerOK lo hi a (.of fun i => X (z i)) L → L ≤ ∫ x, X x ∂P := by
  have inside := (integral_mem_Icc hX range).1
  have lost := withProbability_of_notMem
    (measureReal_le_varianceBet proper hX range ha n (stakesFor_pos n)) fun _ => id
  refine (lost.and_ae (range.iid n)).mono fun z ⟨lost, bounded⟩ L ok => ?_
  by_contra wrong
  obtain trivial | wins := ok
  · linarith
  have total : ∑ i, X (z i) ≤ n * hi := sum_const (n := n) hi ▸ sum_le_sum fun i => (bounded i).2
  exact lost (le_trans wins (varianceBet_anti proper total inside (by linarith)))

/-- With probability `1 - a`, every upper confidence bound lies above the mean. -/
theorem withProbability_meanUpperOK (ha : 0 < a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ U, MeanUpperOK lo hi a (.of fun i => X (z i)) U → ∫ x, X x ∂P ≤ U := by
  refine (withProbability_meanLowerOK (by linarith) hX.neg (ae_neg_mem range) ha n).mono
    fun z lower U ok => ?_
  rw [Moments.of_neg, integral_neg] at lower
  linarith [lower (-U) ok]

/-- With probability `1 - a`, every confidence interval holds the mean. -/
theorem withProbability_meanIntervalOK (ha : 0 < a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ L U, MeanIntervalOK lo hi a (.of fun i => X (z i)) L U → ∫ x, X x ∂P ∈ Icc L U := by
  have half : 0 < a / 2 := by positivity
  have both := (withProbability_meanLowerOK proper hX range half n).and
    (withProbability_meanUpperOK proper hX range half n)
  exact (both.of_le (by linarith)).mono fun _ ⟨lower, upper⟩ L U ok => ⟨lower L ok.1, upper U ok.2⟩

end

/-! ## The checker -/

/-- Whether interval arithmetic shows that `L` is a lower confidence bound. -/
def isMeanLower (lo hi a : Rat) (m : Moments Rat) (L : Rat) : Bool :=
  L ≤ lo || (Interval.Expr.rat (1 / a)).le 48 (varianceBetExpr (stakesFor m.count) lo hi m L)

/-- Whether it shows that `U` is an upper confidence bound. -/
def isMeanUpper (lo hi a : Rat) (m : Moments Rat) (U : Rat) : Bool :=
  isMeanLower (-hi) (-lo) a m.neg (-U)

/-- Whether it shows that `[L, U]` is a confidence interval. -/
def isMeanInterval (lo hi a : Rat) (m : Moments Rat) (L U : Rat) : Bool :=
  isMeanLower lo hi (a / 2) m L && isMeanUpper lo hi (a / 2) m U

variable {lo hi a L U : Rat} {m : Moments Rat}

theorem isMeanLower_sound (accepted : isMeanLower lo hi a m L) :
    MeanLowerOK (lo : ℝ) hi a (m.cast ℝ) L := by
  rw [isMeanLower, Bool.or_eq_true, decide_eq_true_eq] at accepted
  refine accepted.imp ratCast_le.2 fun wins => le_trans ?_ (value_varianceBetExpr_le ..)
  simpa only [Interval.Expr.value_rat, ratCast_div, ratCast_one, Moments.cast] using
    Interval.Expr.le_sound ℝ wins

theorem isMeanUpper_sound (accepted : isMeanUpper lo hi a m U) :
    MeanUpperOK (lo : ℝ) hi a (m.cast ℝ) U := by
  simpa only [MeanUpperOK, ratCast_neg, Moments.cast_neg] using isMeanLower_sound (ℝ := ℝ) accepted

theorem isMeanInterval_sound (accepted : isMeanInterval lo hi a m L U) :
    MeanIntervalOK (lo : ℝ) hi a (m.cast ℝ) L U := by
  rw [isMeanInterval, Bool.and_eq_true] at accepted
  rw [MeanIntervalOK, show (a : ℝ) / 2 = (a / 2 : Rat) by norm_cast]
  exact ⟨isMeanLower_sound accepted.1, isMeanUpper_sound accepted.2⟩

end Formal
