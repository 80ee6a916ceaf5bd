module

public import Formal.VapnikChervonenkis.Bounds.Capacity
public import Formal.VapnikChervonenkis.Bounds.Convergence.Deviation

/-!
# The entropy and the mean deviation bound each other

On a fixed sample, few patterns make the Rademacher average small. Many patterns shatter a large
subsample, by Sauer's lemma, and make it large. Symmetrization carries both to the means.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic GrowthFunction

variable {ℝ Z : Type} [Reals ℝ] {S : Set (Set Z)} {l : Nat} {s t : ℝ}

/-! ## On a fixed sample -/

private theorem rademacher_le_log_index {A : Nat → Set Z} (mem : ∀ k, A k ∈ S) (ht : 0 < t)
    (z : Fin l → Z) : t * rademacher (fun k i => signedIndicators A k (z i)) ≤
      log (index S z : ℝ) + (log 2 + l * t ^ 2 / 2) := by
  obtain ⟨patterns, -, complete, count⟩ := (Set.finite_family (induced S z)).exists_list
  let vectors (c : ℝ) := patterns.map fun p i => c * indicatorLoss p i
  have bound := rademacher_le_log (d := fun k i => signedIndicators A k (z i))
    (l := vectors 1 ++ vectors (-1)) (c := 1) (fun k => ?_) (fun v hv i => ?_) ht
  · have length : (vectors 1 ++ vectors (-1)).length = index S z * 2 := by
      simp [vectors, index, count, Nat.mul_two]
    rwa [length, natCast_mul, natCast_ofNat, mul_one,
      log_mul (natCast_pos (index_pos_iff.2 ⟨_, mem 0⟩)) zero_lt_two, add_assoc] at bound
  · have pattern := (complete {i | z i ∈ A (k / 2)}).2 ⟨_, mem _, rfl⟩
    unfold signedIndicators
    split
    · exact List.mem_append_left _ (List.mem_map.2 ⟨_, pattern, rfl⟩)
    · exact List.mem_append_right _ (List.mem_map.2 ⟨_, pattern, rfl⟩)
  · simp only [vectors, List.mem_append, List.mem_map] at hv
    rcases hv with ⟨p, -, rfl⟩ | ⟨p, -, rfl⟩ <;>
      simpa [neg_mul] using abs_indicatorLoss_le (ℝ := ℝ) p i

private theorem exists_shattered_index_le (nonempty : S.Nonempty) (z : Fin l → Z) :
    ∃ v ≤ l, index S z ≤ Phi v l ∧ ∃ e : Fin v → Fin l, e.Injective ∧
      ∀ p : Set (Fin v), ∃ A ∈ S, ∀ j, z (e j) ∈ A ↔ j ∈ p := by
  have whole : index S z ≤ Phi l l := by
    rw [Phi_of_le l.le_refl]
    exact Nat.le_trans (index_le_growthFunction S z) (growthFunction_le_two_pow S l)
  obtain ⟨v, few, least⟩ := exists_least (p := fun v => index S z ≤ Phi v l) ⟨l, whole⟩
  refine ⟨v, Nat.le_of_not_lt fun h => least l h whole, few, ?_⟩
  cases v with
  | zero => exact ⟨Fin.elim0, fun j => j.elim0, fun _ => nonempty.imp fun _ hA => ⟨hA, (·.elim0)⟩⟩
  | succ v =>
    obtain ⟨e, rises, shattered⟩ :=
      exists_shattered_of_Phi_lt (Nat.lt_of_not_le (least v v.lt_succ_self))
    refine ⟨e, fun i j same => ?_, index_eq_two_pow_iff.1 shattered⟩
    have := @rises i j
    have := @rises j i
    omega

private theorem log_le_of_le_Phi {n v : Nat} (pos : 0 < n) (few : n ≤ Phi v l) (hv : v ≤ l)
    (hs : 0 < s) : log (n : ℝ) ≤ l * s + log (1 / s) * v := by
  cases Nat.eq_zero_or_pos v with
  | inl zero =>
    rw [show n = 1 by simp only [zero, Phi_zero_left] at few; omega, zero]
    simpa using mul_nonneg (natCast_nonneg l) (le_of_lt hs)
  | inr some =>
    have hv' : (0 : ℝ) < v := natCast_pos some
    have ratio : (0 : ℝ) < l / v := div_pos (natCast_pos (by omega)) hv'
    have tangent := add_one_le_exp (log ((l : ℝ) / v * s))
    rw [exp_log (mul_pos ratio hs), log_mul ratio hs] at tangent
    calc log (n : ℝ) ≤ log (Phi v l : ℝ) := by gcongr
      _ ≤ v * (log ((l : ℝ) / v) + 1) :=
          (log_le_iff_le_exp (natCast_pos (by omega))).2 (Phi_le_exp some hv)
      _ ≤ v * (l / v * s - log s) := by
        gcongr _ * ?_
        linarith only [tangent]
      _ = _ := by rw [log_div zero_lt_one hs, log_one]; field_simp

