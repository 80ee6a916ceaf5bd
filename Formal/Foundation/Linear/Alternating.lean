module

public import Formal.Foundation.Linear.Matrix
import Formal.Foundation.Order.Tactic

/-!
# Alternating multilinear functions of the rows of a matrix

Such a function changes its sign when two rows are exchanged, is determined by its value at the
identity (`IsMultilinear.eq_zero`), and is scaled by `1 + rᵀ u` when `A` becomes `(I + u rᵀ) A`
(`IsMultilinear.add_vecMulVec`).
-/

@[expose] public section

namespace Formal

open Formal.Tactic

variable {K : Type} [OrderedField K] {n : Nat}

/-- Every vector is reached from `0` by adding multiples of the basis vectors. -/
theorem vector_induction {p : (Fin n → K) → Prop} (zero : p 0)
    (step : ∀ (u : Fin n → K) (c : K) (j : Fin n), p u → p (u + c • basisVector j))
    (u : Fin n → K) : p u := by
  suffices ∀ k ≤ n, p fun i => if i.val < k then u i else 0 by simpa using this n (Nat.le_refl n)
  intro k hk
  induction k with
  | zero => exact zero
  | succ k ih =>
    refine cast (congrArg p (funext fun i => ?_)) (step _ (u ⟨k, hk⟩) ⟨k, hk⟩ (ih (by omega)))
    simp only [add_apply, smul_apply, basisVector]
    by_cases same : i = ⟨k, hk⟩
    · simp [same]
    · simp [same, Nat.lt_succ_iff_lt_or_eq, Fin.val_ne_of_ne same]

namespace Matrix

/-- The matrix `A` with its row `i` replaced by `u`. -/
def updateRow (A : Matrix n K) (i : Fin n) (u : Fin n → K) : Matrix n K :=
  of fun r => if r = i then u else A r

/-- `D` is linear in each row, when the other rows are fixed. -/
def IsMultilinear (D : Matrix n K → K) : Prop :=
  ∀ (A : Matrix n K) (i : Fin n) (u v : Fin n → K) (c : K),
    D (A.updateRow i (u + c • v)) = D (A.updateRow i u) + c * D (A.updateRow i v)

/-- `D` vanishes on every matrix with two equal rows. -/
def IsAlternating (D : Matrix n K → K) : Prop :=
  ∀ (A : Matrix n K) (i j : Fin n), i ≠ j → A i = A j → D A = 0

section Rows

omit [OrderedField K]

variable (A : Matrix n K) (i j : Fin n) (u v : Fin n → K)

theorem updateRow_apply : A.updateRow i u j = if j = i then u else A j := rfl

@[simp] theorem updateRow_eq_self : A.updateRow i (A i) = A :=
  ext fun r _ => by by_cases h : r = i <;> simp [updateRow_apply, h]

theorem updateRow_comm {i j : Fin n} (h : i ≠ j) :
    (A.updateRow i u).updateRow j v = (A.updateRow j v).updateRow i u :=
  ext fun r _ => by by_cases hi : r = i <;> simp [updateRow_apply, hi, h]

end Rows

namespace IsMultilinear

variable {D : Matrix n K → K} (linear : IsMultilinear D)

include linear

theorem updateRow_zero (A : Matrix n K) (i : Fin n) : D (A.updateRow i 0) = 0 := by
  have twice := linear A i 0 0 1
  rw [show (0 : Fin n → K) + (1 : K) • 0 = 0 from funext fun _ => by simp] at twice
  linarith

/-- If `D` vanishes whenever the rows `i` and `j` agree, exchanging them changes its sign. -/
theorem swap {i j : Fin n} (hij : i ≠ j) (vanish : ∀ A : Matrix n K, A i = A j → D A = 0)
    (A : Matrix n K) : D ((A.updateRow i (A j)).updateRow j (A i)) = -D A := by
  have equal (u) : D ((A.updateRow j u).updateRow i u) = 0 := vanish _ (by simp [updateRow_apply])
  have expanded := equal (A i + (1 : K) • A j)
  rw [linear, updateRow_comm A _ _ hij.symm, updateRow_comm A _ (A j) hij.symm, linear, linear,
    updateRow_comm A (A i) (A i) hij, updateRow_comm A (A j) (A j) hij, equal, equal,
    updateRow_eq_self, updateRow_eq_self] at expanded
  linarith

