module

public import Formal.BestArm.PairCost
import Formal.Foundation.Calculus.Tactic

/-!
# The infimum over the alternatives

Lemma 3: the least of the pair costs is the greatest lower bound of the costs of the alternatives
(`isGLB_of_isLeast_pairCost`). The model that attains it has a tie for the best arm, so it is no
alternative; `le_of_tie` approaches it by alternatives.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat} {F : ExpFamily ℝ} {μ ν w : Fin K → ℝ} {i a : Fin K} {c : ℝ}

theorem IsBestArm.unique (hi : IsBestArm μ i) (ha : IsBestArm μ a) : a = i := by
  by_contra distinct
  linarith only [hi a distinct, ha i (Ne.symm distinct)]

/-- A lower bound on the costs of the alternatives extends to every model in which some arm is at
least as good as `i`: raise a best such arm a little, and it is the only best arm. -/
private theorem le_of_tie (best : IsBestArm μ i)
    (lower : ∀ ν ∈ Alt F μ, c ≤ ∑ k, w k * F.d (μ k) (ν k)) (hν : IsModel F ν) (ha : a ≠ i)
    (tie : ν i ≤ ν a) : c ≤ ∑ k, w k * F.d (μ k) (ν k) := by
  obtain ⟨j, hj, top⟩ := exists_max_image ν (p := (· ≠ i)) ⟨a, ha⟩
  have limit : (nhds (ν j)).HasLimit (fun t => ∑ k, w k * F.d (μ k) (if k = j then t else ν k))
      (∑ k, w k * F.d (μ k) (ν k)) := by
    refine Filter.hasLimit_sum fun k => (Filter.hasLimit_const _ _).mul ?_
    by_cases raised : k = j
    · simpa only [raised, if_true] using (F.continuousAt_d (μ j) (hν j)).hasLimit
    · simpa only [raised, if_false] using Filter.hasLimit_const _ _
  refine not_lt.1 fun cheap => ?_
  obtain ⟨t, above, ht, cheaper⟩ :=
    ((F.isOpen_meanSpace.eventually_mem (hν j)).and (limit.eventually_lt cheap)).exists_gt
  refine not_le.2 cheaper (lower _ ⟨fun k => ?_, j, fun k hk => ?_, mt best.unique hj⟩)
  · by_cases raised : k = j
    · simpa only [if_pos raised] using ht
    · simpa only [if_neg raised] using hν k
  · simp only [if_neg hk, if_true]
    by_cases same : k = i
    · rw [same]
      linarith only [tie, top a ha, above]
    · linarith only [top k same, above]

variable (hμ : IsModel F μ) (best : IsBestArm μ i) (hw : ∀ a, 0 ≤ w a)
include hμ best hw

private theorem exists_pairCost_le (hν : ν ∈ Alt F μ) :
    ∃ a, a ≠ i ∧ pairCost F.d (w i) (w a) (μ i) (μ a) ≤ ∑ k, w k * F.d (μ k) (ν k) := by
  obtain ⟨hν, a, top, other⟩ := hν
  have ha : a ≠ i := fun same => other (same ▸ best)
  have nonneg (k : Fin K) := F.d_nonneg (hμ k) (hν k)
  refine ⟨a, ha, ?_⟩
  calc _ ≤ w i * F.d (μ i) (ν i) + w a * F.d (μ a) (ν a) :=
        pairCost_le_of_swap (hw i) (hw a) (hμ i) (hμ a) (best a ha).le (hν i) (hν a)
          (top i ha.symm).le
    _ ≤ ∑ k, w k * F.d (μ k) (ν k) := by
        rw [sum_eq_add_add _ ha]
        exact le_add_of_nonneg_right (by positivity)

private theorem le_pairCost (lower : ∀ ν ∈ Alt F μ, c ≤ ∑ k, w k * F.d (μ k) (ν k)) (ha : a ≠ i) :
    c ≤ pairCost F.d (w i) (w a) (μ i) (μ a) := by
  obtain ⟨m, between, mean⟩ := exists_weighted_mean (hw i) (hw a) (le_of_lt (best a ha))
  have hm := F.ordConnected_meanSpace _ (hμ a) _ (hμ i) between
  have bound := le_of_tie (ν := fun k => if k = i ∨ k = a then m else μ k) best lower
    (fun k => iteInduction (motive := (· ∈ F.meanSpace)) (fun _ => hm) fun _ => hμ k) ha (by simp)
  rw [sum_eq_add_add _ ha, sum_eq_zero fun k => ite_eq_left_iff.2 fun second =>
    ite_eq_left_iff.2 fun first => by
      rw [if_neg (not_or.2 ⟨first, second⟩), F.d_self, mul_zero]] at bound
  simpa [pairCost_eq _ (hw i) (hw a) mean] using bound

theorem isGLB_of_isLeast_pairCost
    (least : IsLeast ((fun a => pairCost F.d (w i) (w a) (μ i) (μ a)) '' {a | a ≠ i}) c) :
    IsGLB ((fun ν => ∑ a, w a * F.d (μ a) (ν a)) '' Alt F μ) c := by
  constructor
  · rintro _ ⟨ν, hν, rfl⟩
    obtain ⟨a, ha, bound⟩ := exists_pairCost_le hμ best hw hν
    calc c ≤ pairCost F.d (w i) (w a) (μ i) (μ a) := least.2 _ ⟨a, ha, rfl⟩
      _ ≤ ∑ a, w a * F.d (μ a) (ν a) := bound
  · intro b lower
    obtain ⟨a, ha, rfl⟩ := least.1
    exact le_pairCost hμ best hw (fun ν hν => lower _ ⟨ν, hν, rfl⟩) ha

theorem isLeast_transportCost (hK : 2 ≤ K) :
    IsLeast ((fun a => pairCost F.d (w i) (w a) (μ i) (μ a)) '' {a | a ≠ i})
      (transportCost F μ w) := by
  obtain ⟨c, least⟩ := exists_isLeast_ne hK i fun a => pairCost F.d (w i) (w a) (μ i) (μ a)
  rwa [transportCost, (isGLB_of_isLeast_pairCost hμ best hw least).sInf_eq]

end BestArm
