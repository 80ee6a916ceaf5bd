/-! # Values as JSON, for `Session.evaluate`

A session imports this file beside the user's modules, so it imports nothing itself. -/

namespace FormalTool

/-- A type whose values have an exact counterpart in Python. -/
class Encode (α : Type u) where
  /-- The value as JSON text. -/
  encode : α → String
  /-- The components of a tuple, so that `(a, b, c)` arrives flat. -/
  components : α → List String := fun a => [encode a]

open Encode

private def array (items : List String) : String :=
  "[" ++ ",".intercalate items ++ "]"

private def escape (c : Char) : String :=
  if c == '"' || c == '\\' || c.toNat < 32 then s!"\\u{(BitVec.ofNat 16 c.toNat).toHex}"
  else c.toString

instance : Encode Nat where encode := toString
instance : Encode Int where encode := toString
instance : Encode Bool where encode := toString
instance : Encode (Fin n) where encode i := toString i.val
instance : Encode Rat where encode q := "{\"rat\":" ++ array [toString q.num, toString q.den] ++ "}"
instance : Encode String where encode s := "\"" ++ String.join (s.toList.map escape) ++ "\""
instance [Encode α] : Encode (List α) where encode items := array (items.map encode)
instance [Encode α] : Encode (Array α) where encode items := encode items.toList
instance [Encode α] : Encode (Vector α n) where encode items := encode items.toList
instance [Encode α] : Encode (Fin n → α) where encode f := encode (List.ofFn f)
instance [Encode α] : Encode (Option α) where encode item := item.elim "null" encode

instance [Encode α] [Encode β] : Encode (α × β) where
  encode pair := "{\"tuple\":" ++ array (encode pair.1 :: components pair.2) ++ "}"
  components pair := encode pair.1 :: components pair.2

end FormalTool
