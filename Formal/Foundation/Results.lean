module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Calculus.Sqrt
public import Formal.Foundation.Finite.Binomial
public import Formal.Foundation.Finite.Subsets
public import Formal.Foundation.Linear.Determinant
public import Formal.Foundation.Linear.Functional
public import Formal.Foundation.Linear.Gradient
public import Formal.Foundation.Measure.Dominated
public import Formal.Foundation.Measure.Lebesgue
public import Formal.Foundation.Measure.Pi
public import Formal.Foundation.Probability.CondExpLE
public import Formal.Foundation.Real.Model.Complete
public import Formal.Foundation.Real.Unique

/-!
# Foundations

The theorems that pin the library's definitions down.

The papers are stated with this library's own reals, derivatives, determinants and integrals. Each
theorem here says that one of those definitions has the properties that single out the textbook
notion, so a reader can check the theorem and skip the construction.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-! ## Numbers and counting -/

/-- **The reals exist.** The type `Real`, made of Cauchy sequences of rationals, is a complete
ordered field. So no theorem about `Reals` is empty. -/
theorem Reals.nonempty : Nonempty (Reals Real) := ⟨inferInstance⟩

/-- **The reals are unique.** Any two complete ordered fields are isomorphic as ordered fields.

Witness: `Reals.nonempty`. -/
theorem Reals.unique (A B : Type) [Reals A] [Reals B] :
    ∃ (f : A → B) (g : B → A), (∀ x, g (f x) = x) ∧ (∀ y, f (g y) = y) ∧ f 1 = 1 ∧
      ∀ x y, f (x + y) = f x + f y ∧ f (x * y) = f x * f y ∧ (f x ≤ f y ↔ x ≤ y) :=
  ⟨transfer, transfer, transfer_transfer, transfer_transfer, transfer_one,
    fun x y => ⟨transfer_add x y, transfer_mul x y, transfer_le_transfer⟩⟩

/-- **Square roots.** For $x \ge 0$, $\sqrt{x}$ is the one nonnegative number whose square is $x$.

Witness: `sqrt_witness`. -/
theorem sqrt_eq_iff {x y : ℝ} (hx : 0 ≤ x) : sqrt x = y ↔ 0 ≤ y ∧ y ^ 2 = x :=
  ⟨fun h => h ▸ ⟨sqrt_nonneg x, sq_sqrt hx⟩, fun h => h.2 ▸ sqrt_sq h.1⟩

/-- **Binomial coefficients** have the usual formula
$\binom{n + k}{k} \, k! = (n + 1) \cdots (n + k)$, and $\binom{n}{k} = 0$ for $k > n$. -/
theorem choose_formula (n k : Nat) :
    choose (n + k) k * ∏ i : Fin k, (i.val + 1) = ∏ i : Fin k, (n + i.val + 1) ∧
      (n < k → choose n k = 0) :=
  ⟨choose_mul_prod n k, choose_eq_zero_of_lt⟩

/-- **The subsets of a given size.** Each subset of $\{0, \dots, N - 1\}$ is the set of entries of
exactly one increasing list, and `subsetsOfSize N b` holds each such list of length $b$ once, and
nothing else. So an average over it is an expectation over a uniform subset. -/
theorem subsetsOfSize_spec (N b : Nat) :
    (∀ p : Fin N → Prop, ∃ S : List (Fin N), (S.Pairwise (· < ·) ∧ ∀ i, i ∈ S ↔ p i) ∧
      ∀ T : List (Fin N), T.Pairwise (· < ·) → (∀ i, i ∈ T ↔ p i) → T = S) ∧
    (subsetsOfSize N b).Nodup ∧ ∀ S, S ∈ subsetsOfSize N b ↔ S.Pairwise (· < ·) ∧ S.length = b :=
  ⟨existsUnique_increasing, nodup_subsetsOfSize N b, fun _ => mem_subsetsOfSize⟩

