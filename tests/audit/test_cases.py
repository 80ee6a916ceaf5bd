"""Each folder of `cases/` is a Lake project, with the verdict that it must get."""

import json
import shutil
from pathlib import Path

import pytest

from formal.audit import Settings, audit
from formal.audit.metaprograms import kernel_warnings
from formal.lean import Project, Session

CASES = Path(__file__).parent / "cases"
SORRY_LINES = {
    "admit_tactic": [6],
    "challenge_beside_solution": [6],
    "char_quote_crlf": [6],
    "def_instance_private": [3, 9, 11],
    "example_only": [6],
    "file_in_no_library": [6],
    "guard_msgs_silenced": [5],
    "inherited_across_modules": [3],
    "macro_hides_sorry": [5],
    "stale_build_now_unproved": [4],
    "unimported_file": [4],
}
ALSO_REPORTED = {
    "example_only": {"example"},
    "native_decide_in_example": {"example"},
    "two_accepted_axioms": {f"Demo.digest_{end}" for end in ("injective", "positive", "grows")},
    "user_axiom": {"Demo.all_small"},
}


def challenge_beside_solution(root, result):
    assert [finding.file for finding in result.declarations] == ["Challenge.lean"]
    alone = audit(root, settings=Settings(lib=("Solution",)))
    assert (alone.verdict, alone.excluded) == ("clean", ["Challenge.lean"])


def file_in_no_library(root, result):
    assert result.to_json()["outside_libraries"] == ["DemoExtra.lean"]
    strict = audit(root, settings=Settings(lib=("Demo",), strict=True))
    assert [(each.file, each.reason) for each in strict.failures] == [
        ("DemoExtra.lean", "is in no library")
    ]


def native_decide_in_example(root, result):
    (finding,) = result.declarations
    assert (finding.line, finding.reason) == (7, "uses native_decide")
    assert "example" not in result.to_json()["axioms"]


def precompiled_extern(root, result):
    for module in ("Checks", "Demo"):
        with Session([module], project=root) as lean:
            assert lean.evaluate("(Demo.mix 4 5).toNat") == 3 * 4 + 5


def two_accepted_axioms(root, result):
    resting = ["Demo.digest_grows", "Demo.both", "Demo.both_again"]
    assert [each["name"] for each in result.to_json()["gaps"]["Demo.digest_grows"]] == resting
    assert all("Demo.digest_grows" in finding.reason for finding in result.declarations[-2:])
    rest = audit(root, settings=Settings(allow=("Demo.digest_positive", "*_injective")))
    assert [finding.name for finding in rest.declarations] == resting
    assert rest.allowed["Demo.digest_injective"][1].name == "Demo.differ"


def skip_kernel_check(root, result):
    assert result.metaprograms == ["Demo.Basic"]
    assert result.warnings == kernel_warnings(Project(root).toolchain.release)


FURTHER_CHECKS = {
    check.__name__: check
    for check in (
        challenge_beside_solution,
        file_in_no_library,
        native_decide_in_example,
        precompiled_extern,
        skip_kernel_check,
        two_accepted_axioms,
    )
}


def sources(root):
    files = [path for path in root.rglob("*") if path.is_file() and ".lake" not in path.parts]
    return {path: path.read_bytes() for path in files if path.name != "lake-manifest.json"}


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir() if path.is_dir()))
def test_case(case, tmp_path, monkeypatch):
    expected = json.loads((CASES / case / "expected.json").read_text())
    root = shutil.copytree(CASES / case, tmp_path / "a case")
    for earlier in root.rglob("*.lean.before"):
        source = earlier.with_suffix("")
        current = source.read_bytes()
        shutil.copyfile(earlier, source)
        Project(root).build().require_success()
        source.write_bytes(current)
    if case == "precompiled_extern_two_modules" and (project := Project(root)).toolchain.from_conda:
        with monkeypatch.context() as patch:  # as a `lake build` by hand leaves it
            patch.setenv("LEAN_CC", "cc")
            assert "undefined symbol" in project.lake("build").stdout
    before = sources(root)

    result = audit(root)

    assert result.verdict == expected["verdict"]
    reported = {finding.name for finding in result.declarations}
    assert reported == set(expected["declarations"]) | ALSO_REPORTED.get(case, set())
    assert [place.line for place in result.sorries] == SORRY_LINES.get(case, [])
    assert sources(root) == before
    if check := FURTHER_CHECKS.get(case):
        check(root, result)
