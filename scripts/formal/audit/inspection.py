"""Ask Lean what the compiled modules declare."""

import re
import uuid
from dataclasses import dataclass
from functools import partial
from typing import Any

from formal.audit.cache import Cache
from formal.audit.modules import Module
from formal.lean import LeanError, Project
from formal.lean.files import digest, digest_files
from formal.lean.lake import OnProgress
from formal.lean.process import in_parallel
from formal.lean.programs import ask
from formal.lean.sources import module_parts

_EXAMPLE = re.compile(r"(^|\.)_example($|\.)")
_SILENCERS = (b"#guard_msgs", b"warn.sorry")
_QUOTED_EXAMPLE = re.compile(rb"`\((?:.|\n[ \t])*?\bexample\s*[:({\[$]")


@dataclass(frozen=True, eq=False)
class Constant:
    """One module's copy of a constant. Two modules can each have a theorem of the same name."""

    module: str | None
    """`None` for a constant of Lean or of a dependency."""
    name: str
    written: str
    """The name without what Lean adds to private ones."""
    kind: str
    """`theorem`, `definition`, `type`, `axiom`, `unsafe axiom` or `generated`."""
    place: list[int] | None
    """The line and the two columns of the name in the source. Auxiliary constants have none."""
    uses: list[str]
    sorries: list[list[int]]
    """The line and column of each `sorry` in it."""
    quotes: list[str] | None = None
    """For a macro, a notation or a coercion: the constants that it quotes."""
    rejection: str | None = None
    """For an example: what the kernel says, if it does not accept it."""


@dataclass(frozen=True)
class Statement:
    """A result, or a definition that the statement of one rests on."""

    name: str
    is_result: bool
    text: str
    fingerprint: str
    uses: list[str]
    doc: str
    links: list[tuple[int, int, str]]
    """Where each name in the text starts and ends, and its constant."""
    reads_back: bool
    """Whether the text elaborates to the term."""
    bare_text: str
    """The text without the hints that make it read back, as a lock of version 1 has it."""


@dataclass(frozen=True)
class Inspection:
    """All that the audit knows of a project's contents."""

    modules: dict[str, Module]
    constants: list[Constant]
    """The project's constants, and the outside ones that they lead to."""
    statements: dict[str, Statement]
    module_docs: dict[str, str]
    ambiguous: set[str]
    """The names under which two modules have different statements. Only one is kept."""
    has_kept_statements: bool = False
    """Whether an earlier audit printed some of the statements."""


def read_examples(
    project: Project,
    modules: dict[str, Module],
    warned: set[str],
    cache: Cache,
    jobs: int,
    progress: OnProgress,
) -> dict[str, list[Any]]:
    """Each module's examples. `warned` are the files for which the build reported a `sorry`."""
    keys = {}
    for module in _may_have_examples(project, modules, warned):
        source = project.modules[module.name]
        keys[module.name] = digest(module.key, digest_files(source.parent, [source]))
    found = {name: cache.get(f"{name}.examples", key) for name, key in keys.items()}
    setups = project.setups([name for name in keys if found[name] is None])

    def elaborate(name: str) -> None:
        file, options = str(project.modules[name]), project.argument_options(name)
        request = {"file": file, "setup": setups[name], "options": options}
        found[name] = ask(project, "Examples", request)
        cache.put(f"{name}.examples", keys[name], found[name])

    if setups:
        report = partial(progress, "Reading examples")
        report(0, len(setups))
        tasks = [partial(elaborate, name) for name in setups]
        in_parallel(tasks, jobs, lambda done: report(done, len(setups)))
    return found


