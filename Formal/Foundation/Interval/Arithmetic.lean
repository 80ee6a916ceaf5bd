module

public import Formal.Foundation.Interval.Newton

/-!
# Interval arithmetic

Each operation on intervals rounds outward to `p` bits, and has a lemma `Holds.op`: if the arguments
hold some numbers, the result holds the operation's value at them. An operation returns `none` where
it may be undefined, or where the result would have millions of digits.
-/

@[expose] public section

namespace Formal

/-- The closed interval between two fractions. -/
structure Interval where
  /-- The lower end. -/
  lo : Interval.Fraction
  /-- The upper end. -/
  hi : Interval.Fraction

namespace Interval

open Fraction

variable {ℝ : Type} [Reals ℝ] (p : Nat) (I J : Interval)

/-- The interval holds `x`. -/
def Holds (x : ℝ) : Prop := I.lo.value ℝ ≤ x ∧ x ≤ I.hi.value ℝ

/-- The interval of one point. -/
def point (x : Fraction) : Interval := ⟨x, x⟩

/-- The interval from `lo` to `hi`, rounded outward. -/
def outward (lo hi : Fraction) : Interval := ⟨lo.down p, hi.up p⟩

/-- The negatives. -/
protected def neg : Interval := ⟨I.hi.neg, I.lo.neg⟩

/-- The sums. -/
protected def add : Interval := outward p (I.lo.add J.lo) (I.hi.add J.hi)

/-- The products. -/
protected def mul : Interval :=
  bif I.lo.nonneg && J.lo.nonneg then outward p (I.lo.mul J.lo) (I.hi.mul J.hi)
  else outward p
    (((I.lo.mul J.lo).min (I.lo.mul J.hi)).min ((I.hi.mul J.lo).min (I.hi.mul J.hi)))
    (((I.lo.mul J.lo).max (I.lo.mul J.hi)).max ((I.hi.mul J.lo).max (I.hi.mul J.hi)))

/-- The inverses, unless the interval holds `0`. -/
protected def inv : Option Interval :=
  bif I.lo.pos then some ⟨I.hi.inv, I.lo.inv⟩
  else bif I.hi.neg.pos then some ⟨I.hi.neg.inv.neg, I.lo.neg.inv.neg⟩ else none

/-- The minima. -/
protected def min : Interval := ⟨I.lo.min J.lo, I.hi.min J.hi⟩

/-- The maxima. -/
protected def max : Interval := ⟨I.lo.max J.lo, I.hi.max J.hi⟩

/-- The absolute values. -/
protected def abs : Interval := ⟨(I.lo.max I.hi.neg).max (ofNat 0), I.hi.max I.lo.neg⟩

/-- The squares, unless they have millions of digits. -/
def square : Option Interval :=
  let J := I.abs
  bif (((J.hi.num.add J.hi.den).add J.lo.den).shiftRight 4194304).beq 0
  then some (outward p (J.lo.mul J.lo) (J.hi.mul J.hi)) else none

/-- The `n`-th powers, by repeated squaring. -/
protected def pow (n : Nat) : Option Interval :=
  loop (fun j power => (power.bind (square p)).map fun J =>
    bif ((n.shiftRight j).mod 2).beq 0 then J else J.mul p I) n.log2.succ (some (point (ofNat 1)))

/-- The square roots. -/
protected def sqrt : Interval := ⟨I.lo.sqrtDown p, I.hi.sqrtUp p⟩

/-- The exponentials, unless the interval reaches past `expLimit`. -/
protected def exp : Option Interval :=
  bif I.hi.le expLimit then some ⟨I.lo.expDown p, I.hi.expUp p⟩ else none

/-- The logarithms, if the interval is positive. -/
protected def log : Option Interval :=
  bif I.lo.pos then some ⟨I.lo.logDown p, I.hi.logUp p⟩ else none

variable {p I J} {x y : ℝ}

theorem holds_point (x : Fraction) : (point x).Holds (x.value ℝ) := ⟨le_refl _, le_refl _⟩

