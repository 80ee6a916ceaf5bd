module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Interval.Expr
public import Formal.Foundation.Measure.Tactic
public import Formal.Foundation.Statistics.Betting.Moments

/-!
# A bet on a bounded mean that follows the variance

Let $y_i$ be the deviation of the `i`-th value from the mean $\mu$, in units of the width of the
range. A gambler who stakes the share $\lambda$ of their wealth on each $y_i$ ends with
$\prod_i (1 + \lambda y_i)$, which is at least $\exp(\lambda \sum y_i - \psi \sum y_i^2)$ for a
$\psi$ near $\lambda^2 / 2$ (`exp_gain_le`). The best stake depends on the variance, so
`varianceBet` shares the money equally among the stakes $1/2, 1/4, 1/8, \dots$

The bet is fair at the true mean (`lintegral_exp_gain_le`), and gains the more the lower `μ` is
(`varianceBet_anti`).
-/

@[expose] public section

namespace Formal.Betting

open Set ENNReal Tactic

/-! ## The bet -/

section

variable {R : Type} [OrderedField R]

/-- The `j`-th stake. -/
def stake (j : Nat) : R := 1 / 2 ^ (j + 1)

/-- How many stakes suit `n` values. The least is between `3 / √n` and `6 / √n`, which is about the
best for values of the greatest variance. -/
def stakesFor (n : Nat) : Nat := max 1 ((n / 9).log2 / 2)

/-- $\psi(\lambda)$, a rational function a little above $-\log(1 - \lambda) - \lambda$. -/
def penalty (l : R) : R := l ^ 2 * (1 / 2 + l / (3 * (1 - l)))

/-- A lower bound on the logarithm of the wealth from the stake `l`, where the deviations total
`excess` and their squares `spread`, in a range of the given `width`. -/
def gain (l width excess spread : R) : R := l * (excess / width) - penalty l * (spread / width ^ 2)

end

variable {ℝ : Type} [Reals ℝ]

/-- The wealth from betting, with `J` stakes, that the mean of values in `[lo, hi]` is above `μ`. -/
noncomputable def varianceBet (J : Nat) (lo hi : ℝ) (m : Moments ℝ) (μ : ℝ) : ℝ :=
  (∑ j : Fin J, exp (gain (stake j) (hi - lo) (m.excess μ) (m.spread μ))) / J

variable {l y u width lo hi μ L : ℝ} {J : Nat} {m : Moments ℝ}

theorem stakesFor_pos (n : Nat) : 0 < stakesFor n := by
  unfold stakesFor
  omega

theorem stake_mem (j : Nat) : (stake j : ℝ) ∈ Icc 0 (1 / 2) := by
  have large : (1 : ℝ) ≤ 2 ^ j := by
    simpa using pow_le_pow_left zero_le_one (b := (2 : ℝ)) (by linarith) j
  refine ⟨by unfold stake; positivity, ?_⟩
  rw [stake, pow_succ]
  gcongr
  linarith

theorem varianceBet_nonneg : 0 ≤ varianceBet J lo hi m μ := by
  unfold varianceBet
  positivity

@[simp] theorem gain_zero : gain l width 0 0 = 0 := by
  unfold gain
  ring

theorem gain_add (a b c d : ℝ) :
    gain l width (a + c) (b + d) = gain l width a b + gain l width c d := by
  unfold gain
  ring

theorem gain_sum {n : Nat} (a b : Fin n → ℝ) :
    gain l width (∑ i, a i) (∑ i, b i) = ∑ i, gain l width (a i) (b i) := by
  induction n with
  | zero => simp
  | succ n ih => simp only [sum_succ, gain_add, ih]

theorem measurable_gain {α : Type} [MeasurableSpace α] {f g : α → ℝ} (hf : Measurable f)
    (hg : Measurable g) : Measurable fun x => gain l width (f x) (g x) :=
  (measurable_const.mul (hf.div measurable_const)).sub
    (measurable_const.mul (hg.div measurable_const))

