import Formal.Tactic
open Formal Formal.Tactic

/-! Goals that must fail, one a line. The comment is the goal that the message must show. -/

variable {ℝ : Type} [Reals ℝ] (a b c : ℝ) (n m : Nat) (μ : Measure ℝ ℝ) (f : ℝ → ℝ)

example : 0 < a ^ 2 := by positivity -- 0 < a
example : 0 ≤ a ^ 3 := by positivity -- 0 ≤ a
example : 0 ≤ exp a * (b ^ 2 + c) := by positivity -- 0 ≤ c
example (h : 0 < a) : 0 ≤ log a := by positivity -- 1 ≤ a
example : (0 : ℝ) < 0.0 := by positivity -- 0 < 0.0
example : (0 : ℝ) < 1 / n := by positivity -- 0 < n
example (h : a ≤ b) : c * a ≤ c * b := by gcongr -- 0 ≤ c
example (h : a ≤ b) : -a ≤ -b := by gcongr -- b ≤ a
example (h : a ≤ b) : log a ≤ log b := by gcongr -- 0 < a
example (h : a ≤ b) : a + 1 < b + 1 := by gcongr -- a < b
example (h : a ≤ b) : f a ≤ f b := by gcongr -- f a ≤ f b
example (h : a ≤ b) : a < b := by linarith -- a < b
example (h : a ≤ b) (k : b ≤ c) : a ≤ c := by linarith only [h] -- a ≤ c
example (h : 0 < a) (k : a < 1) : False := by linarith -- False
example (h : 0 ≤ a) : a * a ≤ a := by nlinarith -- a * a ≤ a
example (h : a ≤ b) : a ^ 2 ≤ b ^ 2 := by nlinarith -- a ^ 2 ≤ b ^ 2
example : (a + b) ^ 2 = a ^ 2 + b ^ 2 := by ring -- (a + b) ^ 2 = a ^ 2 + b ^ 2
example : a / a = 1 := by ring -- a / a = 1
example (h : a = b) : a + 1 = b + 1 := by ring -- a + 1 = b + 1
example : n - m + m = n := by ring -- n - m + m = n
example : (0.333 : ℝ) = 1 / 3 := by norm_num -- 0.333 = 1 / 3
example : 3 < 2 := by norm_num -- 3 < 2
example : ∃ x : ℝ, a < x := by use a -- a < a
example : Integrable (fun x => 2 * f x) μ := by integrability -- Integrable f μ
example : Integrable (fun _ => 1) μ := by integrability -- Integrable (fun x => 1) μ
example : a / b * b = a + 1 := by field_simp <;> ring -- a * b / b = a + 1
example : a / a = 1 := by field_simp -- a / a = 1
example (h : a = b) : a = 2 * b := by linear_combination h -- a - 1 * (a - b) = 2 * b
example (h : a ≤ b) : c * a ≤ c * b := by linear_combination c * h -- c * a ≤ c * b
example : exp (a + a) < exp (2 * a) := by ring_nf -- exp (a * 2) < exp (a * 2)
example (h : a ≤ b) : a + 1 ≤ b + 1 := by gcongr exp ?_ -- a + 1 ≤ b + 1
example : a ≤ b := by split_ifs -- a ≤ b
example : ContinuousAt (fun x => 1 / x) a := by fun_prop -- a ≠ 0
example : Measurable fun x => log (f x) := by fun_prop -- Measurable fun x => log (f x)
