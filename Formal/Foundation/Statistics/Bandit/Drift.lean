module

public import Formal.Foundation.Statistics.Bandit.Running
import Formal.Foundation.Measure.Tactic

/-!
# The drift lemma and Ville's inequality

If a nonnegative process gains on average at most `c a` at each draw of the arm `a`, its mean when
the strategy answers is at most its start plus `∑ a, c a * meanDraws a` (`Strategy.drift`). A *fair*
process gains nothing, and an event is *rare* if a fair process that starts low is at least `1` on
it. No strategy is likely to meet a rare event (`IsRare.visitProb_le`).
-/

@[expose] public section

namespace Formal.Bandit

open Formal.Tactic
open Set ENNReal

variable {ℝ : Type} [Reals ℝ] {K : Nat} {ν : Bandit ℝ K}
  {f g c : (t : Nat) → History ℝ K t → ENNReal ℝ}

namespace Strategy

variable (s : Strategy ℝ K)

/-- A potential `f`, topped up by `c`, pays for `g` and for its own next value. -/
private theorem potential (hf : ∀ t, Measurable (f t)) (hc : ∀ t, Measurable (c t))
    (step : ∀ t h, ∑ a, ofReal (s.draw t h a) * afterDraw ν (f (t + 1)) h a + g t h ≤
      f t h + c t h) (n : Nat) :
    ∫⁻ h, f n h ∂ν.running s n + ∑ t < n, ∫⁻ h, g t h ∂ν.running s t ≤
      f 0 Fin.elim0 + ∑ t < n, ∫⁻ h, c t h ∂ν.running s t := by
  induction n with
  | zero => simp [s.lintegral_running_zero _ Fin.elim0]
  | succ n ih =>
    have last : ∫⁻ h, f (n + 1) h ∂ν.running s (n + 1) + ∫⁻ h, g n h ∂ν.running s n ≤
        ∫⁻ h, c n h ∂ν.running s n + ∫⁻ h, f n h ∂ν.running s n := by
      rw [s.lintegral_running_succ (hf _), add_comm (∫⁻ h, c n h ∂_), ← lintegral_add (hf n) (hc n)]
      exact le_trans (le_lintegral_add _ _) (lintegral_mono (step n))
    rw [sumRange_succ, sumRange_succ]
    generalize ∑ t < n, ∫⁻ h, g t h ∂ν.running s t = gained at ih
    generalize ∑ t < n, ∫⁻ h, c t h ∂ν.running s t = paid at ih
    calc _ = ∫⁻ h, f (n + 1) h ∂ν.running s (n + 1) + ∫⁻ h, g n h ∂ν.running s n + gained := by ring
      _ ≤ ∫⁻ h, c n h ∂ν.running s n + ∫⁻ h, f n h ∂ν.running s n + gained := by gcongr ?_ + _
      _ = ∫⁻ h, c n h ∂ν.running s n + (∫⁻ h, f n h ∂ν.running s n + gained) := add_assoc ..
      _ ≤ ∫⁻ h, c n h ∂ν.running s n + (f 0 Fin.elim0 + paid) := by gcongr _ + ?_
      _ = _ := by ring

/-- The mean of `f` on the event that the strategy answers `j`. -/
noncomputable def meanAtAnswer (ν : Bandit ℝ K)
    (f : (t : Nat) → History ℝ K t → ENNReal ℝ) (j : Fin K) : ENNReal ℝ :=
  ∑' t, ∫⁻ h, ofReal (s.answer t h j) * f t h ∂ν.running s t

/-- The drift lemma, which stands in for Wald's identity and for optional stopping. -/
theorem drift {c : Fin K → ENNReal ℝ} (hf : ∀ t, Measurable (f t))
    (step : ∀ t h a, afterDraw ν (f (t + 1)) h a ≤ f t h + c a) :
    ∑ j, s.meanAtAnswer ν f j ≤ f 0 Fin.elim0 + ∑ a, ν.meanDraws s a * c a := by
  have cost (t : Nat) (a : Fin K) : Measurable fun h => ofReal (s.draw t h a) * c a :=
    (s.measurable_draw t a).ofReal.mul measurable_const
  have bound := s.potential (ν := ν) (g := fun t h => ∑ j, ofReal (s.answer t h j) * f t h)
    hf (fun t => .sum (cost t)) fun t h => ?_
  · simp only [meanAtAnswer, meanDraws, mul_comm _ (c _), mul_tsum, sum_tsum]
    refine iSup_le fun n => ?_
    simp only [lintegral_sum (cost _), lintegral_mul_const _ (s.measurable_draw _ _).ofReal,
      lintegral_sum fun j => (s.measurable_answer _ j).ofReal.mul (hf _)] at bound
    simp only [mul_comm (c _)]
    calc _ ≤ ∫⁻ h, f n h ∂ν.running s n + _ := le_add_self
      _ ≤ _ := bound n
      _ ≤ _ := ENNReal.add_le_add le_rfl (sumRange_le_tsum _ n)
  · calc _ ≤ ∑ a, ofReal (s.draw t h a) * (f t h + c a) + ∑ j, ofReal (s.answer t h j) * f t h := by
          gcongr with a
          exact step t h a
      _ = _ := by
          simp only [mul_add, sum_add_distrib]
          rw [add_assoc, add_comm (∑ a, _ * c a), ← add_assoc, s.sum_moves_mul]

