"""What to audit and what to accept: `formal.toml`, and the command line over it."""

import tomllib
from dataclasses import dataclass, fields
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from formal.lean import LeanError

SETTINGS_FILE = "formal.toml"
_LISTS = ("allow", "lib", "module", "exclude")


class SettingsError(LeanError):
    """A setting or the baseline cannot be used."""


@dataclass(frozen=True)
class Settings:
    """Each field is an option of `formal audit`, and a key under `[audit]` in `formal.toml`."""

    allow: tuple[str, ...] = ()
    lib: tuple[str, ...] = ()
    module: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    strict: bool | None = None
    require_lock: bool | None = None
    baseline: Path | None = None
    jobs: int | None = None
    timeout: float | None = None

    def __post_init__(self) -> None:
        for key in _LISTS:
            value = getattr(self, key)
            if type(value) not in (list, tuple) or not all(type(s) is str and s for s in value):
                raise SettingsError(f'`{key}` must be a list of names, such as ["Demo"].')
        for key in ("strict", "require_lock"):
            if type(getattr(self, key)) not in (bool, type(None)):
                raise SettingsError(f"`{key}` must be true or false.")
        if self.jobs is not None and not (type(self.jobs) is int and self.jobs > 0):
            raise SettingsError("`jobs` must be a whole number, 1 or more.")
        timeout = self.timeout
        if timeout is not None and not (type(timeout) in (int, float) and timeout > 0):
            raise SettingsError("`timeout` must be a number of seconds above 0.")
        if {"sorry", "sorryAx"} & set(self.allow):
            raise SettingsError("`sorry` cannot be allowed. Use `exclude`, or a baseline.")
        for pattern in self.allow:
            if not pattern.strip("*?._ "):
                raise SettingsError(
                    f"Allowing `{pattern}` would accept any axiom, even one that states `False`. "
                    "Name the axioms, or their namespace, as in `Demo.Assumptions.*`."
                )

    def over(self, standing: "Settings") -> "Settings":
        """These settings on top of others. `allow` and `exclude` add up, and the rest replace."""
        chooser = self if self.lib or self.module else standing
        return Settings(
            allow=(*standing.allow, *self.allow),
            lib=chooser.lib,
            module=chooser.module,
            exclude=(*standing.exclude, *self.exclude),
            strict=standing.strict if self.strict is None else self.strict,
            require_lock=standing.require_lock if self.require_lock is None else self.require_lock,
            baseline=self.baseline or standing.baseline,
            jobs=self.jobs or standing.jobs,
            timeout=self.timeout or standing.timeout,
        )


def matches(name: str, pattern: str) -> bool:
    """Whether a name is the pattern, or fits it with `*` and `?` as wildcards."""
    return fnmatchcase(name, pattern.replace("[", "[[]"))


def read_toml(path: Path) -> dict[str, Any]:
    """The tables of a file that the user keeps."""
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise SettingsError(f"{path} is not TOML in UTF-8: {error}") from error


def read_settings(root: Path) -> Settings:
    """The settings in a project's `formal.toml`, if it has one."""
    path = root / SETTINGS_FILE
    if not path.exists():
        return Settings()
    document = read_toml(path)
    table = document.pop("audit", {})
    keys = [field.name for field in fields(Settings)]
    if document or not isinstance(table, dict):
        raise SettingsError(f"{path}: `{min(document, default='audit')}` is not under [audit].")
    if unknown := table.keys() - keys:
        raise SettingsError(f"{path}: `{min(unknown)}` is none of {', '.join(keys)}.")
    if "baseline" in table:
        if not isinstance(table["baseline"], str):
            raise SettingsError(f"{path}: `baseline` must be the name of a file.")
        table["baseline"] = root / table["baseline"]
    try:
        return Settings(**table)
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None
