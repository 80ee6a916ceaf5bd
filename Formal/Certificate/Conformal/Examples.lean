module

public import Formal.Certificate.Conformal.Results

/-!
# A band round a regression: a witness
-/

@[expose] public section

namespace Formal.Certificate.Conformal

open Tactic

/-- **Witness** (300 rows). For 90% coverage at 95%, the checker lets 21 rows lie outside the band,
and not 22. With none outside, it needs 29 rows, and such a sample passes the test. -/
theorem three_hundred_rows (ℝ : Type) [Reals ℝ] : Claim ℝ 0.9 0.95 279 300 21 ∧
    ¬Accepts 0.9 0.95 300 22 100 ∧ ¬Accepts 0.9 0.95 28 0 100 ∧
    Passes (((0.9 : Rat) : ℝ)) (0.95 : Rat) (fun _ : Fin 29 => (3, 2)) (1 : Rat) := by
  refine ⟨sound (fuel := 100) (by decide +kernel), by decide +kernel, by decide +kernel, ?_⟩
  refine (sound (outside := 0) (fuel := 100) (by decide +kernel)).passes _ ?_
  refine Nat.eq_zero_of_not_pos fun some => ?_
  obtain ⟨_, beyond⟩ := countIn_pos.1 some
  exact beyond (abs_le.2 (by push_cast; constructor <;> linarith))

end Formal.Certificate.Conformal
