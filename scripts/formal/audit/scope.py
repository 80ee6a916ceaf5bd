"""Which of a project's files an audit reads, and which it does not."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from formal.audit.settings import Settings, SettingsError, matches
from formal.lean import Project, ProjectError
from formal.lean.sources import lean_files, module_parts, real


@dataclass(frozen=True)
class Scope:
    """Every Lean file of a project, in one of three groups."""

    modules: list[str]
    unread: list[str]
    """The files that are in no library."""
    excluded: list[str]
    """The files that the settings leave out."""


def chosen_modules(project: Project, settings: Settings) -> list[str]:
    """The modules that the settings ask for."""
    libraries = project.libraries
    if unknown := set(settings.lib) - libraries.keys():
        raise SettingsError(
            f"The project has no library {min(unknown)}. It has: {', '.join(libraries)}."
        )
    files = {name: project.source_name(name) for name in project.modules}
    wanted = {name for library in settings.lib for name in libraries[library]}
    for pattern in settings.module:
        if not (found := {name for name in files if _covers([pattern], files[name], name)}):
            raise SettingsError(f"No module of the project's libraries matches {pattern}.")
        wanted |= found
    return [
        name
        for name, file in files.items()
        if name in wanted or not (settings.lib or settings.module)
        if not _covers(settings.exclude, file, name)
    ]


def read_scope(project: Project, settings: Settings) -> Scope:
    """Sort a project's files. Raises `LeanError` if that leaves nothing to audit."""
    if not project.modules:
        raise ProjectError(f"There is nothing to audit: {project.root} has no Lean modules.")
    modules = chosen_modules(project, settings)
    for library in project.empty_libraries:
        if library in settings.lib or not (settings.lib or settings.module):
            raise ProjectError(
                f"The library {library} has no source file where the lakefile says. "
                "Check its name, `srcDir`, `roots` and `globs`."
            )
    if not modules:
        raise SettingsError("There is nothing to audit: every module is excluded.")
    owned = set(map(real, project.modules.values()))
    strays = [
        path.relative_to(project.root).as_posix()
        for path in lean_files(project.root, project.foreign_folders)
        if path.name != "lakefile.lean" and real(path) not in owned
    ]
    waived = {
        file
        for file in strays
        if _covers(settings.exclude, file, file.removesuffix(".lean").replace("/", "."))
    }
    left_out = map(project.source_name, project.modules.keys() - modules)
    return Scope(modules, sorted(set(strays) - waived), sorted([*left_out, *waived]))


def _covers(patterns: Iterable[str], file: str, module: str) -> bool:
    """Whether a pattern fits a module, its file, or anything that either lies below."""
    parts, path = module_parts(module), PurePosixPath(file)
    names = [module, *(".".join(parts[:end]) for end in range(1, len(parts) + 1))]
    names += map(str, path.parents[:-1])
    return any(
        any(matches(name, pattern) for name in names)
        # `Demo.*` is about modules, and must not fit the file `Demo.lean`.
        or (("/" in pattern or pattern.endswith(".lean")) and matches(file, pattern))
        for pattern in (str(PurePosixPath(each)) for each in patterns)
    )
