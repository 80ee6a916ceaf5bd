module

public import Formal.Foundation.Calculus.LogisticLoss
public import Formal.QuasiNewton.Defs

/-!
# Stochastic L-BFGS on every run: definitions

Algorithm 2 divides by zero when the curvature `y_tᵀs_t` of a pair vanishes, which under
Assumption 1 means that `s_t = 0`. Its total form then starts from `I`. The pair keeps its place in
the memory, where `bfgsUpdate` ignores it. Nothing else changes.
-/

@[expose] public section

namespace QuasiNewton

open Formal

variable {K : Type} [OrderedField K] {ℝ : Type} [Reals ℝ] {n N : Nat}

/-- `inverseMatrix`, except that it starts from `I` if `y_tᵀs_t = 0`. -/
def inverseMatrixTotal (M : Nat) (s y : Nat → Fin n → K) (t : Nat) : Nat → Matrix n K
  | 0 => if 0 < |y t ⬝ᵥ s t| then inverseMatrix M s y t 0 else 1
  | i + 1 =>
    bfgsUpdate (inverseMatrixTotal M s y t i) (s (storedPair M t i)) (y (storedPair M t i))

namespace SQN

variable (A : SQN K n N) (ω : History N) (w : Nat → Fin n → K)

/-- `matrix`, with the total form of Algorithm 2. -/
def matrixTotal (k : Nat) : Matrix n K :=
  if k ≤ 2 * A.L then 1
  else inverseMatrixTotal A.M (A.s w) (A.y ω w) (A.newestPair k) (min (A.newestPair k) A.M)

/-- `step`, with that matrix. -/
def stepTotal (k : Nat) : Fin n → K :=
  w k - (A.β / k) • A.matrixTotal ω w k *ᵥ A.batchGradient (ω.S k) (w k)

/-- The points after `k` such steps: the terms `1, …, k + 1` are the iterates. -/
def runTotal : Nat → Nat → Fin n → K
  | 0 => fun _ => A.start
  | k + 1 => update (runTotal k) (k + 2) (A.stepTotal ω (runTotal k) (k + 1))

/-- **Algorithm 1, in its total form**: the iterate `w^k` on the history `ω`, for `k ≥ 1`. -/
def iterateTotal (k : Nat) : Fin n → K := A.runTotal ω (k - 1) k

/-- The expectation `E[φ(w^k)]` of the total form, when all samples are independent and uniform. -/
def expectationTotal (φ : (Fin n → K) → K) (k : Nat) : K :=
  average (A.histories N k) fun ω => φ (A.iterateTotal ω k)

/-- The second moment `E ‖∇F_S(x)‖²` of the minibatch gradient at one point. -/
def secondMoment (x : Fin n → K) : K :=
  average (subsetsOfSize N A.b) fun S => normSq (A.batchGradient S x)

end SQN

/-- A lower bound `μ₁` for the matrices of the total form. -/
def mu1Total (Λ : K) (M : Nat) : K := mu1 (max Λ 2) M

/-- An upper bound `μ₂` for the matrices of the total form. -/
def mu2Total (lam Λ : K) (M : Nat) : K := mu2 (min lam (1 / 2)) (max Λ 2) M

/-- The constant of the rate: `Q_c`, with a `γ` that is derived and not assumed. Minibatch gradients
are `l`-Lipschitz, `noise` is their second moment at `w*`, and `φ₁` is `F(w¹) - F(w*)`. -/
noncomputable def Qtotal (lam Λ l : ℝ) (M : Nat) (β noise φ₁ : ℝ) : ℝ :=
  let μ₂ := mu2Total lam Λ M
  let a := 4 * l ^ 2 / lam
  let γ := sqrt ((a * φ₁ + 2 * noise) * exp (Λ * μ₂ ^ 2 * β ^ 2 * a))
  Qc lam Λ (mu1Total Λ M) μ₂ β γ φ₁

/-- The loss of ridge logistic regression on the row `i`, with the penalty `r`. -/
noncomputable def ridgeLogistic (x : Fin N → Fin n → ℝ) (y : Fin N → Bool) (r : ℝ) (i : Fin N)
    (w : Fin n → ℝ) : ℝ :=
  logisticLoss (labelSign (y i) * (w ⬝ᵥ x i)) + r / 2 * normSq w

end QuasiNewton
