module

public import Formal.Foundation.Finite.Sum
public import Formal.Foundation.Measure.MeasurableSpace

/-!
# Measurable arithmetic and order

Three classes say that the sum, the product and the order of a type are measurable. The lemmas here
then serve both `ℝ` and `[0, ∞]`.
-/

@[expose] public section

namespace Formal

variable {α : Type} {m : MeasurableSpace α}

/-- Sums of measurable functions into `M` are measurable. -/
class MeasurableAdd (M : Type) [MeasurableSpace M] [Add M] : Prop where
  /-- Addition is measurable on the product. -/
  add : Measurable fun p : M × M => p.1 + p.2

/-- Products of measurable functions into `M` are measurable. -/
class MeasurableMul (M : Type) [MeasurableSpace M] [Mul M] : Prop where
  /-- Multiplication is measurable on the product. -/
  mul : Measurable fun p : M × M => p.1 * p.2

/-- Comparisons of measurable functions into `M` are measurable. -/
class MeasurableLT (M : Type) [MeasurableSpace M] [LT M] : Prop where
  /-- The graph of the order is measurable in the product. -/
  lt : MeasurableSet {p : M × M | p.1 < p.2}

section Operations

variable {M : Type} [MeasurableSpace M] {f g : α → M}

/-- A sum of measurable functions is measurable. -/
theorem Measurable.add [Add M] [MeasurableAdd M] (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => f x + g x := MeasurableAdd.add.comp (hf.prodMk hg)

/-- A product of measurable functions is measurable. -/
theorem Measurable.mul [Mul M] [MeasurableMul M] (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => f x * g x := MeasurableMul.mul.comp (hf.prodMk hg)

/-- A finite sum of measurable functions is measurable. -/
theorem Measurable.sum [Add M] [OfNat M 0] [MeasurableAdd M] {n : Nat} {f : Fin n → α → M}
    (hf : ∀ i, Measurable (f i)) : Measurable fun x => ∑ i, f i x := by
  induction n with
  | zero => exact measurable_const
  | succ n ih => exact (ih fun _ => hf _).add (hf _)

/-- A finite product of measurable functions is measurable. -/
theorem Measurable.prod [Mul M] [OfNat M 1] [MeasurableMul M] {n : Nat} {f : Fin n → α → M}
    (hf : ∀ i, Measurable (f i)) : Measurable fun x => ∏ i, f i x := by
  induction n with
  | zero => exact measurable_const
  | succ n ih => exact (ih fun _ => hf _).mul (hf _)

variable [LT M] [MeasurableLT M]

/-- The set where one measurable function is below another is measurable. -/
theorem measurableSet_lt (hf : Measurable f) (hg : Measurable g) : MeasurableSet {x | f x < g x} :=
  hf.prodMk hg MeasurableLT.lt

variable [LE M] [Std.IsLinearOrder M] [Std.LawfulOrderLT M]

/-- The set where one measurable function is at most another is measurable. -/
theorem measurableSet_le (hf : Measurable f) (hg : Measurable g) : MeasurableSet {x | f x ≤ g x} :=
  (measurableSet_lt hg hf).compl.congr fun _ => not_lt

/-- The set where two measurable functions agree is measurable. -/
theorem measurableSet_eq (hf : Measurable f) (hg : Measurable g) : MeasurableSet {x | f x = g x} :=
  ((measurableSet_le hf hg).inter (measurableSet_le hg hf)).congr fun _ => Std.le_antisymm_iff

end Operations

end Formal
