module

public import Formal.Certificate.Table.Lanes

/-!
# From the blocks of a table to its rows

The kernel keeps all that it computes until a theorem ends. So a certificate has one theorem for
each block, which states a summary of it, and `Summaries` collects them. Those theorems do not
depend on each other, and several processes can check them at once.
-/

@[expose] public section

namespace Formal.Certificate

variable {α : Type}

/-- The function `summary` takes these values on these blocks. -/
def Summaries (summary : Block → α) (blocks : List Block) (values : List α) : Prop :=
  blocks.map summary = values

/-- No block, no value. -/
theorem Summaries.nil {summary : Block → α} : Summaries summary [] [] := (rfl)

/-- One more block in front. -/
theorem Summaries.cons {summary : Block → α} {b : Block} {blocks : List Block} {value : α}
    {values : List α} (first : summary b = value) (rest : Summaries summary blocks values) :
    Summaries summary (b :: blocks) (value :: values) := by
  rw [Summaries, List.map_cons, first, rest]

namespace Table

variable (T : Table)

/-- The number of rows. -/
def size : Nat := (T.blocks.map (·.size)).sum

/-- Each block has every column, and at most `most` rows. -/
def Regular (most : Nat) : Prop :=
  ∀ b ∈ T.blocks, b.columns.length = T.formats.length ∧ b.size ≤ most

/-- The length of a list. The bare recursor takes the kernel a quarter of the time. -/
noncomputable def count (l : List Nat) : Nat := l.rec 0 fun _ _ rest => Nat.succ rest

/-- `count` for the compiler, which does not take recursors. -/
def compiledCount (l : List Nat) : Nat := l.length

@[csimp] theorem count_eq : count = compiledCount := funext fun l => by
  induction l with
  | nil => rfl
  | cons a l ih => exact congrArg Nat.succ ih

instance (most : Nat) : Decidable (T.Regular most) :=
  decidable_of_iff (∀ b ∈ T.blocks, count b.columns = T.formats.length ∧ b.size ≤ most)
    (by rw [count_eq]; rfl)

/-- `size` is the number of rows. -/
theorem length_rows : T.rows.length = T.size := by simp [rows, size, List.length_flatMap]

/-- A row of the table is a row of a block. -/
theorem mem_rows {row : List Rat} :
    row ∈ T.rows ↔ ∃ b ∈ T.blocks, ∃ i < b.size, b.row T.formats i = row := by
  simp [rows]

/-- A sum over the rows is the sum of its parts in the blocks. -/
theorem sum_rows {part : Block → Nat} {f : List Rat → Nat}
    (parts : ∀ b ∈ T.blocks, part b = sumBelow (fun i => f (b.row T.formats i)) b.size) :
    (T.blocks.map part).sum = (T.rows.map f).sum := by
  rw [List.map_congr_left parts, rows]
  induction T.blocks with
  | nil => rfl
  | cons b blocks ih => simp [← ih, sumBelow_eq_sum, Function.comp_def]

/-- A count of rows is the sum of the counts in the blocks. -/
theorem countP_rows {part : Block → Nat} {p : List Rat → Bool}
    (parts : ∀ b ∈ T.blocks, part b = sumBelow (fun i => (p (b.row T.formats i)).toNat) b.size) :
    (T.blocks.map part).sum = T.rows.countP p := by
  rw [T.sum_rows (f := fun row => (p row).toNat) parts]
  induction T.rows with
  | nil => rfl
  | cons row rows ih => cases holds : p row <;> simp [holds, ih, Nat.add_comm]

end Table

end Formal.Certificate
