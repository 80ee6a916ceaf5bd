module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Calculus.Sqrt
public import Formal.Foundation.Linear.InnerProduct
public import Formal.Foundation.Measure.Integral
public import Formal.Foundation.Measure.Pi
public import Formal.Foundation.Statistics.Confidence
public import Formal.VapnikChervonenkis.GrowthFunction.Defs

/-!
# VC bounds: definitions

An observation, such as a labelled example $(x, y)$, is a point of any measurable space `Z`. A
predictor enters only through its loss, the function $(x, y) \mapsto c(x, y, f(x))$, so a class of
predictors is a set `F` of functions on `Z`. A sample is `z : Fin m → Z`, and its distribution is
`P.iid m`.

A measure is defined on every set, as its outer measure. So an upper bound on the probability of an
event is at full strength whether or not the event is measurable. Lower bounds are stated with
`WithProbability`, which asks for a measurable event. The exception is `symmetrization`, whose
right side is an outer measure too; `events_measurable` says when its event is measurable.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal GrowthFunction

variable {ℝ : Type} [Reals ℝ] {X Z : Type} {m : Nat}

/-! ## Samples -/

/-- The empirical risk $R_{emp}[f]$, equation (2): the mean loss on the sample; `0` if `m = 0`. -/
def empiricalRisk {K : Type} [OrderedField K] (f : Z → K) (z : Fin m → Z) : K :=
  (∑ i, f (z i)) / m

/-- `f` minimizes the empirical risk over `F` to within `η`. For `η = 0` this is exact ERM. -/
def IsEmpiricalMinimizer (F : Set (Z → ℝ)) (z : Fin m → Z) (η : ℝ) (f : Z → ℝ) : Prop :=
  f ∈ F ∧ ∀ g ∈ F, empiricalRisk f z ≤ empiricalRisk g z + η

/-- The relative frequency of the event `A` in the sample; `0` if `m = 0`. -/
noncomputable def frequency (A : Set Z) (z : Fin m → Z) : ℝ := ({i | z i ∈ A}.ncard : ℝ) / m

/-! ## Capacity -/

/-- For each loss of `F`, the set of the observations on which it is `1`. -/
def errorSets (F : Set (Z → ℝ)) : Set (Set Z) := (fun f => {z | f z = 1}) '' F

/-- The shattering coefficient $N(F, Z_m)$ of 0/1 losses: the number of their patterns of errors on
the sample. Its maximum over samples, $N(F, m)$, is `growthFunction (errorSets F) m`. -/
noncomputable def shatteringCoeff (F : Set (Z → ℝ)) (z : Fin m → Z) : Nat := index (errorSets F) z

/-- `h` is the VC dimension of `S`: the greatest size of a sample that `S` splits in all ways. No
`h` qualifies if `S` is empty or shatters samples of every size. -/
def HasVCDim (S : Set (Set X)) (h : Nat) : Prop :=
  IsGreatest {r | ∃ x : Fin r → X, index S x = 2 ^ r} h

/-- The loss that is `1` on `A` and `0` elsewhere. -/
noncomputable def indicatorLoss (A : Set Z) : Z → ℝ := A.indicator fun _ => 1

/-- The misclassification loss of the classifier that answers `true` on `A` and `false` off it. -/
noncomputable def misclassification (A : Set X) : X × Bool → ℝ :=
  indicatorLoss {z | ¬(z.1 ∈ A ↔ z.2 = true)}

/-- The measurability hypothesis for infinite classes: `F` has a countable subclass `D` of which
every member of `F` is a pointwise limit. Every countable class qualifies. -/
def IsPointwiseSeparable (F : Set (Z → ℝ)) : Prop :=
  ∃ D, D ⊆ F ∧ (∃ e : Nat → Z → ℝ, D ⊆ Set.range e) ∧
    ∀ f ∈ F, ∃ g : Nat → Z → ℝ, (∀ n, g n ∈ D) ∧ ∀ z, Tendsto (fun n => g n z) (f z)

