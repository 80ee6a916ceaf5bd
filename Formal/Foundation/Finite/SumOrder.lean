module

public import Formal.Foundation.Finite.Sum
public import Formal.Foundation.Order.Bounds
public import Formal.Foundation.Order.Inequalities

/-!
# Finite families in an ordered field

Sums and products respect the order, and a nonempty finite family has a least and a greatest term.
-/

@[expose] public section

namespace Formal

variable {K : Type} [OrderedField K] {n : Nat} {f g : Fin n → K}

/-- Sums respect `≤`. -/
theorem sum_le_sum (h : ∀ i, f i ≤ g i) : sum f ≤ sum g := by
  induction n with
  | zero => exact le_refl _
  | succ n ih => exact add_le_add (ih fun _ => h _) (h _)

/-- A sum of nonnegative terms is nonnegative. -/
theorem sum_nonneg (h : ∀ i, 0 ≤ f i) : 0 ≤ sum f :=
  calc (0 : K) = ∑ _i : Fin n, 0 := sum_const_zero.symm
    _ ≤ sum f := sum_le_sum h

instance : Tactic.Positivity (0 ≤ sum f) (∀ i, 0 ≤ f i) := ⟨sum_nonneg⟩

/-- A sum of nonnegative terms is at least each of them. -/
theorem single_le_sum (h : ∀ i, 0 ≤ f i) (a : Fin n) : f a ≤ sum f := by
  rw [← sum_ite_eq a f]
  refine sum_le_sum fun i => ?_
  split
  · exact le_refl _
  · exact h i

/-- One strict inequality among the terms makes that of the sums strict. -/
theorem sum_lt_sum (h : ∀ i, f i ≤ g i) (a : Fin n) (ha : f a < g a) : sum f < sum g := by
  rw [← sub_pos, ← sum_sub_distrib]
  exact lt_of_lt_of_le (sub_pos.2 ha) (single_le_sum (fun i => sub_nonneg.2 (h i)) a)

/-- The partial sums of nonnegative terms increase. -/
theorem monotone_sumRange {u : Nat → K} (h : ∀ n, 0 ≤ u n) : Monotone fun n => ∑ i < n, u i :=
  .of_le_succ fun n => by
    simpa only [add_zero, sumRange_succ] using add_le_add (le_refl (sumRange n u)) (h n)

/-- If ordered families have equal sums, they are equal. -/
theorem eq_of_sum_le_sum (h : ∀ i, f i ≤ g i) (hsum : sum g ≤ sum f) (a : Fin n) : f a = g a :=
  le_antisymm (h a) (not_lt.1 fun ha => not_lt.2 hsum (sum_lt_sum h a ha))

/-- The triangle inequality for finite sums. -/
theorem abs_sum_le_sum_abs (f : Fin n → K) : |sum f| ≤ ∑ i, |f i| := by
  induction n with
  | zero => exact le_of_eq abs_zero
  | succ n ih => exact le_trans (abs_add_le _ _) (add_le_add (ih _) (le_refl _))

/-- A product of nonnegative factors is nonnegative. -/
theorem prod_nonneg (h : ∀ i, 0 ≤ f i) : 0 ≤ prod f := by
  induction n with
  | zero => exact zero_le_one
  | succ n ih => exact mul_nonneg (ih fun _ => h _) (h _)

/-- Among the indices that satisfy `p`, if there are any, one has the least value. -/
theorem exists_min_image (f : Fin n → K) {p : Fin n → Prop} (h : ∃ i, p i) :
    ∃ a, p a ∧ ∀ i, p i → f a ≤ f i := by
  suffices ∀ l : List (Fin n), ∃ a, p a ∧ ∀ i ∈ l, p i → f a ≤ f i by
    simpa only [List.mem_finRange, true_imp_iff] using this (List.finRange n)
  intro l
  induction l with
  | nil => exact h.imp fun _ ha => ⟨ha, nofun⟩
  | cons j l ih =>
    obtain ⟨a, ha, least⟩ := ih
    simp only [List.forall_mem_cons]
    by_cases better : p j ∧ f j ≤ f a
    · exact ⟨j, better.1, fun _ => le_refl _, fun i mem hi => le_trans better.2 (least i mem hi)⟩
    · exact ⟨a, ha, fun hj => le_total.resolve_left fun h => better ⟨hj, h⟩, least⟩

/-- Among the indices that satisfy `p`, if there are any, one has the greatest value. -/
theorem exists_max_image (f : Fin n → K) {p : Fin n → Prop} (h : ∃ i, p i) :
    ∃ a, p a ∧ ∀ i, p i → f i ≤ f a := by
  obtain ⟨a, ha, least⟩ := exists_min_image (fun i => -f i) h
  refine ⟨a, ha, fun i hi => ?_⟩
  rw [← neg_neg (f i)]
  exact neg_le.1 (least i hi)

/-- Among two or more indices, each has another. -/
theorem exists_ne (hn : 2 ≤ n) (i : Fin n) : ∃ a, a ≠ i :=
  if h : i.1 = 0 then ⟨⟨1, hn⟩, Fin.ne_of_val_ne (h ▸ Nat.one_ne_zero)⟩
  else ⟨⟨0, i.pos⟩, Fin.ne_of_val_ne (Ne.symm h)⟩

/-- A family has a least term among the indices other than `i`. -/
theorem exists_isLeast_ne (hn : 2 ≤ n) (i : Fin n) (f : Fin n → K) :
    ∃ c, IsLeast (f '' {a | a ≠ i}) c :=
  have ⟨a, ha, least⟩ := exists_min_image f (exists_ne hn i)
  ⟨f a, ⟨a, ha, rfl⟩, Set.forall_mem_image.2 least⟩

end Formal
