"""The baseline: the gaps that a project knows of, so that only new ones fail its audit."""

from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import tomli_w

from formal.atomic import write_atomically
from formal.audit.findings import BaselineComparison, Finding
from formal.audit.settings import SettingsError, read_toml

BASELINE_FILE = "formal-baseline.toml"
_VERSION = 2
_HEADER = """\
# The declarations that are known to rest on a gap. `formal audit` fails on any other, and on one
# of these with a further gap or another statement. `statement` is a hash of what it states.
# `formal audit --update-baseline` rewrites this file.

"""


@dataclass(frozen=True, order=True)
class Known:
    """A declaration and its gaps. It has no line, so that edits around it change nothing."""

    file: str
    name: str
    gaps: tuple[str, ...]
    sorries: int
    statement: str
    """Empty in a baseline of version 1, which excuses a name whatever it states."""

    @classmethod
    def of(cls, finding: Finding) -> "Known":
        """The entry that would record a finding."""
        gaps = tuple(sorted(finding.gaps))
        return cls(finding.file, finding.name, gaps, finding.sorry_count, finding.statement)

    def covers(self, other: "Known") -> bool:
        """Whether the same declaration, in another state, is no worse."""
        is_smaller = set(other.gaps) <= set(self.gaps) and other.sorries <= self.sorries
        return is_smaller and other.statement == self.statement


def read_baseline(path: Path) -> list[Known]:
    """The entries of a baseline."""
    advice = "Write it with `formal audit --update-baseline`."
    if not path.is_file():
        raise SettingsError(f"The baseline {path} is no file. {advice}")
    document = read_toml(path)
    version = document.get("version")
    if version not in (1, _VERSION) or document.keys() - {"version", "known"}:
        raise SettingsError(f"{path} is not a baseline of version 1 or {_VERSION}. {advice}")
    tables = document.get("known", [])
    entries = []
    for table in tables if isinstance(tables, list) else [tables]:
        match table:
            case {"file": str(file), "name": str(name), "gaps": list(gaps), "sorries": int(count)}:
                statement = "" if version == 1 else table.get("statement")
                if version != 1 and not (statement and isinstance(statement, str)):
                    raise SettingsError(
                        f"{path}: the entry for {name} has no `statement`. {advice}"
                    )
                entries.append(
                    Known(file, name, tuple(sorted(map(str, gaps))), count, statement or "")
                )
            case _:
                raise SettingsError(
                    f"{path}: an entry needs `file`, `name`, the list `gaps` and the number "
                    f"`sorries`, and one is {table}. {advice}"
                )
    return entries


def write_baseline(path: Path, findings: list[Finding]) -> list[Known]:
    """Replace a baseline, and give its new entries."""
    entries = sorted(Known.of(finding) for finding in findings if finding.can_be_known)
    document = tomli_w.dumps({"version": _VERSION, "known": list(map(asdict, entries))})
    write_atomically(path, _HEADER + document)
    return entries


def compare_baseline(entries: list[Known], findings: list[Finding]) -> BaselineComparison:
    """Each entry excuses one finding, since all the examples of a file share a name."""
    spare = defaultdict[tuple[str, str], list[Known]](list)
    for entry in entries:
        spare[entry.file, entry.name].append(entry)
    if not any(entry.statement for entry in entries):
        findings = [replace(finding, statement="") for finding in findings]
    new = findings
    for fits in (Known.__eq__, Known.covers):
        pending, new = new, []
        for finding in pending:
            rivals = spare[finding.file, finding.name]
            fitting = [entry for entry in rivals if fits(entry, Known.of(finding))]
            if fitting and finding.can_be_known:
                rivals.remove(fitting[0])
            else:
                new.append(finding)
    new = [_explained(finding, spare[finding.file, finding.name]) for finding in new]
    worse = {(finding.file, finding.name) for finding in new}
    fixed = [entry.name for key, left in spare.items() if key not in worse for entry in left]
    return BaselineComparison(len(findings) - len(new), new, sorted(fixed))


def _explained(finding: Finding, rivals: list[Known]) -> Finding:
    """Say so if the baseline has the name, but for another statement."""
    if not (finding.can_be_known and rivals) or finding.statement in {r.statement for r in rivals}:
        return finding
    return replace(finding, reason=f"{finding.reason}, and its statement is not the baseline's")
