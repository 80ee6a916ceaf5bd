module

public import Formal.Foundation.Measure.Borel
public import Formal.Foundation.Statistics.ExpFamily.Defs
import Formal.Foundation.Order.Tactic

/-!
# The divergence of an exponential family

The mean space is an open interval, and `param` maps it increasingly and continuously to `Θ`. On it
`d` is positive off the diagonal (`d_pos`), continuous in its second argument (`continuousAt_d`),
and grows as that argument moves away from the first (`d_lt_d_of_le_of_lt`, `d_lt_d_of_lt_of_le`).
-/

@[expose] public section

namespace Formal.ExpFamily

open Formal.Tactic
open Set

variable {ℝ : Type} [Reals ℝ] (F : ExpFamily ℝ) {θ η p q r : ℝ}

theorem measurable_density (θ c : ℝ) : Measurable fun x => ENNReal.ofReal (exp (θ * x - c)) :=
  ((measurable_const.mul measurable_id).sub measurable_const).exp.ofReal

/-! ## Means and parameters -/

theorem strictMonoOn_deriv : StrictMonoOn (deriv F.b) F.Θ :=
  strictMonoOn_of_hasDerivAt_pos F.ordConnected F.hasDerivAt_deriv F.deriv_deriv_pos

theorem continuousOn_deriv : ContinuousOn (deriv F.b) F.Θ :=
  continuousOn_of_continuousAt fun θ hθ => (F.hasDerivAt_deriv θ hθ).continuousAt

theorem ordConnected_meanSpace : OrdConnected F.meanSpace :=
  F.strictMonoOn_deriv.ordConnected_image F.ordConnected F.continuousOn_deriv

theorem isOpen_meanSpace : IsOpen F.meanSpace :=
  F.strictMonoOn_deriv.isOpen_image F.ordConnected F.continuousOn_deriv F.isOpen

theorem param_deriv (hθ : θ ∈ F.Θ) : F.param (deriv F.b θ) = θ :=
  F.strictMonoOn_deriv.invFunOn_apply hθ

theorem param_mem (hp : p ∈ F.meanSpace) : F.param p ∈ F.Θ := (invFunOn_spec hp).1

theorem strictMonoOn_param : StrictMonoOn F.param F.meanSpace :=
  F.strictMonoOn_deriv.strictMonoOn_invFunOn

theorem param_le_param (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace) (h : p ≤ q) :
    F.param p ≤ F.param q :=
  (F.strictMonoOn_param.le_iff_le hp hq).2 h

theorem continuousOn_param : ContinuousOn F.param F.meanSpace :=
  F.strictMonoOn_deriv.continuousOn_invFunOn F.ordConnected

/-! ## The divergence -/

theorem d_deriv (hθ : θ ∈ F.Θ) (hη : η ∈ F.Θ) :
    F.d (deriv F.b θ) (deriv F.b η) = F.b η - F.b θ - deriv F.b θ * (η - θ) := by
  rw [d, F.param_deriv hθ, F.param_deriv hη]

@[simp] theorem d_self (p : ℝ) : F.d p p = 0 := by simp [d]

/-- The three-point identity. -/
theorem d_eq_d_add_d (p q r : ℝ) :
    F.d p r = F.d p q + F.d q r + (q - p) * (F.param r - F.param q) := by
  unfold d
  ring

theorem d_pos (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace) (h : p ≠ q) : 0 < F.d p q := by
  obtain ⟨θ, hθ, rfl⟩ := hp
  obtain ⟨η, hη, rfl⟩ := hq
  obtain ⟨t, ht, taylor⟩ := exists_taylor_eq F.ordConnected F.hasDerivAt_b F.hasDerivAt_deriv hθ hη
  have remainder := mul_pos (half_pos (F.deriv_deriv_pos t ht))
    (sq_pos_of_ne_zero (a := η - θ) fun zero =>
      h (by rw [sub_eq_zero.1 zero]))
  rw [F.d_deriv hθ hη]
  deduce [taylor, remainder]

theorem d_nonneg (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace) : 0 ≤ F.d p q := by
  by_cases same : p = q
  · simp [same]
  · exact le_of_lt (F.d_pos hp hq same)

