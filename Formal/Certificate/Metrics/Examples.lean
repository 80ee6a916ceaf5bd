module

public import Formal.Certificate.Metrics.Results
public import Formal.Certificate.Metrics.Samples
public import Formal.Foundation.Probability.Mixture

/-!
# The metrics certificate: witnesses

The checker accepts a report and refuses a narrower one. There are samples for the claim to speak
of, and laws under which the metrics have values.
-/

@[expose] public section

namespace Formal.Certificate.Metrics

open Tactic

variable (ℝ : Type) [Reals ℝ]

/-- The model finds 50 of the 100 positives of the group 0, and 90 of the 100 of the group 1. -/
def twoGroups : Summary :=
  ⟨[(⟨0, 1, 1, 0⟩, 50), (⟨0, 1, 0, 0⟩, 50), (⟨1, 1, 1, 0⟩, 90), (⟨1, 1, 0, 0⟩, 10),
    (⟨1, 0, 0, 0⟩, 300)], [], []⟩

/-- **Witness** (two groups). At 95%, recall is between $0.612$ and $0.779$, and is higher by $0.19$
to $0.57$ in the second group. The same evidence is refused for a gap of at least $0.21$, and for a
question that also asks for precision. -/
theorem two_groups :
    let findings (least : Rat) : List Finding :=
      [⟨⟨.recall, 1, .all⟩, 0.612, 0.779⟩, ⟨⟨.recall, 1, .gap 1 0⟩, least, 0.57⟩]
    let walk : BinomialBlocks := ⟨1, 10000⟩
    let evidence : List Evidence := [.rate walk 0.612 0.779,
      .stairs ⟨walk, walk, 0.0027, [(0.788, 0), (0.84, 0.59), (1, 0.642)]⟩
        ⟨walk, walk, 0.0027, [(0.359, 0), (0.385, 0.926), (0.434, 0.952)]⟩]
    let question (metrics : List Metric) : Question := ⟨metrics, some 1, true, false, 0.95⟩
    Claim ℝ (question [.recall]) 0 twoGroups (findings 0.19) ∧
      ¬Accepts (question [.recall]) 0 twoGroups twoGroups.seen (findings 0.21) evidence ∧
      ¬Accepts (question [.recall, .precision]) 0 twoGroups twoGroups.seen (findings 0.19)
        evidence := by
  intro findings walk evidence question
  exact ⟨sound (listed := twoGroups.seen) (evidence := evidence) (by decide +kernel),
    by decide +kernel⟩

/-- A positive and a negative, which the model both takes for positives, with a tied score. -/
def tiedRows : Fin 2 → Row ℝ := fun i => (⟨0, if i = 0 then 1 else 0, 1, 0⟩, 1)

/-- **Witness** (samples). Some sample has the table of `two_groups`. And a summary with sums of
scores describes a sample with a tie, which counts as half a pair. -/
theorem two_groups_described : (∃ (n : Nat) (z : Fin n → Row ℝ), twoGroups.Describes z) ∧
    Summary.Describes ⟨[(⟨0, 1, 1, 0⟩, 1), (⟨0, 0, 1, 0⟩, 1)], [((1, none), 1 / 2)],
      [((1, none), ⟨2, 1, 1⟩)]⟩ (tiedRows ℝ) := by
  refine ⟨exists_described ℝ _, funext fun p => ?_, fun c g total mem => ?_, fun c g sums mem => ?_⟩
  · rw [Summary.count_eq_countP, count_eq_countP]
    simp [List.ofFn_succ, tiedRows, List.countP_cons]
  · cases List.mem_singleton.1 mem
    rw [sum_outranks]
    simp [sum_fin_two, tiedRows, Cell.within, outranks, lt_irrefl, ratCast_div, ratCast_ofNat]
  · cases List.mem_singleton.1 mem
    rw [Moments.of, sum_rowsOf _ _ (squaredError 1), sum_rowsOf _ _ (squaredError 1 · ^ 2)]
    have all : countIn {_x | True} (tiedRows ℝ) = 2 := countIn_univ _
    simp [all, sum_fin_two, tiedRows, Cell.within, squaredError, Moments.cast,
      ratCast_one, min_eq_left (le_refl (1 : ℝ)), max_eq_right (zero_le_one (K := ℝ)), pow_two]

/-- **Witness** (values). If those two rows are equally likely, the precision is $1/2$. A class that
never occurs has no recall, and a group that never occurs has no metric at all. -/
theorem values_witness :
    let P := uniformOn ℝ (tiedRows ℝ)
    Subject.HasValue P (1 / 2) ⟨.precision, 1, .all⟩ ∧ Metric.recall.value P 7 = none ∧
      Metric.accuracy.valueIn P 1 7 = none := by
  intro P
  have share (p : Cell → Prop) [DecidablePred p] : P.real {x | p x.1} =
      ((if p ⟨0, 1, 1, 0⟩ then 1 else 0) + if p ⟨0, 0, 1, 0⟩ then 1 else 0) / 2 := by
    rw [Measure.real, uniformOn_apply (measurableSet_cell p), sum_fin_two]
    by_cases first : p ⟨0, 1, 1, 0⟩ <;> by_cases second : p ⟨0, 0, 1, 0⟩ <;>
      simp [tiedRows, first, second] <;> exact ENNReal.toReal_ofReal (by positivity)
  have both : P.real ({x | x.1.prediction = 1} ∩ {x | x.1.label = 1}) = _ :=
    share fun x => x.prediction = 1 ∧ x.label = 1
  simp only [Subject.HasValue, Metric.value, Metric.valueIn, precision, recall, chance, both,
    share (·.prediction = 1), share (·.label = 7), share (·.group = 7)]
  norm_num [lt_irrefl]

end Formal.Certificate.Metrics
