module

public import Formal.Foundation.Finite.Interleave

/-!
# Countable types

The members of a countable type can be numbered. Pairs and tuples of them can be too.
-/

@[expose] public section

namespace Formal

/-- The members of the type can be given distinct numbers. -/
class Countable (ι : Type) : Prop where
  /-- Some numbering gives no two members the same number. -/
  exists_injective : ∃ code : ι → Nat, code.Injective

variable {ι κ : Type}

/-- A type that maps injectively into a countable one is countable. -/
theorem Countable.of_injective [Countable κ] {f : ι → κ} (hf : f.Injective) : Countable ι :=
  (exists_injective (ι := κ)).elim fun code distinct => ⟨code ∘ f, distinct.comp hf⟩

/-- A type that a sequence runs through is countable. -/
theorem Countable.of_surjective {e : Nat → ι} (onto : ∀ i, ∃ k, e k = i) : Countable ι :=
  ⟨fun i => (onto i).choose, fun i j same =>
    (onto i).choose_spec.symm.trans ((congrArg e same).trans (onto j).choose_spec)⟩

instance : Countable Nat := ⟨id, fun _ _ same => same⟩

instance : Countable Bool := ⟨Bool.toNat, by unfold Function.Injective; decide⟩

instance {n : Nat} : Countable (Fin n) := ⟨Fin.val, fun _ _ => Fin.ext⟩

instance [Countable ι] [Countable κ] : Countable (ι × κ) := by
  obtain ⟨f, hf⟩ := Countable.exists_injective (ι := ι)
  obtain ⟨g, hg⟩ := Countable.exists_injective (ι := κ)
  have : Countable (Nat × Nat) := .of_surjective fun p => exists_interleave_eq Prod.mk p.1 p.2
  exact .of_injective (f := fun p => (f p.1, g p.2)) fun _ _ same =>
    Prod.ext (hf (congrArg Prod.fst same)) (hg (congrArg Prod.snd same))

instance {n : Nat} [Countable ι] : Countable (Fin n → ι) := by
  obtain ⟨f, hf⟩ := Countable.exists_injective (ι := ι)
  have : Countable (Fin n → Nat) := (exists_seq_tuples n).elim fun _ => .of_surjective
  exact .of_injective (f := fun t i => f (t i)) fun _ _ same =>
    funext fun i => hf (congrFun same i)

end Formal
