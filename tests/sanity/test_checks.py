import pytest

from formal.numerics import quasi_newton
from formal.sanity import PAPERS, run_checks

pytestmark = pytest.mark.library


@pytest.mark.parametrize("seed", [1, 2])
def test_every_check_passes_even_with_one_random_trial(session, seed):
    assert [o for o in run_checks(session, seed=seed, trials=1) if not o.passed] == []


def test_the_seed_decides_the_outcomes(session):
    first, again, other = (run_checks(session, seed=seed, trials=2) for seed in (5, 5, 6))
    assert first == again
    assert first != other


def test_a_fault_in_the_python_is_caught_by_lean(session, monkeypatch):
    monkeypatch.setattr(quasi_newton._Pair, "scale", 1.0)
    failed = {o.name for o in run_checks(session, seed=0, trials=1) if not o.passed}
    assert {"Lean's Algorithm 1", "Lean's Algorithm 2"} <= failed


@pytest.mark.parametrize("paper", PAPERS, ids=lambda paper: paper.name)
def test_each_part_has_a_control_and_each_paper_runs_its_definitions(paper):
    assert {check.kind for check in paper.checks} >= {"theorem", "control"}
    parts = [part for part in PAPERS if part.namespace == paper.namespace]
    assert "definition" in {check.kind for part in parts for check in part.checks}


@pytest.mark.parametrize(("seed", "trials", "name"), [(-1, 1, "seed"), (0, 0, "trials")])
def test_bad_arguments_are_named(seed, trials, name):
    with pytest.raises(ValueError, match=name):
        run_checks(None, seed=seed, trials=trials)
