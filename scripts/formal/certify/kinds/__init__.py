"""The kinds of certificate. Each is a module here, which is named for its command.

It has a subclass of `Certificate` with that name, such as `BestArmCertificate`, and a typed
function. A module is imported only when its kind is used.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from formal.certify.certificate import Certificate

KINDS = tuple(sorted(module.name.replace("_", "-") for module in iter_modules(__path__)))


def kind_named(name: str) -> "type[Certificate]":
    """The class of one of `KINDS`."""
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    kind: type[Certificate] = getattr(module, f"{name.title().replace('-', '')}Certificate")
    return kind
