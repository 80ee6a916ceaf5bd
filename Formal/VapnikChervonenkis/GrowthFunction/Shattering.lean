module

public import Formal.VapnikChervonenkis.GrowthFunction.Index
public import Formal.VapnikChervonenkis.GrowthFunction.Phi
import Formal.Foundation.Finite.Tactic

/-!
# A large index forces a shattered subsample

The Sauer–Shelah lemma, for a family `T` of sets of positions. Split `T` by the first position into
two slices. Their union and their intersection have `T.ncard` members between them. What the union
shatters, `T` shatters; what the intersection shatters, `T` shatters along with the first position.
-/

@[expose] public section

namespace VapnikChervonenkis.GrowthFunction

open Formal Formal.Tactic

variable {X : Type _} {S : Set (Set X)} {n r : Nat}

/-- The family `T` shatters some `n` positions. -/
private def ShattersSome (T : Set (Set (Fin r))) (n : Nat) : Prop :=
  ∃ e : Fin n → Fin r, StrictMono e ∧ ∀ t : Set (Fin n), ∃ A ∈ T, ∀ i, e i ∈ A ↔ i ∈ t

private theorem shattersSome_zero {T : Set (Set (Fin r))} (h : 0 < T.ncard) : ShattersSome T 0 := by
  obtain ⟨A, hA⟩ := (Set.ncard_pos (Set.finite_family T)).1 h
  exact ⟨Fin.elim0, fun i => i.elim0, fun _ => ⟨A, hA, fun i => i.elim0⟩⟩

private theorem shattersSome_of_union {T : Set (Set (Fin (r + 1)))}
    (h : ShattersSome (Set.cons False ⁻¹' T ∪ Set.cons True ⁻¹' T) n) : ShattersSome T n := by
  obtain ⟨e, mono, shatters⟩ := h
  refine ⟨fun i => (e i).succ, fun _ _ hij => Fin.succ_lt_succ_iff.2 (mono hij), fun t => ?_⟩
  obtain ⟨A, hA | hA, trace⟩ := shatters t
  · exact ⟨Set.cons False A, hA, trace⟩
  · exact ⟨Set.cons True A, hA, trace⟩

private theorem shattersSome_of_inter {T : Set (Set (Fin (r + 1)))}
    (h : ShattersSome (Set.cons False ⁻¹' T ∩ Set.cons True ⁻¹' T) n) : ShattersSome T (n + 1) := by
  obtain ⟨e, mono, shatters⟩ := h
  refine ⟨Fin.cons 0 fun i => (e i).succ, fun i j => ?_, fun t => ?_⟩
  · cases i using Fin.cases <;> cases j using Fin.cases <;> simp [Fin.succ_pos]
    exact fun hij => mono hij
  · obtain ⟨A, ⟨without, within⟩, trace⟩ := shatters (Fin.succ ⁻¹' t)
    refine ⟨Set.cons (0 ∈ t) A, ?_, Fin.cases Iff.rfl trace⟩
    by_cases first : 0 ∈ t
    · simpa [first] using within
    · simpa [first] using without

private theorem shattersSome_of_Phi_lt {T : Set (Set (Fin r))} (h : Phi n r < T.ncard) :
    ShattersSome T (n + 1) := by
  induction r generalizing n with
  | zero => exact absurd (Set.ncard_family_le T) (by simpa using h)
  | succ r ih =>
    rw [Set.ncard_family_succ, ← Set.ncard_union_add_ncard_inter (Set.finite_family _)] at h
    by_cases large : Phi n r < (Set.cons False ⁻¹' T ∪ Set.cons True ⁻¹' T).ncard
    · exact shattersSome_of_union (ih large)
    · apply shattersSome_of_inter
      cases n with
      | zero => exact shattersSome_zero (by rw [Phi_zero_left] at h large; omega)
      | succ n => exact ih (by rw [Phi_succ_succ] at h; omega)

/-- An index above `Phi n r` forces a shattered subsample of size `n + 1`. -/
theorem exists_shattered_of_Phi_lt {x : Fin r → X} (h : Phi n r < index S x) :
    ∃ e : Fin (n + 1) → Fin r, StrictMono e ∧ index S (x ∘ e) = 2 ^ (n + 1) := by
  obtain ⟨e, mono, shatters⟩ := shattersSome_of_Phi_lt h
  refine ⟨e, mono, ?_⟩
  rw [index, induced_comp]
  exact index_eq_two_pow_iff.2 shatters

theorem index_le_Phi (h : growthFunction S (n + 1) ≠ 2 ^ (n + 1)) (x : Fin r → X) :
    index S x ≤ Phi n r := by
  refine Nat.le_of_not_lt fun large => ?_
  obtain ⟨e, -, shattered⟩ := exists_shattered_of_Phi_lt large
  exact h (growthFunction_eq_two_pow_iff.2 ⟨_, shattered⟩)

theorem growthFunction_le_pow_add_one (hn : 1 ≤ n) (h : growthFunction S n ≠ 2 ^ n) (r : Nat) :
    growthFunction S r ≤ r ^ n + 1 := by
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.2 hn
  calc growthFunction S r ≤ Phi n r := growthFunction_le (index_le_Phi h)
    _ ≤ Phi (n + 1) r := Phi_le_Phi_succ n r
    _ ≤ r ^ (n + 1) + 1 := Phi_le _ r

/-- The strict bound on the index. The case `n = 0` is that of the empty class. -/
theorem index_lt_Phi_of_le (h : growthFunction S n ≠ 2 ^ n) (hr : n ≤ r) (x : Fin r → X) :
    index S x < Phi n r := by
  cases n with
  | zero =>
    simpa using Nat.eq_zero_of_not_pos fun pos => h (growthFunction_zero (index_pos_iff.1 pos))
  | succ n => exact Nat.lt_of_le_of_lt (index_le_Phi h x) (Phi_lt_Phi_succ hr)

end VapnikChervonenkis.GrowthFunction
