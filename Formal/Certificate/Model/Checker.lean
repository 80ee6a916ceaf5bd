module

public import Formal.Certificate.Conditions
public import Formal.Certificate.Model.Plan
public import Formal.Certificate.Table.Blocks

/-!
# A model's predictions on all the rows of a block

The plans run on lanes, and give each class a score in fixed point. A row counts for a class if that
class leads by more than the slack can undo. If these counts add up to all the rows, they are exact.
-/

@[expose] public section

namespace Formal.Certificate.Model

open Tactic

/-- What the kernel runs on each block. -/
structure Program where
  /-- The formats of the table. -/
  formats : List Format
  /-- The plan of each term. -/
  summands : List Summand
  /-- The number of classes. -/
  classes : Nat
  /-- For each tag, the class that its rows should have, and their number. -/
  counts : List (Nat × Nat)
  /-- The fixed point of every score. -/
  fixed : Fixed
  /-- A bound on every score in that fixed point. -/
  most : Nat
  /-- The bits of a lane. -/
  bits : Nat

/-- The mask of the lanes of `x` that are `inCuts`. -/
noncomputable def cutMask (L : Lanes) (x : Nat) (cuts : List Nat) : Nat :=
  cuts.rec (nat_lit 0) fun cut _ later => Nat.land (L.atLeast cut x) (L.not later)

private theorem cutMask_pack {L : Lanes} {f : Nat → Nat} (fits : L.Fits f) (cuts : List Nat) :
    cutMask L (L.pack f) cuts = L.mask fun i => inCuts (f i) cuts := by
  induction cuts with
  | nil => exact Lanes.mask_false.symm
  | cons cut later ih =>
    change L.atLeast cut _ &&& L.not (cutMask L _ later) = _
    rw [ih, Lanes.atLeast_pack fits, Lanes.not_mask, Lanes.and_mask]
    rfl

namespace Program

variable (P : Program) (b : Block)

/-- The lanes of a block. -/
def lanes : Lanes := ⟨P.bits, b.size⟩

/-- The digits of column `j`, on the lanes. -/
noncomputable def column (j : Nat) : Nat :=
  (P.lanes b).read (formatOf P.formats j).width ((after b.columns j).headD 0)

/-- The values of a plan on the rows of a mask, and `0` on the others. -/
noncomputable def run (plan : Plan) : Nat → Nat :=
  plan.rec (fun value m => Nat.mul value m)
    (fun j cuts _ _ yes no m =>
      let chosen := Nat.land m (cutMask (P.lanes b) (P.column b j) cuts)
      Nat.add (yes chosen) (no (Nat.xor m chosen)))
    fun j base up down m =>
      let x := (P.lanes b).select m (P.column b j)
      Nat.add (Nat.add (Nat.mul base m) (Nat.mul up x))
        (Nat.mul down (Nat.sub (Nat.mul (highest P.formats j) m) x))

/-- The score of the class `c`, on the lanes. -/
noncomputable def score (c : Nat) : Nat :=
  totalOf P.summands c fun s => P.run b s.plan (P.lanes b).all

/-- The lead that `c` needs over `k`. Of two classes with one score, the first is predicted. -/
def lead (c k : Nat) : Nat :=
  if k = c then 0 else if k < c then P.fixed.slack + 1 else P.fixed.slack

/-- The mask of the rows on which `c` has its lead over each of these classes. -/
noncomputable def leads (c : Nat) : List Nat → Nat
  | [] => (P.lanes b).all
  | k :: rest => Nat.land (leads c rest) <| (P.lanes b).atLeast (P.most + P.lead c k)
    (Nat.sub (Nat.add (P.score b c) ((P.lanes b).const P.most)) (P.score b k))

/-- For each tag, the number of the block's rows that have it, and surely have its class. -/
noncomputable def summary : List Nat :=
  P.counts.zipIdx.map fun ((c, _), tag) => (P.lanes b).total <|
    Nat.land (cutMask (P.lanes b) (P.column b 0) [tag, tag + 1])
      (P.leads b c (List.range P.classes))

end Program

