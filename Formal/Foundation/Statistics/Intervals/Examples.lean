module

public import Formal.Foundation.Probability.Uniform
public import Formal.Foundation.Statistics.Intervals.Results

/-!
# Exact intervals: witnesses

Each theorem applies to the uniform distribution, and each region is narrow enough to say something.
-/

@[expose] public section

namespace Formal

open Tactic

variable (ℝ : Type) [Reals ℝ]

private theorem measurableSet_below {ℝ : Type} [Reals ℝ] (t : ℝ) : MeasurableSet {x : ℝ | x ≤ t} :=
  measurableSet_le measurable_id measurable_const

open Classical in
/-- **Witness** (a rare stratum). Split the uniform distribution at $0.01$. In 100 draws the lower
stratum is often missing, and the upper one then gets the whole level. At 95%, the rate of
$x \le 0.5$ in each stratum that occurs lies in its exact binomial interval. -/
theorem strata_witness :
    let σ (x : ℝ) : Bool := x ∈ {x : ℝ | x ≤ 0.01}
    WithProbability ((uniform ℝ).iid 100) (1 - 0.05) fun z => ∀ g ∈ occurring fun i => σ (z i),
      PlausibleRate ((0.05 : ℝ) / (occurring fun i => σ (z i)).length / 2)
        (countIn {x | σ x = g} z) (countIn {x | x ≤ 0.5} (subsample {x | σ x = g} z))
        (((uniform ℝ).cond {x | σ x = g}).real {x | x ≤ 0.5}) := by
  intro σ
  exact strata_coverage (uniform ℝ) (σ := σ) (measurableSet_decide_mem (measurableSet_below _))
    (fun g a m z => PlausibleRate (a / 2) m (countIn {x | x ≤ 0.5} z)
      (((uniform ℝ).cond {x | σ x = g}).real {x | x ≤ 0.5}))
    (fun _ a m pos _ => (withProbability_plausibleRate (measurableSet_below _) (a := a / 2)
      (by positivity) m).of_le (by linarith)) (by norm_num) (by norm_num) 100

/-- **Witness** (two rates). The rates $0.4$ and $0.1$ are covered. After 40 successes in 100
against 10 in 100, every plausible pair at 95% has a difference of at least $0.11$. -/
theorem two_rates_witness :
    (WithProbability (((uniform ℝ).iid 100).prod ((uniform ℝ).iid 100)) (1 - 2 * 0.025) fun w =>
      PlausiblePair (0.025 : ℝ) 100 (countIn {x | x ≤ 0.4} w.1) 100 (countIn {x | x ≤ 0.1} w.2)
        0.4 0.1) ∧
    ∀ p q, PlausiblePair (0.025 : ℝ) 100 40 100 10 p q → 0.11 ≤ p - q := by
  constructor
  · simpa only [uniform_real_le (a := (0.4 : ℝ)) (by norm_num),
      uniform_real_le (a := (0.1 : ℝ)) (by norm_num)] using two_rates_coverage (uniform ℝ)
        (uniform ℝ) (measurableSet_below 0.4) (measurableSet_below 0.1) (by norm_num) 100 100
  · intro p q plausible
    simpa only [ratCast_ofScientific] using PlausiblePair.le_sub (a := 0.025) (lower := 0.11)
      (S := ⟨⟨1, 1000⟩, ⟨1, 1000⟩, 0.0038, [(0.272, 0), (0.319, 0.158), (1, 0.207)]⟩)
      (by rwa [ratCast_ofScientific]) (by decide +kernel)

/-- **Witness** (a gain). Two overlapping events are covered. After 30 wins and 5 losses in 200
rows, every plausible gain at 95% is at least $0.035$. -/
theorem paired_gain_witness :
    (let A := {x : ℝ | x ≤ 0.9}; let B := {x : ℝ | x ≤ 0.2}ᶜ
    WithProbability ((uniform ℝ).iid 200) (1 - 2 * 0.025) fun z => PlausibleGain 0.025 200
      (countIn (A ∩ Bᶜ) z) (countIn (B ∩ Aᶜ) z) ((uniform ℝ).real A - (uniform ℝ).real B)) ∧
    ∀ g, PlausibleGain (0.025 : ℝ) 200 30 5 g → 0.035 ≤ g := by
  refine ⟨paired_gain_coverage _ (measurableSet_below _) (measurableSet_below _).compl
    (by norm_num) 200, fun g plausible => ?_⟩
  simpa only [ratCast_ofScientific] using GainNotTooLow.le (a := 0.025) (lower := 0.035)
    (S := ⟨⟨1, 1000⟩, ⟨1, 1000⟩, 0.0038, [(0.0897, 0), (0.111, 0.058), (1, 0.0833)]⟩)
    (by rw [ratCast_ofScientific]; exact plausible.1) (by decide +kernel)

/-- **Witness** (an area). The chance that one uniform draw exceeds another is covered. If the
smaller sample has 1000 draws and the mean over pairs is $0.9$, then every plausible mean at 95% is
at least $0.872$. -/
theorem pair_mean_witness :
    (let h (x y : ℝ) : ℝ := if y < x then 1 else 0
    WithProbability (((uniform ℝ).iid 1000).prod ((uniform ℝ).iid 3000)) (1 - 2 * 0.025) fun w =>
      PlausibleByChernoff 0.025 1000 (pairMean h w.1 w.2)
        (∫ p, h p.1 p.2 ∂(uniform ℝ).prod (uniform ℝ))) ∧
    ∀ θ, PlausibleByChernoff (0.025 : ℝ) 1000 0.9 θ → 0.872 ≤ θ := by
  refine ⟨pair_mean_coverage _ _ (h := fun x y : ℝ => if y < x then 1 else 0) (by measurability)
    (fun x y => by split <;> norm_num) (by norm_num) (by norm_num) 1000 3000, fun θ plausible => ?_⟩
  simpa only [ratCast_ofScientific] using PlausibleByChernoff.le (a := 0.025) (u := 0.9)
    (lower := 0.872) (t := 0.276) (by rwa [ratCast_ofScientific, ratCast_ofScientific])
    (by decide +kernel)

/-- **Witness** (a million trials). In blocks of 100 terms, the kernel shows that at the rate $0.2$
the chance of at most 199,200 successes in a million is at most $0.0232$. It is about $0.0228$. -/
theorem blocks_witness : binomialCDF 1000000 199200 (0.2 : ℝ) ≤ 0.0232 :=
  calc binomialCDF 1000000 199200 (0.2 : ℝ)
      ≤ BinomialBlocks.cdfBound ⟨100, 100000⟩ 1000000 199200 0.2 :=
        blocks_bound _ _ _ (by norm_num) (le_of_eq (ratCast_ofScientific ..))
    _ ≤ (0.0232 : Rat) := ratCast_le.2 (by decide +kernel)
    _ = 0.0232 := ratCast_ofScientific ..

end Formal
