"""Each folder of `cases/` is a Lake project, with the verdict that it must get."""

import json
import shutil
from pathlib import Path

import pytest

from formal.audit import audit
from formal.lean import Project

CASES = Path(__file__).parent / "cases"
SORRY_LINES = {
    "admit_tactic": [6],
    "char_quote_crlf": [6],
    "def_instance_private": [3, 9, 11],
    "example_only": [6],
    "guard_msgs_silenced": [5],
    "inherited_across_modules": [3],
    "macro_hides_sorry": [5],
    "stale_build_now_unproved": [4],
    "unimported_file": [4],
}
ALSO_REPORTED = {"example_only": {"example"}, "user_axiom": {"Demo.all_small"}}


def sources(root):
    files = [path for path in root.rglob("*") if path.is_file() and ".lake" not in path.parts]
    return {path: path.read_bytes() for path in files if path.name != "lake-manifest.json"}


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir() if path.is_dir()))
def test_case(case, tmp_path):
    expected = json.loads((CASES / case / "expected.json").read_text())
    root = shutil.copytree(CASES / case, tmp_path / "a case")
    for earlier in root.rglob("*.lean.before"):
        source = earlier.with_suffix("")
        current = source.read_bytes()
        shutil.copyfile(earlier, source)
        Project(root).build().require_success()
        source.write_bytes(current)
    before = sources(root)

    result = audit(root)

    assert result.verdict == expected["verdict"]
    reported = {finding.name for finding in result.declarations}
    assert reported == set(expected["declarations"]) | ALSO_REPORTED.get(case, set())
    assert [place.line for place in result.sorries] == SORRY_LINES.get(case, [])
    assert sources(root) == before
