module

public import Formal.Foundation.Real.Basic
public import Formal.Foundation.Real.Model.Field

/-!
# `Real` is complete

For a bounded set, take rational upper bounds that are within `1 / (n + 1)` of failing. They form a
Cauchy sequence, whose limit is the least upper bound. So `Real` is an instance of `Reals`, and no
theorem over that class is vacuous.
-/

@[expose] public section

namespace Formal.Real

variable {f : Nat → Rat} {hf : Close f f} {p q : Rat}

private theorem ofRat_lt_ofRat : ofRat p < ofRat q ↔ p < q :=
  (positive_const (q := q + -p)).trans (by deduce)

private theorem ofRat_le_mk (h : ∀ n, q ≤ f n) : ofRat q ≤ mk f hf := by
  rintro ⟨δ, hδ, N, above⟩
  have : δ ≤ q + -f N := above N N.le_refl
  have := h N
  grind only

private theorem mk_le_ofRat (N : Nat) (h : ∀ n ≥ N, f n ≤ q) : mk f hf ≤ ofRat q := by
  rintro ⟨δ, hδ, M, above⟩
  have : δ ≤ f (N + M) + -q := above (N + M) (M.le_add_left N)
  have := h (N + M) (N.le_add_right M)
  grind only

private theorem exists_ofRat_between : ∀ x y : Real, x < y → ∃ q, x < ofRat q ∧ ofRat q < y := by
  refine ind fun f hf => ind fun g hg ⟨δ, hδ, N₀, apart⟩ => ?_
  obtain ⟨N, near⟩ := hf (δ / 4) (by sign)
  refine ⟨f N + δ / 2, ⟨δ / 4, by sign, N, fun n hn => ?_⟩, δ / 4, by sign, N + N₀, fun n hn => ?_⟩
  · show δ / 4 ≤ f N + δ / 2 + -f n
    deduce [abs_lt.1 (near n hn N N.le_refl)]
  · have apart : δ ≤ g n + -f n := apart n (by omega)
    show δ / 4 ≤ g n + -(f N + δ / 2)
    deduce [apart, abs_lt.1 (near n (by omega) N N.le_refl)]

private theorem exists_nat_gt (q : Rat) : ∃ n : Nat, q < n := by
  refine ⟨(q.floor + 1).toNat, lt_of_lt_of_le (Rat.lt_floor_add_one q) ?_⟩
  exact Rat.intCast_le_intCast.2 (Int.self_le_toNat _)

private theorem eventually_one_div_lt {ε : Rat} (hε : 0 < ε) :
    ∃ N : Nat, ∀ n ≥ N, 1 / (n + 1 : Rat) < ε := by
  obtain ⟨N, large⟩ := exists_nat_gt (1 / ε)
  refine ⟨N, fun n hn => ?_⟩
  have : 1 / ε < n + 1 := by have := Rat.natCast_le_natCast.2 hn; deduce [*]
  rwa [div_lt_iff (add_pos_of_nonneg_of_pos Rat.natCast_nonneg zero_lt_one), mul_comm,
    ← div_lt_iff hε]

/-- Some rational upper bound of `s` is no upper bound once it is lowered by `ε`. -/
private theorem exists_tight_bound {s : Set Real} (hs : s.Nonempty) (hb : BddAbove s) {ε : Rat}
    (hε : 0 < ε) : ∃ q, (∀ x ∈ s, x ≤ ofRat q) ∧ ∃ x ∈ s, ofRat (q - ε) < x := by
  obtain ⟨x, hx⟩ := hs
  obtain ⟨b, upper⟩ := hb
  obtain ⟨p, -, below⟩ := exists_ofRat_between (x - 1) x (by deduce [*])
  obtain ⟨q, above, -⟩ := exists_ofRat_between b (b + 1) (by deduce [*])
  obtain ⟨n, enough⟩ := exists_nat_gt ((q - p) / ε)
  have reach : ofRat q < ofRat (p + n * ε) :=
    ofRat_lt_ofRat.2 (by deduce [(div_lt_iff hε).1 enough])
  obtain ⟨k, bound, least⟩ := exists_least (p := fun k => ∀ x ∈ s, x ≤ ofRat (p + k * ε))
    ⟨n, fun y hy => le_trans (upper y hy) (le_of_lt (lt_trans above reach))⟩
  refine ⟨_, bound, ?_⟩
  cases k with
  | zero => exact ⟨x, hx, lt_trans (ofRat_lt_ofRat.2 (by deduce [hε])) below⟩
  | succ k =>
    rw [show p + (k + 1 : Nat) * ε - ε = p + k * ε by deduce]
    simpa only [Classical.not_forall, exists_prop, not_le] using least k k.lt_succ_self

private theorem close_of_sub_lt (h : ∀ m n : Nat, f m - 1 / (m + 1) < f n) : Close f f := by
  refine fun ε hε => (eventually_one_div_lt hε).imp fun N small m hm n hn => abs_lt.2 ⟨?_, ?_⟩
  · deduce [h n m, small n hn]
  · deduce [h m n, small m hm]

theorem exists_isLUB (s : Set Real) (hs : s.Nonempty) (hb : BddAbove s) : ∃ a, IsLUB s a := by
  choose f tight using fun n : Nat => exists_tight_bound hs hb (ε := 1 / (n + 1))
    (div_pos zero_lt_one (add_pos_of_nonneg_of_pos Rat.natCast_nonneg zero_lt_one))
  have below : ∀ (n : Nat) q, (∀ x ∈ s, x ≤ ofRat q) → f n - 1 / (n + 1) < q := fun n q upper =>
    let ⟨x, hx, above⟩ := (tight n).2
    ofRat_lt_ofRat.1 (lt_of_lt_of_le above (upper x hx))
  refine ⟨mk f (close_of_sub_lt fun m n => below m _ (tight n).1), ?_, ?_⟩
  · intro x hx above
    obtain ⟨q, low, high⟩ := exists_ofRat_between _ _ above
    exact ofRat_le_mk (fun n => le_of_lt (ofRat_lt_ofRat.1
      (lt_of_lt_of_le high ((tight n).1 x hx)))) low
  · intro b upper lower
    obtain ⟨q, hbq, high⟩ := exists_ofRat_between _ _ lower
    obtain ⟨p, hbp, hpq⟩ := exists_ofRat_between _ _ hbq
    obtain ⟨N, small⟩ := eventually_one_div_lt (sub_pos.2 (ofRat_lt_ofRat.1 hpq))
    refine mk_le_ofRat N (fun n hn => ?_) high
    deduce [below n p fun x hx => le_trans (upper x hx) (le_of_lt hbp), small n hn]

noncomputable instance : Reals Real := ⟨exists_isLUB⟩

end Formal.Real
