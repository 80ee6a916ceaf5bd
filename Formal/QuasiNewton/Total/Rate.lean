module

public import Formal.Foundation.Linear.Minimizer
public import Formal.QuasiNewton.Rate
public import Formal.QuasiNewton.Total.Iterates
public import Formal.QuasiNewton.Total.MatrixBounds

/-!
# The rate of the total form

If minibatch gradients are Lipschitz, their second moment is at most affine in the suboptimality.
By (3.22), the step `k` multiplies the mean of that bound by at most `1 + c / k²`. So it stays below
some `γ²`, and the paper's recursion holds with that `γ`.
-/

@[expose] public section

namespace QuasiNewton

open Formal Matrix Tactic
open scoped NatExponent

variable {ℝ : Type} [Reals ℝ] {n N k : Nat} {f : Fin N → (Fin n → ℝ) → ℝ} {p : Sizes}
  {lam Λ μ₁ μ₂ β l : ℝ} {w₁ v : Fin n → ℝ}

/-- The product of the factors `1 + c / k²` is at most `exp (2 c)`. -/
private theorem le_mul_exp_of_growth {u : Nat → ℝ} {c : ℝ} (hc : 0 ≤ c) (first : 0 ≤ u 1)
    (growth : ∀ k ≥ 1, u (k + 1) ≤ u k * (c / (k : ℝ) ^ 2 + 1)) (hk : 1 ≤ k) :
    u k ≤ u 1 * exp (2 * c) := by
  suffices partly : u k ≤ u 1 * exp (2 * c - 2 * c / k) by
    have rest := div_nonneg hc (natCast_nonneg k)
    exact le_trans partly (mul_le_mul_of_nonneg_left (exp_le_exp.2 (by linarith only [rest])) first)
  induction hk with
  | refl => simp
  | @step k hk ih =>
    have pos : (0 : ℝ) < k := natCast_pos hk
    have next := add_pos_of_pos_of_nonneg pos zero_le_one
    have factor := add_nonneg (div_nonneg hc (sq_nonneg (k : ℝ))) zero_le_one
    refine le_trans (growth k hk) (le_trans
      (mul_le_mul ih (add_one_le_exp _) factor (mul_nonneg first (exp_nonneg _))) ?_)
    rw [Nat.succ_eq_add_one, natCast_add, natCast_one, mul_assoc, ← exp_add]
    refine mul_le_mul_of_nonneg_left (exp_le_exp.2 ?_) first
    -- The exponent has `c (k - 1) / (k² (k + 1))` to spare.
    have spare := div_nonneg (mul_nonneg hc (sub_nonneg.2 (one_le_natCast hk)))
      (mul_nonneg (sq_nonneg (k : ℝ)) (le_of_lt next))
    generalize (k : ℝ) = x at pos next spare
    exact le_of_sub_eq spare (by deduce [ne_of_gt pos, ne_of_gt next])

private theorem pos_of_threshold (hlam : 0 < lam) (hμ : 0 < μ₁) (hβ : 1 / (2 * μ₁ * lam) < β) :
    0 < β :=
  lt_trans (div_pos zero_lt_one (mul_pos (mul_pos zero_lt_two hμ) hlam)) hβ

private theorem noise_nonneg (hΛ : 0 < Λ) (x : ℝ) : 0 ≤ Λ / 2 * x ^ 2 :=
  mul_nonneg (le_of_lt (half_pos hΛ)) (sq_nonneg x)

/-- (3.22) with the second moment `a φ + σ` gives (3.22) with a constant one. -/
private theorem recursion_of_affine {φ : Nat → ℝ} {a σ : ℝ} (hlam : 0 < lam) (hΛ : 0 < Λ)
    (hμ : 0 < μ₁) (hβ : 1 / (2 * μ₁ * lam) < β) (ha : 0 ≤ a) (hσ : 0 ≤ σ) (nonneg : ∀ k, 0 ≤ φ k)
    (step : ∀ k ≥ 1, φ (k + 1) ≤
      (1 - 2 * (β / k) * μ₁ * lam) * φ k + Λ / 2 * (β / k * μ₂) ^ 2 * (a * φ k + σ)) :
    Recursion lam Λ μ₁ μ₂ β (sqrt ((a * φ 1 + σ) * exp (Λ * μ₂ ^ 2 * β ^ 2 * a))) φ := by
  have large := one_lt_of_threshold hlam hμ hβ
  have first := add_nonneg (mul_nonneg ha (nonneg 1)) hσ
  have rate : 0 ≤ Λ * μ₂ ^ 2 * β ^ 2 * a := by sign
  refine ⟨hΛ, large, nonneg, fun k hk => le_trans (step k hk) ?_⟩
  refine add_le_add (le_refl _) (mul_le_mul_of_nonneg_left ?_ (noise_nonneg hΛ _))
  rw [sq_sqrt (mul_nonneg first (exp_nonneg _))]
  refine le_trans (le_mul_exp_of_growth (u := fun k => a * φ k + σ)
    (div_nonneg rate (ofNat_nonneg 2)) first (fun k hk => ?_) hk) ?_
  · have descent := mul_nonneg (mul_nonneg ha (nonneg k))
      (div_nonneg (le_trans zero_le_one (le_of_lt large)) (natCast_nonneg k))
    rw [pow_two (k : ℝ), ← div_div]
    linarith only [descent, mul_le_mul_of_nonneg_left (step k hk) ha]
  · rw [mul_div_cancel _ (ne_of_gt zero_lt_two)]
    exact le_refl _

