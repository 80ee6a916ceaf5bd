module

public import Formal.Foundation.Finite.Tactic

/-!
# Binomial weights, a block at a time

Going either way from any count, each binomial mass is the last one times `κ (x - i) / (y + i)`.
This ratio falls with `i`, and both it and its inverse are convex. So a whole block of masses lies
between geometric sequences that are given by the first and the last ratio of the block.
-/

@[expose] public section

namespace Formal.BinomialBlocks

open Tactic

variable {K : Type} [OrderedField K] {T r : Nat → K} {s : Nat} {ρ : K}

/-- If the ratios at mirrored places of a block have a mean of at most `ρ`, then the block grows by
at most `ρ ^ s`: this is the inequality of the arithmetic and the geometric mean. -/
private theorem le_mul_pow (nonneg : ∀ i, 0 ≤ T i) (hρ : 0 ≤ ρ)
    (step : ∀ i < s, T (i + 1) = T i * r i) (hr : ∀ i < s, 0 ≤ r i)
    (mean : ∀ a b, a + b + 1 = s → r a + r b ≤ 2 * ρ) : T s ≤ T 0 * ρ ^ s := by
  have peeled (a b : Nat) (h : a + b = s) : T a * T s ≤ T 0 * T b * (ρ ^ 2) ^ a := by
    induction a generalizing b with
    | zero => simp [← h, le_refl]
    | succ a ih =>
      have ha := hr a (by omega)
      have hb := hr b (by omega)
      have pair : r a * r b ≤ ρ ^ 2 := by
        nlinarith only [ha, hb, mean a b (by omega), sq_nonneg (r a - r b), hρ]
      calc T (a + 1) * T s = T a * T s * r a := by rw [step a (by omega)]; ring
        _ ≤ T 0 * T (b + 1) * (ρ ^ 2) ^ a * r a :=
            mul_le_mul_of_nonneg_right (ih _ (by omega)) ha
        _ = T 0 * T b * (ρ ^ 2) ^ a * (r a * r b) := by rw [step b (by omega)]; ring
        _ ≤ T 0 * T b * (ρ ^ 2) ^ a * ρ ^ 2 := mul_le_mul_of_nonneg_left pair (by positivity)
        _ = _ := by rw [pow_succ _ a, mul_assoc]
  refine le_of_sq_le_sq ?_ (by positivity)
  have whole := peeled s 0 rfl
  rw [pow_two ρ, mul_pow] at whole
  linarith

/-- The ratio is convex. -/
private theorem ratio_convex {x y a b : K} (hx : 0 ≤ x) (hy : 0 < y) (ha : 0 ≤ a) (hb : 0 ≤ b) :
    (x - a) / (y + a) + (x - b) / (y + b) ≤ x / y + (x - (a + b)) / (y + (a + b)) := by
  have fall (t : K) (ht : 0 ≤ t) :
      (x - t) / (y + t) - (x - (t + b)) / (y + (t + b)) = (x + y) * b / (y + t) / (y + t + b) := by
    deduce [(by positivity : 0 < y + t), (by positivity : 0 < y + t + b)]
  have slower : (x + y) * b / (y + a) / (y + a + b) ≤ (x + y) * b / y / (y + b) := by
    gcongr <;> linarith
  have start := fall 0 (le_refl 0)
  simp only [sub_zero, add_zero, zero_add] at start
  linarith [fall a ha]

/-- The first `x + 1` terms of `T` are a multiple of consecutive binomial masses. -/
structure IsWeights (T : Nat → K) (κ : K) (x y : Nat) : Prop where
  /-- The odds are positive. -/
  odds : 0 < κ
  /-- No ratio divides by zero. -/
  pos : 0 < y
  /-- The weights are nonnegative. -/
  nonneg (i : Nat) : 0 ≤ T i
  /-- The ratio of neighbours. -/
  step : ∀ i < x, T (i + 1) = T i * (κ * ((x - i) / (y + i)))

variable {κ : K} {x y : Nat}

/-- The weights after a block are again such a sequence. -/
theorem IsWeights.drop (h : IsWeights T κ x y) (hs : s ≤ x) :
    IsWeights (fun i => T (s + i)) κ (x - s) (y + s) := by
  refine ⟨h.odds, Nat.add_pos_left h.pos s, fun _ => h.nonneg _, fun i hi => ?_⟩
  rw [← Nat.add_assoc, h.step _ (by omega)]
  push_cast [hs]
  congr 3 <;> ring

