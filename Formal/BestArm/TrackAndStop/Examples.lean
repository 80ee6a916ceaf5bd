module

public import Formal.BestArm.Examples
public import Formal.BestArm.Strategy.Results
public import Formal.BestArm.TrackAndStop.Results
public import Formal.Foundation.Interval.Tactic

/-!
# Track-and-Stop: examples

D-tracking runs for any targets, and Track-and-Stop both stops and is right. It is also the witness
for the lower bound.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic ExpFamily

variable {ℝ : Type} [Reals ℝ]

/-- **Witness** (D-tracking). For any targets, `nextArm` gives counts that track them for ever. With
the targets $(0.7, 0.3, 0)$ after $20$ draws, it picks the second arm at the counts $(14, 3, 3)$,
where that arm lags, and is forced to the third at $(15, 3, 2)$. -/
theorem tracking_witness {K : Nat} [NeZero K] (v : Nat → Fin K → ℝ) :
    (∃ N, ∀ t, IsTracking v N t) ∧
    nextArm 20 #v[14, 3, 3].get #v[(7 / 10 : Rat), 3 / 10, 0].get = 1 ∧
    nextArm 20 #v[15, 3, 2].get #v[(7 / 10 : Rat), 3 / 10, 0].get = 2 :=
  ⟨⟨Nat.rec (fun _ => 0) fun r n b => n b + if nextArm r n (v r) = b then 1 else 0,
    fun _ => ⟨fun _ => rfl, fun r _ => ⟨_, urgency_le_nextArm r _ (v r), fun _ => rfl⟩⟩⟩,
    by decide +kernel⟩

private theorem tenth_mem : (1 / 10 : ℝ) ∈ Ioc 0 1 := by constructor <;> deduce

private theorem meanTime_ne_top {K : Nat} [NeZero K] (F : ExpFamily ℝ) {μ : Fin K → ℝ} {i : Fin K}
    (hK : 2 ≤ K) (hμ : IsModel F μ) (best : IsBestArm μ i) :
    (trackAndStop F (threshold K (1 / 10))).meanTime F μ ≠ ∞ :=
  have ⟨_, bound⟩ := trackAndStop_optimal F hK (isSlow_threshold hK) hμ best 1 zero_lt_one
  ne_top_of_le ofReal_ne_top (bound _ tenth_mem)

/-- **Witness** (Track-and-Stop answers). In the Bernoulli model $(0.5, 0.45, 0.45, 0.4)$ at
$\delta = 0.1$, Track-and-Stop has a finite expected time, and names the first arm with probability
at least $0.9$. So it is not correct by keeping silent. -/
theorem track_and_stop_witness :
    let μ : Fin 4 → ℝ := tiedMeans
    let s : Strategy ℝ 4 := trackAndStop bernoulli (threshold 4 (1 / 10))
    IsModel bernoulli μ ∧ IsBestArm μ 0 ∧ s.meanTime bernoulli μ ≠ ∞ ∧
      ofReal (1 - 1 / 10) ≤ s.answerProb bernoulli μ 0 := by
  obtain ⟨model, -, -, best, -⟩ := sorted_with_tie_witness (ℝ := ℝ)
  have finite := meanTime_ne_top bernoulli (by decide) model best
  exact ⟨model, best, finite, Strategy.le_answerProb _ finite (le_of_lt tenth_mem.1) tenth_mem.2
    (trackAndStop_correct bernoulli (by decide) tenth_mem.1 tenth_mem.2 _ 0 model best)⟩

/-- **Witness** (the lower bound). For Gaussian arms with $\sigma = 1$, Track-and-Stop is correct at
$\delta = 0.1$. For the means $(1, 0)$ its expected time is finite, and by Theorem 1 at least
$14$. -/
theorem lower_bound_witness :
    let F := gaussian (1 : ℝ) zero_lt_one
    let μ : Fin 2 → ℝ := fun a => if a = 0 then 1 else 0
    let s : Strategy ℝ 2 := trackAndStop F (threshold 2 (1 / 10))
    IsModel F μ ∧ IsBestArm μ 0 ∧ IsCorrect F s (1 / 10) ∧ ofReal 14 ≤ s.meanTime F μ ∧
      s.meanTime F μ ≠ ∞ := by
  intro F μ s
  have model : IsModel F μ := fun _ => mem_gaussian_meanSpace _ _
  have best : IsBestArm μ 0 := fun a other => by simpa [μ, other] using zero_lt_one
  have correct := trackAndStop_correct F (Nat.le_refl 2) tenth_mem.1 tenth_mem.2
  refine ⟨model, best, correct, ?_, meanTime_ne_top F (Nat.le_refl 2) model best⟩
  calc ofReal 14
    _ ≤ ofReal (characteristicTime F μ * ((1 - 2 * (1 / 10)) * log ((1 - 1 / 10) / (1 / 10)))) := by
      refine ofReal_le_ofReal ?_
      rw [two_arms_witness.2]
      interval
    _ ≤ s.meanTime F μ :=
      sample_complexity_lower_bound F s (Nat.le_refl 2) tenth_mem.1 (by norm_num) correct model best

end BestArm
