module

public import Formal.Foundation.Calculus.ExpMoment
public import Formal.Foundation.Finite.Average
public import Formal.Foundation.Finite.Tuple
import Formal.Foundation.Calculus.Tactic

/-!
# Sums with random signs

`signs m` lists the `2 ^ m` choices of signs. Averaged over them, the exponential of a signed sum
of `m` terms of size at most `c` is at most `exp (m * c ^ 2 / 2)`.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {m : Nat} {c : ℝ}

/-- All choices of `m` signs, with `true` for a minus. -/
def signs (m : Nat) : List (Fin m → Bool) := tuples [false, true] m

/-- There is at least one choice of signs. -/
theorem signs_ne_nil (m : Nat) : signs m ≠ [] :=
  List.ne_nil_of_mem (mem_tuples (x := fun _ => false) (by simp))

/-- The sum of the terms `d i`, each with the sign `σ i`. -/
def signedSum (σ : Fin m → Bool) (d : Fin m → ℝ) : ℝ := ∑ i, (if σ i then -d i else d i)

/-- Splits off the first term of a signed sum. -/
theorem signedSum_cons (b : Bool) (σ : Fin m → Bool) (d : Fin (m + 1) → ℝ) :
    signedSum (Fin.cons b σ) d = (if b then -d 0 else d 0) + signedSum σ fun i => d i.succ :=
  sum_succ _

/-- A sum of bounded terms with random signs is sub-Gaussian. -/
theorem average_exp_signedSum_le {d : Fin m → ℝ} (small : ∀ i, |d i| ≤ c) :
    average (signs m) (fun σ => exp (signedSum σ d)) ≤ exp (m * c ^ 2 / 2) := by
  induction m with
  | zero => simp [signs, tuples, signedSum, le_refl]
  | succ m ih =>
    have first : (exp (d 0) + exp (-d 0)) / 2 ≤ exp (c ^ 2 / 2) :=
      le_trans (cosh_le _) (by
        rw [exp_le_exp, ← sq_abs]
        exact div_le_div_of_nonneg_right (pow_le_pow_left (abs_nonneg _) (small 0) 2) (by sign))
    calc average (signs (m + 1)) fun σ => exp (signedSum σ d)
      _ = (exp (d 0) + exp (-d 0)) / 2 *
          average (signs m) fun σ => exp (signedSum σ fun i => d i.succ) := by
        simp only [signs, tuples, average_flatMap_map, signedSum_cons, exp_add, average_const_mul]
        generalize average (K := ℝ) (tuples [false, true] m) _ = rest
        simp [average, ← add_mul, div_mul_eq_mul_div]
      _ ≤ exp (c ^ 2 / 2) * exp (m * c ^ 2 / 2) :=
        mul_le_mul first (ih fun _ => small _) (average_nonneg fun _ _ => by sign) (by sign)
      _ = _ := (exp_add _ _).symm.trans (congrArg exp (by push_cast; deduce))

/-- The same bound, summed over `n` families of terms. -/
theorem average_sum_exp_signedSum_le {n : Nat} {d : Fin n → Fin m → ℝ}
    (small : ∀ k i, |d k i| ≤ c) :
    average (signs m) (fun σ => ∑ k, exp (signedSum σ (d k))) ≤ n * exp (m * c ^ 2 / 2) := by
  rw [average_sum, ← sum_const]
  exact sum_le_sum fun k => average_exp_signedSum_le (small k)

end Formal
