module

public import Formal.Foundation.Finite.BinomialDistribution
public import Formal.Foundation.Finite.Card
public import Formal.Foundation.Measure.Pi
public import Formal.Foundation.Statistics.Confidence

/-!
# The number of draws that fall in a set

`countIn A z` has the binomial distribution (`measureReal_ncard_le`). So the distribution function,
taken at the observed count, is a p-value (`isPValue_binomialCDF`).
-/

@[expose] public section

namespace Formal

open ENNReal Tactic

variable {ℝ : Type} [Reals ℝ] {α : Type} {n : Nat} {A B : Set α}

/-- The number of draws of the sample `z` that fall in `A`. -/
noncomputable def countIn (A : Set α) (z : Fin n → α) : Nat := {i | z i ∈ A}.ncard

@[simp] theorem countIn_zero (A : Set α) (z : Fin 0 → α) : countIn A z = 0 := by
  simp [countIn, show {i | z i ∈ A} = ∅ from Set.ext fun i => i.elim0]

open Classical in
/-- The first draw, and the others. -/
theorem countIn_succ (A : Set α) (z : Fin (n + 1) → α) :
    countIn A z = countIn A (fun i => z i.succ) + if z 0 ∈ A then 1 else 0 := by
  rw [countIn, Set.ncard_fin_succ]
  rfl

open Classical in
@[simp] theorem countIn_cons (A : Set α) (a : α) (z : Fin n → α) :
    countIn A (Fin.cons a z) = countIn A z + if a ∈ A then 1 else 0 := countIn_succ A _

open Classical in
/-- A count is a sum of indicators. -/
theorem natCast_countIn {K : Type} [OrderedField K] (A : Set α) (z : Fin n → α) :
    (countIn A z : K) = ∑ i, if z i ∈ A then 1 else 0 := by
  induction n with
  | zero => simp
  | succ n ih =>
    rw [countIn_succ, sum_succ, natCast_add, ih, add_comm]
    split <;> simp

/-- A larger set holds more draws. -/
theorem countIn_mono (h : A ⊆ B) (z : Fin n → α) : countIn A z ≤ countIn B z :=
  Set.ncard_le_ncard (fun _ inside => h inside) (Set.finite_fin _)

/-- Each draw in `A` falls in `B` or outside it. -/
theorem countIn_inter_add_compl (A B : Set α) (z : Fin n → α) :
    countIn (A ∩ B) z + countIn (A ∩ Bᶜ) z = countIn A z := by
  induction n with
  | zero => simp
  | succ n ih =>
    rw [countIn_succ A, countIn_succ, countIn_succ, ← ih]
    by_cases inA : z 0 ∈ A <;> by_cases inB : z 0 ∈ B <;> simp [inA, inB] <;> omega

@[simp] theorem countIn_univ (z : Fin n → α) : countIn Set.univ z = n := by
  induction n with
  | zero => simp
  | succ n ih => simp [countIn_succ, ih]

/-- Each draw falls in `A` or outside it. -/
theorem countIn_add_compl (A : Set α) (z : Fin n → α) : countIn A z + countIn Aᶜ z = n := by
  have all (B : Set α) : Set.univ ∩ B = B := Set.ext (by simp)
  simpa only [all, countIn_univ] using countIn_inter_add_compl Set.univ A z

/-- No set holds more than all the draws. -/
theorem countIn_le (A : Set α) (z : Fin n → α) : countIn A z ≤ n :=
  Nat.le.intro (countIn_add_compl A z)

/-- A set holds no draw exactly when its count is `0`. -/
theorem countIn_pos {z : Fin n → α} : 0 < countIn A z ↔ ∃ i, z i ∈ A :=
  Set.ncard_pos (Set.finite_fin _)

variable {mα : MeasurableSpace α} {P : Measure ℝ α} [IsProbabilityMeasure P]

/-- Every property of the count is an event. -/
theorem measurableSet_countIn (hA : MeasurableSet A) (p : Nat → Prop) :
    MeasurableSet {z : Fin n → α | p (countIn A z)} := by
  induction n generalizing p with
  | zero => simpa only [countIn_zero] using MeasurableSet.const (p 0)
  | succ n ih =>
    have first : MeasurableSet {z : Fin (n + 1) → α | z 0 ∈ A} := measurable_pi_apply 0 hA
    have tail : Measurable fun (z : Fin (n + 1) → α) (i : Fin n) => z i.succ :=
      measurable_pi fun _ => measurable_pi_apply _
    refine ((first.inter (tail (ih fun k => p (k + 1)))).union
      (first.compl.inter (tail (ih p)))).congr fun z => ?_
    by_cases inside : z 0 ∈ A <;> simp [countIn_succ A z, inside]