/-! ## Calculus -/

/-- **Derivatives are unique**, and `deriv` returns the derivative wherever there is one.

Witness: `deriv_witness`. -/
theorem deriv_unique {f : ℝ → ℝ} {a b x : ℝ} (ha : HasDerivAt f a x) (hb : HasDerivAt f b x) :
    a = b ∧ deriv f x = a :=
  ⟨ha.unique hb, ha.deriv⟩

/-- **Gradients are unique**, and `gradient` returns the gradient wherever there is one.

Witness: `gradient_witness`. -/
theorem gradient_unique {f : (Fin n → ℝ) → ℝ} {g h x : Fin n → ℝ} (hg : HasGradientAt f g x)
    (hh : HasGradientAt f h x) : g = h ∧ gradient f x = g :=
  ⟨hg.unique hh, hg.gradient_eq⟩

/-- **Fréchet derivatives are unique**, and `fderiv` returns the derivative wherever there is one.
The Hessian is `fderiv` of the gradient.

Witness: `gradient_witness`. -/
theorem fderiv_unique {G : (Fin n → ℝ) → Fin n → ℝ} {A B : Matrix n ℝ} {x : Fin n → ℝ}
    (hA : HasFDerivAt G A x) (hB : HasFDerivAt G B x) : A = B ∧ fderiv G x = A :=
  ⟨hA.unique hB, hA.fderiv_eq⟩

/-- **The exponential** is the only function with $f' = f$ and $f(0) = 1$. -/
theorem exp_unique (f : ℝ → ℝ) : (∀ x, HasDerivAt f (f x) x) ∧ f 0 = 1 ↔ f = exp :=
  ⟨fun h => eq_exp_of_hasDerivAt h.1 h.2, fun h => h ▸ ⟨hasDerivAt_exp, exp_zero⟩⟩

/-- **The logarithm** is the inverse of the exponential: $\log e^x = x$ for all $x$, and
$e^{\log x} = x$ for $x > 0$. -/
theorem log_inverse (x : ℝ) : log (exp x) = x ∧ (0 < x → exp (log x) = x) :=
  ⟨log_exp x, exp_log⟩

/-! ## Linear algebra -/

/-- **The determinant** is the only function that is linear in each row, vanishes when two rows are
equal, and is $1$ at the identity. -/
theorem det_unique {K : Type} [OrderedField K] (D : Matrix n K → K) :
    Matrix.IsMultilinear D ∧ Matrix.IsAlternating D ∧ D 1 = 1 ↔ D = Matrix.det :=
  ⟨fun h => Matrix.eq_det h.1 h.2.1 h.2.2,
    fun h => h ▸ ⟨Matrix.isMultilinear_det, Matrix.isAlternating_det, Matrix.det_one⟩⟩

/-- **The operator norm** of a bounded functional is the least $C \ge 0$ with $|f(x)| \le C \|x\|$
for all $x$.

Witness: `opNorm_witness`. -/
theorem opNorm_isLeast {V : Type} [NormedSpace ℝ V] (f : Dual ℝ V) :
    IsLeast {C | 0 ≤ C ∧ ∀ x, |f x| ≤ C * ‖x‖} f.opNorm :=
  ⟨⟨f.opNorm_nonneg, f.abs_apply_le⟩,
    fun _ h => f.opNorm_le h.1 fun x => le_trans (le_abs_self _) (h.2 x)⟩

/-! ## Measure and probability -/

/-- **The generated σ-algebra** holds the given sets, and lies in every σ-algebra that holds them.
The Borel and product σ-algebras are of this form. -/
theorem generateFrom_isLeast {α : Type} (C : Set (Set α)) :
    IsLeast {m : MeasurableSpace α | ∀ s ∈ C, MeasurableSet[m] s} (.generateFrom C) :=
  ⟨fun _ => MeasurableSpace.measurableSet_generateFrom, fun _ => MeasurableSpace.generateFrom_le⟩