/-- It is enough for `D` to vanish when two adjacent rows agree. -/
theorem isAlternating
    (adjacent : ∀ (A : Matrix n K) (i j : Fin n), j.val = i.val + 1 → A i = A j → D A = 0) :
    IsAlternating D := by
  have apart (d) : ∀ (A : Matrix n K) (i j : Fin n), j.val = i.val + d + 1 → A i = A j →
      D A = 0 := by
    induction d with
    | zero => exact adjacent
    | succ d ih =>
      intro A i j distance same
      obtain ⟨k, hk⟩ : ∃ k : Fin n, k.val = i.val + d + 1 := ⟨⟨_, by omega⟩, rfl⟩
      obtain ⟨next, hkj, hij, hik⟩ : j.val = k.val + 1 ∧ k ≠ j ∧ i ≠ j ∧ i ≠ k := by omega
      have swapped := linear.swap hkj (adjacent · k j next) A
      rw [ih _ i k hk (by simp only [updateRow_apply, hkj, hij, hik, same, if_true, if_false])]
        at swapped
      deduce [swapped]
  intro A i j hij same
  obtain less | greater := Nat.lt_or_gt_of_ne (Fin.val_ne_of_ne hij)
  · exact (Nat.exists_eq_add_of_lt less).elim fun d hd => apart d A i j hd same
  · exact (Nat.exists_eq_add_of_lt greater).elim fun d hd => apart d A j i hd same.symm

variable (alternating : IsAlternating D)

include alternating

/-! ## Uniqueness -/

/-- Rows that are basis vectors are put in order one at a time. -/
private theorem eq_zero_of_basis (one : D 1 = 0) (k : Nat) (hk : k ≤ n) (σ : Fin n → Fin n)
    (sorted : ∀ i, k ≤ (σ i).val → σ i = i) : D (of fun i => basisVector (σ i)) = 0 := by
  induction k generalizing σ with
  | zero => rwa [funext fun i => sorted i (Nat.zero_le _)]
  | succ k ih =>
    by_cases repeated : ∃ i j, i ≠ j ∧ σ i = σ j
    · obtain ⟨i, j, hij, same⟩ := repeated
      exact alternating _ i j hij (congrArg basisVector same)
    by_cases misplaced : ∃ i, (σ i).val = k ∧ i ≠ σ i
    · obtain ⟨i, hi, moved⟩ := misplaced
      have swapped := linear.swap moved (alternating · _ _ moved) (of fun i => basisVector (σ i))
      have others (r) (hr : r ≠ i) (high : k ≤ (σ r).val) : σ r = r :=
        sorted r (Nat.lt_of_le_of_ne high fun h => repeated ⟨r, i, hr, Fin.ext (hi.trans h).symm⟩)
      have ordered := ih (Nat.le_of_lt hk)
        (fun r => σ (if r = σ i then i else if r = i then σ i else r)) fun r => by
          split
          next same => exact fun _ => same.symm
          split
          next => exact fun high => (repeated ⟨σ i, i, moved.symm, others _ moved.symm high⟩).elim
          next hr => exact others r hr
      rw [show D (updateRow _ _ _) = 0 from
        (congrArg D (ext fun _ _ => by simp only [updateRow]; deduce)).trans ordered] at swapped
      deduce [swapped]
    · refine ih (Nat.le_of_lt hk) σ fun i hi => (Nat.eq_or_lt_of_le hi).elim ?_ (sorted i)
      exact fun same => Classical.byContradiction fun h => misplaced ⟨i, same.symm, Ne.symm h⟩

