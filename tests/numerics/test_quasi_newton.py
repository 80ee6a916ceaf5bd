import math
from collections import Counter
from itertools import islice, repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import LbfgsInvHessProduct

from formal.numerics.quasi_newton import (
    eigenvalue_bounds,
    inverse_hessian,
    iterates,
    rate_constants,
    uniform_samples,
)

HESSIAN = np.array([[2.0, 0.5, 0], [0.5, 1, 0.2], [0, 0.2, 0.7]])
CONSTANTS = {"lam": 1, "Lam": 1, "mu1": 1, "mu2": 1, "beta": 2, "gamma": 5**0.5, "initial_gap": 0}


def run(noise, **changes):
    """Algorithm 1 on a quadratic, where a gradient sample is the noise itself."""
    arguments = {
        "gradient": lambda sample, w: HESSIAN @ w + sample,
        "hessian_product": lambda _, w, s: HESSIAN @ s,
        "start": np.ones(3),
        "beta": 0.5,
        "memory": 2,
        "period": 3,
        "gradient_samples": noise,
        "hessian_samples": repeat(None),
    }
    return np.array(list(iterates(**arguments | changes)))


@given(st.integers(0, 2**32), st.integers(1, 6), st.integers(1, 6))
def test_the_matrix_is_scipys(seed, pairs, memory):
    s = np.random.default_rng(seed).normal(size=(pairs, 3))
    y = s @ HESSIAN
    scale = s[-1] @ y[-1] / (y[-1] @ y[-1])
    expected = scale * LbfgsInvHessProduct(s[-memory:], scale * y[-memory:]).todense()
    assert inverse_hessian(s, y, memory) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("s", "y", "memory", "cause"),
    [
        ([[1, 0], [0, 1]], [[1, 0], [1, 0]], 2, "row 1 has no positive curvature"),
        ([[0, 0]], [[0, 0]], 1, "row 0 has no positive curvature"),
        ([[1, 0]], [[1, 0, 0]], 1, "shapes disagree"),
        ([1, 0], [1, 0], 1, "s must have 2 dimension"),
        (np.empty((0, 2)), np.empty((0, 2)), 1, "at least one pair"),
        ([[1, math.nan]], [[1, 0]], 1, "NaN"),
        ([[1e200]], [[1e-200]], 1, "range of floating point"),
        ([[1]], [[1]], 0, "memory"),
    ],
)
def test_bad_pairs_are_named(s, y, memory, cause):
    with pytest.raises(ValueError, match=cause):
        inverse_hessian(s, y, memory)


@pytest.mark.parametrize(("s", "y"), [(1, 1e-170), (1e160, 1e160), (1, 1e170), (1e-200, 1e-200)])
def test_the_matrix_at_extreme_scales(s, y):
    assert inverse_hessian([[s, 0]], [[y, 0]], 1) * (y / s) == pytest.approx(np.eye(2))


@pytest.mark.parametrize("period", [1, 3])
def test_each_step_applies_algorithm_2_to_the_block_averages(period):
    noise = np.random.default_rng(0).normal(size=(18, 3))
    w = run(noise, period=period)
    s = np.diff(w[:18].reshape(-1, period, 3).mean(axis=1), axis=0)
    for k in range(1, 19):
        t = (k - 1) // period - 1
        h = np.eye(3) if k <= 2 * period else inverse_hessian(s[:t], s[:t] @ HESSIAN, 2)
        assert w[k] == pytest.approx(w[k - 1] - 0.5 / k * h @ (HESSIAN @ w[k - 1] + noise[k - 1]))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"start": np.zeros(3)}, "pair 1 .* its step s is zero"),
        ({"hessian_samples": [None]}, "ran out at pair 2"),
        ({"gradient": lambda *_: [1.0]}, "shapes disagree"),
        ({"gradient": lambda *_: [math.nan] * 3}, "the gradient must be finite"),
        ({"period": 0}, "period"),
        ({"beta": -1}, "beta"),
    ],
)
def test_bad_runs_are_named(changes, cause):
    with pytest.raises(ValueError, match=cause):
        run(np.zeros((12, 3)), **changes)


def test_samples_are_uniform_subsets():
    samples = islice(uniform_samples(np.random.default_rng(0), 4, 2), 3000)
    counts = Counter(frozenset(sample) for sample in samples)
    assert {len(subset) for subset in counts} == {2}
    assert list(counts.values()) == pytest.approx([500] * 6, abs=80)
    with pytest.raises(ValueError, match="size must be at most count"):
        uniform_samples(np.random.default_rng(0), 2, 3)


def test_eigenvalue_bounds():
    assert eigenvalue_bounds(0.5, 2, 2) == pytest.approx((1 / 6, 42))
    assert eigenvalue_bounds(0.1, 0.1, 1) == pytest.approx((0.5, 20))
    with pytest.raises(ValueError, match="lam must be at most Lam"):
        eigenvalue_bounds(2, 1, 1)


def test_the_constants_of_the_counterexample():
    found = rate_constants(**CONSTANTS)
    assert (found.printed, found.corrected, found.sharp) == pytest.approx((10 / 3, 20, 10))


def test_the_correction_vanishes_for_short_steps():
    found = rate_constants(**CONSTANTS | {"beta": 0.75})
    assert found.printed == found.corrected
    with pytest.raises(ValueError, match="beta must exceed"):
        rate_constants(**CONSTANTS | {"beta": 0.5})
