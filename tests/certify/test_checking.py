import json
import stat
from pathlib import Path

import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier

from formal import certify
from formal.certify import InputError, Rejected
from formal.certify.kernel import prove
from formal.lean.library import ready

pytestmark = pytest.mark.library
STORED = Path(__file__).parent / "stored"
SALARIES = "salary,y\n" + "".join(f"{731_009 + 7 * i},{i // 10}\n" for i in range(20))
MODEL = {"coef": [1], "intercept": -731_075, "classes": [0, 1]}


def said(result):
    return " ".join(result.output.split())


def test_rows_leave_only_on_request(command):
    Path("t.csv").write_text(SALARIES)
    Path("m.json").write_text(json.dumps(MODEL))
    line = "certify shift t.csv --label y --model m.json --epsilon 0.01 --kappa 1"
    made = command(f"{line} --out c.json --html c.html --lean c.lean")
    assert "formal check c.json --data t.csv" in said(made)
    for text in (made.output, Path("c.json").read_text(), Path("c.html").read_text("utf-8")):
        assert "731016" not in text.replace(",", "")
    refused = command("check c.json")
    assert (refused.exit_code, "--data" in refused.stderr) == (2, True)

    command(f"{line} --with-rows --out rows.json")
    checked = command("check rows.json --model m.json")
    assert checked.exit_code == 0
    assert "No data were compared" in said(checked)
    assert "The model is 'm.json'" in said(checked)
    assert [stat.S_IMODE(Path(each).stat().st_mode) for each in ("rows.json", "c.lean")] == [
        0o600
    ] * 2


@pytest.mark.parametrize(
    "change", [{"coef": [3, -2]}, {"intercept": 0}, {"classes": [1, 0]}, {"features": ["b", "a"]}]
)
def test_another_model_is_rejected(change):
    model = json.loads((STORED / "shift/model.json").read_text()) | change
    with pytest.raises(Rejected, match="model differs"):
        certify.check(STORED / "shift/2.json", STORED / "shift/rows.csv", model=model)


def test_named_weights_are_never_paired_by_position():
    with pytest.raises(InputError, match="x must be a frame"):
        certify.classifier([[1, 2]], [0], MODEL | {"coef": {"v": 0, "u": 1}})


def test_the_digest_ties_a_claim_from_arrays_to_a_file_or_a_frame(tmp_path):
    made = certify.risk([1, 0, 0], [1, 1, 0])
    frame = pd.DataFrame({"guess": [False, True, True], "truth": [0.0, 0.0, 1.0]})
    frame.to_parquet(tmp_path / "t.parquet")
    with pytest.raises(InputError, match="Give --label and --prediction"):
        certify.check(made, frame)
    for data in (frame, tmp_path / "t.parquet"):
        checked = certify.check(made, data, label="truth", prediction="guess")
        assert (checked, "the digests agree" in str(checked)) == (made, True)
    with pytest.raises(Rejected, match="digest"):
        certify.check(made, frame, label="guess", prediction="truth")


def test_a_claim_from_counts_says_that_no_row_was_compared():
    frame = pd.DataFrame({"y": [1, 0, 0], "p": [1, 1, 0]})
    counted = certify.risk(errors=1, total=3)
    assert "were not compared" in str(certify.check(counted, frame, label="y", prediction="p"))
    with pytest.raises(Rejected, match="errors is '0'"):
        certify.check(counted, frame.assign(p=frame.y), label="y", prediction="p")


def test_several_at_once_and_a_rejection_that_names_its_fault(command):
    good = STORED / "risk/2.json"
    Path("bad.json").write_text(json.dumps(json.loads(good.read_text()) | {"upper": "0.2"}))
    result = command("check bad.json", good, "--html", "c.html")
    assert result.exit_code == 1
    assert "bad.json: The kernel does not accept" in result.stderr
    assert "upper is '0.2', where the inputs give '0.26528846'" in said(result)
    assert "3 errors in 30" in said(result)
    assert not Path("c.html").exists()


def test_an_output_that_cannot_be_written_is_refused_before_the_work(command):
    Path("c.json").write_text("{}")
    Path("c.json").chmod(0o444)
    result = command("certify risk absent.csv --label y --prediction p --out c.json")
    assert "read-only" in str(result.exception)


def test_a_proof_on_further_axioms_is_rejected():
    text = (
        "axiom cheat : False\ntheorem certificate : 1 = 2 := cheat.elim\n#print axioms certificate"
    )
    with pytest.raises(Rejected, match="further axioms: cheat"):
        prove(ready(["Formal.Certificate.Conditions"]), text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[1]", "no certificate"),
        ('{"version": 2, "kind": "risk"}', "no risk certificate"),
        ('{"version": 3, "kind": "risk"}', "newer release"),
        ('{"version": 1, "kind": "risk", "upper": "0", "upper": "1"}', "same key twice"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_is_no_certificate(command, text, cause):
    Path("c.json").write_text(text)
    result = command("check c.json")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_an_estimator_is_asked_for_its_own_predictions():
    frame = pd.read_csv(STORED / "shift/rows.csv")
    x, y = frame[["a", "b"]], frame["y"]
    plain = LogisticRegression().fit(x, y)
    cautious = FixedThresholdClassifier(LogisticRegression(), threshold=0.99).fit(x, y)
    made = certify.robustness(x, y, cautious, epsilon=0, kappa=1)
    assert float(made.upper) == pytest.approx(1 - cautious.score(x, y), abs=1e-7)
    assert cautious.score(x, y) < plain.score(x, y)

    made = certify.robustness(x, y, plain, epsilon=0, kappa=1)
    plain.predict = cautious.predict
    for data in (frame, STORED / "shift/rows.csv"):
        with pytest.raises(Rejected, match="own predict differs"):
            certify.check(made, data, model=plain)
