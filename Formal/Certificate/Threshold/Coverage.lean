module

public import Formal.Certificate.Threshold.Defs
public import Formal.Foundation.Statistics.Tolerance

/-!
# A threshold on a model's scores: the coverage of the test

For recall and specificity the mistakes are nested in the threshold, so one test serves all the
thresholds. For precision a union bound goes over the grid.
-/

@[expose] public section

namespace Formal.Certificate.Threshold

open Tactic

variable {ℝ : Type} [Reals ℝ] {P : Measure ℝ (Bool × ℝ)} {target confidence : Rat}

private theorem measurableSet_label (b : Bool) : MeasurableSet {x : Bool × ℝ | x.1 = b} :=
  measurable_fst (s := {c | c = b}) trivial

theorem Goal.measurableSet_among (G : Goal) (t : ℝ) : MeasurableSet (G.among t) := by
  cases G with
  | recall | specificity => exact measurableSet_label _
  | precision => unfold among; measurability

theorem Goal.measurableSet_wrong (G : Goal) (t : ℝ) : MeasurableSet (G.wrong t) := by
  cases G with
  | recall | specificity => unfold wrong; measurability
  | precision => exact measurableSet_label _

/-- A small conditional rate of mistakes meets the target. -/
theorem Goal.isMet_of_cond {G : Goal} {t : ℝ}
    (rare : (P.cond (G.among t)).real (G.wrong t) ≤ 1 - target) : G.IsMet P target t := by
  intro occurs
  rw [Measure.cond_real (G.measurableSet_among t) occurs (G.measurableSet_wrong t)] at rare
  linarith

variable (P) [IsProbabilityMeasure P] (level : (confidence : ℝ) ≤ 1) (n : Nat)
include level

private theorem recall_covers : WithProbability (P.iid n) confidence fun z =>
    ∀ t, Goal.recall.Passes target confidence z t → Goal.recall.IsMet P target t := by
  have nested (s t : ℝ) (le : s ≤ t) : Goal.recall.wrong (-t) ⊆ Goal.recall.wrong (-s) :=
    fun x (below : x.2 < -t) => show x.2 < -s by linarith
  have covers := withProbability_upperOK_nested_given (P := P) (a := 1 - (confidence : ℝ))
    (measurableSet_label true) (fun t => Goal.recall.measurableSet_wrong (-t)) nested (by linarith)
    (1 - target) n
  refine (covers.of_le (by linarith)).mono fun z bounded t ⟨_, ok⟩ => Goal.isMet_of_cond ?_
  specialize bounded (-t)
  rw [neg_neg] at bounded
  exact bounded (by simpa only [Goal.level, Goal.among, ratCast_sub, ratCast_one] using ok)

private theorem specificity_covers : WithProbability (P.iid n) confidence fun z =>
    ∀ t, Goal.specificity.Passes target confidence z t → Goal.specificity.IsMet P target t := by
  have nested (s t : ℝ) (le : s ≤ t) : Goal.specificity.wrong t ⊆ Goal.specificity.wrong s :=
    fun x (above : t ≤ x.2) => show s ≤ x.2 by linarith
  have covers := withProbability_upperOK_nested_given (P := P) (a := 1 - (confidence : ℝ))
    (measurableSet_label false) Goal.specificity.measurableSet_wrong nested (by linarith)
    (1 - target) n
  refine (covers.of_le (by linarith)).mono fun z bounded t ⟨_, ok⟩ => Goal.isMet_of_cond ?_
  exact bounded t (by simpa only [Goal.level, Goal.among, ratCast_sub, ratCast_one] using ok)

private theorem precision_covers {grid : List Rat} (nonempty : grid ≠ []) :
    WithProbability (P.iid n) confidence fun z => ∀ t,
      (Goal.precision grid).Passes target confidence z t →
        (Goal.precision grid).IsMet P target t := by
  let G := Goal.precision grid
  have length : (0 : ℝ) < grid.length := by exact_mod_cast List.length_pos_iff.2 nonempty
  have share : (G.level confidence : ℝ) = (1 - confidence) / grid.length := by
    simp only [G, Goal.level, ratCast_div, ratCast_sub, ratCast_one, ratCast_natCast]
  have nonneg : (0 : ℝ) ≤ G.level confidence := by
    rw [share]
    exact div_nonneg (by linarith) length.le
  have total : 1 - grid.length * (G.level confidence : ℝ) = confidence := by
    rw [share]
    field_simp
  have covers := WithProbability.forall_mem (l := grid) fun (g : Rat) _ =>
    withProbability_upperOK_given (P := P) (G.measurableSet_among (g : ℝ))
      (G.measurableSet_wrong (g : ℝ)) nonneg (1 - target) n
  rw [total] at covers
  refine covers.mono fun z bounded t ⟨⟨g, listed, same⟩, ok⟩ => ?_
  subst same
  exact Goal.isMet_of_cond (bounded g listed ok)

/-- With the confidence, every threshold that passes the test meets the target. -/
theorem withProbability_isMet {G : Goal} (nonempty : G ≠ .precision []) :
    WithProbability (P.iid n) confidence fun z =>
      ∀ t, G.Passes target confidence z t → G.IsMet P target t := by
  cases G with
  | recall => exact recall_covers P level n
  | specificity => exact specificity_covers P level n
  | precision grid => exact precision_covers P level n fun empty => nonempty (empty ▸ rfl)

end Formal.Certificate.Threshold
