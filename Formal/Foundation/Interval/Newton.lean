module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Calculus.Sqrt
public import Formal.Foundation.Interval.Exp

/-!
# Bounds on the logarithm and the square root of a fraction

Both functions are concave, so one step of Newton's method from any guess lands above the true
value. Only that step needs a proof: a poor guess would give a wide bound, never a wrong one. The
lower bounds come from the upper bounds at `1 / x`.
-/

@[expose] public section

namespace Formal.Interval

/-- The binary logarithm, rounded down, by bisection. `Nat.log2` takes a step for each bit. -/
def fastLog2 (n : Nat) : Nat :=
  bif n.ble 1023 then n.log2 else
    loop (fun j e => e.add ((Nat.pow 2 j).mul (Nat.sub 1 (Nat.sub 1 ((n.shiftRight e).shiftRight
      (Nat.pow 2 j)))))) (bif (n.shiftRight 256).beq 0 then 8 else 28) 0

/-- `2 ^ 64 * log (n / d)` for `n ≥ d`, with some 40 bits right after the point. With
`n / d = 2 ^ e * (1 + z) / (1 - z)` it is `e * log 2 + 2 * (z + z ^ 3 / 3 + …)`. -/
def roughLog (n d : Nat) : Nat :=
  let e := fastLog2 (n.div d)
  let z := ((n.sub (d.shiftLeft e)).shiftLeft 64).div (n.add (d.shiftLeft e))
  let series := loop (fun j a => (Nat.div 0x10000000000000000 (j.add j).succ).add
    (((z.mul z).mul a).shiftRight 128)) 11 0
  (e.mul 0xB17217F7D1CF79AB).add ((z.mul series).shiftRight 63)

/-- The square root of `n`, rounded to a neighbouring integer, by Newton's method. -/
def roughSqrt (n : Nat) : Nat :=
  let e := fastLog2 n
  loop (fun _ g => (g.add (n.div g)).div 2) (e.log2.add 2) (Nat.pow 2 (e.div 2).succ)

namespace Fraction

/-- Newton's step from `y` towards `log x`. It doubles the correct bits, up to `p`. -/
def logStep (p : Nat) (x y : Fraction) : Fraction :=
  (y.add ((x.mul (y.neg.expUp p)).add (ofNat 1).neg)).up p

/-- A guess at `log x` with about `p / 2` correct bits. -/
def logGuess (p : Nat) (x : Fraction) : Fraction :=
  loop (fun j y => x.logStep ((p.shiftRight j.succ).add 32) y) ((p.sub 1).div 36).log2 <|
    bif x.den.ble x.num then ⟨roughLog x.num x.den, 0, Nat.pow 2 64, Nat.two_pow_pos 64⟩
    else ⟨0, roughLog x.den x.num, Nat.pow 2 64, Nat.two_pow_pos 64⟩

/-- An upper bound on `log x` for `x > 0`, within about `2 ^ -p * max 1 |log x|`. -/
def logUp (p : Nat) (x : Fraction) : Fraction := x.logStep p (x.logGuess p)

/-- A lower bound on `log x` for `x > 0`. -/
def logDown (p : Nat) (x : Fraction) : Fraction := (x.inv.logUp p).neg

/-- Newton's step from `(g + 1) / d` towards `sqrt x`. -/
def sqrtStep (x : Fraction) (g d : Nat) (hd : 0 < d) : Fraction :=
  let y : Fraction := ⟨g.succ, 0, d, hd⟩
  (y.add (x.mul y.inv)).mul ⟨1, 0, 2, Nat.two_pos⟩

/-- An upper bound on `sqrt x`, to about `p` bits. It is exact at a short square. -/
def sqrtUp (p : Nat) (x : Fraction) : Fraction :=
  bif x.pos then
    (x.sqrtStep ((roughSqrt ((x.num.mul x.den).mul (Nat.pow 4 (p.div 2)))).sub 1)
      (x.den.mul (Nat.pow 2 (p.div 2))) (Nat.mul_pos x.den_pos (Nat.two_pow_pos _))).up
      (p.mul 2)
  else ofNat 0

