module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Calculus.Sqrt
public import Formal.Foundation.Measure.BorelENNReal

/-!
# The Borel σ-algebra of `ℝ`

A real function is measurable as soon as every set `{x | r < f x}` is. Comparisons, arithmetic,
continuous functions and pointwise limits all keep measurability.
-/

@[expose] public section

namespace Formal

open ENNReal MeasurableSpace

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α}

/-- The Borel σ-algebra of the line, which the open sets generate. -/
instance (priority := 100) Reals.borel : MeasurableSpace ℝ := generateFrom {s | IsOpen s}

variable {f g : α → ℝ}

/-- An open set is measurable. -/
theorem IsOpen.measurableSet {s : Set ℝ} (h : IsOpen s) : MeasurableSet s :=
  measurableSet_generateFrom h

/-- `(a, ∞)` is measurable. -/
theorem measurableSet_Ioi (a : ℝ) : MeasurableSet (Set.Ioi a) := isOpen_Ioi.measurableSet

/-- The rays generate the Borel σ-algebra. -/
theorem measurable_of_lt (h : ∀ r, MeasurableSet {x | r < f x}) : Measurable f := by
  refine measurable_generateFrom fun s hs => ?_
  have piece (a b : ℝ) : MeasurableSet {x | Set.Ioc a b ⊆ s ∧ a < f x ∧ ¬b < f x} :=
    (MeasurableSet.const _).and ((h a).and (h b).not)
  refine (MeasurableSet.iUnion fun k => .iUnion fun l =>
    piece (nthRat k) (nthRat l)).congr fun x => ⟨?_, fun hx => ?_⟩
  · exact fun ⟨_, _, inside, left, right⟩ => inside ⟨left, not_lt.1 right⟩
  · obtain ⟨δ, hδ, ball⟩ := hs _ hx
    obtain ⟨k, left⟩ := exists_nthRat_btwn (x := f x - δ) (y := f x) (by deduce [hδ])
    obtain ⟨l, right⟩ := exists_nthRat_btwn (x := f x) (y := f x + δ) (by deduce [hδ])
    exact ⟨k, l, fun y ⟨low, high⟩ => ball y (abs_lt.2 (by deduce [low, high, left.1, right.2])),
      left.2, not_lt.2 (le_of_lt right.1)⟩

private theorem measurableSet_lt_of_rays (hf : ∀ r, MeasurableSet {x | r < f x})
    (hg : ∀ r, MeasurableSet {x | r < g x}) : MeasurableSet {x | f x < g x} := by
  refine (MeasurableSet.iUnion fun k =>
    (hf (nthRat k)).not.and (hg (nthRat k))).congr fun p => ⟨?_, fun h => ?_⟩
  · exact fun ⟨_, left, right⟩ => lt_of_le_of_lt (not_lt.1 left) right
  · obtain ⟨k, left, right⟩ := exists_nthRat_btwn h
    exact ⟨k, not_lt.2 (le_of_lt left), right⟩

instance : MeasurableLT ℝ where
  lt := measurableSet_lt_of_rays (fun r => measurable_fst (measurableSet_Ioi r))
    fun r => measurable_snd (measurableSet_Ioi r)

/-- `(a, b]` is measurable. -/
theorem measurableSet_Ioc (a b : ℝ) : MeasurableSet (Set.Ioc a b) :=
  (measurableSet_Ioi a).inter (measurableSet_le measurable_id measurable_const)

/-- `[a, b]` is measurable. -/
theorem measurableSet_Icc (a b : ℝ) : MeasurableSet (Set.Icc a b) :=
  .and (measurableSet_le measurable_const measurable_id)
    (measurableSet_le measurable_id measurable_const)

private theorem measurable_const_sub (hf : Measurable f) (c : ℝ) : Measurable fun x => c - f x :=
  measurable_of_lt fun r => (measurableSet_lt hf (measurable_const (b := c - r))).congr (by grind)

instance : MeasurableAdd ℝ where
  add := measurable_of_lt fun r =>
    (measurableSet_lt (measurable_const_sub measurable_fst r) measurable_snd).congr (by grind)

/-- The negation of a measurable function is measurable. -/
theorem Measurable.neg (hf : Measurable f) : Measurable fun x => -f x :=
  (measurable_const_sub hf 0).congr fun _ => zero_sub _

