module

public import Formal.Certificate.Linear.Defs
public import Formal.Wasserstein.Shift.Defs

/-!
# The shift certificate: its claim

The procedure tries ten thresholds, which depend on `κ` and `ε` alone, and pays a tenth of
`1 - confidence` for each.
-/

@[expose] public section

namespace Formal.Certificate.Shift

open ENNReal Wasserstein

/-- Threshold `j`: the radius doubled `j + 1` times, and at most `κ`. The radius counts as at least
`10⁻¹²`, so that the threshold is positive. -/
def threshold (κ ε : Rat) (j : Fin 10) : Rat := min κ (max ε (1 / 10 ^ 12) * 2 ^ (j.val + 1))

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {n : Nat}

/-- The procedure may print `v` for the sample `ξ`: it is at least `1`, or at least `u + ε / t` for
a threshold `t` and an upper binomial endpoint `u` for the number of rows that are fragile at it. -/
def Passes (κ ε confidence : Rat) (β : Dual ℝ V) (b : ℝ) (ξ : Fin n → V × Bool) (v : ℝ) : Prop :=
  1 ≤ v ∨ ∃ j u, let t : ℝ := ratCast (threshold κ ε j)
    UpperOK n (fragileCount (ratCast κ) β b t ξ) ((1 - ratCast confidence) / 10) u ∧
      u + ratCast ε / t ≤ v

/-- The procedure may print `upper` for these rows, as the model scales them. And for every
distribution `P` of the scaled rows, with probability at least `confidence`, all that it may print
bounds the model's risk under every distribution within `ε` of `P`. -/
def Claim (ℝ : Type) [Reals ℝ] (rows : List (List Rat)) (M : Linear) (p : PNorm)
    (κ ε confidence lower upper : Rat) : Prop :=
  let β := PSpace.dual p (M.vector ℝ)
  lower ≤ 0 ∧ Passes κ ε confidence β M.intercept (M.sample ℝ p rows) upper ∧
  ∀ (P : Measure ℝ (PSpace ℝ p M.features × Bool)) [IsProbabilityMeasure P],
    WithProbability (P.iid rows.length) confidence fun ξ =>
      ∀ v, Passes κ ε confidence β M.intercept ξ v →
        ∀ Q ∈ ball (κ : ℝ) ε P, riskAffine Q β M.intercept ≤ ofReal v

end Formal.Certificate.Shift
