module

public import Formal.Certificate.Classifier.Defs
public import Formal.Certificate.Robustness.Check
public import Formal.Certificate.Table.Count
public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Interval.Expr

/-!
# The classifier certificate: its checker

The VC bound takes a count of the errors and one interval comparison. A Wasserstein bound takes a
rational above its radius, and the ramp of the robustness certificate.
-/

@[expose] public section

namespace Formal.Certificate.Classifier

open ENNReal Interval Tactic Wasserstein
open scoped NatExponent

/-- What the search found for the best of the Wasserstein bounds. -/
structure Hint where
  /-- Which cost of a flip. -/
  j : Fin 8
  /-- Which bound on the intercept. -/
  i : Fin 5
  /-- A rational that is at least the confidence radius. -/
  radius : Rat
  /-- A bound on the norm of the weights. -/
  norm : Rat
  /-- The ramp that bounds the worst risk. -/
  ramp : Robustness.Ramp

/-- What is summed over the rows: their number, their excess, the errors and the ramp. -/
noncomputable def statistics (S : Scorer) (ramp : Robustness.Ramp) : List (Nat → Nat) :=
  [fun _ => 1, S.excess, S.below 1, fun row => ramp.height (S.right row)]

/-- Whether `v` is at least the VC bound, for `k` errors in `m` rows of `n` features. -/
def checkVC (δ : Rat) (n m k : Nat) (v : Rat) : Bool :=
  n + 1 ≤ m && Expr.le 96 (k / m + Expr.sqrt
    (2 / m * ((n + 1) * (Expr.log (m / (n + 1)) + 1) + Expr.log (1 / .rat δ)))) (.rat v)

/-- Whether `v` is at least the Wasserstein bound of the hint, whose ramp totals `sum`. -/
def checkRadius (S : Scorer) (R δ : Rat) (h : Hint) (m sum : Nat) (v : Rat) : Bool :=
  let κ := R / (2 ^ h.j.val : Nat)
  let B := R * h.i.val / 4
  let square := natSum (fun j => (S.model.weights.getD j 0).natAbs ^ 2) S.layout.features
  (S.model.intercept.natAbs ^ 2 : Nat) ≤ B * B * square &&
    S.model.dualNormAtMost .two S.layout.features h.norm && 0 ≤ h.radius &&
    Expr.le 96 ((2 * (.rat R + .rat B) + Expr.min (.rat κ) (.rat R + .rat B) *
      (1 + Expr.sqrt (Expr.log (1 / (.rat δ / 40)) / 2))) / Expr.sqrt m) (.rat h.radius) &&
    h.ramp.shows κ h.radius h.norm (S.layout.places + S.model.places) m sum v

/-- The checker, given the totals of the statistics. -/
def check (S : Scorer) (bound : Option Rat) (confidence lower upper : Rat) (h : Hint)
    (m k sum : Nat) : Bool :=
  let δ := 1 - confidence
  S.fits && 1 ≤ m && 0 < δ && δ < 1 && lower ≤ 0 && bound.all (0 < ·) && (1 ≤ upper ||
    match bound with
    | none => checkVC δ S.layout.features m k upper
    | some R =>
      checkVC (δ / 2) S.layout.features m k upper || checkRadius S R (δ / 2) h m sum upper)

variable {ℝ : Type} [Reals ℝ] {S : Scorer} {rows : List Nat} {δ R v : Rat} {h : Hint}

