module

public import Formal.Certificate.Model.Results

/-!
# What a model predicts: a witness
-/

@[expose] public section

namespace Formal.Certificate.Model

/-- The class `0` scores five times the cell. The class `1` scores `0` if the cell, as a `float32`,
is at most a tenth, and otherwise `1`. -/
def small : Classifier where
  classes := 2
  terms := [(0, .weighted 5 ⟨1, []⟩),
    (1, .tree (.split ⟨⟨1, [.double, .single]⟩, 1 / 10, false, false⟩ (.leaf 0) (.leaf 1)))]

/-- Four rows, with the tags `1`, `0`, `1` and `0`. -/
def fourRows : Table := ⟨[⟨8, 0, 0⟩, ⟨8, 1, -1⟩], [⟨4, [0x00010001, 0x01000302]⟩]⟩

/-- **Witness** (of the evaluation of a model). The cells are $0.1$, $0.2$, a missing one and $0$.
As a `float32` the first is above a tenth, and on the second and the last the scores tie. The
checker accepts the true counts, and refuses to give the ties to the later class. -/
theorem a_tree_and_a_weight :
    let P : Program := ⟨fourRows.formats,
      [⟨0, 1, 0, 255, .split 1 [1] (.ramp 1 0 1 0) (.leaf 1)⟩,
        ⟨1, 1, 0, 3, .split 1 [1, 2] (.leaf 1) (.leaf 3)⟩], 2, [(0, 2), (1, 2)], ⟨2, 1, 0⟩, 255, 10⟩
    let wrong := { P with counts := [(1, 2), (1, 2)] }
    (rows fourRows).map (fun row => (row.2 1, small.predict row.2)) =
        [(some 0.1, 1), (some 0.2, 0), (none, 1), (some 0, 0)] ∧
      Claim small (rows fourRows) [(0, 2), (1, 2)] ∧
      ¬Accepts wrong fourRows.blocks (fourRows.blocks.map wrong.summary) := by
  intro P wrong
  exact ⟨by decide +kernel,
    sound (P := P) (by decide +kernel +revert) rfl (by decide +kernel +revert),
    by decide +kernel +revert⟩

/-- **Witness** (of rounding). A tenth becomes the `float64` and the `float32` that IEEE 754 gives,
and a tie goes to the even neighbor. Rounding twice is not rounding once: a number just above a tie
of `float32` first becomes that tie. -/
theorem rounding_twice :
    round 52 1074 0.1 = 3602879701896397 / 2 ^ 55 ∧ round 23 149 0.1 = 13421773 / 2 ^ 27 ∧
      round 23 149 16777217.000000001 = 16777218 ∧
      round 23 149 (round 52 1074 16777217.000000001) = 16777216 := by
  decide +kernel

end Formal.Certificate.Model
