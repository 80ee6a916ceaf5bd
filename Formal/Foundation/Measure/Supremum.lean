module

public import Formal.Foundation.Measure.ENNReal
public import Formal.Foundation.Real.Defs

/-!
# Suprema, infima and series in `[0, ∞]`

Every family in `[0, ∞]` has a supremum `⨆ i, f i` and an infimum `⨅ i, f i`, and every sequence
has a sum `∑' n, f n`. Addition and multiplication commute with suprema.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {ι κ : Sort _} {f g : ι → ENNReal ℝ} {a b : ENNReal ℝ}

theorem ENNReal.exists_lub (f : ι → ENNReal ℝ) : ∃ a : ENNReal ℝ, ∀ b, a ≤ b ↔ ∀ i, f i ≤ b := by
  let s : Set ℝ := {x | x = 0 ∨ ∃ i, ofReal x ≤ f i}
  have upper (y : ℝ) (hy : 0 ≤ y) : (∀ i, f i ≤ ofReal y) ↔ ∀ x ∈ s, x ≤ y := by
    refine ⟨fun h x hx => ?_, fun h i => not_lt.1 fun above => ?_⟩
    · obtain rfl | ⟨i, hi⟩ := hx
      · exact hy
      · exact (ofReal_le_ofReal_iff hy).1 (le_trans hi (h i))
    · obtain ⟨x, -, hyx, hx⟩ := exists_ofReal_btwn above
      exact hyx (ofReal_le_ofReal (h x (.inr ⟨i, le_of_lt hx⟩)))
  by_cases bounded : BddAbove s
  · obtain ⟨x, hx⟩ := Reals.exists_isLUB s ⟨0, .inl rfl⟩ bounded
    refine ⟨ofReal x, fun b => ?_⟩
    obtain rfl | ⟨y, hy, rfl⟩ := b.eq_top_or_ofReal
    · simp
    · rw [upper y hy, ofReal_le_ofReal_iff hy]
      exact ⟨fun h z hz => le_trans (hx.1 z hz) h, hx.2 y⟩
  · refine ⟨∞, fun b => ?_⟩
    obtain rfl | ⟨y, hy, rfl⟩ := b.eq_top_or_ofReal
    · simp
    · exact ⟨False.elim, fun h => bounded ⟨y, (upper y hy).1 h⟩⟩

/-- The least upper bound of a family, written `⨆ i, f i`. It is `0` for the empty family. -/
noncomputable def iSup (f : ι → ENNReal ℝ) : ENNReal ℝ := (ENNReal.exists_lub f).choose

/-- The greatest lower bound of a family, written `⨅ i, f i`. It is `∞` for the empty family. -/
noncomputable def iInf (f : ι → ENNReal ℝ) : ENNReal ℝ :=
  iSup fun a : {a // ∀ i, a ≤ f i} => a.1

@[inherit_doc iSup] scoped macro "⨆ " xs:Lean.explicitBinders ", " b:term:60 : term =>
  return ⟨← Lean.expandExplicitBinders ``iSup xs b⟩

@[inherit_doc iInf] scoped macro "⨅ " xs:Lean.explicitBinders ", " b:term:60 : term =>
  return ⟨← Lean.expandExplicitBinders ``iInf xs b⟩

@[inherit_doc iSup] scoped macro "⨆ " x:ident " ∈ " s:term ", " b:term:60 : term =>
  `(iSup fun $x => iSup fun _ : $x ∈ $s => $b)

@[inherit_doc iInf] scoped macro "⨅ " x:ident " ∈ " s:term ", " b:term:60 : term =>
  `(iInf fun $x => iInf fun _ : $x ∈ $s => $b)

/-- Prints `iSup` in its notation. -/
@[app_unexpander iSup] meta def iSup.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ fun $i:ident => $b) => `(⨆ $i:ident, $b)
  | _ => throw ()

/-- Prints `iInf` in its notation. -/
@[app_unexpander iInf] meta def iInf.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ fun $i:ident => $b) => `(⨅ $i:ident, $b)
  | _ => throw ()