variable {α β : Type} [mα : MeasurableSpace α] [MeasurableSpace β]

/-- **A measure on all sets** is an outer measure: it is monotone and countably subadditive, and
every set lies in a measurable one of the same measure. -/
theorem measure_laws (μ : Measure ℝ α) :
    (∀ s t, s ⊆ t → μ s ≤ μ t) ∧ (∀ s : Nat → Set α, μ (⋃ n, s n) ≤ ∑' n, μ (s n)) ∧
      ∀ s, ∃ t, MeasurableSet t ∧ s ⊆ t ∧ μ t = μ s :=
  ⟨fun _ _ => measure_mono, measure_iUnion_le, exists_measurable_superset μ⟩

/-- **The integral of nonnegative functions** gives an indicator the measure of its set, is additive
and homogeneous, and is continuous along increasing sequences. Every measurable function is reached
from indicators by these steps (`Measurable.ennreal_induction`), so they determine it.

Witness: `lintegral_witness`. -/
theorem lintegral_laws (μ : Measure ℝ α) :
    (∀ s, MeasurableSet s → ∫⁻ x, s.indicator (fun _ => 1) x ∂μ = μ s) ∧
    (∀ f g : α → ENNReal ℝ, Measurable f → Measurable g →
      ∫⁻ x, f x + g x ∂μ = ∫⁻ x, f x ∂μ + ∫⁻ x, g x ∂μ) ∧
    (∀ c (f : α → ENNReal ℝ), Measurable f → ∫⁻ x, c * f x ∂μ = c * ∫⁻ x, f x ∂μ) ∧
    ∀ f : Nat → α → ENNReal ℝ, (∀ n, Measurable (f n)) → (∀ x, Monotone (f · x)) →
      ∫⁻ x, ⨆ n, f n x ∂μ = ⨆ n, ∫⁻ x, f n x ∂μ :=
  ⟨fun _ => lintegral_indicator_one, fun _ _ => lintegral_add, fun c _ => lintegral_const_mul c,
    fun _ => lintegral_iSup⟩

/-- **The integral of integrable functions** is linear, and agrees with the integral of nonnegative
functions where both apply.

Witness: `integral_witness`. -/
theorem integral_laws {μ : Measure ℝ α} {f g : α → ℝ} (hf : Integrable f μ) (hg : Integrable g μ)
    (c : ℝ) : ∫ x, c * f x + g x ∂μ = c * ∫ x, f x ∂μ + ∫ x, g x ∂μ ∧
      ((∀ x, 0 ≤ f x) → ofReal (∫ x, f x ∂μ) = ∫⁻ x, ofReal (f x) ∂μ) :=
  ⟨by rw [integral_add (hf.const_mul c) hg, integral_const_mul], ofReal_integral hf⟩

/-- **Dominated convergence.** If measurable $u_n \to f$ pointwise and $|u_n| \le g$ for an
integrable $g$, then $f$ is integrable and $\int u_n \to \int f$.

Witness: `integral_witness`. -/
theorem dominated_convergence {μ : Measure ℝ α} {u : Nat → α → ℝ} {f g : α → ℝ}
    (hu : ∀ n, Measurable (u n)) (hg : Integrable g μ) (bound : ∀ n x, |u n x| ≤ g x)
    (limit : ∀ x, Tendsto (u · x) (f x)) :
    Integrable f μ ∧ Tendsto (fun n => ∫ x, u n x ∂μ) (∫ x, f x ∂μ) :=
  tendsto_integral_of_dominated_convergence hu hg bound limit

/-- **Markov's inequality.** For nonnegative measurable $f$, $c \, \mu\{f \ge c\} \le \int f$.

Witness: `lintegral_witness`. -/
theorem markov (μ : Measure ℝ α) {f : α → ENNReal ℝ} (hf : Measurable f) (c : ENNReal ℝ) :
    c * μ {x | c ≤ f x} ≤ ∫⁻ x, f x ∂μ :=
  mul_meas_ge_le_lintegral hf c

/-- **The product** of two finite measures is the only measure that gives each measurable rectangle
the product of the measures of its sides.

Witness: `uniform_witness`. -/
theorem prod_unique (μ : Measure ℝ α) (ν : Measure ℝ β) [IsFiniteMeasure μ] [IsFiniteMeasure ν]
    (π : Measure ℝ (α × β)) :
    (∀ s t, MeasurableSet s → MeasurableSet t → π (s ×ˢ t) = μ s * ν t) ↔ π = μ.prod ν :=
  ⟨Measure.eq_prod, fun h _ _ => h ▸ Measure.prod_prod⟩

/-- **Tonelli's theorem.** The integral of a nonnegative measurable function against a product of
finite measures is the iterated integral, in either order.

Witness: `uniform_witness`, `lintegral_witness`. -/
theorem tonelli (μ : Measure ℝ α) (ν : Measure ℝ β) [IsFiniteMeasure μ] [IsFiniteMeasure ν]
    {f : α × β → ENNReal ℝ} (hf : Measurable f) :
    ∫⁻ p, f p ∂μ.prod ν = ∫⁻ x, ∫⁻ y, f (x, y) ∂ν ∂μ ∧
      ∫⁻ p, f p ∂μ.prod ν = ∫⁻ y, ∫⁻ x, f (x, y) ∂μ ∂ν :=
  ⟨lintegral_prod hf, lintegral_prod_symm hf⟩

/-- **An i.i.d. sample** of size $m$ has the only distribution under which
$\Pr(x_1 \in s_1, \dots, x_m \in s_m) = \prod_i P(s_i)$ for all measurable sets $s_i$.

Witness: `uniform_witness`. -/
theorem iid_unique (P : Measure ℝ α) [IsProbabilityMeasure P] {m : Nat}
    (π : Measure ℝ (Fin m → α)) :
    (∀ s : Fin m → Set α, (∀ i, MeasurableSet (s i)) → π {x | ∀ i, x i ∈ s i} = ∏ i, P (s i)) ↔
      π = P.iid m :=
  ⟨Measure.eq_pi (μ := fun _ => P), fun h _ => h ▸ Measure.iid_box⟩

/-- **Lebesgue measure** gives an interval its length, whichever of its ends it holds, and is
translation invariant. -/
theorem volume_laws (s : Set ℝ) :
    (∀ a b, Set.Ioo a b ⊆ s → s ⊆ Set.Icc a b → volume s = ofReal (b - a)) ∧
      ∀ c, volume {x | x + c ∈ s} = volume s :=
  ⟨fun _ _ => volume_of_Ioo_subset, fun c => volume_preimage_add c s⟩

/-- **Conditional expectations are unique**: two versions of $E[X \mid G]$ agree almost everywhere.

Witness: `condExp_witness`. -/
theorem condExp_unique {G : MeasurableSpace α} {μ : @Measure ℝ _ α mα} {X Z W : α → ℝ}
    (hZ : IsCondExp G μ X Z) (hW : IsCondExp G μ X W) : ∀ᵐ x ∂μ, Z x = W x :=
  hZ.unique hW

/-- **Conditional inequalities.** For an integrable, $G$-measurable $Y$ and any version $Z$ of
$E[X \mid G]$, `CondExpLE G μ X Y` says just that $Z \le Y$ almost everywhere.

Witness: `condExp_witness`. -/
theorem condExpLE_iff_ae_le {G : MeasurableSpace α} {μ : @Measure ℝ _ α mα} {X Y Z : α → ℝ}
    (hZ : IsCondExp G μ X Z) (hY : Integrable Y μ) (measurable : Measurable[G] Y) :
    CondExpLE G μ X Y ↔ ∀ᵐ x ∂μ, Z x ≤ Y x :=
  hZ.condExpLE_iff hY measurable

end Formal
