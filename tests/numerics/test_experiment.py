from fractions import Fraction

import numpy as np
import pytest

from formal.numerics.bounded_mean import Moments, mean_interval
from formal.numerics.experiment import analyze, decided


@pytest.mark.parametrize("bounded", [False, True])
def test_simulated_decisions_are_the_intervals_but_for_the_staircase(bounded):
    totals = np.stack([np.full(200, 400), np.arange(400, 600)], axis=1)
    options = {"range": (0, 1)} if bounded else {}

    def sums(totals):
        return [4000, 4000], totals, totals if bounded else None

    first = int(decided(*sums(totals), **options).argmax())
    assert first > 0
    assert analyze(*sums(totals[first - 1]), **options).decisions == ["undecided"]
    assert analyze(*sums(totals[first + 2]), **options).decisions == ["higher"]
    assert decided(*sums(totals[first, ::-1]), **options).tolist() == [-1]


def test_the_width_follows_the_variance():
    def width(variance):
        squares = 10_000 * (25 + variance)
        found = analyze([10_000] * 2, [50_000] * 2, [squares] * 2, range=(0, 10), planned=20_000)
        return np.diff(found.differences[0])[0]

    assert 1.8 < width(16) / width(4) < 2.2


def test_a_mean_is_bounded_about_as_narrowly_as_by_the_t_interval():
    values = Moments(10_000, Fraction(50_000), Fraction(290_000))
    lower, upper = mean_interval(values, Fraction(0), Fraction(10), Fraction(1, 20))
    assert float(lower + upper) == pytest.approx(10)
    assert 1 < (upper - lower) / (2 * 1.96 * 0.02) < 1.75


@pytest.mark.parametrize(
    ("sums", "options", "cause"),
    [
        (([10], [1]), {}, "two arms"),
        (([10, 10], [1, 11]), {}, "totals"),
        (([10, 10], [1, 1.5]), {}, "whole"),
        (([10, 10], [1, np.nan]), {}, "totals"),
        (([10, 10], [1, 2]), {"range": (0, 1)}, "squares"),
        (([10, 10], [5, 5], [1, 1]), {"range": (0, 1)}, "squares"),
        (([10, 10], [1, 2]), {"confidence": 95}, "confidence"),
    ],
)
def test_bad_arguments_are_named(sums, options, cause):
    with pytest.raises(ValueError, match=cause):
        analyze(*sums, **options)
