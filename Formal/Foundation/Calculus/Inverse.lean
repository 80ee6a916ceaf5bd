module

public import Formal.Foundation.Calculus.Continuity

/-!
# Inverses of increasing functions

A strictly increasing function on an interval has a strictly increasing, continuous inverse on its
image. If the function is continuous the image is an interval, which is open if the domain is.
-/

@[expose] public section

namespace Formal

open Set

variable {ℝ : Type} [Reals ℝ] {f : ℝ → ℝ} {s : Set ℝ} {x y : ℝ}

open Classical in
/-- A point of `s` that `f` sends to `y`. It is `0` if there is none. -/
noncomputable def invFunOn (f : ℝ → ℝ) (s : Set ℝ) (y : ℝ) : ℝ :=
  if h : ∃ x ∈ s, f x = y then h.choose else 0

/-- On the image, `invFunOn` gives a preimage in the set. -/
theorem invFunOn_spec (h : y ∈ f '' s) : invFunOn f s y ∈ s ∧ f (invFunOn f s y) = y := by
  rw [invFunOn, dif_pos (mem_image.1 h)]
  exact Exists.choose_spec (mem_image.1 h)

/-- Off the image, `invFunOn` is `0`. -/
theorem invFunOn_of_notMem (h : y ∉ f '' s) : invFunOn f s y = 0 := dif_neg h

namespace StrictMonoOn

variable (hf : StrictMonoOn f s)
include hf

/-- A strictly increasing function keeps and reflects `≤`. -/
theorem le_iff_le (hx : x ∈ s) (hy : y ∈ s) : f x ≤ f y ↔ x ≤ y := by
  refine ⟨fun h => not_lt.1 fun k => not_le.2 (hf y hy x hx k) h, fun h => ?_⟩
  by_cases same : x = y
  · exact le_of_eq (congrArg f same)
  · exact le_of_lt (hf x hx y hy (lt_of_le_of_ne h same))

/-- A strictly increasing function keeps and reflects `<`. -/
theorem lt_iff_lt (hx : x ∈ s) (hy : y ∈ s) : f x < f y ↔ x < y := by
  rw [← not_le, hf.le_iff_le hy hx, not_le]

/-- A strictly increasing function is injective. -/
theorem injOn (hx : x ∈ s) (hy : y ∈ s) (h : f x = f y) : x = y :=
  le_antisymm ((hf.le_iff_le hx hy).1 (le_of_eq h)) ((hf.le_iff_le hy hx).1 (le_of_eq h.symm))

/-- `invFunOn` undoes a strictly increasing function. -/
theorem invFunOn_apply (hx : x ∈ s) : invFunOn f s (f x) = x :=
  have ⟨mem, same⟩ := invFunOn_spec (f := f) ⟨x, hx, rfl⟩
  hf.injOn mem hx same

/-- The inverse of a strictly increasing function is strictly increasing. -/
theorem strictMonoOn_invFunOn : StrictMonoOn (invFunOn f s) (f '' s) := by
  rintro _ ⟨x, hx, rfl⟩ _ ⟨y, hy, rfl⟩ h
  rwa [hf.invFunOn_apply hx, hf.invFunOn_apply hy, ← hf.lt_iff_lt hx hy]

/-- The inverse of a strictly increasing function on an interval is continuous. -/
theorem continuousOn_invFunOn (hs : OrdConnected s) : ContinuousOn (invFunOn f s) (f '' s) := by
  rintro _ ⟨x, hx, rfl⟩
  have identity := (continuousOn_id (s := f '' s)).hasLimit ⟨x, hx, rfl⟩
  have spec : (nhdsWithin (f x) (f '' s)).Eventually _ :=
    ⟨1, zero_lt_one, fun _ hy _ => invFunOn_spec hy⟩
  refine Filter.hasLimit_of_bounds (l := nhdsWithin _ _) (fun b hb => ?_) (fun b hb => ?_) <;>
    rw [hf.invFunOn_apply hx] at hb <;> by_cases mem : b ∈ s
  · exact (spec.and (identity.eventually_gt (hf b mem x hx hb))).mono fun y ⟨⟨hy, same⟩, h⟩ =>
      (hf.lt_iff_lt mem hy).1 (by rwa [same])
  · exact spec.mono fun y hy => not_le.1 fun h => mem (hs _ hy.1 x hx ⟨h, le_of_lt hb⟩)
  · exact (spec.and (identity.eventually_lt (hf x hx b mem hb))).mono fun y ⟨⟨hy, same⟩, h⟩ =>
      (hf.lt_iff_lt hy mem).1 (by rwa [same])
  · exact spec.mono fun y hy => not_le.1 fun h => mem (hs x hx _ hy.1 ⟨le_of_lt hb, h⟩)

/-- A continuous, strictly increasing function maps an interval to an interval. -/
theorem ordConnected_image (hs : OrdConnected s) (hc : ContinuousOn f s) :
    OrdConnected (f '' s) := by
  rintro _ ⟨x, hx, rfl⟩ _ ⟨y, hy, rfl⟩ c ⟨above, below⟩
  obtain ⟨z, hz, value⟩ := intermediate_value ((hf.le_iff_le hx hy).1 (le_trans above below))
    (hc.mono (hs x hx y hy)) above below
  exact ⟨z, hs x hx y hy hz, value⟩

/-- A continuous, strictly increasing function maps an open interval to an open set. -/
theorem isOpen_image (hs : OrdConnected s) (hc : ContinuousOn f s) (ho : IsOpen s) :
    IsOpen (f '' s) := by
  rintro _ ⟨x, hx, rfl⟩
  obtain ⟨a, hax, ha⟩ := (ho.eventually_mem hx).exists_lt
  obtain ⟨b, hxb, hb⟩ := (ho.eventually_mem hx).exists_gt
  exact ((isOpen_Ioi.eventually_mem (hf a ha x hx hax)).and
    (isOpen_Iio.eventually_mem (hf x hx b hb hxb))).mono fun y h =>
      hf.ordConnected_image hs hc _ ⟨a, ha, rfl⟩ _ ⟨b, hb, rfl⟩ ⟨le_of_lt h.1, le_of_lt h.2⟩

end StrictMonoOn

end Formal
