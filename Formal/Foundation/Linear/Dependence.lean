module

public import Formal.Foundation.Finite.Tuple
public import Formal.Foundation.Linear.Vector
import Formal.Foundation.Order.Tactic

/-!
# Linear dependence

More than `d` vectors of `d` coordinates are dependent, by Gaussian elimination.
-/

@[expose] public section

namespace Formal

open Formal.Tactic

variable {K : Type} [OrderedField K] {d r : Nat}

/-- The indices other than `j` can be listed with one index fewer. -/
private theorem exists_others (j : Fin (d + 1)) :
    ∃ other : Fin d → Fin (d + 1), ∀ l, l ≠ j → ∃ k, other k = l := by
  refine ⟨fun k => if k.succ = j then 0 else k.succ, fun l differs => ?_⟩
  cases l using Fin.cases with
  | succ l => exact ⟨l, if_neg differs⟩
  | zero =>
    cases j using Fin.cases with
    | zero => exact absurd rfl differs
    | succ j => exact ⟨j, if_pos rfl⟩

/-- More than `d` vectors of `d` coordinates have a combination that vanishes and is not trivial. -/
theorem exists_dependence (many : d < r) (x : Fin r → Fin d → K) :
    ∃ a : Fin r → K, (∃ i, a i ≠ 0) ∧ ∀ j, ∑ i, a i * x i j = 0 := by
  induction d generalizing r with
  | zero => exact ⟨fun _ => 1, ⟨⟨0, many⟩, ne_of_gt zero_lt_one⟩, fun j => j.elim0⟩
  | succ d ih =>
    obtain ⟨r, rfl⟩ := Nat.exists_eq_add_one.2 (Nat.zero_lt_of_lt many)
    by_cases vanishes : ∀ j, x 0 j = 0
    · exact ⟨Fin.cons 1 fun _ => 0, ⟨0, ne_of_gt zero_lt_one⟩, by simp [sum_succ, vanishes]⟩
    obtain ⟨j, pivot⟩ := Classical.not_forall.1 vanishes
    obtain ⟨other, lists⟩ := exists_others j
    obtain ⟨a, ⟨i, nonzero⟩, reduced⟩ := ih (Nat.lt_of_succ_lt_succ many)
      fun i k => x i.succ (other k) - x i.succ j * (x 0 (other k) / x 0 j)
    refine ⟨Fin.cons (-(∑ i, a i * x i.succ j) / x 0 j) a, ⟨i.succ, nonzero⟩, fun l => ?_⟩
    simp only [sum_succ, Fin.cons_zero, Fin.cons_succ]
    by_cases same : l = j
    · rw [same, div_mul_cancel _ pivot, add_comm, ← sub_eq_add_neg, sub_self]
    · obtain ⟨k, rfl⟩ := lists l same
      have row := reduced k
      simp only [mul_sub, sum_sub_distrib, ← mul_assoc, ← sum_mul] at row
      deduce [row]

/-- The combination can be taken to have a positive coefficient. -/
theorem exists_pos_dependence (many : d < r) (x : Fin r → Fin d → K) :
    ∃ a : Fin r → K, (∃ i, 0 < a i) ∧ ∀ w : Fin d → K, ∑ i, a i * (w ⬝ᵥ x i) = 0 := by
  obtain ⟨a, ⟨i, nonzero⟩, vanishes⟩ := exists_dependence many x
  refine ⟨fun k => a i * a k, ⟨i, ?_⟩, fun w => ?_⟩
  · simpa only [pow_two] using sq_pos_of_ne_zero nonzero
  calc ∑ k, a i * a k * (w ⬝ᵥ x k) = ∑ k, ∑ j, a i * w j * (a k * x k j) :=
        sum_congr fun k => (mul_sum _ _).trans (sum_congr fun j => by ring)
    _ = ∑ j, a i * w j * ∑ k, a k * x k j := by simp only [mul_sum]; exact sum_comm _
    _ = 0 := by simp [vanishes]

end Formal
