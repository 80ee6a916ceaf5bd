module

public import Formal.Foundation.Statistics.Bandit.History

/-!
# One step of a strategy

Everything about `running` follows from one equation: an integral at time `t + 1` is the integral at
time `t` of the mean over the next draw (`lintegral_historyLaw_succ`). Here it gives the balance of
mass: a strategy with a finite expected time answers with probability one.
-/

@[expose] public section

namespace Formal.Bandit

open Set ENNReal

variable {ℝ : Type} [Reals ℝ] {K t : Nat} {ν : Bandit ℝ K}

/-- The mean of `f` after one more draw of the arm `a`. -/
noncomputable def afterDraw (ν : Bandit ℝ K) (f : History ℝ K (t + 1) → ENNReal ℝ)
    (h : History ℝ K t) (a : Fin K) : ENNReal ℝ :=
  ∫⁻ x, f (Fin.cons (a, x) h) ∂ν.law a

variable {f : History ℝ K (t + 1) → ENNReal ℝ}

theorem measurable_afterDraw (hf : Measurable f) (a : Fin K) :
    Measurable fun h => afterDraw ν f h a :=
  (hf.comp (measurable_cons a)).lintegral_prod_right

theorem afterDraw_of_const {h : History ℝ K t} {a : Fin K} {c : ENNReal ℝ}
    (const : ∀ x, f (Fin.cons (a, x) h) = c) : afterDraw ν f h a = c := by
  rw [afterDraw, lintegral_congr const, lintegral_const, measure_univ, mul_one]

