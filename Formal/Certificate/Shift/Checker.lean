module

public import Formal.Certificate.Linear.Norm
public import Formal.Certificate.Linear.Tally
public import Formal.Certificate.Shift.Coverage
public import Formal.Foundation.Statistics.Endpoint

/-!
# The shift certificate: its checker

A hint names the best threshold. The kernel counts the rows whose margin is too small to show that
they are not fragile, and counting too many is safe.
-/

@[expose] public section

namespace Formal.Certificate.Shift

open Tactic Wasserstein

/-- What the search found. -/
structure Hint where
  /-- The scores in fixed point. -/
  scorer : Scorer
  /-- The threshold. -/
  j : Fin 10
  /-- A bound on the dual norm of the weights. -/
  norm : Rat
  /-- A margin, in fixed point, from which on a row is not fragile. -/
  reach : Nat
  /-- The length of the walks that bound the binomial tail. -/
  fuel : Nat

/-- The rows of a block that may be fragile. -/
noncomputable def summary (h : Hint) : Block → Tally := h.scorer.tally false h.reach

/-- The checker, given the summaries of the blocks. -/
structure Accepts (h : Hint) (T : Table) (M : Linear) (p : PNorm)
    (κ ε confidence lower upper : Rat) (values : List Tally) : Prop where
  /-- The scorer stands for the model. -/
  scorer : h.scorer.Accepts M T
  /-- The hint bounds the dual norm. -/
  norm : M.dualNormAtMost p h.norm
  /-- A flip costs something. -/
  flip : 0 < κ
  /-- The radius is not negative. -/
  radius : 0 ≤ ε
  /-- The confidence is at most `1`. -/
  level : confidence ≤ 1
  /-- The lower bound is empty. -/
  empty : lower ≤ 0
  /-- A row with a margin of `reach` is as far from an error as the threshold. -/
  far : 0 < h.reach ∧ threshold κ ε h.j * h.norm * h.scorer.unit ≤ h.reach
  /-- The upper bound is empty, or leaves a binomial endpoint for the rows that were counted. -/
  endpoint : 1 ≤ upper ∨ isUpperEndpoint T.size (Tally.total values).count ((1 - confidence) / 10)
    (upper - ε / threshold κ ε h.j) h.fuel

instance {h T M p κ ε confidence lower upper values} :
    Decidable (Accepts h T M p κ ε confidence lower upper values) :=
  decide_conditions [scorer, norm, flip, radius, level, empty, far, endpoint]

/-- Every fragile row is counted. -/
theorem Accepts.fragileCount_le {ℝ : Type} [Reals ℝ] {h T M p κ ε confidence lower upper values}
    (accepted : Accepts h T M p κ ε confidence lower upper values) :
    fragileCount (κ : ℝ) (PSpace.dual p (M.vector ℝ)) M.intercept (threshold κ ε h.j : Rat)
      (M.sample ℝ p T.rows) ≤ (Tally.total (T.blocks.map (summary h))).count := by
  obtain ⟨positive, far⟩ := accepted.far
  obtain ⟨ht, flip⟩ := threshold_mem (ℝ := ℝ) (ε := ε) accepted.flip h.j
  have bounded := Linear.opNorm_le (ℝ := ℝ) accepted.scorer.lengths.2 accepted.norm
  have hu : (0 : ℝ) < h.scorer.unit := natCast_pos accepted.scorer.unit
  simp only [← ratCast_le (K := ℝ), ratCast_mul, ratCast_natCast] at far
  refine (Scorer.tally_of (ℝ := ℝ) accepted.scorer false h.reach).ncard_le positive
    fun i fragile => not_le.1 fun large => not_le.2 fragile ?_
  change h.reach ≤ h.scorer.unit * M.margin ℝ T.rows[i] at large
  generalize ((threshold κ ε h.j : Rat) : ℝ) = t at *
  have right : 0 < M.margin ℝ T.rows[i] := not_le.1 fun wrong => by
    linarith only [large, natCast_pos (K := ℝ) positive,
      mul_le_mul_of_nonneg_left wrong (le_of_lt hu)]
  refine le_affineCost flip right (le_of_mul_le_mul_right ?_ hu)
  calc t * (PSpace.dual p (M.vector ℝ)).opNorm * h.scorer.unit
    _ ≤ t * h.norm * h.scorer.unit := by gcongr
    _ ≤ h.reach := far
    _ ≤ M.margin ℝ T.rows[i] * h.scorer.unit := by rwa [mul_comm]

end Formal.Certificate.Shift
