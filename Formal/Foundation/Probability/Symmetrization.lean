module

public import Formal.Foundation.Measure.Bounded
public import Formal.Foundation.Probability.Exchange
public import Formal.Foundation.Probability.Rademacher

/-!
# Symmetrization

For a sequence of measurable functions with a common bound, the expected largest deviation of a sum
over the sample and the expected Rademacher average control each other. Both are compared with the
largest gap between two samples, whose law no exchange of points alters.
-/

@[expose] public section

namespace Formal

open Tactic

variable {ℝ α : Type} [Reals ℝ] {mα : MeasurableSpace α} {m : Nat} {f : Nat → α → ℝ} {c : ℝ}
  {P : Measure ℝ α} [IsProbabilityMeasure P]

/-- The most by which the sum of a function of the family over the sample exceeds its mean. -/
noncomputable def largestExcess (P : Measure ℝ α) (f : Nat → α → ℝ) (z : Fin m → α) : ℝ :=
  supremum fun k => ∑ i, (f k (z i) - ∫ x, f k x ∂P)

private noncomputable def largestGap (f : Nat → α → ℝ) (w : DoubleSample α m) : ℝ :=
  supremum fun k => ∑ i, (f k (w.1 i) - f k (w.2 i))

private theorem abs_sub_le_two_mul {a b : ℝ} (ha : |a| ≤ c) (hb : |b| ≤ c) : |a - b| ≤ 2 * c := by
  rw [sub_eq_add_neg, ofNat_succ 1, add_mul, one_mul]
  exact le_trans (abs_add_le _ _) (add_le_add ha (by rwa [abs_neg]))

private theorem bddMeasurable_signed {d : Nat → α → Fin m → ℝ} (hd : ∀ k i, Measurable (d k · i))
    (small : ∀ k x i, |d k x i| ≤ c) (σ : Fin m → Bool) :
    BddMeasurable fun x => supremum fun k => signedSum σ (d k x) :=
  .supremum (f := fun k x => signedSum σ (d k x))
    (fun k => .sum fun i => .ite (.const _) (hd k i).neg (hd k i))
    fun k x => abs_signedSum_le (small k x) σ

variable (hf : ∀ k, Measurable (f k)) (small : ∀ k x, |f k x| ≤ c)

include hf small

/-- The Rademacher average on the sample is a bounded random variable. -/
theorem bddMeasurable_rademacher :
    BddMeasurable fun z : Fin m → α => rademacher fun k i => f k (z i) :=
  .average (bddMeasurable_signed (d := fun k (z : Fin m → α) i => f k (z i))
    (fun k i => (hf k).comp (measurable_pi_apply i)) fun k _ _ => small k _) _

private theorem abs_excess_le (z : Fin m → α) (k : Nat) :
    |∑ i, (f k (z i) - ∫ x, f k x ∂P)| ≤ m * (2 * c) :=
  abs_sum_le_mul fun _ => abs_sub_le_two_mul (small k _) (abs_integral_le_const (hf k) (small k))

/-- The largest excess is a bounded random variable. -/
theorem bddMeasurable_largestExcess : BddMeasurable (largestExcess (m := m) P f) :=
  .supremum (f := fun k (z : Fin m → α) => ∑ i, (f k (z i) - ∫ x, f k x ∂P))
    (fun k => .sum fun i => ((hf k).comp (measurable_pi_apply i)).sub measurable_const)
    fun k z => abs_excess_le hf small z k

/-- The largest excess is at least that of each function. -/
theorem le_largestExcess (z : Fin m → α) (k : Nat) :
    ∑ i, (f k (z i) - ∫ x, f k x ∂P) ≤ largestExcess P f z :=
  le_supremum (fun k => (abs_le.1 (abs_excess_le (P := P) hf small z k)).2) k

