module

public import Formal.Foundation.Calculus.MulLog
public import Formal.Foundation.Statistics.Bandit.Bet
public import Formal.Foundation.Statistics.Betting.Variance

/-!
# A bet on a rate that is centred on the rate

To bet against the mean `p` of rewards in `[0, 1]`, add `k` imagined rewards of that mean to the `n`
real ones, which total `x`. The wealth $W$ is given by
$$\log W = (n + k) \, \mathrm{kl}\Big(\frac{x + k p}{n + k}, p\Big) - \frac 12 \log (1 + n / k).$$
It stakes most on means near `p`, where experiments find them, and is sharpest when `n` is several
times `k`.

The bet is fair for every law on `[0, 1]` with the mean `p` (`isBet_centredBet`): it is so for ones
and zeros, and it is convex in the reward. It grows as `p` moves away from the average
(`value_centredFloor_le`).
-/

@[expose] public section

namespace Formal.Betting

open Set ENNReal Tactic

variable {ℝ : Type} [Reals ℝ]

/-- The logarithm of the wealth, for `0 < p < 1` and `0 ≤ x ≤ n`. -/
noncomputable def logCentred (k n x p : ℝ) : ℝ :=
  (x + k * p) * log ((x + k * p) / ((n + k) * p)) +
    (n - x + k * (1 - p)) * log ((n - x + k * (1 - p)) / ((n + k) * (1 - p))) - log (1 + n / k) / 2

open Classical in
/-- The wealth from betting against the mean `p`, after `n` rewards that total `x`. At `p = 0` and
`p = 1` it is the limit. So it is infinite on rewards that the mean `p` cannot give. -/
noncomputable def centredBet (k p : ℝ) (n : Nat) (x : ℝ) : ENNReal ℝ :=
  if p ∈ Ioo 0 1 ∧ x ∈ Icc 0 (n : ℝ) then ofReal (exp (logCentred k n x p))
  else if x = n * p then ofReal (exp (-(log (1 + n / k) / 2))) else ∞

variable {k n x y p L r s : ℝ}

private theorem logCentred_flip : logCentred k n (n - x) (1 - p) = logCentred k n x p := by
  rw [logCentred, logCentred, show n - (n - x) = x by ring, show 1 - (1 - p) = p by ring]
  ring

/-- The bet treats successes and failures alike. -/
theorem centredBet_flip (n : Nat) : centredBet k (1 - p) n (n - x) = centredBet k p n x := by
  have inside : (1 - p ∈ Ioo 0 1 ∧ n - x ∈ Icc 0 (n : ℝ)) ↔ p ∈ Ioo 0 1 ∧ x ∈ Icc 0 (n : ℝ) := by
    constructor <;> exact fun ⟨⟨_, _⟩, _, _⟩ =>
      ⟨⟨by linarith, by linarith⟩, by linarith, by linarith⟩
  have exact : n - x = n * (1 - p) ↔ x = n * p := ⟨fun _ => by linarith, fun _ => by linarith⟩
  rw [centredBet, centredBet, logCentred_flip]
  congr 1
  · exact propext inside
  · congr 1
    exact propext exact

/-! ## Tangents -/

/-- A minorant of `logCentred` that is linear in `x`, and in `p`. -/
private noncomputable def tangent (k n x p r s : ℝ) : ℝ :=
  (x + k * p) * log r + (n - x + k * (1 - p)) * log s + (n + k) * (1 - r * p - s * (1 - p)) -
    log (1 + n / k) / 2

private theorem le_mul_log_div {a b : ℝ} (ha : 0 < a) (hb : 0 < b) (hr : 0 < r) :
    a * log r + a - r * b ≤ a * log (a / b) := by
  have ratio : 0 < a / b := by positivity
  have below : a * log r ≤ a * (log (a / b) + r / (a / b) - 1) := by
    gcongr 1
    exact log_le_tangent hr ratio
  have cancel : a * (r / (a / b)) = r * b := by deduce [ne_of_gt ha, ne_of_gt hb]
  linarith