/-- `potential`, with nothing topped up and for any choice of the next arm. -/
private theorem spend (hf : ∀ t, Measurable (f t))
    (step : ∀ t h, ∃ r, r + g t h ≤ f t h ∧ ∀ a, afterDraw ν (f (t + 1)) h a ≤ r) (n : Nat) :
    ∫⁻ h, f n h ∂ν.running s n + ∑ t < n, ∫⁻ h, g t h ∂ν.running s t ≤ f 0 Fin.elim0 := by
  simpa [sumRange] using s.potential (ν := ν) (g := g) (c := fun _ _ => 0) hf
    (fun _ => measurable_const) (fun t h => by
      obtain ⟨r, enough, next⟩ := step t h
      rw [add_zero]
      calc _ ≤ ∑ a, ofReal (s.draw t h a) * r + g t h := by
            gcongr with a
            exact next a
        _ ≤ ∑ a, ofReal (s.draw t h a) * r + ∑ j, ofReal (s.answer t h j) * r + g t h := by
          gcongr ?_ + _
          exact le_self_add
        _ = r + g t h := by rw [s.sum_moves_mul h r]
        _ ≤ f t h := enough) n

end Strategy

/-! ## Fair processes and rare events -/

/-- No draw raises `f` on average: it is a nonnegative supermartingale under every strategy. -/
structure IsFair (ν : Bandit ℝ K) (f : (t : Nat) → History ℝ K t → ENNReal ℝ) :
    Prop where
  /-- `f` is measurable at each time. -/
  measurable : ∀ t, Measurable (f t)
  /-- No draw raises `f` on average. -/
  step : ∀ t h a, afterDraw ν (f (t + 1)) h a ≤ f t h

/-- Some fair process starts at `δ` or less, and is at least `1` wherever `B` holds. -/
def IsRare (ν : Bandit ℝ K) (B : (t : Nat) → History ℝ K t → Prop) (δ : ℝ) :
    Prop :=
  ∃ f, IsFair ν f ∧ f 0 Fin.elim0 ≤ ofReal δ ∧ ∀ t h, B t h → 1 ≤ f t h

variable {B C : (t : Nat) → History ℝ K t → Prop} {δ ε : ℝ}

/-- A fair process that starts at `1` or less reaches `1 / δ` rarely. -/
theorem IsFair.isRare (fair : IsFair ν f) (start : f 0 Fin.elim0 ≤ 1) (hδ : 0 < δ)
    (large : ∀ t h, B t h → ofReal (1 / δ) ≤ f t h) : IsRare ν B δ := by
  refine ⟨fun t h => ofReal δ * f t h,
    ⟨fun t => measurable_const.mul (fair.measurable t), fun t h a => ?_⟩, ?_, fun t h hB => ?_⟩
  · rw [afterDraw, lintegral_ofReal_mul]
    exact ENNReal.mul_le_mul (le_refl _) (fair.step t h a)
  · simpa using ENNReal.mul_le_mul (le_refl (ofReal δ)) start
  · rw [← ofReal_mul_ofReal_one_div hδ]
    exact ENNReal.mul_le_mul (le_refl _) (large t h hB)

theorem isRare_of_never (never : ∀ t h, ¬B t h) : IsRare ν B 0 :=
  ⟨fun _ _ => 0, ⟨fun _ => measurable_const, fun _ _ _ => le_of_eq lintegral_zero⟩, zero_le _,
    fun t h hB => absurd hB (never t h)⟩

/-- The union bound. -/
theorem isRare_exists {n : Nat} {B : Fin n → (t : Nat) → History ℝ K t → Prop} {δ : Fin n → ℝ}
    (nonneg : ∀ k, 0 ≤ δ k) (rare : ∀ k, IsRare ν (B k) (δ k)) :
    IsRare ν (fun t h => ∃ k, B k t h) (∑ k, δ k) := by
  choose f hf using rare
  refine ⟨fun t h => ∑ k, f k t h, ⟨fun t => .sum fun k => (hf k).1.measurable t, fun t h a => ?_⟩,
    ?_, fun t h ⟨k, hB⟩ => ?_⟩
  · rw [afterDraw,
      lintegral_sum fun k => ((hf k).1.measurable _).comp (measurable_cons_reward a h)]
    exact ENNReal.sum_le_sum fun k => (hf k).1.step t h a
  · rw [ofReal_sum nonneg]
    exact ENNReal.sum_le_sum fun k => (hf k).2.1
  · simp only [sum_eq_add_sum_ite (fun k => f k t h) k]
    exact le_trans ((hf k).2.2 t h hB) le_self_add