/-- A lower bound on `sqrt x`, to about `p` bits. -/
def sqrtDown (p : Nat) (x : Fraction) : Fraction :=
  bif x.pos then x.mul (x.sqrtUp p).inv else ofNat 0

variable {ℝ : Type} [Reals ℝ] (p : Nat) {x : Fraction}

private theorem le_logStep (h : 0 < x.value ℝ) (y : Fraction) :
    log (x.value ℝ) ≤ (x.logStep p y).value ℝ := by
  refine le_trans ?_ (le_up _ p)
  have tangent := add_one_le_exp (log (x.value ℝ) + -y.value ℝ)
  have above := mul_le_mul_of_nonneg_left (y.neg.le_expUp (ℝ := ℝ) p) (le_of_lt h)
  rw [exp_add, exp_log h] at tangent
  simp only [value_add, value_mul, value_neg, value_ofNat, natCast_one] at above ⊢
  deduce [tangent, above]

theorem le_logUp (h : 0 < x.value ℝ) : log (x.value ℝ) ≤ (x.logUp p).value ℝ := le_logStep p h _

theorem logDown_le (h : 0 < x.value ℝ) : (x.logDown p).value ℝ ≤ log (x.value ℝ) := by
  have above := le_logUp (ℝ := ℝ) p (x := x.inv) (by rw [value_inv h]; exact inv_pos h)
  rw [value_inv h, log_inv h] at above
  rwa [logDown, value_neg, neg_le]

private theorem le_sqrtStep (h : 0 ≤ x.value ℝ) (g d : Nat) (hd : 0 < d) :
    sqrt (x.value ℝ) ≤ (x.sqrtStep g d hd).value ℝ := by
  have mean {y : ℝ} (hy : 0 < y) (s : ℝ) : s ≤ (y + s ^ 2 * y⁻¹) * (1 / 2) := by
    have square := div_nonneg (sq_nonneg (y - s)) (le_of_lt hy)
    exact le_of_sub_eq (div_nonneg square (ofNat_nonneg 2)) (by deduce [ne_of_gt hy])
  have positive : 0 < value ℝ ⟨g.succ, 0, d, hd⟩ := by
    rw [value_mk]
    exact div_pos (natCast_pos g.succ_pos) (natCast_pos hd)
  rw [sqrtStep, value_mul, value_add, value_mul, value_inv positive, value_mk 1 2, natCast_one,
    natCast_ofNat]
  simpa only [sq_sqrt h] using mean positive (sqrt (x.value ℝ))

variable (x)

theorem le_sqrtUp : sqrt (x.value ℝ) ≤ (x.sqrtUp p).value ℝ := by
  simp only [sqrtUp, cond_eq_ite, pos_iff x ℝ]
  split
  next h => exact le_trans (le_sqrtStep (le_of_lt h) ..) (le_up ..)
  next h =>
    rw [value_ofNat, natCast_zero, sqrt_le_left (le_refl 0), pow_two, mul_zero]
    exact not_lt.1 h

theorem sqrtDown_le : (x.sqrtDown p).value ℝ ≤ sqrt (x.value ℝ) := by
  simp only [sqrtDown, cond_eq_ite, pos_iff x ℝ]
  split
  next h =>
    have positive := lt_of_lt_of_le (sqrt_pos h) (x.le_sqrtUp p)
    rw [value_mul, value_inv positive, ← div_eq_mul_inv, div_le_iff positive]
    calc x.value ℝ = sqrt (x.value ℝ) * sqrt (x.value ℝ) := (mul_self_sqrt (le_of_lt h)).symm
      _ ≤ _ := mul_le_mul_of_nonneg_left (x.le_sqrtUp p) (sqrt_nonneg _)
  next => simpa using sqrt_nonneg _

end Fraction

end Formal.Interval