private theorem bddMeasurable_exchanged (σ : Fin m → Bool) :
    BddMeasurable fun w : DoubleSample α m =>
      supremum fun k => signedSum σ fun i => f k (w.1 i) - f k (w.2 i) :=
  bddMeasurable_signed (d := fun k (w : DoubleSample α m) i => f k (w.1 i) - f k (w.2 i))
    (fun k i => ((hf k).comp (measurable_fst.eval i)).sub ((hf k).comp (measurable_snd.eval i)))
    (fun k _ _ => abs_sub_le_two_mul (small k _) (small k _)) σ

private theorem bddMeasurable_largestGap : BddMeasurable (largestGap (m := m) f) :=
  bddMeasurable_exchanged hf small fun _ => false

private theorem integral_largestGap :
    ∫ w, largestGap f w ∂(P.iid m).prod (P.iid m) =
      ∫ w, rademacher (fun k i => f k (w.1 i) - f k (w.2 i)) ∂(P.iid m).prod (P.iid m) := by
  simp only [rademacher]
  rw [integral_average (bddMeasurable_exchanged hf small)]
  refine ((average_congr fun σ _ => ?_).trans (average_const (signs_ne_nil m) _)).symm
  conv => rhs; rw [← map_exchange σ]
  rw [integral_map (bddMeasurable_largestGap hf small).measurable (measurable_exchange σ)]
  refine integral_congr fun w => congrArg supremum (funext fun k => sum_congr fun i => ?_)
  cases sign : σ i <;> simp [exchange, sign]
  ring

/-- A signed sum of the centred values is the mean of those of the gaps to a second sample. -/
private theorem signedSum_centred_le (σ : Fin m → Bool) (z : Fin m → α) (k : Nat) :
    signedSum σ (fun i => f k (z i) - ∫ x, f k x ∂P) ≤
      ∫ z', supremum (fun k => signedSum σ fun i => f k (z i) - f k (z' i)) ∂P.iid m := by
  have bounded : BddMeasurable (f k) := ⟨hf k, c, small k⟩
  have term (i : Fin m) :
      BddMeasurable fun x => if σ i then -(f k (z i) - f k x) else f k (z i) - f k x := by
    have gap := (BddMeasurable.const (f k (z i))).sub bounded
    cases σ i
    · exact gap
    · simpa [neg_mul] using gap.const_mul (-1)
  calc signedSum σ (fun i => f k (z i) - ∫ x, f k x ∂P)
      = ∫ z', signedSum σ (fun i => f k (z i) - f k (z' i)) ∂P.iid m := by
        refine (sum_congr fun i => ?_).trans (integral_iid_sum term).symm
        cases σ i <;> simp [integral_neg, integral_sub (integrable_const _) bounded.integrable]
    _ ≤ _ := integral_mono
        (BddMeasurable.sum fun i => (term i).comp (measurable_pi_apply i)).integrable
        ((bddMeasurable_exchanged hf small σ).section z).integrable
        fun z' => signedSum_le_supremum (d := fun k i => f k (z i) - f k (z' i))
          (fun k _ => abs_sub_le_two_mul (small k _) (small k _)) σ k

/-- Symmetrization: the expected largest excess is at most twice the expected Rademacher average. -/
theorem integral_largestExcess_le (m : Nat) :
    ∫ z, largestExcess P f z ∂P.iid m ≤ 2 * ∫ z, rademacher (fun k i => f k (z i)) ∂P.iid m := by
  have gap := bddMeasurable_largestGap (m := m) hf small
  have single := bddMeasurable_rademacher (m := m) hf small
  calc ∫ z, largestExcess P f z ∂P.iid m ≤ ∫ z, (∫ z', largestGap f (z, z') ∂P.iid m) ∂P.iid m :=
        integral_mono (bddMeasurable_largestExcess hf small).integrable
          gap.integral_right.integrable
          fun z => supremum_le (signedSum_centred_le hf small (fun _ => false) z)
    _ = ∫ w, rademacher (fun k i => f k (w.1 i) - f k (w.2 i)) ∂(P.iid m).prod (P.iid m) := by
        rw [← gap.integral_prod, integral_largestGap hf small]
    _ ≤ ∫ w, rademacher (fun k i => f k (w.1 i)) + rademacher (fun k i => f k (w.2 i))
          ∂(P.iid m).prod (P.iid m) :=
        integral_mono (BddMeasurable.average (bddMeasurable_exchanged hf small) _).integrable
          ((single.comp measurable_fst).add (single.comp measurable_snd)).integrable
          fun w => rademacher_sub_le (fun k _ => small k _) fun k _ => small k _
    _ = _ := (single.integral_prod_add single).trans (by ring)

