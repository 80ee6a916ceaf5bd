import json
import math

import numpy as np
import pytest

from formal.numerics.best_arm import TrackAndStop, optimal_allocation
from formal.numerics.families import FAMILIES
from formal.numerics.forecast import further_draws
from formal.numerics.tracking import Targets

DRAW = {
    "bernoulli": lambda rng, mean: rng.random() < mean,
    "gaussian": lambda rng, mean: rng.normal(mean),
    "poisson": lambda rng, mean: rng.poisson(mean),
    "exponential": lambda rng, mean: rng.exponential(mean),
}


def run(test, means, rng, family="bernoulli", steps=10**6):
    asked = []
    while not test.stopped and len(asked) < steps:
        asked.append(arm := test.ask())
        test.tell(arm, DRAW[family](rng, means[arm]))
    return asked


def test_the_papers_mean_stopping_time():
    means = [0.5, 0.45, 0.43, 0.4]
    times = [
        len(run(TrackAndStop(4, 0.1, threshold="unproved"), means, np.random.default_rng(seed)))
        for seed in range(50)
    ]
    assert np.mean(times) == pytest.approx(4052, rel=0.1)


@pytest.mark.parametrize("family", FAMILIES)
def test_it_finds_the_best_arm_in_the_optimal_proportions(family):
    means, test = [0.2, 0.8, 0.5], TrackAndStop(3, 1e-30, family, 1)
    assert (test.stopped, test.answer, test.draws) == (False, None, 0)
    run(test, means, np.random.default_rng(0), family)
    assert (test.stopped, test.answer) == (True, 1)
    shares = np.divide(test.counts, test.draws)
    assert shares == pytest.approx(optimal_allocation(means, family).weights, abs=0.04)
    for late in (test.ask, lambda: test.tell(0, 1)):
        with pytest.raises(ValueError, match="has stopped, with the answer 1"):
            late()


def test_certain_coins_stop_at_the_proved_threshold():
    # With n ones and m zeros Z = log((n + m)^(n + m) / (n^n m^m)), against log(80 sqrt(n m)).
    test = TrackAndStop(2, 0.05)
    assert run(test, [0, 1], np.random.default_rng(0)) == [0, 1] * 4 + [0]
    assert test.answer == 1


@pytest.mark.parametrize(
    ("family", "reward"),
    [("bernoulli", 0), ("bernoulli", 1), ("poisson", 0), ("gaussian", -2.5), ("exponential", 0)],
)
def test_tied_arms_are_drawn_in_turn_for_ever(family, reward):
    test = TrackAndStop(3, 0.5, family, 1)
    for t in range(90):
        assert test.ask() == t % 3
        test.tell(t % 3, reward)
    assert not test.stopped


def test_an_unseen_arm_is_asked_for_and_never_beaten():
    test = TrackAndStop(3, 0.1)
    for _ in range(100):
        test.tell(0, 1)
        test.tell(np.int8(1), np.False_)
    assert (test.stopped, test.ask()) == (False, 2)


def test_an_exponential_reward_rounded_to_zero_decides_nothing():
    test = TrackAndStop(2, 0.1, "exponential")
    test.tell(0, 1.5)
    test.tell(1, 0)
    assert not test.stopped


@pytest.mark.parametrize("family", FAMILIES)
def test_tracked_weights_are_the_optimal_ones_after_any_jump(family):
    rng, targets = np.random.default_rng(0), Targets(family)
    for _ in range(100):
        means = 0.5 + rng.uniform(-0.49, 0.49, 4) * 10.0 ** rng.choice([0, 0, -3, -12], 4)
        expected = optimal_allocation(means, family).weights
        assert targets.weights(means.tolist()) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_resumed_test_goes_on_as_it_would_have(family, tmp_path):
    means, path = [0.3, 0.8, 0.3], tmp_path / "test.json"
    test = TrackAndStop(3, 1e-6, family, sigma=1.5)
    run(test, means, np.random.default_rng(0), family, steps=50)
    test.save(path)
    resumed = TrackAndStop.load(str(path))
    first, second = (run(t, means, np.random.default_rng(1), family) for t in (test, resumed))
    assert (first, test.totals) == (second, resumed.totals)
    test.save(path)
    assert TrackAndStop.load(path).answer == 1
    assert list(tmp_path.iterdir()) == [path]


SAVED = {
    "format": "formal.track-and-stop",
    "version": 1,
    "delta": 0.05,
    "family": "bernoulli",
    "sigma": 1.0,
    "threshold": "unproved",
    "counts": [1000, 1000],
    "totals": [120.0, 180.0],
}


def test_version_one_is_read_and_written(tmp_path):
    (path := tmp_path / "test.json").write_text(json.dumps(SAVED))
    test = TrackAndStop.load(path)
    assert test.answer == 1
    test.save(path)
    assert json.loads(path.read_text()) == SAVED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "Expecting"),
        ("[]", "no saved TrackAndStop"),
        (json.dumps(SAVED | {"version": 2}), "version 2"),
        (json.dumps(SAVED | {"counts": [1]}), "one length"),
        (json.dumps(SAVED | {"counts": [1000, 100]}), "cannot total 180"),
        (json.dumps(SAVED | {"totals": [1, math.nan]}), "cannot total nan"),
        (json.dumps(SAVED | {"delta": "0.1"}), "delta"),
        (json.dumps(SAVED | {"family": []}), "unknown family"),
        (json.dumps({k: v for k, v in SAVED.items() if k != "sigma"}), "no field 'sigma'"),
    ],
)
def test_a_damaged_file_is_named(text, cause, tmp_path):
    (path := tmp_path / "test.json").write_text(text)
    with pytest.raises(ValueError, match=f"test.json cannot be resumed: .*{cause}"):
        TrackAndStop.load(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"arms": 1}, "arms"),
        ({"arms": 10**12}, "at most"),
        ({"delta": 1}, "delta"),
        ({"family": "cauchy"}, "unknown family"),
        ({"sigma": [1, 2]}, "sigma must be one real number"),
        ({"threshold": "paper"}, "threshold"),
    ],
)
def test_bad_settings_are_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        TrackAndStop(**{"arms": 2, "delta": 0.1} | change)


@pytest.mark.parametrize(
    ("family", "arm", "reward", "cause"),
    [
        ("bernoulli", 2, 1, "arm must be from 0 to 1"),
        ("bernoulli", -1, 1, "arm must be a whole number"),
        ("bernoulli", 0, 0.5, "0 or 1"),
        ("bernoulli", 0, "1", "one real number"),
        ("poisson", 0, 1.5, "whole number"),
        ("exponential", 0, -1, "at least 0"),
        ("gaussian", 0, math.nan, "finite"),
        ("gaussian", 0, 10**400, "range of floating point"),
    ],
)
def test_a_bad_reward_is_named_and_changes_nothing(family, arm, reward, cause):
    test = TrackAndStop(2, 0.1, family, 1)
    with pytest.raises(ValueError, match=cause):
        test.tell(arm, reward)
    assert (test.counts, test.totals) == ([0, 0], [0, 0])


def test_the_forecast_tops_up_to_where_the_rule_fires():
    # Z = n / 4 for two Gaussian arms a unit apart, and first passes the threshold at n = 27.
    assert further_draws([4, 20], [1.0, 0.0], 0.05, "gaussian") == pytest.approx([23, 7], abs=1)
    assert further_draws([4, 20], [1.0, 1.0], 0.05, "gaussian") is None
    assert further_draws([4, 20], [1e-9, 0.0], 0.05, "gaussian") is None
