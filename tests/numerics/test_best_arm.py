import math
from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import rel_entr

from formal.numerics import allocation
from formal.numerics.baselines import TEXTBOOK_DIVERGENCES, allocation_by_brentq
from formal.numerics.best_arm import balance, largest_level, optimal_allocation, transport_cost
from formal.numerics.families import FAMILIES

EXACT = {
    "bernoulli": lambda a, b: a * (a / b).ln() + (1 - a) * ((1 - a) / (1 - b)).ln(),
    "gaussian": lambda a, b: (a - b) ** 2 / 2,
    "poisson": lambda a, b: a * (a / b).ln() - a + b,
    "exponential": lambda a, b: a / b - 1 - (a / b).ln(),
}


def assert_optimal(means, family, digits=80):
    """Theorem 5's equations, in high precision: every term is 1 / T*, and F = 1."""
    found = optimal_allocation(means, family)
    best, d = int(np.argmax(means)), EXACT[family]
    with localcontext(prec=digits):
        mu, w = [Decimal(m) for m in means], [Decimal(v) for v in found.weights]
        ratios = 0
        for a in set(range(len(mu))) - {best}:
            m = (w[best] * mu[best] + w[a] * mu[a]) / (w[best] + w[a])
            cost = w[best] * d(mu[best], m) + w[a] * d(mu[a], m)
            assert float(cost * Decimal(found.characteristic_time)) == pytest.approx(1, rel=1e-9)
            ratios += d(mu[best], m) / d(mu[a], m)
    assert float(ratios) == pytest.approx(1, rel=1e-8)
    assert found.weights.sum() == pytest.approx(1)


def test_the_papers_model():
    weights = optimal_allocation([0.5, 0.45, 0.43, 0.4], "bernoulli").weights
    assert weights == pytest.approx([0.417, 0.390, 0.136, 0.057], abs=5e-4)


def test_weights_come_in_the_order_given():
    weights = optimal_allocation((0.4, 0.5, 0.43, 0.45), "bernoulli").weights
    assert weights == pytest.approx([0.057, 0.417, 0.136, 0.390], abs=5e-4)


def test_two_gaussian_arms():
    found = optimal_allocation([3, 1], "gaussian", sigma=5)
    assert found.weights == pytest.approx([0.5, 0.5])
    assert found.characteristic_time == pytest.approx(8 * 5**2 / 2**2)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    "means",
    [
        [0.5, 0.5 - 1e-9],
        [0.3, 0.3 - 1e-9, 0.3 - 2e-9, 0.01],
        [0.7, math.nextafter(0.7, 0), 0.2],
        [1 - 1e-15, 1 - 1e-12, 1e-15],
        [1 - 2**-53, 2**-53],
        [2e-12, 1e-12, 1e-12, 1e-30],
        [0.9] + [0.2] * 50,
    ],
)
def test_accuracy_at_tiny_gaps_edges_and_ties(means, family):
    assert_optimal(means, family)


@pytest.mark.parametrize("family", ["poisson", "exponential"])
@pytest.mark.parametrize("means", [[1e12, 1e-12], [1e9 + 1e-3, 1e9, 1], [1e100, 1, 1e-100]])
def test_accuracy_across_scales(means, family):
    assert_optimal(means, family, digits=250)


@settings(max_examples=60)
@given(
    st.lists(st.floats(1e-9, 1 - 1e-9), min_size=2, max_size=5, unique=True),
    st.sampled_from([*FAMILIES]),
)
def test_random_models_are_solved(means, family):
    assert_optimal(means, family)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_baseline_solves_the_same_problem(family):
    means = np.array([0.2, 0.8, 0.5, 0.6])
    baseline = allocation_by_brentq(means, TEXTBOOK_DIVERGENCES[family])
    assert optimal_allocation(means, family).weights == pytest.approx(baseline.weights)


@pytest.mark.parametrize("means", [[0.2, 0.0], [1.0, 0.7], [1.0, 0.0]])
def test_observed_rates_of_zero_or_one(means):
    def cost(w):
        shares, rates = np.array([w, 1 - w]), np.array(means)
        m = shares @ rates
        return shares @ (rel_entr(rates, m) + rel_entr(1 - rates, 1 - m))

    best = minimize_scalar(lambda w: -cost(w), bounds=(0, 1), options={"xatol": 1e-10})
    found = optimal_allocation(means, "bernoulli")
    assert (found.weights[0], found.characteristic_time) == pytest.approx((best.x, -1 / best.fun))
    assert transport_cost(found.weights, means, "bernoulli") == pytest.approx(-best.fun)
    assert transport_cost([1, 0], means, "bernoulli") == 0


