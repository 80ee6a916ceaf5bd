module

public import Formal.QuasiNewton.TwoQuadratics
import Formal.Foundation.Measure.Tactic

/-!
# Runs that meet the hypotheses of the corollary

Two instances of Algorithm 1 on two quadratics whose iterates stay bounded and never stand still:
one in the plane for an arbitrarily large `β`, and one on the line with explicit constants.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {M : Nat}

/-- Curvature pairs in the plane, from the matrix with the diagonal `(3, 2)`. -/
theorem isCurvaturePair_diagonal (a : ℝ) :
    IsCurvaturePair (1 : ℝ) 4 (fun i : Fin 2 => if i = 0 then 1 else a)
      fun i => if i = 0 then 3 else 2 * a := by
  let A : Matrix 2 ℝ := (2 : ℝ) • 1 + vecMulVec (basisVector 0) (basisVector 0)
  have symmetric : A.IsSymm := (isSymm_one.smul 2).add (isSymm_vecMulVec _)
  have form (x : Fin 2 → ℝ) : x ⬝ᵥ A *ᵥ x = 2 * normSq x + x 0 ^ 2 := by
    simp [A, add_mulVec, dot_add, dot_smul_one_mulVec, vecMulVec_mulVec, dot_smul, pow_two]
  refine ⟨fun zero => ne_of_gt zero_lt_one (congrFun zero 0), A,
    smul_one_prec_iff.2 ⟨symmetric, fun x hx => ?_⟩,
    prec_smul_one_iff.2 ⟨symmetric, fun x hx => ?_⟩, funext fun i => ?_⟩
  · linarith only [form x, normSq_pos hx, sq_nonneg (x 0)]
  · linarith only [form x, normSq_pos hx, sq_le_normSq x 0]
  · simp only [A, add_mulVec, smul_mulVec, one_mulVec, vecMulVec_mulVec, basisVector_dot, add_apply,
      smul_apply, basisVector]
    deduce

private theorem abs_long_move_le {x a θ β B : ℝ} (hx : |x| ≤ B) (ha : |a| ≤ B) (h0 : 0 ≤ θ)
    (h1 : θ ≤ β) : |x - θ * (x - a)| ≤ B * (1 + 2 * β) :=
  calc |x - θ * (x - a)| ≤ |x| + |θ * (x - a)| := abs_sub _ _
    _ = |x| + θ * |x - a| := by rw [abs_mul, abs_of_nonneg h0]
    _ ≤ B + β * (B + B) := by
      gcongr
      linarith [abs_sub x a]
    _ = B * (1 + 2 * β) := by ring

private theorem one_le_base {β : ℝ} (hβ : 0 < β) : 1 ≤ 1 + 2 * β := by linarith

private theorem abs_centre_le {n : Nat} (i : Fin 2) (j : Fin (n + 1)) : |(centre i j : ℝ)| ≤ 1 := by
  by_cases hi : i = 0 <;> by_cases hj : j = 0 <;> simp [centre, basisVector, hi, hj, zero_le_one]

/-- The bound `(1 + 2 β) ^ min k m` grows only while the steps can overshoot. -/
private theorem abs_step_le {x a β θ : ℝ} {k m : Nat} (hβ : 0 < β) (hm : β ≤ m) (hk : 1 ≤ k)
    (nonneg : 0 ≤ θ) (short : θ ≤ β / k) (hx : |x| ≤ (1 + 2 * β) ^ min k m) (ha : |a| ≤ 1) :
    |x - θ * (x - a)| ≤ (1 + 2 * β) ^ min (k + 1) m := by
  have near : |a| ≤ (1 + 2 * β) ^ min k m := by linarith [one_le_pow (one_le_base hβ) (min k m)]
  rcases Nat.lt_or_ge k m with early | late
  · rw [Nat.min_eq_left (Nat.le_of_lt early)] at hx near
    rw [Nat.min_eq_left early, pow_succ]
    refine abs_long_move_le hx near nonneg ?_
    calc θ ≤ β / k := short
      _ ≤ β := div_le_self hβ.le (one_le_natCast hk)
  · rw [Nat.min_eq_right late] at hx near
    rw [Nat.min_eq_right (Nat.le_succ_of_le late)]
    refine abs_move_le hx near nonneg ?_
    calc θ ≤ β / k := short
      _ ≤ m / k := by gcongr
      _ ≤ 1 := (div_le_one (natCast_pos hk)).2 (natCast_le.2 late)

