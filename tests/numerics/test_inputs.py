"""Inputs as people have them."""

import inspect
import itertools
import math
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix

from formal.numerics import growth, vc
from formal.numerics.wasserstein import RiskBounds, risk_bounds

X = np.array([[12.0], [13.0], [8.0], [6.0]])
BALL = {"kappa": 5, "epsilon": 0.25}
ORDINARY = {
    **{"m": 200, "n": 200, "h": 3, "log_patterns": 2, "epsilon": 0.25, "delta": 0.125},
    **{"radius": 20, "weight_norm": 20, "margin": 1},
}
BOUNDS = [
    function
    for name, function in inspect.getmembers(vc, inspect.isfunction)
    if function.__module__ == vc.__name__ and not name.startswith("_")
]


def arguments(function):
    return {k: ORDINARY[k] for k in inspect.signature(function).parameters if k in ORDINARY}


@pytest.mark.parametrize("function", BOUNDS)
@pytest.mark.parametrize("real", [np.float16, np.float32, np.longdouble, np.array])
def test_a_numpy_scalar_is_the_number_that_it_holds(function, real):
    plain = arguments(function)
    narrow = [np.uint8(v) if isinstance(v, int) else real(v) for v in plain.values()]
    assert function(*narrow) == function(**plain)


@pytest.mark.parametrize("function", BOUNDS)
def test_an_extreme_argument_gives_a_number_or_a_value_error(function):
    plain = arguments(function)
    for name, value in itertools.product(plain, [5e-324, 1e308, 10**400, [1], "1", 1j, None]):
        try:
            assert function(**plain | {name: value}) >= 0
        except ValueError as error:
            assert re.search("floating point|must|too small", str(error))


def test_a_tiny_product_is_not_lost():
    assert vc.margin_shatter_bound(2.0**-600, 2.0**-600, 2.0**-1000) == 2.0**-400


@pytest.mark.parametrize("size", [vc.vc_sample_size, vc.sharp_vc_sample_size])
def test_two_sides_share_delta(size):
    assert size(0.05, 0.05, 3, two_sided=True) == size(0.05, 0.025, 3) > size(0.05, 0.05, 3)


@pytest.mark.parametrize("kind", [iter, pd.Series, np.array, set])
def test_sets_and_samples_of_every_kind(kind):
    def sets():
        return (kind(each) for each in ([9], [5], [6], [5, 6]))

    assert growth.index(sets(), kind([5, 6])) == 4
    assert growth.growth_function(sets(), kind([5, 6, 7]), np.uint8(2)) == 4


@given(st.integers(0, 40), st.integers(0, 40))
def test_phi_is_the_sum_of_binomials(n, r):
    assert growth.phi(n, r) == sum(math.comb(r, k) for k in range(n + 1))


def test_phi_of_large_arguments():
    assert 2 * growth.phi(10_000, 20_001) == 2**20_001
    with pytest.raises(ValueError, match="too large"):
        growth.phi(10**30, 10**30)


@pytest.mark.parametrize(
    "x", [X, csr_matrix(X), np.ma.array(X), X.astype(np.uint8), pd.DataFrame(X)]
)
@pytest.mark.parametrize(
    ("y", "classes"),
    [
        ([1, 1, -1, -1], None),
        ([1, 1, 0, 0], None),
        (np.array([True, True, False, False]), None),
        (pd.Series(["b", "b", "a", "a"]), ["a", "b"]),
    ],
)
def test_a_model_as_scikit_learn_has_it(x, y, classes):
    # The budget of 1 moves half of one of the two samples at the distance 2.
    found = risk_bounds(x, y, [[1.0]], intercept=[-10.0], classes=classes, **BALL)
    assert found == RiskBounds(0, 1 / 8)


def test_a_constant_model_errs_only_by_flips():
    found = risk_bounds(X, [1, 1, 1, 0], [0], intercept=2, kappa=2, epsilon=0.25)
    assert found == RiskBounds(1 / 8, 3 / 8)


@given(st.lists(st.sampled_from([-1, 1]), min_size=1), st.sampled_from([0, 1e-300, 1e-17, 1e308]))
def test_the_ends_are_in_order(y, epsilon):
    found = risk_bounds(np.ones((len(y), 1)), y, [1], kappa=1, epsilon=epsilon)
    assert 0 <= found.lower <= y.count(-1) / len(y) <= found.upper <= 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"x": X * 1j}, "complex"),
        ({"x": np.ma.masked_less(X, 7)}, "masked"),
        ({"x": [[10**400]] * 4}, "x must be"),
        ({"y": [1, 0, -1, 1]}, "y holds 0"),
        ({"y": list("abab")}, "pass `classes`"),
        ({"y": list("abac"), "classes": ["a", "b"]}, "y holds 'c'"),
        ({"intercept": [1, 2]}, "intercept must"),
        ({"kappa": [1]}, "kappa must"),
        ({"norm": "inf"}, "norm must"),
        ({"kappa": 10**400}, "floating point"),
    ],
)
def test_unusable_data(change, cause):
    with pytest.raises(ValueError, match=cause):
        risk_bounds(**{"x": X, "y": [1, 1, 0, 0], "beta": [1], **BALL} | change)
