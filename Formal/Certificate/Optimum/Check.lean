module

public import Formal.Certificate.Optimum.Minorant
public import Formal.Certificate.Optimum.Probability
public import Formal.Certificate.Table.Score
public import Formal.Certificate.Table.Weighted
public import Formal.Foundation.Real.RatCast

/-!
# The optimum certificate: its checker

The gradient of the log-loss is the mean of the rows, each times its predicted probability less its
label. So the checker totals the rows with three weights: the label, the model's probability, and
the probability after a hinted shift of the intercept. The rest is exact rational arithmetic.
-/

@[expose] public section

namespace Formal.Certificate.Optimum

open Tactic
open scoped FinIndex NatExponent

/-- The label of a row, as a probability in units of `2⁻⁶⁴`. -/
noncomputable def observed (S : Scorer) (row : Nat) : Nat :=
  (Nat.ble S.top row).rec (nat_lit 0) (nat_lit 0x10000000000000000)

/-- How many units of a score make `1`. -/
def scoreUnit (S : Scorer) : Nat := 10 ^ S.layout.places * 10 ^ S.model.places

/-- The probability that the model predicts, if `raise - drop` units are added to its score. -/
noncomputable def predicted (S : Scorer) (raise drop row : Nat) : Nat :=
  probability (scoreUnit S) (Nat.add (S.up row) raise) (Nat.add (S.down row) drop)

/-- A row times its weight. -/
def weighted (c : Nat → Nat) (row : Nat) : Nat := Nat.mul (c row) row

/-- What is summed over the rows: their number, their excess, and for each of the three weights,
the weight and the weighted row. -/
noncomputable def statistics (S : Scorer) (raise drop : Nat) : List (Nat → Nat) :=
  [fun _ => 1, S.excess, observed S, weighted (observed S), predicted S 0 0,
    weighted (predicted S 0 0), predicted S raise drop, weighted (predicted S raise drop)]

/-- The two totals of one weight. -/
structure Sums where
  /-- The total weight. -/
  weight : Nat
  /-- The weighted total of the packed rows. -/
  rows : Nat

/-- The totals of the weight `c`. -/
noncomputable def Sums.of (c : Nat → Nat) (rows : List Nat) : Sums :=
  ⟨total c rows, total (weighted c) rows⟩

/-- Whether no digit of the weighted total can have overflowed. -/
def Sums.fits (s : Sums) (S : Scorer) : Bool := s.weight * 2 ^ S.bits < S.base

section Field

variable (K : Type) [OrderedField K] (S : Scorer) (n : Nat)

/-- The weighted total of the feature `j`. -/
def Sums.feature (s : Sums) (L : Layout) (j : Nat) : K :=
  ((digit L.width s.rows j : K) - L.offset * s.weight) / 10 ^ L.places

/-- The derivative in the intercept, from the totals of the labels and of the predictions. -/
def slope (y p : Sums) : K := ((p.weight : K) - y.weight) / 2 ^ 64 / n

variable {K}

/-- The gradient in the weights, from the same totals. -/
def weightSlope (r : K) (y p : Sums) : Fin S.layout.features → K := fun j =>
  r * S.model.vector K _ j + (p.feature K S.layout j - y.feature K S.layout j) / 2 ^ 64 / n

/-- The bound of `Minorant.gain_le`, with the share `θ` for the shifted predictions `q`. -/
def gapBound (r θ : K) (raise drop : Nat) (y p q : Sums) : K :=
  normSq ((1 - θ) • weightSlope S n r y p + θ • weightSlope S n r y q) / (2 * r) +
    θ * (((raise : K) - drop) / scoreUnit S) * (slope K n y q - slope K n y p) +
    (1 + θ) * (1 / 2 ^ 50)

end Field