/-- An alternating multilinear function that vanishes at the identity vanishes everywhere. -/
theorem eq_zero (one : D 1 = 0) (A : Matrix n K) : D A = 0 := by
  suffices ∀ k ≤ n, ∀ A : Matrix n K, (∀ i : Fin n, k ≤ i.val → ∃ j, A i = basisVector j) →
      D A = 0 from this n (Nat.le_refl n) A (by omega)
  intro k hk
  induction k with
  | zero =>
    intro ⟨rows⟩ basis
    choose σ hσ using fun i => basis i (Nat.zero_le _)
    rw [show rows = _ from funext hσ]
    exact linear.eq_zero_of_basis alternating one n (Nat.le_refl n) σ (by omega)
  | succ k ih =>
    intro A basis
    rw [← updateRow_eq_self A ⟨k, hk⟩]
    induction A ⟨k, hk⟩ using vector_induction with
    | zero => exact linear.updateRow_zero _ _
    | step u c j hu =>
      rw [linear, hu, ih (by omega) _ fun i hi => ?_, mul_zero, add_zero]
      rw [updateRow_apply]
      split
      next => exact ⟨j, rfl⟩
      next other => exact basis i (Nat.lt_of_le_of_ne hi fun same => other (Fin.ext same.symm))

/-! ## Changes of rank one -/

/-- A row is replaced by a combination of the rows. -/
private theorem updateRow_combination (A : Matrix n K) (i : Fin n) (r : Fin n → K) :
    D (A.updateRow i (A.transpose *ᵥ r)) = r i * D A := by
  induction r using vector_induction with
  | zero => simp [linear.updateRow_zero]
  | step r c j ih =>
    have row : A.transpose *ᵥ basisVector j = A j := funext fun _ => dot_basisVector _ _
    rw [mulVec_add, mulVec_smul, linear, ih, row]
    by_cases hij : i = j
    · simp [hij, basisVector, add_mul]
    · simp [alternating (A.updateRow i (A j)) i j hij (by simp [updateRow_apply]), basisVector, hij]

omit linear alternating in
private theorem add_vecMulVec_step (A : Matrix n K) (u w : Fin n → K) (c : K) (j : Fin n) :
    A + vecMulVec (u + c • basisVector j) w =
      (A + vecMulVec u w).updateRow j ((A + vecMulVec u w) j + c • w) := by
  ext r k
  by_cases h : r = j <;> simp [updateRow_apply, basisVector, h, add_mul, add_assoc]

omit linear alternating in
private theorem add_vecMulVec_zero (A : Matrix n K) (w : Fin n → K) : A + vecMulVec 0 w = A :=
  ext fun _ _ => by simp

/-- Adding multiples of one row to the others changes nothing. -/
private theorem updateRow_add_vecMulVec (A : Matrix n K) (i : Fin n) (u w : Fin n → K) :
    D ((A + vecMulVec u w).updateRow i w) = D (A.updateRow i w) := by
  induction u using vector_induction with
  | zero => rw [add_vecMulVec_zero]
  | step u c j ih =>
    rw [add_vecMulVec_step, ← ih]
    by_cases hji : j = i
    · exact congrArg D (ext fun r _ => by by_cases h : r = i <;> simp [updateRow_apply, hji, h])
    · rw [updateRow_comm _ _ _ hji, linear, ← updateRow_comm _ _ _ hji, updateRow_eq_self,
        alternating (updateRow (updateRow _ i w) j w) j i hji (by simp [updateRow_apply]),
        mul_zero, add_zero]

/-- The value at `A + u (rᵀ A)`. -/
theorem add_vecMulVec (A : Matrix n K) (u r : Fin n → K) :
    D (A + vecMulVec u (A.transpose *ᵥ r)) = (1 + r ⬝ᵥ u) * D A := by
  induction u using vector_induction with
  | zero => simp [add_vecMulVec_zero]
  | step u c j ih =>
    rw [add_vecMulVec_step, linear, updateRow_eq_self, ih,
      linear.updateRow_add_vecMulVec alternating, linear.updateRow_combination alternating,
      dot_add, dot_smul, dot_basisVector]
    ring

end IsMultilinear

end Matrix

end Formal
