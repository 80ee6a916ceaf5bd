module

public import Formal.Foundation.Interval.Arithmetic
public import Formal.Foundation.Order.Cast
public import Formal.Foundation.Real.Rational

/-!
# Closed expressions and their enclosures

An `Expr` is written with the usual notation. `e.value ℝ` is the number that it stands for, and
`e.enclose p` is an interval that holds it (`Expr.holds_enclose`). A checker calls `a.le p b` or
`a.lt p b`, and its soundness proof calls `Expr.le_sound` or `Expr.lt_sound` and then `simp`.
-/

@[expose] public section

namespace Formal.Interval

/-- A closed arithmetic expression. -/
inductive Expr
  /-- A natural number. -/
  | nat (n : Nat)
  /-- A fraction. -/
  | fraction (x : Fraction)
  /-- `-a`. -/
  | neg (a : Expr)
  /-- `a + b`. -/
  | add (a b : Expr)
  /-- `a - b`. -/
  | sub (a b : Expr)
  /-- `a * b`. -/
  | mul (a b : Expr)
  /-- `a / b`. -/
  | div (a b : Expr)
  /-- `a⁻¹`. -/
  | inv (a : Expr)
  /-- `a ^ n`. -/
  | pow (a : Expr) (n : Nat)
  /-- `|a|`. -/
  | abs (a : Expr)
  /-- The smaller of `a` and `b`. -/
  | min (a b : Expr)
  /-- The larger of `a` and `b`. -/
  | max (a b : Expr)
  /-- The square root. -/
  | sqrt (a : Expr)
  /-- The exponential. -/
  | exp (a : Expr)
  /-- The natural logarithm. -/
  | log (a : Expr)

namespace Expr

/-- The number that the expression stands for. -/
noncomputable def value (ℝ : Type) [Reals ℝ] : Expr → ℝ
  | nat n => n
  | fraction x => x.value ℝ
  | neg a => -a.value ℝ
  | add a b => a.value ℝ + b.value ℝ
  | sub a b => a.value ℝ - b.value ℝ
  | mul a b => a.value ℝ * b.value ℝ
  | div a b => a.value ℝ / b.value ℝ
  | inv a => (a.value ℝ)⁻¹
  | pow a n => a.value ℝ ^ n
  | abs a => |a.value ℝ|
  | min a b => Min.min (a.value ℝ) (b.value ℝ)
  | max a b => Max.max (a.value ℝ) (b.value ℝ)
  | sqrt a => Formal.sqrt (a.value ℝ)
  | exp a => Formal.exp (a.value ℝ)
  | log a => Formal.log (a.value ℝ)

/-- An interval that holds the value, with each operation rounded outward to about `p` bits. It is
`none` if a divisor may be zero, if the argument of a logarithm may fail to be positive, or if a
power or an exponential has millions of digits. -/
def enclose (p : Nat) : Expr → Option Interval
  | nat n => some (point (.ofNat n))
  | fraction x => some (point x)
  | neg a => (a.enclose p).map .neg
  | add a b => (a.enclose p).bind fun I => (b.enclose p).map (I.add p)
  | sub a b => (a.enclose p).bind fun I => (b.enclose p).map fun J => I.add p J.neg
  | mul a b => (a.enclose p).bind fun I => (b.enclose p).map (I.mul p)
  | div a b =>
    (a.enclose p).bind fun I => ((b.enclose p).bind Interval.inv).map (I.mul p)
  | inv a => (a.enclose p).bind Interval.inv
  | pow a n => (a.enclose p).bind fun I => I.pow p n
  | abs a => (a.enclose p).map .abs
  | min a b => (a.enclose p).bind fun I => (b.enclose p).map I.min
  | max a b => (a.enclose p).bind fun I => (b.enclose p).map I.max
  | sqrt a => (a.enclose p).map (.sqrt p)
  | exp a => (a.enclose p).bind (Interval.exp p)
  | log a => (a.enclose p).bind (Interval.log p)

/-- Whether the enclosures at `p` bits show that `a ≤ b`. -/
def le (p : Nat) (a b : Expr) : Bool :=
  (a.enclose p).any fun I => (b.enclose p).any fun J => I.hi.le J.lo

/-- Whether the enclosures at `p` bits show that `a < b`. -/
def lt (p : Nat) (a b : Expr) : Bool :=
  (a.enclose p).any fun I => (b.enclose p).any fun J => !J.lo.le I.hi

