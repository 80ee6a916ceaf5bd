module

public import Formal.Foundation.Calculus.Log
public import Formal.Foundation.Calculus.Tactic
public import Formal.Foundation.Probability.Signs
public import Formal.Foundation.Real.Supremum

/-!
# Rademacher averages

`rademacher d` says how well a family of vectors `d k` can follow random signs. It is small for a
family of few vectors (`rademacher_le_log`), and large for one that takes every pattern of `0` and
`1` at many positions (`le_rademacher_of_shatters`).
-/

@[expose] public section

namespace Formal

open Tactic
open scoped NatExponent

variable {ℝ ι : Type} [Reals ℝ] {m : Nat} {c : ℝ} {d : ι → Fin m → ℝ}

/-- The mean, over all signs, of the largest signed sum in the family. It is not divided by `m`. -/
noncomputable def rademacher (d : ι → Fin m → ℝ) : ℝ :=
  average (signs m) fun σ => supremum fun k => signedSum σ (d k)

/-! ## Signed sums -/

/-- A sum of `m` terms of size at most `c`. -/
theorem abs_sum_le_mul {u : Fin m → ℝ} (small : ∀ i, |u i| ≤ c) : |∑ i, u i| ≤ m * c :=
  le_trans (abs_sum_le_sum_abs u) (le_trans (sum_le_sum small) (le_of_eq (sum_const c)))

/-- Signs do not change that bound. -/
theorem abs_signedSum_le {u : Fin m → ℝ} (small : ∀ i, |u i| ≤ c) (σ : Fin m → Bool) :
    |signedSum σ u| ≤ m * c :=
  abs_sum_le_mul fun i => by split <;> simp only [abs_neg, small]

/-- A signed sum is homogeneous. -/
theorem signedSum_const_mul (σ : Fin m → Bool) (t : ℝ) (u : Fin m → ℝ) :
    signedSum σ (fun i => t * u i) = t * signedSum σ u := by
  simp only [signedSum, mul_sum]
  exact sum_congr fun i => by split <;> simp only [mul_neg]

/-- Each member of a bounded family is below the largest. -/
theorem signedSum_le_supremum (small : ∀ k i, |d k i| ≤ c) (σ : Fin m → Bool) (k : ι) :
    signedSum σ (d k) ≤ supremum fun k => signedSum σ (d k) :=
  le_supremum (u := fun k => signedSum σ (d k))
    (fun k => (abs_le.1 (abs_signedSum_le (small k) σ)).2) k

/-- An average over signs, by the first sign. -/
theorem average_signs_succ (g : (Fin (m + 1) → Bool) → ℝ) : average (signs (m + 1)) g =
    average (signs m) fun σ => (g (Fin.cons false σ) + g (Fin.cons true σ)) / 2 := by
  simp only [signs, tuples, average_flatMap_map, div_eq_mul_inv, mul_comm _ (2 : ℝ)⁻¹,
    average_const_mul, average_add]
  rw [average]
  simp
  ring

/-- Reversing some of the signs keeps their law. -/
theorem average_signs_xor (τ : Fin m → Bool) (g : (Fin m → Bool) → ℝ) :
    average (signs m) (fun σ => g fun i => σ i ^^ τ i) = average (signs m) g := by
  induction m with
  | zero => exact average_congr fun σ _ => congrArg g (funext fun i => i.elim0)
  | succ m ih =>
    have split (b : Bool) (σ : Fin m → Bool) :
        (fun i => Fin.cons b σ i ^^ τ i) = Fin.cons (b ^^ τ 0) fun i => σ i ^^ τ i.succ :=
      funext (Fin.cases rfl fun _ => rfl)
    rw [average_signs_succ, average_signs_succ g, ← ih (fun i => τ i.succ)
      fun σ => (g (Fin.cons false σ) + g (Fin.cons true σ)) / 2]
    refine average_congr fun σ _ => ?_
    rw [split, split]
    cases τ 0 <;> simp [add_comm]

/-- The mean square of a signed sum. -/
private theorem average_signedSum_sq (u : Fin m → ℝ) :
    average (signs m) (fun σ => signedSum σ u ^ 2) = ∑ i, u i ^ 2 := by
  induction m with
  | zero => simp [signs, tuples, signedSum, pow_two]
  | succ m ih =>
    rw [average_signs_succ, sum_succ, ← ih, ← average_const (signs_ne_nil m) (u 0 ^ 2),
      ← average_add]
    refine average_congr fun σ _ => ?_
    simp only [signedSum_cons, if_true, Bool.false_eq_true, if_false]
    ring

/-- The mean size of a signed sum. -/
theorem average_abs_signedSum_le (u : Fin m → ℝ) :
    average (signs m) (fun σ => |signedSum σ u|) ≤ sqrt (∑ i, u i ^ 2) :=
  le_sqrt_of_sq_le (by
    simpa only [sq_abs, average_signedSum_sq] using sq_average_le (signs m) (|signedSum · u|))

/-! ## Bounds -/

/-- The differences of two families follow the signs no better than the two together. -/
theorem rademacher_sub_le [Nonempty ι] {e : ι → Fin m → ℝ} (hd : ∀ k i, |d k i| ≤ c)
    (he : ∀ k i, |e k i| ≤ c) :
    rademacher (fun k i => d k i - e k i) ≤ rademacher d + rademacher e := by
  rw [rademacher, rademacher, rademacher,
    ← average_signs_xor (fun _ => true) fun σ => supremum fun k => signedSum σ (e k), ← average_add]
  refine average_le_average fun σ _ => supremum_le fun k => le_trans (le_of_eq ?_)
    (add_le_add (signedSum_le_supremum hd σ k) (signedSum_le_supremum he _ k))
  simp only [signedSum, ← sum_add_distrib]
  exact sum_congr fun i => by by_cases sign : σ i <;> simp [sign] <;> ring

