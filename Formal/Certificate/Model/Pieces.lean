module

public import Formal.Certificate.Model.Compare
public import Formal.Certificate.Model.Rounding
public import Formal.Foundation.Order.Tactic

/-!
# A feature on a range of cells

Each step is monotone, away from the values that it treats specially, and is affine there unless it
rounds. So a feature is known on a whole range of cells from its values at the two ends. `across`
computes those, and makes sure that no step meets a special value in between.
-/

@[expose] public section

namespace Formal.Certificate.Model

open Tactic

/-- `x` lies between `a` and `b`, in either order. -/
def Between (a b x : Rat) : Prop := a ≤ x ∧ x ≤ b ∨ b ≤ x ∧ x ≤ a

/-- `x` lies the share `t` of the way from `a` to `b`. -/
def Along (t a b x : Rat) : Prop := 0 ≤ t ∧ t ≤ 1 ∧ x = a + t * (b - a)

/-- A point on the way lies between the ends. -/
theorem Along.between {t a b x : Rat} : Along t a b x → Between a b x := by
  rintro ⟨nonneg, small, rfl⟩
  rcases le_total (a := a) (b := b) with rising | falling
  · exact .inl ⟨by nlinarith, by nlinarith⟩
  · exact .inr ⟨by nlinarith, by nlinarith⟩

/-- Three values that are all the same, or are numbers in the relation `R`. -/
inductive Lifted (R : Rat → Rat → Rat → Prop) : Option Rat → Option Rat → Option Rat → Prop
  /-- They are the same. -/
  | same (a : Option Rat) : Lifted R a a a
  /-- They are related numbers. -/
  | related {a b x : Rat} : R a b x → Lifted R (some a) (some b) (some x)

namespace Step

/-- The values that a step treats specially. -/
def special : Step → List (Option Rat)
  | .replace old _ => [old]
  | .indicator values => values
  | _ => []

/-- What it does to all other numbers. -/
def ordinary (x : Rat) : Step → Rat
  | .double => round 52 1074 x
  | .single => round 23 149 x
  | .add c => x + c
  | .multiply c => x * c
  | .divide c => x / c
  | .replace .. => x
  | .indicator _ => 0

/-- Whether it rounds. -/
def rounds : Step → Bool
  | .double | .single => true
  | _ => false

/-- `apply`, as the kernel computes it. -/
noncomputable def quick (x : Option Rat) : Step → Option Rat
  | .double => x.map (quickRound 52 1074)
  | .single => x.map (quickRound 23 149)
  | .replace old new => cond (same x old) new x
  | .indicator values => cond (values.any (same x)) (some 1) (some 0)
  | step => step.apply x

private theorem quick_eq (x : Option Rat) (s : Step) : s.quick x = s.apply x := by
  cases s <;> simp [quick, apply, quickRound_eq, same_eq, apply_ite some]

private theorem apply_some {s : Step} {x : Rat} (plain : some x ∉ s.special) :
    s.apply (some x) = some (s.ordinary x) := by
  cases s <;> simp_all [apply, ordinary, special]

/-- Each step is monotone on the ordinary numbers. -/
theorem between_ordinary (s : Step) {a b x : Rat} (inside : Between a b x) :
    Between (s.ordinary a) (s.ordinary b) (s.ordinary x) := by
  have rounded (bits tiny) : Between (round bits tiny a) (round bits tiny b) (round bits tiny x) :=
    inside.imp (.imp (round_mono _ _) (round_mono _ _)) (.imp (round_mono _ _) (round_mono _ _))
  have scaled (c : Rat) : Between (a * c) (b * c) (x * c) := by
    rcases inside with ⟨_, _⟩ | ⟨_, _⟩ <;> rcases le_total (a := 0) (b := c) with _ | _
    · exact .inl ⟨by nlinarith, by nlinarith⟩
    · exact .inr ⟨by nlinarith, by nlinarith⟩
    · exact .inr ⟨by nlinarith, by nlinarith⟩
    · exact .inl ⟨by nlinarith, by nlinarith⟩
  cases s with
  | double | single => simpa only [ordinary] using rounded _ _
  | multiply | divide => exact scaled _
  | add | replace | indicator => grind [Between, ordinary]

