module

public import Formal.Foundation.Real.Limit
public import Formal.Foundation.Real.Rational

/-!
# There is only one complete ordered field

`Reals.transfer` sends `x` to the supremum, in the other field, of the rationals below `x`. A
rational sequence that converges to `x` converges to its transfer, so the laws of limits make the
map an isomorphism.
-/

@[expose] public section

namespace Formal.Reals

variable {A B : Type} [Reals A] [Reals B] {x y : A} {q : Rat}

/-- The number of `B` that cuts the rationals where `x` does. -/
noncomputable def transfer (x : A) : B := sSup (ratCast '' {q | ratCast q < x})

private theorem upper_of_lt (h : x < ratCast q) :
    ∀ b ∈ ratCast '' {p | ratCast p < x}, b ≤ (ratCast q : B) :=
  Set.forall_mem_image.2 fun _ hp => le_of_lt (ratCast_lt.2 (ratCast_lt.1 (lt_trans hp h)))

private theorem isLUB_transfer (x : A) :
    IsLUB (ratCast '' {q | ratCast q < x}) (transfer x : B) := by
  obtain ⟨p, -, below⟩ := exists_rat_btwn (x := x - 1) (y := x) (by deduce [*])
  obtain ⟨q, above, -⟩ := exists_rat_btwn (x := x) (y := x + 1) (by deduce [*])
  exact isLUB_sSup ⟨_, p, below, rfl⟩ ⟨_, upper_of_lt above⟩

private theorem le_transfer (h : ratCast q < x) : (ratCast q : B) ≤ transfer x :=
  (isLUB_transfer x).1 _ ⟨q, h, rfl⟩

private theorem transfer_le (h : x < ratCast q) : transfer x ≤ (ratCast q : B) :=
  (isLUB_transfer x).2 _ (upper_of_lt h)

private theorem exists_rat_tendsto (x : A) : ∃ u : Nat → Rat, Tendsto (ratCast <| u ·) x := by
  have pos (n : Nat) : (0 : A) < n + 1 := add_pos_of_nonneg_of_pos (natCast_nonneg n) zero_lt_one
  choose u near using fun n : Nat =>
    exists_rat_btwn (lt_add_of_pos_right x (div_pos zero_lt_one (pos n)))
  refine ⟨u, fun ε hε => (exists_nat_one_div_lt hε).imp fun N small n hn => ?_⟩
  have step := lt_of_le_of_lt
    (div_le_div_of_nonneg_left zero_le_one (pos N) (add_le_add (natCast_le.2 hn) (le_refl 1))) small
  have near := near n
  generalize (1 : A) / (n + 1) = δ at step near
  exact abs_lt.2 (by deduce [step, near])

private theorem tendsto_transfer {u : Nat → Rat} (h : Tendsto (ratCast <| u ·) x) :
    Tendsto (ratCast <| u ·) (transfer x : B) := by
  intro ε hε
  obtain ⟨r, pos, small⟩ := exists_rat_btwn (half_pos hε)
  have posA : (0 : A) < ratCast r := by
    rwa [← natCast_zero, ← ratCast_natCast, ratCast_lt] at pos ⊢
  refine (h _ posA).imp fun N near n hn => ?_
  have near := abs_lt.1 (near n hn)
  have above := transfer_le (B := B) (x := x) (q := u n + r) (by rw [ratCast_add]; deduce [near])
  have split (K : Type) [OrderedField K] : (ratCast (u n - r) : K) + ratCast r = ratCast (u n) := by
    rw [← ratCast_add, Rat.sub_add_cancel]
  have below := le_transfer (B := B) (x := x) (q := u n - r) (by deduce [near, split A])
  rw [ratCast_add] at above
  exact abs_lt.2 (by deduce [above, below, pos, small, split B])

theorem transfer_transfer (x : A) : transfer (transfer x : B) = x := by
  obtain ⟨u, hu⟩ := exists_rat_tendsto x
  exact (tendsto_transfer (tendsto_transfer (B := B) hu)).unique hu

theorem transfer_add (x y : A) : (transfer (x + y) : B) = transfer x + transfer y := by
  obtain ⟨u, hu⟩ := exists_rat_tendsto x
  obtain ⟨v, hv⟩ := exists_rat_tendsto y
  refine (tendsto_transfer (u := fun n => u n + v n) ?_).unique ?_ <;> simp only [ratCast_add]
  · exact hu.add hv
  · exact (tendsto_transfer hu).add (tendsto_transfer hv)

theorem transfer_mul (x y : A) : (transfer (x * y) : B) = transfer x * transfer y := by
  obtain ⟨u, hu⟩ := exists_rat_tendsto x
  obtain ⟨v, hv⟩ := exists_rat_tendsto y
  refine (tendsto_transfer (u := fun n => u n * v n) ?_).unique ?_ <;> simp only [ratCast_mul]
  · exact hu.mul hv
  · exact (tendsto_transfer hu).mul (tendsto_transfer hv)

theorem transfer_one : (transfer (1 : A) : B) = 1 := by
  have unit := transfer_mul (B := B) (1 : A) (transfer (1 : B))
  rwa [one_mul, transfer_transfer, mul_one, eq_comm] at unit

private theorem transfer_mono (h : x ≤ y) : (transfer x : B) ≤ transfer y :=
  (isLUB_transfer x).2 _ (Set.forall_mem_image.2 fun _ hq => le_transfer (lt_of_lt_of_le hq h))

theorem transfer_le_transfer : (transfer x : B) ≤ transfer y ↔ x ≤ y :=
  ⟨fun h => by simpa only [transfer_transfer] using transfer_mono (B := A) h, transfer_mono⟩

end Formal.Reals
