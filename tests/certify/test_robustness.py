import math

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from formal.certify import InputError, Rejected, format1, robustness
from formal.certify.checking import parse
from formal.certify.kernel import prove
from formal.lean.library import ready
from formal.numerics.wasserstein import risk_bounds

X, Y = [[-2, 0], [1, 1], [1, 2], [0, 4]], [1, 0, 1, 0]
MODEL = {"coef": [[3, -1]], "intercept": [0], "classes": [0, 1]}
WORKED = {"epsilon": 0.25, "kappa": 1, "norm": 1}


def instance(seed, rows):
    rng = np.random.default_rng(seed)
    width = rng.integers(1, 5)
    x = rng.normal(size=(rows, width)).round(rng.choice([0, 2, 17]))
    w, b = rng.normal(size=width).round(rng.choice([0, 17])), rng.normal()
    y = np.where(x @ w + b + rng.normal(size=rows) > 0, 1, -1)
    ball = {
        "epsilon": rng.choice([0, 0.01, 0.1, 5]),
        "kappa": rng.choice([0.1, 1, 100]),
        "norm": [1, 2, math.inf][seed % 3],
    }
    return x, y, {"coef": w, "intercept": b, "classes": [-1, 1]}, ball


def ends(certificate):
    return str(certificate.lower), str(certificate.upper)


@pytest.mark.parametrize("seed", range(60))
def test_the_bounds_agree_with_floating_point(no_kernel, seed):
    x, y, model, ball = instance(seed, 50)
    found = robustness(x, y > 0, model | {"classes": [0, 1]}, **ball)
    floats = risk_bounds(x, y, model["coef"], intercept=model["intercept"], **ball)
    assert -1e-12 <= floats.lower - float(found.lower) < 1e-7
    assert -1e-12 <= float(found.upper) - floats.upper < 1e-7


@pytest.mark.library
@pytest.mark.parametrize(("seed", "rows"), [(0, 1), (1, 2049), (2, 256)])
def test_the_kernel_accepts_what_the_search_finds(seed, rows):
    x, y, model, ball = instance(seed, rows)
    assert robustness(x, y, model, **ball | {"epsilon": 0.01}).data.rows == rows


@pytest.mark.library
def test_extreme_numbers_and_a_constant_model():
    x, y = [["1e-300", "-1e300"], ["0.1", "2"]], [0, 1]
    assert ends(robustness(x, y, MODEL, **WORKED)) == ("0.55882352", "1")
    constant = MODEL | {"coef": [0, 0], "intercept": 1}
    assert ends(robustness(x, y, constant, **WORKED)) == ("0.25", "0.75")


def test_a_tiny_weight_may_decide_a_row(no_kernel):
    model = MODEL | {"coef": [1, 3e-85]}
    assert robustness([[0, 1], [-5, 0]], [1, 0], model, epsilon=0, kappa=1).upper == 0


@pytest.mark.library
def test_a_bound_of_format_1_may_leave_no_room_for_rounding(no_kernel, judge):
    model = {"coef": ["1", "3e-85"], "intercept": "0", "classes": ["0", "1"]}
    rows, ball = [["0.5", "1"], ["-5", "0"]], {"epsilon": "0.5", "kappa": "1", "norm": "1"}
    assert str(robustness(rows, [1, 0], model, **ball).upper) == "0.75000001"
    inputs = {"model": model, "labels": ["1", "0"], "rows": rows, **ball}
    old = {"version": 1, "kind": "robustness", "lower": "0", "upper": "0.75", "inputs": inputs}
    assert judge(old | format1.words(parse(old))) == 0


@pytest.mark.library
def test_the_ends_are_exact_and_the_kernel_trusts_no_hint():
    found = robustness(X, Y, MODEL, **WORKED)
    assert ends(found) == ("0.16666666", "0.91666667")
    text = found.lean()
    for old, new in [
        ("upper := 0.91666667", "upper := 0.91666666"),
        ("constant := .negSucc (nat_lit 5)", "constant := .negSucc (nat_lit 4)"),
        ("⟨scorer, (mkRat (3) 1)", "⟨scorer, (mkRat (2) 1)"),
        ("most := 4", "most := 3"),
    ]:
        assert old in text
        with pytest.raises(Rejected):
            prove(ready(found.modules), text.replace(old, new))


@pytest.mark.parametrize(
    "convert", [np.float32, np.float16, np.int8, csr_array, np.ndarray.tolist, pd.DataFrame]
)
@pytest.mark.parametrize("classes", [[0, 1], [-1, 1], [False, True], ["no", "yes"]])
def test_arrays_and_labels_of_every_kind(no_kernel, convert, classes):
    x, y = convert(np.array(X)), np.array(classes)[Y]
    found = robustness(x, y, MODEL | {"classes": classes}, **WORKED)
    assert ends(found) == ("0.16666666", "0.91666667")


def test_an_estimator_picks_its_columns_by_name(no_kernel):
    frame = pd.DataFrame(X, columns=["a", "b"])
    model = LogisticRegression().fit(frame, Y)
    other = frame[["b", "a"]].assign(note="any text")
    assert robustness(other, Y, model, **WORKED) == robustness(frame, Y, model, **WORKED)


def test_an_estimator_that_predicts_otherwise_is_refused():
    class Cautious(LogisticRegression):
        def predict(self, x):
            return (self.predict_proba(x)[:, 1] > 0.99).astype(int)

    with pytest.raises(InputError, match="own predict differs"):
        robustness(X, Y, Cautious().fit(X, Y), **WORKED)


def test_an_empty_bound_says_so(no_kernel):
    found = robustness([[1, 1]], [1], MODEL, **WORKED | {"epsilon": 9})
    assert (found.upper, found.status()) == (1, "empty")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"classes": [0, 1, 2]}, "only binary"),
        ({"classes": [1, 1.0]}, "two different"),
        ({"classes": ["a", "b"]}, "none of the model's classes"),
        ({"coef": [[1, 2], [3, 4]]}, "one row"),
        ({"coef": [1, 2, 3]}, "3 weights"),
        ({"coef": [1, math.nan]}, "not a decimal"),
        ({"intercept": None}, "no intercept"),
        ({"features": ["a", "c"]}, "no column 'c'"),
    ],
)
def test_unusable_models(change, cause):
    with pytest.raises(InputError, match=cause):
        robustness(pd.DataFrame(X, columns=["a", "b"]), Y, MODEL | change, **WORKED)


def test_a_pickle_is_not_loaded(tmp_path):
    (path := tmp_path / "model.pkl").write_bytes(b"\x80\x04K\x01.")
    with pytest.raises(InputError, match="never a pickle"):
        robustness(X, Y, path, **WORKED)
