module

public import Formal.Foundation.Measure.Pi

/-!
# The space of sequences

Its σ-algebra is the least one that makes each term measurable. A cylinder is an event that the
first so many terms decide. A finite measure is determined by the laws of the initial segments.
-/

@[expose] public section

namespace Formal

open MeasurableSpace

variable {α β : Type} {n m : Nat}

/-- The first `n` terms of a sequence. -/
def initial (n : Nat) (x : Nat → α) : Fin n → α := fun i => x i

/-- The sequence that starts with the tuple `z` and goes on as `rest` does from there. -/
def padded (rest : Nat → α) (z : Fin n → α) (i : Nat) : α := if h : i < n then z ⟨i, h⟩ else rest i

@[simp] theorem initial_apply (x : Nat → α) (i : Fin n) : initial n x i = x i := rfl

@[simp] theorem initial_padded (rest : Nat → α) (z : Fin n → α) : initial n (padded rest z) = z :=
  funext fun i => dif_pos i.isLt

/-- The σ-algebra on sequences that the terms generate. -/
instance MeasurableSpace.seq [MeasurableSpace α] : MeasurableSpace (Nat → α) :=
  generateFrom {r | ∃ i s, MeasurableSet s ∧ r = (fun x : Nat → α => x i) ⁻¹' s}

variable [MeasurableSpace α] {mβ : MeasurableSpace β} {s t : Set (Nat → α)}

/-- Each term of a sequence is measurable. -/
theorem measurable_seq_apply (i : Nat) : Measurable fun x : Nat → α => x i :=
  fun s hs => measurableSet_generateFrom ⟨i, s, hs, rfl⟩

scoped macro_rules
  | `(tactic| measurability_rule) => `(tactic| exact measurable_seq_apply _)

/-- A map into sequences is measurable if each term is. -/
theorem measurable_seq {f : β → Nat → α} (h : ∀ i, Measurable fun x => f x i) : Measurable f := by
  refine measurable_generateFrom ?_
  rintro _ ⟨i, s, hs, rfl⟩
  exact h i hs

/-- An initial segment is measurable. -/
theorem measurable_initial (n : Nat) : Measurable (initial (α := α) n) :=
  measurable_pi fun i => measurable_seq_apply i

/-- Padding a tuple is measurable. -/
theorem measurable_padded (rest : Nat → α) : Measurable (padded (n := n) rest) :=
  measurable_seq fun i => by
    by_cases h : i < n
    · simpa only [padded, dif_pos h] using measurable_pi_apply _
    · simpa only [padded, dif_neg h] using measurable_const

/-- `s` is an event that the first `n` terms decide. -/
structure IsCylinder (n : Nat) (s : Set (Nat → α)) : Prop where
  /-- The set is measurable. -/
  measurable : MeasurableSet s
  /-- A sequence that starts as a member does is a member. -/
  decided {x y : Nat → α} : (∀ i < n, x i = y i) → x ∈ s → y ∈ s

/-- An event about an initial segment is a cylinder. -/
theorem isCylinder_initial {u : Set (Fin n → α)} (hu : MeasurableSet u) :
    IsCylinder n (initial n ⁻¹' u) :=
  ⟨measurable_initial n hu, fun {x y} same hx => by
    rwa [Set.mem_preimage, ← show initial n x = initial n y from funext fun i => same i i.isLt]⟩

namespace IsCylinder

/-- More terms decide a cylinder too. -/
theorem mono (hs : IsCylinder n s) (h : n ≤ m) : IsCylinder m s :=
  ⟨hs.measurable, fun same => hs.decided fun i hi => same i (by omega)⟩

/-- The complement of a cylinder is one. -/
theorem compl (hs : IsCylinder n s) : IsCylinder n sᶜ :=
  ⟨hs.measurable.compl, fun same => mt (hs.decided fun i hi => (same i hi).symm)⟩

/-- Two cylinders meet in a cylinder. -/
theorem inter (hs : IsCylinder n s) (ht : IsCylinder m t) : IsCylinder (n + m) (s ∩ t) :=
  ⟨hs.measurable.inter ht.measurable, fun same =>
    And.imp ((hs.mono (by omega)).decided same) ((ht.mono (by omega)).decided same)⟩

end IsCylinder

/-- The cylinders are closed under intersection. -/
theorem isPiSystem_cylinders : IsPiSystem {s : Set (Nat → α) | ∃ n, IsCylinder n s} :=
  fun _ ⟨_, hs⟩ _ ⟨_, ht⟩ => ⟨_, hs.inter ht⟩

/-- The cylinders generate the σ-algebra. -/
theorem seq_le_generateFrom_cylinders :
    MeasurableSpace.seq ≤ generateFrom {s : Set (Nat → α) | ∃ n, IsCylinder n s} := by
  refine generateFrom_le ?_
  rintro _ ⟨i, s, hs, rfl⟩
  exact measurableSet_generateFrom ⟨_, isCylinder_initial (measurable_pi_apply (Fin.last i) hs)⟩

/-- Measures under which all initial segments have the same laws are equal, if one is finite. -/
theorem Measure.ext_of_initial {ℝ : Type} [Reals ℝ] {π ρ : Measure ℝ (Nat → α)} [IsFiniteMeasure π]
    (h : ∀ n, π.map (initial n) = ρ.map (initial n)) : π = ρ := by
  have agree {n : Nat} {u : Set (Fin n → α)} (hu : MeasurableSet u) :
      π (initial n ⁻¹' u) = ρ (initial n ⁻¹' u) := by
    simp only [← Measure.map_apply (measurable_initial n) hu, h]
  refine Measure.ext_of_generateFrom seq_le_generateFrom_cylinders (fun _ ⟨_, hs⟩ => hs.measurable)
    isPiSystem_cylinders measure_ne_top (agree (n := 0) .univ) fun s ⟨n, hs⟩ => ?_
  by_cases nonempty : s.Nonempty
  · obtain ⟨rest, _⟩ := nonempty
    have base : s = initial n ⁻¹' (padded rest ⁻¹' s) := Set.ext fun x =>
      ⟨hs.decided fun i hi => by simp [padded, hi], hs.decided fun i hi => by simp [padded, hi]⟩
    rw [base]
    exact agree (measurable_padded rest hs.measurable)
  · rw [show s = ∅ from Set.ext fun x => iff_of_false (fun hx => nonempty ⟨x, hx⟩) id,
      measure_empty, measure_empty]

end Formal
