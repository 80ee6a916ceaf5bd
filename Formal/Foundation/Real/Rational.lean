module

public import Formal.Foundation.Finite.Interleave
public import Formal.Foundation.Real.Basic
import Formal.Foundation.Order.Cast

/-!
# The rationals inside the reals

`ratCast` embeds `Rat` in any ordered field, and in the reals its image is dense
(`exists_rat_btwn`). `nthRat` lists that image in one sequence.
-/

@[expose] public section

namespace Formal

attribute [local instance] Lean.Grind.Ring.intCast

section OrderedField

variable {K : Type} [OrderedField K] {p q : Rat}

/-- A rational number as an element of an ordered field. -/
def ratCast (q : Rat) : K := (q.num : K) / (q.den : K)

private theorem cast_den_pos (q : Rat) : (0 : K) < q.den := natCast_pos q.den_pos

/-- The cast of a fraction. -/
theorem ratCast_mkRat (z : Int) {d : Nat} (hd : d ≠ 0) : ratCast (mkRat z d) = (z : K) / d := by
  have cross := (Rat.mkRat_eq_iff (mkRat z d).den_nz hd).1 (Rat.mkRat_self (mkRat z d))
  have cast := congrArg (Int.cast (R := K)) cross
  simp only [intCast_mul, intCast_natCast] at cast
  have hd : (0 : K) < d := natCast_pos (by omega)
  exact le_antisymm ((div_le_div_iff (cast_den_pos _) hd).2 (le_of_eq cast))
    ((div_le_div_iff hd (cast_den_pos _)).2 (le_of_eq cast.symm))

