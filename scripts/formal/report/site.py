"""Write a verification as a static site that needs no network and no scripts."""

import shutil
from functools import partial
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from matplotlib import get_data_path

from formal.atomic import write_atomically
from formal.report.dependencies import draw
from formal.report.plots import plot
from formal.report.typeset import markdown
from formal.verify import Verification
from formal.verify.papers import resolve

_MARKER = ".formal-report"
# For symbols of Lean's that a machine's own fonts may lack, such as the dot product's.
_FONT_FILES = ("STIXGeneral.ttf", "LICENSE_STIX")


def claim_folder(folder: Path) -> Path:
    """Make a folder ready for a report: a new one, an empty one, or that of an earlier report.

    The earlier report is removed, so that a run that stops short leaves no stale verdict.
    """
    folder = folder.absolute()
    folder.mkdir(parents=True, exist_ok=True)
    marker = folder / _MARKER
    if marker.exists():
        written = marker.read_text(encoding="utf-8").splitlines()
        for path in [path for path in folder.iterdir() if path.name in written]:
            path.unlink()
    elif any(folder.iterdir()):
        raise FileExistsError(f"{folder} holds files that are not a report. Choose another folder.")
    marker.write_text("", encoding="utf-8")
    return folder


def write_site(verification: Verification, folder: Path) -> Path:
    """Write the report, and give the path of its first page."""
    files = _render(verification)
    folder = claim_folder(folder)
    write_atomically(folder / _MARKER, "\n".join([*files, *_FONT_FILES]))
    for name in _FONT_FILES:
        shutil.copyfile(Path(get_data_path(), "fonts", "ttf", name), folder / name)
    for name, text in files.items():
        write_atomically(folder / name, text)
    return folder / "index.html"


def _render(verification: Verification) -> dict[str, str]:
    graph = verification.audit.graph
    statements = graph.inspection.statements if graph else {}
    definitions = [each for _, each in sorted(statements.items()) if not each.is_result]
    addresses = {each.name: f"definitions.html#{quote(each.name)}" for each in definitions}
    for paper in verification.papers:
        for result in [*paper.results, *paper.examples]:
            addresses[result.name] = f"{quote(paper.folder)}.html#{quote(result.name)}"

    def prose(text: str, inside: str = "", inline: bool = False) -> Markup:
        def link(name: str) -> str | None:
            return addresses.get(resolve(name, inside, addresses) or "")

        return markdown(text, link, inline=inline)

    templates = Environment(
        loader=PackageLoader("formal.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(run=verification, address=addresses.get)
    templates.filters.update(prose=prose, phrase=partial(prose, inline=True))

    def page(template: str, **values: object) -> str:
        return templates.get_template(template).render(values)

    files = {"style.css": page("style.css")}
    places = {}
    if graph:
        places = {each.name: graph.location(graph.named(each.name)[0]) for each in definitions}
        for paper in verification.papers:
            if picture := plot(paper.name, verification.seed):
                files[f"{paper.folder}.svg"] = picture.svg
            proofs = draw(graph, paper, addresses.get)
            files[f"{paper.folder}.html"] = page(
                "paper.html", paper=paper, plot=picture, dependencies=proofs
            )
    files["definitions.html"] = page("definitions.html", definitions=definitions, places=places)
    return files | {"index.html": page("index.html")}
