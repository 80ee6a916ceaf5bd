"""Kernel-checked answers about a user's own data.

Each function searches for a bound, has Lean's kernel check it, and returns the certificate.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from formal.certify.certificate import Certificate
from formal.certify.checking import check
from formal.certify.errors import Rejected
from formal.certify.kinds import KINDS
from formal.data.errors import InputError
from formal.data.models import save_model

if TYPE_CHECKING:
    from formal.certify.kinds.allocation import allocation as allocation
    from formal.certify.kinds.best_arm import best_arm as best_arm
    from formal.certify.kinds.classifier import classifier as classifier
    from formal.certify.kinds.conformal import conformal as conformal
    from formal.certify.kinds.experiment import experiment as experiment
    from formal.certify.kinds.mean import mean as mean
    from formal.certify.kinds.metrics import metrics as metrics
    from formal.certify.kinds.optimum import optimum as optimum
    from formal.certify.kinds.risk import risk as risk
    from formal.certify.kinds.robustness import robustness as robustness
    from formal.certify.kinds.sample_size import sample_size as sample_size
    from formal.certify.kinds.shift import shift as shift
    from formal.certify.kinds.threshold import threshold as threshold
else:

    def __getattr__(name: str) -> object:
        """A kind's function, which is imported when it is first used."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.kinds.{name}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = ["Certificate", "InputError", "Rejected", "check", "save_model"]
__all__ += [kind.replace("-", "_") for kind in KINDS]
