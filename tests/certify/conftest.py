import copy
import json

import pytest
from typer.testing import CliRunner

from formal.certify import InputError, Rejected
from formal.certify.checking import parse
from formal.certify.kernel import prove
from formal.cli import app
from formal.lean import Project, library_root

WORDS = {"claim": "All is well.", "assumes": [], "notes": ["None."], "theorem": "False.elim"}


@pytest.fixture(scope="session")
def judge():
    """The exit code of `formal check` on some JSON data. Lake is asked once for each kind."""
    library, built = Project(library_root()), set()

    def decide(document, data=None):
        try:
            certificate = parse(document)
            if data:
                certificate.compare(data)
            text = certificate.lean()
            if certificate.module not in built:
                library.build([certificate.module]).require_success()
                built.add(certificate.module)
            prove(library, text)
        except Rejected:
            return 1
        except InputError:
            return 2
        return 0

    return decide


def fields(value, path=""):
    if not isinstance(value, dict):
        return {path[1:]}
    return {field for key, each in value.items() for field in fields(each, f"{path}.{key}")}


def changed(document, field, value):
    result = inner = copy.deepcopy(document)
    *outer, last = field.split(".")
    for key in outer:
        inner = inner[key]
    inner[last] = value
    return result


@pytest.fixture(scope="session")
def tamper(judge):
    """Checks `(field, value, exit code)` triples, which must cover every field of a certificate.

    The version, the kind and the words are covered here, and so is Lean code in each field.
    """

    def run(certificate, changes, data=None):
        document = json.loads(certificate.text())
        assert judge(document, data) == 0
        assert parse(document | WORDS).to_json() == document
        changes = [("version", 2, 2), ("version", "1", 2), ("kind", "oracle", 2), *changes]
        assert fields(document) - {field for field, _, _ in changes} == WORDS.keys()
        found = [(f, value, judge(changed(document, f, value), data)) for f, value, _ in changes]
        assert found == changes
        code = "0) := sorry -- injected"
        for field in fields(document):
            for value in (code, [code], [[code]]):
                try:
                    assert "injected" not in parse(changed(document, field, value)).lean()
                except (InputError, Rejected) as error:
                    assert str(error)

    return run


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `formal` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: CliRunner().invoke(app, [*line.split(), *map(str, more)])
