module

public import Formal.Foundation.Measure.Pi

/-!
# Measurability over finite and countable index sets

`Fin n` has the discrete σ-algebra. A choice among countably many measurable sets is measurable,
and so is a union over all tuples of natural numbers.
-/

@[expose] public section

namespace Formal

instance MeasurableSpace.fin (n : Nat) : MeasurableSpace (Fin n) := .discrete _

variable {α β : Type} {mα : MeasurableSpace α} {mβ : MeasurableSpace β} {n : Nat}

/-- Any condition on a measurable index is measurable. -/
theorem Measurable.measurableSet_fin {f : α → Fin n} (hf : Measurable f) (p : Fin n → Prop) :
    MeasurableSet {x | p (f x)} :=
  hf (s := {i | p i}) trivial

/-- A union over all tuples of natural numbers. -/
theorem MeasurableSet.exists_tuple {p : (Fin n → Nat) → α → Prop}
    (h : ∀ k, MeasurableSet {x | p k x}) : MeasurableSet {x | ∃ k, p k x} := by
  induction n with
  | zero =>
    refine (h Fin.elim0).congr fun x => ⟨fun hx => ⟨_, hx⟩, fun ⟨k, hx⟩ => ?_⟩
    rwa [show k = Fin.elim0 from funext fun i => i.elim0] at hx
  | succ n ih =>
    refine (exists_nat fun j => ih fun k => h (Fin.cons j k)).congr fun x => ?_
    refine ⟨fun ⟨_, _, hx⟩ => ⟨_, hx⟩, fun ⟨k, hx⟩ => ⟨k 0, fun i => k i.succ, ?_⟩⟩
    rwa [Fin.cons_self_tail]

/-- A condition that depends on a measurable natural number. -/
theorem MeasurableSet.of_nat {f : α → Nat} {p : Nat → α → Prop}
    (hf : ∀ k, MeasurableSet {x | f x = k}) (hp : ∀ k, MeasurableSet {x | p k x}) :
    MeasurableSet {x | p (f x) x} :=
  (exists_nat fun k => (hf k).and (hp k)).congr fun _ => by simp

/-- The first entry of a list that passes a measurable test. -/
theorem measurableSet_find? {ι : Type} {p : ι → α → Bool}
    (hp : ∀ i, MeasurableSet {x | p i x = true}) (q : Option ι → Prop) (l : List ι) :
    MeasurableSet {x | q (l.find? (p · x))} := by
  induction l with
  | nil => exact .const (q none)
  | cons i l ih =>
    refine (((hp i).and (.const (q (some i)))).or ((hp i).not.and ih)).congr fun x => ?_
    cases passes : p i x <;> simp [passes]

end Formal
