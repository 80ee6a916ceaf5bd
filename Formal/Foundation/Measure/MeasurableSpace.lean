module

public import Formal.Foundation.Order.Set
public import Formal.Foundation.Tactic.Logic

/-!
# σ-algebras and measurable maps

The class `MeasurableSpace`, the σ-algebra that a family of sets generates, products, discrete
spaces, and the tactic `measurability`. `MeasurableSet[m]` and `Measurable[m]` name the σ-algebra,
and every lemma here applies to them too.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal

/-- A σ-algebra: a family of sets that holds `∅` and is closed under complements and countable
unions. -/
class MeasurableSpace (α : Type) where
  /-- The members of the σ-algebra. -/
  IsMeasurable : Set α → Prop
  /-- The empty set is a member. -/
  empty : IsMeasurable ∅
  /-- The complement of a member is a member. -/
  compl {s : Set α} : IsMeasurable s → IsMeasurable sᶜ
  /-- The union of a sequence of members is a member. -/
  iUnion {s : Nat → Set α} : (∀ n, IsMeasurable (s n)) → IsMeasurable (⋃ n, s n)

variable {α β γ : Type}

/-- `s` belongs to the σ-algebra. -/
def MeasurableSet [m : MeasurableSpace α] (s : Set α) : Prop := m.IsMeasurable s

