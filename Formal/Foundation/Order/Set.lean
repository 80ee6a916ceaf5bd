module

/-!
# Sets

A set is a predicate. Each operation comes with the lemma that says what its members are, so that
`ext` followed by `simp` or `grind` proves identities between sets.
-/

@[expose] public section

set_option compiler.extract_closed false -- Macros then expand faster.

namespace Formal

universe u v w

/-- A set of elements of `α`. -/
def Set (α : Type u) : Type u := α → Prop

variable {α : Type u} {β : Type v} {ι : Sort w}

/-- The set of the elements that satisfy `p`, written `{x | p x}`. -/
def setOf (p : α → Prop) : Set α := p

@[inherit_doc setOf] scoped syntax "{" ident (" : " term)? " | " term "}" : term

scoped macro_rules
  | `({$x:ident | $p}) => `(setOf fun $x => $p)
  | `({$x:ident : $t | $p}) => `(setOf fun $x : $t => $p)

/-- Prints `setOf` in its notation. -/
@[app_unexpander setOf] meta def setOf.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ fun $x:ident => $p) => `({$x:ident | $p})
  | _ => throw ()

namespace Set

instance : Membership α (Set α) := ⟨fun s x => s x⟩
instance : HasSubset (Set α) := ⟨fun s t => ∀ ⦃x⦄, x ∈ s → x ∈ t⟩
instance : EmptyCollection (Set α) := ⟨{_x | False}⟩
instance : Singleton α (Set α) := ⟨fun a => {x | x = a}⟩
instance : Union (Set α) := ⟨fun s t => {x | x ∈ s ∨ x ∈ t}⟩
instance : Inter (Set α) := ⟨fun s t => {x | x ∈ s ∧ x ∈ t}⟩
instance : SDiff (Set α) := ⟨fun s t => {x | x ∈ s ∧ x ∉ t}⟩

/-- The set of all elements. -/
def univ : Set α := {_x | True}

/-- The complement, written `sᶜ`. -/
def compl (s : Set α) : Set α := {x | x ∉ s}

/-- The union of a family, written `⋃ i, s i`. -/
def iUnion (s : ι → Set α) : Set α := {x | ∃ i, x ∈ s i}

/-- The intersection of a family, written `⋂ i, s i`. -/
def iInter (s : ι → Set α) : Set α := {x | ∀ i, x ∈ s i}

/-- The preimage, written `f ⁻¹' s`. -/
def preimage (f : α → β) (s : Set β) : Set α := {x | f x ∈ s}

/-- The image, written `f '' s`. -/
def image (f : α → β) (s : Set α) : Set β := {y | ∃ x, x ∈ s ∧ f x = y}

/-- The set of the values of `f`. -/
def range (f : ι → α) : Set α := {y | ∃ i, f i = y}

/-- The Cartesian product, written `s ×ˢ t`. -/
def prod (s : Set α) (t : Set β) : Set (α × β) := {p | p.1 ∈ s ∧ p.2 ∈ t}

/-- The set has a member. -/
protected def Nonempty (s : Set α) : Prop := ∃ x, x ∈ s

end Set

@[inherit_doc] scoped postfix:max "ᶜ" => Set.compl
@[inherit_doc] scoped infixr:80 " ⁻¹' " => Set.preimage
@[inherit_doc] scoped infixr:80 " '' " => Set.image
@[inherit_doc] scoped infixr:82 " ×ˢ " => Set.prod

@[inherit_doc Set.iUnion] scoped macro "⋃ " xs:Lean.explicitBinders ", " s:term:60 : term =>
  return ⟨← Lean.expandExplicitBinders ``Set.iUnion xs s⟩

@[inherit_doc Set.iInter] scoped macro "⋂ " xs:Lean.explicitBinders ", " s:term:60 : term =>
  return ⟨← Lean.expandExplicitBinders ``Set.iInter xs s⟩

namespace Set

