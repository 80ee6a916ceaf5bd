"""What is asked of a column of values, and the sums of its rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from decimal import MAX_PREC, Decimal, localcontext
from fractions import Fraction
from typing import Annotated, Self

from pydantic import StrictBool, StrictStr, model_validator

from formal.certify.bounded import can_give, in_range, require_range
from formal.certify.findings import BASELINE, Findings, Require, Subject
from formal.certify.groups import (
    MAX_FINDINGS,
    Reference,
    in_order,
    reference_among,
    require_codes,
    require_one_group,
)
from formal.certify.options import Confidence, Option
from formal.certify.source import Source
from formal.certify.staircase import MAX_CONFIDENCE, MAX_TRIALS
from formal.certify.terms import Ratio
from formal.data.errors import InputError
from formal.data.record import Number, Record, Whole

MAX_GROUPS = MAX_FINDINGS // 2 - 1
_SUM_BITS = 6000

Tally = Counter[tuple[Decimal, int]]
"""How many units have each total of their values, with each number of rows."""


class Options(Findings.Options):
    """What the user asks."""

    range: Annotated[
        list[Number] | None,
        Option("LO,HI", "The least and the greatest value, unless each is 0 or 1.", split=True),
    ] = None
    clip: Annotated[
        StrictBool, Option(None, "Count a value outside the range as the nearer end.")
    ] = False
    reference: Reference = None
    require: Require
    confidence: Confidence

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        require_range(self.range, self.clip, "value")
        if self.confidence > MAX_CONFIDENCE:
            raise InputError(f"The confidence is past the limit of {float(MAX_CONFIDENCE)}.")
        return self


class Sums(Record):
    """How many numbers there are, their sum and the sum of their squares."""

    count: Whole
    total: Ratio
    squares: Ratio

    @classmethod
    def of_tally(cls, tally: Tally) -> Self:
        """Of each unit's mean."""
        totals, squares = defaultdict[int, Decimal](Decimal), defaultdict[int, Decimal](Decimal)
        for (total, rows), units in tally.items():
            totals[rows] += units * total
            squares[rows] += units * total * total
        second = sum((Fraction(each) / rows**2 for rows, each in squares.items()), Fraction(0))
        if max(each.bit_length() for each in second.as_integer_ratio()) > _SUM_BITS:
            raise InputError(
                "The exact sums have too many digits. Round the values or, where the units have "
                "thousands of different sizes, give one row with each unit's mean."
            )
        first = sum(Fraction(each) / rows for rows, each in totals.items())
        return cls.of(count=tally.total(), total=first, squares=second)

    @property
    def mean(self) -> Fraction:
        """Of the numbers."""
        return self.total / self.count


class Inputs(Options):
    """The options, and all that the claim needs of the rows."""

    values: Sums
    groups: list[tuple[StrictStr, Sums]]
    differences: Sums | None
    """Of each value less the baseline's."""
    by_unit: StrictBool
    """Whether the numbers are the means of the units' rows."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if len(self.groups) > MAX_GROUPS:
            raise InputError(f"{len(self.groups):,} groups are past the limit of {MAX_GROUPS}.")
        require_codes(self.labels)
        if self.labels != in_order(self.labels):
            raise InputError("the groups are not in order")
        reference_among(self.labels, self.reference)
        low, high = self.ends
        ranged = [(low, high, each) for each in (self.values, *dict(self.groups).values())]
        ranged += [(low - high, high - low, self.differences)] if self.differences else []
        for least, most, sums in ranged:
            if not 1 <= sums.count <= MAX_TRIALS:
                raise InputError(f"the number of values must be from 1 to {MAX_TRIALS:,}")
            halves = (sums.squares + sums.total) / 2, (sums.squares - sums.total) / 2
            counts = all(each >= 0 and each.denominator == 1 for each in halves)
            if not can_give(least, most, sums.count, sums.total, sums.squares) or (
                self.binary and not counts
            ):
                raise InputError("there are sums that no values in the range can give")
        if not self._of_one_sample():
            raise InputError("the sums are not those of one sample")
        return self

    def _of_one_sample(self) -> bool:
        parts = [dict(sums) for _, sums in self.groups] or [dict(self.values)]
        whole = all(sum(part[name] for part in parts) == each for name, each in self.values)
        return whole and (self.differences or self.values).count == self.values.count

    @property
    def binary(self) -> bool:
        """Whether each number is 0 or 1. The options decide that, and the rows do not."""
        return self.range is None and not self.by_unit

    @property
    def ends(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest value."""
        low, high = self.range or (0, 1)
        return Fraction(low), Fraction(high)

    @property
    def labels(self) -> list[str]:
        """Of the groups."""
        return [label for label, _ in self.groups]

    @property
    def reference_group(self) -> str | None:
        """The group that the gaps are to."""
        return reference_among(self.labels, self.reference)

    def sums(self, group: str | None) -> Sums:
        """Of a group, or of all rows."""
        return self.values if group is None else dict(self.groups)[group]

    def estimates(self) -> Iterator[tuple[Subject, Fraction]]:
        """All rows first, then the groups, the gaps and the gain."""
        reference = self.reference_group
        base = self.sums(reference).mean
        yield Subject("mean"), self.values.mean
        for label, sums in self.groups:
            yield Subject("mean", label), sums.mean
        for label, sums in self.groups:
            if label != reference:
                yield Subject("mean", label, reference), sums.mean - base
        if self.differences:
            yield Subject("mean", None, BASELINE), self.differences.mean


def summarise(options: Options, source: Source) -> Mapping[str, object]:
    """The fields that `Inputs` adds to the options. This is trusted."""
    source.numbers(*filter(source.has, ("value", "baseline")))
    tallies, differences = defaultdict[str | None, Tally](Tally), Tally()
    with localcontext(prec=MAX_PREC):  # so that sums and products are exact
        for (group, total, baseline, rows), units in Counter(_units(options, source)).items():
            for each in {None, group}:
                tallies[each][total, rows] += units
            differences[total - baseline, rows] += units
        labels = in_order(each for each in tallies if each is not None)
        return {
            "values": Sums.of_tally(tallies[None]),
            "groups": [(label, Sums.of_tally(tallies[label])) for label in labels],
            "differences": Sums.of_tally(differences) if source.has("baseline") else None,
            "by_unit": source.has("unit"),
        }


def _units(options: Options, source: Source) -> Iterator[tuple[str | None, Decimal, Decimal, int]]:
    """Each unit's group, the totals of its values and of the baseline's, and its number of rows."""
    values = _values(options, source, "value")
    baseline = _values(options, source, "baseline") if source.has("baseline") else values
    groups = source.labels("group")[0] if source.has("group") else [None] * len(values)
    if not source.has("unit"):
        yield from zip(groups, values, baseline, [1] * len(values), strict=True)
        return
    places = defaultdict(list)
    for place, unit in enumerate(source.identifiers("unit")):
        places[unit].append(place)
    for unit, own in places.items():
        require_one_group(unit, {groups[i] for i in own})
        ours, theirs = (sum((column[i] for i in own), Decimal(0)) for column in (values, baseline))
        yield groups[own[0]], ours, theirs, len(own)


def _values(options: Options, source: Source, role: str) -> list[Decimal]:
    cells, column, found = source.cells[role], source.columns[role], {}
    for text in dict.fromkeys(cells):
        try:
            found[text] = in_range(text, options.range, options.clip, "value")
        except InputError as error:
            raise column.refuse(column.cells[cells.index(text)], str(error)) from None
    return [found[text] for text in cells]
