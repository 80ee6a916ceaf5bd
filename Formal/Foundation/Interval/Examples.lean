module

public import Formal.Foundation.Interval.Results

/-!
# Verified numerics: witnesses

Enclosures exist and are narrow, and none is given where an operation is undefined.
-/

@[expose] public section

namespace Formal.Interval

open Formal.Tactic

/-- **Witness** (an enclosure). At 64 bits, $\sqrt{e^3 - \ln 7}$ has an enclosure that is narrower
than $10^{-17}$. Neither $1 / 0$ nor $\ln 0$ has one, so no junk value is ever used for them. -/
theorem enclose_witness :
    ((Expr.exp 3 - Expr.log 7).sqrt.enclose 64).any
      (fun I => I.hi.le (I.lo.add ⟨1, 0, 10 ^ 17, by decide⟩)) ∧
    ((1 / 0 : Expr).enclose 64).isNone ∧ ((Expr.log 0).enclose 64).isNone := by
  decide +kernel

/-- **Witness** (comparisons). The enclosures show that $1/3 + 1/6 \le 1/2$ and $e < 2.72$, and do
not show that $e < 2.71$. -/
theorem comparison_witness :
    (1 / 3 + 1 / 6 : Expr).le 64 0.5 ∧ (Expr.exp 1).lt 64 2.72 ∧ ¬(Expr.exp 1).lt 64 2.71 := by
  decide +kernel

/-- **Example** (large arguments). $10^{-305} < e^{-700} < 10^{-304}$, and $\ln 10^{100}$ is
$230.258509299405$ to within $10^{-12}$. -/
theorem range_reduction (ℝ : Type) [Reals ℝ] :
    (1e-305 : ℝ) < exp (-700) ∧ exp (-700) < (1e-304 : ℝ) ∧
      |log 1e100 - 230.258509299405| < (1e-12 : ℝ) := by
  refine ⟨?_, ?_, ?_⟩ <;> interval

end Formal.Interval
