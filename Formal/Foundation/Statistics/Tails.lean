module

public import Formal.Foundation.Measure.Tactic

/-!
# A bound on many tails at once

Nested events that each have a probability of at most `c` have such a union, however many they are.
So a tail bound may be applied at a threshold that depends on the sample.
-/

@[expose] public section

namespace Formal

open ENNReal Tactic

variable {ℝ : Type} [Reals ℝ] {α : Type} [MeasurableSpace α] {P : Measure ℝ α}
  [IsProbabilityMeasure P] {S : Set ℝ} {c : ℝ}

/-- A nonempty set of reals has a sequence of members that passes each member. -/
theorem exists_cofinal_seq {t₀ : ℝ} (h₀ : t₀ ∈ S) :
    ∃ u : Nat → ℝ, (∀ n, u n ∈ S) ∧ ∀ t ∈ S, ∃ n, t ≤ u n := by
  by_cases top : ∃ m ∈ S, ∀ t ∈ S, t ≤ m
  · obtain ⟨m, mem, greatest⟩ := top
    exact ⟨fun _ => m, fun _ => mem, fun t ht => ⟨0, greatest t ht⟩⟩
  push_neg at top
  have pick (n : Nat) : ∃ u ∈ S, (∃ v ∈ S, nthRat n ≤ v) → nthRat n ≤ u := by
    by_cases passed : ∃ v ∈ S, nthRat n ≤ v
    · exact passed.imp fun v hv => ⟨hv.1, fun _ => hv.2⟩
    · exact ⟨t₀, h₀, (absurd · passed)⟩
  choose u hu using pick
  refine ⟨u, fun n => (hu n).1, fun t ht => ?_⟩
  obtain ⟨v, hv, larger⟩ := top t ht
  obtain ⟨n, above, below⟩ := exists_nthRat_btwn larger
  exact ⟨n, by linarith [(hu n).2 ⟨v, hv, le_of_lt below⟩]⟩

/-- A union of events that grow with `t` is no more likely than the bound on each. -/
theorem measureReal_exists_mem_le {E : ℝ → Set α} (hc : 0 ≤ c) (hE : ∀ t, MeasurableSet (E t))
    (mono : ∀ s t, s ≤ t → E s ⊆ E t) (rare : ∀ t ∈ S, P.real (E t) ≤ c) :
    P.real {z | ∃ t ∈ S, z ∈ E t} ≤ c := by
  by_cases some : ∃ t, t ∈ S
  case neg => exact le_trans (measureReal_mono (t := ∅) fun z ⟨t, h, _⟩ => some ⟨t, h⟩) (by simpa)
  obtain ⟨u, mem, cofinal⟩ := exists_cofinal_seq some.choose_spec
  refine toReal_le_of_le_ofReal hc ?_
  calc P {z | ∃ t ∈ S, z ∈ E t} ≤ P (⋃ n, E (u n)) :=
        measure_mono fun z ⟨t, ht, inside⟩ => (cofinal t ht).imp fun n le => mono _ _ le inside
    _ = ⨆ n : Nat, P (⋃ i : Fin n, E (u i)) := measure_iUnion_eq_iSup_accumulate fun n => hE (u n)
    _ ≤ ofReal c := iSup_le fun n => by
      obtain ⟨j, -, best⟩ :=
        exists_max_image (fun i : Fin (n + 1) => u i) (p := fun _ => True) ⟨0, trivial⟩
      calc P (⋃ i : Fin n, E (u i)) ≤ P (E (u j)) :=
            measure_mono fun z ⟨i, inside⟩ => mono _ _ (best i.castSucc trivial) inside
        _ = ofReal (P.real (E (u j))) := ofReal_measureReal.symm
        _ ≤ ofReal c := ofReal_le_ofReal (rare _ (mem j))

/-- A statistic rarely takes a value whose lower tail is rare. -/
theorem measureReal_mem_le_of_tails {T : α → ℝ} (hT : Measurable T) (hc : 0 ≤ c)
    (rare : ∀ t ∈ S, P.real {z | T z ≤ t} ≤ c) : P.real {z | T z ∈ S} ≤ c :=
  calc P.real {z | T z ∈ S} ≤ P.real {z | ∃ t ∈ S, z ∈ {z | T z ≤ t}} :=
        measureReal_mono fun z mem => ⟨T z, mem, le_refl (T z)⟩
    _ ≤ c := measureReal_exists_mem_le hc (fun _ => measurableSet_le hT measurable_const)
        (fun _ _ le _ below => le_trans below le) rare

end Formal
