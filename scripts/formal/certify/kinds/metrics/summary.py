"""From the rows to their counts and sums. This is trusted, and `check --data` repeats it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import MAX_PREC, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

from formal.certify.findings import Requirement
from formal.certify.groups import in_order, require_one_group
from formal.certify.kinds.metrics import modelled
from formal.certify.kinds.metrics.inputs import Errors, Inputs, Options, Pairs
from formal.certify.kinds.metrics.rates import Cell
from formal.certify.source import Cells, Source
from formal.certify.units import one_for_each_unit
from formal.data.errors import InputError, listing, shown
from formal.data.labels import key, likeness


class Row(NamedTuple):
    """A column that was not given is None."""

    group: str | None
    label: str
    prediction: str | None
    baseline: str | None
    score: str | None


Scores = Counter[tuple[Decimal, bool]]
"""How many rows have each score, among the positives and among the negatives."""


def summarise(options: Options, source: Source) -> Mapping[str, object]:
    """The fields that `Inputs` adds to the options."""
    every = _unlisted(_rows(options, source), options)
    rows, varied = one_for_each_unit(every, source)
    _require_units_in_one_group(every, source)
    table = [Cell(*cell, count) for cell, count in Counter(row[:4] for row in rows).items()]
    classes = in_order(each for cell in table for each in cell[1:4] if isinstance(each, str))
    positive = options.positive_among(classes)
    if positive is not None and not isinstance(options, Inputs):
        _require_class(positive, classes, source)
    wanted = options.wanted(
        predictions=every[0].prediction is not None,
        scores=source.has("score"),
        each_class=positive is None,
    )
    if "brier" in wanted:
        _require_probabilities(source)
    scores = _scores(rows, positive) if {"auc", "brier"} & set(wanted) else {}
    return {
        "table": sorted(table, key=lambda cell: _spelt_alike(cell[:4])),
        "pairs": [_pairs(*each) for each in scores.items() if "auc" in wanted],
        "errors": [_errors(*each) for each in scores.items() if "brier" in wanted],
        "varied_units": varied,
    }


def _rows(options: Options, source: Source) -> list[Row]:
    if options.model:
        modelled.read(options.model, source)
    elif source.has("baseline") and not source.has("prediction"):
        raise InputError("--baseline is compared with --prediction, so give that too.")
    else:
        source.predictions(*filter(source.has, ("prediction", "baseline")))
    if source.has("group"):
        source.labels("group")
    if source.has("score"):
        source.numbers("score")
    return rows_of(options, source.cells)


def _unlisted(rows: list[Row], options: Options) -> list[Row]:
    """Where most rows have a class to themselves, a table of their counts would list them."""
    classes = {row.label for row in rows}
    if len(classes) <= max(10, len(rows) // 2) or options.model:
        return rows
    asked = {*options.metrics, *(Requirement.of(each).metric for each in options.require)}
    if not options.metrics or asked != {"accuracy"} or options.positive is not None:
        raise InputError(
            f"There are {len(classes):,} classes in {len(rows):,} rows, so the certificate would "
            "list the rows. Give --metric accuracy alone or, for a regression, use `mean` or "
            "`conformal`."
        )

    def verdict(answer: str | None, label: str) -> str | None:
        return answer and ("right" if answer == label else "wrong")

    return [
        Row(group, "right", verdict(prediction, label), verdict(baseline, label), score)
        for group, label, prediction, baseline, score in rows
    ]


def rows_of(options: Options, cells: Cells) -> list[Row]:
    """The rows of cells that have been read, with the predictions of the model if there is one."""
    if options.model:
        cells = cells | {"prediction": modelled.predictions(options.model, cells)}
    absent = [None] * len(cells["label"])
    columns = (cells.get(role, absent) for role in Row._fields)
    return list(map(Row._make, zip(*columns, strict=True)))


def _spelt_alike(cells: Iterable[str | None]) -> list[str]:
    """An order that does not depend on how a file spells its labels."""
    return [key(each or "") for each in cells]


def _require_units_in_one_group(rows: Sequence[Row], source: Source) -> None:
    groups = defaultdict(set)
    for unit, row in zip(source.cells.get("unit", []), rows, strict=False):
        groups[unit].add(row.group)
    for unit, found in groups.items():
        require_one_group(unit, found)


def _require_class(positive: str, classes: list[str], source: Source) -> None:
    """A class that no row has is taken for a slip, unless the rows have only one other."""
    if positive in classes or key(positive) in map(key, source.how.literal):
        return
    if len(classes) > 1 or likeness(positive) == likeness(classes[0]):
        raise InputError(
            f"The positive class {shown(positive)} is none of the classes, {listing(classes)}. "
            f"If no row happens to have it, give --literal {shown(positive)}."
        )


def _require_probabilities(source: Source) -> None:
    column = source.columns["score"]
    for cell, score in zip(column.cells, source.cells["score"], strict=True):
        if not 0 <= Decimal(score) <= 1:
            raise column.refuse(cell, f"brier needs probabilities, and {score} is not from 0 to 1.")


def _scores(rows: Sequence[Row], positive: str | None) -> dict[str | None, Scores]:
    """For all rows, and then for each group."""
    groups = in_order(row.group for row in rows if row.group is not None)
    found = {group: Scores() for group in [None, *groups]}
    for row, count in Counter(rows).items():
        for group in {None, row.group}:
            found[group][Decimal(str(row.score)), row.label == positive] += count
    return found


def _pairs(group: str | None, scores: Scores) -> Pairs:
    twice = below = 0
    for score in sorted({score for score, _ in scores}):
        twice += scores[score, True] * (2 * below + scores[score, False])
        below += scores[score, False]
    return Pairs.of(group=group, total=Fraction(twice, 2))


def _errors(group: str | None, scores: Scores) -> Errors:
    total = squares = Decimal(0)
    with localcontext(prec=MAX_PREC):  # so that sums and products are exact
        for (score, truth), count in scores.items():
            error = (score - truth) * (score - truth)
            total += count * error
            squares += count * error * error
    return Errors.of(group=group, total=Fraction(total), squares=Fraction(squares))
