module

public import Formal.Foundation.Measure.MeasurableSpace
public import Formal.Foundation.Measure.Supremum

/-!
# The Borel σ-algebras of `ℝ` and `[0, ∞]`

A function into either is measurable as soon as every set `{x | r < f x}` is. Comparisons, sums
and products of measurable functions are measurable, and so are countable suprema in `[0, ∞]`.
-/

@[expose] public section

namespace Formal

open ENNReal MeasurableSpace

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α}

/-- The Borel σ-algebra of the line, which the open sets generate. -/
instance (priority := 100) Reals.borel : MeasurableSpace ℝ := generateFrom {s | IsOpen s}

/-- The Borel σ-algebra of `[0, ∞]`, which the rays `(a, ∞]` generate. -/
instance ENNReal.borel : MeasurableSpace (ENNReal ℝ) := generateFrom (Set.range Set.Ioi)

/-! ## Operations that are measurable -/

/-- Sums of measurable functions into `M` are measurable. -/
class MeasurableAdd (M : Type) [MeasurableSpace M] [Add M] : Prop where
  /-- Addition is measurable on the product. -/
  add : Measurable fun p : M × M => p.1 + p.2

/-- Products of measurable functions into `M` are measurable. -/
class MeasurableMul (M : Type) [MeasurableSpace M] [Mul M] : Prop where
  /-- Multiplication is measurable on the product. -/
  mul : Measurable fun p : M × M => p.1 * p.2

/-- Comparisons of measurable functions into `M` are measurable. -/
class MeasurableLT (M : Type) [MeasurableSpace M] [LT M] : Prop where
  /-- The graph of the order is measurable in the product. -/
  lt : MeasurableSet {p : M × M | p.1 < p.2}

section Operations

variable {M : Type} [MeasurableSpace M] {f g : α → M}

