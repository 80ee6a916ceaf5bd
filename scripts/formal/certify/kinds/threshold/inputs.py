"""The target of a threshold, the choice of one, and the counts of the rows at it."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import MAX_PREC, Decimal, localcontext
from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from formal.certify.binomial import fewest_trials, is_upper_endpoint, most_failures, require_work
from formal.certify.certificate import Certificate
from formal.certify.options import Confidence, Option
from formal.certify.source import Source
from formal.certify.terms import rounded
from formal.certify.units import one_for_each_unit
from formal.data.errors import InputError, listing, shown
from formal.data.labels import key
from formal.data.record import Number, Probability, Whole

GOALS = ("recall", "specificity", "precision")
GRID_POINTS = 100


class Counts(NamedTuple):
    """The rows of each class, by the answer that a threshold gives them."""

    true_positives: Whole
    false_negatives: Whole
    false_positives: Whole
    true_negatives: Whole

    def trials(self, goal: str) -> tuple[int, int]:
        """How many rows a metric is a share of, and how many of them get a wrong answer."""
        right, wrong = {
            "recall": (self.true_positives, self.false_negatives),
            "specificity": (self.true_negatives, self.false_positives),
            "precision": (self.true_positives, self.false_positives),
        }[goal]
        return right + wrong, wrong


class Options(Certificate.Options):
    """The class to find, and one target."""

    positive: Annotated[str, Option("LABEL", "The class that a yes stands for.")] = "1"
    recall: Annotated[Probability | None, Option("R", "The least share of that class to find.")] = (
        None
    )
    specificity: Annotated[
        Probability | None, Option("S", "The least share of the other rows to answer no to.")
    ] = None
    precision: Annotated[
        Probability | None, Option("P", "The least share of the yeses that must be right.")
    ] = None
    grid: Annotated[
        tuple[Number, Number] | None,
        Option(
            "LO,HI", "For --precision, the range of thresholds to try. By default 0,1.", split=True
        ),
    ] = None
    confidence: Confidence

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        if sum(getattr(self, goal) is not None for goal in GOALS) != 1:
            raise InputError("Give one of --recall, --specificity and --precision.")
        if self.grid and (self.precision is None or self.grid[0] >= self.grid[1]):
            raise InputError("--grid goes with --precision, and its first end must be the lower.")
        return self

    @property
    def goal(self) -> str:
        """The metric that has the target."""
        return next(goal for goal in GOALS if getattr(self, goal) is not None)

    @property
    def target(self) -> Decimal:
        """The least value that it may have."""
        target: Decimal = getattr(self, self.goal)
        return target

    @property
    def test(self) -> tuple[Fraction, Fraction]:
        """The level of each threshold's test, and the rate of mistakes that the target allows."""
        shares = GRID_POINTS if self.precision else 1
        return (1 - Fraction(self.confidence)) / shares, 1 - Fraction(self.target)

    def candidates(self) -> list[Decimal]:
        """The thresholds that may be chosen for precision. They do not depend on the rows."""
        low, high = self.grid or (Decimal(0), Decimal(1))
        with localcontext(prec=MAX_PREC):
            return [low + (high - low) * step * Decimal("0.01") for step in range(GRID_POINTS)]


class Inputs(Options):
    """With the threshold that was chosen, and the rows' counts at it."""

    threshold: Number
    counts: Counts
    varied_units: Whole | None

    @model_validator(mode="after")
    def _counts(self) -> Self:
        size, mistakes = self.counts.trials(self.goal)
        if min(self.counts) < 0 or size == 0:
            raise InputError(f"counts must not be negative, and the {self.goal} needs a row")
        require_work(size, mistakes, self.test[0])
        return self


@dataclass(frozen=True)
class _Scores:
    """In rising order."""

    positive: list[Decimal]
    negative: list[Decimal]

    def counts(self, threshold: Decimal) -> Counts:
        missed, passed = (bisect_left(each, threshold) for each in (self.positive, self.negative))
        return Counts(len(self.positive) - missed, missed, len(self.negative) - passed, passed)


def summarise(options: Options, source: Source) -> Mapping[str, object]:
    """Choose a threshold, unless one is stored, and count the rows at it."""
    (labels,), (values,) = source.labels("label"), source.numbers("score")
    classes = {key(label): label for label in set(labels)}
    if (positive := classes.get(key(options.positive))) is None:
        found = listing(sorted(classes.values()))
        raise InputError(f"--positive {shown(options.positive)} is none of the classes, {found}.")
    rows, varied = one_for_each_unit(list(zip(labels, values, strict=True)), source)
    scores = _Scores(
        sorted(Decimal(score) for label, score in rows if label == positive),
        sorted(Decimal(score) for label, score in rows if label != positive),
    )
    threshold = options.threshold if isinstance(options, Inputs) else _choose(options, scores)
    counts = scores.counts(threshold)
    return {"positive": positive, "threshold": threshold, "counts": counts, "varied_units": varied}


def _choose(options: Options, scores: _Scores) -> Decimal:
    """Of the thresholds that pass the test, the one that costs the opposite metric least."""
    if options.goal == "precision":
        return _on_grid(options, scores)
    own = scores.positive if options.goal == "recall" else scores.negative
    if (mistakes := most_failures(len(own), *options.test)) < 0:
        kind = "positive" if options.recall else "negative"
        raise InputError(
            f"A {options.goal} of {options.target} at the confidence {options.confidence} needs at "
            f"least {fewest_trials(*options.test):,} {kind} rows, and there are {len(own):,}."
        )
    if options.goal == "recall":
        return own[mistakes]
    below = own[-1 - mistakes]
    above = [score for score in (*scores.positive, *scores.negative) if score > below]
    return min(above, default=rounded(Fraction(below) + Fraction(1, 10**6), 6, up=True))


def _on_grid(options: Options, scores: _Scores) -> Decimal:
    every = [*scores.positive, *scores.negative]
    if options.grid is None and not 0 <= min(every) <= max(every) <= 1:
        raise InputError(
            "For precision, the thresholds to try are fixed beforehand, by default from 0 to 1. "
            "These scores go beyond that, so give their usual range as --grid LO,HI."
        )
    for threshold in options.candidates():
        size, mistakes = scores.counts(threshold).trials("precision")
        level, rate = options.test
        if mistakes <= size * rate and is_upper_endpoint(size, mistakes, level, rate):
            return threshold
    raise InputError(
        f"These rows show a precision of {options.target} at none of the {GRID_POINTS} thresholds "
        f"that were tried. It takes at least {fewest_trials(*options.test):,} rows with a yes, and "
        "more if any is wrong."
    )
