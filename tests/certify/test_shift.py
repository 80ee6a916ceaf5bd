import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import beta, norm

from formal import certify
from formal.certify.kinds.shift import ShiftInputs, search

MODEL = {"coef": [2], "intercept": -1, "classes": [0, 1]}
OPTIONS = {"epsilon": 0.01, "kappa": 1, "norm": 2, "confidence": 0.95}
CSV = "x,y\n" + "3,1\n" * 20 + "-2,0\n" * 18 + "0.6,1\n0,1\n"


def draw(rng, rows):
    """Each class is a unit Gaussian, at the distance 2 from the model's boundary."""
    y = rng.integers(2, size=rows)
    return (0.5 + 2 * (2 * y - 1) + rng.normal(size=rows))[:, None], y


def test_the_bound_is_the_least_over_the_thresholds():
    x, y = draw(np.random.default_rng(0), 500)
    distances = (2 * y - 1) * (x[:, 0] - 0.5)
    thresholds = np.minimum(1, 0.01 * 2.0 ** np.arange(1, 11))
    counts = (distances[:, None] < thresholds).sum(axis=0)
    expected = min(beta.isf(0.005, counts + 1, 500 - counts) + 0.01 / thresholds)
    found = search(ShiftInputs.from_arrays(x, y, MODEL, **OPTIONS))
    assert 0 <= float(found.upper) - expected < 1e-6


def test_it_covers_a_real_drift():
    rng = np.random.default_rng(1)
    # Moving all that is within 0.4 of the boundary onto it costs less than the radius.
    assert (norm.cdf(-1.6) - norm.cdf(-2)) * 0.3 < OPTIONS["epsilon"]
    for _ in range(10):
        found = search(ShiftInputs.from_arrays(*draw(rng, 200), MODEL, **OPTIONS))
        assert norm.cdf(-1.6) < float(found.upper) < 0.3


@pytest.mark.library
@pytest.mark.parametrize("change", [{"epsilon": 0}, {"epsilon": 5}, {"norm": "inf", "kappa": 0.03}])
def test_the_kernel_accepts_what_the_search_finds(judge, change):
    given = ShiftInputs.from_arrays(*draw(np.random.default_rng(2), 300), MODEL, **OPTIONS | change)
    found = search(given)
    assert judge(found.to_json()) == 0
    assert ("empty of content" in str(found)) == (change == {"epsilon": 5})


@pytest.mark.library
def test_tampering(tamper, tmp_path):
    (data := tmp_path / "rows.csv").write_text(CSV)
    found = search(ShiftInputs.from_file(data, "y", MODEL, **OPTIONS))
    changes = [
        ("lower", "0.01", 1),
        ("upper", f"{float(found.upper) - 1e-7:.8f}", 1),
        ("inputs.epsilon", "0.02", 1),
        ("inputs.kappa", "0.5", 1),
        ("inputs.norm", "0", 2),
        ("inputs.confidence", "0.96", 1),
        ("inputs.label", "z", 2),
        ("inputs.features", ["z"], 2),
        ("inputs.labels", ["1"] * 40, 1),
        ("inputs.rows", [["3"]] * 40, 1),
        ("inputs.model.coef", ["-2"], 1),
        ("inputs.model.intercept", "-5.9", 1),
        ("inputs.model.classes", ["1", "0"], 1),
    ]
    tamper(found, changes, data)


@pytest.mark.library
def test_the_command_and_the_function_agree(command):
    Path("rows.csv").write_text(CSV)
    Path("m.json").write_text(json.dumps(MODEL))
    made = command("certify shift rows.csv --label y --model m.json --epsilon .01 --kappa 1 --json")
    table = np.loadtxt("rows.csv", delimiter=",", skiprows=1)
    found = certify.shift(table[:, :1], table[:, 1], "m.json", epsilon=0.01, kappa=1)
    assert json.loads(made.stdout)["upper"] == found.upper
