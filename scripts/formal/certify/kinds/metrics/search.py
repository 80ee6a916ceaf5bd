"""The search for each interval and its evidence. The kernel trusts none of it."""

from fractions import Fraction
from functools import partial

from formal.certify import rate_search
from formal.certify.findings import Finding, Subject
from formal.certify.kinds.metrics.evidence import Evidence, Range, Scores
from formal.certify.kinds.metrics.inputs import Inputs
from formal.certify.kinds.metrics.rates import OF_SCORES, PAIRING, of_rate
from formal.certify.terms import rounded
from formal.certify.words import estimate_of
from formal.numerics import bounded_mean, rates
from formal.numerics.rates import Sample

Found = tuple[Fraction, Fraction, Evidence]

_PLACES = 12
"""Of the ends in the evidence. Those of a finding have fewer."""


def level(inputs: Inputs, subject: Subject) -> Fraction:
    """The subject's share of 1 minus the confidence: Lean's `Question.level`."""
    parts = sum(
        1 + 3 * bool(inputs.groups) + 3 * (inputs.paired and each in PAIRING)
        for each in inputs.measured
    )
    share = (1 - Fraction(inputs.confidence)) / parts
    if subject.label is not None:
        recall = subject.metric == "recall"
        share /= len({cell.label if recall else cell.prediction for cell in inputs.table})
    if subject.group is None:
        return share if subject.versus is None else 3 * share
    groups = len(inputs.groups)
    return 3 * share / (groups if subject.metric in OF_SCORES else max(1, groups - 1))


def search(inputs: Inputs, subject: Subject) -> tuple[Finding, Evidence]:
    """One finding, rounded outward."""
    find = _scores if subject.metric in OF_SCORES else _rates
    lower, upper, evidence = find(inputs, subject, level(inputs, subject) / 2)
    places = max(6, len(str(inputs.size(None))) + 2)
    finding = Finding.of(
        **subject._asdict(),
        estimate=estimate_of(inputs.estimate(subject)),
        lower=rounded(lower, places, up=False),
        upper=rounded(upper, places, up=True),
    )
    whole = lower <= (0 if subject.versus is None else -1) and upper >= 1
    return finding, Range() if whole else evidence


def _rates(inputs: Inputs, subject: Subject, tail: Fraction) -> Found:
    counts, scale = inputs.counts(subject, subject.group), partial(of_rate, subject.metric)
    ours = Sample(counts.hits, counts.size)
    if subject.versus is None:
        alone = rate_search.of_all if subject.group is None else rate_search.of_group
        return alone(ours, tail, scale)
    if subject.group is None:
        return rate_search.of_gain(counts.wins, counts.losses, counts.size, tail)
    theirs = inputs.counts(subject, subject.versus)
    return rate_search.of_gap(ours, Sample(theirs.hits, theirs.size), tail, scale)


def _scores(inputs: Inputs, subject: Subject, tail: Fraction) -> Found:
    groups = [subject.group] if subject.versus is None else [subject.group, subject.versus]
    evidence = Scores.of(brackets=[_bracket(inputs, subject, each, tail) for each in groups])
    (lower, upper), *others = [(Fraction(each[0]), Fraction(each[1])) for each in evidence.brackets]
    for low, high in others:
        lower, upper = lower - high, upper - low
    return lower, upper, evidence


def _bracket(inputs: Inputs, subject: Subject, group: str | None, tail: Fraction) -> list[object]:
    below = above = Fraction(0)
    if subject.metric == "auc":
        area, size = inputs.value(subject, group) or Fraction(0), min(inputs.class_sizes(group))
        lower, below = rates.lower_by_chernoff(area, size, tail)
        rest, above = rates.lower_by_chernoff(1 - area, size, tail)
        upper = 1 - rest
    else:
        sums = inputs.errors_in(group)
        moments = bounded_mean.Moments(inputs.size(group), sums.total, sums.squares)
        lower, upper = bounded_mean.mean_interval(moments, Fraction(0), Fraction(1), 2 * tail)
    ends = rounded(lower, _PLACES, up=False), rounded(upper, _PLACES, up=True)
    return [*ends, *(rounded(each, _PLACES, up=False) for each in (below, above))]
