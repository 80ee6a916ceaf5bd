module

public import Formal.Certificate.Optimum.Objective

/-!
# A lower bound on the objective of every rival

Take a line below the loss of each row, with the slope that the loss has at some good model. Their
mean plus the penalty is quadratic in the weights, and its least value is below every objective. It
is that model's objective less `‖gradient‖² / 2λ`.

The intercept is not penalised, so the slopes of the two classes must cancel exactly. A `Balance`
sees to that: it mixes in a trace of the line `-u`, for the rows of the lighter class.
-/

@[expose] public section

namespace Formal.Certificate.Optimum

open Interval Tactic
open scoped FinIndex NatExponent

/-- A hint: the shares of three lines below the loss of a row. -/
structure Balance where
  /-- The share of the tangent, in units of `one`. -/
  keep : Nat
  /-- The share of `-u` if the label is `true`, and otherwise of `0`. -/
  positive : Nat
  /-- The share of `-u` if the label is `false`, and otherwise of `0`. -/
  negative : Nat

/-- The sum of the shares. -/
def Balance.total (B : Balance) : Nat := B.keep * one + B.positive + B.negative

/-- How fast the mixed line falls, for a row with this margin and this label. -/
def Balance.weight (B : Balance) (unit : Nat) (m : Int) (y : Bool) : Nat :=
  Nat.add (Nat.mul B.keep (slope unit m)) (bif y then B.positive else B.negative)

/-- The sum over a block's rows of the weight, times the label's sign, times the lane of `x`. -/
noncomputable def signedDot (S : Scorer) (B : Balance) (b : Block) (x : Nat) : Int :=
  let L := S.lanes b
  let weight i := B.weight S.unit (laneMargin S b i) (Nat.beq (L.get (S.positives b) i) 1)
  Int.subNatNat (L.dot weight (L.select (S.positives b) x))
    (L.dot weight (L.select (L.not (S.positives b)) x))

/-- Lanes with a feature in each, and room for the total of `2 ^ 32` blocks. -/
def featureLanes (S : Scorer) : Lanes := ⟨S.bits + 35, S.columns.length⟩

/-- What the lines of some blocks come to. -/
structure Lines where
  /-- The sum of `tail` times the size of the margin. -/
  tilt : Nat
  /-- The `signedDot` of `1`. -/
  balance : Int
  /-- What keeps each lane of `digits` from being negative. -/
  offset : Nat
  /-- In the lane of each feature, the `signedDot` of its digits plus the offset. As one number,
  they cost the kernel a single addition for each block. -/
  digits : Nat
  deriving DecidableEq

/-- The lines of a block. -/
noncomputable def lines (S : Scorer) (B : Balance) (b : Block) : Lines where
  tilt :=
    sumBelow (fun i => Nat.mul (tail S.unit (laneMargin S b i)) (laneMargin S b i).natAbs) b.size
  balance := signedDot S B b ((S.lanes b).const 1)
  offset := 2 ^ (S.bits + 1)
  digits := (featureLanes S).ofList <| (S.columns.zip b.columns.tail).map fun (c, x) =>
    (Int.add (2 ^ (S.bits + 1) : Nat) (signedDot S B b ((S.lanes b).read c.1.width x))).toNat

/-- The lines of several blocks. -/
def Lines.total (parts : List Lines) : Lines where
  tilt := (parts.map (·.tilt)).sum
  balance := (parts.map (·.balance)).sum
  offset := (parts.map (·.offset)).sum
  digits := (parts.map (·.digits)).sum

/-- The `signedDot` of the digits of feature `j`. -/
def Lines.feature (l : Lines) (S : Scorer) (j : Nat) : Int :=
  Int.subNatNat ((featureLanes S).get l.digits j) l.offset

/-- The sum over the scaled features of the square of their `signedDot`. -/
def Lines.squares (l : Lines) (S : Scorer) (M : Linear) : Fraction :=
  .sum <| (S.columns.zip M.scalings).zipIdx.map fun (((f, _), s), j) =>
    let x := ((s.base f).mul (.ofDecimal l.balance 0)).add
      ((s.step f).mul (.ofDecimal (l.feature S j) 0))
    x.mul x

