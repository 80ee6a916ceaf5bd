module

public import Formal.Foundation.Statistics.Binomial

/-!
# Checking a binomial endpoint in the kernel

The masses add up to `1`, so only their ratios matter. Give the mass of `k` the weight `2 ^ 64`.
Walking up from `k` and rounding down gives a lower bound `U` on the weight above `k`. Walking down
and rounding up, with a geometric series for the rest, gives an upper bound `L` on the weight up to
`k`. The distribution function is then at most `L / (L + U)`.

Any length of the walks is sound. Some `7 √((k + 1) (n - k) / n) + 30` steps lose almost nothing.
Below, the rate is `A / (A + C)`. The walks name the operations of `Nat`, and force each number
before going on, since the kernel is lazy and unfolds notation slowly.
-/

@[expose] public section

namespace Formal

open Formal.Tactic
open Tactic

namespace BinomialTail

/-- `a / b`, rounded up. -/
def divUp (a b : Nat) : Nat := Nat.div (Nat.add a (Nat.sub b 1)) b

/-- `next x`, for which the kernel evaluates `x` first. -/
def force {α : Type} (x : Nat) (next : Nat → α) : α :=
  x.casesOn (next 0) fun y => next y.succ

theorem force_eq {α : Type} (x : Nat) (next : Nat → α) : force x next = next x := by
  cases x <;> rfl

/-- `total`, plus a lower bound on the weights above `j`, where `j` has at least the weight `w`.
It stops at a huge weight, so that an endpoint far out in the tail costs little. -/
def walkUp (n A C : Nat) : (fuel j w total : Nat) → Nat
  | 0 => fun _ _ total => total
  | fuel + 1 => fun j w total => bif Nat.ble 1 (Nat.shiftRight w 4096) then total else
    force (Nat.div (Nat.mul w (Nat.mul (Nat.sub n j) A)) (Nat.mul j.succ C)) fun w =>
    force (Nat.add total w) fun total =>
    force j.succ fun j => walkUp n A C fuel j w total

/-- Whether `total` and the weights up to `j` fit in `budget`, by a geometric series. -/
def restFits (n A C budget j w total : Nat) : Bool :=
  j * C < (n + 1 - j) * A &&
    total + divUp (w * ((n + 1 - j) * A)) ((n + 1 - j) * A - j * C) ≤ budget

/-- Whether `total` and the weights up to `j` fit in `budget`, where `j` weighs at most `w`. -/
def walkDown (n A C budget : Nat) : (fuel j w total : Nat) → Bool
  | 0 => restFits n A C budget
  | fuel + 1 => fun j w total =>
    j.casesOn (restFits n A C budget 0 w total) fun j =>
    Nat.ble w budget && force (Nat.add total w) fun total =>
    force (divUp (Nat.mul w (Nat.mul j.succ C)) (Nat.mul (Nat.sub n j) A)) fun w =>
    walkDown n A C budget fuel j w total

end BinomialTail

open BinomialTail

/-- Whether `uNum / uDen` is shown to be an upper endpoint at the level `aNum / aDen`, for `k`
errors in `n`, by walks of `fuel` steps. It refuses a zero denominator, and `k > n`. -/
def upperCheck (n k aNum aDen uNum uDen fuel : Nat) : Bool :=
  0 < aDen && 0 < uDen && k ≤ n && (uDen ≤ uNum || aDen ≤ aNum || 0 < uNum &&
    force (uDen - uNum) fun C =>
    force (aNum * walkUp n uNum C fuel k (2 ^ 64) 0 / (aDen - aNum)) fun budget =>
    walkDown n uNum C budget fuel k (2 ^ 64) 0)

/-- Whether `lNum / lDen` is shown to be a lower endpoint: `upperCheck`, for the right answers. -/
def lowerCheck (n k aNum aDen lNum lDen fuel : Nat) : Bool :=
  k ≤ n && lNum ≤ lDen && upperCheck n (n - k) aNum aDen (lDen - lNum) lDen fuel

