module

public import Formal.Certificate.Model.Pieces

/-!
# A term of a score, as a function of a row's digits

A `Plan` is what the kernel runs on the rows: a tree that compares digits with cuts, and whose
leaves are natural numbers or are linear in a digit. `followsAll` checks once, for all rows, that
each plan is its term in fixed point, to within a slack. At a large enough scale the slack is `0`.
-/

@[expose] public section

namespace Formal.Certificate.Model

open Tactic

/-- A function from the digits of a row to a natural number. -/
inductive Plan
  /-- A constant. -/
  | leaf (value : Nat)
  /-- One plan for the rows whose digit in the column is `inCuts`, and one for the others. -/
  | split (column : Nat) (cuts : List Nat) (yes no : Plan)
  /-- `base`, plus `up` times the digit, plus `down` times its distance from the highest digit. -/
  | ramp (column base up down : Nat)

/-- `l.drop j`, written so that the kernel finds `l.drop (j - 1)` among its earlier results. -/
noncomputable def after {α : Type} (l : List α) (j : Nat) : List α :=
  j.rec l fun _ rest => rest.tail

/-- Its head is the entry `j`. -/
theorem headD_after {α : Type} (l : List α) (j : Nat) (a : α) :
    (after l j).headD a = l.getD j a := by
  have same : after l j = l.drop j := by
    induction j with
    | zero => rfl
    | succ j ih => exact (congrArg List.tail ih).trans List.tail_drop
  simp [same]

/-- `formatAt`, at a cost that does not grow with the number of columns. -/
noncomputable def formatOf (formats : List Format) (j : Nat) : Format :=
  (after formats j).headD ⟨0, 0, 0⟩

/-- It is that. -/
theorem formatOf_eq : formatOf = formatAt := by
  funext formats j
  exact headD_after ..

variable (formats : List Format)

/-- The highest digit of column `j`. -/
noncomputable def highest (j : Nat) : Nat := Nat.sub (Nat.pow 2 (formatOf formats j).width) 1

/-- The value of a plan on the row with these digits. -/
noncomputable def Plan.value (digits : Nat → Nat) : Plan → Nat
  | .leaf value => value
  | .split j cuts yes no => if inCuts (digits j) cuts then yes.value digits else no.value digits
  | .ramp j base up down => base + up * digits j + down * (highest formats j - digits j)

/-- Whether no value of the plan is above `most`. -/
noncomputable def Plan.within (most : Nat) (plan : Plan) : Bool :=
  plan.rec (fun value => Nat.ble value most) (fun _ _ _ _ yes no => yes && no)
    fun j base up down => Nat.ble (base + (up + down) * highest formats j) most

/-- A bound on all the values of a plan. -/
theorem Plan.value_le {digits : Nat → Nat} (valid : ∀ j, digits j ≤ highest formats j) {most : Nat}
    {plan : Plan} (passed : plan.within formats most) : plan.value formats digits ≤ most := by
  induction plan with
  | leaf => exact Nat.le_of_ble_eq_true passed
  | split _ _ _ _ yes no =>
    have both := Bool.and_eq_true_iff.1 passed
    rw [value]
    split
    · exact yes both.1
    · exact no both.2
  | ramp j base up down =>
    have := Nat.le_of_ble_eq_true passed
    have := Nat.mul_le_mul_left up (valid j)
    have := Nat.mul_le_mul_left down (Nat.sub_le (highest formats j) (digits j))
    grind [value]

/-- How a natural number `v` stands for `x`: `scale * x + offset` is from `v` to `v + slack`. -/
structure Fixed where
  /-- What `x` is multiplied by. -/
  scale : Nat
  /-- What is then added, so that nothing is negative. -/
  offset : Nat
  /-- The most that is then rounded away. -/
  slack : Nat

namespace Fixed

variable (F : Fixed)

/-- `v` stands for `x`. -/
def Near (v : Nat) (x : Rat) : Prop :=
  v ≤ F.scale * x + F.offset ∧ F.scale * x + F.offset ≤ v + F.slack