/-- The checker, given the totals of the statistics. -/
def check (S : Scorer) (l2 lower upper θ : Rat) (raise drop n : Nat) (y p q : Sums) : Bool :=
  S.fits && y.fits S && p.fits S && q.fits S && 1 ≤ n && 0 < l2 && 0 ≤ θ && θ ≤ 1 && lower ≤ 0 &&
    (S.model.intercept = 0 || (1 - θ) * slope Rat n y p + θ * slope Rat n y q = 0) &&
    gapBound S n l2 θ raise drop y p q ≤ upper

variable {ℝ : Type} [Reals ℝ] {S : Scorer} {rows : List Nat}

private theorem cast_slope (n : Nat) (y p : Sums) : ratCast (slope Rat n y p) = slope ℝ n y p := by
  simp only [slope, ratCast_div, ratCast_sub, ratCast_natCast, ratCast_pow, ratCast_ofNat]

private theorem cast_gapBound (n : Nat) (r θ : Rat) (raise drop : Nat) (y p q : Sums) :
    (ratCast (gapBound S n r θ raise drop y p q) : ℝ) =
      gapBound S n (ratCast r) (ratCast θ) raise drop y p q := by
  have sums {m : Nat} (f : Fin m → Rat) : (ratCast (sum f) : ℝ) = ∑ i, ratCast (f i) := by
    induction m with
    | zero => exact ratCast_zero
    | succ m ih => rw [sum_castSucc, ratCast_add, ih, sum_castSucc]
  simp only [gapBound, normSq, dot, add_apply, smul_apply, weightSlope, Sums.feature, Model.vector,
    sums, cast_slope, ratCast_add, ratCast_mul, ratCast_div, ratCast_sub, ratCast_natCast,
    ratCast_intCast, ratCast_pow, ratCast_ofNat]

variable (fits : S.fits = true) (small : ∀ row ∈ rows, S.excess row = 0)

include fits small

private theorem feature_eq {c : Nat → Nat} (room : (Sums.of c rows).fits S = true)
    (j : Fin S.layout.features) :
    (Sums.of c rows).feature ℝ S.layout j =
      ∑ i : Fin rows.length, c rows[i] * S.layout.point ℝ rows[i] j := by
  have digits : digit S.layout.width (total (weighted c) rows) j = _ :=
    digit_total (fun i h row inside => Scorer.digit_le fits (small row inside) (by omega))
      (of_decide_eq_true room)
  simp only [Sums.feature, Sums.of]
  rw [digits, cast_total, cast_total, mul_sum, ← sum_sub_distrib, sum_div]
  refine sum_congr fun i => ?_
  rw [Layout.point, natCast_mul]
  simp only [div_eq_mul_inv]
  ring

/-- The residual of a row is the slope of a line below its loss. -/
private theorem residual_line (raise drop : Nat) {row : Nat} (inside : row ∈ rows) (u : ℝ) :
    let z := S.score ℝ row + ((raise : ℝ) - drop) / scoreUnit S
    logisticLoss (labelSign (S.layout.label row) * z) +
      ((predicted S raise drop row : ℝ) - observed S row) / 2 ^ 64 * (u - z) - 1 / 2 ^ 50 ≤
        logisticLoss (labelSign (S.layout.label row) * u) := by
  intro z
  have unit : (scoreUnit S : ℝ) = S.unit ℝ := by
    simp only [scoreUnit, Scorer.unit, natCast_mul, natCast_pow, natCast_ofNat]
  have pos : 0 < scoreUnit S := Nat.mul_pos (Nat.pow_pos (by decide)) (Nat.pow_pos (by decide))
  have line : _ + (predicted S raise drop row : ℝ) / _ * _ - _ ≤ _ :=
    probability_tangent (up := S.up row + raise) (down := S.down row + drop) (z := z) pos (by
      rw [mul_add, mul_div_cancel _ (ne_of_gt (natCast_pos pos)), unit,
        Scorer.score_eq fits (small row inside), natCast_add, natCast_add]
      ring) u
  rw [observed, Scorer.label_eq]
  cases Nat.ble S.top row
  · change logisticLoss (-1 * z) + (_ - ((0 : Nat) : ℝ)) / _ * _ - _ ≤ logisticLoss (-1 * u)
    rwa [neg_mul, neg_mul, one_mul, one_mul, natCast_zero, sub_zero]
  · -- A `change` to `2 ^ 64` would be slow here.
    dsimp only
    rw [logisticLoss_neg, logisticLoss_neg] at line
    rw [show (labelSign true : ℝ) = 1 from rfl, one_mul, one_mul,
      show 0x10000000000000000 = 2 ^ 64 from rfl, natCast_pow, natCast_ofNat]
    linarith only [line]

