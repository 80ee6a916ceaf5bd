module

public import Formal.Foundation.Probability.InfinitePi
public import Formal.Foundation.Probability.Marginal
public import Formal.Foundation.Statistics.Rates

/-!
# Rates of several arms, at one look

Each of `K` arms is compared with the control, which is the arm `0`, by `PlausiblePair`. The arms
have independent sequences of draws, and the number that is read of each is fixed beforehand. Then
the true rates are plausible with probability `1 - δ` (`withProbability_plausibleRates`).
-/

@[expose] public section

namespace Formal

open Tactic

variable {ℝ α : Type} [Reals ℝ] [MeasurableSpace α] {K : Nat}

/-- The rates `p` are plausible at the level `δ`, where the arm `a` had `x a` successes in `n a`. -/
def PlausibleRates (δ : ℝ) (n x : Fin (K + 1) → Nat) (p : Fin (K + 1) → ℝ) : Prop :=
  ∀ b : Fin K, PlausiblePair (δ / (2 * K)) (n b.succ) (x b.succ) (n 0) (x 0) (p b.succ) (p 0)

/-- The first entry of an independent tuple is independent of any other. -/
private theorem pi_entry_and_zero (μ : Fin (K + 1) → Measure ℝ α) [∀ a, IsProbabilityMeasure (μ a)]
    (b : Fin K) {s t : Set α} (hs : MeasurableSet s) (ht : MeasurableSet t) :
    Measure.pi μ {ω | ω b.succ ∈ s ∧ ω 0 ∈ t} = μ b.succ s * μ 0 t := by
  let others (a : Fin K) : Set α := {y | a = b → y ∈ s}
  have measurable (a : Fin K) : MeasurableSet (others a) := .imp (.const _) hs
  calc Measure.pi μ {ω | ω b.succ ∈ s ∧ ω 0 ∈ t} = Measure.pi μ (Set.box (Fin.cons t others)) :=
        measure_congr fun ω => by simp [Fin.forall_fin_succ, others, and_comm]
    _ = μ 0 t * Measure.pi (fun a : Fin K => μ a.succ) (Set.box others) := by
        rw [Measure.pi_box (Fin.cases ht measurable), prod_succ, Measure.pi_box measurable]
        rfl
    _ = μ b.succ s * μ 0 t := by
        rw [mul_comm, ← Measure.pi_entry (fun a : Fin K => μ a.succ) b hs]
        exact congrArg (· * _) (measure_congr fun ω => by simp [others])

variable (P : Fin (K + 1) → Measure ℝ α) [∀ a, IsProbabilityMeasure (P a)] {A : Set α} {δ : ℝ}

private theorem measurable_samples (b : Fin K) (n m : Nat) :
    Measurable fun ω : Fin (K + 1) → Nat → α => (initial n (ω b.succ), initial m (ω 0)) :=
  ((measurable_initial n).comp (measurable_pi_apply _)).prodMk
    ((measurable_initial m).comp (measurable_pi_apply _))

private theorem map_samples (b : Fin K) (n m : Nat) :
    (Measure.pi fun a => (P a).seq).map (fun ω => (initial n (ω b.succ), initial m (ω 0))) =
      ((P b.succ).iid n).prod ((P 0).iid m) := by
  refine Measure.eq_prod fun s t hs ht => ?_
  rw [Measure.map_apply (measurable_samples b n m) (hs.prod ht), ← Measure.map_initial_seq,
    ← Measure.map_initial_seq, Measure.map_apply (measurable_initial n) hs,
    Measure.map_apply (measurable_initial m) ht]
  exact pi_entry_and_zero (fun a => (P a).seq) b (measurable_initial n hs) (measurable_initial m ht)

theorem withProbability_plausibleRates (hA : MeasurableSet A) (hδ : 0 < δ) (n : Fin (K + 1) → Nat) :
    WithProbability (Measure.pi fun a => (P a).seq) (1 - δ) fun ω =>
      PlausibleRates δ n (fun a => countIn A (initial (n a) (ω a))) fun a => (P a).real A := by
  have each (b : Fin K) := withProbability_plausiblePair (P := P b.succ) (Q := P 0)
    (a := δ / (2 * K)) hA hA (by positivity) (n b.succ) (n 0)
  simp only [← map_samples] at each
  refine (WithProbability.forall_fin fun b => (each b).of_map (measurable_samples b _ _)).of_le ?_
  by_cases none : (K : ℝ) = 0
  · rw [none]
    linarith
  · exact le_of_eq (by deduce [none])

end Formal
