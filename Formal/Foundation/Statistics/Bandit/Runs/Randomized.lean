module

public import Formal.Foundation.Finite.Average
public import Formal.Foundation.Probability.Lottery
public import Formal.Foundation.Probability.Marginal
public import Formal.Foundation.Probability.NextTermIntegral
public import Formal.Foundation.Statistics.Bandit.Runs.Law

/-!
# A run of any strategy

For each time draw in advance, all independently, a uniform variable and a reward of each arm. The
uniform variable picks the move, with the weights that the strategy gives after the history so far,
and the move picks the reward.
-/

@[expose] public section

namespace Formal.Bandit

open Set ENNReal

variable {ℝ : Type} [Reals ℝ] {K t : Nat} (s : Strategy ℝ K)

/-! ## A move from a uniform variable -/

private def allMoves (K : Nat) : List (Move K) :=
  (List.finRange K).map .draw ++ (List.finRange K).map .answer

private theorem nodup_allMoves : (allMoves K).Nodup :=
  List.nodup_append.2 ⟨(List.nodup_finRange K).map _ (by simp),
    (List.nodup_finRange K).map _ (by simp), by simp⟩

private theorem sum_map_finRange {n : Nat} (f : Fin n → ℝ) :
    ((List.finRange n).map f).sum = ∑ i, f i := by
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [List.finRange_succ, List.map_cons, List.sum_cons, List.map_map, ih, sum_succ]
    rfl

private def weight (t : Nat) (h : History ℝ K t) : Move K → ℝ
  | .draw a => s.draw t h a
  | .answer j => s.answer t h j

private theorem measurable_weight : ∀ move, Measurable fun h => weight s t h move
  | .draw a => s.measurable_draw t a
  | .answer j => s.measurable_answer t j

include s in
/-- A strategy has a move to make, so there is an arm. -/
private theorem arms_pos : 0 < K := Nat.pos_of_ne_zero fun none => by
  subst none
  have total : (0 : ℝ) + 0 = 1 := s.sum_eq_one 0 Fin.elim0
  deduce [total]

/-- The move that the point `u` of `[0, 1]` picks after the history `h`. -/
private noncomputable def pick (t : Nat) (h : History ℝ K t) (u : ℝ) : Move K :=
  lottery (weight s t h) (.answer ⟨0, arms_pos s⟩) (allMoves K) u

private theorem measurableSet_pick {α : Type} [MeasurableSpace α] {H : α → History ℝ K t}
    {U : α → ℝ} (hH : Measurable H) (hU : Measurable U) (move : Move K) :
    MeasurableSet {x | pick s t (H x) (U x) = move} :=
  measurableSet_lottery (fun move => (measurable_weight s move).comp hH) hU

private theorem uniform_pick (h : History ℝ K t) (move : Move K) :
    uniform ℝ {u | pick s t h u = move} = ofReal (weight s t h move) := by
  refine uniform_lottery (fun | .draw a => s.draw_nonneg t h a | .answer j => s.answer_nonneg t h j)
    ?_ nodup_allMoves (by cases move <;> simp [allMoves])
  rw [allMoves, List.sum_map_append, List.map_map, List.map_map, sum_map_finRange,
    sum_map_finRange]
  exact s.sum_eq_one t h

/-! ## The run -/

/-- For each time, a point of `[0, 1]` and a reward of each arm. -/
private abbrev Luck (ℝ : Type) (K : Nat) := Nat → ℝ × (Fin K → ℝ)

private noncomputable def play : (t : Nat) → Luck ℝ K → History ℝ K t
  | 0, _ => Fin.elim0
  | t + 1, ω =>
    let a := (pick s t (play t ω) (ω t).1).arm
    Fin.cons (a, (ω t).2 a) (play t ω)

private noncomputable def moveAt (t : Nat) (ω : Luck ℝ K) : Move K :=
  pick s t (play s t ω) (ω t).1

private noncomputable def rewardAt (t : Nat) (ω : Luck ℝ K) : ℝ := (ω t).2 (moveAt s t ω).arm

private theorem historyOf_play (t : Nat) : historyOf (moveAt s) (rewardAt s) t = play s t := by
  induction t with
  | zero => rfl
  | succ t ih => exact funext fun ω => by rw [historyOf, ih, play]; rfl

private theorem play_congr (x y : Luck ℝ K) (same : ∀ i < t, x i = y i) :
    play s t x = play s t y := by
  induction t with
  | zero => rfl
  | succ t ih => rw [play, play, ih fun i _ => same i (by omega), same t (by omega)]