/-! ## Soundness -/

variable {K : Type} [OrderedField K] {n A C : Nat} {T : Nat → K}

private theorem div_le {a b : Nat} {x : K} (hb : 0 < b) (h : a ≤ x * b) : (a / b : Nat) ≤ x := by
  have rounded : ((a / b : Nat) : K) * b ≤ a := by exact_mod_cast Nat.div_mul_le_self a b
  exact le_of_mul_le_mul_right (by linarith) (natCast_pos hb)

private theorem le_divUp {a b : Nat} {x : K} (hb : 0 < b) (h : x * b ≤ a) : x ≤ divUp a b := by
  have above : a ≤ (a + (b - 1)) / b * b := by
    have := Nat.lt_div_mul_add (a := a + (b - 1)) hb
    omega
  have rounded : (a : K) ≤ divUp a b * b := by exact_mod_cast above
  exact le_of_mul_le_mul_right (by linarith) (natCast_pos hb)

/-- `T` is a multiple of the binomial masses for the rate `A / (A + C)`. -/
private structure IsWeight (n A C : Nat) (T : Nat → K) : Prop where
  nonneg (j : Nat) : 0 ≤ T j
  ratio (j : Nat) : T (j + 1) * ((j + 1) * C : Nat) = T j * ((n - j) * A : Nat)

