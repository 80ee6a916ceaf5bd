module

public import Formal.BestArm.PairCost
public import Formal.BestArm.Stopping.Defs
public import Formal.Foundation.Measure.OpenSets
public import Formal.Foundation.Statistics.ExpFamily.Likelihood

/-!
# When one arm beats another

The statistic grows as the two means move apart (`pairCost_le_pairCost`). If an arm beats one that
is truly no worse, the rewards of the two deviate from their true means by as much in all
(`Separated.exists_deviates`). That an arm is declared is a measurable event.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {F : ExpFamily ℝ} {K t n m : Nat} {p q r p' q' u v x y β γ σ : ℝ}

/-- The pair cost grows as the means move apart. -/
theorem pairCost_le_pairCost (hu : 0 ≤ u) (hv : 0 ≤ v) (hp' : p' ∈ F.meanSpace)
    (hq' : q' ∈ F.meanSpace) (low : q' ≤ q) (middle : q ≤ p) (high : p ≤ p') :
    pairCost F.d u v p q ≤ pairCost F.d u v p' q' := by
  have inside := F.ordConnected_meanSpace q' hq' p' hp'
  have hp : p ∈ F.meanSpace := inside ⟨by linarith, high⟩
  have hq : q ∈ F.meanSpace := inside ⟨low, by linarith⟩
  obtain ⟨z, between, mean⟩ := exists_weighted_mean hu hv (show q' ≤ p' by linarith)
  have hz := inside between
  obtain ⟨a, ha, below, left⟩ : ∃ a ∈ F.meanSpace, a ≤ z ∧ F.d p a ≤ F.d p' z := by
    rcases le_total (a := p) (b := z) with le | le
    · exact ⟨p, hp, le, by simpa using F.d_nonneg hp' hz⟩
    · exact ⟨z, hz, le_refl z, by
        deduce [F.d_add_d_le (p := p') hp hz (by sign), F.d_nonneg hp' hp]⟩
  obtain ⟨b, hb, above, right⟩ : ∃ b ∈ F.meanSpace, z ≤ b ∧ F.d q b ≤ F.d q' z := by
    rcases le_total (a := z) (b := q) with le | le
    · exact ⟨q, hq, le, by simpa using F.d_nonneg hq' hz⟩
    · have := F.d_add_d_le (p := q') hq hz
        (by deduce [mul_nonneg (sub_nonneg.2 le) (sub_nonneg.2 low)])
      exact ⟨z, hz, le_refl z, by deduce [this, F.d_nonneg hq' hq]⟩
  calc pairCost F.d u v p q ≤ u * F.d p a + v * F.d q b :=
        pairCost_le_of_swap hu hv hp hq middle ha hb (by linarith only [below, above])
    _ ≤ u * F.d p' z + v * F.d q' z := by gcongr
    _ = pairCost F.d u v p' q' := (pairCost_eq _ hu hv mean).symm

/-! ## Deviations -/

/-- `n` rewards that total `x` have an average at or beyond the mean `q`, which lies on the side `σ`
of the true mean `p`. No deviation, `q = p`, is always allowed. -/
structure Deviates (F : ExpFamily ℝ) (σ p : ℝ) (n : Nat) (x q : ℝ) : Prop where
  /-- `q` is a mean of the family. -/
  mem : q ∈ F.meanSpace
  /-- It lies on the side `σ` of `p`, and the average lies beyond it. -/
  beyond : q = p ∨ 0 < σ * (q - p) ∧ 0 ≤ σ * (x - n * q)

theorem Deviates.le_logRatio (deviates : Deviates F σ p n x q) (hp : p ∈ F.meanSpace) :
    n * F.d q p ≤ F.logRatio p q n x := by
  have aligned : 0 ≤ (q - p) * (x - n * q) := by
    rcases deviates.beyond with same | ⟨side, beyond⟩
    · simp [same, le_refl]
    · exact le_of_mul_le_mul_left (by deduce [mul_nonneg (le_of_lt side) beyond])
        (sq_pos_of_ne_zero (a := σ) fun zero => by simp [zero, lt_irrefl] at side)
  simpa only [F.logRatio_eq, add_zero] using
    add_le_add (le_refl (n * F.d q p)) (F.param_sub_mul_nonneg deviates.mem hp aligned)

theorem Separated.exists_deviates (separated : Separated F β n m x y) (hp : p ∈ F.meanSpace)
    (hq : q ∈ F.meanSpace) (le : p ≤ q) : ∃ p' q', Deviates F 1 p n x p' ∧
      Deviates F (-1) q m y q' ∧ β < n * F.d p' p + m * F.d q' q := by
  obtain ⟨a, ha, b, hb, less, high, low, large⟩ := separated
  obtain ⟨p', z, first, hz, below, left⟩ :
      ∃ p' z, Deviates F 1 p n x p' ∧ z ∈ F.meanSpace ∧ z ≤ p ∧ F.d a z = F.d p' p := by
    by_cases up : p < a
    · exact ⟨a, p, ⟨ha, .inr ⟨by rwa [one_mul, sub_pos],
        by rw [one_mul, sub_nonneg]; exact le_of_lt high⟩⟩, hp, le_refl p, rfl⟩
    · exact ⟨p, a, ⟨hp, .inl rfl⟩, ha, not_lt.1 up, by simp⟩
  obtain ⟨q', z', second, hz', above, right⟩ :
      ∃ q' z, Deviates F (-1) q m y q' ∧ z ∈ F.meanSpace ∧ q ≤ z ∧ F.d b z = F.d q' q := by
    by_cases down : b < q
    · exact ⟨b, q, ⟨hb, .inr (by deduce [down, low])⟩, hq, le_refl q, rfl⟩
    · exact ⟨q, b, ⟨hq, .inl rfl⟩, hb, not_lt.1 down, by simp⟩
  refine ⟨p', q', first, second, lt_of_lt_of_le large ?_⟩
  rw [← left, ← right]
  exact pairCost_le_of_swap (natCast_nonneg n) (natCast_nonneg m) ha hb (le_of_lt less) hz hz'
    (le_trans below (le_trans le above))

/-! ## Beating and declaring -/

theorem Separated.mono (separated : Separated F γ n m x y) (le : β ≤ γ) : Separated F β n m x y :=
  have ⟨p, hp, q, hq, less, high, low, large⟩ := separated
  ⟨p, hp, q, hq, less, high, low, lt_of_le_of_lt le large⟩

theorem Separated.average_lt (separated : Separated F β n m x y) (hn : 0 < n) (hm : 0 < m) :
    y / m < x / n := by
  obtain ⟨p, -, q, -, less, high, low, -⟩ := separated
  exact lt_trans ((div_lt_iff (natCast_pos hm)).2 (by rwa [mul_comm]))
    (lt_trans less ((lt_div_iff (natCast_pos hn)).2 (by rwa [mul_comm])))

variable {h : History ℝ K t} {a b : Fin K}

theorem Beats.count_pos (beats : Beats F β h a b) : 0 < count h a ∧ 0 < count h b := by
  obtain ⟨p, -, q, -, -, high, low, -⟩ := beats
  constructor <;> refine Nat.pos_of_ne_zero fun unseen => ?_
  · simp [unseen, total_eq_zero unseen, lt_irrefl] at high
  · simp [unseen, total_eq_zero unseen, lt_irrefl] at low

theorem Beats.average_lt (beats : Beats F β h a b) :
    total h b / count h b < total h a / count h a :=
  Separated.average_lt beats beats.count_pos.1 beats.count_pos.2

/-- An arm that is declared at one threshold is declared at any lower one. -/
theorem DeclaresBy.mono {β γ : Nat → Nat → ℝ} (declares : DeclaresBy F γ h a)
    (le : ∀ n m, 0 < n → 0 < m → n + m ≤ t → β n m ≤ γ n m) : DeclaresBy F β h a :=
  fun b other => Separated.mono (declares b other) (le _ _ (declares b other).count_pos.1
    (declares b other).count_pos.2 (count_add_count_le other.symm h))

theorem measurableSet_declaresBy (F : ExpFamily ℝ) (β : Nat → Nat → ℝ) (a : Fin K) :
    MeasurableSet {h : History ℝ K t | DeclaresBy F β h a} := by
  refine .forall_fin fun b => .imp (.const _) (measurableSet_of_count a
    (p := fun n h => Separated F (β n (count h b)) n (count h b) (total h a) (total h b))
    fun n => measurableSet_of_count b
      (p := fun m h => Separated F (β n m) n m (total h a) (total h b)) fun m => ?_)
  refine measurable_pi (f := fun h : History ℝ K t => total h) measurable_total
    (measurableSet_of_nhdsPi (p := fun S => Separated F (β n m) n m (S a) (S b)) ?_)
  rintro S ⟨p, hp, q, hq, less, high, low, large⟩
  exact (((hasLimit_nhdsPi S a).eventually_gt high).and
    ((hasLimit_nhdsPi S b).eventually_lt low)).mono
    fun _ near => ⟨p, hp, q, hq, less, near.1, near.2, large⟩

end BestArm