private theorem measurable_entry {arm : Luck ℝ K → Fin K} (measurable : Measurable arm) (t : Nat) :
    Measurable fun ω : Luck ℝ K => (ω t).2 (arm ω) :=
  (Measurable.sum fun a : Fin K => .ite (measurable.measurableSet_fin (a = ·))
    ((measurable_seq_apply t).snd.eval a) measurable_const).congr
    fun ω => sum_ite_eq (arm ω) (ω t).2

private theorem measurable_play : ∀ t, Measurable (play s t)
  | 0 => measurable_const
  | t + 1 =>
    have arm :=
      measurable_arm (measurableSet_pick s (measurable_play t) (measurable_seq_apply t).fst)
    (arm.prodMk (measurable_entry arm t)).finCons (measurable_play t)

private theorem measurableSet_moveAt (t : Nat) (move : Move K) :
    MeasurableSet {ω | moveAt s t ω = move} :=
  measurableSet_pick s (measurable_play s t) (measurable_seq_apply t).fst move

/-- The first `t` terms decide whether the run lasts until `t`, and its history. -/
private theorem isCylinder_past {E : Set (History ℝ K t)} (hE : MeasurableSet E) :
    IsCylinder t (lasts (moveAt s) t ∩ play s t ⁻¹' E) := by
  refine ⟨(measurableSet_lasts (measurableSet_moveAt s) t).inter (measurable_play s t hE),
    fun {x y} same ⟨long, inside⟩ => ⟨fun r less => ?_, ?_⟩⟩
  · rw [moveAt, ← play_congr s x y fun i _ => same i (by omega), ← same r less]
    exact long r less
  · rwa [mem_preimage, ← play_congr s x y same]

/-- Given the past, the move has its weight, and the rewards on offer are independent of it. -/
private theorem measure_moveAt (ρ : Measure ℝ (Fin K → ℝ)) [IsProbabilityMeasure ρ]
    {G : Set (Luck ℝ K)} (past : IsCylinder t G) (move : Move K) {C : Set (Fin K → ℝ)}
    (hC : MeasurableSet C) :
    ((uniform ℝ).prod ρ).seq {ω | ω ∈ G ∧ moveAt s t ω = move ∧ (ω t).2 ∈ C} =
      (∫⁻ ω, G.indicator (fun ω => ofReal (weight s t (play s t ω) move)) ω
        ∂((uniform ℝ).prod ρ).seq) * ρ C := by
  have step (h : History ℝ K t) : (uniform ℝ).prod ρ ({u | pick s t h u = move} ×ˢ C) =
      ofReal (weight s t h move) * ρ C := by
    rw [Measure.prod_prod (measurableSet_pick s measurable_const measurable_id move) hC,
      uniform_pick]
  rw [← lintegral_mul_const _
    (((measurable_weight s move).comp (measurable_play s t)).ofReal.indicator past.measurable)]
  refine (Measure.infinitePi_and_term_eq_lintegral past (measurable_play s t) (play_congr s)
    ((measurableSet_pick s measurable_fst measurable_snd.fst move).and
      (measurable_snd.snd hC))).trans (lintegral_congr fun ω => ?_)
  by_cases inside : ω ∈ G
  · rw [indicator_of_mem inside, indicator_of_mem inside]
    exact step _
  · rw [indicator_of_notMem inside, indicator_of_notMem inside, zero_mul]

/-- Every strategy has a run on the sequences of independent uniform variables and rewards. -/
theorem Strategy.exists_isRun (ν : Bandit ℝ K) :
    ∃ A X, IsRun ν s ((uniform ℝ).prod (Measure.pi fun a => ν.law a)).seq A X := by
  refine ⟨moveAt s, rewardAt s, measurableSet_moveAt s,
    fun t => measurable_entry (measurable_arm (measurableSet_moveAt s t)) t,
    fun t a E B hE hB => ?_, fun t j E hE => ?_⟩
  · have next := measure_moveAt s (.pi fun a => ν.law a) (isCylinder_past s hE) (.draw a)
      (measurable_pi_apply a hB)
    rw [Measure.pi_entry _ a hB] at next
    rw [historyOf_play]
    refine Eq.trans (measure_congr fun ω => ?_) next
    by_cases made : moveAt s t ω = .draw a <;> simp [rewardAt, made, Move.arm]
  · have next := measure_moveAt s (.pi fun a => ν.law a) (isCylinder_past s hE)
      (.answer j) .univ
    rw [measure_univ, mul_one] at next
    rw [historyOf_play]
    exact Eq.trans (measure_congr fun ω => by simp) next

end Formal.Bandit