namespace IsRare

theorem mono (rare : IsRare ν C ε) (subset : ∀ t h, B t h → C t h) (le : ε ≤ δ) :
    IsRare ν B δ :=
  rare.imp fun _ ⟨fair, start, large⟩ =>
    ⟨fair, le_trans start (ofReal_le_ofReal le), fun t h hB => large t h (subset t h hB)⟩

theorem or (first : IsRare ν B δ) (second : IsRare ν C ε) (hδ : 0 ≤ δ) (hε : 0 ≤ ε) :
    IsRare ν (fun t h => B t h ∨ C t h) (δ + ε) :=
  (isRare_exists (B := Fin.cons B fun _ : Fin 1 => C) (δ := Fin.cons δ fun _ => ε)
    (Fin.cases hδ fun _ => hε) (Fin.cases first fun _ => second)).mono
    (fun _ _ either => either.elim (⟨0, ·⟩) (⟨1, ·⟩)) (le_of_eq (sum_fin_two _))

variable (rare : IsRare ν B δ) (s : Strategy ℝ K)
include rare

/-- A strategy that errs only on a rare event errs rarely. -/
theorem errorProb_le {i : Fin K} (wrong : ∀ t h j, j ≠ i → s.answer t h j ≠ 0 → B t h) :
    ν.errorProb s i ≤ ofReal δ := by
  obtain ⟨f, fair, start, large⟩ := rare
  have bound := s.drift (ν := ν) (c := fun _ => 0) fair.measurable
    (by simpa using fair.step)
  simp only [mul_zero, sum_const_zero, add_zero] at bound
  refine le_trans (ENNReal.sum_le_sum fun j => ?_) (le_trans bound start)
  split
  · exact zero_le _
  refine tsum_le_tsum fun t => lintegral_mono fun h => ?_
  by_cases silent : s.answer t h j = 0
  · simp [silent]
  · simpa using ENNReal.mul_le_mul (le_refl _) (large t h (wrong t h j ‹_› silent))

variable (hB : ∀ t, MeasurableSet {h | B t h})
include hB

open Classical in
/-- Ville's inequality: freeze the fair process at `0` once `B` has held. -/
theorem visitProb_le : ν.visitProb s B ≤ ofReal δ := by
  obtain ⟨f, fair, start, large⟩ := rare
  have fresh := measurableSet_neverBefore hB
  refine iSup_le fun n => ?_
  have bound := s.spend (ν := ν) (f := fun t h => if NeverBefore B t h then f t h else 0)
    (g := fun t => {h | NeverBefore B t h ∧ B t h}.indicator fun _ => 1)
    (fun t => .ite (fresh t) (fair.measurable t) measurable_const) (fun t h => ?_) n
  · simp only [lintegral_indicator_one ((fresh _).and (hB _))] at bound
    calc _ ≤ ∫⁻ h, (if NeverBefore B n h then f n h else 0) ∂ν.running s n + _ := le_add_self
      _ ≤ _ := bound
      _ ≤ ofReal δ := by simpa [NeverBefore] using start
  · refine ⟨if NeverBefore B t h ∧ ¬B t h then f t h else 0, ?_, fun a => ?_⟩
    · by_cases first : NeverBefore B t h <;> by_cases now : B t h <;> simp [first, now, large]
    · simp only [afterDraw, neverBefore_cons]
      split
      · exact fair.step t h a
      · simp

open Classical in
/-- Ville's inequality at a fixed time: freeze the fair process at `1` once `B` has held. -/
theorem running_le (n : Nat) : ν.running s n {h | ¬NeverBefore B n h} ≤ ofReal δ := by
  obtain ⟨f, fair, start, large⟩ := rare
  have frozen (t : Nat) : Measurable fun h => if NeverBefore B t h then f t h else 1 :=
    .ite (measurableSet_neverBefore hB t) (fair.measurable t) measurable_const
  have bound := s.spend (ν := ν) (g := fun _ _ => 0) frozen (fun t h => ?_) n
  · calc ν.running s n {h | ¬NeverBefore B n h}
      _ ≤ ∫⁻ h, (if NeverBefore B n h then f n h else 1) ∂ν.running s n :=
        measure_le_lintegral (frozen n) fun h seen => (if_neg seen).ge
      _ ≤ _ + ∑ t < n, ∫⁻ _h, 0 ∂ν.running s t := le_self_add
      _ ≤ _ := bound
      _ ≤ ofReal δ := by simpa [NeverBefore] using start
  · refine ⟨if NeverBefore B t h ∧ ¬B t h then f t h else 1, ?_, fun a => ?_⟩
    · by_cases first : NeverBefore B t h <;> by_cases now : B t h <;> simp [first, now, large]
    · simp only [afterDraw, neverBefore_cons]
      split
      · exact fair.step t h a
      · simp [lintegral_const]

end IsRare

end Formal.Bandit
