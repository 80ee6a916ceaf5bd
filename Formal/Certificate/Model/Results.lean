module

public import Formal.Certificate.Model.Checker

/-!
# What a model predicts: soundness
-/

public section

namespace Formal.Certificate.Model

/-- **Soundness** (of the evaluation of a model). If the plans follow the model's terms, and the
checker accepts the summaries of the blocks, then the model's predictions on the table's rows have
the stated counts. The scores are exact sums, and each test rounds its feature as the steps say.

Witness: `a_tree_and_a_weight`. -/
theorem sound {P : Program} {terms : List (Nat × Term)} {blocks : List Block}
    {values : List (List Nat)} (follows : followsAll P.formats P.fixed.scale terms P.summands)
    (summaries : Summaries P.summary blocks values) (accepted : Accepts P blocks values) :
    Claim ⟨P.classes, terms⟩ (rows ⟨P.formats, blocks⟩) P.counts := by
  intro p
  have few (p : Nat → Nat → Bool) :=
    sum_le_countP (·.1) (Classifier.predict ⟨P.classes, terms⟩ ·.2) p (rows ⟨P.formats, blocks⟩)
      fun _ _ _ => Program.count_le accepted follows summaries
  -- Neither the rows with the property nor the others are overcounted, and no row is left out.
  have holding := few p
  have failing := few fun tag c => !p tag c
  have listed := sum_add_sum_not (fun e => p e.2 e.1.1) (·.1.2) P.counts.zipIdx
  have total : P.counts.zipIdx.map (·.1.2) = P.counts.map (·.2) := by
    conv => rhs; rw [← List.zipIdx_map_fst 0 P.counts, List.map_map]
    rfl
  have size : (rows ⟨P.formats, blocks⟩).length = (blocks.map (·.size)).sum := by
    simp [rows, List.length_flatMap]
  have split := (rows ⟨P.formats, blocks⟩).length_eq_countP_add_countP
    fun row => p row.1 (Classifier.predict ⟨P.classes, terms⟩ row.2)
  rw [total, accepted.complete] at listed
  simp only [Nat.zero_le, decide_true, Bool.true_and, Bool.not_eq_true, Bool.decide_eq_false]
    at holding failing split
  have squeeze {a b x y : Nat} (first : a ≤ x) (second : b ≤ y) (all : a + b = x + y) : x = a := by
    omega
  exact squeeze holding failing (listed.trans (size.symm.trans split))

end Formal.Certificate.Model
