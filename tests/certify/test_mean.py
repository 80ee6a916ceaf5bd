from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from formal import certify
from formal.certify import InputError


def ends(certificate, *subject):
    found = certificate.finding("mean", *subject)
    return float(found.lower), float(found.upper)


def test_values_of_0_and_1_get_clopper_and_pearsons_interval(no_kernel):
    found = certify.mean([True] * 312 + [False] * 88)
    assert ends(found) == pytest.approx(tuple(stats.binomtest(312, 400).proportion_ci()), abs=1e-4)


def test_a_bounded_mean_follows_the_variance_in_any_scale(no_kernel):
    values = np.random.default_rng(0).beta(8, 2, 20_000).round(3)
    low, high = stats.t.interval(0.95, values.size - 1, values.mean(), stats.sem(values))
    lower, upper = ends(certify.mean(values, range=(0, 1)))
    assert lower < low < high < upper < lower + 1.9 * (high - low)
    scaled = ends(certify.mean((1e9 + 1000 * values).round(), range=(10**9, 10**9 + 1000)))
    assert (np.array(scaled) - 1e9) / 1000 == pytest.approx((lower, upper), abs=1e-6)


def test_rows_are_clipped_and_then_averaged_over_each_unit(no_kernel):
    found = certify.mean(
        [0, 1, 50, 4], baseline=[1, 1, 1, -3], units=[*"aaab"], range=(0, 10), clip=True
    ).inputs
    assert (found.values.count, found.values.total) == (2, Fraction(11, 3) + 4)
    assert found.values.squares == Fraction(11, 3) ** 2 + 16
    assert found.differences.total == Fraction(8, 3) + 4


@pytest.mark.library
def test_the_kernel_accepts_the_gaps_and_the_gain_that_metrics_finds(monkeypatch):
    new, old = [1] * 60 + [0] * 21, [1, 0] * 40 + [1]
    groups = ["b", "a"] * 40 + ["c"]
    found = certify.mean(new, baseline=old, groups=groups)
    monkeypatch.setattr("formal.certify.making.certified", lambda certificate, _: certificate)
    same = certify.metrics([1] * 81, new, baseline=old, groups=groups, metrics=["accuracy"])
    assert [each.model_copy(update={"metric": "mean"}) for each in same.findings] == found.findings


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "give --range"),
        ({"range": (0, 1)}, "Give --clip"),
        ({"range": (0, 5), "baseline": [0, 6]}, "Give --clip"),
        ({"range": (5, 5)}, "a greater one"),
        ({"clip": True}, "needs --range"),
        ({"range": (0, 5), "groups": ["a", "b"], "units": [7, 7]}, "must be in one group"),
    ],
)
def test_values_that_the_claim_cannot_cover_are_refused(no_kernel, options, message):
    with pytest.raises(InputError, match=message):
        certify.mean([1, 2], **options)
