module

public import Formal.BestArm.Blend
import Formal.Foundation.Calculus.Tactic

/-!
# The function $F_\mu$

Let `D` be the least divergence from the best arm to another. On `[0, D)` the function `ratioSum` is
continuous and strictly increasing, starts at `0` and tends to infinity. So it takes the value `1`
(`exists_ratioSum_eq_one`).
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat} {F : ExpFamily ℝ} {μ : Fin K → ℝ} {i a : Fin K} {D x y : ℝ}

@[simp] theorem relativeWeight_self : relativeWeight F μ i i y = 1 := if_pos rfl

theorem relativeWeight_of_ne (ha : a ≠ i) :
    relativeWeight F μ i a = invFunOn (g F.d (μ i) (μ a)) (Ici 0) :=
  funext fun _ => if_neg ha

theorem ratioSum_eq (y : ℝ) : ratioSum F μ i y =
    ∑ a, if a = i then 0 else ratio F (μ i) (μ a) (relativeWeight F μ i a y) := rfl

variable (hμ : IsModel F μ) (best : IsBestArm μ i)
include hμ best

theorem relativeWeight_g (ha : a ≠ i) (hx : 0 ≤ x) :
    relativeWeight F μ i a (g F.d (μ i) (μ a) x) = x := by
  rw [relativeWeight_of_ne ha, (strictMonoOn_g (hμ i) (hμ a) (best a ha)).invFunOn_apply hx]

theorem ratioSum_zero : ratioSum F μ i 0 = 0 := by
  refine (ratioSum_eq 0).trans (sum_eq_zero fun a => ite_eq_left_iff.2 fun ha => ?_)
  have start := relativeWeight_g hμ best ha (le_refl 0)
  rw [g_zero] at start
  rw [start, ratio_zero]

variable (hD : IsLeast ((fun a => F.d (μ i) (μ a)) '' {a | a ≠ i}) D)
include hD

private theorem subset_image_g (ha : a ≠ i) : Ico 0 D ⊆ g F.d (μ i) (μ a) '' Ici 0 := by
  rw [image_g (hμ i) (hμ a) (best a ha)]
  exact fun _ hy => ⟨hy.1, lt_of_lt_of_le hy.2 (hD.2 _ ⟨a, ha, rfl⟩)⟩

theorem relativeWeight_spec (ha : a ≠ i) (hy : y ∈ Ico 0 D) :
    0 ≤ relativeWeight F μ i a y ∧ g F.d (μ i) (μ a) (relativeWeight F μ i a y) = y := by
  rw [relativeWeight_of_ne ha]
  exact invFunOn_spec (subset_image_g hμ best hD ha hy)

theorem relativeWeight_nonneg (hy : y ∈ Ico 0 D) (a : Fin K) : 0 ≤ relativeWeight F μ i a y := by
  by_cases ha : a = i
  · simpa [ha] using zero_le_one
  · exact (relativeWeight_spec hμ best hD ha hy).1

theorem sum_relativeWeight_pos (hy : y ∈ Ico 0 D) : 0 < ∑ a, relativeWeight F μ i a y :=
  calc 0 < relativeWeight F μ i i y := by simpa using zero_lt_one
    _ ≤ ∑ a, relativeWeight F μ i a y := single_le_sum (relativeWeight_nonneg hμ best hD hy) i

private theorem strictMonoOn_term (ha : a ≠ i) :
    StrictMonoOn (fun y => ratio F (μ i) (μ a) (relativeWeight F μ i a y)) (Ico 0 D) := by
  intro y hy z hz less
  obtain ⟨nonneg, value⟩ := relativeWeight_spec hμ best hD ha hy
  obtain ⟨nonneg', value'⟩ := relativeWeight_spec hμ best hD ha hz
  refine strictMonoOn_ratio (hμ i) (hμ a) (best a ha) _ nonneg _ nonneg' ?_
  rwa [← (strictMonoOn_g (hμ i) (hμ a) (best a ha)).lt_iff_lt nonneg nonneg', value, value']

theorem strictMonoOn_ratioSum : StrictMonoOn (ratioSum F μ i) (Ico 0 D) := by
  intro y hy z hz less
  obtain ⟨s, (hs : s ≠ i), -⟩ := hD.1
  rw [ratioSum_eq, ratioSum_eq]
  refine sum_lt_sum (fun a => ?_) s ?_
  · split
    · exact le_refl 0
    · exact le_of_lt (strictMonoOn_term hμ best hD ‹_› y hy z hz less)
  · simpa only [if_neg hs] using strictMonoOn_term hμ best hD hs y hy z hz less

theorem continuousOn_ratioSum : ContinuousOn (ratioSum F μ i) (Ico 0 D) := by
  refine continuousOn_sum fun a => ?_
  by_cases ha : a = i
  · simpa only [if_pos ha] using continuousOn_const 0
  · have inverse := ((strictMonoOn_g (hμ i) (hμ a) (best a ha)).continuousOn_invFunOn
      ordConnected_Ici).mono (subset_image_g hμ best hD ha)
    rw [← relativeWeight_of_ne ha] at inverse
    simp only [if_neg ha]
    exact (continuousOn_ratio (hμ i) (hμ a) (best a ha)).comp inverse
      fun y hy => (relativeWeight_spec hμ best hD ha hy).1

/-- The term of an arm that attains `D` is unbounded. -/
private theorem exists_lt_ratioSum (M : ℝ) : ∃ y ∈ Ico 0 D, M < ratioSum F μ i y := by
  obtain ⟨s, (hs : s ≠ i), attained⟩ := hD.1
  obtain ⟨x, hx, large⟩ := exists_lt_ratio (hμ i) (hμ s) (best s hs) M
  have hy : g F.d (μ i) (μ s) x ∈ Ico 0 D := by
    rw [← attained]
    exact g_mem_Ico (hμ i) (hμ s) (best s hs) hx
  refine ⟨_, hy, ?_⟩
  rw [ratioSum_eq]
  refine lt_of_lt_of_le ?_ (single_le_sum (fun a => ?_) s)
  · rwa [if_neg hs, relativeWeight_g hμ best hs hx]
  · split
    · exact le_refl 0
    · exact ratio_nonneg (hμ i) (hμ a) (best a ‹_›) (relativeWeight_spec hμ best hD ‹_› hy).1

theorem ratioSum_tendsto_top (M : ℝ) :
    ∃ y₀ ∈ Ico 0 D, ∀ y ∈ Ioo y₀ D, M < ratioSum F μ i y := by
  obtain ⟨y₀, mem, large⟩ := exists_lt_ratioSum hμ best hD M
  refine ⟨y₀, mem, fun y ⟨above, below⟩ => ?_⟩
  calc M < ratioSum F μ i y₀ := large
    _ < ratioSum F μ i y :=
      strictMonoOn_ratioSum hμ best hD y₀ mem y ⟨by linarith only [mem.1, above], below⟩ above

theorem exists_ratioSum_eq_one : ∃ y ∈ Ico 0 D, ratioSum F μ i y = 1 := by
  obtain ⟨z, hz, large⟩ := exists_lt_ratioSum hμ best hD 1
  have inside : Icc 0 z ⊆ Ico 0 D := fun _ hy => ⟨hy.1, lt_of_le_of_lt hy.2 hz.2⟩
  obtain ⟨y, hy, root⟩ := intermediate_value hz.1 ((continuousOn_ratioSum hμ best hD).mono inside)
    (by simpa only [ratioSum_zero hμ best] using zero_le_one) (le_of_lt large)
  exact ⟨y, inside hy, root⟩

end BestArm
