import math
from collections import Counter
from dataclasses import astuple
from itertools import islice, product, repeat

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
        ({"hessian_product": lambda _, w, s: -s}, "pair 1 .* s . y is negative"),
        ({"beta": 10**400}, "floating point"),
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


@pytest.mark.parametrize(("warm", "beta"), [(False, 10), (True, 1)])
def test_a_run_that_converges_stays_there(warm, beta):
    a, b = HESSIAN[:2, :2], np.array([1.0, -2.0])
    best = np.linalg.solve(a, b)
    w = run(
        range(3000),
        gradient=lambda _, w: a @ w - b,
        hessian_product=lambda _, w, s: a @ s,
        start=best * warm,
        beta=beta,
        memory=4,
        period=5,
    )
    assert len(w) == 3001
    assert (w[-20:] == w[-1]).all()
    assert w[-1] == pytest.approx(best, abs=1e-8)


def test_flat_minibatches_leave_gradient_descent():
    noise = np.random.default_rng(0).normal(size=(18, 3))
    assert (run(noise, hessian_product=lambda _, w, s: 0 * s) == run(noise, period=9)).all()


def test_a_numpy_scalar_is_the_number_that_it_holds():
    noise = np.ones((12, 3))
    assert (run(noise, beta=np.float16(0.5), memory=np.uint8(255)) == run(noise, memory=1e30)).all()
    assert eigenvalue_bounds(np.float16(1), np.float32(2), np.uint8(255)) == (2**-9, 2.0**256)
    plain = CONSTANTS | {"beta": 200, "gamma": 200}
    assert rate_constants(**{k: np.uint8(v) for k, v in plain.items()}) == rate_constants(**plain)


@pytest.mark.parametrize(
    ("function", "plain"),
    [
        (eigenvalue_bounds, {"lam": 1, "Lam": 1, "memory": 2}),
        (lambda **given: astuple(rate_constants(**given)), CONSTANTS),
        (
            lambda **given: next(uniform_samples(**given)),
            {"rng": np.random.default_rng(0), "count": 3, "size": 2},
        ),
    ],
)
def test_an_extreme_argument_gives_numbers_or_a_value_error(function, plain):
    for name, value in product(plain, [5e-324, 1e308, 10**400, [1], "1", 1j, None]):
        try:
            assert all(number >= 0 for number in function(**plain | {name: value}))
        except ValueError as error:
            assert "floating point" in str(error) or "must" in str(error)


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
