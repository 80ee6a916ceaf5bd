module

public import Formal.Certificate.Linear.Norm
public import Formal.Certificate.Linear.Scorer
public import Formal.Certificate.Optimum.Defs
public import Formal.Certificate.Optimum.Loss
public import Formal.Foundation.Interval.Expr

/-!
# The objective of a model, from both sides

A sum of logarithms is the logarithm of a product. So each block multiplies the factors of its rows
and keeps the leading bits, and one logarithm serves the whole table.
-/

@[expose] public section

namespace Formal.Certificate.Optimum

open Interval Tactic
open scoped FinIndex NatExponent

/-- The margin of row `i` of a block, read from its lane. -/
noncomputable def laneMargin (S : Scorer) (b : Block) (i : Nat) : Int :=
  Int.subNatNat ((S.lanes b).get (S.margins b) i) S.bound

/-- The product of `1 + exp (-|margin|)`, in the units of `decay`, over the first `n` rows. -/
noncomputable def product (S : Scorer) (b : Block) (n : Nat) : Nat :=
  n.rec 1 fun i earlier => Nat.mul earlier (Nat.add one (decay S.unit (laneMargin S b i).natAbs))

/-- What the losses of a block come to. -/
structure Losses where
  /-- The leading bits of its `product`. -/
  mantissa : Nat
  /-- The number of the other bits. -/
  exponent : Nat
  /-- The sum of the negative parts of its margins. -/
  wrong : Nat
  deriving DecidableEq

/-- The losses of a block. -/
noncomputable def losses (S : Scorer) (b : Block) : Losses :=
  let exponent := Nat.sub (fastLog2 (product S b b.size)) 80
  ⟨Nat.shiftRight (product S b b.size) exponent, exponent,
    sumBelow (fun i => (laneMargin S b i).neg.toNat) b.size⟩

/-- The sum of `soft` over `n` rows: from below if `up` is `0`, and from above if it is `1`. -/
def softTotal (up : Nat) (parts : List Losses) (n : Nat) : Expr :=
  Expr.log ((parts.map (·.mantissa + up)).prod : Nat) +
    (((parts.map (·.exponent)).sum : Nat) - 160 * n) * Expr.log 2

/-- The objective at the margins in fixed point, with the product rounded as in `softTotal`. -/
def estimate (up : Nat) (S : Scorer) (M : Linear) (l2 : Rat) (parts : List Losses) (n : Nat) :
    Expr :=
  (softTotal up parts n + ((parts.map (·.wrong)).sum : Nat) / S.unit) / n +
    .rat l2 / 2 * .rat M.squares

/-- A lower bound on the objective. -/
def objectiveAtLeast (S : Scorer) (M : Linear) (l2 : Rat) (parts : List Losses) (n : Nat) : Expr :=
  estimate 0 S M l2 parts n - S.slack / S.unit

/-- An upper bound on the objective. -/
def objectiveAtMost (S : Scorer) (M : Linear) (l2 : Rat) (parts : List Losses) (n : Nat) : Expr :=
  estimate 1 S M l2 parts n + S.slack / S.unit + 1 / 2 ^ 54

variable {ℝ : Type} [Reals ℝ] {S : Scorer} {M : Linear} {T : Table} {b : Block}

/-- No objective is negative. -/
theorem objective_nonneg {rows : List (List Rat)} {r : ℝ} (hr : 0 < r) (w : Fin M.features → ℝ)
    (c : ℝ) : 0 ≤ objective M rows r w c :=
  add_nonneg (div_nonneg (sum_nonneg fun _ => logisticLoss_nonneg _) (natCast_nonneg _))
    (mul_nonneg (by positivity) (normSq_nonneg w))

private theorem product_pos (n : Nat) : 0 < product S b n := by
  induction n with
  | zero => exact Nat.one_pos
  | succ n ih => exact Nat.mul_pos ih (Nat.add_pos_left (by decide) _)