theorem iSup_le_iff : iSup f ≤ a ↔ ∀ i, f i ≤ a := (ENNReal.exists_lub f).choose_spec a
theorem iSup_le (h : ∀ i, f i ≤ a) : iSup f ≤ a := iSup_le_iff.2 h
theorem le_iSup (f : ι → ENNReal ℝ) (i : ι) : f i ≤ iSup f := iSup_le_iff.1 (le_refl _) i
theorem le_iSup_of_le (i : ι) (h : a ≤ f i) : a ≤ iSup f := le_trans h (le_iSup f i)
theorem iSup_mono (h : ∀ i, f i ≤ g i) : iSup f ≤ iSup g := iSup_le fun i => le_iSup_of_le i (h i)
theorem iSup_congr (h : ∀ i, f i = g i) : iSup f = iSup g := congrArg iSup (funext h)

theorem lt_iSup_iff : a < iSup f ↔ ∃ i, a < f i := by
  simp only [← not_le, iSup_le_iff, Classical.not_forall]

theorem iInf_le (f : ι → ENNReal ℝ) (i : ι) : iInf f ≤ f i := iSup_le fun a => a.2 i
theorem le_iInf (h : ∀ i, a ≤ f i) : a ≤ iInf f := le_iSup_of_le ⟨a, h⟩ (le_refl a)
theorem iInf_le_of_le (i : ι) (h : f i ≤ a) : iInf f ≤ a := le_trans (iInf_le f i) h
theorem le_iInf_iff : a ≤ iInf f ↔ ∀ i, a ≤ f i := ⟨fun h i => le_trans h (iInf_le f i), le_iInf⟩

theorem iInf_lt_iff : iInf f < a ↔ ∃ i, f i < a := by
  simp only [← not_le, le_iInf_iff, Classical.not_forall]

@[simp] theorem iSup_const [h : Nonempty ι] : ⨆ _ : ι, a = a :=
  le_antisymm (iSup_le fun _ => le_refl a) (h.elim fun i => le_iSup_of_le i (le_refl a))

@[simp] theorem iSup_eq_zero : iSup f = 0 ↔ ∀ i, f i = 0 := by simp only [← le_zero, iSup_le_iff]

theorem iSup_comm (f : ι → κ → ENNReal ℝ) : ⨆ i, ⨆ j, f i j = ⨆ j, ⨆ i, f i j :=
  le_antisymm (iSup_le fun i => iSup_mono fun j => le_iSup (f · j) i)
    (iSup_le fun j => iSup_mono fun i => le_iSup (f i) j)

/-- A sequence that increases at each step is monotone. -/
theorem ENNReal.monotone_of_le_succ {u : Nat → ENNReal ℝ} (h : ∀ n, u n ≤ u (n + 1)) :
    Monotone u := by
  intro m n hmn
  induction hmn with
  | refl => exact le_refl _
  | step _ ih => exact le_trans ih (h _)

namespace ENNReal

theorem add_iSup [h : Nonempty ι] (a : ENNReal ℝ) (f : ι → ENNReal ℝ) :
    a + iSup f = ⨆ i, a + f i := by
  refine le_antisymm ?_ (iSup_le fun i => ENNReal.add_le_add (le_refl a) (le_iSup f i))
  by_cases ha : a = ∞
  · simp [ha]
  obtain ⟨c, hc⟩ := exists_add_of_le (a := a) (b := ⨆ i, a + f i)
    (h.elim fun i => le_iSup_of_le i le_self_add)
  rw [hc]
  refine ENNReal.add_le_add (le_refl a) (iSup_le fun i => le_of_add_le_add_right ha ?_)
  rw [add_comm _ a, add_comm _ a, ← hc]
  exact le_iSup (a + f ·) i

theorem iSup_add [Nonempty ι] (f : ι → ENNReal ℝ) (a : ENNReal ℝ) : iSup f + a = ⨆ i, f i + a := by
  simp only [add_comm _ a, add_iSup]

