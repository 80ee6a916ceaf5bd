module

public import Formal.Foundation.Linear.NormedSpace
public import Formal.Foundation.Real.Rational

/-!
# Separable and finite-dimensional spaces

The rational combinations of a finite spanning family are dense (`FiniteDimensional.separable`).
-/

@[expose] public section

namespace Formal

variable {ℝ V : Type} [Reals ℝ] [NormedSpace ℝ V]

variable (V) in
/-- Some sequence is dense in `V`. -/
def Separable : Prop := ∃ u : Nat → V, ∀ x, ∀ δ : ℝ, 0 < δ → ∃ k, ‖x - u k‖ < δ

variable (V) in
/-- Finitely many vectors span `V`. -/
def FiniteDimensional : Prop :=
  ∃ (n : Nat) (b : Fin n → V), ∀ x, ∃ c : Fin n → ℝ, x = ∑ i, c i • b i

private theorem exists_dense_line (v : V) :
    ∃ u : Nat → V, ∀ c δ : ℝ, 0 < δ → ∃ k, ‖c • v - u k‖ < δ := by
  refine ⟨fun k => (nthRat k : ℝ) • v, fun c δ hδ => ?_⟩
  obtain ⟨k, near⟩ := exists_nthRat_near c (δ := δ / (‖v‖ + 1)) (by sign)
  refine ⟨k, ?_⟩
  rw [norm_smul_sub_smul, mul_comm, abs_sub_comm]
  exact mul_lt_of_lt_div (norm_nonneg v) (abs_nonneg _) near

private theorem exists_dense_span {n : Nat} (b : Fin n → V) :
    ∃ u : Nat → V, ∀ (c : Fin n → ℝ) (δ : ℝ), 0 < δ → ∃ k, ‖∑ i, c i • b i - u k‖ < δ := by
  induction n with
  | zero => exact ⟨fun _ => 0, fun _ _ hδ => ⟨0, lt_of_le_of_lt (le_of_eq (norm_sub_self 0)) hδ⟩⟩
  | succ n ih =>
    obtain ⟨u, hu⟩ := ih fun i => b i.castSucc
    obtain ⟨v, hv⟩ := exists_dense_line (b (.last n))
    refine ⟨interleave fun i j => u i + v j, fun c δ hδ => ?_⟩
    obtain ⟨i, hi⟩ := hu (fun i => c i.castSucc) _ (half_pos hδ)
    obtain ⟨j, hj⟩ := hv (c (.last n)) _ (half_pos hδ)
    obtain ⟨k, hk⟩ := exists_interleave_eq (fun i j => u i + v j) i j
    refine ⟨k, lt_of_le_of_lt
      (norm_sub_le_add _ (∑ i : Fin n, c i.castSucc • b i.castSucc + v j) _) ?_⟩
    rw [hk, sum, norm_add_sub_add_left, AddGroup.add_comm _ (v j),
      AddGroup.add_comm _ (v j), norm_add_sub_add_left]
    exact add_lt_of_lt_half hj hi

/-- A space of finite dimension is separable. -/
theorem FiniteDimensional.separable (h : FiniteDimensional V) : Separable V := by
  obtain ⟨n, b, spans⟩ := h
  obtain ⟨u, dense⟩ := exists_dense_span b
  refine ⟨u, fun x => ?_⟩
  obtain ⟨c, rfl⟩ := spans x
  exact dense c

end Formal
