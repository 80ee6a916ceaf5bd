"""Ask Lean what the compiled modules declare."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from formal.audit.cache import Cache
from formal.audit.modules import Module
from formal.lean import LeanError, Project
from formal.lean.files import digest, digest_files
from formal.lean.lake import OnProgress, module_parts
from formal.lean.process import run
from formal.lean.programs import program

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


def inspect(
    project: Project,
    modules: dict[str, Module],
    warned: set[str],
    cache: Cache,
    progress: OnProgress,
) -> Inspection:
    """Read every module. `warned` are the files for which the build reported a `sorry`."""
    examples = []
    suspects = _may_have_examples(project, modules, warned)
    for done, module in enumerate(suspects):
        progress("Reading examples", done, len(suspects))
        examples += [Constant(module.name, **each) for each in _examples(project, module, cache)]

    progress("Reading declarations", 0, None)
    roots = sorted({name for example in examples for name in example.uses})
    key = digest(*sorted(module.key for module in modules.values()), *roots)
    replies = cache.compute(
        "declarations", key, lambda: _declarations(project, list(modules.values()), roots)
    )

    constants = list(examples)
    statements: dict[str, Statement] = {}
    docs = {}
    ambiguous = set()
    for reply in replies:
        for name, declared, doc in zip(
            reply["modules"], reply["declared"], reply["docs"], strict=True
        ):
            constants += [Constant(name, **each) for each in declared]
            docs[name] = doc
        constants += [Constant(None, **each) for each in reply["external"]]
        for each in reply["statements"]:
            kept = statements.setdefault(each["name"], Statement(**each))
            if kept.fingerprint != each["fingerprint"]:
                ambiguous.add(kept.name)
    return Inspection(modules, constants, statements, docs, ambiguous)


def _may_have_examples(
    project: Project, modules: dict[str, Module], warned: set[str]
) -> list[Module]:
    # Lean's index of a file has each `example` that is written out. One that a macro makes may be
    # missing there, and then shows by the macro, by its warning or by what silences the warning.
    sources = {name: path.read_bytes() for name, path in project.modules.items()}
    makers = {name for name, source in sources.items() if _QUOTED_EXAMPLE.search(source)}
    return [
        module
        for name, module in modules.items()
        if any(map(_EXAMPLE.search, module.references))
        or makers & {name, *module.imports}
        or module.file in warned
        or any(silencer in sources[name] for silencer in _SILENCERS)
    ]


def _examples(project: Project, module: Module, cache: Cache) -> Any:
    source = project.modules[module.name]

    def elaborate() -> Any:
        setup, options = project.setup(module.name), project.argument_options(module.name)
        return _ask(project, "Examples", {"file": str(source), "setup": setup, "options": options})

    key = digest(module.key, digest_files(source.parent, [source]))
    return cache.compute(f"{module.name}.examples", key, elaborate)


def _declarations(project: Project, modules: list[Module], roots: list[str]) -> list[Any]:
    """Read the modules in one go, or in several if they cannot all be imported together."""
    request = {
        "modules": [module_parts(module.name) for module in modules],
        "targets": [module_parts(module.name) for module in modules if module.has_targets],
        "project": [module_parts(name) for name in project.modules],
        "roots": roots,
    }
    reply = _ask(project, "Inspect", request)
    if "import_error" not in reply:
        for statement in reply["statements"]:
            statement["fingerprint"] = digest(*statement.pop("terms"))[:32]
        return [reply | {"modules": [module.name for module in modules]}]
    if len(modules) == 1:
        raise LeanError(f"Lean cannot load {modules[0].name}: {reply['import_error']}")
    halves = modules[: len(modules) // 2], modules[len(modules) // 2 :]
    return [each for half in halves for each in _declarations(project, half, roots)]


def _ask(project: Project, name: str, request: object) -> Any:
    command, environment = program(project, name)
    with TemporaryDirectory() as folder:
        question, answer = Path(folder, "request.json"), Path(folder, "reply.json")
        question.write_text(json.dumps(request, ensure_ascii=False), encoding="utf-8")
        result = run([*command, question, answer], cwd=project.root, env=environment)
        if result.returncode != 0 or not answer.exists():
            raise LeanError(
                f"Lean failed to read the project (exit code {result.returncode}).\n{result.stdout}"
            )
        return json.loads(answer.read_bytes())
