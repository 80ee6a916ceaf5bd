module

public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Measure.Bounded
public import Formal.Foundation.Probability.Hoeffding

/-!
# McDiarmid's inequality

A function of independent draws that no single draw can move by much is concentrated about its mean
(`mcdiarmid`). The proof applies Hoeffding's lemma to one draw at a time.
-/

@[expose] public section

namespace Formal

open ENNReal Tactic
open scoped NatExponent

variable {ℝ α : Type} [Reals ℝ] {mα : MeasurableSpace α} {P : Measure ℝ α} [IsProbabilityMeasure P]
  {m : Nat} {c : ℝ}

/-- Changing one entry changes `F` by at most `c`. -/
def BoundedDifferences (F : (Fin m → α) → ℝ) (c : ℝ) : Prop :=
  ∀ (i : Fin m) (z z' : Fin m → α), (∀ j, j ≠ i → z j = z' j) → F z - F z' ≤ c

private theorem integral_iid_succ {F : (Fin (m + 1) → α) → ℝ} (hF : BddMeasurable F) :
    ∫ z, F z ∂P.iid (m + 1) = ∫ a, (∫ z, F (Fin.cons a z) ∂P.iid m) ∂P := by
  have cons : Measurable fun p : α × (Fin m → α) => Fin.cons p.1 p.2 :=
    measurable_fst.finCons measurable_snd
  have same {g : (Fin (m + 1) → α) → ENNReal ℝ} (hg : Measurable g) :
      ∫⁻ z, g z ∂P.iid (m + 1) = ∫⁻ p, g (Fin.cons p.1 p.2) ∂P.prod (P.iid m) :=
    (lintegral_pi_succ hg).trans (lintegral_prod (hg.comp cons)).symm
  refine Eq.trans ?_ (hF.comp cons).integral_prod
  simp only [integral, same hF.measurable.ofReal, same hF.measurable.neg.ofReal]

/-- Hoeffding's lemma, for a function whose values lie within `c` of each other. -/
private theorem lintegral_exp_le {H : α → ℝ} (hH : BddMeasurable H) (hc : 0 < c)
    (close : ∀ x y, H x - H y ≤ c) (t : ℝ) :
    ∫⁻ x, ofReal (exp (t * (H x - ∫ y, H y ∂P))) ∂P ≤ ofReal (exp ((t * c) ^ 2 / 8)) := by
  obtain ⟨a, -⟩ := (AE.of_forall (μ := P) fun _ => trivial).exists
  have : Nonempty α := ⟨a⟩
  have unit (x : α) : 0 ≤ c⁻¹ * (supremum H - H x) ∧ c⁻¹ * (supremum H - H x) ≤ 1 := by
    have near (y : α) : H y ≤ H x + c := by linarith only [close y x]
    rw [mul_comm, ← div_eq_mul_inv, div_le_iff hc]
    exact ⟨div_nonneg (sub_nonneg.2 (le_supremum near x)) (le_of_lt hc),
      by linarith only [supremum_le near]⟩
  have scaled := ((BddMeasurable.const (supremum H)).sub hH).const_mul c⁻¹
  have moment := integral_exp_le (P := P) scaled.measurable unit (-(t * c))
  have exponent (x : α) : -(t * c) * (c⁻¹ * (supremum H - H x) -
      ∫ y, c⁻¹ * (supremum H - H y) ∂P) = t * (H x - ∫ y, H y ∂P) := by
    rw [integral_const_mul, integral_sub (integrable_const _) hH.integrable, integral_const]
    deduce [ne_of_gt hc]
  simp only [exponent, show (-(t * c)) ^ 2 = (t * c) ^ 2 by ring] at moment
  have centred := (hH.sub (.const (∫ y, H y ∂P))).const_mul t
  obtain ⟨C, small⟩ := centred.bounded
  rw [← ofReal_integral (.of_bound centred.measurable.exp (exp C) fun x => ?_)
    fun _ => exp_nonneg _]
  · exact ofReal_le_ofReal moment
  · rw [abs_of_nonneg (exp_nonneg _), exp_le_exp]
    exact (abs_le.1 (small x)).2

