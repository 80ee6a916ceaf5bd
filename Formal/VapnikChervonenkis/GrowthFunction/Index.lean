module

public import Formal.Foundation.Finite.Powerset
public import Formal.VapnikChervonenkis.GrowthFunction.Defs

/-!
# Working with the index and the growth function

The index is `2 ^ r` just when every subsample is induced, it does not grow on passing to a
subsample, and the growth function is its maximum.
-/

@[expose] public section

namespace VapnikChervonenkis.GrowthFunction

open Formal

variable {X : Type _} {S : Set (Set X)} {n r b : Nat} {x : Fin r → X}

theorem mem_induced {t : Set (Fin r)} : t ∈ induced S x ↔ ∃ A ∈ S, ∀ i, x i ∈ A ↔ i ∈ t :=
  exists_congr fun _ => and_congr_right fun _ => Set.ext_iff

theorem induced_comp (S : Set (Set X)) (x : Fin r → X) (e : Fin n → Fin r) :
    induced S (x ∘ e) = induced (induced S x) e :=
  Set.ext fun _ => ⟨fun ⟨A, hA, same⟩ => ⟨_, ⟨A, hA, rfl⟩, same⟩,
    fun ⟨_, ⟨A, hA, rfl⟩, same⟩ => ⟨A, hA, same⟩⟩

theorem index_eq_two_pow_iff :
    index S x = 2 ^ r ↔ ∀ t : Set (Fin r), ∃ A ∈ S, ∀ i, x i ∈ A ↔ i ∈ t := by
  simp only [index, Set.ncard_family_eq_two_pow_iff, mem_induced]

theorem index_pos_iff : 0 < index S x ↔ S.Nonempty :=
  (Set.ncard_pos (Set.finite_family _)).trans
    ⟨fun ⟨_, A, hA, _⟩ => ⟨A, hA⟩, fun ⟨A, hA⟩ => ⟨_, A, hA, rfl⟩⟩

theorem index_comp_le (S : Set (Set X)) (x : Fin r → X) (e : Fin n → Fin r) :
    index S (x ∘ e) ≤ index S x := by
  rw [index, induced_comp]
  exact Set.ncard_image_le (Set.finite_family _) _

private theorem isGreatest_range (S : Set (Set X)) (x : Fin r → X) :
    IsGreatest (Set.range fun x : Fin r → X => index S x) (growthFunction S r) :=
  isGreatest_greatest ⟨_, x, rfl⟩ ⟨2 ^ r, Set.forall_mem_range.2 fun _ => Set.ncard_family_le _⟩

theorem index_le_growthFunction (S : Set (Set X)) (x : Fin r → X) :
    index S x ≤ growthFunction S r :=
  (isGreatest_range S x).2 _ ⟨x, rfl⟩

theorem exists_index_eq_growthFunction (S : Set (Set X)) (h : Nonempty (Fin r → X)) :
    ∃ x : Fin r → X, index S x = growthFunction S r :=
  h.elim fun x => (isGreatest_range S x).1

theorem growthFunction_le (h : ∀ x : Fin r → X, index S x ≤ b) : growthFunction S r ≤ b := by
  by_cases samples : Nonempty (Fin r → X)
  · obtain ⟨x, hx⟩ := exists_index_eq_growthFunction S samples
    simpa only [hx] using h x
  · refine Nat.le_trans (Nat.le_of_eq (greatest_eq_zero ?_)) b.zero_le
    exact fun ⟨_, x, _⟩ => samples ⟨x⟩

theorem growthFunction_le_two_pow (S : Set (Set X)) (r : Nat) : growthFunction S r ≤ 2 ^ r :=
  growthFunction_le fun _ => Set.ncard_family_le _

theorem growthFunction_eq_two_pow_iff :
    growthFunction S r = 2 ^ r ↔ ∃ x : Fin r → X, index S x = 2 ^ r := by
  have upper := growthFunction_le_two_pow S r
  refine ⟨fun full => ?_, fun ⟨x, hx⟩ => le_antisymm upper
    (by simpa only [hx] using index_le_growthFunction S x)⟩
  by_contra none
  have : growthFunction S r ≤ 2 ^ r - 1 := growthFunction_le fun x =>
    Nat.le_sub_one_of_lt (Nat.lt_of_le_of_ne (Set.ncard_family_le _) fun hx => none ⟨x, hx⟩)
  have := r.two_pow_pos
  omega

theorem growthFunction_zero (hS : S.Nonempty) : growthFunction S 0 = 1 :=
  le_antisymm (growthFunction_le_two_pow S 0)
    (Nat.le_trans (index_pos_iff.2 hS) (index_le_growthFunction S Fin.elim0))

theorem growthFunction_pos (hS : S.Nonempty) (x : X) (m : Nat) : 0 < growthFunction S m :=
  Nat.lt_of_lt_of_le (index_pos_iff.2 hS) (index_le_growthFunction S fun _ => x)

/-- Flipping the answers at fixed positions makes no new patterns. -/
theorem index_le_of_flip {Z : Type _} {T : Set (Set Z)} {z : Fin r → Z} (keep : Fin r → Prop)
    (flipped : ∀ B ∈ T, ∃ A ∈ S, ∀ i, z i ∈ B ↔ (x i ∈ A ↔ keep i)) : index T z ≤ index S x := by
  refine Nat.le_trans (Set.ncard_le_ncard ?_ (Set.finite_family _))
    (Set.ncard_image_le (Set.finite_family _) fun t : Set (Fin r) => {i | i ∈ t ↔ keep i})
  rintro _ ⟨B, hB, rfl⟩
  obtain ⟨A, hA, agree⟩ := flipped B hB
  exact ⟨_, ⟨A, hA, rfl⟩, Set.ext fun i => (agree i).symm⟩

theorem growthFunction_le_add [Nonempty X] (S : Set (Set X)) (m k : Nat) :
    growthFunction S m ≤ growthFunction S (m + k) :=
  growthFunction_le fun x => by
    let y (i : Fin (m + k)) : X := if h : i < m then x ⟨i, h⟩ else Classical.ofNonempty
    have restricts : y ∘ Fin.castAdd k = x := funext fun i => dif_pos i.2
    calc index S x = index S (y ∘ Fin.castAdd k) := by rw [restricts]
      _ ≤ index S y := index_comp_le S y _
      _ ≤ growthFunction S (m + k) := index_le_growthFunction S y

theorem growthFunction_compl_le (S : Set (Set X)) (m : Nat) :
    growthFunction (Set.compl '' S) m ≤ growthFunction S m :=
  growthFunction_le fun x => Nat.le_trans
    (index_le_of_flip (fun _ => False) fun _ ⟨A, hA, same⟩ => ⟨A, hA, by simp [← same]⟩)
    (index_le_growthFunction S x)

/-- A growth function that is not always `2 ^ r` has a first failure, which is not at `0`. -/
theorem exists_isFirstFailure (hS : S.Nonempty) (h : ¬∀ r, growthFunction S r = 2 ^ r) :
    ∃ n, 1 ≤ n ∧ IsFirstFailure S n := by
  obtain ⟨n, fails, first⟩ := exists_least (Classical.not_forall.1 h)
  refine ⟨n, Nat.pos_of_ne_zero ?_, fails, fun r hr => Classical.not_not.1 (first r hr)⟩
  rintro rfl
  exact fails (growthFunction_zero hS)

end VapnikChervonenkis.GrowthFunction
