module

public import Formal.Foundation.Finite.SumOrder
import Formal.Foundation.Order.Tactic

/-!
# Averages over a list

`average l f` is the expectation of `f` at a uniformly chosen entry of `l`. It is computable.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open scoped NatExponent

variable {K α β γ : Type} [OrderedField K]

/-- The mean of `f` over the entries of `l`. It is `0` for the empty list. -/
def average (l : List α) (f : α → K) : K := (l.map f).sum / l.length

variable {l : List α} {f g : α → K}

/-- An average depends only on the values on the list. -/
theorem average_congr (h : ∀ a ∈ l, f a = g a) : average l f = average l g := by
  rw [average, average, List.map_congr_left h]

theorem List.sum_map_const (l : List α) (c : K) : (l.map fun _ => c).sum = l.length * c := by
  induction l with
  | nil => simp
  | cons a l ih => simp [ih, add_mul, add_comm]

theorem List.sum_map_add (l : List α) (f g : α → K) :
    (l.map fun a => f a + g a).sum = (l.map f).sum + (l.map g).sum := by
  induction l with
  | nil => simp
  | cons a l ih =>
    simp only [List.map_cons, List.sum_cons, ih, add_assoc]
    rw [← add_assoc (g a), add_comm (g a), add_assoc]

theorem List.sum_map_mul (l : List α) (c : K) (f : α → K) :
    (l.map fun a => c * f a).sum = c * (l.map f).sum := by
  induction l with
  | nil => simp
  | cons a l ih => simp [ih, mul_add]

theorem List.sum_map_append (l m : List α) (f : α → K) :
    ((l ++ m).map f).sum = (l.map f).sum + (m.map f).sum := by
  induction l with
  | nil => simp
  | cons a l ih => simp only [List.cons_append, List.map_cons, List.sum_cons, ih, add_assoc]

private theorem sum_map_le (h : ∀ a ∈ l, f a ≤ g a) : (l.map f).sum ≤ (l.map g).sum := by
  induction l with
  | nil => exact le_refl _
  | cons a l ih =>
    exact add_le_add (h a List.mem_cons_self) (ih fun b hb => h b (List.mem_cons_of_mem a hb))

/-- The average of a constant over a nonempty list. -/
theorem average_const (hl : l ≠ []) (c : K) : average l (fun _ => c) = c := by
  have : (0 : K) < l.length := natCast_pos (List.length_pos_iff.2 hl)
  rw [average, List.sum_map_const]
  rw [div_eq_mul_inv, mul_comm _ c, mul_assoc, mul_inv_cancel₀ (ne_of_gt this),
    mul_one]

@[simp] theorem average_singleton (a : α) (f : α → K) : average [a] f = f a := by simp [average]

/-- The average of a sum. -/
theorem average_add (l : List α) (f g : α → K) :
    average l (fun a => f a + g a) = average l f + average l g := by
  simp only [average, List.sum_map_add, add_div]

/-- A constant factor moves out of an average. -/
theorem average_const_mul (l : List α) (c : K) (f : α → K) :
    average l (fun a => c * f a) = c * average l f := by
  simp only [average, List.sum_map_mul, div_eq_mul_inv, mul_assoc]

/-- The average of a difference. -/
theorem average_sub (l : List α) (f g : α → K) :
    average l (fun a => f a - g a) = average l f - average l g := by
  have negated := average_const_mul l (-1) g
  simp only [neg_mul, one_mul] at negated
  simp only [sub_eq_add_neg, average_add, negated]

/-- An average and a finite sum commute. -/
theorem average_sum {n : Nat} (l : List α) (f : α → Fin n → K) :
    average l (fun a => ∑ i, f a i) = ∑ i, average l fun a => f a i := by
  induction n with
  | zero => simp [average, List.sum_map_const]
  | succ n ih => simp only [sum_castSucc, average_add, ih]

/-- Averages respect `≤`. -/
theorem average_le_average (h : ∀ a ∈ l, f a ≤ g a) : average l f ≤ average l g :=
  div_le_div_of_nonneg_right (sum_map_le h) (natCast_nonneg _)

/-- Averages over a nonempty list respect `<`. -/
theorem average_lt_average (hl : l ≠ []) (h : ∀ a ∈ l, f a < g a) : average l f < average l g := by
  obtain ⟨a, l, rfl⟩ := List.exists_cons_of_ne_nil hl
  have head := h a List.mem_cons_self
  have tail := sum_map_le fun b hb => le_of_lt (h b (List.mem_cons_of_mem a hb))
  simp only [average, div_eq_mul_inv, List.map_cons, List.sum_cons]
  exact mul_lt_mul_of_pos_right (by deduce [*]) (inv_pos (natCast_pos (Nat.succ_pos _)))

/-- An average is at most any bound on its terms. -/
theorem average_le {c : K} (hl : l ≠ []) (h : ∀ a ∈ l, f a ≤ c) : average l f ≤ c :=
  calc average l f ≤ average l fun _ => c := average_le_average h
    _ = c := average_const hl c

/-- An average of nonnegative terms is nonnegative. -/
theorem average_nonneg (h : ∀ a ∈ l, 0 ≤ f a) : 0 ≤ average l f := by
  simpa [average, List.sum_map_const] using average_le_average h

/-- Jensen's inequality for the square. -/
theorem sq_average_le (l : List α) (f : α → K) :
    average l f ^ 2 ≤ average l fun a => f a ^ 2 := by
  by_cases hl : l = []
  · simp [hl, average, pow_two]
  · have tangent : average l (fun a => 2 * average l f * f a - average l f ^ 2) ≤
        average l fun a => f a ^ 2 := average_le_average fun a _ => by gap (f a - average l f) ^ 2
    rw [average_sub, average_const_mul, average_const hl] at tangent
    grind only

/-- The average over all of `Fin N` is the sum over `N`. -/
theorem average_finRange {N : Nat} (f : Fin N → K) :
    average (List.finRange N) f = (∑ i, f i) / N := by
  rw [average, List.length_finRange]
  congr 1
  induction N with
  | zero => rfl
  | succ N ih => simp [List.finRange_succ, ih, sum_succ]

/-- An average is a sum with equal weights. -/
theorem average_eq_sum (l : List β) (f : β → K) :
    average l f = ∑ k, 1 / (l.length : K) * f (l.get k) := by
  have total : (l.map f).sum = ∑ k, f (l.get k) := by
    induction l with
    | nil => rfl
    | cons a l ih => exact (congrArg _ ih).trans (sum_succ fun k => f ((a :: l).get k)).symm
  rw [← mul_sum, ← total, average, div_mul_eq_mul_div, one_mul]

/-- The average over all pairs is an iterated average. -/
theorem average_flatMap_map (l : List α) (m : List β) (pair : α → β → γ) (f : γ → K) :
    average (l.flatMap fun a => m.map (pair a)) f =
      average l fun a => average m fun b => f (pair a b) := by
  have count : (l.flatMap fun a => m.map (pair a)).length = l.length * m.length := by
    simp [List.length_flatMap, List.map_const']
  have total : ((l.flatMap fun a => m.map (pair a)).map f).sum =
      (l.map fun a => (m.map fun b => f (pair a b)).sum).sum := by
    clear count
    induction l with
    | nil => rfl
    | cons a l ih =>
      rw [List.flatMap_cons, List.sum_map_append, ih, List.map_map]
      rfl
  simp only [average, count, total, natCast_mul, div_eq_mul_inv, mul_comm _ (m.length : K)⁻¹,
    List.sum_map_mul, mul_inv]
  ring

end Formal
