module

public import Formal.VapnikChervonenkis.Bounds.HalfSpaces.Results

/-!
# The risk of linear classifiers: a witness

The bound has hypotheses on numbers alone. They can be met with a width well below `1`.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic

variable {ℝ : Type} [Reals ℝ]

/-- **Witness** (lines in the plane). Under any distribution, with probability at least $0.95$, no
linear classifier of the plane has a risk more than $0.1$ above its error on $6000$ examples. -/
theorem halfSpaces_risk_bound (P : Measure ℝ ((Fin 2 → ℝ) × Bool)) [IsProbabilityMeasure P] :
    WithProbability (P.iid 6000) (1 - 1 / 20) fun z => ∀ (w : Fin 2 → ℝ) (b : ℝ),
      risk P (misclassification (halfSpace w b)) ≤
        empiricalRisk (misclassification (halfSpace w b)) z + 1 / 10 := by
  refine (risk_bound_halfSpaces P (by decide) (by sign) (by deduce)).mono fun z bound w b => ?_
  have count := log_le_of_le_two_pow (x := (6000 / (2 + 1) : ℝ)) (by sign) 11 (by deduce)
  have level := log_le_of_le_two_pow (x := (1 / (1 / 20) : ℝ)) (by sign) 5 (by deduce)
  calc _ ≤ _ := bound w b
    _ ≤ _ := by
      gcongr _ + ?_
      rw [sqrt_le_left (by positivity)]
      simp only [natCast_ofNat] at count level ⊢
      deduce [count, level]

end VapnikChervonenkis.Bounds
