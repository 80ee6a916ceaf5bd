module

public import Formal.Certificate.Scope
public import Formal.Foundation.Statistics.Betting.Mean
public import Formal.Foundation.Statistics.PairMean
public import Formal.Foundation.Statistics.Rates

/-!
# A model's metrics: the claim

A confidence level belongs to a procedure, and not to one sample. The procedure here is a test,
`Plausible`, of each value that each metric might have. `Claim` says that the intervals hold all the
values that pass it, and that all the true values pass it at once with the stated confidence.

Groups and classes are numbers, in any coding that is fixed before the sample is drawn. The tool
takes the number whose bytes are the label's text. The true law may have any number of groups and
classes that the sample lacks.

To trust the claim, read the first two sections and the last. How the test works decides only how
narrow the intervals are.
-/

@[expose] public section

namespace Formal.Certificate.Metrics

/-! ## The true metrics -/

/-- What a row holds, but for its score. A column that is not in use is constant. -/
structure Cell where
  /-- The group that the row belongs to. -/
  group : Nat
  /-- Its true class. -/
  label : Nat
  /-- The class that the model gives it. -/
  prediction : Nat
  /-- The class that the other model gives it. -/
  baseline : Nat

instance : MeasurableSpace Cell := .discrete Cell

/-- The same row, with the two models exchanged. -/
def Cell.swap (x : Cell) : Cell := { x with prediction := x.baseline, baseline := x.prediction }

/-- A row, with the model's score for the positive class. -/
abbrev Row (ℝ : Type) := Cell × ℝ

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- `1` if the first row has the higher score, `1 / 2` for a tie, and `0` otherwise. -/
noncomputable def outranks (x y : Row ℝ) : ℝ :=
  if y.2 < x.2 then 1 else if x.2 < y.2 then 0 else 1 / 2

/-- The squared error of the score, clipped to `[0, 1]`, as a probability of the class `c`. -/
noncomputable def squaredError (c : Nat) (x : Row ℝ) : ℝ :=
  (max 0 (min x.2 1) - if x.1.label = c then 1 else 0) ^ 2

section Law

variable (P : Measure ℝ (Row ℝ)) (c : Nat)

/-- The probability of `event` given `among`. There is none if `among` never happens. -/
noncomputable def chance (event among : Set (Row ℝ)) : Option ℝ :=
  if 0 < P.real among then some (P.real (among ∩ event) / P.real among) else none

/-- How often the prediction is right. -/
noncomputable def accuracy : ℝ := P.real {x | x.1.prediction = x.1.label}

/-- How much of the class `c` the model finds. -/
noncomputable def recall : Option ℝ := chance P {x | x.1.prediction = c} {x | x.1.label = c}

/-- How often the model is right when it predicts `c`. -/
noncomputable def precision : Option ℝ := chance P {x | x.1.label = c} {x | x.1.prediction = c}

/-- How often a row of another class is not taken for `c`. -/
noncomputable def specificity : Option ℝ := chance P {x | x.1.prediction ≠ c} {x | x.1.label ≠ c}

/-- The false positive rate: how often a row of another class is taken for `c`. -/
noncomputable def fpr : Option ℝ := chance P {x | x.1.prediction = c} {x | x.1.label ≠ c}

/-- The negative predictive value: how often a row that is not taken for `c` is not of it. -/
noncomputable def npv : Option ℝ := chance P {x | x.1.label ≠ c} {x | x.1.prediction ≠ c}

/-- The harmonic mean of precision and recall: `2 TP / (2 TP + FP + FN)`. -/
noncomputable def f1 : Option ℝ :=
  let total := P.real {x | x.1.label = c} + P.real {x | x.1.prediction = c}
  if 0 < total then some (2 * P.real {x | x.1.label = c ∧ x.1.prediction = c} / total) else none

/-- The area under the ROC curve: how often a row of the class `c` outranks a row of another. -/
noncomputable def auc : Option ℝ :=
  if 0 < P.real {x | x.1.label = c} ∧ 0 < P.real {x | x.1.label ≠ c} then
    some (∫ x, (∫ y, outranks x y ∂P.cond {x | x.1.label ≠ c}) ∂P.cond {x | x.1.label = c})
  else none

/-- Brier's score: the mean squared error of the scores. -/
noncomputable def brier : ℝ := ∫ x, squaredError c x ∂P

end Law

