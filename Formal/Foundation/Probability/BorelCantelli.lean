module

public import Formal.Foundation.Calculus.Exp
public import Formal.Foundation.Probability.InfinitePi

/-!
# The lemmas of Borel and Cantelli

If the measures of a sequence of sets have a finite sum, almost every point lies in finitely many.
If independent events have probabilities with an infinite sum, almost surely infinitely many occur.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ α : Type} [Reals ℝ] {mα : MeasurableSpace α} {s : Nat → Set α}

/-- Countably many claims that each hold almost everywhere hold together almost everywhere. -/
theorem AE.forall_nat {μ : Measure ℝ α} {p : Nat → α → Prop} (h : ∀ n, ∀ᵐ x ∂μ, p n x) :
    ∀ᵐ x ∂μ, ∀ n, p n x := by
  refine measure_mono_null (t := ⋃ n, {x | ¬p n x}) (fun _ => Classical.not_forall.1) (le_zero.1 ?_)
  exact le_trans (measure_iUnion_le _) (le_of_eq ((tsum_congr h).trans tsum_zero))

private theorem sumRange_add_tsum_le (u : Nat → ENNReal ℝ) (N : Nat) :
    ∑ i < N, u i + ∑' k, u (N + k) ≤ tsum u := by
  have split (n : Nat) : ∑ i < N, u i + ∑ k < n, u (N + k) = ∑ i < N + n, u i := by
    induction n with
    | zero => simp
    | succ n ih => rw [← Nat.add_assoc, sumRange_succ, sumRange_succ, ← add_assoc, ih]
  rw [tsum, add_iSup]
  exact iSup_le fun n => le_trans (le_of_eq (split n)) (sumRange_le_tsum u _)

/-- The first lemma of Borel and Cantelli. The sets need not be measurable. -/
theorem ae_eventually_notMem {μ : Measure ℝ α} (summable : ∑' n, μ (s n) ≠ ∞) :
    ∀ᵐ x ∂μ, ∃ N, ∀ n ≥ N, x ∉ s n := by
  have tail (N : Nat) : μ {x | ¬∃ N, ∀ n ≥ N, x ∉ s n} ≤ ∑' k, μ (s (N + k)) := by
    refine le_trans (measure_mono fun x often => ?_) (measure_iUnion_le _)
    by_contra never
    exact often ⟨N, fun n hn hx => never ⟨n - N, by simpa only [Nat.add_sub_cancel' hn] using hx⟩⟩
  refine le_zero.1 (le_of_add_le_add_right summable ?_)
  rw [zero_add, add_comm]
  conv => lhs; rw [tsum, iSup_add]
  exact iSup_le fun N => le_trans (ENNReal.add_le_add (le_refl _) (tail N))
    (sumRange_add_tsum_le (fun n => μ (s n)) N)

variable {μ : Nat → Measure ℝ α} [∀ i, IsProbabilityMeasure (μ i)]

/-- The chance that none of the events from `N` up to `n` occurs, by `1 - p ≤ exp (-p)`. -/
private theorem prod_misses_le (hs : ∀ n, MeasurableSet (s n)) (N n : Nat) :
    ∏ i : Fin n, μ i {a | N ≤ i → a ∉ s i} ≤
      ofReal (exp ((min n N : Nat) - ∑ i < n, (μ i).real (s i))) := by
  induction n with
  | zero => simp [le_refl]
  | succ n ih =>
    have last : (μ n).real {a | N ≤ n → a ∉ s n} ≤
        1 + ((min (n + 1) N : Nat) - (min n N : Nat) - (μ n).real (s n)) := by
      by_cases late : N ≤ n
      · rw [Nat.min_eq_right late, Nat.min_eq_right (Nat.le_succ_of_le late)]
        refine le_trans (measureReal_mono (t := (s n)ᶜ) fun _ h => h late) ?_
        deduce [measureReal_compl (μ := μ n) (hs n)]
      · rw [Nat.not_le] at late
        rw [Nat.min_eq_left (Nat.add_one_le_of_lt late), Nat.min_eq_left (Nat.le_of_lt late),
          natCast_add, natCast_one]
        exact le_trans measureReal_le_one (by deduce [measureReal_le_one (μ := μ n) (s := s n)])
    rw [add_comm] at last
    rw [prod_castSucc, ← ofReal_measureReal (μ := μ (Fin.last n))]
    refine le_trans (ENNReal.mul_le_mul ih (ofReal_le_ofReal (le_trans last (add_one_le_exp _)))) ?_
    rw [← ofReal_mul (exp_nonneg _), ← exp_add, sumRange_succ]
    exact ofReal_le_ofReal (exp_le_exp.2 (by deduce))

/-- The second lemma of Borel and Cantelli, for events about independent terms. -/
theorem ae_frequently_mem (hs : ∀ n, MeasurableSet (s n)) (diverges : ∑' n, μ n (s n) = ∞) :
    ∀ᵐ x ∂Measure.infinitePi μ, ∀ N, ∃ n ≥ N, x n ∈ s n := by
  refine AE.forall_nat fun N => le_zero.1 (ENNReal.le_of_forall_pos_le_add fun ε hε => ?_)
  obtain ⟨n, large⟩ := lt_iSup_iff.1
    (show ofReal (N + 1 / ε) < ∑' n, μ n (s n) from diverges ▸ lt_top_iff.2 ofReal_ne_top)
  have large : N + 1 / ε < ∑ i < n, (μ i).real (s i) := by
    rw [← ofReal_lt_ofReal_iff (by sign), sumRange, ofReal_sum fun _ => measureReal_nonneg]
    simpa only [ofReal_measureReal, sumRange] using large
  have small : exp (-(1 / ε)) ≤ ε := by
    have grows : 1 ≤ exp (1 / ε) * ε := (div_le_iff hε).1 (by deduce [add_one_le_exp (1 / ε)])
    exact le_of_mul_le_mul_left (by rwa [exp_mul_exp_neg]) (exp_pos (1 / ε))
  calc Measure.infinitePi μ {x | ¬∃ n ≥ N, x n ∈ s n}
      ≤ Measure.infinitePi μ {x | ∀ i : Fin n, x i ∈ {a | N ≤ i → a ∉ s i}} :=
        measure_mono fun x never i late hx => never ⟨i, late, hx⟩
    _ = ∏ i : Fin n, μ i {a | N ≤ i → a ∉ s i} :=
        Measure.infinitePi_box fun i => (MeasurableSet.const _).imp (hs i).compl
    _ ≤ _ := prod_misses_le hs N n
    _ ≤ 0 + ofReal ε := by
        rw [zero_add]
        refine ofReal_le_ofReal (le_trans (exp_le_exp.2 ?_) small)
        deduce [large, natCast_le (K := ℝ).2 (Nat.min_le_right n N)]

end Formal
