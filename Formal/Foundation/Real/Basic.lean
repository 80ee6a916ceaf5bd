module

public import Formal.Foundation.Order.Bounds
public import Formal.Foundation.Order.Inequalities

/-!
# The real numbers, as any complete ordered field

Analysis is stated over `variable {ℝ : Type} [Reals ℝ]`. This file has the class, suprema and
infima, and the Archimedean property.
-/

@[expose] public section

namespace Formal

/-- A complete ordered field. `Formal.Real` is one, and any two are isomorphic. -/
class Reals (ℝ : Type) extends OrderedField ℝ where
  /-- A nonempty set that is bounded above has a least upper bound. -/
  exists_isLUB (s : Set ℝ) : s.Nonempty → BddAbove s → ∃ a, IsLUB s a

variable {ℝ : Type} [Reals ℝ] {s : Set ℝ} {a b x : ℝ}

theorem Reals.exists_isGLB (s : Set ℝ) (hs : s.Nonempty) (hb : BddBelow s) : ∃ a, IsGLB s a := by
  obtain ⟨x, hx⟩ := hs
  obtain ⟨a, upper, least⟩ := exists_isLUB {b | ∀ x ∈ s, b ≤ x} hb ⟨x, fun _ h => h x hx⟩
  exact ⟨a, fun y hy => least y fun _ h => h y hy, upper⟩

theorem IsLUB.unique (ha : IsLUB s a) (hb : IsLUB s b) : a = b :=
  le_antisymm (ha.2 b hb.1) (hb.2 a ha.1)

theorem IsGLB.unique (ha : IsGLB s a) (hb : IsGLB s b) : a = b :=
  le_antisymm (hb.2 a ha.1) (ha.2 b hb.1)

theorem IsLUB.exists_gt (ha : IsLUB s a) (hb : b < a) : ∃ x ∈ s, b < x := by
  by_contra none
  push_neg at none
  exact not_le.2 hb (ha.2 b none)

theorem IsGLB.exists_lt (ha : IsGLB s a) (hb : a < b) : ∃ x ∈ s, x < b := by
  by_contra none
  push_neg at none
  exact not_le.2 hb (ha.2 b none)

open Classical in
/-- The supremum. It is `0` for a set that is empty or has no upper bound. -/
noncomputable def sSup (s : Set ℝ) : ℝ := if h : ∃ a, IsLUB s a then h.choose else 0

open Classical in
/-- The infimum. It is `0` for a set that is empty or has no lower bound. -/
noncomputable def sInf (s : Set ℝ) : ℝ := if h : ∃ a, IsGLB s a then h.choose else 0

theorem IsLUB.sSup_eq (h : IsLUB s a) : sSup s = a := by
  rw [sSup, dif_pos ⟨a, h⟩]
  exact (Exists.choose_spec (p := IsLUB s) _).unique h

theorem IsGLB.sInf_eq (h : IsGLB s a) : sInf s = a := by
  rw [sInf, dif_pos ⟨a, h⟩]
  exact (Exists.choose_spec (p := IsGLB s) _).unique h

theorem isLUB_sSup (hs : s.Nonempty) (hb : BddAbove s) : IsLUB s (sSup s) := by
  obtain ⟨a, ha⟩ := Reals.exists_isLUB s hs hb
  rwa [ha.sSup_eq]

theorem isGLB_sInf (hs : s.Nonempty) (hb : BddBelow s) : IsGLB s (sInf s) := by
  obtain ⟨a, ha⟩ := Reals.exists_isGLB s hs hb
  rwa [ha.sInf_eq]

/-- The Archimedean property. -/
theorem exists_nat_gt (x : ℝ) : ∃ n : Nat, x < n := by
  by_contra bounded
  push_neg at bounded
  obtain ⟨a, ha⟩ := Reals.exists_isLUB (Set.range fun n : Nat => (n : ℝ)) ⟨_, 0, rfl⟩
    ⟨x, fun _ ⟨n, hn⟩ => hn ▸ bounded n⟩
  obtain ⟨_, ⟨n, rfl⟩, hn⟩ := ha.exists_gt (b := a - 1) (by grind only)
  have := ha.1 _ ⟨n + 1, rfl⟩
  grind only

theorem exists_nat_one_div_lt {ε : ℝ} (hε : 0 < ε) : ∃ n : Nat, 1 / (n + 1 : ℝ) < ε := by
  obtain ⟨n, hn⟩ := exists_nat_gt (1 / ε)
  rw [div_lt_iff hε] at hn
  exact ⟨n, (div_lt_iff (by sign)).2 (by grind only)⟩

/-- A nonnegative real has a floor. -/
theorem exists_nat_floor (hx : 0 ≤ x) : ∃ n : Nat, n ≤ x ∧ x < n + 1 := by
  obtain ⟨n, above, least⟩ := exists_least (exists_nat_gt x)
  cases n with
  | zero => exact absurd (natCast_zero (K := ℝ) ▸ above) (not_lt.2 hx)
  | succ n => exact ⟨n, not_lt.1 (least n n.lt_succ_self), by simpa using above⟩

/-- A nonnegative real has a ceiling. -/
theorem exists_nat_ceil (hx : 0 ≤ x) : ∃ n : Nat, x ≤ n ∧ n < x + 1 := by
  obtain ⟨n, below, above⟩ := exists_nat_floor hx
  by_cases whole : x = n
  · exact ⟨n, by grind only⟩
  · exact ⟨n + 1, by grind only⟩

end Formal