/-- The cast of rationals keeps sums. -/
theorem ratCast_add (p q : Rat) : (ratCast (p + q) : K) = ratCast p + ratCast q := by
  rw [Rat.add_def', ratCast_mkRat _ (Nat.mul_ne_zero p.den_nz q.den_nz)]
  simp only [ratCast, intCast_add, intCast_mul, intCast_natCast, natCast_mul]
  have hp := ne_of_gt (cast_den_pos (K := K) p)
  have hq := ne_of_gt (cast_den_pos (K := K) q)
  rw [div_add_div _ _ hp hq, mul_comm (p.den : K) q.num]

/-- The cast of rationals keeps products. -/
theorem ratCast_mul (p q : Rat) : (ratCast (p * q) : K) = ratCast p * ratCast q := by
  rw [Rat.mul_def', ratCast_mkRat _ (Nat.mul_ne_zero p.den_nz q.den_nz)]
  simp only [ratCast, intCast_mul, natCast_mul]
  rw [div_mul_eq_mul_div, mul_div_assoc', div_div, mul_comm (q.den : K)]

@[simp] theorem ratCast_natCast (n : Nat) : (ratCast n : K) = n := by
  simp [ratCast, intCast_natCast]

/-- The cast of rationals keeps and reflects `<`. -/
theorem ratCast_lt : (ratCast p : K) < ratCast q ↔ p < q := by
  rw [← not_le, ratCast, ratCast, div_le_div_iff (cast_den_pos q) (cast_den_pos p), not_le,
    Rat.lt_iff, ← intCast_natCast p.den, ← intCast_natCast q.den, ← intCast_mul, ← intCast_mul]
  exact intCast_lt

theorem ratCast_zero : (ratCast 0 : K) = 0 := (ratCast_natCast 0).trans natCast_zero

theorem ratCast_one : (ratCast 1 : K) = 1 := (ratCast_natCast 1).trans natCast_one

/-- The cast of rationals keeps and reflects `≤`. -/
theorem ratCast_le : (ratCast p : K) ≤ ratCast q ↔ p ≤ q := by
  rw [← not_lt, ratCast_lt, not_lt]

/-- The cast of rationals keeps differences. -/
theorem ratCast_sub (p q : Rat) : (ratCast (p - q) : K) = ratCast p - ratCast q := by
  rw [eq_comm, sub_eq_iff_eq_add, ← ratCast_add, Rat.sub_add_cancel]

/-- The cast of rationals keeps quotients. -/
theorem ratCast_div (p q : Rat) : (ratCast (p / q) : K) = ratCast p / ratCast q := by
  by_cases zero : q = 0
  · rw [zero, ratCast_zero, div_zero, div_zero, ratCast_zero]
  have nonzero : (ratCast q : K) ≠ ratCast 0 := fun h =>
    zero (le_antisymm (ratCast_le.1 (le_of_eq h)) (ratCast_le.1 (le_of_eq h.symm)))
  have product := ratCast_mul (K := K) (p / q) q
  rw [Rat.div_mul_cancel zero] at product
  rw [ratCast_zero] at nonzero
  rw [product, div_eq_mul_inv (_ * _), mul_assoc, mul_inv_cancel₀ nonzero, mul_one]

/-- A sequence that runs through all the rationals. -/
def nthRat (k : Nat) : K :=
  ratCast (interleave (fun d => interleave fun i j => mkRat ((i : Int) - j) d) k)

/-- `nthRat` reaches every rational. -/
theorem exists_nthRat_eq (q : Rat) : ∃ k, (nthRat k : K) = ratCast q := by
  let fractions (d i j : Nat) : Rat := mkRat ((i : Int) - j) d
  obtain ⟨l, inner⟩ := exists_interleave_eq (fractions q.den) q.num.toNat (-q.num).toNat
  obtain ⟨k, outer⟩ := exists_interleave_eq (fun d => interleave (fractions d)) q.den l
  refine ⟨k, congrArg ratCast (outer.trans (inner.trans ?_))⟩
  exact (congrArg (mkRat · q.den) q.num.toNat_sub_toNat_neg).trans (Rat.mkRat_self q)

end OrderedField

/-- Between two reals lies a rational. -/
theorem exists_rat_btwn {ℝ : Type} [Reals ℝ] {x y : ℝ} (h : x < y) :
    ∃ q, x < ratCast q ∧ ratCast q < y := by
  obtain ⟨d, fine⟩ := exists_nat_one_div_lt (sub_pos.2 h)
  have hd : (0 : ℝ) < d + 1 := by sign
  obtain ⟨k, shift⟩ := exists_nat_gt (-(x * (d + 1)))
  obtain ⟨n, below, above⟩ := exists_nat_floor (x := x * (d + 1) + k) (by deduce [*])
  refine ⟨mkRat ((n + 1 : Nat) - k) (d + 1), ?_⟩
  rw [div_lt_iff hd] at fine
  simp only [ratCast_mkRat _ d.succ_ne_zero, intCast_sub, intCast_natCast,
    Nat.succ_eq_add_one, natCast_add, natCast_one, lt_div_iff hd, div_lt_iff hd]
  constructor <;> deduce [*]

/-- Between two reals lies a term of `nthRat`. -/
theorem exists_nthRat_btwn {ℝ : Type} [Reals ℝ] {x y : ℝ} (h : x < y) :
    ∃ k, x < nthRat k ∧ nthRat k < y := by
  obtain ⟨q, between⟩ := exists_rat_btwn h
  obtain ⟨k, same⟩ := exists_nthRat_eq (K := ℝ) q
  exact ⟨k, by rwa [same]⟩

/-- The terms of `nthRat` come arbitrarily near each real. -/
theorem exists_nthRat_near {ℝ : Type} [Reals ℝ] (x : ℝ) {δ : ℝ} (hδ : 0 < δ) :
    ∃ k, |nthRat k - x| < δ := by
  obtain ⟨k, above, below⟩ := exists_nthRat_btwn (lt_add_of_pos_right x hδ)
  refine ⟨k, ?_⟩
  rwa [abs_of_nonneg (sub_nonneg.2 (le_of_lt above)), ← add_lt_add_iff_right x,
    sub_add_cancel, add_comm]

end Formal
