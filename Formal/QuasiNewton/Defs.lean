module

public import Formal.Foundation.Finite.Sequences
public import Formal.Foundation.Finite.Subsets
public import Formal.Foundation.Linear.Determinant
public import Formal.Foundation.Linear.Gradient
public import Formal.Foundation.Probability.CondExpLE

/-!
# Stochastic L-BFGS: definitions

The two algorithms of Byrd, Hansen, Nocedal and Singer, their assumptions and their constants.
Steps `k` and correction pairs `t` are numbered from 1, as in the paper. The paper's `λ` is `lam`.
Whatever is stated over an ordered field `K` is computable.
-/

@[expose] public section

namespace QuasiNewton

open Formal

variable {K : Type} [OrderedField K] {ℝ : Type} [Reals ℝ] {n N : Nat}

/-! ## Algorithm 2 -/

/-- The BFGS update `(I - ρ s yᵀ) H (I - ρ y sᵀ) + ρ s sᵀ` of an inverse Hessian, where
`ρ = 1 / yᵀs`. It is `H` if `yᵀs = 0`. -/
def bfgsUpdate (H : Matrix n K) (s y : Fin n → K) : Matrix n K :=
  let ρ : K := 1 / (y ⬝ᵥ s)
  (1 - ρ • vecMulVec s y) * H * (1 - ρ • vecMulVec y s) + ρ • vecMulVec s s

/-- The BFGS update `B - (B s)(B s)ᵀ / sᵀBs + y yᵀ / yᵀs` of a Hessian. A term with a zero
denominator is `0`. -/
def directUpdate (B : Matrix n K) (s y : Fin n → K) : Matrix n K :=
  B - (1 / (s ⬝ᵥ B *ᵥ s)) • vecMulVec (B *ᵥ s) (B *ᵥ s) + (1 / (y ⬝ᵥ s)) • vecMulVec y y

/-- With the memory `M`, the matrix `H_t` uses the last `min t M` pairs. This is the number of the
oldest of them for `i = 0`, of the next for `i = 1`, and so on. -/
def storedPair (M t i : Nat) : Nat := t - min t M + i + 1

/-- Algorithm 2 after `i` updates. It starts from `(s_tᵀy_t / y_tᵀy_t) I`, or `0` if `y_t = 0`. -/
def inverseMatrix (M : Nat) (s y : Nat → Fin n → K) (t : Nat) : Nat → Matrix n K
  | 0 => (s t ⬝ᵥ y t / (y t ⬝ᵥ y t)) • 1
  | i + 1 => bfgsUpdate (inverseMatrix M s y t i) (s (storedPair M t i)) (y (storedPair M t i))

/-- **Algorithm 2**: the matrix `H_t` made from the pairs `(s j, y j)` with the memory `M`. -/
def inverseHessian (M : Nat) (s y : Nat → Fin n → K) (t : Nat) : Matrix n K :=
  inverseMatrix M s y t (min t M)

/-- The direct matrix `B_t⁽ⁱ⁾`: `i` updates of `(y_tᵀy_t / s_tᵀy_t) I` by the same pairs. -/
def directMatrix (M : Nat) (s y : Nat → Fin n → K) (t : Nat) : Nat → Matrix n K
  | 0 => (y t ⬝ᵥ y t / (s t ⬝ᵥ y t)) • 1
  | i + 1 => directUpdate (directMatrix M s y t i) (s (storedPair M t i)) (y (storedPair M t i))

/-- `s ≠ 0`, and `y = A s` for a matrix with `lam I ≺ A ≺ Λ I`. -/
def IsCurvaturePair (lam Λ : K) (s y : Fin n → K) : Prop :=
  s ≠ 0 ∧ ∃ A : Matrix n K, lam • 1 ≺ A ∧ A ≺ Λ • 1 ∧ y = A *ᵥ s

/-! ## Algorithm 1 -/

/-- The whole numbers that Algorithm 1 is given. -/
structure Sizes where
  /-- The memory: how many correction pairs are kept. -/
  M : Nat
  /-- The number of steps between two correction pairs. -/
  L : Nat
  /-- The size of a gradient sample. -/
  b : Nat
  /-- The size of a Hessian sample. -/
  bH : Nat

