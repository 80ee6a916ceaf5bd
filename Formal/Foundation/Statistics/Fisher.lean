module

public import Formal.Foundation.Probability.Conditional
public import Formal.Foundation.Statistics.Confidence
public import Formal.Foundation.Statistics.Tails

/-!
# Fisher's method

If `U` is a p-value, and `V` is one given `U`, then their product is at most `c` with a probability
of at most `c (1 - log c)`. Here `U` is the distribution function of a count. The count's masses are
the steps of a staircase under the hyperbola `u v = c`, and the bound is the area under it.
-/

@[expose] public section

namespace Formal

open Tactic

variable {ℝ : Type} [Reals ℝ] {c x y : ℝ}

/-- Fisher's combined p-value, for two p-values whose product is `x`. It is `0` at `x = 0`. -/
noncomputable def fisher (x : ℝ) : ℝ := x * (1 - log x)

private theorem log_sub_log_le (hx : 0 < x) (hy : 0 < y) : x * (log y - log x) ≤ y - x := by
  have tangent := add_one_le_exp (log (y / x))
  rw [exp_log (by positivity), log_div hy hx, le_div_iff hx] at tangent
  linarith

/-- A larger product gives a larger p-value. -/
theorem fisher_le_fisher (h0 : 0 ≤ x) (h : x ≤ y) (h1 : y ≤ 1) : fisher x ≤ fisher y := by
  unfold fisher
  by_cases hy : 0 < y
  case neg => rw [show x = y by linarith]; exact le_refl _
  have negative : log y ≤ 0 := by simpa using log_le_log hy h1
  by_cases hx : 0 < x
  · nlinarith [log_sub_log_le hx hy]
  · rw [show x = 0 by linarith]
    nlinarith

/-- The area of the part of `[0, x] × [0, 1]` that lies under the hyperbola `u v = c`. -/
private noncomputable def area (c x : ℝ) : ℝ := min x c + c * (log (max x c) - log c)

/-- A step of the staircase lies under the hyperbola. -/
private theorem area_step (hc : 0 ≤ c) (h0 : 0 ≤ x) (beyond : c < y) :
    area c x + c / y * (y - x) ≤ area c y := by
  have hy : 0 < y := by linarith
  rw [area, area, min_eq_right (le_of_lt beyond), max_eq_left (le_of_lt beyond)]
  by_cases pos : 0 < c
  case neg => simp [show c = 0 by linarith, min_eq_right h0, le_refl]
  have slope (m : ℝ) (hm : 0 < m) : c / y * (y - m) ≤ c * (log y - log m) :=
    calc c / y * (y - m) ≤ c / y * (y * (log y - log m)) := by
          gcongr 1
          linarith [log_sub_log_le hy hm]
      _ = c * (log y - log m) := by deduce [hy]
  by_cases early : x ≤ c
  · have flat : c / y * (c - x) ≤ 1 * (c - x) := by
      gcongr 1
      exact (div_le_iff hy).2 (by linarith)
    rw [min_eq_left early, max_eq_right early]
    linarith [slope c pos]
  · rw [min_eq_right (by linarith), max_eq_left (by linarith)]
    linarith [slope x (by linarith)]

private theorem area_of_le (h : x ≤ c) : area c x = x := by
  simp [area, min_eq_left h, max_eq_right h]

variable {Ω : Type} [MeasurableSpace Ω] {P : Measure ℝ Ω} [IsProbabilityMeasure P] {X : Ω → Nat}
  {V : Ω → ℝ} {F : Nat → ℝ} (hX : ∀ k, MeasurableSet {ω | X ω = k})
  (law : ∀ k, P.real {ω | X ω ≤ k} = F k)
  (given : ∀ k b, 0 ≤ b → P.real {ω | X ω = k ∧ V ω ≤ b} ≤ b * P.real {ω | X ω = k})
include hX law given

private theorem measureReal_le_area (hc : 0 ≤ c) (k : Nat) :
    P.real {ω | X ω < k ∧ F (X ω) * V ω ≤ c} ≤ area c (P.real {ω | X ω < k}) := by
  induction k with
  | zero =>
    rw [measureReal_congr (t := ∅) (by simp),
      measureReal_congr (s := {ω | X ω < 0}) (t := ∅) (by simp), measureReal_empty, area_of_le hc]
    exact le_refl _
  | succ k ih =>
    have next : P.real {ω | X ω < k + 1} = F k := by simp only [Nat.lt_succ_iff, law]
    have split : P.real {ω | X ω = k} + P.real {ω | X ω < k} = F k := by
      rw [← law, ← measureReal_inter_add_compl (measurableSet_of_fibers hX (· ≤ k)) (hX k)]
      congr 1 <;> exact measureReal_congr fun ω => by simp; omega
    by_cases early : F k ≤ c
    · rw [area_of_le (next ▸ early)]
      exact measureReal_mono fun _ both => both.1
    have pos : 0 < F k := by linarith
    calc _ ≤ area c (P.real {ω | X ω < k}) + c / F k * P.real {ω | X ω = k} := by
          refine measureReal_le_add (fun ω ⟨few, small⟩ => ?_) ih (given k _ (by positivity))
          obtain earlier | rfl := Nat.lt_succ_iff_lt_or_eq.1 few
          · exact .inl ⟨earlier, small⟩
          · exact .inr ⟨rfl, (le_div_iff pos).2 (by linarith)⟩
      _ = area c (P.real {ω | X ω < k}) + c / F k * (F k - P.real {ω | X ω < k}) := by
          congr 2
          linarith
      _ ≤ _ := next ▸ area_step hc measureReal_nonneg (by linarith)

/-- Fisher's method. `F` is the distribution function of the bounded count `X`, and `V` is a p-value
given `X`. -/
theorem isPValue_fisher {N : Nat} (bounded : ∀ ω, X ω ≤ N) (hV : Measurable V)
    (unit : ∀ ω, V ω ∈ Set.Icc 0 1) : IsPValue P fun ω => fisher (F (X ω) * V ω) := by
  have tail (c : ℝ) (h0 : 0 ≤ c) (h1 : c ≤ 1) : P.real {ω | F (X ω) * V ω ≤ c} ≤ fisher c := by
    have all := measureReal_le_area hX law given h0 (N + 1)
    simp only [Nat.lt_succ_iff, bounded, true_and] at all
    rw [show P.real {_ω | True} = 1 from measureReal_univ, area, min_eq_right h1, max_eq_left h1,
      log_one] at all
    rw [fisher]
    linarith
  have hU : Measurable fun ω => F (X ω) := fun s _ => measurableSet_of_fibers hX (F · ∈ s)
  intro a ha
  refine le_trans (measureReal_mono fun ω small => ?_)
    (measureReal_mem_le_of_tails (S := {c | 0 ≤ c ∧ c ≤ 1 ∧ fisher c ≤ a}) (hU.mul hV) ha
      fun c hc => le_trans (tail c hc.1 hc.2.1) hc.2.2)
  have h0 : 0 ≤ F (X ω) := law _ ▸ measureReal_nonneg
  have h1 : F (X ω) ≤ 1 := law _ ▸ measureReal_le_one
  exact ⟨mul_nonneg h0 (unit ω).1, by nlinarith only [h0, h1, (unit ω).2], small⟩

end Formal
