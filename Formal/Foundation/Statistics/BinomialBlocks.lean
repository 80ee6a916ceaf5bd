module

public import Formal.Foundation.Statistics.BinomialTail
public import Formal.Foundation.Statistics.Weights

/-!
# A binomial tail at a cost that does not grow with `n`

As in `upperCheck`, the mass of `k` gets the weight `2 ^ 64`, and two walks bound the weights on its
two sides. Here each step takes a whole block of weights, as a geometric series. With blocks of
`1 / r` of a standard deviation, the odds come out too high by a factor of about `1 + 1 / (4 r²)`,
after some `8 r` steps. Any blocks are sound.
-/

@[expose] public section

namespace Formal

open Tactic

/-- How to walk along a binomial distribution. -/
structure BinomialBlocks where
  /-- The number of masses in a block. With `1`, the walks are exact but for rounding. -/
  size : Nat
  /-- A walk ends at a mass that is this many times smaller than the sum so far. -/
  negligible : Nat

namespace BinomialBlocks

open BinomialTail (force force_eq)

section Walks

-- The kernel is slow to find the operations of `Nat` behind the usual notation.
local infixl:65 (priority := high) " + " => Nat.add
local infixl:65 (priority := high) " - " => Nat.sub
local infixl:70 (priority := high) " * " => Nat.mul
local infixl:70 (priority := high) " / " => Nat.div
local infixr:75 (priority := high) " ^ " => Nat.pow

/-- The sum of `w (P / Q) ^ i` over `i < s`, rounded down. -/
def geometric (w P Q s : Nat) : Nat :=
  bif Nat.beq P Q then w * s
  else bif Nat.ble P Q then w * Q * (Q ^ s - P ^ s) / ((Q - P) * Q ^ s)
  else w * Q * (P ^ s - Q ^ s) / ((P - Q) * Q ^ s)

/-- The number of steps of the next block. A walk ends where no weight is left, where the weights no
longer matter, and where they have grown beyond any use. -/
def steps (B : BinomialBlocks) (x w total : Nat) : Nat :=
  bif Nat.ble (w * B.negligible) total || Nat.ble (2 ^ 1024) w then 0
  else bif Nat.ble B.size x then B.size else x

/-- `total`, plus a lower bound on the sum of `x + 1` weights, of which the first is at least `w`.
The ratio from weight `i` to the next is `A (x - i) / (C (y + i))`. -/
def lowerSum (B : BinomialBlocks) (A C : Nat) : (fuel x y w total : Nat) → Nat
  | 0 => fun _ _ w total => total + w
  | fuel + 1 => fun x y w total => (B.steps x w total).casesOn (total + w) fun d =>
    let P := 2 * x * (x - d) * A
    let Q := (x * (y + d) + (x - d) * y) * C
    lowerSum B A C fuel (x - d.succ) (y + d.succ) (w * P ^ d.succ / Q ^ d.succ)
      (total + geometric w P Q d.succ)

/-- `total`, plus the whole geometric series from `w` with the ratio `P / Q`, if it converges. -/
def withRest (P Q w total : Nat) : Option Nat :=
  bif Nat.ble Q P then none else some (total + (w * Q / (Q - P)).succ)

/-- `total`, plus an upper bound on the sum of such weights, of which the first is at most `w`. -/
def upperSum (B : BinomialBlocks) (A C : Nat) : (fuel x y w total : Nat) → Option Nat
  | 0 => fun x y w total => withRest (x * A) (y * C) w total
  | fuel + 1 => fun x y w total =>
    (B.steps x w total).casesOn (withRest (x * A) (y * C) w total) fun d =>
    let P := (x * (y + d) + (x - d) * y) * A
    let Q := 2 * y * (y + d) * C
    upperSum B A C fuel (x - d.succ) (y + d.succ) (w * P ^ d.succ / Q ^ d.succ).succ
      (total + (geometric w (x * A) (y * C) d.succ).succ)

end Walks