def inspect(
    project: Project,
    modules: dict[str, Module],
    examples: dict[str, list[Any]],
    cache: Cache,
    *,
    restate: bool,
) -> Inspection:
    """Read the modules that have changed, and with `restate` all those that have results."""
    roots = {
        name: sorted({used for each in examples.get(name, []) for used in each["uses"]})
        for name in modules
    }
    surroundings = next(iter(modules.values())).surroundings
    with cache.locked():
        # The outside constants are kept once for all modules, whose entries are void without them.
        outside = cache.get("outside", surroundings) or {"id": uuid.uuid4().hex, "constants": []}
        keys = {
            name: digest(outside["id"], module.key, str(module.has_targets), *roots[name])
            for name, module in modules.items()
        }
        contents = {name: cache.get(f"{name}.contents", key) for name, key in keys.items()}
        targets = {name for name, module in modules.items() if module.has_targets}
        due = {name for name in modules if not contents[name] or (restate and name in targets)}
        if due:
            # A statement is printed with the notation of the whole project.
            imports = [module for name, module in modules.items() if due & targets or name in due]
            new, external = _read(project, imports, due, roots)
            merged = {repr(each): each for each in (*outside["constants"], *external)}
            outside["constants"] = list(merged.values())
            cache.put("outside", surroundings, outside)
            for name, value in new.items():
                cache.put(f"{name}.contents", keys[name], value)
            contents |= new

    constants = [Constant(name, **each) for name, found in examples.items() for each in found]
    statements: dict[str, Statement] = {}
    ambiguous = set()
    for name, value in contents.items():
        constants += [Constant(name, **each) for each in value["declared"]]
        for each in value["statements"]:
            kept = statements.setdefault(each["name"], Statement(**each))
            if kept.fingerprint != each["fingerprint"]:
                ambiguous.add(kept.name)
    mentioned = {name for constant in constants for name in constant.uses}
    constants += [Constant(None, **each) for each in _beneath(mentioned, outside["constants"])]
    docs = {name: value["doc"] for name, value in contents.items()}
    return Inspection(modules, constants, statements, docs, ambiguous, bool(targets - due))


def _beneath(names: set[str], records: list[Any]) -> list[Any]:
    """The records that have one of these names, and all that they lead to by their `uses`."""
    uses: dict[str, list[str]] = {}
    for record in records:
        uses.setdefault(record["name"], []).extend(record["uses"])
    reached, frontier = set(names), names
    while frontier := {used for name in frontier for used in uses.get(name, [])} - reached:
        reached |= frontier
    return [record for record in records if record["name"] in reached]


def _may_have_examples(
    project: Project, modules: dict[str, Module], warned: set[str]
) -> list[Module]:
    # Lean's index of a file has each `example` that is written out. One that a macro makes may be
    # missing there, and then shows by the macro, by its warning or by what silences the warning.
    sources = {name: project.modules[name].read_bytes() for name in modules}
    makers = {name for name, source in sources.items() if _QUOTED_EXAMPLE.search(source)}
    return [
        module
        for name, module in modules.items()
        if module.is_chosen
        if any(map(_EXAMPLE.search, module.references))
        or makers & {name, *module.imports}
        or module.file in warned
        or any(silencer in sources[name] for silencer in _SILENCERS)
    ]


def _read(
    project: Project, imports: list[Module], due: set[str], roots: dict[str, list[str]]
) -> tuple[dict[str, Any], list[Any]]:
    """The contents of the modules that are due, and the outside constants that they lead to.

    It takes one go, or several if the modules cannot all be imported together.
    """
    if not (modules := [module for module in imports if module.name in due]):
        return {}, []
    request = {
        "imports": [module_parts(module.name) for module in imports],
        "modules": [module_parts(module.name) for module in modules],
        "targets": [module_parts(module.name) for module in modules if module.has_targets],
        "project": [module_parts(name) for name in project.modules],
        "roots": [name for module in modules for name in roots[module.name]],
    }
    reply = ask(project, "Inspect", request)
    if "import_error" in reply:
        if len(imports) == 1:
            raise LeanError(
                f"Lean cannot load {imports[0].name}: {reply['import_error']}\n"
                f"{project.damage_advice}"
            )
        halves = imports[: len(imports) // 2], imports[len(imports) // 2 :]
        first, second = (_read(project, half, due, roots) for half in halves)
        return first[0] | second[0], first[1] + second[1]
    for statement in reply["statements"]:
        statement["fingerprint"] = digest(*statement.pop("terms"))[:32]
    results = {each["name"] for each in reply["statements"] if each["is_result"]}
    contents = {}
    for module, declared, doc in zip(modules, reply["declared"], reply["docs"], strict=True):
        own = results & {each["name"] for each in declared}
        statements = _beneath(own, reply["statements"]) if module.has_targets else []
        contents[module.name] = {"declared": declared, "doc": doc, "statements": statements}
    return contents, reply["external"]
