import Formal.Tactic
open Formal Formal.Tactic

/-! More goals of the kinds in `Habits.lean`. Where a tactic leaves a goal, `exact` or
`guard_target` says what it must leave. -/

set_option linter.unusedVariables false

variable {ℝ : Type} [Reals ℝ] (a b c d t : ℝ) (n m : Nat) (k l : Int) (p q : Rat) (f g : ℝ → ℝ)

example (h : b ≠ 0) : a / b * b = a := by field_simp
example (h : b < 0) : (a + b) / b = a * b⁻¹ + 1 := by field_simp
example (h : a ≠ 1) : (a ^ 2 - 1) / (a - 1) = a + 1 := by field_simp; ring
example (h : a ≠ b) : 1 / (a - b) + 1 / (b - a) = 0 := by field_simp
example : 1 / (1 + exp a) + exp a / (1 + exp a) = 1 := by field_simp
example (h : 0 < n) : (a + n * b) / n = a / n + b := by field_simp
example (h : ∀ x, f x ≠ 0) : f a / f a + 1 = 2 := by field_simp [h a]
example (hb : b ≠ 0) (h : a / b = c) : a = c * b := by field_simp at h; exact h
example (hb : 0 < b) (h : a + b ≤ c * b) : a / b + 1 ≤ c := by field_simp; exact h
example (hb : 0 < b) (h : a / b < 1 / 2) : 2 * a < b := by field_simp at h ⊢; linarith
example (hb : b ≠ 0) : exp (a * b / b) = exp a := by field_simp
example (hb : b ≠ 0) : exp (b * (a / b + 1)) = exp (a + b) := by field_simp
example (hb : 0 < b) : sqrt (2 / b * (b * a / 2)) = sqrt a := by field_simp
example (hq : 0 < q) : p / q - 1 = (p - q) / q := by field_simp

example (h : f (a + b) ≤ 1) : f (b + a) ≤ 1 := by ring_nf at h ⊢; exact h
example (h : f ((a + b) ^ 2) < 0) : f (b * b + a * (a + 2 * b)) < 0 := by ring_nf at *; exact h
example (h : a ≤ c) : a / 2 + b + 0.5 * a - b ≤ c := by ring_nf; exact h
example (h : a * 2 ≤ 3) : a + a ≤ 1 + 2 := by ring_nf; exact h
example (h : a ^ 2 - b ^ 2 = c) : (a - b) * (a + b) = c := by ring_nf at h ⊢; exact h
example (h : 0 < f (a / (2 * b))) : 0 < f (b⁻¹ * a / 2) := by ring_nf at h ⊢; exact h
example (h : f (1 / (a + b)) = c) : f (b + a)⁻¹ = c := by ring_nf at h ⊢; exact h
example : exp (a * (b + 1)) ≤ exp (a + b * a) := by ring_nf
example (h : f 0 = 1) : f (a * b - b * a) = 1 := by ring_nf; exact h
example (u : Fin n → ℝ) : ∑ i, (u i + 1) ^ 2 = ∑ i, (1 + u i * (2 + u i)) := by ring_nf
example (h : a ^ n * a ≤ 1) : a ^ (n + 1) ≤ 1 := by ring_nf at h ⊢; exact h
example (h : p * 3 < 1) : p + 2 * p < 1 := by ring_nf; exact h
example (u : Nat → ℝ) (h : 0 < u (n * (m + 1))) : 0 < u (n + m * n) := by ring_nf at h ⊢; exact h
example : (k + l) * (k - l) = k ^ 2 - l ^ 2 := by ring_nf

