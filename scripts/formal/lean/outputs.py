"""A build whose compiled files are known to be the ones that Lean made from the sources.

Lake notices a changed source. It records a hash of each file that it makes, but never compares the
two again, so a file that was swapped, edited or cut short would pass for up to date.
"""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from formal.lean.build import Build
from formal.lean.errors import ProjectError
from formal.lean.files import digest, file_digest, recall, remember, stamp
from formal.lean.lake import OnProgress, Project, no_progress
from formal.lean.programs import ask
from formal.lean.sources import module_name, module_parts

OLEANS = (".olean", ".olean.server", ".olean.private")
LOADED = (*OLEANS, ".ir", ".ir.sig", ".ilean")
_INCLUDED = re.compile(r'\binclude_str\s*\(?((?:\s*/?\s*"[^"\n]*")+)')

Stamps = dict[str, str | None]
"""The stamp of each of some files, by its path."""


def included_digest(source: Path) -> str | None:
    """A hash of the files that a source reads with `include_str`, if it reads any."""
    found = _INCLUDED.findall(source.read_text(encoding="utf-8", errors="replace"))
    paths = [source.parent.joinpath(*re.findall(r'"(.*?)"', parts)) for parts in found]
    return digest(*(file_digest(path) or "" for path in paths)) if paths else None


def imports_in(index: dict[str, Any]) -> list[str]:
    """What a module imports directly, from the contents of its `.ilean`."""
    return sorted({module_name(module_parts(entry[0])) for entry in index["directImports"]})


def direct_imports(index: Path) -> list[str]:
    """What a module imports directly, from its `.ilean`."""
    return imports_in(json.loads(index.read_bytes()))


def trace(project: Project, module: str) -> dict[str, Any]:
    """Lake's record of a module's build, which is empty if it is missing or damaged."""
    try:
        return dict(json.loads(project.compiled(module, ".trace").read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


class Outputs:
    """The compiled files of a project's own modules. `fresh` ignores what was checked before."""

    def __init__(self, project: Project, *, fresh: bool = False) -> None:
        self._project = project
        self._record = project.root / ".lake" / "formal" / "outputs"
        known = (None if fresh else recall(self._record, "")) or {"stamps": {}, "included": {}}
        self.checked: dict[str, Stamps] = known["stamps"]
        """For each module whose files agree with Lake's record, their stamps when they did."""
        self._included: dict[str, str] = known["included"]

    def build(self, modules: Iterable[str], progress: OnProgress = no_progress) -> Build:
        """Build some modules, and build again whatever is not as Lean left it."""
        project, modules = self._project, list(modules)
        if not modules:  # Lake would build its default targets
            return Build(True, "")
        self._discard_outdated()
        build = project.build(modules, progress)
        if self._discard_altered():
            build = project.build(modules, progress)
            if (altered := self._discard_altered()) and build.succeeded:
                raise ProjectError(
                    f"The compiled files of {altered[0]} are not the ones that Lean made, even "
                    "after a new build. Delete Lake's artifact cache with `lake cache clean`, "
                    f"delete {project.root / '.lake'}, and try again."
                )
        remember(self._record, "", {"stamps": self.checked, "included": self._included})
        return build

    def _discard_outdated(self) -> None:
        """Lake does not know of a file that `include_str` reads, unless the lakefile names it."""
        with self._project.locked():
            for name, source in self._project.modules.items():
                if not (source.is_file() and (included := included_digest(source))):
                    continue
                built_elsewhere = self._stamps(name) != self.checked.get(name)
                if built_elsewhere or included != self._included.get(name):
                    self._discard(name)
                    self._included[name] = included

    def _discard_altered(self) -> list[str]:
        """Delete the output of the altered modules, and of all that were built on them."""
        project = self._project
        with project.locked():
            built = [name for name in project.modules if project.compiled(name, ".olean").exists()]
            stamps = {name: self._stamps(name) for name in built}
            due = [name for name in built if stamps[name] != self.checked.get(name)]
            altered = self._altered(due) if due else []
            self.checked = stamps
            for name in self._with_importers(altered, built):
                self._discard(name)
        return altered

    def _stamps(self, module: str) -> Stamps:
        paths = (self._project.compiled(module, extension) for extension in LOADED)
        return {str(path): stamp(path) for path in paths}

    def _altered(self, modules: list[str]) -> list[str]:
        files = [
            (name, extension, path)
            for name in modules
            for extension in LOADED
            if (path := self._project.compiled(name, extension)).exists()
        ]
        hashes = ask(self._project, "Hashes", {"files": [str(path) for _, _, path in files]})
        # A trace names each output by its hash.
        recorded = {name: json.dumps(trace(self._project, name).get("outputs")) for name in modules}
        return sorted(
            {
                name
                for (name, extension, _), found in zip(files, hashes, strict=True)
                if f'"{found}{extension}"' not in recorded[name]
            }
        )

    def _with_importers(self, altered: list[str], built: list[str]) -> set[str]:
        reached = frontier = set(altered)
        imports = {
            name: direct_imports(index)
            for name in (built if altered else [])
            if name not in reached and (index := self._project.compiled(name, ".ilean")).exists()
        }
        while frontier := {name for name in imports if frontier & {*imports[name]}} - reached:
            reached = reached | frontier
        return reached

    def _discard(self, module: str) -> None:
        self.checked.pop(module, None)
        for extension in (*LOADED, ".trace"):
            self._project.compiled(module, extension).unlink(missing_ok=True)
            self._project.compiled(module, f"{extension}.hash").unlink(missing_ok=True)
