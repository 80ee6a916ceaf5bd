module

public import Formal.Foundation.Statistics.Bandit.Bet
public import Formal.Foundation.Statistics.ExpFamily.Bandit

/-!
# Likelihood ratios

The likelihood ratio of one arm is a fair bet on its rewards (`isBet_logRatio`). The product of the
ratios of all the arms changes one model into another (`lintegral_running_model`).
-/

@[expose] public section

namespace Formal.ExpFamily

open Formal.Tactic
open Set ENNReal Bandit

variable {ℝ : Type} [Reals ℝ] {K t : Nat} {F : ExpFamily ℝ} {p q : ℝ}

/-- The log-likelihood of the mean `q` over that of `p`, for `n` rewards that total `x`. -/
noncomputable def logRatio (F : ExpFamily ℝ) (p q : ℝ) (n : Nat) (x : ℝ) : ℝ :=
  (F.param q - F.param p) * x - n * (F.b (F.param q) - F.b (F.param p))

@[simp] theorem logRatio_zero : F.logRatio p q 0 0 = 0 := by simp [logRatio]

private theorem logRatio_succ (n : Nat) (x y : ℝ) :
    F.logRatio p q (n + 1) (x + y) = F.logRatio p q n x + F.logRatio p q 1 y := by
  simp only [logRatio, natCast_add, natCast_one]
  ring

theorem logRatio_eq (n : Nat) (x : ℝ) :
    F.logRatio p q n x = n * F.d q p + (F.param q - F.param p) * (x - n * q) := by
  unfold logRatio d
  ring

private theorem measurable_logRatio (p q : ℝ) (n : Nat) : Measurable (F.logRatio p q n) :=
  (measurable_const.mul measurable_id).sub measurable_const

theorem lawOfMean_eq (hp : p ∈ F.meanSpace) : F.lawOfMean p = F.law (F.param p) := if_pos hp

section

variable (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace)
include hp hq

