module

public import Formal.Foundation.Statistics.BinomialTail

/-!
# Binomial endpoints that are rational numbers

`upperCheck`, for a level and an endpoint that are given as rationals.
-/

@[expose] public section

namespace Formal

/-- Whether `u` is shown to be an upper endpoint at the level `a`, for `k` errors in `n`. -/
def isUpperEndpoint (n k : Nat) (a u : Rat) (fuel : Nat) : Bool :=
  0 ≤ a.num && 0 ≤ u.num && upperCheck n k a.num.toNat a.den u.num.toNat u.den fuel

variable {K : Type} [OrderedField K]

private theorem ratCast_eq {q : Rat} (h : 0 ≤ q.num) :
    (ratCast q : K) = (q.num.toNat : K) / q.den := by
  rw [ratCast, ← intCast_natCast (n := q.num.toNat), Int.toNat_of_nonneg h]

/-- What `isUpperEndpoint` accepts is an upper endpoint, for no more errors than examples. -/
theorem isUpperEndpoint_sound {n k fuel : Nat} {a u : Rat}
    (accepted : isUpperEndpoint n k a u fuel = true) :
    UpperOK n k (ratCast a : K) (ratCast u) := by
  simp only [isUpperEndpoint, Bool.and_eq_true, decide_eq_true_eq] at accepted
  rw [ratCast_eq accepted.1.1, ratCast_eq accepted.1.2]
  exact upperCheck_sound accepted.2

end Formal
