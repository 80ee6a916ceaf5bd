module

public import Formal.Certificate.Metrics.OfModel.Results
public import Formal.Certificate.Model.Examples

/-!
# The metrics of a model that the kernel evaluates: a witness
-/

public section

namespace Formal.Certificate.Metrics.OfModel

/-- **Witness** (of the metrics of a model). Four rows all have the label `7`, and the model gives
it to two of them. With 90% confidence its accuracy is then between $0.09$ and $0.91$. -/
theorem four_rows (ℝ : Type) [Reals ℝ] :
    Claim ℝ Model.small [7, 8] Model.fourRows ⟨[.accuracy], none, false, false, 0.9⟩ 0
      ⟨[(⟨0, 7, 7, 0⟩, 2), (⟨0, 7, 8, 0⟩, 2)], [], []⟩ [⟨⟨.accuracy, 0, .all⟩, 0.09, 0.91⟩] :=
  sound Model.a_tree_and_a_weight.2.1
    (Metrics.sound (listed := ⟨[0], [7], [7, 8]⟩) (evidence := [.rate ⟨1, 10000⟩ 0.09 0.91])
      (by decide +kernel))
    (by decide +kernel)

end Formal.Certificate.Metrics.OfModel
