module

public import Formal.VapnikChervonenkis.Bounds.Binomial.Defs
public import Formal.VapnikChervonenkis.Bounds.Binomial.Errors

/-!
# The exact binomial interval

C. J. Clopper and E. S. Pearson, *The use of confidence or fiducial limits illustrated in the case
of the binomial*, Biometrika 26(4), 1934.

One classifier is fixed before $n$ independent examples are drawn, and errs on $k$ of them. Write
$B(n, k, p) = \sum_{j \le k} \binom{n}{j} p^j (1 - p)^{n - j}$. An upper endpoint $u$ is admissible
at the level $a$ if $u \ge 1$, or if $u \ge 0$ and $B(n, k, u) \le a$. A lower endpoint $l$ is
admissible if $1 - l$ is an upper one for $n - k$.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] (P : Measure ℝ Z)
  [IsProbabilityMeasure P] {f : Z → ℝ} {a : ℝ}

/-- **The number of errors is binomial**. A fixed 0/1 loss has at most $k$ errors in $n$ independent
draws with the probability $B(n, k, R[f])$.

Witness: `binomial_interval_witness`. -/
theorem errorCount_distribution (hf : IsZeroOneLoss f) (n k : Nat) :
    (P.iid n).real {z | errorCount f z ≤ k} = binomialCDF n k (risk P f) := by
  rw [hf.risk_eq_measureReal]
  exact measureReal_ncard_le hf.measurableSet_errors n k

/-- **The upper binomial bound**. For a fixed 0/1 loss, with probability at least $1 - a$,
$R[f] \le u$ for every upper endpoint $u$ that is admissible for the observed number of errors.

Witness: `binomial_interval_witness`. -/
theorem binomial_upper (hf : IsZeroOneLoss f) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ u, UpperOK n (errorCount f z) a u → risk P f ≤ u := by
  rw [hf.risk_eq_measureReal]
  exact withProbability_upperOK hf.measurableSet_errors ha n

/-- **The lower binomial bound**. For a fixed 0/1 loss, with probability at least $1 - a$,
$l \le R[f]$ for every lower endpoint $l$ that is admissible for the observed number of errors.

Witness: `binomial_interval_witness`. -/
theorem binomial_lower (hf : IsZeroOneLoss f) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - a) fun z =>
      ∀ l, LowerOK n (errorCount f z) a l → l ≤ risk P f := by
  rw [hf.risk_eq_measureReal]
  exact withProbability_lowerOK hf.measurableSet_errors ha n

/-- **The exact binomial interval** (Clopper and Pearson). For a fixed 0/1 loss, with probability at
least $1 - 2a$,
$$l \le R[f] \le u$$
for all endpoints that are admissible for the observed number of errors. They are chosen after the
sample is seen, so this covers every procedure that prints an admissible pair.

Witness: `binomial_interval_witness`. -/
theorem binomial_interval (hf : IsZeroOneLoss f) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - 2 * a) fun z => ∀ l u,
      LowerOK n (errorCount f z) a l → UpperOK n (errorCount f z) a u →
        l ≤ risk P f ∧ risk P f ≤ u := by
  rw [hf.risk_eq_measureReal]
  exact withProbability_lowerOK_upperOK hf.measurableSet_errors ha n

end VapnikChervonenkis.Bounds
