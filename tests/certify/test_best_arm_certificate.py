import json
import math

import numpy as np
import pandas as pd
import pytest
from formal.certify.tallies import from_counts, from_file

from formal.certify import InputError, best_arm
from formal.certify.kinds.best_arm import search
from formal.numerics.chernoff import declared, proved_threshold
from formal.numerics.families import FAMILIES, family_named

ROWS = [("new", 1)] * 40 + [("new", 0)] * 10 + [("old", 1)] * 10 + [("old", 0)] * 40


def found(successes, trials, family="bernoulli", confidence="0.95", **more):
    return search(from_counts(successes, trials, family, confidence=confidence, **more))


def write(path, rows):
    path.write_text("variant,bought\n" + "".join(f"{arm},{reward}\n" for arm, reward in rows))
    return path


def read(path, family="bernoulli", **more):
    return from_file(path, "variant", "bought", family, confidence="0.95", **more)


@pytest.mark.library
@pytest.mark.parametrize(
    ("successes", "trials", "family", "best"),
    [
        ([10, 0, 0], [10, 10, 10], "bernoulli", 0),
        ([50, 50, 0], [50, 50, 50], "bernoulli", None),
        ([0, 90, 0], [90, 90, 0], "bernoulli", None),
        ([0, 0], [0, 0], "poisson", None),
        ([0, 90], [30, 30], "poisson", 1),
        (["-1e20", "-100000000000000000040"], [20, 20], "gaussian", 0),
        (["1e-300", "1e300", "2.5"], [5, 5, 10**15], "exponential", 1),
        ([10**14 + 1, 10**14], [10**15, 10**15], "bernoulli", None),
    ],
)
def test_the_kernel_accepts_the_verdict_at_the_edges(successes, trials, family, best, judge):
    certificate = found(successes, trials, family)
    assert certificate.best == best
    assert judge(json.loads(certificate.text())) == 0


@pytest.mark.parametrize("family", FAMILIES)
def test_the_verdict_is_that_of_track_and_stop(family):
    rng, verdicts = np.random.default_rng(0), set()
    for _ in range(40):
        counts = rng.integers(200, 900, 3)
        totals = rng.integers(1, counts)
        threshold = proved_threshold(family, 3, 0.05)
        expected = declared(
            family_named(family), threshold, counts.tolist(), (totals / counts).tolist()
        )
        assert found(totals, counts, family).best == expected
        verdicts.add(expected)
    assert verdicts == {None, 0, 1, 2}


@pytest.mark.library
def test_tampering(tamper, tmp_path):
    data = write(tmp_path / "test.csv", ROWS)
    changes = [
        ("best", "old", 1),
        ("best", None, 1),
        ("best", 0, 2),
        ("lower", "19.3", 1),
        ("upper", "19.2", 1),
        ("next_shares", ["1", "0"], 0),
        ("estimated_trials", 5, 0),
        ("inputs.family", "poisson", 1),
        ("inputs.sigma", "1", 2),
        ("inputs.confidence", "0.99999999", 1),
        ("inputs.counts", [50, 51], 1),
        ("inputs.totals", ["41", "10"], 1),
        ("inputs.labels", ["old", "new"], 1),
        ("inputs.arm", "bought", 2),
        ("inputs.reward", "absent", 2),
    ]
    tamper(search(read(data)), changes, data)


@pytest.mark.library
def test_a_leader_is_no_winner_and_totals_are_checked_without_the_file(judge):
    document = json.loads(found([120, 180], [1000, 1000]).text())
    assert judge(document | {"best": 1}) == 1
    assert judge(document | {"inputs": document["inputs"] | {"totals": [120, 181]}}) == 1
    assert [judge(document | {"best": best}) for best in (-1, 2, True, "1")] == [2] * 4


