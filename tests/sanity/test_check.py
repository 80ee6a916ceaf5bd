import json
import math
from fractions import Fraction

import numpy as np
import pytest

from formal.sanity.check import Check, at_most, close, equal


def outcome(trials, kind="theorem"):
    return Check(kind, "claim", "a claim", lambda _: trials).run("Paper", None, seed=0, trials=1)


def test_an_outcome_counts_violations_and_keeps_the_first():
    found = outcome([at_most(1, 3), at_most(2, 1, x=np.arange(2)), at_most(9, 1)])
    assert (found.theorem, found.trials, found.violations) == ("Paper.claim", 3, 2)
    assert found.slack == -8
    assert json.loads(found.instance) == {"x": [0, 1], "left": 2, "right": 1}
    assert not found.passed


def test_a_control_passes_only_when_it_is_violated():
    assert outcome([at_most(2, 1)], "control").passed
    assert not outcome([at_most(1, 2)], "control").passed


@pytest.mark.parametrize("kind", ["theorem", "definition", "control"])
def test_a_check_without_trials_fails(kind):
    assert not outcome([], kind).passed


@pytest.mark.parametrize(
    "trial",
    [
        at_most(math.nan, 1),
        at_most(1.1, 1, tolerance=0.05),
        close([1, math.nan], [1, 1], tolerance=1),
        close([1, 1], [1], tolerance=1),
        close(1001, 1000, tolerance=1e-4),
        equal(Fraction(1, 3), Fraction(10**30, 3 * 10**30 + 1)),
    ],
)
def test_what_is_wrong_is_a_violation(trial):
    assert trial.violated
