module

public import Formal.Certificate.SampleSize.Defs
public import Formal.VapnikChervonenkis.Bounds.FiniteClass
public import Formal.VapnikChervonenkis.Bounds.Frequencies

/-!
# Sample sizes: the bound

A size at which the bound holds is enough (`BoundHolds.enough`), and the bound then holds at every
larger size (`BoundHolds.mono`). So it suffices to evaluate it at two sizes.
-/

@[expose] public section

namespace Formal.Certificate.SampleSize

open VapnikChervonenkis VapnikChervonenkis.Bounds VapnikChervonenkis.GrowthFunction

variable {ℝ : Type} [Reals ℝ] {Q : Question} {m : Nat}

/-- The number of members, or the dimension. -/
def Capacity.size : Capacity → Nat
  | hypotheses n => n
  | vcDim h => h

/-- The inputs are in range. -/
def Question.Valid (Q : Question) : Prop :=
  0 < Q.capacity.size ∧ 0 < Q.epsilon ∧ 0 ≤ Q.confidence ∧ Q.confidence < 1

private theorem growthFunction_le_exp {X : Type} {S : Set (Set X)} {k h : Nat} (dim : HasVCDim S k)
    (hk : k ≤ h) (pos : 0 < h) (hm : h ≤ m) :
    (growthFunction S m : ℝ) ≤ exp (h * (log ((m : ℝ) / h) + 1)) := by
  refine le_trans (natCast_le.2 (Nat.le_trans (dim.growthFunction_le m) ?_)) (Phi_le_exp pos hm)
  clear pos hm
  induction hk with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (Phi_le_Phi_succ _ _)

section Tails

variable {Z : Type} [MeasurableSpace Z] (P : Measure ℝ Z) [IsProbabilityMeasure P]
  {F : Set (Z → ℝ)} {ε : ℝ}

private theorem eq_indicatorLoss {f : Z → ℝ} (hf : IsZeroOneLoss f) :
    indicatorLoss {z | f z = 1} = f :=
  funext fun z => by rcases hf.2 z with h | h <;> simp [indicatorLoss, h, ne_of_lt zero_lt_one]

/-- A class of 0/1 losses is the class of the indicators of its errors. -/
private theorem two_sided_tail (hF : ∀ f ∈ F, IsZeroOneLoss f) (separable : IsPointwiseSeparable F)
    (hm : 1 ≤ m) (hε : 0 ≤ ε) :
    (P.iid m).real {z | ∃ f ∈ F, ε ≤ |empiricalRisk f z - risk P f|} ≤
      2 * growthFunction (errorSets F) m * exp (-(m * ε ^ 2 / 2)) := by
  have measurable : ∀ A ∈ errorSets F, MeasurableSet A := by
    rintro _ ⟨f, hf, rfl⟩
    have := (hF f hf).1
    measurability
  have same : indicatorLoss '' errorSets F = F := by
    refine Set.ext fun f => ⟨?_, fun hf => ⟨_, ⟨f, hf, rfl⟩, eq_indicatorLoss (hF f hf)⟩⟩
    rintro ⟨_, ⟨g, hg, rfl⟩, rfl⟩
    rwa [eq_indicatorLoss (hF g hg)]
  refine le_trans (measureReal_mono ?_)
    (measureReal_frequency_le (P := P) measurable (by rwa [same]) hm hε)
  refine fun z ⟨f, hf, large⟩ => ⟨_, ⟨f, hf, rfl⟩, ?_⟩
  rwa [← empiricalRisk_indicatorLoss, ← risk_indicatorLoss (measurable _ ⟨f, hf, rfl⟩),
    eq_indicatorLoss (hF f hf)]

private theorem tail_le (pos : 0 < Q.capacity.size) (hm : Q.capacity.least ≤ m) (hε : 0 ≤ ε)
    (admits : Q.capacity.Admits ℝ F) :
    (P.iid m).real {z | ∃ f ∈ F, ε ≤ Q.error ℝ (risk P f) (empiricalRisk f z)} ≤
      (if Q.twoSided then 2 else 1) * exp (Q.capacity.logTail ℝ ε m) := by
  obtain ⟨n | h, _, _, sides⟩ := Q
  · obtain ⟨losses, e, rfl⟩ := admits
    have loss (k : Fin n) := losses _ ⟨k, rfl⟩
    rw [Capacity.logTail, sub_eq_add_neg, exp_add, exp_log (natCast_pos (n := n) pos), ← sum_const,
      mul_sum]
    cases sides
    · refine measureReal_le_sum ?_ fun k =>
        le_trans ((loss k).lower_tail hε m) (le_of_eq (one_mul _).symm)
      rintro z ⟨_, ⟨k, rfl⟩, large⟩
      exact ⟨k, large⟩
    · refine measureReal_le_sum ?_ fun k => (loss k).two_sided_tail hε m
      rintro z ⟨_, ⟨k, rfl⟩, large⟩
      exact ⟨k, large⟩
  · obtain ⟨losses, separable, k, hk, dim⟩ := admits
    have growth := mul_le_mul_of_nonneg_right (growthFunction_le_exp (ℝ := ℝ) dim hk pos hm)
      (exp_nonneg (-(m * ε ^ 2 / 2)))
    rw [Capacity.logTail, sub_eq_add_neg, exp_add]
    refine le_trans ?_ (mul_le_mul_of_nonneg_left growth (by split <;> sign))
    cases sides
    · simpa [Question.error] using measureReal_exists_le_growthFunction losses separable hε m
    · rw [← mul_assoc]
      exact two_sided_tail P losses separable (Nat.le_trans pos hm) hε

