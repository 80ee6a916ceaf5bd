"""A table as `Formal/Certificate/Table/Defs.lean` decodes it: blocks of rows, by columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from operator import sub
from typing import Self

from formal.certify.terms import JOIN, PART, STEP
from formal.data.errors import InputError

_LITERAL_BYTES = 1024
"""Of each piece of Lean's `join`."""

MAX_BITS = 2**30
"""Of all the cells of a table, as integers."""

MAX_LANE_BITS = 2**32
"""Of all the cells, once each is as wide as a lane. The kernel's time grows with this."""

BLOCK_ROWS = 2048
_BLOCK_BITS = 2**24
"""Of the lanes of a block's columns. The kernel keeps about seventy numbers for each column."""

_WIDEN = "The number with the most decimal places sets the size of all the others in its column."


@dataclass(frozen=True)
class Digits:
    """A column of decimals. Row `i` holds `(least + digits[i]) / 10**places`."""

    digits: list[int]
    width: int
    """The bits of a digit, in whole bytes."""
    places: int
    least: int

    @classmethod
    def of_integers(cls, values: Sequence[int], places: int = 0) -> Self:
        """From numbers in units of their last place."""
        least = min(values)
        width = max(8, ((max(values) - least).bit_length() + 7) // 8 * 8)
        return cls([each - least for each in values], width, places, least)

    @classmethod
    def of_decimals(cls, texts: Sequence[str], room: int = MAX_BITS) -> Self:
        """From decimals in their canonical spelling. Refuses them if they need over `room` bits."""
        plain = [_plain(each) if "e" in each else each for each in texts]
        fractions = [len(each.partition(".")[2]) for each in plain]
        places = max(fractions)
        length = places + max(map(sub, map(len, plain), fractions))
        if len(texts) * 3 * (length - 3) > room:
            raise _too_long()
        powers = [10 ** (places - own) for own in range(places + 1)]
        scaled = [
            int(each.replace(".", "")) * powers[own]
            for each, own in zip(plain, fractions, strict=True)
        ]
        return cls.of_integers(scaled, places)

    @classmethod
    def of_columns(cls, columns: Iterable[Sequence[str]]) -> list[Self]:
        """The columns of one table, within the limit on their size."""
        found, room = [], MAX_BITS
        for texts in columns:
            found.append(cls.of_decimals(texts, room))
            if (room := room - len(texts) * found[-1].width) < 0:
                raise _too_long()
        return found

    def value(self, digit: int) -> Fraction:
        """The decimal that a digit stands for."""
        return Fraction(self.least + digit, 10**self.places)

    def lean_format(self) -> str:
        """A term of type `Format`."""
        return f"⟨nat_lit {self.width}, nat_lit {self.places}, {lean_integer(self.least)}⟩"

    def lean_number(self, rows: range) -> str:
        """A term of type `Nat`, whose digits are those of these rows."""
        size = self.width // 8
        data = b"".join(
            [each.to_bytes(size, "little") for each in self.digits[rows.start : rows.stop]]
        )
        return lean_natural(data)


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return f"{Decimal(text):f}"


def _too_long() -> InputError:
    return InputError(
        f"Written exactly, the data are past the limit of {MAX_BITS // 2**23} MiB. Use fewer rows, "
        f"or round the numbers. {_WIDEN}"
    )


def blocks_of(columns: Sequence[Digits], lane_bits: int, most: int = BLOCK_ROWS) -> list[range]:
    """The rows of each block: few enough for bounded memory, and as even as can be."""
    count, row_bits = len(columns[0].digits), len(columns) * lane_bits
    if count * row_bits > MAX_LANE_BITS:
        raise InputError(
            f"These numbers need {lane_bits} bits each in the kernel, and all together they are "
            f"past its limit of {MAX_LANE_BITS // 2**23} MiB. Use fewer rows, or round the "
            f"numbers. {_WIDEN}"
        )
    blocks = -(-count // max(1, min(most, _BLOCK_BITS // row_bits)))
    blocks += blocks % 2 if 1 < blocks < count else 0  # so that two cores end together
    return [range(*ends) for ends in pairwise(-(-k * count // blocks) for k in range(blocks + 1))]


def lean_natural(data: bytes) -> str:
    """A term of type `Nat`, from its bytes with the lowest first."""
    pieces = [
        f"nat_lit 0x{data[start : start + _LITERAL_BYTES][::-1].hex()}"
        for start in range(0, len(data), _LITERAL_BYTES)
    ]
    return pieces[0] if len(pieces) == 1 else f"join {lean_list(pieces)}"


def lean_integer(value: int) -> str:
    """A term of type `Int`. A raw literal costs Lean a tenth of the time of a numeral."""
    return f".ofNat (nat_lit {value})" if value >= 0 else f".negSucc (nat_lit {~value})"


def lean_list(terms: Iterable[str]) -> str:
    """A list with a term on each line."""
    return "[\n  " + ",\n  ".join(terms) + "]"


def lean_formats(columns: Sequence[Digits]) -> str:
    """Declares `formats`."""
    formats = lean_list(each.lean_format() for each in columns)
    return (
        "/-- How the decimals of each column are written. -/\n"
        f"noncomputable def formats : List Format := {formats}"
    )


def lean_table(
    columns: Sequence[Digits], blocks: Sequence[range], kind: str, values: Sequence[str]
) -> str:
    """Declares `table`, and `summaries : Summaries summary table.blocks values`.

    `formats` and `summary : Block → kind` must have been declared. `values` has the term that
    `summary` takes on each block. These are only hints, since the kernel computes them again.
    """
    parts = []
    for k, (rows, value) in enumerate(zip(blocks, values, strict=True)):
        numbers = lean_list(each.lean_number(rows) for each in columns)
        parts.append(
            f"{PART}\nnoncomputable def block{k} : Block := Block.mk {len(rows)} {numbers}\n"
            f"noncomputable def value{k} : {kind} := {value}\n"
            f"theorem summary{k} : summary block{k} = value{k} := by decide +kernel\n{STEP}"
        )
    indices = range(len(blocks))
    proof = "".join(f"\n  .cons summary{k} <|" for k in indices)
    return "\n\n".join(
        [
            *parts,
            f"{JOIN}\n/-- The data. -/\n"
            f"noncomputable def table : Table := Table.mk formats "
            f"{lean_list(f'block{k}' for k in indices)}",
            f"noncomputable def values : List ({kind}) := "
            f"{lean_list(f'value{k}' for k in indices)}",
            f"theorem summaries : Summaries summary table.blocks values :={proof} .nil",
        ]
    )