section

variable (hk : 0 < k) (hp : p ∈ Ioo 0 1) (hx : x ∈ Icc 0 n)
include hk hp hx

private theorem positives : 0 < x + k * p ∧ 0 < n - x + k * (1 - p) ∧ 0 < n + k ∧ 0 < 1 - p := by
  obtain ⟨⟨_, _⟩, _, _⟩ := And.intro hp hx
  exact ⟨by positivity, by positivity, by linarith, by linarith⟩

private theorem tangent_le (hr : 0 < r) (hs : 0 < s) :
    tangent k n x p r s ≤ logCentred k n x p := by
  obtain ⟨ones, zeros, size, miss⟩ := positives hk hp hx
  unfold tangent logCentred
  linarith only [le_mul_log_div ones (mul_pos size hp.1) hr,
    le_mul_log_div zeros (mul_pos size miss) hs]

/-- The tangent that touches at `x` and `p`. -/
private theorem exists_tangent : ∃ r s, 0 < r ∧ 0 < s ∧ r * ((n + k) * p) = x + k * p ∧
    s * ((n + k) * (1 - p)) = n - x + k * (1 - p) ∧ logCentred k n x p = tangent k n x p r s := by
  obtain ⟨ones, zeros, size, miss⟩ := positives hk hp hx
  have first := div_mul_cancel (x + k * p) (ne_of_gt (mul_pos size hp.1))
  have second := div_mul_cancel (n - x + k * (1 - p)) (ne_of_gt (mul_pos size miss))
  refine ⟨_, _, div_pos ones (mul_pos size hp.1), div_pos zeros (mul_pos size miss), first, second,
    ?_⟩
  unfold tangent logCentred
  generalize (x + k * p) / _ = r, (n - x + k * (1 - p)) / _ = s at first second
  linarith only [first, second]

/-! ## The bet is fair -/

private theorem logCentred_eq : logCentred k n x p =
    (x + k * p) * (log (x + k * p) - log p) +
      (n - x + k * (1 - p)) * (log (n - x + k * (1 - p)) - log (1 - p)) -
        (n + k + 1 / 2) * log (n + k) + log k / 2 := by
  obtain ⟨ones, zeros, size, miss⟩ := positives hk hp hx
  rw [logCentred, show 1 + n / k = (n + k) / k by deduce [ne_of_gt hk], log_div size hk,
    log_div ones (mul_pos size hp.1), log_div zeros (mul_pos size miss), log_mul size hp.1,
    log_mul size miss]
  ring

/-- What a success pays. -/
private theorem success_le : p * exp (logCentred k (n + 1) (x + 1) p) ≤
    exp (logCentred k n x p) * (x + k * p + 1 / 2) / (n + k + 1) := by
  obtain ⟨ones, -, size, -⟩ := positives hk hp hx
  have half : (0 : ℝ) < 1 / 2 := by positivity
  have more := mul_log_sub_mul_log_le (c := x + k * p + 1 / 2) half (by linarith)
  have longer := le_mul_log_sub_log (c := n + k + 1 / 2) half (by linarith)
  have up (u : ℝ) : u + 1 / 2 + 1 / 2 = u + 1 := by ring
  have down (u : ℝ) : u + 1 / 2 - 1 / 2 = u := by ring
  rw [up, down] at more longer
  have logs : log p + logCentred k (n + 1) (x + 1) p ≤
      logCentred k n x p + log (x + k * p + 1 / 2) - log (n + k + 1) := by
    rw [logCentred_eq hk hp hx, logCentred_eq hk hp ⟨by linarith [hx.1], by linarith [hx.2]⟩,
      show n + 1 - (x + 1) = n - x by ring, show x + 1 + k * p = x + k * p + 1 by ring,
      show n + 1 + k = n + k + 1 by ring]
    linarith only [more, longer]
  rwa [← exp_le_exp, exp_sub, exp_add, exp_add, exp_log hp.1, exp_log (by linarith),
    exp_log (by linarith)] at logs