/-- All sizes are positive, and samples can be drawn from `N` losses. -/
structure Sizes.Valid (p : Sizes) (N : Nat) : Prop where
  /-- A pair is kept. -/
  M_pos : 1 ≤ p.M
  /-- Blocks are not empty. -/
  L_pos : 1 ≤ p.L
  /-- Gradient samples are not empty. -/
  b_pos : 1 ≤ p.b
  /-- Gradient samples exist. -/
  b_le : p.b ≤ N
  /-- Hessian samples are not empty. -/
  bH_pos : 1 ≤ p.bH
  /-- Hessian samples exist. -/
  bH_le : p.bH ≤ N

/-- The samples of one run. A sample is the increasing list of its members. -/
structure History (N : Nat) where
  /-- The gradient sample `S_k` of the step `k`. -/
  S : Nat → List (Fin N)
  /-- The Hessian sample `S_{H,t}` of the pair `t`. -/
  SH : Nat → List (Fin N)

/-- Every sample of the history is a subset of the right size. -/
def History.Valid (ω : History N) (p : Sizes) : Prop :=
  (∀ k, ω.S k ∈ subsetsOfSize N p.b) ∧ ∀ t, ω.SH t ∈ subsetsOfSize N p.bH

/-- The number `t = ⌊(k - 1) / L⌋ - 1` of the newest pair at the step `k`; `0` if there is none. -/
def Sizes.newestPair (p : Sizes) (k : Nat) : Nat := (k - 1) / p.L - 1

