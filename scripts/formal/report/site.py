"""Write a verification as a static site that needs no network."""

import shutil
from dataclasses import asdict
from functools import partial
from pathlib import Path
from urllib.parse import quote

from matplotlib import get_data_path

from formal.atomic import write_atomically
from formal.audit.cache import Cache
from formal.audit.reference import read_reference
from formal.report.certificate import certificate_section
from formal.report.dependencies import draw
from formal.report.manual import tactic_sections, without_links
from formal.report.pages import templates
from formal.report.plots import Plot, plot
from formal.report.reference import Reference
from formal.verify import Verification
from formal.verify.docstring import Docstring
from formal.verify.memory import remembered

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
        written = set(marker.read_text(encoding="utf-8").splitlines())
        for path in [path for path in folder.iterdir() if path.name in written]:
            path.unlink()
    elif any(folder.iterdir()):
        raise FileExistsError(f"{folder} holds files that are not a report. Choose another folder.")
    marker.write_text("", encoding="utf-8")
    return folder


def write_site(verification: Verification, folder: Path) -> Path:
    """Write the report, and give the path of its first page."""
    site = _Site(verification)
    files = site.inner_pages()
    first = site.page("index.html")
    folder = claim_folder(folder)
    write_atomically(folder / _MARKER, "\n".join(["index.html", *files, *_FONT_FILES]))
    for name in _FONT_FILES:
        shutil.copyfile(Path(get_data_path(), "fonts", "ttf", name), folder / name)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    write_atomically(folder / "index.html", first)  # last, so that it stands for a whole report
    return folder / "index.html"


class _Site:
    def __init__(self, run: Verification) -> None:
        root, graph, contents = run.audit.root, run.audit.graph, run.reference
        if graph and contents is None:
            contents = read_reference(root, graph, fresh=run.fresh)
        self.run, self.store = run, Cache(root, fresh=run.fresh)
        self.reference = reference = Reference(run, contents or {})
        self.tactics = tactic_sections(root)
        self.templates = templates()
        self.templates.globals.update(run=run, reference=reference, address=reference.address)
        self.templates.filters.update(
            prose=reference.prose,
            phrase=partial(reference.prose, inline=True),
            linked=reference.linked,
            without_links=without_links,
            parsed=Docstring.parse,
        )

    def page(self, template: str, **values: object) -> str:
        return self.templates.get_template(template).render(values)

    def inner_pages(self) -> dict[str, str]:
        """All files but the first page, which also tells what this very run did."""
        run, graph = self.run, self.run.audit.graph
        inputs = [
            (run.seed, run.passed, run.problems, run.outcomes, run.audit.declarations),
            (self.tactics, run.certificate and run.certificate.text()),
            self.reference.modules,
            graph and graph.inspection.statements,
            graph and [module.key for module in graph.inspection.modules.values()],
        ]
        return dict(remembered(self.store, "pages", inputs, self._render))

    def _render(self) -> dict[str, str]:
        run, graph, reference = self.run, self.run.audit.graph, self.reference
        statements = graph.inspection.statements if graph else {}
        definitions = [each for _, each in sorted(statements.items()) if not each.is_result]
        anchors = {name: f"tactics.html#{quote(name)}" for name, _ in self.tactics if name}
        example = run.certificate and certificate_section(run.certificate)
        files = {
            name: self.page(name)
            for name in (
                "style.css",
                "search.js",
                "search.html",
                "modules.html",
                "corrections.html",
            )
        }
        files |= {
            "search-index.js": reference.search_index(anchors),
            "definitions.html": self.page("definitions.html", definitions=definitions),
            "tactics.html": self.page("tactics.html", sections=self.tactics),
            "certificates.html": self.page("certificates.html", example=example),
        }
        faults = {finding.name: finding for finding in run.audit.declarations}
        for name, module in reference.modules.items():
            files[f"module.{name}.html"] = self.page("module.html", module=module, faults=faults)
            files[f"source.{name}.html"] = self.page("source.html", module=module)
        for group in run.groups:
            for paper in group.parts:
                assert graph is not None
                if picture := self._plot(paper.name):
                    files[f"{paper.folder}.svg"] = picture.svg
                    files[f"{paper.folder}.narrow.svg"] = picture.narrow
                proofs = draw(graph, paper, reference)
                files[f"{paper.folder}.html"] = self.page(
                    "paper.html", group=group, paper=paper, plot=picture, dependencies=proofs
                )
        return files

    def _plot(self, paper: str) -> Plot | None:
        def drawn() -> object:
            picture = plot(paper, self.run.seed)
            return picture and asdict(picture)

        found = remembered(self.store, f"{paper}.plot", self.run.seed, drawn)
        return Plot(**found) if found else None
