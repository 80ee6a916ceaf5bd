module

public import Formal.Foundation.Measure.Tactic

/-!
# Confidence statements and p-values

`WithProbability P q p` says that the claim `p` holds with probability at least `q`. This file shows
how to prove, weaken, join and refute such a statement. `IsPValue P U` says that a test which
rejects when `U ≤ a` has the level `a`.

A measure is defined on every set, as its outer measure. So an upper bound on the probability that a
claim fails is at full strength, whether or not its failure is measurable.
-/

@[expose] public section

namespace Formal

open Tactic

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z]

/-- The claim `p` holds with probability at least `q`: it holds throughout a measurable event of
that much probability. -/
def WithProbability (P : Measure ℝ Z) (q : ℝ) (p : Z → Prop) : Prop :=
  ∃ E, MeasurableSet E ∧ q ≤ P.real E ∧ ∀ z ∈ E, p z

/-- `U` is a valid p-value under `P`: it is at most `a` with a probability of at most `a`. -/
def IsPValue (P : Measure ℝ Z) (U : Z → ℝ) : Prop := ∀ a, 0 ≤ a → P.real {z | U z ≤ a} ≤ a

variable {P : Measure ℝ Z} {p q : Z → Prop} {a b c δ : ℝ}

/-- What follows from a claim is at least as likely. -/
theorem WithProbability.mono (hp : WithProbability P c p) (h : ∀ z, p z → q z) :
    WithProbability P c q :=
  hp.imp fun _ ⟨measurable, likely, holds⟩ => ⟨measurable, likely, fun z hz => h z (holds z hz)⟩

/-- A claim holds with any lower confidence too. -/
theorem WithProbability.of_le (hp : WithProbability P c p) (h : b ≤ c) : WithProbability P b p :=
  hp.imp fun _ ⟨measurable, likely, holds⟩ => ⟨measurable, le_trans h likely, holds⟩

/-- A claim about a random variable has the confidence that it has under the variable's law. -/
theorem WithProbability.of_map {Y : Type} [MeasurableSpace Y] {T : Z → Y} {p : Y → Prop}
    (hT : Measurable T) (hp : WithProbability (P.map T) c p) :
    WithProbability P c fun z => p (T z) := by
  obtain ⟨E, measurable, likely, holds⟩ := hp
  rw [Measure.real, Measure.map_apply hT measurable] at likely
  exact ⟨T ⁻¹' E, hT measurable, likely, fun z => holds (T z)⟩

variable [IsProbabilityMeasure P]

/-- A claim holds with probability `1 - δ` if the outer measure of its failure is at most `δ`. -/
theorem withProbability_of_measureReal_le (h : P.real {z | ¬p z} ≤ δ) :
    WithProbability P (1 - δ) p := Measure.exists_event_of_real_not_le h

/-- A claim that holds with probability `1 - δ` fails with a probability of at most `δ`. -/
theorem WithProbability.measureReal_not_le (hp : WithProbability P (1 - δ) p) :
    P.real {z | ¬p z} ≤ δ := by
  obtain ⟨E, measurable, likely, holds⟩ := hp
  calc P.real {z | ¬p z} ≤ P.real Eᶜ := measureReal_mono fun z no inside => no (holds z inside)
    _ = 1 - P.real E := measureReal_compl measurable
    _ ≤ δ := by linarith

/-- A claim holds with probability `1 - δ` if it holds outside a set of that much measure. -/
theorem withProbability_of_notMem {bad : Set Z} (rare : P.real bad ≤ δ)
    (holds : ∀ z, z ∉ bad → p z) : WithProbability P (1 - δ) p :=
  (withProbability_of_measureReal_le (p := (· ∉ bad))
    (le_trans (measureReal_mono fun _ => Classical.not_not.1) rare)).mono holds

/-- What always holds, holds with any confidence. -/
theorem withProbability_of_forall (hδ : 0 ≤ δ) (holds : ∀ z, p z) : WithProbability P (1 - δ) p :=
  withProbability_of_notMem (bad := ∅) (by simpa using hδ) fun z _ => holds z

/-- Two claims fail together no more often than the sum of their levels. -/
theorem WithProbability.and (hp : WithProbability P (1 - a) p) (hq : WithProbability P (1 - b) q) :
    WithProbability P (1 - (a + b)) fun z => p z ∧ q z :=
  withProbability_of_measureReal_le (measureReal_le_add
    (fun _ => Classical.not_and_iff_not_or_not.1) hp.measureReal_not_le hq.measureReal_not_le)

/-- The same, for finitely many claims that each have their own level. -/
theorem WithProbability.forall_sum {J : Nat} {p : Fin J → Z → Prop} {a : Fin J → ℝ}
    (h : ∀ j, WithProbability P (1 - a j) (p j)) :
    WithProbability P (1 - ∑ j, a j) fun z => ∀ j, p j z :=
  withProbability_of_measureReal_le
    (measureReal_le_sum (fun _ => Classical.not_forall.1) fun j => (h j).measureReal_not_le)

/-- The same, for finitely many claims of one level. -/
theorem WithProbability.forall_fin {J : Nat} {p : Fin J → Z → Prop}
    (h : ∀ j, WithProbability P (1 - a) (p j)) :
    WithProbability P (1 - J * a) fun z => ∀ j, p j z := by
  simpa only [sum_const] using WithProbability.forall_sum h

/-- The same, for a claim of one level about each member of a list. -/
theorem WithProbability.forall_mem {ι : Type} {l : List ι} {p : ι → Z → Prop}
    (h : ∀ i ∈ l, WithProbability P (1 - a) (p i)) :
    WithProbability P (1 - l.length * a) fun z => ∀ i ∈ l, p i z :=
  (WithProbability.forall_fin fun j : Fin l.length => h _ (l.get_mem j)).mono fun _ all _ mem =>
    (List.get_of_mem mem).elim fun j same => same ▸ all j

/-- A claim that holds almost surely costs no confidence. -/
theorem WithProbability.and_ae (hp : WithProbability P (1 - δ) p) (hq : ∀ᵐ z ∂P, q z) :
    WithProbability P (1 - δ) fun z => p z ∧ q z :=
  withProbability_of_measureReal_le <|
    calc P.real {z | ¬(p z ∧ q z)} ≤ P.real {z | ¬p z} :=
          hq.measureReal_mono fun _ sure fails holds => fails ⟨holds, sure⟩
      _ ≤ δ := hp.measureReal_not_le

/-- A claim that almost never holds has no positive confidence. -/
theorem not_withProbability (small : δ < 1) (never : ∀ᵐ z ∂P, ¬p z) :
    ¬WithProbability P (1 - δ) p := fun ⟨E, _, likely, holds⟩ => by
  have null := never.measureReal_mono (s := E) (t := ∅) fun z fails inside => fails (holds z inside)
  rw [measureReal_empty] at null
  linarith

/-- A p-value exceeds `a` with probability at least `1 - a`. -/
theorem IsPValue.withProbability {U : Z → ℝ} (hU : IsPValue P U) (ha : 0 ≤ a) :
    WithProbability P (1 - a) fun z => a < U z :=
  withProbability_of_notMem (hU a ha) fun _ => not_le.1

end Formal
