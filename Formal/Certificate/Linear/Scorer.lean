module

public import Formal.Certificate.Conditions
public import Formal.Certificate.Linear.Defs
public import Formal.Certificate.Table.Sums
public import Formal.Foundation.Finite.Tactic
public import Formal.Foundation.Interval.Sum

/-!
# The margins of a linear model on all the rows of a block

A score is an affine function of the digits of a row. A `Scorer` gives that function in fixed point,
with integer coefficients, so that one multiplication for each column scores a whole block. The
coefficients may be rounded, as they must be after a division by a thousand standard deviations, and
`Scorer.Accepts` bounds what that costs.

Main results: `Scorer.margins_eq` and `Scorer.abs_margin_sub_le`.
-/

@[expose] public section

namespace Formal.Certificate

open Interval Tactic
open scoped FinIndex

/-- The scaled feature whose digit is `0`. -/
def Scaling.base (s : Scaling) (f : Format) : Fraction :=
  ((Fraction.ofDecimal f.least f.places).add (Fraction.ofRat s.center).neg).mul (.ofRat s.factor)

/-- What each step of its digit adds to a scaled feature. -/
def Scaling.step (s : Scaling) (f : Format) : Fraction :=
  (Fraction.ofDecimal 1 f.places).mul (.ofRat s.factor)