/-- The bet is fair for ones and zeros. -/
private theorem bernoulli_step :
    p * exp (logCentred k (n + 1) (x + 1) p) + (1 - p) * exp (logCentred k (n + 1) x p) ≤
      exp (logCentred k n x p) := by
  obtain ⟨-, -, size, miss⟩ := positives hk hp hx
  have failure := success_le (n := n) (x := n - x) hk ⟨miss, by linarith [hp.1]⟩
    ⟨by linarith [hx.2], by linarith [hx.1]⟩
  rw [show n - x + 1 = n + 1 - x by ring, logCentred_flip, logCentred_flip] at failure
  calc _ ≤ _ := add_le_add (success_le hk hp hx) failure
    _ = exp (logCentred k n x p) := by deduce [show n + k + 1 ≠ 0 from ne_of_gt (by linarith)]

/-- It is convex in the reward. -/
private theorem convex_step (hy : y ∈ Icc 0 1) : exp (logCentred k (n + 1) (x + y) p) ≤
    y * exp (logCentred k (n + 1) (x + 1) p) + (1 - y) * exp (logCentred k (n + 1) x p) := by
  obtain ⟨⟨_, _⟩, _, _⟩ := And.intro hx hy
  obtain ⟨r, s, hr, hs, -, -, touches⟩ :=
    exists_tangent (n := n + 1) (x := x + y) hk hp ⟨by linarith, by linarith⟩
  have one := tangent_le (n := n + 1) (x := x + 1) hk hp ⟨by linarith, by linarith⟩ hr hs
  have zero := tangent_le (n := n + 1) (x := x) hk hp ⟨by linarith, by linarith⟩ hr hs
  calc exp (logCentred k (n + 1) (x + y) p)
      = exp (y * tangent k (n + 1) (x + 1) p r s + (1 - y) * tangent k (n + 1) x p r s) := by
        rw [touches]
        exact congrArg exp (by unfold tangent; ring)
    _ ≤ exp (y * logCentred k (n + 1) (x + 1) p + (1 - y) * logCentred k (n + 1) x p) := by gcongr
    _ ≤ _ := exp_convex hy.1 hy.2 _ _

end

open Classical in
theorem measurable_centredBet (k p : ℝ) (n : Nat) : Measurable (centredBet k p n) := by
  have logs : Measurable fun x => logCentred k n x p := by
    unfold logCentred
    measurability
  exact .ite (.and (.const _) (measurableSet_Icc _ _)) logs.exp.ofReal
    (.ite (measurableSet_eq measurable_id measurable_const) measurable_const measurable_const)

variable {P : Measure ℝ ℝ} [IsProbabilityMeasure P]

omit [IsProbabilityMeasure P] in
/-- A nonnegative variable with the mean `0` vanishes. -/
private theorem ae_eq_zero {f : ℝ → ℝ} (hf : Integrable f P) (nonneg : ∀ᵐ y ∂P, 0 ≤ f y)
    (mean : ∫ y, f y ∂P = 0) : ∀ᵐ y ∂P, f y = 0 := by
  have null : ∫⁻ y, ofReal (f y) ∂P = 0 := by
    rw [← ofReal_toReal hf.lintegral_ofReal_ne_top, ← integral_eq_lintegral_of_nonneg_ae nonneg,
      mean, ofReal_zero]
  exact (((lintegral_eq_zero_iff hf.measurable.ofReal).1 null).and nonneg).mono
    fun _ ⟨small, nonneg⟩ => le_antisymm (ofReal_eq_zero.1 small) nonneg

