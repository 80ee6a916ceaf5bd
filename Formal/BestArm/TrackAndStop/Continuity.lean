module

public import Formal.BestArm.Stopping.Separation
public import Formal.BestArm.Strategy.LowerBound
public import Formal.BestArm.TrackAndStop.Defs

/-!
# The optimal weights are continuous

The root of a strictly increasing function is trapped by the signs on either side of it, and these
signs persist when the function moves a little. That makes $x_a(y)$ continuous in the model and `y`,
then the root $y^*$ of $F_\mu$ continuous in the model, and so the weights.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set ExpFamily Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat} {F : ExpFamily ℝ} {μ : Fin K → ℝ} {i a : Fin K} {x y : ℝ}

theorem optimalWeights_of_not (h : ¬(IsModel F μ ∧ ∃ i, IsBestArm μ i)) :
    optimalWeights F μ = fun _ => (1 / K : ℝ) :=
  dif_neg fun ⟨_, model, best, _⟩ => h ⟨model, best⟩

theorem optimalWeights_mem_simplex (hK : 0 < K) (μ : Fin K → ℝ) :
    optimalWeights F μ ∈ simplex K := by
  unfold optimalWeights
  split
  next h => exact h.choose_spec.2.2.1
  next => exact ⟨fun _ => by sign, by rw [sum_const, mul_div_cancel _ (ne_of_gt (natCast_pos hK))]⟩

/-- `y` is in the domain of $F_\mu$. -/
private def IsLevel (F : ExpFamily ℝ) (μ : Fin K → ℝ) (i : Fin K) (y : ℝ) : Prop :=
  0 ≤ y ∧ ∀ a, a ≠ i → y < F.d (μ i) (μ a)

/-- What Theorem 5 says of the root $y^*$. -/
private structure IsRoot (F : ExpFamily ℝ) (μ : Fin K → ℝ) (i : Fin K) (y : ℝ) : Prop where
  level : IsLevel F μ i y
  signs : ∀ z, IsLevel F μ i z → (ratioSum F μ i z < 1 ↔ z < y) ∧ (1 < ratioSum F μ i z ↔ y < z)
  room : ∀ b > y, ∃ z, IsLevel F μ i z ∧ y < z ∧ z < b
  pos : 0 < ∑ k, relativeWeight F μ i k y
  formula : ∀ a, optimalWeights F μ a = relativeWeight F μ i a y / ∑ k, relativeWeight F μ i k y

section

variable (hμ : IsModel F μ) (best : IsBestArm μ i)
include hμ best

theorem isOptimal_optimalWeights (hK : 2 ≤ K) : IsOptimal F μ (optimalWeights F μ) := by
  obtain ⟨w, hw, attained⟩ := (characteristicTime_spec hK hμ best).2.1
  have found : ∃ w, IsModel F μ ∧ (∃ i, IsBestArm μ i) ∧ IsOptimal F μ w :=
    ⟨w, hμ, ⟨i, best⟩, hw, fun v hv =>
      attained ▸ (characteristicTime_spec hK hμ best).2.2 _ ⟨v, hv, rfl⟩⟩
  rw [optimalWeights, dif_pos found]
  exact found.choose_spec.2.2

theorem pairCost_optimalWeights (hK : 2 ≤ K) (ha : a ≠ i) :
    pairCost F.d (optimalWeights F μ i) (optimalWeights F μ a) (μ i) (μ a) =
      (characteristicTime F μ)⁻¹ := by
  have optimal := isOptimal_optimalWeights hμ best hK
  obtain ⟨⟨w, hw, attained⟩, greatest⟩ := (characteristicTime_spec hK hμ best).2
  rw [pairCost_eq_of_isOptimal hμ best optimal ha]
  exact le_antisymm (greatest _ ⟨_, optimal.1, rfl⟩) (by rw [← attained]; exact optimal.2 w hw)

theorem optimalWeights_pos (hK : 2 ≤ K) (a : Fin K) : 0 < optimalWeights F μ a := by
  have nonneg := (isOptimal_optimalWeights hμ best hK).1.1
  refine lt_of_le_of_ne (nonneg a) fun zero => ?_
  have bound {b : Fin K} (hb : b ≠ i) (c : Fin K) :
      0 < optimalWeights F μ i * F.d (μ i) (μ c) + optimalWeights F μ b * F.d (μ b) (μ c) :=
    calc 0 < (characteristicTime F μ)⁻¹ := inv_pos (characteristicTime_spec hK hμ best).1
      _ = _ := (pairCost_optimalWeights hμ best hK hb).symm
      _ ≤ _ := pairCost_le (nonneg i) (nonneg b) (hμ i) (hμ b) (best b hb).le (hμ c)
  by_cases same : a = i
  · obtain ⟨b, hb⟩ := exists_ne hK i
    simpa [← same, ← zero, lt_irrefl] using bound hb b
  · simpa [← zero, lt_irrefl] using bound same i