/-- Centring costs at most `c √m`. -/
private theorem rademacher_le_integral (hc : 0 ≤ c) (z : Fin m → α) :
    rademacher (fun k i => f k (z i)) ≤
      ∫ z', rademacher (fun k i => f k (z i) - f k (z' i)) ∂P.iid m + c * sqrt (m : ℝ) := by
  have drift := average_abs_signedSum_le fun _ : Fin m => (1 : ℝ)
  rw [one_pow, sum_const, mul_one] at drift
  refine le_trans ?_ (add_le_add (le_refl _) (mul_le_mul_of_nonneg_left drift hc))
  simp only [rademacher]
  rw [integral_average fun σ => (bddMeasurable_exchanged hf small σ).section z,
    ← average_const_mul, ← average_add]
  refine average_le_average fun σ _ => supremum_le fun k => ?_
  calc signedSum σ (fun i => f k (z i))
      = signedSum σ (fun i => f k (z i) - ∫ x, f k x ∂P) +
          (∫ x, f k x ∂P) * signedSum σ fun _ => 1 := by
        simp only [signedSum, mul_sum, ← sum_add_distrib]
        exact sum_congr fun i => by split <;> ring
    _ ≤ _ := by
        refine add_le_add (signedSum_centred_le hf small σ z k) (le_trans (le_abs_self _) ?_)
        rw [abs_mul]
        exact mul_le_mul_of_nonneg_right (abs_integral_le_const (hf k) (small k)) (abs_nonneg _)

/-- The converse: if `U` bounds every deviation, of either sign, its mean bounds the expected
Rademacher average. -/
theorem integral_rademacher_le (hc : 0 ≤ c) {U : (Fin m → α) → ℝ} (hU : BddMeasurable U)
    (bounds : ∀ k z, |∑ i, (f k (z i) - ∫ x, f k x ∂P)| ≤ U z) :
    ∫ z, rademacher (fun k i => f k (z i)) ∂P.iid m ≤ 2 * ∫ z, U z ∂P.iid m + c * sqrt (m : ℝ) := by
  have double : BddMeasurable fun w : DoubleSample α m =>
      rademacher fun k i => f k (w.1 i) - f k (w.2 i) :=
    .average (bddMeasurable_exchanged hf small) _
  have gap (w : DoubleSample α m) : largestGap f w ≤ U w.1 + U w.2 := supremum_le fun k => by
    have first := (abs_le.1 (bounds k w.1)).2
    have second := (abs_le.1 (bounds k w.2)).1
    rw [sum_sub_distrib] at first second ⊢
    linarith only [first, second]
  calc ∫ z, rademacher (fun k i => f k (z i)) ∂P.iid m
      ≤ ∫ z, (∫ z', rademacher (fun k i => f k (z i) - f k (z' i)) ∂P.iid m) + c * sqrt (m : ℝ)
          ∂P.iid m :=
        integral_mono (bddMeasurable_rademacher hf small).integrable
          (double.integral_right.add (.const _)).integrable (rademacher_le_integral hf small hc)
    _ = ∫ w, largestGap f w ∂(P.iid m).prod (P.iid m) + c * sqrt (m : ℝ) := by
        rw [integral_add double.integral_right.integrable (integrable_const _), integral_const,
          integral_largestGap hf small, double.integral_prod]
    _ ≤ ∫ w, U w.1 + U w.2 ∂(P.iid m).prod (P.iid m) + c * sqrt (m : ℝ) :=
        add_le_add (integral_mono (bddMeasurable_largestGap hf small).integrable
          ((hU.comp measurable_fst).add (hU.comp measurable_snd)).integrable gap) (le_refl _)
    _ = _ := by rw [hU.integral_prod_add hU]; ring

end Formal
