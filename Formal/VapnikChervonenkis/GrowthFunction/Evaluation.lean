module

public import Formal.VapnikChervonenkis.GrowthFunction.Index

/-!
# Computing the index and the growth function

For a finite class, given as a list of tests, both can be computed by enumeration. The two theorems
here show that the programs return `index` and `growthFunction`.
-/

@[expose] public section

namespace VapnikChervonenkis.GrowthFunction

open Formal

variable {X : Type _} {k r : Nat}

/-- The class of the sets that a list of tests describes. -/
def classOf (tests : List (X → Bool)) : Set (Set X) :=
  (fun test => {y | test y = true}) '' {test | test ∈ tests}

/-- The index of a finite class, computed: the number of different rows of test results. -/
def computeIndex (tests : List (X → Bool)) (x : Fin r → X) : Nat :=
  (tests.map fun test => List.ofFn fun i => test (x i)).eraseDups.length

/-- The growth function of a class on `k` points, computed over all `k ^ r` samples. -/
def computeGrowthFunction (tests : List (Fin k → Bool)) (r : Nat) : Nat :=
  ((tuples (List.finRange k) r).map (computeIndex tests)).max?.getD 0

theorem index_classOf (tests : List (X → Bool)) (x : Fin r → X) :
    index (classOf tests) x = computeIndex tests x := by
  classical
  let row (t : Set (Fin r)) : List Bool := List.ofFn fun i => decide (i ∈ t)
  have injective : row.Injective := fun s t same => Set.ext fun i => by
    simpa [row] using congrArg (·[i.val]?) same
  have row_test (test : X → Bool) :
      row {i | test (x i) = true} = List.ofFn fun i => test (x i) := by
    simp [row]
  rw [index, ← Set.ncard_image_of_injective (Set.finite_family _) injective]
  refine Set.ncard_eq_length (nodup_eraseDups _) fun l => ?_
  rw [List.mem_eraseDups, List.mem_map]
  constructor
  · rintro ⟨test, mem, rfl⟩
    exact ⟨_, ⟨_, ⟨test, mem, rfl⟩, rfl⟩, row_test test⟩
  · rintro ⟨_, ⟨_, ⟨test, mem, rfl⟩, rfl⟩, rfl⟩
    exact ⟨test, mem, (row_test test).symm⟩

theorem growthFunction_classOf (tests : List (Fin k → Bool)) (r : Nat) :
    growthFunction (classOf tests) r = computeGrowthFunction tests r := by
  refine le_antisymm (growthFunction_le fun x => ?_) ?_
  · rw [index_classOf]
    exact List.le_max?_getD_of_mem (List.mem_map_of_mem (mem_tuples fun _ => List.mem_finRange _))
  · unfold computeGrowthFunction
    cases found : ((tuples (List.finRange k) r).map (computeIndex tests)).max? with
    | none => exact Nat.zero_le _
    | some n =>
      obtain ⟨x, -, rfl⟩ := List.mem_map.1 (List.max?_mem found)
      simpa only [index_classOf, Option.getD_some] using index_le_growthFunction (classOf tests) x

end VapnikChervonenkis.GrowthFunction