/-- `Near`, in the arithmetic of natural numbers. -/
def near (v : Nat) (x : Rat) : Bool :=
  let left := Nat.add (Nat.mul v x.den) (Nat.mul F.scale (deficit x))
  let right := Nat.add (Nat.mul F.scale x.num.toNat) (Nat.mul F.offset x.den)
  Nat.ble left right && Nat.ble right (Nat.add left (Nat.mul F.slack x.den))

private theorem near_sound {v : Nat} {x : Rat} (passed : F.near v x) : F.Near v x := by
  simp only [near, Bool.and_eq_true, Nat.ble_eq, Nat.add_eq, Nat.mul_eq] at passed
  have pos : (0 : Rat) < x.den := Rat.natCast_pos.2 x.den_pos
  have fraction : (x.num : Rat) / x.den = x := by rw [← Rat.mkRat_eq_div, Rat.mkRat_self]
  have parts : (x.num.toNat : Rat) = x * x.den + deficit x := by
    rw [← Rat.intCast_natCast, toNat_num, Rat.intCast_add, Rat.intCast_natCast]
    grind
  have lower := Rat.natCast_le_natCast.2 passed.1
  have upper := Rat.natCast_le_natCast.2 passed.2
  simp only [Rat.natCast_add, Rat.natCast_mul, parts] at lower upper
  exact ⟨Rat.le_of_mul_le_mul_right (by linear_combination lower) pos,
    Rat.le_of_mul_le_mul_right (by linear_combination upper) pos⟩

/-- Whether the plan has the shape of the tree, with the same answers and leaves that are near. -/
noncomputable def followsTree (tree : Tree) : Plan → Bool :=
  tree.rec (fun x plan => plan.casesOn (F.near · x) (fun _ _ _ _ => false) fun _ _ _ _ => false)
    fun test _ _ followsYes followsNo plan => plan.casesOn (fun _ => false)
      (fun j cuts yes no => Nat.beq j test.feature.column &&
        test.changesAt (formatOf formats j) 0 false cuts && followsYes yes && followsNo no)
      fun _ _ _ _ => false

/-- Whether a ramp is near a weighted feature on the digits from `lo` to `hi`. -/
noncomputable def followsPiece (weight : Rat) (f : Feature) (lo hi base up down : Nat) : Bool :=
  let near (d : Nat) (x : Option Rat) :=
    F.near (base + up * d + down * (highest formats f.column - d)) (weight * x.getD 0)
  (0 < lo || hi = 0) && hi ≤ highest formats f.column &&
    across (fun a b => near lo a && near hi b) f.steps
      (cell (formatOf formats f.column) lo) (cell (formatOf formats f.column) hi)

/-- Whether the plan cuts those digits into such pieces. -/
noncomputable def followsFeature (weight : Rat) (f : Feature) (lo hi : Nat) : Plan → Bool
  | .leaf value => F.followsPiece formats weight f lo hi value 0 0
  | .ramp j base up down => j = f.column && F.followsPiece formats weight f lo hi base up down
  | .split j [cut] yes no =>
    j = f.column && followsFeature weight f cut hi yes && followsFeature weight f lo (cut - 1) no
  | .split .. => false

/-- Whether the plan stands for the term. -/
noncomputable def follows (plan : Plan) : Term → Bool
  | .tree tree => F.followsTree formats tree plan
  | .weighted weight f => f.steps.all (!·.rounds) &&
    F.followsFeature formats weight f 0 (highest formats f.column) plan

variable {formats F} {digits : Nat → Nat}

private theorem followsTree_sound (valid : ∀ j, digits j ≤ highest formats j) {tree : Tree}
    {plan : Plan} (passed : F.followsTree formats tree plan) :
    F.Near (plan.value formats digits)
      (tree.value fun j => cell (formatOf formats j) (digits j)) := by
  induction tree generalizing plan with
  | leaf x => cases plan with
    | leaf v => exact F.near_sound passed
    | _ => cases passed
  | split test _ _ yes no => cases plan with
    | split j cuts =>
      obtain ⟨passed, onNo⟩ := Bool.and_eq_true_iff.1 passed
      obtain ⟨passed, onYes⟩ := Bool.and_eq_true_iff.1 passed
      obtain ⟨column, changes⟩ := Bool.and_eq_true_iff.1 passed
      obtain rfl := Nat.eq_of_beq_eq_true column
      have same := test.changesAt_sound _ changes (Nat.zero_le _)
        (Nat.lt_of_le_sub_one (Nat.two_pow_pos _) (valid _))
      rw [Bool.false_xor, Test.onDigit] at same
      rw [Plan.value, Tree.value, Feature.value, same]
      split
      · exact yes onYes
      · exact no onNo
    | _ => cases passed

