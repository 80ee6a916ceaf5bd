module

/-!
# A double sequence as one sequence

`interleave u` runs through all the `u m n`. So the tuples of natural numbers are countable.
-/

@[expose] public section

namespace Formal

variable {α : Type}

/-- The sequence `u 0` at the even places, and the rest of `u`, interleaved, at the odd ones. -/
def interleave (u : Nat → Nat → α) (k : Nat) : α :=
  if k % 2 = 0 then u 0 (k / 2) else interleave (fun m => u (m + 1)) (k / 2)

theorem interleave_even (u : Nat → Nat → α) (k : Nat) : interleave u (2 * k) = u 0 k := by
  rw [interleave]
  simp

theorem interleave_odd (u : Nat → Nat → α) (k : Nat) :
    interleave u (2 * k + 1) = interleave (fun m => u (m + 1)) k := by
  rw [interleave, Nat.mul_add_mod, if_neg (by decide), Nat.mul_add_div Nat.two_pos]
  rfl

theorem exists_interleave_eq (u : Nat → Nat → α) (m n : Nat) : ∃ k, interleave u k = u m n := by
  induction m generalizing u with
  | zero => exact ⟨2 * n, interleave_even u n⟩
  | succ m ih =>
    obtain ⟨k, hk⟩ := ih fun m => u (m + 1)
    exact ⟨2 * k + 1, (interleave_odd u k).trans hk⟩

/-- The tuples of natural numbers can be listed in a sequence. -/
theorem exists_seq_tuples (n : Nat) : ∃ e : Nat → Fin n → Nat, ∀ t, ∃ k, e k = t := by
  induction n with
  | zero => exact ⟨fun _ _ => 0, fun _ => ⟨0, funext fun i => i.elim0⟩⟩
  | succ n ih =>
    obtain ⟨e, onto⟩ := ih
    let joined (a k : Nat) : Fin (n + 1) → Nat := Fin.cases a (e k)
    refine ⟨interleave joined, fun t => ?_⟩
    obtain ⟨l, hl⟩ := onto fun i => t i.succ
    obtain ⟨k, hk⟩ := exists_interleave_eq joined (t 0) l
    exact ⟨k, hk.trans (funext (Fin.cases rfl (congrFun hl)))⟩

end Formal
