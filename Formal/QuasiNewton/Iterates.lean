module

public import Formal.QuasiNewton.MatrixBounds

/-!
# The iterates of Algorithm 1

A step reads only the earlier iterates and the samples drawn so far. So the iterates obey the
paper's recursion (`iterate_succ`), and `w^k` depends on no later sample (`iterate_congr`).
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix

variable {K : Type} [OrderedField K] {n N k t : Nat}

theorem inverseHessian_congr {M : Nat} {s y s' y' : Nat → Fin n → K} (ht : 1 ≤ t)
    (same : ∀ j, 1 ≤ j → j ≤ t → s j = s' j ∧ y j = y' j) :
    inverseHessian M s y t = inverseHessian M s' y' t := by
  suffices ∀ i ≤ min t M, inverseMatrix M s y t i = inverseMatrix M s' y' t i from
    this _ (Nat.le_refl _)
  intro i hi
  induction i with
  | zero => simp only [inverseMatrix, same t ht (Nat.le_refl t)]
  | succ i ih =>
    simp only [inverseMatrix, ih (by omega),
      same (storedPair M t i) (by rw [storedPair]; omega) (by rw [storedPair]; omega)]

namespace Sizes

variable {p : Sizes}

theorem one_le_newestPair (hL : 1 ≤ p.L) (late : 2 * p.L < k) : 1 ≤ p.newestPair k :=
  Nat.le_sub_of_add_le ((Nat.le_div_iff_mul_le hL).2 (by omega))

theorem newestPair_mono {j : Nat} (h : j ≤ k) : p.newestPair j ≤ p.newestPair k :=
  Nat.sub_le_sub_right (Nat.div_le_div_right (by omega)) 1

/-- The block `t` ends before any step that uses the pair `t`. -/
theorem block_end_lt (hL : 1 ≤ p.L) (ht : 1 ≤ t) (used : t ≤ p.newestPair k) :
    t * p.L + p.L < k := by
  have := (Nat.le_div_iff_mul_le hL).1 (show t + 1 ≤ (k - 1) / p.L by
    rw [newestPair] at used; omega)
  rw [Nat.succ_mul] at this
  omega

end Sizes

namespace SQN

variable {A : SQN K n N} {ω ω' : History N} {w w' : Nat → Fin n → K}

private theorem blockAverage_congr (same : ∀ j, 1 ≤ j → j ≤ t * A.L + A.L → w j = w' j) :
    A.blockAverage w t = A.blockAverage w' t :=
  funext fun i => average_congr fun j hj => by
    have := List.mem_range'_1.1 hj
    rw [same j (by omega) (by omega)]

theorem matrix_congr (hL : 1 ≤ A.L) (points : ∀ j, 1 ≤ j → j ≤ k → w j = w' j)
    (samples : ∀ t, 1 ≤ t → t ≤ A.newestPair k → ω.SH t = ω'.SH t) :
    A.matrix ω w k = A.matrix ω' w' k := by
  refine ite_congr rfl (fun _ => rfl) fun late => ?_
  refine inverseHessian_congr (Sizes.one_le_newestPair hL (by omega)) fun t ht used => ?_
  have ended := Sizes.block_end_lt hL ht used
  have earlier := Nat.mul_le_mul_right A.L (Nat.sub_le t 1)
  simp only [s, y, samples t ht used, and_self,
    blockAverage_congr (A := A) (t := t) fun j hj _ => points j hj (by omega),
    blockAverage_congr (A := A) (t := t - 1) fun j hj _ => points j hj (by omega)]

private theorem run_eq_iterate {j : Nat} (h : j ≤ k + 1) : A.run ω k j = A.iterate ω j := by
  induction k with
  | zero => rw [iterate, show j - 1 = 0 by omega]
  | succ k ih =>
    by_cases last : j = k + 2
    · subst last
      rfl
    · exact (update_of_ne last).trans (ih (by omega))

theorem iterate_succ (hL : 1 ≤ A.L) (hk : 1 ≤ k) :
    A.iterate ω (k + 1) = A.step ω (A.iterate ω) k := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le' hk
  refine (update_self _ _ _).trans ?_
  rw [step, step, matrix_congr hL (fun _ _ => run_eq_iterate) fun _ _ _ => rfl,
    run_eq_iterate (Nat.le_refl _)]

theorem iterate_congr (hL : 1 ≤ A.L) (gradients : ∀ j, 1 ≤ j → j < k → ω.S j = ω'.S j)
    (hessians : ∀ t, 1 ≤ t → t ≤ A.newestPair (k - 1) → ω.SH t = ω'.SH t) :
    A.iterate ω k = A.iterate ω' k := by
  induction k using Nat.strongRecOn with
  | ind k ih =>
    match k with
    | 0 | 1 => rfl
    | k + 2 =>
      have points (j) (_ : 1 ≤ j) (hj : j ≤ k + 1) : A.iterate ω j = A.iterate ω' j :=
        ih j (by omega) (fun i hi _ => gradients i hi (by omega))
          fun t ht used => hessians t ht (Nat.le_trans used (Sizes.newestPair_mono (by omega)))
      rw [iterate_succ hL k.succ_pos, iterate_succ hL k.succ_pos, step, step,
        matrix_congr hL points hessians, points _ k.succ_pos (Nat.le_refl _),
        gradients _ k.succ_pos (Nat.lt_succ_self _)]

/-- The step `k` with the gradient sample `S`: neither `w^k` nor its matrix depends on `S`. -/
theorem iterate_update (hL : 1 ≤ A.L) (hk : 1 ≤ k) (ω : History N) (S : List (Fin N)) :
    A.iterate ⟨update ω.S k S, ω.SH⟩ (k + 1) = A.iterate ω k -
      (A.β / k) • A.matrix ω (A.iterate ω) k *ᵥ A.batchGradient S (A.iterate ω k) := by
  have points (j) (_ : 1 ≤ j) (hj : j ≤ k) : A.iterate ⟨update ω.S k S, ω.SH⟩ j = A.iterate ω j :=
    iterate_congr hL (fun _ _ _ => update_of_ne (by omega)) fun _ _ _ => rfl
  rw [iterate_succ hL hk, step,
    matrix_congr (ω := ⟨update ω.S k S, ω.SH⟩) (ω' := ω) hL points fun _ _ _ => rfl,
    points k hk (Nat.le_refl k)]
  simp only [update_self]

end SQN

end QuasiNewton