/-- An upper bound on the chance of at most `k` successes in `n`, for every rate from `p` up. -/
def cdfBound (B : BinomialBlocks) (n k : Nat) (p : Rat) : Rat :=
  force p.num.toNat fun A => force (p.den - A) fun C =>
  if k < n ∧ 0 < A ∧ 0 < C then
    match B.upperSum C A 1024 k (n - k + 1) (2 ^ 64) 0 with
    | some below => mkRat below (below + (B.lowerSum A C 1024 (n - k) (k + 1) (2 ^ 64) 0 - 2 ^ 64))
    | none => 1
  else 1

/-! ## Soundness -/

variable {K : Type} [OrderedField K] {B : BinomialBlocks} {T : Nat → K} {A C x y w : Nat}

private theorem div_eq (a b : Nat) : Nat.div a b = a / b := rfl

/-- Division of natural numbers rounds down, by less than `1`. -/
private theorem floor_div {a b : Nat} {t : K} (hb : 0 < b) (exact : t * b = a) :
    (a / b : Nat) ≤ t ∧ t ≤ (a / b : Nat) + 1 := by
  have below : ((a / b * b : Nat) : K) ≤ a := natCast_le.2 (Nat.div_mul_le_self a b)
  have above : (a : K) < (a / b * b + b : Nat) := natCast_lt.2 (Nat.lt_div_mul_add hb)
  push_cast at below above
  constructor <;> exact le_of_mul_le_mul_right (c := (b : K)) (by linarith) (natCast_pos hb)

private theorem ratio_pow {P Q : Nat} (hQ : 0 < Q) (s : Nat) :
    ((P : K) / Q) ^ s * (Q : K) ^ s = (P : K) ^ s := by
  rw [← mul_pow, div_mul_cancel _ (ne_of_gt (natCast_pos hQ))]

private theorem series_mul {P Q : Nat} (hQ : 0 < Q) (s : Nat) :
    (∑ i < s, ((P : K) / Q) ^ i) * ((Q : K) - P) = Q * (1 - ((P : K) / Q) ^ s) := by
  induction s with
  | zero => simp
  | succ s ih =>
    rw [sumRange_succ, pow_succ]
    deduce [ih, natCast_pos (K := K) hQ]

private theorem floor_pow {P Q : Nat} (hQ : 0 < Q) (w s : Nat) :
    (w * P ^ s / Q ^ s : Nat) ≤ w * ((P : K) / Q) ^ s ∧
      w * ((P : K) / Q) ^ s ≤ (w * P ^ s / Q ^ s : Nat) + 1 :=
  floor_div (Nat.pow_pos hQ) (by push_cast; rw [mul_assoc, ratio_pow hQ])

private theorem floor_geometric {P Q : Nat} (hQ : 0 < Q) (w s : Nat) :
    geometric w P Q s ≤ w * ∑ i < s, ((P : K) / Q) ^ i ∧
      w * ∑ i < s, ((P : K) / Q) ^ i ≤ geometric w P Q s + 1 := by
  have series := series_mul (K := K) (P := P) hQ s
  have power := ratio_pow (K := K) (P := P) hQ s
  simp only [geometric, Bool.cond_eq_ite, Nat.beq_eq, Nat.ble_eq, Nat.mul_eq, Nat.sub_eq,
    Nat.pow_eq, div_eq]
  split
  next same =>
    simp only [same, div_self (ne_of_gt (natCast_pos (K := K) hQ)), one_pow, sumRange, sum_const,
      natCast_mul]
    constructor <;> linarith
  split
  next le =>
    refine floor_div (Nat.mul_pos (by omega) (Nat.pow_pos hQ)) ?_
    push_cast [le, Nat.pow_le_pow_left le s]
    deduce [series, power]
  next gt =>
    have le : Q ≤ P := by omega
    refine floor_div (Nat.mul_pos (by omega) (Nat.pow_pos hQ)) ?_
    push_cast [le, Nat.pow_le_pow_left le s]
    deduce [series, power]

