module

public import Formal.QuasiNewton.Defs

/-!
# Running the algorithms

Vectors are functions, so the definitions recompute an entry each time that it is read, at a cost
exponential in the number of updates. The forms here keep each result in an array. They are proved
equal to the definitions, and code that imports this module is compiled to them.
-/

@[expose] public section

namespace QuasiNewton

open Formal

variable {K : Type} [OrderedField K] {n N : Nat}

/-- The vector whose coordinates are stored in `v`. -/
@[noinline] def loadVector (v : Vector K n) : Fin n → K := fun i => v[i]

/-- The matrix whose rows are stored in `T`. -/
@[noinline] def loadMatrix (T : Vector (Vector K n) n) : Matrix n K := .of fun i j => T[i][j]

/-- The rows of a matrix, computed once. -/
def storeMatrix (A : Matrix n K) : Vector (Vector K n) n := .ofFn fun i => .ofFn (A i)

omit [OrderedField K] in
@[simp] theorem loadVector_ofFn (v : Fin n → K) : loadVector (.ofFn v) = v :=
  funext fun _ => by simp [loadVector]

omit [OrderedField K] in
@[simp] theorem loadMatrix_storeMatrix (A : Matrix n K) : loadMatrix (storeMatrix A) = A :=
  Matrix.ext fun _ _ => by simp [loadMatrix, storeMatrix]

/-- `inverseMatrix`, as an array of rows. -/
def inverseTable (M : Nat) (s y : Nat → Fin n → K) (t : Nat) : Nat → Vector (Vector K n) n
  | 0 => storeMatrix (inverseMatrix M s y t 0)
  | i + 1 => storeMatrix (bfgsUpdate (loadMatrix (inverseTable M s y t i))
      (loadVector (.ofFn (s (storedPair M t i)))) (loadVector (.ofFn (y (storedPair M t i)))))

/-- `inverseHessian`, computed through arrays. -/
def inverseHessianFast (M : Nat) (s y : Nat → Fin n → K) (t : Nat) : Matrix n K :=
  loadMatrix (inverseTable M s y t (min t M))

theorem loadMatrix_inverseTable (M : Nat) (s y : Nat → Fin n → K) (t i : Nat) :
    loadMatrix (inverseTable M s y t i) = inverseMatrix M s y t i := by
  induction i <;> simp [inverseTable, inverseMatrix, *]

@[csimp] theorem inverseHessian_eq_fast : @inverseHessian = @inverseHessianFast := by
  funext K _ n M s y t
  exact (loadMatrix_inverseTable M s y t _).symm

namespace SQN

variable (A : SQN K n N) (ω : History N)

/-- The point `j` of a stored run, or the starting point if there is none. -/
@[noinline] def loadRun (T : Array (Vector K n)) (j : Nat) : Fin n → K :=
  match T[j]? with
  | some v => loadVector v
  | none => A.start

/-- `matrix`, as an array of rows. -/
def matrixTable (w : Nat → Fin n → K) (k : Nat) : Vector (Vector K n) n :=
  if k ≤ 2 * A.L then storeMatrix 1
  else inverseTable A.M (A.s w) (A.y ω w) (A.newestPair k) (min (A.newestPair k) A.M)

/-- `step`, as an array. -/
def stepTable (w : Nat → Fin n → K) (k : Nat) : Vector K n :=
  .ofFn (w k - (A.β / k) • loadMatrix (A.matrixTable ω w k) *ᵥ
    loadVector (.ofFn (A.batchGradient (ω.S k) (w k))))

/-- `run`, as an array: the entries `1, …, k + 1` are the iterates. -/
def runTable : Nat → Array (Vector K n)
  | 0 => #[.ofFn A.start, .ofFn A.start]
  | k + 1 =>
    let T := runTable k
    T.push (A.stepTable ω (A.loadRun T) (k + 1))

/-- `iterate`, computed through arrays. -/
def iterateFast (k : Nat) : Fin n → K := A.loadRun (A.runTable ω (k - 1)) k

/-- `expectation`, with one run for each history. -/
def expectationFast (φ : (Fin n → K) → K) (k : Nat) : K :=
  average (A.histories N k) fun ω => φ (A.loadRun (A.runTable ω (k - 1)) k)

theorem loadMatrix_matrixTable (w : Nat → Fin n → K) (k : Nat) :
    loadMatrix (A.matrixTable ω w k) = A.matrix ω w k := by
  rw [matrixTable, matrix, apply_ite loadMatrix, loadMatrix_storeMatrix, loadMatrix_inverseTable,
    inverseHessian]

private theorem size_runTable (k : Nat) : (A.runTable ω k).size = k + 2 := by
  induction k <;> simp [runTable, *]

theorem loadRun_runTable (k : Nat) : A.loadRun (A.runTable ω k) = A.run ω k := by
  induction k with
  | zero => exact funext fun | 0 | 1 | _ + 2 => by simp [loadRun, runTable, run]
  | succ k ih =>
    funext j
    rw [run, ← ih, runTable, loadRun, Array.getElem?_push, size_runTable, update]
    by_cases last : j = k + 2
    · simp [last, stepTable, step, loadMatrix_matrixTable]
    · simp only [last, if_false, loadRun]

@[csimp] theorem iterate_eq_fast : @iterate = @iterateFast := by
  funext K _ n N A ω k
  rw [iterateFast, loadRun_runTable, iterate]

@[csimp] theorem expectation_eq_fast : @expectation = @expectationFast := by
  funext K _ n N A φ k
  simp only [expectationFast, loadRun_runTable, expectation, iterate]

end SQN

end QuasiNewton