private theorem followsPiece_sound {weight : Rat} {f : Feature} {lo hi base up down d : Nat}
    (exact : ∀ s ∈ f.steps, s.rounds = false)
    (passed : F.followsPiece formats weight f lo hi base up down) (above : lo ≤ d)
    (below : d ≤ hi) :
    F.Near (base + up * d + down * (highest formats f.column - d))
      (weight * (f.steps.foldl Step.apply (cell (formatOf formats f.column) d)).getD 0) := by
  simp only [followsPiece, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at passed
  obtain ⟨⟨oneKind, valid⟩, passed⟩ := passed
  generalize formatOf formats f.column = format, highest formats f.column = top at *
  obtain ⟨t, ⟨nonneg, small, digit⟩, along⟩ := exists_along format above below
  have start : Lifted (Along t) (cell format lo) (cell format hi) (cell format d) := by
    rcases oneKind with present | missing
    · rw [cell, cell, cell, if_neg (by omega), if_neg (by omega), if_neg (by omega)]
      exact .related along
    · rw [(by omega : lo = 0), (by omega : d = 0), missing]
      exact .same _
  obtain ⟨a, b, ends, inside⟩ :=
    start.across Along.between (fun s mem => Step.along_ordinary (exact s mem)) passed
  generalize f.steps.foldl Step.apply _ = x at inside
  have value : x.getD 0 = a.getD 0 + t * (b.getD 0 - a.getD 0) := by cases inside <;> grind [Along]
  have gap {k : Nat} (le : k ≤ top) : ((top - k : Nat) : Rat) = top - k := by
    have := congrArg (Nat.cast : Nat → Rat) (Nat.sub_add_cancel le)
    grind
  have first := F.near_sound (Bool.and_eq_true_iff.1 ends).1
  have second := F.near_sound (Bool.and_eq_true_iff.1 ends).2
  simp only [Near, Rat.natCast_add, Rat.natCast_mul, gap valid, gap (by omega : lo ≤ top),
    gap (by omega : d ≤ top), value, digit] at first second ⊢
  have mix {p q r s : Rat} (start : p ≤ q) (stop : r ≤ s) : p + t * (r - p) ≤ q + t * (s - q) := by
    have := mul_le_mul_of_nonneg_left start (sub_nonneg.2 small)
    have := mul_le_mul_of_nonneg_left stop nonneg
    grind
  have lower := mix first.1 second.1
  have upper := mix first.2 second.2
  exact ⟨by linear_combination lower, by linear_combination upper⟩

private theorem followsFeature_sound {weight : Rat} {f : Feature} {lo hi : Nat} {plan : Plan}
    (exact : ∀ s ∈ f.steps, s.rounds = false)
    (passed : F.followsFeature formats weight f lo hi plan) (above : lo ≤ digits f.column)
    (below : digits f.column ≤ hi) :
    F.Near (plan.value formats digits)
      (weight * (f.value fun j => cell (formatOf formats j) (digits j)).getD 0) := by
  fun_induction followsFeature formats F weight f lo hi plan with
  | case1 => simpa [Plan.value, Feature.value] using followsPiece_sound exact passed above below
  | case2 =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at passed
    exact passed.1 ▸ followsPiece_sound exact passed.2 above below
  | case3 lo hi j cut _ _ yes no =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at passed
    obtain ⟨⟨rfl, onYes⟩, onNo⟩ := passed
    by_cases reached : cut ≤ digits f.column
    · simpa [Plan.value, inCuts, reached] using yes onYes reached below
    · simpa [Plan.value, inCuts, reached] using no onNo above (by omega)
  | case4 => cases passed

/-- A plan that follows a term stands for it on every row. -/
theorem follows_sound (valid : ∀ j, digits j ≤ highest formats j) {term : Term} {plan : Plan}
    (passed : F.follows formats plan term) :
    F.Near (plan.value formats digits)
      (term.value fun j => cell (formatOf formats j) (digits j)) := by
  cases term with
  | tree => exact followsTree_sound valid passed
  | weighted weight f =>
    simp only [follows, Bool.and_eq_true, List.all_eq_true, Bool.not_eq_true'] at passed
    exact followsFeature_sound passed.1 passed.2 (Nat.zero_le _) (valid _)

end Fixed

/-- The plan of one term. -/
structure Summand where
  /-- The class whose score it is part of. -/
  owner : Nat
  /-- The offset of its fixed point. -/
  offset : Nat
  /-- The slack of its fixed point. -/
  slack : Nat
  /-- A bound on its values. -/
  most : Nat
  /-- The plan. -/
  plan : Plan

/-- Whether each summand stands for its term, at one scale. -/
noncomputable def followsAll (scale : Nat) : List (Nat × Term) → List Summand → Bool
  | [], [] => true
  | (c, term) :: terms, s :: summands => c = s.owner && s.plan.within formats s.most &&
    Fixed.follows formats ⟨scale, s.offset, s.slack⟩ s.plan term && followsAll scale terms summands
  | _, _ => false

variable {formats} {scale : Nat} {terms more : List (Nat × Term)} {summands others : List Summand}

/-- The terms can be checked a few at a time. -/
theorem followsAll_append (first : followsAll formats scale terms summands)
    (second : followsAll formats scale more others) :
    followsAll formats scale (terms ++ more) (summands ++ others) := by
  fun_induction followsAll formats scale terms summands <;> simp_all [followsAll]

/-- The sum of `f` over the summands of the class `c`. -/
noncomputable def totalOf (summands : List Summand) (c : Nat) (f : Summand → Nat) : Nat :=
  summands.rec (nat_lit 0) fun s _ rest => (Nat.beq s.owner c).rec rest (Nat.add (f s) rest)

/-- It is that. -/
theorem totalOf_eq (summands : List Summand) (c : Nat) (f : Summand → Nat) :
    totalOf summands c f = ((summands.filter (Nat.beq ·.owner c)).map f).sum := by
  induction summands with
  | nil => rfl
  | cons s rest ih =>
    change ((Nat.beq s.owner c).rec (totalOf rest c f) (f s + totalOf rest c f) : Nat) = _
    rw [List.filter_cons, ih]
    cases Nat.beq s.owner c <;> rfl

/-- The plans of a class add up to its score, and stay within their bounds. -/
theorem followsAll_sound {digits : Nat → Nat} (valid : ∀ j, digits j ≤ highest formats j)
    (passed : followsAll formats scale terms summands) (classes c : Nat) :
    totalOf summands c (·.plan.value formats digits) ≤ totalOf summands c (·.most) ∧
      Fixed.Near ⟨scale, totalOf summands c (·.offset), totalOf summands c (·.slack)⟩
        (totalOf summands c (·.plan.value formats digits))
        (Classifier.score ⟨classes, terms⟩ (fun j => cell (formatOf formats j) (digits j)) c) := by
  fun_induction followsAll formats scale terms summands with
  | case1 => simp [totalOf_eq, Classifier.score, Fixed.Near]
  | case2 owner term terms s summands ih =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at passed
    obtain ⟨⟨⟨rfl, within⟩, follows⟩, rest⟩ := passed
    have bounded := Plan.value_le formats valid within
    have near := Fixed.follows_sound valid follows
    have others := ih rest
    simp only [totalOf_eq, Classifier.score, Fixed.Near, List.filter_cons, Nat.beq_eq,
      decide_eq_true_eq] at near others ⊢
    split
    · simp only [List.map_cons, List.sum_cons, Rat.natCast_add]
      exact ⟨by omega, by linear_combination near.1 + others.2.1,
        by linear_combination near.2 + others.2.2⟩
    · exact others
  | case3 => cases passed

end Formal.Certificate.Model