/-- The least value of the lines plus the penalty, on `n` rows. -/
def dual (S : Scorer) (B : Balance) (M : Linear) (l2 : Rat) (parts : List Losses) (l : Lines)
    (n : Nat) : Expr :=
  B.keep * 2 ^ 160 * (softTotal 0 parts n + l.tilt / 2 ^ 160 / S.unit - n / 2 ^ 54) /
    (B.total * n) - .fraction (l.squares S M) / (B.total * n) ^ 2 / (2 * .rat l2)

/-- The shares are not all `0`, and a lane has room for each `signedDot`. -/
def Balance.Fits (B : Balance) (S : Scorer) : Prop :=
  0 < B.total ∧ ∀ width ∈ 0 :: S.columns.map (·.1.width),
    2 ^ width * ((S.most + 1) * B.total) < 2 ^ S.bits

instance {B : Balance} {S : Scorer} : Decidable (B.Fits S) := by unfold Balance.Fits; infer_instance

variable {ℝ : Type} [Reals ℝ] {S : Scorer} {B : Balance} {M : Linear} {T : Table} {b : Block}

/-- The mixed line lies below the loss. -/
private theorem Balance.line {unit : Nat} (hu : 0 < unit) (m : Int) (y : Bool) (u : ℝ) :
    B.keep * 2 ^ 160 *
      (soft ℝ unit m + (tail unit m * m.natAbs : Nat) / 2 ^ 160 / unit - 1 / 2 ^ 54) -
      B.weight unit m y * u ≤ B.total * logisticLoss u := by
  have tangent := mul_le_mul_of_nonneg_left (slope_line hu m u) (natCast_nonneg B.keep)
  have steep (k : Nat) := mul_le_mul_of_nonneg_left (neg_le_logisticLoss u) (natCast_nonneg k)
  have flat (k : Nat) := mul_nonneg (natCast_nonneg k) (logisticLoss_nonneg u)
  generalize soft ℝ unit m + (tail unit m * m.natAbs : Nat) / 2 ^ 160 / unit = height at tangent ⊢
  cases y <;>
    simp only [weight, total, cond, Nat.add_eq, Nat.mul_eq, natCast_add, natCast_mul, cast_one]
  · linarith only [tangent, steep B.negative, flat B.positive]
  · linarith only [tangent, steep B.positive, flat B.negative]

/-- The least value of a linear function plus the penalty, by completing the square. -/
private theorem complete_square {k : Nat} {D n r height loss : ℝ} (hD : 0 < D) (hn : 0 < n)
    (hr : 0 < r) (G v : Fin k → ℝ) (below : height - v ⬝ᵥ G ≤ D * loss) :
    height / (D * n) - normSq G / (D * n) ^ 2 / (2 * r) ≤ loss / n + r / 2 * normSq v := by
  have square : 0 ≤ normSq ((D * n * r) • v - G) := normSq_nonneg _
  rw [normSq_sub, normSq_smul, smul_dot] at square
  generalize v ⬝ᵥ G = p, normSq v = x, normSq G = g at *
  have slack : 0 ≤ D * loss - (height - p) := by linarith only [below]
  gap (D * loss - (height - p)) / (D * n) +
    ((D * n * r) ^ 2 * x - 2 * (D * n * r * p) + g) / (D * n) ^ 2 / (2 * r)

/-- The weight of row `i` of a block, with the sign of its label. -/
private def signed (ℝ : Type) [Reals ℝ] (S : Scorer) (B : Balance) (b : Block) (i : Nat) : ℝ :=
  B.weight S.unit (S.margin b i) (S.positive b i) * labelSign (S.positive b i)

private theorem intCast_sum {α : Type} (l : List α) (f : α → Int) :
    (((l.map f).sum : Int) : ℝ) = (l.map fun a => (f a : ℝ)).sum := by
  induction l with
  | nil => exact intCast_zero
  | cons a l ih => simp only [List.map_cons, List.sum_cons, intCast_add, ih]

