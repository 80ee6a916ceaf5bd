module

public import Formal.Foundation.Probability.Extension

/-!
# The product of a sequence of probability measures

`Measure.infinitePi μ` is the law of a sequence whose terms are independent, with the laws `μ i`. It
is the one measure that is right on the boxes of initial segments. `P.seq` is the law of an infinite
sample from `P`.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ α : Type} [Reals ℝ] {mα : MeasurableSpace α} {n : Nat}

/-- The product of a sequence of probability measures. -/
noncomputable def Measure.infinitePi (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)] :
    Measure ℝ (Nat → α) :=
  (Measure.exists_map_initial_eq_pi μ).choose

/-- The law of an infinite sequence of independent draws from `P`. -/
noncomputable def Measure.seq (P : Measure ℝ α) [IsProbabilityMeasure P] : Measure ℝ (Nat → α) :=
  Measure.infinitePi fun _ => P

variable {μ : Nat → Measure ℝ α} [∀ i, IsProbabilityMeasure (μ i)] {P : Measure ℝ α}
  [IsProbabilityMeasure P]

/-- An initial segment has the finite product as its law. -/
theorem Measure.map_initial_infinitePi (n : Nat) :
    (Measure.infinitePi μ).map (initial n) = Measure.pi fun i : Fin n => μ i :=
  (Measure.exists_map_initial_eq_pi μ).choose_spec n

/-- The probability of an event about an initial segment. -/
theorem Measure.infinitePi_initial {u : Set (Fin n → α)} (hu : MeasurableSet u) :
    Measure.infinitePi μ (initial n ⁻¹' u) = Measure.pi (fun i : Fin n => μ i) u := by
  rw [← Measure.map_apply (measurable_initial n) hu, Measure.map_initial_infinitePi]

/-- For any set of initial segments, its outer probability is an upper bound. -/
theorem Measure.infinitePi_initial_le (u : Set (Fin n → α)) :
    Measure.infinitePi μ (initial n ⁻¹' u) ≤ Measure.pi (fun i : Fin n => μ i) u :=
  le_measure fun _ ht covers =>
    le_trans (measure_mono fun _ hx => covers hx) (le_of_eq (Measure.infinitePi_initial ht))

instance isProbabilityMeasure_infinitePi : IsProbabilityMeasure (Measure.infinitePi μ) :=
  ⟨(Measure.infinitePi_initial (n := 0) .univ).trans measure_univ⟩

instance isProbabilityMeasure_seq : IsProbabilityMeasure P.seq :=
  inferInstanceAs (IsProbabilityMeasure (Measure.infinitePi fun _ => P))

/-- The product is right on boxes. -/
theorem Measure.infinitePi_box {s : Fin n → Set α} (hs : ∀ i, MeasurableSet (s i)) :
    Measure.infinitePi μ {x | ∀ i : Fin n, x i ∈ s i} = ∏ i : Fin n, μ i (s i) :=
  (Measure.infinitePi_initial (.box hs)).trans (Measure.pi_box hs)

/-- Term `n` has the law `μ n`. -/
theorem Measure.infinitePi_term {s : Set α} (hs : MeasurableSet s) (n : Nat) :
    Measure.infinitePi μ {x | x n ∈ s} = μ n s := by
  let side (i : Fin (n + 1)) : Set α := if i = Fin.last n then s else Set.univ
  have earlier (i : Fin n) : side i.castSucc = Set.univ := if_neg (Fin.ne_of_lt i.castSucc_lt_last)
  have last : side (Fin.last n) = s := if_pos rfl
  calc Measure.infinitePi μ {x | x n ∈ s}
      = Measure.infinitePi μ {x | ∀ i : Fin (n + 1), x i ∈ side i} := measure_congr fun x =>
        ⟨fun hx => Fin.lastCases (by simpa [last] using hx) (by simp [earlier]),
          fun hx => by simpa [last] using hx (Fin.last n)⟩
    _ = ∏ i : Fin (n + 1), μ i (side i) :=
        Measure.infinitePi_box (Fin.lastCases (by rwa [last]) fun i => earlier i ▸ .univ)
    _ = μ n s := by simp [prod_castSucc, earlier, last, prod_const]

/-- The product is the only measure that is right on boxes. -/
theorem Measure.eq_infinitePi {π : Measure ℝ (Nat → α)}
    (h : ∀ n (s : Fin n → Set α), (∀ i, MeasurableSet (s i)) →
      π {x | ∀ i : Fin n, x i ∈ s i} = ∏ i : Fin n, μ i (s i)) : π = Measure.infinitePi μ := by
  refine (Measure.ext_of_initial fun n => ?_).symm
  rw [Measure.map_initial_infinitePi]
  exact (Measure.eq_pi fun s hs =>
    (Measure.map_apply (measurable_initial n) (.box hs)).trans (h n s hs)).symm

/-- The first `n` terms of an infinite sample are a sample of size `n`. -/
theorem Measure.map_initial_seq (n : Nat) : P.seq.map (initial n) = P.iid n :=
  Measure.map_initial_infinitePi n

end Formal