theorem mul_iSup (a : ENNReal ℝ) (f : ι → ENNReal ℝ) : a * iSup f = ⨆ i, a * f i := by
  have half (a : ENNReal ℝ) (f : ι → ENNReal ℝ) : ⨆ i, a * f i ≤ a * iSup f :=
    iSup_le fun i => ENNReal.mul_le_mul (le_refl a) (le_iSup f i)
  refine le_antisymm ?_ (half a f)
  rcases trichotomy a with rfl | rfl | ⟨x, hx, rfl⟩
  · simp
  · by_cases zero : iSup f = 0
    · simp [zero]
    · obtain ⟨i, hi⟩ := lt_iSup_iff.1 (pos_iff.2 zero)
      exact le_iSup_of_le i (by simp [top_mul (pos_iff.1 hi)])
  · have inverse : ofReal x * ofReal (1 / x) = 1 := by
      rw [← ofReal_mul (le_of_lt hx), mul_div_cancel 1 (ne_of_gt hx), ofReal_one]
    have := ENNReal.mul_le_mul (le_refl (ofReal x)) (half (ofReal (1 / x)) (ofReal x * f ·))
    simpa only [finite_eq_ofReal, ← mul_assoc, mul_comm (ofReal (1 / x)) (ofReal x), inverse,
      one_mul] using this

theorem iSup_mul (f : ι → ENNReal ℝ) (a : ENNReal ℝ) : iSup f * a = ⨆ i, f i * a := by
  simp only [mul_comm _ a, mul_iSup]

theorem iSup_add_iSup {u v : Nat → ENNReal ℝ} (hu : Monotone u) (hv : Monotone v) :
    iSup u + iSup v = ⨆ n, u n + v n := by
  refine le_antisymm ?_ (iSup_le fun n => ENNReal.add_le_add (le_iSup u n) (le_iSup v n))
  rw [iSup_add]
  refine iSup_le fun m => add_iSup (u m) v ▸ iSup_le fun n => le_iSup_of_le (m + n) ?_
  exact ENNReal.add_le_add (hu (m.le_add_right n)) (hv (n.le_add_left m))

theorem sum_iSup {k : Nat} {u : Fin k → Nat → ENNReal ℝ} (hu : ∀ i, Monotone (u i)) :
    ∑ i, iSup (u i) = ⨆ n, ∑ i, u i n := by
  induction k with
  | zero => simp
  | succ k ih =>
    rw [sum_castSucc, ih fun _ => hu _]
    exact iSup_add_iSup (fun _ _ h => ENNReal.sum_le_sum fun _ => hu _ h) (hu _)

/-- `∞` is the supremum of the natural numbers. -/
theorem iSup_natCast : ⨆ n : Nat, ofReal (n : ℝ) = ∞ := by
  refine top_le.1 (not_lt.1 fun h => ?_)
  obtain ⟨x, -, above, -⟩ := exists_ofReal_btwn h
  obtain ⟨n, hn⟩ := exists_nat_gt x
  exact above (le_iSup_of_le n (ofReal_le_ofReal (le_of_lt hn)))

