module

public import Formal.Certificate.Linear.Tally
public import Formal.Wasserstein.Affine.Programs

/-!
# A ramp that bounds the worst risk over a Wasserstein ball

Nothing is sorted. A hint names the distance `t` of the dearest row that the budget buys, and weak
duality at the multiplier `1 / t` bounds the worst risk by `ε / t` plus the mean of a ramp, which
falls from `1` at the margin `0` to `0` at the margin `t ‖β‖`. A tally gives that mean.
-/

@[expose] public section

namespace Formal.Certificate

open ENNReal Tactic Wasserstein

/-- A hint: where the ramp ends. -/
structure Ramp where
  /-- The distance that it spans. -/
  t : Rat
  /-- The margin at which it ends, in fixed point. -/
  span : Rat
  /-- That margin, rounded up. -/
  reach : Nat

/-- The ramp, with this tally of `n` rows, shows a worst risk of at most `v`. The dual norm of the
weights is at most `norm`, and `unit` units of a margin make `1`. -/
structure Ramp.Accepts (r : Ramp) (κ ε norm : Rat) (unit n : Nat) (tally : Tally) (v : Rat) :
    Prop where
  /-- The distance is positive, and no more than the cost of a flip. -/
  distance : 0 < r.t ∧ r.t ≤ κ
  /-- A row at the end of the ramp is that far from an error. -/
  long : 0 < r.span ∧ r.t * norm * unit ≤ r.span
  /-- `reach` is `span`, rounded up. -/
  rounded : r.span ≤ r.reach ∧ r.reach ≤ r.span + 1
  /-- The bound of weak duality is at most `v`. -/
  bound : ε / r.t + (tally.count - tally.sum / r.span) / n ≤ v

instance {r : Ramp} {κ ε norm v : Rat} {unit n : Nat} {tally : Tally} :
    Decidable (r.Accepts κ ε norm unit n tally v) :=
  decide_conditions [distance, long, rounded, bound]

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {β : Dual ℝ V} {b : ℝ} {n : Nat}

/-- A row whose clearance is the share `θ` of the span costs that share of the distance. -/
private theorem le_cost {κ t span unit θ : ℝ} {z : V × Bool} (ht : 0 < t) (flip : t ≤ κ)
    (hu : 0 < unit) (hs : 0 < span) (long : t * β.opNorm * unit ≤ span) (hθ : 0 < θ)
    (share : θ ≤ 1) (clear : θ * span ≤ unit * affineMargin β b z) :
    θ ≤ 1 / t * affineCost κ β b z := by
  have far : θ * t ≤ affineCost κ β b z := by
    refine le_affineCost (by nlinarith only [share, ht, flip]) (not_le.1 fun wrong => ?_)
      (le_of_mul_le_mul_left ?_ hu)
    · linarith only [clear, mul_pos hθ hs, mul_le_mul_of_nonneg_left wrong (le_of_lt hu)]
    · calc unit * (θ * t * β.opNorm)
        _ = θ * (t * β.opNorm * unit) := by ring
        _ ≤ θ * span := by gcongr
        _ ≤ unit * affineMargin β b z := clear
  calc θ
    _ = 1 / t * (θ * t) := by deduce [ne_of_gt ht]
    _ ≤ 1 / t * affineCost κ β b z := by gcongr

