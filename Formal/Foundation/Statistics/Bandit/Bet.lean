module

public import Formal.Foundation.Measure.Tactic
public import Formal.Foundation.Statistics.Bandit.Drift

/-!
# Bets on the arms of a bandit

A gambler bets on the rewards of one arm, and gains nothing on average (`BetsOn`). A draw moves only
one of two such bets on different arms, so their product is fair too, and rarely grows large
(`BetsOn.isRare_mul`). Most bets depend only on the number of rewards and their total (`IsBet`).
-/

@[expose] public section

namespace Formal

open Set ENNReal Bandit Tactic

variable {ℝ : Type} [Reals ℝ] {K : Nat}

/-- `W n x` is the wealth, after `n` rewards that total `x`, of a gambler who starts with at most
`1` and gains nothing on average if the rewards have the law `P`. -/
structure IsBet (P : Measure ℝ ℝ) (W : Nat → ℝ → ENNReal ℝ) : Prop where
  /-- The wealth is measurable. -/
  measurable : ∀ n, Measurable (W n)
  /-- It starts at `1` or less. -/
  start : W 0 0 ≤ 1
  /-- No reward raises it on average. -/
  step : ∀ n x, ∫⁻ y, W (n + 1) (x + y) ∂P ≤ W n x

variable {P : Measure ℝ ℝ} [IsProbabilityMeasure P] {ν : Bandit ℝ K}
  {a b : Fin K} {V W : Nat → ℝ → ENNReal ℝ}

/-- Keep the part `u` of the stake, and bet the rest. -/
theorem IsBet.hedge (bet : IsBet P W) {u v : ℝ} (hu : 0 ≤ u) (hv : 0 ≤ v) (whole : u + v = 1) :
    IsBet P fun n x => ofReal u + ofReal v * W n x where
  measurable n := measurable_const.add (measurable_const.mul (bet.measurable n))
  start :=
    calc ofReal u + ofReal v * W 0 0 ≤ ofReal u + ofReal v * 1 := by
          gcongr
          exact bet.start
      _ = 1 := by rw [mul_one, ← ofReal_add hu hv, whole, ofReal_one]
  step n x := by
    rw [lintegral_add measurable_const
      (measurable_const.mul ((bet.measurable _).comp (measurable_const.add measurable_id))),
      lintegral_const, measure_univ, mul_one, lintegral_ofReal_mul]
    gcongr _ + _ * ?_
    exact bet.step n x

namespace Bandit

variable {f g : (t : Nat) → History ℝ K t → ENNReal ℝ} {δ : ℝ}

/-- `f` is the wealth of a gambler who starts with at most `1`, and bets fairly on the arm `a`. -/
structure BetsOn (ν : Bandit ℝ K) (a : Fin K) (f : (t : Nat) → History ℝ K t → ENNReal ℝ) :
    Prop where
  /-- The wealth is measurable. -/
  measurable : ∀ t, Measurable (f t)
  /-- It starts at `1` or less. -/
  start : f 0 Fin.elim0 ≤ 1
  /-- No draw of the arm raises it on average. -/
  step : ∀ t h, afterDraw ν (f (t + 1)) h a ≤ f t h
  /-- No draw of another arm changes it. -/
  idle : ∀ t h b x, b ≠ a → f (t + 1) (Fin.cons (b, x) h) = f t h

/-- A bet on the count and the total of an arm. -/
theorem _root_.Formal.IsBet.betsOn (bet : IsBet (ν.law a) W) :
    BetsOn ν a fun _ h => W (count h a) (total h a) where
  measurable _ := measurable_of_count a fun n => (bet.measurable n).comp (measurable_total a)
  start := bet.start
  step t h := by simpa [afterDraw, count_cons, total_cons] using bet.step (count h a) (total h a)
  idle t h b x other := by simp [count_cons, total_cons, other]

/-- A bet on one arm is a fair process. -/
theorem BetsOn.isFair (bet : BetsOn ν a f) : IsFair ν f where
  measurable := bet.measurable
  step t h b := by
    by_cases drawn : b = a
    · exact drawn ▸ bet.step t h
    · exact le_of_eq (afterDraw_of_const fun x => bet.idle t h b x drawn)

/-- A draw moves only one of two bets on different arms, so their product is fair. -/
theorem BetsOn.isFair_mul (first : BetsOn ν a f) (second : BetsOn ν b g) (distinct : a ≠ b) :
    IsFair ν fun t h => f t h * g t h where
  measurable t := (first.measurable t).mul (second.measurable t)
  step t h c := by
    by_cases drawn : c = b
    · subst drawn
      simp only [afterDraw, first.idle t h c _ distinct.symm]
      rw [lintegral_const_mul _ ((second.measurable _).comp (measurable_cons_reward c h))]
      exact ENNReal.mul_le_mul (le_refl _) (second.step t h)
    · simp only [afterDraw, second.idle t h c _ drawn]
      rw [lintegral_mul_const _ ((first.measurable _).comp (measurable_cons_reward c h))]
      exact ENNReal.mul_le_mul (first.isFair.step t h c) (le_refl _)

/-- Two bets on different arms rarely multiply to `1 / δ`. -/
theorem BetsOn.isRare_mul (first : BetsOn ν a f) (second : BetsOn ν b g) (distinct : a ≠ b)
    (hδ : 0 < δ) : IsRare ν (fun t h => ofReal (1 / δ) ≤ f t h * g t h) δ :=
  (first.isFair_mul second distinct).isRare
    (by simpa using ENNReal.mul_le_mul first.start second.start) hδ fun _ _ => id

/-- The union bound over the arms other than `i`. -/
theorem isRare_exists_ne {B : Fin K → (t : Nat) → History ℝ K t → Prop} {i : Fin K} (hδ : 0 ≤ δ)
    (rare : ∀ a, a ≠ i → IsRare ν (B a) δ) :
    IsRare ν (fun t h => ∃ a, a ≠ i ∧ B a t h) ((K - 1) * δ) := by
  refine (isRare_exists (B := fun a t h => a ≠ i ∧ B a t h)
    (δ := fun a => if a = i then 0 else δ) (fun a => ?_) fun a => ?_).mono
    (fun _ _ => id) (by rw [sum_ite_const, zero_add]; exact le_refl _)
  · split
    · exact le_refl 0
    · exact hδ
  · split
    · exact isRare_of_never fun _ _ hB => hB.1 ‹_›
    · exact (rare a ‹_›).mono (fun _ _ => And.right) (le_refl _)

end Bandit

end Formal
