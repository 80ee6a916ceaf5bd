"""The papers and their results, as Lean and the run have them."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from formal.audit import Audit, Finding
from formal.audit.graph import Graph
from formal.audit.inspection import Constant, Statement
from formal.sanity import Outcome
from formal.verify.docstring import Docstring, names_in, split_title

_NUMBERED = re.compile(r"(Theorem|Lemma|Corollary|Proposition|Assumption) [\d.]*\d|[^,]*\d[^,]*")
"""A label with a number, less what qualifies it: `Theorem 3` of `Theorem 3 (i)`."""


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
    inherited: list[tuple[str, str]]
    """The departures of the definitions that it rests on, each after its definition's name."""
    refutes: bool
    """Whether it is a counterexample, so that what it proves is that a claim is false."""
    repairs: bool
    """Whether it is the corrected form of a false claim."""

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
    """A folder that has a `Results` or an `Examples` module: a paper, or one part of it."""

    folder: str
    """As a module name, such as `Formal.BestArm`."""
    name: str
    """The folder below the library's, such as `BestArm` or `Wasserstein.Affine`."""
    namespace: str
    """The Lean namespace of its results, which a part shares with its paper."""
    title: str
    introduction: str
    results: list[Result]
    examples: list[Result]
    checks: list[Outcome]

    @property
    def citation(self) -> str:
        """The first paragraph of its introduction, if that names a source by its year."""
        first = self.introduction.partition("\n\n")[0]
        return first if re.search(r"\b(19|20)\d\d\b", first) else ""

    @property
    def is_general(self) -> bool:
        """Whether it is the library's own mathematics, in the library's namespace."""
        return self.namespace.partition(".")[0] == self.folder.partition(".")[0]

    def short(self, name: str) -> str:
        """A Lean name as it is written inside the paper's namespace, with the library's open."""
        library = self.folder.partition(".")[0]
        return name.removeprefix(f"{self.namespace}.").removeprefix(f"{library}.")


@dataclass(frozen=True)
class Group:
    """A paper with all its parts."""

    name: str
    parts: list[Paper]
    numbered: list[Result]
    """The results and examples that go by this paper's numbers, wherever they are proved."""

    @property
    def main(self) -> Paper | None:
        """The part in the group's own folder, if there is one."""
        return next((part for part in self.parts if part.name == self.name), None)

    @property
    def results(self) -> list[Result]:
        """Those of all parts."""
        return [each for part in self.parts for each in part.results]

    @property
    def examples(self) -> list[Result]:
        """Those of all parts."""
        return [each for part in self.parts for each in part.examples]

    @property
    def checks(self) -> list[Outcome]:
        """Those of all parts."""
        return [each for part in self.parts for each in part.checks]

    @property
    def labelled(self) -> dict[str, list[Result]]:
        """By label, what has a fault, and the results that prove something the paper numbers."""
        groups = defaultdict(list)
        for result in self.numbered:
            numbered = _NUMBERED.match(result.doc.label)
            if result.status != "proved":
                groups[numbered[0] if numbered else result.name.rpartition(".")[2]].append(result)
            elif numbered and not result.refutes and result.file.endswith("Results.lean"):
                groups[numbered[0]].append(result)
        return dict(groups)

    @property
    def corrections(self) -> list[Result]:
        """The counterexamples that say which claim of the paper's they refute."""
        return [each for each in [*self.results, *self.examples] if each.doc.printed]

    def is_corrected(self, label: str) -> bool:
        """Whether what the paper prints under this label is false, and was repaired."""
        opens = re.compile(rf"{re.escape(label)}(?!\.?\d)")
        refuted = any(opens.match(each.doc.printed) for each in self.corrections)
        return refuted or any(each.repairs for each in self.labelled[label])

    @property
    def headlines(self) -> list[str]:
        """The labels that the paper numbers as theorems or corollaries."""
        return [label for label in self.labelled if re.match(r"(Theorem|Corollary) \d", label)]


def resolve(
    name: str, inside: str, known: Container[str], opened: Iterable[str] = ()
) -> str | None:
    """The known name that `name` stands for in the docstring of the declaration `inside`."""
    parts = inside.split(".")
    candidates = [".".join([*parts[:depth], name]) for depth in reversed(range(len(parts)))]
    candidates += [f"{namespace}.{name}" for namespace in opened]
    return next((candidate for candidate in candidates if candidate in known), None)


def read_papers(audit: Audit, outcomes: Sequence[Outcome]) -> list[Paper]:
    """The papers of an audited library. One that does not compile has none to show."""
    if (graph := audit.graph) is None:
        return []
    constants = graph.results()
    names = {constant.name for constant in constants}
    repairs = {
        resolve(first, name, names)
        for name in names
        for first in names_in(Docstring.parse(graph.inspection.statements[name].doc).repair)[:1]
    }
    in_module = defaultdict[str, list[Result]](list)
    for constant in constants:
        assert constant.module is not None
        result = _result(audit, graph, constant, names, outcomes, constant.name in repairs)
        in_module[constant.module].append(result)

    papers = []
    for folder in sorted({module.rpartition(".")[0] for module in in_module}):
        name = folder.partition(".")[2] or folder
        title, introduction = split_title(graph.inspection.module_docs.get(f"{folder}.Results", ""))
        results, examples = in_module[f"{folder}.Results"], in_module[f"{folder}.Examples"]
        checks = [outcome for outcome in outcomes if outcome.paper == name]
        namespace = _namespace(each.name for each in results or examples)
        papers.append(
            Paper(folder, name, namespace, title or name, introduction, results, examples, checks)
        )
    return sorted(papers, key=lambda paper: paper.is_general)


def group_papers(papers: Sequence[Paper]) -> list[Group]:
    """Each paper with the parts below its folder. The library's own parts go by top folder."""
    groups = defaultdict[str, list[Paper]](list)
    for paper in papers:
        above = [each.name for each in papers if f"{paper.folder}.".startswith(f"{each.folder}.")]
        name = paper.name.partition(".")[0] if paper.is_general else min(above, key=len)
        groups[name].append(paper)

    def numbered(parts: list[Paper]) -> list[Result]:
        folders = {part.folder for part in parts}
        ordered = [*parts, *(paper for paper in papers if paper.folder not in folders)]
        return [
            each
            for paper in ordered
            for each in [*paper.results, *paper.examples]
            if (each.doc.paper or paper.folder) in folders
        ]

    return [Group(name, parts, numbered(parts)) for name, parts in groups.items()]


def _namespace(names: Iterable[str]) -> str:
    levels = zip(*(name.split(".")[:-1] for name in names), strict=False)
    return ".".join(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def _result(
    audit: Audit,
    graph: Graph,
    constant: Constant,
    names: set[str],
    outcomes: Sequence[Outcome],
    repairs: bool,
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
    opened = [(constant.module or "").partition(".")[0]]
    file, line = graph.location(constant)
    return Result(
        statement=statement,
        doc=doc,
        file=file,
        line=line,
        mentioned=mentioned,
        beneath=[name for name in definitions if name not in mentioned],
        witnesses={name: resolve(name, constant.name, names, opened) for name in doc.witnesses},
        checks=[outcome for outcome in outcomes if outcome.theorem == constant.name],
        gaps=[
            finding
            for finding in audit.declarations
            if (finding.name == constant.written and finding.chain)
            or finding.name == constant.module
        ],
        changed=[name for name in [constant.name, *definitions] if name in changes],
        inherited=[
            (name, departure)
            for name in definitions
            for departure in Docstring.parse(statements[name].doc).departures
        ],
        refutes=doc.label == "Counterexample",
        repairs=repairs,
    )
