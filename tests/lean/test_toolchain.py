import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import rattler

from formal.atomic import write_atomically
from formal.lean import ToolchainError, find_toolchain
from formal.lean.toolchain import Toolchain, pinned_version


@pytest.fixture
def path_folder(tmp_path, monkeypatch):
    """A machine with an empty cache, and one empty folder on PATH."""
    monkeypatch.setattr("formal.lean.toolchain.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr("sys.platform", "linux")
    return tmp_path


@pytest.fixture
def installs(monkeypatch):
    """Stands in for conda-forge, and lists the installations that were begun."""
    begun = []

    async def solve(*arguments, **options):
        return []

    async def install(records, prefix, cache_dir, **options):
        assert list(prefix.iterdir()) == []
        begun.append(prefix)
        cache_dir.mkdir(parents=True)
        await asyncio.sleep(0.2)
        (prefix / "bin").mkdir()
        for name in ("lake", "lean"):
            (prefix / "bin" / name).touch(0o755)

    monkeypatch.setattr(rattler, "Gateway", lambda **options: None)
    monkeypatch.setattr(rattler, "solve", solve)
    monkeypatch.setattr(rattler, "install", install)
    return begun


class Interrupted(BaseException):
    """Stands in for Ctrl-C."""


def put_lake(folder, version):
    lake = folder / "lake"
    lake.write_text(f"#!/bin/sh\necho 'Lake version 5.0.0 (Lean version {version})'\n")
    lake.chmod(0o755)
    return lake


def test_a_lake_on_the_path_comes_first(toolchain, path_folder, installs):
    lake = put_lake(path_folder, toolchain.version)
    assert (find_toolchain().lake, installs) == (lake, [])


def test_a_lake_of_another_version_is_passed_over(toolchain, path_folder, installs, capsys):
    put_lake(path_folder, f"{toolchain.version}-rc1")
    assert find_toolchain().lake == installs[0] / "bin" / "lake"
    assert "Installing Lean" in capsys.readouterr().err


def test_conda_forge_is_not_tried_on_another_platform(path_folder, installs, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    with pytest.raises(ToolchainError, match=r"linux-64 only.*elan"):
        find_toolchain()
    assert installs == []


def test_installs_from_inside_an_event_loop(path_folder, installs):
    async def cell():
        return find_toolchain()

    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, cell()).result().lake.exists()


def test_two_at_once_install_once(path_folder, installs):
    def find(delay):
        time.sleep(delay)
        return find_toolchain().lake.exists()

    with ThreadPoolExecutor() as pool:
        assert all(pool.map(find, [0, 0, 0.1]))
    assert len(installs) == 1


@pytest.mark.parametrize(
    ("fault", "raised"), [(Interrupted, Interrupted), (OSError, ToolchainError)]
)
def test_an_unfinished_install_starts_over(path_folder, installs, monkeypatch, fault, raised):
    async def stop_halfway(records, prefix, **options):
        (prefix / "half").touch()
        raise fault

    with monkeypatch.context() as patch:
        patch.setattr(rattler, "install", stop_halfway)
        with pytest.raises(raised, match="elan" if raised is ToolchainError else None):
            find_toolchain()
    assert find_toolchain().lake.exists()


@pytest.mark.parametrize(
    "pin", [b"leanprover/lean4:v4.1.0\n", b"\xef\xbb\xbfleanprover/lean4:4.1.0\r\n", b"v4.1.0"]
)
def test_the_pin_as_people_write_it(tmp_path, pin):
    (tmp_path / "lean-toolchain").write_bytes(pin)
    assert pinned_version(tmp_path) == "4.1.0"


def test_a_damaged_install_says_what_to_delete(path_folder, installs):
    find_toolchain().lake.unlink()
    with pytest.raises(ToolchainError, match=f"Delete {installs[0]}"):
        find_toolchain()


@pytest.mark.parametrize(
    "settings",
    [
        "channel_alias: https://mirror.example/cloud/",
        "custom_channels:\n  conda-forge: https://mirror.example/cloud\nchannel_alias: other",
        "mirrored_channels:\n  conda-forge: [https://mirror.example/cloud/conda-forge]",
        "channels: [defaults, https://mirror.example/cloud/conda-forge]",
    ],
)
def test_condas_mirror_is_used(path_folder, installs, monkeypatch, settings):
    asked = []

    async def solve(channels, *arguments, **options):
        asked.extend(channels)

    monkeypatch.setattr(rattler, "solve", solve)
    (path_folder / "condarc").write_text(settings)
    monkeypatch.setenv("CONDARC", str(path_folder / "condarc"))
    find_toolchain()
    assert asked == ["https://mirror.example/cloud/conda-forge"]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(UnicodeEncodeError):
        write_atomically(path, "new \ud800")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def with_tcmalloc(prefix, from_conda=True):
    (prefix / "lib").mkdir(parents=True)
    (prefix / "lib/libtcmalloc_minimal.so.4").touch()
    return Toolchain(prefix / "bin/lake", "4.33.0", from_conda=from_conda)


def test_condas_lean_gets_tcmalloc_unless_the_user_has_a_setting(tmp_path, monkeypatch):
    monkeypatch.delenv("LD_PRELOAD", raising=False)
    toolchain = with_tcmalloc(tmp_path)
    assert toolchain.environment()["LD_PRELOAD"] == f"{tmp_path}/lib/libtcmalloc_minimal.so.4"
    monkeypatch.setenv("LD_PRELOAD", "")
    assert toolchain.environment()["LD_PRELOAD"] == ""


def test_nothing_is_preloaded_that_is_needless_or_cannot_be_loaded(tmp_path, monkeypatch):
    monkeypatch.delenv("LD_PRELOAD", raising=False)
    for toolchain in (
        with_tcmalloc(tmp_path / "official", from_conda=False),
        with_tcmalloc(tmp_path / "my cache"),
        with_tcmalloc(tmp_path / "09:30"),
        Toolchain(tmp_path / "lean-alone/bin/lake", "4.33.0", from_conda=True),
    ):
        assert "LD_PRELOAD" not in toolchain.environment()
