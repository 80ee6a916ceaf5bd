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

private theorem ratCast_cost (κ b m : Rat) :
    (ratCast (cost κ b m) : K) = cost (ratCast κ) (ratCast b) (ratCast m) := by
  have nonpos : (ratCast m : K) ≤ 0 ↔ m ≤ 0 := by rw [← ratCast_zero, ratCast_le]
  rw [cost, cost, min_def, min_def, ← ratCast_div]
  simp only [ratCast_le, apply_ite (ratCast (K := K)), nonpos, ratCast_zero]

private theorem ratCast_greedy (B : Rat) (costs : List Rat) :
    (ratCast (greedy B costs) : K) = greedy (ratCast B) (costs.map ratCast) := by
  induction costs generalizing B with
  | nil => exact ratCast_zero
  | cons c rest ih =>
    simp only [greedy, List.map_cons, ratCast_le, apply_ite (ratCast (K := K)), ratCast_add,
      ratCast_one, ih, ratCast_sub, ratCast_div]

theorem ratCast_knapsack (κ ε : Rat) (m : Fin N → Rat) (b : Rat) :
    (ratCast (knapsack κ ε m b) : K) =
      knapsack (ratCast κ) (ratCast ε) (fun i => ratCast (m i)) (ratCast b) := by
  rw [knapsack, ratCast_div, ratCast_greedy, ratCast_mul, ratCast_natCast,
    List.map_mergeSort (s := fun x y : K => decide (x ≤ y)) (by simp [ratCast_le]), List.map_ofFn]
  simp only [Function.comp_def, ratCast_cost, knapsack]

end Wasserstein
