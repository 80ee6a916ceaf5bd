module

public import Formal.Foundation.Linear.InnerProduct
public import Formal.Foundation.Probability.Exchange
import Formal.Foundation.Measure.Tactic

/-!
# The perceptron cover

Given two samples of size `m`, `walks R m J` lists `(4 m + 1) ^ J` sums of `J` steps, each zero or a
fixed multiple of a sample point. Any weights with `4 R² ‖w‖² ≤ J` agree with one of them, to within
`1 / 2`, on the sample points of norm at most `R` (`exists_walk_near`). The list does not grow with
the dimension, and an exchange of the samples maps it into itself.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic
open scoped NatExponent

variable {ℝ V Y : Type} [Reals ℝ] [InnerProductSpace ℝ V] {m J : Nat} {R : ℝ}
  {v : DoubleSample (V × Y) m → V}

/-- The steps of the perceptron: zero, or `± x / (2 R²)` for a point `x` of either sample. -/
def steps (R : ℝ) (m : Nat) : List (DoubleSample (V × Y) m → V) :=
  (fun _ => 0) :: (List.finRange m).flatMap fun i => [1 / (2 * R ^ 2), -(1 / (2 * R ^ 2))].flatMap
    fun c : ℝ => [fun d => c • (d.1 i).1, fun d => c • (d.2 i).1]

/-- The sums of `J` steps. -/
def walks (R : ℝ) (m : Nat) : Nat → List (DoubleSample (V × Y) m → V)
  | 0 => [fun _ => 0]
  | J + 1 => (steps R m).flatMap fun s => (walks R m J).map fun v d => s d + v d

private theorem mem_steps : v ∈ steps R m ↔ v = (fun _ => 0) ∨ ∃ i, ∃ c : ℝ,
    (c = 1 / (2 * R ^ 2) ∨ c = -(1 / (2 * R ^ 2))) ∧
      (v = (fun d => c • (d.1 i).1) ∨ v = fun d => c • (d.2 i).1) := by
  simp only [steps, List.mem_cons, List.mem_flatMap, List.mem_finRange, true_and,
    List.not_mem_nil, or_false]

private theorem mem_walks_succ : v ∈ walks R m (J + 1) ↔
    ∃ s ∈ steps R m, ∃ u ∈ walks R m J, (fun d => s d + u d) = v := by
  simp only [walks, List.mem_flatMap, List.mem_map]

