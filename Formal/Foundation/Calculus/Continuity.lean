module

public import Formal.Foundation.Real.Filter
import Formal.Foundation.Order.Tactic

/-!
# Continuous functions

Continuity is kept by arithmetic and composition. On a closed bounded interval a continuous function
takes every intermediate value (`intermediate_value`) and has a maximum (`exists_max_on_Icc`).
-/

@[expose] public section

namespace Formal

open Set Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {f g : ℝ → ℝ} {s t : Set ℝ} {a b c x : ℝ}

/-- The whole line is open. -/
theorem isOpen_univ : IsOpen (univ : Set ℝ) := fun x _ => (nhds x).of_forall fun _ => trivial

/-- The complement of finitely many points is open. -/
theorem isOpen_avoiding {r : Nat} (x : Fin r → ℝ) (p : Fin r → Prop) :
    IsOpen {y | ∀ i, p i → x i ≠ y} := by
  intro y hy
  by_cases some : ∃ i, p i
  · obtain ⟨a, ha, nearest⟩ := exists_min_image (fun i => |x i - y|) some
    refine ⟨|x a - y|, abs_pos.2 (by grind only [hy a ha]), fun z near i hi same => ?_⟩
    subst same
    exact not_le.2 near (by simpa only [abs_sub_comm] using nearest i hi)
  · exact ⟨1, zero_lt_one, fun _ _ i hi => absurd ⟨i, hi⟩ some⟩

/-- The whole line is an interval. -/
theorem ordConnected_univ : OrdConnected (univ : Set ℝ) := fun _ _ _ _ _ _ => trivial

/-- `[a, b]` is an interval. -/
theorem ordConnected_Icc : OrdConnected (Icc a b) :=
  fun _ hx _ hy _ hz => ⟨le_trans hx.1 hz.1, le_trans hz.2 hy.2⟩

/-- `[a, ∞)` is an interval. -/
theorem ordConnected_Ici : OrdConnected (Ici a) := fun _ hx _ _ _ hz => le_trans hx hz.1

/-- An open set holds all points near each of its members. -/
theorem IsOpen.eventually_mem (hs : IsOpen s) (hx : x ∈ s) : (nhds x).Eventually (· ∈ s) := hs x hx

/-! ## Continuity at a point -/

/-- A constant is continuous. -/
theorem continuousAt_const (c x : ℝ) : ContinuousAt (fun _ => c) x := (nhds x).hasLimit_const c

/-- The identity is continuous. -/
theorem continuousAt_id (x : ℝ) : ContinuousAt (fun y => y) x := fun ε hε => ⟨ε, hε, fun _ h => h⟩

namespace ContinuousAt

/-- At a point of continuity, the limit is the value. -/
theorem hasLimit (hf : ContinuousAt f x) : (nhds x).HasLimit f (f x) := hf

/-- A sum of continuous functions is continuous. -/
theorem add (hf : ContinuousAt f x) (hg : ContinuousAt g x) : ContinuousAt (fun y => f y + g y) x :=
  hf.hasLimit.add hg

/-- A difference of continuous functions is continuous. -/
theorem sub (hf : ContinuousAt f x) (hg : ContinuousAt g x) : ContinuousAt (fun y => f y - g y) x :=
  hf.hasLimit.sub hg

/-- A product of continuous functions is continuous. -/
theorem mul (hf : ContinuousAt f x) (hg : ContinuousAt g x) : ContinuousAt (fun y => f y * g y) x :=
  hf.hasLimit.mul hg

/-- A quotient is continuous where the denominator is not zero. -/
theorem div (hf : ContinuousAt f x) (hg : ContinuousAt g x) (h : g x ≠ 0) :
    ContinuousAt (fun y => f y / g y) x :=
  hf.hasLimit.div hg h

/-- A composition of continuous functions is continuous. -/
theorem comp (hg : ContinuousAt g (f x)) (hf : ContinuousAt f x) :
    ContinuousAt (fun y => g (f y)) x :=
  hf.hasLimit.comp_continuousAt hg

/-- Continuity at a point gives continuity within any set. -/
theorem continuousWithinAt (hf : ContinuousAt f x) : ContinuousWithinAt f s x := fun ε hε =>
  have ⟨δ, hδ, near⟩ := hf ε hε
  ⟨δ, hδ, fun y _ => near y⟩

end ContinuousAt

/-- `(-∞, a)` is open. -/
theorem isOpen_Iio : IsOpen (Iio a) := fun x hx => (continuousAt_id x).hasLimit.eventually_lt hx

/-- `(a, ∞)` is open. -/
theorem isOpen_Ioi : IsOpen (Ioi a) := fun x hx => (continuousAt_id x).hasLimit.eventually_gt hx

/-! ## Continuity on a set -/

