"""Run a program of the Lean side on modules that it has to import."""

from collections.abc import Callable, Container, Iterator
from typing import Any

from formal.lean import LeanError, Project
from formal.lean.programs import ask
from formal.lean.sources import module_parts


def ask_together(
    project: Project,
    program: str,
    imports: list[str],
    due: Container[str],
    details: Callable[[list[str]], dict[str, Any]] = lambda _: {},
) -> Iterator[tuple[list[str], Any]]:
    """The modules that are due, each group with its reply. `details` adds to a group's request.

    It takes one go, or several if the modules cannot all be imported together.
    """
    if not (wanted := [name for name in imports if name in due]):
        return
    request = {"imports": [*map(module_parts, imports)], "modules": [*map(module_parts, wanted)]}
    reply = ask(project, program, request | details(wanted))
    if "import_error" not in reply:
        yield wanted, reply
    elif len(imports) == 1:
        raise LeanError(
            f"Lean cannot load {imports[0]}: {reply['import_error']}\n{project.damage_advice}"
        )
    else:
        for half in imports[: len(imports) // 2], imports[len(imports) // 2 :]:
            yield from ask_together(project, program, half, due, details)