/-- The preimage of every measurable set is measurable. -/
def Measurable [MeasurableSpace α] [MeasurableSpace β] (f : α → β) : Prop :=
  ∀ ⦃s : Set β⦄, MeasurableSet s → MeasurableSet (f ⁻¹' s)

@[inherit_doc MeasurableSet] scoped notation "MeasurableSet[" m "]" => @MeasurableSet _ m
@[inherit_doc Measurable] scoped notation "Measurable[" m "]" => @Measurable _ _ m _

namespace MeasurableSet

variable {m : MeasurableSpace α} {s t : Set α}

/-- Measurability passes to a set with the same members. -/
theorem congr (hs : MeasurableSet s) (h : ∀ x, x ∈ s ↔ x ∈ t) : MeasurableSet t := Set.ext h ▸ hs

/-- The empty set is measurable. -/
theorem empty : MeasurableSet (∅ : Set α) := m.empty

/-- The complement of a measurable set is measurable. -/
theorem compl (hs : MeasurableSet s) : MeasurableSet sᶜ := m.compl hs

/-- The whole space is measurable. -/
theorem univ : MeasurableSet (Set.univ : Set α) := empty.compl.congr (by simp)

/-- A countable union of measurable sets is measurable. -/
theorem iUnion {s : Nat → Set α} (h : ∀ n, MeasurableSet (s n)) : MeasurableSet (⋃ n, s n) :=
  m.iUnion h

/-- A countable intersection of measurable sets is measurable. -/
theorem iInter {s : Nat → Set α} (h : ∀ n, MeasurableSet (s n)) : MeasurableSet (⋂ n, s n) :=
  (iUnion fun n => (h n).compl).compl.congr (by simp)

/-- A condition that ignores the point is measurable. -/
theorem const (p : Prop) : MeasurableSet {_x : α | p} := by
  by_cases h : p
  · exact univ.congr (by simp [h])
  · exact empty.congr (by simp [h])

/-- A union of two measurable sets is measurable. -/
theorem union (hs : MeasurableSet s) (ht : MeasurableSet t) : MeasurableSet (s ∪ t) := by
  refine (iUnion (s := fun | 0 => s | _ + 1 => t) fun | 0 => hs | _ + 1 => ht).congr fun x => ?_
  exact ⟨fun | ⟨0, h⟩ => .inl h | ⟨_ + 1, h⟩ => .inr h, fun | .inl h => ⟨0, h⟩ | .inr h => ⟨1, h⟩⟩

/-- An intersection of two measurable sets is measurable. -/
theorem inter (hs : MeasurableSet s) (ht : MeasurableSet t) : MeasurableSet (s ∩ t) :=
  (hs.compl.union ht.compl).compl.congr (by simp)

/-- A difference of measurable sets is measurable. -/
theorem diff (hs : MeasurableSet s) (ht : MeasurableSet t) : MeasurableSet (s \ t) :=
  hs.inter ht.compl

/-- A finite union of measurable sets is measurable. -/
theorem iUnion_fin {k : Nat} {s : Fin k → Set α} (h : ∀ i, MeasurableSet (s i)) :
    MeasurableSet (⋃ i, s i) := by
  induction k with
  | zero => exact empty.congr (by simp)
  | succ k ih => exact ((h 0).union (ih fun i => h i.succ)).congr (by simp [Fin.exists_fin_succ])

/-- A finite intersection of measurable sets is measurable. -/
theorem iInter_fin {k : Nat} {s : Fin k → Set α} (h : ∀ i, MeasurableSet (s i)) :
    MeasurableSet (⋂ i, s i) :=
  (iUnion_fin fun n => (h n).compl).compl.congr (by simp)

/-! The same facts, for sets that are written as `{x | p x}`. -/

variable {p q : α → Prop}

/-- The negation of a measurable condition is measurable. -/
theorem not (hp : MeasurableSet {x | p x}) : MeasurableSet {x | ¬p x} := hp.compl

/-- A conjunction of measurable conditions is measurable. -/
theorem and (hp : MeasurableSet {x | p x}) (hq : MeasurableSet {x | q x}) :
    MeasurableSet {x | p x ∧ q x} := hp.inter hq

/-- A disjunction of measurable conditions is measurable. -/
theorem or (hp : MeasurableSet {x | p x}) (hq : MeasurableSet {x | q x}) :
    MeasurableSet {x | p x ∨ q x} := hp.union hq

/-- An implication between measurable conditions is measurable. -/
theorem imp (hp : MeasurableSet {x | p x}) (hq : MeasurableSet {x | q x}) :
    MeasurableSet {x | p x → q x} := (hp.diff hq).compl.congr (by simp)

/-- Membership of a measurable set is a measurable condition. -/
theorem mem (hs : MeasurableSet s) : MeasurableSet {x | x ∈ s} := hs

/-- `∃` over the natural numbers keeps a condition measurable. -/
theorem exists_nat {p : Nat → α → Prop} (h : ∀ n, MeasurableSet {x | p n x}) :
    MeasurableSet {x | ∃ n, p n x} := iUnion h

/-- `∀` over the natural numbers keeps a condition measurable. -/
theorem forall_nat {p : Nat → α → Prop} (h : ∀ n, MeasurableSet {x | p n x}) :
    MeasurableSet {x | ∀ n, p n x} := iInter h

/-- `∃` over finitely many indices keeps a condition measurable. -/
theorem exists_fin {k : Nat} {p : Fin k → α → Prop} (h : ∀ i, MeasurableSet {x | p i x}) :
    MeasurableSet {x | ∃ i, p i x} := iUnion_fin h

/-- `∀` over finitely many indices keeps a condition measurable. -/
theorem forall_fin {k : Nat} {p : Fin k → α → Prop} (h : ∀ i, MeasurableSet {x | p i x}) :
    MeasurableSet {x | ∀ i, p i x} := iInter_fin h

end MeasurableSet

namespace MeasurableSpace

/-- `m ≤ m'` says that `m` is a sub-σ-algebra of `m'`. -/
instance : LE (MeasurableSpace α) := ⟨fun m m' => ∀ s, MeasurableSet[m] s → MeasurableSet[m'] s⟩

/-- The smallest σ-algebra that holds the sets of `C`. -/
@[instance_reducible] def generateFrom (C : Set (Set α)) : MeasurableSpace α where
  IsMeasurable s := ∀ m : MeasurableSpace α, (∀ t ∈ C, MeasurableSet[m] t) → MeasurableSet[m] s
  empty _ _ := .empty
  compl h m hm := (h m hm).compl
  iUnion h m hm := .iUnion fun n => h n m hm

/-- A generator is measurable. -/
theorem measurableSet_generateFrom {C : Set (Set α)} {s : Set α} (h : s ∈ C) :
    MeasurableSet[generateFrom C] s := fun _ hm => hm s h

