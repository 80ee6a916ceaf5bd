module

public import Formal.Foundation.Order.Inequalities

/-!
# Cauchy sequences of rationals

`Close f g` says that late terms of `f` and `g` are near each other. A sequence is Cauchy when it is
close to itself, so each lemma here shows both that an operation keeps sequences Cauchy and that it
is well defined on their classes.
-/

@[expose] public section

namespace Formal.Real

/-- All late terms of `f` are near all late terms of `g`. -/
def Close (f g : Nat → Rat) : Prop :=
  ∀ ε > 0, ∃ N, ∀ m ≥ N, ∀ n ≥ N, |f m - g n| < ε

/-- The late terms of `f` stay above a positive number. -/
def Positive (f : Nat → Rat) : Prop := ∃ δ > 0, ∃ N, ∀ n ≥ N, δ ≤ f n

variable {f g f' g' : Nat → Rat}

namespace Close

theorem const (q : Rat) : Close (fun _ => q) fun _ => q :=
  fun _ hε => ⟨0, fun _ _ _ _ => by rwa [sub_self, abs_zero]⟩

theorem symm (h : Close f g) : Close g f :=
  fun ε hε => (h ε hε).imp fun _ near m hm n hn => by
    simpa only [abs_sub_comm] using near n hn m hm

