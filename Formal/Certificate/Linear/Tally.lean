module

public import Formal.Certificate.Linear.Scorer
public import Formal.Foundation.Statistics.Counts

/-!
# The rows with a small margin

The *clearance* of a row is what is sure to be left of its margin, in fixed point, or `0` if nothing
is. A `Tally` counts the rows whose clearance is below a given reach, and adds up those clearances.
-/

@[expose] public section

namespace Formal.Certificate

open Tactic
open scoped FinIndex

/-- The rows whose clearance is below some reach. -/
structure Tally where
  /-- Their number. -/
  count : Nat
  /-- The sum of their clearances. -/
  sum : Nat
  deriving DecidableEq

/-- The tally of several blocks. -/
def Tally.total (parts : List Tally) : Tally :=
  ⟨(parts.map (·.count)).sum, (parts.map (·.sum)).sum⟩

/-- The tally of a block. If `opposite`, it is for the classifier that gives the other answer. -/
noncomputable def Scorer.tally (S : Scorer) (opposite : Bool) (reach : Nat) (b : Block) : Tally :=
  let L := S.lanes b
  let clearances :=
    L.excess (Nat.add S.bound S.slack) (bif opposite then S.negate b (S.margins b) else S.margins b)
  let small := L.not (L.atLeast reach clearances)
  ⟨L.total small, L.total (L.select small clearances)⟩

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- `t` is the tally of some clearances, in units of `1 / unit`, of rows with these margins. -/
def Tally.Of (t : Tally) (unit reach : Nat) (margin : Fin n → ℝ) : Prop :=
  ∃ c : Fin n → Nat, (∀ i, c i = 0 ∨ c i ≤ unit * margin i) ∧
    (t.count : ℝ) = (∑ i, if c i < reach then 1 else 0) ∧
    (t.sum : ℝ) = ∑ i, if c i < reach then (c i : ℝ) else 0

/-- A tally counts every row whose margin is below the reach. -/
theorem Tally.Of.ncard_le {t : Tally} {unit reach : Nat} {margin : Fin n → ℝ} {s : Set (Fin n)}
    (tally : t.Of unit reach margin) (positive : 0 < reach)
    (small : ∀ i ∈ s, unit * margin i < reach) : s.ncard ≤ t.count := by
  obtain ⟨c, clear, count, -⟩ := tally
  rw [← natCast_le (K := ℝ), count]
  refine (natCast_countIn (K := ℝ) s id).symm ▸ sum_le_sum fun i => ?_
  split
  next inside =>
    have counted : c i < reach := (clear i).elim (· ▸ positive) fun below =>
      natCast_lt.1 (lt_of_le_of_lt below (small i inside))
    rw [if_pos counted]
    exact le_refl _
  next => split <;> positivity

namespace Scorer

variable {S : Scorer} {M : Linear} {T : Table} (accepted : S.Accepts M T) (opposite : Bool)

/-- The clearance of row `i` of a block. -/
private def clearance (S : Scorer) (b : Block) (i : Nat) : Nat :=
  ((bif opposite then -S.margin b i else S.margin b i) - S.slack).toNat

include accepted

private theorem tally_eq (reach : Nat) {b : Block} (inside : b ∈ T.blocks) :
    S.tally opposite reach b =
      ⟨sumBelow (fun i => if S.clearance opposite b i < reach then 1 else 0) b.size,
        sumBelow (fun i =>
          if S.clearance opposite b i < reach then S.clearance opposite b i else 0) b.size⟩ := by
  have bounded := natAbs_margin_le accepted b
  have small (i) : S.clearance opposite b i ≤ 2 * S.bound := by
    have := bounded i
    cases opposite <;> simp only [clearance, cond] <;> omega
  have clearances : (S.lanes b).excess (S.bound + S.slack)
      (bif opposite then S.negate b (S.margins b) else S.margins b) =
        (S.lanes b).pack (S.clearance opposite b) := by
    rw [margins_eq accepted, negate_pack bounded]
    cases opposite <;>
      exact (Lanes.excess_pack (fits accepted fun i => by have := bounded i; omega) _).trans
        (Lanes.pack_congr fun i _ => by simp only [clearance, cond]; omega)
  have room : b.size * (2 * S.bound) + b.size < 2 ^ S.bits :=
    calc b.size * (2 * S.bound + 1)
      _ < (S.most + 1) * (2 * S.bound + 1) :=
        Nat.mul_lt_mul_of_pos_right (Nat.lt_succ_of_le (accepted.regular b inside).2) (by omega)
      _ ≤ 2 ^ S.bits := accepted.room
  simp only [tally, Nat.add_eq, clearances]
  rw [Lanes.atLeast_pack (fits accepted small), Lanes.not_mask,
    Lanes.select_pack (fits accepted small), Lanes.total_mask (Nat.lt_of_add_left_lt room),
    Lanes.total_pack (cap := 2 * S.bound) (fun i _ => by have := small i; split <;> omega)
      (Nat.lt_of_add_right_lt room)]
  congr 1 <;> refine sumBelow_congr fun i _ => ?_ <;>
    by_cases near : S.clearance opposite b i < reach <;> simp [near, ← Nat.not_lt]

/-- The tallies of the blocks add up to a tally of the table. -/
theorem tally_of (reach : Nat) :
    (Tally.total (T.blocks.map (S.tally opposite reach))).Of S.unit reach
      fun i : Fin T.rows.length =>
        bif opposite then -M.margin ℝ T.rows[i] else M.margin ℝ T.rows[i] := by
  refine ⟨fun i => S.clearance opposite (T.origin i).1 (T.origin i).2, fun i => ?_, ?_, ?_⟩
  · obtain ⟨inside, row⟩ := T.origin_spec i
    have near := abs_le.1 (abs_margin_sub_le (ℝ := ℝ) accepted inside (T.origin i).2)
    refine Classical.or_iff_not_imp_left.2 fun positive => ?_
    simp only [clearance] at positive ⊢
    rw [← intCast_natCast, Int.toNat_of_nonneg (by omega), row]
    cases opposite <;> simp only [cond, intCast_sub, intCast_neg, intCast_natCast] <;>
      linarith only [near.1, near.2]
  all_goals
    simp only [Tally.total, List.map_map]
    rw [T.natCast_total fun b inside => by rw [Function.comp, tally_eq accepted _ _ inside]]
    exact sum_congr fun i => by split <;> simp

end Scorer

end Formal.Certificate