private theorem lt_of_steps {total d : Nat} (h : B.steps x w total = d + 1) : d < x := by
  unfold steps at h
  generalize (_ || _) = ended at h
  simp only [Bool.cond_eq_ite, Nat.ble_eq] at h
  grind

private theorem sum_split (T : Nat → K) {s x : Nat} (h : s ≤ x) :
    sumRange (x + 1) T = sumRange s T + sumRange (x - s + 1) fun i => T (s + i) := by
  rw [show x + 1 = s + (x - s + 1) by omega]
  induction x - s + 1 with
  | zero => simp
  | succ t ih => rw [← Nat.add_assoc, sumRange_succ, sumRange_succ, ih, add_assoc]

section Block

variable (hA : 0 < A) (hC : 0 < C) (hT : IsWeights T ((A : K) / C) x y) {d : Nat}
include hA hC hT

/-- The harmonic mean of the two ratios, in natural numbers. -/
private theorem lower_block (hd : d < x) (hw : w ≤ T 0) {i : Nat} (hi : i ≤ d + 1) :
    w * (((2 * x * (x - d) * A : Nat) : K) / ((x * (y + d) + (x - d) * y) * C : Nat)) ^ i ≤
      T i := by
  have hA : (0 : K) < A := natCast_pos hA
  have hC : (0 : K) < C := natCast_pos hC
  have hx : (0 : K) < x := natCast_pos (by omega)
  have hy : (0 : K) < y := natCast_pos hT.pos
  have last : (0 : K) < x - d := sub_pos.2 (natCast_lt.2 hd)
  have mixed : (0 : K) < x * (y + d) + (x - d) * y := by positivity
  push_cast [Nat.le_of_lt hd]
  generalize ρ_eq : 2 * (x : K) * (x - d) * A / ((x * (y + d) + (x - d) * y) * C) = ρ
  have pos : 0 < ρ := by rw [← ρ_eq]; positivity
  have inverse : ((y : K) / x + (y + d) / (x - d)) / 2 / (A / C) * ρ = 1 := by
    have scaled : ρ * ((x * (y + d) + (x - d) * y) * C) = 2 * x * (x - d) * A :=
      ρ_eq ▸ div_mul_cancel _ (by positivity)
    deduce [scaled, hA, hC, hx, last, div_pos hA hC]
  calc w * ρ ^ i ≤ T i * (((y : K) / x + (y + d) / (x - d)) / 2 / (A / C)) ^ i * ρ ^ i :=
        mul_le_mul_of_nonneg_right (le_trans hw (hT.mean_le hd hi)) (by positivity)
    _ = T i := by rw [mul_assoc, ← mul_pow, inverse, one_pow, mul_one]

/-- The arithmetic mean of the two ratios, in natural numbers. -/
private theorem upper_block (hd : d < x) (hw : T 0 ≤ w) : T (d + 1) ≤ w *
    ((((x * (y + d) + (x - d) * y) * A : Nat) : K) / (2 * y * (y + d) * C : Nat)) ^ (d + 1) := by
  have hy : (0 : K) < y := natCast_pos hT.pos
  have mean : (A : K) / C * ((x / y + (x - d) / (y + d)) / 2) =
      (((x * (y + d) + (x - d) * y) * A : Nat) : K) / (2 * y * (y + d) * C : Nat) := by
    push_cast [Nat.le_of_lt hd]
    deduce [natCast_pos (K := K) hA, natCast_pos (K := K) hC, hy, (by positivity : (0 : K) < y + d)]
  exact le_trans (mean ▸ hT.le_mean hd) (mul_le_mul_of_nonneg_right hw (by positivity))