/-- The probability of an event is the mean of its probability given the first draw. -/
theorem Measure.iid_succ_apply {s : Set (Fin (n + 1) → α)} (hs : MeasurableSet s) :
    P.iid (n + 1) s = ∫⁻ a, P.iid n {z | Fin.cons a z ∈ s} ∂P := by
  rw [← lintegral_indicator_one hs, Measure.iid, lintegral_pi_succ (measurable_const.indicator hs)]
  exact lintegral_congr fun a =>
    lintegral_indicator_one (μ := P.iid n) (measurable_const.finCons measurable_id hs)

/-- The law of total probability, over whether the first draw falls in `A`. -/
private theorem measureReal_countIn_succ (hA : MeasurableSet A) (p : Nat → Prop) :
    (P.iid (n + 1)).real {z | p (countIn A z)} =
      P.real A * (P.iid n).real {z | p (countIn A z + 1)} +
        (1 - P.real A) * (P.iid n).real {z | p (countIn A z)} := by
  have given (a : α) : P.iid n {z | Fin.cons a z ∈ {z | p (countIn A z)}} =
      A.indicator (fun _ => P.iid n {z | p (countIn A z + 1)}) a +
        Aᶜ.indicator (fun _ => P.iid n {z | p (countIn A z)}) a := by
    by_cases inside : a ∈ A <;> simp [inside]
  rw [Measure.real, Measure.iid_succ_apply (measurableSet_countIn hA p), lintegral_congr given,
    lintegral_add (measurable_const.indicator hA) (measurable_const.indicator hA.compl),
    lintegral_indicator_const hA, lintegral_indicator_const hA.compl,
    toReal_add (mul_ne_top measure_ne_top measure_ne_top)
      (mul_ne_top measure_ne_top measure_ne_top), ← measureReal_compl hA]
  simp only [toReal_mul, Measure.real, mul_comm]

/-- The number of `n` independent draws that fall in `A` has the binomial distribution. -/
theorem measureReal_ncard_le (hA : MeasurableSet A) (n k : Nat) :
    (P.iid n).real {z | {i | z i ∈ A}.ncard ≤ k} = binomialCDF n k (P.real A) := by
  change (P.iid n).real {z | countIn A z ≤ k} = _
  induction n generalizing k with
  | zero =>
    rw [binomialCDF_of_le k.zero_le, ← measureReal_univ (μ := P.iid 0)]
    exact congrArg _ (Set.ext (by simp))
  | succ n ih =>
    rw [measureReal_countIn_succ hA (· ≤ k), ih]
    cases k with
    | zero =>
      rw [show {z : Fin n → α | countIn A z + 1 ≤ 0} = ∅ from Set.ext (by simp)]
      simp [binomialCDF_zero, pow_succ, mul_comm]
    | succ k => simp only [Nat.add_le_add_iff_right, ih, binomialCDF_succ_succ]

/-- The distribution function of a bounded count, at the observed count, is a p-value. -/
theorem isPValue_of_distribution {X : α → Nat} {F : Nat → ℝ} {N : Nat} (bounded : ∀ z, X z ≤ N)
    (law : ∀ k, P.real {z | X z ≤ k} ≤ F k) : IsPValue P fun z => F (X z) := by
  intro a ha
  have upTo (k : Nat) : P.real {z | X z < k ∧ F (X z) ≤ a} ≤ a := by
    induction k with
    | zero => exact le_trans (measureReal_mono (t := ∅) fun _ h => nomatch h.1) (by simpa using ha)
    | succ k ih =>
      by_cases small : F k ≤ a
      · calc _ ≤ P.real {z | X z ≤ k} := measureReal_mono fun _ h => Nat.le_of_lt_succ h.1
          _ ≤ F k := law k
          _ ≤ a := small
      · refine le_trans (measureReal_mono ?_) ih
        refine fun z ⟨few, rare⟩ => ⟨Nat.lt_of_le_of_ne (Nat.le_of_lt_succ few) ?_, rare⟩
        exact fun same => small (by rwa [same] at rare)
  refine le_trans (measureReal_mono ?_) (upTo (N + 1))
  exact fun z rare => ⟨Nat.lt_succ_of_le (bounded z), rare⟩

/-- The binomial distribution function at the observed count is a p-value. -/
theorem isPValue_binomialCDF (hA : MeasurableSet A) (n : Nat) :
    IsPValue (P.iid n) fun z => binomialCDF n (countIn A z) (P.real A) :=
  isPValue_of_distribution (F := (binomialCDF n · (P.real A))) (countIn_le A) fun k =>
    le_of_eq (measureReal_ncard_le hA n k)

end Formal
