module

public import Formal.Foundation.Calculus.Exp
public import Formal.Foundation.Interval.Fraction
import Formal.Foundation.Order.Tactic

/-!
# Bounds on the exponential of a fraction

For `x ≥ 0`, divide `x` by `16 ^ k`, sum the Taylor series in fixed point by Horner's rule, and take
the sixteenth power `k` times. A step of the kernel costs far more than GMP's work in it, so one
large power beats four squarings. For `x < 0`, invert.

Main results: `Fraction.expDown_le` and `Fraction.le_expUp`.
-/

@[expose] public section

namespace Formal.Interval

open Formal.Tactic
open scoped NatExponent

/-- `loop f n a` is `f 0 (f 1 (… (f (n - 1) a)))`. The kernel runs the bare recursor several times
as fast as a definition by structural recursion. -/
noncomputable def loop {α : Type} (f : Nat → α → α) (n : Nat) : α → α :=
  Nat.rec (fun a => a) (fun j rest a => rest (f j a)) n

/-- `loop` for the compiler, which does not take recursors. -/
def compiledLoop {α : Type} (f : Nat → α → α) : Nat → α → α
  | 0, a => a
  | n + 1, a => compiledLoop f n (f n a)

@[csimp] theorem loop_eq_compiledLoop : @loop = @compiledLoop := by
  funext α f n
  induction n with
  | zero => rfl
  | succ n ih => exact funext fun a => congrFun ih (f n a)

/-- What holds at the start of a loop, and is kept by each step, holds at its end. -/
theorem loop_invariant {α : Type} {f : Nat → α → α} (P : Nat → α → Prop) {n : Nat} {a : α}
    (start : P n a) (step : ∀ j a, P (j + 1) a → P j (f j a)) : P 0 (loop f n a) := by
  induction n generalizing a with
  | zero => exact start
  | succ n ih => exact ih (step n a start)

/-- `one * exp (n / d)` from `terms` terms of the series and `k` powers. Every division is by
`divide`, and `tail` times the next term stands for the rest of the series. -/
def scaledExp (divide : Nat → Nat → Nat) (tail one terms k n d : Nat) : Nat :=
  loop (fun _ a => divide (a.pow 16) (one.pow 15)) k <|
    loop (fun j a => one.add (divide (n.mul a) ((d.mul (Nat.pow 16 k)).mul j.succ))) terms
      (tail.mul one)

variable {ℝ : Type} [Reals ℝ]

/-- The first `n` terms of the series of `exp y`, and `c` times the next. -/
private def taylor (y : ℝ) (n : Nat) (c : ℝ) : ℝ :=
  (∑ k < n, y ^ k / factorial k) + y ^ n / factorial n * c

private theorem taylor_zero (y c : ℝ) : taylor y 0 c = c := by simp [taylor, factorial]

private theorem taylor_succ (y c : ℝ) (n : Nat) :
    taylor y (n + 1) c = taylor y n (1 + y / (n + 1) * c) := by
  rw [taylor, taylor, sumRange_succ, pow_succ_div_factorial, mul_add, mul_one, add_assoc, mul_assoc]

private theorem taylor_mono {y c c' : ℝ} (hy : 0 ≤ y) (n : Nat) (h : c ≤ c') :
    taylor y n c ≤ taylor y n c' :=
  add_le_add (le_refl _) (mul_le_mul_of_nonneg_left h (by sign))

private theorem sum_le_taylor {y c : ℝ} (hy : 0 ≤ y) (n : Nat) (hc : 0 ≤ c) :
    ∑ k < n, y ^ k / factorial k ≤ taylor y n c := by
  simpa only [taylor, mul_zero, add_zero] using taylor_mono hy n hc

