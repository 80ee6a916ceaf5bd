"""Install Lean from conda-forge, or from the mirror that the user's settings name."""

import asyncio
import os
import shutil
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import rattler

_CHANNEL = "conda-forge"


def install(version: str, prefix: Path) -> None:
    """Put Lean, and the allocator that makes it faster, into an empty folder."""
    downloads = prefix / ".downloads"
    client = rattler.Client.from_config(rattler.Config.load_from_default_locations("pixi"))
    source = channel()

    async def work() -> None:
        gateway = rattler.Gateway(
            cache_dir=downloads / "repodata", client=client, show_progress=True
        )
        records = await rattler.solve(
            [source],
            [f"lean4=={version}", "gperftools=2.18"],
            gateway=gateway,
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records, prefix, cache_dir=downloads / "packages", client=client, show_progress=True
        )

    _run_on_own_thread(work())
    shutil.rmtree(downloads)


def channel() -> str:
    """Where conda or mamba would look for conda-forge."""
    settings = _settings()
    if mirrors := (settings.get("mirrored_channels") or {}).get(_CHANNEL):
        return str(mirrors[0])
    if server := (settings.get("custom_channels") or {}).get(_CHANNEL):
        return f"{server.rstrip('/')}/{_CHANNEL}"
    for listed in settings.get("channels") or []:
        if listed.rstrip("/").endswith(f"/{_CHANNEL}"):
            return str(listed)
    alias = settings.get("channel_alias")
    return f"{alias.rstrip('/')}/{_CHANNEL}" if alias else _CHANNEL


def _settings() -> dict[str, Any]:
    """conda's files in its own order, the later over the earlier, and then its variables."""
    home, variable = Path.home(), os.environ.get
    folders = ["/etc/conda", "/var/lib/conda", *map(variable, ("CONDA_ROOT", "MAMBA_ROOT_PREFIX"))]
    folders += [f"{variable('XDG_CONFIG_HOME') or home / '.config'}/conda", f"{home}/.conda"]
    folders += [str(home), variable("CONDA_PREFIX")]
    names = (".condarc", "condarc", ".mambarc")
    files = [Path(folder, name) for folder in folders if folder for name in names]
    files += [Path(os.environ[name]) for name in ("CONDARC", "MAMBARC") if variable(name)]
    settings: dict[str, Any] = {}
    for file in filter(Path.is_file, files):
        import yaml

        settings |= yaml.safe_load(os.path.expandvars(file.read_text(encoding="utf-8"))) or {}
    if alias := variable("CONDA_CHANNEL_ALIAS") or variable("MAMBA_CHANNEL_ALIAS"):
        settings["channel_alias"] = alias
    return settings


def _run_on_own_thread(work: Coroutine[None, None, None]) -> None:
    """`asyncio.run` refuses a thread that has an event loop already, as a notebook's has."""
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor() as threads:
        task = loop.create_task(work)
        try:
            threads.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)