/-- The generated σ-algebra is the least that holds the generators. -/
theorem generateFrom_le {C : Set (Set α)} {m : MeasurableSpace α}
    (h : ∀ s ∈ C, MeasurableSet[m] s) : generateFrom C ≤ m := fun _ hs => hs m h

/-- The σ-algebra of all sets. -/
@[instance_reducible] def discrete (α : Type) : MeasurableSpace α :=
  ⟨fun _ => True, trivial, id, fun _ => trivial⟩

instance : MeasurableSpace Bool := discrete Bool

/-- The trivial σ-algebra, of the empty set and the whole space. -/
@[instance_reducible] protected def trivial (α : Type) : MeasurableSpace α where
  IsMeasurable s := ∀ x ∈ s, ∀ y, y ∈ s
  empty _ h := h.elim
  compl h x hx y hy := hx (h y hy x)
  iUnion h x := fun ⟨n, hx⟩ y => ⟨n, h n x hx y⟩

/-- The product σ-algebra, which the measurable rectangles generate. -/
instance prod [MeasurableSpace α] [MeasurableSpace β] : MeasurableSpace (α × β) :=
  generateFrom {r | ∃ s t, MeasurableSet s ∧ MeasurableSet t ∧ r = s ×ˢ t}

/-- The product σ-algebra on tuples: the smallest that makes every coordinate measurable. -/
instance pi {n : Nat} [MeasurableSpace α] : MeasurableSpace (Fin n → α) :=
  generateFrom {r | ∃ i s, MeasurableSet s ∧ r = (fun x : Fin n → α => x i) ⁻¹' s}

end MeasurableSpace

open MeasurableSpace

variable {mα : MeasurableSpace α} {mβ : MeasurableSpace β} {mγ : MeasurableSpace γ} {f g : α → β}

/-- The identity is measurable. -/
theorem measurable_id : Measurable fun x : α => x := fun _ h => h

/-- A constant is measurable. -/
theorem measurable_const {b : β} : Measurable fun _ : α => b := fun s _ => .const (b ∈ s)

/-- Measurability passes to an equal function. -/
theorem Measurable.congr (hf : Measurable f) (h : ∀ x, f x = g x) : Measurable g := funext h ▸ hf

/-- A composition of measurable functions is measurable. -/
theorem Measurable.comp {g : β → γ} (hg : Measurable g) (hf : Measurable f) :
    Measurable fun x => g (f x) := fun _ h => hf (hg h)

/-- A map stays measurable when the σ-algebra of its domain grows. -/
theorem Measurable.mono {m m' : MeasurableSpace α} (hf : Measurable[m] f) (h : m ≤ m') :
    Measurable[m'] f := fun _ hs => h _ (hf hs)

/-- Every function on a discrete space is measurable. -/
theorem measurable_of_discrete (f : α → β) : Measurable[discrete α] f := fun _ _ => trivial

/-- It is enough to check the preimages of the generators. -/
theorem measurable_generateFrom {C : Set (Set β)} (h : ∀ s ∈ C, MeasurableSet (f ⁻¹' s)) :
    @Measurable α β mα (generateFrom C) f := fun _ hs =>
  hs ⟨fun s => MeasurableSet (f ⁻¹' s), .empty, .compl, fun h => .iUnion h⟩ h

/-- A measurable choice between measurable functions is measurable. -/
theorem Measurable.ite {p : α → Prop} [DecidablePred p] (hp : MeasurableSet {x | p x})
    (hf : Measurable f) (hg : Measurable g) : Measurable fun x => if p x then f x else g x :=
  fun _ hs => ((hp.inter (hf hs)).union ((hg hs).diff hp)).congr fun x => by
    by_cases h : p x <;> simp [h]

/-- A measurable function, cut off outside a measurable set, is measurable. -/
theorem Measurable.indicator [OfNat β 0] {s : Set α} (hf : Measurable f) (hs : MeasurableSet s) :
    Measurable fun x => s.indicator f x := by
  classical
  exact .ite hs hf measurable_const

/-- A rectangle with measurable sides is measurable. -/
theorem MeasurableSet.prod {s : Set α} {t : Set β} (hs : MeasurableSet s) (ht : MeasurableSet t) :
    MeasurableSet (s ×ˢ t) := measurableSet_generateFrom ⟨s, t, hs, ht, rfl⟩

/-- The first projection is measurable. -/
theorem measurable_fst : Measurable (Prod.fst : α × β → α) :=
  fun _ hs => (hs.prod .univ).congr (by simp)

/-- The second projection is measurable. -/
theorem measurable_snd : Measurable (Prod.snd : α × β → β) :=
  fun _ hs => (MeasurableSet.univ.prod hs).congr (by simp)

/-- The points with a given label are a measurable set. -/
theorem measurableSet_snd_eq (α : Type) [MeasurableSpace α] (y : Bool) :
    MeasurableSet {z : α × Bool | z.2 = y} :=
  measurable_snd (s := {y}) trivial

/-- The first component of a measurable function is measurable. -/
theorem Measurable.fst {f : α → β × γ} (hf : Measurable f) : Measurable fun x => (f x).1 :=
  measurable_fst.comp hf

/-- The second component of a measurable function is measurable. -/
theorem Measurable.snd {f : α → β × γ} (hf : Measurable f) : Measurable fun x => (f x).2 :=
  measurable_snd.comp hf

/-- A pair of measurable functions is measurable. -/
theorem Measurable.prodMk {g : α → γ} (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => (f x, g x) :=
  measurable_generateFrom fun _ ⟨_, _, hs, ht, h⟩ => h ▸ (hf hs).inter (hg ht)

/-- Each coordinate of a tuple is measurable. -/
theorem measurable_pi_apply {n : Nat} (i : Fin n) : Measurable fun x : Fin n → α => x i :=
  fun s hs => measurableSet_generateFrom ⟨i, s, hs, rfl⟩

/-- Each coordinate of a measurable function is measurable. -/
theorem Measurable.eval {n : Nat} {f : α → Fin n → β} (hf : Measurable f) (i : Fin n) :
    Measurable fun x => f x i := (measurable_pi_apply i).comp hf

/-- A function into tuples is measurable if its coordinates are. -/
theorem measurable_pi {n : Nat} {f : α → Fin n → β} (h : ∀ i, Measurable fun x => f x i) :
    Measurable f := measurable_generateFrom fun _ ⟨i, _, hs, e⟩ => e ▸ h i hs

/-- Applies the first of these lemmas that fits the goal. -/
scoped macro "apply_first " "[" rules:term,+ "]" : tactic => `(tactic| first $[| apply $rules]*)

/-- One structural step of `measurability`. Extend it with `scoped macro_rules`. -/
scoped syntax "measurability_rule" : tactic

/-- Proves `Measurable fun x => e` or `MeasurableSet s` by recursion on `e` or `s`. At the leaves it
uses hypotheses `Measurable f`, also `∀ i, Measurable (f i)`, and composes with them. -/
scoped syntax "measurability" : tactic

scoped macro_rules
  | `(tactic| measurability) => `(tactic| (intros; with_reducible first
    | assumption | exact measurable_const | exact measurable_id | exact MeasurableSet.const _
    | exact measurable_pi_apply _
    | (apply_assumption -exfalso -symm; done)
    | measurability_rule <;> measurability
    | (apply Measurable.comp
       focus first | assumption | (apply_assumption -exfalso -symm; done)
       measurability)))

scoped macro_rules
  | `(tactic| measurability_rule) => `(tactic| apply_first [
    Measurable.fst, Measurable.snd, Measurable.prodMk, Measurable.ite, Measurable.indicator,
    MeasurableSet.not, MeasurableSet.and, MeasurableSet.or, MeasurableSet.imp, MeasurableSet.mem,
    MeasurableSet.exists_nat, MeasurableSet.forall_nat, MeasurableSet.exists_fin,
    MeasurableSet.forall_fin, MeasurableSet.empty, MeasurableSet.univ, MeasurableSet.compl,
    MeasurableSet.inter, MeasurableSet.union, MeasurableSet.diff, MeasurableSet.iUnion,
    MeasurableSet.iInter, MeasurableSet.prod])

end Formal
