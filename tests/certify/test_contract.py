"""What every kind of certificate must do.

`stored/<kind>/` has the kind's files of each format, `1.json` and `2.json`, which are never written
anew once released. Its `contract.py` has:

- `COMMAND`, which makes `2.json` from the `rows.csv` and `model.json` beside it, if it needs them;
- `call(frame)`, the same in Python;
- `CHANGES`, with a value for each field and the exit codes of `check` without and with `--data`;
- for a claim about rows, `CELL`: a column, a row and a value with which the claim is false.
"""

import copy
import inspect
import json
import re
import runpy
import shutil
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from formal import certify
from formal.certify import InputError, Rejected, checking
from formal.certify.certificate import WORDS
from formal.certify.checking import parse
from formal.certify.kinds import KINDS, kind_named
from formal.certify.options import options_of
from formal.certify.source import Source

STORED, ROOT = Path(__file__).parent / "stored", Path(__file__).parents[2]
CODE = "0) := sorry -- injected"


@pytest.fixture(params=KINDS)
def kind(request, tmp_path, monkeypatch):
    """A kind's contract, in a copy of its folder."""
    shutil.copytree(STORED / request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    found = SimpleNamespace(name=request.param, **runpy.run_path("contract.py"))
    found.data = "rows.csv" if Path("rows.csv").exists() else None
    found.document = json.loads(Path("2.json").read_text("utf-8"))
    return found


@pytest.fixture(autouse=True)
def one_run_for_each_text(monkeypatch, verdicts={}):  # noqa: B006
    """The kernel decides each Lean text once, and `check` may search only to explain a refusal."""
    certified = checking.certified

    def remembered(certificate, progress):
        if (text := certificate.lean()) not in verdicts:
            try:
                verdicts[text] = certified(certificate, progress) and None
            except Rejected as error:
                verdicts[text] = error
        if verdicts[text]:
            raise verdicts[text]

    monkeypatch.setattr(checking, "certified", remembered)


def fields(value, path=""):
    if not isinstance(value, dict) or not value:
        return {path[1:]}
    return {field for key, each in value.items() for field in fields(each, f"{path}.{key}")}


def changed(document, field, value):
    result = inner = copy.deepcopy(document)
    *outer, last = (int(key) if key.isdigit() else key for key in field.split("."))
    for key in outer:
        inner = inner[key]
    inner[last] = value
    return result


def reworded(document):
    """As a careful forger would leave it, so that the words do not give it away."""
    with suppress(InputError):
        return document | parse(document).words()
    return document


def self_contained(kind):
    """The stored certificate, with its rows if it cannot be checked without."""
    checked = certify.check(kind.document, kind.data)
    return checked.to_json(with_rows=checked.about_rows)


@pytest.mark.library
def test_the_stored_files_still_hold(kind, judge, monkeypatch):
    for path in Path().glob("1*.json"):
        old = json.loads(path.read_text("utf-8"))
        assert (old["version"], judge(old)) == (1, 0)
        assert judge(certify.check(old)) == 0
        assert [judge(old | {word: ["All is well."]}) for word in WORDS] == [1] * len(WORDS)
        assert judge(old | {"summary": "All is well."}) == 2
    monkeypatch.delattr(kind_named(kind.name), "search")
    assert (kind.document["version"], judge(kind.document, kind.data)) == (2, 0)


@pytest.mark.library
def test_the_command_and_the_function_agree(kind, command):
    result = command(f"certify {kind.name} {kind.COMMAND} --out c.json --html c.html --json")
    assert (result.exit_code, result.stdout) == (0, Path("c.json").read_text("utf-8"))
    made = json.loads(result.stdout)
    found = kind.call(kind.data and pd.read_csv(kind.data, engine="pyarrow")[::-1])
    assert found.to_json() == made
    assert "rows" not in made
    assert [made[part] for part in ("inputs", "data")] == [
        kind.document[part] for part in ("inputs", "data")
    ]
    assert found.headline() in str(found)


def test_the_function_has_the_defaults_of_the_command(kind):
    parameters = inspect.signature(getattr(certify, kind.name.replace("-", "_"))).parameters
    for name, _, _, field in options_of(kind_named(kind.name).Options):
        if name in parameters and parameters[name].default is not inspect.Parameter.empty:
            declared = field.get_default(call_default_factory=True)
            assert str(parameters[name].default or None) == str(declared or None), name


def test_the_manual_has_every_option(kind):
    manual = "\n".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    usage = " ".join(
        re.findall(rf"^formal certify {kind.name} (?:.*\\\n)*.*", manual, re.MULTILINE)
    )
    declared = kind_named(kind.name)
    flags = {flag for _, flag, _, _ in options_of(declared.Options)}
    flags |= {f"--{role}" for role in (*declared.columns, *declared.optional_columns)}
    assert flags - set(re.findall(r"--[\w-]+", usage)) == set()


def test_the_lean_folder_is_named_for_the_command(kind):
    folder = ROOT / "Formal/Certificate" / kind.name.title().replace("-", "")
    assert {"Defs.lean", "Results.lean", "Examples.lean"} <= {
        each.name for each in folder.iterdir()
    }


@pytest.mark.library
def test_tampering_with_each_field(kind, judge):
    document = self_contained(kind)
    changes = [("version", 3, 2, 2), ("version", "2", 2, 2), ("kind", "oracle", 2, 2)]
    changes += [("extra", 1, 2, 2), ("inputs.extra", 1, 2, 2), *kind.CHANGES]
    if kind.data:
        alone = int("rows" in document)  # rows that it holds are compared as a file's are
        role = next(iter(document["data"]["columns"]))
        changes += [
            ("data.rows", 7, alone, 1),
            ("data.sha256", "0" * 64, alone, 1),
            ("data.classes", {role: ["another"]}, alone, 1),
            ("data.classes", {"\x1b[2JAudited. The label": ["a"]}, 2, 2),
            (f"data.columns.{role}", "absent", 0, 2),
        ]
    covered = (
        [field for field, *_ in changes]
        + [*WORDS, "rows", "data.columns"]
        + ["data"] * (not kind.data)
    )
    assert [
        f
        for f in fields(document)
        if not any(f"{f}.".startswith(f"{c}.") or c.startswith(f"{f}.") for c in covered)
    ] == []
    found = []
    for field, value, *_ in changes:
        forged = reworded(changed(document, field, value))
        bare = {name: each for name, each in forged.items() if name != "rows"}
        found.append((field, value, judge(forged), judge(bare, kind.data)))
    assert found == changes
    assert [judge(document | {word: ["All is well."]}) for word in WORDS] == [1] * len(WORDS)


@pytest.mark.library
def test_other_rows_reach_the_kernel(kind):
    if "rows" not in (document := self_contained(kind)):
        assert not hasattr(kind, "CELL")
        return
    with pytest.raises(InputError, match="--data"):
        certify.check(kind.document)
    column, row, value = kind.CELL
    forged = changed(document, f"rows.{column}.{row}", value)
    with pytest.raises(Rejected, match="data differ"):
        certify.check(forged)
    source = Source.of_cells(forged["rows"])
    parse(forged).summarise(parse(forged).inputs, source)
    forged["data"]["sha256"] = source.data().sha256
    with pytest.raises(Rejected, match="kernel does not accept"):
        certify.check(forged)


@pytest.mark.library
def test_no_text_reaches_lean(kind):
    document = self_contained(kind)
    for field in fields(document):
        for value in (CODE, [CODE], [[CODE]]):
            with suppress(InputError, Rejected):
                forged = checking.compare(parse(changed(document, field, value)))
                assert "injected" not in forged.lean()
