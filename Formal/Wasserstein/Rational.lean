module

public import Formal.Foundation.Real.Rational
public import Formal.Wasserstein.Defs

/-!
# The knapsack value on rational data

Computing `knapsack` at `Rat` and casting the result is the same as casting the data.
-/

@[expose] public section

namespace Wasserstein

open Formal

variable {K : Type} [OrderedField K] {N : Nat}

private theorem cast_zero : (ratCast 0 : K) = 0 := (ratCast_natCast 0).trans natCast_zero
private theorem cast_one : (ratCast 1 : K) = 1 := (ratCast_natCast 1).trans natCast_one

private theorem cast_le {p q : Rat} : (ratCast p : K) ≤ ratCast q ↔ p ≤ q := by
  rw [← not_lt, ratCast_lt, not_lt]

private theorem cast_sub (p q : Rat) : (ratCast (p - q) : K) = ratCast p - ratCast q := by
  have total := ratCast_add (K := K) (p - q) q
  rw [Rat.sub_add_cancel] at total
  grind only

private theorem cast_div (p q : Rat) : (ratCast (p / q) : K) = ratCast p / ratCast q := by
  by_cases zero : q = 0
  · rw [zero, cast_zero, div_zero, Formal.div_zero, cast_zero]
  have nonzero : (ratCast q : K) ≠ ratCast 0 := fun h =>
    zero (le_antisymm (cast_le.1 (le_of_eq h)) (cast_le.1 (le_of_eq h.symm)))
  have product := ratCast_mul (K := K) (p / q) q
  rw [Rat.div_mul_cancel zero] at product
  rw [cast_zero] at nonzero
  grind only

private theorem cast_cost (κ b m : Rat) :
    (ratCast (cost κ b m) : K) = cost (ratCast κ) (ratCast b) (ratCast m) := by
  have nonpos : (ratCast m : K) ≤ 0 ↔ m ≤ 0 := cast_zero (K := K) ▸ cast_le
  rw [cost, cost, min_def, min_def, ← cast_div]
  simp only [cast_le, apply_ite (ratCast (K := K)), nonpos, cast_zero]

private theorem cast_greedy (B : Rat) (costs : List Rat) :
    (ratCast (greedy B costs) : K) = greedy (ratCast B) (costs.map ratCast) := by
  induction costs generalizing B with
  | nil => exact cast_zero
  | cons c rest ih =>
    simp only [greedy, List.map_cons, cast_le, apply_ite (ratCast (K := K)), ratCast_add, cast_one,
      ih, cast_sub, cast_div]

theorem ratCast_knapsack (κ ε : Rat) (m : Fin N → Rat) (b : Rat) :
    (ratCast (knapsack κ ε m b) : K) =
      knapsack (ratCast κ) (ratCast ε) (fun i => ratCast (m i)) (ratCast b) := by
  rw [knapsack, cast_div, cast_greedy, ratCast_mul, ratCast_natCast,
    List.map_mergeSort (s := fun x y : K => decide (x ≤ y)) (by simp [cast_le]), List.map_ofFn]
  simp only [Function.comp_def, cast_cost, knapsack]

end Wasserstein
