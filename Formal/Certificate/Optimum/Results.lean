module

public import Formal.Certificate.Optimum.Checker

/-!
# Certificate: how far a logistic regression is from its optimum

`formal certify optimum` encloses how much any model could lower the penalised log-loss on the
user's rows. It needs no minimizer and nothing about the optimizer, and says nothing of other rows.
-/

@[expose] public section

namespace Formal.Certificate.Optimum

open Interval Tactic

/-- **Soundness** (of the optimum certificate). Let $F$ be the mean log-loss plus
$\frac\lambda2 \|w\|^2$. If the checker accepts the summaries of the blocks, then
$$\mathrm{lower} \le \sup_{v, c} \, [F(w, b) - F(v, c)] \le \mathrm{upper},$$
where the intercept $c$ is free or $0$, as `rivals` says.

Witness: `three_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {T : Table} {M : Linear} {rivals : Rivals} {l2 lower upper : Rat}
    {values : List Summary} (h : Hint) (summaries : Summaries (summary h) T.blocks values)
    (accepted : Accepts h T M rivals l2 lower upper values) :
    Claim ℝ T.rows M rivals l2 lower upper := by
  obtain rfl : T.blocks.map (summary h) = values := summaries
  obtain ⟨model, rival, nonempty, few, penalty, allowed, positive, fits, balanced, gain, gap⟩ :=
    accepted
  simp only [← T.length_rows, List.map_map, List.forall_mem_map] at nonempty positive gain gap
  rw [← ratCast_lt (K := ℝ), ratCast_zero] at penalty
  have here := objective_bounds (ℝ := ℝ) model (fun b inside => (positive b inside).1) nonempty l2
  have there := objective_bounds (ℝ := ℝ) rival (fun b inside => (positive b inside).2) nonempty l2
  have difference {a b c d : ℝ} (left : a ≤ b) (right : d ≤ c) : a - c ≤ b - d := by gcongr
  refine ⟨nonempty, ?_, fun v c free => ?_⟩
  · obtain empty | gain := gain
    · refine ⟨M.vector ℝ, M.intercept, fun none => by rw [(allowed none).1, ratCast_zero], ?_⟩
      simpa only [sub_self, ratCast_zero] using (ratCast_le (K := ℝ)).2 empty
    refine ⟨(h.refit M).vector ℝ, h.intercept, fun none => by rw [(allowed none).2, ratCast_zero],
      ?_⟩
    have shown := Expr.le_sound ℝ gain
    rw [Expr.value_rat, Expr.value_sub] at shown
    calc (lower : ℝ)
      _ ≤ _ := shown
      _ ≤ _ := difference here.1 there.2
  · have least := dual_le (ℝ := ℝ) rival fits (fun b inside => (positive b inside).2) nonempty few
      penalty v (c := c) <| by
        obtain none | level := balanced
        · rw [free none, mul_zero]
        · simp only [Lines.total, List.map_map] at level ⊢
          exact (congrArg (fun z : Int => (z : ℝ) * c) level).trans (by simp)
    have shown := Expr.le_sound ℝ gap
    rw [Expr.value_rat, Expr.value_sub, Expr.value_max, Expr.value_nat, natCast_zero] at shown
    calc objective M T.rows (l2 : ℝ) (M.vector ℝ) M.intercept - objective M T.rows (l2 : ℝ) v c
      _ ≤ _ := difference here.2 (max_le (objective_nonneg penalty v c) least)
      _ ≤ (upper : ℝ) := shown

end Formal.Certificate.Optimum
