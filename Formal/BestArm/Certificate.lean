module

public import Formal.BestArm.Blend
public import Formal.BestArm.TransportCost
import Formal.Foundation.Calculus.Tactic

/-!
# A certificate of optimality

Suppose that relative weights `x` give every `g` the same value `y`, and that their ratios add up
to `1`. Then `x`, normalized, is the only optimal allocation (`Certificate.isOptimal_iff`), and its
cost is `y / ∑ x`.

The proof needs no derivative and no compactness. With $p_a$ and $q_a$ the divergences from the best
arm and from arm $a$ to their weighted mean, the pair cost of any `w` is at most
$w_i p_a + w_a q_a$. Divided by $q_a$, these bounds add up to `1`, and so do the pair costs of `x`.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat}

/-- The conditions under which `x` is proportional to the optimal allocation. -/
structure Certificate (F : ExpFamily ℝ) (μ : Fin K → ℝ) (i : Fin K) (x : Fin K → ℝ) (y : ℝ) :
    Prop where
  /-- `μ` is a model. -/
  isModel : IsModel F μ
  /-- `i` is its best arm. -/
  best : IsBestArm μ i
  /-- The weights are nonnegative. -/
  nonneg : ∀ a, 0 ≤ x a
  /-- They are relative to the best arm. -/
  self : x i = 1
  /-- Every other arm is equally hard to tell from the best. -/
  level : ∀ a, a ≠ i → g F.d (μ i) (μ a) (x a) = y
  /-- The ratios add up to one. -/
  root : ∑ a, (if a = i then 0 else ratio F (μ i) (μ a) (x a)) = 1

namespace Certificate

variable {F : ExpFamily ℝ} {μ x w : Fin K → ℝ} {i a : Fin K} {y : ℝ} (C : Certificate F μ i x y)
include C

private theorem two_le : 2 ≤ K := by
  by_contra single
  have root := C.root
  rw [sum_eq_zero fun a => if_pos (by omega)] at root
  exact ne_of_lt zero_lt_one root

private theorem sum_pos : 0 < ∑ a, x a :=
  calc (0 : ℝ) < 1 := zero_lt_one
    _ = x i := C.self.symm
    _ ≤ ∑ a, x a := single_le_sum C.nonneg i

private theorem d_pos (ha : a ≠ i) : 0 < F.d (μ a) (blend (μ i) (μ a) (x a)) :=
  d_blend_pos (C.isModel i) (C.isModel a) (C.best a ha) (C.nonneg a)

private theorem sum_bound_div (w : Fin K → ℝ) :
    ∑ a, (if a = i then 0 else
      (w i * F.d (μ i) (blend (μ i) (μ a) (x a)) + w a * F.d (μ a) (blend (μ i) (μ a) (x a))) /
        F.d (μ a) (blend (μ i) (μ a) (x a))) = ∑ a, w a := by
  rw [sum_eq_add_sum_ite w i, ← congrArg (· + _) ((congrArg (w i * ·) C.root).trans (mul_one _)),
    mul_sum, ← sum_add_distrib]
  refine sum_congr fun a => ?_
  split
  · simp
  · rw [add_div, ← mul_div_assoc', ← mul_div_assoc',
      div_self (ne_of_gt (C.d_pos ‹_›)), mul_one, ratio]

