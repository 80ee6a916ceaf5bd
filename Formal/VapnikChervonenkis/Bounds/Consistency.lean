module

public import Formal.VapnikChervonenkis.Bounds.FiniteClass
import Formal.Foundation.Order.Tactic

/-!
# Consistency of empirical risk minimization

Under uniform convergence, a statistic that is squeezed between the least risk and the empirical
risk of every fixed loss tends to the least risk. Conversely, a loss that deviates drags down the
least empirical risk of one of finitely many subclasses.
-/

@[expose] public section

namespace VapnikChervonenkis.Bounds

open Formal Formal.Tactic

variable {ℝ : Type} [Reals ℝ] {Z : Type} [MeasurableSpace Z] {P : Measure ℝ Z}
  [IsProbabilityMeasure P] {F G : Set (Z → ℝ)} {m : Nat} {ε : ℝ}

theorem isGLB_risk (hF : ∀ f ∈ F, IsLoss f) (nonempty : F.Nonempty) :
    IsGLB (risk P '' F) (sInf (risk P '' F)) :=
  isGLB_sInf (nonempty.elim fun f hf => ⟨_, f, hf, rfl⟩)
    ⟨0, Set.forall_mem_image.2 fun f hf => (hF f hf).risk_mem.1⟩

theorem isGLB_empiricalRisk (hF : ∀ f ∈ F, IsLoss f) (nonempty : F.Nonempty) (z : Fin m → Z) :
    IsGLB ((empiricalRisk · z) '' F) (sInf ((empiricalRisk · z) '' F)) :=
  isGLB_sInf (nonempty.elim fun f hf => ⟨_, f, hf, rfl⟩)
    ⟨0, Set.forall_mem_image.2 fun f hf => (hF f hf).empiricalRisk_nonneg z⟩

theorem exists_isEmpiricalMinimizer (hF : ∀ f ∈ F, IsLoss f) (nonempty : F.Nonempty) (hε : 0 < ε)
    (z : Fin m → Z) : ∃ f, IsEmpiricalMinimizer F z ε f := by
  have inf := isGLB_empiricalRisk hF nonempty z
  obtain ⟨_, ⟨f, hf, rfl⟩, near⟩ :=
    inf.exists_lt (b := sInf ((empiricalRisk · z) '' F) + ε) (by deduce [*])
  exact ⟨f, hf, fun g hg => by linarith only [near, inf.1 _ ⟨g, hg, rfl⟩]⟩

theorem ConvergesUniformly.mono (uniform : ConvergesUniformly P F) (hF : ∀ f ∈ F, IsLoss f)
    (subset : G ⊆ F) : ConvergesUniformly P G := by
  refine fun ε hε => squeeze_zero (fun _ => measureReal_nonneg) (fun m => ?_) (uniform ε hε)
  refine measureReal_mono fun z large => (lt_deviation_iff hF (le_of_lt hε) z).2 ?_
  exact ((lt_deviation_iff (fun f hf => hF f (subset hf)) (le_of_lt hε) z).1 large).imp
    fun _ => And.imp_left (subset ·)

/-- The weak law of large numbers for one loss. -/
private theorem tendsto_upper_tail {f : Z → ℝ} (hf : IsLoss f) (hε : 0 < ε) :
    Tendsto (fun m => (P.iid m).real {z | ε ≤ empiricalRisk f z - risk P f}) 0 := by
  refine squeeze_zero (fun _ => measureReal_nonneg) (fun m => ?_)
    (tendsto_pow_mul_exp_neg 0 (c := 2 * ε ^ 2) (by sign))
  rw [pow_zero, one_mul]
  calc _ ≤ exp (-(2 * m * ε ^ 2)) := hf.upper_tail hε.le m
    _ = _ := by ring_nf

private theorem tendstoInProbability_of_squeeze (hF : ∀ f ∈ F, IsLoss f) (nonempty : F.Nonempty)
    (uniform : ConvergesUniformly P F) {T : (m : Nat) → (Fin m → Z) → ℝ}
    (squeezed : ∀ ε > 0, ∃ N, ∀ m ≥ N, ∀ z, (∀ f ∈ F, risk P f - empiricalRisk f z ≤ ε) →
      sInf (risk P '' F) - ε ≤ T m z ∧ ∀ g ∈ F, T m z ≤ empiricalRisk g z + 2 * ε) :
    TendstoInProbability P T (sInf (risk P '' F)) := by
  intro ε hε
  have quarter : 0 < ε / 4 := div_pos hε (ofNat_pos (by decide))
  obtain ⟨_, ⟨g, hg, rfl⟩, near⟩ :=
    (isGLB_risk (P := P) hF nonempty).exists_lt (b := sInf (risk P '' F) + ε / 4)
      (by deduce [quarter])
  obtain ⟨N, late⟩ := squeezed _ quarter
  have limit := (uniform _ quarter).add (tendsto_upper_tail (P := P) (hF g hg) quarter)
  rw [add_zero] at limit
  refine (tendsto_add_iff N).1 (squeeze_zero (fun _ => measureReal_nonneg)
    (fun m => measureReal_le_add (fun z far => ?_) (le_refl _) (le_refl _))
    ((tendsto_add_iff N).2 limit))
  refine Classical.or_iff_not_imp_left.2 fun small => ?_
  obtain ⟨lower, upper⟩ := late (m + N) (Nat.le_add_left N m) z fun f hf =>
    not_lt.1 fun large => small ((lt_deviation_iff hF (le_of_lt quarter) z).2 ⟨f, hf, large⟩)
  have outside := mt abs_le.2 (not_le.2 (Set.mem_setOf.1 far))
  exact Set.mem_setOf.2 (by deduce [outside, lower, upper g hg, near, hε])

