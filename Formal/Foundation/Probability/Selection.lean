module

public import Formal.Foundation.Measure.LawOn
public import Formal.Foundation.Measure.Pi

/-!
# Entries selected from an independent tuple

Distinct entries are independent (`Measure.map_select_pi`), and so are two selections that share no
entry (`Measure.map_select_pair`).
-/

@[expose] public section

namespace Formal

variable {ℝ α Ω : Type} [Reals ℝ] [MeasurableSpace α] [MeasurableSpace Ω] {n m k : Nat}

private theorem prod_eq_single {f : Fin n → ENNReal ℝ} (a : Fin n) (h : ∀ i, i ≠ a → f i = 1) :
    ∏ i, f i = f a := by
  induction n with
  | zero => exact a.elim0
  | succ n ih =>
    rw [prod_succ]
    cases a using Fin.cases with
    | zero => simp [prod_congr fun i => h _ (Fin.succ_ne_zero i), prod_const]
    | succ a =>
      rw [h 0 (Fin.succ_ne_zero a).symm, one_mul]
      exact ih a fun i other => h _ (mt Fin.succ_inj.1 other)

private theorem prod_comm (f : Fin m → Fin n → ENNReal ℝ) :
    ∏ i, ∏ j, f i j = ∏ j, ∏ i, f i j := by
  induction m with
  | zero => simp [prod_const]
  | succ m ih => simp only [prod_succ, ih, prod_mul_prod]

/-- Selecting entries is measurable. -/
theorem measurable_select (e : Fin m → Fin n) : Measurable fun (z : Fin n → α) j => z (e j) :=
  measurable_pi fun _ => measurable_pi_apply _

/-- What a box for the selected entries asks of the entry `i`. -/
private def side (e : Fin m → Fin n) (s : Fin m → Set α) (i : Fin n) : Set α :=
  {x | ∀ j, e j = i → x ∈ s j}

section

variable {e : Fin m → Fin n} {s : Fin m → Set α}

private theorem measurableSet_side (hs : ∀ j, MeasurableSet (s j)) (i : Fin n) :
    MeasurableSet (side e s i) := .forall_fin fun j => .imp (.const _) (hs j)

omit [MeasurableSpace α] in
private theorem side_eq_univ {i : Fin n} (missed : ∀ j, e j ≠ i) : side e s i = Set.univ :=
  Set.ext (by simp [side, missed])

omit [MeasurableSpace α] in
private theorem mem_box_side {z : Fin n → α} : z ∈ Set.box (side e s) ↔ ∀ j, z (e j) ∈ s j :=
  ⟨fun h j => h _ j rfl, fun h _ j same => same ▸ h j⟩

private theorem prod_side (μ : Fin n → Measure ℝ α) [∀ i, IsProbabilityMeasure (μ i)]
    (he : e.Injective) : ∏ i, μ i (side e s i) = ∏ j, μ (e j) (s j) :=
  calc ∏ i, μ i (side e s i) = ∏ i, ∏ j, if e j = i then μ (e j) (s j) else 1 := by
        refine prod_congr fun i => ?_
        by_cases hit : ∃ j, e j = i
        · obtain ⟨j, rfl⟩ := hit
          rw [prod_eq_single j fun _ other => if_neg (he.ne other), if_pos rfl]
          exact measure_congr (by simp [side, he.eq_iff])
        · simp [side_eq_univ (not_exists.1 hit), not_exists.1 hit, prod_const]
    _ = ∏ j, ∏ i, if e j = i then μ (e j) (s j) else 1 := prod_comm _
    _ = ∏ j, μ (e j) (s j) := prod_congr fun j => by
        rw [prod_eq_single (e j) fun _ other => if_neg other.symm, if_pos rfl]

end

