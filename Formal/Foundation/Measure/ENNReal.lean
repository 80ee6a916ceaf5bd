module

public import Formal.Foundation.Finite.SumOrder
public import Formal.Foundation.Real.Basic

/-!
# The extended nonnegative reals

`ENNReal ℝ` is `[0, ∞]`, a linearly ordered commutative semiring in which `0 * ∞ = 0`.
`ofReal` and `toReal` pass between it and `ℝ`.
-/

@[expose] public section

namespace Formal

/-- A nonnegative real number, or infinity. -/
inductive ENNReal (ℝ : Type) [Reals ℝ] where
  /-- A nonnegative real number. -/
  | finite (x : ℝ) (nonneg : 0 ≤ x)
  /-- Infinity, written `∞`. -/
  | top

@[inherit_doc] scoped notation "∞" => ENNReal.top

namespace ENNReal

variable {ℝ : Type} [Reals ℝ] {a b c d : ENNReal ℝ} {x y : ℝ}

instance (n : Nat) : OfNat (ENNReal ℝ) n := ⟨finite (OfNat.ofNat n) (ofNat_nonneg n)⟩
instance : NatCast (ENNReal ℝ) := ⟨fun n => OfNat.ofNat n⟩

instance : LE (ENNReal ℝ) where
  le
    | _, ∞ => True
    | ∞, finite _ _ => False
    | finite x _, finite y _ => x ≤ y

instance : LT (ENNReal ℝ) := ⟨fun a b => ¬b ≤ a⟩

instance : Add (ENNReal ℝ) where
  add
    | finite x hx, finite y hy => finite (x + y) (add_nonneg hx hy)
    | _, _ => ∞

instance : Mul (ENNReal ℝ) where
  mul
    | finite x hx, finite y hy => finite (x * y) (mul_nonneg hx hy)
    | finite x _, ∞ | ∞, finite x _ => if x ≤ 0 then 0 else ∞
    | ∞, ∞ => ∞

/-- A real number in `[0, ∞]`. Negative numbers go to `0`. -/
def ofReal (x : ℝ) : ENNReal ℝ := finite (max x 0) (le_max_right x 0)

/-- The real value. It is `0` at `∞`. -/
def toReal : ENNReal ℝ → ℝ
  | finite x _ => x
  | ∞ => 0

/-! ## The operations on the two constructors -/

section Constructors

variable {hx : 0 ≤ x} {hy : 0 ≤ y}

theorem zero_def : (0 : ENNReal ℝ) = finite 0 (le_refl 0) := rfl
theorem one_def : (1 : ENNReal ℝ) = finite 1 zero_le_one := rfl
@[simp] theorem le_top (a : ENNReal ℝ) : a ≤ ∞ := by cases a <;> trivial
@[simp] theorem finite_le_finite : finite x hx ≤ finite y hy ↔ x ≤ y := Iff.rfl
@[simp] theorem not_top_le_finite : ¬∞ ≤ finite x hx := id
@[simp] theorem finite_add : finite x hx + finite y hy = finite (x + y) (add_nonneg hx hy) := rfl
@[simp] theorem finite_mul : finite x hx * finite y hy = finite (x * y) (mul_nonneg hx hy) := rfl
@[simp] theorem add_top (a : ENNReal ℝ) : a + ∞ = ∞ := by cases a <;> rfl
@[simp] theorem top_add (a : ENNReal ℝ) : ∞ + a = ∞ := by cases a <;> rfl
@[simp] theorem top_mul_top : (∞ : ENNReal ℝ) * ∞ = ∞ := (rfl)
theorem finite_mul_top : finite x hx * ∞ = if x ≤ 0 then 0 else ∞ := rfl
theorem top_mul_finite : ∞ * finite x hx = if x ≤ 0 then 0 else ∞ := rfl

end Constructors

instance : Std.IsLinearOrder (ENNReal ℝ) where
  le_refl a := by cases a <;> simp
  le_trans a b c := by cases a <;> cases b <;> cases c <;> simp; exact le_trans
  le_antisymm a b := by cases a <;> cases b <;> simp; exact le_antisymm
  le_total a b := by cases a <;> cases b <;> simp; exact le_total

