"""The search for each interval and its evidence. The kernel trusts none of it."""

import math
from fractions import Fraction

from formal.certify import rate_search
from formal.certify.findings import Finding, Subject
from formal.certify.kinds.mean.evidence import Bets, Evidence
from formal.certify.kinds.mean.inputs import Inputs, Sums
from formal.certify.terms import rounded
from formal.certify.words import estimate_of
from formal.data.decimals import Exact
from formal.numerics.bounded_mean import Moments, mean_interval
from formal.numerics.rates import Sample

Found = tuple[Fraction, Fraction, Evidence]


def level(inputs: Inputs, subject: Subject) -> Fraction:
    """The subject's share of 1 minus the confidence: Lean's `Question.level`."""
    groups = len(inputs.groups)
    part = (1 - Fraction(inputs.confidence)) / (1 + 3 * bool(groups) + 3 * bool(inputs.differences))
    if subject.group is None:
        return part if subject.versus is None else 3 * part
    return 3 * part / (max(1, groups - 1) if inputs.binary else groups)


def search(inputs: Inputs, subject: Subject, estimate: Fraction) -> tuple[Finding, Evidence]:
    """One finding, rounded outward."""
    find = _rates if inputs.binary else _bets
    least, most, evidence = find(inputs, subject, level(inputs, subject))
    lower, upper = _outward(inputs, least, most)
    finding = Finding.of(
        **subject._asdict(), estimate=estimate_of(estimate), lower=lower, upper=upper
    )
    return finding, evidence


def _outward(inputs: Inputs, lower: Fraction, upper: Fraction) -> tuple[Exact, Exact]:
    """To a millionth of the range, or finer where there are many rows."""
    numerator, denominator = (inputs.ends[1] - inputs.ends[0]).as_integer_ratio()
    size = math.floor(math.log10(numerator) - math.log10(denominator))
    places = max(6, len(str(inputs.values.count)) + 2) - size
    return rounded(lower, places, up=False), rounded(upper, places, up=True)


def _rates(inputs: Inputs, subject: Subject, share: Fraction) -> Found:
    def sample(group: str | None) -> Sample:
        return Sample(int(inputs.sums(group).total), inputs.sums(group).count)

    if subject.versus is None:
        alone = rate_search.of_all if subject.group is None else rate_search.of_group
        return alone(sample(subject.group), share / 2)
    if subject.group is None and (sums := inputs.differences):
        wins, losses = (sums.squares + sums.total) // 2, (sums.squares - sums.total) // 2
        return rate_search.of_gain(wins, losses, sums.count, share / 2)
    return rate_search.of_gap(sample(subject.group), sample(subject.versus), share / 2)


def _bets(inputs: Inputs, subject: Subject, share: Fraction) -> Found:
    def interval(sums: Sums, low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
        return mean_interval(Moments(sums.count, sums.total, sums.squares), low, high, share)

    low, high = inputs.ends
    if subject.versus is None:
        return *interval(inputs.sums(subject.group), low, high), Bets()
    if subject.group is None and inputs.differences:
        return *interval(inputs.differences, low - high, high - low), Bets()
    ours, theirs = (
        _outward(inputs, *interval(inputs.sums(each), low, high))
        for each in (subject.group, subject.versus)
    )
    lower, upper = (Fraction(ours[i]) - Fraction(theirs[1 - i]) for i in (0, 1))
    return lower, upper, Bets.of(groups=(ours, theirs))
