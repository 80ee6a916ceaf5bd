module

public import Formal.BestArm.Certificate
public import Formal.BestArm.RatioSum

/-!
# The optimal weights

The root of $F_\mu$ gives a certificate of optimality (`certificate_of_root`). Theorem 5 and Lemma 4
follow, wherever the best arm stands.
-/

@[expose] public section

namespace BestArm

open Formal Formal.Set

variable {ℝ : Type} [Reals ℝ] {K : Nat} {F : ExpFamily ℝ} {μ w : Fin K → ℝ} {i : Fin K} {D y : ℝ}

section

variable (hμ : IsModel F μ) (best : IsBestArm μ i)
include hμ best

theorem certificate_of_root (hD : IsLeast ((fun a => F.d (μ i) (μ a)) '' {a | a ≠ i}) D)
    (hy : y ∈ Ico 0 D) (root : ratioSum F μ i y = 1) :
    Certificate F μ i (fun a => relativeWeight F μ i a y) y where
  isModel := hμ
  best := best
  nonneg := relativeWeight_nonneg hμ best hD hy
  self := relativeWeight_self
  level _ ha := (relativeWeight_spec hμ best hD ha hy).2
  root := root

theorem exists_root_isOptimal_iff (hD : IsLeast ((fun a => F.d (μ i) (μ a)) '' {a | a ≠ i}) D) :
    ∃ y ∈ Ico 0 D, (∀ z ∈ Ico 0 D, ratioSum F μ i z = 1 ↔ z = y) ∧
      ∀ w, IsOptimal F μ w ↔
        ∀ a, w a = relativeWeight F μ i a y / ∑ k, relativeWeight F μ i k y := by
  obtain ⟨y, hy, root⟩ := exists_ratioSum_eq_one hμ best hD
  refine ⟨y, hy, fun z hz => ⟨fun h => ?_, fun h => h ▸ root⟩,
    (certificate_of_root hμ best hD hy root).isOptimal_iff⟩
  exact (strictMonoOn_ratioSum hμ best hD).injOn hz hy (h.trans root.symm)

/-- At an optimal allocation every pair cost is the transportation cost. -/
theorem pairCost_eq_of_isOptimal (optimal : IsOptimal F μ w) {a : Fin K} (ha : a ≠ i) :
    pairCost F.d (w i) (w a) (μ i) (μ a) = transportCost F μ w := by
  obtain ⟨D, hD⟩ := exists_isLeast_ne (by omega) i fun a => F.d (μ i) (μ a)
  obtain ⟨y, hy, root⟩ := exists_ratioSum_eq_one hμ best hD
  have C := certificate_of_root hμ best hD hy root
  rw [funext ((C.isOptimal_iff w).1 optimal), C.transportCost_eq, C.pairCost_eq ha]

end

/-! ## Sorted arms -/

variable {n : Nat} {μ : Fin (n + 2) → ℝ} (top : μ 1 < μ 0)
  (sorted : ∀ a b, a ≤ b → μ b ≤ μ a)
include top sorted

omit top in
private theorem le_second {a : Fin (n + 2)} (ha : a ≠ 0) : μ a ≤ μ 1 :=
  sorted 1 a (Nat.pos_of_ne_zero fun h => ha (Fin.ext h))

theorem isBestArm_of_sorted : IsBestArm μ 0 :=
  fun _ ha => lt_of_le_of_lt (le_second sorted ha) top

/-- The second-best arm is the nearest to the best in divergence. -/
theorem isLeast_d_of_sorted (hμ : IsModel F μ) :
    IsLeast ((fun a => F.d (μ 0) (μ a)) '' {a | a ≠ 0}) (F.d (μ 0) (μ 1)) := by
  refine ⟨⟨1, by simp, rfl⟩, ?_⟩
  rintro _ ⟨a, ha, rfl⟩
  by_cases tie : μ a = μ 1
  · simp [tie]
  · exact le_of_lt (F.d_lt_d_of_lt_of_le (hμ 1) (hμ a) (lt_of_le_of_ne (le_second sorted ha) tie)
      (le_of_lt top))

end BestArm