/-- The name of a metric. -/
inductive Metric
  | /-- See `Metrics.accuracy`. -/ accuracy
  | /-- See `Metrics.recall`. -/ recall
  | /-- See `Metrics.precision`. -/ precision
  | /-- See `Metrics.specificity`. -/ specificity
  | /-- See `Metrics.fpr`. -/ fpr
  | /-- See `Metrics.npv`. -/ npv
  | /-- See `Metrics.f1`. -/ f1
  | /-- See `Metrics.auc`. -/ auc
  | /-- See `Metrics.brier`. -/ brier
  deriving DecidableEq

/-- The metric under the law `P`, for the class `c` against the rest, if it has a value. -/
noncomputable def Metric.value (P : Measure ℝ (Row ℝ)) (c : Nat) : Metric → Option ℝ
  | .accuracy => some (Metrics.accuracy P)
  | .recall => Metrics.recall P c
  | .precision => Metrics.precision P c
  | .specificity => Metrics.specificity P c
  | .fpr => Metrics.fpr P c
  | .npv => Metrics.npv P c
  | .f1 => Metrics.f1 P c
  | .auc => Metrics.auc P c
  | .brier => some (Metrics.brier P c)

/-- The metric under the law of the group `g`. A group of probability `0` has none. -/
noncomputable def Metric.valueIn (P : Measure ℝ (Row ℝ)) (c g : Nat) (m : Metric) : Option ℝ :=
  if 0 < P.real {x | x.1.group = g} then m.value (P.cond {x | x.1.group = g}) c else none

/-- What a finding is about. -/
structure Subject where
  /-- The metric. -/
  metric : Metric
  /-- The class that counts as positive. Accuracy ignores it. -/
  positive : Nat
  /-- The rows, and the comparison. -/
  scope : Scope

/-- `v` is the subject's true value under the law `P`. -/
def Subject.HasValue (P : Measure ℝ (Row ℝ)) (v : ℝ) : Subject → Prop
  | ⟨m, c, .all⟩ => m.value P c = some v
  | ⟨m, c, .group g⟩ => m.valueIn P c g = some v
  | ⟨m, c, .gap g h⟩ => ∃ s t, m.valueIn P c g = some s ∧ m.valueIn P c h = some t ∧ v = s - t
  | ⟨m, c, .gain⟩ => ∃ s t, m.value P c = some s ∧
      m.value (P.map fun x => (x.1.swap, x.2)) c = some t ∧ v = s - t

/-! ## What a certificate holds -/

/-- What is asked. It is fixed before the sample is drawn. -/
structure Question where
  /-- The metrics. -/
  metrics : List Metric
  /-- The class that counts as positive. With none, recall and precision are for each class. -/
  positive : Option Nat
  /-- Whether each metric is also wanted by group, with its gap to the reference group. -/
  grouped : Bool
  /-- Whether the gain over the baseline is wanted, for each metric that pairs. -/
  paired : Bool
  /-- The probability with which all the findings must hold at once. -/
  confidence : Rat

/-- An interval for one true value. -/
structure Finding extends Subject where
  /-- The lower end. -/
  lower : Rat
  /-- The upper end. -/
  upper : Rat

/-- All that a certificate keeps of a sample. The sums of scores are listed by the positive class
and the group, where no group means all rows. -/
structure Summary where
  /-- How many rows have each cell. -/
  table : List (Cell × Nat)
  /-- The sum of `outranks` over all pairs of a row of the class and a row of another. -/
  pairs : List ((Nat × Option Nat) × Rat)
  /-- The number, the sum and the sum of squares of the rows' `squaredError`. -/
  errors : List ((Nat × Option Nat) × Moments Rat)

/-- How many rows of the table have the property `p`. -/
def Summary.count (S : Summary) (p : Cell → Bool) : Nat :=
  ((S.table.filter (p ·.1)).map (·.2)).sum

/-- How many rows of the sample have it. -/
noncomputable def count (z : Fin n → Row ℝ) (p : Cell → Bool) : Nat := countIn {x | p x.1} z

/-- Whether the row is of the group. With no group, every row is. -/
def Cell.within (x : Cell) : Option Nat → Bool
  | none => true
  | some g => x.group = g

/-- The rows of the sample that are of the group. -/
noncomputable abbrev rowsOf (g : Option Nat) (z : Fin n → Row ℝ) := subsample {x | x.1.within g} z

/-- The rows of the sample that are of the class `c`. -/
noncomputable abbrev positives (c : Nat) (z : Fin n → Row ℝ) := subsample {x | x.1.label = c} z

