"""One run over the library: the audit, the sanity checks, and whether the two agree."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from typing import Any

from formal.audit import Audit, Settings, Verdict, audit
from formal.audit.cache import Cache
from formal.audit.reference import Contents, read_reference
from formal.certify import Certificate, Rejected, risk
from formal.certify.checking import parse
from formal.lean import LeanError, Session, library_root
from formal.lean.lake import OnProgress, no_progress
from formal.lean.process import cores, in_parallel
from formal.sanity import IMPORTS, Outcome, run_checks
from formal.verify.memory import remembered
from formal.verify.papers import Group, Paper, group_papers, read_papers


@dataclass(frozen=True)
class Verification:
    """All that a run found."""

    audit: Audit
    outcomes: list[Outcome]
    seed: int
    trials: int
    sanity_error: str | None = None
    """Why the checks could not run, if they could not."""
    certificate: Certificate | None = None
    """An example that the kernel accepted."""
    certificate_error: str | None = None
    reference: dict[str, Contents] | None = field(default=None, repr=False)
    """The contents of the modules, if they have been read."""
    fresh: bool = False
    """Whether nothing that an earlier run kept may be used."""

    @cached_property
    def papers(self) -> list[Paper]:
        """The papers, with the status of each result."""
        return read_papers(self.audit, self.outcomes)

    @cached_property
    def groups(self) -> list[Group]:
        """The papers, each with its parts."""
        return group_papers(self.papers)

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
        if self.certificate_error:
            yield f"The example of a certificate failed. {self.certificate_error}"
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
    settings = Settings(require_lock=True)
    result = audit(library_root(), settings=settings, fresh=fresh, progress=progress)
    if (graph := result.graph) is None:
        return Verification(result, [], seed, trials, fresh=fresh)
    store = Cache(result.root, fresh=fresh)
    keys = {name: module.key for name, module in graph.inspection.modules.items()}

    def run() -> list[dict[str, Any]]:
        with Session(IMPORTS) as session:
            return [asdict(each) for each in run_checks(session, seed=seed, trials=trials)]

    def checks() -> tuple[list[Outcome], str | None]:
        inputs = seed, trials, [keys.get(name) for name in IMPORTS]
        try:
            return [Outcome(**each) for each in remembered(store, "checks", inputs, run)], None
        except LeanError as error:
            return [], str(error)

    def example() -> tuple[Certificate | None, str | None]:
        inputs = [keys[name] for name in sorted(keys) if ".Certificate." in name]
        try:
            return parse(remembered(store, "certificate", inputs, _example_certificate)), None
        except (LeanError, Rejected) as error:
            return None, str(error)

    progress("Checking", 0, None)
    read = partial(read_reference, result.root, graph, fresh=fresh)
    found: list[Any] = in_parallel([read, checks, example], cores(), lambda _: None)
    reference, (outcomes, sanity_error), (certificate, error) = found
    return Verification(
        result, outcomes, seed, trials, sanity_error, certificate, error, reference, fresh
    )


def _example_certificate() -> dict[str, Any]:
    return risk(errors=12, total=400).to_json()
