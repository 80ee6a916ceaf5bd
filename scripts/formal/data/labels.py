"""Columns as labels: which spellings are one label, and which cells are no label at all."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

from formal.data.column import Column
from formal.data.decimals import DECIMAL, canonical
from formal.data.errors import InputError, listing, shown

_INTEGER = re.compile(r"\+?(-?[1-9][0-9]*)(?:\.0+|,00?)?|[+-]?(0)(?:[.,]0+)?")
_TRUTH = {"true": "1", "false": "0"}
_NULL = re.compile(
    r"None|#[A-Z/0-9_¡¿ ]+[!?]|#{3,}|Err:[0-9]+|\\N"
    r"|(?i:[+-]?nan|[+-]?inf|#?n/?[av]|#n/[bd]|<na>|nat|\(?null\)?|<nil>|undefined|-?1\.#ind)"
    r"|[?.–—-]+"
)
_NULL_AMONG_NUMBERS = re.compile(r"(?i:none|nil|missing|\(blank\))")


def key(label: str) -> str:
    """What the spellings of one label share. `1`, `1.0` and `True` are one, and no others are."""
    text = unicodedata.normalize("NFC", label).strip()
    integer = _INTEGER.fullmatch(text.replace("\N{MINUS SIGN}", "-"))
    return integer[1] or "0" if integer else _TRUTH.get(text.casefold(), text)


def likeness(label: str) -> str:
    """What spellings share that may be one label or two, such as `038` and `38`."""
    text = " ".join(unicodedata.normalize("NFKC", key(label)).split())
    text = "".join(filter(str.isprintable, text))
    with suppress(UnicodeError):  # UTF-8 that was read as Windows-1252
        text = key(label).encode("cp1252").decode() if not label.isascii() else text
    with suppress(InputError):
        return canonical(text.replace(",", "."))
    return text.casefold().removesuffix(".")


def settle(label: str) -> str:
    """The end of a message that refuses a label."""
    return f"If it is a label of its own, give --literal {shown(label)}."


def labels(columns: Sequence[Column], literal: Collection[str] = ()) -> list[list[str]]:
    """Columns that share their labels. Each label is spelt as in the first column that has it."""
    keys = [{cell: key(cell) for cell in sorted(set(each.cells))} for each in columns]
    spelling: dict[str, str] = {}
    alike: dict[str, str] = {}
    kept = set(map(key, literal)) | {"-" for found in keys if "+" in found}
    for column, found in zip(columns, keys, strict=True):
        words = {each for each in found.values() if not DECIMAL.fullmatch(each)}
        numeric = len(words) < len(found) and all(map(_NULL_AMONG_NUMBERS.fullmatch, words))
        for cell, name in found.items():
            if not name:
                raise column.refuse(cell, "the label is missing.")
            spelling.setdefault(name, unicodedata.normalize("NFC", cell).strip())
            other = alike.setdefault(likeness(name), name)
            if name in kept or other in kept:
                continue
            if _NULL.fullmatch(name) or (numeric and _NULL_AMONG_NUMBERS.fullmatch(name)):
                cause = f"{shown(name)} marks a missing value or an error."
                raise column.refuse(cell, f"{cause} {settle(name)}")
            if other != name:
                cause = f"{shown(name)} and {shown(other)} may be one label or two."
                raise column.refuse(cell, f"{cause} Spell them alike. {settle(name)}")
    return [
        [spelling[found[cell]] for cell in column.cells]
        for column, found in zip(columns, keys, strict=True)
    ]


def require_predictions(
    truth: Sequence[str], guesses: Sequence[str], literal: Collection[str] = ()
) -> None:
    """Refuse predictions that are scores, that are coded otherwise, or that hold a header."""
    known, guessed, kept = set(map(key, {*truth})), set(map(key, {*guesses})), {*map(key, literal)}
    if not (unknown := sorted(guessed - known - kept)):
        return
    numerals = [each for each in unknown if DECIMAL.fullmatch(likeness(each.rstrip("% ")))]
    scores = len(numerals) > len(known) or not all(map(_INTEGER.fullmatch, numerals))
    if scores or _recoded(known, guessed):
        raise InputError(
            f"The predictions hold {listing(unknown)}, and the labels are {listing(sorted(known))}"
            f". Give predicted labels, not scores, coded as the labels are. {settle(unknown[0])}"
        )
    pairs = set(zip(truth, guesses, strict=True))
    partners = Counter(label for pair in pairs for label in pair)
    lone = [(a, b) for a, b in pairs if partners[a] == partners[b] == 1]
    if len(lone) == len(unknown) == 1 < len(pairs) and not numerals:
        cause = f"The row {listing(lone[0])} is like no other, so it may be a second header."
        raise InputError(f"{cause} {settle(lone[0][1])}")


def _recoded(known: set[str], guessed: set[str]) -> bool:
    """Whether two sets of labels share none, are 0/1 against -1/1, or are out by one."""
    if not known & guessed and len(known | guessed) > 2:
        return True
    if not all(map(_INTEGER.fullmatch, known | guessed)):
        return False
    a, b = sorted(map(int, known)), sorted(map(int, guessed))
    shifted = len(a) > 1 and any(set(b) <= {each + step for each in a} for step in (-1, 1))
    return shifted or (a, b) in (([0, 1], [-1, 1]), ([-1, 1], [0, 1]))
