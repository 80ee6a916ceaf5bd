"""A linear model and its scores in fixed point, as `Formal/Certificate/Linear` has them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from formal.certify.columns import MAX_LANE_BITS, Digits, lean_integer, lean_list
from formal.certify.source import Cells
from formal.certify.terms import lean_rat
from formal.data.linear import Affine, LinearModel

Norm = Literal["1", "2", "inf"]
LEAN_NORMS: dict[Norm, str] = {"1": ".one", "2": ".two", "inf": ".max"}

_PRECISIONS = (96, 384, 1536, 6144)
"""The bits to which a score is right, relative to the largest, if its coefficients are rounded."""

_CLEAR = 48
"""The bits to which each margin should be right, relative to its own size."""


class Rows(Cells):
    """Cells that keep their features as digits, so that the search and the Lean text share them."""

    @cached_property
    def features(self) -> list[Digits]:
        """Raises `InputError` if they are too long for the kernel."""
        return Digits.of_columns([self[f"x{j}"] for j in range(len(self) - 1)])


@dataclass(frozen=True)
class Sample:
    """The rows, by columns. A label's digit is 1 for the model's second class, and else 0."""

    labels: Digits
    features: list[Digits]

    @classmethod
    def of(cls, model: LinearModel, cells: Cells) -> Self:
        """Scale the cells to integers, or refuse those that are too long for the kernel."""
        labels = Digits([int(each == model.classes[1]) for each in cells["label"]], 8, 0, 0)
        return cls(labels, (cells if isinstance(cells, Rows) else Rows(cells)).features)

    def __len__(self) -> int:
        return len(self.labels.digits)

    @property
    def columns(self) -> list[Digits]:
        """Those of Lean's table."""
        return [self.labels, *self.features]


def dual_norm(rule: Affine, norm: Norm) -> Fraction:
    """The dual norm of the weights, or for the 2-norm a decimal just above it."""
    sizes = list(map(abs, rule.weights))
    if norm != "2" or not any(sizes):
        return max(sizes) if norm == "1" else sum(sizes, Fraction(0))
    # Fifteen places more than any of the model's decimals has.
    longest = max(each.denominator for each in [*sizes, rule.intercept]).bit_length()
    grid = 10 ** (15 + min(longest, 500))
    return Fraction(math.isqrt(math.ceil(sum(w * w for w in sizes) * grid**2) - 1) + 1, grid)


def lean_model(rule: Affine) -> str:
    """Declares `model`."""
    scalings = f"List.replicate {len(rule.weights)} {{}}"
    if rule.scales:
        pairs = zip(rule.centers, rule.factors, strict=True)
        scalings = lean_list(f"⟨{lean_fraction(a)}, {lean_fraction(b)}⟩" for a, b in pairs)
    return (
        "/-- The classifier. -/\nnoncomputable def model : Linear where\n"
        f"  scalings := {scalings}\n  weights := {lean_list(map(lean_fraction, rule.weights))}\n"
        f"  intercept := {lean_rat(rule.intercept)}"
    )


def lean_fraction(value: Fraction) -> str:
    """A term of type `Rat`, from raw literals."""
    return f"mkRat ({lean_integer(value.numerator)}) (nat_lit {value.denominator})"


def _per_digit(sample: Sample, rule: Affine) -> tuple[Fraction, list[Fraction]]:
    """The score of a row whose digits are all 0, and what a step of each digit adds to it."""
    raw = rule.unscaled()
    pairs = list(zip(raw.weights, sample.features, strict=True))
    start = raw.intercept + sum(weight * column.value(0) for weight, column in pairs)
    return start, [weight / 10**column.places for weight, column in pairs]


@dataclass(frozen=True)
class Scorer:
    """The score of a row is about `(constant + coefficients . digits) / unit`."""

    sample: Sample
    coefficients: list[int]
    constant: int
    unit: int
    slack: int

    @classmethod
    def of(cls, sample: Sample, rule: Affine, *, exact: bool = False) -> Self:
        """One that is right about every margin, however small, if the kernel has room for that.

        If `exact`, and the model scales nothing, it is not rounded at all.
        """
        if exact and not rule.scales:
            return cls.within(sample, rule, Fraction(0))
        start, steps = _per_digit(sample, rule)
        terms = zip(steps, sample.features, strict=True)
        largest = max(abs(start), *(abs(step) * 2**column.width for step, column in terms))
        room = MAX_LANE_BITS // (2 * len(sample) * len(sample.columns))
        for precision in [bits for bits in _PRECISIONS if bits <= room] or _PRECISIONS[:1]:
            scorer = cls.within(sample, rule, largest / 2**precision)
            if min(map(abs, scorer.margins)) >= scorer.slack << _CLEAR:
                break
        return scorer

    @classmethod
    def within(cls, sample: Sample, rule: Affine, error: Fraction) -> Self:
        """One whose scores are off by at most `error`, and exact if that costs little more."""
        start, steps = _per_digit(sample, rule)
        sizes = [1 << column.width for column in sample.features]
        unit = math.lcm(*(each.denominator for each in [start, *steps]))
        if error and unit >> 32 > (enough := math.ceil(sum(sizes) / error)):
            unit = 1 << enough.bit_length()
        constant, coefficients = round(start * unit), [round(each * unit) for each in steps]
        errors = zip(steps, coefficients, sizes, strict=True)
        slack = sum(math.ceil(abs(step * unit - k) * size) for step, k, size in errors)
        return cls(sample, coefficients, constant, unit, slack + (start * unit != constant))

    @cached_property
    def bound(self) -> int:
        """No digits give a larger score."""
        terms = zip(self.coefficients, self.sample.features, strict=True)
        return abs(self.constant) + sum(abs(k) << column.width for k, column in terms)

    def bits(self, rows: int) -> int:
        """What a lane needs for the total of that many scores, and for any digit."""
        widest = max(column.width for column in self.sample.columns)
        return max(widest, ((rows + 1) * (2 * self.bound + 1)).bit_length())

    @cached_property
    def margins(self) -> list[int]:
        """The score of each row, with the sign of its label."""
        scores = [self.constant] * len(self.sample)
        for k, column in zip(self.coefficients, self.sample.features, strict=True):
            scores = [score + k * digit for score, digit in zip(scores, column.digits, strict=True)]
        return [s if y else -s for s, y in zip(scores, self.sample.labels.digits, strict=True)]

    def clearances(self, *, opposite: bool = False) -> list[int]:
        """What is sure to be left of each margin, or of that of the opposite classifier."""
        sign = -1 if opposite else 1
        return [max(0, sign * margin - self.slack) for margin in self.margins]

    def lean(self, name: str, bits: int, blocks: Sequence[range]) -> str:
        """Declares it as `name`, for lanes of that many bits."""
        return f"""noncomputable def {name} : Scorer where
  labelWidth := {self.sample.labels.width}
  columns := formats.tail.zip {lean_list(map(lean_integer, self.coefficients))}
  constant := {lean_integer(self.constant)}
  unit := {self.unit}
  slack := {self.slack}
  bound := {self.bound}
  bits := {bits}
  most := {max(map(len, blocks))}"""


def tally(clearances: Sequence[int], reach: int) -> tuple[int, int]:
    """The number of the clearances that are below `reach`, and their sum."""
    small = [each for each in clearances if each < reach]
    return len(small), sum(small)
