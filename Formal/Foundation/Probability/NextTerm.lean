module

public import Formal.Foundation.Measure.LawOn
public import Formal.Foundation.Probability.InfinitePi

/-!
# The next term of an independent sequence

Under `Measure.infinitePi`, the term `n` is independent of every event that the terms before it
decide.
-/

@[expose] public section

namespace Formal

variable {ℝ α : Type} [Reals ℝ] {mα : MeasurableSpace α} {n : Nat} {μ : Nat → Measure ℝ α}
  [∀ i, IsProbabilityMeasure (μ i)] {C : Set α}

private theorem lawOn_initial (hC : MeasurableSet C) :
    (Measure.infinitePi μ).lawOn {x | x n ∈ C} (initial n) =
      μ n C • Measure.pi fun i : Fin n => μ i := by
  have : IsFiniteMeasure (μ n C • Measure.pi fun i : Fin n => μ i) :=
    ⟨by simpa [Measure.smul_apply _ .univ] using measure_ne_top⟩
  refine (Measure.ext_of_box fun s hs => ?_).symm
  have box := Measure.infinitePi_box (μ := μ) (s := fun i : Fin (n + 1) => Fin.lastCases C s i)
    (Fin.lastCases (by simpa using hC) (by simpa using hs))
  rw [prod_castSucc] at box
  simp only [Fin.lastCases_castSucc, Fin.lastCases_last, Fin.val_castSucc, Fin.val_last] at box
  rw [Measure.smul_apply _ (.box hs), Measure.pi_box hs, mul_comm, ← box,
    Measure.lawOn_apply (G := {x : Nat → α | x n ∈ C}) (measurable_seq_apply n hC)
      (measurable_initial n) (.box hs)]
  refine measure_congr fun x => ⟨fun all => ⟨?_, fun i => ?_⟩, fun ⟨last, rest⟩ => ?_⟩
  · simpa using all (Fin.last n)
  · simpa [initial] using all i.castSucc
  · exact Fin.lastCases (by simpa using last) (by simpa [initial] using rest)

theorem Measure.infinitePi_and_term {G : Set (Nat → α)} (hG : MeasurableSet G)
    (decided : ∀ x y : Nat → α, (∀ i < n, x i = y i) → x ∈ G → y ∈ G) (hC : MeasurableSet C) :
    Measure.infinitePi μ {x | x ∈ G ∧ x n ∈ C} = Measure.infinitePi μ G * μ n C := by
  obtain ⟨c, -⟩ := (AE.of_forall (μ := μ 0) fun _ => trivial).exists
  let pad (z : Fin n → α) (i : Nat) := if h : i < n then z ⟨i, h⟩ else c
  have measurable : Measurable pad := measurable_seq fun i => by
    by_cases h : i < n
    · simpa only [pad, dif_pos h] using measurable_pi_apply _
    · simpa only [pad, dif_neg h] using measurable_const
  have same (x : Nat → α) : x ∈ G ↔ pad (initial n x) ∈ G :=
    ⟨decided _ _ fun i h => by simp [pad, h, initial],
      decided _ _ fun i h => by simp [pad, h, initial]⟩
  have law := congrArg (· (pad ⁻¹' G)) (lawOn_initial (μ := μ) (n := n) hC)
  simp only [Measure.smul_apply _ (measurable hG), ← Measure.infinitePi_initial (measurable hG),
    Measure.lawOn_apply (G := {x : Nat → α | x n ∈ C}) (measurable_seq_apply n hC)
      (measurable_initial n) (measurable hG)] at law
  rw [measure_congr (s := G) (t := initial n ⁻¹' (pad ⁻¹' G)) same, mul_comm, ← law]
  exact measure_congr fun x => and_comm.trans (and_congr_right fun _ => same x)

end Formal
