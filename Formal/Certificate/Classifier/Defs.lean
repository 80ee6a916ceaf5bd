module

public import Formal.Certificate.Linear.Defs
public import Formal.Foundation.Measure.EuclideanSpace
public import Formal.VapnikChervonenkis.Bounds.Defs
public import Formal.Wasserstein.Radius.Defs

/-!
# The classifier certificate: its claim

The model may have been fitted to the rows, so the procedure covers all linear classifiers at once.
With no bound on the features it has the VC bound alone. With a bound `R` it may take the least of
that and of forty Wasserstein bounds, and pays half of `1 - confidence` for each of the two kinds.

The model's scaling may have been fitted to the rows too. So the claim is about the features as the
rows have them, of which a model that scales is just another linear classifier (`unscaled`).
-/

@[expose] public section

namespace Formal.Certificate.Classifier

open ENNReal Wasserstein
open VapnikChervonenkis.Bounds (frequency)

variable {ℝ : Type} [Reals ℝ] {n m : Nat}

/-- `v` is at least the VC bound at the level `δ`. A margin of `0` counts as an error. -/
def AboveVC (δ : ℝ) (ξ : Fin m → EuclideanSpace ℝ n × Bool) (w : EuclideanSpace ℝ n) (b v : ℝ) :
    Prop :=
  n + 1 ≤ m ∧ frequency {z | affineMargin (innerDual w) b z ≤ 0} ξ +
    sqrt (2 / m * ((n + 1) * (log ((m : ℝ) / (n + 1)) + 1) + log (1 / δ))) ≤ v

/-- `v` is at least the worst risk over a ball of the confidence radius, at the level `δ / 40`, for
one of eight costs `κ` of a flip and one of five bounds `B` on the intercept. -/
def AboveRadius (R δ : ℝ) (ξ : Fin m → EuclideanSpace ℝ n × Bool) (w : EuclideanSpace ℝ n)
    (b v : ℝ) : Prop :=
  ∃ (j : Fin 8) (i : Fin 5), let κ : ℝ := R / 2 ^ j.val; let B : ℝ := R * i.val / 4
    |b| ≤ B * ‖w‖ ∧
      worstRiskAffine κ (confidenceRadius κ R B (δ / 40) m) ξ (innerDual w) b ≤ ofReal v

/-- The procedure may print `v` for the sample `ξ` and the classifier `w`, `b`. -/
def Passes (bound : Option Rat) (δ : ℝ) (ξ : Fin m → EuclideanSpace ℝ n × Bool)
    (w : EuclideanSpace ℝ n) (b v : ℝ) : Prop :=
  1 ≤ v ∨ match bound with
    | none => AboveVC δ ξ w b v
    | some R => AboveVC (δ / 2) ξ w b v ∨ AboveRadius (ratCast R) (δ / 2) ξ w b v

/-- The model with the same scores that scales no feature. -/
def unscaled (M : Linear) : Linear where
  scalings := M.scalings.map fun _ => {}
  weights := M.scalings.zipWith (fun s w => w * s.factor) M.weights
  intercept :=
    M.intercept - (M.scalings.zipWith (fun s w => w * s.factor * s.center) M.weights).sum

/-- The rows as labelled points of Euclidean space. -/
def sample (ℝ : Type) [Reals ℝ] (M : Linear) (rows : List (List Rat)) :
    Fin rows.length → EuclideanSpace ℝ M.features × Bool :=
  fun i => (.of (M.point ℝ rows[i]), label rows[i])

/-- The procedure may print `upper` for these rows and this model. And for every distribution that
obeys the bound on the features, if one is given, with probability at least `confidence`, all that
it may print for any linear classifier bounds that classifier's true risk. -/
def Claim (ℝ : Type) [Reals ℝ] (rows : List (List Rat)) (model : Linear) (bound : Option Rat)
    (confidence lower upper : Rat) : Prop :=
  let M := unscaled model
  let δ : ℝ := 1 - confidence
  lower ≤ 0 ∧ Passes bound δ (sample ℝ M rows) (.of (M.vector ℝ)) M.intercept upper ∧
  ∀ (P : Measure ℝ (EuclideanSpace ℝ M.features × Bool)) [IsProbabilityMeasure P],
    (∀ R ∈ bound, ∀ᵐ z ∂P, ‖z.1‖ ≤ ratCast R) →
    WithProbability (P.iid rows.length) confidence fun ξ =>
      ∀ w b v, Passes bound δ ξ w b v → riskAffine P (innerDual w) b ≤ ofReal v

end Formal.Certificate.Classifier