/-- A step that does not round is affine on them. -/
theorem along_ordinary {s : Step} (exact : s.rounds = false) {t a b x : Rat}
    (inside : Along t a b x) : Along t (s.ordinary a) (s.ordinary b) (s.ordinary x) := by
  obtain ⟨nonneg, small, rfl⟩ := inside
  refine ⟨nonneg, small, ?_⟩
  cases s with
  | double | single => cases exact
  | _ => grind [ordinary, Rat.div_def]

end Step

/-- Whether a value is missing, or is a number outside the range from `a` to `b`. -/
def outside (a b : Rat) : Option Rat → Bool
  | none => true
  | some c => cond (atMost a c) (!atMost c a && !atMost c b) (!atMost b c)

/-- Whether no step meets a special value between `a` and `b`, unless they are equal, and what the
steps make of them passes the test `last`. -/
noncomputable def across (last : Option Rat → Option Rat → Bool) :
    List Step → (a b : Option Rat) → Bool
  | [], a, b => last a b
  | s :: steps, a, b =>
    (s.special.isEmpty || same a b || s.special.all (outside (a.getD 0) (b.getD 0))) &&
      across last steps (s.quick a) (s.quick b)

variable {R : Rat → Rat → Rat → Prop} {last : Option Rat → Option Rat → Bool}

/-- `across` carries through the steps any kind of lying between that each of them keeps. -/
theorem Lifted.across {steps : List Step} {a b x : Option Rat} (start : Lifted R a b x)
    (between : ∀ {a b x}, R a b x → Between a b x)
    (kept : ∀ s ∈ steps, ∀ {a b x}, R a b x → R (s.ordinary a) (s.ordinary b) (s.ordinary x))
    (passed : across last steps a b) :
    ∃ a' b', last a' b' ∧ Lifted R a' b' (steps.foldl Step.apply x) := by
  induction steps generalizing a b x with
  | nil => exact ⟨a, b, passed, start⟩
  | cons s steps ih =>
    simp only [Model.across, Step.quick_eq, Bool.and_eq_true] at passed
    refine ih ?_ (fun s mem => kept s (.tail _ mem)) passed.2
    cases start with
    | same => exact .same _
    | @related a b x related =>
      have inside := between related
      by_cases equal : a = b
      · obtain rfl : x = a := by grind [Between]
        exact equal ▸ .same _
      have plain {y} (inside : Between a b y) : some y ∉ s.special := fun special => by
        have : outside a b (some y) := by
          have clear := passed.1
          simp only [Bool.or_eq_true, List.isEmpty_iff, List.all_eq_true, same_eq] at clear
          grind
        simp only [outside, atMost_eq, Bool.cond_decide] at this
        split at this <;> simp at this <;> grind [Between]
      rw [Step.apply_some (plain inside), Step.apply_some (plain (by grind [Between])),
        Step.apply_some (plain (by grind [Between]))]
      exact .related (kept s (.head _) related)

/-- A digit of a range lies some share of the way along it, and so does its cell. -/
theorem exists_along (f : Format) {lo d hi : Nat} (above : lo ≤ d) (below : d ≤ hi) :
    ∃ t, Along t lo hi d ∧ Along t (f.value lo) (f.value hi) (f.value d) := by
  have above : (lo : Rat) ≤ d := Rat.natCast_le_natCast.2 above
  have below : (d : Rat) ≤ hi := Rat.natCast_le_natCast.2 below
  obtain ⟨t, nonneg, small, same⟩ : ∃ t, Along t lo hi d := by
    by_cases short : (hi : Rat) = lo
    · exact ⟨0, by grind [Along]⟩
    have long : 0 < (hi - lo : Rat) := by grind
    exact ⟨(d - lo) / (hi - lo), div_nonneg (by linarith) (by linarith),
      (div_le_one long).2 (by linarith), by grind⟩
  refine ⟨t, ⟨nonneg, small, same⟩, nonneg, small, ?_⟩
  simp only [Format.value, Rat.div_def, same]
  ring

/-! ## A test, by cuts of the digits -/

/-- A set of digits, by the increasing list of those at which it starts or stops. -/
def inCuts (d : Nat) : List Nat → Bool
  | [] => false
  | cut :: later => cut ≤ d && !inCuts d later