/-! ## One step is fair -/

/-- The error of a cubic approximation to `log (1 + u)`. -/
private theorem hasDerivAt_remainder (k : ℝ) (pos : 0 < 1 + u) :
    HasDerivAt (fun u => log (1 + u) - u + u * u / 2 - k * (u * u * u) / 3)
      (u ^ 2 * (1 / (1 + u) - k)) u := by
  have id := hasDerivAt_id u
  refine (((((id.const_add 1).log pos).sub id).add ((id.mul id).div_const 2)).sub
    ((((id.mul id).mul id).const_mul k).div_const 3)).congr_deriv ?_
  deduce [ne_of_gt pos]

private theorem le_log_one_add (hl : l ∈ Ico 0 1) (above : -l ≤ u) :
    u - u ^ 2 * (1 / 2 + l / (3 * (1 - l))) ≤ log (1 + u) := by
  obtain ⟨nonneg, small⟩ := hl
  have room : 0 < 1 - l := by linarith
  rcases lt_trichotomy u 0 with neg | rfl | pos
  · obtain ⟨x, ⟨left, -⟩, slope⟩ := exists_hasDerivAt_eq_slope neg fun x hx =>
      hasDerivAt_remainder (1 / (1 - l)) (u := x) (by linarith [hx.1])
    have falls : 1 / (1 + x) ≤ 1 / (1 - l) := by gcongr; linarith
    have remainder : 0 ≤ x ^ 2 * (1 / (1 - l) - 1 / (1 + x)) * -u := by positivity
    have cubic : 0 ≤ u ^ 2 * (u + l) * (1 / (1 - l)) := by positivity
    rw [add_zero, log_one] at slope
    rw [show l / (3 * (1 - l)) = l * (1 / (1 - l)) / 3 by ring]
    linarith only [slope, remainder, cubic]
  · simp [pow_two, le_refl]
  · obtain ⟨x, ⟨left, -⟩, slope⟩ := exists_hasDerivAt_eq_slope pos fun x hx =>
      hasDerivAt_remainder 0 (u := x) (by linarith [hx.1])
    have remainder : 0 ≤ x ^ 2 * (1 / (1 + x)) * u := by positivity
    have extra : 0 ≤ u ^ 2 * (l / (3 * (1 - l))) := by positivity
    rw [add_zero, log_one] at slope
    linarith only [slope, remainder, extra]

/-- The bet on one deviation `y` pays no more than a plain stake on it. -/
theorem exp_gain_le (hl : l ∈ Ico 0 1) (wide : 0 < width) (above : -width ≤ y) :
    exp (gain l width y (y ^ 2)) ≤ 1 + l / width * y := by
  have ⟨nonneg, small⟩ := hl
  have loss : -l ≤ l / width * y := calc
    -l = l / width * -width := by deduce [ne_of_gt wide]
    _ ≤ l / width * y := by gcongr
  rw [← le_log_iff_exp_le (by linarith)]
  calc gain l width y (y ^ 2)
      = l / width * y - (l / width * y) ^ 2 * (1 / 2 + l / (3 * (1 - l))) := by
        rw [gain, penalty, pow_two width]
        ring
    _ ≤ log (1 + l / width * y) := le_log_one_add hl loss

section

variable {α : Type} [MeasurableSpace α] {P : Measure ℝ α} [IsProbabilityMeasure P] {X Y : α → ℝ}

/-- A variable that almost surely lies in a range is integrable. -/
theorem integrable_of_ae_mem (hX : Measurable X) (range : ∀ᵐ x ∂P, X x ∈ Icc lo hi) :
    Integrable X P :=
  (integrable_const (|lo| + |hi|)).mono_ae hX <| range.mono fun x ⟨low, high⟩ => abs_le.2
    ⟨by linarith [neg_le_abs lo, abs_nonneg hi], by linarith [le_abs_self hi, abs_nonneg lo]⟩