private theorem lintegral_historyLaw_zero (draw : (t : Nat) → History ℝ K t → Fin K → ℝ)
    (f : History ℝ K 0 → ENNReal ℝ) (h : History ℝ K 0) :
    ∫⁻ h, f h ∂historyLaw ν draw 0 = f h := by
  have const (h' : History ℝ K 0) : f h' = f h := congrArg f (funext fun i => i.elim0)
  rw [lintegral_congr const, historyLaw, lintegral_const, measure_univ, mul_one]

theorem lintegral_historyLaw_succ {draw : (t : Nat) → History ℝ K t → Fin K → ℝ}
    (weight : ∀ a, Measurable fun h => draw t h a) (hf : Measurable f) :
    ∫⁻ h, f h ∂historyLaw ν draw (t + 1) =
      ∫⁻ h, ∑ a, ofReal (draw t h a) * afterDraw ν f h a ∂historyLaw ν draw t := by
  rw [historyLaw, lintegral_sum_fin_measure _ hf,
    lintegral_sum fun a => (weight a).ofReal.mul (measurable_afterDraw hf a)]
  refine sum_congr fun a => ?_
  rw [lintegral_map hf (measurable_cons a), lintegral_prod (hf.comp (measurable_cons a))]
  exact lintegral_withDensity (weight a).ofReal (measurable_afterDraw hf a)

namespace Strategy

variable (s : Strategy ℝ K)

theorem lintegral_running_zero (f : History ℝ K 0 → ENNReal ℝ) (h : History ℝ K 0) :
    ∫⁻ h, f h ∂ν.running s 0 = f h :=
  lintegral_historyLaw_zero _ f h

theorem lintegral_running_succ (hf : Measurable f) : ∫⁻ h, f h ∂ν.running s (t + 1) =
    ∫⁻ h, ∑ a, ofReal (s.draw t h a) * afterDraw ν f h a ∂ν.running s t :=
  lintegral_historyLaw_succ (s.measurable_draw t) hf

/-- A quantity is shared out among the moves. -/
theorem sum_moves_mul (h : History ℝ K t) (c : ENNReal ℝ) :
    ∑ a, ofReal (s.draw t h a) * c + ∑ j, ofReal (s.answer t h j) * c = c := by
  rw [← sum_mul, ← sum_mul, ← add_mul, ← ofReal_sum (s.draw_nonneg t h),
    ← ofReal_sum (s.answer_nonneg t h),
    ← ofReal_add (sum_nonneg (s.draw_nonneg t h)) (sum_nonneg (s.answer_nonneg t h)),
    s.sum_eq_one, ofReal_one, one_mul]

private theorem running_zero_univ : ν.running s 0 univ = 1 := Measure.dirac_apply_of_mem trivial

theorem running_succ_univ (t : Nat) :
    ν.running s (t + 1) univ = ∑ a, ∫⁻ h, ofReal (s.draw t h a) ∂ν.running s t := by
  rw [← one_mul (ν.running s (t + 1) univ), ← lintegral_const,
    s.lintegral_running_succ measurable_const,
    ← lintegral_sum fun a => (s.measurable_draw t a).ofReal]
  exact lintegral_congr fun h => sum_congr fun a => by rw [afterDraw_of_const fun _ => rfl, mul_one]

/-- $\mathbb E[\tau] = \sum_{t \ge 1} \mathbb P(\tau \ge t)$. -/
theorem meanTime_eq_tsum : ν.meanTime s = ∑' t, ν.running s (t + 1) univ := by
  simp only [meanTime, meanDraws, sum_tsum, running_succ_univ]

/-- By time `n` a strategy has answered, or is still running. -/
private theorem running_add_answers (n : Nat) :
    ν.running s n univ + ∑ t < n, ∑ j, ∫⁻ h, ofReal (s.answer t h j) ∂ν.running s t = 1 := by
  induction n with
  | zero => rw [sumRange_zero, add_zero, running_zero_univ]
  | succ n ih =>
    have draws (a : Fin K) := (s.measurable_draw n a).ofReal
    have answers (j : Fin K) := (s.measurable_answer n j).ofReal
    have one (h : History ℝ K n) := s.sum_moves_mul h 1
    simp only [mul_one] at one
    rw [sumRange_succ, add_comm (sumRange ..), ← add_assoc, running_succ_univ,
      ← lintegral_sum draws, ← lintegral_sum answers, ← lintegral_add (.sum draws) (.sum answers),
      lintegral_congr one, lintegral_const, one_mul, ih]

theorem running_le_one (t : Nat) (E : Set (History ℝ K t)) : ν.running s t E ≤ 1 := by
  rw [← s.running_add_answers (ν := ν) t]
  exact le_trans (measure_mono fun _ _ => trivial) le_self_add

instance (t : Nat) : IsFiniteMeasure (ν.running s t) :=
  ⟨ne_top_of_le one_ne_top (s.running_le_one t univ)⟩

theorem sum_answerProb_le_one : ∑ j, ν.answerProb s j ≤ 1 := by
  simp only [answerProb, sum_tsum]
  refine iSup_le fun n => ?_
  rw [← s.running_add_answers (ν := ν) n]
  exact le_add_self

private theorem exists_running_le (finite : ν.meanTime s ≠ ∞) {ε : ℝ} (hε : 0 < ε) :
    ∃ n, ν.running s n univ ≤ ofReal ε := by
  by_contra never
  push_neg at never
  obtain ⟨n, large⟩ := exists_nat_gt ((ν.meanTime s).toReal / ε)
  refine not_le.2 ((div_lt_iff hε).1 large) ((ofReal_le_iff_le_toReal finite).1 ?_)
  rw [← sum_const, ofReal_sum fun _ => le_of_lt hε, meanTime_eq_tsum]
  exact le_trans (ENNReal.sum_le_sum fun t => le_of_lt (never (t + 1)))
    (sumRange_le_tsum (fun t => ν.running s (t + 1) univ) n)

/-- A strategy with a finite expected time stops almost surely. -/
theorem sum_answerProb_eq_one (finite : ν.meanTime s ≠ ∞) : ∑ j, ν.answerProb s j = 1 := by
  refine le_antisymm s.sum_answerProb_le_one (ENNReal.le_of_forall_pos_le_add fun ε hε => ?_)
  obtain ⟨n, small⟩ := s.exists_running_le finite hε
  rw [← s.running_add_answers (ν := ν) n, add_comm]
  simp only [answerProb, sum_tsum]
  exact ENNReal.add_le_add (sumRange_le_tsum _ n) small

variable {i : Fin K} {δ : ℝ}

/-- Another answer is an error. -/
theorem answerProb_le_errorProb {j : Fin K} (other : j ≠ i) :
    ν.answerProb s j ≤ ν.errorProb s i := by
  rw [errorProb, sum_eq_add_sum_ite _ j, if_neg other]
  exact le_self_add

/-- A strategy that stops and seldom errs is likely to name the arm `i`. -/
theorem le_answerProb (finite : ν.meanTime s ≠ ∞) (hδ : 0 ≤ δ) (small : δ ≤ 1)
    (error : ν.errorProb s i ≤ ofReal δ) : ofReal (1 - δ) ≤ ν.answerProb s i := by
  refine le_of_add_le_add_right (c := ofReal δ) ofReal_ne_top ?_
  rw [← ofReal_add (sub_nonneg.2 small) hδ, show 1 - δ + δ = 1 by deduce, ofReal_one,
    ← s.sum_answerProb_eq_one finite, sum_eq_add_sum_ite _ i]
  exact ENNReal.add_le_add (le_refl _) error

end Strategy

end Formal.Bandit