@pytest.mark.library
def test_the_command_before_the_rule_fires(command):
    result = command("certify best-arm --successes 120,180 --trials 1000,1000 --json --out c.json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["best"]) == (0, None)
    assert "An estimate, not checked: about 1,300 more" in " ".join(document["notes"])
    checked = command("check c.json")
    assert (checked.exit_code, "warning" in checked.stderr) == (0, False)


@pytest.mark.library
def test_a_file_and_a_frame_give_one_claim(command, tmp_path):
    label = "-/ #exit"
    data = write(tmp_path / "t.csv", [(label if arm == "new" else arm, x) for arm, x in ROWS])
    result = command("certify best-arm t.csv --arm Variant --reward bought --json --lean t.lean")
    frame = pd.read_csv(data)[::-1]
    certificate = best_arm(frame["variant"], frame["bought"].astype(bool))
    assert json.loads(result.stdout)["best"] == certificate.best == label
    assert (tmp_path / "t.lean").read_text("utf-8") == certificate.lean()
    assert "#exit" not in certificate.lean()
    z = 100 * (0.8 * math.log(1.6) + 0.2 * math.log(0.4))
    assert z - 1e-6 < float(certificate.lower) < z < float(certificate.upper) < z + 1e-6


def test_following_the_advice_makes_the_rule_fire():
    rates, trials = np.array([0.12, 0.18, 0.1]), np.array([1000, 1000, 3000])
    early = found((rates * trials).round(), trials)
    more = np.array(early.next_shares(), dtype=float) * early.estimated_trials()
    assert more[2] == 0
    for factor, best in ((0.9, None), (1.1, 1)):
        later = (trials + factor * more).round()
        assert found((rates * later).round(), later).best == best


@pytest.mark.parametrize(
    ("successes", "trials", "shares", "why"),
    [
        ([3, 0], [9, 0], ["0", "1"], "until every arm has been tried"),
        ([0, 0], [9, 5], ["0.5", "0.5"], "the best averages tie"),
    ],
)
def test_advice_without_an_estimate(successes, trials, shares, why):
    certificate = found(successes, trials)
    assert (certificate.next_shares(), certificate.estimated_trials()) == (shares, None)
    assert why in str(certificate)


def test_only_the_general_threshold_allows_for_a_tie():
    assert "may be tied" in str(found([900, 100], [1000, 1000], "poisson"))
    assert "may be tied" not in str(found([900, 100], [1000, 1000]))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--successes 1,2", "Give FILE with"),
        ("--successes 1 --trials 2", "at least two arms"),
        ("--successes 1,2 --trials 5,5,5", "2 totals for 3"),
        ("--successes 6,2 --trials 5,5", "from 0 to the trials"),
        ("--successes 0.5,2 --trials 5,5", "whole number"),
        ("--successes 0,2 --trials=-5,5", "from 0 to 1e15 trials"),
        ("--successes 1,2 --trials 0,5 --family gaussian", "no trials total 0"),
        ("--successes 0,2 --trials 5,5 --family exponential", "is positive"),
        ("--successes 1,2 --trials 5,5 --sigma 2", "sigma goes with"),
        ("--successes 1,2 --trials 5,5 --confidence 95", "between 0 and 1"),
        ("--successes 1e300,2 --trials 5,5 --family gaussian", "Is sigma right"),
        ("--successes 4,0 --trials 4,4 --confidence 0.9375", "equals the threshold"),
    ],
)
def test_bad_counts_are_named(options, cause, command):
    result = command(f"certify best-arm {options}")
    assert result.exit_code == 2
    assert cause in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("rows", "family", "cause"),
    [
        ([("a", 1), ("b", 2)], "bernoulli", "row 3, column 'bought': bernoulli rewards are 0 or 1"),
        ([("a", 1.5), ("b", 2)], "poisson", "row 2.*whole number"),
        ([("a", -1), ("a", 5), ("b", 2)], "exponential", "row 2.*at least 0"),
        ([("a", 1), ("", 0)], "bernoulli", "row 3.*missing"),
        ([("a", 1), ("a", 0)], "bernoulli", "'variant' has 1"),
        ([("a", 1), ("A", 0)], "bernoulli", "case alone"),
        ([("a", 10), ("a", 90), ("b", 0)], "gaussian", "near 56.6, and sigma is 1 by default"),
    ],
)
def test_bad_rows_are_named(rows, family, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read(write(tmp_path / "t.csv", rows), family)


def test_totals_are_exact(tmp_path):
    rows = [("a", "1e40"), ("a", "0.1"), ("a", "-1e40"), ("a", "0.2"), ("b", "-3")]
    assert read(write(tmp_path / "t.csv", rows), "gaussian", sigma=2).totals == ["0.3", "-3"]