/-- A function that is continuous at each point of a set is continuous on it. -/
theorem continuousOn_of_continuousAt (h : ∀ x ∈ s, ContinuousAt f x) : ContinuousOn f s :=
  fun x hx => (h x hx).continuousWithinAt

/-- A constant is continuous on any set. -/
theorem continuousOn_const (c : ℝ) : ContinuousOn (fun _ => c) s :=
  continuousOn_of_continuousAt fun x _ => continuousAt_const c x

/-- The identity is continuous on any set. -/
theorem continuousOn_id : ContinuousOn (fun y => y) s :=
  continuousOn_of_continuousAt fun x _ => continuousAt_id x

namespace ContinuousOn

/-- On a set of continuity, the limit within the set is the value. -/
theorem hasLimit (hf : ContinuousOn f s) (hx : x ∈ s) : (nhdsWithin x s).HasLimit f (f x) := hf x hx

/-- A sum of functions continuous on `s` is continuous on `s`. -/
theorem add (hf : ContinuousOn f s) (hg : ContinuousOn g s) : ContinuousOn (fun y => f y + g y) s :=
  fun x hx => (hf.hasLimit hx).add (hg x hx)

/-- A product of functions continuous on `s` is continuous on `s`. -/
theorem mul (hf : ContinuousOn f s) (hg : ContinuousOn g s) : ContinuousOn (fun y => f y * g y) s :=
  fun x hx => (hf.hasLimit hx).mul (hg x hx)

/-- A quotient is continuous on a set where the denominator is not zero. -/
theorem div (hf : ContinuousOn f s) (hg : ContinuousOn g s) (h : ∀ x ∈ s, g x ≠ 0) :
    ContinuousOn (fun y => f y / g y) s :=
  fun x hx => (hf.hasLimit hx).div (hg x hx) (h x hx)

/-- A composition is continuous on `s` if the inner function maps `s` into `t`. -/
theorem comp (hg : ContinuousOn g t) (hf : ContinuousOn f s) (maps : ∀ x ∈ s, f x ∈ t) :
    ContinuousOn (fun y => g (f y)) s := by
  intro x hx ε hε
  obtain ⟨η, hη, outer⟩ := hg _ (maps x hx) ε hε
  obtain ⟨δ, hδ, inner⟩ := hf x hx η hη
  exact ⟨δ, hδ, fun y hy near => outer _ (maps y hy) (inner y hy near)⟩

/-- Continuity passes to a subset. -/
theorem mono (hf : ContinuousOn f t) (h : s ⊆ t) : ContinuousOn f s := hf.comp continuousOn_id h

/-- Continuity on a set depends only on the values there. -/
theorem congr (hf : ContinuousOn f s) (h : ∀ x ∈ s, f x = g x) : ContinuousOn g s :=
  fun x hx ε hε =>
    have ⟨δ, hδ, near⟩ := hf x hx ε hε
    ⟨δ, hδ, fun y hy => by simpa only [h x hx, h y hy] using near y hy⟩

/-- Continuity on an open set is continuity at each of its points. -/
theorem continuousAt (hf : ContinuousOn f s) (hs : IsOpen s) (hx : x ∈ s) : ContinuousAt f x :=
  fun ε hε =>
    have ⟨δ, hδ, near⟩ := hf x hx ε hε
    (nhds x).mp (hs x hx) ⟨δ, hδ, fun y close hy => near y hy close⟩

end ContinuousOn

/-- A finite sum of continuous functions is continuous. -/
theorem continuousOn_sum {n : Nat} {f : Fin n → ℝ → ℝ} (h : ∀ i, ContinuousOn (f i) s) :
    ContinuousOn (fun y => ∑ i, f i y) s :=
  fun _ hx => Filter.hasLimit_sum fun i => (h i).hasLimit hx

/-! ## Closed bounded intervals -/

