module

public import Formal.Foundation.Measure.SimpleFunc

/-!
# The integral of a nonnegative function

`∫⁻ x, f x ∂μ` is the supremum of the integrals of the simple functions below `f`. It is monotone
for all functions, and on measurable ones it is linear and obeys the monotone convergence theorem
(`lintegral_iSup`).
-/

@[expose] public section

namespace Formal

open ENNReal

variable {ℝ : Type} [Reals ℝ] {α : Type} {m : MeasurableSpace α} {μ : Measure ℝ α}
  {f g : α → ENNReal ℝ} {s : Set α}

/-- The Lebesgue integral, written `∫⁻ x, f x ∂μ`. For a function that is not measurable it is the
lower integral. -/
noncomputable def lintegral (μ : Measure ℝ α) (f : α → ENNReal ℝ) : ENNReal ℝ :=
  ⨆ φ : {φ : SimpleFunc ℝ α // ∀ x, φ.eval x ≤ f x}, φ.1.integralOn μ Set.univ

@[inherit_doc lintegral] scoped macro "∫⁻ " x:ident ", " b:term:60 " ∂" μ:term:70 : term =>
  `(lintegral $μ fun $x => $b)

/-- Prints `lintegral` in its notation. -/
@[app_unexpander lintegral] meta def lintegral.unexpand : Lean.PrettyPrinter.Unexpander
  | `($_ $μ fun $x:ident => $b) => `(∫⁻ $x, $b ∂$μ)
  | _ => throw ()

/-- Equal functions have equal integrals. -/
theorem lintegral_congr (h : ∀ x, f x = g x) : ∫⁻ x, f x ∂μ = ∫⁻ x, g x ∂μ := congrArg _ (funext h)

/-- The integral respects `≤`, measurable or not. -/
theorem lintegral_mono (h : ∀ x, f x ≤ g x) : ∫⁻ x, f x ∂μ ≤ ∫⁻ x, g x ∂μ :=
  iSup_le fun φ => le_iSup_of_le ⟨φ.1, fun x => le_trans (φ.2 x) (h x)⟩ (le_refl _)

/-- The integral of a simple function is its elementary integral. -/
theorem SimpleFunc.lintegral_eq (φ : SimpleFunc ℝ α) :
    ∫⁻ x, φ.eval x ∂μ = φ.integralOn μ Set.univ :=
  le_antisymm (iSup_le fun ψ => integralOn_mono .univ ψ.2)
    (le_iSup_of_le ⟨φ, fun _ => le_refl _⟩ (le_refl _))

@[simp] theorem lintegral_zero : ∫⁻ _x, 0 ∂μ = 0 := SimpleFunc.zero.lintegral_eq

private theorem lintegral_indicator_ofReal (hs : MeasurableSet s) (c : ℝ) :
    ∫⁻ x, s.indicator (fun _ => ofReal c) x ∂μ = ofReal c * μ s := by
  have restrict : μ (Set.univ ∩ s) = μ s := measure_congr (by simp)
  simpa [SimpleFunc.eval, SimpleFunc.integralOn, restrict] using
    (SimpleFunc.cons c s hs .zero).lintegral_eq (μ := μ)

/-- The integral is superadditive, measurable or not. -/
theorem le_lintegral_add (f g : α → ENNReal ℝ) :
    ∫⁻ x, f x ∂μ + ∫⁻ x, g x ∂μ ≤ ∫⁻ x, f x + g x ∂μ := by
  have (f : α → ENNReal ℝ) : Nonempty {φ : SimpleFunc ℝ α // ∀ x, φ.eval x ≤ f x} :=
    ⟨.zero, fun _ => zero_le _⟩
  rw [lintegral, iSup_add]
  refine iSup_le fun φ => ?_
  rw [lintegral, add_iSup]
  refine iSup_le fun ψ => ?_
  obtain ⟨χ, value, integral⟩ := φ.1.exists_add ψ.1
  rw [← integral, ← χ.lintegral_eq]
  refine lintegral_mono fun x => ?_
  rw [value]
  exact ENNReal.add_le_add (φ.2 x) (ψ.2 x)

private theorem mul_integralOn_le {c : ℝ} (hc : 0 ≤ c) (φ : SimpleFunc ℝ α) (hs : MeasurableSet s)
    (h : ∀ x ∈ s, ofReal c * φ.eval x ≤ f x) : ofReal c * φ.integralOn μ s ≤ ∫⁻ x, f x ∂μ := by
  refine le_trans ?_ (lintegral_mono (f := s.indicator (ofReal c * φ.eval ·)) fun x => ?_)
  · clear h
    induction φ with
    | zero => simp [SimpleFunc.integralOn]
    | cons a t ht φ ih =>
      rw [SimpleFunc.integralOn, mul_add, ← mul_assoc, ← ofReal_mul hc,
        ← lintegral_indicator_ofReal (hs.inter ht)]
      refine le_trans (ENNReal.add_le_add (le_refl _) ih) (le_trans (le_lintegral_add _ _) ?_)
      refine lintegral_mono fun x => ?_
      simp only [SimpleFunc.eval, mul_add, ofReal_mul hc]
      by_cases x ∈ s <;> by_cases x ∈ t <;> simp [*]
  · by_cases hx : x ∈ s <;> simp [hx, h]

/-- The integral respects `≤` almost everywhere. -/
theorem lintegral_mono_ae (h : ∀ᵐ x ∂μ, f x ≤ g x) : ∫⁻ x, f x ∂μ ≤ ∫⁻ x, g x ∂μ := by
  obtain ⟨bad, measurable, covers, null⟩ := exists_measurable_superset μ {x | ¬f x ≤ g x}
  refine iSup_le fun ⟨φ, below⟩ => ?_
  rw [φ.integralOn_split .univ measurable, zero_add (φ.integralOn μ (Set.univ \ bad)) |>.symm,
    φ.integralOn_null (measure_mono_null (fun _ k => k.2) (null.trans h))]
  have good (x : α) (hx : x ∈ Set.univ \ bad) : ofReal 1 * φ.eval x ≤ g x := by
    simpa using le_trans (below x) (Classical.not_not.1 fun k => hx.2 (covers k))
  simpa using mul_integralOn_le (μ := μ) zero_le_one φ (.diff .univ measurable) good

/-- Functions that agree almost everywhere have equal integrals. -/
theorem lintegral_congr_ae (h : ∀ᵐ x ∂μ, f x = g x) : ∫⁻ x, f x ∂μ = ∫⁻ x, g x ∂μ :=
  le_antisymm (lintegral_mono_ae (h.mono fun _ => le_of_eq))
    (lintegral_mono_ae (h.mono fun _ k => le_of_eq k.symm))

/-- A finite constant comes out of the integral of any function. -/
theorem lintegral_ofReal_mul (c : ℝ) (f : α → ENNReal ℝ) :
    ∫⁻ x, ofReal c * f x ∂μ = ofReal c * ∫⁻ x, f x ∂μ := by
  have half {c : ℝ} (hc : 0 < c) (f : α → ENNReal ℝ) :
      ofReal c * ∫⁻ x, f x ∂μ ≤ ∫⁻ x, ofReal c * f x ∂μ := by
    rw [lintegral, mul_iSup]
    exact iSup_le fun φ => mul_integralOn_le (le_of_lt hc) φ.1 .univ
      fun x _ => ENNReal.mul_le_mul (le_refl _) (φ.2 x)
  by_cases hc : 0 < c
  · have inverse := ofReal_mul_ofReal_one_div hc
    have := ENNReal.mul_le_mul (le_refl (ofReal c)) (half (c := 1 / c) (by sign) (ofReal c * f ·))
    simp only [← mul_assoc, mul_comm (ofReal (1 / c)) (ofReal c), inverse, one_mul] at this
    exact le_antisymm this (half hc f)
  · simp [ofReal_of_nonpos (not_lt.1 hc)]

private theorem exists_mul_le {c : ℝ} (hc : 0 < c) (hc1 : c < 1) {a : ENNReal ℝ} (ha : a ≠ ∞)
    {u : Nat → ENNReal ℝ} (h : a ≤ iSup u) : ∃ n, ofReal c * a ≤ u n := by
  obtain ⟨y, hy, rfl⟩ := a.eq_top_or_ofReal.resolve_left ha
  by_cases zero : y = 0
  · simp [zero]
  have smaller : ofReal c * ofReal y < ofReal y := by
    rw [← ofReal_mul (le_of_lt hc), ofReal_lt_ofReal_iff (by sign)]
    simpa using mul_lt_mul_of_pos_right hc1 (lt_of_le_of_ne hy (Ne.symm zero))
  exact (lt_iSup_iff.1 (lt_of_lt_of_le smaller h)).imp fun _ => le_of_lt

/-- The monotone convergence theorem. -/
theorem lintegral_iSup {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n))
    (mono : ∀ x, Monotone (f · x)) : ∫⁻ x, ⨆ n, f n x ∂μ = ⨆ n, ∫⁻ x, f n x ∂μ := by
  refine le_antisymm (iSup_le fun ⟨φ, below⟩ => le_of_forall_lt_one_mul_le fun c hc hc1 => ?_)
    (iSup_le fun n => lintegral_mono fun x => le_iSup (f · x) n)
  let reached (n : Nat) := {x | ofReal c * φ.eval x ≤ f n x}
  have measurable (n : Nat) : MeasurableSet (reached n) :=
    measurableSet_le (measurable_const.mul φ.measurable) (hf n)
  have cover : Set.univ = ⋃ n, reached n :=
    Set.ext fun x => ⟨fun _ => exists_mul_le hc hc1 (φ.eval_ne_top x) (below x), fun _ => trivial⟩
  rw [cover, φ.integralOn_iUnion measurable fun _ _ h x hx => le_trans hx (mono x h), mul_iSup]
  exact iSup_mono fun n => mul_integralOn_le (le_of_lt hc) φ (measurable n) fun _ h => h

/-- The integral of a sum of measurable functions. -/
theorem lintegral_add (hf : Measurable f) (hg : Measurable g) :
    ∫⁻ x, f x + g x ∂μ = ∫⁻ x, f x ∂μ + ∫⁻ x, g x ∂μ := by
  refine le_antisymm ?_ (le_lintegral_add f g)
  obtain ⟨φ, monoφ, rfl⟩ := SimpleFunc.exists_iSup_eq hf
  obtain ⟨ψ, monoψ, rfl⟩ := SimpleFunc.exists_iSup_eq hg
  rw [lintegral_congr fun x => iSup_add_iSup (monoφ x) (monoψ x),
    lintegral_iSup (fun n => (φ n).measurable.add (ψ n).measurable)
      fun x _ _ h => ENNReal.add_le_add (monoφ x h) (monoψ x h)]
  refine iSup_le fun n => ?_
  obtain ⟨χ, value, integral⟩ := (φ n).exists_add (ψ n)
  rw [← lintegral_congr value, χ.lintegral_eq, integral, ← SimpleFunc.lintegral_eq,
    ← SimpleFunc.lintegral_eq]
  exact ENNReal.add_le_add (lintegral_mono fun x => le_iSup (fun n => (φ n).eval x) n)
    (lintegral_mono fun x => le_iSup (fun n => (ψ n).eval x) n)

/-- A factor on the left moves out of an integral. -/
theorem lintegral_const_mul (c : ENNReal ℝ) (hf : Measurable f) :
    ∫⁻ x, c * f x ∂μ = c * ∫⁻ x, f x ∂μ := by
  obtain rfl | ⟨c, -, rfl⟩ := c.eq_top_or_ofReal
  · simp only [← iSup_natCast, iSup_mul]
    rw [lintegral_iSup (fun _ => measurable_const.mul hf)
      fun _ _ _ h => ENNReal.mul_le_mul (ofReal_le_ofReal (natCast_le.2 h)) (le_refl _)]
    exact iSup_congr fun _ => lintegral_ofReal_mul _ f
  · exact lintegral_ofReal_mul c f

/-- A factor on the right moves out of an integral. -/
theorem lintegral_mul_const (c : ENNReal ℝ) (hf : Measurable f) :
    ∫⁻ x, f x * c ∂μ = (∫⁻ x, f x ∂μ) * c := by
  simp only [mul_comm _ c, lintegral_const_mul c hf]

/-- The integral of an indicator is the measure. -/
theorem lintegral_indicator_one (hs : MeasurableSet s) :
    ∫⁻ x, s.indicator (fun _ => 1) x ∂μ = μ s := by
  simpa using lintegral_indicator_ofReal (μ := μ) hs 1

/-- The integral of a constant over a set. -/
theorem lintegral_indicator_const (hs : MeasurableSet s) (c : ENNReal ℝ) :
    ∫⁻ x, s.indicator (fun _ => c) x ∂μ = c * μ s := by
  rw [← lintegral_indicator_one hs, ← lintegral_const_mul c (measurable_const.indicator hs)]
  exact lintegral_congr fun x => by by_cases h : x ∈ s <;> simp [h]

/-- The integral of a constant. -/
theorem lintegral_const (c : ENNReal ℝ) : ∫⁻ _x, c ∂μ = c * μ Set.univ := by
  simpa using lintegral_indicator_const (μ := μ) .univ c

/-- An integral and a finite sum commute. -/
theorem lintegral_sum {n : Nat} {f : Fin n → α → ENNReal ℝ} (hf : ∀ i, Measurable (f i)) :
    ∫⁻ x, ∑ i, f i x ∂μ = ∑ i, ∫⁻ x, f i x ∂μ := by
  induction n with
  | zero => exact lintegral_zero
  | succ n ih =>
    simp only [sum_castSucc]
    rw [lintegral_add (.sum fun _ => hf _) (hf _), ih fun _ => hf _]

/-- An integral and a series of nonnegative terms commute. -/
theorem lintegral_tsum {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n)) :
    ∫⁻ x, ∑' n, f n x ∂μ = ∑' n, ∫⁻ x, f n x ∂μ :=
  (lintegral_iSup (fun _ => .sum fun _ => hf _) fun x => sumRange_mono (f · x)).trans
    (iSup_congr fun _ => lintegral_sum fun _ => hf _)

/-- Markov's inequality. -/
theorem mul_meas_ge_le_lintegral (hf : Measurable f) (c : ENNReal ℝ) :
    c * μ {x | c ≤ f x} ≤ ∫⁻ x, f x ∂μ := by
  rw [← lintegral_indicator_const (measurableSet_le measurable_const hf)]
  exact lintegral_mono fun x => by by_cases h : c ≤ f x <;> simp [h]

/-- A measurable function that is at least `1` on a set bounds the measure of that set. -/
theorem measure_le_lintegral (hf : Measurable f) (h : ∀ x ∈ s, 1 ≤ f x) : μ s ≤ ∫⁻ x, f x ∂μ :=
  calc μ s ≤ μ {x | 1 ≤ f x} := measure_mono h
    _ ≤ ∫⁻ x, f x ∂μ := by simpa only [one_mul] using mul_meas_ge_le_lintegral hf 1

/-- An integral vanishes exactly when the function does almost everywhere. -/
theorem lintegral_eq_zero_iff (hf : Measurable f) : ∫⁻ x, f x ∂μ = 0 ↔ ∀ᵐ x ∂μ, f x = 0 := by
  refine ⟨fun h => ?_, fun h => (lintegral_congr_ae h).trans lintegral_zero⟩
  refine le_zero.1 (le_trans (measure_le_lintegral ((measurable_const (b := ∞)).mul hf) ?_) ?_)
  · exact fun x hx => le_trans (le_top 1) (le_of_eq (top_mul hx).symm)
  · simp [lintegral_const_mul ∞ hf, h]

/-- Fatou's lemma. -/
theorem lintegral_liminf_le {f : Nat → α → ENNReal ℝ} (hf : ∀ n, Measurable (f n)) :
    ∫⁻ x, ⨆ n, ⨅ k, f (n + k) x ∂μ ≤ ⨆ n, ⨅ k, ∫⁻ x, f (n + k) x ∂μ := by
  rw [lintegral_iSup (fun _ => .iInf fun _ => hf _) fun x => Monotone.of_le_succ fun n =>
    le_iInf fun k => iInf_le_of_le (1 + k) (by rw [Nat.add_assoc]; exact le_refl _)]
  exact iSup_mono fun n => le_iInf fun k => lintegral_mono fun x => iInf_le (fun k => f (n + k) x) k

end Formal
