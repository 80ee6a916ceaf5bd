module

public import Formal.BestArm.Results
import Formal.Foundation.Measure.Tactic

/-!
# Best-arm identification: examples

Models that meet the hypotheses of the results, among them ties between weaker arms, zero weights
and unsorted arms. They exist in every complete ordered field.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set ExpFamily Formal.Tactic

variable {ℝ : Type} [Reals ℝ]

/-- **Witness** (four families). The Bernoulli, Gaussian ($\sigma = 2$), Poisson and exponential
families all have the parameters $-1$ and $-2$, and the divergence between those distributions is
positive. -/
theorem families_witness :
    ∀ F ∈ [bernoulli, gaussian (2 : ℝ) zero_lt_two, poisson, exponential],
      -1 ∈ F.Θ ∧ -2 ∈ F.Θ ∧ 0 < F.d (deriv F.b (-1)) (deriv F.b (-2)) := by
  intro F hF
  obtain ⟨one, two⟩ : -1 ∈ F.Θ ∧ -2 ∈ F.Θ := by
    simp only [List.mem_cons, List.not_mem_nil, or_false] at hF
    rcases hF with rfl | rfl | rfl | rfl
    iterate 3 exact ⟨trivial, trivial⟩
    exact show (-1 : ℝ) < 0 ∧ (-2 : ℝ) < 0 by deduce
  exact ⟨one, two, F.d_pos ⟨_, one, rfl⟩ ⟨_, two, rfl⟩
    (ne_of_gt (F.strictMonoOn_deriv _ two _ one (by deduce)))⟩

/-- The means $(0.5, 0.45, 0.45, 0.4)$. -/
def tiedMeans (a : Fin 4) : ℝ := if a = 0 then 1 / 2 else if a = 3 then 2 / 5 else 9 / 20

/-- **Witness** (sorted arms with a tie). The Bernoulli model $(0.5, 0.45, 0.45, 0.4)$ is sorted and
has a unique best arm, while two arms tie for second place. -/
theorem sorted_with_tie_witness :
    let μ : Fin 4 → ℝ := tiedMeans
    IsModel bernoulli μ ∧ μ 1 < μ 0 ∧ (∀ a b, a ≤ b → μ b ≤ μ a) ∧ IsBestArm μ 0 ∧ μ 1 = μ 2 := by
  intro μ
  have top : μ 1 < μ 0 := show (9 / 20 : ℝ) < 1 / 2 by deduce
  have sorted (a b : Fin 4) (h : a ≤ b) : μ b ≤ μ a := by
    have : (2 / 5 : ℝ) ≤ 9 / 20 ∧ (9 / 20 : ℝ) ≤ 1 / 2 ∧ (2 / 5 : ℝ) ≤ 1 / 2 := by deduce
    have order : ∀ a b : Fin 4, a ≤ b → (b = 0 → a = 0) ∧ (a = 3 → b = 3) := by decide
    by_cases first : b = 0
    · rw [(order a b h).1 first, first]
      exact le_refl _
    by_cases last : a = 3
    · rw [(order a b h).2 last, last]
      exact le_refl _
    simp only [μ, tiedMeans, if_neg first, if_neg last]
    by_cases low : b = 3 <;> by_cases high : a = 0 <;>
      simp only [low, high, if_true, if_false, this, le_refl]
  refine ⟨fun a => ?_, top, sorted, isBestArm_of_sorted (n := 2) top sorted, rfl⟩
  rw [bernoulli_meanSpace]
  have low : 2 / 5 ≤ μ a := sorted a 3 (Fin.le_last a)
  have high : μ a ≤ 1 / 2 := sorted 0 a (Fin.zero_le a)
  exact ⟨by linarith only [low], by linarith only [high]⟩

/-- **Witness** (zero weights). In the Bernoulli model $(0.5, 0.45, 0.45, 0.4)$, the allocation
$(0, 0, 0, 1)$ has the cost $0$. Two of its terms in Lemma 3 involve $0 / 0$. -/
theorem zero_weights_witness :
    let μ : Fin 4 → ℝ := tiedMeans
    let w : Fin 4 → ℝ := fun a => if a = 3 then 1 else 0
    IsModel bernoulli μ ∧ IsBestArm μ 0 ∧ w ∈ simplex 4 ∧ transportCost bernoulli μ w = 0 := by
  intro μ w
  obtain ⟨model, -, -, best, -⟩ := sorted_with_tie_witness (ℝ := ℝ)
  have hw : w ∈ simplex 4 :=
    ⟨fun _ => iteInduction (fun _ => zero_le_one) fun _ => le_refl 0, sum_ite_eq 3 _⟩
  obtain ⟨a, -, attained⟩ := (transportCost_eq_min (n := 2) bernoulli model best hw).1
  refine ⟨model, best, hw, attained.symm.trans ?_⟩
  exact (pairCost_eq (m := μ a) _ (hw.1 0) (hw.1 a) (by simp [w, μ])).trans (by simp [w, μ])