/-- What is checked once the plans are known to follow the terms. `values` has the summary of each
block. -/
structure Accepts (P : Program) (blocks : List Block) (values : List (List Nat)) : Prop where
  /-- The digits fit the lanes. -/
  narrow : ∀ f ∈ P.formats, f.width ≤ P.bits
  /-- So does the number of a block's rows. -/
  short : ∀ b ∈ blocks, b.size < 2 ^ P.bits
  /-- So does the difference of two scores. -/
  room : 2 * P.most < 2 ^ P.bits
  /-- The scale keeps the order of the scores. -/
  scale : 0 < P.fixed.scale
  /-- All the scores have one offset, and are within the slack and the bound. -/
  alike : ∀ c ∈ List.range P.classes, totalOf P.summands c (·.offset) = P.fixed.offset ∧
    totalOf P.summands c (·.slack) ≤ P.fixed.slack ∧ totalOf P.summands c (·.most) ≤ P.most
  /-- Each count is of one of the classes, and the blocks have that many such rows. -/
  found : ∀ e ∈ P.counts.zipIdx,
    e.1.1 < P.classes ∧ e.1.2 ≤ (values.map fun v => (after v e.2).headD 0).sum
  /-- The counts leave no row out. -/
  complete : (P.counts.map (·.2)).sum = (blocks.map (·.size)).sum

noncomputable instance {P : Program} {blocks : List Block} {values : List (List Nat)} :
    Decidable (Accepts P blocks values) :=
  decide_conditions [narrow, short, room, scale, alike, found, complete]

namespace Program

variable {P : Program} {b : Block} {blocks : List Block} {values : List (List Nat)}
  {terms : List (Nat × Term)}

private theorem digitAt_le (formats : List Format) (b : Block) (i j : Nat) :
    digitAt formats b i j ≤ highest formats j := by
  rw [highest, formatOf_eq]
  exact Nat.le_sub_one_of_lt (digit_lt ..)

private theorem column_eq (narrow : ∀ f ∈ P.formats, f.width ≤ P.bits) (j : Nat) :
    P.column b j = (P.lanes b).pack (digitAt P.formats b · j) ∧
      (P.lanes b).Fits (digitAt P.formats b · j) := by
  have fits : (formatAt P.formats j).width ≤ (P.lanes b).bits := by
    rw [formatAt, List.getD_eq_getElem?_getD]
    cases found : P.formats[j]?
    · exact Nat.zero_le _
    · exact narrow _ (List.mem_of_getElem? found)
  rw [column, formatOf_eq, headD_after]
  exact ⟨Lanes.read_eq fits _, Lanes.fits_digit fits _⟩

private theorem run_mask (narrow : ∀ f ∈ P.formats, f.width ≤ P.bits) (plan : Plan)
    (p : Nat → Bool) : P.run b plan ((P.lanes b).mask p) = (P.lanes b).pack fun i =>
      if p i then plan.value P.formats (digitAt P.formats b i) else 0 := by
  induction plan generalizing p with
  | leaf value => exact Lanes.mul_mask value p
  | split j cuts yes no onYes onNo =>
    obtain ⟨digits, fits⟩ := column_eq (b := b) narrow j
    change P.run b yes (_ &&& cutMask _ (P.column b j) cuts) +
      P.run b no (_ ^^^ _ &&& cutMask _ (P.column b j) cuts) = _
    rw [digits, cutMask_pack fits, Lanes.and_mask, Lanes.xor_mask, onYes, onNo, Lanes.pack_add]
    refine Lanes.pack_congr fun i _ => ?_
    rw [Plan.value]
    cases p i <;> cases inCuts (digitAt P.formats b i j) cuts <;> simp
  | ramp j base up down =>
    obtain ⟨digits, fits⟩ := column_eq (b := b) narrow j
    change base * _ + up * Lanes.select _ _ (P.column b j) +
      down * (highest P.formats j * _ - Lanes.select _ _ (P.column b j)) = _
    rw [digits, Lanes.select_pack fits, Lanes.mul_mask, Lanes.mul_mask,
      Lanes.pack_sub fun i _ => by split <;> simp [digitAt_le]]
    simp only [Lanes.mul_pack, Lanes.pack_add]
    exact Lanes.pack_congr fun i _ => by split <;> simp [Plan.value]

