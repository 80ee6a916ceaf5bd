import os
import shutil
import subprocess
from pathlib import Path

# Stands in for Python and pip. Like pip, it leaves a command alone that is installed already.
PYTHON = """#!/bin/sh
case $2 in
venv) mkdir -p .venv/bin && cp "$0" .venv/bin/python ;;
pip) [ -f .venv/bin/pytest ] || pwd -P >.venv/bin/pytest ;;
esac
"""


def test_the_environment_is_kept_until_the_checkout_moves(tmp_path):
    python, first = tmp_path / "python", tmp_path / "a checkout"
    python.write_text(PYTHON)
    python.chmod(0o755)
    (first / "scripts").mkdir(parents=True)
    (first / "pyproject.toml").touch()
    shutil.copy(Path(__file__).parents[1] / "scripts" / "setup", first / "scripts")

    def set_up(root, *extras):
        command = [root / "scripts" / "setup", *extras]
        subprocess.run(command, env=os.environ | {"PYTHON": str(python)}, check=True)

    set_up(first)
    (first / ".venv" / "kept").touch()
    set_up(first, "dev")
    assert (first / ".venv" / "kept").exists()

    second = first.rename(tmp_path / "moved")
    set_up(second, "dev")
    assert (second / ".venv" / "bin" / "pytest").read_text() == f"{second.resolve()}\n"
