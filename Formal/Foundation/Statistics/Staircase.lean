module

public import Formal.Foundation.Interval.Expr
public import Formal.Foundation.Statistics.BinomialBlocks
public import Formal.Foundation.Statistics.Rates

/-!
# Checking a bound on two rates in the kernel

If the test of `gapPValue` rejects the rates `(p, q)`, it rejects every lower `p` with every higher
`q`. So a few rejected points rule out all that lies beyond a staircase, and a function that rises
in `p` and falls in `q` is least at one of the staircase's corners. The staircase is no part of the
test, so the search may fit it to the counts and to the function.
-/

@[expose] public section

namespace Formal

open Tactic

/-- The search's evidence for one end of an interval. -/
structure Staircase where
  /-- How to sum the first sample's distribution. -/
  first : BinomialBlocks
  /-- How to sum the second's. -/
  second : BinomialBlocks
  /-- The test rejects where the product of the two tails is at most this. -/
  cut : Rat
  /-- Pairs of rates at which it rejects, both rising. -/
  points : List (Rat × Rat)

namespace Staircase

/-- The corners that the rejected points leave, where the first rate is known to be at least `low`.
A point `(p, 0)` tests the first rate alone, and a point `(1, q)` the second. -/
def cornersFrom (low : Rat) : List (Rat × Rat) → List (Rat × Rat)
  | [] => [(low, 1)]
  | (p, q) :: rest =>
    (if q ≤ 0 then [] else [(low, q)]) ++ if 1 ≤ p then [] else cornersFrom p rest

/-- The test at the level `a`, for `x` successes in `n` and `y` in `m`, rejects the points, and
`bound` holds at each corner that they leave. -/
def Shows (S : Staircase) (a : Rat) (n x m y : Nat) (bound : Rat → Rat → Prop) : Prop :=
  (0 < S.cut ∧ S.cut ≤ 1) ∧
  Interval.Expr.le 32 (.rat S.cut * (1 - .log (.rat S.cut))) (.rat a) ∧
  (∀ c ∈ cornersFrom 0 S.points, 0 ≤ c.1 ∧ bound c.1 c.2) ∧
  ∀ r ∈ S.points, S.first.cdfBound n (n - x) (1 - r.1) * S.second.cdfBound m y r.2 ≤ S.cut

instance (S : Staircase) (a : Rat) (n x m y : Nat) (bound : Rat → Rat → Prop)
    [DecidableRel bound] : Decidable (S.Shows a n x m y bound) :=
  inferInstanceAs (Decidable (_ ∧ _))

variable {ℝ : Type} [Reals ℝ] {p q : ℝ} (hp : p ∈ Set.Icc 0 1) (hq : q ∈ Set.Icc 0 1)
include hp hq

/-- A pair that lies beyond no rejected point lies beyond a corner. -/
theorem exists_mem_cornersFrom {points : List (Rat × Rat)} {low : Rat} (start : low ≤ p)
    (outside : ∀ r ∈ points, r.1 < p ∨ q < r.2) :
    ∃ c ∈ cornersFrom low points, c.1 ≤ p ∧ q ≤ c.2 := by
  induction points generalizing low with
  | nil => exact ⟨(low, 1), List.mem_singleton_self _, start, ratCast_one (K := ℝ) ▸ hq.2⟩
  | cons r rest ih =>
    obtain higher | lower := outside r List.mem_cons_self
    · have inside : ¬1 ≤ r.1 := by
        rw [← ratCast_le (K := ℝ), ratCast_one]
        linarith [hp.2]
      obtain ⟨c, mem, beyond⟩ :=
        ih (le_of_lt higher) fun r mem => outside r (List.mem_cons_of_mem _ mem)
      exact ⟨c, by simp [cornersFrom, inside, mem], beyond⟩
    · have inside : ¬r.2 ≤ 0 := by
        rw [← ratCast_le (K := ℝ), ratCast_zero]
        linarith [hq.1]
      exact ⟨(low, r.2), by simp [cornersFrom, inside], start, le_of_lt lower⟩

/-- Rates that the test does not reject lie beyond a corner, at which the bound holds. -/
theorem Shows.exists_corner {S : Staircase} {a : Rat} {n x m y : Nat} {bound : Rat → Rat → Prop}
    (shown : S.Shows a n x m y bound) (likely : a < gapPValue n x m y p q) :
    ∃ u v : Rat, bound u v ∧ (0 : ℝ) ≤ u ∧ u ≤ p ∧ q ≤ v := by
  obtain ⟨⟨-, small⟩, level, corners, rejected⟩ := shown
  have level : fisher (S.cut : ℝ) ≤ a := by simpa [fisher] using Interval.Expr.le_sound ℝ level
  have outside (r) (mem : r ∈ S.points) : r.1 < p ∨ q < r.2 := by
    by_contra beyond
    push_neg at beyond
    have U := binomialTail_mem_Icc (n := n) (k := x) hp
    have V := binomialCDF_mem_Icc (n := m) (k := y) hq
    have first : binomialTail n x p ≤ S.first.cdfBound n (n - x) (1 - r.1) :=
      S.first.binomialCDF_le_cdfBound _ _ (by linarith [hp.2]) (by linarith [hp.1])
        (by push_cast; linarith)
    have second := S.second.binomialCDF_le_cdfBound m y hq.1 hq.2 beyond.2
    have product : binomialTail n x p * binomialCDF m y q ≤ S.cut :=
      le_trans (mul_le_mul first second V.1 (le_trans U.1 first))
        (by exact_mod_cast rejected r mem)
    have rare : gapPValue n x m y p q ≤ fisher (S.cut : ℝ) :=
      fisher_le_fisher (mul_nonneg U.1 V.1) product (by exact_mod_cast small)
    linarith
  obtain ⟨c, mem, beyond⟩ :=
    exists_mem_cornersFrom hp hq (low := 0) (ratCast_zero (K := ℝ) ▸ hp.1) outside
  exact ⟨c.1, c.2, (corners c mem).2, by exact_mod_cast (corners c mem).1, beyond⟩