/-- **Witness** (an optimum with ties). For Gaussian arms with $\sigma = 1$ and means
$(1, 0, 0, 0, 0)$, the allocation $(1/3, 1/6, 1/6, 1/6, 1/6)$ is optimal and $T^* = 18$. -/
theorem tied_optimum_witness :
    let F := gaussian (1 : ℝ) zero_lt_one
    let μ : Fin 5 → ℝ := fun a => if a = 0 then 1 else 0
    IsModel F μ ∧ IsBestArm μ 0 ∧ IsOptimal F μ (fun a => if a = 0 then 1 / 3 else 1 / 6) ∧
      characteristicTime F μ = 18 := by
  intro F μ
  have C := certificate_gaussian (μ := μ) (i := 0) (x := 1 / 2) zero_lt_one zero_lt_one
    (fun _ ha => if_neg ha) (by sign) (by deduce)
  refine ⟨C.isModel, C.best, (C.isOptimal_iff _).2 fun a => ?_, C.characteristicTime_eq.trans ?_⟩
  all_goals rw [sum_ite_const]
  · split <;> deduce
  · rw [gaussianDivergence, show μ 0 = 1 from rfl]
    deduce

/-- **Witness** (unsorted arms). In the Poisson model $(1, 3, 2)$ the best arm is the second. The
least divergence $D$ exists, and so does a root of $F_\mu(y) = 1$ in $[0, D)$. -/
theorem unsorted_witness :
    let μ : Fin 3 → ℝ := fun a => if a = 0 then 1 else if a = 1 then 3 else 2
    IsModel poisson μ ∧ IsBestArm μ 1 ∧
      ∃ D, IsLeast ((fun a => poisson.d (μ 1) (μ a)) '' {a | a ≠ 1}) D ∧
        ∃ y ∈ Ico 0 D, ratioSum poisson μ 1 y = 1 := by
  intro μ
  have model : IsModel poisson μ := fun a => by
    simp only [poisson_meanSpace, mem_Ioi, μ]
    (repeat' split) <;> sign
  have best : IsBestArm μ 1 := fun a _ => by deduce [*]
  obtain ⟨D, hD⟩ := exists_isLeast_ne (by decide) 1 fun a => poisson.d (μ 1) (μ a)
  exact ⟨model, best, D, hD, exists_ratioSum_eq_one model best hD⟩

/-- **Witness** (two arms). For Gaussian arms with $\sigma = 1$ and means $(1, 0)$, $T^* = 8$. -/
theorem two_arms_witness :
    let μ : Fin 2 → ℝ := fun a => if a = 0 then 1 else 0
    μ 0 ≠ μ 1 ∧ characteristicTime (gaussian 1 zero_lt_one) μ = 8 := by
  intro μ
  have distinct : μ 0 ≠ μ 1 := ne_of_gt zero_lt_one
  exact ⟨distinct, (gaussian_two_arms zero_lt_one distinct).2.trans (by simp [μ])⟩

/-- **Counterexample** (two arms need not be drawn equally). For exponential arms with means
$(2, 1)$, the optimal weight of the first is $1 / \log 2 - 1$, which is less than $1/2$. -/
theorem exponential_two_arms_unequal :
    ∃ w : Fin 2 → ℝ, IsOptimal exponential (fun a => if a = 0 then 2 else 1) w ∧
      w 0 = 1 / log 2 - 1 ∧ w 0 < 1 / 2 := by
  obtain ⟨w, optimal, first⟩ :=
    exponential_first_weight (μ := fun a => if a = 0 then (2 : ℝ) else 1) rfl rfl
  have above := log_two_gt (ℝ := ℝ)
  have inverse : (1 / log 2 : ℝ) < 3 / 2 :=
    (div_lt_iff (by positivity)).2 (by linarith only [above])
  exact ⟨w, optimal, first, by deduce [first, inverse]⟩

end BestArm
