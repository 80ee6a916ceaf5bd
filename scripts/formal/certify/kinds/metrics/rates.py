"""What each metric counts. The kernel counts again, by the definitions in `Metrics/Defs.lean`."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple


class Rate(NamedTuple):
    """A metric of the predictions, from whether the label and the prediction are the class."""

    among: Callable[[bool, bool], bool]
    hit: Callable[[bool, bool], bool]


RATES = {
    "accuracy": Rate(lambda y, p: True, lambda y, p: y == p),
    "recall": Rate(lambda y, p: y, lambda y, p: p),
    "precision": Rate(lambda y, p: p, lambda y, p: y),
    "specificity": Rate(lambda y, p: not y, lambda y, p: not p),
    "fpr": Rate(lambda y, p: not y, lambda y, p: p),
    "npv": Rate(lambda y, p: not p, lambda y, p: not y),
    "f1": Rate(lambda y, p: y or p, lambda y, p: y and p),
}
OF_SCORES = ("auc", "brier")
METRICS = (*RATES, *OF_SCORES)
DEFAULT = ("accuracy", "recall", "precision", "specificity", "f1")
FOR_EACH_CLASS = ("accuracy", "recall", "precision")
"""Those that need no positive class."""
PAIRING = ("accuracy", "recall", "specificity", "fpr")
"""Those whose denominator is the same for two models."""


class Cell(NamedTuple):
    """A line of the table of counts. A column that was not given is None."""

    group: str | None
    label: str
    prediction: str | None
    baseline: str | None
    rows: int


class Counts(NamedTuple):
    """The rows in a rate's denominator, and those of them that are hits."""

    size: int
    hits: int
    wins: int
    """Hits for the model and not for the baseline."""
    losses: int


def counts(table: list[Cell], metric: str, positive: str | None, group: str | None) -> Counts:
    """For the class `positive` against the rest, in one group or in all rows."""
    rate, size, hits, wins, losses = RATES[metric], 0, 0, 0, 0
    for cell in table:
        # For accuracy, each row's own label is the class.
        wanted = cell.label if metric == "accuracy" else positive
        truth, guess = cell.label == wanted, cell.prediction == wanted
        if group in (None, cell.group) and rate.among(truth, guess):
            new, old = rate.hit(truth, guess), rate.hit(truth, cell.baseline == wanted)
            size += cell.rows
            hits += cell.rows * new
            wins += cell.rows * (new and not old)
            losses += cell.rows * (old and not new)
    return Counts(size, hits, wins, losses)


def of_rate(metric: str, rate: Any) -> Any:
    """The metric, from its rate as a fraction or an array. F1's rate is the Jaccard index."""
    return 2 * rate / (1 + rate) if metric == "f1" else rate


def quotient(numerator: Fraction | int, denominator: int) -> Fraction | None:
    """None where there are no rows to divide by."""
    return Fraction(numerator, denominator) if denominator else None
