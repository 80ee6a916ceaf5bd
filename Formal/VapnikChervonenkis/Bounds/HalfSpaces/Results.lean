module

public import Formal.VapnikChervonenkis.Bounds.HalfSpaces.Separability
public import Formal.VapnikChervonenkis.Bounds.Results

/-!
# The risk of linear classifiers

Half-spaces meet every hypothesis of the VC bounds. So the risk of a linear classifier has a bound
that asks only for independent draws, and holds though the classifier is fitted to the same sample.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal

variable {ℝ : Type} [Reals ℝ] {n m : Nat} {δ : ℝ}

/-- **The VC dimension of half-spaces**. Over any ordered field, in the dimension $n$, the sets
$\{x \mid 0 < w^\top x\}$ have the VC dimension $n$, and the sets $\{x \mid 0 < w^\top x + b\}$ have
$n + 1$. -/
theorem vcDim_halfSpaces (K : Type) [OrderedField K] (n : Nat) :
    HasVCDim (linearHalfSpaces K n) n ∧ HasVCDim (halfSpaces K n) (n + 1) :=
  ⟨hasVCDim_linearHalfSpaces K n, hasVCDim_halfSpaces K n⟩

/-- **The risk bound for linear classifiers**. Take any distribution on
$\mathbb{R}^n \times \{\pm 1\}$ and $m \ge n + 1$. With probability at least $1 - δ$, for all $w$
and $b$, the classifier $f$ that answers $+1$ where $0 < w^\top x + b$ has
$$R[f] \le R_{emp}[f] +
  \sqrt{\tfrac{2}{m} ((n + 1) (\ln \tfrac{m}{n + 1} + 1) + \ln \tfrac{1}{δ})}.$$

Witness: `halfSpaces_risk_bound`. -/
theorem risk_bound_halfSpaces (P : Measure ℝ ((Fin n → ℝ) × Bool)) [IsProbabilityMeasure P]
    (hm : n + 1 ≤ m) (hδ : 0 < δ) (small : δ < 1) :
    WithProbability (P.iid m) (1 - δ) fun z => ∀ (w : Fin n → ℝ) (b : ℝ),
      risk P (misclassification (halfSpace w b)) ≤
        empiricalRisk (misclassification (halfSpace w b)) z +
          sqrt (2 / m * ((n + 1) * (log ((m : ℝ) / (n + 1)) + 1) + log (1 / δ))) := by
  obtain ⟨losses, separable, dim⟩ := misclassification_hypotheses (ℝ := ℝ)
    measurableSet_of_mem_halfSpaces isPointwiseSeparable_halfSpaces (hasVCDim_halfSpaces ℝ n)
  refine (risk_bound_vcDim_sharp P losses separable dim n.succ_pos hm hδ small).mono
    fun z bound w b => ?_
  simpa only [natCast_add, natCast_one] using bound _ ⟨_, ⟨w, b, rfl⟩, rfl⟩

end VapnikChervonenkis.Bounds
