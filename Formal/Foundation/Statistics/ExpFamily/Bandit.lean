module

public import Formal.Foundation.Statistics.Bandit.Defs
public import Formal.Foundation.Statistics.ExpFamily.Law

/-!
# Bandits of an exponential family

`F.bandit μ` has the arms of the family `F` with the means `μ`. What a strategy `s` does on it is
written `s.running F μ`, `s.meanTime F μ` and so on.
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {K : Nat}

open Classical in
/-- The law of the family that has the mean `p`. Outside the mean space, where no result uses it, it
is an atom at `0`. -/
noncomputable def ExpFamily.lawOfMean (F : ExpFamily ℝ) (p : ℝ) : Measure ℝ ℝ :=
  if p ∈ F.meanSpace then F.law (F.param p) else .dirac 0

instance (F : ExpFamily ℝ) (p : ℝ) : IsProbabilityMeasure (F.lawOfMean p) := by
  unfold ExpFamily.lawOfMean
  split
  · exact ⟨F.law_univ (F.param_mem ‹_›)⟩
  · infer_instance

/-- The arms of the family that have the means `μ`. -/
noncomputable def ExpFamily.bandit (F : ExpFamily ℝ) (μ : Fin K → ℝ) : Bandit ℝ K where
  law a := F.lawOfMean (μ a)

@[simp] theorem ExpFamily.bandit_law (F : ExpFamily ℝ) (μ : Fin K → ℝ) (a : Fin K) :
    (F.bandit μ).law a = F.lawOfMean (μ a) := rfl

namespace Bandit.Strategy

variable (s : Strategy ℝ K) (F : ExpFamily ℝ) (μ : Fin K → ℝ)

/-- `Bandit.running`, for the arms of `F` with the means `μ`. -/
noncomputable abbrev running (t : Nat) : Measure ℝ (History ℝ K t) :=
  (F.bandit μ).running s t

/-- `Bandit.meanDraws`, for the arms of `F` with the means `μ`. -/
noncomputable abbrev meanDraws (a : Fin K) : ENNReal ℝ :=
  (F.bandit μ).meanDraws s a

/-- `Bandit.meanTime`, for the arms of `F` with the means `μ`. -/
noncomputable abbrev meanTime : ENNReal ℝ :=
  (F.bandit μ).meanTime s

/-- `Bandit.answerProb`, for the arms of `F` with the means `μ`. -/
noncomputable abbrev answerProb (j : Fin K) : ENNReal ℝ :=
  (F.bandit μ).answerProb s j

/-- `Bandit.errorProb`, for the arms of `F` with the means `μ`. -/
noncomputable abbrev errorProb (i : Fin K) : ENNReal ℝ :=
  (F.bandit μ).errorProb s i

/-- `Bandit.visitProb`, for the arms of `F` with the means `μ`. -/
noncomputable abbrev visitProb (B : (t : Nat) → History ℝ K t → Prop) : ENNReal ℝ :=
  (F.bandit μ).visitProb s B

end Bandit.Strategy

end Formal
