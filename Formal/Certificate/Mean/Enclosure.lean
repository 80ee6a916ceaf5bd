module

public import Formal.Certificate.Mean.Checker

/-!
# What the checker shows

On a sample that the summary describes, the checker's sums and levels are the test's. So an interval
that it accepts holds every plausible value.
-/

@[expose] public section

namespace Formal.Certificate.Mean

open Tactic

variable {ℝ : Type} [Reals ℝ] {Z : Type} {C : Columns ℝ Z} {n : Nat} {z : Fin n → Z} {S : Summary}
  {a L U lo hi : Rat} {v : ℝ} {scope : Scope} {e : Evidence}

private theorem asNat_eq {q : Rat} {x : Nat} (h : (q : ℝ) = x) : asNat q = x := by
  obtain rfl : q = x := by exact_mod_cast h
  rw [asNat, ← Rat.intCast_natCast, Rat.floor_intCast, Int.toNat_natCast]

private theorem FitsMean.mem {m : Moments Rat} (fits : FitsMean (lo : ℝ) hi a (m.cast ℝ) v)
    (shown : isMeanInterval lo hi a m L U) : L ≤ v ∧ v ≤ U := fits _ _ (isMeanInterval_sound shown)

variable (described : S.Describes C z)
include described

private theorem exists_sums {g : Nat} {p : Moments Rat → Bool} (h : S.has g p) :
    ∃ m, C.sumsIn z g = m.cast ℝ ∧ p m := by
  simp only [Summary.has, List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨e, mem, rfl, holds⟩ := h
  exact ⟨e.2, described.groups e mem, holds⟩

private theorem mem_of_showsRates (shown : showsRates S a L U scope e)
    (passes : RateTest C z a v scope) : L ≤ v ∧ v ≤ U := by
  unfold showsRates at shown
  split at shown
  · obtain ⟨x, total, plausible⟩ := passes
    rw [described.all] at total plausible
    obtain ⟨lower, upper, below, above⟩ := of_decide_eq_true shown
    rw [asNat_eq total] at below above
    exact ⟨le_trans (ratCast_le.2 lower) (plausible.ge_of_cdfBound below),
      le_trans (plausible.le_of_cdfBound above) (ratCast_le.2 upper)⟩
  · obtain ⟨m, sums, shown⟩ := exists_sums described shown
    obtain ⟨x, y, total, none, plausible⟩ := passes
    obtain rfl : y = 0 := natCast_inj.1 (none.symm.trans natCast_zero.symm)
    rw [sums] at total plausible
    rw [asNat_eq total, decide_eq_true_eq] at shown
    exact ⟨plausible.le_first shown.1, plausible.swap.second_le shown.2⟩
  · obtain ⟨m, first, shown⟩ := exists_sums described shown
    obtain ⟨k, second, shown⟩ := exists_sums described shown
    obtain ⟨p, q, rfl, fits⟩ := passes
    rw [first, second] at fits
    obtain ⟨x, y, hx, hy, plausible⟩ := fits
    rw [asNat_eq hx, asNat_eq hy, decide_eq_true_eq] at shown
    have upper := plausible.swap.le_sub shown.2
    rw [ratCast_neg] at upper
    exact ⟨plausible.le_sub shown.1, by linarith⟩
  · obtain ⟨w, l, sums, plausible⟩ := passes
    rw [described.differences] at sums
    obtain ⟨count, total, squares⟩ := Moments.mk.inj sums
    obtain ⟨below, above⟩ := of_decide_eq_true shown
    rw [count, asNat_eq (ℝ := ℝ) (q := (_ + _) / 2) (x := w) (by push_cast; linarith),
      asNat_eq (ℝ := ℝ) (q := (_ - _) / 2) (x := l) (by push_cast; linarith)] at below above
    have upper := plausible.2.le above
    rw [ratCast_neg] at upper
    exact ⟨plausible.1.le below, by linarith⟩
  · cases shown

private theorem mem_of_showsBets (shown : showsBets S lo hi a L U scope e)
    (passes : BetTest C z lo hi a v scope) : L ≤ v ∧ v ≤ U := by
  have within {g : Nat} {l u : Rat} {v : ℝ} (shown : S.has g (isMeanInterval lo hi a · l u))
      (fits : FitsMean (lo : ℝ) hi a (C.sumsIn z g) v) : l ≤ v ∧ v ≤ u := by
    obtain ⟨m, sums, shown⟩ := exists_sums described shown
    exact FitsMean.mem (sums ▸ fits) shown
  unfold showsBets at shown
  split at shown
  · exact FitsMean.mem (described.all ▸ passes) shown
  · exact within shown passes
  · simp only [Bool.and_eq_true, decide_eq_true_eq, ← ratCast_le (K := ℝ), ratCast_sub] at shown
    obtain ⟨⟨⟨first, second⟩, lower⟩, upper⟩ := shown
    obtain ⟨s, t, rfl, fits, fits'⟩ := passes
    obtain ⟨_, _⟩ := within first fits
    obtain ⟨_, _⟩ := within second fits'
    constructor <;> linarith
  · exact FitsMean.mem (by push_cast; exact described.differences ▸ passes) shown
  · cases shown

/-- An interval that the checker accepts holds every plausible value. -/
theorem mem_of_shows {Q : Question} {r : Nat} {f : Finding} (shown : shows Q r S f e)
    (plausible : Plausible Q r C z f.scope v) : f.lower ≤ v ∧ v ≤ f.upper := by
  have perm := described.seen
  have shares : Q.asks (S.groups.map (·.1)) r f.scope = Q.asks (C.seen z) r f.scope ∧
      Q.level (S.groups.map (·.1)) r f.scope = Q.level (C.seen z) r f.scope := by
    simp only [Question.asks, Question.level, perm.mem_iff, perm.length_eq, (perm.erase _).mem_iff,
      (perm.erase _).length_eq, and_self]
  simp only [shows, shares, Bool.and_eq_true] at shown
  have passes := plausible shown.1
  rcases given : Q.range with _ | ⟨lo, hi⟩ <;> simp only [given] at shown passes
  · exact mem_of_showsRates described shown.2 (by push_cast; exact passes)
  · exact mem_of_showsBets described shown.2 passes

omit described in
/-- Findings may be checked a few at a time, which bounds the kernel's memory. -/
theorem Claim.append {Q : Question} {reference : Nat}
    {first second : List Finding} (h : Claim ℝ Q reference S first)
    (k : Claim ℝ Q reference S second) : Claim ℝ Q reference S (first ++ second) :=
  ⟨fun Z C n z described =>
    List.forall_mem_append.2 ⟨h.encloses Z C n z described, k.encloses Z C n z described⟩, h.covers⟩

end Formal.Certificate.Mean
