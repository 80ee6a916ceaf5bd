import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formal.numerics.baselines import program_minimum
from formal.numerics.wasserstein import RiskBounds, dual_norm, risk_bounds

DATA = {"x": [[1.0], [3.0], [0.0], [1.0]], "y": [1, 1, -1, -1], "beta": [2.0]}


def test_a_worked_example():
    # The budget of 2 moves the first point for 1, and flips half of the second for 1.
    assert risk_bounds(**DATA, kappa=2, epsilon=0.5) == RiskBounds(lower=0, upper=3.5 / 4)


def test_points_on_the_hyperplane_count_only_in_the_upper_bound():
    assert risk_bounds(**DATA, kappa=2, epsilon=0) == RiskBounds(lower=0.25, upper=0.5)


def test_a_zero_weight():
    assert risk_bounds(**DATA | {"beta": [0]}, kappa=1, epsilon=0) == RiskBounds(0, 1)


@pytest.mark.parametrize("scale", [1e-310, 1e300])
def test_only_the_direction_of_beta_matters(scale):
    scaled = risk_bounds(**DATA | {"beta": [scale]}, kappa=2, epsilon=0.1)
    assert scaled.upper == pytest.approx(risk_bounds(**DATA, kappa=2, epsilon=0.1).upper)


@pytest.mark.parametrize(
    ("norm", "dual"),
    [(1, 4), (1 + 1e-12, 4), (2, 5), (1.5, 91 ** (1 / 3)), (math.inf, 7)],
)
def test_dual_norms(norm, dual):
    assert dual_norm([3, -4], norm) == pytest.approx(dual)


@settings(max_examples=40)
@given(st.integers(0, 2**32), st.sampled_from([1, 2, 3, math.inf]), st.sampled_from([0, 0.01, 0.4]))
def test_the_closed_form_is_the_programs(seed, norm, epsilon):
    rng = np.random.default_rng(seed)
    x, y, beta = rng.integers(-3, 4, (12, 3)), rng.choice([-1, 1], 12), rng.integers(-2, 3, 3)
    ball = {"kappa": rng.uniform(0.1, 3), "epsilon": epsilon}
    found = risk_bounds(x, y, beta, norm=norm, **ball)
    margins, dual = y * (x @ beta) * 1.0, dual_norm(beta, norm)
    assert found.upper == pytest.approx(program_minimum(margins, dual, **ball), abs=1e-9)
    assert found.lower == pytest.approx(1 - program_minimum(-margins, dual, **ball), abs=1e-9)


def test_a_million_samples_in_linear_memory():
    count = 10**6
    x, y = np.linspace(0, 1, count)[:, None], np.ones(count)
    tracemalloc.start()
    found = risk_bounds(x, y, [1], kappa=1, epsilon=1 / 8)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.upper == pytest.approx(0.5, abs=1e-5)
    assert peak < 100 * count


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"y": [1, 2, 1, 1]}, "or else 0 or 1, but y holds 2"),
        ({"y": [1, math.nan, 1, 1]}, "y must be finite, but holds NaN"),
        ({"x": [[math.nan]] * 4}, "x must be finite, but holds NaN"),
        ({"beta": [math.nan]}, "beta must be finite"),
        ({"x": [], "y": []}, "no samples"),
        ({"y": [1, 1]}, "shapes disagree"),
        ({"beta": [1, 2]}, "shapes disagree"),
        ({"x": [1, 2, 3, 4]}, "x must have 2 dimension"),
        ({"x": [[1e308] * 4] * 4, "beta": [0.9] * 4}, "margin .* range of floating point"),
        ({"kappa": 0}, "kappa"),
        ({"kappa": math.nan}, "kappa"),
        ({"epsilon": -1e-9}, "epsilon"),
        ({"norm": 0.5}, "norm"),
        ({"norm": math.nan}, "norm"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        risk_bounds(**DATA | {"kappa": 1, "epsilon": 0.1} | change)
