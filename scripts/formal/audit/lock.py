"""`statements.lock`: what each result says, so that nobody can weaken one unnoticed."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import tomli_w

from formal.atomic import write_atomically
from formal.audit.inspection import Statement
from formal.lean import LeanError

LOCK_FILE = "statements.lock"
_VERSION = 2
_BINDER = re.compile(r"[({]([^(){}:]+) :")
_HEADER = """\
# The statement of each result, and every definition of this project that the statements rest on.
# `formal audit` fails if one differs or is gone. `formal audit --update-lock` rewrites this file.
# A proof is shown as ⋯. The fingerprint is a hash of the term as the kernel has it, without proofs.

"""


class LockError(LeanError):
    """The lock cannot be read or written."""


@dataclass(frozen=True)
class Entry:
    """What the lock holds for one name."""

    fingerprint: str
    text: str
    is_bare: bool = False
    """Whether it is from a lock of version 1, whose texts leave out what Lean's printer does."""

    def text_of(self, statement: Statement) -> str:
        """A statement's text, printed as this entry's was."""
        return statement.bare_text if self.is_bare else statement.text


@dataclass(frozen=True)
class LockChange:
    """An entry that no longer holds."""

    name: str
    change: str  # "changed" or "gone"
    diff: str


@dataclass(frozen=True)
class LockComparison:
    """How a project stands to its lock."""

    entry_count: int
    changes: list[LockChange]
    unlocked: list[str]
    """Results that the lock does not have yet."""
    inexact: list[str] = field(default_factory=list)
    """Statements and definitions whose text does not elaborate back to their term."""

    def summary(self) -> str:
        """The comparison in a line."""
        holding = f"{self.entry_count - len(self.changes)} of {self.entry_count} entries hold"
        return f"{holding}; results not locked: {len(self.unlocked)}" if self.unlocked else holding


def read_lock(root: Path) -> dict[str, Entry] | None:
    """The entries of a project's lock, if it has one."""
    path = root / LOCK_FILE
    if not path.exists():
        return None
    advice = "Restore it, or rewrite it with `formal audit --update-lock`."
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if document["version"] not in (1, _VERSION):
            raise LockError(
                f"{path} has version {document['version']!r}, "
                f"and this release of formal reads versions 1 and {_VERSION}."
            )
        tables = document["results"] | document["definitions"]
        return {
            name: Entry(str(table["fingerprint"]), table["text"].strip(), document["version"] == 1)
            for name, table in tables.items()
        }
    except KeyError as error:
        raise LockError(f"{path} lacks the key {error}. {advice}") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise LockError(f"{path} is not a lock file: {error}. {advice}") from error


def write_lock(root: Path, statements: Iterable[Statement]) -> dict[str, Entry]:
    """Replace a project's lock, and give its new entries."""
    ordered = sorted(statements, key=lambda statement: statement.name)
    if not ordered:
        raise LockError(
            "There is nothing to lock: no module named Results or Examples has a public theorem."
        )
    tables: dict[str, dict[str, object]] = {"results": {}, "definitions": {}}
    for statement in ordered:
        section = tables["results" if statement.is_result else "definitions"]
        section[statement.name] = {
            "fingerprint": statement.fingerprint,
            "text": f"{statement.text}\n",
        }
    document = tomli_w.dumps({"version": _VERSION, **tables}, multiline_strings=True)
    write_atomically(root / LOCK_FILE, _HEADER + document)
    return {statement.name: Entry(statement.fingerprint, statement.text) for statement in ordered}


def compare(entries: dict[str, Entry], statements: dict[str, Statement]) -> LockComparison:
    """Which entries differ or are gone, and which results are not locked."""
    changes = []
    for name, entry in entries.items():
        now = statements.get(name)
        if now is None:
            changes.append(LockChange(name, "gone", _diff(entry.text, "")))
        elif (text := entry.text_of(now)) != entry.text and not _only_notation(entry, now):
            changes.append(LockChange(name, "changed", _diff(entry.text, text)))
        elif now.fingerprint != entry.fingerprint:
            hidden = "It reads the same, but an instance, an implicit argument or a type differs."
            hidden += "" if now.text == entry.text else f" In full it is now:\n{now.text}"
            changes.append(LockChange(name, "changed", hidden))
    unlocked = [name for name, each in statements.items() if each.is_result and name not in entries]
    inexact = [name for name, each in statements.items() if not each.reads_back]
    return LockComparison(len(entries), changes, sorted(unlocked), sorted(inexact))


def _only_notation(entry: Entry, now: Statement) -> bool:
    """A bare text does not say what the term is, so only its variables' names are binding."""
    before, after = (
        _BINDER.findall(" ".join(text.split())) for text in (entry.text, now.bare_text)
    )
    return entry.is_bare and entry.fingerprint == now.fingerprint and before == after


def _diff(before: str, after: str) -> str:
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return "\n".join(line for line in lines if not line.startswith("?"))
