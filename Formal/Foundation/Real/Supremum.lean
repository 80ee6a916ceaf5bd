module

public import Formal.Foundation.Real.Basic

/-!
# The supremum of a family of reals

`supremum u` is the least upper bound of the values of `u`, for a nonempty family bounded above.
-/

@[expose] public section

namespace Formal

variable {ℝ ι : Type} [Reals ℝ] {u : ι → ℝ} {c : ℝ}

/-- The least upper bound of the values of `u`. It is `0` if there is none. -/
noncomputable def supremum (u : ι → ℝ) : ℝ := sSup (Set.range u)

private theorem isLUB_supremum (bounded : ∀ k, u k ≤ c) (k : ι) :
    IsLUB (Set.range u) (supremum u) :=
  isLUB_sSup ⟨_, k, rfl⟩ ⟨c, fun _ ⟨k, same⟩ => same ▸ bounded k⟩

/-- The supremum of a bounded family is an upper bound. -/
theorem le_supremum (bounded : ∀ k, u k ≤ c) (k : ι) : u k ≤ supremum u :=
  (isLUB_supremum bounded k).1 _ ⟨k, rfl⟩

/-- The supremum is below every upper bound. -/
theorem supremum_le [nonempty : Nonempty ι] (bounded : ∀ k, u k ≤ c) : supremum u ≤ c :=
  nonempty.elim fun k => (isLUB_supremum bounded k).2 c fun _ ⟨k, same⟩ => same ▸ bounded k

/-- What lies below the supremum lies below some value. -/
theorem lt_supremum_iff [Nonempty ι] {a : ℝ} (bounded : ∀ k, u k ≤ c) :
    a < supremum u ↔ ∃ k, a < u k := by
  refine ⟨fun below => ?_, fun ⟨k, below⟩ => lt_of_lt_of_le below (le_supremum bounded k)⟩
  by_contra none
  exact not_le.2 below (supremum_le fun k => not_lt.1 fun h => none ⟨k, h⟩)

/-- A bound on the size of the values bounds the size of the supremum. -/
theorem abs_supremum_le [nonempty : Nonempty ι] (bounded : ∀ k, |u k| ≤ c) : |supremum u| ≤ c :=
  have above (k : ι) : u k ≤ c := (abs_le.1 (bounded k)).2
  nonempty.elim fun k =>
    abs_le.2 ⟨le_trans (abs_le.1 (bounded k)).1 (le_supremum above k), supremum_le above⟩

end Formal
