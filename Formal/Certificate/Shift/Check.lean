module

public import Formal.Certificate.Shift.Defs
public import Formal.Certificate.Table.Count
public import Formal.Certificate.Table.WeightNorm
public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Statistics.Endpoint
public import Formal.Wasserstein.Shift.Results

/-!
# The shift certificate: its checker

A hint names the best threshold. The kernel counts the rows whose margin is too small to show that
they are not fragile, and counting too many is safe.
-/

@[expose] public section

namespace Formal.Certificate.Shift

open ENNReal Tactic Wasserstein

/-- What the search found. -/
structure Hint where
  /-- The threshold. -/
  j : Fin 10
  /-- A bound on the dual norm of the weights. -/
  norm : Rat
  /-- A margin, in units of its last place, from which on a row is not fragile. -/
  reach : Nat
  /-- The length of the walks that bound the binomial tail. -/
  fuel : Nat

/-- What is summed over the rows: their number, their excess, and the count of small margins. -/
noncomputable def statistics (S : Scorer) (reach : Nat) : List (Nat → Nat) :=
  [fun _ => 1, S.excess, S.below reach]

/-- The checker, given that `k` of `n` margins are small. -/
def check (S : Scorer) (p : PNorm) (κ ε confidence lower upper : Rat) (h : Hint) (n k : Nat) :
    Bool :=
  let t := threshold κ ε h.j
  S.fits && S.model.dualNormAtMost p S.layout.features h.norm && 0 < κ && 0 ≤ ε &&
    confidence ≤ 1 && lower ≤ 0 && (1 ≤ upper ||
      t * h.norm * (10 ^ (S.layout.places + S.model.places) : Nat) ≤ h.reach &&
        isUpperEndpoint n k ((1 - confidence) / 10) (upper - ε / t) h.fuel)

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {κ ε confidence : Rat}

/-- Each threshold is in `(0, κ]`. -/
theorem threshold_mem (hκ : 0 < κ) (j : Fin 10) :
    (0 : ℝ) < ratCast (threshold κ ε j) ∧ (ratCast (threshold κ ε j) : ℝ) ≤ ratCast κ := by
  rw [← ratCast_zero, ratCast_lt, ratCast_le]
  exact ⟨lt_min hκ (mul_pos (lt_of_lt_of_le (by decide +kernel) (le_max_right ε (1 / 10 ^ 12)))
    (pow_pos zero_lt_two _)), min_le_left _ _⟩

/-- The procedure has the confidence that it states. -/
theorem coverage (hκ : 0 < κ) (hε : 0 ≤ ε) (small : confidence ≤ 1) (β : Dual ℝ V) (b : ℝ) (n : Nat)
    (P : Measure ℝ (V × Bool)) [IsProbabilityMeasure P] :
    WithProbability (P.iid n) (ratCast confidence) fun ξ => ∀ v, Passes κ ε confidence β b ξ v →
      ∀ Q ∈ ball (ratCast κ) (ratCast ε) P, riskAffine Q β b ≤ ofReal v := by
  have range := threshold_mem (ℝ := ℝ) (ε := ε) hκ
  rw [← ratCast_le (K := ℝ)] at hε small
  rw [ratCast_zero] at hε
  rw [ratCast_one] at small
  have covers := risk_under_shift_thresholds P (a := (1 - ratCast confidence) / 10)
    (le_trans (le_of_lt (range 0).1) (range 0).2) (fun j => (range j).1) (by positivity) β b n
  rw [natCast_ofNat,
    show 1 - 10 * ((1 - ratCast confidence) / 10) = (ratCast confidence : ℝ) by ring] at covers
  refine covers.mono fun ξ bounds v passes Q inside => ?_
  obtain trivial | ⟨j, u, admissible, enough⟩ := passes
  · have := inside.1
    exact le_trans prob_le_one (by simpa using ofReal_le_ofReal trivial)
  · have bound := bounds j u admissible _ hε Q inside
    exact le_trans bound.1 (le_trans bound.2 (ofReal_le_ofReal enough))

end Formal.Certificate.Shift
