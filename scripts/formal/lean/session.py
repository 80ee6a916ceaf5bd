"""One long-lived Lean process that checks snippets and evaluates terms."""

import json
import subprocess
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import TIMEOUT_MAX, Lock, Thread
from typing import IO, Any, Self

from formal.lean.build import SORRY_WARNING
from formal.lean.errors import (
    EvaluationError,
    LeanError,
    ProjectError,
    SessionCrashed,
    SessionTimeout,
)
from formal.lean.lake import Project
from formal.lean.library import library_root
from formal.lean.process import stop
from formal.lean.programs import program, require_programs
from formal.lean.sources import is_core

STANDARD_AXIOMS = ("propext", "Classical.choice", "Quot.sound")

_REPLY = "formal-reply "  # tells a reply from whatever a snippet prints
_START_TIMEOUT = 300.0


@dataclass(frozen=True)
class Message:
    """Something that Lean said. Lines count from 1 and columns from 0, in characters."""

    severity: str  # "error", "warning" or "info"
    line: int
    column: int
    text: str


@dataclass(frozen=True)
class Sorry:
    """A `sorry` in a snippet, and what is left to prove there."""

    line: int
    column: int
    goal: str


@dataclass(frozen=True)
class CheckResult:
    """What Lean made of a snippet. It is true only if the snippet is `proved`."""

    messages: tuple[Message, ...]
    sorries: tuple[Sorry, ...]
    axioms: tuple[str, ...] = ()
    """Every axiom that the snippet declares or rests on, through its imports too."""
    objections: tuple[str, ...] = ()
    """Why it is no proof, apart from its messages and axioms: a term the kernel rejects, say."""

    def __bool__(self) -> bool:
        return self.proved

    @property
    def proved(self) -> bool:
        """Whether it is `ok`, and the kernel accepts all of it from the standard axioms alone."""
        return self.ok and not self.objections and set(self.axioms) <= set(STANDARD_AXIOMS)

    @property
    def ok(self) -> bool:
        """Whether the snippet has no error and no `sorry`, even one that a tactic left behind."""
        return not self.sorries and not any(
            message.severity == "error" or message.text == SORRY_WARNING
            for message in self.messages
        )


