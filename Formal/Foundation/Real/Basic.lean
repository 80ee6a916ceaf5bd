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

/-- A nonempty set that is bounded below has a greatest lower bound. -/
theorem Reals.exists_isGLB (s : Set ℝ) (hs : s.Nonempty) (hb : BddBelow s) : ∃ a, IsGLB s a := by
  obtain ⟨x, hx⟩ := hs
  obtain ⟨a, upper, least⟩ := exists_isLUB {b | ∀ x ∈ s, b ≤ x} hb ⟨x, fun _ h => h x hx⟩
  exact ⟨a, fun y hy => least y fun _ h => h y hy, upper⟩

/-- The least upper bound is unique. -/
theorem IsLUB.unique (ha : IsLUB s a) (hb : IsLUB s b) : a = b :=
  le_antisymm (ha.2 b hb.1) (hb.2 a ha.1)

/-- The greatest lower bound is unique. -/
theorem IsGLB.unique (ha : IsGLB s a) (hb : IsGLB s b) : a = b :=
  le_antisymm (hb.2 a ha.1) (ha.2 b hb.1)

/-- What is below the least upper bound is below some member. -/
theorem IsLUB.exists_gt (ha : IsLUB s a) (hb : b < a) : ∃ x ∈ s, b < x := by
  by_contra none
  push_neg at none
  exact not_le.2 hb (ha.2 b none)

/-- What is above the greatest lower bound is above some member. -/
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

/-- `sSup` is the least upper bound, where there is one. -/
theorem IsLUB.sSup_eq (h : IsLUB s a) : sSup s = a := by
  rw [sSup, dif_pos ⟨a, h⟩]
  exact (Exists.choose_spec (p := IsLUB s) _).unique h

/-- `sInf` is the greatest lower bound, where there is one. -/
theorem IsGLB.sInf_eq (h : IsGLB s a) : sInf s = a := by
  rw [sInf, dif_pos ⟨a, h⟩]
  exact (Exists.choose_spec (p := IsGLB s) _).unique h

/-- `sSup` of a nonempty set that is bounded above is its least upper bound. -/
theorem isLUB_sSup (hs : s.Nonempty) (hb : BddAbove s) : IsLUB s (sSup s) := by
  obtain ⟨a, ha⟩ := Reals.exists_isLUB s hs hb
  rwa [ha.sSup_eq]

/-- `sInf` of a nonempty set that is bounded below is its greatest lower bound. -/
theorem isGLB_sInf (hs : s.Nonempty) (hb : BddBelow s) : IsGLB s (sInf s) := by
  obtain ⟨a, ha⟩ := Reals.exists_isGLB s hs hb
  rwa [ha.sInf_eq]

/-- The Archimedean property. -/
theorem exists_nat_gt (x : ℝ) : ∃ n : Nat, x < n := by
  by_contra bounded
  push_neg at bounded
  obtain ⟨a, ha⟩ := Reals.exists_isLUB (Set.range fun n : Nat => (n : ℝ)) ⟨_, 0, rfl⟩
    ⟨x, Set.forall_mem_range.2 bounded⟩
  obtain ⟨_, ⟨n, rfl⟩, hn⟩ := ha.exists_gt (b := a - 1) (by deduce [*])
  have := ha.1 _ ⟨n + 1, rfl⟩
  grind only

/-- The numbers 1/(n + 1) get below any positive number. -/
theorem exists_nat_one_div_lt {ε : ℝ} (hε : 0 < ε) : ∃ n : Nat, 1 / (n + 1 : ℝ) < ε := by
  obtain ⟨n, hn⟩ := exists_nat_gt (1 / ε)
  have next := lt_trans hn (natCast_lt.2 n.lt_add_one)
  rw [div_lt_iff hε, mul_comm, natCast_add, natCast_one] at next
  exact ⟨n, (div_lt_iff (by sign)).2 next⟩

/-- A nonnegative real has a floor. -/
theorem exists_nat_floor (hx : 0 ≤ x) : ∃ n : Nat, n ≤ x ∧ x < n + 1 := by
  obtain ⟨n, above, least⟩ := exists_least (exists_nat_gt x)
  cases n with
  | zero => exact absurd above (by rwa [natCast_zero, not_lt])
  | succ n => exact ⟨n, not_lt.1 (least n n.lt_succ_self), by simpa using above⟩

/-- A nonnegative real has a ceiling. -/
theorem exists_nat_ceil (hx : 0 ≤ x) : ∃ n : Nat, x ≤ n ∧ n < x + 1 := by
  obtain ⟨n, below, above⟩ := exists_nat_floor hx
  by_cases whole : x = n
  · exact ⟨n, le_of_eq whole, by rwa [whole] at above ⊢⟩
  · refine ⟨n + 1, ?_⟩
    rw [natCast_add, natCast_one]
    exact ⟨le_of_lt above,
      (add_lt_add_iff_right 1).2 (lt_of_le_of_ne below (Ne.symm whole))⟩

end Formal
