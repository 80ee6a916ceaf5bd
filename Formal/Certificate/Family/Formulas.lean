module

public import Formal.BestArm.Stopping.Results
public import Formal.Certificate.Family.Defs
public import Formal.Foundation.Interval.Expr
public import Formal.Foundation.Real.RatCast

/-!
# The four families, as the kernel computes them

Each family has one record of formulas, and one proof that they compute its theory
(`Family.computes`). The checkers need nothing else of a family.
-/

@[expose] public section

namespace Formal.Certificate.Family

open _root_.BestArm Formal.ExpFamily Interval

/-- The formulas of a family. -/
structure Formulas where
  /-- Whether the family has a law with the mean `p`. -/
  hasMean : (p : Rat) → Bool
  /-- Whether `n > 0` rewards may total `x`. -/
  hasTotal : (n : Nat) → (x : Rat) → Bool
  /-- The divergence. -/
  d : (p q : Expr) → Expr
  /-- The statistic of `n` rewards that total `x` against `m` that total `y`. -/
  statistic : (n m x y : Rat) → Expr
  /-- The threshold. -/
  level : (K : Nat) → (δ : Expr) → (n m : Nat) → Expr

/-- `x * log (x / n)`, also at `x = 0`. -/
def mulLog (n x : Rat) : Expr := if x = 0 then 0 else .rat x * (.rat x / .rat n : Expr).log

/-- The statistic, from the greatest log-likelihood `fit`. -/
def statisticOf (fit : Rat → Rat → Expr) (n m x y : Rat) : Expr :=
  fit n x + fit m y - fit (n + m) (x + y)

/-- The threshold that serves every family. -/
def pairLevel (K : Nat) (δ : Expr) (n m : Nat) : Expr :=
  let t : Expr := (n + m : Nat)
  let B : Expr := 14 + 3 / 2 * .log ((K - 1) * t / δ)
  .log (9 * (K - 1) * B * (t.sqrt + B) ^ 2 / (4 * δ))

/-- The record of each family. -/
def formulas : Family → Formulas
  | bernoulli =>
    { hasMean p := 0 < p ∧ p < 1
      hasTotal n x := 0 ≤ x ∧ x ≤ n
      d p q := p * (p / q).log + (1 - p) * ((1 - p) / (1 - q)).log
      statistic := statisticOf fun n x => mulLog n x + mulLog n (n - x)
      level K δ n m := .log (4 * .sqrt (n * m) * (K - 1) / δ) }
  | gaussian σ _ =>
    { hasMean _ := true
      hasTotal _ _ := true
      d p q := (p - q) ^ 2 / (2 * .rat σ ^ 2)
      statistic n m x y := .rat (statistic (gaussianFit σ) n m x y)
      level K δ n m := (1 + 1 / (min n m : Nat)) * .log (.sqrt ((n + 1) * (m + 1)) * (K - 1) / δ) }
  | poisson =>
    { hasMean p := 0 < p
      hasTotal _ x := 0 ≤ x
      d p q := q - p + p * (p / q).log
      statistic := statisticOf mulLog
      level := pairLevel }
  | exponential =>
    { hasMean p := 0 < p
      hasTotal _ x := 0 < x
      d p q := p / q - 1 - (p / q).log
      statistic := statisticOf fun n x => -(.rat n * (.rat x / .rat n : Expr).log)
      level := pairLevel }

variable {ℝ : Type} [Reals ℝ]

/-- The formulas `f` compute the theory `T`. -/
structure Formulas.Compute (f : Formulas) (T : Theory ℝ) : Prop where
  /-- What `hasMean` accepts is a mean of the family. -/
  mem_meanSpace : ∀ {p}, f.hasMean p → ratCast p ∈ T.laws.meanSpace
  /-- `d` is the divergence. -/
  value_d : ∀ {p q : Expr}, p.value ℝ ∈ T.laws.meanSpace → q.value ℝ ∈ T.laws.meanSpace →
    (f.d p q).value ℝ = T.laws.d (p.value ℝ) (q.value ℝ)
  /-- `statistic` is the statistic. -/
  value_statistic : ∀ n m x y, (f.statistic n m x y).value ℝ =
    BestArm.statistic T.fit (ratCast n) (ratCast m) (ratCast x) (ratCast y)
  /-- `level` is the threshold. -/
  value_level : ∀ K δ n m, (f.level K δ n m).value ℝ = T.level K (δ.value ℝ) n m
  /-- On totals that `hasTotal` accepts, the statistic tells when one arm beats another. -/
  separated_iff : ∀ {β : ℝ} {n m x y}, 0 < n → 0 < m → f.hasTotal n x → f.hasTotal m y →
    (Separated T.laws β n m (ratCast x) (ratCast y) ↔
      (ratCast y / m : ℝ) < ratCast x / n ∧
        β < BestArm.statistic T.fit n m (ratCast x) (ratCast y))