theorem ConvergesUniformly.tendsto_minimizer (uniform : ConvergesUniformly P F)
    (hF : ∀ f ∈ F, IsLoss f) {η : Nat → ℝ} (vanishes : Tendsto η 0)
    {erm : (m : Nat) → (Fin m → Z) → Z → ℝ}
    (minimizes : ∀ m z, IsEmpiricalMinimizer F z (η m) (erm m z)) :
    TendstoInProbability P (fun m z => risk P (erm m z)) (sInf (risk P '' F)) ∧
      TendstoInProbability P (fun m z => empiricalRisk (erm m z) z) (sInf (risk P '' F)) := by
  have nonempty : F.Nonempty := ⟨_, (minimizes 0 Fin.elim0).1⟩
  constructor
  all_goals
    refine tendstoInProbability_of_squeeze hF nonempty uniform fun ε hε =>
      (vanishes.eventually_lt hε).imp fun N late m hm z close => ?_
    obtain ⟨mem, least⟩ := minimizes m z
    have above := (isGLB_risk (P := P) hF nonempty).1 _ ⟨_, mem, rfl⟩
    have close := close _ mem
    exact ⟨by deduce [above, close, hε], fun g hg => by deduce [least g hg, late m hm, close, hε]⟩

private theorem tendsto_sInf (uniform : ConvergesUniformly P F) (hF : ∀ f ∈ F, IsLoss f)
    (nonempty : F.Nonempty) :
    TendstoInProbability P (fun _ z => sInf ((empiricalRisk · z) '' F)) (sInf (risk P '' F)) := by
  refine tendstoInProbability_of_squeeze hF nonempty uniform fun ε hε => ⟨0, fun m _ z close => ?_⟩
  have inf := isGLB_empiricalRisk hF nonempty z
  refine ⟨inf.2 _ ?_, fun g hg => by linarith only [inf.1 _ ⟨g, hg, rfl⟩, hε]⟩
  rintro _ ⟨f, hf, rfl⟩
  deduce [close f hf, (isGLB_risk (P := P) hF nonempty).1 _ ⟨f, hf, rfl⟩]

theorem ConvergesUniformly.isNontriviallyConsistent (uniform : ConvergesUniformly P F)
    (hF : ∀ f ∈ F, IsLoss f) : IsNontriviallyConsistent P F :=
  fun _ => tendsto_sInf (uniform.mono hF fun _ => And.left) fun f hf => hF f hf.1

/-- A loss that deviates by `2 ε` and has a risk within `ε` of the floor of `G` separates the two
infima over `G` by `ε`. -/
private theorem lt_abs_sInf_sub (hG : ∀ f ∈ G, IsLoss f) {f : Z → ℝ} (hf : f ∈ G) {c : ℝ}
    (floor : ∀ g ∈ G, c ≤ risk P g) (near : risk P f < c + ε) {z : Fin m → Z}
    (large : 2 * ε < risk P f - empiricalRisk f z) :
    ε < |sInf ((empiricalRisk · z) '' G) - sInf (risk P '' G)| := by
  have low := (isGLB_empiricalRisk hG ⟨f, hf⟩ z).1 _ ⟨f, hf, rfl⟩
  have high := (isGLB_risk (P := P) hG ⟨f, hf⟩).2 c (Set.forall_mem_image.2 floor)
  calc ε < -(sInf ((empiricalRisk · z) '' G) - sInf (risk P '' G)) := by linarith
    _ ≤ _ := neg_le_abs _

theorem IsNontriviallyConsistent.convergesUniformly (consistent : IsNontriviallyConsistent P F)
    (hF : ∀ f ∈ F, IsLoss f) : ConvergesUniformly P F := by
  intro ε hε
  have half := half_pos hε
  obtain ⟨n, hn⟩ := exists_nat_gt (1 / (ε / 2))
  let G (k : Fin n) := {f | f ∈ F ∧ k.val * (ε / 2) ≤ risk P f}
  have limit k : Tendsto (fun m => (P.iid m).real {z | (G k).Nonempty ∧
      ε / 2 < |sInf ((empiricalRisk · z) '' G k) - sInf (risk P '' G k)|}) 0 := by
    by_cases nonempty : (G k).Nonempty
    · simpa only [nonempty, true_and] using consistent _ nonempty _ half
    · simp only [nonempty, false_and]
      exact (tendsto_const 0).congr fun _ => measureReal_empty.symm
  refine squeeze_zero (fun _ => measureReal_nonneg)
    (fun m => measureReal_le_sum (fun z large => ?_) fun _ => le_refl _)
    (by simpa only [sum_const_zero] using tendsto_sum limit)
  obtain ⟨f, hf, large⟩ := (lt_deviation_iff hF (le_of_lt hε) z).1 large
  obtain ⟨nonneg, le_one⟩ := (hF f hf).risk_mem (P := P)
  obtain ⟨k, below, above⟩ := exists_nat_floor (div_nonneg nonneg (le_of_lt half))
  have hk : k < n := natCast_lt.1 <|
    calc (k : ℝ) ≤ risk P f / (ε / 2) := below
      _ ≤ 1 / (ε / 2) := by gcongr
      _ < n := hn
  have mem : f ∈ G ⟨k, hk⟩ := ⟨hf, (le_div_iff half).1 below⟩
  rw [div_lt_iff half, add_mul, one_mul] at above
  exact ⟨⟨k, hk⟩, ⟨f, mem⟩, lt_abs_sInf_sub (fun g hg => hF g hg.1) mem (fun _ => And.right) above
    (by rwa [mul_div_cancel _ (ne_of_gt zero_lt_two)])⟩

end VapnikChervonenkis.Bounds