namespace Assumption1

variable (h : Assumption1 f p lam Λ) (minimal : ∀ w, objective f v ≤ objective f w)
  (lipschitz : ∀ S ∈ subsetsOfSize N p.b, ∀ w, normSq ((sqn f p β w₁).batchGradient S w -
    (sqn f p β w₁).batchGradient S v) ≤ l ^ 2 * normSq (w - v))

include h minimal lipschitz

private theorem secondMoment_le (w : Fin n → ℝ) :
    (sqn f p β w₁).secondMoment w ≤
      4 * l ^ 2 / lam * (objective f w - objective f v) + 2 * (sqn f p β w₁).secondMoment v := by
  have hF := h.hessianBounds
  have near := mul_le_mul_of_nonneg_left
    (hF.smooth.normSq_sub_minimizer_le h.lam_pos h.Λ_pos hF.lower hF.upper minimal w) (sq_nonneg l)
  rw [SQN.secondMoment, SQN.secondMoment, show (sqn f p β w₁).b = p.b from rfl,
    ← average_const_mul, ← average_const (subsetsOfSize_ne_nil h.sizes.b_le) (4 * l ^ 2 / lam * _),
    ← average_add]
  refine average_le_average fun S hS => ?_
  have close := lipschitz S hS w
  generalize (sqn f p β w₁).batchGradient S w = g, (sqn f p β w₁).batchGradient S v = g' at close
  have square := normSq_nonneg (g - (2 : ℝ) • g')
  rw [normSq_sub, normSq_smul, dot_smul] at square
  rw [normSq_sub g] at close
  deduce [near, close, square]

/-- The rate, if every minibatch gradient is `l`-Lipschitz around the minimizer `v`. -/
theorem expectationTotal_le (hβ : 1 / (2 * mu1Total Λ p.M * lam) < β) (hk : 1 ≤ k) :
    (sqn f p β w₁).expectationTotal (fun w => objective f w - objective f v) k ≤
      Qtotal lam Λ l p.M β ((sqn f p β w₁).secondMoment v) (objective f w₁ - objective f v) /
        k := by
  have hlam := h.lam_pos
  have hμ := mu1Total_pos Λ p.M
  have positive := pos_of_threshold hlam hμ hβ
  have noise : 0 ≤ (sqn f p β w₁).secondMoment v := average_nonneg fun _ _ => normSq_nonneg _
  have nonempty := sequences_ne_nil (subsetsOfSize_ne_nil h.sizes.b_le)
  rw [SQN.expectationTotal, Sizes.histories, average_flatMap_map]
  refine average_le (sequences_ne_nil (subsetsOfSize_ne_nil h.sizes.bH_le) _) fun SH hSH => ?_
  let φ (k : Nat) := average (sequences (subsetsOfSize N p.b) (k - 1)) fun S =>
    objective f ((sqn f p β w₁).iterateTotal ⟨S, SH⟩ k) - objective f v
  rw [show objective f w₁ - objective f v = φ 1 from (average_const (nonempty 0) _).symm]
  refine Recursion.le_Qc (φ := φ) (recursion_of_affine hlam h.Λ_pos hμ hβ
    (div_nonneg (mul_nonneg (ofNat_nonneg 4) (sq_nonneg l)) (le_of_lt hlam))
    (mul_nonneg (ofNat_nonneg 2) noise)
    (fun _ => average_nonneg fun _ _ => sub_nonneg.2 (minimal _)) fun k hk => ?_) hk
  have mean := average_le_average (l := sequences (subsetsOfSize N p.b) (k - 1)) fun S hS =>
    h.average_step_le (v := v) (div_nonneg (le_of_lt positive) (natCast_nonneg k)) hμ
      (mu1Total_le_mu2Total lam Λ p.M)
      (h.matrixTotal_bounds β w₁ (h.sizes.valid_of_mem hS hSH)
        ((sqn f p β w₁).iterateTotal ⟨S, SH⟩) k)
      (h.secondMoment_le minimal lipschitz ((sqn f p β w₁).iterateTotal ⟨S, SH⟩ k))
  rw [average_add, average_const_mul, average_const_mul, average_add, average_const_mul,
    average_const (nonempty _)] at mean
  refine le_trans (le_of_eq ?_) mean
  simp only [φ]
  rw [Nat.sub_add_comm hk, average_sequences_succ, Nat.sub_add_cancel hk]
  refine average_congr fun S _ => ?_
  simp only [SQN.iterateTotal_update (A := sqn f p β w₁) h.sizes.L_pos hk ⟨S, SH⟩]
  rfl

end Assumption1

end QuasiNewton
