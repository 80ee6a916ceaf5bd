module

public import Formal.Foundation.Linear.Alternating
import Formal.Foundation.Order.Tactic

/-!
# The determinant

It is defined by expansion along the first column, and is computable. It is multilinear in the rows
(`isMultilinear_det`), alternating (`isAlternating_det`), has the value one at the identity
(`det_one`), and is the only such function (`eq_det`).
-/

@[expose] public section

namespace Formal.Matrix

open Formal.Tactic

variable {K : Type} {n : Nat}

/-- The index `r`, moved up by one if need be so as to skip `i`. -/
def succAbove (i : Fin (n + 1)) (r : Fin n) : Fin (n + 1) :=
  if r.val < i.val then r.castSucc else r.succ

/-- The matrix `A` without its row `i` and its first column. -/
def minor (A : Matrix (n + 1) K) (i : Fin (n + 1)) : Matrix n K :=
  of fun r c => A (succAbove i r) c.succ

private theorem val_succAbove (i : Fin (n + 1)) (r : Fin n) :
    (succAbove i r).val = if r.val < i.val then r.val else r.val + 1 := by
  rw [succAbove]
  split <;> rfl

private theorem exists_succAbove {i j : Fin (n + 1)} (h : j ≠ i) : ∃ r, succAbove i r = j :=
  if below : j.val < i.val then ⟨⟨j, Nat.lt_of_lt_of_le below i.is_le⟩, if_pos below⟩
  else by
    have above : i.val < j.val := Nat.lt_of_le_of_ne (Nat.not_lt.1 below) (Fin.val_ne_of_ne h.symm)
    cases j using Fin.cases with
    | zero => exact absurd above (Nat.not_lt_zero _)
    | succ r => exact ⟨r, if_neg (Nat.not_lt.2 (Nat.le_of_lt_succ above))⟩

private theorem succAbove_cases (i : Fin (n + 1)) (r : Fin n) :
    r.val < i.val ∧ (succAbove i r).val = r.val ∨
      i.val ≤ r.val ∧ (succAbove i r).val = r.val + 1 := by
  rw [val_succAbove]
  exact (Nat.lt_or_ge r i).imp (fun h => ⟨h, if_pos h⟩) fun h => ⟨h, if_neg (Nat.not_lt.2 h)⟩

private theorem minor_updateRow_self (A : Matrix (n + 1) K) (i : Fin (n + 1))
    (u : Fin (n + 1) → K) : (A.updateRow i u).minor i = A.minor i :=
  ext fun r _ => congrFun (if_neg (by have := succAbove_cases i r; omega)) _

private theorem minor_updateRow (A : Matrix (n + 1) K) (i : Fin (n + 1)) (r : Fin n)
    (u : Fin (n + 1) → K) :
    (A.updateRow (succAbove i r) u).minor i = (A.minor i).updateRow r (u ·.succ) := by
  ext s c
  have injective : succAbove i s = succAbove i r ↔ s = r := by
    have := succAbove_cases i r
    have := succAbove_cases i s
    omega
  by_cases h : s = r <;> simp [minor, updateRow, injective, h]

variable [OrderedField K]

/-- The determinant, expanded along the first column. -/
def det : {n : Nat} → Matrix n K → K
  | 0, _ => 1
  | _ + 1, A => ∑ i, (-1) ^ i.val * A i 0 * det (A.minor i)

/-- The determinant is linear in each row. -/
theorem isMultilinear_det : IsMultilinear (det : Matrix n K → K) := by
  induction n with
  | zero => exact fun _ i => i.elim0
  | succ n ih =>
    intro A j u v c
    simp only [det, mul_sum, ← sum_add_distrib]
    refine sum_congr fun i => ?_
    by_cases hji : j = i
    · simp only [hji, minor_updateRow_self, updateRow_apply, if_true, add_apply, smul_apply]
      ring
    · simp only [updateRow_apply, if_neg (Ne.symm hji)]
      obtain ⟨r, rfl⟩ := exists_succAbove hji
      have linear : det ((A.minor i).updateRow r ((u + c • v) ·.succ)) = _ :=
        ih (A.minor i) r (u ·.succ) (v ·.succ) c
      simp only [minor_updateRow, linear]
      ring

/-- If two adjacent rows agree, their terms of the expansion cancel and the others vanish. -/
private theorem det_eq_zero_of_adjacent (A : Matrix n K) (i j : Fin n) (next : j.val = i.val + 1)
    (same : A i = A j) : det A = 0 := by
  induction n with
  | zero => exact i.elim0
  | succ n ih =>
    have others (k) (hi : i ≠ k) (hj : j ≠ k) : det (A.minor k) = 0 := by
      obtain ⟨r, rfl⟩ := exists_succAbove hi
      obtain ⟨s, rfl⟩ := exists_succAbove hj
      have := succAbove_cases k r
      have := succAbove_cases k s
      exact ih _ r s (by omega) (funext fun _ => congrFun same _)
    have minors : A.minor j = A.minor i := by
      refine ext fun r c => congrFun (?_ : A (succAbove j r) = A (succAbove i r)) c.succ
      obtain equal | ⟨left, right⟩ :
          succAbove j r = succAbove i r ∨ succAbove j r = i ∧ succAbove i r = j := by
        have := succAbove_cases i r
        have := succAbove_cases j r
        omega
      · rw [equal]
      · rw [left, right, same]
    rw [det, sum_eq_add_sum_ite _ i, sum_eq_single j fun k hk => ?_, if_neg (by omega),
      minors, same, next, pow_succ]
    · simp only [mul_neg, neg_mul, mul_one, ← sub_eq_add_neg, sub_self]
    · split
      next => rfl
      next hi => rw [others k (Ne.symm hi) hk.symm, mul_zero]

/-- The determinant is alternating. -/
theorem isAlternating_det : IsAlternating (det : Matrix n K → K) :=
  isMultilinear_det.isAlternating det_eq_zero_of_adjacent

/-- The determinant of a scalar matrix. -/
theorem det_smul_one (c : K) : det (c • (1 : Matrix n K)) = c ^ n := by
  induction n with
  | zero => exact (pow_zero c).symm
  | succ n ih =>
    have rest : (c • (1 : Matrix (n + 1) K)).minor 0 = c • 1 :=
      ext fun _ _ => by simp [minor, succAbove, one_apply]
    rw [det, sum_eq_single 0 fun i hi => by simp [one_apply, hi.symm], rest, ih]
    simp [one_apply, pow_succ, mul_comm]

@[simp] theorem det_one : det (1 : Matrix n K) = 1 := by simpa using det_smul_one (n := n) (1 : K)

/-- The determinant is the only alternating multilinear function that is one at the identity. -/
theorem eq_det {D : Matrix n K → K} (linear : IsMultilinear D) (alternating : IsAlternating D)
    (one : D 1 = 1) : D = det := by
  have difference : IsMultilinear fun A => D A - det A := fun A i u v c => by
    simp only [linear A i u v c, isMultilinear_det A i u v c]
    ring
  funext A
  have := difference.eq_zero (fun A i j hij same => by
    simp [alternating A i j hij same, isAlternating_det A i j hij same]) (by simp [one]) A
  exact sub_eq_zero.1 this

/-- The matrix determinant lemma, in the form `det (A + u (rᵀ A)) = (1 + rᵀ u) det A`. -/
theorem det_add_vecMulVec (A : Matrix n K) (u r : Fin n → K) :
    det (A + vecMulVec u (A.transpose *ᵥ r)) = (1 + r ⬝ᵥ u) * det A :=
  isMultilinear_det.add_vecMulVec isAlternating_det A u r

end Formal.Matrix
