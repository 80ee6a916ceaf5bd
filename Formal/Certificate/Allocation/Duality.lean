module

public import Formal.BestArm.OptimalWeights
public import Formal.Foundation.Order.Tactic

/-!
# Allocations: bounds on the characteristic time

Any weights bound it from above, and any means at which the best arm meets the others bound it from
below. Both bounds are attained at the optimum.
-/

@[expose] public section

namespace Formal.Certificate.Allocation

open BestArm Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat} {F : ExpFamily ℝ} {μ w m : Fin K → ℝ} {i : Fin K}
  (hK : 2 ≤ K) (hμ : IsModel F μ) (best : IsBestArm μ i)

include hK hμ best

private theorem attained : 0 < characteristicTime F μ ∧
    IsGreatest (transportCost F μ '' simplex K) (characteristicTime F μ)⁻¹ := by
  obtain ⟨D, hD⟩ := exists_isLeast_ne hK i fun a => F.d (μ i) (μ a)
  obtain ⟨y, hy, root⟩ := exists_ratioSum_eq_one hμ best hD
  have C := certificate_of_root hμ best hD hy root
  exact ⟨C.characteristicTime_pos, C.isGreatest_inv⟩

/-- `T* ≤ 1 / c(w)`. -/
theorem characteristicTime_le (hw : w ∈ simplex K) (pos : 0 < transportCost F μ w) :
    characteristicTime F μ ≤ (transportCost F μ w)⁻¹ := by
  obtain ⟨-, -, greatest⟩ := attained hK hμ best
  have below := greatest _ ⟨w, hw, rfl⟩
  calc characteristicTime F μ = 1 / (characteristicTime F μ)⁻¹ := by ring
    _ ≤ 1 / transportCost F μ w := by gcongr
    _ = (transportCost F μ w)⁻¹ := by ring

/-- With `p a` and `q a` the divergences from the best arm and from arm `a` to `m a`,
`T* ≥ (∑ 1 / q) / max 1 (∑ p / q)`. -/
theorem le_characteristicTime (hm : ∀ a, a ≠ i → m a ∈ F.meanSpace)
    (pos : ∀ a, a ≠ i → 0 < F.d (μ a) (m a)) :
    (∑ a, if a = i then 0 else 1 / F.d (μ a) (m a)) /
      max 1 (∑ a, if a = i then 0 else F.d (μ i) (m a) / F.d (μ a) (m a)) ≤
        characteristicTime F μ := by
  obtain ⟨time_pos, ⟨w, hw, optimal⟩, -⟩ := attained hK hμ best
  let R := ∑ a, if a = i then 0 else F.d (μ i) (m a) / F.d (μ a) (m a)
  have term (a : Fin K) (ha : a ≠ i) : transportCost F μ w * (1 / F.d (μ a) (m a)) ≤
      w i * (F.d (μ i) (m a) / F.d (μ a) (m a)) + w a := by
    have apart := pos a ha
    have pair := calc
      transportCost F μ w ≤ pairCost F.d (w i) (w a) (μ i) (μ a) :=
        (isLeast_transportCost hμ best hw.1 hK).2 _ ⟨a, ha, rfl⟩
      _ ≤ w i * F.d (μ i) (m a) + w a * F.d (μ a) (m a) :=
        pairCost_le (hw.1 i) (hw.1 a) (hμ i) (hμ a) (le_of_lt (best a ha)) (hm a ha)
    calc _ ≤ (w i * F.d (μ i) (m a) + w a * F.d (μ a) (m a)) * (1 / F.d (μ a) (m a)) := by gcongr
      _ = _ := by deduce [ne_of_gt apart]
  have others : 0 ≤ ∑ a, if a = i then 0 else w a :=
    sum_nonneg fun a => by split <;> first | exact le_refl 0 | exact hw.1 a
  rw [div_le_iff (lt_of_lt_of_le zero_lt_one (le_max_left _ _)), mul_comm, ← div_le_iff time_pos,
    div_eq_mul_inv, mul_comm, ← optimal]
  calc transportCost F μ w * ∑ a, (if a = i then 0 else 1 / F.d (μ a) (m a))
      ≤ w i * R + (∑ a, if a = i then 0 else w a) * 1 := by
        rw [mul_one, mul_sum, mul_sum, ← sum_add_distrib]
        refine sum_le_sum fun a => ?_
        split
        · simp only [mul_zero, add_zero, le_refl]
        · exact term a ‹_›
    _ ≤ w i * max 1 R + (∑ a, if a = i then 0 else w a) * max 1 R := by
        have weight := hw.1 i
        gcongr
        · exact le_max_right _ _
        · exact le_max_left _ _
    _ = max 1 R := by rw [← add_mul, ← sum_eq_add_sum_ite, hw.2, one_mul]

end Formal.Certificate.Allocation
