"""What every kind of certificate is: numbers, the words that follow from them, and a Lean text."""

import json
import textwrap
from abc import abstractmethod
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from formal.atomic import write_atomically
from formal.certify.errors import InputError
from formal.certify.numbers import Number

VERSION = 1
THEOREM = "certificate"
"""The name of the last theorem in the Lean text."""
_COLUMN_ROLES = ("label", "prediction", "features", "arm", "reward")


class Record(BaseModel):
    """A part of a certificate."""

    model_config = ConfigDict(frozen=True)

    @classmethod
    def of(cls, **fields: object) -> Self:
        """Make one, or raise `InputError` with the first field that is wrong."""
        return cls.read(fields)

    @classmethod
    def read(cls, fields: object) -> Self:
        """`of`, for parsed JSON."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors(include_url=False, include_input=False)[0]
            place = ".".join(map(str, first["loc"]))
            cause = first["msg"].removeprefix("Value error, ")
            raise InputError(f"{place}: {cause}" if place else cause) from None


class Certificate(Record):
    """A claim about some inputs. `formal.certify.check` has the kernel decide it.

    A kind adds `inputs`. Its words are computed from the numbers, and never read from a file.
    """

    version: Literal[1] = 1
    kind: str
    lower: Number
    upper: Number

    folder: ClassVar[str]
    """Its Lean folder and namespace, below `Formal.Certificate`."""

    @abstractmethod
    def claim(self) -> str:
        """What is proved, in plain words. It quotes a user's text with `repr`, if at all."""

    @abstractmethod
    def assumes(self) -> list[str]:
        """What the claim needs of the world, which no program can check."""

    @abstractmethod
    def notes(self) -> list[str]:
        """How not to misread the claim, and whether it is empty of content."""

    @abstractmethod
    def lean_declarations(self) -> str:
        """The Lean text between the header and the end, from numbers alone.

        It declares `THEOREM`. `Formal`, `Formal.Certificate` and `ℝ` are in scope. A line
        `#print "step"` after each costly theorem moves the progress bar.
        """

    def compare(self, data: Path) -> None:
        """Raise `Rejected` unless the file holds the data that the claim is about."""
        raise InputError(f"This {self.kind} certificate was made from no file, so omit --data.")

    def columns(self) -> dict[str, list[str]]:
        """By their role, the names of the columns that `compare` reads."""
        inputs = getattr(self, "inputs", None)
        named = {role: getattr(inputs, role, None) for role in _COLUMN_ROLES}
        return {role: [v] if isinstance(v, str) else v for role, v in named.items() if v}

    @property
    def module(self) -> str:
        """The one Lean module that the Lean text imports."""
        return f"Formal.Certificate.{self.folder}.Results"

    @property
    def theorem(self) -> str:
        """The library's theorem that turns the kernel's computation into the claim."""
        return f"Formal.Certificate.{self.folder}.sound"

    def words(self) -> dict[str, Any]:
        """The fields of the JSON that are for people."""
        return {
            "claim": self.claim(),
            "assumes": self.assumes(),
            "notes": self.notes(),
            "theorem": self.theorem,
        }

    def to_json(self) -> dict[str, Any]:
        """The certificate as JSON data."""
        fields = self.model_dump(mode="json")
        head = {name: fields[name] for name in ("version", "kind", "lower", "upper")}
        return head | self.words() | fields

    def text(self) -> str:
        """The certificate as JSON text, with a line for each row of data."""
        return f"{_layout(self.to_json())}\n"

    def save(self, path: Path | str) -> None:
        """Write the certificate, so that a reader finds the old file or the whole new one."""
        write_atomically(Path(path), self.text())

    def lean(self) -> str:
        """A Lean file that proves the claim, and compiles against the library alone."""
        return (
            f"import {self.module}\n\nopen Formal Formal.Certificate\n\n"
            "variable (ℝ : Type) [Reals ℝ]\n\n"
            f"{self.lean_declarations().strip()}\n\n#print axioms {THEOREM}\n"
        )

    def __str__(self) -> str:
        parts = [
            self.claim(),
            *(f"Assumes: {each}" for each in self.assumes()),
            *(f"Note: {each}" for each in self.notes()),
        ]
        return "\n".join(parts)

    def __repr__(self) -> str:
        return f"<{self.kind} certificate [{self.lower}, {self.upper}]>"


def docstring(text: str) -> str:
    """A Lean docstring, for a sentence that holds no text of the user's."""
    return textwrap.fill(f"/-- {text} -/", 100)


def _layout(value: object, indent: str = "") -> str:
    inner = f"{indent}  "
    if isinstance(value, dict) and value:
        lines = [f"{json.dumps(key)}: {_layout(each, inner)}" for key, each in value.items()]
        return f"{{\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and (isinstance(value[0], list) or " " in str(value[0])):
        return f"[\n{inner}" + f",\n{inner}".join(map(json.dumps, value)) + f"\n{indent}]"
    return json.dumps(value)
