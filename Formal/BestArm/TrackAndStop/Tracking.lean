module

public import Formal.BestArm.TrackAndStop.Defs
public import Formal.Foundation.Calculus.Tactic
import Formal.Foundation.Measure.Tactic

/-!
# D-tracking

Forced draws keep every count above about $\sqrt t$ (`IsTracking.le_count`). An arm is drawn only
when it is forced or lags behind its target, so no count runs far ahead; and as the counts total
`t`, none falls far behind (`IsTracking.abs_sub_le`).
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.Tactic
open scoped NatExponent

variable {K t r k : Nat} {N : Nat → Fin K → Nat}

section Algebra

variable {R : Type} [OrderedField R] {v : Nat → Fin K → R}

theorem urgency_le_nextArm [NeZero K] (t : Nat) (n : Fin K → Nat) (w : Fin K → R) (b : Fin K) :
    urgency t n w b ≤ urgency t n w (nextArm t n w) := by
  obtain ⟨a, -, top⟩ := exists_max_image (urgency t n w) (p := fun _ => True) ⟨b, trivial⟩
  unfold nextArm
  cases found : (List.finRange K).find? fun a => ∀ b, urgency t n w b ≤ urgency t n w a with
  | none => exact absurd (by simpa using top) (List.find?_eq_none.1 found a (List.mem_finRange a))
  | some c =>
    have passes := List.find?_some found
    exact of_decide_eq_true passes b

private theorem least_of_forced {n : Fin K → Nat} {w : Fin K → R} {a b : Fin K}
    (top : ∀ b, urgency t n w b ≤ urgency t n w a) (starved : (2 * n b + K) ^ 2 < 4 * t) :
    n a ≤ n b := by
  have urgent := top b
  rw [urgency, urgency, if_pos ⟨b, starved⟩, if_pos ⟨b, starved⟩] at urgent
  rw [neg_le, neg_neg] at urgent
  exact natCast_le.1 urgent

namespace IsTracking

variable (run : IsTracking v N t)
include run

private theorem sum_eq (hr : r ≤ t) : ∑ a, (N r a : R) = r := by
  induction r with
  | zero => simp [run.1]
  | succ r ih =>
    obtain ⟨a, -, step⟩ := run.2 r hr
    have cast (b : Fin K) : (N (r + 1) b : R) = N r b + if b = a then 1 else 0 := by
      by_cases same : b = a <;> simp [step, same, eq_comm (a := a)]
    rw [sum_congr cast, sum_add_distrib, ih (Nat.le_of_lt hr), sum_ite_eq, natCast_add, natCast_one]

/-- While an arm has `k` draws or fewer, each draw goes to such an arm. -/
private theorem sum_min_ge (late : (2 * k + K) ^ 2 < 4 * r) (start : ∀ a, k ≤ N r a) {j : Nat}
    (few : j ≤ K) (hj : r + j ≤ t) :
    (K * k + j : R) ≤ ∑ a, ((min (N (r + j) a) (k + 1) : Nat) : R) := by
  induction j with
  | zero =>
    rw [natCast_zero, add_zero, ← sum_const]
    exact sum_le_sum fun a => natCast_le.2 (Nat.le_min.2 ⟨start a, Nat.le_succ k⟩)
  | succ j ih =>
    obtain ⟨a, top, step⟩ := run.2 (r + j) hj
    by_cases short : ∃ b, N (r + j) b ≤ k
    · obtain ⟨b, hb⟩ := short
      have least := least_of_forced (b := b) top <|
        calc (2 * N (r + j) b + K) ^ 2 ≤ (2 * k + K) ^ 2 := by gcongr
          _ < 4 * (r + j) := by omega
      have grows (c : Fin K) : ((min (N (r + (j + 1)) c) (k + 1) : Nat) : R) =
          (min (N (r + j) c) (k + 1) : Nat) + if c = a then 1 else 0 := by
        rw [← Nat.add_assoc, step]
        by_cases same : c = a
        · rw [same, if_pos rfl, if_pos rfl, ← natCast_one, ← natCast_add, natCast_inj]
          omega
        · simp [same, Ne.symm same]
      rw [sum_congr grows, sum_add_distrib, sum_ite_eq, natCast_add, natCast_one, ← add_assoc]
      linarith only [ih (Nat.le_of_lt few) (Nat.le_of_lt hj)]
    · have full (c : Fin K) : min (N (r + (j + 1)) c) (k + 1) = k + 1 := by
        rw [← Nat.add_assoc, step]
        exact Nat.min_eq_right (Nat.le_add_right_of_le (Nat.lt_of_not_le (not_exists.1 short c)))
      simp only [full, sum_const]
      rw [natCast_add k, natCast_one, mul_add, mul_one]
      gcongr

/-- After the time $(k + K/2)^2$ every arm has `k` draws. -/
theorem le_count (late : (2 * k + K) ^ 2 < 4 * r) (hr : r ≤ t) (a : Fin K) : k ≤ N r a := by
  induction k generalizing r a with
  | zero => exact Nat.zero_le _
  | succ k ih =>
    have square : (2 * (k + 1) + K) ^ 2 = (2 * k + K) ^ 2 + 4 * (2 * k + K + 1) := by ring
    obtain ⟨r, rfl, before⟩ : ∃ r', r = r' + K ∧ (2 * k + K) ^ 2 < 4 * r' := ⟨r - K, by omega⟩
    have full := eq_of_sum_le_sum (f := fun a => ((min (N (r + K) a) (k + 1) : Nat) : R))
      (g := fun _ => ((k + 1 : Nat) : R)) (fun _ => natCast_le.2 (Nat.min_le_right ..))
      (by
        rw [sum_const, natCast_add k, natCast_one, mul_add, mul_one]
        exact run.sum_min_ge before (ih before (Nat.le_of_add_right_le hr)) (Nat.le_refl K) hr) a
    exact natCast_inj.1 full ▸ Nat.min_le_left ..

