module

public import Formal.Foundation.Calculus.Exp
public import Formal.Foundation.Measure.BorelNormed
public import Formal.Foundation.Probability.Mixture

/-!
# Wasserstein risk bounds: definitions

Features lie in a real normed space `V`, with its Borel σ-algebra, and labels in `Bool`;
`labelSign` sends `true` to `+1` and `false` to `-1`. A weight `β : Dual ℝ V` is a bounded linear
functional, and `β.opNorm` is its dual norm. The linear programs and the knapsack value see the data
only through the margins and the dual norm. They are defined over any ordered field, and run at
`Rat`.
-/

@[expose] public section

namespace Wasserstein

open Formal ENNReal

noncomputable section Risks

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V] {N : Nat}

/-- Definition 2: the metric `‖x - x'‖ + κ |y - y'| / 2` on pairs of a feature and a label. -/
def dist (κ : ℝ) (z z' : V × Bool) : ℝ :=
  ‖z.1 - z'.1‖ + κ * |labelSign z.2 - labelSign z'.2| / 2

/-- The couplings of `Q` and `P`: the measures on pairs with these two marginals. -/
def couplings {Ξ : Type} [MeasurableSpace Ξ] (Q P : Measure ℝ Ξ) : Set (Measure ℝ (Ξ × Ξ)) :=
  {π | π.map Prod.fst = Q ∧ π.map Prod.snd = P}

/-- Definition 1: the Wasserstein distance, the infimum of the mean distance over all couplings.
If `V` is not separable, `dist` need not be measurable, and the mean is its lower integral. -/
def wassersteinDist (κ : ℝ) (Q P : Measure ℝ (V × Bool)) : ENNReal ℝ :=
  ⨅ π ∈ couplings Q P, ∫⁻ p, ofReal (dist κ p.1 p.2) ∂π

/-- The Wasserstein ball: all probability measures within `ε` of `P`. A negative `ε` acts as `0`. -/
def ball (κ ε : ℝ) (P : Measure ℝ (V × Bool)) : Set (Measure ℝ (V × Bool)) :=
  {Q | IsProbabilityMeasure Q ∧ wassersteinDist κ Q P ≤ ofReal ε}

/-- The empirical distribution, with mass `1 / N` at each sample. It is `0` if `N = 0`. -/
def empirical (ξ : Fin N → V × Bool) : Measure ℝ (V × Bool) := uniformOn ℝ ξ

/-- The margin `y ⟨β, x⟩` of the point `(x, y)`. -/
def margin (β : Dual ℝ V) (z : V × Bool) : ℝ := labelSign z.2 * β z.1

/-- Equation (1): the probability of the label `y` given the feature `x` in the logistic model. -/
def labelProb (β : Dual ℝ V) (y : Bool) (x : V) : ℝ := (1 + exp (-(labelSign y * β x)))⁻¹

/-- The classifier: `+1` if the model gives that label a probability above one half, else `-1`. -/
def classifier (β : Dual ℝ V) (x : V) : Bool := 1 / 2 < labelProb β true x

/-- The risk: the probability under `P` that the classifier errs. -/
def risk (P : Measure ℝ (V × Bool)) (β : Dual ℝ V) : ENNReal ℝ := P {z | z.2 ≠ classifier β z.1}

/-- The worst-case risk: the supremum of the probability of a margin `≤ 0` over the ball. -/
def worstRisk (κ ε : ℝ) (ξ : Fin N → V × Bool) (β : Dual ℝ V) : ENNReal ℝ :=
  ⨆ Q ∈ ball κ ε (empirical ξ), Q {z | margin β z ≤ 0}

/-- The best-case risk: the infimum of the probability of a margin `< 0` over the ball. -/
def bestRisk (κ ε : ℝ) (ξ : Fin N → V × Bool) (β : Dual ℝ V) : ENNReal ℝ :=
  ⨅ Q ∈ ball κ ε (empirical ξ), Q {z | margin β z < 0}

end Risks

/-! ## The linear programs

Below, `m i` is the margin of sample `i` and `b` is the dual norm of the weight. -/

/-- The `3 N + 1` variables of the programs. -/
structure Variables (K : Type) (N : Nat) where
  /-- The multiplier `λ`. -/
  lam : K
  /-- The variables `sᵢ`. -/
  s : Fin N → K
  /-- The variables `rᵢ`. -/
  r : Fin N → K
  /-- The variables `tᵢ`. -/
  t : Fin N → K

variable {K : Type} [OrderedField K] {N : Nat}

/-- The objective of both programs. -/
def objective (ε : K) (v : Variables K N) : K := v.lam * ε + 1 / N * ∑ i, v.s i

/-- The constraints of program (10a). -/
def FeasibleA (κ : K) (m : Fin N → K) (b : K) (v : Variables K N) : Prop :=
  ∀ i, 1 - v.r i * m i ≤ v.s i ∧ 1 + v.t i * m i - v.lam * κ ≤ v.s i ∧
    v.r i * b ≤ v.lam ∧ v.t i * b ≤ v.lam ∧ 0 ≤ v.r i ∧ 0 ≤ v.t i ∧ 0 ≤ v.s i

/-- The constraints of program (10b). -/
def FeasibleB (κ : K) (m : Fin N → K) (b : K) (v : Variables K N) : Prop :=
  ∀ i, 1 + v.r i * m i ≤ v.s i ∧ 1 - v.t i * m i - v.lam * κ ≤ v.s i ∧
    v.r i * b ≤ v.lam ∧ v.t i * b ≤ v.lam ∧ 0 ≤ v.r i ∧ 0 ≤ v.t i ∧ 0 ≤ v.s i

instance FeasibleA.decidable (κ : K) (m : Fin N → K) (b : K) (v : Variables K N) :
    Decidable (FeasibleA κ m b v) :=
  Nat.decidableForallFin _

instance FeasibleB.decidable (κ : K) (m : Fin N → K) (b : K) (v : Variables K N) :
    Decidable (FeasibleB κ m b v) :=
  Nat.decidableForallFin _

/-- The values that the objective takes on the feasible set of (10a). -/
def programA (κ ε : K) (m : Fin N → K) (b : K) : Set K := objective ε '' {v | FeasibleA κ m b v}

/-- The values that the objective takes on the feasible set of (10b). -/
def programB (κ ε : K) (m : Fin N → K) (b : K) : Set K := objective ε '' {v | FeasibleB κ m b v}

/-! ## The closed form -/

/-- The distance from a point of margin `m` to the points of margin `≤ 0`: flip its label, or move
its feature to the hyperplane. A positive margin implies `b > 0`, so nothing is divided by zero. -/
def cost (κ b m : K) : K := if m ≤ 0 then 0 else min κ (m / b)

/-- How many items a budget buys, going through their costs in order. The first item that it cannot
afford is bought in part. -/
def greedy (budget : K) : List K → K
  | [] => 0
  | c :: rest => if c ≤ budget then 1 + greedy (budget - c) rest else budget / c

/-- The fraction of the samples that the budget `N ε` can misclassify, cheapest first. -/
def knapsack (κ ε : K) (m : Fin N → K) (b : K) : K :=
  greedy (N * ε) ((List.ofFn fun i => cost κ b (m i)).mergeSort (· ≤ ·)) / N

end Wasserstein