/-- Two histories have the same samples as far as `w^k` goes: the gradient samples of the steps
before `k`, and the Hessian samples of the pairs made for those steps. -/
def Sizes.Agree (p : Sizes) (k : Nat) (ω ω' : History N) : Prop :=
  (∀ j, 1 ≤ j → j < k → ω.S j = ω'.S j) ∧ ∀ t, 1 ≤ t → t ≤ p.newestPair (k - 1) → ω.SH t = ω'.SH t

/-- Every choice of those samples, once each (`sqn_histories`). -/
def Sizes.histories (p : Sizes) (N k : Nat) : List (History N) :=
  (sequences (subsetsOfSize N p.bH) (p.newestPair (k - 1))).flatMap fun SH =>
    (sequences (subsetsOfSize N p.b) (k - 1)).map fun S => ⟨S, SH⟩

/-- The input of Algorithm 1, for `N` losses on `Kⁿ`. -/
structure SQN (K : Type) (n N : Nat) extends Sizes where
  /-- The gradient of each loss. -/
  grad : Fin N → (Fin n → K) → Fin n → K
  /-- The Hessian of each loss. -/
  hess : Fin N → (Fin n → K) → Matrix n K
  /-- The step `k` has the length `β / k`. -/
  β : K
  /-- The starting point `w¹`. -/
  start : Fin n → K

namespace SQN

variable (A : SQN K n N) (ω : History N) (w : Nat → Fin n → K)

/-- The minibatch gradient `∇F_S(x)`. -/
def batchGradient (S : List (Fin N)) (x : Fin n → K) : Fin n → K := vectorAverage S (A.grad · x)

/-- The subsampled Hessian `∇²F_S(x)`. -/
def batchHessian (S : List (Fin N)) (x : Fin n → K) : Matrix n K := matrixAverage S (A.hess · x)

/-- The block average `w̄_t` of the points `w (t L + 1), …, w (t L + L)`, for `t ≥ 0`. -/
def blockAverage (t : Nat) : Fin n → K := vectorAverage (List.range' (t * A.L + 1) A.L) w

/-- The displacement `s_t = w̄_t - w̄_(t-1)`, for `t ≥ 1`. -/
def s (t : Nat) : Fin n → K := A.blockAverage w t - A.blockAverage w (t - 1)

/-- The Hessian-vector product `y_t = ∇²F_(S_{H,t})(w̄_t) s_t`, for `t ≥ 1`. -/
def y (t : Nat) : Fin n → K := A.batchHessian (ω.SH t) (A.blockAverage w t) *ᵥ A.s w t

/-- The matrix of the step `k`, after the points `w`: `I` for `k ≤ 2 L`, then Algorithm 2's. -/
def matrix (k : Nat) : Matrix n K :=
  if k ≤ 2 * A.L then 1 else inverseHessian A.M (A.s w) (A.y ω w) (A.newestPair k)

/-- The point that the step `k` goes to, after the points `w 1, …, w k`. -/
def step (k : Nat) : Fin n → K :=
  w k - (A.β / k) • A.matrix ω w k *ᵥ A.batchGradient (ω.S k) (w k)

/-- The points after `k` steps: the terms `1, …, k + 1` are the iterates. -/
def run : Nat → Nat → Fin n → K
  | 0 => fun _ => A.start
  | k + 1 => update (run k) (k + 2) (A.step ω (run k) (k + 1))

/-- **Algorithm 1**: the iterate `w^k` on the history `ω`, for `k ≥ 1`. By `sqn_iterates`, `w¹` is
the starting point, and `w^(k+1)` is the `step` after the earlier iterates. -/
def iterate (k : Nat) : Fin n → K := A.run ω (k - 1) k

/-- The expectation `E[φ(w^k)]`, when all samples are independent and uniform. -/
def expectation (φ : (Fin n → K) → K) (k : Nat) : K :=
  average (A.histories N k) fun ω => φ (A.iterate ω k)

/-- No displacement `s_t` vanishes on the history `ω`, so that Algorithm 2 is defined. -/
def PairsNonzero : Prop := ∀ t ≥ 1, A.s (A.iterate ω) t ≠ 0

/-- Every matrix that is applied on the history `ω` lies strictly between `μ₁ I` and `μ₂ I`. -/
def MatrixBounds (μ₁ μ₂ : K) : Prop :=
  ∀ k ≥ 1, μ₁ • 1 ≺ A.matrix ω (A.iterate ω) k ∧ A.matrix ω (A.iterate ω) k ≺ μ₂ • 1

/-- Assumption 1(3) at the iterates: `(1/N) ∑ ‖∇f_i(w^k)‖² ≤ γ²` on every history. -/
def MomentBound (γ : K) : Prop :=
  ∀ ω : History N, ω.Valid A.toSizes → ∀ k ≥ 1,
    (∑ i, normSq (A.grad i (A.iterate ω k))) / N ≤ γ ^ 2

/-- The same bound for the minibatch gradient. `MomentBound` implies it. -/
def BatchMomentBound (γ : K) : Prop :=
  ∀ ω : History N, ω.Valid A.toSizes → ∀ k ≥ 1,
    average (subsetsOfSize N A.b) (fun S => normSq (A.batchGradient S (A.iterate ω k))) ≤ γ ^ 2

end SQN

/-- The objective `F`: the mean of the losses. It is `0` if there are none. -/
def objective (f : Fin N → (Fin n → K) → K) (w : Fin n → K) : K := (∑ i, f i w) / N

/-- Algorithm 1 on the losses `f`, with their true gradients and Hessians. -/
noncomputable def sqn (f : Fin N → (Fin n → ℝ) → ℝ) (p : Sizes) (β : ℝ) (w₁ : Fin n → ℝ) :
    SQN ℝ n N where
  toSizes := p
  grad i := gradient (f i)
  hess i := hessian (f i)
  β := β
  start := w₁

/-- Parts (1) and (2) of Assumption 1, for admissible sizes. -/
structure Assumption1 (f : Fin N → (Fin n → ℝ) → ℝ) (p : Sizes) (lam Λ : ℝ) : Prop where
  /-- `M, L ≥ 1` and `1 ≤ b, b_H ≤ N`. -/
  sizes : p.Valid N
  /-- Each loss is twice continuously differentiable. -/
  smooth : ∀ i, ContDiffTwo (f i)
  /-- The lower bound is positive. -/
  lam_pos : 0 < lam
  /-- The upper bound is positive. -/
  Λ_pos : 0 < Λ
  /-- Every subsampled Hessian is above `lam I`. -/
  lower : ∀ S ∈ subsetsOfSize N p.bH, ∀ w, lam • 1 ≺ matrixAverage S fun i => hessian (f i) w
  /-- Every subsampled Hessian is below `Λ I`. -/
  upper : ∀ S ∈ subsetsOfSize N p.bH, ∀ w, (matrixAverage S fun i => hessian (f i) w) ≺ Λ • 1

/-! ## The Newton-like iteration -/

/-- `F` is twice continuously differentiable, with `lam I ≺ ∇²F ≺ Λ I` everywhere. -/
structure HessianBounds (F : (Fin n → ℝ) → ℝ) (lam Λ : ℝ) : Prop where
  /-- The function is of class `C²`. -/
  smooth : ContDiffTwo F
  /-- The lower bound is positive. -/
  lam_pos : 0 < lam
  /-- The upper bound is positive. -/
  Λ_pos : 0 < Λ
  /-- The Hessian is above `lam I`. -/
  lower : ∀ w, lam • 1 ≺ hessian F w
  /-- The Hessian is below `Λ I`. -/
  upper : ∀ w, hessian F w ≺ Λ • 1

/-- The iteration `w^(k+1) = w^k - α^k H_k g_k` from `w₁`, where `g_k` stands for the stochastic
gradient `∇f(w^k, ξ^k)` and `ℱ k` for what is known before `ξ^k` is drawn. -/
structure IsNewtonLike {Ω : Type} {m : MeasurableSpace Ω} (P : Measure ℝ Ω) (ℱ : Filtration m)
    (F : (Fin n → ℝ) → ℝ) (α : Nat → ℝ) (μ₁ μ₂ γ : ℝ) (w₁ : Fin n → ℝ)
    (w g : Nat → Ω → Fin n → ℝ) (H : Nat → Ω → Matrix n ℝ) : Prop where
  /-- The lower bound of the matrices is positive. -/
  μ₁_pos : 0 < μ₁
  /-- The bounds are in order. -/
  μ₁_le : μ₁ ≤ μ₂
  /-- The iteration starts from `w₁`. -/
  start : ∀ᵐ ω ∂P, w 1 ω = w₁
  /-- The step. -/
  step : ∀ k ≥ 1, ∀ᵐ ω ∂P, w (k + 1) ω = w k ω - α k • H k ω *ᵥ g k ω
  /-- The iterate is known before the sample is drawn. -/
  w_measurable : ∀ k ≥ 1, Measurable[ℱ k] (w k)
  /-- So is the matrix. -/
  H_measurable : ∀ k ≥ 1, ∀ i j, Measurable[ℱ k] fun ω => H k ω i j
  /-- `μ₁ I ≺ H_k ≺ μ₂ I`. -/
  bounds : ∀ k ≥ 1, ∀ᵐ ω ∂P, μ₁ • 1 ≺ H k ω ∧ H k ω ≺ μ₂ • 1
  /-- `E[g_k | ℱ k] = ∇F(w^k)`. -/
  unbiased : ∀ k ≥ 1, ∀ i, IsCondExp (ℱ k) P (fun ω => g k ω i) fun ω => gradient F (w k ω) i
  /-- `E[‖g_k‖² | ℱ k] ≤ γ²`. -/
  moment : ∀ k ≥ 1, CondExpLE (ℱ k) P (fun ω => normSq (g k ω)) fun _ => γ ^ 2

/-! ## The constants -/

/-- An explicit lower bound `μ₁` for the matrices of Algorithm 1. -/
def mu1 (Λ : K) (M : Nat) : K := min (1 / 2) (1 / ((M + 1) * Λ))

/-- An explicit upper bound `μ₂` for the matrices of Algorithm 1. -/
def mu2 (lam Λ : K) (M : Nat) : K := max 2 ((∑ j < M + 1, (Λ / lam) ^ j) / lam)

/-- The first entry of `Q` and of `Q_c`. It has a meaning for `β > 1 / (2 μ₁ lam)`. -/
def noiseConstant (lam Λ μ₁ μ₂ β γ : K) : K :=
  Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2 / (2 * (2 * μ₁ * lam * β - 1))

/-- The printed constant `Q(β)`, where `φ₁` is `F(w¹) - F(w*)`. -/
def Q (lam Λ μ₁ μ₂ β γ φ₁ : K) : K := max (noiseConstant lam Λ μ₁ μ₂ β γ) φ₁

/-- The corrected constant `Q_c(β)`, where `φ₁` is `F(w¹) - F(w*)`. -/
def Qc (lam Λ μ₁ μ₂ β γ φ₁ : K) : K :=
  max (noiseConstant lam Λ μ₁ μ₂ β γ) (max (Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2) φ₁)

/-- A constant below `Q_c` that serves Algorithm 1, where `m` is `⌈2 μ₁ lam β⌉`. -/
def Qsharp (lam Λ μ₁ μ₂ β γ : K) (m : Nat) : K :=
  max (noiseConstant lam Λ μ₁ μ₂ β γ) (min (Λ * μ₂ ^ 2 * β ^ 2 * γ ^ 2) (m * (γ ^ 2 / (2 * lam))))

end QuasiNewton
