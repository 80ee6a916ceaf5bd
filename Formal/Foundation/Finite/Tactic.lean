module

public import Formal.Foundation.Finite.Average
public import Formal.Foundation.Finite.Binomial
public import Formal.Foundation.Finite.SumOrder
public import Formal.Foundation.Order.Tactic

/-!
# Rules of the tactics for finite sums, products and averages
-/

@[expose] public section

namespace Formal.Tactic.FiniteRules

variable {K : Type} [OrderedField K] {α : Type} {k n : Nat} {f g : Fin n → K} {u v : Nat → K}
  {l : List α} {s t : α → K}

@[norm_cast] theorem natCast_sum (f : Fin n → Nat) : ((sum f : Nat) : K) = ∑ i, (f i : K) := by
  induction n with
  | zero => exact natCast_zero
  | succ n ih => rw [sum_castSucc, sum_castSucc, natCast_add, ih]

/-! ## `positivity` -/

instance : Positivity (0 < sum f) ((∀ i, 0 < f i) ∧ 0 < n) :=
  ⟨fun ⟨h, hn⟩ => lt_of_lt_of_le (h ⟨0, hn⟩) (single_le_sum (fun i => le_of_lt (h i)) _)⟩

instance : Positivity (0 ≤ sumRange n u) (∀ i < n, 0 ≤ u i) :=
  ⟨fun h => sum_nonneg fun i => h i i.isLt⟩

instance : Positivity (0 ≤ prod f) (∀ i, 0 ≤ f i) := ⟨prod_nonneg⟩

instance {n : Nat} {f : Fin n → K} : Positivity (0 < prod f) (∀ i, 0 < f i) where
  out h := by
    induction n with
    | zero => exact zero_lt_one
    | succ n ih => exact mul_pos (ih fun _ => h _) (h _)

instance : Positivity (0 ≤ average l s) (∀ a ∈ l, 0 ≤ s a) := ⟨average_nonneg⟩
instance : Positivity (0 < factorial n) True := ⟨fun _ => factorial_pos n⟩
instance : Positivity (0 < choose n k) (k ≤ n) := ⟨choose_pos⟩

/-! ## `gcongr` -/

instance : GCongr (sum f ≤ sum g) (∀ i, f i ≤ g i) := ⟨sum_le_sum⟩

instance : GCongr (sum f < sum g) ((∀ i, f i < g i) ∧ Side (0 < n)) :=
  ⟨fun ⟨h, hn⟩ => sum_lt_sum (fun i => le_of_lt (h i)) ⟨0, hn⟩ (h _)⟩

instance : GCongr (sumRange n u ≤ sumRange n v) (∀ i < n, u i ≤ v i) :=
  ⟨fun h => sum_le_sum fun i => h i i.isLt⟩

instance : GCongr (prod f ≤ prod g) ((∀ i, f i ≤ g i) ∧ ∀ i, Side (0 ≤ f i)) where
  out := by
    intro ⟨h, nonneg⟩
    induction n with
    | zero => exact le_refl _
    | succ n ih =>
      exact mul_le_mul (ih (fun _ => h _) fun _ => nonneg _) (h _) (nonneg _)
        (prod_nonneg fun _ => le_trans (nonneg _) (h _))

instance : GCongr (average l s ≤ average l t) (∀ a ∈ l, s a ≤ t a) := ⟨average_le_average⟩

end Formal.Tactic.FiniteRules
