module

public import Formal.Foundation.Probability.Uniform

/-!
# A random choice from a uniform variable

Lay the weights of finitely many outcomes end to end along `[0, 1]`. The outcome on which a uniform
point falls has those weights as its law, and depends measurably on the point and the weights.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ M : Type} [Reals ℝ] {w : M → ℝ} {beyond m : M} {l : List M}

open Classical in
/-- The outcome on which the point `u` falls, when the weights `w` of a list are laid end to end
from `0`. Past the end it is `beyond`. -/
noncomputable def lottery (w : M → ℝ) (beyond : M) : List M → ℝ → M
  | [], _ => beyond
  | m :: l, u => if u ≤ w m then m else lottery w beyond l (u - w m)

/-- The outcome depends measurably on the weights and the point together. -/
theorem measurableSet_lottery {α : Type} {mα : MeasurableSpace α} {w : α → M → ℝ} {U : α → ℝ}
    (hw : ∀ m, Measurable fun x => w x m) (hU : Measurable U) :
    MeasurableSet {x | lottery (w x) beyond l (U x) = m} := by
  induction l generalizing U with
  | nil => exact .const (beyond = m)
  | cons first l ih =>
    have hit := measurableSet_le hU (hw first)
    refine ((hit.and (.const (first = m))).or (hit.not.and (ih (hU.sub (hw first))))).congr
      fun x => ?_
    by_cases falls : U x ≤ w x first <;> simp [lottery, falls]

private theorem lottery_mem {u : ℝ} (pos : 0 < u) (le : u ≤ (l.map w).sum) :
    lottery w beyond l u ∈ l := by
  induction l generalizing u with
  | nil => exact absurd pos (not_lt.2 le)
  | cons first l ih =>
    rw [List.map_cons, List.sum_cons] at le
    rw [lottery]
    split
    next => exact List.mem_cons_self
    next past => exact List.mem_cons_of_mem _ (ih (sub_pos.2 (not_le.1 past))
      (by rwa [← add_le_add_iff_right (w first),
        sub_add_cancel, add_comm]))

private theorem sum_map_nonneg (nonneg : ∀ m, 0 ≤ w m) : ∀ l : List M, 0 ≤ (l.map w).sum
  | [] => le_refl 0
  | first :: l => add_nonneg (nonneg first) (sum_map_nonneg nonneg l)

/-- Up to its ends, an outcome takes an interval as long as its weight. -/
private theorem exists_interval (nonneg : ∀ m, 0 ≤ w m) (distinct : l.Nodup) (mem : m ∈ l) :
    ∃ c, 0 ≤ c ∧ c + w m ≤ (l.map w).sum ∧
      (∀ u, c < u → u < c + w m → lottery w beyond l u = m) ∧
      ∀ u, 0 ≤ u → u ≤ (l.map w).sum → lottery w beyond l u = m → c ≤ u ∧ u ≤ c + w m := by
  induction l with
  | nil => cases mem
  | cons first l ih =>
    obtain ⟨fresh, distinct⟩ := List.nodup_cons.1 distinct
    simp only [List.map_cons, List.sum_cons, lottery]
    rcases List.mem_cons.1 mem with rfl | later
    · refine ⟨0, le_refl 0, by deduce [sum_map_nonneg nonneg l],
        fun u _ below => if_pos (by deduce [below]), fun u low high won => ⟨low, ?_⟩⟩
      split at won
      next falls => rwa [zero_add]
      next past =>
        rw [← won] at fresh
        exact absurd (lottery_mem (by deduce [past]) (by deduce [high])) fresh
    · obtain ⟨c, start, fits, inner, outer⟩ := ih distinct later
      refine ⟨w first + c, add_nonneg (nonneg first) start, by deduce [fits],
        fun u above below => ?_, fun u _ high won => ?_⟩
      · rw [if_neg (by deduce [above, start])]
        exact inner _ (by deduce [above]) (by deduce [below])
      · split at won
        next => exact absurd later (by rwa [← won])
        next past =>
          obtain ⟨above, below⟩ := outer _ (by deduce [past]) (by deduce [high]) won
          exact ⟨by deduce [above], by deduce [below]⟩

/-- At a uniform point, each outcome has its weight as its probability. -/
theorem uniform_lottery (nonneg : ∀ m, 0 ≤ w m) (total : (l.map w).sum = 1) (distinct : l.Nodup)
    (mem : m ∈ l) : uniform ℝ {u | lottery w beyond l u = m} = ofReal (w m) := by
  obtain ⟨c, start, fits, inner, outer⟩ := exists_interval (beyond := beyond) nonneg distinct mem
  rw [total] at fits outer
  rw [uniform_apply (measurableSet_lottery (w := fun _ => w) (fun _ => measurable_const)
    measurable_id), volume_of_Ioo_subset (a := c) (b := c + w m)]
  · exact congrArg ofReal (by deduce)
  · exact fun u ⟨above, below⟩ =>
      ⟨inner u above below, by deduce [start, above], by deduce [fits, below]⟩
  · exact fun u ⟨won, low, high⟩ => outer u low high won

end Formal
