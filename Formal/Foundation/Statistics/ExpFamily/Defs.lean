module

public import Formal.Foundation.Calculus.Exp
public import Formal.Foundation.Measure.Constructions

/-!
# Exponential families: definitions

A one-parameter exponential family, its distributions `F.law θ`, the means `F.meanSpace` that they
attain, and the divergence `F.d` between two means.
-/

@[expose] public section

namespace Formal

open Set

/-- A canonical one-parameter exponential family: the distributions with density `exp (θ * x - b θ)`
with respect to `ξ`, for `θ` in a nonempty open interval on which `b` is C² and `b'' > 0`.

Departure: Garivier and Kaufmann take $b$ convex and twice differentiable. Here $\Theta$ is a
nonempty open interval on which $\ddot b$ is continuous and positive. Strict convexity lets a mean
determine its distribution, and openness lets an alternative break a tie. -/
structure ExpFamily (ℝ : Type) [Reals ℝ] where
  /-- The set of natural parameters. -/
  Θ : Set ℝ
  /-- There is a parameter. -/
  nonempty : Θ.Nonempty
  /-- `Θ` is open. -/
  isOpen : IsOpen Θ
  /-- `Θ` is an interval, bounded or not. -/
  ordConnected : OrdConnected Θ
  /-- The log-partition function. Its values outside `Θ` play no part. -/
  b : ℝ → ℝ
  /-- `b` is differentiable. -/
  hasDerivAt_b : ∀ θ ∈ Θ, HasDerivAt b (deriv b θ) θ
  /-- `b'` is differentiable. -/
  hasDerivAt_deriv : ∀ θ ∈ Θ, HasDerivAt (deriv b) (deriv (deriv b) θ) θ
  /-- `b''` is continuous. -/
  continuousOn_deriv_deriv : ContinuousOn (deriv (deriv b)) Θ
  /-- `b''` is positive. -/
  deriv_deriv_pos : ∀ θ ∈ Θ, 0 < deriv (deriv b) θ
  /-- The reference measure. -/
  ξ : Measure ℝ ℝ
  /-- Each density integrates to one. -/
  normalized : ∀ θ ∈ Θ, ∫⁻ x, ENNReal.ofReal (exp (θ * x - b θ)) ∂ξ = 1

variable {ℝ : Type} [Reals ℝ] (F : ExpFamily ℝ)

namespace ExpFamily

/-- The distribution $\nu_\theta$, for `θ ∈ Θ`. -/
noncomputable def law (θ : ℝ) : Measure ℝ ℝ :=
  F.ξ.withDensity fun x => ENNReal.ofReal (exp (θ * x - F.b θ))

/-- The means that the family attains. -/
def meanSpace : Set ℝ := deriv F.b '' F.Θ

/-- The parameter of the distribution with mean `p`. It is `0` outside the mean space. -/
noncomputable def param (p : ℝ) : ℝ := invFunOn (deriv F.b) F.Θ p

/-- The divergence $d(p, q) = b(\theta') - b(\theta) - \dot b(\theta)(\theta' - \theta)$, where
$p = \dot b(\theta)$ and $q = \dot b(\theta')$. It means nothing outside the mean space. -/
noncomputable def d (p q : ℝ) : ℝ :=
  F.b (F.param q) - F.b (F.param p) - p * (F.param q - F.param p)

end ExpFamily

/-- The divergence between Gaussian distributions with standard deviation `σ` and means `p` and
`q`. -/
def gaussianDivergence {R : Type} [OrderedField R] (σ p q : R) : R :=
  (p - q) ^ 2 / (2 * σ ^ 2)

end Formal
