"""The parts of a result's docstring, and of its module's."""

import re
from dataclasses import dataclass

_SECTION = re.compile(r"^[ \t]*(Departure|Witness|As printed|Repair|Paper):", re.MULTILINE)


@dataclass(frozen=True)
class Docstring:
    """What the docstring of a result says. All but the witnesses is Markdown."""

    label: str
    """The bold words that it opens with, such as `Theorem 5`."""
    claim: str
    departures: list[str]
    witnesses: list[str]
    printed: str = ""
    """Of a counterexample: the false claim, and where its argument fails."""
    repair: str = ""
    """Of a counterexample: what is true. The first name in it is the corrected result."""
    paper: str = ""
    """The folder of the paper that numbers this result, if it is proved in another."""

    @classmethod
    def parse(cls, text: str) -> "Docstring":
        """Split a docstring at the lines that open with a heading, such as `Departure:`."""
        claim, *rest = _SECTION.split(text.strip())
        sections = list(zip(rest[::2], map(str.strip, rest[1::2]), strict=True))
        label = re.match(r"\*\*(.+?)\*\*", claim, re.DOTALL)
        return cls(
            label=" ".join(label[1].split()).rstrip(".") if label else "",
            claim=claim.strip(),
            departures=[body for heading, body in sections if heading == "Departure"],
            witnesses=[
                name
                for heading, body in sections
                if heading == "Witness"
                for name in names_in(body) or [body]
            ],
            printed=dict(sections).get("As printed", ""),
            repair=dict(sections).get("Repair", ""),
            paper="".join(names_in(dict(sections).get("Paper", ""))),
        )


def names_in(text: str) -> list[str]:
    """What stands in backticks."""
    return re.findall(r"`([^`]+)`", text)


def split_title(module_doc: str) -> tuple[str, str]:
    """The heading that a module's docstring opens with, if it does, and the rest."""
    first, _, rest = module_doc.strip().partition("\n")
    return (first[2:].strip(), rest.strip()) if first.startswith("# ") else ("", module_doc)