/-- A law on `[0, 1]` with the mean `0` or `1` is an atom. -/
private theorem ae_eq_mean (range : ∀ᵐ y ∂P, y ∈ Icc 0 1) (mean : ∫ y, y ∂P = p)
    (extreme : p ∉ Ioo 0 1) : ∀ᵐ y ∂P, y = p := by
  have integrable : Integrable (fun y => y) P := integrable_of_ae_mem measurable_id range
  by_cases pos : 0 < p
  · have top : 1 ≤ p := not_lt.1 fun small => extreme ⟨pos, small⟩
    refine (ae_eq_zero ((integrable_const p).sub integrable)
      (range.mono fun _ hy => by linarith [hy.2]) ?_).mono fun _ _ => by linarith
    simp [integral_sub (integrable_const p) integrable, mean]
  · refine (ae_eq_zero (integrable.sub (integrable_const p))
      (range.mono fun _ hy => by linarith [hy.1]) ?_).mono fun _ _ => by linarith
    simp [integral_sub integrable (integrable_const p), mean]

/-- The bet is fair to every law on `[0, 1]`, at its mean. -/
theorem isBet_centredBet (hk : 0 < k) (range : ∀ᵐ y ∂P, y ∈ Icc 0 1) (mean : ∫ y, y ∂P = p) :
    IsBet P (centredBet k p) where
  measurable := measurable_centredBet k p
  start := by
    unfold centredBet
    split
    next inside =>
      have miss : 0 < 1 - p := sub_pos.2 inside.1.2
      simp [logCentred, div_self (ne_of_gt (mul_pos hk inside.1.1)),
        div_self (ne_of_gt (mul_pos hk miss)), le_refl]
    next => simp [le_refl]
  step n x := by
    have size : (0 : ℝ) ≤ n := natCast_nonneg n
    rw [centredBet]
    split
    next inside =>
      obtain ⟨hp, hx⟩ := inside
      let win := exp (logCentred k (n + 1) (x + 1) p)
      let loss := exp (logCentred k (n + 1) x p)
      calc _ ≤ ofReal (loss + (win - loss) * ∫ y, y ∂P) := by
            refine lintegral_le_of_le_line (integrable_of_ae_mem measurable_id range)
              (range.mono fun y hy => ?_)
            have below : exp (logCentred k (n + 1) (x + y) p) ≤ loss + (win - loss) * y := by
              linarith [convex_step hk hp hx hy]
            rw [centredBet, natCast_add, natCast_one,
              if_pos ⟨hp, by linarith [hx.1, hy.1], by linarith [hx.2, hy.2]⟩]
            exact ⟨le_trans (exp_nonneg _) below, ofReal_le_ofReal below⟩
        _ ≤ _ := ofReal_le_ofReal (by rw [mean]; linarith [bernoulli_step hk hp hx])
    split
    next outside exact =>
      have extreme : p ∉ Ioo 0 1 := fun hp =>
        outside ⟨hp, by nlinarith only [exact, size, hp.1], by nlinarith only [exact, size, hp.2]⟩
      calc _ ≤ ∫⁻ _y, ofReal (exp (-(log (1 + n / k) / 2))) ∂P := by
            refine lintegral_mono_ae ((ae_eq_mean range mean extreme).mono fun y sure => ?_)
            rw [centredBet, natCast_add, natCast_one, if_neg (extreme ·.1),
              if_pos (by rw [exact, sure]; ring)]
            have longer : log (1 + n / k) ≤ log (1 + (n + 1) / k) := by gcongr; linarith
            exact ofReal_le_ofReal (exp_le_exp.2 (by linarith))
        _ ≤ _ := by simp [lintegral_const, le_refl]
    next => exact le_top _

/-! ## A lower mean makes a larger bet -/

private theorem least_le_centredBet (hk : 0 < k) (n : Nat) :
    ofReal (exp (-(log (1 + n / k) / 2))) ≤ centredBet k p n x := by
  unfold centredBet
  split
  next inside =>
    have flat := tangent_le hk inside.1 inside.2 zero_lt_one zero_lt_one
    rw [tangent, log_one] at flat
    exact ofReal_le_ofReal (exp_le_exp.2 (by linarith))
  split
  · exact le_refl _
  · exact le_top _

