"""What is asked of a model, the summaries of the rows, and the findings that these call for."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from formal.certify.findings import BASELINE, Findings, Require, Requirement, Subject
from formal.certify.groups import MAX_FINDINGS, Reference, in_order, reference_among, require_codes
from formal.certify.kinds.metrics.rates import (
    DEFAULT,
    FOR_EACH_CLASS,
    METRICS,
    OF_SCORES,
    PAIRING,
    Cell,
    Counts,
    counts,
    of_rate,
    quotient,
)
from formal.certify.options import Confidence, Option
from formal.certify.staircase import MAX_CONFIDENCE, MAX_TRIALS
from formal.certify.terms import Ratio
from formal.data.errors import InputError, shown
from formal.data.labels import key
from formal.data.models import Classifier, read_model
from formal.data.record import Record, Whole

MAX_CELLS = 15_000
MAX_CELLS_TIMES_FINDINGS = 500_000


def _metric(name: str) -> str:
    if (found := name.strip().lower()) not in METRICS:
        raise InputError(f"{shown(name)} is no metric. There are {', '.join(METRICS)}.")
    return found


class Options(Findings.Options):
    """What the user asks."""

    model: Annotated[
        Classifier | None,
        Option(
            "MODEL",
            "In place of --prediction, a model for the kernel to evaluate: a file of LightGBM's "
            "or XGBoost's, or JSON.",
            load=read_model,
        ),
    ] = None
    metrics: Annotated[
        list[Annotated[str, AfterValidator(_metric)]],
        Option(
            "NAME",
            f"One of {', '.join(METRICS)}. By default {', '.join(DEFAULT)}, and auc with scores.",
            flag="--metric",
            repeat=True,
        ),
        Field(default_factory=list),
    ]
    positive: Annotated[
        str | None,
        Option(
            "LABEL",
            "The class to find. By default 1 if the labels are 0 and 1, and otherwise each class.",
        ),
    ] = None
    reference: Reference = None
    require: Require
    confidence: Confidence

    def positive_among(self, classes: Iterable[str]) -> str | None:
        """The positive class as the rows spell it, or None if each class is in turn."""
        known = self.model.classes if self.model else ()
        spelling = {key(each): each for each in (*known, *classes)}
        if self.positive is None:
            return spelling.get("1", "1") if spelling.keys() <= {"0", "1"} else None
        return spelling.get(key(self.positive), self.positive)

    def wanted(self, *, predictions: bool, scores: bool, each_class: bool) -> list[str]:
        """The metrics that were named or are the default, and those that are required."""
        default = [*(FOR_EACH_CLASS if each_class else DEFAULT) * predictions, *["auc"] * scores]
        required = [_metric(Requirement.of(each).metric) for each in self.require]
        found = [each for each in METRICS if each in {*(self.metrics or default), *required}]
        if not found:
            raise InputError("Give --prediction, --model or --score.")
        for name in found:
            if not (scores if name in OF_SCORES else predictions):
                raise InputError(
                    f"{name} needs --{'score' if name in OF_SCORES else 'prediction'}."
                )
            if each_class and name not in FOR_EACH_CLASS:
                raise InputError(f"{name} needs --positive, to say which class is to be found.")
        return found


class Pairs(Record):
    """In how many pairs a positive outranks a negative. A tie counts as a half."""

    group: str | None
    total: Ratio


class Errors(Record):
    """The sum of the scores' squared errors, and the sum of their squares."""

    group: str | None
    total: Ratio
    squares: Ratio