/-- The leading bits of a block's product enclose its logarithm. -/
private theorem log_product_bounds (positive : 0 < (losses S b).mantissa) :
    log ((losses S b).mantissa : ℝ) + (losses S b).exponent * log 2 ≤ log (product S b b.size : ℝ) ∧
      log (product S b b.size : ℝ) ≤
        log (((losses S b).mantissa + 1 : Nat) : ℝ) + (losses S b).exponent * log 2 := by
  have leading : (losses S b).mantissa = product S b b.size / 2 ^ (losses S b).exponent :=
    Nat.shiftRight_eq_div_pow ..
  have split {k : Nat} (hk : 0 < k) (e : Nat) :
      log (k : ℝ) + e * log 2 = log ((k * 2 ^ e : Nat) : ℝ) := by
    rw [natCast_mul, natCast_pow, natCast_ofNat, log_mul (natCast_pos hk) (by positivity),
      log_pow zero_lt_two]
  rw [split positive, split (Nat.succ_pos _)]
  refine ⟨log_le_log (natCast_pos (Nat.mul_pos positive (Nat.two_pow_pos _))) (natCast_le.2 ?_),
    log_le_log (natCast_pos (product_pos _)) (natCast_le.2 ?_)⟩
  · exact leading ▸ Nat.div_mul_le_self ..
  · rw [leading, Nat.mul_comm]
    exact Nat.le_of_lt (Nat.lt_mul_div_succ _ (Nat.two_pow_pos _))

private theorem log_prod {α : Type} {l : List α} {k : α → Nat} (positive : ∀ a ∈ l, 0 < k a) :
    0 < (l.map k).prod ∧ log (((l.map k).prod : Nat) : ℝ) = (l.map fun a => log (k a : ℝ)).sum := by
  induction l with
  | nil => simp
  | cons a l ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 positive
    obtain ⟨pos, logs⟩ := ih rest
    simp only [List.map_cons, List.prod_cons, List.sum_cons, natCast_mul, ← logs]
    exact ⟨Nat.mul_pos first pos, log_mul (natCast_pos first) (natCast_pos pos)⟩

variable (accepted : S.Accepts M T)

include accepted

/-- A lane holds its row's margin. -/
theorem laneMargin_eq {i : Nat} (hi : i < b.size) : laneMargin S b i = S.margin b i := by
  have small := Scorer.natAbs_margin_le accepted b
  rw [laneMargin, Scorer.margins_eq accepted, Int.subNatNat_eq_coe,
    Lanes.get_pack (Scorer.fits accepted fun i => by have := small i; omega) hi]
  have := small i
  omega

private theorem log_product {n : Nat} (within : n ≤ b.size) :
    log (product S b n : ℝ) = ∑ i < n, (soft ℝ S.unit (S.margin b i) + 160 * log 2) := by
  induction n with
  | zero => exact (congrArg log natCast_one).trans log_one
  | succ n ih =>
    change log ((product S b n * (one + decay S.unit (laneMargin S b n).natAbs) : Nat) : ℝ) = _
    rw [natCast_mul, log_mul (natCast_pos (product_pos n))
      (natCast_pos (Nat.add_pos_left (by decide) _)), ih (Nat.le_of_succ_le within), log_factor,
      laneMargin_eq accepted within, sumRange_succ]

variable (positive : ∀ b ∈ T.blocks, 0 < (losses S b).mantissa)

include positive

/-- `softTotal` encloses the sum of `soft`. -/
theorem softTotal_bounds :
    let total := ∑ i, soft ℝ S.unit (S.margin (T.origin i).1 (T.origin i).2)
    (softTotal 0 (T.blocks.map (losses S)) T.rows.length).value ℝ ≤ total ∧
      total ≤ (softTotal 1 (T.blocks.map (losses S)) T.rows.length).value ℝ := by
  have exact := T.cast_total fun b _ => log_product (ℝ := ℝ) accepted (Nat.le_refl b.size)
  rw [sum_add_distrib, sum_const] at exact
  have rounded (blocks : List Block) (positive : ∀ b ∈ blocks, 0 < (losses S b).mantissa) :
      let shift : ℝ := ((blocks.map fun b => (losses S b).exponent).sum : Nat) * log 2
      let logs := (blocks.map fun b => log (product S b b.size : ℝ)).sum
      (blocks.map fun b => log ((losses S b).mantissa : ℝ)).sum + shift ≤ logs ∧
        logs ≤ (blocks.map fun b => log (((losses S b).mantissa + 1 : Nat) : ℝ)).sum + shift := by
    induction blocks with
    | nil => simp
    | cons b blocks ih =>
      obtain ⟨first, rest⟩ := List.forall_mem_cons.1 positive
      obtain ⟨below, above⟩ := log_product_bounds (ℝ := ℝ) first
      simp only [List.map_cons, List.sum_cons]
      rw [natCast_add (losses S b).exponent]
      exact ⟨by linarith only [below, (ih rest).1], by linarith only [above, (ih rest).2]⟩
  obtain ⟨below, above⟩ := rounded T.blocks positive
  simp only [softTotal, List.map_map, Function.comp_def, Nat.add_zero, Expr.value_add,
    Expr.value_sub, Expr.value_mul, Expr.value_log, Expr.value_natCast, Expr.value_ofNat]
  rw [(log_prod positive).2, (log_prod fun _ _ => Nat.succ_pos _).2]
  exact ⟨by linarith only [below, exact], by linarith only [above, exact]⟩

