"""Have Lean's kernel decide a certificate."""

import json
import os
import re
from collections.abc import Callable
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from formal.certify.certificate import Certificate
from formal.certify.errors import Rejected
from formal.certify.terms import JOIN, PART, PREAMBLE, STEP, THEOREM
from formal.lean import LeanError
from formal.lean.lake import OnProgress, no_progress
from formal.lean.library import Lean, ready
from formal.lean.process import cores, in_parallel, run

_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
_REPORT = re.compile(rf"'{THEOREM}' depends on axioms: \[(.*)\]", re.DOTALL)
# When the kernel says no, `decide` would run the whole check again, slowly, to explain why.
_DECIDE, _REFUSED = "decide +kernel", "the kernel refuses"
_DECIDE_QUIETLY = f'(first | decide +kernel | fail "{_REFUSED}")'

_MEMORY, _PER_PROCESS, _PER_CHARACTER = 3 * 2**30, 750 * 10**6, 8
"""Bytes: for all processes together, for a Lean that checks blocks, and for the rows in Python."""

_LAST = "Certificate"

_FEW_BLOCKS = 2
"""So few are not worth the start of further processes."""

_PIECE_BLOCKS = 16
"""For one process, which keeps all that it declares until it ends."""

C = TypeVar("C", bound=Certificate)


def certified(certificate: C, progress: OnProgress = no_progress) -> C:
    """The certificate, once the kernel has accepted its claim on the three standard axioms."""
    prove(text=certificate.lean(), lean=ready(certificate.modules, progress), progress=progress)
    return certificate


def prove(lean: Lean, text: str, progress: OnProgress = no_progress) -> None:
    """Compile a Lean text that ends by printing the axioms of `THEOREM`, or raise.

    The blocks of a large table are compiled as modules of their own, several at once. The last
    module imports them all, so its report of the axioms covers their proofs too.
    """
    steps, done, reports = text.count(STEP), count(1), []

    def on_line(line: str) -> None:
        message = json.loads(line) if line.startswith("{") else {"severity": "", "data": ""}
        if message["severity"] == "error":
            if message["data"].startswith(_REFUSED):
                raise Rejected("The kernel does not accept the claim.")
            raise LeanError(f"Lean could not decide the claim: {message['data'][:1000]}")
        if message["data"] == "step":
            progress("Checking", next(done), steps)
        elif report := _REPORT.fullmatch(message["data"].strip()):
            reports.append({name.strip() for name in report[1].split(",")})

    progress("Checking", 0, steps or None)
    jobs = min(cores(), max(2, (_MEMORY - _PER_CHARACTER * len(text)) // _PER_PROCESS))
    with TemporaryDirectory() as name:
        stages = _write_modules(Path(name), text, jobs)
        del text  # it may be hundreds of megabytes
        for modules in stages:
            tasks = [partial(_compile, lean, Path(name), each, on_line) for each in modules]
            in_parallel(tasks, jobs, lambda _: None)
    if len(reports) != 1:
        raise LeanError("Lean stopped before it decided the claim.")
    if further := reports[0] - _AXIOMS:
        raise Rejected(f"The proof rests on further axioms: {', '.join(sorted(further))}.")


def _write_modules(folder: Path, text: str, jobs: int) -> list[list[str]]:
    """Cut the text into modules. Those of each stage import only earlier stages."""

    def write(module: str, imports: list[str], part: str) -> str:
        header = "".join(f"import {name}\n" for name in imports) + PREAMBLE * bool(imports)
        source = header + part.replace(_DECIDE, _DECIDE_QUIETLY)
        (folder / f"{module}.lean").write_text(source, encoding="utf-8")
        return module

    cuts = [found.start() for found in re.finditer(f"{re.escape(PART)}|{re.escape(JOIN)}", text)]
    if (blocks := len(cuts) - 1) <= _FEW_BLOCKS:
        return [[write(_LAST, [], text)]]
    pieces = min(blocks, jobs * -(-blocks // (jobs * _PIECE_BLOCKS)))
    ends = pairwise(cuts[-(-k * blocks // pieces)] for k in range(pieces + 1))
    first = [write("Inputs", [], text[: cuts[0]])]
    rows = [write(f"Rows{k}", first, text[start:stop]) for k, (start, stop) in enumerate(ends)]
    return [first, rows, [write(_LAST, rows, text[cuts[-1] :])]]


def _compile(lean: Lean, folder: Path, module: str, on_line: Callable[[str], None]) -> None:
    # One theorem at a time, so that the kernel never holds the numbers of two blocks.
    command: list[str | Path] = [lean.binary, "--json", "-DElab.async=false", f"{module}.lean"]
    if module != _LAST:
        command += ["-o", f"{module}.olean"]
    path = os.pathsep.join([lean.environment["LEAN_PATH"], str(folder)])
    result = run(command, cwd=folder, env=lean.environment | {"LEAN_PATH": path}, on_line=on_line)
    if result.returncode != 0:
        raise LeanError(f"Lean stopped before it decided the claim. {result.stdout[-1000:]}")