private theorem logCentred_anti (hk : 0 < k) (hp : p ∈ Ioo 0 1) (hL : L ∈ Ioo 0 1)
    (hx : x ∈ Icc 0 n) (le : p ≤ L) (low : n * L ≤ x) :
    logCentred k n x L ≤ logCentred k n x p := by
  obtain ⟨-, -, size, miss⟩ := positives hk hL hx
  obtain ⟨r, s, hr, hs, ones, zeros, touches⟩ := exists_tangent hk hL hx
  have large : 1 ≤ r := le_of_mul_le_mul_right (by linarith) (mul_pos size hL.1)
  have small : s ≤ 1 := le_of_mul_le_mul_right (by linarith) (mul_pos size miss)
  have prior : k ≤ s * (n + k) := le_of_mul_le_mul_right (by linarith [hx.2]) miss
  have up : k * log r ≤ (n + k) * (r - 1) := by
    have logarithm : log r ≤ r - 1 := by linarith [add_one_le_exp (log r), exp_log hr]
    have nonneg := log_nonneg large
    gcongr
    linarith [hx.1, hx.2]
  have down : k * -log s ≤ (n + k) * (1 - s) := by
    have negative : log s ≤ 0 := by simpa using log_le_log hs small
    have logarithm : s * -log s ≤ 1 - s := by
      have below := le_mul_log_div hs zero_lt_one zero_lt_one
      rw [log_one, show s / 1 = s by ring] at below
      linarith
    calc k * -log s ≤ s * (n + k) * -log s := by gcongr
      _ = (n + k) * (s * -log s) := by ring
      _ ≤ (n + k) * (1 - s) := by gcongr
  have slope : 0 ≤ (L - p) * ((n + k) * (r - s) - k * (log r - log s)) :=
    mul_nonneg (by linarith) (by linarith)
  calc logCentred k n x L = tangent k n x L r s := touches
    _ ≤ tangent k n x p r s := by unfold tangent; linarith only [slope]
    _ ≤ logCentred k n x p := tangent_le hk hp hx hr hs

open Interval in
/-- A lower bound on the bet against each mean up to `L`, for the kernel. -/
def centredFloor (k n : Nat) (x L : Rat) : Expr :=
  let term (a b : Rat) : Expr := .rat a * .log (.rat (a / b))
  let cost : Expr := .log (.rat (1 + n / k)) / 2
  if 0 < L ∧ n * L < x then
    .exp (.min 200 (term (x + k * L) ((n + k) * L) +
      term (n - x + k * (1 - L)) ((n + k) * (1 - L)) - cost))
  else .exp (-cost)

theorem value_centredFloor_le {k n : Nat} {x L : Rat} (hk : 0 < k) (hx : (x : ℝ) ∈ Icc 0 (n : ℝ))
    (le : p ≤ L) : ofReal ((centredFloor k n x L).value ℝ) ≤ centredBet (k : ℝ) p n x := by
  have prior : (0 : ℝ) < k := natCast_pos hk
  unfold centredFloor
  dsimp only
  split
  next low =>
    obtain ⟨pos, low⟩ : (0 : ℝ) < L ∧ n * (L : ℝ) < x := by exact_mod_cast low
    have size : (0 : ℝ) ≤ n := natCast_nonneg n
    have small : (L : ℝ) < 1 := by nlinarith only [low, hx.2, size]
    by_cases inside : 0 < p
    · have hp : p ∈ Ioo 0 1 := ⟨inside, by linarith⟩
      rw [centredBet, if_pos ⟨hp, hx⟩]
      refine ofReal_le_ofReal (exp_le_exp.2 (le_trans (min_le_right _ _) (le_trans (le_of_eq ?_)
        (logCentred_anti prior hp ⟨pos, small⟩ hx le (le_of_lt low)))))
      simp [logCentred, ratCast_add, ratCast_sub, ratCast_mul, ratCast_div, ratCast_one]
    · rw [centredBet, if_neg (inside ·.1.1), if_neg (by nlinarith only [low, le, size])]
      exact le_top _
  next =>
    simpa [ratCast_add, ratCast_div, ratCast_one] using
      least_le_centredBet (p := p) (x := (x : ℝ)) prior n

end Formal.Betting
