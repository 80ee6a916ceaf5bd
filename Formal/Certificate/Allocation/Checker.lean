module

public import Formal.Certificate.Allocation.Defs
public import Formal.Certificate.Allocation.Duality
public import Formal.Certificate.Conditions
public import Formal.Certificate.Family.Formulas

/-!
# Allocations: the checker

The weights are the only hint that it needs. The best arm meets each other arm at their weighted
mean, and the two divergences to that point give both the cost of the weights and the lower bound.
-/

@[expose] public section

namespace Formal.Certificate.Allocation

open BestArm Interval Tactic
open scoped FinIndex

/-- The weighted mean of two arms. -/
def Arm.meet (top arm : Arm) : Expr :=
  (.rat top.weight * .rat top.mean + .rat arm.weight * .rat arm.mean) /
    (.rat top.weight + .rat arm.weight)

/-- The divergence from the arm `source` to the weighted mean of `top` and `arm`. -/
def Arm.divergence (family : Family) (source top arm : Arm) : Expr :=
  family.formulas.d (.rat source.mean) (top.meet arm)

/-- The sum of `f` over the arms other than the `i`-th. -/
def sumOthers (arms : List Arm) (i : Nat) (f : Arm → Expr) : Expr :=
  .sum (arms.zipIdx.map fun (arm, a) => if a = i then 0 else f arm)

/-- The cost of the weights of two arms. -/
def cost (family : Family) (top arm : Arm) : Expr :=
  .rat top.weight * top.divergence family top arm + .rat arm.weight * arm.divergence family top arm

/-- The lower bound of `le_characteristicTime`, where `top` is the `i`-th arm. -/
def dualBound (family : Family) (arms : List Arm) (top : Arm) (i : Nat) : Expr :=
  sumOthers arms i (fun arm => 1 / arm.divergence family top arm) / .max 1
    (sumOthers arms i fun arm => top.divergence family top arm / arm.divergence family top arm)

/-- Interval arithmetic at `bits` bits shows the claim, with `i` as the best arm. -/
structure Accepts (family : Family) (arms : List Arm) (lower upper : Rat) (i : Fin arms.length)
    (bits : Nat) : Prop where
  /-- There are two arms or more. -/
  two : 2 ≤ arms.length
  /-- The upper bound is positive. -/
  upper_pos : 0 < upper
  /-- The family has a law with each mean. -/
  means : ∀ arm ∈ arms, family.formulas.hasMean arm.mean
  /-- Each weight is positive. -/
  positive : ∀ arm ∈ arms, 0 < arm.weight
  /-- The weights add up to one. -/
  whole : (arms.map (·.weight)).sum = 1
  /-- Every other arm has a lower mean than the arm `i`. -/
  best : ∀ other ∈ arms.zipIdx, other.2 ≠ i → other.1.mean < arms[i].mean
  /-- Every other arm costs `1 / upper` or more against the arm `i`. -/
  costly : ∀ other ∈ arms.zipIdx, other.2 ≠ i →
    (1 / .rat upper : Expr).le bits (cost family arms[i] other.1)
  /-- The bound from the weighted means is `lower` or more. -/
  dual : (Expr.rat lower).le bits (dualBound family arms arms[i] i)

variable {family : Family} {arms : List Arm} {lower upper : Rat} {i : Fin arms.length} {bits : Nat}

instance : Decidable (Accepts family arms lower upper i bits) :=
  decide_conditions [two, upper_pos, means, positive, whole, best, costly, dual]

variable {ℝ : Type} [Reals ℝ]

private theorem sum_zipIdx {α : Type} (f : α × Nat → ℝ) (l : List α) (k : Nat) :
    ((l.zipIdx k).map f).sum = ∑ a : Fin l.length, f (l[a], k + a) := by
  induction l generalizing k with
  | nil => rfl
  | cons x l ih =>
    rw [List.zipIdx_cons, List.map_cons, List.sum_cons, ih]
    refine Eq.trans ?_ (sum_succ (n := l.length) _).symm
    refine congrArg (f (x, k) + ·) (sum_congr fun a => ?_)
    simp [Nat.add_assoc, Nat.add_comm 1]

private theorem value_sumOthers (i : Fin arms.length) {f : Arm → Expr}
    {g : Fin arms.length → ℝ} (h : ∀ a, a ≠ i → (f arms[a]).value ℝ = g a) :
    (sumOthers arms i f).value ℝ = ∑ a, if a = i then 0 else g a := by
  rw [sumOthers, Expr.value_sum, List.map_map, sum_zipIdx]
  refine sum_congr fun a => ?_
  by_cases ha : a = i
  · simp [ha]
  · simp [ha, Fin.val_inj, ← h a ha]

private theorem sum_weights (arms : List Arm) :
    ∑ a : Fin arms.length, (ratCast arms[a].weight : ℝ) = ratCast (arms.map (·.weight)).sum := by
  induction arms with
  | nil => exact ratCast_zero.symm
  | cons arm arms ih =>
    rw [List.map_cons, List.sum_cons, ratCast_add, ← ih]
    exact sum_succ _

