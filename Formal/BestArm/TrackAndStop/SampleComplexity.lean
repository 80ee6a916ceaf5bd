module

public import Formal.BestArm.TrackAndStop.Steady

/-!
# The expected time of Track-and-Stop

From about the time $T^* \log(1 / \delta)$ on, Track-and-Stop is still running only if its history
has strayed. That has a probability of the order $1 / t^2$, whatever $\delta$ is, and so adds only
a constant to the expected time.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {K : Nat} {F : ExpFamily ℝ} {μ : Fin K → ℝ} {i : Fin K} {ε : ℝ}

private theorem le_add {a b : ℝ} (h : 0 ≤ b) : a ≤ a + b := by
  simpa only [add_zero] using add_le_add (le_refl a) h

private theorem le_add' {a b : ℝ} (h : 0 ≤ b) : a ≤ b + a := add_comm a b ▸ le_add h

private theorem div_sq_le {C x : ℝ} (hC : 0 ≤ C) (hx : 1 ≤ x) :
    C / x ^ 2 ≤ 2 * C / x - 2 * C / (x + 1) := by
  have pos : 0 < x := by linarith
  exact le_of_sub_eq (c := C * (x - 1) / x / x / (x + 1)) (by positivity) (by field_simp)

/-- A strategy whose tail is at most `C / t ^ 2` from the time `T` on. -/
private theorem meanTime_le_of_tail (s : Strategy ℝ K) {T C : ℝ} (hT : 1 ≤ T) (hC : 0 ≤ C)
    (tail : ∀ t : Nat, T ≤ t → s.running F μ (t + 1) univ ≤ ofReal (C / (t : ℝ) ^ 2)) :
    s.meanTime F μ ≤ ofReal (T + 1 + 2 * C) := by
  obtain ⟨n, above, below⟩ := exists_nat_ceil (x := T) (by linarith)
  have late (j : Nat) : T ≤ (n + j : Nat) :=
    calc T ≤ n := above
      _ ≤ (n + j : Nat) := natCast_le.2 (Nat.le_add_right n j)
  have pos (j : Nat) : (1 : ℝ) ≤ (n + j : Nat) := by linarith only [hT, late j]
  have rest (j : Nat) : 2 * C / (n + j : Nat) ≤ 2 * C := div_le_self (by positivity) (pos j)
  have partial_le (j : Nat) : ∑ t < n + j, s.running F μ (t + 1) univ ≤
      ofReal (n + 2 * C - 2 * C / (n + j : Nat)) := by
    induction j with
    | zero =>
      calc _ ≤ ∑ _t : Fin n, (1 : ENNReal ℝ) := ENNReal.sum_le_sum fun t => s.running_le_one _ _
        _ = ofReal (n : ℝ) := by
          rw [← ofReal_one, ← ofReal_sum fun _ => zero_le_one, sum_const, mul_one]
        _ ≤ _ := ofReal_le_ofReal (by linarith only [rest 0])
    | succ j ih =>
      rw [← Nat.add_assoc, sumRange_succ]
      calc _ ≤ ofReal (n + 2 * C - 2 * C / (n + j : Nat)) + ofReal (C / ((n + j : Nat) : ℝ) ^ 2) :=
            ENNReal.add_le_add ih (tail _ (late j))
        _ ≤ ofReal (n + 2 * C - 2 * C / (n + j + 1 : Nat)) := by
          rw [← ofReal_add (by linarith only [rest j, natCast_nonneg (K := ℝ) n]) (by positivity),
            natCast_add _ 1, natCast_one]
          exact ofReal_le_ofReal (by linarith only [div_sq_le hC (pos j)])
  rw [Strategy.meanTime, s.meanTime_eq_tsum]
  refine iSup_le fun j => ?_
  calc _ ≤ ∑ t < n + j, s.running F μ (t + 1) univ := sumRange_mono _ (Nat.le_add_left j n)
    _ ≤ ofReal (n + 2 * C - 2 * C / (n + j : Nat)) := partial_le j
    _ ≤ ofReal (T + 1 + 2 * C) := by
      gcongr ofReal ?_
      linarith only [below, show 0 ≤ 2 * C / (n + j : Nat) by positivity]