private theorem mul_sum_inv :
    y * ∑ a, (if a = i then 0 else 1 / F.d (μ a) (blend (μ i) (μ a) (x a))) = ∑ a, x a := by
  rw [← C.sum_bound_div x, mul_sum]
  refine sum_congr fun a => ?_
  split
  · exact mul_zero y
  · rw [C.self, one_mul, ← g_eq _ (C.nonneg a), C.level a ‹_›, mul_div_assoc', mul_one]

private theorem level_pos : 0 < y := by
  obtain ⟨a, ha⟩ := exists_ne C.two_le i
  have nonneg := (g_mem_Ico (C.isModel i) (C.isModel a) (C.best a ha) (C.nonneg a)).1
  rw [C.level a ha] at nonneg
  refine lt_of_le_of_ne nonneg ?_
  rintro rfl
  exact ne_of_lt C.sum_pos (by simpa using C.mul_sum_inv)

/-- An allocation whose pair costs all reach `y / ∑ x` is proportional to `x`. -/
private theorem proportional (hw : w ∈ simplex K)
    (high : ∀ a, a ≠ i → y / ∑ k, x k ≤ pairCost F.d (w i) (w a) (μ i) (μ a)) (ha : a ≠ i) :
    w a = w i * x a := by
  have bound {a} (ha : a ≠ i) := calc
    y / ∑ k, x k ≤ pairCost F.d (w i) (w a) (μ i) (μ a) := high a ha
    _ ≤ _ := pairCost_le (hw.1 i) (hw.1 a) (C.isModel i) (C.isModel a) (C.best a ha).le
      (blend_mem (C.isModel i) (C.isModel a) (C.best a ha) (C.nonneg a))
  have total : ∑ a, (if a = i then 0 else (y / ∑ k, x k) / F.d (μ a) (blend (μ i) (μ a) (x a)))
      = 1 := by
    rw [← (congrArg (· / _) C.mul_sum_inv).trans (div_self (ne_of_gt C.sum_pos)), mul_sum, sum_div]
    refine sum_congr fun a => ?_
    split <;> ring
  have tight := eq_of_sum_le_sum (fun a => ?_)
    (le_of_eq ((C.sum_bound_div w).trans (hw.2.trans total.symm))) a
  · have mean := weighted_mean_of_le_pairCost (hw.1 i) (hw.1 a) (C.isModel i) (C.isModel a)
      (le_of_lt (C.best a ha)) (blend_mem (C.isModel i) (C.isModel a) (C.best a ha) (C.nonneg a))
      (calc
        _ ≤ y / ∑ k, x k := le_of_mul_le_mul_right
          (by simpa only [if_neg ha, ← div_eq_mul_inv] using tight.ge) (inv_pos (C.d_pos ha))
        _ ≤ _ := high a ha)
    have := ne_of_gt (blend_mem_Ioc (C.best a ha) (C.nonneg a)).1
    rw [blend_mean (C.nonneg a)] at mean
    deduce [mean, this]
  · split
    · exact le_refl 0
    · exact div_le_div_of_nonneg_right (bound ‹_›) (le_of_lt (C.d_pos ‹_›))

private theorem eq_of_le_transportCost (hw : w ∈ simplex K)
    (high : y / ∑ k, x k ≤ transportCost F μ w) (a : Fin K) : w a = x a / ∑ k, x k := by
  have multiple (a : Fin K) : w a = w i * x a := by
    by_cases ha : a = i
    · rw [ha, C.self, mul_one]
    · refine C.proportional hw (fun b hb => ?_) ha
      calc y / ∑ k, x k ≤ transportCost F μ w := high
        _ ≤ _ := (isLeast_transportCost C.isModel C.best hw.1 C.two_le).2 _ ⟨b, hb, rfl⟩
  have total : w i * ∑ k, x k = 1 := by rw [mul_sum, ← sum_congr multiple, hw.2]
  rw [multiple a]
  deduce [total]

private theorem mem_simplex : (fun a => x a / ∑ k, x k) ∈ simplex K :=
  ⟨fun a => div_nonneg (C.nonneg a) (le_of_lt C.sum_pos),
    (sum_div x _).symm.trans (div_self (ne_of_gt C.sum_pos))⟩

theorem pairCost_eq (ha : a ≠ i) :
    pairCost F.d (x i / ∑ k, x k) (x a / ∑ k, x k) (μ i) (μ a) = y / ∑ k, x k := by
  rw [BestArm.pairCost_eq (m := blend (μ i) (μ a) (x a)) _ (C.mem_simplex.1 i) (C.mem_simplex.1 a),
    ← C.level a ha, g_eq _ (C.nonneg a)]
  · simp only [C.self, div_mul_eq_mul_div, one_mul, add_div]
  · simp only [blend_mean (C.nonneg a), C.self, div_mul_eq_mul_div, one_mul]

theorem transportCost_eq : transportCost F μ (fun a => x a / ∑ k, x k) = y / ∑ k, x k :=
  have ⟨_, ha, attained⟩ := (isLeast_transportCost C.isModel C.best C.mem_simplex.1 C.two_le).1
  attained.symm.trans (C.pairCost_eq ha)

private theorem transportCost_le (hw : w ∈ simplex K) : transportCost F μ w ≤ y / ∑ k, x k :=
  le_total.elim id fun high => by
    rw [funext (C.eq_of_le_transportCost hw high), C.transportCost_eq]
    exact le_refl _

theorem isOptimal_iff (w : Fin K → ℝ) : IsOptimal F μ w ↔ ∀ a, w a = x a / ∑ k, x k := by
  refine ⟨fun h => ?_, fun h => ?_⟩
  · refine C.eq_of_le_transportCost h.1 ?_
    rw [← C.transportCost_eq]
    exact h.2 _ C.mem_simplex
  · rw [funext h]
    refine ⟨C.mem_simplex, fun v hv => ?_⟩
    rw [C.transportCost_eq]
    exact C.transportCost_le hv

private theorem isGreatest : IsGreatest (transportCost F μ '' simplex K) (y / ∑ k, x k) :=
  ⟨⟨_, C.mem_simplex, C.transportCost_eq⟩, forall_mem_image.2 fun _ => C.transportCost_le⟩

private theorem sSup_eq : sSup (transportCost F μ '' simplex K) = y / ∑ k, x k :=
  IsLUB.sSup_eq ⟨C.isGreatest.2, fun _ h => h _ C.isGreatest.1⟩

theorem characteristicTime_eq : characteristicTime F μ = (∑ k, x k) / y := by
  rw [characteristicTime, C.sSup_eq, div_eq_mul_inv, div_eq_mul_inv, mul_inv,
    inv_inv, mul_comm]

theorem characteristicTime_pos : 0 < characteristicTime F μ := by
  rw [C.characteristicTime_eq]
  exact div_pos C.sum_pos C.level_pos

theorem isGreatest_inv :
    IsGreatest (transportCost F μ '' simplex K) (characteristicTime F μ)⁻¹ := by
  rw [characteristicTime, inv_inv, C.sSup_eq]
  exact C.isGreatest

theorem characteristicTime_eq_sum : characteristicTime F μ =
    ∑ a, if a = i then 0 else 1 / F.d (μ a) (blend (μ i) (μ a) (x a)) := by
  rw [C.characteristicTime_eq, ← C.mul_sum_inv, mul_comm, ← div_mul_eq_mul_div,
    div_mul_cancel _ (ne_of_gt C.level_pos)]

end Certificate

end BestArm