/-- The score of the class `c` on row `i`, in fixed point. -/
private noncomputable def scoreAt (P : Program) (b : Block) (c i : Nat) : Nat :=
  totalOf P.summands c (·.plan.value P.formats (digitAt P.formats b i))

private theorem score_eq (narrow : ∀ f ∈ P.formats, f.width ≤ P.bits) (c : Nat) :
    P.score b c = (P.lanes b).pack (P.scoreAt b c) := by
  unfold score scoreAt
  simp only [totalOf_eq, Lanes.all_eq, run_mask narrow, if_true]
  induction P.summands.filter _ with
  | nil => exact Lanes.pack_zero.symm
  | cons s rest ih => simp only [List.map_cons, List.sum_cons, ih, Lanes.pack_add]

variable (accepted : Accepts P blocks values)
  (follows : followsAll P.formats P.fixed.scale terms P.summands)
include accepted follows

private theorem leads_eq {c : Nat} (known : c < P.classes) {others : List Nat}
    (all : ∀ k ∈ others, k < P.classes) : P.leads b c others = (P.lanes b).mask fun i =>
      others.all fun k => P.scoreAt b k i + P.lead c k ≤ P.scoreAt b c i := by
  have bounded {k} (known : k < P.classes) (i) : P.scoreAt b k i ≤ P.most :=
    Nat.le_trans (followsAll_sound (digitAt_le P.formats b i) follows 0 k).1
      (accepted.alike k (List.mem_range.2 known)).2.2
  induction others with
  | nil => exact Lanes.all_eq
  | cons k rest ih =>
    have theirs := bounded (all k (.head _))
    have room : 2 * P.most < 2 ^ (P.lanes b).bits := accepted.room
    rw [leads, ih fun k mem => all k (.tail _ mem), score_eq accepted.narrow,
      score_eq accepted.narrow, Lanes.const_eq, Nat.add_eq, Nat.sub_eq, Nat.land_eq, Lanes.pack_add,
      Lanes.pack_sub fun i _ => by have := theirs i; omega,
      Lanes.atLeast_pack fun i _ => by have := bounded known i; omega, Lanes.and_mask]
    refine Lanes.mask_congr fun i _ => ?_
    have := theirs i
    rw [List.all_cons, Bool.and_comm]
    exact congrArg (· && _) (decide_eq_decide.2 (by omega))

private theorem predict_eq {c i : Nat} (known : c < P.classes)
    (leading : ∀ k < P.classes, P.scoreAt b k i + P.lead c k ≤ P.scoreAt b c i) :
    Classifier.predict ⟨P.classes, terms⟩
      (fun j => cell (formatAt P.formats j) (digitAt P.formats b i j)) = c := by
  have near (k) := (followsAll_sound (digitAt_le P.formats b i) follows P.classes k).2
  rw [formatOf_eq] at near
  rw [Classifier.predict, List.findIdx_eq (by simpa using known)]
  generalize Classifier.score _ _ = score at near ⊢
  have scale : (0 : Rat) < P.fixed.scale := Rat.natCast_pos.2 accepted.scale
  have gap {k} (other : k < P.classes) :
      P.fixed.scale * score k + P.lead c k ≤ P.fixed.scale * score c + P.fixed.slack := by
    obtain ⟨offset, slack, -⟩ := accepted.alike k (List.mem_range.2 other)
    have ours := (near c).1
    have theirs := (near k).2
    have slack := Rat.natCast_le_natCast.2 slack
    have ahead := Rat.natCast_le_natCast.2 (leading k other)
    simp only [offset, (accepted.alike c (List.mem_range.2 known)).1] at ours theirs
    simp only [scoreAt, Rat.natCast_add] at ahead
    linarith
  simp only [List.getElem_range, decide_eq_true_eq, decide_eq_false_iff_not]
  refine ⟨fun k other => Rat.le_of_mul_le_mul_left ?_ scale, fun k earlier best => ?_⟩
  · by_cases same : k = c
    · rw [same]
      exact Rat.le_refl
    have enough := Rat.natCast_le_natCast.2 (by grind [lead] : P.fixed.slack ≤ P.lead c k)
    linarith [gap other]
  · have enough := Rat.natCast_lt_natCast.2 (by grind [lead] : P.fixed.slack < P.lead c k)
    linarith [gap (Nat.lt_trans earlier known), mul_le_mul_of_nonneg_left (best c known) scale.le]