private theorem walkUp_le (hT : IsWeight n A C T) (hC : 0 < C) (fuel : Nat) {j w : Nat}
    (total : Nat) (hw : w ≤ T j) :
    walkUp n A C fuel j w total + sumRange (j + 1) T ≤ total + sumRange (j + fuel + 1) T := by
  induction fuel generalizing j w total with
  | zero => exact le_refl _
  | succ fuel ih =>
    have next : (w * ((n - j) * A) / ((j + 1) * C) : Nat) ≤ T (j + 1) := by
      refine div_le (Nat.mul_pos j.succ_pos hC) ?_
      rw [hT.ratio, natCast_mul w]
      exact mul_le_mul_of_nonneg_right hw (natCast_nonneg _)
    cases huge : Nat.ble 1 (Nat.shiftRight w 4096)
    case true =>
      simp only [walkUp, huge, cond_true]
      linarith [monotone_sumRange hT.nonneg (by omega : j + 1 ≤ j + (fuel + 1) + 1)]
    generalize step : w * ((n - j) * A) / ((j + 1) * C) = w' at next
    have unfolded :
        walkUp n A C (fuel + 1) j w total = walkUp n A C fuel (j + 1) w' (total + w') := by
      simp only [walkUp, huge, force_eq, ← step]
      rfl
    have rest := ih (total + w') next
    rw [sumRange_succ T (j + 1), natCast_add, Nat.add_right_comm j 1, Nat.add_assoc j fuel] at rest
    rw [unfolded]
    deduce [rest, next]

/-- The ratio of neighbours rises with `j`, so it bounds the ratio of the partial sums. -/
private theorem sumRange_mul_le (hT : IsWeight n A C T) (j : Nat) :
    sumRange j T * ((n + 1 - j) * A : Nat) ≤ sumRange (j + 1) T * (j * C : Nat) := by
  induction j with
  | zero => simp
  | succ j ih =>
    have nonneg (i : Nat) : 0 ≤ sumRange i T := sum_nonneg fun _ => hT.nonneg _
    have earlier : sumRange j T * ((n - j) * A : Nat) ≤ sumRange (j + 1) T * ((j + 1) * C : Nat) :=
      calc sumRange j T * ((n - j) * A : Nat) ≤ sumRange j T * ((n + 1 - j) * A : Nat) := by
            gcongr _ * ?_
            exact natCast_le.2 (Nat.mul_le_mul_right A (by omega))
        _ ≤ sumRange (j + 1) T * (j * C : Nat) := ih
        _ ≤ sumRange (j + 1) T * ((j + 1) * C : Nat) := by
            gcongr _ * ?_
            exact natCast_le.2 (Nat.mul_le_mul_right C j.le_succ)
    rw [Nat.add_sub_add_right, sumRange_succ T (j + 1), add_mul, hT.ratio]
    conv => lhs; rw [sumRange_succ, add_mul]
    linarith

private theorem restFits_le (hT : IsWeight n A C T) {budget j w total : Nat} (hw : T j ≤ w)
    (fits : restFits n A C budget j w total = true) : total + sumRange (j + 1) T ≤ budget := by
  simp only [restFits, Bool.and_eq_true, decide_eq_true_eq] at fits
  obtain ⟨falls, fits⟩ := fits
  have ratio := sumRange_mul_le hT j
  generalize (n + 1 - j) * A = x, j * C = y at falls fits ratio
  have rest : sumRange (j + 1) T ≤ divUp (w * x) (x - y) := by
    refine le_divUp (Nat.sub_pos_of_lt falls) ?_
    rw [natCast_sub (Nat.le_of_lt falls), natCast_mul]
    rw [sumRange_succ] at ratio ⊢
    deduce [ratio, mul_le_mul_of_nonneg_right hw (natCast_nonneg x)]
  have fits : (total : K) + divUp (w * x) (x - y) ≤ budget := by exact_mod_cast fits
  linarith

private theorem walkDown_le (hT : IsWeight n A C T) (hA : 0 < A) {budget fuel j w total : Nat}
    (hj : j ≤ n) (hw : T j ≤ w) (fits : walkDown n A C budget fuel j w total = true) :
    total + sumRange (j + 1) T ≤ budget := by
  induction fuel generalizing j w total with
  | zero => exact restFits_le hT hw fits
  | succ fuel ih =>
    cases j with
    | zero => exact restFits_le hT hw fits
    | succ j =>
      have next : T j ≤ divUp (w * ((j + 1) * C)) ((n - j) * A) := by
        refine le_divUp (Nat.mul_pos (Nat.sub_pos_of_lt hj) hA) ?_
        rw [← hT.ratio, natCast_mul w]
        exact mul_le_mul_of_nonneg_right hw (natCast_nonneg _)
      simp only [walkDown, force_eq, Bool.and_eq_true] at fits
      have rest := ih (total := total + w) (Nat.le_of_lt hj) next fits.2
      rw [natCast_add] at rest
      linarith [sumRange_succ T (j + 1)]

private theorem isWeight_binomialMass {u c : K} (h0 : 0 < u) (h1 : u < 1) (hc : 0 ≤ c)
    (odds : u * C = (1 - u) * A) : IsWeight n A C fun j => c * binomialMass n j u := by
  refine ⟨fun j => mul_nonneg hc (binomialMass_nonneg (le_of_lt h0) (le_of_lt h1)), fun j => ?_⟩
  simp only [natCast_mul, natCast_add, natCast_one]
  deduce [binomialMass_succ_mul n j u, odds, ne_of_gt h0]

/-- The two walks bound the odds of at most `k` errors. -/
private theorem binomialCDF_mul_le {k fuel budget w : Nat} {u : K} (hA : 0 < A) (hC : 0 < C)
    (hk : k ≤ n) (hw : 0 < w) (h0 : 0 < u) (h1 : u < 1) (odds : u * C = (1 - u) * A)
    (fits : walkDown n A C budget fuel k w 0 = true) :
    ∃ c > 0, c * binomialCDF n k u ≤ budget ∧
      walkUp n A C fuel k w 0 ≤ c * (1 - binomialCDF n k u) := by
  have mass := binomialMass_pos h0 h1 hk
  obtain ⟨c, hc, start⟩ : ∃ c > 0, c * binomialMass n k u = w :=
    ⟨_, div_pos (natCast_pos hw) mass, div_mul_cancel _ (ne_of_gt mass)⟩
  have hT := isWeight_binomialMass (n := n) h0 h1 (le_of_lt hc) odds
  have sums (j : Nat) : ∑ i < j + 1, c * binomialMass n i u = c * binomialCDF n j u :=
    (mul_sum c _).symm
  have below := walkDown_le hT hA hk (le_of_eq start) fits
  have above := walkUp_le hT hC fuel 0 (le_of_eq start.symm)
  simp only [sums, natCast_zero, zero_add] at below above
  refine ⟨c, hc, below, ?_⟩
  deduce [above, mul_le_mul_of_nonneg_left
    (binomialCDF_le_one (n := n) (k := k + fuel) (le_of_lt h0) (le_of_lt h1)) (le_of_lt hc)]

/-- What `upperCheck` accepts is an upper endpoint. -/
theorem upperCheck_sound {n k aNum aDen uNum uDen fuel : Nat}
    (accepted : upperCheck n k aNum aDen uNum uDen fuel = true) :
    UpperOK n k ((aNum : K) / aDen) ((uNum : K) / uDen) := by
  simp only [upperCheck, force_eq, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨⟨⟨ha, hu⟩, hk⟩, accepted⟩ := accepted
  by_cases large : uDen ≤ uNum
  · exact .inl ((le_div_iff (natCast_pos hu)).2 (by simpa using large))
  have h0 : 0 ≤ (uNum : K) / uDen := by sign
  have h1 : (uNum : K) / uDen < 1 := (div_lt_iff (natCast_pos hu)).2 (by simpa using large)
  refine .inr ⟨h0, ?_⟩
  by_cases lax : aDen ≤ aNum
  · exact le_trans (binomialCDF_le_one h0 (le_of_lt h1))
      ((le_div_iff (natCast_pos ha)).2 (by simpa using lax))
  obtain ⟨pos, fits⟩ := accepted.resolve_left (not_or.2 ⟨large, lax⟩)
  have odds : (uNum : K) / uDen * (uDen - uNum : Nat) = (1 - (uNum : K) / uDen) * uNum := by
    rw [natCast_sub (Nat.le_of_not_le large)]
    deduce [ne_of_gt (natCast_pos (K := K) hu)]
  obtain ⟨c, hc, below, above⟩ :=
    binomialCDF_mul_le pos (Nat.sub_pos_of_lt (Nat.lt_of_not_le large)) hk (by decide) (by sign) h1
      odds fits
  generalize walkUp n uNum (uDen - uNum) fuel k (2 ^ 64) 0 = U at below above
  generalize binomialCDF n k ((uNum : K) / uDen) = B at below above
  have balance : c * B * (aDen - aNum : Nat) ≤ aNum * (c * (1 - B)) :=
    calc _ ≤ ((aNum * U / (aDen - aNum) : Nat) : K) * (aDen - aNum : Nat) :=
          mul_le_mul_of_nonneg_right below (natCast_nonneg _)
      _ ≤ (aNum : K) * U := by exact_mod_cast Nat.div_mul_le_self _ _
      _ ≤ _ := mul_le_mul_of_nonneg_left above (natCast_nonneg _)
  rw [natCast_sub (Nat.le_of_not_le lax)] at balance
  exact (le_div_iff (natCast_pos ha)).2 (le_of_mul_le_mul_left (by deduce [balance]) hc)

/-- What `lowerCheck` accepts is a lower endpoint. -/
theorem lowerCheck_sound {n k aNum aDen lNum lDen fuel : Nat}
    (accepted : lowerCheck n k aNum aDen lNum lDen fuel = true) :
    LowerOK n k ((aNum : K) / aDen) ((lNum : K) / lDen) := by
  simp only [lowerCheck, Bool.and_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨⟨_, small⟩, accepted⟩ := accepted
  have pos : 0 < lDen := Nat.pos_of_ne_zero fun zero => by simp [upperCheck, zero] at accepted
  have rest : 1 - (lNum : K) / lDen = ((lDen - lNum : Nat) : K) / lDen := by
    rw [natCast_sub small]
    deduce [ne_of_gt (natCast_pos (K := K) pos)]
  rw [LowerOK, rest]
  exact upperCheck_sound accepted

end Formal
