module

public import Formal.Foundation.Probability.Conditional
public import Formal.Foundation.Probability.Selection
public import Formal.Foundation.Statistics.Subsample

/-!
# Conditioning on strata

A map `σ` with countably many values splits the space into strata. Given the stratum of each draw,
the draws are independent, and each has the law of its stratum. So what holds with some confidence
for samples of every fixed size holds for subsamples, whose sizes are random. Which claims are made,
and at what levels, may depend on the strata of the draws, but on nothing else.

* `WithProbability.subsample`: one claim about the draws in one set.
* `withProbability_subsamples`: claims about strata, which share a level equally.
* `withProbability_subsample_pairs`: the same, for claims that each compare two strata.

Any other way to share a level is `withProbability_of_strata`, then a union bound over
`WithProbability.givenStrata` and `WithProbability.givenStrata_pair`.
-/

@[expose] public section

namespace Formal

open ENNReal Tactic

variable {ℝ : Type} [Reals ℝ] {α ι κ : Type} [MeasurableSpace α] {n : Nat}

/-- The law of independent draws from `P`, given that draw `i` lies in the stratum `s i`. -/
noncomputable abbrev Measure.givenStrata (P : Measure ℝ α) [IsProbabilityMeasure P] (σ : α → ι)
    (s : Fin n → ι) : Measure ℝ (Fin n → α) :=
  Measure.pi fun i => P.cond {x | σ x = s i}

/-- The set `A` is one of the strata of `σ`. -/
def IsStratum (σ : α → ι) (A : Set α) : Prop := ∃ g, A = {x | σ x = g}

variable {P : Measure ℝ α} [IsProbabilityMeasure P] {σ : α → ι} {s : Fin n → ι} {c δ : ℝ}

/-- The sample's subsample in a stratum, given the strata of all its draws. -/
theorem WithProbability.givenStrata {A : Set α} (hA : IsStratum σ A)
    {p : (m : Nat) → (Fin m → α) → Prop} (h : ∀ m, WithProbability ((P.cond A).iid m) c (p m)) :
    WithProbability (P.givenStrata σ s) c fun z => (∀ i, σ (z i) = s i) → p _ (subsample A z) := by
  obtain ⟨g, rfl⟩ := hA
  have fixed := h (countIn {g} s)
  rw [← Measure.map_select_pi (μ := fun i => P.cond {x | σ x = s i}) injective_placeIn
    fun j => by rw [show s (placeIn {g} s j) = g from subsample_mem j]] at fixed
  refine (fixed.of_map (measurable_select _)).mono fun z holds strata => ?_
  rwa [subsample_congr (B := {g}) (s := s) (by simp [strata]) p]