private theorem value_mulLog (n x : Rat) :
    (mulLog n x).value ℝ = ratCast x * log (ratCast x / ratCast n) := by
  unfold mulLog
  split <;> simp [*, ratCast_zero]

private theorem value_pairLevel (K : Nat) (δ : Expr) (n m : Nat) :
    (pairLevel K δ n m).value ℝ = pairThreshold K (δ.value ℝ) n m := by
  simp [pairLevel, pairThreshold, threshold]

private theorem cast_pos {q : Rat} (pos : decide (0 < q)) : (0 : ℝ) < ratCast q := by
  exact_mod_cast of_decide_eq_true pos

private theorem cast_nonneg {q : Rat} (nonneg : decide (0 ≤ q)) : (0 : ℝ) ≤ ratCast q := by
  exact_mod_cast of_decide_eq_true nonneg

private theorem computes_bernoulli : bernoulli.formulas.Compute (bernoulli.theory ℝ) where
  mem_meanSpace {p} inside := by
    have between : (0 : ℝ) < p ∧ (p : ℝ) < 1 := by exact_mod_cast of_decide_eq_true inside
    rwa [theory, bernoulli_meanSpace]
  value_d hp hq := by
    rw [theory, bernoulli_meanSpace] at hp hq
    simp [formulas, theory, bernoulli_d hp hq]
  value_statistic n m x y := by
    simp [formulas, theory, statisticOf, statistic, bernoulliFit, value_mulLog, ratCast_add,
      ratCast_sub]
  value_level K δ n m := by simp [formulas, theory, bernoulliThreshold]
  separated_iff hn hm hx hy := by
    have cast {n : Nat} {x : Rat} (inside : decide (0 ≤ x ∧ x ≤ n)) :
        (0 : ℝ) ≤ x ∧ (x : ℝ) ≤ n := by exact_mod_cast of_decide_eq_true inside
    exact separated_bernoulli hn hm (cast hx) (cast hy)

private theorem computes_gaussian {σ : Rat} (pos : 0 < σ) :
    (gaussian σ pos).formulas.Compute ((gaussian σ pos).theory ℝ) where
  mem_meanSpace _ := mem_gaussian_meanSpace (cast_pos (decide_eq_true pos)) _
  value_d _ _ := by simp [formulas, theory, gaussian_d, gaussianDivergence]
  value_statistic n m x y := by
    simp [formulas, theory, statistic, gaussianFit, ratCast_add, ratCast_sub, ratCast_mul,
      ratCast_div, ratCast_pow, ratCast_ofNat]
  value_level K δ n m := by simp [formulas, theory, gaussianThreshold]
  separated_iff hn hm _ _ := separated_gaussian (cast_pos (decide_eq_true pos)) hn hm

private theorem computes_poisson : poisson.formulas.Compute (poisson.theory ℝ) where
  mem_meanSpace inside := by
    rw [theory, poisson_meanSpace]
    exact cast_pos inside
  value_d hp hq := by
    rw [theory, poisson_meanSpace] at hp hq
    simp [formulas, theory, poisson_d hp hq]
  value_statistic n m x y := by
    simp [formulas, theory, statisticOf, statistic, poissonFit, value_mulLog, ratCast_add]
  value_level := value_pairLevel
  separated_iff hn hm hx hy := separated_poisson hn hm (cast_nonneg hx) (cast_nonneg hy)

private theorem computes_exponential : exponential.formulas.Compute (exponential.theory ℝ) where
  mem_meanSpace inside := by
    rw [theory, exponential_meanSpace]
    exact cast_pos inside
  value_d hp hq := by
    rw [theory, exponential_meanSpace] at hp hq
    simp [formulas, theory, exponential_d hp hq]
  value_statistic n m x y := by
    simp [formulas, theory, statisticOf, statistic, exponentialFit, ratCast_add]
  value_level := value_pairLevel
  separated_iff hn hm hx hy := separated_exponential hn hm (cast_pos hx) (cast_pos hy)

/-- The formulas of each family compute its theory. -/
theorem computes (ℝ : Type) [Reals ℝ] : ∀ family : Family, family.formulas.Compute (family.theory ℝ)
  | bernoulli => computes_bernoulli
  | gaussian _ pos => computes_gaussian pos
  | poisson => computes_poisson
  | exponential => computes_exponential

end Formal.Certificate.Family
