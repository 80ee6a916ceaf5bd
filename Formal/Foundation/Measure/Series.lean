module

public import Formal.Foundation.Finite.Interleave
public import Formal.Foundation.Measure.Supremum

/-!
# Series in `[0, ∞]`

Every sequence has a sum `∑' n, u n`. It is linear and monotone, and the order of a double series
does not matter (`tsum_comm`).
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ]

/-- The sum of a series, written `∑' n, u n`: the supremum of its partial sums. -/
noncomputable def tsum (u : Nat → ENNReal ℝ) : ENNReal ℝ := ⨆ n, ∑ i < n, u i

@[inherit_doc tsum] scoped macro "∑' " i:ident ", " b:term:67 : term => `(tsum fun $i => $b)

/-- Prints `tsum` in its notation. -/
@[app_unexpander tsum] meta def tsum.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ fun $i:ident => $b) => `(∑' $i:ident, $b)
  | _ => throw ()

variable {u v : Nat → ENNReal ℝ}

/-- Partial sums in [0, ∞] increase. -/
theorem ENNReal.sumRange_mono (u : Nat → ENNReal ℝ) : Monotone fun n => ∑ i < n, u i :=
  Monotone.of_le_succ fun _ => le_self_add

/-- Series of equal terms are equal. -/
theorem tsum_congr (h : ∀ n, u n = v n) : tsum u = tsum v := congrArg tsum (funext h)

/-- A series is at least each partial sum. -/
theorem sumRange_le_tsum (u : Nat → ENNReal ℝ) (n : Nat) : ∑ i < n, u i ≤ tsum u :=
  le_iSup (sumRange · u) n

/-- A series is at least each term. -/
theorem le_tsum (u : Nat → ENNReal ℝ) (n : Nat) : u n ≤ tsum u := le_iSup_of_le (n + 1) le_add_self

/-- Series respect `≤`. -/
theorem tsum_le_tsum (h : ∀ n, u n ≤ v n) : tsum u ≤ tsum v :=
  iSup_mono fun _ => ENNReal.sum_le_sum fun _ => h _

@[simp] theorem tsum_zero : ∑' _n, (0 : ENNReal ℝ) = 0 := by simp [tsum, sumRange]

/-- A series of sums splits. -/
theorem tsum_add (u v : Nat → ENNReal ℝ) : ∑' n, (u n + v n) = tsum u + tsum v := by
  rw [tsum, tsum, tsum, iSup_add_iSup (sumRange_mono u) (sumRange_mono v)]
  exact iSup_congr fun _ => sum_add_distrib _ _

/-- A factor moves into a series. -/
theorem mul_tsum (a : ENNReal ℝ) (u : Nat → ENNReal ℝ) : a * tsum u = ∑' n, a * u n := by
  simp only [tsum, mul_iSup, sumRange, mul_sum]

/-- A finite sum and a series commute. -/
theorem sum_tsum {k : Nat} (u : Fin k → Nat → ENNReal ℝ) : ∑ i, tsum (u i) = ∑' n, ∑ i, u i n :=
  (sum_iSup fun i => sumRange_mono (u i)).trans (iSup_congr fun _ => sum_comm _)

/-- Monotone convergence for series. -/
theorem tsum_iSup {u : Nat → Nat → ENNReal ℝ} (hu : ∀ i, Monotone (u i)) :
    ∑' i, iSup (u i) = ⨆ n, ∑' i, u i n :=
  (iSup_congr fun _ => sum_iSup fun _ => hu _).trans (iSup_comm _)

/-- Two series of nonnegative terms commute. -/
theorem tsum_comm (u : Nat → Nat → ENNReal ℝ) : ∑' m, ∑' n, u m n = ∑' n, ∑' m, u m n :=
  (tsum_iSup fun m => sumRange_mono (u m)).trans (iSup_congr fun _ => (sum_tsum _).symm)

/-- A series whose terms vanish from `k` on. -/
theorem tsum_eq_sumRange (k : Nat) (h : ∀ n ≥ k, u n = 0) : tsum u = ∑ i < k, u i := by
  refine le_antisymm (iSup_le fun n => ?_) (sumRange_le_tsum u k)
  induction n with
  | zero => exact zero_le _
  | succ n ih =>
    by_cases hn : n ≥ k
    · rwa [sumRange_succ, h n hn, add_zero]
    · exact sumRange_mono u (by omega)

/-- A series with one nonzero term is that term. -/
theorem tsum_eq_single (k : Nat) (h : ∀ n, n ≠ k → u n = 0) : tsum u = u k := by
  rw [tsum_eq_sumRange (k + 1) fun n _ => h n (by omega)]
  exact sum_eq_single (Fin.last k) fun i hi => h i (Fin.val_ne_of_ne hi)

/-- A convergent series of nonnegative reals has the same sum in [0, ∞]. -/
theorem HasSum.tsum_ofReal {u : Nat → ℝ} {l : ℝ} (h : HasSum u l) (nonneg : ∀ n, 0 ≤ u n) :
    ∑' n, ofReal (u n) = ofReal l := by
  rw [← iSup_ofReal (monotone_sumRange nonneg) h]
  exact iSup_congr fun _ => (ofReal_sum fun _ => nonneg _).symm

private theorem sumRange_even_add_odd (f : Nat → ENNReal ℝ) (n : Nat) :
    sumRange n f = ∑ k < (n + 1) / 2, f (2 * k) + ∑ k < n / 2, f (2 * k + 1) := by
  induction n with
  | zero => simp
  | succ n ih =>
    rw [sumRange_succ, ih, Nat.add_div_right n Nat.two_pos]
    obtain ⟨half, even⟩ | ⟨half, odd⟩ :
        (n + 1) / 2 = n / 2 ∧ 2 * (n / 2) = n ∨ (n + 1) / 2 = n / 2 + 1 ∧ 2 * (n / 2) + 1 = n := by
      omega
    · rw [sumRange_succ, half, even, add_assoc, add_assoc, add_comm (f n)]
    · rw [half, sumRange_succ fun k => f (2 * k + 1), odd, add_assoc]

private theorem add_tsum_succ_le (f : Nat → ENNReal ℝ) : f 0 + ∑' n, f (n + 1) ≤ tsum f := by
  rw [tsum, add_iSup]
  exact iSup_le fun n =>
    le_trans (le_of_eq (sum_succ fun i : Fin (n + 1) => f i).symm) (sumRange_le_tsum f (n + 1))

/-- Interleaving a double series does not raise its sum. -/
theorem tsum_interleave_le {α : Type} (f : α → ENNReal ℝ) (u : Nat → Nat → α) :
    ∑' k, f (interleave u k) ≤ ∑' m, ∑' n, f (u m n) := by
  refine iSup_le fun N => ?_
  induction N using Nat.strongRecOn generalizing u with
  | ind N ih =>
    by_cases empty : N = 0
    · simp [empty]
    rw [sumRange_even_add_odd]
    simp only [interleave_even, interleave_odd]
    exact le_trans (ENNReal.add_le_add (sumRange_le_tsum _ _) (ih _ (by omega) _))
      (add_tsum_succ_le fun m => ∑' n, f (u m n))

end Formal
