module

public import Formal.Foundation.Statistics.Counts

/-!
# The draws that fall in a set, and the values that occur

`subsample A z` is the sample of the draws of `z` that fall in `A`. `occurring s` lists the values
of a tuple, once each.
-/

@[expose] public section

namespace Formal

open Classical

variable {α ι K : Type} [OrderedField K] {n : Nat} {A B : Set α} {z : Fin n → α}

/-- The places at which the sample `z` falls in `A`, in order. -/
noncomputable def placesIn (A : Set α) (z : Fin n → α) : List (Fin n) :=
  (List.finRange n).filter (z · ∈ A)

theorem mem_placesIn {i : Fin n} : i ∈ placesIn A z ↔ z i ∈ A := by simp [placesIn]

theorem nodup_placesIn : (placesIn A z).Nodup := (List.nodup_finRange n).filter _

theorem length_placesIn : (placesIn A z).length = countIn A z :=
  (Set.ncard_eq_length (s := {i | z i ∈ A}) nodup_placesIn fun _ => mem_placesIn).symm

/-- The place of the `j`-th draw that falls in `A`. -/
noncomputable def placeIn (A : Set α) (z : Fin n → α) (j : Fin (countIn A z)) : Fin n :=
  (placesIn A z).get (j.cast length_placesIn.symm)

/-- The draws of the sample `z` that fall in `A`, in order. -/
noncomputable def subsample (A : Set α) (z : Fin n → α) : Fin (countIn A z) → α :=
  fun j => z (placeIn A z j)

theorem subsample_mem (j : Fin (countIn A z)) : subsample A z j ∈ A :=
  (mem_placesIn (z := z)).1 (List.get_mem ..)

theorem injective_placeIn : (placeIn A z).Injective := fun _ _ same =>
  Fin.ext ((List.getElem_inj nodup_placesIn).1 same)

/-- A property of a subsample depends on where `z` falls in `A` only through the places. -/
theorem subsample_congr {β : Type} {B : Set β} {s : Fin n → β} (same : ∀ i, z i ∈ A ↔ s i ∈ B)
    {γ : Sort _} (f : (m : Nat) → (Fin m → α) → γ) :
    f _ (subsample A z) = f _ fun j => z (placeIn B s j) := by
  have places : placesIn A z = placesIn B s := by simp only [placesIn, same]
  have any {l l' : List (Fin n)} {m m' : Nat} (h : m = l.length) (h' : m' = l'.length)
      (lists : l = l') :
      (f m fun j => z (l.get (j.cast h))) = f m' fun j => z (l'.get (j.cast h')) := by
    subst lists h h'
    rfl
  exact any _ _ places

private theorem sum_get (l : List ι) (f : ι → K) {m : Nat} (h : m = l.length) :
    ∑ j : Fin m, f (l.get (j.cast h)) = (l.map f).sum := by
  subst h
  induction l with
  | nil => rfl
  | cons a l ih => exact (sum_succ _).trans (congrArg (f a + ·) ih)

/-- A sum over a subsample leaves out the other draws. -/
theorem sum_subsample (f : α → K) :
    ∑ j, f (subsample A z j) = ∑ i, if z i ∈ A then f (z i) else 0 := by
  have filtered (l : List (Fin n)) : ((l.filter (z · ∈ A)).map fun i => f (z i)).sum =
      (l.map fun i => if z i ∈ A then f (z i) else 0).sum := by
    induction l with
    | nil => rfl
    | cons i l ih => by_cases inside : z i ∈ A <;> simp [inside, ih]
  refine (sum_get (placesIn A z) (fun i => f (z i)) _).trans ?_
  rw [placesIn, filtered, ← sum_get _ _ List.length_finRange.symm]
  simp

/-- The count of `B` among the draws in `A`. -/
theorem countIn_subsample : countIn B (subsample A z) = countIn (A ∩ B) z := by
  rw [← natCast_inj (K := Rat), natCast_countIn, natCast_countIn,
    sum_subsample fun x => if x ∈ B then (1 : Rat) else 0]
  exact sum_congr fun i => by by_cases inside : z i ∈ A <;> simp [inside]

/-- The values that occur in a tuple, once each. -/
def occurring [DecidableEq ι] (s : Fin n → ι) : List ι := (List.ofFn s).eraseDups

@[simp] theorem mem_occurring [DecidableEq ι] {s : Fin n → ι} {g : ι} :
    g ∈ occurring s ↔ ∃ i, s i = g := by simp [occurring]

theorem nodup_occurring [DecidableEq ι] (s : Fin n → ι) : (occurring s).Nodup := nodup_eraseDups _

end Formal
