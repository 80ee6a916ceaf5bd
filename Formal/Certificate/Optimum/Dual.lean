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

/-- What the lines of a block come to. -/
structure Lines where
  /-- The sum of `tail` times the size of the margin. -/
  tilt : Nat
  /-- The `signedDot` of `1`. -/
  balance : Int
  /-- The `signedDot` of the digits of each feature. -/
  digits : List Int
  deriving DecidableEq

/-- The lines of a block. -/
noncomputable def lines (S : Scorer) (B : Balance) (b : Block) : Lines where
  tilt :=
    sumBelow (fun i => Nat.mul (tail S.unit (laneMargin S b i)) (laneMargin S b i).natAbs) b.size
  balance := signedDot S B b ((S.lanes b).const 1)
  digits :=
    S.columns.zipWith (fun c x => signedDot S B b ((S.lanes b).read c.1.width x)) b.columns.tail

/-- The lines of several blocks, with `n` features. -/
def Lines.total (n : Nat) (parts : List Lines) : Lines where
  tilt := (parts.map (·.tilt)).sum
  balance := (parts.map (·.balance)).sum
  digits := parts.foldr (fun part => part.digits.zipWith (· + ·)) (.replicate n 0)

/-- The sum over the scaled features of the square of their `signedDot`. -/
def Lines.squares (l : Lines) (S : Scorer) (M : Linear) : Fraction :=
  .sum <| ((S.columns.zip M.scalings).zip l.digits).map fun (((f, _), s), d) =>
    let x := ((s.base f).mul (.ofDecimal l.balance 0)).add ((s.step f).mul (.ofDecimal d 0))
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

private theorem Lines.total_digits {n : Nat} {parts : List Lines}
    (lengths : ∀ l ∈ parts, l.digits.length = n) : (Lines.total n parts).digits.length = n ∧
      ∀ j < n, (Lines.total n parts).digits.getD j 0 = (parts.map (·.digits.getD j 0)).sum := by
  induction parts with
  | nil => simp +contextual [total]
  | cons l parts ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 lengths
    obtain ⟨length, sums⟩ := ih rest
    rw [show (total n (l :: parts)).digits =
      l.digits.zipWith (· + ·) (total n parts).digits from rfl]
    refine ⟨by simp [first, length], fun j hj => ?_⟩
    rw [List.map_cons, List.sum_cons, ← sums j hj]
    simp [first, length, hj]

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
    ((Lines.total M.features (T.blocks.map (lines S B))).balance : ℝ) =
      ∑ i, signed ℝ S B (T.origin i).1 (T.origin i).2 := by
  simp only [Lines.total, List.map_map, intCast_sum]
  refine T.cast_total fun b inside => ?_
  simpa [lines, Lanes.const_eq] using
    signedDot_pack (ℝ := ℝ) accepted fits inside List.mem_cons_self fun _ => Nat.le_refl 1

private theorem cast_squares :
    ((Lines.total M.features (T.blocks.map (lines S B))).squares S M).value ℝ = normSq fun j =>
      ∑ i, signed ℝ S B (T.origin i).1 (T.origin i).2 * M.point ℝ T.rows[i] j := by
  have columns := accepted.lengths.1
  obtain ⟨length, sums⟩ := Lines.total_digits (n := M.features) (parts := T.blocks.map (lines S B))
    (List.forall_mem_map.2 fun b inside => by
      simp [lines, columns, Scorer.length_columns accepted inside])
  refine value_sum_eq (by simp [columns, length]) fun j => ?_
  have known : S.column j ∈ S.columns := by simp [Scorer.column, columns]
  have digits : ((Lines.total M.features (T.blocks.map (lines S B))).digits.getD j 0 : ℝ) =
      ∑ i, signed ℝ S B (T.origin i).1 (T.origin i).2 *
        digit (S.column j).1.width ((T.origin i).1.columns.getD (j + 1) 0) (T.origin i).2 := by
    rw [sums j j.2, List.map_map, intCast_sum]
    refine T.cast_total (g := fun b i =>
      signed ℝ S B b i * digit (S.column j).1.width (b.columns.getD (j + 1) 0) i) fun b inside => ?_
    rw [← signedDot_pack accepted fits inside (List.mem_cons_of_mem _ (List.mem_map_of_mem known))
      fun _ => Nat.le_of_lt (digit_lt ..),
      ← Lanes.read_eq (L := S.lanes b) (Scorer.width_le accepted known)]
    simp [lines, Scorer.column, columns, Scorer.length_columns accepted inside]
  have feature : ∑ i, signed ℝ S B (T.origin i).1 (T.origin i).2 * M.point ℝ T.rows[i] j =
      (M.scalings[j].base (S.column j).1).value ℝ *
          (Lines.total M.features (T.blocks.map (lines S B))).balance +
        (M.scalings[j].step (S.column j).1).value ℝ *
          (Lines.total M.features (T.blocks.map (lines S B))).digits.getD j 0 := by
    rw [digits, cast_balance accepted fits, mul_sum, mul_sum, ← sum_add_distrib]
    refine sum_congr fun i => ?_
    rw [(T.origin_spec i).2, Scorer.point_row accepted (T.origin_spec i).1]
    ring
  dsimp only
  rw [feature]
  simp [Scorer.column, columns, length]

/-- The dual bound is below the objective of every model, if the slopes of the two classes cancel or
its intercept is `0`. -/
theorem dual_le (positive : ∀ b ∈ T.blocks, 0 < (losses S b).mantissa)
    (nonempty : 1 ≤ T.rows.length) {l2 : Rat} (penalty : (0 : ℝ) < l2) (v : Fin M.features → ℝ)
    {c : ℝ} (level : (Lines.total M.features (T.blocks.map (lines S B))).balance * c = 0) :
    (dual S B M l2 (T.blocks.map (losses S)) (.total M.features (T.blocks.map (lines S B)))
      T.rows.length).value ℝ ≤ objective M T.rows (l2 : ℝ) v c := by
  have hn : (0 : ℝ) < T.rows.length := natCast_pos nonempty
  have hB : (0 : ℝ) < B.total := natCast_pos fits.1
  let m (i : Fin T.rows.length) := S.margin (T.origin i).1 (T.origin i).2
  let s (i : Fin T.rows.length) := signed ℝ S B (T.origin i).1 (T.origin i).2
  let G (j : Fin M.features) := ∑ i, s i * M.point ℝ T.rows[i] j
  have tilt : ((Lines.total M.features (T.blocks.map (lines S B))).tilt : ℝ) =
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
  rw [show (Expr.fraction _).value ℝ = normSq G from cast_squares accepted fits]
  exact complete_square hB hn penalty G v (by linarith only [below, soft])

end Formal.Certificate.Optimum