/-- The sum of a list of fractions, as a `∑`. -/
theorem value_sum_eq {K : Type} [OrderedField K] {l : List Fraction} {n : Nat} {g : Fin n → K}
    (length : l.length = n) (terms : ∀ j : Fin n, (l[j.1]'(length ▸ j.2)).value K = g j) :
    (Fraction.sum l).value K = ∑ j, g j :=
  (Fraction.value_sum l).trans <| cast_list_sum id rfl (fun _ _ => rfl)
    ((List.length_map _).trans length) fun j => (List.getElem_map _).trans (terms j)

/-- A hint: the scores of a linear model, in fixed point. -/
structure Scorer where
  /-- The bits of a label's digit. -/
  labelWidth : Nat
  /-- The format of each feature, and what each step of its digit adds to the score. -/
  columns : List (Format × Int)
  /-- The score of a row whose digits are all `0`. -/
  constant : Int
  /-- How many units of a score make `1`. -/
  unit : Nat
  /-- No score is further than this from the true one. -/
  slack : Nat
  /-- No score is further than this from `0`. -/
  bound : Nat
  /-- The bits of a value in a lane. -/
  bits : Nat
  /-- No block has more rows. -/
  most : Nat

namespace Scorer

variable (S : Scorer) (M : Linear) (T : Table)

/-- The lanes of a block. -/
def lanes (b : Block) : Lanes := ⟨S.bits, b.size⟩

/-- The format and the coefficient of feature `j`. -/
def column (j : Nat) : Format × Int := S.columns.getD j (⟨0, 0, 0⟩, 0)

/-- The label of row `i` of a block. -/
def positive (b : Block) (i : Nat) : Bool := 1 ≤ digit S.labelWidth (b.columns.headD 0) i

/-- The score of row `i` of a block. -/
def score (b : Block) (i : Nat) : Int :=
  S.constant + ((S.columns.zip b.columns.tail).map fun (c : (Format × Int) × Nat) =>
    c.1.2 * (digit c.1.1.width c.2 i : Int)).sum

/-- The margin of row `i` of a block. -/
def margin (b : Block) (i : Nat) : Int := if S.positive b i then S.score b i else -S.score b i

/-- The mask of the rows whose label is `true`. -/
noncomputable def positives (b : Block) : Nat :=
  (S.lanes b).atLeast 1 ((S.lanes b).read S.labelWidth (b.columns.headD 0))

/-- Each row's score plus `S.bound`, in its lane. -/
noncomputable def scores (b : Block) : Nat :=
  Lanes.combine <| (S.bound + S.constant, (S.lanes b).const 1) ::
    (S.columns.zip b.columns.tail).map fun ((f, k), x) => (k, (S.lanes b).read f.width x)

/-- From lanes that hold `S.bound + x`, those that hold `S.bound - x`. -/
def negate (b : Block) (x : Nat) : Nat := Nat.sub ((S.lanes b).const (Nat.mul 2 S.bound)) x

/-- Each row's margin plus `S.bound`, in its lane. -/
noncomputable def margins (b : Block) : Nat :=
  let L := S.lanes b
  Nat.add (L.select (S.positives b) (S.scores b))
    (L.select (L.not (S.positives b)) (S.negate b (S.scores b)))

/-- A bound on the distance of a score from the true one, from the rounding of each coefficient. -/
def error : Fraction :=
  let terms := S.columns.zip (M.scalings.zip M.weights)
  let miss (x : Fraction) (k : Int) :=
    (((Fraction.ofNat S.unit).mul x).add (Fraction.ofDecimal k 0).neg).size
  let start := Fraction.sum (terms.map fun ((f, _), s, w) => (Fraction.ofRat w).mul (s.base f))
  (miss (start.add (.ofRat M.intercept)) S.constant).add <| .sum <| terms.map fun ((f, k), s, w) =>
    (miss ((Fraction.ofRat w).mul (s.step f)) k).mul (.ofNat (Nat.pow 2 f.width))

/-- The scorer stands for the model `M` on the table `T`. -/
structure Accepts : Prop where
  /-- The table has a label, written as it is, and then the scorer's columns. -/
  formats : T.formats = ⟨S.labelWidth, 0, 0⟩ :: S.columns.map (·.1)
  /-- Each block has all the columns, and is not too long. -/
  regular : T.Regular S.most
  /-- The model has a scaling and a weight for each of those columns. -/
  lengths : S.columns.length = M.features ∧ M.weights.length = M.features
  /-- The unit is not `0`. -/
  unit : 0 < S.unit
  /-- The coefficients are near enough to the true ones. -/
  close : (S.error M).le (.ofNat S.slack)
  /-- No digits give a score beyond the bound. -/
  bounded : S.constant.natAbs + (S.columns.map fun c => c.2.natAbs * 2 ^ c.1.width).sum ≤ S.bound
  /-- A lane holds any digit. -/
  narrow : ∀ f ∈ T.formats, f.width ≤ S.bits
  /-- A lane holds the total of a block's scores. -/
  room : (S.most + 1) * (2 * S.bound + 1) ≤ 2 ^ S.bits

instance : Decidable (S.Accepts M T) :=
  decide_conditions [formats, regular, lengths, unit, close, bounded, narrow, room]

variable {S M T} {b : Block} (accepted : S.Accepts M T)

include accepted

/-- A score is within the bound. -/
theorem natAbs_score_le (b : Block) (i : Nat) : (S.score b i).natAbs ≤ S.bound := by
  have terms (columns : List (Format × Int)) (xs : List Nat) :
      Int.natAbs ((columns.zip xs).map fun (c : (Format × Int) × Nat) =>
        c.1.2 * (digit c.1.1.width c.2 i : Int)).sum ≤
        (columns.map fun c => c.2.natAbs * 2 ^ c.1.width).sum := by
    induction columns generalizing xs with
    | nil => simp
    | cons c columns ih =>
      obtain _ | ⟨x, xs⟩ := xs
      · simp
      have first : (c.2 * digit c.1.width x i).natAbs ≤ c.2.natAbs * 2 ^ c.1.width := by
        rw [Int.natAbs_mul]
        exact Nat.mul_le_mul_left _ (Nat.le_of_lt (digit_lt ..))
      exact Nat.le_trans (Int.natAbs_add_le ..) (Nat.add_le_add first (ih xs))
  have := terms S.columns b.columns.tail
  have := accepted.bounded
  rw [score]
  omega

/-- A margin is within the bound. -/
theorem natAbs_margin_le (b : Block) (i : Nat) : (S.margin b i).natAbs ≤ S.bound := by
  have := natAbs_score_le accepted b i
  rw [margin]
  omega

/-- Values up to twice the bound fit in the lanes. -/
theorem fits {f : Nat → Nat} (small : ∀ i, f i ≤ 2 * S.bound) : (S.lanes b).Fits f := fun i _ =>
  calc f i
    _ < 2 * S.bound + 1 := Nat.lt_succ_of_le (small i)
    _ ≤ (S.most + 1) * (2 * S.bound + 1) := Nat.le_mul_of_pos_left _ (Nat.succ_pos _)
    _ ≤ 2 ^ S.bits := accepted.room

/-- The digits of a feature fit in the lanes. -/
theorem width_le {c : Format × Int} (inside : c ∈ S.columns) : c.1.width ≤ S.bits :=
  accepted.narrow _ (accepted.formats ▸ List.mem_cons_of_mem _ (List.mem_map_of_mem inside))

/-- `positives` is the mask of the labels. -/
theorem positives_eq (b : Block) : S.positives b = (S.lanes b).mask (S.positive b) := by
  have narrow : S.labelWidth ≤ (S.lanes b).bits :=
    accepted.narrow ⟨S.labelWidth, 0, 0⟩ (accepted.formats ▸ List.mem_cons_self)
  rw [positives, Lanes.read_eq narrow, Lanes.atLeast_pack (Lanes.fits_digit narrow _)]
  rfl

private theorem scores_eq (b : Block) :
    S.scores b = (S.lanes b).pack fun i => (S.bound + S.score b i).toNat := by
  let terms : List (Int × (Nat → Nat)) := (S.bound + S.constant, fun _ => 1) ::
    (S.columns.zip b.columns.tail).map fun ((f, k), x) => (k, digit f.width x)
  rw [← Lanes.combine_pack terms (·.1) (·.2) fun i _ => ?_]
  · rw [scores, List.map_cons, List.map_map, Lanes.const_eq]
    refine congrArg (fun rest => Lanes.combine (_ :: rest)) (List.map_congr_left fun c inside => ?_)
    exact congrArg (Prod.mk _) (Lanes.read_eq (width_le accepted (List.of_mem_zip inside).1) _)
  · have small := natAbs_score_le accepted b i
    rw [Int.toNat_of_nonneg (by omega)]
    simp [terms, score, Function.comp_def, Int.add_assoc]

omit accepted in
/-- `negate` changes the sign in each lane. -/
theorem negate_pack {m : Nat → Int} (small : ∀ i, (m i).natAbs ≤ S.bound) :
    S.negate b ((S.lanes b).pack fun i => (S.bound + m i).toNat) =
      (S.lanes b).pack fun i => (S.bound + -m i).toNat := by
  rw [negate, Nat.sub_eq, Nat.mul_eq, Lanes.const_eq,
    Lanes.pack_sub fun i _ => by have := small i; omega]
  exact Lanes.pack_congr fun i _ => by have := small i; omega

/-- `margins` holds the margin of each row. -/
theorem margins_eq (b : Block) :
    S.margins b = (S.lanes b).pack fun i => (S.bound + S.margin b i).toNat := by
  have small := natAbs_score_le accepted b
  rw [margins, scores_eq accepted, negate_pack small, positives_eq accepted, Lanes.not_mask,
    Lanes.select_pack (fits accepted fun i => by have := small i; omega),
    Lanes.select_pack (fits accepted fun i => by have := small i; omega), Nat.add_eq,
    Lanes.pack_add]
  refine Lanes.pack_congr fun i _ => ?_
  rw [margin]
  cases S.positive b i <;> simp

variable (inside : b ∈ T.blocks)

include inside

/-- A block has a column for the label, and one for each feature. -/
theorem length_columns : b.columns.length = M.features + 1 := by
  rw [(accepted.regular b inside).1, accepted.formats, List.length_cons, List.length_map,
    accepted.lengths.1]

/-- `positive` is the label. -/
theorem label_row (i : Nat) : label (b.row T.formats i) = S.positive b i := by
  obtain ⟨x, xs, columns⟩ := List.exists_cons_of_length_eq_add_one (length_columns accepted inside)
  have same (d : Nat) : Format.value ⟨S.labelWidth, 0, 0⟩ d = d := by simp [Format.value]
  simp [label, positive, Block.row, accepted.formats, columns, same, Nat.one_le_iff_ne_zero]

variable {ℝ : Type} [Reals ℝ]

/-- A scaled feature is an affine function of its digit. -/
theorem point_row (i : Nat) (j : Fin M.features) :
    let f := (S.column j).1
    M.point ℝ (b.row T.formats i) j = (M.scalings[j].base f).value ℝ +
      (M.scalings[j].step f).value ℝ * digit f.width (b.columns.getD (j + 1) 0) i := by
  intro f
  have := accepted.lengths.1
  have := length_columns accepted inside
  have cell : (b.row T.formats i).getD (j + 1) 0 =
      f.value (digit f.width (b.columns.getD (j + 1) 0) i) := by
    simp [Block.row, accepted.formats, f, column, *]
  simp only [Linear.point, cell, Format.value, Scaling.base, Scaling.step, Fraction.value_mul,
    Fraction.value_add, Fraction.value_neg, Fraction.value_ofRat, Fraction.value_ofDecimal]
  push_cast
  simp only [div_eq_mul_inv]
  ring

/-- The margin in fixed point is within the slack of the true one. -/
theorem abs_margin_sub_le (i : Nat) :
    |S.unit * M.margin ℝ (b.row T.formats i) - S.margin b i| ≤ S.slack := by
  obtain ⟨columns, weights⟩ := accepted.lengths
  have cells := length_columns accepted inside
  let f (j : Fin M.features) := (S.column j).1
  let k (j : Fin M.features) : ℝ := (S.column j).2
  let d (j : Fin M.features) : ℝ := digit (f j).width (b.columns.getD (j + 1) 0) i
  let base (j : Fin M.features) := M.vector ℝ j * (M.scalings[j].base (f j)).value ℝ
  let miss (j : Fin M.features) :=
    S.unit * (M.vector ℝ j * (M.scalings[j].step (f j)).value ℝ) - k j
  have fixed : (S.score b i : ℝ) = S.constant + ∑ j, k j * d j := by
    rw [score, intCast_add]
    exact congrArg _ (cast_list_sum Int.cast intCast_zero intCast_add
      (by simp [columns, cells]) fun j => by simp [k, d, f, column, columns, cells])
  have error : (S.error M).value ℝ =
      |S.unit * (M.intercept + ∑ j, base j) - S.constant| + ∑ j, |miss j| * 2 ^ (f j).width := by
    simp only [Scorer.error, Fraction.value_add, Fraction.value_size, Fraction.value_mul]
    rw [value_sum_eq (g := base) (by simp [columns, weights])
        fun j => by simp [base, f, column, columns, Linear.vector, weights],
      value_sum_eq (g := fun j => |miss j| * 2 ^ (f j).width) (by simp [columns, weights])
        fun j => by simp [miss, k, f, column, columns, Linear.vector, weights, sub_eq_add_neg]]
    simp [sub_eq_add_neg, add_comm (sum base)]
  have term (j) : S.unit * (M.vector ℝ j * M.point ℝ (b.row T.formats i) j) =
      S.unit * base j + miss j * d j + k j * d j := by
    rw [point_row accepted inside]
    simp only [base, miss, d, f]
    ring
  have small (j) : d j ≤ 2 ^ (f j).width := by
    simp only [d]
    exact_mod_cast Nat.le_of_lt (digit_lt ..)
  calc |S.unit * M.margin ℝ (b.row T.formats i) - S.margin b i|
    _ = |S.unit * (M.vector ℝ ⬝ᵥ M.point ℝ (b.row T.formats i) + M.intercept) - S.score b i| := by
      rw [Linear.margin, margin, label_row accepted inside]
      cases S.positive b i
      · rw [← abs_neg]
        exact congrArg _ (by simp only [labelSign, Bool.false_eq_true, if_false, intCast_neg]; ring)
      · simp [labelSign]
    _ = |(S.unit * (M.intercept + ∑ j, base j) - S.constant) + ∑ j, miss j * d j| := by
      simp only [fixed, dot, mul_add, mul_sum, term, sum_add_distrib]
      exact congrArg _ (by ring)
    _ ≤ |S.unit * (M.intercept + ∑ j, base j) - S.constant| + |∑ j, miss j * d j| := abs_add_le ..
    _ ≤ |S.unit * (M.intercept + ∑ j, base j) - S.constant| + ∑ j, |miss j * d j| := by
      gcongr
      exact abs_sum_le_sum_abs _
    _ ≤ (S.error M).value ℝ := by
      rw [error]
      gcongr with j
      rw [abs_mul, abs_of_nonneg (a := d j) (natCast_nonneg _)]
      gcongr
      exact small j
    _ ≤ S.slack := by simpa using (Fraction.le_iff _ _ ℝ).1 accepted.close

end Scorer

end Formal.Certificate