omit hA in
/-- The first ratio bounds the sum of a block. -/
private theorem sum_le_series (hw : T 0 ≤ w) {s : Nat} (hs : s ≤ x + 1) :
    sumRange s T ≤ w * ∑ i < s, (((x * A : Nat) : K) / (y * C : Nat)) ^ i := by
  have first : (A : K) / C * (x / y) = ((x * A : Nat) : K) / (y * C : Nat) := by
    push_cast
    deduce [natCast_pos (K := K) hC, natCast_pos (K := K) hT.pos]
  rw [sumRange, sumRange, mul_sum]
  exact sum_le_sum fun i => le_trans (first ▸ hT.le_first (by omega))
    (mul_le_mul_of_nonneg_right hw (by positivity))

omit hA in
private theorem le_withRest (hw : T 0 ≤ w) {total bound : Nat}
    (h : withRest (x * A) (y * C) w total = some bound) : total + sumRange (x + 1) T ≤ bound := by
  have series := sum_le_series hC hT hw (Nat.le_refl _)
  generalize x * A = P, y * C = Q at h series
  simp only [withRest, Bool.cond_eq_ite, Nat.ble_eq, Option.ite_none_left_eq_some, Nat.not_le,
    Option.some.injEq, Nat.add_eq, Nat.mul_eq, Nat.sub_eq, div_eq, Nat.succ_eq_add_one] at h
  obtain ⟨falls, rfl⟩ := h
  have gap : (0 : K) < Q - P := sub_pos.2 (natCast_lt.2 falls)
  have whole : ∑ i < x + 1, ((P : K) / Q) ^ i ≤ Q / (Q - P) := by
    rw [le_div_iff gap, series_mul (by omega)]
    linarith [(by positivity : (0 : K) ≤ Q * ((P : K) / Q) ^ (x + 1))]
  have rounded := floor_div (a := w * Q) (t := w * ((Q : K) / (Q - P))) (Nat.sub_pos_of_lt falls)
    (by push_cast [Nat.le_of_lt falls]; deduce [gap])
  push_cast
  linarith [mul_le_mul_of_nonneg_left whole (natCast_nonneg w), rounded.2]

private theorem lowerSum_le (hw : w ≤ T 0) (fuel total : Nat) :
    B.lowerSum A C fuel x y w total ≤ total + sumRange (x + 1) T := by
  have stop {T : Nat → K} {x y w total : Nat} (hT : IsWeights T ((A : K) / C) x y) (hw : w ≤ T 0) :
      (total + w : Nat) ≤ total + sumRange (x + 1) T := by
    have first : T 0 ≤ sumRange (x + 1) T := single_le_sum (fun i : Fin (x + 1) => hT.nonneg i) 0
    push_cast
    linarith
  induction fuel generalizing T x y w total with
  | zero => exact stop hT hw
  | succ fuel ih =>
    simp only [lowerSum]
    cases size : B.steps x w total with
    | zero => exact stop hT hw
    | succ d =>
      have hd := lt_of_steps size
      have block := @lower_block K _ T A C x y w hA hC hT d hd hw
      have hQ : 0 < (x * (y + d) + (x - d) * y) * C :=
        Nat.mul_pos (Nat.add_pos_right _ (Nat.mul_pos (by omega) hT.pos)) hC
      simp only [Nat.add_eq, Nat.mul_eq, Nat.sub_eq, Nat.pow_eq, div_eq, Nat.succ_eq_add_one]
      generalize 2 * x * (x - d) * A = P, (x * (y + d) + (x - d) * y) * C = Q at block hQ
      have sum : w * ∑ i < d + 1, ((P : K) / Q) ^ i ≤ sumRange (d + 1) T := by
        rw [sumRange, mul_sum]
        exact sum_le_sum fun i => block (Nat.le_of_lt i.2)
      have rest := ih (hT.drop (s := d + 1) hd)
        (le_trans (floor_pow hQ w (d + 1)).1 (block (Nat.le_refl _)))
        (total + geometric w P Q (d + 1))
      rw [natCast_add] at rest
      linarith [sum_split T (s := d + 1) hd, (floor_geometric (K := K) (P := P) hQ w (d + 1)).1]

