module

public import Formal.Certificate.Allocation.Defs
public import Formal.Certificate.Allocation.Duality
public import Formal.Foundation.Interval.Expr

/-!
# Allocations: the checker

The weights are the only hint that it needs. The best arm meets each other arm at their weighted
mean, and the two divergences to that point give both the cost of the weights and the lower bound.
-/

@[expose] public section

namespace Formal.Certificate.Allocation

open BestArm BestArm.ExpFamily Interval
open scoped FinIndex

/-- Whether the family has a law with the mean `p`. -/
def Family.hasMean (p : Rat) : Family → Bool
  | gaussian .. => true
  | bernoulli => 0 < p ∧ p < 1
  | poisson | exponential => 0 < p

/-- The divergence, as an expression. -/
def Family.d (p q : Expr) : Family → Expr
  | bernoulli => p * (p / q).log + (1 - p) * ((1 - p) / (1 - q)).log
  | gaussian σ _ => (p - q) ^ 2 / (2 * .rat σ ^ 2)
  | poisson => q - p + p * (p / q).log
  | exponential => p / q - 1 - (p / q).log

/-- The weighted mean of two arms. -/
def Arm.meet (top arm : Arm) : Expr :=
  (.rat top.weight * .rat top.mean + .rat arm.weight * .rat arm.mean) /
    (.rat top.weight + .rat arm.weight)

/-- The sum of `f` over the arms other than the `i`-th. -/
def sumOthers (arms : List Arm) (i : Nat) (f : Arm → Expr) : Expr :=
  .sum (arms.zipIdx.map fun (arm, a) => if a = i then 0 else f arm)

/-- Whether interval arithmetic at `bits` bits shows the claim, with `i` as the best arm. -/
def check (family : Family) (arms : List Arm) (lower upper : Rat) (i bits : Nat) : Bool :=
  arms[i]?.any fun top =>
    let p (arm : Arm) := family.d (.rat top.mean) (top.meet arm)
    let q (arm : Arm) := family.d (.rat arm.mean) (top.meet arm)
    decide (2 ≤ arms.length ∧ 0 < upper ∧ (arms.map (·.weight)).sum = 1) &&
    arms.all (fun arm => family.hasMean arm.mean && decide (0 < arm.weight)) &&
    arms.zipIdx.all (fun (arm, a) => a == i || decide (arm.mean < top.mean) &&
      (1 / .rat upper : Expr).le bits (.rat top.weight * p arm + .rat arm.weight * q arm)) &&
    (Expr.rat lower).le bits
      (sumOthers arms i (1 / q ·) / .max 1 (sumOthers arms i fun arm => p arm / q arm))

variable {ℝ : Type} [Reals ℝ] {family : Family}

private theorem cast_pos {q : Rat} (h : 0 < q) : (0 : ℝ) < ratCast q := by
  rwa [← ratCast_zero, ratCast_lt]

private theorem mem_meanSpace {p : Rat} (h : family.hasMean p) :
    ratCast p ∈ (family.laws ℝ).meanSpace := by
  cases family with
  | bernoulli =>
    obtain ⟨pos, small⟩ := of_decide_eq_true h
    rw [Family.laws, bernoulli_meanSpace]
    exact ⟨cast_pos pos, by rwa [← ratCast_one, ratCast_lt]⟩
  | gaussian σ pos => exact mem_gaussian_meanSpace (cast_pos pos) _
  | poisson => rw [Family.laws, poisson_meanSpace]; exact cast_pos (of_decide_eq_true h)
  | exponential => rw [Family.laws, exponential_meanSpace]; exact cast_pos (of_decide_eq_true h)

private theorem value_d {p q : Expr} (hp : p.value ℝ ∈ (family.laws ℝ).meanSpace)
    (hq : q.value ℝ ∈ (family.laws ℝ).meanSpace) :
    (family.d p q).value ℝ = (family.laws ℝ).d (p.value ℝ) (q.value ℝ) := by
  cases family <;>
    simp only [Family.laws, bernoulli_meanSpace, poisson_meanSpace, exponential_meanSpace] at hp hq
  · simp [Family.d, Family.laws, bernoulli_d hp hq]
  · simp [Family.d, Family.laws, gaussian_d, gaussianDivergence]
  · simp [Family.d, Family.laws, poisson_d hp hq]
  · simp [Family.d, Family.laws, exponential_d hp hq]

private theorem sum_zipIdx {α : Type} (f : α × Nat → ℝ) (l : List α) (k : Nat) :
    ((l.zipIdx k).map f).sum = ∑ a : Fin l.length, f (l[a], k + a) := by
  induction l generalizing k with
  | nil => rfl
  | cons x l ih =>
    rw [List.zipIdx_cons, List.map_cons, List.sum_cons, ih]
    refine Eq.trans ?_ (sum_succ (n := l.length) _).symm
    refine congrArg (f (x, k) + ·) (sum_congr fun a => ?_)
    simp [Nat.add_assoc, Nat.add_comm 1]

private theorem value_sumOthers {arms : List Arm} (i : Fin arms.length) {f : Arm → Expr}
    {g : Fin arms.length → ℝ} (h : ∀ a, a ≠ i → (f arms[a]).value ℝ = g a) :
    (sumOthers arms i f).value ℝ = ∑ a, if a = i then 0 else g a := by
  rw [sumOthers, Expr.value_sum, List.map_map, sum_zipIdx]
  refine sum_congr fun a => ?_
  by_cases ha : a = i
  · simp [ha]
  · simp [ha, Fin.val_inj, ← h a ha]

