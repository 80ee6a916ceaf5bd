module

public import Formal.Foundation.Linear.InnerDual
public import Formal.Foundation.Probability.Rademacher

/-!
# Contraction, and signed sums of vectors

A 1-Lipschitz map does not raise a Rademacher average (`rademacher_comp_le`). A signed sum of `m`
vectors of norm at most `R` has a mean norm of at most `R √m` (`average_norm_signed_le`).
-/

@[expose] public section

namespace Formal

open Tactic

variable {ℝ ι : Type} [Reals ℝ] [Nonempty ι] {m : Nat} {c : ℝ} {φ : ℝ → ℝ}

/-- One sign: compare a near-maximizer of each of the two suprema. -/
private theorem supremum_pair_le (lipschitz : ∀ x y, φ x - φ y ≤ |x - y|) {g x : ι → ℝ} {A : ℝ}
    (hg : ∀ k, g k ≤ A) (hx : ∀ k, |x k| ≤ c) :
    supremum (fun k => g k + φ (x k)) + supremum (fun k => g k + -φ (x k)) ≤
      supremum (fun k => g k + x k) + supremum fun k => g k + -x k := by
  have plus := le_supremum (u := fun k => g k + x k) fun k => add_le_add (hg k) (abs_le.1 (hx k)).2
  have minus := le_supremum (u := fun k => g k + -x k) fun k =>
    add_le_add (hg k) (le_trans (neg_le_abs _) (hx k))
  generalize supremum (fun k => g k + x k) = a, supremum (fun k => g k + -x k) = b at plus minus
  have second (j : ι) : supremum (fun k => g k + -φ (x k)) ≤ a + b - (g j + φ (x j)) :=
    supremum_le fun k => by
      have step := lipschitz (x j) (x k)
      rw [abs_def] at step
      deduce [step, plus j, plus k, minus j, minus k]
  have first : supremum (fun k => g k + φ (x k)) ≤ a + b - supremum fun k => g k + -φ (x k) :=
    supremum_le fun j => by linarith only [second j]
  linarith only [first]

/-- Contraction with an offset `a`, which carries the signs that are already dealt with. -/
private theorem average_supremum_le (lipschitz : ∀ x y, φ x - φ y ≤ |x - y|) {d : ι → Fin m → ℝ}
    (hd : ∀ k i, |d k i| ≤ c) (hφ : ∀ k i, |φ (d k i)| ≤ c) {a : ι → ℝ} {A : ℝ}
    (ha : ∀ k, a k ≤ A) :
    average (signs m) (fun σ => supremum fun k => a k + signedSum σ fun i => φ (d k i)) ≤
      average (signs m) fun σ => supremum fun k => a k + signedSum σ (d k) := by
  induction m generalizing a A with
  | zero => exact le_refl _
  | succ m ih =>
    have plus := ih (d := fun k i => d k i.succ) (fun _ _ => hd ..) (fun _ _ => hφ ..)
      (a := fun k => a k + d k 0) fun k => add_le_add (ha k) (abs_le.1 (hd k 0)).2
    have minus := ih (d := fun k i => d k i.succ) (fun _ _ => hd ..) (fun _ _ => hφ ..)
      (a := fun k => a k + -d k 0) fun k => add_le_add (ha k) (le_trans (neg_le_abs _) (hd k 0))
    have first := average_le_average (l := signs m) fun σ _ => supremum_pair_le lipschitz
      (g := fun k => a k + signedSum σ fun i => φ (d k i.succ))
      (fun k => add_le_add (ha k) (abs_le.1 (abs_signedSum_le (fun _ => hφ ..) σ)).2) (hd · 0)
    have swap (x y z : ℝ) : x + y + z = x + (z + y) := by ring
    simp only [swap, average_add] at first
    simp only [add_assoc] at plus minus
    simp only [average_signs_succ, signedSum_cons, if_true, Bool.false_eq_true, if_false,
      div_eq_mul_inv, mul_comm _ (2 : ℝ)⁻¹, average_const_mul, average_add]
    exact mul_le_mul_of_nonneg_left (le_trans first (add_le_add plus minus)) (by positivity)

/-- The contraction principle, for a 1-Lipschitz map that does not raise sizes. -/
theorem rademacher_comp_le (lipschitz : ∀ x y, φ x - φ y ≤ |x - y|) (shrinks : ∀ x, |φ x| ≤ |x|)
    {d : ι → Fin m → ℝ} (hd : ∀ k i, |d k i| ≤ c) :
    rademacher (fun k i => φ (d k i)) ≤ rademacher d := by
  simpa only [zero_add, rademacher] using average_supremum_le lipschitz hd
    (fun k i => le_trans (shrinks _) (hd k i)) (a := fun _ => 0) fun _ => le_refl 0

