module

public import Formal.Foundation.Measure.Integral

/-!
# Dominated convergence

Limits pass through the integral when one integrable function dominates the sequence. The proof
applies Fatou's lemma to the distances from the sequence to the two bounds.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α} {μ : Measure ℝ α}
  {u : Nat → α → ℝ} {f g : α → ℝ}

private theorem ofReal_le_liminf {v : Nat → ℝ} {l : ℝ} (h : Tendsto v l) :
    ofReal l ≤ ⨆ n, ⨅ k, ofReal (v (n + k)) := by
  refine ENNReal.le_of_forall_pos_le_add fun ε hε => ?_
  obtain ⟨N, close⟩ := h ε hε
  have split : ofReal l ≤ ofReal (l - ε) + ofReal ε :=
    le_trans (ofReal_le_ofReal (by deduce)) ofReal_add_le
  refine le_trans split (ENNReal.add_le_add (le_iSup_of_le N (le_iInf fun k => ?_)) (le_refl _))
  have near := abs_lt.1 (close (N + k) (N.le_add_right k))
  exact ofReal_le_ofReal (by deduce [near.1])

/-- Fatou's lemma for functions that are bounded below by an integrable one. -/
private theorem eventually_lt_integral (hu : ∀ n, Integrable (u n) μ) (hf : Integrable f μ)
    (hg : Integrable g μ) (bound : ∀ n x, g x ≤ u n x) (limit : ∀ x, Tendsto (u · x) (f x))
    (bound' : ∀ x, g x ≤ f x) {r : ℝ} (hr : r < ∫ x, f x ∂μ) :
    ∃ N, ∀ k, r < ∫ x, u (N + k) x ∂μ := by
  by_cases low : r < ∫ x, g x ∂μ
  · exact ⟨0, fun _ => lt_of_lt_of_le low (integral_mono hg (hu _) (bound _))⟩
  have shifted (x : α) := (limit x).sub (tendsto_const (g x))
  have fatou := le_trans (lintegral_mono (μ := μ) fun x => ofReal_le_liminf (shifted x))
    (lintegral_liminf_le (fun n => ((hu n).sub hg).measurable.ofReal) :)
  have value {v : α → ℝ} (hv : Integrable v μ) (h : ∀ x, g x ≤ v x) :
      ofReal (r - ∫ x, g x ∂μ) < ∫⁻ x, ofReal (v x - g x) ∂μ ↔ r < ∫ x, v x ∂μ := by
    rw [← ofReal_integral (hv.sub hg) fun x => sub_nonneg.2 (h x), integral_sub hv hg,
      ofReal_lt_ofReal_iff (sub_nonneg.2 (not_lt.1 low)), sub_eq_add_neg, sub_eq_add_neg]
    exact add_lt_add_iff_right _
  obtain ⟨N, hN⟩ := lt_iSup_iff.1 (lt_of_lt_of_le ((value hf bound').2 hr) fatou)
  exact ⟨N, fun k => (value (hu _) (bound _)).1 (lt_of_lt_of_le hN (iInf_le _ k))⟩

/-- The dominated convergence theorem. -/
theorem tendsto_integral_of_dominated_convergence (hu : ∀ n, Measurable (u n)) (hg : Integrable g μ)
    (bound : ∀ n x, |u n x| ≤ g x) (limit : ∀ x, Tendsto (u · x) (f x)) :
    Integrable f μ ∧ Tendsto (fun n => ∫ x, u n x ∂μ) (∫ x, f x ∂μ) := by
  have bound' (x : α) : |f x| ≤ g x := abs_le.2
    ⟨ge_of_tendsto (limit x) fun n => (abs_le.1 (bound n x)).1,
      le_of_tendsto (limit x) fun n => (abs_le.1 (bound n x)).2⟩
  have hf := hg.mono (measurable_of_tendsto hu limit) bound'
  have hu (n : Nat) := hg.mono (hu n) (bound n)
  have mirrored (x : α) : Tendsto (fun n => -u n x) (-f x) := (limit x).hasLimit.neg
  refine ⟨hf, fun ε hε => ?_⟩
  have less (a : ℝ) : a - ε < a := by deduce [hε]
  obtain ⟨M, below⟩ := eventually_lt_integral hu hf hg.neg (fun n x => (abs_le.1 (bound n x)).1)
    limit (fun x => (abs_le.1 (bound' x)).1) (less _)
  obtain ⟨N, above⟩ := eventually_lt_integral (fun n => (hu n).neg) hf.neg hg.neg
    (fun n x => (abs_le.1 (by simpa only [abs_neg] using bound n x)).1) mirrored
    (fun x => (abs_le.1 (by simpa only [abs_neg] using bound' x)).1) (less _)
  refine ⟨M + N, fun n hn => ?_⟩
  have below := below (n - M)
  have above := above (n - N)
  rw [Nat.add_sub_cancel' (by omega)] at below above
  rw [integral_neg, integral_neg] at above
  exact abs_lt.2 (by deduce [below, above])

end Formal