example (h : a + b = 3) (h' : a - b = 1) : a = 2 := by linear_combination (h + h') / 2
example (h : a = b) : b ^ 2 = a ^ 2 := by linear_combination -(a + b) * h
example (h : a = b) (h' : c = d) : a * c = b * d := by linear_combination h * c - (-b) * h'
example (h : ∀ x, f x = x) : f a + f 2 = a + 2 := by linear_combination h a + h 2
example (h : 3 * a = 1) : a = 1 / 3 := by linear_combination (1 / 3) * h
example (h : 0 ≤ a) : sqrt a ^ 4 = a ^ 2 := by linear_combination (sqrt a ^ 2 + a) * sq_sqrt h
example (h : k = 2 * l) : k ^ 2 = 4 * l ^ 2 := by linear_combination (k + 2 * l) * h
example (h : a ≤ b) (h' : c = d) : a * t ^ 2 + c ≤ b * t ^ 2 + d + 1 := by
  linear_combination t ^ 2 * h + h'
example (h : a < b) (h' : c ≤ d) : 2 * a + c < 2 * b + d := by linear_combination 2 * h + h'

example (h : 0 < a + b) : 0 < (a + b) ^ 3 := by
  set s := a + b with hs
  guard_hyp h :ₛ 0 < s
  guard_target =ₛ 0 < s ^ 3
  positivity
example : a + b ≤ b + a := by set s : ℝ := a + b with ← hs; linarith
example (h : 1 ≤ log a) : 0 < log a := by set L := log a; linarith

example : 0 ≤ if a < 0 then -a else if a < 1 then a else 1 := by
  split_ifs with negative small
  · linarith only [negative]
  · linarith only [negative]
  · norm_num
example : (if a < 0 then 0 else a) + (if b < 0 then 0 else b) ≥ 0 := by
  split_ifs with ha hb hb'
  · norm_num
  · linarith only [hb]
  · linarith only [ha]
  · linarith only [ha, hb']
example (h : (if a < 0 then b else c) = 1) : b = 1 ∨ c = 1 := by
  split_ifs at h with negative
  · exact .inl h
  · exact .inr h
example (h : 0 < if n = 0 then a else b) : 0 ≤ if n = 0 then a else b := by
  split_ifs at h ⊢ <;> exact h.le
example (h : a < 0) : (if a < 0 then b else c) ≤ b + 1 := by split_ifs; linarith

example (h : ¬∃ x, 1 < f x) : ∀ x, f x ≤ 1 := by by_contra! k; exact h k
example (h : a = b → False) : a ≠ b := by by_contra!; exact h this
example (h : b ≤ a → False) : a < b := by by_contra; exact h (not_lt.1 this)
example (h : f a ≤ 0) (k : 0 < a → 0 < f a) : a ≤ 0 := by contrapose! h; exact k h

example (h : ∀ i j : Nat, ∃ x y : ℝ, x < y ∧ f x = i + j) :
    ∃ u : Nat → Nat → ℝ, ∀ i j, f (u i j) = i + j := by
  choose u v less value using h
  have : u 0 1 < v 0 1 := less 0 1
  exact ⟨u, value⟩
example (h : ∀ x : ℝ, 0 < x → ∃ y > 0, f y = x) : ∃ y > 0, f y = 1 := by
  choose u pos value using h
  exact ⟨u 1 one_pos, pos _ _, value _ _⟩
example (h : ∃ x, f x = 0 ∧ g x = 0) : ∃ x, g x = 0 := by choose x hx using h; exact ⟨x, hx.2⟩

example (h : a ≤ b) (hc : 0 ≤ c) : c * (a + 1) + d ≤ c * (2 + b) + d := by
  gcongr c * ?_ + d
  guard_target =ₛ a + 1 ≤ 2 + b
  linarith
example (h : a < b) : 2 * exp (a * 1) < 2 * exp (b + 0) := by gcongr 2 * exp ?_; linarith
example (h : a ≤ b) (h' : 0 < a) : 1 / (b + 0) + a ≤ 1 / (a * 1) + b := by
  gcongr _ / ?_ + ?_
  linarith
example (u : Fin n → ℝ) : ∑ i, exp (u i + 0) ≥ ∑ i, exp (u i - 1) := by
  gcongr ∑ i, exp ?_ with i
  linarith

example (h : a < 0.5 * 3 - 2) : a < -(1 / 2) := by norm_num at h; exact h
example (h : a ≤ 3 / 4) : a ≤ 1 - (1 / 2) ^ 2 := by norm_num; exact h
example (h : f (|-2| + max 1 3) = 6 / 4) : f (10 / 2) = 1.5 := by norm_num at h ⊢; exact h
example (h : (4 - 3) * a + (2 - 2) * b ≤ 1) : a ≤ 1 := by norm_num at *; exact h
example (h : p ≤ 2 / 4 + 1) : p ≤ 3 / 2 := by norm_num at h; exact h
example (h : ∀ x, f x = 2 * x) (h' : a < f 3) : a < 6 := by norm_num [h] at h'; exact h'

example (h : a < b) (h' : b ≤ c) : a ≠ c := (h.trans_le h').ne
example (h : a ≤ b) (h' : b < c) : ¬c ≤ a := (h.trans_lt h').not_ge
example (h : a > 0) (h' : a = b) : 0 ≤ b := h.le.trans h'.le
example (h : n < m) (h' : m < 3) : n ≤ 3 := (h.trans h').le
example (h : a ≤ b) (h' : b ≤ a) : a = b := h.antisymm h'
example (x y z : ENNReal ℝ) (h : x ≤ y) (h' : y ≤ z) : x ≤ z := h.trans h'

example : a + b - b + (c - a) = c := by simp
example (h : a ≠ 0) : a * b / a + a / a = b + 1 := by simp [h]
example (h : 0 ≤ a) : sqrt a ^ 2 = a := by simp [h]
example (h : a ≤ b) : 0 ≤ exp b - exp a := by simpa
example : a ≤ max a b ∧ 0 ≤ |a| ∧ ∏ _i : Fin n, a = a ^ n := by simp

-- A sum or product that a lemma left is the same atom as one that was typed.
example (x : ENNReal ℝ) (u : Fin (n + 1) → ENNReal ℝ) :
    x * ∏ i, u i = u 0 * (x * ∏ i : Fin n, u i.succ) := by rw [prod_succ]; ring
example (x : ENNReal ℝ) (u : Fin (n + 1) → ENNReal ℝ) :
    x + ∑ i, u i = u 0 + (x + ∑ i : Fin n, u i.succ) := by rw [sum_succ]; ring
example (u : Fin (n + 1) → Rat) : p * ∏ i, u i = u 0 * (p * ∏ i : Fin n, u i.succ) := by
  rw [prod_succ]; ring
example (u : Fin (n + 1) → Nat) : m * ∏ i, u i = u 0 * (m * ∏ i : Fin n, u i.succ) := by
  rw [prod_succ]; ring
example (u : Fin (n + 1) → Rat) (h : ∑ i : Fin n, u i.succ ≤ 1) : ∑ i, u i ≤ 1 + u 0 := by
  rw [sum_succ]; linarith

example (hf : Measurable f) : Measurable fun x => (sqrt (f x))⁻¹ / log (1 + x ^ 2) := by fun_prop
example (hf : Measurable f) (hg : Measurable g) : Measurable (f ∘ g) := by fun_prop
example : Measurable (log : ℝ → ℝ) := by fun_prop
example (hf : Measurable f) : MeasurableSet {x | f x ≠ 0 ∧ log x > 1} := by measurability
example : Measurable fun z : Nat → ℝ => exp (∑ i < n, z i) := by fun_prop
example (P : Measure ℝ ℝ) (hf : Integrable f P) : Integrable (fun x => |f x| / 2) P := by fun_prop
example (hf : ContinuousAt f a) : ContinuousAt (fun x => exp (-f x) / (1 + x ^ 2)) a := by fun_prop
example : ContinuousOn (fun x : ℝ => x * log x + sqrt |x|) (Set.Icc 1 2) := by fun_prop

-- What fills a hole of `gcongr` stays as it was written.
example (h : sqrt a ≤ log b) : 1 + sqrt a ≤ 1 + log b := by gcongr _ + ?_
