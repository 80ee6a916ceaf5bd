module

public import Formal.Certificate.Robustness.Defs
public import Formal.Certificate.Table.WeightNorm
public import Formal.Wasserstein.Affine.Programs

/-!
# The robustness certificate: its checker

The checker sorts nothing. A hint names the distance `t` of the dearest row that the budget buys,
and weak duality at the multiplier `1 / t` bounds the worst risk by `ε / t` plus the mean of a ramp
that falls from `1` at the margin `0` to `0` at the margin `t ‖β‖`.
-/

@[expose] public section

namespace Formal.Certificate.Robustness

open ENNReal Wasserstein
open scoped FinIndex

/-- A hint for one side. The ramp ends at `reach / fine`, in units of a margin's last place. -/
structure Ramp where
  /-- The distance that the ramp spans. -/
  t : Rat
  /-- Its height, in whole steps. -/
  reach : Nat
  /-- The steps that it falls for each unit of margin. -/
  fine : Nat

namespace Ramp

/-- The height of the ramp at a margin with the positive part `m`. -/
def height (r : Ramp) (m : Nat) : Nat := Nat.sub r.reach (Nat.mul r.fine m)

/-- Whether the ramp, with the total height `sum` over `n` rows, shows a worst risk of at most `v`.
The dual norm is at most `norm`, and a margin has `places` decimal places. -/
def shows (r : Ramp) (κ ε norm : Rat) (places n sum : Nat) (v : Rat) : Bool :=
  1 ≤ v || 0 < r.t && r.t ≤ κ && 0 < r.reach && 0 < r.fine &&
    r.t * norm * (r.fine * 10 ^ places : Nat) ≤ r.reach && ε / r.t + sum / (n * r.reach : Nat) ≤ v

end Ramp

/-- What is summed over the rows: their number, their excess, and the two ramps. -/
noncomputable def statistics (S : Scorer) (best worst : Ramp) : List (Nat → Nat) :=
  [fun _ => 1, S.excess, fun row => best.height (S.wrong row),
    fun row => worst.height (S.right row)]

/-- The checker, given the totals of the statistics. -/
def check (S : Scorer) (p : PNorm) (κ ε lower upper norm : Rat) (best worst : Ramp)
    (n low high : Nat) : Bool :=
  S.fits && S.model.dualNormAtMost p S.layout.features norm && 1 ≤ n && 0 ≤ κ && 0 ≤ ε &&
    best.shows κ ε norm (S.layout.places + S.model.places) n low (1 - lower) &&
    worst.shows κ ε norm (S.layout.places + S.model.places) n high upper

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {β : Dual ℝ V} {b U : ℝ} {r : Ramp}

/-- The ramp lies above the hinge of weak duality. -/
private theorem hinge_le {κ t : ℝ} {z : V × Bool} {m : Nat} (ht : 0 < t) (flip : t ≤ κ)
    (hU : 0 < U) (high : 0 < r.reach) (steep : t * β.opNorm * (r.fine * U) ≤ r.reach)
    (fine : 0 < r.fine) (value : (m : ℝ) = max (U * affineMargin β b z) 0) :
    max (1 - 1 / t * affineCost κ β b z) 0 ≤ r.height m / r.reach := by
  have hR : (0 : ℝ) < r.reach := natCast_pos high
  have hF : (0 : ℝ) < r.fine := natCast_pos fine
  obtain ⟨d, parts, short⟩ : ∃ d, r.height m + d = r.reach ∧ d ≤ r.fine * m :=
    ⟨min r.reach (r.fine * m), by simp only [Ramp.height, Nat.sub_eq, Nat.mul_eq]; omega⟩
  have small : (d : ℝ) ≤ r.reach := natCast_le.2 (parts ▸ Nat.le_add_left ..)
  rw [← natCast_inj (K := ℝ), natCast_add] at parts
  rw [← natCast_le (K := ℝ), natCast_mul, value] at short
  have dear : t * d / r.reach ≤ affineCost κ β b z := by
    by_cases wrong : affineMargin β b z ≤ 0
    · rw [max_eq_right (by simpa using mul_le_mul_of_nonneg_left wrong (le_of_lt hU))] at short
      rw [affineCost_of_nonpos wrong,
        le_antisymm (b := 0) (by simpa using short) (natCast_nonneg d)]
      simp
    have pos := not_le.1 wrong
    rw [max_eq_left (le_of_lt (mul_pos hU pos))] at short
    refine le_affineCost ((div_le_iff hR).2 ?_) pos ?_
    · exact mul_le_mul flip small (natCast_nonneg d) (le_trans (le_of_lt ht) flip)
    · rw [Lean.Grind.Field.div_mul, div_le_iff hR]
      deduce [mul_le_mul_of_nonneg_left short (mul_nonneg (le_of_lt ht) β.opNorm_nonneg),
        mul_le_mul_of_nonneg_left steep (le_of_lt pos)]
  have same : (r.height m : ℝ) / r.reach = 1 - 1 / t * (t * d / r.reach) := by
    generalize (r.height m : ℝ) = h, (d : ℝ) = e, (r.reach : ℝ) = R at parts hR
    deduce [parts, ne_of_gt hR, ne_of_gt ht]
  refine max_le ?_ (by sign)
  rw [same]
  deduce [mul_le_mul_of_nonneg_left dear (le_of_lt (div_pos zero_lt_one ht))]