/-- Prints `iUnion` in its notation. -/
@[app_unexpander iUnion] meta def iUnion.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ fun $i:ident => $s) => `(⋃ $i:ident, $s)
  | _ => throw ()

variable {s t : Set α} {x : α}

/-- Sets with the same members are equal. -/
@[ext] theorem ext (h : ∀ x, x ∈ s ↔ x ∈ t) : s = t := funext fun x => propext (h x)

/-- Inclusion, member by member. -/
@[grind =] theorem subset_def : s ⊆ t ↔ ∀ x, x ∈ s → x ∈ t := ⟨fun h _ k => h k, fun h _ => h _⟩

@[simp, grind =] theorem mem_setOf {p : α → Prop} : x ∈ setOf p ↔ p x := Iff.rfl
@[simp, grind =] theorem mem_empty : x ∈ (∅ : Set α) ↔ False := Iff.rfl
@[simp, grind =] theorem mem_univ : x ∈ univ ↔ True := Iff.rfl
@[simp, grind =] theorem mem_singleton {a : α} : x ∈ ({a} : Set α) ↔ x = a := Iff.rfl
@[simp, grind =] theorem mem_union : x ∈ s ∪ t ↔ x ∈ s ∨ x ∈ t := Iff.rfl
@[simp, grind =] theorem mem_inter : x ∈ s ∩ t ↔ x ∈ s ∧ x ∈ t := Iff.rfl
@[simp, grind =] theorem mem_diff : x ∈ s \ t ↔ x ∈ s ∧ x ∉ t := Iff.rfl
@[simp, grind =] theorem mem_compl : x ∈ sᶜ ↔ x ∉ s := Iff.rfl
@[simp, grind =] theorem mem_iUnion {s : ι → Set α} : x ∈ iUnion s ↔ ∃ i, x ∈ s i := Iff.rfl
@[simp, grind =] theorem mem_iInter {s : ι → Set α} : x ∈ iInter s ↔ ∀ i, x ∈ s i := Iff.rfl
@[simp, grind =] theorem mem_preimage {f : α → β} {s : Set β} : x ∈ f ⁻¹' s ↔ f x ∈ s := Iff.rfl

@[simp, grind =] theorem mem_image {f : α → β} {y : β} : y ∈ f '' s ↔ ∃ x, x ∈ s ∧ f x = y :=
  Iff.rfl

/-- To prove something of every member of an image, prove it of every value. -/
theorem forall_mem_image {f : α → β} {p : β → Prop} : (∀ y ∈ f '' s, p y) ↔ ∀ x ∈ s, p (f x) := by
  refine ⟨fun h x hx => h _ ⟨x, hx, rfl⟩, ?_⟩
  rintro h _ ⟨x, hx, rfl⟩
  exact h x hx

/-- To prove something of every member of a range, prove it of every value. -/
theorem forall_mem_range {f : ι → α} {p : α → Prop} : (∀ y ∈ range f, p y) ↔ ∀ i, p (f i) := by
  refine ⟨fun h i => h _ ⟨i, rfl⟩, ?_⟩
  rintro h _ ⟨i, rfl⟩
  exact h i

/-- Two images compose. -/
theorem image_image {γ : Type w} (g : β → γ) (f : α → β) (s : Set α) :
    g '' (f '' s) = (fun x => g (f x)) '' s :=
  ext fun _ => ⟨fun ⟨_, ⟨x, hx, inner⟩, outer⟩ => ⟨x, hx, (congrArg g inner).trans outer⟩,
    fun ⟨x, hx, same⟩ => ⟨_, ⟨x, hx, rfl⟩, same⟩⟩

@[simp, grind =] theorem mem_prod {t : Set β} {p : α × β} : p ∈ s ×ˢ t ↔ p.1 ∈ s ∧ p.2 ∈ t :=
  Iff.rfl

/-! ## Indicators -/

variable [OfNat β 0] {f : α → β}

open Classical in
/-- The function that is `f` on `s` and zero elsewhere. -/
noncomputable def indicator (s : Set α) (f : α → β) (x : α) : β := if x ∈ s then f x else 0

@[simp] theorem indicator_of_mem (h : x ∈ s) : s.indicator f x = f x := if_pos h
@[simp] theorem indicator_of_notMem (h : x ∉ s) : s.indicator f x = 0 := if_neg h

end Set

end Formal