theorem le_of_forall_lt_one_mul_le (h : ∀ c, 0 < c → c < 1 → ofReal c * a ≤ b) : a ≤ b := by
  have one : 1 ≤ ⨆ c : {c : ℝ // 0 < c ∧ c < 1}, ofReal c.1 := by
    refine not_lt.1 fun small => ?_
    obtain ⟨c, hc, above, below⟩ := exists_ofReal_btwn small
    rw [← ofReal_one, ofReal_lt_ofReal_iff (le_of_lt hc)] at below
    exact above (le_iSup_of_le ⟨c, hc, below⟩ (le_refl _))
  have := ENNReal.mul_le_mul one (le_refl a)
  rw [one_mul, iSup_mul] at this
  exact le_trans this (iSup_le fun c => h c.1 c.2.1 c.2.2)

/-- The limit of an increasing sequence is its supremum. -/
theorem iSup_ofReal {u : Nat → ℝ} {l : ℝ} (mono : Monotone u) (h : Tendsto u l) :
    ⨆ n, ofReal (u n) = ofReal l := by
  refine le_antisymm (iSup_le fun n => ofReal_le_ofReal ?_) (le_of_forall_pos_le_add fun ε hε => ?_)
  · refine Formal.le_of_forall_pos_le_add fun ε hε => ?_
    obtain ⟨N, hN⟩ := h ε hε
    have := abs_lt.1 (hN (n + N) (by omega))
    have := mono (n.le_add_right N)
    grind only
  · obtain ⟨N, hN⟩ := h ε hε
    have := abs_lt.1 (hN N (by omega))
    rw [iSup_add]
    exact le_iSup_of_le N (le_trans (ofReal_le_ofReal (by grind only)) ofReal_add_le)

end ENNReal

/-! ## Series -/

/-- The sum of a series, written `∑' n, u n`: the supremum of its partial sums. -/
noncomputable def tsum (u : Nat → ENNReal ℝ) : ENNReal ℝ := ⨆ n, ∑ i < n, u i

@[inherit_doc tsum] scoped macro "∑' " i:ident ", " b:term:67 : term => `(tsum fun $i => $b)

/-- Prints `tsum` in its notation. -/
@[app_unexpander tsum] meta def tsum.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ fun $i:ident => $b) => `(∑' $i:ident, $b)
  | _ => throw ()

variable {u v : Nat → ENNReal ℝ}

theorem ENNReal.sumRange_mono (u : Nat → ENNReal ℝ) : Monotone fun n => ∑ i < n, u i :=
  monotone_of_le_succ fun _ => le_self_add

theorem tsum_congr (h : ∀ n, u n = v n) : tsum u = tsum v := congrArg tsum (funext h)
theorem sumRange_le_tsum (u : Nat → ENNReal ℝ) (n : Nat) : ∑ i < n, u i ≤ tsum u :=
  le_iSup (sumRange · u) n
theorem le_tsum (u : Nat → ENNReal ℝ) (n : Nat) : u n ≤ tsum u := le_iSup_of_le (n + 1) le_add_self

theorem tsum_le_tsum (h : ∀ n, u n ≤ v n) : tsum u ≤ tsum v :=
  iSup_mono fun _ => ENNReal.sum_le_sum fun _ => h _

@[simp] theorem tsum_zero : ∑' _n, (0 : ENNReal ℝ) = 0 := by simp [tsum, sumRange]

theorem tsum_add (u v : Nat → ENNReal ℝ) : ∑' n, (u n + v n) = tsum u + tsum v := by
  rw [tsum, tsum, tsum, iSup_add_iSup (sumRange_mono u) (sumRange_mono v)]
  exact iSup_congr fun _ => sum_add_distrib _ _

theorem mul_tsum (a : ENNReal ℝ) (u : Nat → ENNReal ℝ) : a * tsum u = ∑' n, a * u n := by
  simp only [tsum, mul_iSup, sumRange, mul_sum]

theorem sum_tsum {k : Nat} (u : Fin k → Nat → ENNReal ℝ) : ∑ i, tsum (u i) = ∑' n, ∑ i, u i n :=
  (sum_iSup fun i => sumRange_mono (u i)).trans (iSup_congr fun _ => sum_comm _)

theorem tsum_iSup {u : Nat → Nat → ENNReal ℝ} (hu : ∀ i, Monotone (u i)) :
    ∑' i, iSup (u i) = ⨆ n, ∑' i, u i n :=
  (iSup_congr fun _ => sum_iSup fun _ => hu _).trans (iSup_comm _)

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

theorem tsum_eq_single (k : Nat) (h : ∀ n, n ≠ k → u n = 0) : tsum u = u k := by
  rw [tsum_eq_sumRange (k + 1) fun n _ => h n (by omega)]
  exact sum_eq_single (Fin.last k) fun i hi => h i (Fin.val_ne_of_ne hi)

theorem HasSum.tsum_ofReal {u : Nat → ℝ} {l : ℝ} (h : HasSum u l) (nonneg : ∀ n, 0 ≤ u n) :
    ∑' n, ofReal (u n) = ofReal l := by
  have partials (n : Nat) : ofReal (∑ i < n, u i) = ∑ i < n, ofReal (u i) :=
    ofReal_sum fun _ => nonneg _
  rw [← iSup_ofReal (fun m n hmn => ?_) h]
  · exact iSup_congr fun n => (partials n).symm
  · refine (ofReal_le_ofReal_iff (sum_nonneg fun _ => nonneg _)).1 ?_
    exact partials m ▸ partials n ▸ sumRange_mono _ hmn

end Formal