/-- Two arms meet at a mean `m` of the family, and the checker's divergences are to `m`. -/
private structure Meeting (family : Family) (top arm : Arm) (m : ℝ) : Prop where
  mem : m ∈ (family.theory ℝ).laws.meanSpace
  pos : 0 < (family.theory ℝ).laws.d arm.mean m
  value_top : (top.divergence family top arm).value ℝ = (family.theory ℝ).laws.d top.mean m
  value_arm : (arm.divergence family top arm).value ℝ = (family.theory ℝ).laws.d arm.mean m
  value_cost : (cost family top arm).value ℝ =
    pairCost (family.theory ℝ).laws.d top.weight arm.weight top.mean arm.mean

private theorem meeting {top arm : Arm} (hu : (0 : ℝ) < top.weight) (hv : (0 : ℝ) < arm.weight)
    (hp : ratCast top.mean ∈ (family.theory ℝ).laws.meanSpace)
    (hq : ratCast arm.mean ∈ (family.theory ℝ).laws.meanSpace) (less : (arm.mean : ℝ) < top.mean) :
    Meeting family top arm ((top.meet arm).value ℝ) := by
  have total : (0 : ℝ) < top.weight + arm.weight := by positivity
  have weighted : (top.weight + arm.weight) * (top.meet arm).value ℝ =
      top.weight * top.mean + arm.weight * arm.mean := by
    simp [Arm.meet, mul_div_cancel _ (ne_of_gt total)]
  have above : arm.mean < (top.meet arm).value ℝ := by nlinarith
  have below : (top.meet arm).value ℝ ≤ top.mean := by nlinarith only [weighted, total, hv, less]
  have mem := (family.theory ℝ).laws.ordConnected_meanSpace _ hq _ hp ⟨le_of_lt above, below⟩
  have value (source : Arm) (inside : ratCast source.mean ∈ (family.theory ℝ).laws.meanSpace) :
      (source.divergence family top arm).value ℝ =
        (family.theory ℝ).laws.d source.mean ((top.meet arm).value ℝ) := by
    rw [Arm.divergence, (family.computes ℝ).value_d (by simpa using inside) mem, Expr.value_rat]
  refine ⟨mem, ExpFamily.d_pos _ hq mem (ne_of_lt above), value top hp, value arm hq, ?_⟩
  rw [pairCost_eq (m := (top.meet arm).value ℝ) _ (le_of_lt hu) (le_of_lt hv) (by linarith)]
  simp [cost, value top hp, value arm hq]

theorem Accepts.claim (accepted : Accepts family arms lower upper i bits) :
    Claim ℝ family arms lower upper := by
  let F := (family.theory ℝ).laws
  let μ (a : Fin arms.length) : ℝ := ratCast arms[a].mean
  let w (a : Fin arms.length) : ℝ := ratCast arms[a].weight
  have listed (a : Fin arms.length) : (arms[a], a.val) ∈ arms.zipIdx := by
    simp [List.mem_zipIdx_iff_getElem?]
  have model : IsModel F μ := fun a =>
    (family.computes ℝ).mem_meanSpace (accepted.means _ (List.getElem_mem _))
  have positive (a : Fin arms.length) : (0 : ℝ) < arms[a].weight := by
    exact_mod_cast accepted.positive arms[a] (List.getElem_mem _)
  have best : IsBestArm μ i := fun a other =>
    ratCast_lt.2 (accepted.best _ (listed a) (Fin.val_ne_of_ne other))
  have weights : w ∈ simplex _ :=
    ⟨fun a => le_of_lt (positive a), by rw [sum_weights, accepted.whole, ratCast_one]⟩
  have meets (a : Fin arms.length) (other : a ≠ i) :=
    meeting (positive i) (positive a) (model i) (model a) (best a other)
  have upper_pos : (0 : ℝ) < upper := by exact_mod_cast accepted.upper_pos
  have costly : 1 / upper ≤ transportCost F μ w := by
    obtain ⟨a, other, attained⟩ := (isLeast_transportCost model best weights.1 accepted.two).1
    have shown := Expr.le_sound ℝ (accepted.costly _ (listed a) (Fin.val_ne_of_ne other))
    rw [(meets a other).value_cost] at shown
    rw [← attained]
    simpa only [Expr.value_div, Expr.value_ofNat, Expr.value_rat] using shown
  have cost_pos : 0 < transportCost F μ w := lt_of_lt_of_le (by positivity) costly
  refine ⟨accepted.two, model, ⟨i, best⟩, weights, cost_pos, ?_,
    characteristicTime_le accepted.two model best weights cost_pos, ?_⟩
  · calc (lower : ℝ) ≤ (dualBound family arms arms[i] i).value ℝ := by
          simpa only [Expr.value_rat] using Expr.le_sound ℝ accepted.dual
      _ ≤ characteristicTime F μ := by
          rw [dualBound, Expr.value_div, Expr.value_max, Expr.value_ofNat,
            value_sumOthers i fun a other => by
              rw [Expr.value_div, (meets a other).value_arm, Expr.value_ofNat],
            value_sumOthers i fun a other => by
              rw [Expr.value_div, (meets a other).value_arm, (meets a other).value_top]]
          exact le_characteristicTime accepted.two model best (fun a other => (meets a other).mem)
            fun a other => (meets a other).pos
  · calc (transportCost F μ w)⁻¹ = 1 / transportCost F μ w := by ring
      _ ≤ 1 / (1 / upper) := by gcongr
      _ = upper := by ring

end Formal.Certificate.Allocation
