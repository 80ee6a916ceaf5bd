module

public import Formal.Foundation.Probability.NextTerm
public import Formal.Foundation.Statistics.Bandit.Runs.Law

/-!
# A run from a table of rewards

Draw in advance an independent reward for each time `t` and arm `a`, as the term `t * K + a` of a
sequence. A rule that reads off the entries it asks for is then running in the textbook's sense.
-/

@[expose] public section

namespace Formal.Bandit

open Set ENNReal

variable {ℝ : Type} {K t : Nat} (rule : (t : Nat) → History ℝ K t → Move K)

private def play : (t : Nat) → (Nat → ℝ) → History ℝ K t
  | 0, _ => Fin.elim0
  | t + 1, ω =>
    Fin.cons ((rule t (play t ω)).arm, ω (t * K + (rule t (play t ω)).arm)) (play t ω)

private theorem play_congr {x y : Nat → ℝ} (same : ∀ i < t * K, x i = y i) :
    play rule t x = play rule t y := by
  induction t with
  | zero => rfl
  | succ t ih =>
    rw [Nat.succ_mul] at same
    rw [play, play, ih fun i less => same i (Nat.lt_add_right K less),
      same _ (Nat.add_lt_add_left (Fin.isLt _) _)]

private theorem historyOf_play (t : Nat) :
    historyOf (fun t ω => rule t (play rule t ω))
      (fun t ω => ω (t * K + (rule t (play rule t ω)).arm)) t = play rule t := by
  induction t with
  | zero => rfl
  | succ t ih => exact funext fun ω => by rw [historyOf, ih, play]

variable [Reals ℝ]

private theorem measurable_entry {arm : (Nat → ℝ) → Fin K} (measurable : Measurable arm) (n : Nat) :
    Measurable fun ω : Nat → ℝ => ω (n + arm ω) :=
  (Measurable.sum fun a : Fin K => .ite (measurable.measurableSet_fin (a = ·))
    (measurable_seq_apply (n + a)) measurable_const).congr
    fun ω => sum_ite_eq (arm ω) fun a => ω (n + a)

variable (measurable : ∀ t move, MeasurableSet {h | rule t h = move})
include measurable

private theorem measurable_play : ∀ t, Measurable (play rule t)
  | 0 => measurable_const
  | t + 1 =>
    have arm := (measurable_arm (measurable t)).comp (measurable_play t)
    (arm.prodMk (measurable_entry arm _)).finCons (measurable_play t)

theorem exists_isRun_ofRule [NeZero K] (ν : Bandit ℝ K) :
    ∃ A X, IsRun ν (.ofRule rule measurable)
      (Measure.infinitePi fun n => ν.law (Fin.ofNat K n)) A X := by
  have history := measurable_play rule measurable
  have moves (t : Nat) (move : Move K) : MeasurableSet {ω | rule t (play rule t ω) = move} :=
    history t (measurable t move)
  have chance (P : Measure ℝ (Nat → ℝ)) {G : Set (Nat → ℝ)} (hG : MeasurableSet G) (t : Nat)
      (move : Move K) : P {ω | ω ∈ G ∧ rule t (play rule t ω) = move} = ∫⁻ ω, G.indicator
        (fun ω => ofReal (if rule t (play rule t ω) = move then 1 else 0)) ω ∂P := by
    rw [← lintegral_indicator_one (hG.mem.and (moves t move))]
    exact lintegral_congr fun ω => by
      by_cases inside : ω ∈ G <;> by_cases made : rule t (play rule t ω) = move <;> simp [*]
  refine ⟨fun t ω => rule t (play rule t ω), _, moves,
    fun t => measurable_entry (measurable_arm (moves t)) (t * K), fun t a E B hE hB => ?_,
    fun t j E hE => ?_⟩
  all_goals
    have seen := (measurableSet_lasts moves t).inter (history t hE)
    rw [historyOf_play]
  · have next := Measure.infinitePi_and_term (μ := fun n => ν.law (Fin.ofNat K n))
      (n := t * K + a) (seen.mem.and (moves t (.draw a))) (fun x y same => ?_) hB
    · rw [chance _ seen, show Fin.ofNat K (t * K + a) = a by
        ext; simp [Nat.mod_eq_of_lt]] at next
      refine Eq.trans (measure_congr fun ω => ?_) next
      by_cases made : rule t (play rule t ω) = .draw a <;> simp [made, Move.arm]
    · have past {r : Nat} (le : r ≤ t) : play rule r x = play rule r y := play_congr rule
        fun i less => same i
          (Nat.lt_add_right _ (Nat.lt_of_lt_of_le less (Nat.mul_le_mul_right K le)))
      rintro ⟨⟨long, inside⟩, made⟩
      rw [mem_preimage] at inside
      rw [past (Nat.le_refl t)] at inside made
      refine ⟨⟨fun r less => ?_, inside⟩, made⟩
      simpa only [past (Nat.le_of_lt less)] using long r less
  · exact chance _ seen t _

end Formal.Bandit
