module

public import Formal.Foundation.Interval.Tactic
public import Formal.Foundation.Measure.FunProp

/-!
# The tactics

`positivity`, `gcongr`, `linarith`, `ring`, `field_simp`, `norm_num`, `fun_prop` and their kin, with
all their rules. They are scoped: write `open Formal Formal.Tactic`. See `docs/tactics.md`.

That also gives `simp` the lemmas below, which it knows in Mathlib.
-/

public section

namespace Formal.Tactic

attribute [scoped simp] sub_add_cancel add_sub_cancel add_sub_cancel_left add_sub_cancel_right
  neg_add_cancel add_neg_cancel neg_sub sub_neg_eq_add sub_sub_cancel neg_mul mul_neg neg_sq
  add_halves add_left_inj add_right_inj neg_eq_zero mul_eq_zero inv_eq_zero one_ne_zero zero_pow

attribute [scoped simp] one_div inv_inv inv_one inv_zero inv_div div_self mul_inv_cancel₀
  inv_mul_cancel₀ div_mul_cancel₀ mul_div_cancel_left₀ mul_div_cancel_right₀

attribute [scoped simp] le_rfl lt_irrefl not_le not_lt zero_le_one zero_lt_one zero_lt_two
  sub_nonneg sub_pos sub_nonpos neg_nonneg neg_pos neg_nonpos neg_lt_zero neg_le_neg_iff
  neg_lt_neg_iff add_le_add_iff_left add_le_add_iff_right add_lt_add_iff_left add_lt_add_iff_right
  natCast_nonneg

attribute [scoped simp] abs_nonneg abs_abs abs_pos abs_eq_zero sq_abs max_le_iff max_lt_iff
  le_min_iff lt_min_iff le_max_iff min_le_iff

attribute [scoped simp] sum_const prod_const sum_neg_distrib sqrt_zero sqrt_nonneg sq_sqrt sqrt_sq
  exp_ne_zero exp_le_exp exp_lt_exp exp_le_one_iff exp_lt_one_iff log_inv_eq_neg

end Formal.Tactic
