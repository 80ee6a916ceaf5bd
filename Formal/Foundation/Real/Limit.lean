module

public import Formal.Foundation.Real.Filter

/-!
# Limits of sequences

Limits are unique and respect arithmetic and order. A bounded monotone sequence converges
(`tendsto_of_monotone_of_bdd`), and `c / n` and `r ^ n` tend to zero.
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {u v w : Nat → ℝ} {a b r : ℝ}

/-- The limit of a constant sequence. -/
theorem tendsto_const (a : ℝ) : Tendsto (fun _ => a) a := atTop.hasLimit_const a

namespace Tendsto

/-- The limit of a sequence, as a limit along a filter. -/
theorem hasLimit (hu : Tendsto u a) : atTop.HasLimit u a := hu

/-- The limit of a sum. -/
theorem add (hu : Tendsto u a) (hv : Tendsto v b) : Tendsto (fun n => u n + v n) (a + b) :=
  hu.hasLimit.add hv

/-- The limit of a difference. -/
theorem sub (hu : Tendsto u a) (hv : Tendsto v b) : Tendsto (fun n => u n - v n) (a - b) :=
  hu.hasLimit.sub hv

/-- The limit of a product. -/
theorem mul (hu : Tendsto u a) (hv : Tendsto v b) : Tendsto (fun n => u n * v n) (a * b) :=
  hu.hasLimit.mul hv

/-- The limit of a constant multiple. -/
theorem const_mul (c : ℝ) (hu : Tendsto u a) : Tendsto (fun n => c * u n) (c * a) :=
  (tendsto_const c).mul hu

/-- Equal sequences have the same limit. -/
theorem congr (hu : Tendsto u a) (h : ∀ n, u n = v n) : Tendsto v a := funext h ▸ hu

/-- A sequence is eventually below whatever is above its limit. -/
theorem eventually_lt (hu : Tendsto u a) (h : a < b) : ∃ N, ∀ n ≥ N, u n < b :=
  hu.hasLimit.eventually_lt h

/-- A sequence is eventually above whatever is below its limit. -/
theorem eventually_gt (hu : Tendsto u a) (h : b < a) : ∃ N, ∀ n ≥ N, b < u n :=
  hu.hasLimit.eventually_gt h

/-- The squeeze theorem. -/
theorem squeeze (hu : Tendsto u a) (hw : Tendsto w a) (below : ∀ n, u n ≤ v n)
    (above : ∀ n, v n ≤ w n) : Tendsto v a :=
  hu.hasLimit.squeeze hw (atTop.of_forall fun n => ⟨below n, above n⟩)

end Tendsto

/-- The limit of a finite sum. -/
theorem tendsto_sum {m : Nat} {u : Fin m → Nat → ℝ} {a : Fin m → ℝ} (h : ∀ i, Tendsto (u i) (a i)) :
    Tendsto (fun n => ∑ i, u i n) (∑ i, a i) :=
  Filter.hasLimit_sum (l := atTop) h

/-- The first `k` terms do not matter. -/
theorem tendsto_add_iff (k : Nat) : Tendsto (fun n => u (n + k)) a ↔ Tendsto u a := by
  refine forall_congr' fun ε => imp_congr_right fun _ => ⟨fun ⟨N, h⟩ => ?_, fun ⟨N, h⟩ => ?_⟩
  · refine ⟨N + k, fun n hn => ?_⟩
    simpa only [Nat.sub_add_cancel (Nat.le_of_add_left_le hn)] using
      h (n - k) (Nat.le_sub_of_add_le hn)
  · exact ⟨N, fun n hn => h _ (Nat.le_add_right_of_le hn)⟩

/-! ## Order -/

/-- Limits respect `≤`. -/
theorem le_of_tendsto_of_tendsto (hu : Tendsto u a) (hv : Tendsto v b) (h : ∀ n, u n ≤ v n) :
    a ≤ b := by
  by_contra reverse
  obtain ⟨N, hN⟩ := (hu.sub hv).eventually_gt (sub_pos.2 (not_le.1 reverse))
  exact not_lt.2 (h N) (sub_pos.1 (hN N N.le_refl))

/-- An upper bound passes to the limit. -/
theorem le_of_tendsto (hu : Tendsto u a) (h : ∀ n, u n ≤ b) : a ≤ b :=
  le_of_tendsto_of_tendsto hu (tendsto_const b) h