/-- A ramp that is accepted bounds the worst risk. -/
theorem Ramp.shows_sound {κ ε norm v : Rat} {places : Nat} {rows : List Nat} {m : Nat → Nat}
    {ξ : Fin rows.length → V × Bool} (hκ : 0 ≤ κ) (hε : 0 ≤ ε)
    (bounded : β.opNorm ≤ ratCast norm)
    (margins : ∀ i, (m rows[i] : ℝ) = max (10 ^ places * affineMargin β b (ξ i)) 0)
    (accepted : r.shows κ ε norm places rows.length (total (r.height <| m ·) rows) v = true) :
    0 ≤ (ratCast v : ℝ) ∧ worstRiskAffine (ratCast κ) (ratCast ε) ξ β b ≤ ofReal (ratCast v) := by
  simp only [shows, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, ← ratCast_le (K := ℝ),
    ← ratCast_lt (K := ℝ), ratCast_zero, ratCast_one, ratCast_add, ratCast_mul, ratCast_div,
    ratCast_natCast] at accepted hκ hε
  obtain trivial | ⟨⟨⟨⟨⟨ht, flip⟩, high⟩, fine⟩, steep⟩, bound⟩ := accepted
  · refine ⟨le_trans zero_le_one trivial, iSup_le fun Q => iSup_le fun inside => ?_⟩
    have := inside.1
    exact le_trans prob_le_one (by simpa using ofReal_le_ofReal trivial)
  refine ⟨le_trans (by sign) bound, iSup_le fun Q => iSup_le fun inside => ?_⟩
  refine le_trans ((isDistanceTo_affineCost hκ β b).measure_le (nearInMean_of_mem_ball hε inside) hκ
    (le_of_lt (div_pos zero_lt_one ht))) (ofReal_le_ofReal (le_trans ?_ bound))
  simp only [natCast_mul, natCast_pow, natCast_ofNat] at steep
  have steep := le_trans (mul_le_mul_of_nonneg_right
    (mul_le_mul_of_nonneg_left bounded (le_of_lt ht)) (by sign)) steep
  have ramp := sum_le_sum fun i => hinge_le ht flip (by sign) high steep fine (margins i)
  rw [← sum_div, ← cast_total (r.height <| m ·)] at ramp
  refine le_trans (add_le_add (le_refl _) (mul_le_mul_of_nonneg_left ramp (by sign))) (le_of_eq ?_)
  simp only [natCast_mul, div_eq_mul_inv, Lean.Grind.Field.inv_mul]
  generalize (ratCast r.t : ℝ)⁻¹ = x, (rows.length : ℝ)⁻¹ = y, (r.reach : ℝ)⁻¹ = z
  deduce

end Formal.Certificate.Robustness