private theorem le_upperSum (hw : T 0 ≤ w) {fuel total bound : Nat}
    (h : B.upperSum A C fuel x y w total = some bound) : total + sumRange (x + 1) T ≤ bound := by
  induction fuel generalizing T x y w total with
  | zero => exact le_withRest hC hT hw h
  | succ fuel ih =>
    simp only [upperSum] at h
    cases size : B.steps x w total with
    | zero => exact le_withRest hC hT hw (by rwa [size] at h)
    | succ d =>
      have hd := lt_of_steps size
      have hy := hT.pos
      have hQ : 0 < 2 * y * (y + d) * C := Nat.mul_pos (Nat.mul_pos (by omega) (by omega)) hC
      simp only [size, Nat.add_eq, Nat.mul_eq, Nat.sub_eq, Nat.pow_eq, div_eq,
        Nat.succ_eq_add_one] at h
      have rest := ih (hT.drop (s := d + 1) hd) (by
        rw [natCast_add, natCast_one]
        exact le_trans (upper_block hA hC hT hd hw) (floor_pow hQ w (d + 1)).2) h
      push_cast at rest
      linarith [sum_split T (s := d + 1) hd, sum_le_series hC hT hw (s := d + 1) (by omega),
        (floor_geometric (K := K) (P := x * A) (Nat.mul_pos hy hC) w (d + 1)).2]

end Block

section Masses

variable {n k : Nat} {p c : K} (h0 : 0 < p) (h1 : p < 1) (hc : 0 ≤ c)
include h0 h1 hc

private theorem isWeights_up (hk : k ≤ n) :
    IsWeights (fun i => c * binomialMass n (k + i) p) (p / (1 - p)) (n - k) (k + 1) := by
  refine ⟨by positivity, k.succ_pos,
    fun _ => mul_nonneg hc (binomialMass_nonneg (le_of_lt h0) (le_of_lt h1)), fun i hi => ?_⟩
  have ratio := binomialMass_succ_mul n (k + i) p
  push_cast [hk, (by omega : k + i ≤ n)] at ratio ⊢
  rw [← Nat.add_assoc]
  deduce [ratio, sub_pos.2 h1, (by positivity : (0 : K) < k + 1 + i)]

private theorem isWeights_down (hk : k ≤ n) :
    IsWeights (fun i => c * binomialMass n (k - i) p) ((1 - p) / p) k (n - k + 1) := by
  refine ⟨by positivity, Nat.succ_pos _,
    fun _ => mul_nonneg hc (binomialMass_nonneg (le_of_lt h0) (le_of_lt h1)), fun i hi => ?_⟩
  have ratio := binomialMass_succ_mul n (k - (i + 1)) p
  rw [show k - (i + 1) + 1 = k - i by omega, show n - (k - (i + 1)) = n - k + 1 + i by omega,
    natCast_sub (m := k) hi] at ratio
  push_cast at ratio ⊢
  deduce [ratio, h0, (by positivity : (0 : K) < (n - k : Nat) + 1 + i)]

end Masses

private theorem sum_reflect (f : Nat → K) (k : Nat) :
    ∑ i < k + 1, f (k - i) = sumRange (k + 1) f := by
  induction k with
  | zero => rfl
  | succ k ih =>
    rw [sumRange_succ f, ← ih, sumRange, sum_succ, add_comm]
    simp [sumRange]

