module

public import Formal.Certificate.Optimum.Defs
public import Formal.Foundation.Linear.Average

/-!
# From slopes to a bound on the gap

Lines below the losses of the rows add up to a minorant of the objective, quadratic in the weights
and linear in the intercept. The intercept is not penalised, so one minorant bounds nothing unless
its slope in the intercept is `0`. A mixture of two, at different intercepts, has that slope.
-/

@[expose] public section

namespace Formal.Certificate.Optimum

open Tactic
open scoped FinIndex

variable {ℝ : Type} [Reals ℝ] {n : Nat} {r b ε : ℝ}

/-- But for `ε`, the function `F` lies above its expansion at `(w, b)` with the gradient `(g, e)`
and the curvature `r` in the weights. -/
def Minorant (F : (Fin n → ℝ) → ℝ → ℝ) (r ε : ℝ) (w : Fin n → ℝ) (b : ℝ) (g : Fin n → ℝ) (e : ℝ) :
    Prop :=
  ∀ v c, F w b + g ⬝ᵥ (v - w) + e * (c - b) + r / 2 * normSq (v - w) - ε ≤ F v c

/-- Lines with the slopes `ρ` below the losses of the rows give a minorant of the objective. -/
theorem minorant_objective {L : Layout} {rows : List Nat} {w : Fin L.features → ℝ}
    {ρ : Fin rows.length → ℝ} (nonempty : 1 ≤ rows.length)
    (lines : ∀ (i : Fin rows.length) u,
      logisticLoss (labelSign (L.label rows[i]) * (w ⬝ᵥ L.point ℝ rows[i] + b)) +
        ρ i * (u - (w ⬝ᵥ L.point ℝ rows[i] + b)) - ε ≤
          logisticLoss (labelSign (L.label rows[i]) * u)) :
    Minorant (objective L rows r) r ε w b
      (r • w + vectorAverage (List.finRange _) fun i => ρ i • L.point ℝ rows[i])
      (average (List.finRange _) ρ) := fun v c => by
  have mean := average_le_average (l := List.finRange rows.length) fun i _ =>
    lines i (v ⬝ᵥ L.point ℝ rows[i] + c)
  have moved (i : Fin rows.length) :
      ρ i * (v ⬝ᵥ L.point ℝ rows[i] + c - (w ⬝ᵥ L.point ℝ rows[i] + b)) =
        (v - w) ⬝ᵥ ρ i • L.point ℝ rows[i] + (c - b) * ρ i := by
    rw [dot_smul, sub_dot]
    ring
  simp only [moved] at mean
  rw [average_sub, average_add, average_add, average_const_mul, ← dot_vectorAverage, dot_comm,
    average_const (List.ne_nil_of_mem (List.mem_finRange ⟨0, nonempty⟩))] at mean
  rw [objective, objective, ← average_finRange, ← average_finRange, add_dot, smul_dot, dot_sub w,
    normSq_sub, dot_comm w v, ← normSq]
  deduce [mean]

/-- Two minorants, at the intercepts `b` and `b + d`, bound the gain of a rival if the slope of
their mixture does not favour its intercept. -/
theorem Minorant.gain_le {F : (Fin n → ℝ) → ℝ → ℝ} {w g g' v : Fin n → ℝ} {e e' d θ c : ℝ}
    (here : Minorant F r ε w b g e) (there : Minorant F r ε w (b + d) g' e') (hr : 0 < r)
    (hθ : 0 ≤ θ) (small : θ ≤ 1) (level : ((1 - θ) * e + θ * e') * (c - b) = 0) :
    F w b - F v c ≤
      normSq ((1 - θ) • g + θ • g') / (2 * r) + θ * d * (e' - e) + (1 + θ) * ε := by
  have across := here w (b + d)
  rw [show w - w = 0 from funext fun _ => sub_self _, normSq, dot_zero, dot_zero] at across
  have complete (G h : Fin n → ℝ) : -(G ⬝ᵥ h) - r / 2 * normSq h ≤ normSq G / (2 * r) := by
    have square := normSq_nonneg (G + r • h)
    rw [normSq_add, normSq_smul, dot_smul] at square
    rw [le_div_iff (by sign)]
    linarith only [square]
  have square := complete ((1 - θ) • g + θ • g') (v - w)
  rw [add_dot, smul_dot, smul_dot] at square
  generalize normSq ((1 - θ) • g + θ • g') / (2 * r) = bound at square
  linarith only [square, level, mul_le_mul_of_nonneg_left (here v c) (sub_nonneg.2 small),
    mul_le_mul_of_nonneg_left (there v c) hθ, mul_le_mul_of_nonneg_left across hθ]

end Formal.Certificate.Optimum
