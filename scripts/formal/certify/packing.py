"""A sample as `Formal/Certificate/Table/Defs.lean` decodes it: one natural number for each row."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import isqrt
from operator import mul
from typing import Literal, Self

from formal.certify.kernel import STEP
from formal.certify.sample import features_of
from formal.certify.source import Cells
from formal.data.errors import InputError
from formal.data.linear import LinearModel

MAX_BITS = 2**30
"""Of all the packed rows together."""

Norm = Literal["1", "2", "inf"]
LEAN_NORMS: dict[Norm, str] = {"1": ".one", "2": ".two", "inf": ".max"}

_CHUNK = 250


@dataclass(frozen=True)
class Packed:
    """The rows and the model as integers, in units of their last decimal places."""

    rows: list[list[int]]
    labels: list[bool]
    places: int
    weights: list[int]
    intercept: int
    model_places: int
    spare_bits: int = 0
    """Room in each digit beyond what the scores need, for a kind that adds up multiples of rows."""

    @classmethod
    def of(cls, linear: LinearModel, cells: Cells, spare_bits: int = 0) -> Self:
        """Scale a sample to integers, or refuse one that is too large for the kernel."""
        model = list(map(str, [*linear.coef, linear.intercept]))
        rows = list(zip(*features_of(cells), strict=True))
        places = max(_places(row) for row in rows)
        model_places = _places(model)
        *weights, intercept = (_scaled(each, model_places) for each in model)
        # A lower bound on the size, so that one tiny number among millions is refused at once.
        _require_size(len(rows) * len(weights) * 3 * places)
        packed = cls(
            [[_scaled(each, places) for each in row] for row in rows],
            [each == linear.classes[1] for each in cells["label"]],
            places,
            weights,
            intercept,
            model_places,
            spare_bits,
        )
        _require_size(len(rows) * len(weights) * packed.width)
        return packed

    @cached_property
    def offset(self) -> int:
        """What makes every feature nonnegative."""
        return max(0, -min(map(min, self.rows)))

    @cached_property
    def bits(self) -> int:
        """The bits that a feature takes."""
        return max(1, (max(map(max, self.rows)) + self.offset).bit_length())

    @cached_property
    def width(self) -> int:
        """The bits of a digit: whole hexadecimal digits, with room for a dot product."""
        room = max(sum(map(abs, self.weights)).bit_length() + 1, self.spare_bits)
        return (self.bits + room + 3) // 4 * 4

    @property
    def unit(self) -> int:
        """How many units of a score or a margin make 1."""
        return int(10 ** (self.places + self.model_places))

    @cached_property
    def scores(self) -> list[int]:
        """`w . x + b` for each row."""
        constant = self.intercept * 10**self.places
        return [sum(map(mul, self.weights, row)) + constant for row in self.rows]

    @cached_property
    def margins(self) -> list[int]:
        """`y (w . x + b)` for each row."""
        return [score if y else -score for score, y in zip(self.scores, self.labels, strict=True)]

    def dual_norm(self, norm: Norm) -> Fraction:
        """The dual norm of the weights, or for the 2-norm a rational just above it."""
        sizes, scale = list(map(abs, self.weights)), 10**self.model_places
        if norm != "2":
            return Fraction(max(sizes) if norm == "1" else sum(sizes), scale)
        square = sum(size * size for size in sizes) * 10**30
        return Fraction(isqrt(square - 1) + 1 if square else 0, scale * 10**15)

    def number(self, index: int) -> int:
        """One row as one number: its label, above its features from the last to the first."""
        value, width, offset = int(self.labels[index]), self.width, self.offset
        for each in reversed(self.rows[index]):
            value = value << width | each + offset
        return value

    def lean_definitions(self) -> str:
        """Declares `layout`, `model`, `scorer` and `rows`."""
        weights = ",\n    ".join(map(str, self.weights))
        parts = [
            "/-- How each row is written as one number. -/\n"
            f"def layout : Layout :=\n  {{ features := {len(self.weights)}, width := {self.width},"
            f" places := {self.places}, offset := {self.offset} }}",
            "/-- The classifier, in units of its last decimal place. -/\n"
            f"def model : Model where\n  weights := [\n    {weights}]\n"
            f"  intercept := {self.intercept}\n  places := {self.model_places}",
            f"abbrev scorer : Scorer := ⟨layout, model, {self.bits}⟩",
        ]
        for k, chunk in self._chunks():
            listed = ",\n  ".join(f"nat_lit {self.number(i):#x}" for i in chunk)
            rest = f"chunk{k} ++ rows{k + 1}" if chunk.stop < len(self.rows) else f"chunk{k}"
            parts.append(
                f"noncomputable def chunk{k} : List Nat := [\n  {listed}]\n"
                f"noncomputable def rows{k} : List Nat := {rest}\n{STEP}"
            )
        return "\n\n".join([*parts, "/-- The data. -/\nnoncomputable def rows : List Nat := rows0"])

    def lean_totals(self, name: str, statistics: str, values: Sequence[Sequence[int]]) -> str:
        """Declares `name : Totals statistics rows totals`, from each statistic's value on each row.

        The values are only hints, since the kernel computes them all again.
        """
        parts: list[str] = []
        totals = [0] * len(values)
        for k, chunk in self._chunks():
            totals = [
                total + sum(each[chunk.start : chunk.stop])
                for total, each in zip(totals, values, strict=True)
            ]
            rule = f"{name}{k + 1}.add" if parts else "Totals.start"
            listed = ", ".join(f"{total:#x}" if total >> 256 else str(total) for total in totals)
            parts.append(
                f"theorem {name}{k} : Totals {statistics} rows{k} [{listed}] :=\n"
                f"  {rule} (chunk := chunk{k}) (by decide +kernel)\n{STEP}"
            )
        return "\n\n".join(
            [*parts, f"theorem {name} : Totals {statistics} rows [{listed}] := {name}0"]
        )

    def _chunks(self) -> list[tuple[int, range]]:
        """The last chunk first, since each is put in front of the later ones."""
        count = len(self.rows)
        chunks = [range(i, min(i + _CHUNK, count)) for i in range(0, count, _CHUNK)]
        return list(enumerate(chunks))[::-1]


def _require_size(bits: int) -> None:
    if bits > MAX_BITS:
        raise InputError(
            f"Written exactly, the data are past the limit of {MAX_BITS // 2**23} MiB. Use fewer "
            "rows, or round the numbers: the one with the most decimal places sets the size of all."
        )


def _places(texts: Iterable[str]) -> int:
    return max(
        -min(0, int(Decimal(text).as_tuple().exponent))
        if "e" in text
        else len(text.partition(".")[2])
        for text in texts
    )


def _scaled(text: str, places: int) -> int:
    if "e" in text:
        return int(Fraction(text) * 10**places)
    whole, _, fraction = text.partition(".")
    return int(whole + fraction.ljust(places, "0"))
