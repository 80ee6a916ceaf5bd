"""A stored certificate of `metrics --model`, and what `check` makes of changes to it."""

import copy
import json
import shutil
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

from formal import certify
from formal.certify import InputError, Rejected, checking
from formal.certify.kernel import certified
from formal.certify.kinds.metrics import model_text, modelled
from formal.data.models import read_model

STORED = Path(__file__).parent / "stored" / "metrics-of-model"
COMMAND = (
    "certify metrics rows.csv --label truth --model model.json --group site --baseline old "
    "--unit user --positive stays --metric recall --require recall>=0.3"
)
CODE = "0) := sorry -- injected"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("2.json").read_text("utf-8"))


@pytest.fixture
def unchecked(monkeypatch, no_kernel):
    """`check` compares as ever, and takes the kernel's word for granted."""
    monkeypatch.setattr(checking, "certified", lambda certificate, _: certificate.lean())


def changed(document, field, value):
    result = inner = copy.deepcopy(document)
    *outer, last = (int(key) if key.isdigit() else key for key in field.split("."))
    for key in outer:
        inner = inner[key]
    inner[last] = value
    return result


@pytest.mark.library
def test_the_stored_file_still_holds(stored):
    found = certify.check(stored, "rows.csv", model="model.json")
    assert found.met
    assert found.theorem == "Formal.Certificate.Metrics.OfModel.sound"
    assert "The model is 'model.json'." in found.provenance()


def test_the_command_and_the_function_agree(stored, command, unchecked):
    made = json.loads(command(f"{COMMAND} --json").stdout)
    assert (made["inputs"], made["data"]) == (stored["inputs"], stored["data"])
    certify.save_model("model.json", "again.json")
    frame = pd.read_csv("rows.csv")[::-1]
    found = certify.metrics(
        frame["truth"],
        model="again.json",
        x=frame,
        groups=frame["site"],
        baseline=frame["old"],
        units=frame["user"],
        positive="stays",
        metrics=["recall"],
        require=["recall>=0.3"],
    )
    assert found.to_json() == made


CHANGES = [
    # The exit code with the certificate's own rows, with --data, and with --model too.
    ("inputs.model.trees.0.nodes.4", "-9", 1, 1, 1),
    ("inputs.model.trees.0.nodes.4", "1.3000001", 0, 0, 1),
    ("inputs.model.trees.0.nodes.1.2", "1e999", 2, 2, 2),
    ("inputs.model.trees.0.nodes", ["1", "2"], 2, 2, 2),
    ("inputs.model.trees.0.nodes.0.0", 3, 2, 2, 2),
    ("inputs.model.trees.0.owner", 2, 2, 2, 2),
    ("inputs.model.weights.0.2", "-1", 1, 1, 1),
    ("inputs.model.weights.0.1", 0, 2, 2, 2),
    ("inputs.model.classes", ["stays", "leaves"], 1, 1, 1),
    ("inputs.model.features", ["use", "plan", "age"], 0, 2, 1),
    ("inputs.model.width", 10**9, 2, 2, 2),
    ("inputs.model.inputs.1.categories", ["plus", "basic", "team"], 1, 1, 1),
    ("inputs.model.inputs.1.closed", True, 2, 2, 1),
    ("inputs.model.derived.2.steps.1.1", ["0"], 2, 2, 2),
    ("inputs.model.derived.2.steps.1.0", CODE, 2, 2, 2),
    ("inputs.model.derived.2.steps.1.1", [CODE], 2, 2, 2),
    ("inputs.model", None, 2, 2, 2),
    ("inputs.table.0.4", 99, 1, 1, 1),
    ("data", None, 2, 2, 2),
    ("data.sha256", "0" * 64, 1, 1, 1),
    ("claim", "All is well.", 1, 1, 1),
    ("theorem", "Formal.Certificate.Metrics.sound", 1, 1, 1),
]


def test_tampering(stored, judge, unchecked):
    assert judge(stored) == 2
    rows = {"rows": certify.check(stored, "rows.csv").cells}
    assert judge(stored | rows) == 0
    assert judge(changed(stored | rows, "rows.x2.0", "0.123")) == 1
    found = []
    for field, value, *_ in CHANGES:
        forged = changed(stored, field, value)
        with_model = judge(forged, "rows.csv", model="model.json")
        found.append((field, value, judge(forged | rows), judge(forged, "rows.csv"), with_model))
    assert found == CHANGES


@pytest.mark.library
@pytest.mark.parametrize(
    ("field", "value"), [("trees.0.nodes.1.1", "<="), ("weights.0.2", "1"), (None, None)]
)
def test_the_kernel_trusts_no_hint(field, value, stored, monkeypatch):
    """The Lean text has the honest hints and counts, with another model or with other rows."""
    honest = checking.compare(checking.parse(stored), "rows.csv")
    model, cells = honest.inputs.model, honest.cells
    hints = modelled.evaluation(model, cells)
    if field:
        model = read_model(changed(stored["inputs"]["model"], field, value))
    else:
        hints = copy.copy(hints)
        hints.columns[2].digits.reverse()
    monkeypatch.setattr(model_text, "evaluation", lambda *_: hints)
    forged = honest.model_copy(update={"inputs": honest.inputs.model_copy(update={"model": model})})
    monkeypatch.setattr(modelled, "evaluation", lambda *_: hints)
    with pytest.raises(Rejected, match="kernel does not accept"):
        certified(forged)


def test_scores_are_not_put_down_to_the_model(stored, no_kernel):
    frame = pd.read_csv("rows.csv")
    found = certify.metrics(
        frame["truth"], model="model.json", x=frame, scores=frame["use"], positive="stays"
    )
    assert "Nothing shows that they are this model's" in " ".join(found.notes())
    assert found.finding("auc").estimate > Fraction(1, 2)


def test_a_small_file_cannot_ask_for_much(stored, no_kernel):
    frame, model = pd.read_csv("rows.csv"), stored["inputs"]["model"]
    many = changed(model, "derived.1.steps.0.1", list(range(2000)))
    deep = changed(model, "trees.0.nodes", [[0, "<", "1", True], "1"] * 300 + ["0"])
    wide = changed(model, "derived.2.steps", [["multiply", ["1e308"]]] * 24)
    for fields, cause in [(many, "distinct tests"), (deep, "200 levels"), (wide, "bits")]:
        with pytest.raises(InputError, match=f"past the limit of .*{cause}"):
            certify.metrics(frame["truth"], model=fields, x=frame)
