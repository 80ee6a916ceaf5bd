"""Choosing what is audited and what is accepted, by options, `formal.toml` and a baseline."""

import json
import shutil

import pytest

from formal.audit import Finding, Settings, SettingsError, audit
from formal.audit.baseline import Known, compare_baseline, read_baseline, write_baseline
from formal.audit.scope import read_scope
from formal.audit.settings import read_settings
from formal.lean import Project

FILES = {
    "lakefile.toml": 'name = "demo"\n[[lean_lib]]\nname = "Demo"\n[[lean_lib]]\nname = "Tests"',
    "Demo.lean": "import Demo.Exercises.One\ntheorem top : 1 = 1 := done",
    "Demo/Exercises/One.lean": "theorem done : 1 = 1 := rfl\ntheorem to_do : 1 = 2 := sorry",
    "Demo/Fast.lean": """import Std.Tactic.BVDecide
theorem a : 2 + 2 = 4 := by native_decide
theorem b : 2 + 3 = 5 := by decide +native
theorem c (x y : BitVec 4) : (x &&& y) + (x ||| y) = x + y := by bv_decide
""",
    "Tests.lean": "import Demo\ntheorem leaning : 2 = 1 := to_do.symm",
    "notes/a,b.lean": "axiom noted : 1 = 1",
}


@pytest.fixture(scope="module")
def audited(make_project):
    root = make_project(FILES)
    assert audit(root).to_json()["gaps"].keys() == {"sorry", "native_decide", "bv_decide", "noted"}
    return root


@pytest.fixture
def root(audited, tmp_path):
    return shutil.copytree(audited, tmp_path / "copy")


@pytest.fixture(scope="module")
def project(audited):
    return Project(audited)


@pytest.mark.parametrize(
    ("settings", "modules"),
    [
        ({"lib": ["Tests"]}, ["Tests"]),
        ({"lib": ["Tests"], "module": ["*.Fast"]}, ["Demo.Fast", "Tests"]),
        ({"module": ["Demo.Exercises"]}, ["Demo.Exercises.One"]),
        ({"module": ["./Demo/Fast.lean"]}, ["Demo.Fast"]),
        ({"exclude": ["Demo/Exercises/", "Test?"]}, ["Demo", "Demo.Fast"]),
        ({"lib": ["Demo"], "exclude": ["Demo.*", "Dem"]}, ["Demo"]),
    ],
)
def test_the_choice_of_modules(project, settings, modules):
    scope = read_scope(project, Settings(**settings))
    assert (scope.modules, scope.loose + scope.unread) == (modules, ["notes/a,b.lean"])
    assert bool(scope.loose) == (settings.keys() == {"exclude"})
    assert len(scope.excluded) == 4 - len(modules)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"lib": ["Test"]}, "no library Test. It has: Demo, Tests"),
        ({"module": ["Demo.Slow"]}, "matches Demo.Slow"),
        ({"exclude": ["*"]}, "every module is excluded"),
    ],
)
def test_a_choice_of_nothing_is_an_error(project, settings, cause):
    with pytest.raises(SettingsError, match=cause):
        read_scope(project, Settings(**settings))


def test_the_file_and_the_options_together(formal, root):
    text = '\ufeff[audit]\r\nallow = ["native"]\r\nexclude = ["Demo.Exercises", "notes"]\r\n'
    (root / "formal.toml").write_text(text + "strict = true", encoding="utf-8", newline="")
    report = json.loads(formal("audit", root, "--json").stdout)
    assert [each["chain"] for each in report["declarations"]] == [["leaning", "to_do", "sorry"]]
    assert (report["sorry_count"], report["unread"]) == (0, [])

    result = formal("audit", root, "--lib", "Demo", "--jobs", "1")
    assert result.returncode == 0
    assert "Allowed: native_decide (2)\n  Demo/Fast.lean:2: a\n" in result.stdout
    assert "Allowed: bv_decide (1)\n  Demo/Fast.lean:4: c\n" in result.stdout
    assert "sorryAx" not in result.stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[audit", "not TOML"),
        ('allow = ["a"]', "`allow` is not under"),
        ('[audit]\nalow = ["a"]', "`alow` is none of allow"),
        ('[audit]\nallow = "a"', "`allow` must be a list"),
        ('[audit]\nallow = ["sorryAx"]', "`sorry` cannot be allowed"),
        ('[audit]\nstrict = "no"', "true or false"),
        ("[audit]\njobs = 0", "1 or more"),
        ("[audit]\ntimeout = nan", "above 0"),
        ("[audit]\nbaseline = true", "name of a file"),
    ],
)
def test_a_faulty_file_is_an_error(tmp_path, text, cause):
    (tmp_path / "formal.toml").write_text(text)
    with pytest.raises(SettingsError, match=f"formal.toml.*{cause}"):
        read_settings(tmp_path)