/-- A bound on every signed sum bounds the Rademacher average. -/
theorem rademacher_le_average {d : ι → Fin m → ℝ} {g : (Fin m → Bool) → ℝ}
    (h : ∀ σ k, signedSum σ (d k) ≤ g σ) : rademacher d ≤ average (signs m) g :=
  average_le_average fun σ _ => supremum_le (h σ)

/-- A signed sum is additive. -/
theorem signedSum_add (σ : Fin m → Bool) (u v : Fin m → ℝ) :
    signedSum σ (fun i => u i + v i) = signedSum σ u + signedSum σ v := by
  simp only [signedSum, ← sum_add_distrib]
  exact sum_congr fun i => by split <;> simp only [neg_add]

/-- A signed sum has the mean zero. -/
theorem average_signedSum (u : Fin m → ℝ) : average (signs m) (signedSum · u) = 0 := by
  have flipped := average_signs_xor (fun _ => true) (signedSum · u)
  have opposite (σ : Fin m → Bool) : signedSum (fun i => σ i ^^ true) u = -1 * signedSum σ u := by
    rw [signedSum, signedSum, mul_sum]
    exact sum_congr fun i => by cases σ i <;> simp [neg_mul]
  simp only [opposite, average_const_mul] at flipped
  linarith

/-- A signed sum of terms of size at most `c` has a mean size of at most `c √m`. -/
theorem average_abs_signedSum_le_mul (hc : 0 ≤ c) {u : Fin m → ℝ} (small : ∀ i, |u i| ≤ c) :
    average (signs m) (|signedSum · u|) ≤ c * sqrt (m : ℝ) := by
  rw [← sqrt_sq hc, ← sqrt_mul (sq_nonneg c) (natCast_nonneg m), mul_comm, ← sum_const]
  refine le_trans (average_abs_signedSum_le u) (sqrt_le_sqrt (sum_le_sum fun i => ?_))
  rw [← sq_abs]
  exact pow_le_pow_left (abs_nonneg _) (small i) 2

variable {V : Type} [InnerProductSpace ℝ V]

/-- The sum of the vectors `x i`, each with the sign `σ i`. -/
def signedVector (σ : Fin m → Bool) (x : Fin m → V) : V := ∑ i, (if σ i then -x i else x i)

/-- An inner product with a signed sum of vectors. -/
theorem inner_signedVector (σ : Fin m → Bool) (x : Fin m → V) (w : V) :
    ⟪signedVector σ x, w⟫ = signedSum σ fun i => ⟪x i, w⟫ := by
  rw [signedVector, inner_sum_left]
  exact sum_congr fun i => by split <;> simp only [inner_neg_left]

/-- In a quadratic form of the signs, only the diagonal has a mean. -/
private theorem average_quadratic (G : Fin m → Fin m → ℝ) :
    average (signs m) (fun σ => signedSum σ fun i => signedSum σ (G i)) = ∑ i, G i i := by
  induction m with
  | zero => simp [signs, tuples, signedSum]
  | succ m ih =>
    rw [average_signs_succ, sum_succ, ← ih fun i j => G i.succ j.succ,
      ← average_const (signs_ne_nil m) (G 0 0), ← average_add]
    refine average_congr fun σ _ => ?_
    have split (b : Bool) (u : Fin (m + 1) → ℝ) : signedSum (Fin.cons b σ) u =
        (if b then -1 else 1) * u 0 + signedSum σ fun i => u i.succ :=
      (sum_succ _).trans (congrArg (· + _) (by cases b <;> simp [neg_mul]))
    simp only [split, signedSum_add, signedSum_const_mul, if_true, Bool.false_eq_true, if_false]
    ring

/-- A signed sum of vectors of norm at most `c` has a mean norm of at most `c √m`. -/
theorem average_norm_signed_le (hc : 0 ≤ c) {x : Fin m → V} (small : ∀ i, ‖x i‖ ≤ c) :
    average (signs m) (‖signedVector · x‖) ≤ c * sqrt (m : ℝ) := by
  have expand (σ : Fin m → Bool) :
      ‖signedVector σ x‖ ^ 2 = signedSum σ fun i => signedSum σ fun j => ⟪x j, x i⟫ := by
    rw [← InnerProductSpace.inner_self, inner_signedVector]
    exact congrArg _ (funext fun i => by rw [inner_comm, inner_signedVector])
  rw [← sqrt_sq hc, ← sqrt_mul (sq_nonneg c) (natCast_nonneg m), mul_comm, ← sum_const]
  refine le_sqrt_of_sq_le (le_trans (sq_average_le _ _) ?_)
  simp only [expand, average_quadratic, InnerProductSpace.inner_self]
  exact sum_le_sum fun i => pow_le_pow_left (norm_nonneg _) (small i) 2

end Formal
