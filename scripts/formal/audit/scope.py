"""Which of a project's files an audit reads, and which it does not."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from formal.audit.settings import Settings, SettingsError, matches
from formal.lean import Project, ProjectError
from formal.lean.lake import is_lake_project
from formal.lean.sources import lean_files, module_parts, real


@dataclass(frozen=True)
class Scope:
    """Every Lean file of a project, in one of four groups."""

    modules: list[str]
    """The modules of its libraries that are audited."""
    loose: list[str]
    """The files in no library that are audited."""
    unread: list[str]
    """The files in no library that lie outside the chosen libraries and modules."""
    excluded: list[str]
    """The other files that the settings leave out."""


def sort_files(project: Project, settings: Settings) -> Scope:
    """Put each file in its group."""
    libraries = project.libraries
    if unknown := set(settings.lib) - libraries.keys():
        raise SettingsError(
            f"The project has no library {min(unknown)}. It has: {', '.join(libraries)}."
        )
    owned = {project.source_name(name): name for name in project.modules}
    loose = {file: file.removesuffix(".lean").replace("/", ".") for file in _loose_files(project)}
    names = owned | loose

    def covered(patterns: Iterable[str]) -> set[str]:
        return {file for file, name in names.items() if _covers(patterns, file, name)}

    wanted = {project.source_name(name) for library in settings.lib for name in libraries[library]}
    for pattern in settings.module:
        if not (found := covered([pattern])):
            raise SettingsError(f"No module or file of the project matches {pattern}.")
        wanted |= found
    excluded = covered(settings.exclude)
    chosen = (wanted if settings.lib or settings.module else set(names)) - excluded
    return Scope(
        modules=[name for name in project.modules if project.source_name(name) in chosen],
        loose=sorted(loose.keys() & chosen),
        unread=sorted(loose.keys() - chosen - excluded),
        excluded=sorted(excluded | (owned.keys() - chosen)),
    )


def read_scope(project: Project, settings: Settings) -> Scope:
    """Sort a project's files. Raises `LeanError` if one is missing, or if none is left to audit."""
    scope = sort_files(project, settings)
    if not (project.modules or scope.loose or scope.unread or scope.excluded):
        raise ProjectError(f"There is nothing to audit: {project.root} has no Lean modules.")
    for library, path in project.missing_sources:
        if library in settings.lib or not (settings.lib or settings.module):
            raise ProjectError(
                f"{library} has no source file at {path}, where the lakefile says that it has. "
                "Restore the file, or correct the name, `srcDir`, `roots` or `globs`."
            )
    if not (scope.modules or scope.loose):
        raise SettingsError("There is nothing to audit: every module is excluded.")
    for folder in sorted({up for file in scope.loose for up in PurePosixPath(file).parents[:-1]}):
        if is_lake_project(project.root / folder):
            raise ProjectError(
                f"{folder} is a Lake project of its own, and its files cannot be checked as part "
                f"of this one. Audit it separately, and leave it out here with --exclude {folder}/"
            )
    return scope


def _loose_files(project: Project) -> list[str]:
    owned = set(map(real, project.modules.values()))
    return [
        path.relative_to(project.root).as_posix()
        for path in lean_files(project.root, project.foreign_folders)
        if path.name != "lakefile.lean" and path.is_file() and real(path) not in owned
    ]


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