private theorem exp_le_taylor {y : ℝ} (hy : 0 ≤ y) (small : y ≤ 1 / 2) (n : Nat) :
    exp y ≤ taylor y n 2 := by
  refine le_of_tendsto ((tendsto_add_iff n).2 (hasSum_exp y)) fun m => ?_
  refine le_trans (sum_le_taylor (c := 2) hy _ (by sign)) ?_
  induction m with
  | zero => rw [Nat.zero_add]; exact le_refl _
  | succ m ih =>
    have ratio : y / ((m + n : Nat) + 1) ≤ y / 1 :=
      div_le_div_of_nonneg_left hy zero_lt_one (by deduce [natCast_nonneg (K := ℝ) (m + n)])
    rw [Nat.add_right_comm, taylor_succ]
    exact le_trans (taylor_mono hy _ (by deduce [ratio, small])) ih

section Scaled

variable {one d : Nat} (terms k n : Nat)

/-- A step of Horner's rule, if its division were exact. -/
private theorem horner_step (ho : 0 < one) (a j : Nat) :
    ((one : ℝ) + (n.mul a : Nat) / (d.mul j.succ : Nat)) / one
      = 1 + n / d / (j + 1) * (a / one) := by
  rw [add_div, div_self (ne_of_gt (natCast_pos ho))]
  simp only [Nat.mul_eq, Nat.succ_eq_add_one, natCast_mul, natCast_add, natCast_one, div_eq_mul_inv,
    mul_inv]
  ring

/-- A sixteenth power, if its division were exact. -/
private theorem power_step (a : Nat) :
    ((a.pow 16 : Nat) : ℝ) / (one.pow 15 : Nat) / one = (a / one) ^ 16 := by
  have inverse (m : Nat) : ((one : ℝ) ^ m)⁻¹ = (one : ℝ)⁻¹ ^ m := by
    induction m with
    | zero => simp only [pow_zero, inv_one]
    | succ m ih => rw [pow_succ, pow_succ, mul_inv, ih]
  simp only [Nat.pow_eq, natCast_pow, div_eq_mul_inv, mul_pow, inverse]
  rw [mul_assoc, ← pow_succ]

private theorem exp_step (j : Nat) :
    exp (n / (d * 16 ^ j : Nat) : ℝ) = exp (n / (d * 16 ^ (j + 1) : Nat) : ℝ) ^ 16 := by
  rw [← exp_nat_mul, Nat.pow_succ, ← Nat.mul_assoc, natCast_mul _ 16]
  simp only [div_eq_mul_inv, mul_inv, natCast_ofNat]
  exact congrArg exp (by ring)

theorem scaledExp_le (ho : 0 < one) (hd : 0 < d) :
    (scaledExp Nat.div 0 one terms k n d / one : ℝ) ≤ exp (n / d : ℝ) := by
  have reduced : 0 < d * 16 ^ k := Nat.mul_pos hd (Nat.pow_pos (by decide))
  suffices _ / _ ≤ exp (n / (d * 16 ^ 0 : Nat) : ℝ) by rwa [Nat.pow_zero, Nat.mul_one] at this
  refine loop_invariant (fun j (a : Nat) => a / one ≤ exp (n / (d * 16 ^ j : Nat) : ℝ)) ?_
    fun j a ih => ?_
  · rw [← taylor_zero (n / (d * 16 ^ k : Nat) : ℝ) (_ / (one : ℝ))]
    refine loop_invariant (fun j (a : Nat) => taylor _ j (a / one : ℝ) ≤ _) ?_ fun j a ih => ?_
    · simpa [taylor] using sum_le_exp_of_nonneg (x := (n / (d * 16 ^ k : Nat) : ℝ)) (by sign) terms
    · rw [taylor_succ, ← horner_step n ho] at ih
      refine le_trans (taylor_mono (by sign) j (div_le_div_of_nonneg_right ?_ (by sign))) ih
      rw [Nat.add_eq, natCast_add]
      exact add_le_add (le_refl _) (natCast_div_le _ (Nat.mul_pos reduced j.succ_pos))
  · rw [exp_step]
    refine le_trans ?_ (pow_le_pow_left (by sign) ih 16)
    rw [← power_step]
    exact div_le_div_of_nonneg_right (natCast_div_le _ (Nat.pow_pos ho)) (by sign)