/-- The sample's subsamples in two strata, given the strata of all its draws. -/
theorem WithProbability.givenStrata_pair {A B : Set α} (hA : IsStratum σ A) (hB : IsStratum σ B)
    (apart : ∀ x ∈ A, x ∉ B) {p : (m : Nat) → (Fin m → α) → (k : Nat) → (Fin k → α) → Prop}
    (h : ∀ m k, WithProbability (((P.cond A).iid m).prod ((P.cond B).iid k)) c
      fun w => p m w.1 k w.2) :
    WithProbability (P.givenStrata σ s) c fun z =>
      (∀ i, σ (z i) = s i) → p _ (subsample A z) _ (subsample B z) := by
  obtain ⟨g, rfl⟩ := hA
  obtain ⟨g', rfl⟩ := hB
  have first (j) : s (placeIn {g} s j) = g := subsample_mem j
  have second (j) : s (placeIn {g'} s j) = g' := subsample_mem j
  have fixed := h (countIn {g} s) (countIn {g'} s)
  by_cases shared : ∃ i j, placeIn {g} s i = placeIn {g'} s j
  · obtain ⟨i, j, same⟩ := shared
    obtain ⟨E, -, likely, -⟩ := fixed
    have possible : c ≤ 1 := le_trans likely measureReal_le_one
    refine ⟨Set.univ, .univ, by simpa using possible, fun z _ strata => ?_⟩
    exact absurd ((strata _).trans (second j)) (apart _ ((strata _).trans (same ▸ first i)))
  rw [← Measure.map_select_pair (μ := fun i => P.cond {x | σ x = s i}) injective_placeIn
    injective_placeIn (fun i j same => shared ⟨i, j, same⟩) (fun j => by rw [first])
    fun j => by rw [second]] at fixed
  refine (fixed.of_map ((measurable_select _).prodMk (measurable_select _))).mono
    fun z holds strata => ?_
  rwa [subsample_congr (A := {x | σ x = g}) (B := {g}) (s := s) (by simp [strata]) p,
    subsample_congr (A := {x | σ x = g'}) (B := {g'}) (s := s) (by simp [strata]) (p _ _)]

/-- A claim that is not wanted takes no share of the level. -/
theorem WithProbability.of_wanted {p : α → Prop} (wanted : Bool)
    (h : wanted → WithProbability P (1 - δ) p) :
    WithProbability P (1 - if wanted then δ else 0) fun x => wanted → p x := by
  cases wanted
  · exact withProbability_of_forall (le_refl 0) fun _ => nofun
  · simpa using h rfl

variable (hσ : ∀ g, MeasurableSet {x | σ x = g})
include hσ

/-- The probability of given strata and an event factors. -/
private theorem measureReal_strata_and {E : Set (Fin n → α)} (hE : MeasurableSet E) :
    (P.iid n).real {z | (∀ i, σ (z i) = s i) ∧ z ∈ E} =
      (P.iid n).real {z | ∀ i, σ (z i) = s i} * (P.givenStrata σ s).real E := by
  have sides (i : Fin n) := hσ (s i)
  rw [Measure.real, Measure.real, Measure.real, ← toReal_mul]
  refine congrArg toReal
    (measure_and_mem_of_box (X := id) (.box sides) measurable_id (fun t ht => ?_) hE)
  calc _ = P.iid n (Set.box fun i => {x | σ x = s i} ∩ t i) :=
        measure_congr fun _ => forall_and.symm
    _ = ∏ i, P {x | σ x = s i} * P.cond {x | σ x = s i} (t i) :=
        (Measure.iid_box fun i => (sides i).inter (ht i)).trans
          (prod_congr fun i => Measure.apply_inter (sides i) (ht i))
    _ = _ := by
        rw [← prod_mul_prod, ← Measure.iid_box sides, Measure.pi_box ht]
        rfl

variable [Countable ι] {p : (Fin n → α) → Prop}

/-- A claim that fails rarely given the strata fails as rarely given any property `T` of them. -/
theorem measureReal_not_le_of_strata {T : (Fin n → ι) → Prop} (hδ : 0 ≤ δ)
    (h : ∀ s, T s →
      WithProbability (P.givenStrata σ s) (1 - δ) fun z => (∀ i, σ (z i) = s i) → p z) :
    (P.iid n).real {z | T (fun i => σ (z i)) ∧ ¬p z} ≤
      δ * (P.iid n).real {z | T fun i => σ (z i)} := by
  refine measureReal_le_of_fibers (X := fun (z : Fin n → α) i => σ (z i)) (s := {z | ¬p z})
    (fun s => (MeasurableSet.box fun i => hσ (s i)).congr fun _ => funext_iff.symm) hδ
    fun s holds => ?_
  obtain ⟨E, measurable, likely, good⟩ := h s holds
  simp only [funext_iff]
  calc (P.iid n).real {z | (∀ i, σ (z i) = s i) ∧ ¬p z}
      ≤ (P.iid n).real {z | (∀ i, σ (z i) = s i) ∧ z ∈ Eᶜ} :=
        measureReal_mono fun z ⟨strata, fails⟩ => ⟨strata, fun inE => fails (good z inE strata)⟩
    _ = (1 - (P.givenStrata σ s).real E) * (P.iid n).real {z | ∀ i, σ (z i) = s i} := by
        rw [measureReal_strata_and hσ measurable.compl, measureReal_compl measurable, mul_comm]
    _ ≤ _ := by
        gcongr 1
        linarith

/-- A claim that has some confidence given the stratum of each draw, whatever they are, has it. -/
theorem withProbability_of_strata (hδ : 0 ≤ δ)
    (h : ∀ s, WithProbability (P.givenStrata σ s) (1 - δ) fun z => (∀ i, σ (z i) = s i) → p z) :
    WithProbability (P.iid n) (1 - δ) p := by
  have rare := measureReal_not_le_of_strata hσ (T := fun _ => True) hδ fun s _ => h s
  rw [show (P.iid n).real {_z | True} = 1 from measureReal_univ] at rare
  exact withProbability_of_measureReal_le (by simpa using rare)

/-- Claims that the strata of the draws select, and that share the level `δ` equally. -/
theorem withProbability_claims_of_strata (hδ : 0 ≤ δ) (claims : (Fin n → ι) → List κ)
    {p : κ → ℝ → (Fin n → α) → Prop}
    (h : ∀ s, ∀ k ∈ claims s, WithProbability (P.givenStrata σ s) (1 - δ / (claims s).length)
      fun z => (∀ i, σ (z i) = s i) → p k (δ / (claims s).length) z) :
    WithProbability (P.iid n) (1 - δ) fun z =>
      ∀ k ∈ claims fun i => σ (z i), p k (δ / (claims fun i => σ (z i)).length) z := by
  refine withProbability_of_strata hσ hδ fun s => ?_
  have spent : (claims s).length * (δ / (claims s).length) ≤ δ := by
    by_cases none : ((claims s).length : ℝ) = 0
    · simpa [none] using hδ
    · exact le_of_eq (mul_div_cancel _ none)
  refine ((WithProbability.forall_mem (h s)).of_le (by linarith)).mono fun z all strata => ?_
  rw [funext strata]
  exact fun k mem => all k mem strata

omit hσ in
private theorem share_mem {l : List κ} {k : κ} (h0 : 0 < δ) (h1 : δ < 1) (mem : k ∈ l) :
    0 < δ / l.length ∧ δ / l.length < 1 := by
  have some : (1 : ℝ) ≤ l.length := one_le_natCast (List.length_pos_of_mem mem)
  exact ⟨by positivity, (div_lt_iff (by positivity)).2 (by linarith)⟩

/-- Claim `k` is about the draws in the stratum `A k`. If each claim is valid at every level for
samples of every size, then those that the strata select hold at once, at equal shares of `δ`. -/
theorem withProbability_subsamples (h0 : 0 < δ) (h1 : δ < 1) (claims : (Fin n → ι) → List κ)
    (A : κ → Set α) (p : κ → ℝ → (m : Nat) → (Fin m → α) → Prop)
    (strata : ∀ s, ∀ k ∈ claims s, IsStratum σ (A k))
    (valid : ∀ k a m, 0 < a → a < 1 → WithProbability ((P.cond (A k)).iid m) (1 - a) (p k a m)) :
    WithProbability (P.iid n) (1 - δ) fun z => ∀ k ∈ claims fun i => σ (z i),
      p k (δ / (claims fun i => σ (z i)).length) _ (subsample (A k) z) :=
  withProbability_claims_of_strata hσ (le_of_lt h0) claims
    (p := fun k a z => p k a _ (subsample (A k) z)) fun s k mem =>
      .givenStrata (strata s k mem) fun m =>
        valid k _ m (share_mem h0 h1 mem).1 (share_mem h0 h1 mem).2

/-- The same, where claim `k` is about the draws in two strata, `A k` and `B k`. -/
theorem withProbability_subsample_pairs (h0 : 0 < δ) (h1 : δ < 1) (claims : (Fin n → ι) → List κ)
    (A B : κ → Set α) (p : κ → ℝ → (m : Nat) → (Fin m → α) → (l : Nat) → (Fin l → α) → Prop)
    (strata : ∀ s, ∀ k ∈ claims s, IsStratum σ (A k) ∧ IsStratum σ (B k) ∧ ∀ x ∈ A k, x ∉ B k)
    (valid : ∀ k a m l, 0 < a → a < 1 → WithProbability
      (((P.cond (A k)).iid m).prod ((P.cond (B k)).iid l)) (1 - a) fun w => p k a m w.1 l w.2) :
    WithProbability (P.iid n) (1 - δ) fun z => ∀ k ∈ claims fun i => σ (z i),
      p k (δ / (claims fun i => σ (z i)).length) _ (subsample (A k) z) _ (subsample (B k) z) :=
  withProbability_claims_of_strata hσ (le_of_lt h0) claims
    (p := fun k a z => p k a _ (subsample (A k) z) _ (subsample (B k) z)) fun s k mem =>
      have ⟨first, second, apart⟩ := strata s k mem
      .givenStrata_pair first second apart fun m l =>
        valid k _ m l (share_mem h0 h1 mem).1 (share_mem h0 h1 mem).2

omit hσ

open Classical in
/-- A set and its complement are the strata of membership. -/
theorem measurableSet_decide_mem {A : Set α} (hA : MeasurableSet A) (b : Bool) :
    MeasurableSet {x | decide (x ∈ A) = b} := by
  cases b
  · exact hA.compl.congr (by simp)
  · exact hA.congr (by simp)

open Classical in
/-- What holds for samples of every size from `P` given `A` holds for the draws that fall in `A`. -/
theorem WithProbability.subsample {A : Set α} (hA : MeasurableSet A) (hδ : 0 ≤ δ)
    {p : (m : Nat) → (Fin m → α) → Prop}
    (h : ∀ m, WithProbability ((P.cond A).iid m) (1 - δ) (p m)) (n : Nat) :
    WithProbability (P.iid n) (1 - δ) fun z => p _ (Formal.subsample A z) :=
  withProbability_of_strata (measurableSet_decide_mem hA) hδ fun _ =>
    .givenStrata ⟨true, Set.ext (by simp)⟩ h

end Formal