private theorem lintegral_iid_exp_le {F : (Fin m → α) → ℝ} (hF : BddMeasurable F) (hc : 0 < c)
    (steps : BoundedDifferences F c) (t b : ℝ) : ∫⁻ z, ofReal (exp (t * (F z - b))) ∂P.iid m ≤
      ofReal (exp (m * ((t * c) ^ 2 / 8) + t * (∫ z, F z ∂P.iid m - b))) := by
  induction m with
  | zero =>
    have constant (z : Fin 0 → α) : F z = F Fin.elim0 := congrArg F (funext fun i => i.elim0)
    simp [constant, lintegral_const]
  | succ m ih =>
    have pairs := hF.comp (measurable_fst.finCons (measurable_snd (mα := mα)))
    have mean : BddMeasurable fun a => ∫ z, F (Fin.cons a z) ∂P.iid m := pairs.integral_right
    have close (x y : α) :
        ∫ z, F (Fin.cons x z) ∂P.iid m - ∫ z, F (Fin.cons y z) ∂P.iid m ≤ c := by
      rw [← integral_sub (pairs.section x).integrable (pairs.section y).integrable]
      exact le_trans (integral_mono ((pairs.section x).sub (pairs.section y)).integrable
        (integrable_const c) fun z => steps 0 _ _ (Fin.cases (absurd rfl) fun _ _ => rfl))
        (le_of_eq (integral_const c))
    have rest (a : α) := ih (pairs.section a) fun i z z' same =>
      steps i.succ _ _ (Fin.cases (fun _ => rfl) fun j h => same j fun e => h (congrArg _ e))
    rw [integral_iid_succ hF]
    refine le_trans (le_of_eq (lintegral_pi_succ
      ((hF.sub (.const b)).const_mul t).measurable.exp.ofReal)) ?_
    have first := lintegral_exp_le (P := P) mean hc close t
    generalize ∫ a, (∫ z, F (Fin.cons a z) ∂P.iid m) ∂P = E at first
    calc _ ≤ ∫⁻ a, ofReal (exp (m * ((t * c) ^ 2 / 8) + t * (E - b))) *
            ofReal (exp (t * (∫ z, F (Fin.cons a z) ∂P.iid m - E))) ∂P := by
          refine lintegral_mono fun a => le_trans (rest a) (le_of_eq ?_)
          rw [← ofReal_mul (exp_nonneg _), ← exp_add]
          exact congrArg (ofReal <| exp ·) (by ring)
      _ ≤ ofReal (exp (m * ((t * c) ^ 2 / 8) + t * (E - b))) * ofReal (exp ((t * c) ^ 2 / 8)) := by
          rw [lintegral_ofReal_mul]
          exact ENNReal.mul_le_mul (le_refl _) first
      _ = _ := by
          rw [← ofReal_mul (exp_nonneg _), ← exp_add]
          exact congrArg (ofReal <| exp ·) (by push_cast; ring)

/-- McDiarmid's inequality: `F` exceeds its mean by `c s √m` with probability at most
`exp (-2 s²)`. -/
theorem mcdiarmid {F : (Fin m → α) → ℝ} {s : ℝ} (hF : BddMeasurable F) (hm : 1 ≤ m) (hc : 0 < c)
    (steps : BoundedDifferences F c) (hs : 0 ≤ s) :
    (P.iid m).real {z | ∫ z, F z ∂P.iid m + c * s * sqrt (m : ℝ) ≤ F z} ≤ exp (-(2 * s ^ 2)) := by
  have root : 0 < sqrt (m : ℝ) := sqrt_pos (natCast_pos hm)
  have square := sq_sqrt (natCast_nonneg (K := ℝ) m)
  generalize sqrt (m : ℝ) = r at root square
  have moment := lintegral_iid_exp_le (P := P) hF hc steps (4 * s / (c * r))
    (∫ z, F z ∂P.iid m + c * s * r)
  refine le_trans (measureReal_le_of_lintegral_le
    ((hF.sub (.const _)).const_mul _).measurable.exp.ofReal zero_lt_one (exp_nonneg _)
    (fun z large => ofReal_le_ofReal ?_) moment) (le_of_eq ?_)
  · rw [← exp_zero, exp_le_exp]
    exact mul_nonneg (by positivity) (sub_nonneg.2 large)
  · rw [div_one, ← square]
    exact congrArg exp (by deduce [ne_of_gt hc, ne_of_gt root])

end Formal
