module

public import Formal.Foundation.Probability.CondExp
public import Formal.Foundation.Probability.Expectation

/-!
# Conditioning on nothing
-/

@[expose] public section

namespace Formal

/-- The trivial σ-algebra, of the empty set and the whole space. -/
@[instance_reducible] def MeasurableSpace.trivial (α : Type) : MeasurableSpace α where
  IsMeasurable s := ∀ x ∈ s, ∀ y, y ∈ s
  empty _ h := h.elim
  compl h x hx y hy := hx (h y hy x)
  iUnion h x := fun ⟨n, hx⟩ y => ⟨n, h n x hx y⟩

/-- Given no information, the conditional expectation is the mean. -/
theorem isCondExp_trivial {ℝ Ω : Type} [Reals ℝ] {m : MeasurableSpace Ω} {μ : Measure ℝ Ω}
    [IsProbabilityMeasure μ] {X : Ω → ℝ} (hX : Integrable X μ) :
    IsCondExp (.trivial Ω) μ X fun _ => ∫ ω, X ω ∂μ := by
  have extreme (s : Set Ω) (hs : MeasurableSet[.trivial Ω] s) : s = ∅ ∨ s = Set.univ := by
    by_cases inhabited : s.Nonempty
    · exact inhabited.elim fun x hx => .inr (Set.ext fun y => iff_true_intro (hs x hx y))
    · exact .inl (Set.ext fun y => iff_false_intro fun hy => inhabited ⟨y, hy⟩)
  refine ⟨fun s hs => ?_, hX, integrable_const _, fun _ _ _ h _ => h, fun s hs => ?_⟩
  · exact (extreme s hs).elim (· ▸ .empty) (· ▸ .univ)
  · rcases extreme s hs with rfl | rfl <;> simp [integral_const]

end Formal