/-- The two bounds enclose the objective. -/
theorem objective_bounds (nonempty : 1 ≤ T.rows.length) (l2 : Rat) :
    let F := objective M T.rows (l2 : ℝ) (M.vector ℝ) M.intercept
    (objectiveAtLeast S M l2 (T.blocks.map (losses S)) T.rows.length).value ℝ ≤ F ∧
      F ≤ (objectiveAtMost S M l2 (T.blocks.map (losses S)) T.rows.length).value ℝ := by
  have hu : (0 : ℝ) < S.unit := natCast_pos accepted.unit
  have hn : (0 : ℝ) < T.rows.length := natCast_pos nonempty
  let m (i : Fin T.rows.length) := S.margin (T.origin i).1 (T.origin i).2
  have row (i : Fin T.rows.length) :
      soft ℝ S.unit (m i) + (-m i).toNat / S.unit - S.slack / S.unit ≤
          logisticLoss (M.margin ℝ T.rows[i]) ∧
        logisticLoss (M.margin ℝ T.rows[i]) ≤
          soft ℝ S.unit (m i) + (-m i).toNat / S.unit + (S.slack / S.unit + 1 / 2 ^ 54) := by
    have near : |M.margin ℝ T.rows[i] - m i / S.unit| ≤ S.slack / S.unit := by
      obtain ⟨inside, row⟩ := T.origin_spec i
      rw [le_div_iff hu, ← abs_of_nonneg (le_of_lt hu), ← abs_mul, abs_of_nonneg (le_of_lt hu),
        sub_mul, div_mul_cancel _ (ne_of_gt hu), mul_comm, row]
      exact Scorer.abs_margin_sub_le accepted inside _
    obtain ⟨left, right⟩ := abs_le.1 near
    obtain ⟨below, above⟩ := loss_bounds (ℝ := ℝ) accepted.unit (m i)
    have up := logisticLoss_le_add (by positivity) right
    have down := logisticLoss_le_add (m := M.margin ℝ T.rows[i]) (m' := m i / S.unit)
      (d := S.slack / S.unit) (by positivity) (by linarith only [left])
    exact ⟨by linarith only [below, up], by linarith only [above, down]⟩
  have wrong : (((T.blocks.map (losses S)).map (·.wrong)).sum : Nat) = ∑ i, ((-m i).toNat : ℝ) := by
    rw [List.map_map]
    exact T.natCast_total (g := fun b i => (-S.margin b i).toNat) fun b _ =>
      sumBelow_congr fun i hi => by rw [laneMargin_eq accepted hi]; rfl
  obtain ⟨softBelow, softAbove⟩ := softTotal_bounds (ℝ := ℝ) accepted positive
  have below := sum_le_sum fun i => (row i).1
  have above := sum_le_sum fun i => (row i).2
  rw [sum_sub_distrib, sum_add_distrib, sum_const, ← sum_div, ← wrong] at below
  rw [sum_add_distrib, sum_add_distrib, sum_const, ← sum_div, ← wrong] at above
  have mean : (∑ i : Fin T.rows.length, logisticLoss (M.margin ℝ T.rows[i])) =
      (objective M T.rows (l2 : ℝ) (M.vector ℝ) M.intercept - l2 / 2 * normSq (M.vector ℝ)) *
        T.rows.length := by
    rw [objective, show ∀ a b : ℝ, a + b - b = a from fun _ _ => by ring,
      div_mul_cancel _ (ne_of_gt hn)]
    rfl
  simp only [objectiveAtLeast, objectiveAtMost, estimate, Expr.value_add, Expr.value_sub,
    Expr.value_mul, Expr.value_div, Expr.value_pow, Expr.value_natCast, Expr.value_ofNat,
    Expr.value_rat, Linear.cast_squares accepted.lengths.2]
  constructor <;> refine le_of_mul_le_mul_right ?_ hn <;>
    simp only [add_mul, sub_mul, div_mul_cancel _ (ne_of_gt hn)]
  · linarith only [below, softBelow, mean]
  · linarith only [above, softAbove, mean]

end Formal.Certificate.Optimum
