module

public import Formal.Foundation.Real.Defs
import Formal.Foundation.Order.Tactic

/-!
# Limits along a filter

A filter says what "eventually" means: for all large `n`, or for all `y` near `x`. The laws of
limits are proved here once. `Tendsto`, `ContinuousAt` and `ContinuousWithinAt` are by definition
limits along `atTop`, `nhds` and `nhdsWithin`, and inherit them.
-/

@[expose] public section

namespace Formal

open Formal.Tactic

/-- A notion of "eventually" on `α`. -/
structure Filter (α : Type) where
  /-- The property holds eventually. -/
  Eventually : (α → Prop) → Prop
  /-- What always holds, holds eventually. -/
  of_forall {p : α → Prop} : (∀ x, p x) → Eventually p
  /-- Modus ponens. -/
  mp {p q : α → Prop} : Eventually p → Eventually (fun x => p x → q x) → Eventually q

variable {ℝ : Type} [Reals ℝ] {α : Type}

/-- Eventually means for all large natural numbers. -/
def atTop : Filter Nat where
  Eventually p := ∃ N, ∀ n ≥ N, p n
  of_forall h := ⟨0, fun n _ => h n⟩
  mp := fun ⟨M, hp⟩ ⟨N, hq⟩ => ⟨M + N, fun n _ => hq n (by omega) (hp n (by omega))⟩

/-- Eventually means for all points near `x`. -/
def nhds (x : ℝ) : Filter ℝ where
  Eventually p := ∃ δ > 0, ∀ y, |y - x| < δ → p y
  of_forall h := ⟨1, zero_lt_one, fun y _ => h y⟩
  mp := fun ⟨δ, hδ, hp⟩ ⟨η, hη, hq⟩ => ⟨min δ η, lt_min hδ hη, fun y hy =>
    hq y (lt_of_lt_of_le hy (min_le_right δ η)) (hp y (lt_of_lt_of_le hy (min_le_left δ η)))⟩

/-- Eventually means for all points of `s` near `x`. -/
def nhdsWithin (x : ℝ) (s : Set ℝ) : Filter ℝ where
  Eventually p := ∃ δ > 0, ∀ y ∈ s, |y - x| < δ → p y
  of_forall h := ⟨1, zero_lt_one, fun y _ _ => h y⟩
  mp := fun ⟨δ, hδ, hp⟩ ⟨η, hη, hq⟩ => ⟨min δ η, lt_min hδ hη, fun y hs hy =>
    hq y hs (lt_of_lt_of_le hy (min_le_right δ η)) (hp y hs (lt_of_lt_of_le hy (min_le_left δ η)))⟩

namespace Filter

variable {l : Filter α} {p q : α → Prop} {f g : α → ℝ} {a b : ℝ}

/-- A consequence of what holds eventually does too. -/
theorem Eventually.mono (hp : l.Eventually p) (h : ∀ x, p x → q x) : l.Eventually q :=
  l.mp hp (l.of_forall h)

/-- Two claims that hold eventually do so together. -/
theorem Eventually.and (hp : l.Eventually p) (hq : l.Eventually q) :
    l.Eventually fun x => p x ∧ q x :=
  l.mp hq (hp.mono fun _ => And.intro)

/-- What holds near `x` holds at some point on its right. -/
theorem Eventually.exists_gt {x : ℝ} {p : ℝ → Prop} (h : (nhds x).Eventually p) : ∃ y > x, p y :=
  have ⟨δ, hδ, near⟩ := h
  ⟨x + δ / 2, by deduce [hδ], near _ (abs_lt.2 (by grind only))⟩

/-- What holds near `x` holds at some point on its left. -/
theorem Eventually.exists_lt {x : ℝ} {p : ℝ → Prop} (h : (nhds x).Eventually p) : ∃ y < x, p y :=
  have ⟨δ, hδ, near⟩ := h
  ⟨x - δ / 2, by deduce [*], near _ (abs_lt.2 (by grind only))⟩

/-- `f` converges to `a` along `l`. -/
def HasLimit (l : Filter α) (f : α → ℝ) (a : ℝ) : Prop :=
  ∀ ε > 0, l.Eventually fun x => |f x - a| < ε

/-- The limit of a constant. -/
theorem hasLimit_const (l : Filter α) (a : ℝ) : l.HasLimit (fun _ => a) a :=
  fun _ hε => l.of_forall fun _ => by simpa using hε

/-- A criterion for a limit that is free of absolute values. -/
theorem hasLimit_of_bounds (below : ∀ b < a, l.Eventually fun x => b < f x)
    (above : ∀ b > a, l.Eventually fun x => f x < b) : l.HasLimit f a := fun ε hε =>
  ((below (a - ε) (by deduce [*])).and (above (a + ε) (by deduce [*]))).mono
    fun _ _ => abs_lt.2 (by grind only)

namespace HasLimit

/-- A function is eventually below whatever is above its limit. -/
theorem eventually_lt (hf : l.HasLimit f a) (h : a < b) : l.Eventually fun x => f x < b :=
  (hf (b - a) (sub_pos.2 h)).mono fun _ near => by grind only [abs_lt.1 near]

/-- A function is eventually above whatever is below its limit. -/
theorem eventually_gt (hf : l.HasLimit f a) (h : b < a) : l.Eventually fun x => b < f x :=
  (hf (a - b) (sub_pos.2 h)).mono fun _ near => by grind only [abs_lt.1 near]

