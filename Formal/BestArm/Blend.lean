module

public import Formal.BestArm.PairCost
import Formal.Foundation.Calculus.Tactic

/-!
# The best arm against one other

Two arms have means `p > q` and weights `1` and `x`. As `x` runs through `[0, ∞)`, the point
`blend p q x` falls from `p` towards `q`. So `g` rises continuously from `0` to `d p q` (`image_g`),
and `ratio`, which is one term of $F_\mu$, rises continuously from `0` without bound.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {F : ExpFamily ℝ} {p q x x' y : ℝ}

/-! ## The weighted mean -/

@[simp] theorem blend_zero (p q : ℝ) : blend p q 0 = p := by simp [blend]

theorem blend_mean (hx : 0 ≤ x) : p - blend p q x = x * (blend p q x - q) := by
  unfold blend
  deduce [ne_of_gt (add_pos_of_pos_of_nonneg zero_lt_one hx)]

theorem blend_mem_Ioc (h : q < p) (hx : 0 ≤ x) : blend p q x ∈ Ioc q p := by
  have total := add_pos_of_pos_of_nonneg zero_lt_one hx
  unfold blend
  constructor
  · gap (p - q) / (1 + x)
  · gap x * (p - q) / (1 + x)

theorem blend_lt_blend (h : q < p) (hx : 0 ≤ x) (hx' : x < x') : blend p q x' < blend p q x := by
  have total : 0 < 1 + x := by positivity
  have total' : 0 < 1 + x' := by linarith
  unfold blend
  gap (x' - x) * (p - q) / (1 + x) / (1 + x')

theorem continuousOn_blend (p q : ℝ) : ContinuousOn (blend p q) (Ici 0) :=
  ((continuousOn_const p).add (continuousOn_id.mul (continuousOn_const q))).div
    ((continuousOn_const 1).add continuousOn_id) fun _ hx =>
      ne_of_gt (add_pos_of_pos_of_nonneg zero_lt_one hx)

/-- The weighted mean comes as near to `q` as one likes. -/
theorem exists_blend {P : ℝ → Prop} (h : q < p) (near : (nhds q).Eventually P) :
    ∃ x, 0 ≤ x ∧ P (blend p q x) := by
  obtain ⟨m, above, holds, (below : m < p)⟩ := (near.and (isOpen_Iio.eventually_mem h)).exists_gt
  have nonneg : 0 ≤ (p - m) / (m - q) := by sign
  refine ⟨_, nonneg, ?_⟩
  have total := ne_of_gt (add_pos_of_pos_of_nonneg zero_lt_one nonneg)
  rwa [show blend p q ((p - m) / (m - q)) = m by
    unfold blend; deduce [ne_of_gt (sub_pos.2 above), total]]

theorem g_eq (d : ℝ → ℝ → ℝ) (hx : 0 ≤ x) :
    g d p q x = d p (blend p q x) + x * d q (blend p q x) :=
  (pairCost_eq d zero_le_one hx ((one_mul _).trans (blend_mean hx))).trans (by rw [one_mul])

@[simp] theorem g_zero : g F.d p q 0 = 0 := by simp [g_eq]

/-- One term of $F_\mu$, as a function of the relative weight `x`. -/
noncomputable def ratio (F : ExpFamily ℝ) (p q x : ℝ) : ℝ :=
  F.d p (blend p q x) / F.d q (blend p q x)

@[simp] theorem ratio_zero : ratio F p q 0 = 0 := by simp [ratio]

variable (hp : p ∈ F.meanSpace) (hq : q ∈ F.meanSpace) (h : q < p)
include hp hq h

theorem blend_mem (hx : 0 ≤ x) : blend p q x ∈ F.meanSpace :=
  F.ordConnected_meanSpace q hq p hp ⟨le_of_lt (blend_mem_Ioc h hx).1, (blend_mem_Ioc h hx).2⟩

theorem d_blend_pos (hx : 0 ≤ x) : 0 < F.d q (blend p q x) :=
  F.d_pos hq (blend_mem hp hq h hx) (ne_of_lt (blend_mem_Ioc h hx).1)

private theorem continuousOn_d_blend (r : ℝ) :
    ContinuousOn (fun x => F.d r (blend p q x)) (Ici 0) :=
  (F.continuousOn_d r).comp (continuousOn_blend p q) fun _ => blend_mem hp hq h

/-! ## The function `g` -/

private theorem g_le {z : ℝ} (hx : 0 ≤ x) (hz : z ∈ F.meanSpace) :
    g F.d p q x ≤ F.d p z + x * F.d q z := by
  simpa only [g, pairCost, one_mul] using pairCost_le zero_le_one hx hp hq (le_of_lt h) hz

theorem strictMonoOn_g : StrictMonoOn (g F.d p q) (Ici 0) := by
  intro x hx x' hx' less
  have pos := d_blend_pos hp hq h hx'
  calc g F.d p q x ≤ F.d p (blend p q x') + x * F.d q (blend p q x') :=
        g_le hp hq h hx (blend_mem hp hq h hx')
    _ < F.d p (blend p q x') + x' * F.d q (blend p q x') := by gcongr
    _ = g F.d p q x' := (g_eq _ hx').symm

private theorem continuousOn_g : ContinuousOn (g F.d p q) (Ici 0) :=
  ((continuousOn_d_blend hp hq h p).add
    (continuousOn_id.mul (continuousOn_d_blend hp hq h q))).congr fun _ hx => (g_eq _ hx).symm

theorem g_mem_Ico (hx : 0 ≤ x) : g F.d p q x ∈ Ico 0 (F.d p q) := by
  have mono := strictMonoOn_g hp hq h
  have next : 0 ≤ x + 1 := by sign
  constructor
  · simpa using (mono.le_iff_le (le_refl 0) hx).2 hx
  · calc g F.d p q x < g F.d p q (x + 1) := mono x hx _ next (by linarith)
      _ ≤ F.d p q := by simpa using g_le hp hq h next hq

theorem image_g : g F.d p q '' Ici 0 = Ico 0 (F.d p q) := by
  refine Set.ext fun y => ⟨?_, fun hy => ?_⟩
  · rintro ⟨x, hx, rfl⟩
    exact g_mem_Ico hp hq h hx
  obtain ⟨x, hx, large⟩ := exists_blend h ((F.continuousAt_d p hq).hasLimit.eventually_gt hy.2)
  refine (strictMonoOn_g hp hq h).ordConnected_image ordConnected_Ici (continuousOn_g hp hq h)
    0 ⟨0, le_refl 0, g_zero⟩ _ ⟨x, hx, rfl⟩ ⟨hy.1, ?_⟩
  rw [g_eq _ hx, ← add_zero y]
  exact add_le_add (le_of_lt large) (mul_nonneg hx (le_of_lt (d_blend_pos hp hq h hx)))

/-! ## The ratio -/

theorem ratio_nonneg (hx : 0 ≤ x) : 0 ≤ ratio F p q x :=
  div_nonneg (F.d_nonneg hp (blend_mem hp hq h hx)) (le_of_lt (d_blend_pos hp hq h hx))

theorem strictMonoOn_ratio : StrictMonoOn (ratio F p q) (Ici 0) := by
  intro x hx x' hx' less
  have mem := blend_mem hp hq h hx
  have mem' := blend_mem hp hq h hx'
  have falls := blend_lt_blend h hx less
  have pos := d_blend_pos hp hq h hx'
  calc ratio F p q x
    _ ≤ F.d p (blend p q x) / F.d q (blend p q x') :=
      div_le_div_of_nonneg_left (F.d_nonneg hp mem) pos
        (le_of_lt (F.d_lt_d_of_le_of_lt mem' mem (le_of_lt (blend_mem_Ioc h hx').1) falls))
    _ < ratio F p q x' := by
      rw [ratio, div_lt_iff pos, div_mul_cancel _ (ne_of_gt pos)]
      exact F.d_lt_d_of_lt_of_le mem mem' falls (blend_mem_Ioc h hx).2

theorem continuousOn_ratio : ContinuousOn (ratio F p q) (Ici 0) :=
  (continuousOn_d_blend hp hq h p).div (continuousOn_d_blend hp hq h q)
    fun _ hx => ne_of_gt (d_blend_pos hp hq h hx)

theorem exists_lt_ratio (M : ℝ) : ∃ x, 0 ≤ x ∧ M < ratio F p q x := by
  have limit := (F.continuousAt_d p hq).sub ((continuousAt_const M q).mul (F.continuousAt_d q hq))
  obtain ⟨x, hx, large⟩ := exists_blend h
    (limit.hasLimit.eventually_gt (b := 0) (by simpa using F.d_pos hp hq (ne_of_gt h)))
  exact ⟨x, hx, (lt_div_iff (d_blend_pos hp hq h hx)).2 (sub_pos.1 large)⟩

end BestArm
