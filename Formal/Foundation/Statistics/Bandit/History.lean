module

public import Formal.Foundation.Statistics.Bandit.Defs

/-!
# Histories

How counts and totals change with a draw, and that they are measurable.
-/

@[expose] public section

namespace Formal.Bandit

open Set

variable {ℝ : Type} {K t : Nat}

/-- Induction on a history, one draw at a time. -/
theorem History.induction {P : (t : Nat) → History ℝ K t → Prop} (empty : ∀ h, P 0 h)
    (cons : ∀ t h a x, P t h → P (t + 1) (Fin.cons (a, x) h)) : ∀ t h, P t h
  | 0, h => empty h
  | t + 1, h => by
    rw [← Fin.cons_self_tail h]
    exact cons t _ _ _ (induction empty cons t _)

@[simp] theorem earlier_cons (z : Fin K × ℝ) (h : History ℝ K t) : earlier (Fin.cons z h) = h :=
  funext fun _ => Fin.cons_succ ..

@[simp] theorem count_empty (h : History ℝ K 0) (a : Fin K) : count h a = 0 := rfl

theorem count_cons (a b : Fin K) (x : ℝ) (h : History ℝ K t) :
    count (Fin.cons (a, x) h) b = count h b + if a = b then 1 else 0 := by
  rw [count, sum_succ, Nat.add_comm]
  rfl

@[simp] theorem neverBefore_cons {B : (t : Nat) → History ℝ K t → Prop} {z : Fin K × ℝ}
    {h : History ℝ K t} : NeverBefore B (t + 1) (Fin.cons z h) ↔ NeverBefore B t h ∧ ¬B t h := by
  rw [NeverBefore, earlier_cons]

/-- Two arms have at most `t` draws between them. -/
theorem count_add_count_le {a b : Fin K} (distinct : a ≠ b) (h : History ℝ K t) :
    count h a + count h b ≤ t := by
  induction t, h using History.induction with
  | empty h => exact Nat.le_refl 0
  | cons t h c x ih =>
    rw [count_cons, count_cons]
    by_cases first : c = a
    · rw [if_pos first, if_neg (first ▸ distinct), Nat.add_right_comm]
      exact Nat.succ_le_succ (ih ..)
    · rw [if_neg first, ← Nat.add_assoc]
      exact Nat.add_le_add (ih ..) (by split <;> decide)

variable [Reals ℝ]

@[simp] theorem total_empty (h : History ℝ K 0) (a : Fin K) : total h a = 0 := rfl

theorem total_cons (a b : Fin K) (x : ℝ) (h : History ℝ K t) :
    total (Fin.cons (a, x) h) b = total h b + if a = b then x else 0 := by
  rw [total, sum_succ, add_comm]
  rfl

theorem total_eq_zero {h : History ℝ K t} {a : Fin K} (unseen : count h a = 0) : total h a = 0 := by
  induction t, h using History.induction with
  | empty h => rfl
  | cons t h b x ih =>
    rw [count_cons] at unseen
    have other : b ≠ a := fun same => by simp [same] at unseen
    rw [total_cons, ih (Nat.eq_zero_of_add_eq_zero_right unseen), if_neg other, add_zero]

/-! ## Measurability -/

theorem measurable_earlier : Measurable (earlier : History ℝ K (t + 1) → _) :=
  measurable_pi fun _ => measurable_pi_apply _

/-- A history with one more draw of `a`, as a function of the history and the reward. -/
theorem measurable_cons (a : Fin K) :
    Measurable fun p : History ℝ K t × ℝ => Fin.cons (a, p.2) p.1 :=
  (measurable_const.prodMk measurable_snd).finCons measurable_fst

theorem measurable_cons_reward (a : Fin K) (h : History ℝ K t) :
    Measurable fun x : ℝ => Fin.cons (a, x) h :=
  (measurable_const.prodMk measurable_id).finCons measurable_const

theorem measurableSet_arm (i : Fin t) (p : Fin K → Prop) :
    MeasurableSet {h : History ℝ K t | p (h i).1} :=
  (measurable_pi_apply i).fst.measurableSet_fin p

theorem measurable_total (a : Fin K) : Measurable fun h : History ℝ K t => total h a :=
  .sum fun i => .ite (measurableSet_arm i (· = a)) (measurable_pi_apply i).snd measurable_const

theorem measurableSet_count (a : Fin K) (p : Nat → Prop) :
    MeasurableSet {h : History ℝ K t | p (count h a)} := by
  induction t generalizing p with
  | zero => exact .const (p 0)
  | succ t ih =>
    have newest := measurableSet_arm (ℝ := ℝ) (0 : Fin (t + 1)) (· = a)
    refine ((newest.and (measurable_earlier (ih fun n => p (n + 1)))).or
      (newest.not.and (measurable_earlier (ih p)))).congr fun h => ?_
    have split : count h a = count (earlier h) a + if (h 0).1 = a then 1 else 0 :=
      (congrArg (count · a) (Fin.cons_self_tail h).symm).trans (count_cons ..)
    change (_ ∧ p (count (earlier h) a + 1)) ∨ (_ ∧ p (count (earlier h) a)) ↔ p (count h a)
    by_cases drawn : (h 0).1 = a <;> simp [split, drawn]

/-- A condition that is measurable for each value of a count. -/
theorem measurableSet_of_count (a : Fin K) {p : Nat → History ℝ K t → Prop}
    (hp : ∀ n, MeasurableSet {h | p n h}) : MeasurableSet {h | p (count h a) h} :=
  .of_nat (fun n => measurableSet_count a (· = n)) hp

/-- A function that is measurable for each value of a count. -/
theorem measurable_of_count {β : Type} [MeasurableSpace β] (a : Fin K)
    {f : Nat → History ℝ K t → β} (hf : ∀ n, Measurable (f n)) :
    Measurable fun h => f (count h a) h :=
  fun s hs => measurableSet_of_count a (p := fun n h => f n h ∈ s) fun n => hf n hs

theorem measurable_count (a : Fin K) : Measurable fun h : History ℝ K t => (count h a : ℝ) :=
  measurable_of_count a (f := fun n _ => (n : ℝ)) fun _ => measurable_const

theorem measurableSet_neverBefore {B : (t : Nat) → History ℝ K t → Prop}
    (hB : ∀ t, MeasurableSet {h | B t h}) : ∀ t, MeasurableSet {h | NeverBefore B t h}
  | 0 => .univ
  | t + 1 => measurable_earlier ((measurableSet_neverBefore hB t).and (hB t).not)

end Formal.Bandit
