module

public import Formal.VapnikChervonenkis.GrowthFunction.Classes
public import Formal.VapnikChervonenkis.GrowthFunction.Evaluation

/-!
# The growth function: examples and counterexamples

A class on each side of the dichotomy, a class that attains the sharp bound, and the two misprints.
-/

@[expose] public section

namespace VapnikChervonenkis.GrowthFunction

open Formal

variable {X : Type _}

/-- **Example** (rays). The rays $\{y \mid y \le a\}$ of any ordered field have $m^S(r) = r + 1$. -/
theorem growthFunction_rays (K : Type) [OrderedField K] (r : Nat) :
    growthFunction (rays K) r = r + 1 := by
  refine le_antisymm ?_ (Nat.le_trans (le_index_rays K r) (index_le_growthFunction _ _))
  rw [← Phi_one_left r]
  exact growthFunction_le (index_le_Phi (growthFunction_rays_two_ne K))

/-- **Example** (open sets). The open subsets of $[0, 1]$ have $m^S(r) = 2^r$. -/
theorem growthFunction_openSubsets (ℝ : Type) [Reals ℝ] (r : Nat) :
    growthFunction (openSubsets ℝ) r = 2 ^ r :=
  growthFunction_eq_two_pow_iff.2 (exists_index_openSubsets ℝ r)

/-- **Witness** (the second case of Theorem 1). The rays are a nonempty class with samples of every
size, and their first failure is at $n = 2$. -/
theorem rays_witness (K : Type) [OrderedField K] :
    (rays K).Nonempty ∧ (∀ r, Nonempty (Fin r → K)) ∧ IsFirstFailure (rays K) 2 := by
  refine ⟨⟨_, 0, rfl⟩, fun _ => ⟨fun _ => 0⟩, ?_⟩
  simp only [IsFirstFailure, growthFunction_rays]
  decide

/-- **Witness** (Lemma 1). The sets of at most two natural numbers have the index
$\Phi(2, 5) = 16$ on the sample $0, 1, 2, 3, 4$. -/
theorem subsample_witness : index (smallSets Nat 2) (fun i : Fin 5 => i.val) = 16 ∧ Phi 2 5 = 16 :=
  ⟨index_smallSets fun _ _ => Fin.ext, rfl⟩

/-- **Beyond the paper** (the sharp bound is attained). In an infinite $X$, the sets of at most $n$
points have $m^S(r) = \Phi(n, r)$ for every $r$.

Witness: `nat_infinite`. -/
theorem growthFunction_smallSets (hX : ¬(Set.univ : Set X).Finite) (n r : Nat) :
    growthFunction (smallSets X n) r = Phi n r := by
  obtain ⟨x, distinct⟩ := exists_injective_tuple hX r
  refine le_antisymm (growthFunction_le (index_le_Phi (growthFunction_smallSets_ne X n))) ?_
  rw [← index_smallSets distinct]
  exact index_le_growthFunction _ x

/-- **Witness** (every first failure occurs). In an infinite $X$, the sets of at most $n$ points
have their first failure at $n + 1$.

Witness: `nat_infinite`. -/
theorem smallSets_isFirstFailure (hX : ¬(Set.univ : Set X).Finite) (n : Nat) :
    IsFirstFailure (smallSets X n) (n + 1) :=
  ⟨growthFunction_smallSets_ne X n,
    fun r hr => (growthFunction_smallSets hX n r).trans (Phi_of_le (Nat.le_of_lt_succ hr))⟩

/-- **Witness** (an infinite type). No list holds all natural numbers. -/
theorem nat_infinite : ¬(Set.univ : Set Nat).Finite := Set.not_finite_univ_nat

/-- **Counterexample** (the empty class). Its first failure is at $n = 0$, so Theorem 1 needs a
nonempty class.

As printed: Theorem 1 gives a positive $n$ for any class.

Repair: `growth_dichotomy` asks that the class be nonempty. -/
theorem empty_isFirstFailure (X : Type _) : IsFirstFailure (∅ : Set (Set X)) 0 := by
  refine ⟨fun full => ?_, nofun⟩
  obtain ⟨x, shattered⟩ := growthFunction_eq_two_pow_iff.1 full
  exact (index_eq_two_pow_iff.1 shattered ∅).elim fun _ h => h.1

/-- **Counterexample** (the closed form as printed on page 266). With the summand $\binom{r}{n}$ the
formula gives $4$ at $n = 1$, $r = 2$, where $\Phi(1, 2) = 3$.

As printed: Page 266 gives $\Phi(n, r)$ as a sum of terms $\binom{r}{n}$.

Repair: `Phi_eq_sum_choose` has the summand $\binom{r}{k}$. -/
theorem printed_closed_form_false : ¬∀ n r, n < r → Phi n r = ∑ _k < n + 1, choose r n :=
  fun printed => absurd (printed 1 2 (by decide)) (by decide)

/-- **Counterexample** (the strict bound in the proof of Theorem 1). $\Phi(n, r) < r^n + 1$ fails at
$n = r = 1$, where both sides are $2$.

As printed: The proof of Theorem 1 ends with $\Phi(n, r) < r^n + 1$.

Repair: `Phi_le_pow_add_one` has the bound that is not strict. -/
theorem printed_strict_bound_false : ¬∀ n r, 0 < n → 0 < r → Phi n r < r ^ n + 1 :=
  fun printed => absurd (printed 1 1 (by decide) (by decide)) (by decide)

/-- **Evaluation** (the index). For a class given by a list of tests, the program `computeIndex`
returns the index. The numeric checks run it. -/
theorem computeIndex_eq {r : Nat} (tests : List (X → Bool)) (x : Fin r → X) :
    computeIndex tests x = index (classOf tests) x :=
  (index_classOf tests x).symm

/-- **Evaluation** (the growth function). For a class on $k$ points, the program
`computeGrowthFunction` returns the growth function. The numeric checks run it. -/
theorem computeGrowthFunction_eq {k : Nat} (tests : List (Fin k → Bool)) (r : Nat) :
    computeGrowthFunction tests r = growthFunction (classOf tests) r :=
  (growthFunction_classOf tests r).symm

end VapnikChervonenkis.GrowthFunction
