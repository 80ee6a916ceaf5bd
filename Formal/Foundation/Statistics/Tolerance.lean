module

public import Formal.Foundation.Statistics.Binomial
public import Formal.Foundation.Statistics.Strata
public import Formal.Foundation.Statistics.Tails

/-!
# Tolerance bounds

One binomial test serves a whole family of nested events at no further cost. So a threshold may be
chosen by looking at the sample: any whose count passes the test has a small true rate.
-/

@[expose] public section

namespace Formal

open Tactic

variable {ℝ : Type} [Reals ℝ] {α : Type} [MeasurableSpace α] {P : Measure ℝ α}
  [IsProbabilityMeasure P] {A : ℝ → Set α} {a : ℝ}

/-- With probability `1 - a`, each of some nested events whose count admits the upper endpoint `ε`
has a probability of at most `ε`. -/
theorem withProbability_upperOK_nested (hA : ∀ t, MeasurableSet (A t))
    (nested : ∀ s t, s ≤ t → A t ⊆ A s) (ha : 0 ≤ a) (ε : ℝ) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ t, UpperOK n (countIn (A t) z) a ε → P.real (A t) ≤ ε := by
  let passes (t : ℝ) : Set (Fin n → α) := {z | UpperOK n (countIn (A t) z) a ε}
  have rare (t : ℝ) (large : ε < P.real (A t)) : (P.iid n).real (passes t) ≤ a :=
    calc (P.iid n).real (passes t)
      _ ≤ (P.iid n).real {z | ¬∀ u, UpperOK n (countIn (A t) z) a u → P.real (A t) ≤ u} :=
        measureReal_mono fun z ok covers => not_le.2 large (covers ε ok)
      _ ≤ a := (withProbability_upperOK (hA t) ha n).measureReal_not_le
  have union := measureReal_exists_mem_le (S := {t | ε < P.real (A t)}) (E := passes) ha
    (fun t => measurableSet_countIn (hA t) fun k => UpperOK n k a ε)
    (fun s t le z ok => UpperOK.of_le ok (countIn_mono (nested s t le) z)) rare
  exact withProbability_of_notMem union fun z good t ok =>
    not_lt.1 fun large => good ⟨t, large, ok⟩

/-- The same among the draws that fall in `B`, whose number is random. -/
theorem withProbability_upperOK_nested_given {B : Set α} (hB : MeasurableSet B)
    (hA : ∀ t, MeasurableSet (A t)) (nested : ∀ s t, s ≤ t → A t ⊆ A s) (ha : 0 ≤ a) (ε : ℝ)
    (n : Nat) : WithProbability (P.iid n) (1 - a) fun z =>
      ∀ t, UpperOK (countIn B z) (countIn (B ∩ A t) z) a ε → (P.cond B).real (A t) ≤ ε := by
  have given := WithProbability.subsample (P := P) hB ha
    (withProbability_upperOK_nested hA nested ha ε) n
  simpa only [countIn_subsample] using given

/-- The case of one event. -/
theorem withProbability_upperOK_given {B C : Set α} (hB : MeasurableSet B) (hC : MeasurableSet C)
    (ha : 0 ≤ a) (ε : ℝ) (n : Nat) : WithProbability (P.iid n) (1 - a) fun z =>
      UpperOK (countIn B z) (countIn (B ∩ C) z) a ε → (P.cond B).real C ≤ ε :=
  (withProbability_upperOK_nested_given (A := fun _ => C) hB (fun _ => hC) (fun _ _ _ _ => id) ha ε
    n).mono fun _ covers => covers 0

end Formal
