module

public import Formal.VapnikChervonenkis.GrowthFunction.Shattering

/-!
# On the uniform convergence of relative frequencies of events to their probabilities

V. N. Vapnik and A. Ya. Chervonenkis, *Theory of Probability and Its Applications* 16(2), 1971,
264–280.

The growth function of a class of sets is either $2^r$ or bounded by a polynomial.
-/

@[expose] public section

namespace VapnikChervonenkis.GrowthFunction

open Formal

variable {X : Type _} {S : Set (Set X)} {n r : Nat}

/-- **Page 265** (the index is at most $2^r$). For every class and every sample,
$\Delta^S(x_1, \dots, x_r) \le 2^r$. -/
theorem index_le_two_pow (S : Set (Set X)) (x : Fin r → X) : index S x ≤ 2 ^ r :=
  Set.ncard_family_le _

/-- **Page 265** (the growth function is a maximum). If there is a sample of size $r$, then one has
the index $m^S(r)$, and none has a greater index.

Witness: `rays_witness`. -/
theorem growthFunction_is_max (S : Set (Set X)) (h : Nonempty (Fin r → X)) :
    (∃ x : Fin r → X, index S x = growthFunction S r) ∧
      ∀ x : Fin r → X, index S x ≤ growthFunction S r :=
  ⟨exists_index_eq_growthFunction S h, index_le_growthFunction S⟩

/-- **Page 266** (the closed form of $\Phi$). $\Phi(n, r) = \sum_{k=0}^{n} \binom{r}{k}$, and this
is $2^r$ for $r \le n$.

Departure: the summand is printed as $\binom{r}{n}$, which is wrong (`printed_closed_form_false`).
The paper gives the sum for $r > n$ only; it holds for all $r$. -/
theorem Phi_eq_sum_choose (n r : Nat) :
    Phi n r = ∑ k < n + 1, choose r k ∧ (r ≤ n → Phi n r = 2 ^ r) :=
  ⟨Phi_eq_sumRange n r, Phi_of_le⟩

/-- **Page 266** (the polynomial bound). $\Phi(n, r) \le r^n + 1$.

Departure: the paper assumes $n > 0$, which is not needed. Its proof of Theorem 1 quotes the bound
as strict, which is wrong (`printed_strict_bound_false`). -/
theorem Phi_le_pow_add_one (n r : Nat) : Phi n r ≤ r ^ n + 1 :=
  Phi_le n r

/-- **Lemma 1** (Sauer–Shelah). If $1 \le n \le i$ and $\Delta^S(x_1, \dots, x_i) \ge \Phi(n, i)$,
then some subsample of size $n$ has the index $2^n$.

Witness: `subsample_witness`. -/
theorem exists_shattered_subsample {i : Nat} {x : Fin i → X} (hn : 1 ≤ n) (hi : n ≤ i)
    (large : Phi n i ≤ index S x) :
    ∃ e : Fin n → Fin i, StrictMono e ∧ index S (x ∘ e) = 2 ^ n := by
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.2 hn
  exact exists_shattered_of_Phi_lt (Nat.lt_of_lt_of_le (Phi_lt_Phi_succ hi) large)

/-- **Page 268** (the first display in the proof of Theorem 1). If $m^S(n) \ne 2^n$, then
$\Delta^S(x_1, \dots, x_r) < \Phi(n, r)$ for every sample of size $r > n$.

Departure: the paper takes the first such $n$. The claim holds for each of them.

Witness: `rays_witness`. -/
theorem index_lt_Phi (fails : growthFunction S n ≠ 2 ^ n) (hr : n < r) (x : Fin r → X) :
    index S x < Phi n r :=
  index_lt_Phi_of_le fails (Nat.le_of_lt hr) x

/-- **Beyond the paper** (the sharp bound). If $n \ge 1$ and $m^S(n) \ne 2^n$, then for all $r$
$$m^S(r) \le \Phi(n - 1, r) \le r^{n-1} + 1.$$
The degree is one less than in Theorem 1, and `growthFunction_smallSets` attains the first bound.

Witness: `rays_witness`, `smallSets_isFirstFailure`. -/
theorem growthFunction_le_Phi (hn : 1 ≤ n) (fails : growthFunction S n ≠ 2 ^ n) (r : Nat) :
    growthFunction S r ≤ Phi (n - 1) r ∧ Phi (n - 1) r ≤ r ^ (n - 1) + 1 := by
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.2 hn
  exact ⟨growthFunction_le (index_le_Phi fails), Phi_le n r⟩

/-- **Theorem 1** (the growth dichotomy). For a nonempty class $S$, either $m^S(r) = 2^r$ for every
$r$, or the first $n$ with $m^S(n) \ne 2^n$ is at least $1$ and
$$m^S(r) \le r^n + 1 \quad \text{for all } r \ge 0.$$

Departure: the paper does not say that $S$ is nonempty. For the empty class the first failure is at
$n = 0$ (`empty_isFirstFailure`), and the paper's $n$ is positive.

Witness: `rays_witness`, `growthFunction_openSubsets`. -/
theorem growth_dichotomy (hS : S.Nonempty) :
    (∀ r, growthFunction S r = 2 ^ r) ∨
      ∃ n, 1 ≤ n ∧ growthFunction S n ≠ 2 ^ n ∧ (∀ r < n, growthFunction S r = 2 ^ r) ∧
        ∀ r, growthFunction S r ≤ r ^ n + 1 := by
  refine Classical.or_iff_not_imp_left.2 fun h => ?_
  obtain ⟨n, hn, fails, first⟩ := exists_isFirstFailure hS h
  exact ⟨n, hn, fails, first, growthFunction_le_pow_add_one hn fails⟩

end VapnikChervonenkis.GrowthFunction
