"""Ask Lean what the compiled modules declare."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from formal.audit.cache import Cache
from formal.audit.modules import Module
from formal.audit.together import ask_together
from formal.lean import Project
from formal.lean.files import digest
from formal.lean.sources import module_parts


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
    claim: dict[str, Any] | None = None
    """For an example: its type, as `terms` and the constants that it `uses`."""
    code: Sequence[str] = ()
    """Which it is of `extern`, `unsafe` and `implemented_by`."""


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
        for new, external in _read(project, modules, due, roots):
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
    constants += [Constant(None, **each) for each in beneath(mentioned, outside["constants"])]
    docs = {name: value["doc"] for name, value in contents.items()}
    return Inspection(modules, constants, statements, docs, ambiguous, bool(targets - due))


def beneath(names: set[str], records: list[Any]) -> list[Any]:
    """The records that have one of these names, and all that they lead to by their `uses`."""
    uses: dict[str, list[str]] = {}
    for record in records:
        uses.setdefault(record["name"], []).extend(record["uses"])
    reached, frontier = set(names), names
    while frontier := {used for name in frontier for used in uses.get(name, [])} - reached:
        reached |= frontier
    return [record for record in records if record["name"] in reached]


def _read(
    project: Project, modules: dict[str, Module], due: set[str], roots: dict[str, list[str]]
) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    """In groups: the contents of the modules that are due, and the outside constants beneath."""

    def details(group: list[str]) -> dict[str, Any]:
        return {
            "targets": [module_parts(name) for name in group if modules[name].has_targets],
            "project": [*map(module_parts, project.modules | modules)],
            "roots": [root for name in group for root in roots[name]],
        }

    # A statement is printed with the notation of all the libraries, and of no other file.
    prints = any(modules[name].has_targets for name in due)
    library = [name for name in modules if modules[name].in_library and (prints or name in due)]
    loose = [name for name in sorted(due) if not modules[name].in_library]
    for imports in (library, loose):
        for group, reply in ask_together(project, "Inspect", imports, due, details):
            yield _contents([modules[name] for name in group], reply), reply["external"]


def _contents(modules: list[Module], reply: Any) -> dict[str, Any]:
    for statement in reply["statements"]:
        statement["fingerprint"] = digest(*statement.pop("terms"))[:32]
    results = {each["name"] for each in reply["statements"] if each["is_result"]}
    contents = {}
    for module, declared, doc in zip(modules, reply["declared"], reply["docs"], strict=True):
        own = results & {each["name"] for each in declared}
        statements = beneath(own, reply["statements"]) if module.has_targets else []
        contents[module.name] = {"declared": declared, "doc": doc, "statements": statements}
    return contents