/-- Each count of the program is at most the true one. -/
theorem count_le (summaries : Summaries P.summary blocks values) {c n tag : Nat}
    (listed : ((c, n), tag) ∈ P.counts.zipIdx) :
    n ≤ (rows ⟨P.formats, blocks⟩).countP
      fun row => row.1 = tag && Classifier.predict ⟨P.classes, terms⟩ row.2 = c := by
  obtain ⟨known, found⟩ := accepted.found _ listed
  have entry : P.counts[tag]? = some (c, n) := List.mem_zipIdx_iff_getElem?.1 listed
  have sums {f g : Block → Nat} {l : List Block} (le : ∀ b ∈ l, f b ≤ g b) :
      (l.map f).sum ≤ (l.map g).sum := by induction l <;> grind
  have counted (p : Nat → Bool) (n) :
      sumBelow (fun i => (p i).toNat) n = (List.range n).countP p := by
    induction n with
    | zero => rfl
    | succ n ih => cases holds : p n <;> simp [sumBelow, List.range_succ, ih, holds]
  rw [← summaries, List.map_map] at found
  rw [rows, List.countP_flatMap]
  refine Nat.le_trans found (sums fun b inside => ?_)
  obtain ⟨digits, fits⟩ := column_eq (b := b) accepted.narrow 0
  simp only [Function.comp, headD_after, summary, List.getD_eq_getElem?_getD, List.getElem?_map,
    List.getElem?_zipIdx, entry, Option.map_some, Option.getD_some, Nat.zero_add]
  rw [digits, cutMask_pack fits, leads_eq accepted follows known fun _ => List.mem_range.1,
    Nat.land_eq, Lanes.and_mask, Lanes.total_mask (accepted.short b inside), counted,
    List.countP_map]
  refine List.countP_mono_left fun i _ sure => ?_
  simp only [inCuts, Bool.and_eq_true, List.all_eq_true, List.mem_range, decide_eq_true_eq,
    Function.comp] at sure ⊢
  exact ⟨by grind, predict_eq accepted follows known sure.2⟩

end Program

/-- A sum is the sum of its terms with a property and of those without. -/
theorem sum_add_sum_not {α : Type} (p : α → Bool) (f : α → Nat) (l : List α) :
    (l.map fun a => if p a then f a else 0).sum + (l.map fun a => if !p a then f a else 0).sum =
      (l.map f).sum := by
  induction l with
  | nil => rfl
  | cons a l ih =>
    simp only [List.map_cons, List.sum_cons, ← ih]
    cases p a <;> simp <;> omega

/-- Counts that are at most the true ones, tag by tag, are so for any property. -/
theorem sum_le_countP {α : Type} (tag guess : α → Nat) (p : Nat → Nat → Bool) (l : List α)
    {counts : List (Nat × Nat)} {first : Nat}
    (few : ∀ c n t, ((c, n), t) ∈ counts.zipIdx first →
      n ≤ l.countP fun a => tag a = t && guess a = c) :
    ((counts.zipIdx first).map fun ((c, n), t) => if p t c then n else 0).sum ≤
      l.countP fun a => first ≤ tag a && p (tag a) (guess a) := by
  induction counts generalizing first with
  | nil => exact Nat.zero_le _
  | cons e counts ih =>
    have here := few e.1 e.2 first (.head _)
    have later := ih fun c n t mem => few c n t (.tail _ mem)
    have apart : (if p first e.1 then l.countP fun a => tag a = first && guess a = e.1 else 0) +
        (l.countP fun a => first + 1 ≤ tag a && p (tag a) (guess a)) ≤
          l.countP fun a => first ≤ tag a && p (tag a) (guess a) := by
      clear few ih here later
      induction l <;> grind
    simp only [List.zipIdx_cons, List.map_cons, List.sum_cons] at later ⊢
    refine Nat.le_trans (Nat.add_le_add ?_ later) apart
    split
    · exact here
    · exact Nat.le_refl 0

end Formal.Certificate.Model
