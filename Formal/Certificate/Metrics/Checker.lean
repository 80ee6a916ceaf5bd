module

public import Formal.Certificate.Conditions
public import Formal.Certificate.Metrics.Values
public import Formal.Foundation.Statistics.Staircase

/-!
# A model's metrics: the checker

It works out each finding's counts and level from the summary and the question. The search's
evidence then shows that the test rejects every value outside the interval.
-/

@[expose] public section

namespace Formal.Certificate.Metrics

open Tactic

/-- An interval for a metric of the scores on some rows. -/
structure Bracket where
  /-- The lower end. -/
  lower : Rat
  /-- The upper end. -/
  upper : Rat
  /-- For the AUC, the exponent of Chernoff's bound at the lower end. -/
  below : Rat
  /-- The same, at the upper end. -/
  above : Rat

/-- Why an interval holds all the plausible values. -/
inductive Evidence
  /-- It is the whole range. -/
  | range
  /-- One rate lies between `lower` and `upper`. -/
  | rate (blocks : BinomialBlocks) (lower upper : Rat)
  /-- A staircase for each end. -/
  | stairs (below above : Staircase)
  /-- An interval for a metric of the scores. -/
  | scores (bracket : Bracket)
  /-- One for each of two groups. -/
  | twoScores (first second : Bracket)

/-- The values of the column `f` that occur in the table. -/
def Summary.values (S : Summary) (f : Cell → Nat) : List Nat :=
  ((S.table.filter (0 < ·.2)).map (f ·.1)).eraseDupsBy Nat.beq

/-- The groups and the classes that occur in the table. -/
def Summary.seen (S : Summary) : Seen :=
  ⟨S.values (·.group), S.values (·.label), S.values (·.prediction)⟩

/-- Whether the bracket holds every value that fits the scores of the group, at the level `a`. -/
def Bracket.holds (b : Bracket) (S : Summary) (m : Metric) (c : Nat) (g : Option Nat) (a : Rat) :
    Bool :=
  if m = .auc then
    let i := S.count fun x => x.within g && x.label = c
    let j := S.count fun x => x.within g && x.label ≠ c
    S.pairs.any fun (key, total) => key = (c, g) &&
      isChernoffLower (a / 2) (min i j) (total / (i * j)) b.lower b.below &&
      isChernoffLower (a / 2) (min i j) (1 - total / (i * j)) (1 - b.upper) b.above
  else S.errors.any fun (key, sums) => key = (c, g) && isMeanInterval 0 1 a sums b.lower b.upper

/-- Whether the evidence shows that `[L, U]` holds all that passes `ScoreTest`. -/
def showsScores (S : Summary) (m : Metric) (c : Nat) (a L U : Rat) : Scope → Evidence → Bool
  | .all, .scores b => b.holds S m c none a && L ≤ b.lower && b.upper ≤ U
  | .group g, .scores b => b.holds S m c g a && L ≤ b.lower && b.upper ≤ U
  | .gap g h, .twoScores b b' => b.holds S m c g a && b'.holds S m c h a &&
      L ≤ b.lower - b'.upper && b.upper - b'.lower ≤ U
  | _, _ => false

/-- Whether the evidence shows that `[L, U]` holds all that passes `RateTest`. -/
def showsRates (count : (Cell → Bool) → Nat) (m : Metric) (c : Nat) (a L U : Rat) :
    Scope → Evidence → Bool
  | .all, .rate B l u =>
    let n := m.size count c none
    let x := m.hits count c none
    0 ≤ l ∧ L ≤ m.ofRate l ∧ m.ofRate u ≤ U ∧
      (l ≤ 0 ∨ B.cdfBound n (n - x) (1 - l) ≤ a) ∧ (1 ≤ u ∨ B.cdfBound n x u ≤ a)
  | .group g, .stairs below above =>
    let n := m.size count c g
    let x := m.hits count c g
    below.Shows a n x 0 0 (fun p _ => L ≤ m.ofRate p) ∧
      above.Shows a 0 0 n x fun _ p => m.ofRate p ≤ U
  | .gap g h, .stairs below above =>
    let n := m.size count c g
    let x := m.hits count c g
    let k := m.size count c h
    let y := m.hits count c h
    below.Shows a n x k y (fun p q => L ≤ m.ofRate p - m.ofRate q) ∧
      above.Shows a k y n x fun q p => m.ofRate p - m.ofRate q ≤ U
  | .gain, .stairs below above =>
    let n := m.size count c none
    let w := m.wins count c
    let l := m.losses count c
    below.Shows a n w (n - w) l (fun p q => L ≤ p - (1 - p) * q) ∧
      above.Shows a n l (n - l) w fun p q => -U ≤ p - (1 - p) * q
  | _, _ => false

/-- Whether the evidence shows that the finding's interval holds all the plausible values. -/
def shows (Q : Question) (reference : Nat) (S : Summary) (listed : Seen) (f : Finding)
    (e : Evidence) : Bool :=
  let a := Q.level listed reference f.toSubject
  f.lower ≤ leastValue f.scope && 1 ≤ f.upper || Q.asks listed reference f.toSubject &&
    if f.metric.ofScores then showsScores S f.metric f.positive a f.lower f.upper f.scope e
    else showsRates S.count f.metric f.positive (a / 2) f.lower f.upper f.scope e

variable (Q : Question) (reference : Nat) (S : Summary) (listed : Seen)

/-- Whether each finding has evidence that shows it. -/
def showsAll (findings : List Finding) (evidence : List Evidence) : Bool :=
  findings.length = evidence.length &&
    (findings.zip evidence).all fun (f, e) => shows Q reference S listed f e

variable (findings : List Finding) (evidence : List Evidence)

/-- The checker's conditions. The groups and the classes are `listed`, so that the kernel finds them
in the table only once. -/
structure Accepts : Prop where
  /-- The confidence is strictly between `0` and `1`. -/
  confidence : 0 < Q.confidence ∧ Q.confidence < 1
  /-- Some metric is asked for. -/
  metrics : Q.metrics ≠ []
  /-- The listed groups are the table's. -/
  groups : listed.groups = S.seen.groups
  /-- So are the listed classes, where a metric is given for each. -/
  classes : ∀ m ∈ Q.metrics, Q.classes listed m = Q.classes S.seen m
  /-- The evidence shows the findings. -/
  shown : showsAll Q reference S listed findings evidence

instance : Decidable (Accepts Q reference S listed findings evidence) :=
  decide_conditions [confidence, metrics, groups, classes, shown]

variable {Q reference S listed findings evidence}

/-- Findings may be checked a few at a time, which bounds the kernel's memory. -/
theorem Accepts.append {more : List Finding} {why : List Evidence}
    (accepted : Accepts Q reference S listed findings evidence)
    (shown : showsAll Q reference S listed more why) :
    Accepts Q reference S listed (findings ++ more) (evidence ++ why) :=
  { accepted with
    shown := by
      have first := accepted.shown
      simp only [showsAll, Bool.and_eq_true, decide_eq_true_eq] at first shown ⊢
      simp only [List.length_append, List.zip_append first.1, List.all_append, first, shown,
        Bool.and_self, and_self] }

end Formal.Certificate.Metrics