variable {ℝ : Type} [Reals ℝ] {p : Nat} {a b : Expr}

private theorem bind_map_eq_some {x y : Option Interval} {f : Interval → Interval → Interval}
    {I : Interval} (h : (x.bind fun A => y.map (f A)) = some I) :
    ∃ A, x = some A ∧ ∃ B, y = some B ∧ f A B = I := by
  simpa only [Option.bind_eq_some_iff, Option.map_eq_some_iff] using h

open Option (bind_eq_some_iff map_eq_some_iff) in
/-- The enclosure holds the value. -/
theorem holds_enclose {e : Expr} {I : Interval} (h : e.enclose p = some I) :
    I.Holds (e.value ℝ) := by
  induction e generalizing I with
  | nat n =>
    simpa only [← Option.some.inj h, value, Fraction.value_ofNat] using
      holds_point (ℝ := ℝ) (.ofNat n)
  | fraction x => exact Option.some.inj h ▸ holds_point x
  | neg a ha => obtain ⟨A, hA, rfl⟩ := map_eq_some_iff.1 h; exact (ha hA).neg
  | add a b ha hb => obtain ⟨A, hA, B, hB, rfl⟩ := bind_map_eq_some h; exact (ha hA).add (hb hB)
  | sub a b ha hb =>
    obtain ⟨A, hA, B, hB, rfl⟩ := bind_map_eq_some h
    rw [value, sub_eq_add_neg]
    exact (ha hA).add (hb hB).neg
  | mul a b ha hb => obtain ⟨A, hA, B, hB, rfl⟩ := bind_map_eq_some h; exact (ha hA).mul (hb hB)
  | div a b ha hb =>
    obtain ⟨A, hA, _, divisor, rfl⟩ := bind_map_eq_some h
    obtain ⟨B, hB, inverse⟩ := bind_eq_some_iff.1 divisor
    rw [value, div_eq_mul_inv]
    exact (ha hA).mul ((hb hB).inv inverse)
  | inv a ha => obtain ⟨A, hA, h⟩ := bind_eq_some_iff.1 h; exact (ha hA).inv h
  | pow a n ha => obtain ⟨A, hA, h⟩ := bind_eq_some_iff.1 h; exact (ha hA).pow h
  | abs a ha => obtain ⟨A, hA, rfl⟩ := map_eq_some_iff.1 h; exact (ha hA).abs
  | min a b ha hb => obtain ⟨A, hA, B, hB, rfl⟩ := bind_map_eq_some h; exact (ha hA).min (hb hB)
  | max a b ha hb => obtain ⟨A, hA, B, hB, rfl⟩ := bind_map_eq_some h; exact (ha hA).max (hb hB)
  | sqrt a ha => obtain ⟨A, hA, rfl⟩ := map_eq_some_iff.1 h; exact (ha hA).sqrt
  | exp a ha => obtain ⟨A, hA, h⟩ := bind_eq_some_iff.1 h; exact (ha hA).exp h
  | log a ha => obtain ⟨A, hA, h⟩ := bind_eq_some_iff.1 h; exact (ha hA).log h

/-- What `Expr.le` accepts is true. -/
theorem le_sound (ℝ : Type) [Reals ℝ] (h : a.le p b) : a.value ℝ ≤ b.value ℝ := by
  simp only [le, Option.any_eq_true, Fraction.le_iff _ _ ℝ] at h
  obtain ⟨A, hA, B, hB, apart⟩ := h
  exact le_trans (holds_enclose hA).2 (le_trans apart (holds_enclose hB).1)

/-- What `Expr.lt` accepts is true. -/
theorem lt_sound (ℝ : Type) [Reals ℝ] (h : a.lt p b) : a.value ℝ < b.value ℝ := by
  simp only [lt, Option.any_eq_true, Bool.not_eq_true', Bool.eq_false_iff, ne_eq,
    Fraction.le_iff _ _ ℝ, not_le] at h
  obtain ⟨A, hA, B, hB, apart⟩ := h
  exact lt_of_le_of_lt (holds_enclose hA).2 (lt_of_lt_of_le apart (holds_enclose hB).1)

/-! ## Notation -/

/-- An integer. -/
def int : Int → Expr
  | .ofNat n => nat n
  | .negSucc n => neg (nat n.succ)

/-- A rational number. -/
def rat (q : Rat) : Expr :=
  match q.num with
  | .ofNat n => fraction ⟨n, 0, q.den, q.den_pos⟩
  | .negSucc n => fraction ⟨0, n.succ, q.den, q.den_pos⟩

