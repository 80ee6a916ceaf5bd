module

public import Formal.Foundation.Order.Field

/-!
# Finite sums and products

`∑ i, f i` and `∏ i, f i` range over `Fin n`, and `∑ i < n, f i` over the natural numbers below `n`.
All are computable. Their algebra is proved for any commutative semiring, so it serves `Nat`,
ordered fields and `[0, ∞]` alike.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal

/-- The sum of `f 0, …, f (n - 1)`, written `∑ i, f i`. -/
def sum {M : Type} [Add M] [OfNat M 0] : {n : Nat} → (Fin n → M) → M
  | 0, _ => 0
  | n + 1, f => sum (fun i : Fin n => f i.castSucc) + f (Fin.last n)

/-- The product of `f 0, …, f (n - 1)`, written `∏ i, f i`. -/
def prod {M : Type} [Mul M] [OfNat M 1] : {n : Nat} → (Fin n → M) → M
  | 0, _ => 1
  | n + 1, f => prod (fun i : Fin n => f i.castSucc) * f (Fin.last n)

/-- The sum of the first `n` terms of a sequence, written `∑ i < n, f i`. -/
def sumRange {M : Type} [Add M] [OfNat M 0] (n : Nat) (f : Nat → M) : M :=
  sum fun i : Fin n => f i

@[inherit_doc sum] scoped syntax "∑ " ident (" : " term)? ", " term:67 : term
@[inherit_doc prod] scoped syntax "∏ " ident (" : " term)? ", " term:67 : term
@[inherit_doc sumRange] scoped syntax "∑ " ident " < " term ", " term:67 : term

scoped macro_rules
  | `(∑ $i:ident $[: $t]?, $b) => `(Formal.sum fun $i $[: $t]? => $b)
  | `(∏ $i:ident $[: $t]?, $b) => `(Formal.prod fun $i $[: $t]? => $b)
  | `(∑ $i:ident < $n, $b) => `(sumRange $n fun $i => $b)

/-- Prints `sum` in its notation. -/
@[app_unexpander sum] meta def sum.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ fun $i:ident => $b) => `(∑ $i:ident, $b)
  | _ => throw ()

/-- Prints `prod` in its notation. -/
@[app_unexpander prod] meta def prod.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ fun $i:ident => $b) => `(∏ $i:ident, $b)
  | _ => throw ()

