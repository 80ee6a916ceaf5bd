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

open Tactic VapnikChervonenkis VapnikChervonenkis.Bounds VapnikChervonenkis.GrowthFunction

variable {ℝ : Type} [Reals ℝ] {Q : Question} {m : Nat}

/-- The number of members, or the dimension. -/
def Capacity.size : Capacity → Nat
  | hypotheses n => n
  | vcDim h => h

/-- The inputs are in range. -/
structure Question.Valid (Q : Question) : Prop where
  /-- The class is not trivial. -/
  size : 0 < Q.capacity.size
  /-- The accuracy is positive. -/
  epsilon : 0 < Q.epsilon
  /-- The confidence is not negative. -/
  nonneg : 0 ≤ Q.confidence
  /-- The confidence is below `1`. -/
  below_one : Q.confidence < 1

private theorem growthFunction_le_exp {X : Type} {S : Set (Set X)} {k h : Nat} (dim : HasVCDim S k)
    (hk : k ≤ h) (pos : 0 < h) (hm : h ≤ m) :
    (growthFunction S m : ℝ) ≤ exp (h * (log ((m : ℝ) / h) + 1)) := by
  have larger : Phi k m ≤ Phi h m := by
    clear pos hm
    induction hk with
    | refl => exact Nat.le_refl _
    | step _ ih => exact Nat.le_trans ih (Phi_le_Phi_succ _ _)
  calc (growthFunction S m : ℝ) ≤ Phi k m := natCast_le.2 (dim.growthFunction_le m)
    _ ≤ Phi h m := natCast_le.2 larger
    _ ≤ _ := Phi_le_exp pos hm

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
    have growth := growthFunction_le_exp (ℝ := ℝ) dim hk pos hm
    rw [Capacity.logTail, sub_eq_add_neg, exp_add, ← mul_assoc]
    cases sides
    · calc _ ≤ (growthFunction (errorSets F) m : ℝ) * exp (-(m * ε ^ 2 / 2)) :=
            measureReal_exists_le_growthFunction (P := P) losses separable hε m
        _ ≤ 1 * exp (h * (log ((m : ℝ) / h) + 1)) * exp (-(m * ε ^ 2 / 2)) := by
            rw [one_mul]
            gcongr
    · calc _ ≤ 2 * (growthFunction (errorSets F) m : ℝ) * exp (-(m * ε ^ 2 / 2)) :=
            two_sided_tail P losses separable (Nat.le_trans pos hm) hε
        _ ≤ 2 * exp (h * (log ((m : ℝ) / h) + 1)) * exp (-(m * ε ^ 2 / 2)) := by gcongr

end Tails

/-- A size at which the bound holds is enough. -/
theorem Question.BoundHolds.enough (valid : Q.Valid) (h : Q.BoundHolds ℝ m) : Q.Enough ℝ m := by
  intro Z _ P _ F admits
  have accuracy : (0 : ℝ) < Q.epsilon := by exact_mod_cast valid.epsilon
  have tail := tail_le P valid.size h.1 (le_of_lt accuracy) admits
  refine (withProbability_of_notMem tail fun z close f mem => ?_).of_le (by linarith [h.2])
  exact not_le.1 fun large => close ⟨f, mem, large⟩

/-- The bound in logarithms, as the checker evaluates it. -/
theorem Question.boundHolds_iff (valid : Q.Valid) : Q.BoundHolds ℝ m ↔ Q.capacity.least ≤ m ∧
    Q.capacity.logTail ℝ (ratCast Q.epsilon) m ≤
      log ((1 - ratCast Q.confidence) / (if Q.twoSided then 2 else 1)) := by
  have sides : (0 : ℝ) < if Q.twoSided then 2 else 1 := by split <;> sign
  have small : (Q.confidence : ℝ) < 1 := by exact_mod_cast valid.below_one
  rw [le_log_iff_exp_le (div_pos (sub_pos.2 small) sides), le_div_iff sides, mul_comm, BoundHolds]

/-- Once the VC bound is at most 1, it falls: the logarithm lies below its tangent at `m`. -/
private theorem vc_antitone {h m n r : ℝ} (pos : 0 < h) (hm : h ≤ m) (hn : m ≤ n)
    (small : h * (log (m / h) + 1) - m * r ≤ 0) :
    h * (log (n / h) + 1) - n * r ≤ h * (log (m / h) + 1) - m * r := by
  have m_pos : 0 < m := by linarith
  have n_pos : 0 < n := by linarith
  have tangent : log (n / m) ≤ n / m - 1 := by
    linarith [add_one_le_exp (log (n / m)), exp_log (div_pos n_pos m_pos)]
  have steep : h / m ≤ r := by
    have logs : 0 ≤ log (m / h) := log_nonneg ((le_div_iff pos).2 (by linarith))
    rw [div_le_iff m_pos]
    nlinarith only [logs, small, pos]
  have rise : h * log (n / m) ≤ r * (n - m) :=
    calc h * log (n / m) ≤ h * (n / m - 1) := by gcongr
      _ = h / m * (n - m) := by deduce [m_pos]
      _ ≤ r * (n - m) := by gcongr
  rw [log_div n_pos m_pos] at rise
  rw [log_div n_pos pos, log_div m_pos pos]
  linarith

/-- The bound holds at every larger size. -/
theorem Question.BoundHolds.mono (valid : Q.Valid) (h : Q.BoundHolds ℝ m) {n : Nat} (hn : m ≤ n) :
    Q.BoundHolds ℝ n := by
  obtain ⟨applies, holds⟩ := h
  have small : Q.capacity.logTail ℝ Q.epsilon m ≤ 0 := by
    have nonneg : (0 : ℝ) ≤ Q.confidence := by exact_mod_cast valid.nonneg
    rw [← exp_le_exp, exp_zero]
    split at holds <;> linarith
  have falls : Q.capacity.logTail ℝ Q.epsilon n ≤ Q.capacity.logTail ℝ Q.epsilon m := by
    obtain ⟨k | d, ε, _, _⟩ := Q <;> simp only [Capacity.logTail] at small ⊢
    · gcongr
    · linarith [vc_antitone (h := (d : ℝ)) (r := (ε : ℝ) ^ 2 / 2) (natCast_pos valid.size)
        (natCast_le.2 applies) (natCast_le.2 hn) (by linarith)]
  refine ⟨by omega, ?_⟩
  split at holds <;> simp only [*, if_true, if_false, Bool.false_eq_true] <;>
    linarith [exp_le_exp.2 falls]

end Formal.Certificate.SampleSize
