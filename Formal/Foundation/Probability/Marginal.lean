module

public import Formal.Foundation.Measure.Pi

/-!
# One entry of an independent tuple

Under a finite product of probability measures, each entry has its own factor as its law.
-/

@[expose] public section

namespace Formal

variable {ℝ α : Type} [Reals ℝ] {mα : MeasurableSpace α} {n : Nat}

private theorem prod_ite_one (a : Fin n) (c : ENNReal ℝ) : ∏ i, (if i = a then c else 1) = c := by
  induction n with
  | zero => exact a.elim0
  | succ n ih =>
    rw [prod_succ]
    cases a using Fin.cases with
    | zero => simp [Fin.succ_ne_zero, prod_const]
    | succ a => simp [(Fin.succ_ne_zero a).symm, ih]

/-- The entry `a` has the law `μ a`. -/
theorem Measure.pi_entry (μ : Fin n → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)] (a : Fin n)
    {s : Set α} (hs : MeasurableSet s) : Measure.pi μ ((fun x => x a) ⁻¹' s) = μ a s :=
  calc Measure.pi μ ((fun x => x a) ⁻¹' s)
      = Measure.pi μ (Set.box fun i => {y | i = a → y ∈ s}) :=
        measure_congr fun x => by simp [Set.box]
    _ = ∏ i, μ i {y | i = a → y ∈ s} := Measure.pi_box fun _ => .imp (.const _) hs
    _ = ∏ i, if i = a then μ a s else 1 := prod_congr fun i => by
        split
        next same => rw [same]; exact measure_congr (by simp)
        next other => exact (measure_congr (by simp [other])).trans measure_univ
    _ = μ a s := prod_ite_one a _

end Formal
