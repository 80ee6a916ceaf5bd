module

public import Formal.Certificate.Table.Defs

/-!
# What a model predicts: the claim

A model takes a row as the user's file has it. Each feature is one cell, after some steps: the
rounding, scaling, imputation and encoding that the model's library does. Each class has a score,
which is the exact sum of its terms: trees, and weighted features. The prediction is the first class
with the highest score.

A missing value is `none`. A category is its position in the model's own list of categories.
-/

@[expose] public section

namespace Formal.Certificate.Model

/-! ## Floating point -/

/-- The natural number nearest to `n / d`. Of two, it is the even one. -/
def nearest (n d : Nat) : Nat :=
  let up := (2 * n + d) / (2 * d)
  if (2 * n + d) % (2 * d) = 0 then up - up % 2 else up

/-- `n / d`, rounded to a natural number with at most `bits` binary digits after its first. -/
def significant (bits n d : Nat) : Nat :=
  let spacing := 2 ^ ((n / d).log2 - bits)
  nearest n (d * spacing) * spacing

/-- Rounding as in IEEE 754, to a format with `bits` bits of fraction whose least positive number is
`1 / 2 ^ tiny`. Nothing overflows. -/
def round (bits tiny : Nat) (x : Rat) : Rat :=
  mkRat (x.num.sign * significant bits (x.num.natAbs * 2 ^ tiny) x.den) (2 ^ tiny)

/-! ## Features -/

/-- One thing that is done to a value. -/
inductive Step
  /-- Rounds it to the nearest `float64`. -/
  | double
  /-- Rounds it to the nearest `float32`. -/
  | single
  /-- Adds `c`. -/
  | add (c : Rat)
  /-- Multiplies it by `c`. -/
  | multiply (c : Rat)
  /-- Divides it by `c`. -/
  | divide (c : Rat)
  /-- Puts `new` in the place of `old`. Imputation replaces `none`. -/
  | replace (old new : Option Rat)
  /-- Gives `1` for these values and `0` for all others, as one-hot encoding does. -/
  | indicator (values : List (Option Rat))

/-- What a step makes of a value. Arithmetic leaves a missing value missing. -/
def Step.apply (x : Option Rat) : Step → Option Rat
  | .double => x.map (round 52 1074)
  | .single => x.map (round 23 149)
  | .add c => x.map (· + c)
  | .multiply c => x.map (· * c)
  | .divide c => x.map (· / c)
  | .replace old new => if x = old then new else x
  | .indicator values => some (if x ∈ values then 1 else 0)

/-- A column, and what is done to it. -/
structure Feature where
  /-- The position of the column. -/
  column : Nat
  /-- The steps, in order. -/
  steps : List Step

/-- The cell in each column. -/
abbrev Row := Nat → Option Rat

/-- The value of a feature on a row. -/
def Feature.value (f : Feature) (row : Row) : Option Rat := f.steps.foldl Step.apply (row f.column)

/-! ## Scores and predictions -/

/-- The question at a node of a tree. -/
structure Test where
  /-- The feature that it asks about. -/
  feature : Feature
  /-- What the feature is compared with. -/
  threshold : Rat
  /-- Whether it asks `<`, as XGBoost does, and not `≤`. -/
  strict : Bool
  /-- The answer for a missing value. -/
  missing : Bool

/-- The answer for a value of the feature. -/
def Test.answer (t : Test) : Option Rat → Bool
  | none => t.missing
  | some x => if t.strict then x < t.threshold else x ≤ t.threshold

/-- A decision tree. -/
inductive Tree
  /-- A leaf, with its value. -/
  | leaf (value : Rat)
  /-- A node, with the tree for each answer. -/
  | split (test : Test) (yes no : Tree)

/-- The value of the leaf that a row reaches. -/
def Tree.value (row : Row) : Tree → Rat
  | .leaf value => value
  | .split test yes no =>
    if test.answer (test.feature.value row) then yes.value row else no.value row

/-- A part of a score. An intercept is a tree of one leaf. -/
inductive Term
  /-- The value of a tree. -/
  | tree (tree : Tree)
  /-- A feature times a weight. A missing value adds nothing. -/
  | weighted (weight : Rat) (feature : Feature)

/-- The value of a term on a row. -/
def Term.value (row : Row) : Term → Rat
  | .tree t => t.value row
  | .weighted weight feature => weight * (feature.value row).getD 0

/-- A classifier whose classes are `0, …, classes - 1`. -/
structure Classifier where
  /-- The number of classes. -/
  classes : Nat
  /-- The terms, each with the class whose score it is part of. -/
  terms : List (Nat × Term)

/-- The score of the class `c`. -/
def Classifier.score (M : Classifier) (row : Row) (c : Nat) : Rat :=
  ((M.terms.filter (·.1 = c)).map (·.2.value row)).sum

/-- The first class with the highest score. -/
def Classifier.predict (M : Classifier) (row : Row) : Nat :=
  (List.range M.classes).findIdx fun c => ∀ k < M.classes, M.score row k ≤ M.score row c

/-! ## The claim -/

/-- The format of column `j`. A column that a table lacks has only the digit `0`. -/
def formatAt (formats : List Format) (j : Nat) : Format := formats.getD j ⟨0, 0, 0⟩

/-- The digit in row `i` and column `j` of a block. -/
def digitAt (formats : List Format) (b : Block) (i j : Nat) : Nat :=
  digit (formatAt formats j).width (b.columns.getD j 0) i

/-- The cell that a digit stands for. The digit `0` is kept for a missing value. -/
def cell (f : Format) (d : Nat) : Option Rat := if d = 0 then none else some (f.value d)

/-- The rows of a table, each with its tag, which is its digit in column `0`. A tag stands for what
else is known of the row, such as its true class. -/
def rows (T : Table) : List (Nat × Row) :=
  T.blocks.flatMap fun b => (List.range b.size).map fun i =>
    (digitAt T.formats b i 0, fun j => cell (formatAt T.formats j) (digitAt T.formats b i j))

/-- The model's predictions on the rows have these counts: if entry `t` of the list is `(c, n)`,
then `n` rows have the tag `t`, the model predicts `c` for all of them, and there are no other
rows. So for each property `p` of a tag and a prediction, the rows and the list count alike. -/
def Claim (M : Classifier) (rows : List (Nat × Row)) (counts : List (Nat × Nat)) : Prop :=
  ∀ p : Nat → Nat → Bool, rows.countP (fun (tag, row) => p tag (M.predict row)) =
    (counts.zipIdx.map fun ((c, n), tag) => if p tag c then n else 0).sum

end Formal.Certificate.Model
