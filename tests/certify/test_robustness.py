import json
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from formal import certify
from formal.certify import InputError
from formal.certify.ball import Ball
from formal.certify.kernel import prove
from formal.certify.kinds.robustness import search
from formal.certify.packing import Packed
from formal.lean import Project, Session, library_root
from formal.numerics.wasserstein import risk_bounds

CSV = "a,b,y\n-2,0,1\n1,1,0\n1,2,1\n0,4,0\n"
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


@pytest.mark.parametrize("seed", range(60))
def test_the_bounds_agree_with_floating_point(seed):
    x, y, model, ball = instance(seed, 40)
    found = search(Ball.from_arrays(x, y, model, **ball))
    floats = risk_bounds(x, y, model["coef"], intercept=model["intercept"], **ball)
    assert -1e-12 <= floats.lower - float(found.lower) < 1e-7
    assert -1e-12 <= float(found.upper) - floats.upper < 1e-7


@pytest.mark.library
@pytest.mark.parametrize(("seed", "rows"), [(0, 1), (1, 600), (2, 250), (4, 251)])
def test_the_kernel_accepts_what_the_search_finds(judge, seed, rows):
    x, y, model, ball = instance(seed, rows)
    assert judge(search(Ball.from_arrays(x, y, model, **ball | {"epsilon": 0.01})).to_json()) == 0


@pytest.mark.library
def test_extreme_numbers_and_a_constant_model(judge):
    x, y = [["1e-300", "-1e300"], ["0.1", "2"]], [0, 1]
    assert judge(search(Ball.from_arrays(x, y, MODEL, **WORKED)).to_json()) == 0
    constant = MODEL | {"coef": [0, 0], "intercept": 1}
    found = search(Ball.from_arrays(x, y, constant, **WORKED))
    assert (found.lower, found.upper, judge(found.to_json())) == ("0.25", "0.75", 0)


@pytest.mark.library
def test_lean_decodes_the_rows_that_were_read():
    """The encoding is what a user must trust, so Lean's own definitions must undo it."""
    with Session(["Formal.Certificate.Table.Defs"], opens=["Formal.Certificate"]) as lean:
        for seed in range(12):
            x, y, model, ball = instance(seed, 5)
            x = x * 10.0 ** (3 * seed - 18)
            packed = Packed.of(Ball.from_arrays(x, y, model, **ball))
            layout = f"⟨{x.shape[1]}, {packed.width}, {packed.places}, {packed.offset}⟩"
            decoded = lean.evaluate(
                f"let L : Layout := {layout}; {[packed.number(i) for i in range(5)]}.map "
                "fun row => (L.label row, List.ofFn (L.point Rat row))"
            )
            expected = [[Fraction(str(each)) for each in row] for row in x]
            assert decoded == list(zip(y > 0, expected, strict=True))
            weights = f"⟨{packed.weights}, {packed.intercept}, {packed.model_places}⟩"
            assert lean.evaluate(
                f"let M : Model := {weights}; M.bias Rat :: List.ofFn (M.vector Rat {x.shape[1]})"
            ) == [Fraction(str(each)) for each in [model["intercept"], *model["coef"]]]


@pytest.fixture
def worked(tmp_path):
    (data := tmp_path / "rows.csv").write_text(CSV)
    return search(Ball.from_file(data, "y", MODEL, **WORKED)), data


@pytest.mark.library
def test_tampering(tamper, worked):
    found, data = worked
    assert (found.lower, found.upper) == ("0.16666666", "0.91666667")
    changes = [
        ("lower", "0.16666667", 1),
        ("upper", "0.91666666", 1),
        ("inputs.epsilon", "0.26", 1),
        ("inputs.epsilon", "-1", 2),
        ("inputs.kappa", "0.9", 1),
        ("inputs.norm", "inf", 1),
        ("inputs.norm", "3", 2),
        ("inputs.label", "z", 2),
        ("inputs.features", ["b", "a"], 1),
        ("inputs.labels", ["1", "0", "0", "0"], 1),
        ("inputs.rows", [["-2", "0"], ["1", "1"], ["1", "2"], ["0", "4.5"]], 1),
        ("inputs.rows", [["-2"], ["1", "1"], ["1", "2"], ["0", "4"]], 2),
        ("inputs.model.coef", ["1", "-1"], 1),
        ("inputs.model.intercept", "-1", 1),
        ("inputs.model.classes", ["1", "0"], 1),
    ]
    tamper(found, changes, data)


