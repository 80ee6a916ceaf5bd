"""The tactics prove the goals of their kinds, refuse false ones, and stay in their scope."""

import re
from pathlib import Path

import pytest

from formal.lean import Session

pytestmark = pytest.mark.library

FOLDER = Path(__file__).with_name("tactics")
TACTICS = [
    *("positivity", "gcongr", "linarith", "nlinarith", "ring", "norm_num"),
    *("use 0", "integrability", "interval", "field_simp", "ring_nf", "linear_combination"),
    *("split_ifs", "fun_prop", "by_contra!", "contrapose!"),
]


@pytest.fixture(scope="module")
def lean():
    with Session(imports=["Formal"]) as session:
        yield session


def source(name):
    """The file with its import blanked, so that the lines keep their numbers."""
    return re.sub(r"\Aimport .*", "", (FOLDER / name).read_text("utf-8"))


@pytest.mark.parametrize("name", ["Goals", "Neighbours", "Habits", "HabitsNeighbours"])
def test_true_goals_are_proved(lean, name):
    result = lean.check(source(f"{name}.lean"))
    assert result.proved, result.messages


def test_each_false_goal_fails_and_shows_what_is_left(lean):
    text = source("Failures.lean")
    expected = {
        number: line.split(" -- ")[1]
        for number, line in enumerate(text.splitlines(), 1)
        if line.startswith("example")
    }
    shown = {
        message.line: re.findall(r"^⊢ (.*)", message.text, re.MULTILINE)[0]
        for message in lean.check(text).messages
        if message.severity == "error"
    }
    assert shown == expected


@pytest.mark.parametrize("tactic", TACTICS)
def test_a_tactic_exists_only_once_its_scope_is_open(lean, tactic):
    snippet = f"example : True := by first | trivial | {tactic}"
    assert lean.check(f"open Formal Formal.Tactic\n{snippet}").ok
    assert "unknown tactic" in lean.check(f"open Formal\n{snippet}").messages[0].text
