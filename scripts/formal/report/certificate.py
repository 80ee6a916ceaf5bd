"""A certificate as a page, for someone who knows no Lean."""

from collections.abc import Iterator

from formal.certify import Certificate
from formal.report.pages import templates

_ITEMS_SHOWN = 30
_ROWS_SHOWN = 5
_LONGEST_THEOREM = 20_000


def certificate_page(certificate: Certificate, compared: str = "") -> str:
    """One file that needs no other. The caller has had the kernel accept the certificate.

    `compared` says what a comparison with a file of data showed, if there was one.
    """
    page = templates().get_template("certificate.html")
    return page.render(certificate_values(certificate), compared=compared)


def certificate_values(certificate: Certificate) -> dict[str, object]:
    """What the template `accepted.html` shows."""
    lean = certificate.lean()
    return {
        "certificate": certificate,
        "inputs": list(_inputs(certificate.model_dump(mode="json")["inputs"])),
        "lean": lean if len(lean) <= _LONGEST_THEOREM else None,
    }


def _inputs(value: object, name: str = "") -> Iterator[tuple[str, list[list[object]], int]]:
    """Each input's name, the rows of it that are shown, and how many items or rows it has."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _inputs(inner, f"{name} {key}".strip().replace("_", " "))
    elif isinstance(value, list) and value and isinstance(value[0], list):
        yield name, [_shortened(row) for row in value[:_ROWS_SHOWN]], len(value)
    elif isinstance(value, list):
        yield name, [_shortened(value)], len(value)
    elif value is not None:
        yield name, [[value]], 1


def _shortened(items: list[object]) -> list[object]:
    return items if len(items) <= _ITEMS_SHOWN else [*items[:_ITEMS_SHOWN], "…"]