/-- At a late time `t`, every arm has had about `sqrt (η t)` draws since the time `η t`. -/
private theorem exists_count {κ η : ℝ} (hκ : 0 < κ) (hη : 0 < η) (K k₀ : Nat) :
    ∃ T C : ℝ, 0 ≤ T ∧ 0 ≤ C ∧ ∀ t ≥ T, ∃ k, k₀ < k ∧ ((k + K) ^ 2 : Nat) ≤ η * t ∧
      exp (-(κ * k)) ≤ C / t ^ 2 := by
  have four := natCast_factorial_pos (ℝ := ℝ) 4
  refine ⟨((k₀ + K + 1 : Nat) : ℝ) ^ 2 / η, factorial 4 * ((K : ℝ) + 2) ^ 4 / (κ ^ 4 * η ^ 2),
    by positivity, by positivity, fun t late => ?_⟩
  have start : (0 : ℝ) < (k₀ + K + 1 : Nat) := natCast_pos (Nat.succ_pos _)
  have ht : 0 < t :=
    calc 0 < ((k₀ + K + 1 : Nat) : ℝ) ^ 2 / η := by positivity
      _ ≤ t := late
  have square := sq_sqrt (le_of_lt (mul_pos hη ht))
  obtain ⟨n, below, above⟩ := exists_nat_floor (sqrt_nonneg (η * t))
  have large : k₀ + K + 1 < n + 1 := natCast_lt.1 <|
    calc ((k₀ + K + 1 : Nat) : ℝ) ≤ sqrt (η * t) :=
          le_sqrt_of_sq_le (by rwa [mul_comm, ← div_le_iff hη])
      _ < (n + 1 : Nat) := by rwa [natCast_add, natCast_one]
  obtain ⟨k, rfl, many⟩ : ∃ k, n = k + K ∧ k₀ < k := ⟨n - K, by omega⟩
  refine ⟨k, many, ?_, ?_⟩
  · rw [natCast_pow, ← square]
    exact pow_le_pow_left (natCast_nonneg _) below 2
  have hk : (1 : ℝ) ≤ k := one_le_natCast (Nat.zero_lt_of_lt many)
  have root : sqrt (η * t) ≤ k * (K + 2) := by
    rw [natCast_add] at above
    deduce [above, hk, mul_le_mul_of_nonneg_right hk (natCast_nonneg K)]
  have time := pow_le_pow_left (sqrt_nonneg _) root 4
  rw [show sqrt (η * t) ^ 4 = (sqrt (η * t) ^ 2) ^ 2 by ring, square] at time
  have growth := (div_le_iff four).1 (pow_div_factorial_le_exp (x := κ * k) (by positivity) 4)
  have inverse := exp_mul_exp_neg (κ * k)
  have nonneg := exp_nonneg (-(κ * k))
  generalize (factorial 4 : ℝ) = c, exp (-(κ * k)) = E, (K + 2 : ℝ) = L
    at time growth inverse nonneg ⊢
  rw [le_div_iff (pow_pos ht 2), le_div_iff (mul_pos (pow_pos hκ 4) (pow_pos hη 2))]
  calc _ = E * κ ^ 4 * (η * t) ^ 2 := by ring
    _ ≤ E * κ ^ 4 * (k * L) ^ 4 := by gcongr _ * ?_
    _ = E * L ^ 4 * (κ * k) ^ 4 := by ring
    _ ≤ E * L ^ 4 * (exp (κ * k) * c) := by gcongr _ * ?_
    _ = _ := by linear_combination c * L ^ 4 * inverse

variable [NeZero K] (hK : 2 ≤ K) (hμ : IsModel F μ) (best : IsBestArm μ i)
include hK hμ best

