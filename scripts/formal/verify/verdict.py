"""One run over the library: the audit, the sanity checks, and whether the two agree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from formal.audit import Audit, Verdict, audit
from formal.lean import LeanError, Session, library_root
from formal.lean.lake import OnProgress, no_progress
from formal.sanity import IMPORTS, Outcome, run_checks
from formal.verify.papers import Paper, read_papers


@dataclass(frozen=True)
class Verification:
    """All that a run found."""

    audit: Audit
    outcomes: list[Outcome]
    seed: int
    trials: int
    sanity_error: str | None = None
    """Why the checks could not run, if they could not."""

    @cached_property
    def papers(self) -> list[Paper]:
        """The papers, with the status of each result."""
        return read_papers(self.audit, self.outcomes)

    @cached_property
    def problems(self) -> list[str]:
        """Everything that is wrong, a sentence each."""
        return [*self._audit_problems(), *self._check_problems(), *self._witness_problems()]

    @property
    def passed(self) -> bool:
        """Whether nothing is wrong."""
        return self.audit.verdict == Verdict.CLEAN and not self.problems

    def facts(self) -> dict[str, str]:
        """The evidence in words, under short headings."""
        passed = sum(outcome.passed for outcome in self.outcomes)
        checks = f"{passed} of {len(self.outcomes)} passed, with seed {self.seed}"
        return self.audit.facts() | {"Checks": checks if self.outcomes else "none ran"}

    def _audit_problems(self) -> Iterator[str]:
        if self.audit.verdict == Verdict.BROKEN:
            yield "The library does not compile."
        elif not self.papers:
            yield "The library has no results."
        for error in self.audit.errors:
            yield f"{error.file}:{error.line}: {error.message}"
        for place in self.audit.sorries:
            yield f"{place.file}:{place.line}: sorry"
        for finding in self.audit.declarations:
            yield f"{finding.file}:{finding.line}: {finding.name} {finding.reason}"

    def _check_problems(self) -> Iterator[str]:
        if (graph := self.audit.graph) is None:
            return
        if not self.outcomes:
            yield f"No sanity check ran. {self.sanity_error or ''}".strip()
        for outcome in self.outcomes:
            check = f'The check "{outcome.name}"'
            if not graph.named(outcome.theorem):
                yield f"{check} names {outcome.theorem}, which Lean does not have."
            if not outcome.passed and outcome.violations:
                yield f"{check} of {outcome.theorem} is violated by {outcome.instance}"
            elif not outcome.passed:
                yield f"{check} of {outcome.theorem} rejected nothing."

    def _witness_problems(self) -> Iterator[str]:
        for paper in self.papers:
            for result in [*paper.results, *paper.examples]:
                for name, theorem in result.witnesses.items():
                    if theorem is None:
                        yield (
                            f"{result.file}:{result.line}: {result.name} names the witness {name}, "
                            "which is no public theorem of a Results or Examples module."
                        )


def verify_library(
    seed: int, trials: int, fresh: bool = False, progress: OnProgress = no_progress
) -> Verification:
    """Build and audit the library and, if it compiles, run the sanity checks."""
    result = audit(library_root(), fresh=fresh, progress=progress)
    if result.verdict == Verdict.BROKEN:
        return Verification(result, [], seed, trials)
    progress("Checking", 0, None)
    try:
        with Session(IMPORTS) as session:
            return Verification(result, run_checks(session, seed=seed, trials=trials), seed, trials)
    except LeanError as error:
        return Verification(result, [], seed, trials, str(error))
