module

public import Formal.Certificate.Table.Digits

/-!
# Arithmetic on all the rows of a block at once

`L.pack f` is one number with a lane for each row `i`, which holds `f i`. `L.mask p` has `1` in the
lanes where `p` holds. Each operation below costs the kernel a few operations on such numbers,
whatever the number of rows, and each lemma rewrites an operation on `pack` or `mask` to another.
So a checker is proved right by rewriting, and never unfolds them.

| On each row | On the lanes | Lemma |
|---|---|---|
| A constant | `L.const c` | `const_eq` |
| A cell of a column | `L.read width column` | `read_eq` |
| `+`, `-`, a multiple | `+`, `-`, `c * ·` | `pack_add`, `pack_sub`, `mul_pack` |
| A sum of integer multiples | `combine` | `combine_pack` |
| `max (· - t) 0` | `L.excess t` | `excess_pack` |
| `t ≤ ·` | `L.atLeast t` | `atLeast_pack` |
| Not, and, or | `L.not`, `Nat.land`, `Nat.lor` | `not_mask`, `and_mask`, `or_mask` |
| `if p then c else 0` | `c * ·` | `mul_mask` |
| `if p then · else 0` | `L.select` | `select_pack` |
| The value in one row | `L.get` | `get_pack` |
| A sum, a count, a dot product | `L.total`, `L.dot` | `total_pack`, `total_mask`, `dot_pack` |

In a checker, write `Nat.add`, `Nat.land` and their kin by name, which spares the kernel the
instances. `Nat.add_eq`, `Nat.land_eq` and so on bring back the notation.
-/

@[expose] public section

namespace Formal.Certificate

/-- How the values of some rows lie side by side in one number. -/
structure Lanes where
  /-- The bits of a value. A lane has one more, in which a comparison leaves its answer. -/
  bits : Nat
  /-- The number of rows. -/
  size : Nat

namespace Lanes

variable (L : Lanes)

/-- The bits of a lane. -/
def width : Nat := Nat.succ L.bits

/-- The number whose lane `i` holds `f i`. It is for statements: the kernel never computes it. -/
def pack (f : Nat → Nat) : Nat := ofDigits L.width f L.size

/-- The number whose lane `i` holds `1` if `p i`, and otherwise `0`. -/
def mask (p : Nat → Bool) : Nat := L.pack fun i => (p i).toNat

/-- Each row's value has at most `L.bits` bits. -/
def Fits (f : Nat → Nat) : Prop := ∀ i < L.size, f i < 2 ^ L.bits

/-- The mask of all rows. -/
def all : Nat := repunit L.width L.size

/-- `c` in every lane. -/
def const (c : Nat) : Nat := Nat.mul c L.all

/-- The digits of a column, which have `width` bits, each in its row's lane. -/
noncomputable def read (width column : Nat) : Nat :=
  Nat.land (spread column (Nat.succ (Nat.log2 (Nat.sub L.size 1))) width L.width)
    (Nat.sub (Nat.shiftLeft 1 (Nat.mul L.width L.size)) 1)

/-- The mask of the lanes of `x` that hold at least `t`. -/
def atLeast (t x : Nat) : Nat :=
  Nat.shiftRight (Nat.land (Nat.add x (L.const (Nat.sub (Nat.pow 2 L.bits) t)))
    (L.const (Nat.pow 2 L.bits))) L.bits

/-- The complement of a mask. -/
def not (m : Nat) : Nat := Nat.xor L.all m

/-- The lanes of `x` that are in the mask `m`, and `0` in the others. -/
def select (m x : Nat) : Nat := Nat.land x (Nat.sub (Nat.shiftLeft m L.bits) m)

/-- By how much each lane of `x` is above `t`, and `0` where it is not. -/
def excess (t x : Nat) : Nat := Nat.sub (L.select (L.atLeast t x) x) (Nat.mul t (L.atLeast t x))

/-- The sum of some numbers, each times an integer. -/
def combine (terms : List (Int × Nat)) : Nat :=
  Nat.sub (terms.map fun (k, x) => Nat.mul k.toNat x).sum
    (terms.map fun (k, x) => Nat.mul (Int.neg k).toNat x).sum

/-- The values of a list, each in its lane. -/
def ofList (values : List Nat) : Nat :=
  values.foldr (fun first rest => Nat.add first (Nat.shiftLeft rest L.width)) 0

/-- Lane `i` of `x`. -/
def get (x i : Nat) : Nat :=
  Nat.mod (Nat.shiftRight x (Nat.mul L.width i)) (Nat.pow 2 L.width)

/-- The sum of the lanes of `x`. Of a mask, it is the number of its rows. -/
def total (x : Nat) : Nat := Nat.mod x (Nat.sub (Nat.pow 2 L.width) 1)