end Tails

private theorem ratCast_nonneg_of {q : Rat} (h : 0 ≤ q) : (0 : ℝ) ≤ ratCast q := by
  rwa [← ratCast_zero, ratCast_le]

theorem Question.BoundHolds.enough (valid : Q.Valid) (h : Q.BoundHolds ℝ m) : Q.Enough ℝ m := by
  intro Z _ P _ F admits
  rw [show (ratCast Q.confidence : ℝ) = 1 - (1 - ratCast Q.confidence) by grobner]
  have tail := tail_le P valid.1 h.1 (ratCast_nonneg_of (le_of_lt valid.2.1)) admits
  refine withProbability_of_measureReal_le (le_trans (measureReal_mono ?_) (le_trans tail h.2))
  intro z fails
  rw [Set.mem_setOf] at fails
  push_neg at fails
  exact fails

/-- The bound in logarithms, as the checker evaluates it. -/
theorem Question.boundHolds_iff (valid : Q.Valid) : Q.BoundHolds ℝ m ↔ Q.capacity.least ≤ m ∧
    Q.capacity.logTail ℝ (ratCast Q.epsilon) m ≤
      log ((1 - ratCast Q.confidence) / (if Q.twoSided then 2 else 1)) := by
  have sides : (0 : ℝ) < if Q.twoSided then 2 else 1 := by split <;> sign
  have small : (ratCast Q.confidence : ℝ) < 1 := by
    rw [← ratCast_one, ratCast_lt]
    exact valid.2.2.2
  rw [le_log_iff_exp_le (div_pos (sub_pos.2 small) sides), le_div_iff sides, mul_comm, BoundHolds]

/-- Once the VC bound is at most 1, it falls: the logarithm lies below its tangent at `m`. -/
private theorem vc_antitone {h m n r : ℝ} (pos : 0 < h) (hm : h ≤ m) (hn : m ≤ n)
    (small : h * (log (m / h) + 1) - m * r ≤ 0) :
    h * (log (n / h) + 1) - n * r ≤ h * (log (m / h) + 1) - m * r := by
  have m_pos := lt_of_lt_of_le pos hm
  have n_pos := lt_of_lt_of_le m_pos hn
  have tangent := add_one_le_exp (log (n / m))
  rw [exp_log (div_pos n_pos m_pos), log_div n_pos m_pos] at tangent
  have steep : h / m ≤ r := by
    have := mul_nonneg (le_of_lt pos) (log_nonneg ((le_div_iff (a := 1) (b := m) pos).2 (by simpa)))
    rw [div_le_iff m_pos]
    deduce [this, small]
  have chord : h * (n / m) = h / m * (n - m) + h := by deduce [ne_of_gt m_pos]
  rw [log_div n_pos pos, log_div m_pos pos]
  deduce [chord, mul_le_mul_of_nonneg_left tangent (le_of_lt pos),
    mul_le_mul_of_nonneg_right steep (sub_nonneg.2 hn)]

theorem Question.BoundHolds.mono (valid : Q.Valid) (h : Q.BoundHolds ℝ m) {n : Nat} (hn : m ≤ n) :
    Q.BoundHolds ℝ n := by
  refine ⟨Nat.le_trans h.1 hn,
    le_trans (mul_le_mul_of_nonneg_left (exp_le_exp.2 ?_) (by split <;> sign)) h.2⟩
  have small : Q.capacity.logTail ℝ (ratCast Q.epsilon) m ≤ 0 := by
    rw [← exp_le_exp, exp_zero]
    have bound := h.2
    split at bound <;> deduce [bound, ratCast_nonneg_of (ℝ := ℝ) valid.2.2.1]
  obtain ⟨k | d, ε, _, _⟩ := Q
  · simp only [Capacity.logTail]
    deduce [mul_le_mul_of_nonneg_right (natCast_le.2 hn) (sq_nonneg (ratCast ε : ℝ))]
  · simp only [Capacity.logTail, ← Lean.Grind.Field.mul_div] at small ⊢
    exact vc_antitone (natCast_pos valid.1) (natCast_le.2 h.1) (natCast_le.2 hn) small

end Formal.Certificate.SampleSize