private theorem lintegral_lawOfMean {f : ℝ → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ x, f x ∂F.lawOfMean q = ∫⁻ x, ofReal (exp (F.logRatio p q 1 x)) * f x ∂F.lawOfMean p := by
  rw [lawOfMean_eq hp, lawOfMean_eq hq, law, law, lintegral_withDensity (measurable_density _ _) hf,
    lintegral_withDensity (measurable_density _ _) ((measurable_logRatio p q 1).exp.ofReal.mul hf)]
  refine lintegral_congr fun x => ?_
  rw [← mul_assoc, ← ofReal_mul (exp_nonneg _), ← exp_add, logRatio, natCast_one]
  exact congrArg (fun u => ofReal (exp u) * f x) (by ring)

private theorem lintegral_exp_logRatio :
    ∫⁻ x, ofReal (exp (F.logRatio p q 1 x)) ∂F.lawOfMean p = 1 := by
  simpa [lintegral_const] using (lintegral_lawOfMean hp hq (measurable_const (b := 1))).symm

/-- The mean of `exp v - 1 - v` after one step of `v` by the log-likelihood ratio. -/
theorem lintegral_exp_sub (c : ℝ) :
    ∫⁻ x, ofReal (exp (c + F.logRatio p q 1 x) - 1 - (c + F.logRatio p q 1 x)) ∂F.lawOfMean p =
      ofReal (exp c - 1 - c + F.d p q) := by
  have one := lintegral_exp_logRatio hp hq
  have ratio : Integrable (fun x => exp (F.logRatio p q 1 x)) (F.lawOfMean p) :=
    .of_nonneg (measurable_logRatio p q 1).exp (fun _ => exp_nonneg _) (by simp [one])
  have reward : Integrable (fun x => x) (F.lawOfMean p) ∧ ∫ x, x ∂F.lawOfMean p = p := by
    rw [lawOfMean_eq hp, F.integral_id (F.param_mem hp)]
    exact ⟨F.integrable_id (F.param_mem hp), (invFunOn_spec hp).2⟩
  have linear := (ratio.const_mul (exp c)).sub (reward.1.const_mul (F.param q - F.param p))
  have form (x : ℝ) : exp (c + F.logRatio p q 1 x) - 1 - (c + F.logRatio p q 1 x) =
      exp c * exp (F.logRatio p q 1 x) - (F.param q - F.param p) * x +
        (F.b (F.param q) - F.b (F.param p) - 1 - c) := by
    rw [exp_add, logRatio, natCast_one]
    deduce
  rw [← ofReal_integral ((linear.add (integrable_const _)).congr fun x => (form x).symm)
      fun x => by deduce [add_one_le_exp (c + F.logRatio p q 1 x)],
    integral_congr form, integral_add linear (integrable_const _),
    integral_sub (ratio.const_mul _) (reward.1.const_mul _), integral_const_mul, integral_const_mul,
    integral_const, reward.2, integral_eq_lintegral fun _ => exp_nonneg _, one, toReal_one, d]
  exact congrArg ofReal (by deduce)

end

/-- The likelihood ratio is a bet. -/
theorem isBet_logRatio (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace) :
    IsBet (F.lawOfMean p) fun n x => ofReal (exp (F.logRatio p q n x)) where
  measurable n := (F.measurable_logRatio p q n).exp.ofReal
  start := by simp [le_refl]
  step n x := by
    simp only [logRatio_succ, exp_add, ofReal_mul (exp_nonneg _)]
    rw [lintegral_ofReal_mul, F.lintegral_exp_logRatio hp hq, mul_one]
    exact le_refl _

variable {μ ν : Fin K → ℝ}

/-! ## Changing the model -/

/-- The log-likelihood of a history in the model `ν` over that in `μ`. -/
noncomputable def logLikelihood (F : ExpFamily ℝ) (μ ν : Fin K → ℝ) (h : History ℝ K t) : ℝ :=
  ∑ i, F.logRatio (μ (h i).1) (ν (h i).1) 1 (h i).2

@[simp] theorem logLikelihood_empty (h : History ℝ K 0) : logLikelihood F μ ν h = 0 := rfl

theorem logLikelihood_cons (a : Fin K) (x : ℝ) (h : History ℝ K t) :
    logLikelihood F μ ν (Fin.cons (a, x) h) =
      logLikelihood F μ ν h + F.logRatio (μ a) (ν a) 1 x := by
  rw [logLikelihood, sum_succ, add_comm]
  rfl

theorem measurable_logLikelihood : Measurable (logLikelihood (t := t) F μ ν) := by
  refine .sum fun i => ?_
  have arm (f : Fin K → ℝ) : Measurable fun h : History ℝ K t => f (h i).1 :=
    (measurable_of_discrete f).comp (measurable_pi_apply i).fst
  exact ((arm fun a => F.param (ν a) - F.param (μ a)).mul (measurable_pi_apply i).snd).sub
    (arm fun a => (1 : Nat) * (F.b (F.param (ν a)) - F.b (F.param (μ a))))

/-- The law of the history in the model `ν` has the likelihood ratio as its density. -/
theorem lintegral_running_model (s : Strategy ℝ K) (hμ : ∀ a, μ a ∈ F.meanSpace)
    (hν : ∀ a, ν a ∈ F.meanSpace) {f : History ℝ K t → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ h, f h ∂(F.bandit ν).running s t =
      ∫⁻ h, ofReal (exp (logLikelihood F μ ν h)) * f h ∂(F.bandit μ).running s t := by
  induction t with
  | zero => simp [s.lintegral_running_zero _ Fin.elim0]
  | succ t ih =>
    rw [s.lintegral_running_succ hf,
      s.lintegral_running_succ (measurable_logLikelihood.exp.ofReal.mul hf),
      ih (.sum fun a => (s.measurable_draw t a).ofReal.mul (measurable_afterDraw hf a))]
    refine lintegral_congr fun h => (mul_sum _ _).trans (sum_congr fun a => ?_)
    simp only [afterDraw, bandit_law, logLikelihood_cons, exp_add, ofReal_mul (exp_nonneg _),
      mul_assoc]
    rw [lintegral_ofReal_mul,
      ← F.lintegral_lawOfMean (hμ a) (hν a) (hf.comp (measurable_cons_reward a h)),
      ← mul_assoc, ← mul_assoc, mul_comm (ofReal (exp _))]

end Formal.ExpFamily
