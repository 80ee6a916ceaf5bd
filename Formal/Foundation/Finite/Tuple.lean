module

/-!
# Tuples

A tuple is a function on `Fin n`. This file puts an entry in front of a tuple, and lists all the
tuples over an alphabet.
-/

@[expose] public section

namespace Formal

variable {α : Type _} {n : Nat}

/-- The tuple that starts with `a` and goes on with `x`. -/
def Fin.cons (a : α) (x : Fin n → α) : Fin (n + 1) → α := Fin.cases a x

@[simp] theorem Fin.cons_zero (a : α) (x : Fin n → α) : Fin.cons a x 0 = a := rfl

@[simp] theorem Fin.cons_succ (a : α) (x : Fin n → α) (i : Fin n) : Fin.cons a x i.succ = x i := rfl

theorem Fin.cons_self_tail (x : Fin (n + 1) → α) : Fin.cons (x 0) (fun i => x i.succ) = x :=
  funext (Fin.cases rfl fun _ => rfl)

/-- All tuples of length `n` with entries in `l`. -/
def tuples (l : List α) : (n : Nat) → List (Fin n → α)
  | 0 => [Fin.elim0]
  | n + 1 => l.flatMap fun a => (tuples l n).map (Fin.cons a)

theorem mem_tuples {l : List α} {x : Fin n → α} (h : ∀ i, x i ∈ l) : x ∈ tuples l n := by
  induction n with
  | zero => exact List.mem_singleton.2 (funext fun i => i.elim0)
  | succ n ih =>
    exact List.mem_flatMap.2 ⟨x 0, h 0, List.mem_map.2 ⟨_, ih fun _ => h _, Fin.cons_self_tail x⟩⟩

theorem length_tuples (l : List α) (n : Nat) : (tuples l n).length = l.length ^ n := by
  induction n with
  | zero => rfl
  | succ n ih => simp [tuples, ih, List.map_const', Nat.pow_succ, Nat.mul_comm]

theorem nodup_tuples {l : List α} (h : l.Nodup) (n : Nat) : (tuples l n).Nodup := by
  induction n with
  | zero => simp [tuples]
  | succ n ih =>
    refine List.pairwise_flatMap.2 ⟨fun a _ => ?_, h.imp fun differ => ?_⟩
    · exact ih.map _ fun x y differ same => differ (funext fun i => congrFun same i.succ)
    · simp only [List.forall_mem_map]
      exact fun _ _ _ _ same => differ (congrFun same 0)

end Formal
