module

public import Formal.Foundation.Probability.Uniform
public import Formal.VapnikChervonenkis.Bounds.Convergence.Deviation

/-!
# Unions of short intervals

A countable class of events on which the frequencies do not converge uniformly.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic

variable {ℝ : Type} [Reals ℝ]

/-- The union of `n` intervals of the length `1 / (2 (n + 1))`, centred at rationals. -/
def intervalUnion {n : Nat} (centre : Fin n → Nat) : Set ℝ :=
  ⋃ i, Set.Icc (nthRat (centre i) - 1 / (4 * (n + 1))) (nthRat (centre i) + 1 / (4 * (n + 1)))

/-- The class of all these unions. -/
def intervalUnions (ℝ : Type) [Reals ℝ] : Set (Set ℝ) :=
  {A | ∃ (n : Nat) (centre : Fin n → Nat), intervalUnion centre = A}

/-- The class is countable. -/
theorem separable_intervalUnions :
    IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' intervalUnions ℝ) := by
  choose e onto using exists_seq_tuples
  let loss (n k : Nat) : ℝ → ℝ := indicatorLoss (intervalUnion (e n k))
  refine ⟨_, fun _ => id, ⟨interleave loss, ?_⟩,
    fun f hf => ⟨fun _ => f, fun _ => hf, fun _ => tendsto_const _⟩⟩
  rintro _ ⟨_, ⟨n, centre, rfl⟩, rfl⟩
  obtain ⟨k, rfl⟩ := onto n centre
  exact exists_interleave_eq loss n k

private theorem uniform_intervalUnion_le {n : Nat} (centre : Fin n → Nat) :
    (uniform ℝ).real (intervalUnion centre) ≤ 1 / 2 := by
  have short (c r : ℝ) (hr : 0 ≤ r) : (uniform ℝ).real (Set.Icc (c - r) (c + r)) ≤ 2 * r := by
    refine ENNReal.toReal_le_of_le_ofReal (mul_nonneg (ofNat_nonneg 2) hr) ?_
    rw [uniform_apply (measurableSet_Icc _ _), show 2 * r = c + r - (c - r) by ring, ← volume_Icc]
    exact measure_mono fun _ h => h.1
  calc _ ≤ ∑ _i : Fin n, 2 * (1 / (4 * (n + 1)) : ℝ) :=
        measureReal_le_sum (fun _ => id) fun _ => short _ _ (by positivity)
    _ ≤ 1 / 2 := by
        rw [sum_const]
        field_simp
        linarith only []

/-- Some union covers the sample, and has a probability of at most `1 / 2`. -/
theorem half_le_frequencyDeviation {l : Nat} (hl : 1 ≤ l) (z : Fin l → ℝ) :
    1 / 2 ≤ frequencyDeviation (uniform ℝ) (intervalUnions ℝ) z := by
  choose centre near using fun i =>
    exists_nthRat_near (z i) (δ := 1 / (4 * (l + 1))) (by positivity)
  have mem : intervalUnion centre ∈ intervalUnions ℝ := ⟨_, _, rfl⟩
  have covers : frequency (intervalUnion centre) z = (1 : ℝ) := by
    rw [← empiricalRisk_indicatorLoss]
    refine empiricalRisk_const hl fun i => indicatorLoss_eq_one.2 ⟨i, Set.mem_Icc.2 ?_⟩
    deduce [abs_lt.1 (near i)]
  have bound := (abs_le.1 (le_frequencyDeviation (P := uniform ℝ) ⟨_, mem⟩ mem z)).2
  linarith only [bound, covers, uniform_intervalUnion_le (ℝ := ℝ) centre]

end VapnikChervonenkis.Bounds
