"""The parts of a result's docstring, and of its module's."""

import re
from dataclasses import dataclass

_SECTION = re.compile(r"^[ \t]*(Departure|Witness):", re.MULTILINE)


@dataclass(frozen=True)
class Docstring:
    """What the docstring of a result says. All but the witnesses is Markdown."""

    label: str
    """The bold words that it opens with, such as `Theorem 5`."""
    claim: str
    departures: list[str]
    witnesses: list[str]

    @classmethod
    def parse(cls, text: str) -> "Docstring":
        """Split a docstring at the lines that open with `Departure:` or `Witness:`."""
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
                for name in re.findall(r"`([^`]+)`", body) or [body]
            ],
        )


def split_title(module_doc: str) -> tuple[str, str]:
    """The heading that a module's docstring opens with, if it does, and the rest."""
    first, _, rest = module_doc.strip().partition("\n")
    return (first[2:].strip(), rest.strip()) if first.startswith("# ") else ("", module_doc)
