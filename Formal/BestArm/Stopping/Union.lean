module

public import Formal.BestArm.Stopping.Separation

/-!
# From bets to guarantees

Suppose that whenever an arm beats one that is no worse, two bets on them have together multiplied
their stake by `(K - 1) / δ`. A wrong declaration needs one of `K - 1` such wins, so it is rare.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Bandit Formal.Set Formal.ENNReal Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat} {F : ExpFamily ℝ} {β : Nat → Nat → ℝ} {L δ : ℝ}
  {μ : Fin K → ℝ} {i : Fin K}

/-- Whenever the first arm beats the second, the bets `V` and `W` on them multiply to `L`. -/
def Wins (F : ExpFamily ℝ) (β : Nat → Nat → ℝ) (L : ℝ) (V W : Nat → ℝ → ENNReal ℝ) : Prop :=
  ∀ n m x y, 0 < n → 0 < m → Separated F (β n m) n m x y → ofReal L ≤ V n x * W m y

/-- For any means `p ≤ q`, some bets win `L` whenever the first arm beats the second. -/
def HasBets (F : ExpFamily ℝ) (β : Nat → Nat → ℝ) (L : ℝ) : Prop :=
  ∀ p ∈ F.meanSpace, ∀ q ∈ F.meanSpace, p ≤ q →
    ∃ V W, IsBet (F.lawOfMean p) V ∧ IsBet (F.lawOfMean q) W ∧ Wins F β L V W

/-- `HasBets`, with one bet for each mean, whichever way its rewards deviate. -/
def HasTwoSidedBets (F : ExpFamily ℝ) (β : Nat → Nat → ℝ) (L : ℝ) : Prop :=
  ∃ W : ℝ → Nat → ℝ → ENNReal ℝ, ∀ p ∈ F.meanSpace,
    IsBet (F.lawOfMean p) (W p) ∧ ∀ q ∈ F.meanSpace, p ≤ q → Wins F β L (W p) (W q)

theorem HasTwoSidedBets.hasBets (bets : HasTwoSidedBets F β L) : HasBets F β L :=
  have ⟨W, hW⟩ := bets
  fun p hp q hq le => ⟨W p, W q, (hW p hp).1, (hW q hq).1, (hW p hp).2 q hq le⟩

private theorem Wins.of_declaresBy {V W : Nat → ℝ → ENNReal ℝ} (wins : Wins F β L V W) {t : Nat}
    {h : History ℝ K t} {a b : Fin K} (declares : DeclaresBy F β h a) (other : b ≠ a) :
    ofReal L ≤ V (count h a) (total h a) * W (count h b) (total h b) :=
  have beats := declares b other
  wins _ _ _ _ beats.count_pos.1 beats.count_pos.2 beats

theorem measurableSet_exists_declaresBy {t : Nat} (F : ExpFamily ℝ) (β : Nat → Nat → ℝ)
    (p : Fin K → Prop) : MeasurableSet {h : History ℝ K t | ∃ a, p a ∧ DeclaresBy F β h a} :=
  .exists_fin fun a => .and (.const _) (measurableSet_declaresBy F β a)

/-- A guarantee carries over to any higher threshold `γ t`. -/
theorem visitProb_declares_le {p : Fin K → Prop} {γ : Nat → ℝ}
    (rare : IsRare (F.bandit μ) (fun _ h => ∃ a, p a ∧ DeclaresBy F β h a) δ) (s : Strategy ℝ K)
    (higher : ∀ t n m, 0 < n → 0 < m → n + m ≤ t → β n m ≤ γ t) :
    s.visitProb F μ (fun t h => ∃ a, p a ∧ Declares F (γ t) h a) ≤ ofReal δ :=
  (rare.mono (B := fun t h => ∃ a, p a ∧ Declares F (γ t) h a)
    (fun t _ => Exists.imp fun _ => And.imp_right fun declares =>
      DeclaresBy.mono (γ := fun _ _ => γ t) declares (higher t)) (le_refl δ)).visitProb_le s
    fun t => measurableSet_exists_declaresBy F (fun _ _ => γ t) p

private theorem exists_ge_of_not_best {a : Fin K} (h : ¬IsBestArm μ a) :
    ∃ b, b ≠ a ∧ μ a ≤ μ b := by
  unfold IsBestArm at h
  push_neg at h
  exact h

variable (hK : 2 ≤ K) (hδ : 0 < δ)
include hK

theorem one_le_natCast_sub_one : (1 : ℝ) ≤ K - 1 := by
  have cast : ((2 : Nat) : ℝ) ≤ K := natCast_le.2 hK
  rw [natCast_ofNat] at cast
  deduce [cast]

theorem natCast_sub_one_pos : (0 : ℝ) < K - 1 := by
  linarith only [one_le_natCast_sub_one (ℝ := ℝ) hK]

