module

public import Formal.Foundation.Probability.InfinitePi
public import Formal.Foundation.Statistics.Counts

/-!
# Ville's inequality for independent draws

A gambler multiplies their wealth by `g x` at each draw `x`, and `g` has a mean of at most `1`. Then
the wealth *ever* reaches `1 / δ` with probability at most `δ` (`measureReal_exists_le_prod`). The
proof is by induction on the horizon, from the first draw. For draws that a strategy chooses, see
`Bandit.IsRare.visitProb_le`.
-/

@[expose] public section

namespace Formal.Betting

open ENNReal Tactic

variable {ℝ α : Type} [Reals ℝ] {g : α → ℝ}

/-- The samples on which the stake `w` reaches `1`. -/
private def reaches (g : α → ℝ) (n : Nat) (w : ℝ) : Set (Fin n → α) :=
  {z | ∃ t : Nat, 1 ≤ w * ∏ i : Fin n, if i.val < t then g (z i) else 1}

private theorem prod_ite_lt (f : Nat → ℝ) {t n : Nat} (le : t ≤ n) :
    (∏ i : Fin n, if i.val < t then f i else 1) = ∏ i : Fin t, f i := by
  induction le with
  | refl => simp
  | step le ih =>
    rw [prod_castSucc]
    simpa [Nat.not_lt.2 le] using ih

variable [MeasurableSpace α] {P : Measure ℝ α} [IsProbabilityMeasure P] (hg : Measurable g)
  (nonneg : ∀ x, 0 ≤ g x) (fair : ∫⁻ x, ofReal (g x) ∂P ≤ 1)
include hg nonneg fair

private theorem iid_reaches_le (n : Nat) {w : ℝ} (hw : 0 ≤ w) :
    P.iid n (reaches g n w) ≤ ofReal w := by
  have certain {n : Nat} {w : ℝ} (won : 1 ≤ w) : P.iid n (reaches g n w) ≤ ofReal w :=
    le_trans prob_le_one (by simpa using ofReal_le_ofReal won)
  induction n generalizing w with
  | zero =>
    by_cases won : 1 ≤ w
    · exact certain won
    · simp [show reaches g 0 w = ∅ from Set.ext (by simp [reaches, won])]
  | succ n ih =>
    by_cases won : 1 ≤ w
    · exact certain won
    have later (a : α) : {z | Fin.cons a z ∈ reaches g (n + 1) w} ⊆ reaches g n (w * g a) := by
      rintro z ⟨_ | t, reached⟩
      · simp [prod_const, won] at reached
      · exact ⟨t, by simpa [prod_succ, mul_assoc] using reached⟩
    calc P.iid (n + 1) (reaches g (n + 1) w)
        = ∫⁻ a, P.iid n {z | Fin.cons a z ∈ reaches g (n + 1) w} ∂P :=
          Measure.iid_succ_apply (by unfold reaches; measurability)
      _ ≤ ∫⁻ a, ofReal w * ofReal (g a) ∂P := lintegral_mono fun a => by
          rw [← ofReal_mul hw]
          exact le_trans (measure_mono (later a)) (ih (mul_nonneg hw (nonneg a)))
      _ ≤ ofReal w := by
          rw [lintegral_ofReal_mul]
          simpa using ENNReal.mul_le_mul (le_refl (ofReal w)) fair

theorem measureReal_exists_le_prod {δ : ℝ} (hδ : 0 < δ) :
    P.seq.real {x | ∃ t : Nat, 1 / δ ≤ ∏ i : Fin t, g (x i)} ≤ δ := by
  have events (t : Nat) : MeasurableSet {x : Nat → α | 1 / δ ≤ ∏ i : Fin t, g (x i)} := by
    have := fun i => hg.comp (measurable_seq_apply (α := α) i)
    measurability
  refine toReal_le_of_le_ofReal (le_of_lt hδ) ?_
  refine le_trans (le_of_eq (measure_iUnion_eq_iSup_accumulate events)) (iSup_le fun n => ?_)
  calc _ ≤ P.seq (initial n ⁻¹' reaches g n δ) := by
        refine measure_mono fun x ⟨t, reached⟩ => ⟨t, ?_⟩
        simp only [initial_apply]
        rw [prod_ite_lt (fun i => g (x i)) (Nat.le_of_lt t.isLt), mul_comm]
        exact (div_le_iff hδ).1 reached
    _ ≤ P.iid n (reaches g n δ) := Measure.infinitePi_initial_le (μ := fun _ => P) _
    _ ≤ ofReal δ := iid_reaches_le hg nonneg fair n (le_of_lt hδ)

end Formal.Betting
