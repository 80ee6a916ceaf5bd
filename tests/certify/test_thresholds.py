import numpy as np
import pytest
from scipy.stats import binom

from formal import certify
from formal.certify import InputError

pytestmark = pytest.mark.usefixtures("no_kernel")


def allowed(rows, target, level=0.05):
    return max(k for k in range(rows) if binom.cdf(k, rows, 1 - target) <= level)


def sample(rows, places):
    rng = np.random.default_rng(rows)
    labels = rng.random(rows) < 0.4
    return labels, (1 / (1 + np.exp(-rng.normal(4 * labels - 2)))).round(places)


@pytest.mark.parametrize(("rows", "places"), [(200, 1), (1000, 2), (5000, 12)])
def test_each_threshold_is_the_best_that_passes_the_binomial_test(rows, places):
    y, s = sample(rows, places)
    t = float(certify.threshold(y, s, recall=0.9).threshold)
    assert (s[y] < t).sum() <= allowed(y.sum(), 0.9) < (s[y] <= t).sum()

    t = float(certify.threshold(y, s, specificity=0.9).threshold)
    assert (s[~y] >= t).sum() <= allowed((~y).sum(), 0.9) < (s[~y] >= s[s < t].max()).sum()

    grid = np.arange(100) / 100
    passing = [t for t in grid if binom.cdf((s[~y] >= t).sum(), (s >= t).sum(), 0.2) <= 0.0005]
    assert float(certify.threshold(y, s, precision=0.8).threshold) == passing[0]


@pytest.mark.library
def test_the_kernel_accepts_the_other_targets(judge):
    y, s = sample(1000, 12)
    assert judge(certify.threshold(y, 8 * s - 4, precision=0.9, grid=(-4, 4))) == 0
    above_all = certify.threshold([0] * 29 + [1], [1] * 30, specificity=0.9)
    assert (above_all.threshold > 1, judge(above_all)) == (True, 0)


@pytest.mark.parametrize(("rows", "coverage"), [(29, 0.9), (300, 0.9), (4000, 0.5)])
def test_the_band_is_the_narrowest_that_passes(rows, coverage):
    found = certify.conformal(
        np.arange(rows) * (-1) ** np.arange(rows), [0] * rows, coverage=coverage
    )
    assert found.half_width == rows - 1 - allowed(rows, coverage)


def test_a_unit_counts_once():
    truth, units = np.repeat(np.arange(40), 5), np.repeat(np.arange(40), 5)
    found = certify.conformal(truth, [0] * 200, units=units, coverage=0.9)
    assert (found.inputs.rows, found.half_width) == (40, 39)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"recall": 0.9}, "at least 29 positive rows, and there are 20"),
        ({"specificity": 0.99}, "at least 299 negative rows"),
        ({"precision": 0.9}, "--grid"),
        ({"precision": 0.9, "grid": (0, 40)}, "at least 73 rows with a yes"),
        ({"recall": 0.5, "positive": "yes"}, "none of the classes"),
        ({"recall": 0.5, "precision": 0.5}, "Give one of"),
        ({}, "Give one of"),
    ],
)
def test_what_cannot_be_shown_says_why(options, cause):
    with pytest.raises(InputError, match=cause):
        certify.threshold([0] * 20 + [1] * 20, range(40), **options)


def test_too_few_rows_for_a_band():
    with pytest.raises(InputError, match="at least 29 rows, and there are 28"):
        certify.conformal(range(28), [0] * 28, coverage=0.9)