theorem d_lt_d_of_le_of_lt (hq : q ∈ F.meanSpace) (hr : r ∈ F.meanSpace) (hpq : p ≤ q)
    (hqr : q < r) : F.d p q < F.d p r := by
  deduce [F.d_eq_d_add_d p q r, F.d_pos hq hr (ne_of_lt hqr),
    mul_nonneg (sub_nonneg.2 hpq) (sub_nonneg.2 (F.param_le_param hq hr (le_of_lt hqr)))]

theorem d_lt_d_of_lt_of_le (hq : q ∈ F.meanSpace) (hr : r ∈ F.meanSpace) (hrq : r < q)
    (hqp : q ≤ p) : F.d p q < F.d p r := by
  deduce [F.d_eq_d_add_d p q r, F.d_pos hq hr (ne_of_gt hrq),
    mul_nonneg (sub_nonneg.2 hqp) (sub_nonneg.2 (F.param_le_param hr hq (le_of_lt hrq)))]

theorem continuousAt_d (p : ℝ) (hq : q ∈ F.meanSpace) : ContinuousAt (F.d p) q := by
  have param := F.continuousOn_param.continuousAt F.isOpen_meanSpace hq
  have b := (F.hasDerivAt_b _ (F.param_mem hq)).continuousAt.comp param
  exact (b.sub (continuousAt_const _ q)).sub
    ((continuousAt_const p q).mul (param.sub (continuousAt_const _ q)))

theorem continuousOn_d (p : ℝ) : ContinuousOn (F.d p) F.meanSpace :=
  continuousOn_of_continuousAt fun _ => F.continuousAt_d p

/-! ## The divergence in its first argument -/

variable {F} {x : ℝ}

theorem continuousAt_param (hp : p ∈ F.meanSpace) : ContinuousAt F.param p :=
  F.continuousOn_param.continuousAt F.isOpen_meanSpace hp

theorem continuousAt_b_param (hp : p ∈ F.meanSpace) : ContinuousAt (fun p => F.b (F.param p)) p :=
  (F.hasDerivAt_b _ (F.param_mem hp)).continuousAt.comp (continuousAt_param hp)

/-- The divergence is continuous in both arguments at once. -/
theorem hasLimit_d {α : Type} {l : Filter α} {f g : α → ℝ} (hf : l.HasLimit f p)
    (hg : l.HasLimit g q) (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace) :
    l.HasLimit (fun z => F.d (f z) (g z)) (F.d p q) :=
  ((hg.comp_continuousAt (continuousAt_b_param hq)).sub
    (hf.comp_continuousAt (continuousAt_b_param hp))).sub (hf.mul
    ((hg.comp_continuousAt (continuousAt_param hq)).sub
      (hf.comp_continuousAt (continuousAt_param hp))))

/-- Parameters differ in the direction that means do. -/
theorem param_sub_mul_nonneg (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace)
    (h : 0 ≤ (p - q) * x) :
    0 ≤ (F.param p - F.param q) * x := by
  by_cases same : p = q
  · simp [same, le_refl]
  have square := sq_pos_of_ne_zero (a := p - q) (mt sub_eq_zero.1 same)
  have aligned : 0 ≤ (F.param p - F.param q) * (p - q) := by
    rcases le_total (a := p) (b := q) with le | le
    · deduce [mul_nonneg (sub_nonneg.2 (F.param_le_param hp hq le)) (sub_nonneg.2 le)]
    · exact mul_nonneg (sub_nonneg.2 (F.param_le_param hq hp le)) (sub_nonneg.2 le)
  exact le_of_mul_le_mul_right (by deduce [mul_nonneg aligned h]) square

/-- If `q` lies between `p` and `r`, the divergence from `p` to `r` is at least the two parts. -/
theorem d_add_d_le (hq : q ∈ F.meanSpace) (hr : r ∈ F.meanSpace)
    (between : 0 ≤ (q - r) * (p - q)) : F.d p q + F.d q r ≤ F.d p r := by
  deduce [F.d_eq_d_add_d p q r, param_sub_mul_nonneg hq hr between]

end Formal.ExpFamily