private theorem value_div_eq {a b : Expr} {x y : ℝ} (ha : a.value ℝ = x) (hb : b.value ℝ = y) :
    (a / b).value ℝ = x / y := by rw [Expr.value_div, ha, hb]

private theorem sum_weights (arms : List Arm) :
    ∑ a : Fin arms.length, (ratCast arms[a].weight : ℝ) = ratCast (arms.map (·.weight)).sum := by
  induction arms with
  | nil => exact ratCast_zero.symm
  | cons arm arms ih =>
    rw [List.map_cons, List.sum_cons, ratCast_add, ← ih]
    exact sum_succ _

/-- What the proof needs of two arms and their weighted mean. -/
private structure Meeting (F : ExpFamily ℝ) (u v p q m : ℝ) : Prop where
  mem : m ∈ F.meanSpace
  pos : 0 < F.d q m
  cost : pairCost F.d u v p q = u * F.d p m + v * F.d q m

private theorem meeting {F : ExpFamily ℝ} {u v p q : ℝ} (hu : 0 < u) (hv : 0 < v)
    (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace) (h : q < p) :
    Meeting F u v p q ((u * p + v * q) / (u + v)) := by
  have total : 0 < u + v := by sign
  have above : q < (u * p + v * q) / (u + v) := (lt_div_iff total).2 (by gap u * (p - q))
  have below : (u * p + v * q) / (u + v) ≤ p := (div_le_iff total).2 (by gap v * (p - q))
  have mem := F.ordConnected_meanSpace q hq p hp ⟨le_of_lt above, below⟩
  exact ⟨mem, F.d_pos hq mem (ne_of_lt above),
    pairCost_eq _ (le_of_lt hu) (le_of_lt hv) (by deduce [ne_of_gt total])⟩

theorem claim_of_check {arms : List Arm} {lower upper : Rat} {index bits : Nat}
    (h : check family arms lower upper index bits) : Claim ℝ family arms lower upper := by
  simp only [check, Option.any_eq_true, List.getElem?_eq_some_iff, Bool.and_eq_true,
    decide_eq_true_eq, List.all_eq_true, Bool.or_eq_true, beq_iff_eq] at h
  obtain ⟨_, ⟨inside, rfl⟩, ⟨⟨⟨two, upper_pos, total⟩, valid⟩, pairs⟩, dual⟩ := h
  let i : Fin arms.length := ⟨index, inside⟩
  let F := family.laws ℝ
  let μ (a : Fin arms.length) : ℝ := ratCast arms[a].mean
  let w (a : Fin arms.length) : ℝ := ratCast arms[a].weight
  let m (a : Fin arms.length) : ℝ := (arms[i].meet arms[a]).value ℝ
  have pair (a : Fin arms.length) (ha : a ≠ i) :=
    (pairs (arms[a], a) (by simp [List.mem_zipIdx_iff_getElem?])).resolve_left
      fun same => ha (Fin.ext same)
  have model : IsModel F μ := fun a => mem_meanSpace (valid _ (List.getElem_mem _)).1
  have positive (a : Fin arms.length) : 0 < w a := cast_pos (valid _ (List.getElem_mem _)).2
  have best : IsBestArm μ i := fun a ha => ratCast_lt.2 (pair a ha).1
  have hw : w ∈ simplex _ :=
    ⟨fun a => le_of_lt (positive a), by rw [sum_weights, total, ratCast_one]⟩
  have meets (a : Fin arms.length) (ha : a ≠ i) : Meeting F (w i) (w a) (μ i) (μ a) (m a) := by
    simpa only [m, Arm.meet, Expr.value_div, Expr.value_add, Expr.value_mul, Expr.value_rat] using
      meeting (positive i) (positive a) (model i) (model a) (best a ha)
  have d (b a : Fin arms.length) (ha : a ≠ i) :
      (family.d (.rat arms[b].mean) (arms[i].meet arms[a])).value ℝ = F.d (μ b) (m a) := by
    rw [value_d (by rw [Expr.value_rat]; exact model b) (meets a ha).mem, Expr.value_rat]
  have cost : 1 / ratCast upper ≤ transportCost F μ w := by
    obtain ⟨a, ha, attained⟩ := (isLeast_transportCost model best hw.1 two).1
    rw [← attained]
    refine le_trans ?_ (le_of_eq (meets a ha).cost.symm)
    simpa [← d i a ha, ← d a a ha, w, i] using Expr.le_sound ℝ (pair a ha).2
  have cost_pos := lt_of_lt_of_le (div_pos zero_lt_one (cast_pos upper_pos)) cost
  refine ⟨two, model, ⟨i, best⟩, hw, cost_pos, ?_,
    characteristicTime_le two model best hw cost_pos, ?_⟩
  · refine le_trans ?_ (le_characteristicTime (m := m) two model best
      (fun a ha => (meets a ha).mem) fun a ha => (meets a ha).pos)
    have bound := Expr.le_sound ℝ dual
    rwa [Expr.value_rat, Expr.value_div, Expr.value_max, Expr.value_ofNat,
      value_sumOthers i fun a ha => value_div_eq natCast_one (d a a ha),
      value_sumOthers i fun a ha => value_div_eq (d i a ha) (d a a ha)] at bound
  · simpa only [div_eq_mul_inv, one_mul, Lean.Grind.Field.inv_inv] using
      Interval.inv_le_inv (div_pos zero_lt_one (cast_pos upper_pos)) cost

end Formal.Certificate.Allocation