/-! ## Margins -/

variable {V : Type} [InnerProductSpace ℝ V]

/-- The margin $y \langle w, x \rangle$ of the weights `w` on the example $(x, y)$. The label counts
as `labelSign y`: `1` for `true` and `-1` for `false`. -/
def margin (w : V) (p : V × Bool) : ℝ := labelSign p.2 * ⟪w, p.1⟫

/-- The margin error $ν$: the fraction of the sample with a margin below `ρ`; `0` if `m = 0`. -/
noncomputable def marginError (w : V) (ρ : ℝ) (z : Fin m → V × Bool) : ℝ :=
  frequency {p | margin w p < ρ} z

/-- However the points `x` are labelled, some weights of norm at most `Λ` have a margin of at least
`ρ` on all of them. There is no offset. -/
def IsMarginShattered (Λ ρ : ℝ) (x : Fin m → V) : Prop :=
  ∀ y : Fin m → Bool, ∃ w : V, ‖w‖ ≤ Λ ∧ ∀ i, ρ ≤ margin w (x i, y i)

/-! ## Risk -/

variable [MeasurableSpace Z]

/-- A measurable loss with values in `[0, 1]`. -/
def IsLoss (f : Z → ℝ) : Prop := Measurable f ∧ ∀ z, 0 ≤ f z ∧ f z ≤ 1

/-- A measurable loss with the values `0` and `1`. -/
def IsZeroOneLoss (f : Z → ℝ) : Prop := Measurable f ∧ ∀ z, f z = 0 ∨ f z = 1

export Formal (WithProbability)

/-- The risk $R[f]$, equation (1): the expected loss. -/
noncomputable def risk (P : Measure ℝ Z) (f : Z → ℝ) : ℝ := ∫ z, f z ∂P

/-- The one-sided uniform deviation $\sup_{f \in F} (R[f] - R_{emp}[f])$. For a nonempty class of
losses it is a true supremum. For the empty class it is `0`, so that, like `-∞`, it never reaches a
positive `ε`. -/
noncomputable def deviation (P : Measure ℝ Z) (F : Set (Z → ℝ)) (z : Fin m → Z) : ℝ :=
  sSup ((fun f => risk P f - empiricalRisk f z) '' F)

variable (P : Measure ℝ Z) [IsProbabilityMeasure P]

/-- The expected shattering coefficient $E[N(F, Z_m)]$. -/
noncomputable def expectedShatteringCoeff (F : Set (Z → ℝ)) (m : Nat) : ℝ :=
  ∫ z, (shatteringCoeff F z : ℝ) ∂P.iid m

/-! ## Consistency -/

/-- The statistic `T` of the sample tends to `a` in probability as the sample grows. -/
def TendstoInProbability (T : (m : Nat) → (Fin m → Z) → ℝ) (a : ℝ) : Prop :=
  ∀ ε > 0, Tendsto (fun m => (P.iid m).real {z | ε < |T m z - a|}) 0

/-- One-sided uniform convergence: $P\{\sup_f (R[f] - R_{emp}[f]) > ε\} \to 0$ for all $ε > 0$. -/
def ConvergesUniformly (F : Set (Z → ℝ)) : Prop :=
  ∀ ε > 0, Tendsto (fun m => (P.iid m).real {z | ε < deviation P F z}) 0

/-- ERM is non-trivially consistent: on each nonempty subclass $\{f \in F \mid R[f] \ge c\}$, the
infimum of the empirical risk tends in probability to the infimum of the risk. -/
def IsNontriviallyConsistent (F : Set (Z → ℝ)) : Prop :=
  ∀ c : ℝ, let G := {f | f ∈ F ∧ c ≤ risk P f}
    G.Nonempty →
      TendstoInProbability P (fun _ z => sInf ((empiricalRisk · z) '' G)) (sInf (risk P '' G))

end VapnikChervonenkis.Bounds
