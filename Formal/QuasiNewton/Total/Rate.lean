module

public import Formal.Foundation.Linear.Minimizer
public import Formal.QuasiNewton.Rate
public import Formal.QuasiNewton.Total.Iterates
public import Formal.QuasiNewton.Total.MatrixBounds
import Formal.Foundation.Measure.Tactic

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
    calc u k ≤ u 1 * exp (2 * c - 2 * c / k) := partly
      _ ≤ u 1 * exp (2 * c) := by
        gcongr _ * exp ?_
        exact sub_le_self _ (by positivity)
  induction hk with
  | refl => simp
  | @step k hk ih =>
    have large : (1 : ℝ) ≤ k := one_le_natCast hk
    have pos : (0 : ℝ) < k := natCast_pos hk
    have spare : 0 ≤ c * (k - 1) / ((k : ℝ) ^ 2 * (k + 1)) := by positivity
    calc u (k + 1) ≤ u k * (c / (k : ℝ) ^ 2 + 1) := growth k hk
      _ ≤ u 1 * exp (2 * c - 2 * c / k) * exp (c / (k : ℝ) ^ 2) := by
        gcongr
        exact add_one_le_exp _
      _ = u 1 * exp (2 * c - 2 * c / (k + 1) - c * (k - 1) / ((k : ℝ) ^ 2 * (k + 1))) := by
        rw [mul_assoc, ← exp_add]
        congr 2
        field_simp
      _ ≤ u 1 * exp (2 * c - 2 * c / (k + 1 : Nat)) := by
        push_cast
        gcongr _ * exp ?_
        exact sub_le_self _ spare

private theorem pos_of_threshold (hlam : 0 < lam) (hμ : 0 < μ₁) (hβ : 1 / (2 * μ₁ * lam) < β) :
    0 < β :=
  calc 0 < 1 / (2 * μ₁ * lam) := by positivity
    _ < β := hβ

private theorem noise_nonneg (hΛ : 0 < Λ) (x : ℝ) : 0 ≤ Λ / 2 * x ^ 2 :=
  mul_nonneg (le_of_lt (half_pos hΛ)) (sq_nonneg x)

/-- (3.22) with the second moment `a φ + σ` gives (3.22) with a constant one. -/
private theorem recursion_of_affine {φ : Nat → ℝ} {a σ : ℝ} (hlam : 0 < lam) (hΛ : 0 < Λ)
    (hμ : 0 < μ₁) (hβ : 1 / (2 * μ₁ * lam) < β) (ha : 0 ≤ a) (hσ : 0 ≤ σ) (nonneg : ∀ k, 0 ≤ φ k)
    (step : ∀ k ≥ 1, φ (k + 1) ≤
      (1 - 2 * (β / k) * μ₁ * lam) * φ k + Λ / 2 * (β / k * μ₂) ^ 2 * (a * φ k + σ)) :
    Recursion lam Λ μ₁ μ₂ β (sqrt ((a * φ 1 + σ) * exp (Λ * μ₂ ^ 2 * β ^ 2 * a))) φ := by
  have large := one_lt_of_threshold hlam hμ hβ
  have first : 0 ≤ a * φ 1 + σ := by positivity
  have growth (k : Nat) (hk : 1 ≤ k) : a * φ (k + 1) + σ ≤
      (a * φ k + σ) * (Λ * μ₂ ^ 2 * β ^ 2 * a / 2 / (k : ℝ) ^ 2 + 1) := by
    have descent : 0 ≤ a * φ k * (2 * μ₁ * lam * β / k) :=
      mul_nonneg (by positivity) (div_nonneg (by linarith) (natCast_nonneg k))
    rw [pow_two (k : ℝ), ← div_div]
    linear_combination descent + a * step k hk
  refine ⟨hΛ, large, nonneg, fun k hk => ?_⟩
  rw [sq_sqrt (by positivity)]
  calc φ (k + 1) ≤ _ := step k hk
    _ ≤ _ := by
      gcongr _ + _ * ?_
      calc a * φ k + σ ≤ (a * φ 1 + σ) * exp (2 * (Λ * μ₂ ^ 2 * β ^ 2 * a / 2)) :=
            le_mul_exp_of_growth (u := fun k => a * φ k + σ) (by positivity) first growth hk
        _ = _ := by rw [mul_div_cancel _ two_ne_zero]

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
    (by positivity) (by positivity)
    (fun _ => average_nonneg fun _ _ => sub_nonneg.2 (minimal _)) fun k hk => ?_) hk
  have mean := average_le_average (l := sequences (subsetsOfSize N p.b) (k - 1)) fun S hS =>
    h.average_step_le (v := v) (α := β / k) (by positivity) hμ (mu1Total_le_mu2Total lam Λ p.M)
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