-- The search for these through core's classes is long.
instance : Std.IsPreorder (ENNReal ℝ) := inferInstance
instance : Std.Refl (α := ENNReal ℝ) (· ≤ ·) := inferInstance
instance : Std.Antisymm (α := ENNReal ℝ) (· ≤ ·) := inferInstance

instance : Std.LawfulOrderLT (ENNReal ℝ) :=
  ⟨fun _ _ => ⟨fun h => ⟨le_total.resolve_right h, h⟩, And.right⟩⟩

/-- The three cases that multiplication tells apart. -/
theorem trichotomy (a : ENNReal ℝ) :
    a = 0 ∨ a = ∞ ∨ ∃ x, ∃ h : 0 < x, a = finite x (le_of_lt h) := by
  cases a with
  | top => exact .inr (.inl rfl)
  | finite x hx =>
    obtain rfl | ne := Classical.em (0 = x)
    · exact .inl rfl
    · exact .inr (.inr ⟨x, lt_of_le_of_ne hx ne, rfl⟩)

private theorem mul_comm' (a b : ENNReal ℝ) : a * b = b * a := by
  cases a <;> cases b
  · exact (finite.injEq ..).mpr (mul_comm ..)
  all_goals rfl

private theorem zero_mul' (a : ENNReal ℝ) : 0 * a = 0 := by
  cases a <;> simp [zero_def, finite_mul_top]

private theorem zero_add' (a : ENNReal ℝ) : 0 + a = a := by cases a <;> simp [zero_def]
private theorem add_zero' (a : ENNReal ℝ) : a + 0 = a := by cases a <;> simp [zero_def]

private theorem pos_mul_top (h : 0 < x) : finite x (le_of_lt h) * ∞ = ∞ := if_neg (not_le.2 h)

private theorem mul_zero' (a : ENNReal ℝ) : a * 0 = 0 := by rw [mul_comm', zero_mul']

private theorem top_mul_pos (h : 0 < x) : ∞ * finite x (le_of_lt h) = ∞ := if_neg (not_le.2 h)