def test_a_baseline_fails_only_on_new_gaps(formal, root, monkeypatch):
    recorded = formal("audit", root, "--update-baseline", "--no-github")
    assert recorded.returncode == 0
    assert "unproved, with no gap beyond the baseline" in recorded.stdout
    assert "Audited, but in no library\n  notes/a,b.lean" in recorded.stdout
    with pytest.raises(SettingsError, match="would lose the rest"):
        audit(root, settings=Settings(lib=("Tests",)), update_baseline=True)

    (root / "Tests.lean").write_text(
        "import Demo\n\ntheorem leaning : 2 = 1 := to_do.symm\ntheorem «100%» : False := sorry"
    )
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(root.parent))
    result = formal("audit", root, "--json", "--lib", "Demo", "--lib", "Tests")
    new = [{"name": "«100%»", "file": "Tests.lean", "line": 4}]
    assert json.loads(result.stdout)["baseline"] == {"known_count": 5, "new": new, "fixed": []}
    assert result.returncode == 1
    assert [line for line in result.stderr.splitlines() if line.startswith("::")] == [
        "::error file=copy/Tests.lean,line=4::«100%25» uses sorry",
        "::warning file=copy/notes/a%2Cb.lean,line=1::"
        "This file is in no library, so it was not audited.",
    ]


KNOWN = """def Bound : Prop := ∀ n : Nat, match n with | 0 => True | m + 1 => m < 9
def two : Fin 3 := ⟨2, sorry⟩
def chosen : Nat := sorry
private theorem direct : 1 = 1 := sorry
theorem beneath : Bound := sorry
theorem about : two.val + chosen = 2 := sorry
axiom assumed : 2 = 2
example : 3 = 3 := sorry
example (n : Nat) : Bound ∨ (match n with | 0 => True | _ => False) := sorry
#exit
theorem unread : 4 = 4 := rfl
"""


def test_a_baseline_excuses_the_recorded_statements_alone(make_project):
    root = make_project({"Demo.lean": KNOWN})
    assert audit(root, update_baseline=True).baseline.known_count == 9

    moved = "def early : Nat → Prop | 0 => False | _ + 1 => True\n\n"
    (root / "Demo.lean").write_text(moved + KNOWN.replace("⟨2, sorry⟩", "⟨2, by decide⟩"))
    result = audit(root)
    assert (result.failures, result.baseline.fixed, result.warnings) == ([], ["two"], [])

    changed = KNOWN.replace("m < 9", "m < 0")
    for number in "1234":
        changed = changed.replace(f": {number} = {number}", ": 0 = 1")
    (root / "Demo.lean").write_text(changed)
    failures = audit(root).failures
    assert [each.line for each in failures] == [4, 5, 7, 8, 9, 10]
    assert all("statement is not the baseline's" in each.reason for each in failures)


def test_a_baseline_of_version_1_still_holds(make_project):
    entry = '{ file = "Demo.lean", name = "later", gaps = ["sorry"], sorries = 1 }'
    files = {"formal-baseline.toml": f"version = 1\nknown = [{entry}]"}
    result = audit(make_project(files | {"Demo.lean": "theorem later : 1 = 1 := sorry"}))
    assert result.passed
    assert "--update-baseline" in result.warnings[0]


def example(*gaps, sorries=0):
    return Finding("example", "A.lean", 1, "", gaps=gaps, sorry_count=sorries, statement="0f")


@pytest.mark.parametrize(
    ("now", "new", "fixed"),
    [
        ([example("sorry", sorries=1), example("ax", "sorry", sorries=1)], 0, 0),
        ([example("sorry")], 0, 1),
        ([example("sorry", sorries=2)], 1, 0),
        ([example("sorry", "other", sorries=1)], 1, 0),
        ([example("sorry", sorries=1)] * 3, 1, 0),
    ],
)
def test_what_is_new(tmp_path, now, new, fixed):
    path = tmp_path / "baseline.toml"
    write_baseline(path, [example("sorry", "ax", sorries=1), example("sorry", sorries=1)])
    comparison = compare_baseline(read_baseline(path), now)
    assert (len(comparison.new), len(comparison.fixed)) == (new, fixed)


def test_a_fault_that_is_no_gap_is_always_new():
    changed = Finding("main", "A.lean", 1, "differs from statements.lock")
    assert compare_baseline([Known.of(changed)], [changed]).new == [changed]


@pytest.mark.parametrize("text", [None, "", "<<<<<<<", "version = 1\nknown = [{name = 'a'}]"])
def test_a_faulty_baseline_is_an_error(tmp_path, text):
    if text is not None:
        (tmp_path / "known.toml").write_text(text)
    with pytest.raises(SettingsError, match=r"known\.toml"):
        read_baseline(tmp_path / "known.toml")