end IsTracking

end Algebra

namespace IsTracking

variable {ℝ : Type} [Reals ℝ] {v : Nat → Fin K → ℝ} {w : Fin K → ℝ} {η M : ℝ} {t₀ : Nat}
  (run : IsTracking v N t)
include run

theorem sqrt_sub_le (a : Fin K) : sqrt (t : ℝ) - K / 2 - 1 ≤ N t a := by
  have early : 4 * t ≤ (2 * (N t a + 1) + K) ^ 2 :=
    Nat.le_of_not_lt fun late => Nat.not_succ_le_self _ (run.le_count late (Nat.le_refl t) a)
  have cast : 4 * (t : ℝ) ≤ (2 * (N t a + 1) + K) ^ 2 := by exact_mod_cast early
  have root : sqrt (t : ℝ) ≤ N t a + 1 + K / 2 :=
    (sqrt_le_left (by sign)).2 (by deduce [cast])
  linarith only [root]

/-- An arm is drawn only if it has few draws or lags behind its target. -/
private theorem drawn_le (hv : v r ∈ simplex K) (hr : r ≤ t) {a : Fin K}
    (top : ∀ b, urgency r (N r) (v r) b ≤ urgency r (N r) (v r) a) :
    (N r a : ℝ) ≤ sqrt (t : ℝ) ∨ (N r a : ℝ) ≤ r * v r a := by
  by_cases forced : ∃ b, (2 * N r b + K) ^ 2 < 4 * r
  · obtain ⟨b, starved⟩ := forced
    have least := least_of_forced top starved
    have square :=
      Nat.pow_le_pow_left (Nat.le_add_right_of_le (k := K) (Nat.mul_le_mul_left 2 least)) 2
    rw [Nat.mul_pow] at square
    exact .inl (le_sqrt_of_sq_le (by exact_mod_cast (show N r a ^ 2 ≤ t by omega)))
  · simp only [urgency, if_neg forced] at top
    have total := sum_le_sum top
    rw [sum_sub_distrib, ← mul_sum, hv.2, run.sum_eq hr, mul_one, sub_self, sum_const] at total
    exact .inr (sub_nonneg.1
      (le_of_mul_le_mul_left (by rwa [mul_zero]) (natCast_pos (K := ℝ) a.pos)))

variable (hv : ∀ r < t, v r ∈ simplex K) (hw : w ∈ simplex K) (hη : 0 ≤ η)
  (near : ∀ r, t₀ ≤ r → r < t → ∀ b, |v r b - w b| ≤ η)
  (start : t₀ ≤ M) (forced : sqrt (t : ℝ) + 1 ≤ M) (tracked : η * t + 1 ≤ M)
include hv hw hη near start forced tracked

private theorem sub_le (hr : r ≤ t) (a : Fin K) : N r a - r * w a ≤ M := by
  induction r with
  | zero => simpa [run.1] using le_trans (natCast_nonneg t₀) start
  | succ r ih =>
    obtain ⟨b, top, step⟩ := run.2 r hr
    have before := Nat.le_of_lt hr
    have weight := hw.1 a
    have share := mul_nonneg (natCast_nonneg r) weight
    rw [step, natCast_add, natCast_add, natCast_one, add_mul, one_mul]
    by_cases same : b = a
    · subst same
      rw [if_pos rfl, natCast_one]
      by_cases early : r + 1 ≤ t₀
      · have few := single_le_sum (fun a => natCast_nonneg (K := ℝ) (N r a)) b
        rw [run.sum_eq before] at few
        have cast : (r : ℝ) + 1 ≤ t₀ := by exact_mod_cast early
        linarith only [few, cast, start, weight, share]
      rcases run.drawn_le (hv r hr) before top with few | lags
      · linarith only [few, forced, weight, share]
      · have close := (abs_le.1 (near r (Nat.le_of_not_lt early) hr b)).2
        have time : (r : ℝ) ≤ t := natCast_le.2 before
        linear_combination lags + r * close + η * time + tracked + weight
    · rw [if_neg same, natCast_zero]
      linarith only [ih before, weight]

theorem abs_sub_le (hK : 2 ≤ K) (a : Fin K) : |N t a - t * w a| ≤ (K - 1) * M := by
  have above := run.sub_le hv hw hη near start forced tracked (Nat.le_refl t)
  have others : ∑ b, (N t b - t * w b) ≤ ∑ b, if b = a then N t a - t * w a else M :=
    sum_le_sum fun b => by by_cases same : b = a <;> simp [same, le_refl, above]
  rw [sum_sub_distrib, ← mul_sum, hw.2, run.sum_eq (Nat.le_refl t), sum_ite_const] at others
  have arms : (2 : ℝ) ≤ K := by exact_mod_cast hK
  have spare : 0 ≤ (K - 2) * M :=
    mul_nonneg (sub_nonneg.2 arms) (by linarith only [natCast_nonneg (K := ℝ) t₀, start])
  exact abs_le.2 (by deduce [others, spare, above a])

end IsTracking

end BestArm