/-- Each ratio is at most the first. -/
theorem IsWeights.le_first (h : IsWeights T κ x y) {i : Nat} (hi : i ≤ x) :
    T i ≤ T 0 * (κ * (x / y)) ^ i := by
  have odds := h.odds
  have hy : (0 : K) < y := natCast_pos h.pos
  induction i with
  | zero => simp [le_refl]
  | succ i ih =>
    have more : (i : K) < x := natCast_lt.2 hi
    have start := h.nonneg 0
    rw [h.step i hi, pow_succ, ← mul_assoc (T 0)]
    gcongr
    · exact ih (by omega)
    all_goals linarith [natCast_nonneg (K := K) i]

/-- A block of `d + 1` steps grows by at most the mean of its first and last ratios each step. -/
theorem IsWeights.le_mean (h : IsWeights T κ x y) {d : Nat} (hd : d < x) :
    T (d + 1) ≤ T 0 * (κ * ((x / y + (x - d) / (y + d)) / 2)) ^ (d + 1) := by
  have odds := h.odds
  have hy : (0 : K) < y := natCast_pos h.pos
  have more (i : Nat) (hi : i < x) : (0 : K) < x - i := sub_pos.2 (natCast_lt.2 hi)
  refine le_mul_pow (r := fun i => κ * ((x - i) / (y + i))) h.nonneg (by positivity [more d hd])
    (fun i hi => h.step i (by omega)) (fun i hi => by positivity [more i (by omega)])
    fun a b sum => ?_
  obtain rfl : a + b = d := by omega
  have convex := mul_le_mul_of_nonneg_left (ratio_convex (natCast_nonneg x) hy (natCast_nonneg a)
    (natCast_nonneg b)) (le_of_lt odds)
  push_cast
  linarith

/-- Within such a block, each step grows by at least the harmonic mean of those two ratios. -/
theorem IsWeights.mean_le (h : IsWeights T κ x y) {d i : Nat} (hd : d < x) (hi : i ≤ d + 1) :
    T 0 ≤ T i * ((y / x + (y + d) / (x - d)) / 2 / κ) ^ i := by
  have odds := h.odds
  have hy : (0 : K) < y := natCast_pos h.pos
  have more (j : Nat) (hj : j < x) : (0 : K) < x - j := sub_pos.2 (natCast_lt.2 hj)
  have last := more d hd
  -- Read backward, the block has the inverse ratios.
  suffices T (i - i) ≤ T (i - 0) * ((y / x + (y + d) / (x - d)) / 2 / κ) ^ i by simpa using this
  refine le_mul_pow (T := fun j => T (i - j))
    (r := fun j => (y + (i - (j + 1) : Nat)) / (x - (i - (j + 1) : Nat)) / κ)
    (fun _ => h.nonneg _) (by positivity) (fun j hj => ?_)
    (fun j _ => by positivity [more (i - (j + 1)) (by omega)]) fun a b sum => ?_
  · have before := more (i - (j + 1)) (by omega)
    rw [show i - j = i - (j + 1) + 1 by omega, h.step _ (by omega)]
    generalize i - (j + 1) = l at before
    deduce [before, odds, (by positivity : (0 : K) < y + l)]
  · have inner := more (a + b) (by omega)
    have within : ((a + b : Nat) : K) ≤ d := natCast_le.2 (by omega)
    rw [show i - (a + 1) = b by omega, show i - (b + 1) = a by omega]
    push_cast at inner within
    have convex := ratio_convex (x := (y : K) + (a + b)) (by positivity) inner (natCast_nonneg a)
      (natCast_nonneg b)
    have ends : ((y : K) + b) / (x - b) + (y + a) / (x - a) ≤ y / x + (y + d) / (x - d) :=
      calc _ ≤ (y : K) / x + (y + (a + b)) / (x - (a + b)) := by
            rw [add_comm ((y : K) / x)]
            refine le_trans (le_of_eq ?_) (le_trans convex (le_of_eq ?_)) <;> grind
        _ ≤ _ := by gcongr
    linarith [div_le_div_of_nonneg_right ends (le_of_lt odds)]

end Formal.BinomialBlocks
