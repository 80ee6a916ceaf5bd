module

public import Formal.Foundation.Measure.ENNReal
public import Formal.Foundation.Real.Limit

/-!
# Suprema and infima in `[0, ∞]`

Every family in `[0, ∞]` has a supremum `⨆ i, f i` and an infimum `⨅ i, f i`. Addition
and multiplication commute with suprema.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {ι κ : Sort _} {f g : ι → ENNReal ℝ} {a b : ENNReal ℝ}

/-- Every family in [0, ∞] has a least upper bound. -/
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

/-- The supremum is the least upper bound. -/
theorem iSup_le_iff : iSup f ≤ a ↔ ∀ i, f i ≤ a := (ENNReal.exists_lub f).choose_spec a

/-- A bound on every term bounds the supremum. -/
theorem iSup_le (h : ∀ i, f i ≤ a) : iSup f ≤ a := iSup_le_iff.2 h

/-- The supremum is at least each term. -/
theorem le_iSup (f : ι → ENNReal ℝ) (i : ι) : f i ≤ iSup f := iSup_le_iff.1 (le_refl _) i

/-- A lower bound on one term is one on the supremum. -/
theorem le_iSup_of_le (i : ι) (h : a ≤ f i) : a ≤ iSup f := le_trans h (le_iSup f i)

/-- Suprema respect `≤`. -/
theorem iSup_mono (h : ∀ i, f i ≤ g i) : iSup f ≤ iSup g := iSup_le fun i => le_iSup_of_le i (h i)

/-- Suprema of equal terms are equal. -/
theorem iSup_congr (h : ∀ i, f i = g i) : iSup f = iSup g := congrArg iSup (funext h)

/-- What is below the supremum is below some term. -/
theorem lt_iSup_iff : a < iSup f ↔ ∃ i, a < f i := by
  simp only [← not_le, iSup_le_iff, Classical.not_forall]

/-- The infimum is at most each term. -/
theorem iInf_le (f : ι → ENNReal ℝ) (i : ι) : iInf f ≤ f i := iSup_le fun a => a.2 i

/-- A lower bound on every term is one on the infimum. -/
theorem le_iInf (h : ∀ i, a ≤ f i) : a ≤ iInf f := le_iSup_of_le ⟨a, h⟩ (le_refl a)

/-- An upper bound on one term is one on the infimum. -/
theorem iInf_le_of_le (i : ι) (h : f i ≤ a) : iInf f ≤ a := le_trans (iInf_le f i) h

/-- The infimum is the greatest lower bound. -/
theorem le_iInf_iff : a ≤ iInf f ↔ ∀ i, a ≤ f i := ⟨fun h i => le_trans h (iInf_le f i), le_iInf⟩

/-- What is above the infimum is above some term. -/
theorem iInf_lt_iff : iInf f < a ↔ ∃ i, f i < a := by
  simp only [← not_le, le_iInf_iff, Classical.not_forall]

@[simp] theorem iSup_const [h : Nonempty ι] : ⨆ _ : ι, a = a :=
  le_antisymm (iSup_le fun _ => le_refl a) (h.elim fun i => le_iSup_of_le i (le_refl a))

/-- Two suprema commute. -/
theorem iSup_comm (f : ι → κ → ENNReal ℝ) : ⨆ i, ⨆ j, f i j = ⨆ j, ⨆ i, f i j :=
  le_antisymm (iSup_le fun i => iSup_mono fun j => le_iSup (f · j) i)
    (iSup_le fun j => iSup_mono fun i => le_iSup (f i) j)

namespace ENNReal

/-- A term on the left moves into a nonempty supremum. -/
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

/-- A term on the right moves into a nonempty supremum. -/
theorem iSup_add [Nonempty ι] (f : ι → ENNReal ℝ) (a : ENNReal ℝ) : iSup f + a = ⨆ i, f i + a := by
  simp only [add_comm _ a, add_iSup]

/-- A factor on the left moves into a supremum. -/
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
  · have inverse := ofReal_mul_ofReal_one_div hx
    have := ENNReal.mul_le_mul (le_refl (ofReal x)) (half (ofReal (1 / x)) (ofReal x * f ·))
    simpa only [finite_eq_ofReal, ← mul_assoc, mul_comm (ofReal (1 / x)) (ofReal x), inverse,
      one_mul] using this

/-- A factor on the right moves into a supremum. -/
theorem iSup_mul (f : ι → ENNReal ℝ) (a : ENNReal ℝ) : iSup f * a = ⨆ i, f i * a := by
  simp only [mul_comm _ a, mul_iSup]

/-- The suprema of two increasing sequences add. -/
theorem iSup_add_iSup {u v : Nat → ENNReal ℝ} (hu : Monotone u) (hv : Monotone v) :
    iSup u + iSup v = ⨆ n, u n + v n := by
  refine le_antisymm ?_ (iSup_le fun n => ENNReal.add_le_add (le_iSup u n) (le_iSup v n))
  rw [iSup_add]
  refine iSup_le fun m => ?_
  rw [add_iSup]
  refine iSup_le fun n => le_iSup_of_le (m + n) ?_
  exact ENNReal.add_le_add (hu (m.le_add_right n)) (hv (n.le_add_left m))

/-- A finite sum commutes with the suprema of increasing sequences. -/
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

/-- An inequality that holds up to every factor below one holds. -/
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
  refine le_antisymm (iSup_le fun n => ofReal_le_ofReal (mono.le_of_tendsto h n))
    (le_of_forall_pos_le_add fun ε hε => ?_)
  obtain ⟨N, hN⟩ := h ε hε
  have := abs_lt.1 (hN N (by omega))
  rw [iSup_add]
  exact le_iSup_of_le N (le_trans (ofReal_le_ofReal (by deduce [*])) ofReal_add_le)

end ENNReal

end Formal