/-- A difference of two lanes is smaller than a lane. -/
private theorem natAbs_signedDot_lt (x : Nat) : (signedDot S B b x).natAbs < 2 ^ (S.bits + 1) := by
  have lanes (y i z j : Nat) :
      (Int.subNatNat ((S.lanes b).get y i) ((S.lanes b).get z j)).natAbs < 2 ^ (S.bits + 1) := by
    have : (S.lanes b).get y i < 2 ^ (S.bits + 1) := Nat.mod_lt _ (Nat.two_pow_pos _)
    have : (S.lanes b).get z j < 2 ^ (S.bits + 1) := Nat.mod_lt _ (Nat.two_pow_pos _)
    rw [Int.subNatNat_eq_coe]
    omega
  exact lanes ..

/-- The lanes of the features add up over the blocks. -/
private theorem feature_total {blocks : List Block} (few : blocks.length ≤ 2 ^ 32)
    (lengths : ∀ b ∈ blocks, b.columns.length = S.columns.length + 1) {j : Nat}
    (hj : j < S.columns.length) : (Lines.total (blocks.map (lines S B))).feature S j =
      (blocks.map fun b => signedDot S B b
        ((S.lanes b).read (S.column j).1.width (b.columns.getD (j + 1) 0))).sum := by
  let dot (j : Nat) (b : Block) :=
    signedDot S B b ((S.lanes b).read (S.column j).1.width (b.columns.getD (j + 1) 0))
  let lane (j : Nat) (b : Block) := (((2 ^ (S.bits + 1) : Nat) : Int) + dot j b).toNat
  have packed : (Lines.total (blocks.map (lines S B))).digits =
      (featureLanes S).pack fun j => (blocks.map (lane j)).sum := by
    rw [← Lanes.sum_pack blocks fun b j => lane j b]
    simp only [Lines.total, List.map_map]
    refine congrArg _ (List.map_congr_left fun b inside =>
      Lanes.ofList_eq (by simp [featureLanes, lengths b inside]) fun j hj => ?_)
    have : j < S.columns.length := hj
    simp [lane, dot, Scorer.column, lengths b inside, this]
  have sums (j : Nat) : (blocks.map (lane j)).sum ≤ blocks.length * (2 * 2 ^ (S.bits + 1)) ∧
      ((blocks.map (lane j)).sum : Nat) =
        (Lines.total (blocks.map (lines S B))).offset + (blocks.map (dot j)).sum := by
    clear few lengths packed
    induction blocks with
    | nil => exact ⟨Nat.zero_le _, rfl⟩
    | cons b blocks ih =>
      have small : (dot j b).natAbs < 2 ^ (S.bits + 1) := natAbs_signedDot_lt _
      have value : lane j b = (((2 ^ (S.bits + 1) : Nat) : Int) + dot j b).toNat := rfl
      have offset : (Lines.total ((b :: blocks).map (lines S B))).offset =
        2 ^ (S.bits + 1) + (Lines.total (blocks.map (lines S B))).offset := rfl
      rw [offset, List.map_cons, List.map_cons, List.sum_cons, List.sum_cons, List.length_cons,
        Nat.succ_mul]
      omega
  have fits : (featureLanes S).Fits fun j => (blocks.map (lane j)).sum := fun j _ => by
    have := Nat.le_trans (sums j).1 (Nat.mul_le_mul_right _ few)
    have := Nat.two_pow_pos S.bits
    change _ < 2 ^ (S.bits + 35)
    simp only [Nat.pow_add] at *
    omega
  rw [Lines.feature, packed, Lanes.get_pack fits hj, Int.subNatNat_eq_coe, (sums j).2]
  exact Int.add_comm .. ▸ Int.add_sub_cancel ..

variable (accepted : S.Accepts M T) (fits : B.Fits S)

include accepted fits

