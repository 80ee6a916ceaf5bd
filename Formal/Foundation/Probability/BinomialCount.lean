module

public import Formal.Foundation.Finite.BinomialDistribution
public import Formal.Foundation.Finite.Card
public import Formal.Foundation.Measure.Pi

/-!
# The number of draws that fall in a set

It has the binomial distribution (`measureReal_ncard_le`). So the distribution function, taken at
the observed count, is at most `a` with a probability of at most `a`: it is a p-value.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} {n : Nat} {A : Set α}

open Classical in
private theorem ncard_succ (A : Set α) (z : Fin (n + 1) → α) :
    {i | z i ∈ A}.ncard = {i : Fin n | z i.succ ∈ A}.ncard + if z 0 ∈ A then 1 else 0 := by
  rw [Set.ncard_fin_succ]
  rfl

private theorem ncard_zero (s : Set (Fin 0)) : s.ncard = 0 := by
  simp [show s = ∅ from Set.ext fun i => i.elim0]

/-- Each draw falls in `A` or outside it. -/
theorem ncard_add_ncard_compl (A : Set α) (z : Fin n → α) :
    {i | z i ∈ A}.ncard + {i | z i ∈ Aᶜ}.ncard = n := by
  induction n with
  | zero => simp only [ncard_zero]
  | succ n ih =>
    have rest := ih fun i => z i.succ
    rw [ncard_succ A, ncard_succ Aᶜ]
    by_cases first : z 0 ∈ A
    · rw [if_pos first, if_neg (c := z 0 ∈ Aᶜ) (not_not_intro first)]
      omega
    · rw [if_neg first, if_pos (c := z 0 ∈ Aᶜ) first]
      omega

variable {mα : MeasurableSpace α} {P : Measure ℝ α} [IsProbabilityMeasure P]

/-- Every property of the count is an event. -/
private theorem measurableSet_ncard (hA : MeasurableSet A) (p : Nat → Prop) :
    MeasurableSet {z : Fin n → α | p {i | z i ∈ A}.ncard} := by
  induction n generalizing p with
  | zero => simpa only [ncard_zero] using MeasurableSet.const (p 0)
  | succ n ih =>
    have first : MeasurableSet {z : Fin (n + 1) → α | z 0 ∈ A} := measurable_pi_apply 0 hA
    have tail : Measurable fun (z : Fin (n + 1) → α) (i : Fin n) => z i.succ :=
      measurable_pi fun _ => measurable_pi_apply _
    refine ((first.inter (tail (ih fun k => p (k + 1)))).union
      (first.compl.inter (tail (ih p)))).congr fun z => ?_
    by_cases inside : z 0 ∈ A <;> simp [ncard_succ A z, inside]

private theorem indicator_congr {β γ : Type} {s : Set β} {t : Set γ} {x : β} {y : γ}
    (h : x ∈ s ↔ y ∈ t) :
    s.indicator (fun _ => (1 : ENNReal ℝ)) x = t.indicator (fun _ => 1) y := by
  by_cases inside : y ∈ t <;> simp [inside, h]

/-- The law of total probability, over whether the first draw falls in `A`. -/
private theorem measureReal_ncard_succ (hA : MeasurableSet A) (p : Nat → Prop) :
    (P.iid (n + 1)).real {z | p {i | z i ∈ A}.ncard} =
      P.real A * (P.iid n).real {z | p ({i | z i ∈ A}.ncard + 1)} +
        (1 - P.real A) * (P.iid n).real {z | p {i | z i ∈ A}.ncard} := by
  have given (a : α) :
      ∫⁻ z, {z | p {i | z i ∈ A}.ncard}.indicator (fun _ => 1) (Fin.cons a z) ∂P.iid n =
        A.indicator (fun _ => P.iid n {z | p ({i | z i ∈ A}.ncard + 1)}) a +
          Aᶜ.indicator (fun _ => P.iid n {z | p {i | z i ∈ A}.ncard}) a := by
    rw [← lintegral_indicator_one (measurableSet_ncard hA p),
      ← lintegral_indicator_one (measurableSet_ncard hA fun k => p (k + 1))]
    by_cases inside : a ∈ A
    · rw [Set.indicator_of_mem inside, Set.indicator_of_notMem (s := Aᶜ) (not_not_intro inside),
        add_zero]
      exact lintegral_congr fun z => indicator_congr (by simp [ncard_succ A, inside])
    · rw [Set.indicator_of_notMem inside, Set.indicator_of_mem (s := Aᶜ) inside, zero_add]
      exact lintegral_congr fun z => indicator_congr (by simp [ncard_succ A, inside])
  rw [Measure.real, ← lintegral_indicator_one (measurableSet_ncard hA p), Measure.iid,
    lintegral_pi_succ (measurable_const.indicator (measurableSet_ncard hA p))]
  refine (congrArg toReal (lintegral_congr given)).trans ?_
  rw [lintegral_add (measurable_const.indicator hA) (measurable_const.indicator hA.compl),
    lintegral_indicator_const hA, lintegral_indicator_const hA.compl,
    toReal_add (mul_ne_top measure_ne_top measure_ne_top)
      (mul_ne_top measure_ne_top measure_ne_top), ← measureReal_compl hA]
  simp only [toReal_mul, Measure.real, mul_comm]

/-- The number of `n` independent draws that fall in `A` has the binomial distribution. -/
theorem measureReal_ncard_le (hA : MeasurableSet A) (n k : Nat) :
    (P.iid n).real {z | {i | z i ∈ A}.ncard ≤ k} = binomialCDF n k (P.real A) := by
  induction n generalizing k with
  | zero =>
    rw [binomialCDF_of_le k.zero_le, ← measureReal_univ (μ := P.iid 0)]
    exact congrArg _ (Set.ext (by simp [ncard_zero]))
  | succ n ih =>
    rw [measureReal_ncard_succ hA (· ≤ k), ih]
    cases k with
    | zero =>
      rw [show {z : Fin n → α | {i | z i ∈ A}.ncard + 1 ≤ 0} = ∅ from Set.ext (by simp)]
      simp [binomialCDF_zero, pow_succ, mul_comm]
    | succ k => simp only [Nat.add_le_add_iff_right, ih, binomialCDF_succ_succ]

/-- The distribution function at the observed count is a p-value. -/
theorem measureReal_binomialCDF_le (hA : MeasurableSet A) {a : ℝ} (ha : 0 ≤ a) (n : Nat) :
    (P.iid n).real {z | binomialCDF n {i | z i ∈ A}.ncard (P.real A) ≤ a} ≤ a := by
  have upTo (k : Nat) : (P.iid n).real
      {z | {i | z i ∈ A}.ncard < k ∧ binomialCDF n {i | z i ∈ A}.ncard (P.real A) ≤ a} ≤ a := by
    induction k with
    | zero => exact le_trans (measureReal_mono (t := ∅) fun _ h => nomatch h.1) (by simpa using ha)
    | succ k ih =>
      by_cases small : binomialCDF n k (P.real A) ≤ a
      · rw [← measureReal_ncard_le hA] at small
        exact le_trans (measureReal_mono fun _ h => Nat.le_of_lt_succ h.1) small
      · refine le_trans (measureReal_mono ?_) ih
        refine fun z ⟨few, rare⟩ => ⟨Nat.lt_of_le_of_ne (Nat.le_of_lt_succ few) ?_, rare⟩
        exact fun same => small (by rwa [same] at rare)
  refine le_trans (measureReal_mono ?_) (upTo (n + 1))
  exact fun z rare => ⟨by have := ncard_add_ncard_compl A z; omega, rare⟩

end Formal
