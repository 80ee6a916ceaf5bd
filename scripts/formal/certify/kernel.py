"""Have Lean's kernel decide a certificate."""

import json
import os
import re
from collections.abc import Callable, Sequence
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
_DECIDE, _REFUSED = "by decide +kernel", "the kernel refuses"
_DECIDE_QUIETLY = f'by first | decide +kernel | fail "{_REFUSED}"'

_MAX_JOBS = 4
"""Lean processes at once. More would take the whole past 3 GB of memory."""

_FEW_BLOCKS = 2
"""So few are not worth the start of further processes."""

_PIECE_BLOCKS = 32
"""For one process, which keeps all that it declares until it ends."""

C = TypeVar("C", bound=Certificate)


def certified(certificate: C, progress: OnProgress = no_progress) -> C:
    """The certificate, once the kernel has accepted its claim on the three standard axioms."""
    text = certificate.lean()
    prove(ready(certificate.modules, progress), text, progress)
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
    cuts = [found.start() for found in re.finditer(f"{re.escape(PART)}|{re.escape(JOIN)}", text)]
    with TemporaryDirectory() as folder:
        build = partial(_compile, lean, Path(folder), on_line, text)
        if (blocks := len(cuts) - 1) <= _FEW_BLOCKS:
            build("Certificate", [], slice(None))
        else:
            jobs = min(cores(), _MAX_JOBS, blocks)
            pieces = jobs * -(-blocks // (jobs * _PIECE_BLOCKS))
            ends = [cuts[-(-k * blocks // pieces)] for k in range(pieces + 1)]
            parts = {f"Rows{k}": slice(*each) for k, each in enumerate(pairwise(ends))}
            build("Inputs", [], slice(cuts[0]))
            tasks = [partial(build, name, ["Inputs"], part) for name, part in parts.items()]
            in_parallel(tasks, jobs, lambda _: None)
            build("Certificate", list(parts), slice(cuts[-1], None))
    if len(reports) != 1:
        raise LeanError("Lean stopped before it decided the claim.")
    if further := reports[0] - _AXIOMS:
        raise Rejected(f"The proof rests on further axioms: {', '.join(sorted(further))}.")


def _compile(
    lean: Lean,
    folder: Path,
    on_line: Callable[[str], None],
    text: str,
    module: str,
    imports: Sequence[str],
    part: slice,
) -> None:
    """Compile a part of the text as a module of the folder."""
    header = "".join(f"import {name}\n" for name in imports) + PREAMBLE * bool(imports)
    source = folder / f"{module}.lean"
    source.write_text(header + text[part].replace(_DECIDE, _DECIDE_QUIETLY), encoding="utf-8")
    # One theorem at a time, so that the kernel never holds the numbers of two blocks.
    command: list[str | Path] = [lean.binary, "--json", "-DElab.async=false", source.name]
    if part.stop is not None:
        command += ["-o", f"{module}.olean"]
    path = os.pathsep.join([lean.environment["LEAN_PATH"], str(folder)])
    result = run(command, cwd=folder, env=lean.environment | {"LEAN_PATH": path}, on_line=on_line)
    source.unlink()
    if result.returncode != 0:
        raise LeanError(f"Lean stopped before it decided the claim. {result.stdout[-1000:]}")
