module

/-!
# A table, as a certificate writes it

The kernel is quick on one large number and slow on a list of small ones. So a table is cut into
blocks of rows, and each column of a block is one natural number, with a digit for each row. A claim
is about `Table.rows`, in which every decimal is exact.
-/

@[expose] public section

namespace Formal.Certificate

/-- Digit `i` of `x`, from the right, in the base `2 ^ width`. -/
def digit (width x i : Nat) : Nat := x / (2 ^ width) ^ i % 2 ^ width

/-- A long number, from its digits in the base `2 ^ 8192`, the lowest first. The time that Lean
takes to read a literal grows with the square of its length. -/
def join : List Nat → Nat
  | [] => 0
  | piece :: rest => piece + join rest <<< 8192

/-- How the decimals of a column are written as digits. -/
structure Format where
  /-- The bits of a digit. -/
  width : Nat
  /-- The decimal places. -/
  places : Nat
  /-- The decimal that the digit `0` stands for, in units of its last place. -/
  least : Int
  deriving DecidableEq

/-- The decimal that a digit stands for. -/
def Format.value (f : Format) (d : Nat) : Rat := (f.least + d) / 10 ^ f.places

/-- Some consecutive rows of a table. -/
structure Block where
  /-- The number of rows. -/
  size : Nat
  /-- For each column, the number whose digit `i` is its cell in row `i`. -/
  columns : List Nat

/-- Row `i` of a block. -/
def Block.row (b : Block) (formats : List Format) (i : Nat) : List Rat :=
  formats.zipWith (fun f column => f.value (digit f.width column i)) b.columns

/-- A table of decimals. -/
structure Table where
  /-- The format of each column. -/
  formats : List Format
  /-- The rows, a block at a time. -/
  blocks : List Block

/-- The rows of a table. -/
def Table.rows (T : Table) : List (List Rat) :=
  T.blocks.flatMap fun b => (List.range b.size).map (b.row T.formats)

end Formal.Certificate
