"""What every kind of certificate is: inputs, results, the words for them, and a Lean text."""

import json
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import PrivateAttr, model_validator

from formal.atomic import write_atomically
from formal.certify.source import Cells, Data, Features, Source
from formal.certify.terms import PREAMBLE, THEOREM
from formal.certify.words import Assumption, Line, Status, named
from formal.data.errors import InputError
from formal.data.record import Number, Record

VERSION = 2
WORDS = ("claim", "assumes", "notes", "theorem")
"""The fields of the JSON that are for people. `check` writes them anew, and compares."""


class Certificate(Record):
    """A claim about some inputs. `formal.certify.check` has the kernel decide it.

    A kind subclasses it, with `inputs: Inputs`, its results, and `choices` if its search makes any.
    The first line of its docstring is its command's help. Its stored words are part of the format:
    once released, they change only with a migration that still knows the old ones.
    """

    class Options(Record):
        """What the user gives. Each field that has an `Option` is an option of the command."""

    class Inputs(Options):
        """All that the claim is about: the options, and what `summarise` makes of the rows."""

    version: Literal[2] = 2
    kind: str
    inputs: Record
    data: Data | None = None
    """None if it was not made from rows."""

    columns: ClassVar[tuple[str, ...]] = ()
    """The roles of the columns that it reads."""
    optional_columns: ClassVar[tuple[str, ...]] = ()

    _cells: Cells | None = PrivateAttr(None)
    _comparisons: list[str] = PrivateAttr(default_factory=list)

    @model_validator(mode="after")
    def _roles(self) -> Self:
        if self.data is not None:
            roles, known = self.data.columns.keys(), {*self.columns, *self.optional_columns}
            if not (known >= roles >= {*self.columns, *self.data.classes} and self.columns):
                raise InputError(f"data must be of the columns {', '.join(sorted(known))}")
        return self

    # What a kind provides.

    @classmethod
    def features(cls, options: Any) -> Features:
        """Which further columns it reads, as the features of a model."""
        return False

    @classmethod
    def summarise(cls, options: Any, source: Source) -> Mapping[str, object]:
        """The fields of `Inputs` that follow from the rows.

        This is trusted, and `check` repeats it. It refuses rows that plainly contradict what the
        claim assumes.
        """
        return {}

    @classmethod
    def adopt(cls, inputs: dict[str, Any], source: Source, estimator: Any, x: object) -> None:
        """Complete the inputs from a fitted estimator, or refuse one that they do not describe."""

    @classmethod
    @abstractmethod
    def search(cls, inputs: Any, cells: Cells) -> Mapping[str, object]:
        """The results, and the `choices` that the checker needs. Nothing here is trusted."""

    @abstractmethod
    def lean_declarations(self) -> str:
        """The Lean text between the header and the end, from numbers alone and with no search.

        It declares `THEOREM`. `Formal`, `Formal.Certificate` and `ℝ` are in scope. A line
        `#print "step"` after each costly theorem moves the progress bar.
        """

    @abstractmethod
    def claim(self) -> str:
        """Exactly what is proved, in words. It quotes a user's text with `repr`, if at all."""

    @abstractmethod
    def assumptions(self) -> list[Assumption]:
        """What the claim needs of the world."""

    @abstractmethod
    def notes(self) -> list[str]:
        """How not to misread the claim."""

    @abstractmethod
    def headline(self) -> str:
        """The finding in everyday words, rounded outward, with a user's text through `named`."""

    @abstractmethod
    def lines(self) -> list[Line]:
        """The table and the plot."""

    def status(self) -> Status:
        """What sort of result it is."""
        return "shown"

    @property
    def about_rows(self) -> bool:
        """Whether the kernel reads the rows themselves, so that checking needs them."""
        return False

    def discrepancies(self) -> list[str]:
        """The stored fields that are not what follows from the claim, which `check` rejects."""
        return []

    def bounds(self) -> Mapping[str, object]:
        """The results by name, so that a rejection can say which of them is at fault."""
        skipped = {"version", "kind", "inputs", "data", "choices"}
        return self.model_dump(mode="json", exclude=skipped)

    # What follows from that.

    @classmethod
    def found(cls, inputs: Record, source: Source | None) -> Self:
        """The certificate that the search finds. Nothing has checked it yet."""
        cells, data = (source.cells, source.data()) if source else (None, None)
        return cls.of(inputs=inputs, data=data, **cls.search(inputs, cells or {})).holding(cells)

    def holding(self, cells: Cells | None, comparisons: list[str] | None = None) -> Self:
        """The same with its rows in memory, and with what was compared. Neither is saved."""
        copy = self.model_copy()
        copy._cells, copy._comparisons = cells, comparisons or []
        return copy

    @property
    def cells(self) -> Cells:
        """The rows that it was made from or checked against."""
        if self._cells is None:
            raise InputError(f"The rows of this {self.kind} certificate are not at hand.")
        return self._cells

    @property
    def has_cells(self) -> bool:
        """Whether `cells` are at hand."""
        return self._cells is not None

    @property
    def met(self) -> bool:
        """Whether the proved bounds show all that was required."""
        return self.status() != "unmet"

    @property
    def theorem(self) -> str:
        """The library's theorem that turns the kernel's computation into the claim."""
        return f"Formal.Certificate.{self.kind.title().replace('-', '')}.sound"

    @property
    def modules(self) -> list[str]:
        """The Lean modules that the Lean text imports."""
        return [self.theorem.replace(".sound", ".Results")]

    def assumes(self) -> list[str]:
        """The assumptions, as the file stores them."""
        return [each.text for each in self.assumptions()]

    def provenance(self) -> list[str]:
        """Which rows, columns and classes it is about, and what they were compared with."""
        if (data := self.data) is None:
            return self._comparisons
        columns = [f"{role} {name!r}" for role, name in data.columns.items() if name is not None]
        if names := getattr(getattr(self.inputs, "model", None), "features", None):
            columns.append(f"features {', '.join(map(repr, names))}")
        where = f", in the columns {'; '.join(columns)}" if columns else ""
        classes = [
            f"The {role} column holds {', '.join(map(named, each))}."
            for role, each in data.classes.items()
        ]
        return [" ".join([f"It is about {data.rows:,} rows{where}.", *classes]), *self._comparisons]

    def words(self) -> dict[str, Any]:
        """The values of `WORDS`."""
        values = self.claim(), self.assumes(), self.notes(), self.theorem
        return dict(zip(WORDS, values, strict=True))

    def to_json(self, *, with_rows: bool = False) -> dict[str, Any]:
        """The certificate as JSON data. It holds no row unless it is asked to."""
        fields = self.model_dump(mode="json")
        head = {name: fields.pop(name) for name in ("version", "kind")}
        tail = {name: fields.pop(name) for name in ("inputs", "data", "choices") if name in fields}
        return head | self.words() | fields | tail | ({"rows": self.cells} if with_rows else {})

    def text(self, *, with_rows: bool = False) -> str:
        """The certificate as JSON text."""
        return f"{_layout(self.to_json(with_rows=with_rows))}\n"

    def save(self, path: Path | str, *, with_rows: bool = False) -> None:
        """Write the certificate. With its rows, a new file can be read by its owner alone."""
        write_atomically(Path(path), self.text(with_rows=with_rows), private=with_rows)

    def lean(self) -> str:
        """A Lean file that proves the claim, and compiles against the library alone."""
        return (
            "".join(f"import {module}\n" for module in self.modules)
            + f"\n{PREAMBLE}\n{self.lean_declarations().strip()}\n\n#print axioms {THEOREM}\n"
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Certificate) and self.model_dump() == other.model_dump()

    def __str__(self) -> str:
        parts = [
            self.headline(),
            *(
                f"  {each.section}, {each.name}: {each.cells()[1] or each.cells()[0]}"
                for each in self.lines()
            ),
            *(f"Assumes: {each}" for each in self.assumes()),
            *(f"Note: {each}" for each in self.notes()),
            *self.provenance(),
            f"Claim: {self.claim()}",
        ]
        return "\n".join(parts)

    def __repr__(self) -> str:
        return f"<{self.kind} certificate: {self.headline()}>"

    def _repr_html_(self) -> str:
        """The page, in a notebook."""
        from formal.report.certificate import certificate_section

        return certificate_section(self)


class Bounded(Certificate):
    """A certificate whose result is one interval."""

    lower: Number
    upper: Number


def _layout(value: object, indent: str = "") -> str:
    """JSON with a line for each field, sentence or record, and one for a list of numbers."""
    inner = f"{indent}  "
    if isinstance(value, dict) and value:
        lines = [f"{json.dumps(key)}: {_layout(each, inner)}" for key, each in value.items()]
        return f"{{\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and " " in str(value[0]):
        return f"[\n{inner}" + f",\n{inner}".join(map(json.dumps, value)) + f"\n{indent}]"
    return json.dumps(value)
