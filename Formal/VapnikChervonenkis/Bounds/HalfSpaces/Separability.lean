module

public import Formal.VapnikChervonenkis.Bounds.HalfSpaces.Dimension

/-!
# Half-spaces are measurable and pointwise separable

Approach the weights within `δ ^ 2` by rationals, and lower the intercept by `δ`. Every point of the
boundary then ends up outside, as it should. Without an intercept this would fail.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- A half-space is measurable. -/
theorem measurableSet_of_mem_halfSpaces : ∀ A ∈ halfSpaces ℝ n, MeasurableSet A := by
  rintro _ ⟨w, b, rfl⟩
  exact measurableSet_lt measurable_const
    ((Measurable.sum fun i => measurable_const.mul (measurable_pi_apply i)).add measurable_const)

private theorem abs_dot_sub_le {v w : Fin n → ℝ} {η : ℝ} (near : ∀ i, |v i - w i| < η)
    (x : Fin n → ℝ) : |v ⬝ᵥ x - w ⬝ᵥ x| ≤ η * ∑ i, |x i| := by
  rw [← sub_dot, mul_sum]
  calc |(v - w) ⬝ᵥ x| ≤ ∑ i, |(v i - w i) * x i| := abs_sum_le_sum_abs _
    _ ≤ ∑ i, η * |x i| := by
      simp only [abs_mul]
      gcongr ∑ i, ?_ * _ with i
      exact (near i).le

private theorem eventually_mem_iff {w : Fin n → ℝ} {b : ℝ} {v : Nat → Fin n → ℝ} {c δ : Nat → ℝ}
    (pos : ∀ k, 0 < δ k) (vanishes : Tendsto δ 0) (weights : ∀ k i, |v k i - w i| < δ k * δ k)
    (intercept : ∀ k, |c k - (b - 2 * δ k)| < δ k) (x : Fin n → ℝ) :
    ∃ N, ∀ k ≥ N, x ∈ halfSpace (v k) (c k) ↔ x ∈ halfSpace w b := by
  obtain ⟨N, late⟩ := (vanishes.const_mul (∑ i, |x i|)).eventually_lt (b := 1)
    (by rw [mul_zero]; exact zero_lt_one)
  have close (k : Nat) (hk : N ≤ k) :
      w ⬝ᵥ x + b - 4 * δ k < v k ⬝ᵥ x + c k ∧ v k ⬝ᵥ x + c k < w ⬝ᵥ x + b := by
    deduce [abs_le.1 (abs_dot_sub_le (weights k) x), abs_lt.1 (intercept k),
      mul_lt_mul_of_pos_left (late k hk) (pos k)]
  by_cases inside : 0 < w ⬝ᵥ x + b
  · obtain ⟨M, small⟩ := (vanishes.const_mul 4).eventually_lt (b := w ⬝ᵥ x + b)
      (by rwa [mul_zero])
    refine ⟨N + M, fun k hk => iff_of_true (mem_halfSpace.2 ?_) inside⟩
    deduce [close k (by omega), small k (by omega)]
  · exact ⟨N, fun k hk => iff_of_false (fun h => inside (lt_trans h (close k hk).2)) inside⟩

/-- Each half-space is a pointwise limit of half-spaces with rational coefficients. -/
theorem isPointwiseSeparable_halfSpaces :
    IsPointwiseSeparable (indicatorLoss (ℝ := ℝ) '' halfSpaces ℝ n) := by
  obtain ⟨e, onto⟩ := exists_seq_tuples (n + 1)
  let rational (t : Fin (n + 1) → Nat) : (Fin n → ℝ) → ℝ :=
    indicatorLoss (halfSpace (fun i => nthRat (t i.succ)) (nthRat (t 0)))
  refine ⟨Set.range rational, fun _ ⟨_, same⟩ => ⟨_, ⟨_, _, rfl⟩, same⟩,
    ⟨fun k => rational (e k), ?_⟩, ?_⟩
  · rintro _ ⟨t, rfl⟩
    exact (onto t).imp fun _ same => congrArg rational same
  rintro _ ⟨_, ⟨w, b, rfl⟩, rfl⟩
  have pos (k : Nat) : (0 : ℝ) < 1 / (k + 1) := by sign
  choose v weights using fun k =>
    Classical.axiomOfChoice fun i => exists_nthRat_near (w i) (mul_pos (pos k) (pos k))
  choose c intercept using fun k : Nat => exists_nthRat_near (b - 2 * (1 / (k + 1))) (pos k)
  refine ⟨fun k => rational (Fin.cons (c k) (v k)), fun _ => ⟨_, rfl⟩, fun x ε hε => ?_⟩
  refine (eventually_mem_iff pos (tendsto_const_div_add_one 1) weights intercept x).imp
    fun N agree k hk => ?_
  by_cases inside : x ∈ halfSpace w b <;>
    simpa [rational, indicatorLoss, -mem_halfSpace, inside, agree k hk] using hε

end VapnikChervonenkis.Bounds
