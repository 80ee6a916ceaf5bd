module

public import Formal.Foundation.Measure.Pi
public import Formal.VapnikChervonenkis.Bounds.Capacity
public import Formal.VapnikChervonenkis.Bounds.ErrorSets
public import Formal.VapnikChervonenkis.Bounds.GhostSample
public import Formal.VapnikChervonenkis.Bounds.Margin.Cover

/-!
# A tail bound for margins

If `v` is within `1 / 2` of `w / ρ` on a point, the loss "`v` has a margin below `1 / 2`" lies
between "`w` has no positive margin" and "`w` has a margin below `ρ`". So the exchange argument
applies to the perceptron cover (`measureReal_margin_le`). All losses are cut to the ball of radius
`R`, since the argument ranges over every ghost sample and not only almost every one.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal
open scoped NatExponent

variable {ℝ V Z : Type} [Reals ℝ] [InnerProductSpace ℝ V] {m J : Nat} {R ρ ε : ℝ}

private theorem margin_between {w v : V} {p : V × Bool} (hρ : 0 < ρ)
    (near : |⟪ρ⁻¹ • w, p.1⟫ - ⟪v, p.1⟫| < 1 / 2) :
    (margin w p ≤ 0 → margin v p < 1 / 2) ∧ (margin v p < 1 / 2 → margin w p < ρ) := by
  have close : |margin w p / ρ - margin v p| < 1 / 2 := by
    rw [inner_smul_left, mul_comm, ← div_eq_mul_inv] at near
    rw [margin, margin, ← mul_div_assoc', ← mul_sub, labelSign]
    split
    · rwa [one_mul]
    · rwa [neg_mul, one_mul, abs_neg]
  have nonpos := div_le_iff (a := margin w p) (b := 0) hρ
  have below := div_lt_iff (a := margin w p) (b := 1) hρ
  generalize margin w p / ρ = t at close nonpos below
  deduce [abs_lt.1 close, nonpos, below]

private theorem exists_walk_between (d : DoubleSample (V × Bool) m) {w : V} (hρ : 0 < ρ)
    (short : 4 * (R * ‖w‖ / ρ) ^ 2 ≤ J) : ∃ v ∈ walks R m J,
      let loss : V × Bool → ℝ := indicatorLoss {p | ‖p.1‖ ≤ R ∧ margin (v d) p < 1 / 2}
      empiricalRisk (indicatorLoss {p | ‖p.1‖ ≤ R ∧ margin w p ≤ 0}) d.2 ≤ empiricalRisk loss d.2 ∧
      empiricalRisk loss d.1 ≤ marginError w ρ d.1 := by
  obtain ⟨v, hv, near⟩ := exists_walk_near (R := R) (J := J) d (w := ρ⁻¹ • w) <| by
    rwa [norm_smul, abs_of_nonneg (by sign), mul_comm ρ⁻¹, ← mul_assoc, ← div_eq_mul_inv]
  rw [marginError, ← empiricalRisk_indicatorLoss]
  refine ⟨v, hv, empiricalRisk_indicatorLoss_le fun i ⟨ball, wrong⟩ => ?_,
    empiricalRisk_indicatorLoss_le fun i ⟨ball, narrow⟩ => ?_⟩
  · exact ⟨ball, (margin_between hρ (near i _ (.inr rfl) ball)).1 wrong⟩
  · exact (margin_between hρ (near i _ (.inl rfl) ball)).2 narrow

variable [MeasurableSpace V] (inner : Measurable fun p : V × V => ⟪p.1, p.2⟫)

private theorem measurable_labelSign : Measurable (labelSign : Bool → ℝ) := measurable_of_discrete _

include inner

theorem measurable_margin (w : V) : Measurable (margin w) :=
  (measurable_labelSign.comp measurable_snd).mul
    (inner.comp (measurable_const.prodMk measurable_fst))

theorem measurableSet_norm_le (R : ℝ) : MeasurableSet {p : V × Bool | ‖p.1‖ ≤ R} := by
  refine ((MeasurableSet.const (0 ≤ R)).and (measurableSet_le
    (inner.comp (measurable_fst.prodMk measurable_fst)) (measurable_const (b := R ^ 2)))).congr
    fun p => ?_
  simp only [Set.mem_setOf, inner_self]
  exact ⟨fun ⟨nonneg, square⟩ => le_of_sq_le_sq square nonneg,
    fun ball => ⟨le_trans (norm_nonneg _) ball, pow_le_pow_left (norm_nonneg _) ball 2⟩⟩

private theorem measurable_walk_loss {v : DoubleSample (V × Bool) m → V} (hv : v ∈ walks R m J) :
    Measurable fun q : DoubleSample (V × Bool) m × (V × Bool) =>
      indicatorLoss (ℝ := ℝ) {p | ‖p.1‖ ≤ R ∧ margin (v q.1) p < 1 / 2} q.2 :=
  measurable_const.indicator
    (s := {q : DoubleSample (V × Bool) m × (V × Bool) | ‖q.2.1‖ ≤ R ∧ margin (v q.1) q.2 < 1 / 2})
    (.and (measurable_snd (measurableSet_norm_le inner R)) (measurableSet_lt
      ((measurable_labelSign.comp measurable_snd.snd).mul (measurable_inner_walk inner hv))
      measurable_const))

variable {P : Measure ℝ (V × Bool)} [IsProbabilityMeasure P]

/-- The chance that some weights, with some margin, have a risk `ε` above their margin error. -/
theorem measureReal_margin_le (bounded : ∀ᵐ p ∂P, ‖p.1‖ ≤ R) (hε : 0 ≤ ε) (m J : Nat) :
    (P.iid m).real {z | ∃ (w : V) (ρ : ℝ), 0 < ρ ∧ 4 * (R * ‖w‖ / ρ) ^ 2 ≤ J ∧
      marginError w ρ z + ε ≤ P.real {p | margin w p ≤ 0}} ≤
      (4 * m + 1 : ℝ) ^ J * exp (-(m * ε ^ 2 / 2)) := by
  let cover := walks (V := V) (Y := Bool) R m J
  rw [show (4 * m + 1 : ℝ) ^ J = cover.length by simp [cover, length_walks]]
  refine measureReal_le_of_invariant_family
    (fun k d => indicatorLoss {p | ‖p.1‖ ≤ R ∧ margin (cover.get k d) p < 1 / 2})
    (fun k => measurable_walk_loss inner (cover.get_mem k))
    (fun _ _ _ => by rw [indicatorLoss, Set.indicator]; split <;> simp [le_refl, zero_le_one])
    (fun σ d k => ?_) hε ?_
  · obtain ⟨k', same⟩ := List.get_of_mem (exchange_mem_walks σ (cover.get_mem k))
    exact ⟨k', by rw [show cover.get k' = _ from same]⟩
  · rintro z ⟨w, ρ, hρ, short, large⟩
    have wrong := (measurableSet_norm_le inner R).and
      (measurableSet_le (measurable_margin inner w) (measurable_const (b := 0)))
    have cut : P.real {p | margin w p ≤ 0} ≤ P.real {p | ‖p.1‖ ≤ R ∧ margin w p ≤ 0} :=
      bounded.measureReal_mono fun _ => And.intro
    refine ⟨_, (isZeroOneLoss_indicatorLoss wrong).isLoss, fun z' => ?_⟩
    obtain ⟨v, hv, ghost, sample⟩ := exists_walk_between (z, z') hρ short
    obtain ⟨k, rfl⟩ := List.get_of_mem (l := cover) hv
    refine ⟨k, ?_⟩
    rw [risk_indicatorLoss wrong]
    dsimp only at ghost sample
    deduce [large, cut, ghost, sample]

/-- Whichever answer the classifier gives on the hyperplane, its errors have no positive margin. -/
theorem risk_misclassification_le (w : V) :
    risk P (misclassification {x | 0 < ⟪w, x⟫}) ≤ P.real {p | margin w p ≤ 0} ∧
    risk P (misclassification {x | 0 ≤ ⟪w, x⟫}) ≤ P.real {p | margin w p ≤ 0} := by
  have score : Measurable fun x : V => ⟪w, x⟫ := inner.comp (measurable_const.prodMk measurable_id)
  have bound {A : Set V} (hA : MeasurableSet A) (side : ∀ x, (x ∈ A → 0 ≤ ⟪w, x⟫) ∧
      (x ∉ A → ⟪w, x⟫ ≤ 0)) : risk P (misclassification A) ≤ P.real {p | margin w p ≤ 0} := by
    have errors := measurableSet_eq (isZeroOneLoss_misclassification (ℝ := ℝ) hA).1
      (measurable_const (b := 1))
    rw [misclassification, risk_indicatorLoss (errors.congr fun _ => indicatorLoss_eq_one)]
    refine measureReal_mono fun ⟨x, y⟩ => ?_
    cases y <;> simp only [Set.mem_setOf, margin, labelSign, if_true, Bool.false_eq_true, if_false]
    all_goals deduce [side x]
  exact ⟨bound (measurableSet_lt measurable_const score) fun _ => ⟨le_of_lt, not_lt.1⟩,
    bound (measurableSet_le measurable_const score)
      fun _ => ⟨id, fun negative => le_of_lt (not_le.1 negative)⟩⟩

end VapnikChervonenkis.Bounds
