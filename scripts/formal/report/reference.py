"""The library as a reference: where each name is shown, what uses it, and the search's index."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from markupsafe import Markup, escape

from formal.audit.inspection import Statement
from formal.audit.reference import Contents, Declaration
from formal.report.typeset import markdown
from formal.verify import Verification
from formal.verify.docstring import split_title
from formal.verify.papers import Result, resolve

_IMPORT = re.compile(r"^(?:public )?(?:meta )?import (?:all )?(\S+)", re.MULTILINE)
_DOCSTRING = re.compile(r"\A\s*/--.*?-/\s*", re.DOTALL)


@dataclass(frozen=True)
class ModulePage:
    """A module, with its source."""

    name: str
    file: str
    source: str
    contents: Contents

    @property
    def title(self) -> str:
        """The heading of its docstring."""
        return split_title(self.contents.sections[0][1])[0] if self.contents.sections else ""

    @property
    def folder(self) -> str:
        """Its folder below the library's, to a depth of two."""
        return ".".join(self.name.split(".")[:-1][1:3])

    @property
    def imports(self) -> list[str]:
        """The modules that it imports directly."""
        return list(dict.fromkeys(_IMPORT.findall(self.source)))

    @property
    def items(self) -> list[str | Declaration]:
        """Its prose, less the title, and its declarations, in the source's order."""
        placed: list[tuple[int, str | Declaration]] = [
            (line, text if index else split_title(text)[1])
            for index, (line, text) in enumerate(self.contents.sections)
        ]
        placed += [(each.line, each) for each in self.contents.declarations]
        return [item for _, item in sorted(placed, key=lambda pair: pair[0])]

    def written(self, declaration: Declaration) -> str:
        """A declaration's source, without its docstring."""
        lines = self.source.split("\n")[declaration.line - 1 : declaration.last_line]
        return _DOCSTRING.sub("", "\n".join(lines))


class Reference:
    """All that the pages can link to."""

    def __init__(self, run: Verification, contents: dict[str, Contents]) -> None:
        self._graph = graph = run.audit.graph
        known = graph.inspection.modules if graph else {}
        self.modules = {
            name: ModulePage(
                name,
                known[name].file,
                (run.audit.root / known[name].file).read_text(encoding="utf-8"),
                each,
            )
            for name, each in contents.items()
        }
        self.results: dict[str, Result] = {}
        self.home: dict[str, str] = {}
        """The module of each declaration, field and constructor."""
        self._owners: dict[str, str] = {}
        for module in self.modules.values():
            for each in module.contents.declarations:
                for name in (each.name, *(member for member, _ in each.members)):
                    self.home[name], self._owners[name] = module.name, each.name
        self._addresses = {
            name: f"{self.page(module)}#{quote(name)}" for name, module in self.home.items()
        }
        for paper in run.papers:
            for result in [*paper.results, *paper.examples]:
                self.results[result.name] = result
                self._addresses[result.name] = f"{quote(paper.folder)}.html#{quote(result.name)}"
        self._papers = run.papers
        self._roots = sorted({name.partition(".")[0] for name in self.modules})

    def page(self, module: str, kind: str = "module") -> str:
        """The address of a module's page, or of its `source`."""
        return f"{kind}.{quote(module)}.html"

    def address(self, name: str) -> str | None:
        """Where a declaration is shown: a result on its paper's page, all else on its module's."""
        return self._addresses.get(name)

    def prose(self, text: str, inside: str = "", inline: bool = False) -> Markup:
        """Render a docstring of the declaration `inside`, with its names as links."""

        def link(name: str) -> str | None:
            if found := resolve(name, inside, self._addresses, self._roots):
                return self._addresses[found]
            return self.page(name) if name in self.modules else None

        return markdown(text, link, inline=inline)

    def linked(self, printed: Declaration | Statement) -> Markup:
        """A declaration's text, with each of the library's names and notations a link."""
        text, parts, done = printed.text, [], 0
        for start, end, name in printed.links:
            shown = text[start:end].strip()
            if (address := self.address(name)) and shown:
                start = text.index(shown, start)
                link = Markup('<a href="{}">{}</a>').format(address, shown)
                parts += [escape(text[done:start]), link]
                done = start + len(shown)
        return Markup().join([*parts, text[done:]])

    @cached_property
    def users(self) -> dict[str, list[str]]:
        """The public declarations whose statement, body or proof uses each. Results come first."""
        graph, found = self._graph, defaultdict[str, set[str]](set)
        assert graph is not None
        for constant in graph.own:
            if user := self._owners.get(graph.declaration(constant).name):
                for used in filter(None, map(self._owners.get, constant.uses)):
                    found[used].add(user)
        return {
            used: sorted(users - {used}, key=lambda name: (name not in self.results, name))
            for used, users in found.items()
        }

    def search_index(self, tactics: dict[str, str]) -> str:
        """A script that defines the rows to search: name, kind, module, text, words, address.

        It also gives the title and the authors of each result's paper, by which it is found too.
        """
        rows = [(name, "tactic", "", "", "", address) for name, address in tactics.items()]
        sources = {}
        for paper in self._papers:
            page = f"{quote(paper.folder)}.html"
            rows.append((paper.title, "paper", "", "", paper.introduction, page))
            sources[f"{paper.folder}.Results"] = f"{paper.title} {paper.citation}"
        for name, module in self.modules.items():
            rows.append((name, "module", name, "", module.title, self.page(name)))
            for each in module.contents.declarations:
                text, address = each.text or module.written(each), self._addresses
                rows.append((each.name, each.kind, name, text, each.doc, address[each.name]))
                rows += [(one, "member", name, "", doc, address[one]) for one, doc in each.members]
        found = json.dumps([rows, sources], ensure_ascii=False)
        return f"const [INDEX, SOURCES] = {found};\n"
