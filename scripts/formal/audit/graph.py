"""Which constant uses which."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from formal.audit.inspection import Constant, Inspection


class Graph:
    """The constants of an inspection, with each name resolved to the copies that it can mean."""

    def __init__(self, inspection: Inspection) -> None:
        self.inspection = inspection
        chosen = {name for name, module in inspection.modules.items() if module.is_chosen}
        self.own = [constant for constant in inspection.constants if constant.module in chosen]
        self._named = defaultdict[str, list[Constant]](list)
        self._written = defaultdict[str, list[Constant]](list)
        for constant in inspection.constants:
            self._named[constant.name].append(constant)
            if constant.place:
                self._written[constant.written].append(constant)

    def named(self, name: str) -> list[Constant]:
        """Every copy of a constant."""
        return self._named.get(name, [])

    def uses(self, user: Constant) -> list[Constant]:
        """The constants that one mentions directly."""
        return [used for name in user.uses for used in self._visible(self.named(name), user)]

    def missing(self, user: Constant) -> list[str]:
        """The names that a constant mentions and that nothing within its reach declares."""
        return [name for name in user.uses if not self._visible(self.named(name), user)]

    def declaration(self, constant: Constant) -> Constant:
        """The declaration in the source that gave rise to a constant such as `foo._proof_1`."""
        if constant.place or not constant.module:
            return constant
        name = constant.written
        while name := name.rpartition(".")[0]:
            if found := self._visible(self._written.get(name, []), constant):
                return found[0]
        return constant

    def results(self) -> list[Constant]:
        """The public theorems of the `Results` and `Examples` modules, in the source's order."""
        statements, modules = self.inspection.statements, self.inspection.modules
        found = [
            constant
            for constant in self.own
            if constant.name in statements
            and statements[constant.name].is_result
            and modules[constant.module or ""].has_targets
        ]
        return sorted(found, key=self.location)

    def location(self, constant: Constant) -> tuple[str, int]:
        """The file and the line of one of the project's constants."""
        declaration = self.declaration(constant)
        assert declaration.module is not None
        return self.inspection.modules[declaration.module].file, (declaration.place or [1])[0]

    def axioms(self) -> list[str]:
        """The axioms that anything in the project declares or rests on."""
        is_whole = all(module.is_chosen for module in self.inspection.modules.values())
        constants = self.inspection.constants if is_whole else search(self.own, self.uses)
        return sorted({constant.written for constant in constants if constant.kind == "axiom"})

    def _visible(self, copies: list[Constant], user: Constant) -> list[Constant]:
        """The user's module's own copy. Failing that, every imported one: any may be the one."""
        if user.module is None:
            return [copy for copy in copies if copy.module is None] or copies
        imports = self.inspection.modules[user.module].imports
        if len(copies) == 1 and (copies[0].module is None or copies[0].module in imports):
            return copies
        return [copy for copy in copies if copy.module == user.module] or [
            copy for copy in copies if copy.module is None or copy.module in imports
        ]


def search(
    starts: Iterable[Constant], neighbours: Callable[[Constant], Iterable[Constant]]
) -> dict[Constant, Constant | None]:
    """All that can be reached, each with its predecessor on a shortest path from the starts."""
    reached: dict[Constant, Constant | None] = dict.fromkeys(starts)
    pending = deque(reached)
    while pending:
        current = pending.popleft()
        for neighbour in neighbours(current):
            if neighbour not in reached:
                reached[neighbour] = current
                pending.append(neighbour)
    return reached
