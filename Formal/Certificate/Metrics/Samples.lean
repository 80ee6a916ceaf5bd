module

public import Formal.Certificate.Metrics.Values

/-!
# Summaries, as plain sums over the rows

These lemmas turn `Summary.Describes` into statements about a list of rows.
-/

@[expose] public section

namespace Formal.Certificate.Metrics

variable {ℝ : Type} [Reals ℝ] {n : Nat} (z : Fin n → Row ℝ)

omit [Reals ℝ] in
/-- A count, along the list of the rows. -/
theorem count_eq_countP (p : Cell → Bool) : count z p = (List.ofFn z).countP (p ·.1) := by
  unfold count
  induction n with
  | zero => simp
  | succ n ih => simp [countIn_succ, ih, List.ofFn_succ, List.countP_cons]

/-- A table counts the list in which each cell is repeated as often as it says. -/
theorem Summary.count_eq_countP (S : Summary) (p : Cell → Bool) :
    S.count p = (S.table.flatMap fun e => List.replicate e.2 e.1).countP p := by
  unfold Summary.count
  induction S.table with
  | nil => rfl
  | cons e rest ih => cases holds : p e.1 <;> simp [holds, ih, List.countP_replicate]

/-- A sum over the rows of a group. -/
theorem sum_rowsOf (g : Option Nat) (f : Row ℝ → ℝ) :
    ∑ i, f (rowsOf g z i) = ∑ i, if (z i).1.within g then f (z i) else 0 := by
  simp [sum_subsample f]

/-- The count of pairs, over all the rows. -/
theorem sum_outranks (c : Nat) (g : Option Nat) :
    ∑ i, ∑ j, outranks (positives c (rowsOf g z) i) (negatives c (rowsOf g z) j) =
      ∑ i, if (z i).1.within g ∧ (z i).1.label = c then
        ∑ j, if (z j).1.within g ∧ (z j).1.label ≠ c then outranks (z i) (z j) else 0 else 0 := by
  have nested (p : Cell → Prop) [DecidablePred p] (f : Row ℝ → ℝ) :
      ∑ i, f (subsample {x | p x.1} (rowsOf g z) i) =
        ∑ i, if (z i).1.within g ∧ p (z i).1 then f (z i) else 0 := by
    simp only [sum_subsample f, Set.mem_setOf]
    rw [sum_rowsOf z g fun x => if p x.1 then f x else 0]
    exact sum_congr fun i => by by_cases inside : (z i).1.within g <;> simp [inside]
  simp only [nested (·.label ≠ c) (outranks _)]
  exact nested (·.label = c) fun x =>
    ∑ j, if (z j).1.within g ∧ (z j).1.label ≠ c then outranks x (z j) else 0

/-- Every table is that of some sample. -/
theorem exists_described (ℝ : Type) [Reals ℝ] (table : List (Cell × Nat)) :
    ∃ (n : Nat) (z : Fin n → Row ℝ), Summary.Describes ⟨table, [], []⟩ z := by
  let rows : List (Row ℝ) := (table.flatMap fun e => List.replicate e.2 e.1).map (·, 0)
  refine ⟨rows.length, fun i => rows[i.1], funext fun p => ?_, nofun, nofun⟩
  rw [Summary.count_eq_countP, count_eq_countP, List.ofFn_getElem, List.countP_map]
  rfl

end Formal.Certificate.Metrics