/-- Prints `sumRange` in its notation. -/
@[app_unexpander sumRange] meta def sumRange.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ $n fun $i:ident => $b) => `(∑ $i:ident < $n, $b)
  | _ => throw ()

section Congr

variable {M : Type} {n : Nat} {f g : Fin n → M}

/-- Sums of equal terms are equal. -/
theorem sum_congr [Add M] [OfNat M 0] (h : ∀ i, f i = g i) : ∑ i, f i = ∑ i, g i :=
  congrArg sum (funext h)

/-- Products of equal factors are equal. -/
theorem prod_congr [Mul M] [OfNat M 1] (h : ∀ i, f i = g i) : ∏ i, f i = ∏ i, g i :=
  congrArg prod (funext h)

end Congr

section Semiring

variable {R : Type} [CommSemiring R] {m n : Nat}

@[simp] theorem sum_fin_zero (f : Fin 0 → R) : sum f = 0 := rfl
@[simp] theorem prod_fin_zero (f : Fin 0 → R) : prod f = 1 := rfl
@[simp] theorem sumRange_zero (f : Nat → R) : sumRange 0 f = 0 := rfl

/-- Splits off the last term of a sum. -/
theorem sum_castSucc (f : Fin (n + 1) → R) :
    sum f = ∑ i : Fin n, f i.castSucc + f (Fin.last n) := rfl

/-- Splits off the last factor of a product. -/
theorem prod_castSucc (f : Fin (n + 1) → R) :
    prod f = (∏ i : Fin n, f i.castSucc) * f (Fin.last n) := rfl

/-- Splits off the last term of a partial sum. -/
theorem sumRange_succ (f : Nat → R) (n : Nat) : sumRange (n + 1) f = sumRange n f + f n := rfl

/-- Splits off the first term of a sum. -/
theorem sum_succ (f : Fin (n + 1) → R) : sum f = f 0 + ∑ i : Fin n, f i.succ := by
  induction n with
  | zero => exact add_comm _ _
  | succ n ih => exact (congrArg (· + _) (ih _)).trans (add_assoc _ _ _)

/-- Splits off the first factor of a product. -/
theorem prod_succ (f : Fin (n + 1) → R) : prod f = f 0 * ∏ i : Fin n, f i.succ := by
  induction n with
  | zero => exact mul_comm _ _
  | succ n ih => exact (congrArg (· * _) (ih _)).trans (mul_assoc _ _ _)

/-- A sum of one term, written out. -/
theorem sum_fin_one (f : Fin 1 → R) : sum f = f 0 := zero_add _

/-- A sum of two terms, written out. -/
theorem sum_fin_two (f : Fin 2 → R) : sum f = f 0 + f 1 := congrArg (· + f 1) (zero_add _)

/-- A sum of four terms, written out. -/
theorem sum_fin_four (f : Fin 4 → R) : sum f = f 0 + f 1 + f 2 + f 3 :=
  congrArg (· + f 1 + f 2 + f 3) (zero_add _)

@[simp] theorem sum_const_zero : ∑ _i : Fin n, (0 : R) = 0 := by
  induction n with
  | zero => rfl
  | succ n ih => rw [sum_castSucc, ih, add_zero]

/-- A sum of zeros is zero. -/
theorem sum_eq_zero {f : Fin n → R} (h : ∀ i, f i = 0) : sum f = 0 :=
  (sum_congr h).trans sum_const_zero

/-- A sum of sums splits. -/
theorem sum_add_distrib (f g : Fin n → R) : ∑ i, (f i + g i) = ∑ i, f i + ∑ i, g i := by
  induction n with
  | zero => exact (add_zero 0).symm
  | succ n ih =>
    simp only [sum_castSucc, ih]
    grind only

/-- A factor on the left moves into a sum. -/
theorem mul_sum (c : R) (f : Fin n → R) : c * sum f = ∑ i, c * f i := by
  induction n with
  | zero => exact mul_zero c
  | succ n ih => simp only [sum_castSucc, mul_add, ih]

/-- A factor on the right moves into a sum. -/
theorem sum_mul (f : Fin n → R) (c : R) : sum f * c = ∑ i, f i * c := by
  simp only [mul_comm _ c, mul_sum]

/-- Two finite sums commute. -/
theorem sum_comm (f : Fin m → Fin n → R) : ∑ i, ∑ j, f i j = ∑ j, ∑ i, f i j := by
  induction m with
  | zero => exact sum_const_zero.symm
  | succ m ih => simp only [sum_castSucc, ih, sum_add_distrib]

/-- A sum whose terms vanish at all places but one. -/
theorem sum_eq_single {f : Fin n → R} (a : Fin n) (h : ∀ i, i ≠ a → f i = 0) : sum f = f a := by
  induction n with
  | zero => exact a.elim0
  | succ n ih =>
    rw [sum_succ]
    cases a using Fin.cases with
    | zero => rw [sum_eq_zero fun i => h _ (Fin.succ_ne_zero i), add_zero]
    | succ a =>
      rw [h 0 (Fin.succ_ne_zero a).symm, zero_add]
      exact ih a fun i hi => h _ (mt Fin.succ_inj.1 hi)

@[simp] theorem sum_ite_eq (a : Fin n) (f : Fin n → R) :
    ∑ i, (if i = a then f i else 0) = f a :=
  (sum_eq_single a fun _ h => if_neg h).trans (if_pos rfl)

/-- A sum whose weights vanish but at one index. -/
theorem sum_single_mul (a : Fin n) (t : R) (c : Fin n → R) :
    ∑ i, (if i = a then t else 0) * c i = t * c a := by
  rw [sum_eq_single a fun i hi => by simp [hi], if_pos rfl]

/-- One term can be taken out of a sum. -/
theorem sum_eq_add_sum_ite (f : Fin n → R) (a : Fin n) :
    sum f = f a + ∑ i, (if i = a then 0 else f i) := by
  rw [← sum_ite_eq a f, ← sum_add_distrib]
  exact sum_congr fun i => by split <;> simp

/-- Two terms of a sum, and the rest. -/
theorem sum_eq_add_add {a i : Fin n} (f : Fin n → R) (h : a ≠ i) :
    ∑ k, f k = f i + f a + ∑ k, (if k = a then 0 else if k = i then 0 else f k) := by
  rw [sum_eq_add_sum_ite f i, sum_eq_add_sum_ite (fun k => if k = i then 0 else f k) a, if_neg h,
    add_assoc]

/-- A product of equal factors is a power. -/
theorem prod_const (c : R) : ∏ _i : Fin n, c = c ^ n := by
  induction n with
  | zero => exact (pow_zero c).symm
  | succ n ih => rw [prod_castSucc, ih, pow_succ]

/-- Two products merge factor by factor. -/
theorem prod_mul_prod (f g : Fin m → R) : prod f * prod g = ∏ i, f i * g i := by
  induction m with
  | zero => exact mul_one _
  | succ m ih =>
    simp only [prod_castSucc, ← ih, mul_assoc]
    rw [← mul_assoc (f _), mul_comm (f _), mul_assoc]

end Semiring

variable {K : Type} [OrderedField K] {n : Nat}

/-- A sum of equal terms is a multiple. -/
theorem sum_const (c : K) : ∑ _i : Fin n, c = n * c := by
  induction n with
  | zero => simp
  | succ n ih => simp [sum_castSucc, ih, add_mul]

/-- A sum whose terms are equal but for one. -/
theorem sum_ite_const (i : Fin n) (c d : K) : ∑ a, (if a = i then c else d) = c + (n - 1) * d := by
  have total := (sum_const (n := n) d).symm.trans (sum_eq_add_sum_ite _ i)
  rw [sum_eq_add_sum_ite _ i, if_pos rfl,
    sum_congr (g := fun a => if a = i then 0 else d) fun a => by grind only]
  grind only

/-- A minus sign moves out of a sum. -/
theorem sum_neg_distrib (f : Fin n → K) : ∑ i, -f i = -∑ i, f i := by
  simpa only [neg_mul, one_mul] using (mul_sum (-1) f).symm

/-- A sum of differences splits. -/
theorem sum_sub_distrib (f g : Fin n → K) : ∑ i, (f i - g i) = ∑ i, f i - ∑ i, g i := by
  simp only [sub_eq_add_neg, sum_add_distrib, sum_neg_distrib]

/-- A divisor moves into a sum. -/
theorem sum_div (f : Fin n → K) (c : K) : sum f / c = ∑ i, f i / c := by
  simp only [div_eq_mul_inv, sum_mul]

/-- Horner's step for a geometric sum. -/
theorem geom_sum_succ (r : K) (n : Nat) :
    ∑ j < n + 1, r ^ j = r * (∑ j < n, r ^ j) + 1 := by
  simp only [sumRange, sum_succ, sum_mul, Fin.val_zero, Fin.val_succ, pow_zero, pow_succ,
    mul_comm r, add_comm (1 : K)]

end Formal
