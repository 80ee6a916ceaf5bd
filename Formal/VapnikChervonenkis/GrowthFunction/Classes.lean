module

public import Formal.Foundation.Calculus.Continuity
public import Formal.VapnikChervonenkis.GrowthFunction.Shattering

/-!
# The indices of three classes

The rays, the open subsets of `[0, 1]` and the sets of at most `n` points.
-/

@[expose] public section

namespace VapnikChervonenkis.GrowthFunction

open Formal

variable {X : Type _} {n r : Nat}

/-! ## Rays -/

/-- The ray that holds the greater of two points holds the other, so no pair is shattered. -/
theorem growthFunction_rays_two_ne (K : Type) [OrderedField K] :
    growthFunction (rays K) 2 ≠ 2 ^ 2 := by
  intro full
  obtain ⟨x, shattered⟩ := growthFunction_eq_two_pow_iff.1 full
  obtain ⟨_, ⟨a, rfl⟩, first⟩ := index_eq_two_pow_iff.1 shattered {0}
  obtain ⟨_, ⟨b, rfl⟩, second⟩ := index_eq_two_pow_iff.1 shattered {1}
  rcases le_total (a := a) (b := b) with less | less
  · exact absurd ((second 0).1 (le_trans ((first 0).2 rfl) less)) (by decide : (0 : Fin 2) ≠ 1)
  · exact absurd ((first 1).1 (le_trans ((second 1).2 rfl) less)) (by decide : (1 : Fin 2) ≠ 0)

theorem le_index_rays (K : Type) [OrderedField K] (r : Nat) :
    r + 1 ≤ index (rays K) fun i : Fin r => ((i.val + 1 : Nat) : K) := by
  refine Set.le_ncard_of_injective (f := fun k => {i : Fin r | i.val < k.val})
    (Set.finite_family _) (fun j k same => ?_) fun k => ?_
  · have agree (i : Nat) (hi : i < r) : i < j.val ↔ i < k.val := Set.ext_iff.1 same ⟨i, hi⟩
    have := agree j
    have := agree k
    omega
  · exact mem_induced.2 ⟨_, ⟨(k.val : K), rfl⟩, fun _ => natCast_le⟩

/-! ## Open sets -/

/-- The open sets shatter the points `1, 1/2, …, 1/r`. -/
theorem exists_index_openSubsets (ℝ : Type) [Reals ℝ] (r : Nat) :
    ∃ x : Fin r → _, index (openSubsets ℝ) x = 2 ^ r := by
  let x (i : Fin r) : ℝ := 1 / (i.val + 1)
  have pos (i : Fin r) : (0 : ℝ) < i.val + 1 :=
    add_pos_of_nonneg_of_pos (natCast_nonneg _) zero_lt_one
  have inside i : 0 ≤ x i ∧ x i ≤ 1 := ⟨div_nonneg zero_le_one (le_of_lt (pos i)),
    (div_le_iff (pos i)).2 (by deduce [natCast_nonneg (K := ℝ) i.val])⟩
  have distinct (i j : Fin r) (same : (1 / (i.val + 1) : ℝ) = 1 / (j.val + 1)) : i = j :=
    Fin.ext (natCast_inj (K := ℝ).1 (by deduce [same, pos i, pos j]))
  refine ⟨fun i => ⟨x i, inside i⟩, index_eq_two_pow_iff.2 fun t => ?_⟩
  refine ⟨_, ⟨_, isOpen_avoiding x (· ∉ t), rfl⟩, fun i => ⟨fun avoids => ?_, ?_⟩⟩
  · exact Classical.byContradiction fun outside => avoids i outside rfl
  · exact fun hi j hj same => hj (distinct j i same ▸ hi)

/-! ## Sets of at most `n` points -/

private theorem ncard_setOf_ncard_le (n r : Nat) :
    {t : Set (Fin r) | t.ncard ≤ n}.ncard = Phi n r := by
  induction r generalizing n with
  | zero =>
    rw [Phi_zero_right]
    refine Set.ncard_family_eq_two_pow_iff.2 fun t => ?_
    exact Nat.le_trans (Set.ncard_le_length (l := []) fun i => i.elim0) n.zero_le
  | succ r ih =>
    have tail p (t : Set (Fin r)) : Fin.succ ⁻¹' Set.cons p t = t := rfl
    rw [Set.ncard_family_succ]
    change {t | (Set.cons False t).ncard ≤ n}.ncard + {t | (Set.cons True t).ncard ≤ n}.ncard = _
    cases n with
    | zero =>
      have none : {_t : Set (Fin r) | False}.ncard = 0 := Set.ncard_empty
      simpa [Set.ncard_fin_succ, tail, none] using ih 0
    | succ n => simp [Set.ncard_fin_succ, tail, ih, Phi_succ_succ]

theorem index_smallSets {x : Fin r → X} (hx : x.Injective) : index (smallSets X n) x = Phi n r := by
  rw [← ncard_setOf_ncard_le]
  refine congrArg Set.ncard (Set.ext fun t => ?_)
  rw [Set.mem_setOf, ← Set.ncard_image_of_injective (Set.finite_fin t) hx]
  constructor
  · rintro ⟨A, ⟨finite, small⟩, rfl⟩
    exact Nat.le_trans (Set.ncard_le_ncard (Set.forall_mem_image.2 fun _ hi => hi) finite) small
  · exact fun small => mem_induced.2 ⟨x '' t, ⟨(Set.finite_fin t).image x, small⟩,
      fun i => ⟨fun ⟨j, hj, same⟩ => hx same ▸ hj, fun hi => ⟨i, hi, rfl⟩⟩⟩

/-- The points of a shattered sample are distinct, and one set holds all of them. -/
theorem growthFunction_smallSets_ne (X : Type _) (n : Nat) :
    growthFunction (smallSets X n) (n + 1) ≠ 2 ^ (n + 1) := by
  intro full
  obtain ⟨x, shattered⟩ := growthFunction_eq_two_pow_iff.1 full
  have distinct : x.Injective := fun i j same => by
    obtain ⟨A, -, trace⟩ := index_eq_two_pow_iff.1 shattered {j}
    exact (trace i).1 (same ▸ (trace j).2 rfl)
  rw [index_smallSets distinct, ← Phi_of_le (Nat.le_refl _)] at shattered
  exact Nat.ne_of_lt (Phi_lt_Phi_succ n.lt_succ_self) shattered

end VapnikChervonenkis.GrowthFunction
