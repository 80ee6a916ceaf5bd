module

public import Formal.Certificate.Shift.Defs
public import Formal.Foundation.Calculus.Tactic
public import Formal.Wasserstein.Shift.Results

/-!
# The shift certificate: the confidence of its procedure

A union bound over the ten thresholds.
-/

@[expose] public section

namespace Formal.Certificate.Shift

open ENNReal Tactic Wasserstein

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {κ ε confidence : Rat}

/-- Each threshold is in `(0, κ]`. -/
theorem threshold_mem (hκ : 0 < κ) (j : Fin 10) :
    (0 : ℝ) < ratCast (threshold κ ε j) ∧ (ratCast (threshold κ ε j) : ℝ) ≤ ratCast κ := by
  rw [← ratCast_zero, ratCast_lt, ratCast_le]
  exact ⟨lt_min hκ (mul_pos (lt_of_lt_of_le (by decide +kernel) (le_max_right ε (1 / 10 ^ 12)))
    (pow_pos zero_lt_two _)), min_le_left _ _⟩

/-- The procedure has the confidence that it states. -/
theorem coverage (hκ : 0 < κ) (hε : 0 ≤ ε) (small : confidence ≤ 1) (β : Dual ℝ V) (b : ℝ) (n : Nat)
    (P : Measure ℝ (V × Bool)) [IsProbabilityMeasure P] :
    WithProbability (P.iid n) (ratCast confidence) fun ξ => ∀ v, Passes κ ε confidence β b ξ v →
      ∀ Q ∈ ball (ratCast κ) (ratCast ε) P, riskAffine Q β b ≤ ofReal v := by
  have range := threshold_mem (ℝ := ℝ) (ε := ε) hκ
  rw [← ratCast_le (K := ℝ)] at hε small
  rw [ratCast_zero] at hε
  rw [ratCast_one] at small
  have covers := risk_under_shift_thresholds P (a := (1 - ratCast confidence) / 10)
    (le_trans (le_of_lt (range 0).1) (range 0).2) (fun j => (range j).1) (by positivity) β b n
  rw [natCast_ofNat,
    show 1 - 10 * ((1 - ratCast confidence) / 10) = (ratCast confidence : ℝ) by ring] at covers
  refine covers.mono fun ξ bounds v passes Q inside => ?_
  obtain trivial | ⟨j, u, admissible, enough⟩ := passes
  · have := inside.1
    calc riskAffine Q β b
      _ ≤ 1 := prob_le_one
      _ ≤ ofReal v := by simpa using ofReal_le_ofReal trivial
  · have bound := bounds j u admissible _ hε Q inside
    calc riskAffine Q β b
      _ ≤ Q {z | affineMargin β b z ≤ 0} := bound.1
      _ ≤ ofReal (u + ratCast ε / ratCast (threshold κ ε j)) := bound.2
      _ ≤ ofReal v := ofReal_le_ofReal enough

end Formal.Certificate.Shift
