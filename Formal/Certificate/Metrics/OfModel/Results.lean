module

public import Formal.Certificate.Metrics.OfModel.Defs
public import Formal.Certificate.Metrics.Results
public import Formal.Certificate.Model.Results

/-!
# The metrics of a model that the kernel evaluates: soundness
-/

public section

namespace Formal.Certificate.Metrics.OfModel

/-- **Soundness** (of the metrics of a model). If the model's predictions have the counts of the
summary's table, line by line, then the findings are about that model on those rows.

Witness: `four_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {M : Model.Classifier} {classes : List Nat} {T : Table}
    {Q : Question} {reference : Nat} {S : Summary} {findings : List Finding}
    {counts : List (Nat × Nat)} (predicted : Model.Claim M (Model.rows T) counts)
    (metrics : Metrics.Claim ℝ Q reference S findings)
    (same : S.table.map (fun e => (e.1.prediction, e.2)) =
      counts.map fun e => (classes.getD e.1 0, e.2)) :
    Claim ℝ M classes T Q reference S findings := by
  refine ⟨fun p => ?_, metrics⟩
  have length : S.table.length = counts.length := by simpa using congrArg List.length same
  have weighted : S.count p = (S.table.map fun e => if p e.1 then e.2 else 0).sum := by
    unfold Summary.count
    induction S.table <;> grind
  rw [List.countP_map, weighted]
  refine .symm <| (predicted fun tag c =>
    p { (S.table.getD tag (⟨0, 0, 0, 0⟩, 0)).1 with prediction := classes.getD c 0 }).trans ?_
  refine congrArg List.sum (List.ext_getElem (by simp [length]) fun tag listed _ => ?_)
  have inside : tag < S.table.length := by simpa [length] using listed
  have line := List.getElem_of_eq same (i := tag) (by simpa using inside)
  simp only [List.getElem_map, Prod.mk.injEq] at line
  simp only [List.getElem_map, List.getElem_zipIdx, Nat.zero_add, ← line.1, ← line.2,
    ← List.getElem_eq_getD (h := inside)]

end Formal.Certificate.Metrics.OfModel
