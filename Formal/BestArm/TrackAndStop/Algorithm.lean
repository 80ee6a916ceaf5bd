module

public import Formal.BestArm.Stopping.Union
public import Formal.BestArm.TrackAndStop.Continuity

/-!
# Track-and-Stop as a strategy

Its move is measurable, since the optimal weights are continuous on an open set and constant outside
it. It answers only a declared arm, so it is as correct as Chernoff's rule.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal

variable {ℝ : Type} [Reals ℝ] {K t : Nat} {F : ExpFamily ℝ}

private theorem measurable_optimalWeights (a : Fin K) :
    Measurable fun μ => optimalWeights F μ a := by
  by_cases hK : 2 ≤ K
  · exact measurable_of_nhdsPi (p := fun μ => IsModel F μ ∧ ∃ i, IsBestArm μ i) (c := 1 / K)
      (fun _ ⟨hμ, i, best⟩ => (eventually_isBestArm hμ best).mono fun _ h => ⟨h.1, i, h.2⟩)
      (fun _ ⟨hμ, _, best⟩ => hasLimit_optimalWeights hμ best hK a)
      fun _ outside => congrFun (optimalWeights_of_not outside) a
  · refine (measurable_const (b := 1)).congr fun μ => ?_
    exact (optimalWeights_mem_simplex (F := F) a.pos μ).2.symm.trans
      (sum_eq_single a fun b other => absurd (by omega) other)

theorem measurable_empiricalMeans : Measurable (empiricalMeans : History ℝ K t → _) :=
  measurable_pi fun a => (measurable_total a).div (measurable_count a)

variable [NeZero K]

open Classical in
theorem measurableSet_trackAndStopMove (F : ExpFamily ℝ) (β : Nat → Nat → Nat → ℝ) (t : Nat)
    (move : Move K) : MeasurableSet {h | trackAndStopMove F β t h = move} := by
  have urgent (a : Fin K) : Measurable fun h : History ℝ K t =>
      urgency t (count h) (optimalWeights F (empiricalMeans h)) a :=
    .ite (.exists_fin fun b => measurableSet_count b fun n => (2 * n + K) ^ 2 < 4 * t)
      (measurable_count a).neg ((measurable_const.mul
        ((measurable_optimalWeights a).comp measurable_empiricalMeans)).sub (measurable_count a))
  have drawn : MeasurableSet {h : History ℝ K t |
      .draw (nextArm t (count h) (optimalWeights F (empiricalMeans h))) = move} :=
    measurableSet_find? (p := fun a h => ∀ b,
        urgency t (count h) (optimalWeights F (empiricalMeans h)) b ≤
          urgency t (count h) (optimalWeights F (empiricalMeans h)) a)
      (fun a => (MeasurableSet.forall_fin fun b =>
      measurableSet_le (urgent b) (urgent a)).congr fun _ => by simp)
      (fun found => Move.draw (found.getD 0) = move) _
  have declared (q : Option (Fin K) → Prop) := measurableSet_find?
    (p := fun a (h : History ℝ K t) => decide (DeclaresBy F (β t) h a))
    (fun a => (measurableSet_declaresBy F (β t) a).congr fun _ => decide_eq_true_iff.symm) q
    (List.finRange K)
  refine ((declared (·.map Move.answer = some move)).or ((declared (· = none)).and drawn)).congr
    fun h => ?_
  simp only [mem_setOf, trackAndStopMove]
  cases (List.finRange K).find? fun a => DeclaresBy F (β t) h a <;> simp

/-- Track-and-Stop, whose threshold at time `t` for two arms with the counts `n` and `m` is
`β t n m`. -/
noncomputable def trackAndStopBy (F : ExpFamily ℝ) (β : Nat → Nat → Nat → ℝ) : Strategy ℝ K :=
  .ofRule (trackAndStopMove F β) (measurableSet_trackAndStopMove F β)

/-- Track-and-Stop, with the threshold `β t` at time `t`. -/
noncomputable def trackAndStop (F : ExpFamily ℝ) (β : Nat → ℝ) : Strategy ℝ K :=
  trackAndStopBy F fun t _ _ => β t

variable {β : Nat → Nat → Nat → ℝ} {h : History ℝ K t} {a : Fin K}

private theorem trackAndStopBy_answer (answers : (trackAndStopBy F β).answer t h a ≠ 0) :
    DeclaresBy F (β t) h a := by
  have move : trackAndStopMove F β t h = .answer a :=
    Classical.byContradiction fun other => answers (if_neg other)
  unfold trackAndStopMove at move
  split at move <;> cases move
  next found => simpa using List.find?_some found

theorem trackAndStopBy_draw (draws : (trackAndStopBy F β).draw t h a ≠ 0) :
    (∀ b, ¬DeclaresBy F (β t) h b) ∧
      nextArm t (count h) (optimalWeights F (empiricalMeans h)) = a := by
  have move : trackAndStopMove F β t h = .draw a :=
    Classical.byContradiction fun other => draws (if_neg other)
  unfold trackAndStopMove at move
  split at move <;> cases move
  next silent => exact ⟨by simpa using silent, rfl⟩

/-- Track-and-Stop is correct with any threshold at or above one that has bets. -/
theorem HasBets.isCorrect {γ : Nat → Nat → ℝ} {δ : ℝ} (bets : HasBets F γ ((K - 1) / δ))
    (hK : 2 ≤ K) (hδ : 0 < δ) (higher : ∀ t n m, 0 < n → 0 < m → n + m ≤ t → γ n m ≤ β t n m) :
    IsCorrect F (trackAndStopBy (K := K) F β) δ := by
  intro ν i hν best
  have top (a : Fin K) : ν a ≤ ν i := by
    by_cases same : a = i
    · exact le_of_eq (congrArg ν same)
    · exact le_of_lt (best a same)
  exact (bets.isRare_other hK hδ hν top).errorProb_le _ fun t _ j other answers =>
    ⟨j, other, (trackAndStopBy_answer answers).mono (higher t)⟩

end BestArm
