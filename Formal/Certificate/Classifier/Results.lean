module

public import Formal.Certificate.Classifier.Checker
public import Formal.Certificate.Classifier.Coverage

/-!
# Certificate: the risk of a classifier that was trained on the same rows

`formal certify classifier` bounds the true risk of a linear classifier with no held-out data. The
bounds hold for all linear classifiers at once, which makes them wide.
-/

@[expose] public section

namespace Formal.Certificate.Classifier

open Tactic

variable {ℝ : Type} [Reals ℝ] {M : Linear}

/-- **Soundness** (of the classifier certificate). If the checker accepts the summaries of the
blocks, the bound is one that the procedure may print, and the procedure has the stated confidence.

Witness: `hundred_rows`. -/
theorem sound {T : Table} {bound : Option Rat} {confidence lower upper : Rat}
    {values : List (Tally × Tally)} (h : Hint) (summaries : Summaries (summary h) T.blocks values)
    (accepted : Accepts h T (unscaled M) bound confidence lower upper values) :
    Claim ℝ T.rows M bound confidence lower upper := by
  obtain rfl : T.blocks.map (summary h) = values := summaries
  obtain ⟨scorer, nonempty, level, empty, positive, shown⟩ := accepted
  simp only [← ratCast_lt (K := ℝ), ratCast_zero, ratCast_one] at level
  simp only [← T.length_rows, List.map_map] at nonempty shown
  refine ⟨empty, ?_, fun P _ bounded => ?_⟩
  · obtain large | vc | ⟨R, rfl, radius⟩ := shown
    · exact .inl (by rwa [← ratCast_one, ratCast_le])
    · have above := vc.sound (ℝ := ℝ) scorer
      cases bound <;>
        simp only [Option.isSome, if_true, Bool.false_eq_true, if_false, ratCast_div, ratCast_sub,
          ratCast_ofNat] at above
      · exact .inr above
      · exact .inr (.inl above)
    · have above := radius.sound (ℝ := ℝ) scorer (positive R rfl)
      simp only [ratCast_div, ratCast_sub, ratCast_ofNat] at above
      exact .inr (.inr above)
  · have covers := coverage P (δ := (1 - confidence : ℝ)) (by linarith only [level.2])
      (by linarith only [level.1]) nonempty positive bounded
    rwa [show 1 - (1 - confidence) = (confidence : ℝ) by ring] at covers

/-- **Scaling** (keeps a classifier linear). A model and its unscaled form, which the claim is
about, give every row the same margin.

Witness: `hundred_rows`. -/
theorem margin_unscaled (complete : M.weights.length = M.features) (row : List Rat) :
    (unscaled M).margin ℝ row = M.margin ℝ row := by
  have reindex {m n : Nat} (same : m = n) (f : Fin m → ℝ) :
      sum f = ∑ j : Fin n, f (j.cast same.symm) := by subst same; rfl
  have intercept : ((unscaled M).intercept : ℝ) =
      M.intercept - ∑ j, M.vector ℝ j * M.scalings[j].factor * M.scalings[j].center := by
    rw [unscaled, ratCast_sub]
    exact congrArg _ (cast_list_sum ratCast ratCast_zero ratCast_add (by simp [complete])
      fun j => by simp [Linear.vector, complete, ratCast_mul])
  have product : (unscaled M).vector ℝ ⬝ᵥ (unscaled M).point ℝ row = M.vector ℝ ⬝ᵥ M.point ℝ row +
      ∑ j, M.vector ℝ j * M.scalings[j].factor * M.scalings[j].center := by
    rw [dot, dot, reindex (m := (unscaled M).features) (n := M.features) (List.length_map _),
      ← sum_add_distrib]
    refine sum_congr fun j => ?_
    have same (h : M.features = (unscaled M).features) : (j.cast h).val = j := rfl
    simp only [Linear.vector, Linear.point, Fin.getElem_fin, same]
    simp [unscaled, complete, ratCast_mul, ratCast_sub]
    ring
  rw [Linear.margin, Linear.margin, intercept, product]
  ring

end Formal.Certificate.Classifier
