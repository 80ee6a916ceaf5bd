"""A group of commands in which none pays for another's imports."""

from collections import UserDict
from collections.abc import Callable, Iterable
from typing import Any

import typer
from typer.core import TyperGroup


def lazy_group(names: Iterable[str], add: Callable[[typer.Typer, str], None]) -> type[TyperGroup]:
    """A group that has `add` put a command in a `Typer` only when that command is looked up."""

    class Commands(UserDict[str, Any]):
        def __getitem__(self, name: str) -> Any:
            if name not in self.data:
                raise KeyError(name)
            add(holder := typer.Typer(add_completion=False), name)
            return typer.main.get_group(holder).commands[name]

    class Group(TyperGroup):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings)
            self.commands = Commands(dict.fromkeys(names))

    return Group
