"""The terms of a model as functions of digits, as `Formal/Certificate/Model/Plan.lean` has them.

These are hints. The kernel checks each against its term, for every digit.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from formal.certify.columns import Digits
from formal.data.models.classifier import Step, Test, applied


class Cuts(NamedTuple):
    """The rows whose digit in a column has reached an odd number of these."""

    column: int
    at: tuple[int, ...]


class Ramp(NamedTuple):
    """`base + up * digit + down * (highest - digit)`."""

    column: int
    base: int
    up: int
    down: int


Node = Cuts | Ramp | int


@dataclass(frozen=True)
class Summand:
    """A plan in preorder. Its value is `scale * term + offset`, less at most `slack`."""

    owner: int
    offset: int
    slack: int
    most: int
    nodes: list[Node]


class Piece(NamedTuple):
    """Digits on which a feature is monotone, and linear unless it rounds, with its end values."""

    lo: int
    hi: int
    first: Fraction | None
    last: Fraction | None


def highest(digits: Digits) -> int:
    """The highest digit that a column could hold."""
    return (1 << digits.width) - 1


def _last(lo: int, hi: int, holds: Callable[[int], bool]) -> int:
    """The end of the run from `lo` on which it holds. `bisect` takes no numbers this long."""
    while lo < hi:
        middle = (lo + hi + 1) // 2
        lo, hi = (middle, hi) if holds(middle) else (lo, middle - 1)
    return lo


@dataclass(frozen=True)
class Traced:
    """A feature as a function of the digit in its column. The digit 0 is a missing value."""

    column: int
    digits: Digits
    steps: Sequence[Step]

    def value(self, digit: int) -> Fraction | None:
        """For one digit."""
        return applied(self.steps, self.digits.value(digit) if digit else None)

    @cached_property
    def pieces(self) -> list[Piece]:
        """All the digits, in as few pieces as may be."""
        found, top = [Piece(0, 0, self.value(0), self.value(0))], highest(self.digits)
        while (lo := found[-1].hi + 1) <= top:
            hi = top if self._plain(lo, top) else _last(lo, top, lambda hi: self._plain(lo, hi))
            found.append(Piece(lo, hi, self.value(lo), self.value(hi)))
        return found

    def _plain(self, lo: int, hi: int) -> bool:
        """Whether no step meets a special value between these digits."""
        a: Fraction | None = self.digits.value(lo)
        b: Fraction | None = self.digits.value(hi)
        for step in self.steps:
            if a is None or b is None or a == b:
                break
            least, most = sorted([a, b])
            if any(each is not None and least <= each <= most for each in step.special):
                return False
            a, b = step.apply(a), step.apply(b)
        return True

    def cuts(self, test: Test) -> Cuts:
        """Where the answer changes. Where two pieces meet with one answer, it changes twice."""
        found: list[int] = []
        for start, answer in self._runs(test):
            found += [start] * (1 if answer != len(found) % 2 else 2 * (start > 1))
        return Cuts(self.column, tuple(found))

    def _runs(self, test: Test) -> Iterator[tuple[int, bool]]:
        for lo, hi, first, last in self.pieces:
            yield lo, (answer := test.answer(first))
            if test.answer(last) != answer:
                end = _last(lo, hi, lambda d: test.answer(self.value(d)) == test.answer(first))  # noqa: B023
                yield end + 1, not answer


@dataclass(frozen=True)
class TreeTerm:
    """A tree whose tests have become cuts."""

    owner: int
    nodes: list[Cuts | Fraction]

    @cached_property
    def numbers(self) -> list[Fraction]:
        """Those that a scale must make whole, for the plan to be exact."""
        return [node for node in self.nodes if not isinstance(node, Cuts)]

    @property
    def spread(self) -> Fraction:
        """How far apart its values can be."""
        return max(self.numbers) - min(self.numbers)

    @property
    def slack(self) -> int:
        """The most that its plan rounds away."""
        return 1

    def summand(self, scale: int) -> Summand:
        """Its plan."""
        floors = [scale * x.numerator // x.denominator for x in self.numbers]
        offset, leaves = max(0, -min(floors)), iter(floors)
        nodes: list[Node] = [
            n if isinstance(n, Cuts) else next(leaves) + offset for n in self.nodes
        ]
        slack = any(scale % x.denominator for x in self.numbers)
        return Summand(self.owner, offset, int(slack), max(floors) + offset, nodes)


@dataclass(frozen=True)
class WeightTerm:
    """A weighted feature, which is linear on each of its pieces."""

    owner: int
    weight: Fraction
    feature: Traced

    @cached_property
    def _lines(self) -> list[tuple[int, int, Fraction, Fraction]]:
        """The ends of each piece, the value at the first, and the slope."""
        return [
            (lo, hi, self.weight * (a or 0), self.weight * ((b or 0) - (a or 0)) / max(1, hi - lo))
            for lo, hi, a, b in self.feature.pieces
        ]

    @property
    def numbers(self) -> list[Fraction]:
        """Those that a scale must make whole, for the plan to be exact."""
        return [number for line in self._lines for number in line[2:]]

    @property
    def spread(self) -> Fraction:
        """How far apart its values can be, roughly."""
        return max(abs(start) + abs(slope) * (hi - lo) for lo, hi, start, slope in self._lines)

    @property
    def slack(self) -> int:
        """The most that its plan rounds away."""
        return 1 + max((hi - lo) * bool(slope) for lo, hi, _, slope in self._lines)

    def summand(self, scale: int) -> Summand:
        """Its plan, which cuts off one piece after another, from the last."""
        column, top, ramps, slack = self.feature.column, highest(self.feature.digits), [], 0
        for lo, hi, start, slope in self._lines:
            first, step = math.floor(scale * start), math.floor(scale * slope)
            slack = max(
                slack, math.ceil(scale * start - first + (scale * slope - step) * (hi - lo))
            )
            up, down = max(0, step), max(0, -step)
            ramps.append(Ramp(column, first - up * lo - down * (top - lo), up, down))
        offset = max(0, -min(each.base for each in ramps))
        nodes: list[Node] = []
        for (lo, *_), ramp in zip(self._lines[::-1], ramps[::-1], strict=True):
            moved = ramp._replace(base=ramp.base + offset)
            nodes += [Cuts(column, (lo,))] * bool(lo)
            nodes.append(moved if ramp.up or ramp.down else moved.base)
        most = offset + max(base + (up + down) * top for _, base, up, down in ramps)
        return Summand(self.owner, offset, slack, most, nodes)
