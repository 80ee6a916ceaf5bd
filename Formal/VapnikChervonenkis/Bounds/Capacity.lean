module

public import Formal.VapnikChervonenkis.Bounds.Defs
public import Formal.VapnikChervonenkis.GrowthFunction.Shattering
import Formal.Foundation.Order.Tactic

/-!
# The growth function of a class of finite VC dimension

The bound $(em/h)^h$, and the decay of the growth function against any exponential.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {X : Type} {S : Set (Set X)} {h m : Nat}

/-! ## The VC dimension -/

theorem HasVCDim.nonempty (dim : HasVCDim S h) : S.Nonempty :=
  dim.1.elim fun _ shattered => index_pos_iff.1 (Nat.lt_of_lt_of_eq h.two_pow_pos shattered.symm)

theorem HasVCDim.growthFunction_ne (dim : HasVCDim S h) : growthFunction S (h + 1) ≠ 2 ^ (h + 1) :=
  fun full => h.not_succ_le_self (dim.2 _ (growthFunction_eq_two_pow_iff.1 full))

theorem HasVCDim.growthFunction_le (dim : HasVCDim S h) (m : Nat) : growthFunction S m ≤ Phi h m :=
  GrowthFunction.growthFunction_le (index_le_Phi dim.growthFunction_ne)

theorem hasVCDim_of_isFirstFailure (first : IsFirstFailure S (h + 1)) : HasVCDim S h := by
  refine ⟨growthFunction_eq_two_pow_iff.1 (first.2 h h.lt_succ_self), fun r ⟨x, shattered⟩ => ?_⟩
  refine Nat.le_of_not_lt fun large => ?_
  exact Nat.ne_of_lt
    (Nat.lt_of_lt_of_le (index_lt_Phi_of_le first.1 large x) (Phi_le_two_pow _ r)) shattered

theorem HasVCDim.isFirstFailure (dim : HasVCDim S h) : IsFirstFailure S (h + 1) := by
  obtain ⟨n, pos, first⟩ :=
    exists_isFirstFailure dim.nonempty fun all => dim.growthFunction_ne (all _)
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.2 pos
  have other := hasVCDim_of_isFirstFailure first
  rwa [← le_antisymm (dim.2 n other.1) (other.2 h dim.1)]

/-! ## Bounds on the growth function -/

private theorem pow_mul_Phi_le {q : ℝ} (nonneg : 0 ≤ q) (hq : q ≤ 1) (h m : Nat) :
    q ^ h * Phi h m ≤ (1 + q) ^ m := by
  induction m generalizing h with
  | zero => simpa using pow_le_pow_left nonneg hq h
  | succ m ih =>
    cases h with
    | zero => simpa using one_le_pow (a := 1 + q) (by linarith) (m + 1)
    | succ h =>
      have fewer := ih h
      have same := ih (h + 1)
      simp only [Phi_succ_succ, natCast_add, pow_succ] at same ⊢
      generalize q ^ h = a, (1 + q) ^ m = b at fewer same
      linear_combination q * fewer + same

theorem Phi_le_exp (pos : 1 ≤ h) (hm : h ≤ m) :
    (Phi h m : ℝ) ≤ exp (h * (log ((m : ℝ) / h) + 1)) := by
  have h_pos : (0 : ℝ) < h := natCast_pos pos
  have m_pos : (0 : ℝ) < m := natCast_pos (by omega)
  have ratio : (0 : ℝ) < h / m := div_pos h_pos m_pos
  refine le_of_mul_le_mul_left ?_ (pow_pos ratio h)
  calc (h / m : ℝ) ^ h * Phi h m
    _ ≤ (1 + h / m) ^ m :=
      pow_mul_Phi_le (le_of_lt ratio) ((div_le_iff m_pos).2 (by simpa using hm)) h m
    _ ≤ exp (m * (h / m : ℝ)) := one_add_pow_le_exp (by deduce [ratio]) m
    _ = exp (h * log (h / m : ℝ) + h * (log ((m : ℝ) / h) + 1)) := by
      rw [log_div h_pos m_pos, log_div m_pos h_pos, mul_div_cancel _ (ne_of_gt m_pos)]
      exact congrArg exp (by ring)
    _ = _ := by rw [exp_add, exp_nat_mul, exp_log ratio]

theorem HasVCDim.growthFunction_le_exp (dim : HasVCDim S h) (pos : 1 ≤ h) (hm : h ≤ m) :
    (growthFunction S m : ℝ) ≤ exp (h * (log ((m : ℝ) / h) + 1)) :=
  calc (growthFunction S m : ℝ) ≤ Phi h m := natCast_le.2 (dim.growthFunction_le m)
    _ ≤ exp (h * (log ((m : ℝ) / h) + 1)) := Phi_le_exp pos hm

theorem HasVCDim.growthFunction_pos (dim : HasVCDim S h) (pos : 1 ≤ h) (m : Nat) :
    0 < growthFunction S m :=
  dim.1.elim fun x _ => GrowthFunction.growthFunction_pos dim.nonempty (x ⟨0, pos⟩) m

theorem growth_exponent_nonneg (pos : 1 ≤ h) (hm : h ≤ m) : 0 ≤ h * (log ((m : ℝ) / h) + 1) := by
  have := log_nonneg ((le_div_iff (a := 1) (b := (m : ℝ)) (natCast_pos pos)).2 (by simpa using hm))
  sign

/-- By Theorem 1, a growth function that is not always `2 ^ r` loses to every exponential. -/
theorem tendsto_growthFunction_mul_exp (fails : ∃ r, growthFunction S r ≠ 2 ^ r) {ε : ℝ}
    (hε : 0 < ε) :
    Tendsto (fun m : Nat => (growthFunction S m : ℝ) * exp (-(m * ε ^ 2 / 2))) 0 := by
  obtain ⟨n, fails⟩ := fails
  have polynomial m : growthFunction S m ≤ m ^ n + m ^ 0 := by
    cases n with
    | zero =>
      refine growthFunction_le fun x => Nat.le_of_lt ?_
      calc index S x < Phi 0 m := index_lt_Phi_of_le fails m.zero_le x
        _ ≤ m ^ 0 + 1 := Phi_le 0 m
    | succ n => exact growthFunction_le_pow_add_one n.succ_pos fails m
  have rate : 0 < ε ^ 2 / 2 := by sign
  have limit := (tendsto_pow_mul_exp_neg n rate).add (tendsto_pow_mul_exp_neg 0 rate)
  refine squeeze_zero (fun _ => by sign) (fun m => ?_) (by rwa [add_zero] at limit)
  rw [← add_mul, show m * ε ^ 2 / 2 = ε ^ 2 / 2 * m by ring]
  gcongr ?_ * _
  exact_mod_cast polynomial m

end VapnikChervonenkis.Bounds
