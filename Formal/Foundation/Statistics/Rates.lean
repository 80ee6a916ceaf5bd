module

public import Formal.Foundation.Statistics.Binomial
public import Formal.Foundation.Statistics.Fisher
public import Formal.Foundation.Statistics.Strata

/-!
# Exact confidence regions for one rate, two rates and a paired gain

A value is *plausible* at the level `a` if neither of two one-sided tests at that level rejects it.
The true value is then plausible with probability at least `1 - 2a`. A confidence interval for any
function of the rates is one that holds its value at every plausible point.
-/

@[expose] public section

namespace Formal

open Tactic

section Definitions

/-- The chance of at least `k` successes in `n` trials, that is, of at most `n - k` failures. -/
def binomialTail {K : Type} [OrderedField K] (n k : Nat) (p : K) : K :=
  binomialCDF n (n - k) (1 - p)

variable {ℝ : Type} [Reals ℝ]

/-- The rate `p` is plausible for `x` successes in `n`. These are the points of the interval of
Clopper and Pearson. -/
def PlausibleRate (a : ℝ) (n x : Nat) (p : ℝ) : Prop :=
  p ∈ Set.Icc 0 1 ∧ a < binomialTail n x p ∧ a < binomialCDF n x p

/-- Fisher's p-value for the rates `p` and `q`, from `x` successes in `n` and `y` in `m`. It is
small if `p` is too low or `q` too high. -/
noncomputable def gapPValue (n x m y : Nat) (p q : ℝ) : ℝ :=
  fisher (binomialTail n x p * binomialCDF m y q)

/-- The rates `p` and `q` are plausible together, for `x` successes in `n` and `y` in `m`. -/
structure PlausiblePair (a : ℝ) (n x m y : Nat) (p q : ℝ) : Prop where
  /-- The first is a rate. -/
  first : p ∈ Set.Icc 0 1
  /-- The second is a rate. -/
  second : q ∈ Set.Icc 0 1
  /-- The first is not too low against the second. -/
  above : a < gapPValue n x m y p q
  /-- The second is not too low against the first. -/
  below : a < gapPValue m y n x q p

/-- The gain `g` is not too low, for `w` wins and `l` losses in `n` rows. Here `p` is the chance of
a win, and `q` that of a loss among the rows that are no win. -/
def GainNotTooLow (a : ℝ) (n w l : Nat) (g : ℝ) : Prop :=
  ∃ p ∈ Set.Icc 0 1, ∃ q ∈ Set.Icc 0 1, g = p - (1 - p) * q ∧ a < gapPValue n w (n - w) l p q

/-- The gain `g`, the chance of a win less that of a loss, is plausible for `w` wins and `l` losses
in `n` rows. -/
def PlausibleGain (a : ℝ) (n w l : Nat) (g : ℝ) : Prop :=
  GainNotTooLow a n w l g ∧ GainNotTooLow a n l w (-g)

theorem PlausiblePair.swap {a p q : ℝ} {n x m y : Nat} (h : PlausiblePair a n x m y p q) :
    PlausiblePair a m y n x q p := ⟨h.second, h.first, h.below, h.above⟩

variable {n k : Nat} {a p q : ℝ}

theorem binomialCDF_mem_Icc (hp : p ∈ Set.Icc 0 1) : binomialCDF n k p ∈ Set.Icc 0 1 :=
  ⟨binomialCDF_nonneg hp.1 hp.2, binomialCDF_le_one hp.1 hp.2⟩

theorem binomialTail_mem_Icc (hp : p ∈ Set.Icc 0 1) : binomialTail n k p ∈ Set.Icc 0 1 :=
  binomialCDF_mem_Icc ⟨by linarith [hp.2], by linarith [hp.1]⟩

/-- What is plausible for two samples is so for the first alone, with the second taken as empty. -/
theorem PlausiblePair.alone {x m y : Nat} (h : PlausiblePair a n x m y p q) :
    PlausiblePair a n x 0 0 p 0 := by
  have drop {u v : ℝ} (hu : u ∈ Set.Icc 0 1) (hv : v ∈ Set.Icc 0 1) (likely : a < fisher (u * v)) :
      a < fisher u :=
    lt_of_lt_of_le likely
      (fisher_le_fisher (mul_nonneg hu.1 hv.1) (by nlinarith only [hu.1, hv.2]) hu.2)
  refine ⟨h.first, ⟨le_refl 0, zero_le_one⟩, ?_, ?_⟩
  · simpa [gapPValue, binomialCDF_zero] using
      drop (binomialTail_mem_Icc h.first) (binomialCDF_mem_Icc h.second) h.above
  · simpa [gapPValue, binomialTail, binomialCDF_zero] using drop (binomialCDF_mem_Icc h.first)
      (binomialTail_mem_Icc h.second) (by rw [mul_comm]; exact h.below)

end Definitions