/-- Two closeness claims hold from a common index on. -/
private theorem both (h : Close f g) (h' : Close f' g') {ε : Rat} (hε : 0 < ε) :
    ∃ N, ∀ m ≥ N, ∀ n ≥ N, |f m - g n| < ε ∧ |f' m - g' n| < ε := by
  obtain ⟨N, near⟩ := h ε hε
  obtain ⟨N', near'⟩ := h' ε hε
  refine ⟨max N N', fun m hm n hn => ?_⟩
  simp only [ge_iff_le, Nat.max_le] at hm hn
  exact ⟨near m hm.1 n hn.1, near' m hm.2 n hn.2⟩

theorem trans (h : Close f g) (h' : Close g g') : Close f g' := by
  refine fun ε hε => (h.both h' (half_pos hε)).imp fun N near m hm n hn => ?_
  have first := abs_lt.1 (near m hm n hn).1
  have second := abs_lt.1 (near n hn n hn).2
  exact abs_lt.2 (by deduce [first, second])

theorem add (h : Close f g) (h' : Close f' g') :
    Close (fun n => f n + f' n) fun n => g n + g' n := by
  refine fun ε hε => (h.both h' (half_pos hε)).imp fun N near m hm n hn => ?_
  have first := abs_lt.1 (near m hm n hn).1
  have second := abs_lt.1 (near m hm n hn).2
  exact abs_lt.2 (by deduce [first, second])

theorem neg (h : Close f g) : Close (fun n => -f n) fun n => -g n := by
  refine fun ε hε => (h ε hε).imp fun N near m hm n hn => ?_
  rw [sub_eq_add_neg, ← neg_add, abs_neg, ← sub_eq_add_neg]
  exact near m hm n hn

private theorem bounded (h : Close f g) : ∃ B > 0, ∃ N, ∀ n ≥ N, |f n| ≤ B := by
  obtain ⟨N, near⟩ := h 1 zero_lt_one
  refine ⟨|g N| + 1, by sign, N, fun n hn => ?_⟩
  calc |f n| = |f n - g N + g N| := by rw [Rat.sub_add_cancel]
    _ ≤ |f n - g N| + |g N| := abs_add_le _ _
    _ ≤ 1 + |g N| := add_le_add (le_of_lt (near n hn N N.le_refl)) (le_refl _)
    _ = |g N| + 1 := add_comm _ _

theorem mul (h : Close f g) (h' : Close f' g') :
    Close (fun n => f n * f' n) fun n => g n * g' n := by
  intro ε hε
  obtain ⟨A, hA, N₁, boundA⟩ := h.bounded
  obtain ⟨B, hB, N₂, boundB⟩ := h'.symm.bounded
  have total := add_pos_of_pos_of_nonneg hA (le_of_lt hB)
  obtain ⟨N, near⟩ := h.both h' (div_pos hε total)
  refine ⟨max N (max N₁ N₂), fun m hm n hn => ?_⟩
  simp only [ge_iff_le, Nat.max_le] at hm hn
  obtain ⟨first, second⟩ := near m hm.1 n hn.1
  have split : f m * f' m - g n * g' n = f m * (f' m - g' n) + g' n * (f m - g n) := by deduce
  calc |f m * f' m - g n * g' n| ≤ |f m| * |f' m - g' n| + |g' n| * |f m - g n| := by
        rw [split, ← abs_mul, ← abs_mul]
        exact abs_add_le _ _
    _ ≤ A * (ε / (A + B)) + B * |f m - g n| :=
        add_le_add (mul_le_mul (boundA m hm.2.1) (le_of_lt second) (abs_nonneg _) (le_of_lt hA))
          (mul_le_mul_of_nonneg_right (boundB n hn.2.2) (abs_nonneg _))
    _ < A * (ε / (A + B)) + B * (ε / (A + B)) :=
        Rat.add_lt_add_left.2 (mul_lt_mul_of_pos_left first hB)
    _ = ε := by rw [← add_mul, mul_div_cancel ε (ne_of_gt total)]

theorem inv (h : Close f f) (pos : Positive f) : Close (fun n => 1 / f n) fun n => 1 / f n := by
  intro ε hε
  obtain ⟨δ, hδ, N₁, above⟩ := pos
  obtain ⟨N, near⟩ := h _ (mul_pos hε (mul_pos hδ hδ))
  refine ⟨max N N₁, fun m hm n hn => ?_⟩
  simp only [ge_iff_le, Nat.max_le] at hm hn
  have hδm := above m hm.2
  have hδn := above n hn.2
  have posm := lt_of_lt_of_le hδ hδm
  have posn := lt_of_lt_of_le hδ hδn
  have product := mul_pos posm posn
  have split : 1 / f m - 1 / f n = (f n - f m) / (f m * f n) := by deduce [posm, posn]
  rw [split, abs_div, abs_of_nonneg (le_of_lt product), div_lt_iff product]
  calc |f n - f m| < ε * (δ * δ) := near n hn.1 m hm.1
    _ ≤ ε * (f m * f n) :=
      mul_le_mul_of_nonneg_left (mul_le_mul hδm hδn (le_of_lt hδ) (le_of_lt posm)) (le_of_lt hε)

theorem positive (h : Close f g) : Positive f → Positive g := by
  rintro ⟨δ, hδ, N₁, above⟩
  obtain ⟨N, near⟩ := h _ (half_pos hδ)
  refine ⟨δ / 2, half_pos hδ, N + N₁, fun n hn => ?_⟩
  deduce [abs_lt.1 (near n (by omega) n (by omega)), above n (by omega)]

/-- A Cauchy sequence is positive, negative, or close to zero. -/
theorem trichotomy (h : Close f f) :
    Positive f ∨ Positive (fun n => -f n) ∨ Close f fun _ => 0 := by
  refine Classical.or_iff_not_imp_left.2 fun notPos =>
    Classical.or_iff_not_imp_left.2 fun notNeg ε hε => ?_
  obtain ⟨N, near⟩ := h _ (half_pos hε)
  simp only [Positive] at notPos notNeg
  push_neg at notPos notNeg
  obtain ⟨i, hi, low⟩ := notPos _ (half_pos hε) N
  obtain ⟨j, hj, high⟩ := notNeg _ (half_pos hε) N
  refine ⟨N, fun m hm _ _ => ?_⟩
  have nearLow := abs_lt.1 (near m hm i hi)
  have nearHigh := abs_lt.1 (near m hm j hj)
  exact abs_lt.2 (by deduce [low, high, nearLow, nearHigh])

end Close

theorem Positive.add : Positive f → Positive g → Positive fun n => f n + g n :=
  fun ⟨δ, _, N, hf⟩ ⟨η, _, M, hg⟩ =>
    ⟨δ + η, by sign, N + M, fun n _ => add_le_add (hf n (by omega)) (hg n (by omega))⟩

theorem Positive.mul : Positive f → Positive g → Positive fun n => f n * g n := by
  refine fun ⟨δ, _, N, hf⟩ ⟨η, _, M, hg⟩ => ⟨δ * η, by sign, N + M, fun n _ => ?_⟩
  have above := hf n (by omega)
  exact mul_le_mul above (hg n (by omega)) (by sign) (by sign)

theorem positive_const {q : Rat} : Positive (fun _ => q) ↔ 0 < q :=
  ⟨fun ⟨_, hδ, N, h⟩ => lt_of_lt_of_le hδ (h N N.le_refl),
    fun h => ⟨q, h, 0, fun _ _ => le_refl q⟩⟩

end Formal.Real
