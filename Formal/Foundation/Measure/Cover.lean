module

public import Formal.Foundation.Finite.Interleave
public import Formal.Foundation.Measure.Caratheodory
public import Formal.Foundation.Real.Series

/-!
# The outer measure of the cheapest cover

Given pieces with costs, the least total cost of a countable cover is an outer measure. A set splits
it if the set cuts every piece into two that cost no more together.
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ α ι : Type} [Reals ℝ] {piece : ι → Set α} {cost : ι → ENNReal ℝ} {s : Set α}

/-- The least total cost of a sequence of pieces that covers `s`. It is `∞` if there is none. -/
noncomputable def coverCost (piece : ι → Set α) (cost : ι → ENNReal ℝ) (s : Set α) : ENNReal ℝ :=
  ⨅ c : {c : Nat → ι // s ⊆ ⋃ n, piece (c n)}, ∑' n, cost (c.1 n)

private theorem coverCost_le (c : Nat → ι) (covers : s ⊆ ⋃ n, piece (c n)) :
    coverCost piece cost s ≤ ∑' n, cost (c n) :=
  iInf_le (fun c : {c : Nat → ι // s ⊆ ⋃ n, piece (c n)} => ∑' n, cost (c.1 n)) ⟨c, covers⟩

/-- If some piece is free, a subset of a piece costs no more than that piece. -/
theorem coverCost_le_cost (free : ∃ i, cost i = 0) (i : ι) (h : s ⊆ piece i) :
    coverCost piece cost s ≤ cost i := by
  obtain ⟨j, free⟩ := free
  have cover := coverCost_le (piece := piece) (cost := cost) (fun n => if n = 0 then i else j)
    fun _ hx => ⟨0, h hx⟩
  rwa [tsum_eq_single 0 fun n hn => by rw [if_neg hn, free]] at cover

private theorem exists_cheap_cover (finite : coverCost piece cost s ≠ ∞) {ε : ℝ} (hε : 0 < ε) :
    ∃ c : Nat → ι, s ⊆ ⋃ n, piece (c n) ∧ ∑' n, cost (c n) ≤ coverCost piece cost s + ofReal ε := by
  have room : coverCost piece cost s < coverCost piece cost s + ofReal ε := by
    rw [← ofReal_toReal finite, ← ofReal_add (by sign) (by sign), ofReal_lt_ofReal_iff (by sign)]
    deduce [hε]
  obtain ⟨c, cheap⟩ := iInf_lt_iff.1 room
  exact ⟨c.1, c.2, le_of_lt cheap⟩

/-- The cost of the cheapest cover is countably subadditive. -/
theorem coverCost_le_tsum {u : Nat → Set α} (h : s ⊆ ⋃ n, u n) :
    coverCost piece cost s ≤ ∑' n, coverCost piece cost (u n) := by
  by_cases infinite : ∑' n, coverCost piece cost (u n) = ∞
  · rw [infinite]
    exact le_top _
  refine ENNReal.le_of_forall_pos_le_add fun ε hε => ?_
  have half := half_pos (zero_lt_one (K := ℝ))
  have pos (n : Nat) := mul_pos (half_pos hε) (pow_pos half n)
  choose c hc using fun n => exists_cheap_cover
    (ne_top_of_le infinite (le_tsum (fun n => coverCost piece cost (u n)) n)) (pos n)
  have covers : s ⊆ ⋃ k, piece (interleave c k) := fun x hx => by
    obtain ⟨m, hm⟩ := h hx
    obtain ⟨n, hn⟩ := (hc m).1 hm
    exact (exists_interleave_eq c m n).imp fun k same => by simpa only [same] using hn
  have slack := ((hasSum_geometric (le_of_lt half) (by deduce)).mul_left (ε / 2)).tsum_ofReal
    fun n => le_of_lt (pos n)
  calc coverCost piece cost s ≤ ∑' k, cost (interleave c k) := coverCost_le _ covers
    _ ≤ ∑' m, ∑' n, cost (c m n) := tsum_interleave_le cost c
    _ ≤ _ := tsum_le_tsum fun n => (hc n).2
    _ = _ := by rw [tsum_add, slack, show ε / 2 * (1 - 1 / 2 : ℝ)⁻¹ = ε by deduce]

/-- The outer measure of the cheapest cover. -/
noncomputable def OuterMeasure.ofCover (piece : ι → Set α) (cost : ι → ENNReal ℝ)
    (free : ∃ i, cost i = 0) : OuterMeasure ℝ α where
  measureOf := coverCost piece cost
  empty := free.elim fun i zero => le_zero.1 (zero ▸ coverCost_le_cost free i nofun)
  le_tsum := coverCost_le_tsum

/-- A set meets Carathéodory's criterion if it cuts each piece in two at no further cost. -/
theorem OuterMeasure.splits_ofCover (free : ∃ i, cost i = 0)
    (cuts : ∀ i, ∃ j k, piece i ∩ s ⊆ piece j ∧ piece i \ s ⊆ piece k ∧ cost j + cost k ≤ cost i) :
    (ofCover piece cost free).Splits s := by
  refine fun t => le_iInf fun ⟨c, covers⟩ => ?_
  choose inner cut using cuts
  choose outer cut using cut
  calc coverCost piece cost (t ∩ s) + coverCost piece cost (t \ s)
      ≤ ∑' n, cost (inner (c n)) + ∑' n, cost (outer (c n)) := ENNReal.add_le_add
        (coverCost_le _ fun _ hx => (covers hx.1).imp fun _ h => (cut _).1 ⟨h, hx.2⟩)
        (coverCost_le _ fun _ hx => (covers hx.1).imp fun _ h => (cut _).2.1 ⟨h, hx.2⟩)
    _ = ∑' n, (cost (inner (c n)) + cost (outer (c n))) := (tsum_add _ _).symm
    _ ≤ ∑' n, cost (c n) := tsum_le_tsum fun _ => (cut _).2.2

end Formal
