module

public import Formal.Certificate.Scope
public import Formal.Foundation.Statistics.Betting.Mean
public import Formal.Foundation.Statistics.Rates

/-!
# The mean of a bounded value: the claim

A confidence level belongs to a procedure, and not to one sample. The procedure here is a test,
`Plausible`, of each value that a mean, a gap or a gain might have. `Claim` says that the intervals
hold all the values that pass it, and that all the true values pass it at once with the stated
confidence.

Groups are numbers, in any coding that is fixed before the sample is drawn. The true law may have
any number of groups that the sample lacks. Where values are clipped, or averaged over a unit's
rows, the columns are those of the clipped values, or of the units.
-/

@[expose] public section

namespace Formal.Certificate.Mean

/-- What is read of a row. With no groups `group` is constant, and with no baseline `baseline` is
`value`. -/
structure Columns (ℝ Z : Type) where
  /-- The group that the row belongs to. -/
  group : Z → Nat
  /-- Its value. -/
  value : Z → ℝ
  /-- Another model's value on it. -/
  baseline : Z → ℝ

/-- What is asked. It is fixed before the sample is drawn. -/
structure Question where
  /-- The least and the greatest value. With none, each value is `0` or `1`. -/
  range : Option (Rat × Rat)
  /-- Whether each group's mean is wanted, with its gap to the reference group. -/
  grouped : Bool
  /-- Whether the gain over the baseline is wanted. -/
  paired : Bool
  /-- The probability with which all the findings must hold at once. -/
  confidence : Rat

/-- An interval for one true value. -/
structure Finding where
  /-- What it is about. -/
  scope : Scope
  /-- The lower end. -/
  lower : Rat
  /-- The upper end. -/
  upper : Rat

/-- All that a certificate keeps of a sample: counts, sums and sums of squares. -/
structure Summary where
  /-- Of all the values. -/
  all : Moments Rat
  /-- Of the values of each group that occurs. -/
  groups : List (Nat × Moments Rat)
  /-- Of each value less the baseline's. -/
  differences : Moments Rat

variable {ℝ : Type} [Reals ℝ] {Z : Type} {n : Nat}

/-- The number `x` is a possible value. -/
def Question.Allows (Q : Question) (x : ℝ) : Prop :=
  match Q.range with
  | none => x = 0 ∨ x = 1
  | some (lo, hi) => x ∈ Set.Icc (lo : ℝ) hi

namespace Columns

variable (C : Columns ℝ Z)

/-- The columns are measurable, and their values are possible. -/
structure Fit [MeasurableSpace Z] (Q : Question) : Prop where
  /-- Each group is an event. -/
  groups : ∀ g, MeasurableSet {x | C.group x = g}
  /-- The value is a random variable, in the range. -/
  value : Measurable C.value ∧ ∀ x, Q.Allows (C.value x)
  /-- So is the baseline's. -/
  baseline : Measurable C.baseline ∧ ∀ x, Q.Allows (C.baseline x)

/-- `v` is the mean in the group `g`. A group of probability `0` has none. -/
def HasMeanIn [MeasurableSpace Z] (P : Measure ℝ Z) (g : Nat) (v : ℝ) : Prop :=
  0 < P.real {x | C.group x = g} ∧ v = ∫ x, C.value x ∂P.cond {x | C.group x = g}

/-- `v` is the true mean, gap or gain under the law `P`. -/
def HasValue [MeasurableSpace Z] (P : Measure ℝ Z) (v : ℝ) : Scope → Prop
  | .all => v = ∫ x, C.value x ∂P
  | .group g => C.HasMeanIn P g v
  | .gap g h => ∃ s t, C.HasMeanIn P g s ∧ C.HasMeanIn P h t ∧ v = s - t
  | .gain => v = (∫ x, C.value x ∂P) - ∫ x, C.baseline x ∂P

variable (z : Fin n → Z)

/-- The groups that occur in the sample, once each. -/
def seen : List Nat := occurring fun i => C.group (z i)

/-- The sums of the sample's values. -/
def sums : Moments ℝ := .of fun i => C.value (z i)

/-- Those of the group `g`. -/
noncomputable def sumsIn (g : Nat) : Moments ℝ := C.sums (subsample {x | C.group x = g} z)

/-- The sums of each value less the baseline's. -/
def differences : Moments ℝ := .of fun i => C.value (z i) - C.baseline (z i)

end Columns

/-- The summary is true of the sample `z`. -/
structure Summary.Describes (S : Summary) (C : Columns ℝ Z) (z : Fin n → Z) : Prop where
  /-- The sums of all the values are the sample's. -/
  all : C.sums z = S.all.cast ℝ
  /-- The listed groups are those that occur. -/
  seen : (S.groups.map (·.1)).Perm (C.seen z)
  /-- Their sums are the sample's. -/
  groups : ∀ e ∈ S.groups, C.sumsIn z e.1 = e.2.cast ℝ
  /-- So are those of the differences. -/
  differences : C.differences z = S.differences.cast ℝ

