module

public import Formal.Foundation.Order.Tactic.Linarith

/-!
# `norm_num`

`simp` computes in `Int` and `Nat`, but not in a field. So each numeral is first written as
`num p q`, the fraction `p / q`. The arithmetic is done on `p` and `q`, and the result is written
back as a numeral in lowest terms.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal.Tactic

open Lean.Parser.Tactic

namespace Numeral

variable {K : Type} [OrderedField K] {p r : Int} {q s m n : Nat}

/-- The fraction `p / q`. -/
def num (p : Int) (q : Nat) : K := p / q

theorem of_ofNat : (no_index (OfNat.ofNat n) : K) = num n 1 := by
  rw [num, natCast_one, div_one, intCast_natCast]
  exact (natCast_ofNat n).symm

theorem of_scientific [OfScientific K] [Lean.Grind.LawfulOfScientific K] {negative : Bool} :
    (OfScientific.ofScientific m negative n : K) =
      if negative then num m (10 ^ n) else num (m * 10 ^ n) 1 := by
  simp [Lean.Grind.LawfulOfScientific.ofScientific_def, num]

private theorem cast_ne_zero (h : 0 < q) : (q : K) ≠ 0 := ne_of_gt (natCast_pos h)

theorem add (hq : 0 < q) (hs : 0 < s) : (num p q + num r s : K) = num (p * s + q * r) (q * s) := by
  simp [num, div_add_div _ _ (cast_ne_zero (K := K) hq) (cast_ne_zero hs)]

theorem neg : (-num p q : K) = num (-p) q := by simp [num, neg_div]

theorem sub : (num p q - num r s : K) = num p q + num (-r) s := by rw [sub_eq_add_neg, neg]

theorem mul : (num p q * num r s : K) = num (p * r) (q * s) := by simp [num, div_mul_div_comm]

theorem inv : (num p q : K)⁻¹ = if 0 ≤ p then num q p.natAbs else num (-q) p.natAbs := by
  simp only [num, inv_div, ← intCast_natCast p.natAbs]
  split
  next h => simp [Int.natAbs_of_nonneg h]
  next h => simp [show (p.natAbs : Int) = -p by omega, neg_div, div_neg]

theorem div : (num p q / num r s : K) = num p q * (num r s)⁻¹ := div_eq_mul_inv _ _

theorem pow : (num p q : K) ^ (no_index (OfNat.ofNat n) : Nat) = num (p ^ n) (q ^ n) := by
  simp only [num, div_pow, intCast_pow, natCast_pow]
  rfl

theorem reduce (h : 1 < p.natAbs.gcd q) :
    (num p q : K) = num (p / (p.natAbs.gcd q : Nat)) (q / p.natAbs.gcd q) := by
  have left := Int.ediv_mul_cancel (Int.ofNat_dvd_left.2 (Nat.gcd_dvd_left p.natAbs q))
  have right := Nat.div_mul_cancel (Nat.gcd_dvd_right p.natAbs q)
  rw [num, num, ← mul_div_mul_right (Int.cast (p / _)) _ (cast_ne_zero (Nat.lt_of_succ_lt h)),
    ← natCast_mul, right, ← intCast_natCast (p.natAbs.gcd q), ← intCast_mul, left]

theorem le (hq : 0 < q) (hs : 0 < s) : (num p q : K) ≤ num r s ↔ p * s ≤ r * q := by
  rw [num, num, div_le_div_iff (natCast_pos hq) (natCast_pos hs)]
  norm_cast

theorem lt (hq : 0 < q) (hs : 0 < s) : (num p q : K) < num r s ↔ p * s < r * q := by
  rw [← not_le, le hs hq, Int.not_le]

theorem eq (hq : 0 < q) (hs : 0 < s) : (num p q : K) = num r s ↔ p * s = r * q := by
  rw [← Std.le_antisymm_iff, le hs hq, le hq hs, Std.le_antisymm_iff]

theorem abs : |(num p q : K)| = if (0 : K) ≤ num p q then num p q else -num p q := rfl

theorem max : Max.max (num p q : K) (num r s) =
    if (num p q : K) ≤ num r s then num r s else num p q := rfl

theorem min : Min.min (num p q : K) (num r s) =
    if (num p q : K) ≤ num r s then num p q else num r s := rfl

theorem write : (num p q : K) =
    if p < 0 then -(if q = 1 then (p.natAbs : K) else p.natAbs / q)
    else if q = 1 then (p.natAbs : K) else p.natAbs / q := by
  have whole (x : K) : (if q = 1 then x else x / q) = x / q := by split <;> simp [*]
  rw [whole, num, ← intCast_natCast p.natAbs]
  split
  next h => simp [show (p.natAbs : Int) = -p by omega, neg_div]
  next h => rw [show (p.natAbs : Int) = p by omega]

end Numeral

/-- `simp only` with these lemmas and with the arithmetic of `Int` and `Nat` on numerals. -/
scoped macro "simp_integers " "[" lemmas:simpLemma,* "]" place:(location)? : tactic => `(tactic|
  simp -failIfUnchanged only [$[$lemmas:simpLemma],*, Int.cast_ofNat_Int, Int.reduceAdd,
    Int.reduceMul, Int.reduceNeg, Int.reducePow, Int.reduceDiv, Int.reduceAbs, Int.reduceLE,
    Int.reduceLT, Int.reduceEq, Int.neg_zero, Nat.reduceAdd, Nat.reduceSub, Nat.reduceMul,
    Nat.reducePow, Nat.reduceDiv, Nat.reduceGcd, Nat.reduceLT, Nat.reduceEqDiff, ↓reduceIte,
    Bool.false_eq_true] $(place)?)

open Numeral in
/-- Evaluates the arithmetic on numerals of an ordered field. -/
scoped macro "evaluate_numerals" place:(location)? : tactic => `(tactic|
  simp_integers [of_ofNat, of_scientific, add, neg, sub, mul, inv, div, pow, reduce, le, lt, eq,
      Numeral.abs, Numeral.max, Numeral.min, ne_eq, ge_iff_le, gt_iff_lt] $(place)? <;>
    simp_integers [write, natCast_ofNat] $(place)?)

/-- Decides a goal about numerals, from no hypothesis. -/
scoped macro "norm_num_close" : tactic => `(tactic|
  (clear_hypotheses; grind -verbose only [abs_def, max_def, min_def]))

/-- Proves a goal about numerals: equations, inequalities and their logical combinations. On any
other goal it evaluates the numerals and calls `simp`. It takes lemmas and `at`, as `simp` does. -/
scoped syntax "norm_num" (" [" (simpStar <|> simpErase <|> simpLemma),* "]")? (location)? : tactic

scoped macro_rules
  | `(tactic| norm_num $[[$lemmas,*]]? $[$place]?) => do
    let tidy ← `(tactic| simp -failIfUnchanged $[[$lemmas,*]]? $[$place]?)
    -- `simp` removes a hypothesis that is true, and then there is nothing left to evaluate.
    let numerals ← `(tactic| evaluate_numerals $(place)?)
    let evaluate ← `(tactic| try ($numerals:tactic <;> $tidy:tactic <;> try $numerals:tactic))
    if place.isSome then `(tactic| $tidy:tactic <;> $evaluate:tactic <;> try norm_num_close) else
    `(tactic| focus first
      | norm_num_close
      | ($tidy:tactic <;> first | norm_num_close | $evaluate:tactic) <;>
          first | norm_num_close | fail_if_success (with_reducible show False)
      | fail "norm_num could not prove this goal:")

end Formal.Tactic
