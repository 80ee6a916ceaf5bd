"""What a compiled module leaves out: its examples, and the text after `#exit`."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from formal.audit.cache import Cache
from formal.audit.findings import Finding
from formal.audit.modules import Module
from formal.lean import Project
from formal.lean.files import digest
from formal.lean.lake import OnProgress
from formal.lean.process import in_parallel
from formal.lean.programs import ask

_EXAMPLE = re.compile(r"(^|\.)_example($|\.)")
_TELLTALES = (b"#guard_msgs", b"warn.sorry", b"#exit")
_QUOTED_EXAMPLE = re.compile(rb"`\((?:.|\n[ \t])*?\bexample\s*[:({\[$]")


@dataclass(frozen=True)
class Elaborated:
    """What came of elaborating some modules again."""

    examples: dict[str, list[Any]]
    """The constants of each module's examples."""
    exits: list[Finding]
    """Each `#exit` that is followed by more than comments."""


def elaborate_again(
    project: Project,
    modules: dict[str, Module],
    warned: set[str],
    cache: Cache,
    jobs: int,
    progress: OnProgress,
) -> Elaborated:
    """`warned` are the files for which the build reported a `sorry`."""
    keys = {each.name: digest(each.key, each.inputs) for each in _due(project, modules, warned)}
    found = {name: cache.get(f"{name}.examples", key) for name, key in keys.items()}
    due = [name for name in keys if found[name] is None]
    setups = project.setups([name for name in due if modules[name].in_library])

    def elaborate(name: str) -> None:
        request = {
            "file": str(project.root / modules[name].file),
            "setup": modules[name].setup or setups[name],
            "options": project.argument_options(name),
        }
        found[name] = ask(project, "Examples", request)
        for constant in found[name]["constants"]:
            constant["claim"]["terms"] = [digest(*constant["claim"]["terms"])]
        cache.put(f"{name}.examples", keys[name], found[name])

    if due:
        report = partial(progress, "Reading examples")
        report(0, len(due))
        tasks = [partial(elaborate, name) for name in due]
        in_parallel(tasks, jobs, lambda done: report(done, len(due)))
    return Elaborated(
        {name: each["constants"] for name, each in found.items()},
        [_exit(modules[name].file, **each["exit"]) for name, each in found.items() if each["exit"]],
    )


def _exit(file: str, line: int, rest: str) -> Finding:
    reason = "stops Lean before the end of the file, so the rest is not checked"
    statement = digest(*rest.split())[:32]
    return Finding("#exit", file, line, reason, gaps=("#exit",), statement=statement)


def _due(project: Project, modules: dict[str, Module], warned: set[str]) -> list[Module]:
    # Lean's index of a file has each `example` that is written out. One that a macro makes may be
    # missing there, and then shows by the macro, by its warning or by what silences the warning.
    sources = {name: (project.root / each.file).read_bytes() for name, each in modules.items()}
    makers = {name for name, source in sources.items() if _QUOTED_EXAMPLE.search(source)}
    return [
        module
        for name, module in modules.items()
        if module.is_chosen
        if any(map(_EXAMPLE.search, module.references))
        or makers & {name, *module.imports}
        or module.file in warned
        or any(word in sources[name] for word in _TELLTALES)
    ]