/-- From `e₂`, with a `β` that is not whole, the second coordinate never reaches zero. -/
private theorem plane_invariant {c β : ℝ} {m k : Nat} (hc : c = 1 ∨ c = 1 / 2) (hβ : 0 < β)
    (hm : β ≤ m) (fractional : ∀ k : Nat, β ≠ k) {ω : History 2} (hω : ω.Valid ⟨M, 1, 1, 1⟩)
    (hk : 1 ≤ k) :
    let A := sqn (twoQuadratics 1 c) ⟨M, 1, 1, 1⟩ β (basisVector 1)
    (A.iterate ω k 1 ≠ 0 ∧ ∀ j, |A.iterate ω k j| ≤ (1 + 2 * β) ^ min k m) ∧
      ∀ t, 1 ≤ t → t < k → A.s (A.iterate ω) t ≠ 0 := by
  refine twoQuadratics_invariant (by deduce [hc]) hω _ (fun _ => rfl)
    (fun k x => x 1 ≠ 0 ∧ ∀ j, |x j| ≤ (1 + 2 * β) ^ min k m) ⟨one_ne_zero, fun j => ?_⟩ ?_ hk
  · calc |(basisVector 1 j : ℝ)| ≤ 1 := by
          by_cases second : j = 1 <;> simp [basisVector, second, zero_le_one, le_refl]
      _ ≤ (1 + 2 * β) ^ min 1 m := one_le_pow (one_le_base hβ) _
  · intro k hk x i ⟨nonzero, bounded⟩
    have flat : (centre i : Fin 2 → ℝ) 1 = 0 := mul_zero _
    have positive : (0 : ℝ) < k := natCast_pos hk
    have factor : (if k ≤ 2 then c else 1) = 1 ∨ (if k ≤ 2 then c else 1) = 1 / 2 := by
      split <;> simp [hc]
    generalize (if k ≤ 2 then c else 1) = r at factor
    have range : 0 < r ∧ r ≤ 1 := by rcases factor with rfl | rfl <;> norm_num
    have moves : 0 < β / k * r := mul_pos (by positivity) range.1
    have short : β / k * r ≤ β / k := mul_le_of_le_one_right (by positivity) range.2
    have misses : β / k * r ≠ 1 := by
      have even := fractional (2 * k)
      push_cast at even
      deduce [factor, fractional k, even, positive]
    generalize β / k * r = θ at moves short misses
    refine ⟨⟨?_, fun j => abs_step_le hβ hm hk moves.le short (bounded j) (abs_centre_le i j)⟩,
      1, ?_⟩
    · simp only [sub_apply, smul_apply, flat]
      deduce [nonzero, misses]
    · rw [flat, sub_zero]
      positivity

theorem exists_plane_run {c : ℝ} (hc : c = 1 ∨ c = 1 / 2) (M : Nat) (β₀ : ℝ) : ∃ β γ : ℝ, β₀ < β ∧
    let A := sqn (twoQuadratics 1 c) ⟨M, 1, 1, 1⟩ β (basisVector 1)
    (∀ ω : History 2, ω.Valid ⟨M, 1, 1, 1⟩ → A.PairsNonzero ω) ∧ A.MomentBound γ := by
  obtain ⟨m, hm⟩ := exists_nat_gt β₀
  have fractional (k : Nat) : (m + 1 / 2 : ℝ) ≠ k := fun whole => by
    have : 2 * m + 1 = 2 * k := (natCast_inj (K := ℝ)).1 (by push_cast; linarith)
    omega
  obtain ⟨hβ, large, short⟩ : (0 : ℝ) < m + 1 / 2 ∧ β₀ < m + 1 / 2 ∧
      (m + 1 / 2 : ℝ) ≤ (m + 1 : Nat) := by
    rw [natCast_add, natCast_one]
    deduce [hm, natCast_nonneg (K := ℝ) m]
  generalize (m + 1 / 2 : ℝ) = β at *
  have invariant {ω k} := plane_invariant (M := M) (ω := ω) (k := k) hc hβ short fractional
  have base := one_le_base hβ
  refine ⟨β, 2 * (1 + 2 * β) ^ (m + 1) * c, large,
    fun ω hω t ht => (invariant hω t.succ_pos).2 t ht t.lt_succ_self, fun ω hω k hk => ?_⟩
  have bounded := (invariant hω hk).1.2
  generalize (sqn (twoQuadratics 1 c) ⟨M, 1, 1, 1⟩ β (basisVector 1)).iterate ω k = w
    at bounded
  have square (j) : w j ^ 2 ≤ ((1 + 2 * β) ^ (m + 1)) ^ 2 :=
    calc w j ^ 2 = |w j| ^ 2 := (sq_abs _).symm
      _ ≤ ((1 + 2 * β) ^ min k (m + 1)) ^ 2 := pow_le_pow_left (abs_nonneg _) (bounded j) 2
      _ ≤ ((1 + 2 * β) ^ (m + 1)) ^ 2 := by
        gcongr
        omega
  have large := one_le_pow (one_le_pow base (m + 1)) 2
  generalize (1 + 2 * β) ^ (m + 1) = B at square large
  calc _ = c ^ 2 * (normSq w + 1) := twoQuadratics_moment w
    _ ≤ c ^ 2 * (4 * B ^ 2) := by
      gcongr _ * ?_
      rw [normSq, dot, sum_fin_two]
      linarith only [square 0, square 1, large]
    _ = (2 * B * c) ^ 2 := by ring

