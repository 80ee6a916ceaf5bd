module

public import Formal.VapnikChervonenkis.Bounds.Risk
import Formal.Foundation.Order.Tactic

/-!
# One loss, and finitely many

Hoeffding's inequality in each direction, and the union bound.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {n : Nat} {f : Z → ℝ} {ε : ℝ}

private theorem signed_tail (hf : IsLoss f) (hε : 0 ≤ ε) (m : Nat) {s : ℝ} (unit : s ^ 2 = 1) :
    (P.iid m).real {z | ε ≤ s * (empiricalRisk f z - risk P f)} ≤ exp (-(2 * m * ε ^ 2)) :=
  calc _ ≤ _ := measureReal_mono fun z (large : ε ≤ _) => by
        rw [Set.mem_setOf, sum_eq_mul_empiricalRisk, ← risk]
        linear_combination 4 * ε * m * large
    _ ≤ _ := measureReal_iid_le (P := P) hf.1 hf.2 m (4 * ε * s) (4 * ε * m * ε)
    _ = exp (-(2 * m * ε ^ 2)) := congrArg exp (by linear_combination 2 * m * ε ^ 2 * unit)

theorem IsLoss.upper_tail (hf : IsLoss f) (hε : 0 ≤ ε) (m : Nat) :
    (P.iid m).real {z | ε ≤ empiricalRisk f z - risk P f} ≤ exp (-(2 * m * ε ^ 2)) := by
  simpa only [one_mul] using signed_tail hf hε m (one_pow 2)

theorem IsLoss.lower_tail (hf : IsLoss f) (hε : 0 ≤ ε) (m : Nat) :
    (P.iid m).real {z | ε ≤ risk P f - empiricalRisk f z} ≤ exp (-(2 * m * ε ^ 2)) := by
  simpa only [neg_mul, one_mul, neg_sub] using signed_tail (P := P) hf hε m (s := -1) (by ring)

theorem IsLoss.two_sided_tail (hf : IsLoss f) (hε : 0 ≤ ε) (m : Nat) :
    (P.iid m).real {z | ε ≤ |empiricalRisk f z - risk P f|} ≤ 2 * exp (-(2 * m * ε ^ 2)) := by
  rw [two_mul (exp _)]
  refine measureReal_le_add (fun z far => ?_) (hf.upper_tail hε m) (hf.lower_tail hε m)
  simp only [Set.mem_setOf, abs_def] at far ⊢
  deduce [far]

variable {f : Fin n → Z → ℝ}

theorem finite_one_sided_tail (hf : ∀ k, IsLoss (f k)) (hε : 0 < ε) (m : Nat) :
    (P.iid m).real {z | ε ≤ deviation P (Set.range f) z} ≤ n * exp (-(2 * m * ε ^ 2)) := by
  refine deviation_tail_of_exists_tail (F := Set.range f) (Set.forall_mem_range.2 hf) hε
    fun η hη => ?_
  rw [← sum_const]
  refine measureReal_le_sum ?_ fun k => (hf k).lower_tail (le_of_lt hη) m
  rintro z ⟨_, ⟨k, rfl⟩, large⟩
  exact ⟨k, large⟩

theorem finite_two_sided_tail (hf : ∀ k, IsLoss (f k)) (hε : 0 ≤ ε) (m : Nat) :
    (P.iid m).real {z | ∃ k, ε ≤ |empiricalRisk (f k) z - risk P (f k)|} ≤
      2 * n * exp (-(2 * m * ε ^ 2)) := by
  rw [mul_comm (2 : ℝ) n, mul_assoc, ← sum_const]
  exact measureReal_le_sum (fun _ => id) fun k => (hf k).two_sided_tail hε m

/-- If two samples differ by `2 η` on a loss, one of them is `η` away from its risk. -/
theorem measureReal_two_sample_le (f : Fin n → Z → ℝ) (m : Nat) {η : ℝ} (half : 2 * η ≤ ε) :
    ((P.iid m).prod (P.iid m)).real
        {w | ∃ g ∈ Set.range f, ε < empiricalRisk g w.2 - empiricalRisk g w.1} ≤
      2 * (P.iid m).real {z | ∃ k, η ≤ |empiricalRisk (f k) z - risk P (f k)|} := by
  let far : Set (Fin m → Z) := {z | ∃ k, η ≤ |empiricalRisk (f k) z - risk P (f k)|}
  have either (w : (Fin m → Z) × (Fin m → Z)) (k : Fin n)
      (large : ε < empiricalRisk (f k) w.2 - empiricalRisk (f k) w.1) : w.1 ∈ far ∨ w.2 ∈ far := by
    by_cases first : η ≤ |empiricalRisk (f k) w.1 - risk P (f k)|
    · exact .inl ⟨k, first⟩
    · refine .inr ⟨k, ?_⟩
      calc η ≤ empiricalRisk (f k) w.2 - risk P (f k) := by
            linarith only [half, large, (abs_lt.1 (not_le.1 first)).1]
        _ ≤ _ := le_abs_self _
  calc _ ≤ _ := measureReal_le_add
        (by rintro w ⟨_, ⟨k, rfl⟩, large⟩; simpa using either w k large)
        (measureReal_prod_le far Set.univ) (measureReal_prod_le Set.univ far)
    _ = 2 * (P.iid m).real far := by simp only [measureReal_univ]; ring

end VapnikChervonenkis.Bounds