private theorem signedDot_pack (inside : b ∈ T.blocks) {width : Nat} {f : Nat → Nat}
    (known : width ∈ 0 :: S.columns.map (·.1.width)) (small : ∀ i, f i ≤ 2 ^ width) :
    (signedDot S B b ((S.lanes b).pack f) : ℝ) = ∑ i < b.size, signed ℝ S B b i * f i := by
  have room := fits.2 width known
  have short : 2 ^ width < 2 ^ S.bits := Nat.lt_of_le_of_lt
    (Nat.le_mul_of_pos_right _ (Nat.mul_pos (Nat.succ_pos _) fits.1)) room
  have part (p : Nat → Bool) (c : Nat → Nat) (light : ∀ i, c i ≤ B.total) :
      (S.lanes b).dot c ((S.lanes b).select ((S.lanes b).mask p) ((S.lanes b).pack f)) =
        sumBelow (fun i => c i * if p i then f i else 0) b.size := by
    have kept (i) : (if p i then f i else 0) ≤ 2 ^ width := by split <;> simp [small]
    rw [Lanes.select_pack fun i _ => Nat.lt_of_le_of_lt (small i) short]
    exact Lanes.dot_pack (fun i _ => Nat.lt_of_le_of_lt (kept i) short) (fun i _ => kept i)
      (fun i _ => light i) <| Nat.lt_of_le_of_lt (Nat.mul_le_mul_left _ (Nat.mul_le_mul_right _
        (Nat.le_succ_of_le (accepted.regular b inside).2))) room
  have light (m : Int) (y : Bool) : B.weight S.unit m y ≤ B.total := by
    have := Nat.mul_le_mul_left B.keep (slope_le S.unit m)
    cases y <;> simp only [Balance.weight, Balance.total, cond, Nat.add_eq, Nat.mul_eq] <;> omega
  simp only [signedDot, Scorer.positives_eq accepted, Lanes.not_mask]
  rw [part _ _ fun _ => light .., part _ _ fun _ => light .., Int.subNatNat_eq_coe, intCast_sub,
    intCast_natCast, intCast_natCast, cast_sumBelow, cast_sumBelow, sumRange, sumRange, sumRange,
    ← sum_sub_distrib]
  refine sum_congr fun i => ?_
  rw [laneMargin_eq accepted i.2, Lanes.get_mask (L := S.lanes b) _ i.2, signed]
  cases S.positive b i <;> simp [labelSign, Nat.beq, mul_neg, neg_mul]

private theorem cast_balance :
    ((Lines.total (T.blocks.map (lines S B))).balance : ℝ) =
      ∑ i, signed ℝ S B (T.origin i).1 (T.origin i).2 := by
  simp only [Lines.total, List.map_map, intCast_sum]
  refine T.cast_total fun b inside => ?_
  simpa [lines, Lanes.const_eq] using
    signedDot_pack (ℝ := ℝ) accepted fits inside List.mem_cons_self fun _ => Nat.le_refl 1

private theorem cast_squares (few : T.blocks.length ≤ 2 ^ 32) :
    ((Lines.total (T.blocks.map (lines S B))).squares S M).value ℝ = normSq fun j =>
      ∑ i, signed ℝ S B (T.origin i).1 (T.origin i).2 * M.point ℝ T.rows[i] j := by
  have columns := accepted.lengths.1
  refine value_sum_eq (by simp [columns]) fun j => ?_
  have known : S.column j ∈ S.columns := by simp [Scorer.column, columns]
  have digits : ((Lines.total (T.blocks.map (lines S B))).feature S j : ℝ) =
      ∑ i, signed ℝ S B (T.origin i).1 (T.origin i).2 *
        digit (S.column j).1.width ((T.origin i).1.columns.getD (j + 1) 0) (T.origin i).2 := by
    rw [feature_total few (fun b inside => by rw [Scorer.length_columns accepted inside, columns])
      (Nat.lt_of_lt_of_eq j.2 columns.symm), intCast_sum]
    refine T.cast_total (g := fun b i =>
      signed ℝ S B b i * digit (S.column j).1.width (b.columns.getD (j + 1) 0) i) fun b inside => ?_
    rw [← signedDot_pack accepted fits inside (List.mem_cons_of_mem _ (List.mem_map_of_mem known))
      fun _ => Nat.le_of_lt (digit_lt ..),
      ← Lanes.read_eq (L := S.lanes b) (Scorer.width_le accepted known)]
  have feature : ∑ i, signed ℝ S B (T.origin i).1 (T.origin i).2 * M.point ℝ T.rows[i] j =
      (M.scalings[j].base (S.column j).1).value ℝ *
          (Lines.total (T.blocks.map (lines S B))).balance +
        (M.scalings[j].step (S.column j).1).value ℝ *
          (Lines.total (T.blocks.map (lines S B))).feature S j := by
    rw [digits, cast_balance accepted fits, mul_sum, mul_sum, ← sum_add_distrib]
    refine sum_congr fun i => ?_
    rw [(T.origin_spec i).2, Scorer.point_row accepted (T.origin_spec i).1]
    ring
  dsimp only
  rw [feature]
  simp [Scorer.column, columns]

