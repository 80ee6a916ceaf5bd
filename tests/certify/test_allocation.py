from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from formal import certify
from formal.certify import InputError
from formal.certify.kinds.allocation import MAX_ARMS
from formal.numerics.best_arm import optimal_allocation
from formal.numerics.families import FAMILIES

pytestmark = pytest.mark.usefixtures("no_kernel")
EXTREME = [
    ("bernoulli", ["0.5", f"0.4{'9' * 90}", "0.1"], None),
    ("bernoulli", [f"0.{'9' * 99}", "1e-300", "0.5", f"0.{'9' * 40}"], None),
    ("poisson", ["1e300", "1e-300", "1"], None),
    ("exponential", ["1e400", "1e-400", "1e399"], None),
    ("gaussian", ["-1e100", "0", "1e-50"], "1e-30"),
    ("gaussian", ["0"] * 30 + ["1"] + [f"-{k}" for k in range(30)], "2"),
]


def found(family, means, sigma=None):
    return certify.allocation(means, family, sigma=sigma)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("arms", [2, 3, 7])
def test_the_bounds_enclose_the_floating_point_answer(family, arms):
    means = np.random.default_rng(arms).uniform(0.05, 0.95, arms)
    expected, certificate = optimal_allocation(means, family), found(family, means)
    assert float(certificate.lower) <= expected.characteristic_time <= float(certificate.upper)
    assert [*map(float, certificate.weights)] == pytest.approx(expected.weights, rel=1e-6)


def test_two_gaussian_arms_have_the_closed_form():
    certificate = found("gaussian", [-1, 1], 3)
    assert (str(certificate.lower), str(certificate.upper)) == ("17.999999", "18.000001")
    assert [*map(float, certificate.weights)] == pytest.approx([0.5, 0.5])


@pytest.mark.library
@pytest.mark.parametrize(("family", "means", "sigma"), EXTREME, ids=range(len(EXTREME)))
def test_extreme_models_get_tight_bounds_that_the_kernel_accepts(judge, family, means, sigma):
    certificate = found(family, means, sigma)
    assert Fraction(certificate.upper) / Fraction(certificate.lower) < 1 + Fraction(1, 10**6)
    assert sum(map(Fraction, certificate.weights)) == 1
    assert judge(certificate.to_json()) == 0


@pytest.mark.parametrize(
    "means",
    [(0.5, 0.45), np.float32([0.5, 0.45]), pd.Series([0.5, 0.45], [7, 3]), [" .5", "45e-2"]],
    ids=["tuple", "float32", "series", "text"],
)
def test_means_as_people_have_them(means):
    assert found("Bernoulli", means) == found("bernoulli", [0.5, 0.45])


@pytest.mark.parametrize(
    ("means", "family", "sigma", "cause"),
    [
        ([0.5], "bernoulli", None, "at least 2"),
        (range(MAX_ARMS + 1), "gaussian", None, f"at most {MAX_ARMS}"),
        (0.5, "bernoulli", None, "sequence"),
        ([0.5, "0.50", 0.1], "bernoulli", None, "tie"),
        ([1, 0.5], "bernoulli", None, "between 0 and 1"),
        ([0, 2], "poisson", None, "positive"),
        ([float("nan"), 2], "gaussian", None, "not a decimal"),
        (["1e999999999", 2], "gaussian", None, "limit"),
        ([1, 2], "gaussian", "1e-300", "T. is about"),
        ([1, 2], "gaussian", -1, "sigma"),
        ([1, 2], "gaussian", [1, 2], "sigma"),
        ([1, 2], "poisson", 1, "sigma"),
        ([1, 2], "cauchy", None, "family"),
    ],
)
def test_bad_input_is_named(means, family, sigma, cause):
    with pytest.raises(InputError, match=cause):
        certify.allocation(means, family, sigma=sigma)
