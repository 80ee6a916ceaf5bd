from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier

from formal.certify import InputError, Rejected, optimum
from formal.certify.kernel import prove
from formal.certify.kinds.optimum.bounds import ONE, decay
from formal.lean.library import ready

X, Y = np.array([[-1.0], [0], [2]]), np.array([0, 1, 1])


def linear(w, b):
    return {"coef": list(w), "intercept": b, "classes": [0, 1]}


def objective(x, y, w, b, l2):
    return np.logaddexp(0, (1 - 2 * y) * (x @ w + b)).mean() + l2 / 2 * np.dot(w, w)


def gap(x, y, w, b, l2, *, intercept=True):
    """By scikit-learn's own Newton method."""
    best = LogisticRegression(
        C=1 / (l2 * len(y)), solver="newton-cholesky", tol=1e-13, fit_intercept=intercept
    ).fit(x, y)
    return objective(x, y, w, b, l2) - objective(x, y, best.coef_[0], best.intercept_[0], l2)


def data(seed, rows=60):
    rng = np.random.default_rng(seed)
    x = rng.normal(0.5, 1, (rows, 3)).round(rng.choice([1, 17]))
    return x, (x @ [1, -2, 0] + rng.logistic(size=rows) > 0).astype(int)


def encloses(found, true):
    lower, upper = float(found.lower), float(found.upper)
    return (
        0.99 * true - 1e-12 <= lower <= true + 1e-14
        and true - 1e-14 <= upper <= 1.01 * true + 1e-12
    )


@given(st.integers(0, 10**11) | st.integers(min_value=0), st.sampled_from([1, 10**9]))
def test_the_decay_is_the_exponential(size, unit):
    with mpmath.workdps(60):
        error = mpmath.exp(-mpmath.mpf(size) / unit) - mpmath.mpf(decay(unit, size)) / ONE
        assert -1e-59 < error < 2**-55


@pytest.mark.parametrize("seed", range(20))
def test_it_encloses_the_gap(no_kernel, seed):
    (x, y), rng = data(seed), np.random.default_rng(seed)
    w, b = rng.normal(size=3) * rng.choice([0.1, 10]), rng.choice([0, 0.1, -20])
    l2, free = rng.choice([0.01, 100]), bool(b or seed % 2)
    found = optimum(x, y, linear(w, b), l2=l2, no_intercept=not free)
    assert encloses(found, gap(x, y, w, b, l2, intercept=free))


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("tol", [1e-1, 1e-4, 1e-12])
def test_an_estimator_says_what_it_minimised(no_kernel, intercept, tol):
    x, y = data(0)
    model = LogisticRegression(C=2, tol=tol, fit_intercept=intercept).fit(x, y)
    found, l2 = optimum(x, y, model), 1 / (2 * len(y))
    assert (float(found.inputs.l2), found.inputs.no_intercept) == (l2, not intercept)
    assert encloses(found, gap(x, y, model.coef_[0], model.intercept_[0], l2, intercept=intercept))


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        (LogisticRegression(class_weight="balanced"), {}, "class_weight"),
        (LogisticRegression(solver="liblinear"), {}, "liblinear"),
        (SGDClassifier("log_loss", penalty="l1", random_state=0), {}, "L1 penalty"),
        (RidgeClassifier(), {}, "RidgeClassifier"),
        (LogisticRegression(), {"l2": 1}, "its l2 is"),
        (LogisticRegression(), {"no_intercept": True}, "it has an intercept"),
    ],
)
def test_an_estimator_with_another_objective_is_refused(model, options, cause):
    with pytest.raises(InputError, match=cause):
        optimum(*data(0), model.fit(*data(0)), **options)


def test_an_untrained_model_is_compared_with_every_intercept(no_kernel):
    x, y = np.zeros((4, 1)), np.array([0, 1, 1, 1])
    assert encloses(optimum(x, y, linear([0], 0), l2=1), gap(x, y, [0], 0, 1))
    assert optimum(x, y, linear([0], 0), l2=1, no_intercept=True).upper < 1e-12


@pytest.mark.library
@pytest.mark.parametrize("intercept", [False, True])
def test_features_of_very_different_sizes(intercept):
    x, y = data(1, rows=520)
    x = x * [1e17, 1, 1e-9] + [1.7e18, 0, 0]  # such as times in nanoseconds
    x = np.c_[x, x[:, 1], np.ones(len(y))]
    found = optimum(x, y, linear([0] * 5, 0), l2=1e-6, no_intercept=not intercept)
    assert 0.1 < found.lower <= found.upper < Fraction(101, 100) * Fraction(found.lower)


@pytest.mark.library
@pytest.mark.parametrize(
    ("y", "w", "b", "l2"),
    [([1, 1, 1], 0, 10, 0.5), ([0, 1, 1], 3, 1, 1e-30), ([1, 0, 0], 1e30, -1e-30, 1e-80)],
)
def test_where_the_infimum_is_0(y, w, b, l2):
    found = optimum(X, y, linear([w], b), l2=l2)
    assert encloses(found, objective(X, np.array(y), [w], b, l2))


@pytest.mark.parametrize(
    ("w", "options", "cause"),
    [
        (1, {"l2": 0}, "l2: must be positive"),
        (1, {"l2": "nan"}, "l2: .* not a decimal"),
        (1, {"l2": 1, "no_intercept": True}, "has an intercept"),
        (1e200, {"l2": 1}, "past the limit"),
    ],
)
def test_refusals(w, options, cause):
    with pytest.raises(InputError, match=cause):
        optimum(X, Y, linear([w], 1), **options)


@pytest.mark.library
def test_the_ends_are_tight_and_the_kernel_trusts_no_hint():
    found = optimum(X, Y, linear([0.6], 0.6), l2=0.5)
    text = found.lean()
    for old, new in [
        ("lower := 0.001005", "lower := 0.001006"),
        ("upper := 0.001006", "upper := 0.001005"),
        ("intercept := 0.59398", "intercept := 0.49398"),
    ]:
        assert old in text
        with pytest.raises(Rejected):
            prove(ready(found.modules), text.replace(old, new))
