module

public import Formal.Certificate.Classifier.Defs
public import Formal.Certificate.Linear.Norm
public import Formal.Certificate.Linear.Ramp
public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Interval.Expr

/-!
# The classifier certificate: its checker

The VC bound takes a count of the errors and one interval comparison. A Wasserstein bound takes a
rational above its radius, and a ramp.
-/

@[expose] public section

namespace Formal.Certificate.Classifier

open ENNReal Interval Tactic Wasserstein
open scoped NatExponent

/-- What the search found. All but the scorer are for the best of the Wasserstein bounds. -/
structure Hint where
  /-- The scores in fixed point. -/
  scorer : Scorer
  /-- Which cost of a flip. -/
  j : Fin 8
  /-- Which bound on the intercept. -/
  i : Fin 5
  /-- A rational that is at least the confidence radius. -/
  radius : Rat
  /-- A bound on the norm of the weights. -/
  norm : Rat
  /-- The ramp that bounds the worst risk. -/
  ramp : Ramp

/-- The rows of a block that may be errors, and its tally under the ramp. -/
noncomputable def summary (h : Hint) (b : Block) : Tally × Tally :=
  (h.scorer.tally false 1 b, h.scorer.tally false h.ramp.reach b)

/-- `v` is at least the VC bound at the level `δ`, for `k` errors in `m` rows of `n` features. -/
structure AcceptsVC (δ : Rat) (n m k : Nat) (v : Rat) : Prop where
  /-- There are as many rows as the VC dimension. -/
  many : n + 1 ≤ m
  /-- Intervals show that the bound is at most `v`. -/
  bound : Expr.le 96 (k / m + Expr.sqrt
    (2 / m * ((n + 1) * (Expr.log (m / (n + 1)) + 1) + Expr.log (1 / .rat δ)))) (.rat v)

instance {δ n m k v} : Decidable (AcceptsVC δ n m k v) := decide_conditions [many, bound]

/-- `v` is at least the Wasserstein bound of the hint, for the cost `κ` of a flip, the bound `B` on
the intercept, and this tally of `m` rows. -/
structure AcceptsRadius (h : Hint) (M : Linear) (R δ κ B : Rat) (m : Nat) (tally : Tally)
    (v : Rat) : Prop where
  /-- The intercept is at most `B` times the norm of the weights. -/
  intercept : M.intercept ^ 2 ≤ B ^ 2 * M.squares
  /-- The hint bounds that norm. -/
  norm : M.dualNormAtMost .two h.norm
  /-- The hinted radius is not negative. -/
  nonneg : 0 ≤ h.radius
  /-- Intervals show that it is at least the confidence radius. -/
  wide : Expr.le 96 ((2 * (.rat R + .rat B) + Expr.min (.rat κ) (.rat R + .rat B) *
    (1 + Expr.sqrt (Expr.log (1 / (.rat δ / 40)) / 2))) / Expr.sqrt m) (.rat h.radius)
  /-- The ramp bounds the worst risk at that radius. -/
  ramp : h.ramp.Accepts κ h.radius h.norm h.scorer.unit m tally v

instance {h M R δ κ B m tally v} : Decidable (AcceptsRadius h M R δ κ B m tally v) :=
  decide_conditions [intercept, norm, nonneg, wide, ramp]

/-- The checker, given the summaries of the blocks. -/
structure Accepts (h : Hint) (T : Table) (M : Linear) (bound : Option Rat)
    (confidence lower upper : Rat) (values : List (Tally × Tally)) : Prop where
  /-- The scorer stands for the model. -/
  scorer : h.scorer.Accepts M T
  /-- There is a row. -/
  nonempty : 1 ≤ T.size
  /-- The confidence is strictly between `0` and `1`. -/
  level : 0 < confidence ∧ confidence < 1
  /-- The lower bound is empty. -/
  empty : lower ≤ 0
  /-- A bound on the features is positive. -/
  positive : ∀ R ∈ bound, 0 < R
  /-- The upper bound is empty, or at least the VC bound, or at least the Wasserstein bound. -/
  shown : 1 ≤ upper ∨
    AcceptsVC (if bound.isSome then (1 - confidence) / 2 else 1 - confidence) M.features T.size
      (Tally.total (values.map (·.1))).count upper ∨
    ∃ R ∈ bound, AcceptsRadius h M R ((1 - confidence) / 2) (R / 2 ^ h.j.val) (R * h.i.val / 4)
      T.size (.total (values.map (·.2))) upper

