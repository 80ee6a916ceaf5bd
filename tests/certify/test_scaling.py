"""Linear models after scalers, inside pipelines and searches."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from formal import certify
from formal.certify import InputError
from formal.data.linear import read_linear

_RNG = np.random.default_rng(0)
_Z = _RNG.normal(size=(80, 3))
X = pd.DataFrame((_Z * [1000, 1, 0.01] + [5000, -3, 0]).round(5), columns=["a", "b", "c"])
Y = (_Z @ [2, -1, 1] + _RNG.logistic(size=80) > 0).astype(int)
BALL = {"epsilon": 0.02, "kappa": 1}


def fitted(*steps):
    return make_pipeline(*steps, LogisticRegression(max_iter=5000)).fit(X, Y)


@pytest.mark.parametrize(
    "steps",
    [
        [StandardScaler()],
        [StandardScaler(with_mean=False)],
        [MinMaxScaler((-1, 2))],
        [RobustScaler(with_scaling=False), "passthrough", MaxAbsScaler()],
        [make_column_transformer((MinMaxScaler(), ["c", "a"]), remainder="passthrough")],
        [make_column_transformer((make_pipeline(RobustScaler()), [2, 0])), StandardScaler()],
        [make_column_transformer((StandardScaler(), slice("a", "b")))],
    ],
)
def test_a_pipeline_gives_what_its_scaled_rows_give(no_kernel, steps):
    model = fitted(*steps)
    scaled = model[:-1].transform(X)
    for kind, options in [(certify.robustness, BALL), (certify.shift, BALL), (certify.optimum, {})]:
        inside, outside = kind(X, Y, model, **options), kind(scaled, Y, model[-1], **options)
        assert float(inside.upper) == pytest.approx(float(outside.upper), rel=1e-3, abs=1e-12)
        assert "scaled features" in inside.claim()
        assert "scaled features" not in outside.claim()


@pytest.mark.library
def test_the_kernel_scales_the_rows(judge):
    search = GridSearchCV(fitted(StandardScaler()), {"logisticregression__C": [0.5, 2]}).fit(X, Y)
    found = certify.robustness(X, Y, search, **BALL)
    assert found.cells["x0"][0] == str(X.a[0])
    document = json.loads(found.text(with_rows=True))
    document["inputs"]["model"]["scalers"][0]["subtract"][0] = "0"
    assert judge(document) == 1
    assert judge(found, model=fitted(MinMaxScaler())) == 1
    assert certify.optimum(X, Y, search).upper < 1e-5


@pytest.mark.library
def test_the_classifiers_feature_bound_is_in_the_units_of_the_rows():
    model = fitted(StandardScaler())
    with pytest.raises(InputError, match="bound 10 is false"):
        certify.classifier(X, Y, model, feature_bound=10)
    found = certify.classifier(X, Y, model, feature_bound=10_000)
    assert "before any scaler" in str(found)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda: fitted(StandardScaler(), PCA(2)), "step PCA is not covered.*transform"),
        (lambda: fitted(MinMaxScaler(clip=True)), "MinMaxScaler with clip=True"),
        (
            lambda: fitted(make_column_transformer((MinMaxScaler(), [0]), ("passthrough", [0]))),
            "at most once",
        ),
        (lambda: DecisionTreeClassifier().fit(X, Y), "DecisionTreeClassifier has no coef_"),
        (lambda: {"scalers": [{"divide": [0]}]}, "no 0"),
        (lambda: {"scalers": [{"divide": [1, 2]}]}, "as many in divide"),
        (lambda: {"scalers": [{"mean": [1]}]}, "no field"),
    ],
)
def test_what_is_not_covered_is_named(model, cause):
    if isinstance(given := model(), dict):
        given |= {"coef": [1], "intercept": 0, "classes": [0, 1]}
    with pytest.raises(InputError, match=cause):
        read_linear(given)
