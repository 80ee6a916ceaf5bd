"""Have Lean's kernel decide a certificate."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from formal.certify.certificate import Certificate
from formal.certify.errors import Rejected
from formal.certify.terms import THEOREM
from formal.lean import LeanError
from formal.lean.lake import OnProgress, no_progress
from formal.lean.library import Lean, ready
from formal.lean.process import run

STEP = '#print "step"'
_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
_REPORT = re.compile(rf"'{THEOREM}' depends on axioms: \[(.*)\]", re.DOTALL)
# When the kernel says no, `decide` would run the whole check again, slowly, to explain why.
_DECIDE, _REFUSED = "by decide +kernel", "the kernel refuses"
_DECIDE_QUIETLY = f'by first | decide +kernel | fail "{_REFUSED}"'

C = TypeVar("C", bound=Certificate)


def certified(certificate: C, progress: OnProgress = no_progress) -> C:
    """The certificate, once the kernel has accepted its claim on the three standard axioms."""
    text = certificate.lean()
    prove(ready(certificate.modules, progress), text, progress)
    return certificate


def prove(lean: Lean, text: str, progress: OnProgress = no_progress) -> None:
    """Compile a Lean text that ends by printing the axioms of `THEOREM`, or raise."""
    steps, done, reports = text.count(STEP), [], []

    def on_line(line: str) -> None:
        message = json.loads(line) if line.startswith("{") else {"severity": "", "data": ""}
        if message["severity"] == "error":
            if message["data"].startswith(_REFUSED):
                raise Rejected("The kernel does not accept the claim.")
            raise LeanError(f"Lean could not decide the claim: {message['data'][:1000]}")
        if message["data"] == "step":
            done.append(message)
            progress("Checking", len(done), steps)
        elif report := _REPORT.fullmatch(message["data"].strip()):
            reports.append({name.strip() for name in report[1].split(",")})

    progress("Checking", 0, steps or None)
    with TemporaryDirectory() as folder:
        source = Path(folder, "Certificate.lean")
        source.write_text(text.replace(_DECIDE, _DECIDE_QUIETLY), encoding="utf-8")
        command: list[str | Path] = [lean.binary, "--json", source]
        result = run(command, cwd=source.parent, env=lean.environment, on_line=on_line)
    if result.returncode != 0 or len(reports) != 1:
        raise LeanError(f"Lean stopped before it decided the claim. {result.stdout[-1000:]}")
    if further := reports[0] - _AXIOMS:
        raise Rejected(f"The proof rests on further axioms: {', '.join(sorted(further))}.")
