import itertools
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

from formal.lean import Session, find_toolchain

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

LAKEFILE = 'name = "demo"\n\n[[lean_lib]]\nname = "Demo"\n'


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps the tests of `formal verify` on one worker, so that the library is audited once."""
    for item in items:
        if "verified" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("library"))


@pytest.fixture(scope="session")
def session():
    """A Lean session with the modules that the sanity checks need."""
    from formal.sanity import IMPORTS

    with Session(imports=IMPORTS) as session:
        yield session


@pytest.fixture(scope="session")
def toolchain():
    return find_toolchain()


@pytest.fixture(scope="session")
def make_project(tmp_path_factory, toolchain):
    """Writes a Lake project with the library `Demo` and the given files, in a path with a space."""
    numbers = itertools.count()

    def make(files):
        root = tmp_path_factory.mktemp("project") / f"demo {next(numbers)}"
        pin = {"lean-toolchain": f"leanprover/lean4:v{toolchain.version}\n"}
        lakefile = {} if "lakefile.lean" in files else {"lakefile.toml": LAKEFILE}
        for name, text in (pin | lakefile | files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8", newline="")
        return root

    return make


@pytest.fixture(scope="session")
def formal():
    """Runs the `formal` command, and gives the finished process."""

    def run(*arguments, cwd=None):
        command = [sys.executable, "-m", "formal", *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)

    return run


@pytest.fixture(scope="session")
def verified(formal, tmp_path_factory):
    """`formal verify` on the real library: the finished process, and the report's folder."""
    folder = tmp_path_factory.mktemp("report")
    return formal("verify", "--out", folder), folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("google-chrome", "chromium", "chromium-browser")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser):
    """An offline browser page. The test fails if anything that it asks for is missing."""
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 768}) as context:
        page, failed = context.new_page(), []
        page.on("requestfailed", lambda request: failed.append(request.url))
        yield page
    assert failed == []