/-- A difference of measurable functions is measurable. -/
theorem Measurable.sub (hf : Measurable f) (hg : Measurable g) : Measurable fun x => f x - g x :=
  (hf.add hg.neg).congr fun _ => (sub_eq_add_neg _ _).symm

/-- The maximum of two measurable functions is measurable. -/
theorem Measurable.max (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => max (f x) (g x) := .ite (measurableSet_le hf hg) hg hf

/-- The minimum of two measurable functions is measurable. -/
theorem Measurable.min (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => min (f x) (g x) := .ite (measurableSet_le hf hg) hf hg

/-- The absolute value of a measurable function is measurable. -/
theorem Measurable.abs (hf : Measurable f) : Measurable fun x => |f x| :=
  .ite (measurableSet_le measurable_const hf) hf hf.neg

/-- `ofReal` keeps measurability. -/
theorem Measurable.ofReal (hf : Measurable f) : Measurable fun x => ofReal (f x) := by
  refine ENNReal.measurable_of_lt fun a => ?_
  obtain rfl | ⟨r, hr, rfl⟩ := a.eq_top_or_ofReal
  · exact MeasurableSet.empty.congr fun _ => ⟨False.elim, fun h => h (le_top _)⟩
  · exact (hf (measurableSet_Ioi r)).congr fun _ => (ofReal_lt_ofReal_iff hr).symm

/-- `toReal` keeps measurability. -/
theorem Measurable.toReal {f : α → ENNReal ℝ} (hf : Measurable f) :
    Measurable fun x => (f x).toReal := by
  refine measurable_of_lt fun r => ?_
  by_cases hr : 0 ≤ r
  · refine ((measurableSet_lt (measurable_const (b := ENNReal.ofReal r)) hf).diff
      (measurableSet_eq hf (measurable_const (b := ∞)))).congr fun x => ?_
    obtain h | ⟨y, hy, h⟩ := (f x).eq_top_or_ofReal
    · simpa [h, not_lt] using hr
    · simp [h, ofReal_lt_ofReal_iff hr, toReal_ofReal hy]
  · exact MeasurableSet.univ.congr fun x => by
      simpa using lt_of_lt_of_le (not_le.1 hr) (f x).toReal_nonneg

private theorem mul_eq_parts (a b : ℝ) :
    (ofReal a * ofReal b).toReal + (ofReal (-a) * ofReal (-b)).toReal -
      ((ofReal a * ofReal (-b)).toReal + (ofReal (-a) * ofReal b).toReal) = a * b := by
  have negative (a : ℝ) : (ofReal (-a)).toReal = (ofReal a).toReal - a := by
    change max (-a) 0 = max a 0 - a
    grind
  simp only [toReal_mul, negative, mul_sub, sub_mul]
  deduce

private theorem measurable_mul (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => f x * g x := by
  have part {f g : α → ℝ} (hf : Measurable f) (hg : Measurable g) :=
    (hf.ofReal.mul hg.ofReal).toReal
  have whole := ((part hf hg).add (part hf.neg hg.neg)).sub ((part hf hg.neg).add (part hf.neg hg))
  exact whole.congr fun x => mul_eq_parts (f x) (g x)

instance : MeasurableMul ℝ := ⟨by exact measurable_mul measurable_fst measurable_snd⟩

/-- A power of a measurable function is measurable. -/
theorem Measurable.pow (hf : Measurable f) (n : Nat) : Measurable fun x => f x ^ n :=
  (Measurable.prod (f := fun _ : Fin n => f) fun _ => hf).congr fun x => prod_const (f x)

/-- A quotient of measurable functions is measurable. -/
theorem Measurable.div (hf : Measurable f) (hg : Measurable g) : Measurable fun x => f x / g x := by
  refine measurable_of_lt fun r => ?_
  refine (((measurableSet_eq hg (measurable_const (b := 0))).and (.const (r < 0))).or
    (measurableSet_lt ((measurable_const (b := r)).mul (hg.pow 2)) (hf.mul hg))).congr fun x => ?_
  by_cases zero : g x = 0
  · simp [zero, pow_two, lt_irrefl]
  · have expand : f x * g x = f x / g x * g x ^ 2 := by
      rw [pow_two, ← mul_assoc, div_mul_cancel _ zero]
    simp only [Set.mem_setOf, zero, false_and, false_or, expand]
    exact mul_lt_mul_iff_of_pos_right (sq_pos_of_ne_zero zero)

/-- The reciprocal of a measurable function is measurable. -/
theorem Measurable.inv (hf : Measurable f) : Measurable fun x => (f x)⁻¹ :=
  (measurable_const.div hf).congr fun _ => one_div _

/-- A sum of the first `n` of some measurable functions is measurable. -/
theorem Measurable.sumRange {f : Nat → α → ℝ} {n : Nat} (hf : ∀ i, Measurable (f i)) :
    Measurable fun x => ∑ i < n, f i x := .sum fun i => hf i

/-- A continuous function is measurable. -/
theorem measurable_of_continuous {g : ℝ → ℝ} (h : ∀ x, ContinuousAt g x) : Measurable g := by
  refine measurable_generateFrom fun s hs => IsOpen.measurableSet fun x hx => ?_
  obtain ⟨ε, hε, ball⟩ := hs _ hx
  obtain ⟨δ, hδ, close⟩ := h x ε hε
  exact ⟨δ, hδ, fun y hy => ball _ (close y hy)⟩

/-- The exponential of a measurable function is measurable. -/
theorem Measurable.exp (hf : Measurable f) : Measurable fun x => exp (f x) :=
  (measurable_of_continuous continuousAt_exp).comp hf

/-- The logarithm of a measurable function is measurable. -/
theorem Measurable.log (hf : Measurable f) : Measurable fun x => log (f x) := by
  refine measurable_of_lt fun r => ?_
  refine (((measurableSet_le hf (measurable_const (b := 0))).and (.const (r < 0))).or
    (measurableSet_lt (measurable_const (b := Formal.exp r)) hf)).congr fun x => ?_
  obtain nonpos | pos := le_or_gt (f x) 0
  · simp [nonpos, log_of_nonpos, not_lt.2 (le_trans nonpos (exp_nonneg r))]
  · simp [not_le.2 pos, ← exp_lt_exp (x := r), exp_log pos]

/-- The root of a measurable function is measurable. -/
theorem Measurable.sqrt (hf : Measurable f) : Measurable fun x => sqrt (f x) := by
  refine measurable_of_lt fun r => ?_
  obtain nonneg | neg := le_or_gt 0 r
  · exact (hf (measurableSet_Ioi (r ^ 2))).congr fun x => by simp [← not_le, sqrt_le_left nonneg]
  · exact MeasurableSet.univ.congr fun x => by simpa using lt_of_lt_of_le neg (sqrt_nonneg (f x))

/-- A pointwise limit of measurable functions is measurable. -/
theorem measurable_of_tendsto {u : Nat → α → ℝ} (hu : ∀ n, Measurable (u n))
    (h : ∀ x, Tendsto (u · x) (f x)) : Measurable f := by
  refine measurable_of_lt fun r => (MeasurableSet.iUnion fun k => .iUnion fun N => .iInter fun n =>
    hu (n + N) (measurableSet_Ioi (r + 1 / (k + 1)))).congr fun x => ⟨?_, fun hx => ?_⟩
  · intro ⟨k, N, large⟩
    have limit : r + 1 / (k + 1) ≤ f x :=
      ge_of_tendsto ((tendsto_add_iff N).2 (h x)) fun n => le_of_lt (large n)
    refine lt_of_lt_of_le (lt_of_sub_eq (c := 1 / (k + 1)) (by sign) ?_) limit
    rw [add_comm, add_sub_cancel_right]
  · obtain ⟨k, hk⟩ := exists_nat_one_div_lt (sub_pos.2 hx)
    obtain ⟨N, large⟩ := (h x).hasLimit.eventually_gt (b := r + 1 / (k + 1)) (by deduce [hk])
    exact ⟨k, N, fun n => large (n + N) (Nat.le_add_left N n)⟩

scoped macro_rules
  | `(tactic| measurability_rule) => `(tactic| apply_first [
    Measurable.mul, Measurable.sub, Measurable.div, Measurable.exp, Measurable.ofReal,
    Measurable.add, Measurable.pow, Measurable.neg, Measurable.abs, Measurable.max, Measurable.min,
    Measurable.sum, Measurable.prod, Measurable.toReal, Measurable.iSup, Measurable.iInf,
    Measurable.tsum, measurableSet_lt, measurableSet_le, measurableSet_eq, Measurable.log,
    Measurable.sqrt, Measurable.inv, Measurable.sumRange, measurableSet_Ioi, measurableSet_Ioc,
    measurableSet_Icc])

end Formal
