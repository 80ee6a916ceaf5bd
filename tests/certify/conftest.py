import json

import pytest
from typer.testing import CliRunner

from formal import certify
from formal.certify import InputError, Rejected
from formal.cli import app


@pytest.fixture(scope="session")
def judge():
    """The exit code of `formal check` on a certificate, or on its JSON data."""

    def decide(document, data=None, **options):
        if isinstance(document, certify.Certificate):
            document = json.loads(document.text(with_rows=document.has_cells))
        try:
            return 0 if certify.check(document, data, **options).met else 3
        except Rejected:
            return 1
        except InputError:
            return 2

    return decide


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `formal` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: CliRunner().invoke(app, [*line.split(), *map(str, more)])


@pytest.fixture
def no_kernel(monkeypatch):
    """A kind's function then reads and searches as ever, and gives its certificate unchecked."""
    monkeypatch.setattr("formal.certify.making.certified", lambda certificate, _: certificate)