/-- The decimal `m * 10 ^ -e` if `negative`, and `m * 10 ^ e` if not. -/
def scientific (m : Nat) (negative : Bool) (e : Nat) : Expr :=
  bif negative then fraction ⟨m, 0, Nat.pow 10 e, Nat.pow_pos (by decide)⟩
  else nat (m.mul (Nat.pow 10 e))

/-- The sum of a list. -/
def sum (l : List Expr) : Expr := l.foldr add (nat 0)

instance (n : Nat) : OfNat Expr n := ⟨nat n⟩
instance : NatCast Expr := ⟨nat⟩
instance : IntCast Expr := ⟨int⟩
instance : OfScientific Expr := ⟨scientific⟩
instance : Neg Expr := ⟨neg⟩
instance : Add Expr := ⟨add⟩
instance : Sub Expr := ⟨sub⟩
instance : Mul Expr := ⟨mul⟩
instance : Div Expr := ⟨div⟩
instance : Inv Expr := ⟨inv⟩
instance : NatPow Expr := ⟨pow⟩

variable (a b) (n : Nat)

@[simp] theorem value_nat : (nat n).value ℝ = n := rfl
@[simp] theorem value_natCast : (n : Expr).value ℝ = n := rfl
@[simp] theorem value_ofNat : (no_index (OfNat.ofNat n) : Expr).value ℝ = OfNat.ofNat n :=
  natCast_ofNat n
@[simp] theorem value_neg : (-a).value ℝ = -a.value ℝ := rfl
@[simp] theorem value_add : (a + b).value ℝ = a.value ℝ + b.value ℝ := rfl
@[simp] theorem value_sub : (a - b).value ℝ = a.value ℝ - b.value ℝ := rfl
@[simp] theorem value_mul : (a * b).value ℝ = a.value ℝ * b.value ℝ := rfl
@[simp] theorem value_div : (a / b).value ℝ = a.value ℝ / b.value ℝ := rfl
@[simp] theorem value_inv : a⁻¹.value ℝ = (a.value ℝ)⁻¹ := rfl
@[simp] theorem value_pow : (a ^ n).value ℝ = a.value ℝ ^ n := rfl
@[simp] theorem value_abs : a.abs.value ℝ = |a.value ℝ| := rfl
@[simp] theorem value_min : (a.min b).value ℝ = Min.min (a.value ℝ) (b.value ℝ) := rfl
@[simp] theorem value_max : (a.max b).value ℝ = Max.max (a.value ℝ) (b.value ℝ) := rfl
@[simp] theorem value_sqrt : a.sqrt.value ℝ = Formal.sqrt (a.value ℝ) := rfl
@[simp] theorem value_exp : a.exp.value ℝ = Formal.exp (a.value ℝ) := rfl
@[simp] theorem value_log : a.log.value ℝ = Formal.log (a.value ℝ) := rfl

@[simp] theorem value_intCast (z : Int) : (z : Expr).value ℝ = z := by
  cases z with
  | ofNat n => exact (intCast_natCast n).symm
  | negSucc n =>
    rw [Int.negSucc_eq]
    exact Eq.trans (congrArg (-·) (intCast_natCast (n + 1)).symm)
      (intCast_neg _).symm

@[simp] theorem value_rat (q : Rat) : (rat q).value ℝ = ratCast q := by
  refine Eq.trans ?_ (congrArg (· / (q.den : ℝ)) (value_intCast q.num))
  unfold rat
  cases q.num with
  | ofNat n => exact congrArg (· / (q.den : ℝ)) (by rw [natCast_zero, sub_zero]; rfl)
  | negSucc n => exact congrArg (· / (q.den : ℝ)) (by rw [natCast_zero, zero_sub]; rfl)

@[simp] theorem value_ofScientific (m : Nat) (negative : Bool) (e : Nat) :
    (OfScientific.ofScientific m negative e : Expr).value ℝ
      = OfScientific.ofScientific m negative e := by
  cases negative <;> simp [OfScientific.ofScientific, scientific, value]

@[simp] theorem value_sum (l : List Expr) : (sum l).value ℝ = (l.map (value ℝ)).sum := by
  induction l with
  | nil => exact natCast_zero
  | cons a l ih => exact congrArg (a.value ℝ + ·) ih

end Expr

end Formal.Interval