/-- The dual bound is below the objective of every model, if the slopes of the two classes cancel or
its intercept is `0`. -/
theorem dual_le (positive : ∀ b ∈ T.blocks, 0 < (losses S b).mantissa)
    (nonempty : 1 ≤ T.rows.length) (few : T.blocks.length ≤ 2 ^ 32) {l2 : Rat}
    (penalty : (0 : ℝ) < l2) (v : Fin M.features → ℝ) {c : ℝ}
    (level : (Lines.total (T.blocks.map (lines S B))).balance * c = 0) :
    (dual S B M l2 (T.blocks.map (losses S)) (.total (T.blocks.map (lines S B)))
      T.rows.length).value ℝ ≤ objective M T.rows (l2 : ℝ) v c := by
  have hn : (0 : ℝ) < T.rows.length := natCast_pos nonempty
  have hB : (0 : ℝ) < B.total := natCast_pos fits.1
  let m (i : Fin T.rows.length) := S.margin (T.origin i).1 (T.origin i).2
  let s (i : Fin T.rows.length) := signed ℝ S B (T.origin i).1 (T.origin i).2
  let G (j : Fin M.features) := ∑ i, s i * M.point ℝ T.rows[i] j
  have tilt : ((Lines.total (T.blocks.map (lines S B))).tilt : ℝ) =
      ∑ i, ((tail S.unit (m i) * (m i).natAbs : Nat) : ℝ) := by
    simp only [Lines.total, List.map_map]
    exact T.natCast_total (g := fun b i => tail S.unit (S.margin b i) * (S.margin b i).natAbs)
      fun b _ => sumBelow_congr fun i hi => by rw [laneMargin_eq accepted hi]; rfl
  have linear : ∑ i, B.weight S.unit (m i) (label T.rows[i]) *
      (labelSign (label T.rows[i]) * (v ⬝ᵥ M.point ℝ T.rows[i] + c)) = v ⬝ᵥ G :=
    calc _
      _ = ∑ i, (∑ j, v j * (s i * M.point ℝ T.rows[i] j) + s i * c) := sum_congr fun i => by
        have same : label T.rows[i] = S.positive (T.origin i).1 (T.origin i).2 := by
          rw [(T.origin_spec i).2, Scorer.label_row accepted (T.origin_spec i).1]
        rw [← mul_assoc, same, mul_add, dot, mul_sum]
        exact congrArg (· + _) (sum_congr fun j => by simp only [s, signed, m]; ring)
      _ = v ⬝ᵥ G := by
        rw [sum_add_distrib, ← sum_mul, ← cast_balance accepted fits, level, add_zero, sum_comm]
        exact sum_congr fun j => (mul_sum ..).symm
  have below := sum_le_sum fun i => B.line accepted.unit (m i) (label T.rows[i])
    (labelSign (label T.rows[i]) * (v ⬝ᵥ M.point ℝ T.rows[i] + c))
  rw [sum_sub_distrib, linear, ← mul_sum, ← mul_sum, sum_sub_distrib, sum_add_distrib, sum_const,
    ← sum_div, ← sum_div, ← tilt] at below
  have soft := mul_le_mul_of_nonneg_left (softTotal_bounds (ℝ := ℝ) accepted positive).1
    (natCast_nonneg B.keep)
  simp only [dual, objective, Expr.value_add, Expr.value_sub, Expr.value_mul, Expr.value_div,
    Expr.value_pow, Expr.value_natCast, Expr.value_ofNat, Expr.value_rat]
  rw [show (Expr.fraction _).value ℝ = normSq G from cast_squares accepted fits few]
  exact complete_square hB hn penalty G v (by linarith only [below, soft])

end Formal.Certificate.Optimum
