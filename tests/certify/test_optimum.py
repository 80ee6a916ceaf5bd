import json
from pathlib import Path

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from formal import certify
from formal.certify import InputError
from formal.certify.kernel import prove
from formal.certify.kinds.optimum import Fit, probability, search
from formal.lean import Project, library_root

X, Y = np.array([[-1.0], [0], [2]]), np.array([0, 1, 1])


def linear(w, b):
    return {"coef": list(w), "intercept": b, "classes": [0, 1]}


def upper(x, y, model, l2):
    return float(search(Fit.from_arrays(x, y, model, l2=l2)).upper)


def objective(x, y, w, b, l2):
    """Its value, and its gradient with the intercept last."""
    scores = x @ w + b
    residuals = (expit(scores) - y) / len(y)
    value = np.logaddexp(0, (1 - 2 * y) * scores).mean() + l2 / 2 * np.dot(w, w)
    return value, np.append(residuals @ x + l2 * np.asarray(w), residuals.sum())


def gap(x, y, w, b, l2):
    free = np.append(np.ones(len(w)), b != 0)

    def rival(v):
        value, gradient = objective(x, y, v[:-1], v[-1], l2)
        return value, gradient * free

    least = minimize(rival, np.zeros(free.size), jac=True, tol=1e-12).fun
    return objective(x, y, w, b, l2)[0] - least


def data(seed, rows=60):
    rng = np.random.default_rng(seed)
    x = rng.normal(0.5, 1, (rows, 3)).round(rng.choice([1, 17]))
    return x, (x @ [1, -2, 0] + rng.logistic(size=rows) > 0).astype(int)


@given(st.integers(-(10**11), 10**11) | st.integers(), st.sampled_from([1, 10**9]))
def test_the_probability_is_the_sigmoid(score, unit):
    with mpmath.workdps(40):
        exact = mpmath.sigmoid(mpmath.mpf(score) / unit)
        assert abs(mpmath.mpf(probability(score, unit)) / 2**64 - exact) < 2e-19


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("tol", [1e-1, 1e-4, 1e-12])
def test_without_an_intercept_it_is_the_squared_gradient_over_twice_the_penalty(seed, tol):
    x, y = data(seed)
    model, l2 = LogisticRegression(C=2, tol=tol, fit_intercept=False).fit(x, y), 1 / (2 * len(y))
    gradient = objective(x, y, model.coef_[0], 0, l2)[1][:-1]
    assert upper(x, y, model, l2) == pytest.approx(gradient @ gradient / (2 * l2), 2e-3, 2e-15)


@pytest.mark.parametrize("seed", range(4))
def test_a_close_fit_with_an_intercept_gets_a_tiny_bound(seed):
    x, y = data(seed)
    model = LogisticRegression(C=2, solver="newton-cholesky", tol=1e-12).fit(x, y)
    assert upper(x, y, model, 1 / (2 * len(y))) < 1e-12
    assert upper(x, y, model, 1 / len(y)) > 1e-4


@pytest.mark.parametrize("seed", range(20))
def test_the_bound_is_above_the_gap(seed):
    (x, y), rng = data(seed), np.random.default_rng(seed)
    w, b = rng.normal(size=3) * rng.choice([0.1, 10]), rng.choice([0, 0.1, -20])
    l2 = rng.choice([0.01, 100])
    assert gap(x, y, w, b, l2) <= upper(x, y, linear(w, b), l2)


def test_a_wrong_intercept_alone_is_found():
    x, y = np.zeros((4, 1)), np.array([0, 1, 0, 1])
    assert 1 <= upper(x, y, linear([0], 0.5), 1) / gap(x, y, [0], 0.5, 1) <= 2.1


@pytest.mark.library
@pytest.mark.parametrize(
    ("y", "w", "b", "said"),
    [
        ([1, 1, 1], 0, 10, "one label"),
        ([0, 0, 0], 0.5, 1, "one label"),
        ([0, 0, 0], 0.5, 0, "have no intercept"),
        ([0, 1, 1], 1e6, 5e5, "says little"),
        ([1, 0, 0], 1e30, -1e-30, "says little"),
    ],
)
def test_hard_cases_get_a_true_bound(y, w, b, said):
    found = certify.optimum(X, y, linear([w], b), l2=0.5)
    assert said in str(found)
    assert float(found.upper) >= gap(X, np.array(y), [w], b, 0.5) > 0


@pytest.mark.parametrize(
    ("w", "l2", "cause"),
    [
        (1, 0, "l2: must be positive"),
        (1, "nan", "l2: .* not a decimal"),
        (1, "1e-300", "bound is past the limit"),
        (1e200, 1, "score of the model is past the limit"),
    ],
)
def test_refusals(w, l2, cause):
    with pytest.raises(InputError, match=cause):
        certify.optimum(X, Y, linear([w], 1), l2=l2)


@pytest.fixture
def worked(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("a,y\n-1,0\n0,1\n2,1\n")
    return search(Fit.from_file(path, "y", linear([0.6], 0.6), l2=0.5)), path


@pytest.mark.library
def test_tampering(tamper, worked):
    found, path = worked
    assert (found.lower, found.upper) == ("0", "0.001512")
    changes = [
        ("lower", "1e-9", 1),
        ("upper", "0.001511", 1),
        ("inputs.l2", "0.6", 1),
        ("inputs.l2", "0", 2),
        ("inputs.label", "z", 2),
        ("inputs.features", ["z"], 2),
        ("inputs.labels", ["1", "1", "1"], 1),
        ("inputs.rows", [["-1"], ["0"], ["3"]], 1),
        ("inputs.model.coef", ["0.7"], 1),
        ("inputs.model.intercept", "1", 1),
        ("inputs.model.classes", ["1", "0"], 1),
    ]
    tamper(found, changes, path)


@pytest.mark.library
@pytest.mark.parametrize(
    ("old", "new"),
    [("scorer 0 ", "scorer 1000 "), ("(θ := ", "(θ := 0 * "), ("model, 2⟩", "model, 3⟩")],
)
def test_the_kernel_trusts_no_hint(judge, worked, old, new):
    text = worked[0].lean()
    assert old in text
    assert judge(worked[0].to_json()) == 0
    with pytest.raises(certify.Rejected):
        prove(Project(library_root()), text.replace(old, new))


@pytest.mark.library
def test_the_command_and_the_function_agree(command):
    x, y = data(0, rows=260)
    frame, labels = pd.DataFrame(x, columns=["a", "b", "c"]), pd.Series(y, name="y")
    model = LogisticRegression(C=1 / (0.01 * len(y))).fit(frame, labels)
    frame.assign(y=labels).to_csv("rows.csv")
    names = ("coef_", "intercept_", "classes_")
    Path("m.json").write_text(json.dumps({name: getattr(model, name).tolist() for name in names}))

    result = command("certify optimum rows.csv --label y --model m.json --l2 0.01 --out c.json")
    found = certify.optimum(frame, labels, model, l2=0.01)

    assert Path("c.json").read_text() == found.text()
    assert float(found.upper) < 1e-5
    said = " ".join(result.stdout.split())
    assert "any intercept, which is not penalised" in said
    assert "1 / (C * 260)" in said