end Staircase

variable {ℝ : Type} [Reals ℝ] {S : Staircase} {a lower : Rat} {n x m y : Nat} {p q : ℝ}

/-- A lower bound on the difference of two plausible rates. For an upper bound, exchange the two
samples by `PlausiblePair.swap`. -/
theorem PlausiblePair.le_sub (h : PlausiblePair (a : ℝ) n x m y p q)
    (shown : S.Shows a n x m y fun u v => lower ≤ u - v) : lower ≤ p - q := by
  obtain ⟨u, v, bound, -, first, second⟩ := shown.exists_corner h.first h.second h.above
  have bound : (lower : ℝ) ≤ u - v := by exact_mod_cast bound
  linarith

/-- A lower bound on their ratio. It is multiplied out, so that the second rate may be `0`. -/
theorem PlausiblePair.mul_le (h : PlausiblePair (a : ℝ) n x m y p q) (nonneg : 0 ≤ lower)
    (shown : S.Shows a n x m y fun u v => lower * v ≤ u) : lower * q ≤ p := by
  obtain ⟨u, v, bound, -, first, second⟩ := shown.exists_corner h.first h.second h.above
  calc lower * q ≤ lower * v := mul_le_mul_of_nonneg_left second (by exact_mod_cast nonneg)
    _ ≤ u := by exact_mod_cast bound
    _ ≤ p := first

/-- A lower bound on the first rate. -/
theorem PlausiblePair.le_first (h : PlausiblePair (a : ℝ) n x m y p q)
    (shown : S.Shows a n x m y fun u _ => lower ≤ u) : lower ≤ p := by
  obtain ⟨u, _, bound, -, first, -⟩ := shown.exists_corner h.first h.second h.above
  exact le_trans (ratCast_le.2 bound) first

/-- An upper bound on the second rate. -/
theorem PlausiblePair.second_le {upper : Rat} (h : PlausiblePair (a : ℝ) n x m y p q)
    (shown : S.Shows a n x m y fun _ v => v ≤ upper) : q ≤ upper := by
  obtain ⟨_, v, bound, -, -, second⟩ := shown.exists_corner h.first h.second h.above
  exact le_trans second (ratCast_le.2 bound)

/-- A lower bound on a paired gain. -/
theorem GainNotTooLow.le {w l : Nat} {g : ℝ} (h : GainNotTooLow (a : ℝ) n w l g)
    (shown : S.Shows a n w (n - w) l fun u v => lower ≤ u - (1 - u) * v) : lower ≤ g := by
  obtain ⟨p, hp, q, hq, rfl, likely⟩ := h
  obtain ⟨u, v, bound, -, first, second⟩ := shown.exists_corner hp hq likely
  have bound : (lower : ℝ) ≤ u - (1 - u) * v := by exact_mod_cast bound
  nlinarith only [bound, first, second, hp.2, hq.1]

/-- A plausible rate is below one whose lower tail is shown to be at most the level. -/
theorem PlausibleRate.le_of_cdfBound {B : BinomialBlocks} {upper : Rat}
    (h : PlausibleRate (a : ℝ) n x p) (shown : 1 ≤ upper ∨ B.cdfBound n x upper ≤ a) :
    p ≤ upper := by
  obtain ⟨hp, -, likely⟩ := h
  obtain large | rare := shown
  · exact le_trans hp.2 (by exact_mod_cast large)
  · by_contra above
    linarith [B.binomialCDF_le_cdfBound n x hp.1 hp.2 (by linarith : (upper : ℝ) ≤ p),
      (ratCast_le (K := ℝ)).2 rare]

/-- A plausible rate is above one whose upper tail is shown to be at most the level. -/
theorem PlausibleRate.ge_of_cdfBound {B : BinomialBlocks} (h : PlausibleRate (a : ℝ) n x p)
    (shown : lower ≤ 0 ∨ B.cdfBound n (n - x) (1 - lower) ≤ a) : lower ≤ p := by
  obtain ⟨hp, likely, -⟩ := h
  obtain small | rare := shown
  · exact le_trans (by exact_mod_cast small) hp.1
  · by_contra below
    have tail : binomialTail n x p ≤ B.cdfBound n (n - x) (1 - lower) :=
      B.binomialCDF_le_cdfBound _ _ (by linarith [hp.2]) (by linarith [hp.1])
        (by push_cast; linarith)
    linarith [(ratCast_le (K := ℝ)).2 rare]

end Formal