@pytest.mark.parametrize(
    ("means", "family"), [([1, 0, 0.9, 0], "bernoulli"), ([0, 3, 2.5, 0], "poisson")]
)
def test_the_weights_at_an_end_are_the_limit(means, family):
    inside = np.clip(means, 1e-14, 1 - 1e-14 if family == "bernoulli" else None)
    expected = optimal_allocation(inside, family).weights
    assert optimal_allocation(means, family).weights == pytest.approx(expected)


@pytest.mark.parametrize("means", [[0.5, 0.45, 0.1], [1, 0.5, 0], [1, 1 - 1e-12, 0.5]])
def test_the_bracketed_search_agrees_with_newtons_method(means, monkeypatch):
    expected = optimal_allocation(means, "bernoulli").weights
    monkeypatch.setattr(allocation, "_NEWTON_STEPS", 0)
    assert optimal_allocation(means, "bernoulli").weights == pytest.approx(expected)


def test_numpy_scalars_and_sparse_arrays_are_their_numbers():
    means = sparse.coo_array(np.array([100, 0], dtype=np.int8))
    assert optimal_allocation(means, "gaussian", np.int8(100)).characteristic_time == pytest.approx(
        8
    )
    assert balance(np.float16(0.25), [0, 1], "gaussian", np.array(1)) == pytest.approx(1)


def test_f_is_one_at_the_optimal_level():
    means = [0.5, 0.45, 0.43]
    found = optimal_allocation(means, "poisson")
    level = 1 / (found.characteristic_time * found.weights[0])
    assert balance(0, means, "poisson") == 0
    assert balance(level, means, "poisson") == pytest.approx(1)
    assert balance(0.999 * largest_level(means, "poisson"), means, "poisson") > 1e5
    with pytest.raises(ValueError, match="y must lie in"):
        balance(largest_level(means, "poisson"), means, "poisson")


@pytest.mark.parametrize(
    ("means", "family", "sigma", "cause"),
    [
        ([0.5, 0.2, 0.5], "bernoulli", 1, "arms 0 and 2 tie for best"),
        ([0.5], "bernoulli", 1, "at least two arms"),
        ([], "bernoulli", 1, "at least two arms"),
        ([0.5, math.nan], "gaussian", 1, "NaN"),
        ([0.5, math.inf], "gaussian", 1, "infinite"),
        ([1.5, 0.5], "bernoulli", 1, r"1.5 is out of range: .* \[0, 1\]"),
        ([1.0, -0.5], "poisson", 1, "-0.5 is out of range"),
        ([1.0, 0.0], "exponential", 1, "0.0 is out of range"),
        ([0.0, 0.0], "bernoulli", 1, "tie for best"),
        ([1, 2], "gaussian", [1, 2], "sigma must be one real number, not a list"),
        ([1, 2], "gaussian", 10**400, "range of floating point"),
        ([1, 10**400], "gaussian", 1, "real numbers"),
        ([-1e308, 1e308], "gaussian", 1, "range of floating point"),
        (np.array([1, 2j]), "gaussian", 1, "complex"),
        (np.ma.array([1, 2, 3], mask=[0, 0, 1]), "gaussian", 1, "masked"),
        ([1, 2], ["gaussian"], 1, "unknown family"),
        ([1.0, -1.0], "exponential", 1, "-1.0 is out of range"),
        ([1, 2], "cauchy", 1, "unknown family 'cauchy'"),
        ([1, 2], "gaussian", 0, "sigma"),
        ([[1, 2]], "gaussian", 1, "1 dimension"),
        (["a", "b"], "gaussian", 1, "real numbers"),
        ([0, 1e-200], "gaussian", 1, "range of floating point"),
    ],
)
def test_bad_models_are_named(means, family, sigma, cause):
    with pytest.raises(ValueError, match=cause):
        optimal_allocation(means, family, sigma)


@pytest.mark.parametrize(("weights", "cause"), [([1], "1 weights for 2"), ([2, -1], "nonnegative")])
def test_bad_weights_are_named(weights, cause):
    with pytest.raises(ValueError, match=cause):
        transport_cost(weights, [1, 0], "gaussian")
