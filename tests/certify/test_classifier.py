import json
from pathlib import Path

import numpy as np
import pytest

from formal import certify
from formal.certify import InputError
from formal.certify.kinds.classifier import ClassifierInputs, search
from formal.numerics.vc import sharp_vc_width
from formal.numerics.wasserstein import confidence_radius, risk_bounds

MODEL = {"coef": [2], "intercept": -1, "classes": [0, 1]}
CSV = "x,y\n" + "3,1\n" * 100 + "-2,0\n" * 98 + "0.5,1\n0,1\n"


def clusters(rows, features, intercept=0):
    """Rows of norm below 1, nearly all of it along the first axis."""
    rng = np.random.default_rng(0)
    y = rng.choice([-1, 1], size=rows)
    x = rng.uniform(-0.3, 0.3, size=(rows, features)) / np.sqrt(features)
    x[:, 0] += 0.8 * y
    return x.round(4), y, {"coef": np.eye(features)[0], "intercept": intercept, "classes": [-1, 1]}


def bound(data, **options):
    return search(ClassifierInputs.from_arrays(*data, **{"confidence": 0.95} | options))


def test_alone_the_vc_bound_has_all_of_the_confidence():
    assert 0 <= float(bound(clusters(569, 30)).upper) - sharp_vc_width(569, 0.05, 31) < 2e-6


def test_a_choice_is_paid_for():
    paid = bound(clusters(569, 30), feature_bound=100)
    assert 0 <= float(paid.upper) - sharp_vc_width(569, 0.025, 31) < 2e-6


@pytest.mark.library
@pytest.mark.parametrize(("intercept", "allowed"), [(0, 0), (-0.1, 0.25)])
def test_a_bound_on_the_features_gives_the_best_ball(judge, intercept, allowed):
    x, y, model = data = clusters(569, 30, intercept)
    found = bound(data, feature_bound=1)
    expected = min(
        risk_bounds(
            *(x, y, model["coef"]),
            intercept=intercept,
            kappa=kappa,
            epsilon=confidence_radius(569, 0.025 / 40, kappa, 1, intercept_bound=allowed),
        ).upper
        for kappa in 0.5 ** np.arange(8)
    )
    assert 0 <= float(found.upper) - expected < 2e-6
    assert expected < 0.6 * sharp_vc_width(569, 0.05, 31)
    assert judge(found.to_json()) == 0
    without = found.to_json()["inputs"] | {"feature_bound": None}
    assert judge(found.to_json() | {"inputs": without}) == 1


@pytest.mark.library
def test_too_few_rows_give_an_empty_bound(judge):
    found = bound(clusters(3, 30))
    assert (found.upper, judge(found.to_json())) == ("1", 0)
    assert "empty of content" in str(found)


def test_a_feature_bound_that_the_rows_refute():
    with pytest.raises(InputError, match=r"bound 0\.5 is false"):
        bound(clusters(10, 3), feature_bound=0.5)


@pytest.mark.library
def test_tampering(tamper, tmp_path):
    (data := tmp_path / "rows.csv").write_text(CSV)
    found = search(ClassifierInputs.from_file(data, "y", MODEL, confidence=0.95))
    changes = [
        ("lower", "0.01", 1),
        ("upper", f"{float(found.upper) - 1e-6:.6f}", 1),
        ("inputs.confidence", "0.96", 1),
        ("inputs.feature_bound", "9", 1),
        ("inputs.label", "z", 2),
        ("inputs.features", ["z"], 2),
        ("inputs.labels", ["1"] * 200, 1),
        ("inputs.rows", [["3"]] * 200, 1),
        ("inputs.model.coef", ["-2"], 1),
        ("inputs.model.intercept", "-7", 1),
        ("inputs.model.classes", ["1", "0"], 1),
    ]
    tamper(found, changes, data)


@pytest.mark.library
def test_the_command_and_the_function_agree(command):
    Path("rows.csv").write_text(CSV)
    Path("m.json").write_text(json.dumps(MODEL))
    made = command("certify classifier rows.csv --label y --model m.json --feature-bound 3")
    table = np.loadtxt("rows.csv", delimiter=",", skiprows=1)
    found = certify.classifier(table[:, :1], table[:, 1], MODEL, feature_bound=3)
    assert found.claim() in " ".join(made.stdout.split())
    assert "formal certify risk" in " ".join(made.stdout.split())
