import Formal.Tactic
open Formal Formal.Tactic

/-! True goals of each tactic's kind. The file compiles without a message. -/

set_option linter.unusedVariables false

variable {ℝ : Type} [Reals ℝ] (a b c d x y : ℝ) (n m : Nat) (k : Int) (p q : Rat) (f g : Fin n → ℝ)

example : 0 < a ^ 2 + 1 := by positivity
example : 3 + |a| + b * b > 0 := by positivity
example : a ^ 6 / 7 ≥ 0 := by positivity
example : 0 ≤ a ^ (2 * n) := by positivity
example (h : 0 ≤ a) : 0 ≤ a ^ 3 * n := by positivity
example (h : 2 ≤ a) : 0 < a * (a - 1) := by positivity
example (h : a < b) : 0 < (b - a)⁻¹ := by positivity
example (h : a < 0) : 0 < -a * a ^ 2 := by positivity
example (h : a ≠ 0) (h' : b ≠ 0) : a * b / 3 ≠ 0 := by positivity
example (h : 0 < a ∧ a < 1) : 0 < log (2 / a) := by positivity
example : 0 ≤ log (1 + a ^ 2) := by positivity
example : (0 : ℝ) < log 2 * 1e-20 := by positivity
example (h : 0 < n) : (0 : ℝ) < 1 / sqrt (n : ℝ) := by positivity
example (h : 3 ≤ n) : (0 : ℝ) < n * 2 ^ m := by positivity
example (h : 0 < a) : 0 < min a 1 + max b 0 := by positivity
example (h : ∀ i, 0 < f i) : 0 < ∏ i, f i * exp (g i) := by positivity
example (h : ∀ i, 0 < f i) : 0 ≤ ∑ i, ∑ j, f i * |g j| := by positivity
example : 0 ≤ ∑ i < n, a ^ 2 / factorial i := by positivity
example : 0 ≤ if 0 ≤ a then a else 1 := by positivity
example (h : 0 < p) : 0 < p * 0.5 + q ^ 2 + 3 := by positivity
example (h : 0 < p) (h' : 0 ≤ k) : (0 : ℝ) < p + k := by positivity
example : 0 < 2 ^ n * (m + 1) := by positivity
example (h : 1 ≤ a) : 0 < a * (exp a - a) := by positivity [add_one_le_exp a]
example (h : 0 < a * b) (h' : 0 ≤ c) : 0 < 2 / (c + a * b) := by positivity
example (h : 0 < a) (h' : 0 ≤ b) : 0 < (a + b) * (b + a) := by positivity

example (h : 0 < a * b) (h' : 0 ≤ c) : 0 < 2 / (a * b + c) := by sign
example (h : 1 ≤ a) (h' : a < b) : 0 < (a + c ^ 2) / (b - a) := by sign
example (h : 2 ≤ n) : 0 ≤ ∑ i, f i ^ 2 / n := by sign
example (h : 0 < a) : 0 < a + a * (a + a * (a + a * (a + a * (a + a * (a + a * (a + a * (a + a *
    (a + a * (a + a * (a + a * (a + a * (a + b ^ 2)))))))))))) := by sign

example (h : a ≤ b) (h' : c ≤ d) (ha : 0 ≤ a) (hc : 0 ≤ c) : a * c ≤ b * d := by gcongr
example (h : a ≤ b) : c - b ≤ c - a := by gcongr
example (h : a ≤ b) : exp (-b / 2) ≤ exp (-a / 2) := by gcongr
example (h : a < b) (h' : c ≤ d) : c + a < d + b := by gcongr
example (h : a < b) (ha : 0 < a) : 1 / b < 1 / a := by gcongr
example (h : a < b) (ha : 0 < a) : sqrt (2 * a) < sqrt (2 * b) := by gcongr
example (h : n ≤ m) : (2 : ℝ) ^ n ≤ 2 ^ m := by gcongr
example (h : n ≤ m) : (0.5 : ℝ) ^ m ≤ 0.5 ^ n := by gcongr
example (h : n ≤ m) (hn : 0 < n) : a ^ 2 / m ≤ a ^ 2 / n := by gcongr
example (h : a ≥ b) : max a c + 1 ≥ max b c + 1 := by gcongr
example (h : n ≤ m) : 2 * n ^ 2 + 1 ≤ 2 * m ^ 2 + 1 := by gcongr
example (h : p ≤ q) : p / 3 + 1 ≤ q / 3 + 1 := by gcongr
example : exp (a + 1) ≤ exp (1 + a + 1) := by gcongr 1; linarith
example : ∑ i, f i ≤ ∑ i, |f i| := by gcongr with j; exact le_abs_self (f j)
example (h : a ≤ b) (hc : 0 ≤ c ^ 3) : c ^ 3 * a ≤ c ^ 3 * b := by gcongr
example (h : a ≤ b) : (c - c * 1) * a ≤ (c - c * 1) * b := by gcongr

example (h : 2 * a ≤ 1) (h' : 1 ≤ 2 * a) : a = 1 / 2 := by linarith
example (h : a + b = 3) (h' : a - b = 1) : a = 2 := by linarith
example (h : a / 3 = b) (h' : b < 1) : a < 3 := by linarith
example (h : a < b) (h' : b < a) : False := by linarith
example (h : a < b) (h' : b < a) : n = 7 := by linarith
example (h : a < b) : a ≠ b := by linarith
example (h : ¬a ≤ b) : b ≤ a := by linarith
example (h : a ≤ b ∧ b ≤ c) : c ≥ a := by linarith
example (h : a * (b + 1) ≤ 2) (h' : 1 ≤ b * a) : a ≤ 1 := by linarith
example (h : |a| ≤ 1) : a ≤ 1 := by linarith [le_abs_self a]
example (h : a ≤ b) (h' : c ≤ d) : a ≤ b + 1 := by linarith only [h]
example (h : n + 2 ≤ m) : n < m := by linarith
example (h : 2 * k < 3) : k ≤ 1 := by linarith
example (h : p < 0.1) : 10 * p < 1 := by linarith
example (h : a / c ≤ 1) : 2 * a / c ≤ 2 := by linarith
example (h : a = b) : exp a ≤ exp b := by linarith
example (h : a ≤ 1e-3) : a * 1e3 ≤ 1 := by linarith

example : 0 ≤ a ^ 2 + b * b := by nlinarith
example (h : 0 < a) (h' : 0 < b) : 0 < a * b := by nlinarith
example (h : 1 < a) : a < a ^ 2 := by nlinarith
example (h : a ^ 2 ≤ 1) : a ≤ 1 := by nlinarith
example (h : 0 ≤ a ∧ a ≤ b) : a ^ 2 ≤ b ^ 2 := by nlinarith
example (h : 0 ≤ b) (h' : a ^ 2 < b ^ 2) : a < b := by nlinarith
example (h : a + b = 1) (ha : 0 ≤ a) (hb : 0 ≤ b) : a ^ 2 + b ^ 2 ≤ 1 := by nlinarith
example (h : a + b = 1) : a * b ≤ 1 / 4 := by nlinarith [sq_nonneg (a - b)]
example (h : 0 < a) (h' : a * b < 0) (hb : b ≥ 0) : False := by nlinarith
example (h : 0 ≤ a) : 0 ≤ a * b ^ 2 := by nlinarith
example (h : 0 < a) (h' : a * b = 0) : b = 0 := by nlinarith
example (h : 0 ≤ a) (h' : a ≤ 0.5) (hn : n < m) (hc : c ≠ d) : a * a ≤ a / 2 := by nlinarith
example (h : 0 ≤ a) (h' : a ≤ 1) (hc : c ≤ d) : a * a ≤ a := by nlinarith only [h, h']
example (h : 0 ≤ p) (h' : p ≤ 1) : p * p ≤ p := by nlinarith
example (ha : 0 ≤ a) (hb : 0 ≤ b) (hc : 0 ≤ c) (hd : 0 ≤ d) (h : a ≤ b) (h' : c ≤ d) (hx : x ≤ 1)
    (hy : y < x) : a * c ≤ b * d := by nlinarith

example : (a - b) * (a + b) = a ^ 2 - b ^ 2 := by ring
example : a / b * c = c * a / b := by ring
example : a / (b * c) = a / c / b := by ring
example : (a / b) ^ 2 = a ^ 2 / b ^ 2 := by ring
example : a / (2 * b) = a / b / 2 := by ring
example : a ^ (n + 2) = a ^ n * a * a := by ring
example : (a * b) ^ n = a ^ n * b ^ n := by ring
example : exp (a + b) * 2 = exp (b + a) + exp (a + b) := by ring
example : (n + m) ^ 2 = n ^ 2 + 2 * n * m + m ^ 2 := by ring
example : (k - 1) * (k + 1) = k ^ 2 - 1 := by ring

example : (1 : ℝ) / 3 ≠ 0.333 := by norm_num
example : (1e-3 : ℝ) * 2.5e3 = 2.5 := by norm_num
example : (0 : ℝ) < 0.05 ∧ (0.05 : ℝ) < 1 := by norm_num
example : |(-3 : ℝ) / 2| = max 1 1.5 := by norm_num
example : ((3 : Nat) : ℝ) / 2 > 1 := by norm_num
example : (2 / 3 : ℝ)⁻¹ ^ 2 = 9 / 4 := by norm_num
example : (0.5 : ℝ) ∈ Set.Ioo 0 1 := by norm_num
example : 2 ^ 10 % 7 = 2 := by norm_num
example : exp (0 : ℝ) / 2 < 1 := by norm_num
example : sqrt (1 : ℝ) + labelSign true = 2 := by norm_num [labelSign]
example (h : (2 : ℝ) < 1.5) : a = b := by norm_num at h

example (h : n ≤ m) : (n : ℝ) ≤ m := by exact_mod_cast h
example (h : 2 ≤ n) : (2 : ℝ) ≤ n := by exact_mod_cast h
example (h : (k : ℝ) + 1 ≤ n) : k + 1 ≤ n := by exact_mod_cast h
example (h : p * 2 < q) : (p : ℝ) * 2 < q := by exact_mod_cast h
example (h : (p : ℝ) = k) : p = k := by exact_mod_cast h
example (h : (n : Rat) ≤ q) : (n : ℝ) ≤ q := by exact_mod_cast h
example (h : n ≤ m) : ((m - n : Nat) : ℝ) = m - n := by push_cast [h]; ring
example : ((-p / 3 + 0.5 + q ^ 2 : Rat) : ℝ) = 0.5 - p / 3 + q ^ 2 := by push_cast; ring

example : ∃ u v : ℝ, u + v = a := by use a, 0; ring
example (h : 0 < a) : ∃ u > 0, u = a := by use a

section
variable {Ω : Type} [MeasurableSpace Ω] (P : Measure ℝ Ω) [IsProbabilityMeasure P] (X Y : Ω → ℝ)
  (Z : Fin n → Ω → ℝ) (s t : Set Ω)

example (hX : Integrable X P) (hY : Integrable Y P) :
    Integrable (fun ω => |2 * X ω - Y ω / 3| + a) P := by integrability
example (h : ∀ i, Integrable (Z i) P) : Integrable (fun ω => max (∑ i, f i * Z i ω) 0) P := by
  integrability
example (hX : Integrable X P) (hs : MeasurableSet s) : Integrable (s.indicator X) P := by
  integrability
example (hX : Integrable X P) (hY : Measurable Y) :
    Integrable (fun ω => if Y ω ≤ 0 then -X ω else 1) P := by integrability
example : 0 ≤ ∫ ω, X ω ^ 2 ∂P + P.real s := by positivity
example (h : s ⊆ t) : 2 * P.real s ≤ 2 * P.real t := by gcongr
example (h : s ⊆ t) : P s + 1 ≤ P t + 1 := by gcongr
example (hX : Integrable X P) (h : a ≤ b) : ∫ ω, X ω + a ∂P ≤ ∫ ω, X ω + b ∂P := by gcongr
end

/-! A user teaches the two tactics a function, in a line each. -/

/-- A function that the library does not know. -/
noncomputable def cube (x : ℝ) : ℝ := x ^ 3

theorem cube_pos {x : ℝ} (h : 0 < x) : 0 < cube x := pow_pos h 3
theorem cube_le {x y : ℝ} (h : x ≤ y) (hx : 0 ≤ x) : cube x ≤ cube y := pow_le_pow_left hx h 3

example (h : 0 < a) : 0 < cube a := by
  fail_if_success positivity
  exact cube_pos h

instance : Positivity (0 < cube x) (0 < x) := ⟨cube_pos⟩
instance : GCongr (cube x ≤ cube y) (x ≤ y ∧ Side (0 ≤ x)) := ⟨And.elim cube_le⟩

example : 0 ≤ 2 * cube (exp a) := by positivity
example (h : a ≤ b) : cube (exp a) + 1 ≤ cube (exp b) + 1 := by gcongr
