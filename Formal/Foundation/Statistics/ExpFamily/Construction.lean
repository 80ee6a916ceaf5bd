module

public import Formal.Foundation.Statistics.ExpFamily.Divergence

/-!
# Building an exponential family

`ExpFamily.ofDerivs` makes a family from explicit derivatives `b'` and `b''`. Its mean space and its
divergence can then be computed from an explicit inverse of `b'`.
-/

@[expose] public section

namespace Formal.ExpFamily

open Set

variable {ℝ : Type} [Reals ℝ]

private theorem hasDerivAt_deriv_of {Θ : Set ℝ} {b b' : ℝ → ℝ} {θ c : ℝ} (isOpen : IsOpen Θ)
    (first : ∀ θ ∈ Θ, HasDerivAt b (b' θ) θ) (hθ : θ ∈ Θ) (second : HasDerivAt b' c θ) :
    HasDerivAt (deriv b) c θ :=
  second.congr_of_eventuallyEq ((isOpen.eventually_mem hθ).mono fun η hη => (first η hη).deriv)

/-- The family with log-partition function `b`, whose derivatives are `b'` and `b''`. -/
def ofDerivs (Θ : Set ℝ) (b b' b'' : ℝ → ℝ) (ξ : Measure ℝ ℝ) (nonempty : Θ.Nonempty)
    (isOpen : IsOpen Θ) (ordConnected : OrdConnected Θ) (first : ∀ θ ∈ Θ, HasDerivAt b (b' θ) θ)
    (second : ∀ θ ∈ Θ, HasDerivAt b' (b'' θ) θ) (continuous : ∀ θ ∈ Θ, ContinuousAt b'' θ)
    (pos : ∀ θ ∈ Θ, 0 < b'' θ)
    (normalized : ∀ θ ∈ Θ, ∫⁻ x, ENNReal.ofReal (exp (θ * x - b θ)) ∂ξ = 1) : ExpFamily ℝ :=
  have twice : ∀ θ ∈ Θ, HasDerivAt (deriv b) (b'' θ) θ := by
    exact fun θ hθ => hasDerivAt_deriv_of isOpen first hθ (second θ hθ)
  { Θ, nonempty, isOpen, ordConnected, b, ξ, normalized
    hasDerivAt_b θ hθ := (first θ hθ).deriv ▸ first θ hθ
    hasDerivAt_deriv θ hθ := (twice θ hθ).deriv ▸ twice θ hθ
    continuousOn_deriv_deriv :=
      (continuousOn_of_continuousAt continuous).congr fun θ hθ => (twice θ hθ).deriv.symm
    deriv_deriv_pos θ hθ := (twice θ hθ).deriv.symm ▸ pos θ hθ }

variable (F : ExpFamily ℝ) {θ p : ℝ}

theorem param_eq (hθ : θ ∈ F.Θ) (mean : deriv F.b θ = p) : F.param p = θ := by
  rw [← mean, F.param_deriv hθ]

end Formal.ExpFamily