/-- The squeeze theorem. -/
theorem squeeze {h : α → ℝ} (hf : l.HasLimit f a) (hh : l.HasLimit h a)
    (between : l.Eventually fun x => f x ≤ g x ∧ g x ≤ h x) : l.HasLimit g a :=
  hasLimit_of_bounds
    (fun _ hb => ((hf.eventually_gt hb).and between).mono fun _ k => lt_of_lt_of_le k.1 k.2.1)
    (fun _ hb => ((hh.eventually_lt hb).and between).mono fun _ k => lt_of_le_of_lt k.2.2 k.1)

/-- The limit of a sum. -/
theorem add (hf : l.HasLimit f a) (hg : l.HasLimit g b) : l.HasLimit (fun x => f x + g x) (a + b) :=
  fun _ hε => ((hf _ (half_pos hε)).and (hg _ (half_pos hε))).mono fun _ near => by
    refine lt_of_le_of_lt (le_trans (le_of_eq (congrArg _ ?_)) (abs_add_le _ _))
      (add_lt_of_lt_half near.1 near.2)
    ring

/-- The limit of a product. -/
theorem mul (hf : l.HasLimit f a) (hg : l.HasLimit g b) :
    l.HasLimit (fun x => f x * g x) (a * b) := by
  intro ε hε
  have size := add_pos_of_nonneg_of_pos (add_nonneg (abs_nonneg a) (abs_nonneg b)) zero_lt_one
  obtain ⟨η, hη, rfl⟩ : ∃ η > 0, η * (|a| + |b| + 1) = ε :=
    ⟨_, div_pos hε size, div_mul_cancel ε (ne_of_gt size)⟩
  refine (((hf η hη).and (hg η hη)).and (hg 1 zero_lt_one)).mono fun x ⟨⟨hfx, hgx⟩, unit⟩ => ?_
  have expand : f x * g x - a * b = (f x - a) * (g x - b + b) + a * (g x - b) := by ring
  have outer := abs_add_le ((f x - a) * (g x - b + b)) (a * (g x - b))
  have inner := mul_le_mul (le_of_lt hfx) (abs_add_le (g x - b) b) (abs_nonneg _) (le_of_lt hη)
  have := mul_lt_mul_of_pos_left unit hη
  have := mul_le_mul_of_nonneg_left (le_of_lt hgx) (abs_nonneg a)
  rw [← expand, abs_mul, abs_mul] at outer
  grind only

/-- The limit of a negation. -/
theorem neg (hf : l.HasLimit f a) : l.HasLimit (fun x => -f x) (-a) := by
  simpa only [neg_mul, one_mul] using (hasLimit_const l (-1)).mul hf

/-- The limit of a difference. -/
theorem sub (hf : l.HasLimit f a) (hg : l.HasLimit g b) :
    l.HasLimit (fun x => f x - g x) (a - b) := by
  simpa only [sub_eq_add_neg] using hf.add hg.neg

private theorem inv_of_pos (hf : l.HasLimit f a) (ha : 0 < a) :
    l.HasLimit (fun x => (f x)⁻¹) a⁻¹ := by
  have reciprocal (y : ℝ) : y⁻¹ = 1 / y := by rw [div_eq_mul_inv, one_mul]
  simp only [reciprocal]
  refine hasLimit_of_bounds (fun b hb => ?_) fun b hb => ?_
  · have product := (lt_div_iff ha).1 hb
    refine ((((hasLimit_const l b).mul hf).eventually_lt product).and (hf.eventually_gt ha)).mono ?_
    exact fun x ⟨small, pos⟩ => (lt_div_iff pos).2 small
  · have product := (div_lt_iff ha).1 hb
    refine ((((hasLimit_const l b).mul hf).eventually_gt product).and (hf.eventually_gt ha)).mono ?_
    exact fun x ⟨large, pos⟩ => (div_lt_iff pos).2 large

/-- The limit of a reciprocal. -/
theorem inv (hf : l.HasLimit f a) (ha : a ≠ 0) : l.HasLimit (fun x => (f x)⁻¹) a⁻¹ := by
  by_cases pos : 0 < a
  · exact inv_of_pos hf pos
  · have neg := neg_pos.2 (lt_of_le_of_ne (not_lt.1 pos) ha)
    simpa only [inv_neg, neg_neg] using (inv_of_pos hf.neg neg).neg

/-- The limit of a quotient. -/
theorem div (hf : l.HasLimit f a) (hg : l.HasLimit g b) (hb : b ≠ 0) :
    l.HasLimit (fun x => f x / g x) (a / b) := by
  simpa only [div_eq_mul_inv] using hf.mul (hg.inv hb)

/-- The limit of a power. -/
theorem pow (hf : l.HasLimit f a) (n : Nat) : l.HasLimit (fun x => f x ^ n) (a ^ n) := by
  induction n with
  | zero => simpa only [pow_zero] using hasLimit_const l 1
  | succ n ih => simpa only [pow_succ] using ih.mul hf

/-- A function that is continuous at the limit passes through it. -/
theorem comp_continuousAt {g : ℝ → ℝ} (hf : l.HasLimit f a) (hg : ContinuousAt g a) :
    l.HasLimit (fun x => g (f x)) (g a) := fun ε hε =>
  have ⟨δ, hδ, near⟩ := hg ε hε
  (hf δ hδ).mono fun _ => near _

end HasLimit

/-- The limit of a finite sum. -/
theorem hasLimit_sum {n : Nat} {f : Fin n → α → ℝ} {a : Fin n → ℝ}
    (h : ∀ i, l.HasLimit (f i) (a i)) : l.HasLimit (fun x => ∑ i, f i x) (∑ i, a i) := by
  induction n with
  | zero => exact hasLimit_const l 0
  | succ n ih => exact (ih fun _ => h _).add (h _)

end Filter

end Formal