/-- The sum over the rows `i` of `c i` times lane `i` of `x`. The kernel goes through `c` row by
row, but only once for all `x`. -/
noncomputable def dot (c : Nat → Nat) (x : Nat) : Nat :=
  L.get (Nat.mul x (reverseDigits L.width c L.size)) L.size

variable {L} {f g : Nat → Nat} {p q : Nat → Bool}

private theorem width_pos : 0 < L.width := Nat.succ_pos _

private theorem two_pow_width : 2 ^ L.width = 2 * 2 ^ L.bits := Nat.pow_succ'

private theorem Fits.lt (fits : L.Fits f) (i : Nat) (hi : i < L.size) : f i < 2 ^ L.width := by
  have := fits i hi
  rw [two_pow_width]
  omega

private theorem toNat_lt (p : Nat → Bool) (i : Nat) (_ : i < L.size) : (p i).toNat < 2 ^ L.width :=
  Nat.lt_of_le_of_lt (Bool.toNat_le _) (Nat.one_lt_two_pow (Nat.succ_ne_zero _))

/-- Only the values on the rows matter. -/
theorem pack_congr (same : ∀ i < L.size, f i = g i) : L.pack f = L.pack g := ofDigits_congr same

/-- Only the truth on the rows matters. -/
theorem mask_congr (same : ∀ i < L.size, p i = q i) : L.mask p = L.mask q :=
  pack_congr fun i hi => by rw [same i hi]

/-- Lanes add. -/
theorem pack_add (f g : Nat → Nat) : L.pack f + L.pack g = L.pack fun i => f i + g i :=
  ofDigits_add f g

/-- Lanes subtract, if none becomes negative. -/
theorem pack_sub (smaller : ∀ i < L.size, g i ≤ f i) :
    L.pack f - L.pack g = L.pack fun i => f i - g i := ofDigits_sub smaller

/-- A factor multiplies each lane. -/
theorem mul_pack (c : Nat) (f : Nat → Nat) : c * L.pack f = L.pack fun i => c * f i :=
  mul_ofDigits c f

/-- `0` has `0` in every lane. -/
theorem pack_zero : (L.pack fun _ => 0) = 0 := by simpa using (mul_pack (L := L) 0 id).symm

/-- Many numbers add lane by lane. -/
theorem sum_pack {α : Type} (l : List α) (f : α → Nat → Nat) :
    (l.map fun a => L.pack (f a)).sum = L.pack fun i => (l.map (f · i)).sum := by
  induction l with
  | nil => exact pack_zero.symm
  | cons a l ih => rw [List.map_cons, List.sum_cons, ih, pack_add]; rfl

/-- `ofList` packs a list that has a value for each lane. -/
theorem ofList_eq {values : List Nat} (length : values.length = L.size)
    (same : ∀ i < L.size, values.getD i 0 = f i) : L.ofList values = L.pack f := by
  rw [← pack_congr same, pack, ← length]
  clear length same
  induction values with
  | nil => rfl
  | cons first rest ih =>
    rw [List.length_cons, ofDigits_succ]
    simp only [List.getD_cons_zero, List.getD_cons_succ, ← ih]
    exact congrArg (first + ·) ((Nat.shiftLeft_eq ..).trans (Nat.mul_comm ..))

/-- `0` is the mask of no row. -/
theorem mask_false : (L.mask fun _ => false) = 0 := pack_zero

/-- `all` is the mask of every row. -/
theorem all_eq : L.all = L.mask fun _ => true := repunit_eq width_pos

/-- A multiple of a mask has that value on the mask's rows. -/
theorem mul_mask (c : Nat) (p : Nat → Bool) :
    c * L.mask p = L.pack fun i => if p i then c else 0 := by
  rw [mask, mul_pack]
  exact pack_congr fun i _ => by cases p i <;> simp

/-- `const c` has `c` in every lane. -/
theorem const_eq (c : Nat) : L.const c = L.pack fun _ => c := by
  rw [const, all_eq]
  exact mul_mask c _

/-- `read` puts digit `i` in lane `i`. -/
theorem read_eq {width : Nat} (narrow : width ≤ L.bits) (column : Nat) :
    L.read width column = L.pack (digit width column) := by
  have wider : width ≤ L.width := Nat.le_succ_of_le narrow
  have enough : L.size - 1 < 2 ^ ((L.size - 1).log2 + 1) := Nat.lt_log2_self
  change spread column ((L.size - 1).log2 + 1) _ _ &&& (1 <<< (L.width * L.size) - 1) = _
  rw [Nat.one_shiftLeft, Nat.and_two_pow_sub_one_eq_mod, Nat.pow_mul,
    spread_eq width_pos wider]
  exact ofDigits_mod_pow (by omega) fun i _ =>
    Nat.lt_of_lt_of_le (digit_lt ..) (Nat.pow_le_pow_right Nat.two_pos wider)

