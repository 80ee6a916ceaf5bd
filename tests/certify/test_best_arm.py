import json
import math

import numpy as np
import pandas as pd
import pytest

from formal.certify import InputError, best_arm, check
from formal.numerics.chernoff import declared, proved_threshold
from formal.numerics.families import FAMILIES, family_named

pytestmark = pytest.mark.usefixtures("no_kernel")


def found(successes, trials, family="bernoulli"):
    sigma = 1 if family == "gaussian" else None
    return best_arm(successes=successes, trials=trials, family=family, sigma=sigma)


def read(rows, family="bernoulli", **more):
    frame = pd.DataFrame(rows, columns=["variant", "bought"], dtype=object)
    return best_arm(frame["variant"], frame["bought"], family=family, **more)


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


def test_a_label_is_shown_as_spelt_and_stays_in_its_quotes():
    label = "1.10' is the worst.\n\x1b[31m-/ #exit"
    certificate = read(
        [(label, 1)] * 40 + [(label, 0)] * 10 + [("1.9", 1)] * 10 + [("1.9", 0)] * 40
    )
    assert certificate.best == label
    assert repr(label) in certificate.headline()
    assert "\x1b" not in str(certificate)
    assert "#exit" not in certificate.lean()
    z = 100 * (0.8 * math.log(1.6) + 0.2 * math.log(0.4))
    assert z - 1e-6 < float(certificate.lower) < z < float(certificate.upper) < z + 1e-6


def test_following_the_advice_makes_the_rule_fire():
    rates, trials = np.array([0.12, 0.18, 0.1]), np.array([1000, 1000, 3000])
    early = found((rates * trials).round(), trials)
    more = np.array(early.next_shares, dtype=float) * early.estimated_trials
    assert more[2] == 0
    for factor, best in ((0.9, None), (1.1, 1)):
        later = (trials + factor * more).round()
        assert found((rates * later).round(), later).best == best


@pytest.mark.parametrize(
    ("successes", "trials", "shares", "why"),
    [
        ([3, 0], [9, 0], [0, 1], "until every arm has been tried"),
        ([0, 0], [9, 5], [0.5, 0.5], "the best averages tie"),
    ],
)
def test_advice_without_an_estimate(successes, trials, shares, why):
    certificate = found(successes, trials)
    assert (certificate.next_shares, certificate.estimated_trials) == (shares, None)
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
        ("--successes 6,2 --trials 5,5", "0 or 1"),
        ("--successes 0.5,2 --trials 5,5", "0 or 1"),
        ("--successes 0,2 --trials=-5,5", "from 0 to 1e15 trials"),
        ("--successes 1,2 --trials 0,5 --family poisson", "no trials total 0"),
        ("--successes 0,2 --trials 5,5 --family exponential", "is positive"),
        ("--successes 1,2 --trials 5,5 --sigma 2", "sigma goes with"),
        ("--successes 1,2 --trials 5,5 --confidence 95", "between 0 and 1"),
        ("--successes 1e300,2 --trials 5,5 --family gaussian --sigma 1", "Is sigma right"),
        ("--successes 1,2 --trials 5,5 --family gaussian", "needs sigma"),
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
        ([("a", 1), ("b", 2)], "bernoulli", "row 1, column 'bought': bernoulli rewards are 0 or 1"),
        ([("a", 1.5), ("b", 2)], "poisson", "row 0.*whole number"),
        ([("a", -1), ("a", 5), ("b", 2)], "exponential", "row 0.*at least 0"),
        ([("a", 1), ("", 0)], "bernoulli", "row 1.*missing"),
        ([("a", 1), ("a", 0)], "bernoulli", "'variant' has 1"),
        ([("a", 1), ("A", 0)], "bernoulli", "one label or two"),
    ],
)
def test_bad_rows_are_named(rows, family, cause):
    with pytest.raises(InputError, match=cause):
        read(rows, family)


def test_totals_are_exact():
    rows = [("a", "1e40"), ("a", "0.1"), ("a", "-1e40"), ("a", "0.2"), ("b", "-3")]
    assert [*map(str, read(rows, "gaussian", sigma="1e40").inputs.totals)] == ["0.3", "-3"]


def drawn(rewards, family):
    sigma = {"sigma": 2} if family == "gaussian" else {}
    return best_arm(np.arange(len(rewards)) % 2, rewards, family=family, **sigma)


@pytest.mark.parametrize("rows", [6, 60, 3000])
@pytest.mark.parametrize(
    ("family", "draw"),
    [
        ("gaussian", lambda rng, n: rng.normal(50, 2, n).round(2)),
        ("poisson", lambda rng, n: rng.poisson(0.01, n)),
        ("poisson", lambda rng, n: rng.poisson(4, n)),
        ("poisson", lambda rng, n: rng.poisson(1e10, n)),
        ("exponential", lambda rng, n: rng.exponential(1e-3, n)),
        ("exponential", lambda rng, n: rng.exponential(9, n).round()),
    ],
)
def test_true_members_of_a_family_pass(family, draw, rows):
    for seed in range(3):
        assert sum(drawn(draw(np.random.default_rng(seed), rows), family).inputs.counts) == rows


@pytest.mark.parametrize(
    ("family", "draw"),
    [
        ("gaussian", lambda rng, n: rng.normal(50, 2.4, n)),
        ("gaussian", lambda rng, n: (rng.random(n) < 0.005) * 20),
        ("poisson", lambda rng, n: rng.negative_binomial(10, 0.7, n)),
        ("poisson", lambda rng, n: (rng.random(n) < 0.01) * 3),
        ("poisson", lambda rng, n: rng.normal(1e10, 2e5, n).round()),
        ("exponential", lambda rng, n: ((rng.random(n) < 0.3) * rng.exponential(30, n)).round(2)),
        ("exponential", lambda rng, n: rng.lognormal(0, 1.5, n)),
        ("exponential", lambda rng, n: rng.random(n) < 0.02),
    ],
)
def test_rows_that_refute_their_family_are_refused(family, draw):
    with pytest.raises(InputError, match=f"contradict the {family} family.*experiment"):
        drawn(draw(np.random.default_rng(0), 2000), family)


def test_check_also_refuses_them():
    frame = pd.DataFrame({"arm": [0, 1] * 50, "r": [0, 0] * 49 + [90, 99]})
    with pytest.raises(InputError, match="contradict"):
        check(found([90, 99], [50, 50], "poisson"), frame, arm="arm", reward="r")
