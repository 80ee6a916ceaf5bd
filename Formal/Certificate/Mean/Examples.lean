module

public import Formal.Certificate.Mean.Results
public import Formal.Foundation.Probability.Uniform

/-!
# The mean certificate: witnesses

The checker accepts an interval and refuses a narrower one. There are columns, samples and laws for
the claim to speak of.
-/

@[expose] public section

namespace Formal.Certificate.Mean

open Tactic

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (grades). A thousand grades from 0 to 10 have the mean 7 and the variance 4. At 95%
the checker accepts $[6.75, 7.25]$, and refuses $[6.85, 7.15]$. -/
theorem grades :
    let Q : Question := ⟨some (0, 10), false, false, 0.95⟩
    let S : Summary := ⟨⟨1000, 7000, 53000⟩, [(0, ⟨1000, 7000, 53000⟩)], ⟨1000, 0, 0⟩⟩
    Claim ℝ Q 0 S [⟨.all, 6.75, 7.25⟩] ∧ ¬Accepts Q 0 S [(⟨.all, 6.85, 7.15⟩, .bets)] :=
  ⟨sound (findings := [(⟨.all, 6.75, 7.25⟩, .bets)]) (by decide +kernel), by decide +kernel⟩

/-- **Witness** (columns). On the line, let the value be 1 up to $0.3$ and 0 beyond it, and let the
baseline be 0. These columns fit a question with no range. Under the uniform law the gain is $0.3$,
and a summary describes the sample of the two rows 0 and 1. -/
theorem columns_witness :
    let C : Columns ℝ ℝ := ⟨fun _ => 0, fun x => if x ≤ 0.3 then 1 else 0, fun _ => 0⟩
    C.Fit ⟨none, true, true, 0.95⟩ ∧ C.HasValue (uniform ℝ) 0.3 .gain ∧
      Summary.Describes ⟨⟨2, 1, 1⟩, [(0, ⟨2, 1, 1⟩)], ⟨2, 1, 1⟩⟩ C
        fun i : Fin 2 => if i = 0 then 0 else 1 := by
  intro C
  have low : MeasurableSet {x : ℝ | x ≤ 0.3} := by measurability
  have ends : (0 : ℝ) ≤ 0.3 ∧ ¬(1 : ℝ) ≤ 0.3 := by norm_num
  refine ⟨⟨fun g => .const (0 = g), ⟨.ite low measurable_const measurable_const, fun x => ?_⟩,
    measurable_const, fun _ => .inl rfl⟩, ?_, ?_, .refl [0], fun _ mem => ?_, ?_⟩
  · by_cases inside : x ≤ 0.3 <;> simp [C, Question.Allows, inside]
  · have mean : ∫ x, C.value x ∂uniform ℝ = 1 * (uniform ℝ).real {x | x ≤ 0.3} :=
      (integral_congr fun x => by by_cases inside : x ≤ 0.3 <;> simp [C, inside]).trans
        (integral_indicator_const low 1)
    rw [Columns.HasValue, mean, uniform_real_le (by norm_num)]
    simp [C]
  · simp [Columns.sums, Moments.of, Moments.cast, sum_fin_two, C, ends, ratCast_one, pow_two]
  · cases List.mem_singleton.1 mem
    have all (z : Fin 2 → ℝ) : countIn {_x | True} z = 2 := countIn_univ z
    rw [Columns.sumsIn, Columns.sums, Moments.of, sum_subsample C.value,
      sum_subsample (C.value · ^ 2)]
    simp [all, Moments.cast, sum_fin_two, C, ends, ratCast_one, pow_two]
  · simp [Columns.differences, Moments.of, Moments.cast, sum_fin_two, C, ends, ratCast_one, pow_two]

end Formal.Certificate.Mean