instance {h T M bound confidence lower upper values} :
    Decidable (Accepts h T M bound confidence lower upper values) :=
  decide_conditions [scorer, nonempty, level, empty, positive, shown]

variable {ℝ : Type} [Reals ℝ] {T : Table} {M : Linear} {δ R v : Rat} {h : Hint}

/-- What `AcceptsVC` accepts is at least the VC bound. -/
theorem AcceptsVC.sound (scorer : h.scorer.Accepts M T) (accepted : AcceptsVC δ M.features
      T.rows.length (Tally.total (T.blocks.map (h.scorer.tally false 1))).count v) :
    AboveVC (δ : ℝ) (sample ℝ M T.rows) (.of (M.vector ℝ)) M.intercept v := by
  have bound := Expr.le_sound ℝ accepted.bound
  simp only [Expr.value_add, Expr.value_div, Expr.value_mul, Expr.value_sqrt, Expr.value_log,
    Expr.value_natCast, Expr.value_ofNat, Expr.value_rat] at bound
  refine ⟨accepted.many, le_trans ?_ bound⟩
  rw [VapnikChervonenkis.Bounds.frequency]
  gcongr
  refine (Scorer.tally_of (ℝ := ℝ) scorer false 1).ncard_le Nat.one_pos fun i wrong => ?_
  calc h.scorer.unit * M.margin ℝ T.rows[i]
    _ ≤ h.scorer.unit * 0 := mul_le_mul_of_nonneg_left wrong (natCast_nonneg _)
    _ < (1 : Nat) := by simpa using zero_lt_one

/-- What `AcceptsRadius` accepts is at least one of the Wasserstein bounds. -/
theorem AcceptsRadius.sound (scorer : h.scorer.Accepts M T) (hR : 0 < R)
    (accepted : AcceptsRadius h M R δ (R / 2 ^ h.j.val) (R * h.i.val / 4) T.rows.length
      (.total (T.blocks.map (h.scorer.tally false h.ramp.reach))) v) :
    AboveRadius (R : ℝ) δ (sample ℝ M T.rows) (.of (M.vector ℝ)) M.intercept v := by
  have worst := (accepted.ramp.sound (ξ := sample ℝ M T.rows) (b := (M.intercept : ℝ))
    (β := innerDual (.of (M.vector ℝ))) accepted.nonneg scorer.unit
    (by rw [opNorm_innerDual]; exact Linear.conjugate_le scorer.lengths.2 accepted.norm)
    (Scorer.tally_of scorer false _)).2
  have wide := Expr.le_sound ℝ accepted.wide
  have small := (ratCast_le (K := ℝ)).2 accepted.intercept
  rw [← ratCast_lt (K := ℝ), ratCast_zero] at hR
  simp only [Expr.value_add, Expr.value_div, Expr.value_mul, Expr.value_sqrt, Expr.value_log,
    Expr.value_min, Expr.value_natCast, Expr.value_ofNat, Expr.value_rat, ratCast_div, ratCast_mul,
    ratCast_pow, ratCast_natCast, ratCast_ofNat] at wide worst small
  refine ⟨h.j, h.i, le_of_sq_le_sq ?_ (by positivity), le_trans ?_ worst⟩
  · rwa [sq_abs, mul_pow, EuclideanSpace.norm_of, ← normSq, sq_sqrt (normSq_nonneg _),
      ← Linear.cast_squares scorer.lengths.2]
  · exact iSup_le fun Q => iSup_le fun inside => le_iSup_of_le Q
      (le_iSup_of_le ⟨inside.1, le_trans inside.2 (ofReal_le_ofReal wide)⟩ (le_refl _))

end Formal.Certificate.Classifier