/-- The rows of the sample that are of another class. -/
noncomputable abbrev negatives (c : Nat) (z : Fin n → Row ℝ) := subsample {x | x.1.label ≠ c} z

/-- The summary is true of the sample `z`. -/
structure Summary.Describes (S : Summary) (z : Fin n → Row ℝ) : Prop where
  /-- The table counts the sample's rows. -/
  table : S.count = Metrics.count z
  /-- The counts of pairs are the sample's. -/
  pairs : ∀ c g total, ((c, g), total) ∈ S.pairs →
    ∑ i, ∑ j, outranks (positives c (rowsOf g z) i) (negatives c (rowsOf g z) j) = total
  /-- So are the sums of squared errors. -/
  errors : ∀ c g sums, ((c, g), sums) ∈ S.errors →
    Moments.of (fun i => squaredError c (rowsOf g z i)) = sums.cast ℝ

/-! ## The shares of the level

A share may depend only on counts that its test conditions on. So the question alone sets what each
metric gets for all rows, for the groups and for the gain. Only within those parts do the groups and
the classes that occur take equal shares. -/

/-- The values that occur in three of the columns, once each. -/
structure Seen where
  /-- The groups. -/
  groups : List Nat
  /-- The true classes. -/
  labels : List Nat
  /-- The model's predictions. -/
  predictions : List Nat

/-- Those of the sample `z`. -/
def seen (z : Fin n → Row ℝ) : Seen :=
  ⟨occurring fun i => (z i).1.group, occurring fun i => (z i).1.label,
    occurring fun i => (z i).1.prediction⟩

/-- Whether the metric is of the scores, and not of the predictions. -/
def Metric.ofScores (m : Metric) : Bool := m = .auc || m = .brier

/-- Whether the metric is a rate among rows that are the same for both models. -/
def Metric.pairs (m : Metric) : Bool := m = .accuracy || m = .recall || m = .specificity || m = .fpr

namespace Question

variable (Q : Question) (seen : Seen) (reference : Nat)

/-- A metric gets one part for all rows, three for the groups, and three for the gain. -/
def parts (m : Metric) : Nat :=
  1 + (if Q.grouped then 3 else 0) + if Q.paired && m.pairs then 3 else 0

/-- The size of one part. -/
def part : Rat := (1 - Q.confidence) / (Q.metrics.map Q.parts).sum

/-- The classes for which the metric is given. -/
def classes (m : Metric) : List Nat :=
  match Q.positive, m with
  | some c, _ => [c]
  | none, .accuracy => [0]
  | none, .recall => seen.labels
  | none, .precision => seen.predictions
  | none, _ => []

/-- Whether the subject has a share. -/
def asks (s : Subject) : Bool :=
  s.metric ∈ Q.metrics && s.positive ∈ Q.classes seen s.metric && match s.scope with
    | .all => true
    | .group g => Q.grouped && g ∈ seen.groups
    | .gap g h => Q.grouped && h = reference && h ∈ seen.groups && g ∈ seen.groups.erase h
    | .gain => Q.paired && s.metric.pairs

/-- The level of the subject's test. One test of two groups gives both their rates and their gap. -/
def level (s : Subject) : Rat :=
  let classes := (Q.classes seen s.metric).length
  match s.scope with
  | .all => Q.part / classes
  | .gain => 3 * Q.part / classes
  | _ => 3 * Q.part /
    (if s.metric.ofScores then seen.groups.length
      else classes * max 1 (seen.groups.erase reference).length : Nat)

end Question

/-! ## The test -/

namespace Metric

variable (m : Metric) (count : (Cell → Bool) → Nat) (c : Nat)

/-- The rows among which a metric of the predictions is a rate. -/
def among (x : Cell) : Bool :=
  match m with
  | .recall => x.label = c
  | .precision => x.prediction = c
  | .specificity | .fpr => x.label ≠ c
  | .npv => x.prediction ≠ c
  | .f1 => x.label = c || x.prediction = c
  | _ => true

/-- The rows that it is the rate of. -/
def hit (x : Cell) : Bool :=
  match m with
  | .recall | .fpr => x.prediction = c
  | .precision => x.label = c
  | .specificity => x.prediction ≠ c
  | .npv => x.label ≠ c
  | .f1 => x.label = c && x.prediction = c
  | _ => x.prediction = x.label

/-- The metric, from that rate. -/
def ofRate {K : Type} [OrderedField K] (p : K) : K := if m = .f1 then 2 * p / (1 + p) else p

