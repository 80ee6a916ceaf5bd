module

public import Formal.Wasserstein.Defs
import Formal.Foundation.Measure.Tactic

/-!
# The fractional knapsack

Buying the cheapest items first is optimal. The proof builds, along the sorted list, both the
purchase `p` and a multiplier `l` for the budget at which the dual objective has the same value.
-/

@[expose] public section

namespace Wasserstein

open Formal Formal.Tactic

variable {K : Type} [OrderedField K] {N : Nat} {c p : Fin N → K} {B l : K}

/-- `p i` is a fraction of item `i`, and together the fractions cost at most `B`. -/
def Affordable (c : Fin N → K) (B : K) (p : Fin N → K) : Prop :=
  (∀ i, 0 ≤ p i ∧ p i ≤ 1) ∧ ∑ i, p i * c i ≤ B

/-- The Lagrangian bound on how much the budget `B` buys, at the multiplier `l`. -/
def dualBound (c : Fin N → K) (B l : K) : K := l * B + ∑ i, max (1 - l * c i) 0

private theorem sum_lagrangian (c p : Fin N → K) (l : K) :
    l * ∑ i, p i * c i + ∑ i, p i * (1 - l * c i) = ∑ i, p i := by
  rw [mul_sum, ← sum_add_distrib]
  exact sum_congr fun _ => by ring

/-- Weak duality. -/
theorem Affordable.sum_le (h : Affordable c B p) (hl : 0 ≤ l) : ∑ i, p i ≤ dualBound c B l := by
  rw [← sum_lagrangian c p l]
  have spent := h.2
  gcongr _ * ?_ + ∑ i, ?_ with i
  obtain ⟨nonneg, small⟩ := h.1 i
  calc p i * (1 - l * c i) ≤ p i * max (1 - l * c i) 0 := by
        gcongr
        exact le_max_left _ _
    _ ≤ max (1 - l * c i) 0 := mul_le_of_le_one_left (le_max_right _ _) small

/-- What the greedy purchase `p` from `items` and its multiplier `l` satisfy. -/
private structure Certificate (c : Fin N → K) (B : K) (items : List (Fin N)) (p : Fin N → K)
    (l : K) : Prop where
  affordable : Affordable c B p
  support : ∀ i, i ∉ items → p i = 0
  value : ∑ i, p i = greedy B (items.map c)
  nonneg : 0 ≤ l
  spent : l * ∑ i, p i * c i = l * B
  slack : ∀ i ∈ items, max (1 - l * c i) 0 = p i * (1 - l * c i)
  cheap : ∀ a, (∀ i ∈ items, a ≤ c i) → l * a ≤ 1

variable {a : Fin N} {items : List (Fin N)}

private theorem Certificate.whole (h : Certificate c (B - c a) items p l) (fits : c a ≤ B)
    (fresh : a ∉ items) (cheapest : ∀ i ∈ items, c a ≤ c i) :
    Certificate c B (a :: items) (fun i => (if i = a then 1 else 0) + p i) l := by
  have total : ∑ i, ((if i = a then 1 else 0) + p i) * c i = c a + ∑ i, p i * c i := by
    simp only [add_mul, sum_add_distrib, sum_single_mul, one_mul]
  have unbought := h.support a fresh
  refine ⟨⟨fun i => ?_, ?_⟩, fun i hi => ?_, ?_, h.nonneg, ?_, fun i hi => ?_,
    fun x hx => h.cheap x fun i hi => hx i (.tail _ hi)⟩
  · by_cases same : i = a <;> simp [same, unbought, zero_le_one, h.affordable.1 i]
  · rw [total, add_comm, ← sub_add_cancel (a := B) (b := c a)]
    exact add_le_add h.affordable.2 (le_refl _)
  · rw [List.mem_cons, not_or] at hi
    simp [hi.1, h.support i hi.2]
  · rw [sum_add_distrib, sum_ite_eq, h.value, List.map_cons, greedy, if_pos fits]
  · rw [total, mul_add, h.spent, ← mul_add, add_comm, sub_add_cancel]
  · by_cases same : i = a
    · simpa [same, unbought] using max_eq_left (sub_nonneg.2 (h.cheap _ cheapest))
    · simpa [same] using h.slack i (by simpa [same] using hi)

