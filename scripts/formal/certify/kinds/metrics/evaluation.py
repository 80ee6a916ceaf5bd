"""A model on some rows, as `Formal/Certificate/Model/Checker.lean` runs it, and what that costs.

The scores are taken in fixed point, at the coarsest of a few scales that decides every row. The
last of these scales is exact, so that it decides a tie too.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from formal.certify.columns import MAX_BITS, Digits
from formal.certify.kinds.metrics.plans import (
    Cuts,
    Node,
    Ramp,
    Summand,
    Traced,
    TreeTerm,
    WeightTerm,
    highest,
)
from formal.data.errors import InputError
from formal.data.models.cells import values_of
from formal.data.models.classifier import Classifier, Test, Tree, Weight, too_large

MAX_EFFORT = 60_000
MAX_TERM_EFFORT = 2000
"""Of checking the plans against the model, and of one tree. See `effort` for the unit."""

MAX_OPERATIONS = 400_000
"""On the lanes of one block."""

MAX_WORK = 2**41
"""The bits of all that the kernel computes on the lanes of all the blocks."""

_BLOCK_BITS, _BLOCK_ROWS = 2**31, 8192
_OPERATION_BITS = 2**15
"""What an operation costs the kernel besides its result, as so many bits."""

_MAX_SCALE_BITS = 2**14
_PRECISIONS = (22, 36, 64, 128)

Term = TreeTerm | WeightTerm


def effort(
    model: Classifier, columns: Sequence[Digits], term: Tree | Weight, seen: set[Test]
) -> float:
    """What it costs to plan and to check a term, in tests of a feature that is only rounded.

    A test that has been `seen` in the same theorem costs next to nothing. This adds the term's.
    """

    def of_feature(index: int) -> float:
        steps, digits = model.derived[index].steps, columns[model.derived[index].input]
        special = sum(len(step.special) for step in steps)
        return (1 + special + special**2 / 50) * max(1, len(steps) / 2) * max(1, digits.width / 256)

    if isinstance(term, Weight):
        return 2 * of_feature(term.feature)
    new = {node for node in term.nodes if isinstance(node, Test)} - seen
    seen |= new
    return (5 + len(term.nodes)) / 10 + sum(of_feature(test.feature) for test in new)


@dataclass(frozen=True)
class Evaluation:
    """The plans of a model, for the formats of these columns."""

    model: Classifier
    columns: list[Digits]
    """One for each of the model's inputs. In Lean they follow the column of the tags."""
    scale: int
    summands: list[Summand]
    """Those of the trees, then of the weights, then of a zero that evens each class's offset."""

    @classmethod
    def of(cls, model: Classifier, cells: Sequence[list[str]]) -> Self:
        """From the cells of each of the model's columns."""
        columns = _columns(model, cells)
        _require_effort(model, columns)
        terms = _terms(model, columns)
        for scale in _scales(terms):
            summands = _evened([each.summand(scale) for each in terms], len(model.classes))
            found = cls(model, columns, scale, summands)
            found.block_rows(1)
            if min(found.winners) >= 0:
                return found
        raise too_large(f"{_MAX_SCALE_BITS:,} bits for deciding a row on which two classes tie")

    def total(self, field: str) -> int:
        """The greatest sum of `offset`, `slack` or `most` over the summands of a class."""
        sums = [0] * len(self.model.classes)
        for each in self.summands:
            sums[each.owner] += getattr(each, field)
        return max(sums)

    @cached_property
    def bits(self) -> int:
        """Of a lane. A tag has at most 24."""
        return max(24, self.total("most").bit_length() + 1, *(each.width for each in self.columns))

    def block_rows(self, tags: int) -> int:
        """The most rows that a block can have in bounded memory. Refuses too much work in all."""
        nodes = [node for each in self.summands for node in each.nodes]
        distinct = {node for node in nodes if isinstance(node, Cuts)}
        classes, rows = len(self.model.classes), len(self.columns[0].digits)
        operations = (
            sum(8 if isinstance(node, Ramp) else 2 for node in nodes)
            + sum(2 * len(cuts.at) for cuts in distinct)
            + 4 * len({(cuts.column, at) for cuts in distinct for at in cuts.at})
            + 100 * len(self.columns)
            + classes * (8 * classes + len(self.summands) // 10)
            + 16 * tags
        )
        if operations > MAX_OPERATIONS:
            raise too_large(f"{MAX_OPERATIONS:,} operations on each row")
        most = max(1, min(_BLOCK_ROWS, _BLOCK_BITS // (operations * self.bits)))
        if rows > (limit := int(MAX_WORK / operations / (self.bits + _OPERATION_BITS / most))):
            raise InputError(
                f"The kernel's limit for this model is {limit:,} rows of such numbers. Use fewer "
                "rows, or give the model's predictions with --prediction."
            )
        return most

    @cached_property
    def winners(self) -> list[int]:
        """The class of each row, or -1 where the slack leaves it open."""
        rows, slack = len(self.columns[0].digits), self.total("slack")
        kind = np.int64 if self.bits < 62 and slack < 2**61 else object
        best, second, owner = np.full(rows, -1, kind), np.full(rows, -1, kind), np.zeros(rows, int)
        for k in range(len(self.model.classes)):
            score = np.zeros(rows, kind)
            for each in (each for each in self.summands if each.owner == k):
                self._add(iter(each.nodes), np.arange(rows), score)
            owner[score > best] = k
            second, best = np.maximum(second, np.minimum(best, score)), np.maximum(best, score)
        found: list[int] = np.where((best - second > slack) | (not slack), owner, -1).tolist()
        return found

    @cached_property
    def _ranked(self) -> list[tuple[list[int], Any]]:
        """The distinct digits of each column in order, and the place of each row's among them."""
        found = []
        for column in self.columns:
            places = {digit: k for k, digit in enumerate(sorted(set(column.digits)))}
            found.append((list(places), np.array([places[each] for each in column.digits])))
        return found

    def _add(self, nodes: Iterator[Node], rows: Any, score: Any) -> None:
        if isinstance(node := next(nodes), int):
            score[rows] += node
            return
        digits, places = self._ranked[node.column - 1]
        if isinstance(node, Ramp):
            start = node.base + node.down * highest(self.columns[node.column - 1])
            values = start + (node.up - node.down) * np.array(digits, score.dtype)
            score[rows] += values[places[rows]]
            return
        bounds = [bisect_left(digits, at) for at in node.at]
        chosen = np.searchsorted(bounds, places[rows], side="right") % 2 == 1
        self._add(nodes, rows[chosen], score)
        self._add(nodes, rows[~chosen], score)


def _require_effort(model: Classifier, columns: Sequence[Digits]) -> None:
    seen: set[Test] = set()
    if sum(effort(model, columns, term, seen) for term in model.terms) > MAX_EFFORT:
        raise too_large(f"about {MAX_EFFORT:,} distinct tests, where a weight counts as a few")
    if any(effort(model, columns, term, set()) > MAX_TERM_EFFORT for term in model.terms):
        raise too_large(f"about {MAX_TERM_EFFORT:,} distinct tests in one tree")


def _columns(model: Classifier, cells: Sequence[list[str]]) -> list[Digits]:
    """The digit 0 is kept for a missing cell."""
    found, room = [], MAX_BITS
    for source in model.inputs:
        texts = values_of(source, cells[source.column])
        present = Digits.of_decimals([each for each in texts if each] or ["0"], room)
        digits = iter(present.digits)
        moved = Digits.of_integers([0, *(next(digits) + 1 if each else 0 for each in texts)])
        found.append(Digits(moved.digits[1:], moved.width, present.places, present.least - 1))
        room -= len(texts) * moved.width
    return found


def _terms(model: Classifier, columns: Sequence[Digits]) -> list[Term]:
    traced = [Traced(each.input + 1, columns[each.input], each.steps) for each in model.derived]
    cuts = cache(lambda test: traced[test.feature].cuts(test))
    trees = (
        TreeTerm(tree.owner, [cuts(n) if isinstance(n, Test) else n for n in tree.nodes])
        for tree in model.trees
    )
    return [*trees, *(WeightTerm(owner, value, traced[j]) for owner, j, value in model.weights)]


def _scales(terms: Sequence[Term]) -> Iterator[int]:
    exact = 1
    for denominator in {number.denominator for each in terms for number in each.numbers}:
        if (exact := math.lcm(exact, denominator)) >> _MAX_SCALE_BITS:
            break
    spread = max((each.spread for each in terms), default=0) * len(terms) or Fraction(1)
    for precision in _PRECISIONS:
        scale = math.ceil(2**precision * sum(each.slack for each in terms) / spread)
        if 0 < scale < exact and not scale >> _MAX_SCALE_BITS:
            yield 1 << scale.bit_length()
    if not exact >> _MAX_SCALE_BITS:
        yield exact


def _evened(summands: list[Summand], classes: int) -> list[Summand]:
    offsets = [0] * classes
    for each in summands:
        offsets[each.owner] += each.offset
    lacking = [max(offsets) - each for each in offsets]
    return summands + [Summand(k, gap, 0, gap, [gap]) for k, gap in enumerate(lacking)]
