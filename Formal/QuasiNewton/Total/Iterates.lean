module

public import Formal.QuasiNewton.Iterates
public import Formal.QuasiNewton.Total.Defs

/-!
# The iterates of the total form

They obey the paper's recursion and depend on no later sample. Until a curvature vanishes, they
are the iterates of Algorithm 1 (`iterateTotal_eq_iterate`).
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix

variable {K : Type} [OrderedField K] {n N M k t : Nat} {s y s' y' : Nat → Fin n → K}

private theorem inverseMatrixTotal_congr (ht : 1 ≤ t)
    (same : ∀ j, 1 ≤ j → j ≤ t → s j = s' j ∧ y j = y' j) {i : Nat} (hi : i ≤ min t M) :
    inverseMatrixTotal M s y t i = inverseMatrixTotal M s' y' t i := by
  induction i with
  | zero => simp only [inverseMatrixTotal, inverseMatrix, same t ht (Nat.le_refl t)]
  | succ i ih =>
    have stored := same (storedPair M t i) (Nat.succ_pos _) (by rw [storedPair]; omega)
    simp only [inverseMatrixTotal, ih (by omega), stored]

/-- If the newest curvature is not zero, the two forms of Algorithm 2 agree. -/
theorem inverseMatrixTotal_eq (newest : y t ⬝ᵥ s t ≠ 0) (i : Nat) :
    inverseMatrixTotal M s y t i = inverseMatrix M s y t i := by
  induction i with
  | zero => exact if_pos (abs_pos.2 newest)
  | succ i ih => rw [inverseMatrixTotal, ih, inverseMatrix]

namespace SQN

variable {A : SQN K n N} {ω ω' : History N} {w w' : Nat → Fin n → K}

private theorem matrixTotal_congr (hL : 1 ≤ A.L) (points : ∀ j, 1 ≤ j → j ≤ k → w j = w' j)
    (samples : ω.SH = ω'.SH) : A.matrixTotal ω w k = A.matrixTotal ω' w' k := by
  refine ite_congr rfl (fun _ => rfl) fun late => ?_
  refine inverseMatrixTotal_congr (Sizes.one_le_newestPair hL (by omega)) (fun t ht used => ?_)
    (Nat.le_refl _)
  have ended := Sizes.block_end_lt hL ht used
  have blocks (u : Nat) (hu : u ≤ t) : A.blockAverage w u = A.blockAverage w' u :=
    funext fun i => average_congr fun j hj => by
      have inside := List.mem_range'_1.1 hj
      have earlier := Nat.mul_le_mul_right A.L hu
      rw [points j (by omega) (by omega)]
  simp only [SQN.s, SQN.y, samples, and_self, blocks t (Nat.le_refl t), blocks _ (Nat.sub_le t 1)]

private theorem runTotal_eq {j : Nat} (h : j ≤ k + 1) : A.runTotal ω k j = A.iterateTotal ω j := by
  induction k with
  | zero => rw [iterateTotal, show j - 1 = 0 by omega]
  | succ k ih =>
    by_cases last : j = k + 2
    · rw [last]
      rfl
    · exact (update_of_ne last).trans (ih (by omega))

/-- Each iterate is the step after the earlier ones. -/
theorem iterateTotal_succ (hL : 1 ≤ A.L) (hk : 1 ≤ k) :
    A.iterateTotal ω (k + 1) = A.stepTotal ω (A.iterateTotal ω) k := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le' hk
  refine (update_self _ _ _).trans ?_
  rw [stepTotal, stepTotal, matrixTotal_congr hL (fun _ _ => runTotal_eq) rfl,
    runTotal_eq (Nat.le_refl _)]

/-- A sequence that starts and steps as the total form does, up to `k`, has its iterate there. -/
private theorem iterateTotal_unique (hL : 1 ≤ A.L) (start : w 1 = A.start)
    (steps : ∀ j, 1 ≤ j → j < k → w (j + 1) = A.stepTotal ω w j) (hk : 1 ≤ k) :
    A.iterateTotal ω k = w k := by
  induction k using Nat.strongRecOn with
  | ind k ih =>
    match k with
    | 1 => exact start.symm
    | k + 2 =>
      have points (j) (first : 1 ≤ j) (hj : j ≤ k + 1) : A.iterateTotal ω j = w j :=
        ih j (by omega) (fun i hi _ => steps i hi (by omega)) first
      rw [iterateTotal_succ hL k.succ_pos, steps _ k.succ_pos (Nat.lt_succ_self _), stepTotal,
        stepTotal, matrixTotal_congr hL points rfl, points _ k.succ_pos (Nat.le_refl _)]

/-- The two forms have the same `w^k` if no pair that was made for it has the curvature `0`. -/
theorem iterateTotal_eq_iterate (hL : 1 ≤ A.L)
    (nonzero : ∀ t, 1 ≤ t → t ≤ A.newestPair (k - 1) →
      A.y ω (A.iterate ω) t ⬝ᵥ A.s (A.iterate ω) t ≠ 0) :
    A.iterateTotal ω k = A.iterate ω k := by
  obtain rfl | hk := Nat.eq_zero_or_pos k
  · rfl
  refine iterateTotal_unique hL rfl (fun j hj before => ?_) hk
  have same : A.matrixTotal ω (A.iterate ω) j = A.matrix ω (A.iterate ω) j :=
    ite_congr rfl (fun _ => rfl) fun late => inverseMatrixTotal_eq
      (nonzero _ (Sizes.one_le_newestPair hL (by omega)) (Sizes.newestPair_mono (by omega))) _
  rw [iterate_succ hL hj, step, stepTotal, same]

/-- The step `k` with the gradient sample `S`: neither `w^k` nor its matrix depends on `S`. -/
theorem iterateTotal_update (hL : 1 ≤ A.L) (hk : 1 ≤ k) (ω : History N) (S : List (Fin N)) :
    A.iterateTotal ⟨update ω.S k S, ω.SH⟩ (k + 1) = A.iterateTotal ω k - (A.β / k) •
      A.matrixTotal ω (A.iterateTotal ω) k *ᵥ A.batchGradient S (A.iterateTotal ω k) := by
  have points (j) (first : 1 ≤ j) (hj : j ≤ k) :
      A.iterateTotal ⟨update ω.S k S, ω.SH⟩ j = A.iterateTotal ω j := by
    refine iterateTotal_unique hL rfl (fun i hi _ => ?_) first
    rw [iterateTotal_succ hL hi]
    simp only [stepTotal, update_of_ne (show i ≠ k by omega)]
    rfl
  rw [iterateTotal_succ hL hk, stepTotal,
    matrixTotal_congr (ω := ⟨update ω.S k S, ω.SH⟩) (ω' := ω) hL points rfl,
    points k hk (Nat.le_refl k)]
  simp only [update_self]

end SQN

end QuasiNewton