theorem eventually_isBestArm : (nhdsPi μ).Eventually fun ν => IsModel F ν ∧ IsBestArm ν i := by
  refine (Filter.eventually_forall_fin fun a => ?_).and (Filter.eventually_forall_fin fun a => ?_)
  · obtain ⟨r, hr, ball⟩ := F.isOpen_meanSpace _ (hμ a)
    exact ⟨r, hr, fun _ near => ball _ (near a)⟩
  · by_cases same : a = i
    · exact Filter.of_forall _ fun _ other => absurd same other
    · exact (((hasLimit_nhdsPi μ i).sub (hasLimit_nhdsPi μ a)).eventually_gt
        (sub_pos.2 (best a same))).mono fun _ apart _ => sub_pos.1 apart

private theorem hasLimit_d_blend (ha : a ≠ i) {X : (Fin K → ℝ) → ℝ} (hX : (nhdsPi μ).HasLimit X x)
    (hx : 0 ≤ x) (b : Fin K) :
    (nhdsPi μ).HasLimit (fun ν => F.d (ν b) (blend (ν i) (ν a) (X ν)))
      (F.d (μ b) (blend (μ i) (μ a) x)) :=
  hasLimit_d (hasLimit_nhdsPi μ b) (((hasLimit_nhdsPi μ i).add (hX.mul (hasLimit_nhdsPi μ a))).div
    ((Filter.hasLimit_const _ 1).add hX) (ne_of_gt (by sign))) (hμ b)
    (blend_mem (hμ i) (hμ a) (best a ha) hx)

private theorem hasLimit_g (ha : a ≠ i) (hx : 0 ≤ x) :
    (nhdsPi μ).HasLimit (fun ν => g F.d (ν i) (ν a) x) (g F.d (μ i) (μ a) x) := by
  have const := Filter.hasLimit_const (nhdsPi μ) x
  simp only [g_eq _ hx]
  exact (hasLimit_d_blend hμ best ha const hx i).add
    (const.mul (hasLimit_d_blend hμ best ha const hx a))

private theorem IsLevel.spec (hy : IsLevel F μ i y) (ha : a ≠ i) :
    0 ≤ relativeWeight F μ i a y ∧ ∀ x, 0 ≤ x →
      (g F.d (μ i) (μ a) x < y ↔ x < relativeWeight F μ i a y) ∧
      (y < g F.d (μ i) (μ a) x ↔ relativeWeight F μ i a y < x) := by
  have mono := strictMonoOn_g (hμ i) (hμ a) (best a ha)
  obtain ⟨z, hz, rfl⟩ : y ∈ g F.d (μ i) (μ a) '' Ici 0 := by
    rw [image_g (hμ i) (hμ a) (best a ha)]
    exact ⟨hy.1, hy.2 a ha⟩
  rw [relativeWeight_g hμ best ha hz]
  exact ⟨hz, fun x hx => ⟨mono.lt_iff_lt hx hz, mono.lt_iff_lt hz hx⟩⟩

omit best in
private theorem IsLevel.eventually (hy : IsLevel F μ i y) :
    (nhdsPi μ).Eventually fun ν => IsLevel F ν i y := by
  refine (Filter.of_forall _ fun _ => hy.1).and (Filter.eventually_forall_fin fun a => ?_)
  by_cases same : a = i
  · exact Filter.of_forall _ fun _ other => absurd same other
  · exact ((hasLimit_d (hasLimit_nhdsPi μ i) (hasLimit_nhdsPi μ a) (hμ i) (hμ a)).eventually_gt
      (hy.2 a same)).mono fun _ less _ => less

private theorem exists_root (hK : 2 ≤ K) : ∃ y, IsRoot F μ i y := by
  obtain ⟨D, hD⟩ := exists_isLeast_ne hK i fun a => F.d (μ i) (μ a)
  obtain ⟨y, hy, root⟩ := exists_ratioSum_eq_one hμ best hD
  have level (z : ℝ) : IsLevel F μ i z ↔ z ∈ Ico 0 D := and_congr_right fun _ =>
    ⟨fun less => have ⟨a, ha, attained⟩ := hD.1; by rw [← attained]; exact less a ha,
      fun less a ha => lt_of_lt_of_le less (hD.2 _ ⟨a, ha, rfl⟩)⟩
  have mono := strictMonoOn_ratioSum hμ best hD
  refine ⟨y, (level y).2 hy, fun z hz => ?_, fun b hb => ?_, sum_relativeWeight_pos hμ best hD hy,
    ((certificate_of_root hμ best hD hy root).isOptimal_iff _).1
      (isOptimal_optimalWeights hμ best hK)⟩
  · rw [← root]
    exact ⟨mono.lt_iff_lt ((level z).1 hz) hy, mono.lt_iff_lt hy ((level z).1 hz)⟩
  · obtain ⟨z, above, inside, below⟩ :=
      ((isOpen_Iio.eventually_mem hy.2).and (isOpen_Iio.eventually_mem hb)).exists_gt
    exact ⟨z, (level z).2 ⟨by linarith only [hy.1, above], inside⟩, above, below⟩

