module

public import Formal.Foundation.Measure.Borel
public import Formal.Foundation.Measure.Countable

/-!
# Functions that are continuous on an open set

A function that is continuous on an open set and constant outside it is measurable, on the line and
on `ℝⁿ`. An open subset of `ℝⁿ` is a union of boxes with rational centres.
-/

@[expose] public section

namespace Formal

variable {ℝ : Type} [Reals ℝ] {n : Nat}

/-- The neighbourhoods of a point of `ℝⁿ`: the sets that hold a box around it. -/
def nhdsPi (x : Fin n → ℝ) : Filter (Fin n → ℝ) where
  Eventually p := ∃ δ > 0, ∀ y, (∀ i, |y i - x i| < δ) → p y
  of_forall h := ⟨1, zero_lt_one, fun y _ => h y⟩
  mp := fun ⟨δ, hδ, hp⟩ ⟨η, hη, hq⟩ => ⟨min δ η, lt_min hδ hη, fun y hy =>
    hq y (fun i => lt_of_lt_of_le (hy i) (min_le_right δ η))
      (hp y fun i => lt_of_lt_of_le (hy i) (min_le_left δ η))⟩

theorem hasLimit_nhdsPi (x : Fin n → ℝ) (i : Fin n) : (nhdsPi x).HasLimit (fun y => y i) (x i) :=
  fun ε hε => ⟨ε, hε, fun _ near => near i⟩

/-- Finitely many conditions that each hold eventually hold together eventually. -/
theorem Filter.eventually_forall_fin {α : Type} {l : Filter α} {p : Fin n → α → Prop}
    (h : ∀ i, l.Eventually (p i)) : l.Eventually fun x => ∀ i, p i x := by
  induction n with
  | zero => exact l.of_forall fun _ i => i.elim0
  | succ n ih => exact ((h 0).and (ih fun i => h i.succ)).mono fun _ hx => Fin.cases hx.1 hx.2

/-- An open subset of `ℝⁿ` is measurable. -/
theorem measurableSet_of_nhdsPi {p : (Fin n → ℝ) → Prop}
    (isOpen : ∀ x, p x → (nhdsPi x).Eventually p) : MeasurableSet {x | p x} := by
  let box (e : Nat) (k : Fin n → Nat) (y : Fin n → ℝ) := ∀ i, |nthRat (k i) - y i| < 1 / (e + 1)
  have boxes : MeasurableSet {x | ∃ e k, (∀ y, box e k y → p y) ∧ box e k x} :=
    .exists_nat fun _ => .exists_tuple fun _ => .and (.const _) (.forall_fin fun i =>
      measurableSet_lt (measurable_const.sub (measurable_pi_apply i)).abs measurable_const)
  refine boxes.congr fun x => ⟨fun ⟨_, _, inside, hx⟩ => inside x hx, fun hx => ?_⟩
  obtain ⟨δ, hδ, near⟩ := isOpen x hx
  obtain ⟨e, small⟩ := exists_nat_one_div_lt (half_pos hδ)
  choose k centre using fun i => exists_nthRat_near (x i) (δ := 1 / (e + 1)) (by sign)
  refine ⟨e, k, fun y hy => near y fun i => abs_lt.2 ?_, centre⟩
  deduce [abs_lt.1 (hy i), abs_lt.1 (centre i), small]

private theorem measurable_of_inside {α : Type} [MeasurableSpace α] {f : α → ℝ} {p : α → Prop}
    {c : ℝ} (hp : MeasurableSet {x | p x}) (inside : ∀ r, MeasurableSet {x | p x ∧ r < f x})
    (outside : ∀ x, ¬p x → f x = c) : Measurable f :=
  measurable_of_lt fun r => ((inside r).or (hp.not.and (.const (r < c)))).congr fun x => by
    by_cases hx : p x <;> simp [hx, outside]

/-- A function on `ℝⁿ` that is continuous on an open set, and constant outside it. -/
theorem measurable_of_nhdsPi {f : (Fin n → ℝ) → ℝ} {p : (Fin n → ℝ) → Prop} {c : ℝ}
    (isOpen : ∀ x, p x → (nhdsPi x).Eventually p)
    (continuous : ∀ x, p x → (nhdsPi x).HasLimit f (f x)) (outside : ∀ x, ¬p x → f x = c) :
    Measurable f :=
  measurable_of_inside (measurableSet_of_nhdsPi isOpen) (fun _ => measurableSet_of_nhdsPi
    fun x hx => (isOpen x hx.1).and ((continuous x hx.1).eventually_gt hx.2)) outside

/-- A function on the line that is continuous on an open set, and constant outside it. -/
theorem IsOpen.measurable {f : ℝ → ℝ} {s : Set ℝ} {c : ℝ} (isOpen : IsOpen s)
    (continuous : ∀ x ∈ s, ContinuousAt f x) (outside : ∀ x, x ∉ s → f x = c) : Measurable f :=
  measurable_of_inside isOpen.measurableSet (fun _ => IsOpen.measurableSet fun x hx =>
    (isOpen.eventually_mem hx.1).and ((continuous x hx.1).hasLimit.eventually_gt hx.2)) outside

end Formal