/-- The totals give a minorant at the shifted intercept. -/
private theorem minorant (nonempty : 1 ≤ rows.length) (r : ℝ) (raise drop : Nat)
    (labels : (Sums.of (observed S) rows).fits S = true)
    (room : (Sums.of (predicted S raise drop) rows).fits S = true) :
    Minorant (objective S.layout rows r) r (1 / 2 ^ 50) (S.model.vector ℝ _)
      (S.model.bias ℝ + ((raise : ℝ) - drop) / scoreUnit S)
      (weightSlope S rows.length r (.of (observed S) rows) (.of (predicted S raise drop) rows))
      (slope ℝ rows.length (.of (observed S) rows) (.of (predicted S raise drop) rows)) := by
  let ρ (i : Fin rows.length) : ℝ :=
    ((predicted S raise drop rows[i] : ℝ) - observed S rows[i]) / 2 ^ 64
  have intercept : slope ℝ rows.length (.of (observed S) rows) (.of (predicted S raise drop) rows) =
      average (List.finRange _) ρ := by
    simp only [slope, Sums.of, average_finRange, cast_total, ρ, ← sum_div, sum_sub_distrib]
  have weights : weightSlope S rows.length r (.of (observed S) rows)
      (.of (predicted S raise drop) rows) = r • S.model.vector ℝ _ +
        vectorAverage (List.finRange _) fun i => ρ i • S.layout.point ℝ rows[i] := by
    funext j
    rw [weightSlope, feature_eq fits small labels, feature_eq fits small room]
    simp only [add_apply, smul_apply, vectorAverage, average_finRange, ρ, Lean.Grind.Field.div_mul,
      ← sum_div, sub_mul, sum_sub_distrib]
  rw [intercept, weights]
  refine minorant_objective nonempty fun i u => ?_
  rw [← add_assoc]
  exact residual_line fits small raise drop (List.getElem_mem _) u

omit fits in
/-- What the checker accepts is true. -/
theorem claim_of_check {l2 lower upper θ : Rat} {raise drop : Nat}
    (accepted : check S l2 lower upper θ raise drop rows.length (.of (observed S) rows)
      (.of (predicted S 0 0) rows) (.of (predicted S raise drop) rows) = true) :
    Claim ℝ S.layout rows S.model l2 lower upper := by
  simp only [check, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, and_assoc,
    ← ratCast_le (K := ℝ), ← ratCast_lt (K := ℝ), ← ratCast_inj (K := ℝ), ratCast_zero, ratCast_one,
    ratCast_add, ratCast_mul, ratCast_sub, cast_slope, cast_gapBound] at accepted
  obtain ⟨fits, labels, first, second, nonempty, hr, hθ, share, low, level, bound⟩ := accepted
  have here := minorant fits small nonempty (ratCast l2 : ℝ) 0 0 labels first
  have there := minorant fits small nonempty (ratCast l2 : ℝ) raise drop labels second
  rw [sub_self, zero_div, add_zero] at here
  have none (zero : S.model.intercept = 0) : S.model.bias ℝ = 0 := by
    rw [Model.bias, zero, intCast_zero, zero_div]
  refine ⟨nonempty, ⟨S.model.vector ℝ _, _, none, by simpa using low⟩, fun v c rival => ?_⟩
  refine le_trans (here.gain_le there hr hθ share ?_) bound
  obtain zero | level := level
  · rw [rival zero, none zero, sub_self, mul_zero]
  · rw [level, zero_mul]

end Formal.Certificate.Optimum
