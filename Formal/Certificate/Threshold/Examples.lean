module

public import Formal.Certificate.Threshold.Results

/-!
# A threshold on a model's scores: witnesses
-/

@[expose] public section

namespace Formal.Certificate.Threshold

open Tactic

/-- **Witness** (500 positive rows). For a recall of 90% at 95%, the checker lets 38 of them score
below the threshold, and not 39. A sample of 29 positive rows above the threshold passes. -/
theorem five_hundred_positives (ℝ : Type) [Reals ℝ] : Claim ℝ .recall 0.9 0.95 0.039 500 38 ∧
    ¬Accepts .recall 0.9 0.95 0.04 500 39 100 ∧
    Goal.recall.Passes 0.9 0.95 (fun _ : Fin 29 => (true, (1 : ℝ))) (0 : Rat) := by
  refine ⟨sound (fuel := 100) (by decide +kernel), by decide +kernel, ?_⟩
  refine (sound (size := 29) (mistakes := 0) (fuel := 100) (by decide +kernel)).passes _ _ ?_ ?_
  · simpa only [countIn, Goal.among, Set.mem_setOf, Set.mem_univ] using
      countIn_univ fun _ : Fin 29 => ()
  · refine Nat.eq_zero_of_not_pos fun some => ?_
    obtain ⟨_, _, (below : (1 : ℝ) < (0 : Rat))⟩ := countIn_pos.1 some
    push_cast at below
    linarith

/-- **Witness** (precision). With three thresholds to choose from, 10 mistakes in 200 show a
precision of 90%. A threshold that is not one of the three is refused. -/
theorem precision_on_a_grid (ℝ : Type) [Reals ℝ] :
    Claim ℝ (.precision [0.25, 0.5, 0.75]) 0.9 0.95 0.5 200 10 ∧
      ¬Accepts (.precision [0.25, 0.5, 0.75]) 0.9 0.95 0.6 200 10 100 :=
  ⟨sound (fuel := 100) (by decide +kernel), by decide +kernel⟩

end Formal.Certificate.Threshold