private theorem mul_assoc' (a b c : ENNReal ℝ) : a * b * c = a * (b * c) := by
  obtain rfl | ha := trichotomy a
  · simp only [zero_mul']
  obtain rfl | hb := trichotomy b
  · simp only [zero_mul', mul_zero']
  obtain rfl | hc := trichotomy c
  · simp only [mul_zero']
  rcases ha with rfl | ⟨x, hx, rfl⟩ <;> rcases hb with rfl | ⟨y, hy, rfl⟩ <;>
    rcases hc with rfl | ⟨z, hz, rfl⟩ <;>
    simp only [top_mul_top, finite_mul, top_mul_pos, pos_mul_top, mul_pos, mul_assoc, *]

private theorem mul_add' (a b c : ENNReal ℝ) : a * (b + c) = a * b + a * c := by
  obtain rfl | ha := trichotomy a
  · simp only [zero_mul', zero_add']
  obtain rfl | hb := trichotomy b
  · rw [mul_zero', zero_add', zero_add']
  obtain rfl | hc := trichotomy c
  · rw [mul_zero', add_zero', add_zero']
  rcases ha with rfl | ⟨x, hx, rfl⟩ <;> rcases hb with rfl | ⟨y, hy, rfl⟩ <;>
    rcases hc with rfl | ⟨z, hz, rfl⟩ <;>
    simp only [top_mul_top, finite_mul, finite_add, top_add, add_top, top_mul_pos, pos_mul_top,
      mul_add, *]
  exact top_mul_pos (add_pos_of_pos_of_nonneg hy (le_of_lt hz))

instance : CommSemiring (ENNReal ℝ) where
  nsmul := ⟨fun n a => n * a⟩
  npow := ⟨fun a n => n.repeat (· * a) 1⟩
  add_zero := by exact add_zero'
  add_comm a b := by cases a <;> cases b <;> simp [add_comm]
  add_assoc a b c := by cases a <;> cases b <;> cases c <;> simp [add_assoc]
  mul_comm := by exact mul_comm'
  mul_assoc := by exact mul_assoc'
  mul_one a := by cases a <;> simp [one_def, top_mul_finite, not_le.2 zero_lt_one]
  one_mul a := by cases a <;> simp [one_def, finite_mul_top, not_le.2 zero_lt_one]
  left_distrib := by exact mul_add'
  right_distrib a b c := by simp only [mul_comm' _ c, mul_add']
  zero_mul := by exact zero_mul'
  mul_zero a := by rw [mul_comm', zero_mul']
  pow_zero _ := rfl
  pow_succ _ _ := rfl
  ofNat_succ n := (finite.injEq ..).mpr (ofNat_succ n)

/-! ## Order -/

@[simp] theorem zero_le (a : ENNReal ℝ) : 0 ≤ a := by cases a <;> simp [zero_def, *]
@[simp] theorem le_zero : a ≤ 0 ↔ a = 0 := ⟨fun h => le_antisymm h (zero_le a), le_of_eq⟩
@[simp] theorem top_le : ∞ ≤ a ↔ a = ∞ := by cases a <;> simp
@[simp] theorem zero_ne_top : (0 : ENNReal ℝ) ≠ ∞ := nofun
@[simp] theorem one_ne_top : (1 : ENNReal ℝ) ≠ ∞ := nofun
@[simp] theorem one_ne_zero : (1 : ENNReal ℝ) ≠ 0 := fun h => ne_of_gt zero_lt_one (finite.inj h)
@[simp] theorem add_eq_top : a + b = ∞ ↔ a = ∞ ∨ b = ∞ := by cases a <;> cases b <;> simp

/-- To be below ∞ is to be finite. -/
theorem lt_top_iff : a < ∞ ↔ a ≠ ∞ := by rw [← not_le, top_le]

/-- To be positive is to be nonzero. -/
theorem pos_iff : 0 < a ↔ a ≠ 0 := by rw [← not_le, le_zero]

/-- What is below a finite number is finite. -/
theorem ne_top_of_le (hb : b ≠ ∞) (h : a ≤ b) : a ≠ ∞ := by
  rintro rfl
  exact hb (top_le.1 h)

/-- A sum of finite numbers is finite. -/
theorem add_ne_top (ha : a ≠ ∞) (hb : b ≠ ∞) : a + b ≠ ∞ := by simp [ha, hb]

/-- A product of finite numbers is finite. -/
theorem mul_ne_top (ha : a ≠ ∞) (hb : b ≠ ∞) : a * b ≠ ∞ := by cases a <;> cases b <;> simp_all

/-- A nonzero number times ∞ is ∞. -/
theorem mul_top (h : a ≠ 0) : a * ∞ = ∞ := by
  rcases trichotomy a with rfl | rfl | ⟨x, hx, rfl⟩ <;> simp_all [pos_mul_top]

/-- ∞ times a nonzero number is ∞. -/
theorem top_mul (h : a ≠ 0) : ∞ * a = ∞ := by rw [mul_comm, mul_top h]

/-- Inequalities add. -/
protected theorem add_le_add (h : a ≤ b) (k : c ≤ d) : a + c ≤ b + d := by
  obtain ⟨y, _⟩ | _ := b
  case top => exact top_add d ▸ le_top _
  obtain ⟨z, _⟩ | _ := d
  case top => exact le_top _
  cases a
  case top => exact h.elim
  cases c
  case top => exact k.elim
  exact add_le_add (K := ℝ) h k

/-- A sum is at least its first term. -/
theorem le_self_add : a ≤ a + b := by simpa using ENNReal.add_le_add (le_refl a) (zero_le b)

/-- A sum is at least its second term. -/
theorem le_add_self : a ≤ b + a := by simpa only [add_comm b] using le_self_add

/-- A larger number is the smaller plus something. -/
theorem exists_add_of_le (h : a ≤ b) : ∃ c, b = a + c := by
  match a, b with
  | _, ∞ => exact ⟨∞, by simp⟩
  | finite x _, finite y _ => exact ⟨finite (y - x) (sub_nonneg.2 h),
      (finite.injEq ..).mpr (by rw [add_comm, sub_add_cancel])⟩

/-- Inequalities multiply. -/
protected theorem mul_le_mul (h : a ≤ b) (k : c ≤ d) : a * c ≤ b * d := by
  obtain ⟨u, rfl⟩ := exists_add_of_le h
  obtain ⟨v, rfl⟩ := exists_add_of_le k
  rw [add_mul, mul_add, add_assoc]
  exact le_self_add

/-- A finite term cancels from an inequality. -/
theorem le_of_add_le_add_right (hc : c ≠ ∞) (h : a + c ≤ b + c) : a ≤ b := by
  cases c
  case top => exact absurd rfl hc
  cases b
  case top => exact le_top a
  cases a
  case top => exact h.elim
  exact (add_le_add_iff_right (K := ℝ) _).1 h

/-- A finite term cancels from an equation. -/
theorem add_right_cancel (hc : c ≠ ∞) (h : a + c = b + c) : a = b :=
  le_antisymm (le_of_add_le_add_right hc (le_of_eq h)) (le_of_add_le_add_right hc (le_of_eq h.symm))

@[simp] theorem add_eq_zero : a + b = 0 ↔ a = 0 ∧ b = 0 :=
  ⟨fun h => ⟨le_zero.1 (h ▸ le_self_add), le_zero.1 (h ▸ le_add_self)⟩, fun h => by simp [h]⟩

/-- Sums respect `≤`. -/
protected theorem sum_le_sum {n : Nat} {f g : Fin n → ENNReal ℝ} (h : ∀ i, f i ≤ g i) :
    sum f ≤ sum g := by
  induction n with
  | zero => exact le_refl _
  | succ n ih => exact ENNReal.add_le_add (ih fun _ => h _) (h _)

/-! ## To and from the reals -/

theorem finite_eq_ofReal (hx : 0 ≤ x) : finite x hx = ofReal x := by simp [ofReal, max_eq_left hx]
@[simp] theorem ofReal_ne_top : ofReal x ≠ ∞ := nofun
@[simp] theorem ofReal_zero : ofReal (0 : ℝ) = 0 := (finite_eq_ofReal _).symm
@[simp] theorem ofReal_one : ofReal (1 : ℝ) = 1 := (finite_eq_ofReal _).symm
@[simp] theorem toReal_zero : (0 : ENNReal ℝ).toReal = 0 := rfl
@[simp] theorem toReal_one : (1 : ENNReal ℝ).toReal = 1 := rfl
@[simp] theorem toReal_top : (∞ : ENNReal ℝ).toReal = 0 := rfl

/-- `toReal` is nonnegative. -/
theorem toReal_nonneg (a : ENNReal ℝ) : 0 ≤ a.toReal := by cases a <;> simp [toReal, *]

/-- `toReal` undoes `ofReal` on nonnegative numbers. -/
theorem toReal_ofReal (hx : 0 ≤ x) : (ofReal x).toReal = x := max_eq_left hx

/-- `ofReal` undoes `toReal` on finite numbers. -/
theorem ofReal_toReal (h : a ≠ ∞) : ofReal a.toReal = a := by
  cases a with
  | top => contradiction
  | finite x hx => exact (finite_eq_ofReal hx).symm

/-- An element is `∞` or comes from a nonnegative real. -/
theorem eq_top_or_ofReal (a : ENNReal ℝ) : a = ∞ ∨ ∃ x, 0 ≤ x ∧ a = ofReal x :=
  (Classical.em _).imp_right fun h => ⟨_, a.toReal_nonneg, (ofReal_toReal h).symm⟩

@[simp] theorem ofReal_eq_zero : ofReal x = 0 ↔ x ≤ 0 :=
  le_zero.symm.trans ⟨le_trans (le_max_left x 0), (max_le (K := ℝ) · (le_refl 0))⟩

/-- `ofReal` is zero up to zero. -/
theorem ofReal_of_nonpos (h : x ≤ 0) : ofReal x = 0 := ofReal_eq_zero.2 h

/-- `ofReal` is increasing. -/
theorem ofReal_le_ofReal (h : x ≤ y) : ofReal x ≤ ofReal y :=
  max_le (K := ℝ) (le_trans h (le_max_left y 0)) (le_max_right y 0)

/-- `ofReal` reflects `≤` below a nonnegative number. -/
theorem ofReal_le_ofReal_iff (hy : 0 ≤ y) : ofReal x ≤ ofReal y ↔ x ≤ y := by
  simp only [ofReal, finite_le_finite, max_eq_left hy]
  exact ⟨le_trans (le_max_left x 0), (max_le · hy)⟩

/-- `ofReal` keeps and reflects `<` above a nonnegative number. -/
theorem ofReal_lt_ofReal_iff (hx : 0 ≤ x) : ofReal x < ofReal y ↔ x < y := by
  rw [← not_le, ofReal_le_ofReal_iff hx, not_le]

/-- A real lower bound on a finite number. -/
theorem ofReal_le_iff_le_toReal (h : a ≠ ∞) : ofReal x ≤ a ↔ x ≤ a.toReal := by
  rw [← ofReal_le_ofReal_iff a.toReal_nonneg, ofReal_toReal h]

/-- `toReal` is increasing on finite numbers. -/
theorem toReal_mono (hb : b ≠ ∞) (h : a ≤ b) : a.toReal ≤ b.toReal := by
  rwa [← ofReal_le_iff_le_toReal hb, ofReal_toReal (ne_top_of_le hb h)]

/-- A real upper bound passes to `toReal`. -/
theorem toReal_le_of_le_ofReal (hx : 0 ≤ x) (h : a ≤ ofReal x) : a.toReal ≤ x :=
  calc a.toReal ≤ (ofReal x).toReal := toReal_mono ofReal_ne_top h
    _ = x := toReal_ofReal hx

/-- `ofReal` keeps sums of nonnegative numbers. -/
theorem ofReal_add (hx : 0 ≤ x) (hy : 0 ≤ y) : ofReal (x + y) = ofReal x + ofReal y := by
  rw [← finite_eq_ofReal hx, ← finite_eq_ofReal hy, finite_add, finite_eq_ofReal]

/-- `ofReal` is subadditive. -/
theorem ofReal_add_le : ofReal (x + y) ≤ ofReal x + ofReal y :=
  max_le (K := ℝ) (add_le_add (le_max_left x 0) (le_max_left y 0))
    (add_nonneg (le_max_right x 0) (le_max_right y 0))

/-- `ofReal` keeps products with a nonnegative factor. -/
theorem ofReal_mul (hx : 0 ≤ x) : ofReal (x * y) = ofReal x * ofReal y := by
  rcases le_total (a := 0) (b := y) with hy | hy
  · rw [← finite_eq_ofReal hx, ← finite_eq_ofReal hy, finite_mul, finite_eq_ofReal]
  · rw [ofReal_of_nonpos hy, mul_zero, ofReal_eq_zero]
    simpa using mul_le_mul_of_nonneg_left hy hx

/-- `ofReal` keeps the reciprocal of a positive number. -/
theorem ofReal_mul_ofReal_one_div (hx : 0 < x) : ofReal x * ofReal (1 / x) = 1 := by
  rw [← ofReal_mul (le_of_lt hx), mul_div_cancel 1 (ne_of_gt hx), ofReal_one]

/-- `ofReal` keeps finite sums of nonnegative numbers. -/
theorem ofReal_sum {n : Nat} {f : Fin n → ℝ} (h : ∀ i, 0 ≤ f i) :
    ofReal (sum f) = ∑ i, ofReal (f i) := by
  induction n with
  | zero => exact ofReal_zero
  | succ n ih =>
    rw [sum_castSucc, ofReal_add (sum_nonneg fun _ => h _) (h _), ih fun _ => h _]
    rfl

/-- The positive part of a product, from the parts of its factors. -/
theorem ofReal_mul_eq_add (a b : ℝ) :
    ofReal (a * b) = ofReal a * ofReal b + ofReal (-a) * ofReal (-b) := by
  rcases le_total (a := 0) (b := a) with h | h
  · have neg : -a ≤ 0 := neg_le.1 (by rwa [neg_zero])
    rw [ofReal_mul h, ofReal_of_nonpos neg, zero_mul, add_zero]
  · rw [← ofReal_mul (neg_nonneg.2 h), ofReal_of_nonpos h, zero_mul,
      zero_add, neg_mul, mul_neg, neg_neg]

/-- `ofReal` keeps means of nonnegative numbers. -/
theorem ofReal_mean {N : Nat} {a : Fin N → ℝ} (h : ∀ i, 0 ≤ a i) :
    ofReal (1 / N * ∑ i, a i) = ofReal (1 / N : ℝ) * ∑ i, ofReal (a i) := by
  rw [ofReal_mul (by sign), ofReal_sum h]

/-- The mean of a constant. -/
theorem mean_const {N : Nat} (hN : 1 ≤ N) (a : ENNReal ℝ) :
    ofReal (1 / N : ℝ) * ∑ _i : Fin N, a = a := by
  have total := ofReal_mean (N := N) fun _ => zero_le_one (K := ℝ)
  rw [sum_const, mul_one, div_mul_cancel 1 (ne_of_gt (natCast_pos hN)), ofReal_one] at total
  rw [← one_mul a, ← sum_mul, ← mul_assoc, ← total]

/-- `ofReal` keeps finite products of nonnegative numbers. -/
theorem ofReal_prod {n : Nat} {u : Fin n → ℝ} (h : ∀ i, 0 ≤ u i) :
    ofReal (prod u) = ∏ i, ofReal (u i) := by
  induction n with
  | zero => exact ofReal_one
  | succ n ih =>
    rw [prod_castSucc, prod_castSucc, ofReal_mul (prod_nonneg fun _ => h _), ih fun _ => h _]

/-- `toReal` keeps sums of finite numbers. -/
theorem toReal_add (ha : a ≠ ∞) (hb : b ≠ ∞) : (a + b).toReal = a.toReal + b.toReal := by
  cases a
  case top => exact absurd rfl ha
  cases b
  case top => exact absurd rfl hb
  rfl

/-- `toReal` keeps products. -/
theorem toReal_mul (a b : ENNReal ℝ) : (a * b).toReal = a.toReal * b.toReal := by
  have infinite (c : ENNReal ℝ) : (c * ∞).toReal = 0 := by
    by_cases zero : c = 0
    · rw [zero, zero_mul, toReal_zero]
    · rw [mul_top zero, toReal_top]
  cases b
  case top => rw [infinite, toReal_top, mul_zero]
  cases a
  case top => rw [mul_comm, infinite, toReal_top, zero_mul]
  rfl

/-- An inequality that holds up to every positive error holds. -/
theorem le_of_forall_pos_le_add (h : ∀ ε > 0, a ≤ b + ofReal ε) : a ≤ b := by
  obtain rfl | ⟨y, hy, rfl⟩ := b.eq_top_or_ofReal
  · exact le_top a
  rw [← ofReal_toReal (ne_top_of_le (by simp) (h 1 zero_lt_one))]
  refine ofReal_le_ofReal (Formal.le_of_forall_pos_le_add fun ε hε => ?_)
  refine toReal_le_of_le_ofReal (by sign) ?_
  rw [ofReal_add hy (le_of_lt hε)]
  exact h ε hε

/-- There is a real number between any two elements. -/
theorem exists_ofReal_btwn (h : a < b) : ∃ x, 0 < x ∧ a < ofReal x ∧ ofReal x < b := by
  obtain rfl | ⟨x, hx, rfl⟩ := a.eq_top_or_ofReal
  · exact absurd (le_top b) h
  obtain rfl | ⟨y, hy, rfl⟩ := b.eq_top_or_ofReal
  · exact ⟨x + 1, by sign, (ofReal_lt_ofReal_iff hx).2 (by deduce), lt_top_iff.2 nofun⟩
  · refine ⟨(x + y) / 2, ?_⟩
    rw [ofReal_lt_ofReal_iff hx] at h ⊢
    rw [ofReal_lt_ofReal_iff (by sign)]
    grind only

end ENNReal

instance {ℝ : Type} [Reals ℝ] (a : ENNReal ℝ) : Sign.Nonneg a.toReal := ⟨ENNReal.toReal_nonneg a⟩

end Formal