/-! ## The test

All rows get one part of the level, the groups three and the gain three. Only the groups' part
depends on which groups occur, since only their tests are made given the groups' sizes. -/

namespace Question

variable (Q : Question) (groups : List Nat) (reference : Nat)

/-- The size of one part. -/
def part : Rat :=
  (1 - Q.confidence) / (1 + (if Q.grouped then 3 else 0) + if Q.paired then 3 else 0)

/-- Whether the scope has a share. -/
def asks : Scope → Bool
  | .all => true
  | .group g => Q.grouped && g ∈ groups
  | .gap g h => Q.grouped && h = reference && h ∈ groups && g ∈ groups.erase h
  | .gain => Q.paired

/-- The level of its test. For values of `0` and `1`, one test of two groups gives both their rates
and their gap. -/
def level : Scope → Rat
  | .all => Q.part
  | .gain => 3 * Q.part
  | _ => 3 * Q.part /
    (if Q.range.isSome then groups.length else max 1 (groups.erase reference).length : Nat)

end Question

/-- Two groups' rates are plausible together, where each group's sum is its count of ones. -/
def FitsRates (a : ℝ) (first second : Moments ℝ) (p q : ℝ) : Prop :=
  ∃ x y : Nat, first.total = x ∧ second.total = y ∧
    PlausiblePair a first.count x second.count y p q

/-- The exact tests for values of `0` and `1`, at the level `a` on each side. -/
def RateTest (C : Columns ℝ Z) (z : Fin n → Z) (a v : ℝ) : Scope → Prop
  | .all => ∃ x : Nat, (C.sums z).total = x ∧ PlausibleRate a (C.sums z).count x v
  | .group g => FitsRates a (C.sumsIn z g) ⟨0, 0, 0⟩ v 0
  | .gap g h => ∃ p q, v = p - q ∧ FitsRates a (C.sumsIn z g) (C.sumsIn z h) p q
  | .gain => ∃ w l : Nat, C.differences z = ⟨n, w - l, w + l⟩ ∧ PlausibleGain a n w l v

/-- `v` lies in every interval that the bet on the mean gives, at the level `a`. -/
def FitsMean (lo hi a : ℝ) (sums : Moments ℝ) (v : ℝ) : Prop :=
  ∀ L U, MeanIntervalOK lo hi a sums L U → v ∈ Set.Icc L U

/-- The tests for values in `[lo, hi]`, at the level `a` on both sides together. -/
def BetTest (C : Columns ℝ Z) (z : Fin n → Z) (lo hi a v : ℝ) : Scope → Prop
  | .all => FitsMean lo hi a (C.sums z) v
  | .group g => FitsMean lo hi a (C.sumsIn z g) v
  | .gap g h => ∃ s t, v = s - t ∧
      FitsMean lo hi a (C.sumsIn z g) s ∧ FitsMean lo hi a (C.sumsIn z h) t
  | .gain => FitsMean (lo - hi) (hi - lo) a (C.differences z) v

/-- `v` passes the test for the scope, on the sample `z`. Where the scope has no share, as for a
group that the sample lacks, every value does. -/
def Plausible (Q : Question) (reference : Nat) (C : Columns ℝ Z) (z : Fin n → Z) (scope : Scope)
    (v : ℝ) : Prop :=
  Q.asks (C.seen z) reference scope →
    match Q.range with
    | none => RateTest C z ((Q.level (C.seen z) reference scope : ℝ) / 2) v scope
    | some (lo, hi) => BetTest C z lo hi (Q.level (C.seen z) reference scope) v scope

/-! ## The claim -/

/-- The findings, with the gaps taken to the group `reference`, hold at once with the confidence. -/
structure Claim (ℝ : Type) [Reals ℝ] (Q : Question) (reference : Nat) (S : Summary)
    (findings : List Finding) : Prop where
  /-- On every sample with this summary, each interval holds all the plausible values. -/
  encloses : ∀ Z (C : Columns ℝ Z) n (z : Fin n → Z), S.Describes C z → ∀ f ∈ findings, ∀ v,
    Plausible Q reference C z f.scope v → f.lower ≤ v ∧ v ≤ f.upper
  /-- For every law, with the stated confidence, all the true values are plausible. The reference
  group may be picked by any fixed rule from the set of the groups that occur. -/
  covers : ∀ Z [MeasurableSpace Z] (C : Columns ℝ Z), C.Fit Q →
    ∀ (P : Measure ℝ Z) [IsProbabilityMeasure P] (pick : Set Nat → Nat) (n : Nat),
      WithProbability (P.iid n) Q.confidence fun z => ∀ scope v, C.HasValue P v scope →
        Plausible Q (pick {g | g ∈ C.seen z}) C z scope v

end Formal.Certificate.Mean