/-- The digits of a narrow column fit. -/
theorem fits_digit {width : Nat} (narrow : width ≤ L.bits) (column : Nat) :
    L.Fits (digit width column) := fun _ _ =>
  Nat.lt_of_lt_of_le (digit_lt ..) (Nat.pow_le_pow_right Nat.two_pos narrow)

private theorem and_two_pow {a k : Nat} (short : a < 2 * 2 ^ k) :
    a &&& 2 ^ k = 2 ^ k * (decide (2 ^ k ≤ a)).toNat := by
  have top : a / 2 ^ k = (decide (2 ^ k ≤ a)).toNat := by
    by_cases large : 2 ^ k ≤ a <;> refine Nat.div_eq_of_lt_le ?_ ?_ <;> simp [large] <;> omega
  rw [← Nat.div_add_mod (a &&& 2 ^ k) (2 ^ k), Nat.and_div_two_pow, Nat.and_mod_two_pow,
    Nat.mod_self, Nat.div_self (Nat.two_pow_pos k), top]
  cases decide (2 ^ k ≤ a) <;> simp

/-- `atLeast` compares every lane with the threshold. -/
theorem atLeast_pack (fits : L.Fits f) (t : Nat) :
    L.atLeast t (L.pack f) = L.mask fun i => t ≤ f i := by
  have pos := Nat.two_pow_pos L.bits
  have short (i) (hi : i < L.size) : f i + (2 ^ L.bits - t) < 2 * 2 ^ L.bits := by
    have := fits i hi
    omega
  have guards : L.pack (fun i => f i + (2 ^ L.bits - t)) &&& L.pack (fun _ => 2 ^ L.bits) =
      2 ^ L.bits * L.mask fun i => t ≤ f i := by
    rw [mask, mul_pack, pack, pack,
      and_ofDigits (two_pow_width ▸ short) fun _ _ => by rw [two_pow_width]; omega]
    refine pack_congr fun i hi => ?_
    have := fits i hi
    rw [and_two_pow (short i hi), decide_eq_decide.2 (by omega : 2 ^ L.bits ≤ _ ↔ t ≤ f i)]
  change (_ + L.const (2 ^ L.bits - t) &&& L.const (2 ^ L.bits)) >>> L.bits = _
  rw [const_eq, const_eq, pack_add, guards, Nat.shiftRight_eq_div_pow,
    Nat.mul_div_cancel_left _ pos]

/-- The intersection of two masks. -/
theorem and_mask (p q : Nat → Bool) : L.mask p &&& L.mask q = L.mask fun i => p i && q i := by
  refine (bitwise_ofDigits Nat.and_div_two_pow Nat.and_mod_two_pow (toNat_lt p) (toNat_lt q)).trans
    (pack_congr fun i _ => ?_)
  dsimp only
  cases p i <;> cases q i <;> simp

/-- The union of two masks. -/
theorem or_mask (p q : Nat → Bool) : L.mask p ||| L.mask q = L.mask fun i => p i || q i := by
  refine (bitwise_ofDigits Nat.or_div_two_pow Nat.or_mod_two_pow (toNat_lt p) (toNat_lt q)).trans
    (pack_congr fun i _ => ?_)
  dsimp only
  cases p i <;> cases q i <;> simp

/-- The symmetric difference of two masks. -/
theorem xor_mask (p q : Nat → Bool) : L.mask p ^^^ L.mask q = L.mask fun i => p i ^^ q i := by
  refine (bitwise_ofDigits Nat.xor_div_two_pow Nat.xor_mod_two_pow (toNat_lt p) (toNat_lt q)).trans
    (pack_congr fun i _ => ?_)
  dsimp only
  cases p i <;> cases q i <;> simp

/-- The complement of a mask. -/
theorem not_mask (p : Nat → Bool) : L.not (L.mask p) = L.mask fun i => !p i := by
  rw [not, all_eq]
  exact (xor_mask _ p).trans (mask_congr fun i _ => Bool.true_xor _)

/-- `select` keeps the lanes of the mask. -/
theorem select_pack (fits : L.Fits f) (p : Nat → Bool) :
    L.select (L.mask p) (L.pack f) = L.pack fun i => if p i then f i else 0 := by
  have pos := Nat.two_pow_pos L.bits
  change _ &&& (_ <<< L.bits - _) = _
  rw [Nat.shiftLeft_eq, Nat.mul_comm, ← Nat.sub_one_mul, mul_mask, pack, pack,
    and_ofDigits fits.lt (Fits.lt fun i _ => by split <;> omega)]
  refine pack_congr fun i hi => ?_
  split
  · exact Nat.and_two_pow_sub_one_of_lt_two_pow (fits i hi)
  · exact Nat.and_zero _

