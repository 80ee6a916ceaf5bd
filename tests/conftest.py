import itertools

import pytest
from hypothesis import settings

from formal.lean import Session, find_toolchain

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

LAKEFILE = 'name = "demo"\n\n[[lean_lib]]\nname = "Demo"\n'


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