private theorem log_index_le_rademacher (nonempty : S.Nonempty) {f : Nat → Z → ℝ}
    (small : ∀ k x, |f k x| ≤ 1) (z : Fin l → Z)
    (agree : ∀ A ∈ S, ∃ k, ∀ i, f k (z i) = indicatorLoss A (z i)) (hs : 0 < s) (hs1 : s ≤ 1) :
    log (index S z : ℝ) ≤ l * s + 2 * log (1 / s) * rademacher fun k i => f k (z i) := by
  obtain ⟨v, hv, few, e, injective, shattered⟩ := exists_shattered_index_le nonempty z
  have gain : (v : ℝ) / 2 ≤ rademacher fun k i => f k (z i) := by
    refine le_rademacher_of_shatters injective (fun k _ => small k _) fun τ => ?_
    obtain ⟨A, hA, pattern⟩ := shattered {j | τ j = false}
    refine (agree A hA).imp fun k same j => ?_
    by_cases sign : τ j <;> simp [same, indicatorLoss, pattern, sign]
  deduce [log_le_of_le_Phi (index_pos_iff.2 nonempty) few hv hs,
    mul_le_mul_of_nonneg_left gain (log_one_div_nonneg hs hs1)]

/-! ## In the mean -/

variable [MeasurableSpace Z] {P : Measure ℝ Z} [IsProbabilityMeasure P] (nonempty : S.Nonempty)

include nonempty

private theorem entropy_nonneg (l : Nat) : 0 ≤ entropy P S l :=
  integral_nonneg fun _ => log_nonneg (one_le_natCast (index_pos_iff.2 nonempty))

