module

public import Formal.BestArm.Stopping.Defs
public import Formal.Foundation.Real.Rational
public import Formal.Foundation.Statistics.ExpFamily.Bernoulli
public import Formal.Foundation.Statistics.ExpFamily.Exponential
public import Formal.Foundation.Statistics.ExpFamily.Gaussian
public import Formal.Foundation.Statistics.ExpFamily.Poisson

/-!
# The four families that a certificate may name

What the claims of `allocation` and `best-arm` say of each family.
-/

@[expose] public section

namespace Formal.Certificate

open _root_.BestArm

/-- The four families of distributions. -/
inductive Family
  /-- Bernoulli distributions. -/
  | bernoulli
  /-- Gaussian distributions with the standard deviation `σ`. -/
  | gaussian (σ : Rat) (pos : 0 < σ := by decide +kernel)
  /-- Poisson distributions. -/
  | poisson
  /-- Exponential distributions. -/
  | exponential

/-- What the name of a family stands for. -/
structure Family.Theory (ℝ : Type) [Reals ℝ] where
  /-- The library's exponential family of that name. -/
  laws : ExpFamily ℝ
  /-- The greatest log-likelihood of `n` rewards that total `x`. -/
  fit : (n x : ℝ) → ℝ
  /-- The tightest threshold that is proved for two of `K` arms, with `n` and `m` rewards. -/
  level : (K : Nat) → (δ : ℝ) → (n m : Nat) → ℝ
  /-- The bound on the chance of naming an arm that is not strictly the best, ties included. -/
  tieRisk : (K : Nat) → (δ : ℝ) → ℝ

/-- The record of each family. -/
noncomputable def Family.theory (ℝ : Type) [Reals ℝ] : Family → Theory ℝ
  | bernoulli =>
    { laws := .bernoulli, fit := bernoulliFit, level := bernoulliThreshold, tieRisk _ δ := δ }
  | gaussian σ pos =>
    { laws := .gaussian (ratCast σ) (by rwa [← ratCast_zero, ratCast_lt])
      fit := gaussianFit (ratCast σ), level := gaussianThreshold, tieRisk _ δ := δ }
  | poisson =>
    { laws := .poisson, fit := poissonFit, level := pairThreshold
      tieRisk K δ := K * (δ / (K - 1)) }
  | exponential =>
    { laws := .exponential, fit := exponentialFit, level := pairThreshold
      tieRisk K δ := K * (δ / (K - 1)) }

end Formal.Certificate