include hδ

private theorem isRare_win {a b : Fin K} {V W : Nat → ℝ → ENNReal ℝ}
    (first : IsBet ((F.bandit μ).law a) V) (second : IsBet ((F.bandit μ).law b) W)
    (distinct : a ≠ b) : IsRare (F.bandit μ) (fun _ h =>
      ofReal ((K - 1) / δ) ≤ V (count h a) (total h a) * W (count h b) (total h b))
      (δ / (K - 1)) := by
  have pos := natCast_sub_one_pos (ℝ := ℝ) hK
  refine (first.betsOn.isRare_mul second.betsOn distinct (div_pos hδ pos)).mono
    (fun t h wins => ?_) (le_refl _)
  rwa [show 1 / (δ / (K - 1)) = (K - 1) / δ by deduce [ne_of_gt pos, ne_of_gt hδ]]

private theorem isRare_some_other {B : Fin K → (t : Nat) → History ℝ K t → Prop}
    (rare : ∀ a, a ≠ i → IsRare (F.bandit μ) (B a) (δ / (K - 1))) :
    IsRare (F.bandit μ) (fun t h => ∃ a, a ≠ i ∧ B a t h) δ := by
  have pos := natCast_sub_one_pos (ℝ := ℝ) hK
  exact (isRare_exists_ne (le_of_lt (div_pos hδ pos)) rare).mono (fun _ _ => id)
    (le_of_eq (mul_div_cancel _ (ne_of_gt pos)))

variable (hμ : IsModel F μ)
include hμ

private theorem HasBets.isRare_declares (bets : HasBets F β ((K - 1) / δ)) {a b : Fin K}
    (other : b ≠ a) (le : μ a ≤ μ b) :
    IsRare (F.bandit μ) (fun _ h => DeclaresBy F β h a) (δ / (K - 1)) := by
  obtain ⟨V, W, first, second, wins⟩ := bets _ (hμ a) _ (hμ b) le
  exact (isRare_win hK hδ first second other.symm).mono
    (fun _ _ declares => wins.of_declaresBy declares other) (le_refl _)

/-- Any other declared arm beats the top arm `i`. -/
theorem HasBets.isRare_other (bets : HasBets F β ((K - 1) / δ)) (top : ∀ a, μ a ≤ μ i) :
    IsRare (F.bandit μ) (fun _ h => ∃ a, a ≠ i ∧ DeclaresBy F β h a) δ :=
  isRare_some_other hK hδ fun a other => bets.isRare_declares hK hδ hμ other.symm (top a)

/-- Under a tie each of the `K` arms may be declared wrongly. -/
theorem HasBets.isRare_not_best (bets : HasBets F β ((K - 1) / δ)) :
    IsRare (F.bandit μ) (fun _ h => ∃ a, ¬IsBestArm μ a ∧ DeclaresBy F β h a)
      (K * (δ / (K - 1))) := by
  have nonneg := le_of_lt (div_pos hδ (natCast_sub_one_pos hK))
  rw [← sum_const]
  refine isRare_exists (fun _ => nonneg) fun a => ?_
  by_cases best : IsBestArm μ a
  · exact (isRare_of_never fun _ _ => id).mono (fun _ _ hB => hB.1 best) nonneg
  · obtain ⟨b, other, le⟩ := exists_ge_of_not_best best
    exact (bets.isRare_declares hK hδ hμ other le).mono (fun _ _ => And.right) (le_refl _)

/-- One pair of two-sided bets serves both directions of a tie. -/
theorem HasTwoSidedBets.isRare_not_best (bets : HasTwoSidedBets F β ((K - 1) / δ)) :
    IsRare (F.bandit μ) (fun _ h => ∃ a, ¬IsBestArm μ a ∧ DeclaresBy F β h a) δ := by
  obtain ⟨W, hW⟩ := bets
  obtain ⟨i, -, top⟩ := exists_max_image μ (p := fun _ => True)
    ⟨⟨0, Nat.zero_lt_of_lt hK⟩, trivial⟩
  refine (isRare_some_other (i := i) hK hδ fun a other =>
    isRare_win hK hδ (hW _ (hμ a)).1 (hW _ (hμ i)).1 other).mono ?_ (le_refl δ)
  rintro t h ⟨a, notBest, declares⟩
  by_cases same : a = i
  · subst same
    obtain ⟨b, other, le⟩ := exists_ge_of_not_best notBest
    refine ⟨b, other, ?_⟩
    rw [mul_comm]
    exact ((hW _ (hμ a)).2 _ (hμ b) le).of_declaresBy declares other
  · exact ⟨a, same,
      ((hW _ (hμ a)).2 _ (hμ i) (top a trivial)).of_declaresBy declares (Ne.symm same)⟩

end BestArm