/-- Its mean lies in the range. -/
theorem integral_mem_Icc (hX : Measurable X) (range : ∀ᵐ x ∂P, X x ∈ Icc lo hi) :
    ∫ x, X x ∂P ∈ Icc lo hi := by
  have integrable := integrable_of_ae_mem hX range
  constructor
  · simpa using integral_mono_ae (integrable_const lo) integrable (range.mono fun _ => And.left)
  · simpa using integral_mono_ae integrable (integrable_const hi) (range.mono fun _ => And.right)

/-- What lies below a line has a mean below the line's. -/
theorem lintegral_le_of_le_line {f : α → ENNReal ℝ} {a b : ℝ} (hX : Integrable X P)
    (below : ∀ᵐ x ∂P, 0 ≤ a + b * X x ∧ f x ≤ ofReal (a + b * X x)) :
    ∫⁻ x, f x ∂P ≤ ofReal (a + b * ∫ x, X x ∂P) := by
  have line : Integrable (fun x => a + b * X x) P := by integrability
  calc ∫⁻ x, f x ∂P ≤ ∫⁻ x, ofReal (a + b * X x) ∂P :=
        lintegral_mono_ae (below.mono fun _ => And.right)
    _ = ofReal (∫ x, a + b * X x ∂P) := by
        rw [integral_eq_lintegral_of_nonneg_ae (below.mono fun _ => And.left),
          ofReal_toReal line.lintegral_ofReal_ne_top]
    _ = ofReal (a + b * ∫ x, X x ∂P) := by
        rw [integral_add (integrable_const a) (hX.const_mul b), integral_const, integral_const_mul]

/-- At the true mean, one step of the bet gains nothing on average. -/
theorem lintegral_exp_gain_le (j : Nat) (proper : lo < hi) (hX : Measurable X)
    (range : ∀ᵐ x ∂P, X x ∈ Icc lo hi) (mean : ∫ x, X x ∂P = μ) :
    ∫⁻ x, ofReal (exp (gain (stake j) (hi - lo) (X x - μ) ((X x - μ) ^ 2))) ∂P ≤ 1 := by
  obtain ⟨nonneg, half⟩ := stake_mem (ℝ := ℝ) j
  have inside : μ ≤ hi := mean ▸ (integral_mem_Icc hX range).2
  have integrable := integrable_of_ae_mem hX range
  calc _ ≤ ofReal (1 + stake j / (hi - lo) * ∫ x, X x - μ ∂P) := by
        refine lintegral_le_of_le_line (by integrability) (range.mono fun x hx => ?_)
        have below := exp_gain_le (l := stake j) (width := hi - lo) (y := X x - μ)
          ⟨nonneg, by linarith⟩ (by linarith) (by linarith [hx.1])
        exact ⟨le_trans (exp_nonneg _) below, ofReal_le_ofReal below⟩
    _ = 1 := by simp [integral_sub integrable (integrable_const μ), mean]

/-- The negated variable lies in the negated range. -/
theorem ae_neg_mem {P : Measure ℝ α} (range : ∀ᵐ x ∂P, X x ∈ Icc lo hi) :
    ∀ᵐ x ∂P, -X x ∈ Icc (-hi) (-lo) :=
  range.mono fun _ ⟨low, high⟩ => ⟨by linarith, by linarith⟩

end

/-! ## A lower mean makes a larger bet -/

private theorem penalty_mem (hl : l ∈ Icc 0 (1 / 2)) : penalty l ∈ Icc 0 (l / 2) := by
  obtain ⟨nonneg, half⟩ := hl
  have room : 0 < 1 - l := by linarith
  have extra : l / (3 * (1 - l)) ≤ 1 / 2 := (div_le_iff (by positivity)).2 (by linarith)
  refine ⟨by unfold penalty; positivity, ?_⟩
  calc penalty l = l * l * (1 / 2 + l / (3 * (1 - l))) := by rw [penalty, pow_two]
    _ ≤ l * (1 / 2) * (1 / 2 + 1 / 2) := by gcongr
    _ = l / 2 := by ring

