module

public import Formal.Certificate.Table.Blocks
public import Formal.Foundation.Finite.SumOrder
public import Formal.Foundation.Real.RatCast

/-!
# Totals over the blocks as sums in a field

A checker adds up lists, and a theorem speaks of `∑ i`. `Table.origin` says where each row lies, so
that a total over the blocks is a sum over the rows (`Table.cast_total`).
-/

@[expose] public section

namespace Formal.Certificate

open scoped FinIndex

variable {K α : Type} [OrderedField K]

/-- A cast that keeps sums, such as that of the rationals, takes the sum of a list to a `∑`. -/
theorem cast_list_sum [Add α] [Zero α] (cast : α → K) (zero : cast 0 = 0)
    (add : ∀ a b, cast (a + b) = cast a + cast b) {l : List α} {n : Nat} {g : Fin n → K}
    (length : l.length = n) (terms : ∀ j : Fin n, cast (l[j.1]'(length ▸ j.2)) = g j) :
    cast l.sum = ∑ j, g j := by
  subst length
  induction l with
  | nil => exact zero
  | cons a l ih =>
    rw [List.sum_cons, add, ih fun j => terms j.succ]
    exact (congrArg (· + _) (terms (0 : Fin (l.length + 1)))).trans (sum_succ g).symm

namespace Table

variable (T : Table)

/-- The block and the lane of each row, in order. -/
def origins : List (Block × Nat) := T.blocks.flatMap fun b => (List.range b.size).map (b, ·)

private theorem rows_eq : T.rows = T.origins.map fun o => o.1.row T.formats o.2 := by
  simp [rows, origins, List.map_flatMap, Function.comp_def]

/-- There is an origin for each row. -/
theorem length_origins : T.origins.length = T.rows.length := by rw [rows_eq, List.length_map]

/-- The block and the lane of row `i`. -/
def origin (i : Fin T.rows.length) : Block × Nat :=
  T.origins[i.1]'(Nat.lt_of_lt_of_eq i.2 T.length_origins.symm)

/-- A row lies at its origin. -/
theorem origin_spec (i : Fin T.rows.length) :
    (T.origin i).1 ∈ T.blocks ∧ T.rows[i] = (T.origin i).1.row T.formats (T.origin i).2 := by
  have inside : T.origin i ∈ T.origins := List.getElem_mem _
  obtain ⟨b, block, lane⟩ := List.mem_flatMap.1 inside
  obtain ⟨_, _, same⟩ := List.mem_map.1 lane
  exact ⟨same ▸ block, (List.getElem_of_eq T.rows_eq i.2).trans (List.getElem_map _)⟩

/-- The total of the blocks' parts is the sum over the rows. -/
theorem cast_total {part : Block → K} {g : Block → Nat → K}
    (parts : ∀ b ∈ T.blocks, part b = ∑ i < b.size, g b i) :
    (T.blocks.map part).sum = ∑ i, g (T.origin i).1 (T.origin i).2 := by
  have append (l m : List K) : (l ++ m).sum = l.sum + m.sum := by
    induction l with
    | nil => exact (zero_add _).symm
    | cons a l ih => rw [List.cons_append, List.sum_cons, List.sum_cons, ih, add_assoc]
  have flat : (T.blocks.map part).sum = (T.origins.map fun o => g o.1 o.2).sum := by
    rw [List.map_congr_left parts, origins]
    induction T.blocks with
    | nil => rfl
    | cons b blocks ih =>
      rw [List.flatMap_cons, List.map_append, append, ← ih, List.map_cons, List.sum_cons]
      exact congrArg (· + _) (cast_list_sum id rfl (fun _ _ => rfl) (by simp) (by simp)).symm
  rw [flat]
  exact cast_list_sum id rfl (fun _ _ => rfl) (by rw [List.length_map, length_origins])
    fun _ => List.getElem_map _

end Table

/-- `sumBelow` is the sum. -/
theorem cast_sumBelow (f : Nat → Nat) (n : Nat) : (sumBelow f n : K) = ∑ i < n, (f i : K) := by
  induction n with
  | zero => exact natCast_zero
  | succ n ih => rw [sumBelow, natCast_add, ih, sumRange_succ]

/-- The total of the blocks' parts, which are natural numbers, is the sum over the rows. -/
theorem Table.natCast_total (T : Table) {part : Block → Nat} {g : Block → Nat → Nat}
    (parts : ∀ b ∈ T.blocks, part b = sumBelow (g b) b.size) :
    ((T.blocks.map part).sum : Nat) = ∑ i, (g (T.origin i).1 (T.origin i).2 : K) := by
  rw [← T.cast_total (part := fun b => (part b : K)) (g := fun b i => (g b i : K))
    fun b inside => by rw [parts b inside, cast_sumBelow]]
  induction T.blocks with
  | nil => exact natCast_zero
  | cons b blocks ih => simp only [List.map_cons, List.sum_cons, natCast_add, ih]

end Formal.Certificate