/-- `excess` is the truncated difference in every lane. -/
theorem excess_pack (fits : L.Fits f) (t : Nat) :
    L.excess t (L.pack f) = L.pack fun i => f i - t := by
  rw [excess, Nat.sub_eq, Nat.mul_eq, atLeast_pack fits, select_pack fits, mul_mask,
    pack_sub fun i _ => by split <;> simp_all]
  exact pack_congr fun i _ => by simp only [decide_eq_true_eq]; split <;> omega

/-- `combine` acts on each lane alone, if none becomes negative. -/
theorem combine_pack {α : Type} (terms : List α) (k : α → Int) (x : α → Nat → Nat)
    (value : ∀ i < L.size, (terms.map fun a => k a * x a i).sum = f i) :
    combine (terms.map fun a => (k a, L.pack (x a))) = L.pack f := by
  have part (c : α → Nat) : (terms.map fun a => c a * L.pack (x a)).sum =
      L.pack fun i => (terms.map fun a => c a * x a i).sum := by simp only [mul_pack, sum_pack]
  have parts (i : Nat) : (terms.map fun a => k a * x a i).sum =
      ((terms.map fun a => (k a).toNat * x a i).sum : Nat) -
        ((terms.map fun a => (-k a).toNat * x a i).sum : Nat) := by
    clear value part
    induction terms with
    | nil => rfl
    | cons a terms ih =>
      have split := congrArg (· * (x a i : Int)) (Int.toNat_sub_toNat_neg (k a))
      simp only [List.map_cons, List.sum_cons, Int.natCast_add, Int.natCast_mul,
        Int.sub_mul] at split ⊢
      omega
  simp only [parts] at value
  rw [combine, List.map_map, List.map_map]
  change (terms.map fun a => (k a).toNat * L.pack (x a)).sum -
    (terms.map fun a => (-k a).toNat * L.pack (x a)).sum = _
  rw [part, part, pack_sub fun i hi => by have := value i hi; omega]
  exact pack_congr fun i hi => by have := value i hi; omega

private theorem get_eq (x i : Nat) : L.get x i = digit L.width x i := by
  rw [digit, ← Nat.pow_mul, ← Nat.shiftRight_eq_div_pow]
  rfl

/-- `get` reads a lane. -/
theorem get_pack (fits : L.Fits f) {i : Nat} (hi : i < L.size) : L.get (L.pack f) i = f i :=
  (get_eq _ i).trans (digit_ofDigits fits.lt hi)

/-- `get` reads a mask. -/
theorem get_mask (p : Nat → Bool) {i : Nat} (hi : i < L.size) : L.get (L.mask p) i = (p i).toNat :=
  (get_eq _ i).trans (digit_ofDigits (toNat_lt p) hi)

/-- Equal masks have the same rows. -/
theorem eq_of_mask_eq (same : L.mask p = L.mask q) {i : Nat} (hi : i < L.size) : p i = q i := by
  have lane := get_mask p hi
  rw [same, get_mask q hi] at lane
  revert lane
  cases p i <;> cases q i <;> simp

/-- `total` is the sum over the rows, if a lane has room for it. -/
theorem total_pack {cap : Nat} (small : ∀ i < L.size, f i ≤ cap)
    (room : L.size * cap < 2 ^ L.bits) : L.total (L.pack f) = sumBelow f L.size := by
  have := sumBelow_le small
  exact (ofDigits_mod f).trans (Nat.mod_eq_of_lt (by rw [two_pow_width]; omega))

/-- `total` counts the rows of a mask, if a lane has room for their number. -/
theorem total_mask (room : L.size < 2 ^ L.bits) (p : Nat → Bool) :
    L.total (L.mask p) = sumBelow (fun i => (p i).toNat) L.size :=
  total_pack (cap := 1) (fun _ _ => Bool.toNat_le _) (by rwa [Nat.mul_one])

/-- `dot` is the dot product, if a lane has room for it. -/
theorem dot_pack {c : Nat → Nat} {cap weight : Nat} (fits : L.Fits f)
    (small : ∀ i < L.size, f i ≤ cap) (light : ∀ i < L.size, c i ≤ weight)
    (room : cap * (L.size * weight) < 2 ^ L.bits) :
    L.dot c (L.pack f) = sumBelow (fun i => c i * f i) L.size := by
  have lanes (i) (hi : i < L.size) : digit L.width (L.pack f) i = f i := digit_ofDigits fits.lt hi
  have := Nat.mul_le_mul_left cap (sumBelow_le light)
  rw [dot, get_eq, Nat.mul_eq, digit_mul_reverseDigits (cap := cap) c width_pos
    (fun i hi => lanes i hi ▸ small i hi) (by rw [two_pow_width, Nat.mul_assoc]; omega)]
  exact sumBelow_congr fun i hi => by rw [lanes i hi]

end Lanes

end Formal.Certificate