theorem le_scaledExp (ho : 0 < one) (hd : 0 < d) (small : n * 2 ≤ d * 16 ^ k) :
    exp (n / d : ℝ) ≤ scaledExp ceilDiv 2 one terms k n d / one := by
  have reduced : 0 < d * 16 ^ k := Nat.mul_pos hd (Nat.pow_pos (by decide))
  suffices exp (n / (d * 16 ^ 0 : Nat) : ℝ) ≤ _ / _ by rwa [Nat.pow_zero, Nat.mul_one] at this
  refine loop_invariant (fun j (a : Nat) => exp (n / (d * 16 ^ j : Nat) : ℝ) ≤ a / one) ?_
    fun j a ih => ?_
  · rw [← taylor_zero (n / (d * 16 ^ k : Nat) : ℝ) (_ / (one : ℝ))]
    refine loop_invariant (fun j (a : Nat) => _ ≤ taylor _ j (a / one : ℝ)) ?_ fun j a ih => ?_
    · refine le_trans (exp_le_taylor (by sign) ?_ terms) (taylor_mono (by sign) _ ?_)
      · rw [div_le_div_iff (natCast_pos reduced) zero_lt_two, one_mul]
        exact_mod_cast small
      · rw [le_div_iff (natCast_pos ho), Nat.mul_eq, natCast_mul, natCast_ofNat]
        exact le_refl _
    · rw [taylor_succ, ← horner_step n ho] at ih
      refine le_trans ih (taylor_mono (by sign) j (div_le_div_of_nonneg_right ?_ (by sign)))
      rw [Nat.add_eq, natCast_add]
      exact add_le_add (le_refl _) (div_le_ceilDiv _ (Nat.mul_pos reduced j.succ_pos))
  · rw [exp_step]
    refine le_trans (pow_le_pow_left (exp_nonneg _) ih 16) ?_
    rw [← power_step]
    exact div_le_div_of_nonneg_right (div_le_ceilDiv _ (Nat.pow_pos ho)) (by sign)

end Scaled

/-- For `p` bits, the argument is brought below `16 ^ -shrink p`. -/
def shrink (p : Nat) : Nat := bif p.ble 256 then (p.div 64).add 2 else (p.div 256).add 8

/-- The number of sixteenth powers for `exp (n / d)`. -/
def powers (p n d : Nat) : Nat := ((n.div d).log2.div 4).succ.add (shrink p)

/-- `exp (n / d)` to `p` bits, with the rounding of `scaledExp`. Each power loses four bits. -/
def expRatio (divide : Nat → Nat → Nat) (tail p n d : Nat) : Fraction :=
  let k := powers p n d
  let one := Nat.pow 2 (p.add (k.succ.mul 4))
  ⟨scaledExp divide tail one ((p.add (k.mul 4)).div ((shrink p).mul 4)).succ k n d, 0, one,
    Nat.two_pow_pos _⟩

private theorem powers_enough (p n : Nat) {d : Nat} (hd : 0 < d) :
    n * 2 ≤ d * 16 ^ powers p n d := by
  have shrinks : 1 ≤ shrink p := by
    unfold shrink
    cases p.ble 256 <;> simp
  have bits : (n / d).log2 + 1 + 1 ≤ 4 * powers p n d := by
    show _ ≤ 4 * ((n / d).log2 / 4 + 1 + shrink p)
    omega
  calc n * 2 ≤ 2 ^ ((n / d).log2 + 1) * d * 2 :=
        Nat.mul_le_mul_right 2 (Nat.le_of_lt ((Nat.div_lt_iff_lt_mul hd).1 Nat.lt_log2_self))
    _ = d * 2 ^ ((n / d).log2 + 1 + 1) := by rw [Nat.mul_comm _ d, Nat.mul_assoc, ← Nat.pow_succ]
    _ ≤ d * 2 ^ (4 * powers p n d) := Nat.mul_le_mul_left d (Nat.pow_le_pow_right (by decide) bits)
    _ = d * 16 ^ powers p n d := by rw [Nat.pow_mul]

namespace Fraction

/-- Beyond this argument the exponential has over a million digits, and is not computed. -/
def expLimit : Fraction := ofNat 4194304

