module

public import Formal.Certificate.Metrics.Defs
public import Formal.Certificate.Model.Defs

/-!
# The metrics of a model that the kernel evaluates: the claim

`Metrics.Claim` is about any sample with a given summary. This claim adds that the summary's table
counts the rows at hand, each with the prediction that the model gives it.
-/

@[expose] public section

namespace Formal.Certificate.Metrics.OfModel

/-- The cell of a row. Its group, its label and its baseline are those in the line of the summary's
table that its tag names. Its prediction is the model's, where `classes` has the code of each of the
model's classes. -/
def cellOf (M : Model.Classifier) (classes : List Nat) (S : Summary) (row : Nat × Model.Row) :
    Cell :=
  { (S.table.getD row.1 (⟨0, 0, 0, 0⟩, 0)).1 with prediction := classes.getD (M.predict row.2) 0 }

/-- The findings hold, and they rest on the predictions of the model `M` on the rows of `T`. -/
structure Claim (ℝ : Type) [Reals ℝ] (M : Model.Classifier) (classes : List Nat) (T : Table)
    (Q : Question) (reference : Nat) (S : Summary) (findings : List Finding) : Prop where
  /-- The summary's table counts the rows, with the model's predictions. -/
  counts : ∀ p, S.count p = ((Model.rows T).map (cellOf M classes S)).countP p
  /-- The findings follow from that summary. -/
  metrics : Metrics.Claim ℝ Q reference S findings

end Formal.Certificate.Metrics.OfModel