/-- From `0`, with `β = 3/2` and `c = 1/2`, each step stops short of `± 1`. -/
private theorem line_invariant {k : Nat} {ω : History 2} (hω : ω.Valid ⟨1, 1, 1, 1⟩) (hk : 1 ≤ k) :
    let A := sqn (twoQuadratics 0 (1 / 2 : ℝ)) ⟨1, 1, 1, 1⟩ (3 / 2) 0
    (-1 < A.iterate ω k 0 ∧ A.iterate ω k 0 < 1) ∧
      ∀ t, 1 ≤ t → t < k → A.s (A.iterate ω) t ≠ 0 := by
  refine twoQuadratics_invariant (ne_of_gt (half_pos zero_lt_one)) hω _ (fun _ => rfl)
    (fun _ x => -1 < x 0 ∧ x 0 < 1) ⟨neg_one_lt_zero, zero_lt_one⟩
    (fun k hk x i ⟨low, high⟩ => ?_) hk
  have fraction : 0 < (3 / 2 / k * if k ≤ 2 then 1 / 2 else 1 : ℝ) ∧
      (3 / 2 / k * if k ≤ 2 then 1 / 2 else 1 : ℝ) < 1 := by
    rw [div_mul_eq_mul_div, lt_div_iff (natCast_pos hk), div_lt_iff (natCast_pos hk)]
    split
    · deduce [one_le_natCast (K := ℝ) hk]
    · have two := (natCast_lt (K := ℝ)).2 (Nat.lt_of_not_le ‹¬k ≤ 2›)
      rw [natCast_ofNat] at two
      deduce [two]
  generalize (3 / 2 / k * if k ≤ 2 then 1 / 2 else 1 : ℝ) = θ at fraction
  obtain ⟨h0, h1⟩ := fraction
  have side : (centre i : Fin 1 → ℝ) 0 = 1 ∨ (centre i : Fin 1 → ℝ) 0 = -1 := by
    by_cases first : i = 0 <;> simp [centre, basisVector, first]
  have above := mul_pos (sub_pos.2 h1) (sub_pos.2 low)
  have below := mul_pos (sub_pos.2 h1) (sub_pos.2 high)
  simp only [sub_apply, smul_apply]
  refine ⟨?_, 0, fun still => ?_⟩
  · rcases side with side | side <;> rw [side] <;> deduce [above, below, h0]
  · deduce [mul_eq_zero.1 still, side, low, high, h0]

theorem line_run :
    let A := sqn (twoQuadratics 0 (1 / 2 : ℝ)) ⟨1, 1, 1, 1⟩ (3 / 2) 0
    A.MomentBound 1 ∧ ∀ ω : History 2, ω.Valid ⟨1, 1, 1, 1⟩ → A.PairsNonzero ω ∧
      A.MatrixBounds ω (9 / 10) 3 ∧ ∀ k > 2, A.matrix ω (A.iterate ω) k = (2 : ℝ) • 1 := by
  refine ⟨fun ω hω k hk => ?_, fun ω hω => ?_⟩
  · obtain ⟨low, high⟩ := (line_invariant (ℝ := ℝ) hω hk).1
    generalize (sqn (twoQuadratics 0 (1 / 2 : ℝ)) ⟨1, 1, 1, 1⟩ (3 / 2) 0).iterate ω k = w
      at low high
    calc _ = (1 / 2) ^ 2 * (normSq w + 1) := twoQuadratics_moment w
      _ ≤ 1 ^ 2 := by
        rw [normSq, dot, sum_fin_one]
        nlinarith only [low, high]
  · have nonzero (t) (ht : 1 ≤ t) := (line_invariant (ℝ := ℝ) hω t.succ_pos).2 t ht t.lt_succ_self
    have scalar (k) := twoQuadratics_matrix (k := k) (ne_of_gt (half_pos zero_lt_one)) hω
      fun _ => nonzero _ (by omega)
    refine ⟨nonzero, fun k _ => ?_, fun k late => ?_⟩ <;> rw [scalar]
    · constructor <;> exact smul_one_prec_smul_one (by deduce)
    · exact congrArg (· • 1) (by deduce [late])

end QuasiNewton