private theorem holds_outward {lo hi : Fraction} (below : lo.value ℝ ≤ x) (above : x ≤ hi.value ℝ) :
    (outward p lo hi).Holds x :=
  ⟨le_trans (lo.down_le p) below, le_trans above (hi.le_up p)⟩

/-- A linear function on an interval lies between its values at the ends. -/
private theorem mul_between {a b : ℝ} (c : ℝ) (h : a ≤ x ∧ x ≤ b) :
    min (c * a) (c * b) ≤ c * x ∧ c * x ≤ max (c * a) (c * b) := by
  rcases le_total (a := 0) (b := c) with hc | hc
  · exact ⟨le_trans (min_le_left _ _) (mul_le_mul_of_nonneg_left h.1 hc),
      le_trans (mul_le_mul_of_nonneg_left h.2 hc) (le_max_right _ _)⟩
  · exact ⟨le_trans (min_le_right _ _) (mul_le_mul_of_nonpos_left h.2 hc),
      le_trans (mul_le_mul_of_nonpos_left h.1 hc) (le_max_left _ _)⟩

private theorem min_mono {a b c d : ℝ} (h : a ≤ c) (k : b ≤ d) : min a b ≤ min c d :=
  le_min (le_trans (min_le_left _ _) h) (le_trans (min_le_right _ _) k)

private theorem max_mono {a b c d : ℝ} (h : a ≤ c) (k : b ≤ d) : max a b ≤ max c d :=
  max_le (le_trans h (le_max_left _ _)) (le_trans k (le_max_right _ _))

namespace Holds

protected theorem neg (hx : I.Holds x) : I.neg.Holds (-x) := by
  simp only [Holds, Interval.neg, value_neg]
  deduce [hx.1, hx.2]

protected theorem add (hx : I.Holds x) (hy : J.Holds y) : (I.add p J).Holds (x + y) := by
  apply holds_outward <;> rw [value_add]
  · exact add_le_add hx.1 hy.1
  · exact add_le_add hx.2 hy.2

protected theorem mul (hx : I.Holds x) (hy : J.Holds y) : (I.mul p J).Holds (x * y) := by
  simp only [Interval.mul, cond_eq_ite, Bool.and_eq_true, nonneg_iff _ ℝ]
  split
  next h =>
    apply holds_outward <;> rw [value_mul]
    · exact mul_le_mul hx.1 hy.1 h.2 (le_trans h.1 hx.1)
    · exact mul_le_mul hx.2 hy.2 (le_trans h.2 hy.1) (le_trans h.1 (le_trans hx.1 hx.2))
  next =>
    have ends := mul_between y hx
    simp only [mul_comm y] at ends
    apply holds_outward <;> simp only [value_min, value_max, value_mul]
    · exact le_trans (min_mono (mul_between _ hy).1 (mul_between _ hy).1) ends.1
    · exact le_trans ends.2 (max_mono (mul_between _ hy).2 (mul_between _ hy).2)

private theorem inv_of_pos (hx : I.Holds x) (h : I.lo.pos) : Holds ⟨I.hi.inv, I.lo.inv⟩ x⁻¹ := by
  rw [pos_iff _ ℝ] at h
  have positive := lt_of_lt_of_le h hx.1
  rw [Holds, value_inv h, value_inv (lt_of_lt_of_le positive hx.2)]
  exact ⟨inv_le_inv positive hx.2, inv_le_inv h hx.1⟩

protected theorem inv (hx : I.Holds x) (h : I.inv = some J) : J.Holds x⁻¹ := by
  simp only [Interval.inv, cond_eq_ite] at h
  split at h
  next positive => exact Option.some.inj h ▸ inv_of_pos hx positive
  next =>
    obtain ⟨negative, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
    have mirrored := (inv_of_pos hx.neg negative).neg
    rwa [inv_neg, neg_neg] at mirrored

protected theorem min (hx : I.Holds x) (hy : J.Holds y) : (I.min J).Holds (min x y) := by
  simp only [Holds, Interval.min, value_min]
  exact ⟨min_mono hx.1 hy.1, min_mono hx.2 hy.2⟩

