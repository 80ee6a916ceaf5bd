"""The papers and their results, as Lean and the run have them."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass

from formal.audit import Audit, Finding
from formal.audit.graph import Graph
from formal.audit.inspection import Constant, Statement
from formal.sanity import Outcome
from formal.verify.docstring import Docstring, split_title


@dataclass(frozen=True)
class Result:
    """A public theorem of a `Results` or `Examples` module."""

    statement: Statement
    doc: Docstring
    file: str
    line: int
    mentioned: list[str]
    """The project's definitions that show in the statement, the paper's own first."""
    beneath: list[str]
    """All the others that it rests on, the nearest first."""
    witnesses: dict[str, str | None]
    """The theorem that each name in the docstring stands for, if there is one."""
    checks: list[Outcome]
    gaps: list[Finding]
    changed: list[str]
    """Of the statement and its definitions, those that differ from the lock."""

    @property
    def name(self) -> str:
        """The full Lean name."""
        return self.statement.name

    @property
    def proved(self) -> bool:
        """Whether the statement that was locked is proved."""
        return not self.gaps and not self.changed

    @property
    def status(self) -> str:
        """`proved`, or the gravest thing that is wrong."""
        faults = {
            "not proved": bool(self.gaps),
            "statement changed": bool(self.changed),
            "check failed": not all(check.passed for check in self.checks),
            "witness missing": None in self.witnesses.values(),
        }
        return next((fault for fault, found in faults.items() if found), "proved")


@dataclass(frozen=True)
class Paper:
    """A folder of the library that has a `Results` or an `Examples` module."""

    folder: str
    """As a module name, such as `Formal.BestArm`."""
    name: str
    """Its Lean namespace, such as `BestArm`."""
    title: str
    introduction: str
    results: list[Result]
    examples: list[Result]
    checks: list[Outcome]

    @property
    def labelled(self) -> dict[str, list[Result]]:
        """By label, the results that the paper numbers and those that have a fault."""
        groups = defaultdict(list)
        for result in self.results:
            if re.search(r"\d", result.doc.label) or result.status != "proved":
                groups[result.doc.label or self.short(result.name)].append(result)
        return dict(groups)

    @property
    def headlines(self) -> list[str]:
        """The labels that the paper numbers as theorems or corollaries."""
        found = (re.match(r"(Theorem|Corollary) [\d.]*\d", label) for label in self.labelled)
        return list(dict.fromkeys(match[0] for match in found if match))

    def short(self, name: str) -> str:
        """A Lean name as it is written inside the paper's namespace, with the library's open."""
        library = self.folder.partition(".")[0]
        return name.removeprefix(f"{self.name}.").removeprefix(f"{library}.")


def resolve(name: str, inside: str, known: Container[str]) -> str | None:
    """The known name that `name` stands for in the docstring of the declaration `inside`."""
    parts = inside.split(".")
    candidates = (".".join([*parts[:depth], name]) for depth in reversed(range(len(parts))))
    return next((candidate for candidate in candidates if candidate in known), None)


def read_papers(audit: Audit, outcomes: Sequence[Outcome]) -> list[Paper]:
    """The papers of an audited library. One that does not compile has none to show."""
    if (graph := audit.graph) is None:
        return []
    constants = graph.results()
    names = {constant.name for constant in constants}
    in_module = defaultdict[str, list[Result]](list)
    for constant in constants:
        assert constant.module is not None
        in_module[constant.module].append(_result(audit, graph, constant, names, outcomes))

    papers = []
    for folder in sorted({module.rpartition(".")[0] for module in in_module}):
        name = folder.partition(".")[2] or folder
        title, introduction = split_title(graph.inspection.module_docs.get(f"{folder}.Results", ""))
        results, examples = in_module[f"{folder}.Results"], in_module[f"{folder}.Examples"]
        checks = [outcome for outcome in outcomes if outcome.paper == name]
        papers.append(Paper(folder, name, title or name, introduction, results, examples, checks))
    return sorted(papers, key=lambda paper: paper.name == "Foundation")  # the papers come first


def _result(
    audit: Audit, graph: Graph, constant: Constant, names: set[str], outcomes: Sequence[Outcome]
) -> Result:
    statements = graph.inspection.statements
    statement = statements[constant.name]
    doc = Docstring.parse(statement.doc)
    definitions = list(statement.uses)
    for name in definitions:  # grows as it is read
        definitions += [used for used in statements[name].uses if used not in definitions]
    root = constant.name.partition(".")[0]
    mentioned = sorted(
        (name for name in statement.uses if not statements[name].text.startswith("instance")),
        key=lambda name: not name.startswith(f"{root}."),
    )
    changes = {change.name for change in audit.lock.changes} if audit.lock else set()
    file, line = graph.location(constant)
    return Result(
        statement=statement,
        doc=doc,
        file=file,
        line=line,
        mentioned=mentioned,
        beneath=[name for name in definitions if name not in mentioned],
        witnesses={name: resolve(name, constant.name, names) for name in doc.witnesses},
        checks=[outcome for outcome in outcomes if outcome.theorem == constant.name],
        gaps=[
            finding
            for finding in audit.declarations
            if (finding.name == constant.written and finding.chain)
            or finding.name == constant.module
        ],
        changed=[name for name in [constant.name, *definitions] if name in changes],
    )
