module

public import Formal.BestArm.Stopping.Defs

/-!
# Track-and-Stop: definitions

Track-and-Stop stops by Chernoff's rule. Until then it samples by D-tracking: it draws a least drawn
arm if some arm has fewer than $\sqrt t - K/2$ draws, and otherwise the arm that lags furthest
behind the optimal weights of the empirical means.

`trackAndStopMove` is that move. `trackAndStop`, in `Algorithm.lean`, is `Strategy.ofRule` of it.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set

variable {K : Nat}

/-! ## D-tracking

This is only algebra, and runs at `Rat`. `N` holds the counts after `t` draws. -/

section Algebra

variable {R : Type} [OrderedField R]

/-- How urgent it is to draw the arm `a`, given the target weights `w`. -/
def urgency (t : Nat) (N : Fin K → Nat) (w : Fin K → R) (a : Fin K) : R :=
  if ∃ b, (2 * N b + K) ^ 2 < 4 * t then -(N a : R) else t * w a - N a

/-- The first of the most urgent arms. There is one, so the default is never used. -/
def nextArm [NeZero K] (t : Nat) (N : Fin K → Nat) (w : Fin K → R) : Fin K :=
  ((List.finRange K).find? fun a => ∀ b, urgency t N w b ≤ urgency t N w a).getD 0

/-- The counts `N 0, …, N t` start at `0`, and at each time `r` a most urgent arm for the targets
`v r` is drawn. Ties may be broken in any way. -/
def IsTracking (v : Nat → Fin K → R) (N : Nat → Fin K → Nat) (t : Nat) : Prop :=
  (∀ a, N 0 a = 0) ∧ ∀ r < t, ∃ a, (∀ b, urgency r (N r) (v r) b ≤ urgency r (N r) (v r) a) ∧
    ∀ b, N (r + 1) b = N r b + if a = b then 1 else 0

/-- The average reward of each arm. It is `0` for an arm that was never drawn. -/
def empiricalMeans {t : Nat} (h : History R K t) (a : Fin K) : R := total h a / count h a

end Algebra

/-! ## The algorithm -/

variable {ℝ : Type} [Reals ℝ]

open Classical in
/-- $w^*(\mu)$, for a model with a unique best arm. Anywhere else, such as at a tie for the best arm
or at a Bernoulli mean of `0`, the weights are uniform. -/
noncomputable def optimalWeights (F : ExpFamily ℝ) (μ : Fin K → ℝ) : Fin K → ℝ :=
  if h : ∃ w, IsModel F μ ∧ (∃ i, IsBestArm μ i) ∧ IsOptimal F μ w then h.choose
  else fun _ => 1 / K

open Classical in
/-- The move of Track-and-Stop. At time `t` its threshold for two arms with the counts `n` and `m`
is `β t n m`. At most one arm is declared. -/
noncomputable def trackAndStopMove [NeZero K] (F : ExpFamily ℝ) (β : Nat → Nat → Nat → ℝ) (t : Nat)
    (h : History ℝ K t) : Move K :=
  match (List.finRange K).find? fun a => DeclaresBy F (β t) h a with
  | some a => .answer a
  | none => .draw (nextArm t (count h) (optimalWeights F (empiricalMeans h)))

/-- The threshold `β δ t` is little more than $\log(1 / \delta)$, and grows sublinearly in `t`. -/
def IsSlow (β : ℝ → Nat → ℝ) : Prop :=
  ∀ ε > 0, ∃ c, ∀ δ ∈ Ioc 0 1, ∀ t ≥ 1, β δ t ≤ (1 + ε) * log (1 / δ) + ε * (t : Nat) + c

/-- `IsSlow` for a threshold `β δ t n m` that also reads the two counts, once these are large. -/
def IsSlowBy (β : ℝ → Nat → Nat → Nat → ℝ) : Prop :=
  ∀ ε > 0, ∃ c k, ∀ δ ∈ Ioc 0 1, ∀ t n m : Nat, k < n → k < m → n + m ≤ t →
    β δ t n m ≤ (1 + ε) * log (1 / δ) + ε * t + c

end BestArm