/-- The ramp lies above the hinge of weak duality. -/
private theorem hinge_le {κ t span unit : ℝ} {z : V × Bool} {c reach : Nat} (ht : 0 < t)
    (flip : t ≤ κ) (hu : 0 < unit) (hs : 0 < span) (long : t * β.opNorm * unit ≤ span)
    (above : span ≤ reach) (near : reach ≤ span + 1)
    (clear : c = 0 ∨ c ≤ unit * affineMargin β b z) :
    max (1 - 1 / t * affineCost κ β b z) 0 ≤
      (if c < reach then 1 else 0) - (if c < reach then (c : ℝ) else 0) / span := by
  by_cases zero : c = 0
  · have : 0 ≤ affineCost κ β b z := affineCost_nonneg (by linarith)
    have : 0 ≤ 1 / t * affineCost κ β b z := by positivity
    have counted : c < reach := natCast_lt (K := ℝ).1 (by rw [zero, natCast_zero]; linarith)
    rw [if_pos counted, if_pos counted, zero, natCast_zero, zero_div]
    exact max_le (by linarith) (by linarith)
  have clear := clear.resolve_left zero
  have : (0 : ℝ) < c := natCast_pos (Nat.pos_of_ne_zero zero)
  split
  next counted =>
    have : (c + 1 : ℝ) ≤ reach := by exact_mod_cast counted
    have share : c / span ≤ 1 := (div_le_iff hs).2 (by linarith)
    have dear := le_cost (b := b) (z := z) ht flip hu hs long (by positivity) share
      (by rwa [div_mul_cancel _ (ne_of_gt hs)])
    exact max_le (by linarith only [dear]) (by linarith only [share])
  next beyond =>
    have : (reach : ℝ) ≤ c := natCast_le.2 (Nat.le_of_not_lt beyond)
    have dear := le_cost (b := b) (z := z) ht flip hu hs long zero_lt_one (le_refl _) (by linarith)
    rw [zero_div]
    exact max_le (by linarith only [dear]) (by linarith only [])

/-- No risk is above `1`. -/
theorem worstRiskAffine_le_of_one_le {κ ε v : ℝ} {ξ : Fin n → V × Bool} (large : 1 ≤ v) :
    worstRiskAffine κ ε ξ β b ≤ ofReal v := iSup_le fun Q => iSup_le fun inside =>
  have := inside.1
  calc Q _
    _ ≤ 1 := prob_le_one
    _ ≤ ofReal v := by simpa using ofReal_le_ofReal large

/-- A ramp that is accepted bounds the worst risk. -/
theorem Ramp.Accepts.sound {r : Ramp} {κ ε norm v : Rat} {unit : Nat} {tally : Tally}
    {ξ : Fin n → V × Bool} (accepted : r.Accepts κ ε norm unit n tally v) (hε : 0 ≤ ε)
    (hu : 0 < unit) (bounded : β.opNorm ≤ norm)
    (tallied : tally.Of unit r.reach fun i => affineMargin β b (ξ i)) :
    (0 : ℝ) ≤ v ∧ worstRiskAffine (κ : ℝ) ε ξ β b ≤ ofReal (v : ℝ) := by
  obtain ⟨⟨ht, flip⟩, ⟨hs, long⟩, ⟨above, near⟩, bound⟩ := accepted
  obtain ⟨c, clear, count, total⟩ := tallied
  simp only [← ratCast_le (K := ℝ), ← ratCast_lt (K := ℝ), ratCast_zero, ratCast_one, ratCast_add,
    ratCast_sub, ratCast_mul, ratCast_div, ratCast_natCast] at ht flip hs long above near bound hε
  have hu : (0 : ℝ) < unit := natCast_pos hu
  have hκ : (0 : ℝ) ≤ κ := by linarith only [ht, flip]
  have long : r.t * β.opNorm * unit ≤ (r.span : ℝ) :=
    calc r.t * β.opNorm * unit
      _ ≤ (r.t * norm * unit : ℝ) := by gcongr
      _ ≤ r.span := long
  have dual : 1 / r.t * ε + 1 / n * ∑ i, max (1 - 1 / r.t * affineCost (κ : ℝ) β b (ξ i)) 0 ≤
      (v : ℝ) :=
    calc 1 / r.t * ε + 1 / n * ∑ i, max (1 - 1 / r.t * affineCost (κ : ℝ) β b (ξ i)) 0
      _ ≤ (1 / r.t * ε + 1 / n * (tally.count - tally.sum / r.span) : ℝ) := by
        rw [count, total, sum_div, ← sum_sub_distrib]
        gcongr 3 with i
        exact hinge_le ht flip hu hs long above near (clear i)
      _ = (ε / r.t + (tally.count - tally.sum / r.span) / n : ℝ) := by ring
      _ ≤ v := bound
  refine ⟨le_trans (by positivity) dual, iSup_le fun Q => iSup_le fun inside => ?_⟩
  have near := nearInMean_of_mem_ball hε inside
  calc Q {z | affineMargin β b z ≤ 0}
    _ ≤ _ := (isDistanceTo_affineCost hκ β b).measure_le near hκ
      (l := (1 / r.t : ℝ)) (by positivity)
    _ ≤ ofReal (v : ℝ) := ofReal_le_ofReal dual

end Formal.Certificate
