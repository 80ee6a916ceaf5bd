"""Numeric cross-checks of the theorems, of Lean's definitions, and of the checks themselves."""

from dataclasses import replace

from formal.lean import Session
from formal.sanity import (
    best_arm,
    certificate,
    foundation,
    quasi_newton,
    vapnik_chervonenkis,
    wasserstein,
)
from formal.sanity.check import Outcome

DEFAULT_SEED = 0
DEFAULT_TRIALS = 100

PAPERS = (
    *best_arm.PARTS,
    *quasi_newton.PARTS,
    *vapnik_chervonenkis.PARTS,
    *wasserstein.PARTS,
    *foundation.PARTS,
    *certificate.PARTS,
)

IMPORTS = tuple(dict.fromkeys(module for paper in PAPERS for module in paper.imports))
"""The modules that a session must import to run the checks."""


def run_checks(session: Session, *, seed: int, trials: int) -> list[Outcome]:
    """Runs every check, on its edge instances and on up to `trials` random ones."""
    if seed < 0:
        raise ValueError(f"seed must not be negative, but is {seed}")
    if trials < 1:
        raise ValueError(f"trials must be at least 1, not {trials}")
    return [
        replace(check.run(paper.namespace, session, seed=seed, trials=trials), paper=paper.name)
        for paper in PAPERS
        for check in paper.checks
    ]


__all__ = ["DEFAULT_SEED", "DEFAULT_TRIALS", "IMPORTS", "PAPERS", "Outcome", "run_checks"]
