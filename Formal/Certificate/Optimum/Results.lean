module

public import Formal.Certificate.Optimum.Check

/-!
# Certificate: how far a logistic regression is from its optimum

`formal certify optimum` bounds how much any model could lower the penalised log-loss on the user's
rows. It needs no minimizer and nothing about the optimizer, and says nothing of other rows.
-/

@[expose] public section

namespace Formal.Certificate.Optimum

/-- **Soundness** (of the optimum certificate). Let $F$ be the mean log-loss plus
$\frac\lambda2 \|w\|^2$. If the checker accepts the totals of the rows, then
$$\mathrm{lower} \le \sup_{v, c} \, [F(w, b) - F(v, c)] \le \mathrm{upper},$$
where $c = 0$ if $b = 0$, and otherwise $c$ is free.

Witness: `three_rows`. -/
theorem sound {ℝ : Type} [Reals ℝ] {L : Layout} {M : Model} {bits raise drop n y ys p ps q qs : Nat}
    {rows : List Nat} {l2 lower upper θ : Rat}
    (totals : Totals (statistics ⟨L, M, bits⟩ raise drop) rows [n, 0, y, ys, p, ps, q, qs])
    (accepted : check ⟨L, M, bits⟩ l2 lower upper θ raise drop n ⟨y, ys⟩ ⟨p, ps⟩ ⟨q, qs⟩ = true) :
    Claim ℝ L rows M l2 lower upper := by
  simp only [Totals, statistics, List.map, List.cons.injEq, total_one, and_true] at totals
  obtain ⟨rfl, excess, rfl, rfl, rfl, rfl, rfl, rfl⟩ := totals
  exact claim_of_check (total_eq_zero excess) accepted

end Formal.Certificate.Optimum
