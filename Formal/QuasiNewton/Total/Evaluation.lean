module

public import Formal.QuasiNewton.Evaluation
public import Formal.QuasiNewton.Total.Defs

/-!
# Running the total form

As in `Formal.QuasiNewton.Evaluation`, each result is kept in an array. These forms are proved equal
to the definitions, and code that imports this module is compiled to them.
-/

@[expose] public section

namespace QuasiNewton

open Formal

variable {K : Type} [OrderedField K] {n N : Nat}

/-- `inverseMatrixTotal`, as an array of rows. -/
def inverseTableTotal (M : Nat) (s y : Nat → Fin n → K) (t : Nat) : Nat → Vector (Vector K n) n
  | 0 => storeMatrix (inverseMatrixTotal M s y t 0)
  | i + 1 => storeMatrix (bfgsUpdate (loadMatrix (inverseTableTotal M s y t i))
      (loadVector (.ofFn (s (storedPair M t i)))) (loadVector (.ofFn (y (storedPair M t i)))))

private theorem loadMatrix_inverseTableTotal (M : Nat) (s y : Nat → Fin n → K) (t i : Nat) :
    loadMatrix (inverseTableTotal M s y t i) = inverseMatrixTotal M s y t i := by
  induction i <;> simp [inverseTableTotal, inverseMatrixTotal, *]

namespace SQN

variable (A : SQN K n N) (ω : History N)

/-- `stepTotal`, as an array. -/
def stepTableTotal (w : Nat → Fin n → K) (k : Nat) : Vector K n :=
  let H := if k ≤ 2 * A.L then storeMatrix 1
    else inverseTableTotal A.M (A.s w) (A.y ω w) (A.newestPair k) (min (A.newestPair k) A.M)
  .ofFn (w k - (A.β / k) • loadMatrix H *ᵥ loadVector (.ofFn (A.batchGradient (ω.S k) (w k))))

/-- `runTotal`, as an array: the entries `1, …, k + 1` are the iterates. -/
def runTableTotal : Nat → Array (Vector K n)
  | 0 => #[.ofFn A.start, .ofFn A.start]
  | k + 1 =>
    let T := runTableTotal k
    T.push (A.stepTableTotal ω (A.loadRun T) (k + 1))

/-- `iterateTotal`, computed through arrays. -/
def iterateTotalFast (k : Nat) : Fin n → K := A.loadRun (A.runTableTotal ω (k - 1)) k

/-- `expectationTotal`, with one run for each history. -/
def expectationTotalFast (φ : (Fin n → K) → K) (k : Nat) : K :=
  average (A.histories N k) fun ω => φ (A.loadRun (A.runTableTotal ω (k - 1)) k)

private theorem size_runTableTotal (k : Nat) : (A.runTableTotal ω k).size = k + 2 := by
  induction k <;> simp [runTableTotal, *]

/-- The array holds the run. -/
theorem loadRun_runTableTotal (k : Nat) : A.loadRun (A.runTableTotal ω k) = A.runTotal ω k := by
  induction k with
  | zero => exact funext fun | 0 | 1 | _ + 2 => by simp [loadRun, runTableTotal, runTotal]
  | succ k ih =>
    funext j
    rw [runTotal, ← ih, runTableTotal, loadRun, Array.getElem?_push, size_runTableTotal, update]
    by_cases last : j = k + 2
    · simp [last, stepTableTotal, stepTotal, matrixTotal, apply_ite loadMatrix,
        loadMatrix_inverseTableTotal]
    · simp only [last, if_false, loadRun]

@[csimp] theorem iterateTotal_eq_fast : @iterateTotal = @iterateTotalFast := by
  funext K _ n N A ω k
  rw [iterateTotalFast, loadRun_runTableTotal, iterateTotal]

@[csimp] theorem expectationTotal_eq_fast : @expectationTotal = @expectationTotalFast := by
  funext K _ n N A φ k
  simp only [expectationTotalFast, loadRun_runTableTotal, expectationTotal, iterateTotal]

end SQN

end QuasiNewton