/-- A lower bound passes to the limit. -/
theorem ge_of_tendsto (hu : Tendsto u a) (h : ∀ n, b ≤ u n) : b ≤ a :=
  le_of_tendsto_of_tendsto (tendsto_const b) hu h

/-- A limit is unique. -/
theorem Tendsto.unique (ha : Tendsto u a) (hb : Tendsto u b) : a = b :=
  le_antisymm (le_of_tendsto_of_tendsto ha hb fun _ => le_refl _)
    (le_of_tendsto_of_tendsto hb ha fun _ => le_refl _)

/-- A sequence between zero and a null sequence tends to zero. -/
theorem squeeze_zero (nonneg : ∀ n, 0 ≤ u n) (h : ∀ n, u n ≤ v n) (hv : Tendsto v 0) :
    Tendsto u 0 :=
  (tendsto_const 0).squeeze hv nonneg h

/-! ## Monotone sequences -/

/-- An increasing sequence tends to its least upper bound. -/
theorem tendsto_of_monotone_of_isLUB (hu : Monotone u) (ha : IsLUB (Set.range u) a) :
    Tendsto u a := by
  refine Filter.hasLimit_of_bounds (l := atTop) (fun b hb => ?_) fun b hb => ?_
  · obtain ⟨_, ⟨N, rfl⟩, hN⟩ := ha.exists_gt hb
    exact ⟨N, fun n hn => lt_of_lt_of_le hN (hu hn)⟩
  · exact ⟨0, fun n _ => lt_of_le_of_lt (ha.1 _ ⟨n, rfl⟩) hb⟩

/-- A bounded increasing sequence converges. -/
theorem tendsto_of_monotone_of_bdd (hu : Monotone u) (h : ∀ n, u n ≤ b) : ∃ a, Tendsto u a :=
  have ⟨a, ha⟩ := Reals.exists_isLUB (Set.range u) ⟨_, 0, rfl⟩ ⟨b, Set.forall_mem_range.2 h⟩
  ⟨a, tendsto_of_monotone_of_isLUB hu ha⟩

/-- An increasing sequence stays at or below its limit. -/
theorem Monotone.le_of_tendsto (hu : Monotone u) (ha : Tendsto u a) (n : Nat) : u n ≤ a :=
  ge_of_tendsto ((tendsto_add_iff n).2 ha) fun _ => hu (Nat.le_add_left _ _)

/-! ## Two limits -/

/-- c/n tends to zero. -/
theorem tendsto_const_div_nat (c : ℝ) : Tendsto (fun n : Nat => c / (n : ℝ)) 0 := by
  intro ε hε
  obtain ⟨N, hN⟩ := exists_nat_gt (|c| / ε)
  refine ⟨N + 1, fun n hn => ?_⟩
  have large : |c| / ε < n := lt_of_lt_of_le hN (natCast_le.2 (by omega))
  rwa [sub_zero, abs_div, abs_of_nonneg (natCast_nonneg n), div_lt_iff (natCast_pos (by omega)),
    mul_comm, ← div_lt_iff hε]

/-- c/(n + 1) tends to zero. -/
theorem tendsto_const_div_add_one (c : ℝ) : Tendsto (fun n : Nat => c / ((n : ℝ) + 1)) 0 := by
  simpa using (tendsto_add_iff 1).2 (tendsto_const_div_nat c)

/-- The powers of a number in [0, 1) tend to zero. -/
theorem tendsto_pow_zero (nonneg : 0 ≤ r) (hr : r < 1) : Tendsto (fun n => r ^ n) 0 := by
  obtain ⟨a, ha⟩ := tendsto_of_monotone_of_bdd (u := fun n => -r ^ n) (b := 0)
    (.of_le_succ fun n => by
      rw [neg_le, neg_neg, pow_succ]
      simpa only [mul_one] using mul_le_mul_of_nonneg_left (le_of_lt hr) (pow_nonneg nonneg n))
    fun n => neg_le.1 (by simpa using pow_nonneg nonneg n)
  have limit : Tendsto (fun n => r ^ n) (0 - a) := ((tendsto_const 0).sub ha).congr (by simp)
  have fixed := ((tendsto_add_iff 1).2 limit).unique
    ((limit.mul (tendsto_const r)).congr fun n => (pow_succ r n).symm)
  rwa [show 0 - a = 0 by deduce [fixed, ne_of_lt hr]] at limit

end Formal