/-- What `checkVC` accepts is at least the VC bound. -/
theorem checkVC_sound (fits : S.fits = true) (excess : total S.excess rows = 0)
    (accepted : checkVC δ S.layout.features rows.length (total (S.below 1) rows) v = true) :
    AboveVC (ratCast δ) (sample ℝ S.layout rows) (.of (S.model.vector ℝ S.layout.features))
      (S.model.bias ℝ) (ratCast v) := by
  simp only [checkVC, Bool.and_eq_true, decide_eq_true_eq] at accepted
  have bound := Expr.le_sound ℝ accepted.2
  simp only [Expr.value_add, Expr.value_div, Expr.value_mul, Expr.value_sqrt, Expr.value_log,
    Expr.value_natCast, Expr.value_ofNat, Expr.value_rat] at bound
  refine ⟨accepted.1, le_trans (add_le_add (div_le_div_of_nonneg_right
    (natCast_le.2 (ncard_le_total fun i wrong uncounted => ?_)) (natCast_nonneg _))
    (le_refl _)) bound⟩
  exact not_le.2 (Scorer.le_margin (ℝ := ℝ) fits (total_eq_zero excess _ (List.getElem_mem _))
    uncounted).1 wrong

private theorem natAbs_sq (z : Int) : ((z.natAbs : Nat) : ℝ) ^ 2 = (z : ℝ) ^ 2 := by
  rw [← sq_abs (z : ℝ), abs_intCast_eq]

private theorem abs_bias_le {M : Model} {n : Nat} {B : ℝ} (hB : 0 ≤ B)
    (small : ((M.intercept.natAbs ^ 2 : Nat) : ℝ) ≤
      B * B * natSum (fun j => (M.weights.getD j 0).natAbs ^ 2) n) :
    |M.bias ℝ| ≤ B * ‖EuclideanSpace.of (M.vector ℝ n)‖ := by
  refine le_of_sq_le_sq ?_ (by positivity)
  simp only [cast_natSum, natCast_pow, natAbs_sq] at small
  rw [sq_abs, mul_pow, EuclideanSpace.norm_of, ← normSq, sq_sqrt (normSq_nonneg _), normSq, dot]
  simp only [Model.bias, Model.vector, div_eq_mul_inv, ← pow_two, mul_pow, ← sum_mul] at small ⊢
  rw [← mul_assoc]
  exact mul_le_mul_of_nonneg_right small (sq_nonneg _)

/-- What `checkRadius` accepts is at least one of the Wasserstein bounds. -/
theorem checkRadius_sound (fits : S.fits = true) (excess : total S.excess rows = 0) (hR : 0 < R)
    (accepted : checkRadius S R δ h rows.length
      (total (fun row => h.ramp.height (S.right row)) rows) v = true) :
    AboveRadius (ratCast R) (ratCast δ) (sample ℝ S.layout rows)
      (.of (S.model.vector ℝ S.layout.features)) (S.model.bias ℝ) (ratCast v) := by
  simp only [checkRadius, Bool.and_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨⟨⟨⟨small, bounded⟩, hε⟩, wide⟩, shown⟩ := accepted
  have worst := (Robustness.Ramp.shows_sound (ξ := sample ℝ S.layout rows) (b := S.model.bias ℝ)
    (β := innerDual (.of (S.model.vector ℝ S.layout.features)))
    (div_nonneg (le_of_lt hR) (natCast_nonneg _)) hε
    (by rw [opNorm_innerDual]; exact Model.conjugate_le bounded)
    (fun i => by
      rw [pow_add]
      exact Scorer.right_eq fits (total_eq_zero excess _ (List.getElem_mem _))) shown).2
  have wide := Expr.le_sound ℝ wide
  rw [← ratCast_le (K := ℝ)] at small
  rw [← ratCast_lt (K := ℝ), ratCast_zero] at hR
  simp only [Expr.value_add, Expr.value_div, Expr.value_mul, Expr.value_sqrt, Expr.value_log,
    Expr.value_min, Expr.value_natCast, Expr.value_ofNat, Expr.value_rat, ratCast_div, ratCast_mul,
    ratCast_natCast, ratCast_ofNat] at wide worst small
  rw [natCast_pow, natCast_ofNat] at wide worst
  refine ⟨h.j, h.i, abs_bias_le (by positivity) small, le_trans ?_ worst⟩
  exact iSup_le fun Q => iSup_le fun inside => le_iSup_of_le Q
    (le_iSup_of_le ⟨inside.1, le_trans inside.2 (ofReal_le_ofReal wide)⟩ (le_refl _))

end Formal.Certificate.Classifier
