"""The rules on what may import what, and on the shape of the Lean files."""

import ast
import re
from pathlib import Path

import networkx as nx

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "scripts" / "formal"
LEAN_FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in [ROOT / "Formal.lean", *(ROOT / "Formal").rglob("*.lean")]
}
LEAN_IMPORTS = [
    (module, imported)
    for module, path in LEAN_FILES.items()
    for imported in re.findall(
        r"^(?:public )?(?:meta )?import (?:all )?(\S+)$", path.read_text("utf-8"), re.MULTILINE
    )
]
# Each may import those before it. The last two are files.
FOUNDATION = [
    "Tactic",
    "Order",
    "Finite",
    "Real",
    "Calculus",
    "Interval",
    "Linear",
    "Measure",
    "Probability",
    "Statistics",
    "Results",
    "Examples",
]
# What each paper may import, directly or through another, besides the foundations and the tactics.
PAPERS = {
    "VapnikChervonenkis.Bounds": ["VapnikChervonenkis.GrowthFunction"],
    "Wasserstein": ["VapnikChervonenkis.Bounds"],
    "Certificate": ["BestArm", "QuasiNewton", "Wasserstein"],
}
LAYERS = [
    {"atomic"},
    {"data", "lean", "numerics"},
    {"audit", "certify", "sanity"},
    {"verify"},
    {"benchmark", "report"},
    {"terminal"},
    {"cli"},
    {"__init__", "__main__"},
]


def part(module):
    """The folder of Foundation that a module belongs to, or its paper."""
    names = module.split(".")[1:]
    return ".".join(names[:2]) if names[0] in ("Foundation", "VapnikChervonenkis") else names[0]


def crossings():
    edges = {
        (part(a), part(b)) for a, b in LEAN_IMPORTS if a != "Formal" if b.startswith("Formal.")
    }
    return {(a, b) for a, b in edges if a != b}


def test_the_foundations_folders_import_one_way():
    height = {f"Foundation.{name}": height for height, name in enumerate(FOUNDATION)}
    inside = {(a, b) for a, b in crossings() if a.startswith("Foundation")}
    assert ("Foundation.Order", "Foundation.Tactic") in inside
    assert [(a, b) for a, b in inside if height[a] <= height.get(b, len(height))] == []


def test_papers_import_each_other_along_the_declared_graph():
    declared = nx.DiGraph(PAPERS)
    assert nx.is_directed_acyclic_graph(declared)
    between = {
        (a, b)
        for a, b in crossings()
        if not a.startswith("Foundation")
        if not b.startswith(("Foundation", "Tactic"))
    }
    assert between
    assert between - set(nx.transitive_closure(declared).edges) == set()


def test_the_library_imports_only_the_core():
    assert {imported.split(".")[0] for _, imported in LEAN_IMPORTS} <= {"Formal", "Init", "Std"}


def test_the_root_reaches_every_module():
    imports = nx.DiGraph(LEAN_IMPORTS)
    imports.add_nodes_from(LEAN_FILES)
    assert LEAN_FILES.keys() - nx.descendants(imports, "Formal") == {"Formal"}


def test_lean_lines_keep_within_100_columns():
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in [*LEAN_FILES.values(), *PACKAGE.rglob("*.lean")]
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > 100
    ]
    assert too_long == []


def lines_matching(pattern, modules):
    return [
        f"{module}:{number}"
        for module in modules
        for number, line in enumerate(LEAN_FILES[module].read_text("utf-8").splitlines(), 1)
        if re.search(pattern, line)
    ]


def test_only_the_order_folder_cites_the_cores_internal_algebra():
    # Choosing one of the core's instances cites no lemma.
    internal = r"^(?!attribute \[local instance\]).*\b(Grind|grobner)\b"
    order = {module for module in LEAN_FILES if module.startswith("Formal.Foundation.Order.")}
    assert lines_matching(internal, order)
    assert lines_matching(internal, LEAN_FILES.keys() - order) == []


def test_no_file_of_definitions_opens_a_scope_for_speed():
    scopes = r"^open .*\b(NatExponent|FinIndex)\b"
    assert lines_matching(scopes, LEAN_FILES)
    assert lines_matching(scopes, [each for each in LEAN_FILES if each.endswith(".Defs")]) == []


def python_imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_python_imports_point_one_way():
    height = {name: height for height, layer in enumerate(LAYERS) for name in layer}
    edges = {
        (path.relative_to(PACKAGE).with_suffix("").parts[0], imported.split(".")[1])
        for path in PACKAGE.rglob("*.py")
        for imported in python_imports(path)
        if imported.startswith("formal.")
    }
    assert ("audit", "lean") in edges
    upward = [(a, b) for a, b in edges if a != b and height[a] <= height[b]]
    assert upward == [("certify", "report")]  # a notebook asks the certificate itself for its page