class Inputs(Options):
    """The options, and all that the claim needs of the rows."""

    table: Annotated[list[Cell], Field(min_length=1)]
    pairs: list[Pairs]
    errors: list[Errors]
    """Each is empty, or has an entry for all rows and then one for each group."""
    varied_units: Whole | None
    """How many units have rows that differ. None if each row is its own unit."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.confidence > MAX_CONFIDENCE:
            raise InputError(f"The confidence is past the limit of {float(MAX_CONFIDENCE)}.")
        self._require_table()
        reference_among(self.groups, self.reference)
        if self.paired and not set(self.measured) & set(PAIRING):
            raise InputError(f"A gain over --baseline needs one of {', '.join(PAIRING)}.")
        summed = [each.group for each in self.pairs], [each.group for each in self.errors]
        for name, scopes in zip(OF_SCORES, summed, strict=True):
            if scopes != [None, *self.groups] * (name in self.measured):
                raise InputError(f"the sums for {name} are not those that the groups call for")
        if not all(0 <= each.total <= self._number_of_pairs(each.group) for each in self.pairs):
            raise InputError("a count of pairs is beyond the number of pairs")
        for each in self.errors:
            if not each.total**2 / self.size(each.group) <= each.squares <= each.total:
                raise InputError("the sums of errors are not those of scores from 0 to 1")
        self._require_work()
        return self

    def _require_table(self) -> None:
        if min(cell.rows for cell in self.table) < 1 or self.size(None) > MAX_TRIALS:
            raise InputError(f"the counts must be positive, and at most {MAX_TRIALS:,} in all")
        if len({tuple(each is None for each in cell) for cell in self.table}) > 1:
            raise InputError("a column is missing from only some lines of the table")
        for labels in self.groups, self.classes, [self.positive or ""]:
            require_codes(labels)

    def _require_work(self) -> None:
        if len(self.table) > MAX_CELLS:
            raise InputError(
                f"The groups, labels and predictions occur in {len(self.table):,} combinations, "
                f"past the limit of {MAX_CELLS:,}. For the accuracy alone, give `mean` a column "
                "that says whether each row is right."
            )
        limit = min(MAX_FINDINGS, MAX_CELLS_TIMES_FINDINGS // len(self.table))
        if next(islice(self.subjects(), limit, None), None):
            raise InputError(
                f"The groups and classes, {len(self.groups) or 1:,} and {len(self.classes):,}, "
                f"call for more than the limit of {limit:,} findings. Name fewer metrics with "
                "--metric, pick a class with --positive, or merge some groups."
            )

    @property
    def groups(self) -> list[str]:
        """Those that occur, in order."""
        return in_order(cell.group for cell in self.table if cell.group is not None)

    @property
    def classes(self) -> list[str]:
        """Those that occur as a label or as either model's prediction, in order."""
        return in_order(each for cell in self.table for each in cell[1:4] if isinstance(each, str))

    @property
    def reference_group(self) -> str | None:
        """The group that the gaps are to."""
        return reference_among(self.groups, self.reference)

    @property
    def positive_class(self) -> str | None:
        """None if each class is in turn."""
        return self.positive_among(self.classes)

    @property
    def paired(self) -> bool:
        """Whether there is a baseline."""
        return self.table[0].baseline is not None

    @property
    def measured(self) -> list[str]:
        """The metrics that have findings."""
        return self.wanted(
            predictions=self.table[0].prediction is not None,
            scores=bool(self.pairs or self.errors),
            each_class=self.positive_class is None,
        )

    def subjects(self) -> Iterator[Subject]:
        """All rows first, then the groups, the gaps and the gains."""
        each_class = self.positive_class is None
        measures = [
            (metric, label)
            for metric in self.measured
            for label in (self.classes if each_class and metric != "accuracy" else [None])
        ]
        reference = self.reference_group
        others = [each for each in self.groups if each != reference]
        for groups, versus in ([None], None), (self.groups, None), (others, reference):
            for metric, label in measures:
                yield from (Subject(metric, group, versus, label) for group in groups)
        for metric, label in measures:
            if self.paired and metric in PAIRING:
                yield Subject(metric, None, BASELINE, label)

    def size(self, group: str | None, label: str | None = None) -> int:
        """The number of rows in a group, or in all, and with a label if one is given."""
        within = (cell for cell in self.table if group in (None, cell.group))
        return sum(cell.rows for cell in within if label in (None, cell.label))

    def class_sizes(self, group: str | None) -> tuple[int, int]:
        """The numbers of positives and of negatives."""
        positives = self.size(group, self.positive_class)
        return positives, self.size(group) - positives

    def _number_of_pairs(self, group: str | None) -> int:
        positives, negatives = self.class_sizes(group)
        return positives * negatives

    def counts(self, subject: Subject, group: str | None) -> Counts:
        """Those of the subject's rate, in a group."""
        return counts(self.table, subject.metric, subject.label or self.positive_class, group)

    def errors_in(self, group: str | None) -> Errors:
        """The sums behind Brier's score."""
        return next(each for each in self.errors if each.group == group)

    def value(self, subject: Subject, group: str | None) -> Fraction | None:
        """The sample's own value of the subject's metric, in a group."""
        if subject.metric == "auc":
            total = next(each.total for each in self.pairs if each.group == group)
            return quotient(total, self._number_of_pairs(group))
        if subject.metric == "brier":
            return quotient(self.errors_in(group).total, self.size(group))
        found = self.counts(subject, group)
        return of_rate(subject.metric, Fraction(found.hits, found.size)) if found.size else None

    def estimate(self, subject: Subject) -> Fraction | None:
        """The sample's own value of the subject."""
        if subject.versus is None:
            return self.value(subject, subject.group)
        if subject.group is None:
            found = self.counts(subject, None)
            return quotient(found.wins - found.losses, found.size)
        ours, theirs = self.value(subject, subject.group), self.value(subject, subject.versus)
        return None if ours is None or theirs is None else ours - theirs