theorem Measurable.add [Add M] [MeasurableAdd M] (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => f x + g x := MeasurableAdd.add.comp (hf.prodMk hg)

theorem Measurable.mul [Mul M] [MeasurableMul M] (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => f x * g x := MeasurableMul.mul.comp (hf.prodMk hg)

theorem Measurable.sum [Add M] [OfNat M 0] [MeasurableAdd M] {n : Nat} {f : Fin n → α → M}
    (hf : ∀ i, Measurable (f i)) : Measurable fun x => ∑ i, f i x := by
  induction n with
  | zero => exact measurable_const
  | succ n ih => exact (ih fun _ => hf _).add (hf _)

theorem Measurable.prod [Mul M] [OfNat M 1] [MeasurableMul M] {n : Nat} {f : Fin n → α → M}
    (hf : ∀ i, Measurable (f i)) : Measurable fun x => ∏ i, f i x := by
  induction n with
  | zero => exact measurable_const
  | succ n ih => exact (ih fun _ => hf _).mul (hf _)

variable [LT M] [MeasurableLT M]

theorem measurableSet_lt (hf : Measurable f) (hg : Measurable g) : MeasurableSet {x | f x < g x} :=
  hf.prodMk hg MeasurableLT.lt

variable [LE M] [Std.IsLinearOrder M] [Std.LawfulOrderLT M]

theorem measurableSet_le (hf : Measurable f) (hg : Measurable g) : MeasurableSet {x | f x ≤ g x} :=
  (measurableSet_lt hg hf).compl.congr fun _ => not_lt

theorem measurableSet_eq (hf : Measurable f) (hg : Measurable g) : MeasurableSet {x | f x = g x} :=
  ((measurableSet_le hf hg).inter (measurableSet_le hg hf)).congr fun _ => Std.le_antisymm_iff

end Operations

/-! ## A countable dense set -/

/-- The rational number `j / (n + 1) - i`. Every rational number has this form. -/
def ratio (i j n : Nat) : ℝ := j / (n + 1) - i

theorem exists_ratio_btwn {a b : ℝ} (h : a < b) : ∃ i j n, a < ratio i j n ∧ ratio i j n < b := by
  obtain ⟨i, hi⟩ := exists_nat_gt (-a)
  obtain ⟨n, hn⟩ := exists_nat_one_div_lt (sub_pos.2 h)
  have pos : (0 : ℝ) < n + 1 := by sign
  obtain ⟨j, below, above⟩ := exists_nat_floor (x := (a + i) * (n + 1)) (by sign)
  rw [← div_le_iff pos] at below
  rw [← lt_div_iff pos, add_div] at above
  refine ⟨i, j + 1, n, ?_⟩
  rw [ratio, natCast_add, natCast_one, add_div]
  generalize (j : ℝ) / (n + 1) = u, 1 / (n + 1 : ℝ) = v at *
  grind only

theorem ENNReal.exists_ratio_btwn {a b : ENNReal ℝ} (h : a < b) :
    ∃ i j n, a < ofReal (ratio i j n) ∧ ofReal (ratio i j n) < b := by
  obtain ⟨x, hx, hax, hxb⟩ := exists_ofReal_btwn h
  obtain ⟨y, -, hxy, hyb⟩ := exists_ofReal_btwn hxb
  obtain ⟨i, j, n, left, right⟩ :=
    Formal.exists_ratio_btwn ((ofReal_lt_ofReal_iff (le_of_lt hx)).1 hxy)
  exact ⟨i, j, n, lt_of_lt_of_le hax (ofReal_le_ofReal (le_of_lt left)),
    lt_of_le_of_lt (ofReal_le_ofReal (le_of_lt right)) hyb⟩

/-! ## Functions into `[0, ∞]` -/

namespace ENNReal

variable {f g : α → ENNReal ℝ}

theorem measurable_of_lt (h : ∀ a, MeasurableSet {x | a < f x}) : Measurable f :=
  measurable_generateFrom fun _ ⟨a, ha⟩ => ha ▸ h a

private theorem measurableSet_gt (hf : Measurable f) (a : ENNReal ℝ) :
    MeasurableSet {x | a < f x} := hf (measurableSet_generateFrom ⟨a, rfl⟩)

instance : MeasurableLT (ENNReal ℝ) := by
  have between (a : ENNReal ℝ) : MeasurableSet {p : ENNReal ℝ × ENNReal ℝ | ¬a < p.1 ∧ a < p.2} :=
    (measurableSet_gt measurable_fst a).not.and (measurableSet_gt measurable_snd a)
  refine ⟨(MeasurableSet.iUnion fun i => .iUnion fun j => .iUnion fun n =>
    between (ofReal (ratio i j n))).congr fun p => ⟨?_, fun h => ?_⟩⟩
  · exact fun ⟨_, _, _, left, right⟩ => lt_of_le_of_lt (not_lt.1 left) right
  · obtain ⟨i, j, n, left, right⟩ := exists_ratio_btwn h
    exact ⟨i, j, n, not_lt.2 (le_of_lt left), right⟩

theorem _root_.Formal.Measurable.iSup {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n)) :
    Measurable fun x => ⨆ n, f n x :=
  measurable_of_lt fun a => (MeasurableSet.iUnion fun n => measurableSet_gt (hf n) a).congr
    fun _ => lt_iSup_iff.symm

/-- A measurable function can be put into an argument that commutes with suprema. -/
private theorem measurable_substitute (F : ENNReal ℝ → α → ENNReal ℝ) (hF : ∀ a, Measurable (F a))
    (continuous : ∀ x (u : Nat → ENNReal ℝ), F (iSup u) x = ⨆ n, F (u n) x) (hf : Measurable f) :
    Measurable fun x => F (f x) x := by
  classical
  let cut (a b : ENNReal ℝ) := if a < b then a else 0
  have approx (b : ENNReal ℝ) : ⨆ i, ⨆ j, ⨆ n, cut (ofReal (ratio i j n)) b = b := by
    refine le_antisymm (iSup_le fun _ => iSup_le fun _ => iSup_le fun _ => ?_)
      (not_lt.1 fun h => ?_)
    · simp only [cut]
      split <;> simp [le_of_lt, *]
    · obtain ⟨i, j, n, left, right⟩ := exists_ratio_btwn h
      exact left (le_iSup_of_le i (le_iSup_of_le j (le_iSup_of_le n (by simp [cut, right]))))
  have step (a : ENNReal ℝ) : Measurable fun x => F (cut a (f x)) x :=
    (Measurable.ite (measurableSet_gt hf a) (hF a) (hF 0)).congr fun x =>
      (apply_ite (F · x) (a < f x) a 0).symm
  refine (Measurable.iSup fun i => .iSup fun j => .iSup fun n =>
    step (ofReal (ratio i j n))).congr ?_
  simp only [← continuous, approx, implies_true]

private theorem measurable_operation (op : ENNReal ℝ → ENNReal ℝ → ENNReal ℝ)
    (left : ∀ (u : Nat → ENNReal ℝ) b, op (iSup u) b = ⨆ n, op (u n) b)
    (right : ∀ a (u : Nat → ENNReal ℝ), op a (iSup u) = ⨆ n, op a (u n))
    (hf : Measurable f) (hg : Measurable g) : Measurable fun x => op (f x) (g x) := by
  refine measurable_substitute (fun a x => op a (g x)) (fun a => ?_) (fun x u => left u (g x)) hf
  exact measurable_substitute (fun b _ => op a b) (fun _ => measurable_const) (fun _ => right a) hg

instance : MeasurableAdd (ENNReal ℝ) :=
  ⟨by exact measurable_operation (· + ·) iSup_add add_iSup measurable_fst measurable_snd⟩

instance : MeasurableMul (ENNReal ℝ) :=
  ⟨by exact measurable_operation (· * ·) iSup_mul mul_iSup measurable_fst measurable_snd⟩

theorem _root_.Formal.Measurable.tsum {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n)) :
    Measurable fun x => ∑' n, f n x := .iSup fun _ => .sum fun _ => hf _

