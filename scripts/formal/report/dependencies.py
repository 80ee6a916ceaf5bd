"""A paper's dependency graph, read from its proofs."""

import html
import os
import tempfile

import networkx as nx
from markupsafe import Markup
from pygraphviz import AGraph

from formal.audit.graph import Graph, search
from formal.audit.inspection import Constant
from formal.report.reference import Reference
from formal.verify.papers import Paper

_FONT = {"fontname": "Helvetica,Arial,sans-serif", "fontsize": 10}
_PROVED, _REFUTED, _FAULTY = ("#e3f4e8", "#1a7339"), ("#f0e6fa", "#6532a0"), ("#fde3e1", "#b3261e")


def dependencies(graph: Graph, paper: Paper) -> nx.DiGraph:
    """The results and the files that prove them. An edge runs from what is used to its user.

    Edges that other edges imply are left out. A file's node lists the `lemmas` used from it.
    """
    results = {result.name for result in paper.results}

    def node(constant: Constant) -> str:
        declaration = graph.declaration(constant)
        is_local = declaration.module == f"{paper.folder}.Results"
        return declaration.name if is_local else str(declaration.module)

    def uses(constant: Constant) -> list[Constant]:
        inside = f"{paper.folder}."
        return [used for used in graph.uses(constant) if (used.module or "").startswith(inside)]

    full = nx.DiGraph()
    for constant in search((copy for name in sorted(results) for copy in graph.named(name)), uses):
        full.add_node(node(constant))
        for used in uses(constant):
            if node(used) != node(constant):
                full.add_edge(node(used), node(constant))
                if used.kind == "theorem" and used.place:
                    full.nodes[node(used)].setdefault("lemmas", set()).add(used.written)

    # A private helper of the Results module is no node: its users get what it uses.
    for helper in set(full) - results - graph.inspection.modules.keys():
        before, after = list(full.predecessors(helper)), list(full.successors(helper))
        full.add_edges_from((used, user) for used in before for user in after)
        full.remove_node(helper)
    full.remove_edges_from(list(nx.selfloop_edges(full)))
    kept = set(nx.transitive_reduction(full).edges)
    full.remove_edges_from([edge for edge in full.edges if edge not in kept])
    return full


def draw(graph: Graph, paper: Paper, reference: Reference) -> Markup:
    """The graph as SVG, with each box a link."""
    found = dependencies(graph, paper)
    results = {result.name: result for result in paper.results}
    picture = AGraph(directed=True, rankdir="RL", bgcolor="transparent", nodesep=0.12, ranksep=0.4)
    picture.node_attr.update(shape="box", style="filled", height=0.3, **_FONT)
    picture.edge_attr.update(color="#8a94a0", arrowsize=0.6)
    numbers = {name: str(number) for number, name in enumerate(sorted(found))}
    for name, number in numbers.items():
        if result := results.get(name):
            fill, line = _REFUTED if result.refutes else _PROVED
            fill, line = (fill, line) if result.status == "proved" else _FAULTY
            picture.add_node(
                number,
                label=_text(result.doc.label, paper.short(name)),
                tooltip=result.status,
                href=reference.address(name),
                style="filled,rounded",
                fillcolor=fill,
                color=line,
            )
        else:
            lemmas = sorted(map(paper.short, found.nodes[name].get("lemmas", [])))
            picture.add_node(
                number,
                label=_text(name.removeprefix(f"{paper.folder}.")),
                tooltip=_text(*lemmas),
                href=reference.page(name),
                fillcolor="#f1f3f5",
                color="#8a94a0",
            )
    picture.add_edges_from((numbers[used], numbers[user]) for used, user in sorted(found.edges))
    svg = _lay_out(picture)
    return Markup(svg[svg.index("<svg") :])


def _lay_out(picture: AGraph) -> str:
    # Graphviz's copy of Fontconfig prints warnings about newer font settings. Errors still raise.
    with tempfile.TemporaryFile() as sink:
        stderr = os.dup(2)
        os.dup2(sink.fileno(), 2)
        try:
            return str(picture.draw(format="svg", prog="dot"), "utf-8")
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)


def _text(*lines: str) -> str:
    """Graphviz reads `<...>` as HTML, and `&` and a backslash as escapes."""
    return "\\n".join(html.escape(line).replace("\\", "\\\\") for line in lines if line) or " "
