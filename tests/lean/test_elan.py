"""Against a mock of elan: its proxy for `lake`, `toolchain list` and `which`."""

import pytest

from formal.audit import audit
from formal.lean import Session, ToolchainError, find_toolchain
from formal.lean.toolchain import pinned_version

ELAN = """#!/bin/sh
case $1 in
  toolchain) printf '%s\\n' 'leanprover/lean4:v4.30.0 (default)' very-own;;
  which) echo /toolchains/some/bin/lake;;
esac
"""
LAKE = """#!/bin/sh
case $ELAN_TOOLCHAIN in
  leanprover/lean4:v4.30.0) version=4.30.0;;
  leanprover/lean4:v4.35.0-rc1) version=4.35.0-rc1;;
  stable) version=4.34.1;;
  someone/lean4:v4.33.0) version=4.33.0;;
  very-own) version=4.37.0-pre;;
  *) echo "error: no such release: $ELAN_TOOLCHAIN" >&2; exit 1;;
esac
echo "Lake version 5.0.0-src+0000000 (Lean version $version)"
"""


@pytest.fixture
def pin(tmp_path, monkeypatch):
    """Puts the mock alone on PATH. Gives a function that makes a project with a pin."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name, text in {"elan": ELAN, "lake": LAKE}.items():
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))

    def write(text):
        (tmp_path / "lakefile.toml").write_text('name = "demo"')
        (tmp_path / "lean-toolchain").write_text(text, newline="")
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("text", "version", "installed"),
    [
        ("stable\n", "4.34.1", False),
        ("v4.35.0-rc1", "4.35.0-rc1", False),
        ("someone/lean4:v4.33.0", "4.33.0", False),
        ("very-own", "4.37.0-pre", True),
        ("leanprover/lean4:v4.30.0\r\n# was stable\r\n", "4.30.0", True),
    ],
)
def test_elan_resolves_the_pin_and_a_download_is_announced(pin, capsys, text, version, installed):
    assert find_toolchain(pinned_version(pin(text))).version == version
    assert ("download" in capsys.readouterr().err) != installed


def test_elans_refusal_is_passed_on(pin):
    with pytest.raises(ToolchainError, match="no such release: nonsense"):
        audit(pin("nonsense"))


def test_only_elan_can_resolve_a_channel(pin):
    root = pin("stable")
    (root / "bin" / "elan").unlink()
    with pytest.raises(ToolchainError, match="Install elan"):
        audit(root)


def test_an_empty_pin_is_an_error(pin):
    with pytest.raises(ToolchainError, match="first line"):
        audit(pin("\nstable"))


@pytest.mark.parametrize("use", [audit, lambda root: Session(project=root)])
def test_an_old_lean_is_refused_in_words(pin, use):
    with pytest.raises(ToolchainError, match=r"4\.30\.0.*4\.31 or later"):
        use(pin("leanprover/lean4:v4.30.0"))


def test_formal_lake_follows_the_pin_of_the_folder(formal, pin):
    assert "4.34.1" in formal("lake", "--version", cwd=pin("stable") / "bin").stdout