end

variable (hμ : IsModel F μ) (best : IsBestArm μ i)
include hμ best

private theorem hasLimit_relativeWeight {Y : (Fin K → ℝ) → ℝ} (hY : (nhdsPi μ).HasLimit Y y)
    (hy : IsLevel F μ i y) (level : (nhdsPi μ).Eventually fun ν => IsLevel F ν i (Y ν))
    (a : Fin K) :
    (nhdsPi μ).HasLimit (fun ν => relativeWeight F ν i a (Y ν)) (relativeWeight F μ i a y) := by
  by_cases ha : a = i
  · simpa [ha] using Filter.hasLimit_const _ 1
  obtain ⟨nonneg, signs⟩ := hy.spec hμ best ha
  have near := ((eventually_isBestArm hμ best).and level).mono
    fun ν h => h.2.spec h.1.1 h.1.2 ha
  refine Filter.hasLimit_of_bounds (fun b below => ?_) fun b above => ?_
  · by_cases hb : 0 ≤ b
    · exact (near.and ((hY.sub (hasLimit_g hμ best ha hb)).eventually_gt
        (sub_pos.2 ((signs b hb).1.2 below)))).mono fun ν h => (h.1.2 b hb).1.1 (sub_pos.1 h.2)
    · exact near.mono fun ν h => by linarith only [hb, h.1]
  · have hb : 0 ≤ b := by linarith only [nonneg, above]
    exact (near.and (((hasLimit_g hμ best ha hb).sub hY).eventually_gt
      (sub_pos.2 ((signs b hb).2.2 above)))).mono fun ν h => (h.1.2 b hb).2.1 (sub_pos.1 h.2)

private theorem hasLimit_ratioSum (hy : IsLevel F μ i y) :
    (nhdsPi μ).HasLimit (fun ν => ratioSum F ν i y) (ratioSum F μ i y) := by
  refine Filter.hasLimit_sum fun a => ?_
  by_cases ha : a = i
  · simpa only [if_pos ha] using Filter.hasLimit_const _ 0
  have weight := hasLimit_relativeWeight hμ best (Filter.hasLimit_const _ y) hy (hy.eventually hμ) a
  have nonneg := (hy.spec hμ best ha).1
  simp only [if_neg ha]
  exact (hasLimit_d_blend hμ best ha weight nonneg i).div
    (hasLimit_d_blend hμ best ha weight nonneg a)
    (ne_of_gt (d_blend_pos (hμ i) (hμ a) (best a ha) nonneg))

theorem hasLimit_optimalWeights (hK : 2 ≤ K) (a : Fin K) :
    (nhdsPi μ).HasLimit (fun ν => optimalWeights F ν a) (optimalWeights F μ a) := by
  have roots (ν : Fin K → ℝ) : ∃ y, IsModel F ν ∧ IsBestArm ν i → IsRoot F ν i y := by
    by_cases h : IsModel F ν ∧ IsBestArm ν i
    · exact (exists_root h.1 h.2 hK).imp fun _ root _ => root
    · exact ⟨0, fun holds => absurd holds h⟩
  choose Y spec using roots
  have near := (eventually_isBestArm hμ best).mono spec
  obtain ⟨level, signs, room, pos, formula⟩ := spec μ ⟨hμ, best⟩
  have root : (nhdsPi μ).HasLimit Y (Y μ) := by
    refine Filter.hasLimit_of_bounds (fun b below => ?_) fun b above => ?_
    · by_cases nonneg : 0 ≤ b
      · have hb : IsLevel F μ i b := ⟨nonneg, fun a ha => lt_trans below (level.2 a ha)⟩
        exact (near.and ((hb.eventually hμ).and ((hasLimit_ratioSum hμ best hb).eventually_lt
          ((signs b hb).1.2 below)))).mono fun ν h => (h.1.signs b h.2.1).1.1 h.2.2
      · exact near.mono fun ν h => lt_of_lt_of_le (not_le.1 nonneg) h.level.1
    · obtain ⟨z, hz, less, below⟩ := room b above
      exact (near.and ((hz.eventually hμ).and ((hasLimit_ratioSum hμ best hz).eventually_gt
        ((signs z hz).2.2 less)))).mono fun ν h => lt_trans ((h.1.signs z h.2.1).2.1 h.2.2) below
  have weight := hasLimit_relativeWeight hμ best root level (near.mono fun _ => IsRoot.level)
  have limit := (weight a).div (Filter.hasLimit_sum weight) (ne_of_gt pos)
  rw [formula]
  exact limit.squeeze limit (near.mono fun ν h => by simp [h.formula a, le_refl])

end BestArm
