import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta

from formal import certify
from formal.certify import InputError
from formal.certify.kinds.risk import RiskInputs, inputs_from_file, search

CSV = "truth,guess\n" + "cat,cat\n" * 12 + "dog,dog\n" * 15 + "cat,dog\n" * 3


@pytest.mark.parametrize("confidence", ["0.01", "0.5", "0.95", "0.999999"])
@pytest.mark.parametrize(
    ("errors", "total"), [(0, 1), (1, 1), (0, 50), (50, 50), (5, 155), (3, 10**6), (9000, 10**5)]
)
def test_the_ends_are_just_outside_clopper_pearson(errors, total, confidence):
    found = search(RiskInputs.of(errors=errors, total=total, confidence=confidence))
    tail = float(1 - Fraction(confidence)) / 2
    low = beta.ppf(tail, errors, total - errors + 1) if errors else 0
    high = beta.isf(tail, errors + 1, total - errors) if errors < total else 1
    assert -1e-11 <= low - float(found.lower) < 1e-6
    assert -1e-11 <= float(found.upper) - high < 1e-6


@pytest.mark.library
@pytest.mark.parametrize(
    ("errors", "total", "confidence"),
    [(0, 1, "0.5"), (7, 7, "0.95"), (20_000, 10**6, "0.99"), (3, 40, f"0.{'9' * 60}")],
)
def test_the_kernel_accepts_what_the_search_finds(judge, errors, total, confidence):
    found = search(RiskInputs.of(errors=errors, total=total, confidence=confidence))
    assert judge(found.to_json()) == 0


@pytest.mark.library
def test_tampering(tamper, tmp_path):
    (data := tmp_path / "held out.csv").write_text(CSV)
    found = search(inputs_from_file(data, "truth", "guess", "0.95"))
    step = Fraction(1, 10**8)
    changes = [
        ("lower", str(float(Fraction(found.lower) + step)), 1),
        ("upper", str(float(Fraction(found.upper) - step)), 1),
        ("upper", "-1", 1),
        ("upper", "0.9", 0),
        ("upper", "1e999999999", 2),
        ("inputs.errors", 2, 1),
        ("inputs.total", 31, 1),
        ("inputs.total", -1, 2),
        ("inputs.confidence", "0.96", 1),
        ("inputs.confidence", "1", 2),
        ("inputs.label", "other", 2),
        ("inputs.prediction", "truth", 2),
    ]
    tamper(found, changes, data)


@pytest.mark.library
def test_other_counts_are_rejected_without_the_data(judge):
    found = search(RiskInputs.of(errors=3, total=30, confidence=0.95)).to_json()
    for change in ({"errors": 4}, {"total": 29}):
        assert judge(found | {"inputs": found["inputs"] | change}) == 1


@pytest.mark.library
def test_the_commands(command):
    Path("data.csv").write_text(CSV)
    made = command("certify risk data.csv --label truth --prediction guess --json --out c.json")
    assert (made.exit_code, made.stdout) == (0, Path("c.json").read_text())
    document = json.loads(made.stdout)
    assert (document["inputs"]["errors"], document["inputs"]["total"]) == (3, 30)

    Path("c.json").write_text(json.dumps(document | {"claim": "It never errs."}))
    checked = command("check c.json --data data.csv --lean c.lean")
    assert checked.exit_code == 0
    assert document["upper"] in checked.stdout
    assert "never errs" not in checked.output
    assert "label 'truth'; prediction 'guess'" in checked.stdout
    assert "wording (claim)" in checked.stderr
    assert f"(upper := {document['upper']})" in Path("c.lean").read_text("utf-8")

    Path("data.csv").write_text(f"{CSV}dog,cat\n")
    differing = command("check c.json --data data.csv")
    assert (differing.exit_code, differing.stdout) == (1, "")
    assert "4 errors in 31 rows" in differing.stderr


@pytest.mark.library
def test_the_function_takes_any_sequence_of_labels(tmp_path):
    labels = pd.Series([True, False, True, True], index=[9, 3, 4, 1])
    found = certify.risk(labels, iter(np.array([1.0, 0.0, 0.0, 1.0])), confidence=np.float32(0.9))
    assert (found.inputs.errors, found.inputs.total, found.inputs.confidence) == (1, 4, "0.9")
    found.save(tmp_path / "c.json")
    assert certify.check(tmp_path / "c.json") == found


@pytest.mark.parametrize(
    ("labels", "predictions", "cause"),
    [
        ([0, 1], [0.2, 0.9], "not scores"),
        ([0, 1], [-1, 1], "spell them"),
        (["a", "b"], [0, 1], "spell them"),
        (["Yes", "no"], ["yes", "no"], "case alone"),
        ([0, None], [0, 1], "row 1, column 'labels'"),
        ([0, 1], [0, np.nan], "row 1, column 'predictions'"),
        ([0, 1], [0], "2 labels and 1 predictions"),
        ([], [], "empty"),
        (np.eye(2), [0, 1], "one column"),
        (np.ma.array([0, 1], mask=[0, 1]), [0, 1], "masked"),
    ],
)
def test_unusable_labels(labels, predictions, cause):
    with pytest.raises(InputError, match=cause):
        certify.risk(labels, predictions)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--errors 5 --total 3", "errors must be"),
        ("--errors 0 --total 0", "total must be"),
        ("--errors 1 --total 999999999999", "total must be"),
        ("--errors 1 --total 9 --confidence 95", "such as 0.95"),
        ("--errors 1 --total 9 --confidence 1e999999999", "past the limit"),
        ("--errors 1", "--errors and --total"),
        ("--errors 1 --total 9 --out missing/c.json", "cannot be written"),
        ("a.csv --label a --prediction b --out a.csv", "would replace"),
    ],
)
def test_unusable_arguments(command, arguments, cause):
    result = command(f"certify risk {arguments}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[1]", "no certificate"),
        ('{"version": 1, "kind": "risk"}', "no risk certificate"),
        ('{"version": 2, "kind": "risk"}', "newer release"),
        ('{"version": 1, "kind": "risk", "upper": "0", "upper": "1"}', "same key twice"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_is_no_certificate(command, text, cause):
    Path("c.json").write_text(text)
    result = command("check c.json")
    assert result.exit_code == 2
    assert cause in result.stderr