theorem _root_.Formal.Measurable.iInf {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n)) :
    Measurable fun x => ⨅ n, f n x := by
  have ge (a : ENNReal ℝ) : MeasurableSet {x | a ≤ ⨅ n, f n x} :=
    (MeasurableSet.iInter fun n => measurableSet_le measurable_const (hf n)).congr
      fun _ => le_iInf_iff.symm
  refine measurable_of_lt fun a => (MeasurableSet.iUnion fun i => .iUnion fun j => .iUnion fun n =>
    (MeasurableSet.const (a < ofReal (ratio i j n))).and (ge (ofReal (ratio i j n)))).congr
      fun x => ⟨fun ⟨_, _, _, left, right⟩ => lt_of_lt_of_le left right, fun h => ?_⟩
  obtain ⟨i, j, n, left, right⟩ := exists_ratio_btwn h
  exact ⟨i, j, n, left, le_of_lt right⟩

end ENNReal

/-! ## Real functions -/

variable {f g : α → ℝ}

theorem IsOpen.measurableSet {s : Set ℝ} (h : IsOpen s) : MeasurableSet s :=
  measurableSet_generateFrom h

theorem measurableSet_Ioi (a : ℝ) : MeasurableSet (Set.Ioi a) :=
  IsOpen.measurableSet fun x hx => ⟨x - a, by grind, by grind⟩

