module

public import Formal.Foundation.Interval.Exp
public import Formal.Foundation.Real.RatCast

/-!
# Long exact sums in the kernel

An operation on `Rat` costs the kernel several times what it does on `Fraction`. But a `Fraction`
is never reduced, so a running sum of a thousand would leave a thousand long numbers behind.
`Fraction.sum` adds neighbours, then neighbouring pairs, and so on.
-/

@[expose] public section

namespace Formal.Interval.Fraction

/-- A rational number as a fraction. -/
def ofRat (q : Rat) : Fraction := ⟨q.num.toNat, q.num.neg.toNat, q.den, q.den_pos⟩

/-- An integer, divided by `10 ^ places`. -/
def ofDecimal (z : Int) (places : Nat) : Fraction :=
  ⟨z.toNat, z.neg.toNat, Nat.pow 10 places, Nat.pow_pos (by decide)⟩

/-- The exact absolute value. -/
def size (x : Fraction) : Fraction := x.max x.neg

/-- The sums of neighbours. -/
def pairUp : List Fraction → List Fraction
  | x :: y :: rest => x.add y :: pairUp rest
  | short => short

/-- The exact sum. -/
def sum (l : List Fraction) : Fraction := (loop (fun _ => pairUp) 10 l).foldr add (ofNat 0)

variable {K : Type} [OrderedField K]

private theorem parts (z : Int) : ((z.toNat : K) - (z.neg.toNat : Nat)) = z := by
  rw [← intCast_natCast, ← intCast_natCast, ← intCast_sub]
  exact congrArg _ (Int.toNat_sub_toNat_neg z)

@[simp] theorem value_ofRat (q : Rat) : (ofRat q).value K = q :=
  congrArg (· / (q.den : K)) (parts q.num)

@[simp] theorem value_ofDecimal (z : Int) (places : Nat) :
    (ofDecimal z places).value K = z / 10 ^ places := by
  simp only [value, ofDecimal, parts, Nat.pow_eq, natCast_pow, natCast_ofNat]

@[simp] theorem value_size (x : Fraction) : x.size.value K = |x.value K| := by
  rw [size, value_max, value_neg]
  grind only [max_def, abs_def]

private theorem sum_pairUp (l : List Fraction) :
    ((pairUp l).map (value K)).sum = (l.map (value K)).sum := by
  fun_induction pairUp l with
  | case1 x y rest ih => simp only [List.map_cons, List.sum_cons, ih, value_add, add_assoc]
  | case2 => rfl

/-- `sum` is the sum. -/
theorem value_sum (l : List Fraction) : (sum l).value K = (l.map (value K)).sum := by
  rw [← loop_invariant (f := fun _ => pairUp) (n := 10)
    (fun _ m => (m.map (value K)).sum = (l.map (value K)).sum) rfl
    fun _ m same => (sum_pairUp m).trans same, sum]
  induction loop (fun _ => pairUp) 10 l with
  | nil => exact (value_ofNat 0).trans natCast_zero
  | cons x rest ih => rw [List.foldr_cons, value_add, ih, List.map_cons, List.sum_cons]

end Formal.Interval.Fraction