theorem length_walks (R : ℝ) (m J : Nat) :
    (walks (V := V) (Y := Y) R m J).length = (4 * m + 1) ^ J := by
  induction J with
  | zero => rfl
  | succ J ih =>
    have count : (steps (V := V) (Y := Y) R m).length = 4 * m + 1 := by
      simp [steps, List.map_const', Nat.mul_comm]
    simp [walks, List.map_const', ih, count, Nat.pow_succ']

private theorem exchange_mem_steps (σ : Fin m → Bool) (hv : v ∈ steps R m) :
    (fun d => v (exchange σ d)) ∈ steps R m := by
  obtain rfl | ⟨i, c, hc, side⟩ := mem_steps.1 hv
  · exact hv
  · refine mem_steps.2 (.inr ⟨i, c, hc, ?_⟩)
    obtain rfl | rfl := side <;> cases swap : σ i <;> simp [exchange, swap]

theorem exchange_mem_walks (σ : Fin m → Bool) (hv : v ∈ walks R m J) :
    (fun d => v (exchange σ d)) ∈ walks R m J := by
  induction J generalizing v with
  | zero =>
    obtain rfl := List.mem_singleton.1 hv
    exact List.mem_singleton.2 rfl
  | succ J ih =>
    obtain ⟨s, hs, u, hu, rfl⟩ := mem_walks_succ.1 hv
    exact mem_walks_succ.2 ⟨_, exchange_mem_steps σ hs, _, ih hu, rfl⟩

/-- Only the inner product need be measurable, and not the sum of vectors. -/
theorem measurable_inner_walk [MeasurableSpace V] [MeasurableSpace Y]
    (inner : Measurable fun p : V × V => ⟪p.1, p.2⟫) (hv : v ∈ walks R m J) :
    Measurable fun q : DoubleSample (V × Y) m × (V × Y) => ⟪v q.1, q.2.1⟫ := by
  induction J generalizing v with
  | zero => simpa only [List.mem_singleton.1 hv, inner_zero_left] using measurable_const
  | succ J ih =>
    obtain ⟨s, hs, u, hu, rfl⟩ := mem_walks_succ.1 hv
    simp only [inner_add_left]
    refine .add ?_ (ih hu)
    obtain rfl | ⟨i, c, -, rfl | rfl⟩ := mem_steps.1 hs <;>
      simp only [inner_zero_left, inner_smul_left]
    · exact measurable_const
    · exact measurable_const.mul
        (inner.comp ((measurable_fst.fst.eval i).fst.prodMk measurable_snd.fst))
    · exact measurable_const.mul
        (inner.comp ((measurable_fst.snd.eval i).fst.prodMk measurable_snd.fst))

/-- A step along a point on which `w` is large lowers `4 R² ‖w‖²` by one. -/
private theorem exists_step_le {w x : V} (hx : ‖x‖ ≤ R) (large : 1 / 2 ≤ |⟪w, x⟫|) :
    ∃ c : ℝ, (c = 1 / (2 * R ^ 2) ∨ c = -(1 / (2 * R ^ 2))) ∧
      4 * (R * ‖w + -c • x‖) ^ 2 + 1 ≤ 4 * (R * ‖w‖) ^ 2 := by
  have hR : R ≠ 0 := fun zero => by
    have small := inner_sq_le w hx
    rw [zero, zero_mul, ← sq_abs] at small
    linarith only [large, le_of_sq_le_sq small (le_refl 0)]
  obtain ⟨s, unit, aligned⟩ : ∃ s : ℝ, (s = 1 ∨ s = -1) ∧ 1 / 2 ≤ s * ⟪w, x⟫ := by
    rw [abs_def] at large
    split at large
    · exact ⟨1, .inl rfl, by rwa [one_mul]⟩
    · exact ⟨-1, .inr rfl, by rwa [neg_mul, one_mul]⟩
  refine ⟨s / (2 * R ^ 2), by deduce [unit], ?_⟩
  -- The step has `4 (s ⟪w, x⟫ - 1 / 2) + (R² - ‖x‖²) / R²` to spare.
  have ball := sub_nonneg.2 (pow_le_pow_left (norm_nonneg x) hx 2)
  have spare := add_nonneg (mul_nonneg (ofNat_nonneg 4) (sub_nonneg.2 aligned))
    (div_nonneg ball (sq_nonneg R))
  rw [mul_pow, norm_add_smul_sq]
  exact le_of_sub_eq spare (by deduce [hR, unit])

private theorem exists_walk_eq_zero (R : ℝ) (J : Nat) (d : DoubleSample (V × Y) m) :
    ∃ v ∈ walks R m J, v d = 0 := by
  induction J with
  | zero => exact ⟨_, List.mem_singleton.2 rfl, rfl⟩
  | succ J ih =>
    obtain ⟨v, hv, zero⟩ := ih
    exact ⟨_, mem_walks_succ.2 ⟨_, List.mem_cons_self, v, hv, rfl⟩,
      (AddGroup.zero_add _).trans zero⟩

/-- The perceptron stops within `J` steps. -/
theorem exists_walk_near (d : DoubleSample (V × Y) m) {w : V} (short : 4 * (R * ‖w‖) ^ 2 ≤ J) :
    ∃ v ∈ walks R m J, ∀ i p, p = d.1 i ∨ p = d.2 i → ‖p.1‖ ≤ R →
      |⟪w, p.1⟫ - ⟪v d, p.1⟫| < 1 / 2 := by
  induction J using Nat.strongRecOn generalizing w with | ind J ih
  by_cases small : ∀ i p, p = d.1 i ∨ p = d.2 i → ‖p.1‖ ≤ R → |⟪w, p.1⟫| < 1 / 2
  · obtain ⟨v, hv, zero⟩ := exists_walk_eq_zero R J d
    exact ⟨v, hv, by simpa only [zero, inner_zero_left, sub_zero] using small⟩
  push_neg at small
  obtain ⟨i, p, side, ball, large⟩ := small
  obtain ⟨c, hc, drop⟩ := exists_step_le ball large
  obtain _ | J := J
  · rw [natCast_zero] at short
    linarith only [drop, short, sq_nonneg (R * ‖w + -c • p.1‖)]
  rw [natCast_add, natCast_one] at short
  obtain ⟨v, hv, near⟩ := ih J J.lt_succ_self (w := w + -c • p.1) (by linarith only [drop, short])
  obtain ⟨s, hs, step⟩ : ∃ s ∈ steps R m, s d = c • p.1 := by
    obtain rfl | rfl := side
    · exact ⟨_, mem_steps.2 (.inr ⟨i, c, hc, .inl rfl⟩), rfl⟩
    · exact ⟨_, mem_steps.2 (.inr ⟨i, c, hc, .inr rfl⟩), rfl⟩
  refine ⟨_, mem_walks_succ.2 ⟨s, hs, v, hv, rfl⟩, fun j q side ball => ?_⟩
  calc _ = |⟪w + -c • p.1, q.1⟫ - ⟪v d, q.1⟫| := by
        simp only [step, inner_add_left, inner_smul_left]
        exact congrArg abs (by ring)
    _ < 1 / 2 := near j q side ball

end VapnikChervonenkis.Bounds
