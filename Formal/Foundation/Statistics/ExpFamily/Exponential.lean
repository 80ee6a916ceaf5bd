module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Measure.FundamentalTheorem
public import Formal.Foundation.Statistics.ExpFamily.Construction
import Formal.Foundation.Order.Tactic

/-!
# Exponential laws

The reference measure is Lebesgue measure on `(0, ∞)`. The parameter is minus the rate, so that
`Θ = (-∞, 0)` and `b θ = -log (-θ)`.
-/

@[expose] public section

namespace Formal.ExpFamily

open Formal.Tactic
open Set ENNReal Measure

variable {ℝ : Type} [Reals ℝ] {θ p q : ℝ}

private theorem density_eq (hθ : θ < 0) (x : ℝ) : exp (θ * x - -log (-θ)) = exp (θ * x) * -θ := by
  rw [sub_eq_add_neg, neg_neg, exp_add, exp_log (neg_pos.2 hθ)]

/-- The density of an exponential law has integral one. -/
private theorem mass_Ioi (hθ : θ < 0) :
    volume.withDensity (fun x => ofReal (exp (θ * x) * -θ)) (Ioi 0) = 1 := by
  have decay (x : ℝ) := ((hasDerivAt_id x).const_mul θ).exp
  have cover : Ioi (0 : ℝ) = ⋃ n : Nat, Ioc 0 (n : ℝ) := Set.ext fun x =>
    ⟨fun hx => (exists_nat_gt x).imp fun _ h => ⟨hx, le_of_lt h⟩, fun ⟨_, h⟩ => h.1⟩
  have rate : 0 < -θ := neg_pos.2 hθ
  have limit := (tendsto_const 1).sub (tendsto_pow_mul_exp_neg 0 rate)
  rw [cover, withDensity_iUnion_Ioc (G := fun x => -exp (θ * x))
    (fun x => (decay x).neg.congr_deriv (by rw [mul_one, mul_neg]))
    (fun x => ((decay x).mul_const _).continuousAt) (fun x => by sign) natCast_nonneg
    fun _ _ h => ⟨le_refl _, natCast_le.2 h⟩, iSup_ofReal (l := 1 - 0), sub_zero, ofReal_one]
  · refine .of_le_succ fun n => ?_
    have : exp (θ * (n + 1 : Nat)) ≤ exp (θ * n) := exp_le_exp.2 (by
      rw [natCast_add, natCast_one]
      deduce [hθ])
    deduce [this]
  · refine limit.congr fun n => ?_
    simp only [neg_mul, neg_neg, mul_zero, exp_zero]
    ring

private theorem measurable_ray : Measurable ((Ioi (0 : ℝ)).indicator fun _ => (1 : ENNReal ℝ)) :=
  measurable_const.indicator (measurableSet_Ioi 0)

private theorem ray_mul_density (hθ : θ < 0) (x : ℝ) :
    (Ioi 0).indicator (fun _ => 1) x * ofReal (exp (θ * x - -log (-θ))) =
      (Ioi 0).indicator (fun x => ofReal (exp (θ * x) * -θ)) x := by
  by_cases hx : x ∈ Ioi 0
  · rw [indicator_of_mem hx, indicator_of_mem hx, one_mul, density_eq hθ]
  · rw [indicator_of_notMem hx, indicator_of_notMem hx, zero_mul]

theorem hasDerivAt_neg_log_neg (hθ : θ < 0) : HasDerivAt (fun θ => -log (-θ)) (-θ⁻¹) θ :=
  ((hasDerivAt_id θ).neg.log (neg_pos.2 hθ)).neg.congr_deriv (by ring)

/-- The family of exponential laws. -/
noncomputable def exponential : ExpFamily ℝ :=
  ofDerivs (Iio 0) (fun θ => -log (-θ)) (fun θ => -θ⁻¹) (fun θ => 1 / θ ^ 2)
    (volume.withDensity ((Ioi 0).indicator fun _ => 1)) ⟨-1, by grind⟩ isOpen_Iio
    (fun _ _ _ hy _ hz => lt_of_le_of_lt hz.2 hy) (fun _ => hasDerivAt_neg_log_neg)
    (fun θ hθ => ((hasDerivAt_id θ).inv (ne_of_lt hθ)).neg.congr_deriv (by grind only))
    (fun θ hθ => (continuousAt_const 1 θ).div (hasDerivAt_id θ).sq.continuousAt
      (ne_of_gt (sq_pos_of_ne_zero (ne_of_lt hθ))))
    (fun θ hθ => div_pos zero_lt_one (sq_pos_of_ne_zero (ne_of_lt hθ))) fun θ hθ => by
      rw [lintegral_withDensity measurable_ray (measurable_density _ _),
        lintegral_congr (ray_mul_density hθ), ← mass_Ioi hθ, withDensity_apply
          ((measurable_density θ _).congr fun x => by rw [density_eq hθ]) (measurableSet_Ioi 0)]

private theorem deriv_b (hθ : θ < 0) : deriv exponential.b θ = -θ⁻¹ :=
  (hasDerivAt_neg_log_neg hθ).deriv

private theorem neg_inv_spec (hp : 0 < p) : -p⁻¹ < 0 ∧ deriv exponential.b (-p⁻¹) = p := by
  have neg : -p⁻¹ < 0 := by gap p⁻¹
  exact ⟨neg, by rw [deriv_b neg, inv_neg, neg_neg, inv_inv]⟩

theorem exponential_meanSpace : exponential.meanSpace = Ioi (0 : ℝ) := by
  refine Set.ext fun p => ⟨?_, fun hp => ⟨_, neg_inv_spec hp⟩⟩
  rintro ⟨θ, (hθ : θ < 0), rfl⟩
  rw [deriv_b hθ, mem_Ioi]
  gap (-θ)⁻¹

private theorem param_eq_neg_inv (hp : 0 < p) : exponential.param p = -p⁻¹ :=
  exponential.param_eq (neg_inv_spec hp).1 (neg_inv_spec hp).2

theorem exponential_d (hp : 0 < p) (hq : 0 < q) : exponential.d p q = p / q - 1 - log (p / q) := by
  have b (θ : ℝ) : exponential.b θ = -log (-θ) := rfl
  rw [d, param_eq_neg_inv hp, param_eq_neg_inv hq, b, b, neg_neg, neg_neg, log_inv hp, log_inv hq,
    log_div hp hq]
  deduce [hp]

theorem exponential_law (hp : 0 < p) : exponential.law (exponential.param p) =
    volume.withDensity ((Ioi 0).indicator fun x => ofReal (exp (-(x / p)) / p)) := by
  rw [param_eq_neg_inv hp]
  refine (withDensity_withDensity measurable_ray (measurable_density _ _)).trans
    (congrArg _ (funext fun x => (ray_mul_density (neg_inv_spec hp).1 x).trans ?_))
  simp only [neg_neg, neg_mul, div_eq_mul_inv, mul_comm p⁻¹]

end Formal.ExpFamily
