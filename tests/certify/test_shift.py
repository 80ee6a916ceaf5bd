import re

import numpy as np
import pytest
from scipy.stats import beta, norm

from formal.certify import shift
from formal.certify.checking import parse

MODEL = {"coef": [2], "intercept": -1, "classes": [0, 1]}
OPTIONS = {"epsilon": 0.01, "kappa": 1}


def draw(rng, rows):
    """Each class is a unit Gaussian, at the distance 2 from the model's boundary."""
    y = rng.integers(2, size=rows)
    return (0.5 + 2 * (2 * y - 1) + rng.normal(size=rows))[:, None], y


def test_the_bound_is_the_least_over_the_thresholds(no_kernel):
    x, y = draw(np.random.default_rng(0), 500)
    distances = (2 * y - 1) * (x[:, 0] - 0.5)
    thresholds = np.minimum(1, 0.01 * 2.0 ** np.arange(1, 11))
    counts = (distances[:, None] < thresholds).sum(axis=0)
    expected = min(beta.isf(0.005, counts + 1, 500 - counts) + 0.01 / thresholds)
    assert 0 <= float(shift(x, y, MODEL, **OPTIONS).upper) - expected < 1e-6


def test_it_covers_a_real_drift(no_kernel):
    rng = np.random.default_rng(1)
    # Moving all that is within 0.4 of the boundary onto it costs less than the radius.
    assert (norm.cdf(-1.6) - norm.cdf(-2)) * 0.3 < OPTIONS["epsilon"]
    for _ in range(10):
        assert norm.cdf(-1.6) < float(shift(*draw(rng, 200), MODEL, **OPTIONS).upper) < 0.3


@pytest.mark.library
@pytest.mark.parametrize("change", [{"epsilon": 0}, {"epsilon": 5}, {"norm": "inf", "kappa": 0.03}])
def test_the_kernel_accepts_what_the_search_finds(change):
    found = shift(*draw(np.random.default_rng(2), 300), MODEL, **OPTIONS | change)
    assert (found.status() == "empty") == (change == {"epsilon": 5})


@pytest.mark.library
def test_a_bound_far_from_the_count_takes_few_steps(no_kernel, judge):
    found = shift(*draw(np.random.default_rng(3), 3000), MODEL, epsilon=0, kappa=1)
    for upper, code in [("1e-400", 1), (f"0.{'9' * 100}", 0)]:
        forged = parse(found.to_json(with_rows=True) | {"upper": upper})
        steps = int(re.search(r"Shift.Hint := .*, (\d+)⟩", forged.lean())[1])
        assert (steps < 60, judge(forged)) == (True, code)