namespace Test

variable (t : Test) (f : Format)

/-- Whether the test has this answer for a value, as the kernel computes it. -/
noncomputable def gives (answer : Bool) (x : Option Rat) : Bool :=
  let own : Bool :=
    x.rec t.missing fun x => cond t.strict (!atMost t.threshold x) (atMost x t.threshold)
  cond answer own (!own)

private theorem gives_iff {answer : Bool} {x : Option Rat} :
    t.gives answer x ↔ t.answer x = answer := by
  cases x <;> cases answer <;> cases strict : t.strict <;>
    simp [gives, Test.answer, atMost_eq, strict, Rat.not_le, Rat.not_lt]

private theorem answer_eq {answer : Bool} {a b x : Option Rat} (start : Lifted Between a b x)
    (passed : across (fun a b => t.gives answer a && t.gives answer b) t.feature.steps a b) :
    t.answer (t.feature.steps.foldl Step.apply x) = answer := by
  obtain ⟨a, b, ends, inside⟩ := start.across id (fun s _ => s.between_ordinary) passed
  generalize t.feature.steps.foldl Step.apply x = x at inside
  simp only [Bool.and_eq_true, gives_iff] at ends
  cases inside with
  | same => exact ends.1
  | related inside =>
    cases answer <;> cases strict : t.strict <;> simp [Test.answer, strict] at ends ⊢ <;>
      grind [Between]

/-- The answer for the cell with the digit `d`. -/
def onDigit (d : Nat) : Bool := t.answer (t.feature.steps.foldl Step.apply (cell f d))

/-- Whether the test has this answer on the digits from `lo` up to but not including `stop`. -/
noncomputable def constantOn (lo stop : Nat) (answer : Bool) : Bool :=
  let first := Nat.sub lo 1 |>.succ
  let steady := across (fun a b => t.gives answer a && t.gives answer b) t.feature.steps
  Nat.ble stop lo || (Nat.ble 1 lo || steady none none) &&
    (Nat.ble stop first || steady (some (decimal f first)) (some (decimal f (Nat.sub stop 1))))

private theorem constantOn_sound {lo stop d : Nat} {answer : Bool}
    (passed : t.constantOn f lo stop answer) (above : lo ≤ d) (below : d < stop) :
    t.onDigit f d = answer := by
  simp only [constantOn, Bool.or_eq_true, Bool.and_eq_true, Nat.ble_eq, decimal_eq, Nat.sub_eq,
    Nat.succ_eq_add_one] at passed
  obtain ⟨missing, present⟩ := passed.resolve_left (by omega)
  by_cases zero : d = 0
  · exact zero ▸ t.answer_eq (.same none) (missing.resolve_left (by omega))
  obtain ⟨_, _, along⟩ := exists_along f (lo := lo - 1 + 1) (d := d) (hi := stop - 1)
    (by omega) (by omega)
  rw [onDigit, cell, if_neg zero]
  exact t.answer_eq (.related along.between) (present.resolve_left (by omega))

/-- Whether the test has this answer from the digit `lo` on, and changes it at each of the cuts. -/
noncomputable def changesAt (lo : Nat) (answer : Bool) : List Nat → Bool
  | [] => t.constantOn f lo (Nat.pow 2 f.width) answer
  | cut :: later => t.constantOn f lo cut answer && changesAt cut (!answer) later

/-- The cuts then give the answer on every digit. -/
theorem changesAt_sound {cuts : List Nat} {lo d : Nat} {answer : Bool}
    (passed : t.changesAt f lo answer cuts) (above : lo ≤ d) (below : d < 2 ^ f.width) :
    t.onDigit f d = (answer ^^ inCuts d cuts) := by
  induction cuts generalizing lo answer with
  | nil => simpa [inCuts] using t.constantOn_sound f passed above below
  | cons cut later ih =>
    rw [changesAt, Bool.and_eq_true] at passed
    by_cases reached : cut ≤ d
    · simp [inCuts, reached, ih passed.2 reached]
    · simp [inCuts, reached, t.constantOn_sound f passed.1 above (by omega)]

end Test

end Formal.Certificate.Model