class Session:
    """A Lean process with some modules imported. No call sees what another has declared.

    `project` is a Lake project, by default the Formal library. The imports are built first.
    `opens` are the namespaces open in every call, and `timeout` is each call's limit in seconds.
    """

    def __init__(
        self,
        imports: Sequence[str] = (),
        *,
        opens: Sequence[str] = (),
        project: Path | str | None = None,
        timeout: float = 60.0,
    ) -> None:
        if isinstance(imports, str) or isinstance(opens, str):
            raise TypeError("`imports` and `opens` are lists of names, not single strings.")
        self._timeout = timeout
        self._project = Project(library_root() if project is None else project)
        self._lean: _LeanProcess | None = None
        self._turn = Lock()
        require_programs(self._project.toolchain)
        own = [name for name in imports if not is_core(name)]
        setup = self._project.prepare_imports(own) if own else {}
        native = {key: setup.get(key, []) for key in ("dynlibs", "plugins")}
        self._setup = {"imports": list(imports), "opens": list(opens), **native}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def check(
        self, snippet: str, *, statement: str | None = None, timeout: float | None = None
    ) -> CheckResult:
        """Elaborate some commands. Lean's errors in them are part of the result and raise nothing.

        With a `statement`, the result is `proved` only if the snippet proves that proposition, as
        Lean reads it before the snippet.
        """
        request = {
            "check": snippet.removeprefix("\ufeff"),
            "statement": statement and statement.removeprefix("\ufeff"),
        }
        reply = self._call(request, timeout)
        if "statement_error" in reply:
            raise EvaluationError(f"The statement is no proposition: {reply['statement_error']}")
        if "error" in reply:
            raise LeanError(f"Lean cannot tell what the snippet rests on: {reply['error']}")
        objections = reply["grounds"]["objections"]
        if reply["exits"]:
            objections.append("Lean does not read what follows #exit")
        if statement is not None and not reply["proves"]:
            objections.append("none of its declarations or examples proves the statement")
        return CheckResult(
            tuple(Message(**message) for message in reply["messages"]),
            tuple(Sorry(**sorry) for sorry in reply["sorries"]),
            tuple(sorted(set(reply["grounds"]["axioms"]))),
            tuple(objections),
        )

    def evaluate(self, term: str, *, timeout: float | None = None) -> Any:
        """The exact value of a term, as `int`, `Fraction`, `bool`, `str`, list, tuple or `None`."""
        reply = self._call({"evaluate": term.removeprefix("\ufeff")}, timeout)
        if "error" in reply:
            raise EvaluationError(reply["error"])
        # `Decimal` reads integers of any length, where `int` stops at a few thousand digits.
        return json.loads(
            reply["value"], object_hook=_decode, parse_int=lambda digits: int(Decimal(digits))
        )

    def close(self) -> None:
        """Stop Lean. A later call starts it again."""
        lean, self._lean = self._lean, None
        if lean:
            lean.stop()

    def _call(self, request: dict[str, Any], timeout: float | None) -> dict[str, Any]:
        with self._turn:
            try:
                lean = self._lean if self._lean and self._lean.is_running() else self._start()
                return lean.ask(request, self._timeout if timeout is None else timeout)
            except BaseException:  # Ctrl-C too: a late reply must not answer the next request
                self.close()
                raise

    def _start(self) -> "_LeanProcess":
        self.close()
        self._lean = _LeanProcess(self._project)
        try:
            reply = self._lean.ask(self._setup, _START_TIMEOUT)
        except SessionCrashed as error:
            raise SessionCrashed(f"{error}\n{self._project.damage_advice}") from None
        if "error" in reply:
            raise ProjectError(f"The session cannot start: {reply['error']}")
        return self._lean


def _decode(tagged: dict[str, list[Any]]) -> Fraction | tuple[Any, ...]:
    return Fraction(*tagged["rat"]) if "rat" in tagged else tuple(tagged["tuple"])


class _LeanProcess:
    """The transport: a line of JSON in, a line of JSON out."""

    def __init__(self, project: Project) -> None:
        command, environment = program(project, "Server")
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._process = subprocess.Popen(
            command,
            cwd=project.root,
            # A panic would otherwise go on with a default value, which looks like a result.
            env=environment | {"LEAN_ABORT_ON_PANIC": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self.stop = weakref.finalize(self, self._stop, self._process)  # also when it is dropped
        Thread(target=self._read, args=(self._process.stdout, self._lines), daemon=True).start()

    @staticmethod
    def _read(output: IO[str], lines: SimpleQueue[str | None]) -> None:
        with output:
            for line in output:
                lines.put(line)
        lines.put(None)

    def is_running(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: object, timeout: float) -> dict[str, Any]:
        assert self._process.stdin is not None
        deadline = time.monotonic() + timeout
        with suppress(BrokenPipeError):  # the end of the output reports it, with Lean's last words
            print(json.dumps(request, ensure_ascii=False), file=self._process.stdin, flush=True)
        printed = []
        while (line := self._next_line(deadline, timeout)) is not None:
            if line.startswith(_REPLY):
                reply: dict[str, Any] = json.loads(line.removeprefix(_REPLY))
                return reply
            printed.append(line)
        last_words = "".join(printed)[:2000].strip()
        raise SessionCrashed(f"Lean exited without answering. {last_words}".strip())

    def _next_line(self, deadline: float, timeout: float) -> str | None:
        with suppress(Empty):
            if (remaining := deadline - time.monotonic()) > 0:
                return self._lines.get(timeout=min(remaining, TIMEOUT_MAX))
        raise SessionTimeout(f"Lean did not answer within {timeout:g} seconds.")

    @staticmethod
    def _stop(process: subprocess.Popen[str]) -> None:
        assert process.stdin is not None
        stop(process)
        with suppress(BrokenPipeError):
            process.stdin.close()