/-- A lower bound on `exp x` for `x ≥ 0`. It is at least 1. -/
def expAtLeast (p : Nat) (x : Fraction) : Fraction :=
  let y := expRatio Nat.div 0 p x.num x.den
  ⟨(y.plus.sub y.den).add y.den, 0, y.den, y.den_pos⟩

/-- An upper bound on `exp x` for `x ≥ 0`. -/
def expAtMost (p : Nat) (x : Fraction) : Fraction := expRatio ceilDiv 2 p x.num x.den

/-- A lower bound on `exp x`, to about `p` bits if `|x| ≤ expLimit`. -/
def expDown (p : Nat) (x : Fraction) : Fraction :=
  bif x.nonneg then (x.min expLimit).expAtLeast p
  else bif x.neg.le expLimit then (x.neg.expAtMost p).inv else ofNat 0

/-- An upper bound on `exp x`, to about `p` bits if `-expLimit ≤ x`. -/
def expUp (p : Nat) (x : Fraction) : Fraction :=
  bif x.nonneg then x.expAtMost p else (x.neg.expDown p).inv

variable (p : Nat) {x : Fraction}

private theorem one_le_expAtLeast : 1 ≤ (x.expAtLeast p).value ℝ := by
  rw [expAtLeast, value_mk, le_div_iff (natCast_den_pos _), one_mul, natCast_le]
  exact Nat.le_add_left _ _

private theorem expAtLeast_le (h : 0 ≤ x.value ℝ) : (x.expAtLeast p).value ℝ ≤ exp (x.value ℝ) := by
  rw [expAtLeast, value_mk, Nat.add_eq, Nat.sub_eq, Nat.sub_add_eq_max, Nat.max_def]
  split
  · rw [div_self (ne_of_gt (natCast_den_pos _)), ← exp_zero, exp_le_exp]
    exact h
  · rw [value_of_nonneg h]
    exact scaledExp_le _ _ _ (Nat.two_pow_pos _) x.den_pos

private theorem le_expAtMost (h : 0 ≤ x.value ℝ) : exp (x.value ℝ) ≤ (x.expAtMost p).value ℝ := by
  rw [value_of_nonneg h, expAtMost, expRatio, value_mk]
  exact le_scaledExp _ _ _ (Nat.two_pow_pos _) x.den_pos (powers_enough p _ x.den_pos)

private theorem neg_nonneg_of_not (h : ¬x.nonneg) : 0 ≤ x.neg.value ℝ := by
  rw [nonneg_iff x ℝ] at h
  rw [value_neg]
  exact neg_nonneg.2 (le_of_lt (not_le.1 h))

variable (x)

theorem expDown_le : (x.expDown p).value ℝ ≤ exp (x.value ℝ) := by
  simp only [expDown, cond_eq_ite]
  split
  next h =>
    refine le_trans (expAtLeast_le p ?_) (exp_le_exp.2 ?_) <;> rw [value_min]
    · exact le_min ((x.nonneg_iff ℝ).1 h) (by rw [expLimit, value_ofNat]; sign)
    · exact min_le_left _ _
  next h =>
    split
    · have above := le_expAtMost (ℝ := ℝ) p (neg_nonneg_of_not h)
      rw [value_inv (lt_of_lt_of_le (exp_pos _) above)]
      simpa only [← exp_neg, value_neg, neg_neg] using inv_le_inv (exp_pos _) above
    · simpa using exp_nonneg _

theorem le_expUp : exp (x.value ℝ) ≤ (x.expUp p).value ℝ := by
  rw [expUp, cond_eq_ite]
  split
  next h => exact le_expAtMost p ((x.nonneg_iff ℝ).1 h)
  next h =>
    have positive : 0 < (x.neg.expDown p).value ℝ := by
      rw [expDown, (x.neg.nonneg_iff ℝ).2 (neg_nonneg_of_not h)]
      exact lt_of_lt_of_le zero_lt_one (one_le_expAtLeast p)
    rw [value_inv positive]
    simpa only [← exp_neg, value_neg, neg_neg] using inv_le_inv positive (x.neg.expDown_le p)

end Fraction

end Formal.Interval