/-- Massart's lemma: a family that takes few values has a small average. -/
theorem rademacher_le_log [nonempty : Nonempty ι] {l : List (Fin m → ℝ)} (mem : ∀ k, d k ∈ l)
    (small : ∀ v ∈ l, ∀ i, |v i| ≤ c) {t : ℝ} (ht : 0 < t) :
    t * rademacher d ≤ log (l.length : ℝ) + m * (t * c) ^ 2 / 2 := by
  have count : (0 : ℝ) < l.length :=
    nonempty.elim fun k => natCast_pos (List.length_pos_of_mem (mem k))
  let total (σ : Fin m → Bool) : ℝ := ∑ j, exp (signedSum σ fun i => t * l.get j i)
  generalize level : log (l.length : ℝ) + m * (t * c) ^ 2 / 2 = y
  have moment : average (signs m) total ≤ exp y := by
    rw [← level, exp_add, exp_log count]
    refine average_sum_exp_signedSum_le fun j i => ?_
    rw [abs_mul, abs_of_nonneg (le_of_lt ht)]
    exact mul_le_mul_of_nonneg_left (small _ (l.get_mem j) i) (le_of_lt ht)
  have tangent (σ : Fin m → Bool) :
      t * supremum (fun k => signedSum σ (d k)) ≤ y - 1 + exp (-y) * total σ := by
    rw [mul_comm, ← le_div_iff ht]
    refine supremum_le fun k => (le_div_iff ht).2 ?_
    obtain ⟨j, same⟩ := List.get_of_mem (mem k)
    have term : exp (signedSum σ fun i => t * l.get j i) ≤ total σ :=
      single_le_sum (f := fun j => exp (signedSum σ fun i => t * l.get j i))
        (fun _ => exp_nonneg _) j
    rw [same, signedSum_const_mul] at term
    have scaled := mul_le_mul_of_nonneg_left term (exp_nonneg (-y))
    rw [← exp_add] at scaled
    deduce [scaled, add_one_le_exp (-y + t * signedSum σ (d k))]
  calc t * rademacher d ≤ average (signs m) fun σ => y - 1 + exp (-y) * total σ := by
        rw [rademacher, ← average_const_mul]
        exact average_le_average fun σ _ => tangent σ
    _ = y - 1 + exp (-y) * average (signs m) total := by
        rw [average_add, average_const (signs_ne_nil m), average_const_mul]
    _ ≤ y := by deduce [mul_le_mul_of_nonneg_left moment (exp_nonneg (-y)), exp_mul_exp_neg y]

/-- The mean of one signed term is half of what its own sign adds to it. -/
private theorem average_signed_term (i : Fin m) (u : (Fin m → Bool) → ℝ) {a : ℝ}
    (jump : ∀ σ, (if σ i then -1 else 1) * (u σ - u fun j => σ j ^^ decide (j = i)) = a) :
    average (signs m) (fun σ => if σ i then -u σ else u σ) = a / 2 := by
  have flipped := average_signs_xor (fun j => decide (j = i)) fun σ => if σ i then -u σ else u σ
  have both : average (signs m) (fun σ => (if σ i then -u σ else u σ) +
      if σ i ^^ decide (i = i) then -u fun j => σ j ^^ decide (j = i)
      else u fun j => σ j ^^ decide (j = i)) = a := by
    refine (average_congr fun σ _ => ?_).trans (average_const (signs_ne_nil m) a)
    rw [← jump σ]
    cases σ i <;> simp <;> ring
  rw [average_add, flipped] at both
  linarith only [both]

/-- A family that takes every pattern of `0` and `1` at `v` positions gains half at each. -/
theorem le_rademacher_of_shatters {v : Nat} {e : Fin v → Fin m} (injective : e.Injective)
    (small : ∀ k i, |d k i| ≤ c)
    (shatters : ∀ τ : Fin v → Bool, ∃ k, ∀ j, d k (e j) = if τ j then 0 else 1) :
    (v : ℝ) / 2 ≤ rademacher d := by
  choose pick follows using shatters
  let u (i : Fin m) (σ : Fin m → Bool) : ℝ := d (pick fun j => σ (e j)) i
  have term (i : Fin m) : average (signs m) (fun σ => if σ i then -u i σ else u i σ) =
      (∑ j, if i = e j then (1 : ℝ) else 0) / 2 := by
    refine average_signed_term i _ fun σ => ?_
    by_cases hit : ∃ j, e j = i
    · obtain ⟨j, rfl⟩ := hit
      rw [sum_eq_single j fun k differs => if_neg fun same => differs (injective same).symm]
      cases sign : σ (e j) <;> simp [u, follows, sign, neg_mul]
    · have missed (j : Fin v) : ¬e j = i := fun same => hit ⟨j, same⟩
      simp [u, missed, fun j => Ne.symm (missed j)]
  calc (v : ℝ) / 2 = (∑ i, ∑ j, if i = e j then (1 : ℝ) else 0) / 2 := by
        rw [sum_comm]
        simp [sum_const]
    _ = average (signs m) fun σ => signedSum σ (d (pick fun j => σ (e j))) := by
        rw [sum_div, ← sum_congr term]
        exact (average_sum _ _).symm
    _ ≤ rademacher d := average_le_average fun σ _ => signedSum_le_supremum small σ _

end Formal