/-- From local to global: a property of intervals holds of `[a, b]` if it holds of all short enough
subintervals around each point, and of the union of two adjacent intervals that have it. -/
theorem Icc_induction {P : ℝ → ℝ → Prop} (hab : a ≤ b) (join : ∀ u v w, P u v → P v w → P u w)
    (near : ∀ x ∈ Icc a b, ∃ δ > 0, ∀ u ∈ Icc a x, ∀ v ∈ Icc x b, v - u < δ → P u v) : P a b := by
  have start : P a a :=
    have ⟨δ, hδ, h⟩ := near a ⟨le_refl a, hab⟩
    h a ⟨le_refl a, le_refl a⟩ a ⟨le_refl a, hab⟩ (by simpa using hδ)
  obtain ⟨x, hx⟩ := Reals.exists_isLUB {v | v ∈ Icc a b ∧ P a v} ⟨a, ⟨le_refl a, hab⟩, start⟩
    ⟨b, fun _ h => h.1.2⟩
  have inside : x ∈ Icc a b := ⟨hx.1 a ⟨⟨le_refl a, hab⟩, start⟩, hx.2 b fun _ h => h.1.2⟩
  obtain ⟨δ, hδ, short⟩ := near x inside
  obtain ⟨u, hu, close⟩ := hx.exists_gt (b := x - δ / 2) (by deduce [hδ])
  have reach v (hv : v ∈ Icc x b) (h : v ≤ x + δ / 2) : P a v :=
    join a u v hu.2 (short u ⟨hu.1.1, hx.1 u hu⟩ v hv (by linarith only [h, close]))
  refine reach b ⟨inside.2, le_refl b⟩ (le_total.resolve_right fun room => ?_)
  have beyond : x < x + δ / 2 := by linarith only [hδ]
  exact not_le.2 beyond (hx.1 _ ⟨⟨le_trans inside.1 (le_of_lt beyond), room⟩,
    reach _ ⟨le_of_lt beyond, room⟩ (le_refl _)⟩)

/-- What holds near `x` in `[a, b]` holds throughout each short subinterval around `x`. -/
private theorem exists_forall_Icc {p : ℝ → Prop} (h : (nhdsWithin x (Icc a b)).Eventually p) :
    ∃ δ > 0, ∀ u ∈ Icc a x, ∀ v ∈ Icc x b, v - u < δ → ∀ y ∈ Icc u v, p y := by
  obtain ⟨δ, hδ, near⟩ := h
  refine ⟨δ, hδ, fun u ⟨_, _⟩ v ⟨_, _⟩ _ y ⟨_, _⟩ => near y ⟨?_, ?_⟩ (abs_lt.2 ?_)⟩ <;> deduce [*]

/-- The intermediate value theorem. -/
theorem intermediate_value (hab : a ≤ b) (hf : ContinuousOn f (Icc a b)) (ha : f a ≤ c)
    (hb : c ≤ f b) : ∃ x ∈ Icc a b, f x = c := by
  by_contra missed
  push_neg at missed
  refine not_lt.2 hb (Icc_induction (P := fun u v => f u < c → f v < c) hab
    (fun _ _ _ h k => k ∘ h) (fun x hx => ?_) (lt_of_le_of_ne ha (missed a ⟨le_refl a, hab⟩)))
  rcases lt_trichotomy (f x) c with below | same | above
  · obtain ⟨δ, hδ, near⟩ := exists_forall_Icc ((hf.hasLimit hx).eventually_lt below)
    exact ⟨δ, hδ, fun u hu v hv short _ => near u hu v hv short v ⟨le_trans hu.2 hv.1, le_refl v⟩⟩
  · exact absurd same (missed x hx)
  · obtain ⟨δ, hδ, near⟩ := exists_forall_Icc ((hf.hasLimit hx).eventually_gt above)
    exact ⟨δ, hδ, fun u hu v hv short h =>
      absurd (near u hu v hv short u ⟨le_refl u, le_trans hu.2 hv.1⟩) (not_lt.2 (le_of_lt h))⟩

/-- The extreme value theorem. -/
theorem exists_max_on_Icc (hab : a ≤ b) (hf : ContinuousOn f (Icc a b)) :
    ∃ x ∈ Icc a b, ∀ y ∈ Icc a b, f y ≤ f x := by
  by_contra none
  push_neg at none
  suffices ∃ z ∈ Icc a b, ∀ y ∈ Icc a b, f y < f z from
    have ⟨z, hz, above⟩ := this
    lt_irrefl (above z hz)
  refine Icc_induction (P := fun u v => ∃ z ∈ Icc a b, ∀ y ∈ Icc u v, f y < f z) hab ?_ ?_
  · intro u v w ⟨z, hz, left⟩ ⟨z', hz', right⟩
    have either y (hy : y ∈ Icc u w) : f y < f z ∨ f y < f z' :=
      le_total.imp (fun h => left y ⟨hy.1, h⟩) fun h => right y ⟨h, hy.2⟩
    rcases le_total (a := f z) (b := f z') with h | h
    · exact ⟨z', hz', fun y hy => (either y hy).elim (lt_of_lt_of_le · h) id⟩
    · exact ⟨z, hz, fun y hy => (either y hy).elim id (lt_of_lt_of_le · h)⟩
  · intro x hx
    obtain ⟨z, hz, larger⟩ := none x hx
    obtain ⟨δ, hδ, near⟩ := exists_forall_Icc ((hf.hasLimit hx).eventually_lt larger)
    exact ⟨δ, hδ, fun u hu v hv short => ⟨z, hz, near u hu v hv short⟩⟩

end Formal