protected theorem max (hx : I.Holds x) (hy : J.Holds y) : (I.max J).Holds (max x y) := by
  simp only [Holds, Interval.max, value_max]
  exact ⟨max_mono hx.1 hy.1, max_mono hx.2 hy.2⟩

protected theorem abs (hx : I.Holds x) : I.abs.Holds |x| := by
  have mirrored := hx.neg
  simp only [Holds, Interval.abs, Interval.neg, value_max, value_ofNat, natCast_zero] at mirrored ⊢
  refine ⟨max_le (max_le ?_ ?_) (abs_nonneg x), ?_⟩
  · exact le_trans hx.1 (le_abs_self x)
  · exact le_trans mirrored.1 (neg_le_abs x)
  · rw [abs_def]
    split
    · exact le_trans hx.2 (le_max_left _ _)
    · exact le_trans mirrored.2 (le_max_right _ _)

private theorem square (hx : I.Holds x) (h : I.square p = some J) : J.Holds (x * x) := by
  simp only [Interval.square, cond_eq_ite] at h
  obtain ⟨-, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  have nonneg : 0 ≤ I.abs.lo.value ℝ := by simpa [Interval.abs] using le_max_right _ (0 : ℝ)
  rw [← pow_two, ← sq_abs]
  apply holds_outward <;> rw [value_mul, ← pow_two]
  · exact pow_le_pow_left nonneg hx.abs.1 2
  · exact pow_le_pow_left (abs_nonneg x) hx.abs.2 2

protected theorem pow {n : Nat} (hx : I.Holds x) (h : I.pow p n = some J) : J.Holds (x ^ n) := by
  refine loop_invariant (fun j power => ∀ J : Interval, power = some J → J.Holds (x ^ (n >>> j)))
    ?_ ?_ J h
  · rintro _ ⟨⟩
    rw [Nat.shiftRight_eq_div_pow, Nat.div_eq_of_lt Nat.lt_log2_self]
    simpa using holds_point (ℝ := ℝ) (ofNat 1)
  · intro j power ih J h
    simp only [Option.map_eq_some_iff, Option.bind_eq_some_iff, cond_eq_ite, Nat.beq_eq] at h
    obtain ⟨S, ⟨H, half, squared⟩, rfl⟩ := h
    have even := square (ih H half) squared
    rw [← pow_add, Nat.shiftRight_succ] at even
    split
    next bit =>
      have : n >>> j % 2 = 0 := bit
      rwa [← Nat.two_mul, Nat.mul_div_cancel' (Nat.dvd_of_mod_eq_zero this)] at even
    next bit =>
      have : n >>> j % 2 = 1 := Nat.mod_two_ne_zero.1 bit
      rw [← Nat.div_add_mod (n >>> j) 2, this, Nat.two_mul, pow_succ]
      exact even.mul hx

protected theorem sqrt (hx : I.Holds x) : (I.sqrt p).Holds (sqrt x) :=
  ⟨le_trans (I.lo.sqrtDown_le p) (sqrt_le_sqrt hx.1),
    le_trans (sqrt_le_sqrt hx.2) (I.hi.le_sqrtUp p)⟩

protected theorem exp (hx : I.Holds x) (h : I.exp p = some J) : J.Holds (exp x) := by
  rw [Interval.exp, cond_eq_ite] at h
  obtain ⟨-, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  exact ⟨le_trans (I.lo.expDown_le p) (exp_le_exp.2 hx.1),
    le_trans (exp_le_exp.2 hx.2) (I.hi.le_expUp p)⟩

protected theorem log (hx : I.Holds x) (h : I.log p = some J) : J.Holds (log x) := by
  rw [Interval.log, cond_eq_ite] at h
  obtain ⟨lower, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  rw [pos_iff _ ℝ] at lower
  have positive := lt_of_lt_of_le lower hx.1
  exact ⟨le_trans (logDown_le p lower) (log_le_log lower hx.1),
    le_trans (log_le_log positive hx.2) (le_logUp p (lt_of_lt_of_le positive hx.2))⟩

end Holds

end Interval

end Formal
