module

public import Formal.Foundation.Linear.Dependence
public import Formal.VapnikChervonenkis.Bounds.HalfSpaces.Defs
public import Formal.VapnikChervonenkis.GrowthFunction.Index

/-!
# The VC dimension of half-spaces

The unit vectors are shattered, and with an intercept the origin too. Any more points are dependent,
and no weights are positive on just those whose coefficients are.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction Formal.Tactic

variable {K : Type} [OrderedField K] {n r : Nat}

@[simp] theorem mem_halfSpace {w x : Fin n → K} {b : K} : x ∈ halfSpace w b ↔ 0 < w ⬝ᵥ x + b :=
  Iff.rfl

private theorem le_of_shattered (x : Fin r → Fin n → K)
    (shattered : ∀ t : Set (Fin r), ∃ w, ∀ i, 0 < w ⬝ᵥ x i ↔ i ∈ t) : r ≤ n := by
  refine Nat.le_of_not_lt fun many => ?_
  obtain ⟨a, ⟨k, pos⟩, vanishes⟩ := exists_pos_dependence many x
  obtain ⟨w, agree⟩ := shattered {i | 0 < a i}
  have nonneg (i : Fin r) : 0 ≤ a i * (w ⬝ᵥ x i) := by
    by_cases up : 0 < a i
    · exact le_of_lt (mul_pos up ((agree i).2 up))
    · have down : ¬0 < w ⬝ᵥ x i := mt (agree i).1 up
      exact mul_nonneg_of_nonpos_of_nonpos (not_lt.1 up) (not_lt.1 down)
  linarith only [mul_pos pos ((agree k).2 pos), single_le_sum nonneg k, vanishes w]

open Classical in
/-- Half-spaces with no intercept have the VC dimension `n`. -/
theorem hasVCDim_linearHalfSpaces (K : Type) [OrderedField K] (n : Nat) :
    HasVCDim (linearHalfSpaces K n) n := by
  refine ⟨⟨basisVector, index_eq_two_pow_iff.2 fun t => ?_⟩, fun r ⟨x, shattered⟩ => ?_⟩
  · refine ⟨_, ⟨fun i => if i ∈ t then 1 else 0, rfl⟩, fun i => ?_⟩
    by_cases inside : i ∈ t <;> simp [inside, zero_lt_one, lt_irrefl]
  · refine le_of_shattered x fun t => ?_
    obtain ⟨_, ⟨w, rfl⟩, agree⟩ := index_eq_two_pow_iff.1 shattered t
    exact ⟨w, by simpa using agree⟩

open Classical in
/-- Half-spaces have the VC dimension `n + 1`. -/
theorem hasVCDim_halfSpaces (K : Type) [OrderedField K] (n : Nat) :
    HasVCDim (halfSpaces K n) (n + 1) := by
  refine ⟨⟨Fin.cons 0 basisVector, index_eq_two_pow_iff.2 fun t => ?_⟩, fun r ⟨x, shattered⟩ => ?_⟩
  · let value (i : Fin (n + 1)) : K := if i ∈ t then 1 else 0
    have pos (i : Fin (n + 1)) : 0 < value i ↔ i ∈ t := by
      by_cases inside : i ∈ t <;> simp [value, inside, zero_lt_one, lt_irrefl]
    refine ⟨_, ⟨fun i => value i.succ - value 0, value 0, rfl⟩, Fin.cases ?_ fun i => ?_⟩
    · simpa using pos 0
    · simpa [sub_add_cancel] using pos i.succ
  · refine le_of_shattered (fun i => Fin.cons 1 (x i)) fun t => ?_
    obtain ⟨_, ⟨w, b, rfl⟩, agree⟩ := index_eq_two_pow_iff.1 shattered t
    exact ⟨Fin.cons b w, by simpa [dot, sum_succ, add_comm b] using agree⟩

end VapnikChervonenkis.Bounds