private theorem gain_anti (hl : l ∈ Icc 0 (1 / 2)) (proper : lo < hi)
    (bounded : m.total ≤ m.count * hi) (inside : lo ≤ μ) (le : μ ≤ L) :
    gain l (hi - lo) (m.excess L) (m.spread L) ≤ gain l (hi - lo) (m.excess μ) (m.spread μ) := by
  obtain ⟨nonneg, small⟩ := penalty_mem hl
  have wide : 0 < hi - lo := by linarith
  have near : 2 * m.total - m.count * (μ + L) ≤ 2 * m.count * (hi - lo) := by
    have : (0 : ℝ) ≤ m.count * (μ + L - 2 * lo) := by positivity
    linarith
  have slope := calc
    penalty l * (2 * m.total - m.count * (μ + L)) ≤ penalty l * (2 * m.count * (hi - lo)) := by
      gcongr
    _ ≤ l / 2 * (2 * m.count * (hi - lo)) := by gcongr
  generalize hi - lo = width at wide slope
  refine le_of_sub_eq (c := (L - μ) / (width * width) *
    (l / 2 * (2 * m.count * width) - penalty l * (2 * m.total - m.count * (μ + L)))) ?_ ?_
  · exact mul_nonneg (by positivity) (sub_nonneg.2 slope)
  · simp only [gain, Moments.excess, Moments.spread, pow_two]
    deduce [ne_of_gt wide]

/-- If the bet against the mean `L` has won, so has the bet against each lower mean of the range. -/
theorem varianceBet_anti (proper : lo < hi) (bounded : m.total ≤ m.count * hi) (inside : lo ≤ μ)
    (le : μ ≤ L) : varianceBet J lo hi m L ≤ varianceBet J lo hi m μ := by
  unfold varianceBet
  gcongr 3 with j
  exact gain_anti (stake_mem j) proper bounded inside le

/-! ## The bet, for the kernel -/

open Interval in
/-- `varianceBet`, as an expression. A gain is cut off at `5000`, where the bet has long been won,
and a stake that has lost more than that counts as nothing. So the kernel meets no huge number. -/
def varianceBetExpr (J : Nat) (lo hi : Rat) (m : Moments Rat) (μ : Rat) : Expr :=
  let term (g : Rat) : Expr := if g < -5000 then 0 else .exp (.rat (min g 5000))
  .sum (List.ofFn fun j : Fin J => term (gain (stake j) (hi - lo) (m.excess μ) (m.spread μ))) / J

private theorem sum_ofFn {n : Nat} (f : Fin n → ℝ) : (List.ofFn f).sum = ∑ i, f i := by
  induction n with
  | zero => rfl
  | succ n ih => rw [List.ofFn_succ, List.sum_cons, ih, sum_succ]

theorem value_varianceBetExpr_le (J : Nat) (lo hi : Rat) (m : Moments Rat) (μ : Rat) :
    (varianceBetExpr J lo hi m μ).value ℝ ≤ varianceBet J (lo : ℝ) hi (m.cast ℝ) μ := by
  have cast (j : Nat) : gain (stake j) (hi - lo : ℝ) ((m.cast ℝ).excess μ) ((m.cast ℝ).spread μ) =
      ratCast (gain (stake j) (hi - lo) (m.excess μ) (m.spread μ)) := by
    simp only [gain, penalty, stake, ratCast_sub, ratCast_add, ratCast_mul, ratCast_div,
      ratCast_pow, ratCast_ofNat, Moments.ratCast_excess, Moments.ratCast_spread]
  simp only [varianceBetExpr, varianceBet, Interval.Expr.value_div, Interval.Expr.value_sum,
    Interval.Expr.value_natCast, List.map_ofFn, sum_ofFn, Function.comp, cast]
  gcongr with j
  split
  · simpa using exp_nonneg _
  · exact exp_le_exp.2 (by rw [Interval.Expr.value_rat, ratCast_le]; exact min_le_left _ _)

end Formal.Betting