variable (hS : ∀ A ∈ S, MeasurableSet A)
  (separable : IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' S))

include hS separable

/-- A small entropy makes the mean deviation small. -/
theorem integral_frequencyDeviation_le (hl : 1 ≤ l) (ht : 0 < t) :
    ∫ z, frequencyDeviation P S z ∂P.iid l ≤ 2 / t * ((entropy P S l + log 2) / l) + t := by
  obtain ⟨A, mem, same⟩ := exists_frequencyDeviation_eq (P := P) nonempty hS separable hl
  have pos : (0 : ℝ) < l := natCast_pos hl
  have measurable := measurable_signedIndicators (ℝ := ℝ) fun k => hS _ (mem k)
  have logs := bddMeasurable_log_index (l := l) nonempty hS separable
  have massart := integral_mono (μ := P.iid l)
    ((bddMeasurable_rademacher measurable (abs_signedIndicators_le A)).const_mul t).integrable
    (logs.add (.const _)).integrable (rademacher_le_log_index mem ht)
  rw [integral_const_mul, integral_add logs.integrable (integrable_const _), integral_const,
    mul_comm, ← le_div_iff ht, ← entropy] at massart
  rw [same, integral_const_mul]
  calc _ ≤ 1 / (l : ℝ) * (2 * ((entropy P S l + (log 2 + l * t ^ 2 / 2)) / t)) := by
        gcongr _ * ?_
        linarith only [integral_largestExcess_le (P := P) measurable (abs_signedIndicators_le A) l,
          massart]
    _ = _ := by field_simp

/-- A small mean deviation makes the entropy small. -/
theorem entropy_div_le (hl : 1 ≤ l) (hs : 0 < s) (hs1 : s ≤ 1) : entropy P S l / l ≤
    s + log (1 / s) * (4 * ∫ z, frequencyDeviation P S z ∂P.iid l + 2 * (sqrt (l : ℝ) / l)) := by
  obtain ⟨f, mem, agree⟩ := separable.exists_seq_agree
    (fun _ ⟨A, hA, same⟩ => same ▸ isZeroOneLoss_indicatorLoss (hS A hA))
    (nonempty.elim fun A hA => ⟨_, A, hA, rfl⟩)
  choose A hA using mem
  obtain rfl : (fun k => indicatorLoss (A k)) = f := funext fun k => (hA k).2
  have pos : (0 : ℝ) < l := natCast_pos hl
  have measurable (k : Nat) := (isZeroOneLoss_indicatorLoss (ℝ := ℝ) (hS _ (hA k).1)).1
  have small (k : Nat) := abs_indicatorLoss_le (ℝ := ℝ) (A k)
  have scaled := (bddMeasurable_rademacher (m := l) measurable small).const_mul (2 * log (1 / s))
  have sauer := integral_mono (μ := P.iid l)
    (bddMeasurable_log_index nonempty hS separable).integrable
    ((BddMeasurable.const (l * s)).add scaled).integrable fun z =>
      log_index_le_rademacher nonempty small z (fun B hB =>
        (agree _ ⟨B, hB, rfl⟩ (List.ofFn z)).imp fun _ same i => same _ (by simp)) hs hs1
  have converse := integral_rademacher_le (P := P) measurable small zero_le_one
    ((bddMeasurable_frequencyDeviation (P := P) nonempty hS separable hl).const_mul l) fun k z => by
      rw [sum_indicatorLoss_sub (hS _ (hA k).1), abs_mul, abs_of_nonneg (le_of_lt pos)]
      gcongr _ * ?_
      exact le_frequencyDeviation nonempty (hA k).1 z
  rw [integral_add (integrable_const _) scaled.integrable, integral_const] at sauer
  rw [integral_const_mul] at sauer converse
  have weight := log_one_div_nonneg hs hs1
  rw [div_le_iff pos]
  calc entropy P S l ≤ _ := sauer
    _ ≤ l * s + 2 * log (1 / s) *
        (2 * (l * ∫ z, frequencyDeviation P S z ∂P.iid l) + 1 * sqrt (l : ℝ)) := by gcongr
    _ = _ := by field_simp

/-! ## In the limit -/

omit nonempty hS separable in
private theorem tendsto_zero_of_le {u : Nat → ℝ} (nonneg : ∀ l, 0 ≤ u l)
    (h : ∀ ε, 0 < ε → ε ≤ 1 → ∃ v, Tendsto v 0 ∧ ∀ l ≥ 1, u l ≤ v l + ε) : Tendsto u 0 := by
  intro ε hε
  have pos : 0 < min (ε / 2) 1 := lt_min (half_pos hε) zero_lt_one
  obtain ⟨v, vanishes, below⟩ := h _ pos (min_le_right _ _)
  obtain ⟨N, late⟩ := vanishes.eventually_lt (half_pos hε)
  refine ⟨N + 1, fun l hl => ?_⟩
  rw [sub_zero, abs_of_nonneg (nonneg l)]
  linarith only [below l (by omega), late l (by omega), min_le_left (ε / 2) 1]

omit nonempty hS separable in
private theorem tendsto_sqrt_div : Tendsto (fun l : Nat => sqrt (l : ℝ) / l) 0 := by
  refine tendsto_zero_of_le (fun l => div_nonneg (sqrt_nonneg _) (natCast_nonneg l)) fun ε hε _ =>
    ⟨_, tendsto_const_div_nat (1 / ε), fun l hl => ?_⟩
  have pos : (0 : ℝ) < l := natCast_pos hl
  rw [div_le_iff pos, add_mul, div_mul_cancel _ (ne_of_gt pos)]
  refine le_of_mul_le_mul_left ?_ hε
  have square := sq_nonneg (ε * sqrt (l : ℝ) - 1 / 2)
  rw [mul_add, mul_div_cancel _ (ne_of_gt hε)]
  conv => rhs; rw [← sq_sqrt (le_of_lt pos)]
  linarith only [square]

/-- The frequencies converge uniformly in probability just when the entropy is `o(l)`. -/
theorem tendsto_frequencyDeviation_iff :
    (∀ ε > 0, Tendsto (fun l => (P.iid l).real {z | ε < frequencyDeviation P S z}) 0) ↔
      Tendsto (fun l : Nat => entropy P S l / l) 0 := by
  have nonneg (l : Nat) : 0 ≤ ∫ z, frequencyDeviation P S z ∂P.iid l :=
    integral_nonneg fun z => (frequencyDeviation_mem nonempty z).1
  constructor
  · intro tails
    have means := tendsto_zero_of_le nonneg fun ε hε _ => ⟨_, tails ε hε, fun l hl => by
      rw [add_comm]
      exact (integral_frequencyDeviation_bounds nonempty hS separable hl (le_of_lt hε)).2⟩
    refine tendsto_zero_of_le (fun l => div_nonneg (entropy_nonneg nonempty l) (natCast_nonneg l))
      fun s hs hs1 => ⟨_, ?_, fun l hl => by
        rw [add_comm]
        exact entropy_div_le nonempty hS separable hl hs hs1⟩
    simpa using ((means.const_mul 4).add (tendsto_sqrt_div.const_mul 2)).const_mul (log (1 / s))
  · intro entropies ε hε
    have rate : Tendsto (fun l : Nat => (entropy P S l + log 2) / l) 0 := by
      simpa [add_div] using entropies.add (tendsto_const_div_nat (log 2))
    have means := tendsto_zero_of_le nonneg fun t ht _ =>
      ⟨_, by simpa using rate.const_mul (2 / t),
        fun l hl => integral_frequencyDeviation_le nonempty hS separable hl ht⟩
    refine tendsto_zero_of_le (fun _ => measureReal_nonneg) fun η hη _ =>
      ⟨fun l => ε⁻¹ * ∫ z, frequencyDeviation P S z ∂P.iid l, by simpa using means.const_mul ε⁻¹,
        fun l hl => le_of_mul_le_mul_left ?_ hε⟩
    rw [mul_add, ← mul_assoc, ← div_eq_mul_inv, div_self (ne_of_gt hε), one_mul]
    linarith only [(integral_frequencyDeviation_bounds (P := P) nonempty hS separable hl
      (le_of_lt hε)).1, mul_pos hε hη]

end VapnikChervonenkis.Bounds