/-- The tail of the stopping time, once the threshold is below $(1 - e)^2 t / T^*$. -/
private theorem exists_tail {e : ℝ} (he : e ∈ Ioo 0 1) (k₀ : Nat) :
    ∃ T C : ℝ, 1 ≤ T ∧ 0 ≤ C ∧ ∀ (β : Nat → Nat → Nat → ℝ) (t : Nat), T ≤ t →
      (∀ n m, k₀ < n → k₀ < m → n + m ≤ t →
        β t n m ≤ (1 - e) * t * ((1 - e) * (characteristicTime F μ)⁻¹)) →
      (trackAndStopBy F β).running F μ (t + 1) univ ≤ ofReal (C / (t : ℝ) ^ 2) := by
  obtain ⟨η, ξ, margin⟩ := exists_margin hK hμ best he.1
  obtain ⟨κ, hκ, rare⟩ := exists_isRare_strays hμ margin.radius margin.inside
  have hη := margin.tolerance.1
  obtain ⟨T, C, hT, hC, counts⟩ := exists_count hκ hη K k₀
  have extra : 0 ≤ 1 / η ^ 2 := by positivity
  refine ⟨T + 1 / η ^ 2 + 1, K * (2 * C), by linarith only [hT, extra], by positivity,
    fun β t ht low => ?_⟩
  obtain ⟨k, hk, late, tail⟩ := counts t (by linarith only [ht, extra])
  have later : 1 ≤ η ^ 2 * t := by
    rw [mul_comm, ← div_le_iff (pow_pos hη 2)]
    linarith only [ht, hT]
  have pos : 0 < t := by exact_mod_cast (show (0 : ℝ) < t by linarith only [ht, hT, extra])
  have drawn := Nat.zero_lt_of_lt hk
  have unlikely := (rare k drawn).running_le (trackAndStopBy F β) measurableSet_strays (t + 1)
  calc _ ≤ _ := by
        refine measure_mono_ae ((Strategy.ae_reach_ne_zero _ _).mono ?_)
        intro h possible _ steady
        rw [Strategy.reach] at possible
        exact (trackAndStopBy_draw fun zero => possible (by rw [zero, mul_zero])).1 i
          (margin.declaresBy hK (fun zero => possible (by rw [zero, zero_mul])) steady.1 late later
            steady.2 drawn he.2 pos fun n m hn hm => low n m (by omega) (by omega))
    _ ≤ ofReal (K * (2 * exp (-(κ * k)))) := unlikely
    _ ≤ ofReal (K * (2 * (C / (t : ℝ) ^ 2))) := by gcongr
    _ = ofReal (K * (2 * C) / (t : ℝ) ^ 2) := congrArg ofReal (by ring)

theorem IsSlowBy.meanTime_le {β : ℝ → Nat → Nat → Nat → ℝ} (slow : IsSlowBy β) (hε : 0 < ε) :
    ∃ c, ∀ δ ∈ Ioc 0 1, (trackAndStopBy F (β δ)).meanTime F μ ≤
      ofReal ((1 + ε) * characteristicTime F μ * log (1 / δ) + c) := by
  have time := (characteristicTime_spec hK hμ best).1
  have rate := inv_pos time
  obtain ⟨e, he, room, factor⟩ : ∃ e, 0 < e ∧ 0 < 1 - 3 * e ∧ (1 + ε) * (1 - 3 * e) = 1 + e := by
    have pos : 0 < 4 + 3 * ε := by sign
    exact ⟨ε / (4 + 3 * ε), div_pos hε pos,
      by rw [sub_pos, mul_div_assoc', div_lt_iff pos]; deduce, by deduce [ne_of_gt pos]⟩
  obtain ⟨c, k, bound⟩ := slow _ (lt_min he (mul_pos he rate))
  obtain ⟨T, C, hT, hC, tail⟩ := exists_tail hK hμ best ⟨he, by linarith only [room]⟩ k
  generalize characteristicTime F μ = τ at time rate bound tail
  have offset : 0 ≤ τ * |c| / (1 - 3 * e) := by sign
  refine ⟨τ * |c| / (1 - 3 * e) + T + 1 + 2 * C, fun δ hδ => ?_⟩
  have nonneg := log_one_div_nonneg hδ.1 hδ.2
  have main : 0 ≤ (1 + ε) * τ * log (1 / δ) := by sign
  rw [show ∀ a b : ℝ, a + (b + T + 1 + 2 * C) = a + b + T + 1 + 2 * C from fun _ _ => by ring]
  refine meanTime_le_of_tail _ (by linarith only [hT, main, offset]) hC fun t ht => ?_
  refine tail _ t (by linarith only [ht, main, offset]) fun n m hn hm le => ?_
  have enough : (1 + e) * log (1 / δ) + |c| ≤ (1 - 3 * e) * τ⁻¹ * t :=
    calc _ = (1 - 3 * e) * τ⁻¹ * ((1 + ε) * τ * log (1 / δ) + τ * |c| / (1 - 3 * e)) := by
          rw [← factor]
          field_simp
      _ ≤ (1 - 3 * e) * τ⁻¹ * t := by
        gcongr _ * ?_
        linarith only [ht, hT]
  have spare : 0 ≤ e ^ 2 * τ⁻¹ * t := by positivity
  calc β δ t n m ≤ _ := bound δ hδ t n m hn hm le
    _ ≤ (1 - e) * t * ((1 - e) * τ⁻¹) := by
      linear_combination enough + spare + le_abs_self c + log (1 / δ) * min_le_left e (e * τ⁻¹) +
        t * min_le_right e (e * τ⁻¹)

end BestArm
