module

public import Formal.Foundation.Probability.BorelCantelli

/-!
# Infinite sequences of draws

Almost-sure convergence and stopping times speak of a whole sequence of independent draws. Its
distribution exists on any measurable space, and is pinned down by its values on cylinders.
-/

@[expose] public section

namespace Formal

variable {ℝ α : Type} [Reals ℝ] [MeasurableSpace α]

/-- **The countable product**. For probability measures $μ_0, μ_1, \dots$ on any measurable space,
`Measure.infinitePi` is a probability measure on sequences, and the only measure with
$$π\{x \mid x_0 \in A_0, \dots, x_{n-1} \in A_{n-1}\} = \prod_{i < n} μ_i(A_i)$$
for every $n$ and all measurable $A_i$.

Witness: `fading_coins`. -/
theorem infinitePi_unique (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)] :
    IsProbabilityMeasure (Measure.infinitePi μ) ∧ ∀ π : Measure ℝ (Nat → α),
      π = Measure.infinitePi μ ↔ ∀ n (s : Fin n → Set α), (∀ i, MeasurableSet (s i)) →
        π {x | ∀ i : Fin n, x i ∈ s i} = ∏ i : Fin n, μ i (s i) :=
  ⟨inferInstance, fun _ =>
    ⟨fun same _ _ hs => by rw [same, Measure.infinitePi_box hs], Measure.eq_infinitePi⟩⟩

/-- **The distribution of an initial segment**. Under the countable product, the first $n$ terms
have the finite product as their distribution. So the first $n$ terms of an infinite sample are a
sample of size $n$.

Witness: `fading_coins`. -/
theorem initial_law (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)] (P : Measure ℝ α)
    [IsProbabilityMeasure P] (n : Nat) :
    (Measure.infinitePi μ).map (initial n) = (Measure.pi fun i : Fin n => μ i) ∧
    P.seq.map (initial n) = P.iid n :=
  ⟨Measure.map_initial_infinitePi n, Measure.map_initial_seq n⟩

/-- **The first lemma of Borel and Cantelli**. For any measure and any sets with
$\sum_n μ(A_n) < \infty$, almost every point lies in only finitely many $A_n$.

Witness: `fading_coins`. -/
theorem borel_cantelli (μ : Measure ℝ α) {s : Nat → Set α} (summable : ∑' n, μ (s n) ≠ ∞) :
    ∀ᵐ x ∂μ, ∃ N, ∀ n ≥ N, x ∉ s n :=
  ae_eventually_notMem summable

/-- **The second lemma of Borel and Cantelli**. If the terms of $x$ are independent with the
distributions $μ_n$, and $\sum_n μ_n(A_n) = \infty$, then almost surely $x_n \in A_n$ for infinitely
many $n$.

Witness: `fair_coins`. -/
theorem borel_cantelli_second (μ : Nat → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)]
    {s : Nat → Set α} (hs : ∀ n, MeasurableSet (s n)) (diverges : ∑' n, μ n (s n) = ∞) :
    ∀ᵐ x ∂Measure.infinitePi μ, ∀ N, ∃ n ≥ N, x n ∈ s n :=
  ae_frequently_mem hs diverges

end Formal