/-- The two walks bound the distribution function. -/
private theorem binomialCDF_mul_le {n k fuel below : Nat} {p : K} (hk : k ≤ n) (hA : 0 < A)
    (hC : 0 < C) (hw : 0 < w) (rate : p * (A + C) = A)
    (walked : B.upperSum C A fuel k (n - k + 1) w 0 = some below) : 0 < below ∧
    binomialCDF n k p * (below + (B.lowerSum A C fuel (n - k) (k + 1) w 0 - w) : Nat) ≤ below := by
  have posA : (0 : K) < A := natCast_pos hA
  have posC : (0 : K) < C := natCast_pos hC
  have h0 : 0 < p := by nlinarith only [rate, posA, posC]
  have h1 : p < 1 := by nlinarith only [rate, posA, posC]
  have mass := binomialMass_pos h0 h1 hk
  obtain ⟨c, hc, start⟩ : ∃ c ≥ 0, c * binomialMass n k p = w :=
    ⟨_, by positivity, div_mul_cancel _ (ne_of_gt mass)⟩
  have up := isWeights_up h0 h1 hc hk
  have down := isWeights_down h0 h1 hc hk
  rw [show p / (1 - p) = A / C by deduce [rate, posC, sub_pos.2 h1]] at up
  rw [show (1 - p) / p = C / A by deduce [rate, posA, h0]] at down
  have sums (j : Nat) : ∑ i < j + 1, c * binomialMass n i p = c * binomialCDF n j p :=
    (mul_sum c _).symm
  have lower := le_upperSum hC hA down (le_of_eq start) walked
  have upper := lowerSum_le (B := B) hA hC up (le_of_eq start.symm) fuel 0
  have total := sum_split (fun i => c * binomialMass n i p) hk
  have last := sumRange_succ (fun i => c * binomialMass n i p) k
  rw [sum_reflect fun i => c * binomialMass n i p] at lower
  simp only [sums, binomialCDF_of_le (Nat.le_refl n), natCast_zero] at lower upper total last
  have F0 := binomialCDF_nonneg (n := n) (k := k) (le_of_lt h0) (le_of_lt h1)
  have F1 := binomialCDF_le_one (n := n) (k := k) (le_of_lt h0) (le_of_lt h1)
  have earlier : 0 ≤ ∑ i < k, c * binomialMass n i p :=
    sum_nonneg fun _ => mul_nonneg hc (binomialMass_nonneg (le_of_lt h0) (le_of_lt h1))
  refine ⟨(natCast_lt (K := K)).1 (by push_cast; linarith [natCast_pos (K := K) hw]), ?_⟩
  generalize B.lowerSum A C fuel (n - k) (k + 1) w 0 = U at upper
  have above : ((U - w : Nat) : K) ≤ c * (1 - binomialCDF n k p) := by
    by_cases more : w ≤ U
    · push_cast [more]
      linarith
    · rw [show U - w = 0 by omega, natCast_zero]
      positivity
  rw [natCast_add]
  nlinarith only [above, lower, F0, F1]

/-- `cdfBound` bounds the distribution function. -/
theorem binomialCDF_le_cdfBound (B : BinomialBlocks) (n k : Nat) {p : Rat} {q : K} (h0 : 0 ≤ q)
    (h1 : q ≤ 1) (le : ratCast p ≤ q) : binomialCDF n k q ≤ ratCast (B.cdfBound n k p) := by
  have any : binomialCDF n k q ≤ ratCast 1 := ratCast_one (K := K) ▸ binomialCDF_le_one h0 h1
  simp only [cdfBound, force_eq]
  split
  case isFalse => exact any
  next proper =>
  obtain ⟨hk, hA, hC⟩ := proper
  split
  case h_2 => exact any
  next below walked =>
  have value : (ratCast p : K) = (p.num.toNat : K) / p.den := by
    rw [ratCast, ← intCast_natCast (n := p.num.toNat), Int.toNat_of_nonneg (by omega)]
  have rate : (ratCast p : K) * (p.num.toNat + (p.den - p.num.toNat : Nat)) = p.num.toNat := by
    rw [value, natCast_sub (by omega)]
    deduce [natCast_pos (K := K) p.den_pos]
  obtain ⟨pos, bound⟩ := binomialCDF_mul_le (Nat.le_of_lt hk) hA hC (by decide) rate walked
  rw [ratCast_mkRat _ (by omega), intCast_natCast]
  exact le_trans (binomialCDF_anti (by rw [value]; positivity) le h1)
    ((le_div_iff (natCast_pos (by omega))).2 bound)

end BinomialBlocks

end Formal
