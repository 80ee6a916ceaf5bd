module

public import Formal.Foundation.Real.Basic

/-!
# The rationals inside the reals

`ratCast` embeds `Rat` in any ordered field, and in the reals its image is dense
(`exists_rat_btwn`).
-/

@[expose] public section

namespace Formal

open Lean.Grind

attribute [local instance] Ring.intCast

section OrderedField

variable {K : Type} [OrderedField K] {p q : Rat}

/-- A rational number as an element of an ordered field. -/
def ratCast (q : Rat) : K := (q.num : K) / (q.den : K)

private theorem cast_den_pos (q : Rat) : (0 : K) < q.den := natCast_pos q.den_pos

theorem ratCast_mkRat (z : Int) {d : Nat} (hd : d ≠ 0) : ratCast (mkRat z d) = (z : K) / d := by
  have cross := (Rat.mkRat_eq_iff (mkRat z d).den_nz hd).1 (Rat.mkRat_self (mkRat z d))
  have cast := congrArg (Int.cast (R := K)) cross
  simp only [Ring.intCast_mul, Ring.intCast_natCast] at cast
  have hd : (0 : K) < d := natCast_pos (by omega)
  exact le_antisymm ((div_le_div_iff (cast_den_pos _) hd).2 (le_of_eq cast))
    ((div_le_div_iff hd (cast_den_pos _)).2 (le_of_eq cast.symm))

theorem ratCast_add (p q : Rat) : (ratCast (p + q) : K) = ratCast p + ratCast q := by
  rw [Rat.add_def', ratCast_mkRat _ (Nat.mul_ne_zero p.den_nz q.den_nz)]
  simp only [ratCast, Ring.intCast_add, Ring.intCast_mul, Ring.intCast_natCast, natCast_mul]
  have := cast_den_pos (K := K) p
  have := cast_den_pos (K := K) q
  grind only

theorem ratCast_mul (p q : Rat) : (ratCast (p * q) : K) = ratCast p * ratCast q := by
  rw [Rat.mul_def', ratCast_mkRat _ (Nat.mul_ne_zero p.den_nz q.den_nz)]
  simp only [ratCast, Ring.intCast_mul, natCast_mul]
  grind only

@[simp] theorem ratCast_natCast (n : Nat) : (ratCast n : K) = n := by
  simp [ratCast, Ring.intCast_natCast]

theorem ratCast_lt : (ratCast p : K) < ratCast q ↔ p < q := by
  rw [← not_le, ratCast, ratCast, div_le_div_iff (cast_den_pos q) (cast_den_pos p), not_le,
    Rat.lt_iff, ← Ring.intCast_natCast p.den, ← Ring.intCast_natCast q.den, ← Ring.intCast_mul,
    ← Ring.intCast_mul]
  refine ⟨OrderedRing.lt_of_intCast_lt_intCast _ _, fun h => sub_pos.1 ?_⟩
  rw [← Ring.intCast_sub]
  exact OrderedRing.pos_intCast_of_pos _ (by omega)

end OrderedField

/-- Between two reals lies a rational. -/
theorem exists_rat_btwn {ℝ : Type} [Reals ℝ] {x y : ℝ} (h : x < y) :
    ∃ q, x < ratCast q ∧ ratCast q < y := by
  obtain ⟨d, fine⟩ := exists_nat_one_div_lt (sub_pos.2 h)
  have hd : (0 : ℝ) < d + 1 := by sign
  obtain ⟨k, shift⟩ := exists_nat_gt (-(x * (d + 1)))
  obtain ⟨n, below, above⟩ := exists_nat_floor (x := x * (d + 1) + k) (by grind only)
  refine ⟨mkRat ((n + 1 : Nat) - k) (d + 1), ?_⟩
  rw [div_lt_iff hd] at fine
  simp only [ratCast_mkRat _ d.succ_ne_zero, Ring.intCast_sub, Ring.intCast_natCast,
    Nat.succ_eq_add_one, natCast_add, natCast_one, lt_div_iff hd, div_lt_iff hd]
  constructor <;> grind only

end Formal