/-- The rays generate the Borel σ-algebra. -/
theorem measurable_of_lt (h : ∀ r, MeasurableSet {x | r < f x}) : Measurable f := by
  refine measurable_generateFrom fun s hs => ?_
  have piece (a b : ℝ) : MeasurableSet {x | Set.Ioc a b ⊆ s ∧ a < f x ∧ ¬b < f x} :=
    (MeasurableSet.const _).and ((h a).and (h b).not)
  refine (MeasurableSet.iUnion fun i => .iUnion fun j => .iUnion fun n =>
    .iUnion fun i' => .iUnion fun j' => .iUnion fun n' =>
      piece (ratio i j n) (ratio i' j' n')).congr fun x => ⟨?_, fun hx => ?_⟩
  · exact fun ⟨_, _, _, _, _, _, inside, left, right⟩ => inside ⟨left, not_lt.1 right⟩
  · obtain ⟨δ, hδ, ball⟩ := hs _ hx
    obtain ⟨i, j, n, left⟩ := exists_ratio_btwn (a := f x - δ) (b := f x) (by grind only)
    obtain ⟨i', j', n', right⟩ := exists_ratio_btwn (a := f x) (b := f x + δ) (by grind only)
    exact ⟨i, j, n, i', j', n', fun y ⟨_, _⟩ => ball y (abs_lt.2 (by grind only)), by grind only⟩

private theorem measurableSet_lt_of_rays (hf : ∀ r, MeasurableSet {x | r < f x})
    (hg : ∀ r, MeasurableSet {x | r < g x}) : MeasurableSet {x | f x < g x} := by
  refine (MeasurableSet.iUnion fun i => .iUnion fun j => .iUnion fun n =>
    (hf (ratio i j n)).not.and (hg (ratio i j n))).congr fun p => ⟨?_, fun h => ?_⟩
  · exact fun ⟨_, _, _, left, right⟩ => lt_of_le_of_lt (not_lt.1 left) right
  · obtain ⟨i, j, n, left, right⟩ := exists_ratio_btwn h
    exact ⟨i, j, n, not_lt.2 (le_of_lt left), right⟩

instance : MeasurableLT ℝ where
  lt := measurableSet_lt_of_rays (fun r => measurable_fst (measurableSet_Ioi r))
    fun r => measurable_snd (measurableSet_Ioi r)

private theorem measurable_const_sub (hf : Measurable f) (c : ℝ) : Measurable fun x => c - f x :=
  measurable_of_lt fun r => (measurableSet_lt hf (measurable_const (b := c - r))).congr (by grind)

instance : MeasurableAdd ℝ where
  add := measurable_of_lt fun r =>
    (measurableSet_lt (measurable_const_sub measurable_fst r) measurable_snd).congr (by grind)

theorem Measurable.neg (hf : Measurable f) : Measurable fun x => -f x :=
  (measurable_const_sub hf 0).congr fun _ => zero_sub _

theorem Measurable.sub (hf : Measurable f) (hg : Measurable g) : Measurable fun x => f x - g x :=
  (hf.add hg.neg).congr fun _ => (sub_eq_add_neg _ _).symm

theorem Measurable.max (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => max (f x) (g x) := .ite (measurableSet_le hf hg) hg hf

theorem Measurable.min (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => min (f x) (g x) := .ite (measurableSet_le hf hg) hf hg

theorem Measurable.abs (hf : Measurable f) : Measurable fun x => |f x| :=
  .ite (measurableSet_le measurable_const hf) hf hf.neg

theorem Measurable.ofReal (hf : Measurable f) : Measurable fun x => ofReal (f x) := by
  refine ENNReal.measurable_of_lt fun a => ?_
  obtain rfl | ⟨r, hr, rfl⟩ := a.eq_top_or_ofReal
  · exact MeasurableSet.empty.congr fun _ => ⟨False.elim, fun h => h (le_top _)⟩
  · exact (hf (measurableSet_Ioi r)).congr fun _ => (ofReal_lt_ofReal_iff hr).symm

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
  clear negative
  grind only

private theorem measurable_mul (hf : Measurable f) (hg : Measurable g) :
    Measurable fun x => f x * g x := by
  have part {f g : α → ℝ} (hf : Measurable f) (hg : Measurable g) :=
    (hf.ofReal.mul hg.ofReal).toReal
  have whole := ((part hf hg).add (part hf.neg hg.neg)).sub ((part hf hg.neg).add (part hf.neg hg))
  exact whole.congr fun x => mul_eq_parts (f x) (g x)

instance : MeasurableMul ℝ := ⟨by exact measurable_mul measurable_fst measurable_snd⟩

theorem Measurable.pow (hf : Measurable f) (n : Nat) : Measurable fun x => f x ^ n :=
  (Measurable.prod (f := fun _ : Fin n => f) fun _ => hf).congr fun x => prod_const (f x)

theorem Measurable.div (hf : Measurable f) (hg : Measurable g) : Measurable fun x => f x / g x := by
  refine measurable_of_lt fun r => ?_
  refine (((measurableSet_eq hg (measurable_const (b := 0))).and (.const (r < 0))).or
    (measurableSet_lt ((measurable_const (b := r)).mul (hg.pow 2)) (hf.mul hg))).congr fun x => ?_
  by_cases zero : g x = 0
  · simp [zero, pow_two, lt_irrefl]
  · have expand : f x * g x = f x / g x * g x ^ 2 := by
      rw [pow_two, ← mul_assoc, div_mul_cancel _ zero]
    simp only [Set.mem_setOf, zero, false_and, false_or, expand]
    exact Lean.Grind.Field.IsOrdered.mul_lt_mul_iff_of_pos_right (sq_pos_of_ne_zero zero)

theorem measurable_of_continuous {g : ℝ → ℝ} (h : ∀ x, ContinuousAt g x) : Measurable g := by
  refine measurable_generateFrom fun s hs => IsOpen.measurableSet fun x hx => ?_
  obtain ⟨ε, hε, ball⟩ := hs _ hx
  obtain ⟨δ, hδ, close⟩ := h x ε hε
  exact ⟨δ, hδ, fun y hy => ball _ (close y hy)⟩

/-- A pointwise limit of measurable functions is measurable. -/
theorem measurable_of_tendsto {u : Nat → α → ℝ} (hu : ∀ n, Measurable (u n))
    (h : ∀ x, Tendsto (u · x) (f x)) : Measurable f := by
  refine measurable_of_lt fun r => (MeasurableSet.iUnion fun k => .iUnion fun N => .iInter fun n =>
    hu (n + N) (measurableSet_Ioi (r + 1 / (k + 1)))).congr fun x => ⟨?_, fun hx => ?_⟩
  · intro ⟨k, N, large⟩
    obtain ⟨M, close⟩ := h x (1 / (k + 1)) (by sign)
    have := abs_lt.1 (close (M + N) (by omega))
    have : r + 1 / (k + 1) < u (M + N) x := large M
    grind only [Set.mem_setOf]
  · obtain ⟨k, hk⟩ := exists_nat_one_div_lt (sub_pos.2 hx)
    obtain ⟨N, close⟩ := h x _ (sub_pos.2 hk)
    refine ⟨k, N, fun n => show r + 1 / (k + 1) < u (n + N) x from ?_⟩
    have := abs_lt.1 (close (n + N) (by omega))
    grind only

scoped macro_rules
  | `(tactic| measurability_rule) => `(tactic| first
    | apply Measurable.add | apply Measurable.mul | apply Measurable.sub | apply Measurable.div
    | apply Measurable.neg | apply Measurable.pow | apply Measurable.abs | apply Measurable.max
    | apply Measurable.min | apply Measurable.sum | apply Measurable.prod | apply Measurable.ofReal
    | apply Measurable.toReal | apply Measurable.iSup | apply Measurable.iInf
    | apply Measurable.tsum | apply measurableSet_lt | apply measurableSet_le
    | apply measurableSet_eq)

end Formal