private theorem Certificate.part (hB : 0 ≤ B) (dear : B < c a) (cheapest : ∀ i ∈ items, c a ≤ c i) :
    Certificate c B (a :: items) (fun i => if i = a then B / c a else 0) (1 / c a) := by
  have pos : 0 < c a := by linarith
  have total := (sum_single_mul a (B / c a) c).trans (div_mul_cancel B pos.ne')
  have unit : 1 / c a * c a = 1 := div_mul_cancel 1 pos.ne'
  refine ⟨⟨fun i => ?_, total.le⟩, fun i hi => if_neg (List.ne_of_not_mem_cons hi), ?_,
    by positivity, by rw [total], fun i hi => ?_,
    fun x hx => by linear_combination 1 / c a * hx a (.head _) + unit⟩
  · by_cases same : i = a <;>
      simp [same, zero_le_one, div_nonneg hB pos.le, div_le_iff pos, dear.le]
  · simp [greedy, not_le.2 dear]
  · by_cases same : i = a
    · simpa [same, unit] using max_eq_left (le_refl (0 : K))
    · rw [if_neg same, zero_mul]
      refine max_eq_right ?_
      linear_combination 1 / c a * cheapest i (by simpa [same] using hi) - unit

private theorem exists_certificate (hB : 0 ≤ B) (distinct : items.Nodup)
    (sorted : items.Pairwise fun i j => c i ≤ c j) : ∃ p l, Certificate c B items p l := by
  induction items generalizing B with
  | nil => exact ⟨fun _ => 0, 0, by constructor <;> simp [Affordable, greedy, zero_le_one, hB]⟩
  | cons a items ih =>
    obtain ⟨fresh, distinct⟩ := List.nodup_cons.1 distinct
    obtain ⟨cheapest, sorted⟩ := List.pairwise_cons.1 sorted
    by_cases fits : c a ≤ B
    · obtain ⟨p, l, h⟩ := ih (sub_nonneg.2 fits) distinct sorted
      exact ⟨_, _, h.whole fits fresh cheapest⟩
    · exact ⟨_, _, .part hB (not_le.1 fits) cheapest⟩

/-- Strong duality: a purchase and a multiplier both attain the greedy value. -/
theorem exists_eq_greedy (c : Fin N → K) (hB : 0 ≤ B) : ∃ p l, Affordable c B p ∧ 0 ≤ l ∧
    ∑ i, p i = greedy B ((List.ofFn c).mergeSort (· ≤ ·)) ∧ dualBound c B l = ∑ i, p i := by
  let le (i j : Fin N) : Bool := c i ≤ c j
  have perm := List.mergeSort_perm (List.finRange N) le
  have sorted := List.pairwise_mergeSort (le := le)
    (fun _ _ _ h k => decide_eq_true (le_trans (of_decide_eq_true h) (of_decide_eq_true k)))
    (fun _ _ => by simpa only [le, Bool.or_eq_true, decide_eq_true_eq] using le_total)
    (List.finRange N)
  obtain ⟨p, l, h⟩ := exists_certificate (c := c) hB (perm.nodup_iff.2 (List.nodup_finRange N))
    (sorted.imp of_decide_eq_true)
  refine ⟨p, l, h.affordable, h.nonneg, ?_, ?_⟩
  · rw [h.value, List.map_mergeSort (r := le) (f := c) (s := fun x y : K => decide (x ≤ y))
      fun _ _ _ _ => rfl, List.finRange, List.map_ofFn]
    rfl
  · rw [dualBound, ← h.spent, sum_congr fun i => h.slack i (perm.mem_iff.2 (List.mem_finRange i)),
      sum_lagrangian]

variable {κ ε b : K} {m : Fin N → K}

/-- `knapsack` is the mean of an affordable purchase, and a dual bound divided by `N`. -/
theorem exists_eq_knapsack (κ : K) (hε : 0 ≤ ε) (m : Fin N → K) (b : K) :
    (∃ p, Affordable (fun i => cost κ b (m i)) (N * ε) p ∧ knapsack κ ε m b = (∑ i, p i) / N) ∧
    ∃ l, 0 ≤ l ∧ knapsack κ ε m b = dualBound (fun i => cost κ b (m i)) (N * ε) l / N := by
  obtain ⟨p, l, hp, hl, value, same⟩ :=
    exists_eq_greedy (B := N * ε) (fun i => cost κ b (m i)) (by sign)
  exact ⟨⟨p, hp, by rw [value, knapsack]⟩, l, hl, by rw [same, value, knapsack]⟩

theorem knapsack_le (hε : 0 ≤ ε) (hl : 0 ≤ l) :
    knapsack κ ε m b ≤ dualBound (fun i => cost κ b (m i)) (N * ε) l / N := by
  obtain ⟨p, hp, value⟩ := (exists_eq_knapsack κ hε m b).1
  rw [value]
  exact div_le_div_of_nonneg_right (hp.sum_le hl) (natCast_nonneg N)

theorem le_knapsack (hε : 0 ≤ ε) (hp : Affordable (fun i => cost κ b (m i)) (N * ε) p) :
    (∑ i, p i) / N ≤ knapsack κ ε m b := by
  obtain ⟨l, hl, value⟩ := (exists_eq_knapsack κ hε m b).2
  rw [value]
  exact div_le_div_of_nonneg_right (hp.sum_le hl) (natCast_nonneg N)

theorem knapsack_mem_Icc (hε : 0 ≤ ε) (hN : 1 ≤ N) : knapsack κ ε m b ∈ Set.Icc 0 1 := by
  obtain ⟨p, hp, value⟩ := (exists_eq_knapsack κ hε m b).1
  rw [value, Set.mem_Icc, div_le_iff (natCast_pos hN), mul_comm, ← sum_const]
  exact ⟨div_nonneg (sum_nonneg fun i => (hp.1 i).1) (by sign), sum_le_sum fun i => (hp.1 i).2⟩

theorem knapsack_zero (hε : 0 ≤ ε) (hN : 1 ≤ N) :
    knapsack κ ε (fun _ : Fin N => 0) b = 1 := by
  have all := le_knapsack (κ := κ) (b := b) (m := fun _ : Fin N => 0) (p := fun _ => 1) hε
    ⟨fun _ => ⟨zero_le_one, le_refl 1⟩, by simpa [cost] using mul_nonneg (natCast_nonneg N) hε⟩
  rw [sum_const, mul_one, div_self (ne_of_gt (natCast_pos hN))] at all
  exact le_antisymm (knapsack_mem_Icc hε hN).2 all

theorem dualBound_div (hN : 1 ≤ N) (c : Fin N → K) (ε l : K) :
    dualBound c (N * ε) l / N = l * ε + 1 / N * ∑ i, max (1 - l * c i) 0 := by
  rw [dualBound]
  field_simp

end Wasserstein
