module

public import Formal.Foundation.Finite.SumOrder

/-!
# Sums over the rows of a table, a chunk at a time

The kernel keeps all that it computes until a theorem ends. So a certificate has one theorem for
each few hundred rows, which adds them to the running totals of some statistics.
-/

@[expose] public section

namespace Formal.Certificate

open scoped FinIndex

/-- The sum of `f` over the rows. The bare recursor is several times as fast in the kernel. -/
noncomputable def total (f : Nat → Nat) (rows : List Nat) : Nat :=
  rows.rec 0 fun row _ rest => Nat.add (f row) rest

/-- The statistics `fs` have these sums over the rows. -/
def Totals (fs : List (Nat → Nat)) (rows totals : List Nat) : Prop :=
  fs.map (total · rows) = totals

variable {f : Nat → Nat} {fs : List (Nat → Nat)} {rows chunk old new : List Nat}

private theorem total_cons (row : Nat) : total f (row :: rows) = f row + total f rows := rfl

private theorem total_append : total f (chunk ++ rows) = total f chunk + total f rows := by
  induction chunk with
  | nil => exact (Nat.zero_add _).symm
  | cons row chunk ih => rw [List.cons_append, total_cons, total_cons, ih, Nat.add_assoc]

/-- The totals of the last chunk. -/
theorem Totals.start (step : (fs.map (total · chunk) == new) = true) : Totals fs chunk new :=
  eq_of_beq step

/-- The totals, with one more chunk in front. -/
theorem Totals.add (rest : Totals fs rows old)
    (step : (fs.zipWith (fun f sum => total f chunk + sum) old == new) = true) :
    Totals fs (chunk ++ rows) new := by
  rw [← eq_of_beq step, ← rest, Totals, List.zipWith_map_right, List.zipWith_self]
  simp only [total_append]

/-- `total` is the sum. -/
theorem cast_total {K : Type} [OrderedField K] (f : Nat → Nat) (rows : List Nat) :
    (total f rows : K) = ∑ i : Fin rows.length, (f rows[i] : K) := by
  induction rows with
  | nil => exact natCast_zero
  | cons row rows ih =>
    rw [total_cons, natCast_add, ih]
    exact (sum_succ fun i : Fin (rows.length + 1) => (f (row :: rows)[i] : K)).symm

/-- A statistic that totals `0` is `0` on every row. -/
theorem total_eq_zero (h : total f rows = 0) : ∀ row ∈ rows, f row = 0 := by
  induction rows with
  | nil => nofun
  | cons row rows ih =>
    rw [total_cons, Nat.add_eq_zero_iff] at h
    exact List.forall_mem_cons.2 ⟨h.1, ih h.2⟩

/-- The statistic `1` counts the rows. -/
theorem total_one (rows : List Nat) : total (fun _ => 1) rows = rows.length := by
  induction rows with
  | nil => rfl
  | cons row rows ih => rw [total_cons, ih, Nat.add_comm, List.length_cons]

end Formal.Certificate