@pytest.mark.library
def test_other_rows_are_rejected_without_the_data(judge, worked):
    found = worked[0].to_json()
    rows = [["-2", "0"], ["1", "1"], ["1", "2.5"], ["0", "4"]]
    for change in ({"labels": ["1", "0", "0", "0"]}, {"rows": rows}):
        assert judge(found | {"inputs": found["inputs"] | change}) == 1


@pytest.mark.library
@pytest.mark.parametrize(
    ("old", "new"),
    [("rows0 [4, 0,", "rows0 [5, 0,"), ("model, 3⟩", "model, 2⟩"), ("mkRat (3) 1", "mkRat (2) 1")],
)
def test_the_kernel_trusts_no_hint(worked, old, new):
    text = worked[0].lean()
    assert old in text
    with pytest.raises(certify.Rejected):
        prove(Project(library_root()), text.replace(old, new))


@pytest.mark.library
def test_the_command_and_the_function_agree(command):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(30, 3)), columns=["Age", "size", "-/ #exit"])
    y = pd.Series(np.where(frame["Age"] > rng.normal(size=30), "ill", "well"), name="State")
    model = LogisticRegression().fit(frame, y)
    frame = frame.iloc[:, ::-1].assign(note="any text")
    frame.assign(State=y).to_csv("rows.csv")
    names = ("coef_", "intercept_", "classes_", "feature_names_in_")
    Path("m.json").write_text(json.dumps({name: getattr(model, name).tolist() for name in names}))

    line = "certify robustness rows.csv --label state --model m.json --epsilon 0.01 --kappa 1"
    result = command(line, "--out", "c.json")
    found = certify.robustness(frame, y, model, epsilon=0.01, kappa=1)

    assert Path("c.json").read_text() == found.text()
    said = " ".join(result.stdout.split())
    assert "not of the true risk" in said
    assert "contains your rows" in said


@pytest.mark.parametrize(
    "convert", [np.float32, np.float16, np.int8, csr_array, np.ndarray.tolist, pd.DataFrame]
)
@pytest.mark.parametrize("classes", [[0, 1], [-1, 1], [False, True], ["no", "yes"]])
def test_arrays_and_labels_of_every_kind(convert, classes):
    x = convert(np.array([[-2, 0], [1, 1], [1, 2], [0, 4]]))
    y = np.array(classes)[[1, 0, 1, 0]]
    found = search(Ball.from_arrays(x, y, MODEL | {"classes": classes}, **WORKED))
    assert (found.lower, found.upper) == ("0.16666666", "0.91666667")


def test_an_empty_bound_says_so():
    found = search(Ball.from_arrays([[1, 1]], [1], MODEL, **WORKED | {"epsilon": 9}))
    assert found.upper == "1"
    assert "empty of content" in str(found)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"classes": [0, 1, 2]}, "only binary"),
        ({"classes": [1, 1.0]}, "two different"),
        ({"classes": ["a", "b"]}, "row 2, column 'y'"),
        ({"coef": [[1, 2], [3, 4]]}, "one row"),
        ({"coef": [1, 2, 3]}, "3 weights"),
        ({"coef": [1, math.nan]}, "not a decimal"),
        ({"intercept": None}, "no intercept"),
        ({"features": ["a", "c"]}, "no column 'c'"),
        ({"features": ["a", "y"]}, "given twice"),
    ],
)
def test_unusable_models(worked, change, cause):
    with pytest.raises(InputError, match=cause):
        Ball.from_file(worked[1], "y", MODEL | change, **WORKED)


def test_a_pickle_is_not_loaded(worked, tmp_path):
    (path := tmp_path / "model.pkl").write_bytes(b"\x80\x04K\x01.")
    with pytest.raises(InputError, match="never a pickle"):
        Ball.from_file(worked[1], "y", path, **WORKED)


def test_the_size_limits(monkeypatch):
    with pytest.raises(InputError, match="cells"):
        Ball.from_arrays(np.broadcast_to(0.0, (10**7, 2)), [0], MODEL, **WORKED)
    monkeypatch.setattr("formal.certify.packing.MAX_BITS", 1000)
    with pytest.raises(InputError, match="round the numbers"):
        search(Ball.from_arrays([[1, 1e-300]], [0], MODEL, **WORKED))