variable {ℝ : Type} [Reals ℝ] {α β : Type} [MeasurableSpace α] [MeasurableSpace β]
  {P : Measure ℝ α} [IsProbabilityMeasure P] {Q : Measure ℝ β} [IsProbabilityMeasure Q]
  {A : Set α} {a : ℝ}

/-- A probability is a rate. -/
theorem measureReal_mem_Icc : P.real A ∈ Set.Icc 0 1 := ⟨measureReal_nonneg, measureReal_le_one⟩

private theorem binomialTail_countIn (hA : MeasurableSet A) {n : Nat} (z : Fin n → α) :
    binomialTail n (countIn A z) (P.real A) = binomialCDF n (countIn Aᶜ z) (P.real Aᶜ) := by
  rw [binomialTail, measureReal_compl hA, Nat.sub_eq_of_eq_add' (countIn_add_compl A z).symm]

private theorem both_sides {Ω : Type} [MeasurableSpace Ω] {μ : Measure ℝ Ω} [IsProbabilityMeasure μ]
    {p q : Ω → Prop} (hp : WithProbability μ (1 - a) p) (hq : WithProbability μ (1 - a) q) :
    WithProbability μ (1 - 2 * a) fun ω => p ω ∧ q ω := (hp.and hq).of_le (by linarith)

/-- With probability `1 - 2a`, the probability of `A` is plausible for its count. -/
theorem withProbability_plausibleRate (hA : MeasurableSet A) (ha : 0 ≤ a) (n : Nat) :
    WithProbability (P.iid n) (1 - 2 * a) fun z => PlausibleRate a n (countIn A z) (P.real A) :=
  (both_sides ((isPValue_binomialCDF (P := P) hA.compl n).withProbability ha)
    ((isPValue_binomialCDF hA n).withProbability ha)).mono fun z likely =>
      ⟨measureReal_mem_Icc, binomialTail_countIn (P := P) hA z ▸ likely.1, likely.2⟩

/-! ## Two independent samples -/

omit [IsProbabilityMeasure P] in
private theorem measureReal_fst {s : Set α} (hs : MeasurableSet s) :
    (P.prod Q).real {w | w.1 ∈ s} = P.real s := by
  rw [measureReal_congr (t := s ×ˢ Set.univ) (by simp), Measure.real, Measure.prod_prod hs .univ,
    measure_univ, mul_one, Measure.real]

/-- At the true rates, `gapPValue` is a p-value. -/
theorem isPValue_gapPValue {B : Set β} (hA : MeasurableSet A) (hB : MeasurableSet B) (n m : Nat) :
    IsPValue ((P.iid n).prod (Q.iid m)) fun w =>
      gapPValue n (countIn A w.1) m (countIn B w.2) (P.real A) (Q.real B) := by
  have first (p : Nat → Prop) : ((P.iid n).prod (Q.iid m)).real {w | p (countIn Aᶜ w.1)} =
      (P.iid n).real {z | p (countIn Aᶜ z)} := measureReal_fst (measurableSet_countIn hA.compl p)
  simp only [gapPValue, binomialTail_countIn hA]
  refine isPValue_fisher (F := (binomialCDF n · (P.real Aᶜ)))
    (fun k => measurable_fst (measurableSet_countIn hA.compl (· = k)))
    (fun k => (first (· ≤ k)).trans (measureReal_ncard_le hA.compl n k)) (fun k b hb => ?_)
    (fun w => countIn_le Aᶜ w.1)
    (fun s _ => measurable_snd (measurableSet_countIn hB (binomialCDF m · (Q.real B) ∈ s)))
    fun _ => binomialCDF_mem_Icc measureReal_mem_Icc
  calc _ ≤ (P.iid n).real {z | countIn Aᶜ z = k} *
          (Q.iid m).real {z | binomialCDF m (countIn B z) (Q.real B) ≤ b} :=
        measureReal_prod_le _ _
    _ ≤ (P.iid n).real {z | countIn Aᶜ z = k} * b := by
        gcongr 1
        exact isPValue_binomialCDF hB m b hb
    _ = _ := by rw [first (· = k), mul_comm]

/-- With probability `1 - 2a`, the true rates of two independent samples are plausible together. -/
theorem withProbability_plausiblePair {B : Set β} (hA : MeasurableSet A) (hB : MeasurableSet B)
    (ha : 0 ≤ a) (n m : Nat) : WithProbability ((P.iid n).prod (Q.iid m)) (1 - 2 * a) fun w =>
      PlausiblePair a n (countIn A w.1) m (countIn B w.2) (P.real A) (Q.real B) := by
  have above := (isPValue_gapPValue (P := P) (Q := Q) hA hB n m).withProbability ha
  have below := (isPValue_gapPValue (P := Q) (Q := P) hB hA m n).withProbability ha
  rw [← Measure.prod_swap] at below
  exact (both_sides above (below.of_map (measurable_snd.prodMk measurable_fst))).mono
    fun _ likely => ⟨measureReal_mem_Icc, measureReal_mem_Icc, likely.1, likely.2⟩

/-! ## Two events in one sample -/

variable {B : Set α}

private theorem measurable_countIn_pair (hA : MeasurableSet A) (hB : MeasurableSet B) {n : Nat}
    (f : Nat → Nat → ℝ) : Measurable fun z : Fin n → α => f (countIn A z) (countIn B z) :=
  fun s _ => measurableSet_of_fibers (X := fun z : Fin n → α => (countIn A z, countIn B z))
    (fun k => ((measurableSet_countIn hA (· = k.1)).inter
      (measurableSet_countIn hB (· = k.2))).congr (by simp [Prod.ext_iff])) fun k => f k.1 k.2 ∈ s

open Classical in
/-- Given the count of `A`, the count of `B` among those draws is binomial, and gives a p-value. -/
private theorem measureReal_given_count (hA : MeasurableSet A) (hB : MeasurableSet B) (n k : Nat)
    (ha : 0 ≤ a) :
    (P.iid n).real {z | countIn A z = k ∧
      binomialCDF (countIn A z) (countIn (A ∩ B) z) ((P.cond A).real B) ≤ a} ≤
        a * (P.iid n).real {z | countIn A z = k} := by
  have count (z : Fin n → α) : countIn {true} (fun i => decide (z i ∈ A)) = countIn A z := by
    simp [countIn]
  simpa only [count, countIn_subsample, not_lt] using
    measureReal_not_le_of_strata (P := P) (n := n) (measurableSet_decide_mem hA)
      (T := (countIn {true} · = k)) ha fun s _ => .givenStrata (A := A) ⟨true, Set.ext (by simp)⟩
        fun m => (isPValue_binomialCDF hB m).withProbability ha

private theorem withProbability_gainNotTooLow (hA : MeasurableSet A) (hB : MeasurableSet B)
    (ha : 0 ≤ a) (n : Nat) : WithProbability (P.iid n) (1 - a) fun z =>
      GainNotTooLow a n (countIn (A ∩ Bᶜ) z) (countIn (B ∩ Aᶜ) z) (P.real A - P.real B) := by
  have wins := hA.inter hB.compl
  have losses := hB.inter hA.compl
  have within : (A ∩ Bᶜ)ᶜ ∩ (B ∩ Aᶜ) = B ∩ Aᶜ := Set.ext (by simp +contextual)
  have gain : P.real A - P.real B =
      P.real (A ∩ Bᶜ) - (1 - P.real (A ∩ Bᶜ)) * (P.cond (A ∩ Bᶜ)ᶜ).real (B ∩ Aᶜ) := by
    rw [← measureReal_compl wins, ← Measure.real_inter wins.compl losses, within]
    linarith [measureReal_inter_add_compl (P := P) hA hB,
      measureReal_inter_add_compl (P := P) hB hA,
      measureReal_congr (P := P) (s := A ∩ B) (t := B ∩ A) fun _ => and_comm]
  have valid := isPValue_fisher (P := P.iid n) (F := (binomialCDF n · (P.real (A ∩ Bᶜ)ᶜ)))
    (fun k => measurableSet_countIn wins.compl (· = k)) (measureReal_ncard_le wins.compl n)
    (fun k _ => measureReal_given_count wins.compl losses n k) (countIn_le _)
    (measurable_countIn_pair wins.compl (wins.compl.inter losses)
      (binomialCDF · · ((P.cond (A ∩ Bᶜ)ᶜ).real (B ∩ Aᶜ))))
    fun _ => binomialCDF_mem_Icc measureReal_mem_Icc
  refine (valid.withProbability ha).mono fun z likely =>
    ⟨_, measureReal_mem_Icc, _, measureReal_mem_Icc, gain, ?_⟩
  rw [within] at likely
  rwa [gapPValue, binomialTail_countIn wins,
    Nat.sub_eq_of_eq_add' (countIn_add_compl (A ∩ Bᶜ) z).symm]

/-- With probability `1 - 2a`, the difference of the probabilities of two events is plausible. A win
is a draw in `A` alone, and a loss one in `B` alone. -/
theorem withProbability_plausibleGain (hA : MeasurableSet A) (hB : MeasurableSet B) (ha : 0 ≤ a)
    (n : Nat) : WithProbability (P.iid n) (1 - 2 * a) fun z =>
      PlausibleGain a n (countIn (A ∩ Bᶜ) z) (countIn (B ∩ Aᶜ) z) (P.real A - P.real B) := by
  simp only [PlausibleGain, show -(P.real A - P.real B) = P.real B - P.real A by ring]
  exact both_sides (withProbability_gainNotTooLow hA hB ha n)
    (withProbability_gainNotTooLow hB hA ha n)

end Formal
