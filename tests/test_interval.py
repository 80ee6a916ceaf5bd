"""The tactic `interval` proves true goals of every shape, and refuses the others."""

import mpmath
import pytest

from formal.benchmark.kernel import kernel_rates
from formal.lean import Session

pytestmark = pytest.mark.library

TRUE = [
    "(1 / 3 + 1 / 6 : ℝ) ≤ 0.5",
    "(0.1 + 0.2 : ℝ) ≥ 0.3",
    "(sqrt 4 : ℝ) ≤ 2",
    "(sqrt 0.25 : ℝ) ≥ 0.5",
    "(sqrt (-1) : ℝ) ≤ 0",
    "(log 1 : ℝ) ≥ 0",
    "(exp 0 : ℝ) ≤ 1",
    "(exp 1 : ℝ) ≠ 3",
    "(exp 1 : ℝ) ≠ 2",
    "(log 1e-100 : ℝ) > -230.2585092994046",
    "(0.999 : ℝ) ^ 1000000 < 1e-434",
    "(-1.5 : ℝ) ^ 3 * (-2) ≥ 6.75",
    "(1 / -3 : ℝ) < -0.333",
    "|exp (log 3) - (3 : ℝ)| < 1e-1000",
    "(0 : ℝ) < exp (-100000)",
    "(exp (-1e30) : ℝ) < 1e-30",
    "(exp (exp 10) : ℝ) > 1e9565",
    "((2 + 1 : Nat) : ℝ) * ((-2 : Int) : ℝ) ^ (-3 : Int) ≤ -0.375",
    "min (ratCast (1 / 3) : ℝ) (max 1 2⁻¹) < 0.334",
]
LEFT = [
    "(1 / 3 + 1 / 6 : ℝ) < 0.5",
    "(1 / 3 : ℝ) ≠ 2 / 6",
    "(log 2 : ℝ) < 0.6931471805",
    "(exp (-700) : ℝ) ≤ 0",
    "(-1.5 : ℝ) ^ 3 > 0",
    "(exp (log 3) : ℝ) ≤ 3",  # true, but no enclosure shows it
    "(1 / 0 : ℝ) ≤ 3",
    "(log (-1) : ℝ) ≤ 3",
    "(3 : ℝ) ≤ exp 1e30",
    "(3 : ℝ) ≤ 2 ^ 1000000000000",
    "(n : ℝ) ≤ 3",
]


@pytest.fixture(scope="module")
def prove():
    imports, opens = ["Formal.Foundation.Interval.Tactic"], ["Formal", "Formal.Tactic"]
    with Session(imports=imports, opens=opens) as lean:
        yield lambda goal, tactic="interval": lean.check(
            f"example {{ℝ : Type}} [Reals ℝ] (x : ℝ) (n : Nat) : {goal} := by {tactic}"
        )


@pytest.mark.parametrize("goal", TRUE)
def test_true_goals(prove, goal):
    result = prove(goal)
    assert result.ok, result.messages


@pytest.mark.parametrize(
    ("goal", "message"),
    [(goal, "could not prove this goal") for goal in LEFT]
    + [("exp x + 1 ≤ 3", "cannot evaluate"), ("(1 : ℝ) = 1", "proves only")],
)
def test_a_failure_shows_the_goal(prove, goal, message):
    (error,) = (each.text for each in prove(goal).messages if each.severity == "error")
    assert message in error
    assert error.count("⊢") == 1


@pytest.mark.parametrize("function", ["exp", "log", "sqrt"])
def test_the_last_of_300_digits_is_decided(prove, function):
    with mpmath.workdps(320):
        digits = int(getattr(mpmath, function)(7) * 10**300)
    value = f"({function} 7 : ℝ)"
    assert prove(
        f"{digits}e-300 < {value} ∧ {value} < {digits + 1}e-300", "and_intros <;> interval"
    ).ok
    assert not prove(f"{value} < {digits}e-300").ok


def test_a_given_precision_is_the_one_used(prove):
    goal = "|sqrt 2 ^ 2 - (2 : ℝ)| < 1e-3000"
    assert not prove(goal).ok
    assert prove(goal, "interval 12000").ok


def test_other_goals_are_left_alone(prove):
    assert prove("(1 : ℝ) < exp 1 ∧ x = x", "(constructor; interval; rfl)").ok


def test_the_kernel_rates_are_measured():
    rates = kernel_rates(evaluations=3)
    assert min(rates.exp_per_second, rates.log_per_second) > 0
