module

public import Formal.Foundation.Linear.Determinant
public import Formal.Foundation.Linear.Gradient
public import Formal.Foundation.Linear.L1Space
public import Formal.Foundation.Probability.CondExp
public import Formal.Foundation.Probability.Uniform

/-!
# Foundations: examples

Objects that meet the hypotheses of the theorems in `Results`, with the values that one expects.
-/

@[expose] public section

namespace Formal

open ENNReal

variable (ℝ : Type) [Reals ℝ]

/-- **Witness** (square roots). $1.41 \le \sqrt{2} \le 1.42$. -/
theorem sqrt_witness : (141 / 100 : ℝ) ≤ sqrt 2 ∧ sqrt 2 ≤ (142 / 100 : ℝ) :=
  ⟨le_sqrt_of_sq_le (by deduce [*]), (sqrt_le_left (by sign)).2 (by grind only)⟩

/-- **Witness** (derivatives). $x^2$ has the derivative $2x$. -/
theorem deriv_witness (x : ℝ) : HasDerivAt (fun y => y * y) (2 * x) x :=
  ((hasDerivAt_id x).mul (hasDerivAt_id x)).congr_deriv (by grind only)

/-- **Witness** (gradients and Hessians). $\frac{c}{2} \|x - a\|^2$ has the gradient $c (x - a)$,
and that has the derivative $c I$. -/
theorem gradient_witness {n : Nat} (c : ℝ) (a x : Fin n → ℝ) :
    HasGradientAt (fun x => c / 2 * normSq (x - a)) (c • (x - a)) x ∧
      HasFDerivAt (fun x => c • (x - a)) (c • 1) x := by
  obtain ⟨smooth, first, second⟩ := contDiffTwo_normSq c a
  simpa only [first, second] using And.intro (smooth.hasGradientAt x) (smooth.hasFDerivAt x)

/-- **Example** (a determinant). The Hilbert matrix of order 3 has the determinant $1/2160$. -/
theorem det_hilbert :
    Matrix.det (.of fun i j : Fin 3 => (1 / (i.val + j.val + 1) : Rat)) = 1 / 2160 := by
  decide +kernel

/-- **Witness** (the dual norm). Under the 1-norm, $x \mapsto x_1 + x_2$ has the norm $1$. -/
theorem opNorm_witness : (L1Space.dual fun _ : Fin 2 => (1 : ℝ)).opNorm = 1 :=
  (L1Space.opNorm_dual 0 fun _ => le_refl _).trans abs_one

/-- **Witness** (a continuous distribution). The uniform distribution on $[0, 1]$ is a probability
measure with $P(x \le a) = a$. -/
theorem uniform_witness :
    IsProbabilityMeasure (uniform ℝ) ∧ ∀ a ∈ Set.Icc 0 1, (uniform ℝ).real {x | x ≤ a} = a :=
  ⟨inferInstance, fun _ => uniform_real_le⟩

/-- **Witness** (an increasing sequence). The functions $\min(x y, n)^+$ on the plane are
measurable and increase with $n$. -/
theorem lintegral_witness :
    (∀ n : Nat, Measurable fun p : ℝ × ℝ => ofReal (min (p.1 * p.2) n)) ∧
      ∀ p : ℝ × ℝ, Monotone fun n : Nat => ofReal (min (p.1 * p.2) n) :=
  ⟨fun _ => ((measurable_fst.mul measurable_snd).min measurable_const).ofReal,
    fun _ _ _ h => ofReal_le_ofReal
      (le_min (min_le_left _ _) (le_trans (min_le_right _ _) (natCast_le.2 h)))⟩

/-- **Witness** (a dominated sequence). Under the uniform distribution, $\min(|x|, 1/(n+1))$ is
measurable, lies below the integrable constant $1$, and tends to $0$. -/
theorem integral_witness :
    let u (n : Nat) (x : ℝ) := min |x| (1 / (n + 1))
    (∀ n, Measurable (u n)) ∧ Integrable (fun _ => 1) (uniform ℝ) ∧ (∀ n x, |u n x| ≤ 1) ∧
      ∀ x, Tendsto (u · x) 0 := by
  intro u
  have small (N n : Nat) (h : N ≤ n) (x : ℝ) : |u n x| ≤ 1 / (N + 1) := by
    rw [abs_of_nonneg (le_min (by sign) (by sign))]
    exact le_trans (min_le_right _ _) (div_le_div_of_nonneg_left zero_le_one (by sign)
      (add_le_add (natCast_le.2 h) (le_refl 1)))
  refine ⟨fun _ => measurable_id.abs.min measurable_const, integrable_const 1,
    fun n x => by simpa using small 0 n n.zero_le x, fun x ε hε => ?_⟩
  exact (exists_nat_one_div_lt hε).imp fun N hN n hn =>
    lt_of_le_of_lt (by simpa using small N n hn x) hN

/-- **Witness** (a conditional expectation). For uniform $x$ and the trivial σ-algebra, the constant
$1/2$ is a conditional expectation of the indicator of $x \le 1/2$. -/
theorem condExp_witness : IsCondExp (MeasurableSpace.trivial ℝ) (uniform ℝ)
    ({x | x ≤ 1 / 2}.indicator fun _ => 1) fun _ => 1 / 2 := by
  have half : MeasurableSet {x : ℝ | x ≤ 1 / 2} := measurableSet_le measurable_id measurable_const
  have mean := integral_indicator_const (μ := uniform ℝ) half 1
  rw [uniform_real_le (by grind), one_mul] at mean
  exact (isCondExp_trivial ((integrable_const 1).indicator half)).congr (fun _ => rfl) fun _ => mean

end Formal
