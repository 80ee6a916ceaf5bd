module

public import Formal.Foundation.Measure.Operations
public import Formal.Foundation.Measure.Series
public import Formal.Foundation.Real.Rational

/-!
# The Borel σ-algebra of `[0, ∞]`

A function into `[0, ∞]` is measurable as soon as every set `{x | a < f x}` is. Comparisons, sums,
products, and countable suprema and infima of measurable functions are measurable.
-/

@[expose] public section

namespace Formal

open ENNReal MeasurableSpace

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α}

/-- The Borel σ-algebra of `[0, ∞]`, which the rays `(a, ∞]` generate. -/
instance ENNReal.borel : MeasurableSpace (ENNReal ℝ) := generateFrom (Set.range Set.Ioi)

/-- The rationals are dense in [0, ∞]. -/
theorem ENNReal.exists_nthRat_btwn {a b : ENNReal ℝ} (h : a < b) :
    ∃ k, a < ofReal (nthRat k) ∧ ofReal (nthRat k) < b := by
  obtain ⟨x, hx, hax, hxb⟩ := exists_ofReal_btwn h
  obtain ⟨y, -, hxy, hyb⟩ := exists_ofReal_btwn hxb
  obtain ⟨k, left, right⟩ :=
    Formal.exists_nthRat_btwn ((ofReal_lt_ofReal_iff (le_of_lt hx)).1 hxy)
  exact ⟨k, lt_of_lt_of_le hax (ofReal_le_ofReal (le_of_lt left)),
    lt_of_le_of_lt (ofReal_le_ofReal (le_of_lt right)) hyb⟩

namespace ENNReal

variable {f g : α → ENNReal ℝ}

/-- A function into [0, ∞] is measurable if its upper level sets are. -/
theorem measurable_of_lt (h : ∀ a, MeasurableSet {x | a < f x}) : Measurable f :=
  measurable_generateFrom fun _ ⟨a, ha⟩ => ha ▸ h a

private theorem measurableSet_gt (hf : Measurable f) (a : ENNReal ℝ) :
    MeasurableSet {x | a < f x} := hf (measurableSet_generateFrom ⟨a, rfl⟩)

instance : MeasurableLT (ENNReal ℝ) := by
  have between (a : ENNReal ℝ) : MeasurableSet {p : ENNReal ℝ × ENNReal ℝ | ¬a < p.1 ∧ a < p.2} :=
    (measurableSet_gt measurable_fst a).not.and (measurableSet_gt measurable_snd a)
  refine ⟨(MeasurableSet.iUnion fun k =>
    between (ofReal (nthRat k))).congr fun p => ⟨?_, fun h => ?_⟩⟩
  · exact fun ⟨_, left, right⟩ => lt_of_le_of_lt (not_lt.1 left) right
  · obtain ⟨k, left, right⟩ := exists_nthRat_btwn h
    exact ⟨k, not_lt.2 (le_of_lt left), right⟩

/-- A countable supremum of measurable functions is measurable. -/
theorem _root_.Formal.Measurable.iSup {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n)) :
    Measurable fun x => ⨆ n, f n x :=
  measurable_of_lt fun a => (MeasurableSet.iUnion fun n => measurableSet_gt (hf n) a).congr
    fun _ => lt_iSup_iff.symm

/-- A finite supremum of measurable functions is measurable. -/
theorem _root_.Formal.Measurable.iSup_fin {n : Nat} {f : Fin n → α → ENNReal ℝ}
    (hf : ∀ k, Measurable (f k)) : Measurable fun x => ⨆ k, f k x :=
  measurable_of_lt fun a => (MeasurableSet.iUnion_fin fun k => measurableSet_gt (hf k) a).congr
    fun _ => lt_iSup_iff.symm

/-- A measurable function can be put into an argument that commutes with suprema. -/
private theorem measurable_substitute (F : ENNReal ℝ → α → ENNReal ℝ) (hF : ∀ a, Measurable (F a))
    (continuous : ∀ x (u : Nat → ENNReal ℝ), F (iSup u) x = ⨆ n, F (u n) x) (hf : Measurable f) :
    Measurable fun x => F (f x) x := by
  classical
  let cut (a b : ENNReal ℝ) := if a < b then a else 0
  have approx (b : ENNReal ℝ) : ⨆ k, cut (ofReal (nthRat k)) b = b := by
    refine le_antisymm (iSup_le fun _ => ?_) (not_lt.1 fun h => ?_)
    · simp only [cut]
      split <;> simp [le_of_lt, *]
    · obtain ⟨k, left, right⟩ := exists_nthRat_btwn h
      exact left (le_iSup_of_le k (by simp [cut, right]))
  have step (a : ENNReal ℝ) : Measurable fun x => F (cut a (f x)) x :=
    (Measurable.ite (measurableSet_gt hf a) (hF a) (hF 0)).congr fun x =>
      (apply_ite (F · x) (a < f x) a 0).symm
  refine (Measurable.iSup fun k =>
    step (ofReal (nthRat k))).congr ?_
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

/-- A series of measurable functions is measurable. -/
theorem _root_.Formal.Measurable.tsum {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n)) :
    Measurable fun x => ∑' n, f n x := .iSup fun _ => .sum fun _ => hf _

/-- A countable infimum of measurable functions is measurable. -/
theorem _root_.Formal.Measurable.iInf {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n)) :
    Measurable fun x => ⨅ n, f n x := by
  have ge (a : ENNReal ℝ) : MeasurableSet {x | a ≤ ⨅ n, f n x} :=
    (MeasurableSet.iInter fun n => measurableSet_le measurable_const (hf n)).congr
      fun _ => le_iInf_iff.symm
  refine measurable_of_lt fun a => (MeasurableSet.iUnion fun k =>
    (MeasurableSet.const (a < ofReal (nthRat k))).and (ge (ofReal (nthRat k)))).congr
      fun x => ⟨fun ⟨_, left, right⟩ => lt_of_lt_of_le left right, fun h => ?_⟩
  obtain ⟨k, left, right⟩ := exists_nthRat_btwn h
  exact ⟨k, left, le_of_lt right⟩

end ENNReal

end Formal
