module

public import Formal.VapnikChervonenkis.Bounds.Defs

/-!
# Confidence statements

How to prove, weaken and refute that a claim holds with probability `1 - δ`.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {δ : ℝ}

omit [IsProbabilityMeasure P] in
theorem WithProbability.mono {p q : Z → Prop} {c : ℝ} (hp : WithProbability P c p)
    (h : ∀ z, p z → q z) : WithProbability P c q :=
  hp.imp fun _ ⟨measurable, likely, holds⟩ => ⟨measurable, likely, fun z hz => h z (holds z hz)⟩

/-- A claim holds with probability `1 - δ` if the outer measure of its failure is at most `δ`. -/
theorem withProbability_of_measureReal_le {p : Z → Prop} (h : P.real {z | ¬p z} ≤ δ) :
    WithProbability P (1 - δ) p := Measure.exists_event_of_real_not_le h

theorem WithProbability.and_ae {p q : Z → Prop} (hp : WithProbability P (1 - δ) p)
    (hq : ∀ᵐ z ∂P, q z) : WithProbability P (1 - δ) fun z => p z ∧ q z := by
  obtain ⟨E, measurable, likely, holds⟩ := hp
  refine withProbability_of_measureReal_le (le_trans (hq.measureReal_mono (t := Eᶜ)
    fun z sure fails inside => fails ⟨holds z inside, sure⟩) ?_)
  rw [measureReal_compl measurable]
  exact le_of_sub_eq (sub_nonneg.2 likely) (by grobner)

theorem not_withProbability {p : Z → Prop} (small : δ < 1) (never : ∀ᵐ z ∂P, ¬p z) :
    ¬WithProbability P (1 - δ) p := fun ⟨E, _, likely, holds⟩ => by
  have null := never.measureReal_mono (s := E) (t := ∅) fun z fails inside => fails (holds z inside)
  rw [measureReal_empty] at null
  exact not_le.2 (sub_pos.2 small) (le_trans likely null)

end VapnikChervonenkis.Bounds