/-- The denominator of the rate in a group. -/
def size (g : Option Nat) : Nat := count fun x => x.within g && m.among c x

/-- Its numerator. -/
def hits (g : Option Nat) : Nat := count fun x => x.within g && m.among c x && m.hit c x

/-- The rows that are a hit for the model and not for the baseline. -/
def wins : Nat := count fun x => m.among c x && (m.hit c x && !m.hit c x.swap)

/-- The rows that are a hit for the baseline and not for the model. -/
def losses : Nat := count fun x => m.among c x && (m.hit c x.swap && !m.hit c x)

/-- The test of a metric of the predictions, at the level `a` on each side. -/
def RateTest (a v : ℝ) : Scope → Prop
  | .all => ∃ p, v = m.ofRate p ∧ PlausibleRate a (m.size count c none) (m.hits count c none) p
  | .group g => ∃ p, v = m.ofRate p ∧ PlausiblePair a (m.size count c g) (m.hits count c g) 0 0 p 0
  | .gap g h => ∃ p q, v = m.ofRate p - m.ofRate q ∧ PlausiblePair a
      (m.size count c g) (m.hits count c g) (m.size count c h) (m.hits count c h) p q
  | .gain => PlausibleGain a (m.size count c none) (m.wins count c) (m.losses count c) v

/-- The test of a metric of the scores on the rows `z`, at the level `a` on both sides together. -/
def FitsScores (z : Fin n → Row ℝ) (a v : ℝ) : Prop :=
  if m = .auc then
    PlausibleByChernoff (a / 2)
      (min (countIn {x | x.1.label = c} z) (countIn {x | x.1.label ≠ c} z))
      (pairMean outranks (positives c z) (negatives c z)) v
  else ∀ L U, MeanIntervalOK 0 1 a (.of fun i => squaredError c (z i)) L U → v ∈ Set.Icc L U

/-- That test, on the rows of each group that the scope names. -/
def ScoreTest (z : Fin n → Row ℝ) (a v : ℝ) : Scope → Prop
  | .all => m.FitsScores c (rowsOf none z) a v
  | .group g => m.FitsScores c (rowsOf g z) a v
  | .gap g h => ∃ s t, v = s - t ∧
      m.FitsScores c (rowsOf g z) a s ∧ m.FitsScores c (rowsOf h z) a t
  | .gain => True

end Metric

/-- The test of the value `v` for the subject, at the level `a`. -/
def Subject.Test (s : Subject) (z : Fin n → Row ℝ) (a v : ℝ) : Prop :=
  if s.metric.ofScores then s.metric.ScoreTest s.positive z a v s.scope
  else s.metric.RateTest (count z) s.positive (a / 2) v s.scope

/-- The least value that a subject can have. The greatest is `1`. -/
def leastValue : Scope → Rat
  | .all | .group _ => 0
  | .gap .. | .gain => -1

/-- `v` passes the test for the subject `s`, on the sample `z`. Where the subject has no share, as
for a group that the sample lacks, every value in its range does. -/
def Plausible (Q : Question) (reference : Nat) (z : Fin n → Row ℝ) (s : Subject) (v : ℝ) : Prop :=
  v ∈ Set.Icc (leastValue s.scope : ℝ) 1 ∧
    (Q.asks (seen z) reference s → s.Test z (Q.level (seen z) reference s) v)

/-! ## The claim -/

/-- The findings, with the gaps taken to the group `reference`, hold at once with the confidence. -/
structure Claim (ℝ : Type) [Reals ℝ] (Q : Question) (reference : Nat) (S : Summary)
    (findings : List Finding) : Prop where
  /-- On every sample with this summary, each interval holds all the plausible values. -/
  encloses : ∀ n (z : Fin n → Row ℝ), S.Describes z → ∀ f ∈ findings, ∀ v,
    Plausible Q reference z f.toSubject v → f.lower ≤ v ∧ v ≤ f.upper
  /-- For every law, with the stated confidence, the true values of all subjects are plausible. The
  reference group may be picked by any fixed rule from the set of the groups that occur. -/
  covers : ∀ (P : Measure ℝ (Row ℝ)) [IsProbabilityMeasure P] (pick : Set Nat → Nat) (n : Nat),
    WithProbability (P.iid n) Q.confidence fun z => ∀ s v, s.HasValue P v →
      Plausible Q (pick {g | g ∈ (seen z).groups}) z s v

end Formal.Certificate.Metrics