/-- A tuple that has the law `c • ν` on an event, as far as boxes tell, has that law on it. -/
theorem measure_and_mem_of_box {P : Measure ℝ Ω} [IsFiniteMeasure P] {G : Set Ω}
    {X : Ω → Fin m → α} {ν : Measure ℝ (Fin m → α)} {c : ENNReal ℝ} (hG : MeasurableSet G)
    (hX : Measurable X)
    (h : ∀ s : Fin m → Set α, (∀ j, MeasurableSet (s j)) →
      P {ω | ω ∈ G ∧ X ω ∈ Set.box s} = c * ν (Set.box s))
    {E : Set (Fin m → α)} (hE : MeasurableSet E) : P {ω | ω ∈ G ∧ X ω ∈ E} = c * ν E := by
  have : IsFiniteMeasure (P.lawOn G X) :=
    ⟨by rw [Measure.lawOn_apply hG hX .univ]; exact measure_ne_top⟩
  have same : P.lawOn G X = c • ν := Measure.ext_of_box fun s hs => by
    rw [Measure.lawOn_apply hG hX (.box hs), Measure.smul_apply _ (.box hs), h s hs]
  rw [← Measure.lawOn_apply hG hX hE, same, Measure.smul_apply _ hE]

variable {μ : Fin n → Measure ℝ α} [∀ i, IsProbabilityMeasure (μ i)] {P Q : Measure ℝ α}
  [IsProbabilityMeasure P] [IsProbabilityMeasure Q] {e : Fin m → Fin n} {f : Fin k → Fin n}

/-- Distinct entries that each have the law `P` are an independent sample from it. -/
theorem Measure.map_select_pi (he : e.Injective) (law : ∀ j, μ (e j) = P) :
    (Measure.pi μ).map (fun z j => z (e j)) = P.iid m :=
  Measure.eq_pi fun s hs => by
    have sides : (fun (z : Fin n → α) j => z (e j)) ⁻¹' Set.box s = Set.box (side e s) :=
      Set.ext fun _ => mem_box_side.symm
    rw [Measure.map_apply (measurable_select e) (.box hs), sides,
      Measure.pi_box (measurableSet_side hs), prod_side μ he]
    simp only [law]

private theorem pi_select_boxes (he : e.Injective) (hf : f.Injective) (apart : ∀ i j, e i ≠ f j)
    (first : ∀ j, μ (e j) = P) (second : ∀ j, μ (f j) = Q) {s : Fin m → Set α} {t : Fin k → Set α}
    (hs : ∀ j, MeasurableSet (s j)) (ht : ∀ j, MeasurableSet (t j)) :
    Measure.pi μ {z | (∀ j, z (e j) ∈ s j) ∧ ∀ j, z (f j) ∈ t j} =
      P.iid m (Set.box s) * Q.iid k (Set.box t) :=
  calc _ = Measure.pi μ (Set.box fun i => side e s i ∩ side f t i) :=
        measure_congr fun _ => (and_congr mem_box_side mem_box_side).symm.trans forall_and.symm
    _ = ∏ i, μ i (side e s i ∩ side f t i) :=
        Measure.pi_box fun i => (measurableSet_side hs i).inter (measurableSet_side ht i)
    _ = ∏ i, μ i (side e s i) * μ i (side f t i) := prod_congr fun i => by
        by_cases hit : ∃ j, e j = i
        · obtain ⟨j, rfl⟩ := hit
          rw [side_eq_univ (e := f) fun l => (apart j l).symm, measure_univ, mul_one]
          exact measure_congr (by simp)
        · rw [side_eq_univ (not_exists.1 hit), measure_univ, one_mul]
          exact measure_congr (by simp)
    _ = _ := by
        rw [← prod_mul_prod, prod_side μ he, prod_side μ hf, Measure.iid_box hs, Measure.iid_box ht]
        simp only [first, second]

/-- Two such selections that share no entry are independent samples. -/
theorem Measure.map_select_pair (he : e.Injective) (hf : f.Injective) (apart : ∀ i j, e i ≠ f j)
    (first : ∀ j, μ (e j) = P) (second : ∀ j, μ (f j) = Q) :
    (Measure.pi μ).map (fun z => (fun j => z (e j), fun j => z (f j))) =
      (P.iid m).prod (Q.iid k) := by
  refine Measure.eq_prod fun S T hS hT => ?_
  rw [Measure.map_apply ((measurable_select e).prodMk (measurable_select f)) (hS.prod hT)]
  refine measure_and_mem_of_box (measurable_select e hS) (measurable_select f) (fun t ht => ?_) hT
  rw [mul_comm, ← measure_and_mem_of_box (P := Measure.pi μ) (measurable_select f (.box ht))
    (measurable_select e) (fun s hs => ?_) hS]
  · exact measure_congr fun _ => and_comm
  · rw [mul_comm, ← pi_select_boxes he hf apart first second hs ht]
    exact measure_congr fun _ => and_comm

end Formal
